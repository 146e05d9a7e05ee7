//! What a build tells the author of the story, whatever the machine.

use arcc_story_analysis::{Analysis, Profile};
use arcc_zmachine::header;

use crate::pipeline::Job;
use crate::{Machine, Medium};

/// In milliseconds.
const SLOW_TURN: u32 = 2000;
/// So many take over a second on the quickest machine.
const MANY_INSTRUCTIONS: u32 = 10_000;

/// Whether turns will be slow, and why. A profile knows less of the story than a player finds, so
/// its reads are the least to expect.
pub(crate) fn slowness(
    machine: &Machine,
    medium: &Medium,
    job: &Job,
    reads_a_turn: u32,
) -> Vec<String> {
    let profile = job.request.profile.unwrap_or_else(|| Profile::guess(&job.analysis));
    let instructions = profile.instructions_a_turn();
    let (mut notes, mut bearable) = (Vec::new(), SLOW_TURN);
    if instructions >= MANY_INSTRUCTIONS {
        notes.push(format!(
            "Note: a turn runs about {},000 instructions, which takes seconds on any medium.",
            instructions / 1000
        ));
        bearable /= 4;
    }
    let wait = |medium: &Medium| Some(reads_a_turn * medium.page_time?);
    if let Some(time) = wait(medium).filter(|&time| time >= bearable) {
        let cure =
            machine.media.iter().find(|other| wait(other).is_some_and(|time| time < bearable));
        notes.push(format!(
            "Note: the story leaves little memory for its cache, so without more, a turn will wait \
             {} s or longer for the disk.{}",
            (time + 500) / 1000,
            cure.map_or(String::new(), |cure| format!(" --media {} would cure that.", cure.name)),
        ));
    }
    notes
}

pub(crate) fn story(analysis: &Analysis, lacking: &[char]) -> Vec<String> {
    let mut notes = Vec::new();
    // Not an error, since patched stories often keep their old checksum and early ones have none.
    if ![0, header::checksum(analysis.story)].contains(&analysis.header.checksum) {
        notes.push("Note: the story does not match its own checksum, so it may be damaged.".into());
    }
    if !lacking.is_empty() {
        let lacking = String::from_iter(lacking);
        notes.push(format!("The font lacks {lacking}; each shows as a plain letter or ?."));
    }
    notes
}
