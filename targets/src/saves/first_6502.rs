//! The saves that version 0.1.0 wrote on the C64 and the Atari.
//!
//! ```text
//! "ARCS" 1, and the story's release, serial and CRC-32
//! the length of the frames, negated, low byte first; then the frames as `calls.s` has them
//! dynamic memory in groups of 8: a mask of the bytes that are not 0, from bit 7 down, then those
//! a CRC-16 of all the above
//! ```

use std::io::Cursor;

use arcc_story_analysis::save::GROUP;
use arcc_zmachine::Story;
use arcc_zmachine::quetzal::SavedGame;
use binrw::{BinRead, binread};
use byteorder::{LE, ReadBytesExt};

use super::format::{self, Place, Routine};
use super::{CRC, SaveError};

const SPILLED: u8 = 0x20;

#[binread]
#[br(big, magic = b"ARCS\x01")]
struct Identity {
    _release: u16,
    serial: [u8; 6],
    crc: u32,
}

/// It holds what its call put aside of the caller's, last value first.
#[binread]
#[br(little)]
struct Frame {
    low: u8,
    middle: u8,
    flags: u8,
    #[br(temp, assert(count < 16))]
    count: u8,
    operands: u8,
    #[br(count = count)]
    covered_locals: Vec<u16>,
    #[br(temp, if(flags & SPILLED != 0))]
    depth: u8,
    #[br(big, count = depth)]
    values: Vec<u16>,
}

pub(super) fn decode(story: &Story, file: &[u8]) -> Result<SavedGame, SaveError> {
    let mut rest = Cursor::new(file);
    let Identity { serial, crc, .. } = Identity::read(&mut rest).or(Err(SaveError::Damaged))?;
    // A build of another day is the same story.
    let length = (story.header().length as usize).min(story.bytes().len());
    let mut as_saved = story.bytes()[..length].to_vec();
    let dated = as_saved.iter_mut().skip(arcc_zmachine::header::at::SERIAL);
    dated.zip(serial).for_each(|(byte, digit)| *byte = digit);
    if crc32fast::hash(&as_saved) != crc {
        return Err(SaveError::OtherStory);
    }
    read_body(story, &mut rest).ok_or(SaveError::Damaged)
}

fn read_body(story: &Story, rest: &mut Cursor<&[u8]>) -> Option<SavedGame> {
    let end = u64::from(rest.read_u16::<LE>().ok()?.wrapping_neg()) + rest.position();
    let mut frames = Vec::new();
    while rest.position() < end {
        frames.push(Frame::read(rest).ok()?);
    }
    let mut memory = format::first_memory(story);
    for group in memory.chunks_mut(GROUP) {
        let mask = rest.read_u8().ok()?;
        for (index, byte) in group.iter_mut().enumerate() {
            *byte = if mask << index & 0x80 != 0 { rest.read_u8().ok()? } else { 0 };
        }
    }
    let whole = rest.get_ref().get(..rest.position() as usize + 2)?;
    (CRC.checksum(whole) == 0).then(|| format::saved_game(story, memory, routines(&frames)))?
}

/// Undoes the calls, newest first. The first frame is the save's own, which covers every local.
fn routines(frames: &[Frame]) -> Vec<Routine> {
    let (mut locals, mut routines) = ([0; 15], Vec::new());
    for (call, own) in frames.iter().zip(frames.iter().skip(1)) {
        locals
            .iter_mut()
            .zip(call.covered_locals.iter().rev())
            .for_each(|(local, was)| *local = *was);
        routines.push(Routine {
            arguments: own.operands.saturating_sub(1).min(7),
            locals: locals[..own.covered_locals.len()].to_vec(),
            values: call.values.iter().rev().copied().collect(),
            place: Place::from_bytes(call.flags, call.middle, call.low),
        });
    }
    routines.reverse();
    // The main routine was called by nobody.
    routines.iter_mut().take(1).for_each(|main| main.arguments = 0);
    routines
}
