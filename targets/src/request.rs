//! The inputs of a build.

use std::collections::BTreeMap;

use arcc_imgconv::{Cover, Dither};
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
    /// In the first format of the machine.
    pub pictures: Option<&'a Pictures>,
    /// The same pictures in each of its other formats, in their order.
    pub other_pictures: &'a [Pictures],
    /// Shown while a disk or a tape loads.
    pub cover: Option<(&'a Cover, Dither)>,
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
            other_pictures: &[],
            cover: None,
            profile: None,
            seed: None,
            force_paging: false,
        }
    }
}

/// A story's pictures, converted to one format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pictures {
    /// The band's height in text rows, 9 or 12.
    pub mode: u8,
    /// Whole slot files by picture id. Never empty.
    pub slots: BTreeMap<u16, Vec<u8>>,
}

/// A picture that fills the screen and packs badly.
#[cfg(test)]
pub(crate) fn sample_cover() -> Cover {
    let dot = |x: u32, y: u32| [x as u8, y as u8, (x * y / 64) as u8].into();
    let art = arcc_imgconv::RgbImage::from_fn(320, 200, dot);
    Cover::new(&arcc_imgconv::write_png(&art).unwrap()).unwrap()
}

/// With the seed that the reference interpreter has in differential tests.
#[cfg(test)]
pub(crate) fn request(story: &[u8]) -> Request<'_> {
    Request { seed: Some(arcc_test_support::differential::SEED), ..Request::new(story, "Probe") }
}
