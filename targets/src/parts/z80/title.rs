//! What a loading screen shows of a game that has no cover.

use arcc_imgconv::Slot;
use arcc_zmachine::machine::Gallery;
use arcc_zmachine::{Options, Output, Session, Story};

use crate::pipeline::Job;

/// Enough instructions for any story to reach its first picture.
const OPENING_BUDGET: u64 = 500_000;

/// The first picture that the story draws before it asks for input, or else the lowest id.
pub fn first_picture<'a>(job: &'a Job) -> Option<&'a Slot> {
    let lowest = job.pictures.values().next()?;
    let options = Options { pictures: Some(Gallery::new(|_| true)), ..Options::default() };
    let session = Story::load(job.request.story).map(|story| Session::new(&story, options));
    let opening = session.map(|session| session.with_budget(OPENING_BUDGET).run().output);
    let drawn = opening.into_iter().flatten().find_map(|event| match event {
        Output::Image { id, .. } => job.pictures.get(&id),
        _ => None,
    });
    Some(&drawn.unwrap_or(lowest).slot)
}

/// The title in at most three lines, broken at spaces.
pub fn lines(job: &Job, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in job.request.title.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.chars().take(columns).collect()),
        }
    }
    lines.truncate(3);
    lines
}
