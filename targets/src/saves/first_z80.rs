//! The saves that version 0.1.0 wrote on the Spectrum: its memory, from the stack to the end of
//! dynamic memory.
//!
//! ```text
//! the address of the state, and its CRC-16 up to the end of a page, both low byte first
//! on disk, the unused part of the stack
//! the state: "ARC" 1, four bytes that name the build, the frames, and dynamic memory
//! ```

use arcc_zmachine::Story;
use arcc_zmachine::header::at;
use arcc_zmachine::quetzal::SavedGame;
use byteorder::{ByteOrder, LE};

use super::format::{self, Place, Routine};
use super::{CRC, SaveError};

const MARK: &[u8] = b"ARC\x01";
const STACK_PAGES: usize = 6;
/// The caller's frame, offset, flags and page.
const LINK_BYTES: usize = 6;
const DISCARDS: u8 = 0x80;

pub(super) fn decode(story: &Story, file: &[u8]) -> Result<SavedGame, SaveError> {
    let &[low, high, crc_low, crc_high, ..] = file else { return Err(SaveError::Damaged) };
    let (start, crc) = (u16::from_le_bytes([low, high]), u16::from_le_bytes([crc_low, crc_high]));
    let on_disk = (0..STACK_PAGES).map(|page| page * 256 + usize::from(low));
    let states =
        on_disk.chain([4]).filter_map(|at| file.get(at..).filter(|state| state.starts_with(MARK)));
    // The unused stack can hold the mark of an earlier save.
    let outcomes: Vec<_> =
        states.map(|state| read_state(story, state, start.into(), crc)).collect();
    let best = |outcome: &Result<_, _>| (outcome.is_ok(), *outcome == Err(SaveError::OtherStory));
    outcomes.into_iter().max_by_key(best).unwrap_or(Err(SaveError::Damaged))
}

fn read_state(story: &Story, state: &[u8], start: usize, crc: u16) -> Result<SavedGame, SaveError> {
    let (routines, stack_end) = read_stack(state, start).ok_or(SaveError::Damaged)?;
    let mut memory = state.get(stack_end..).ok_or(SaveError::Damaged)?.to_vec();
    // The build's name covers the interpreter too, so only the header can tell the story.
    let differs =
        |field: usize| memory.get(field..field + 2) != story.bytes().get(field..field + 2);
    if [at::RELEASE, at::STATIC_BASE, at::LENGTH, at::CHECKSUM].into_iter().any(differs) {
        return Err(SaveError::OtherStory);
    }
    let length = memory.len();
    memory.extend(story.bytes().iter().skip(length).take(length.next_multiple_of(256) - length));
    if length < story.dynamic().len()
        || CRC.checksum(&[&state[..stack_end], &memory].concat()) != crc
    {
        return Err(SaveError::Damaged);
    }
    format::saved_game(story, memory, routines).ok_or(SaveError::Damaged)
}

/// The routines, oldest first, and the offset of dynamic memory.
fn read_stack(state: &[u8], start: usize) -> Option<(Vec<Routine>, usize)> {
    let (mut call, mut routines) = (8, Vec::new());
    loop {
        let link = state.get(call..call + LINK_BYTES)?;
        let Some(frame) = usize::from(LE::read_u16(link)).checked_sub(start) else {
            routines.reverse();
            // Over the main routine's link lies the address of `op_quit`.
            return Some((routines, call + LINK_BYTES + 2));
        };
        let words = state.get(call + LINK_BYTES..frame)?.rchunks_exact(2).map(LE::read_u16);
        let (values, own): (Vec<_>, _) = (words.collect(), state.get(frame..frame + LINK_BYTES)?);
        let next = u32::from_le_bytes([link[2], link[4], link[5], 0]);
        // A frame does not say where its locals end. Taking its words both as locals and as the
        // stack is right either way, since a routine never looks at what it does not own.
        let locals = if LE::read_u16(own) == 0 { 0 } else { values.len().min(15) };
        routines.push(Routine {
            arguments: own[3] & 7,
            locals: values[..locals].to_vec(),
            values,
            place: Place {
                last_read: next.checked_sub(1)?,
                discards: !routines.is_empty() && link[3] & DISCARDS != 0,
            },
        });
        call = frame;
    }
}
