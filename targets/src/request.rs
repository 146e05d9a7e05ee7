//! The inputs of a build.

use std::collections::BTreeMap;

use arcc_story_analysis::Profile;
use arcc_zmachine::info::StoryInfo;

/// Start from [`Request::new`] and set what else is known.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub story: &'a [u8],
    /// The author's text: each medium reduces it to what its names can hold.
    pub title: &'a str,
    /// Present when our compiler made the story.
    pub info: Option<&'a StoryInfo>,
    pub pictures: Option<&'a Pictures>,
    /// From the story's walks. It chooses what is translated to native code or kept in RAM.
    pub profile: Option<&'a Profile>,
    /// Makes random numbers repeat, as in the reference interpreter with the same seed.
    pub seed: Option<u16>,
    /// Page the story from the medium even if it would fit in RAM.
    pub force_paging: bool,
}

impl<'a> Request<'a> {
    pub fn new(story: &'a [u8], title: &'a str) -> Self {
        Self {
            story,
            title,
            info: None,
            pictures: None,
            profile: None,
            seed: None,
            force_paging: false,
        }
    }
}

/// A story's pictures, converted for one machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pictures {
    /// The band's height in text rows, 9 or 12.
    pub mode: u8,
    /// Whole slot files by picture id. Never empty.
    pub slots: BTreeMap<u16, Vec<u8>>,
}
