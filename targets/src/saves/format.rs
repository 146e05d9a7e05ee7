//! The format that every machine saves in, as docs/saves.md describes it.

use std::io::{Cursor, Read};

use arcc_story_analysis::save::{self, GROUP};
use arcc_zmachine::Story;
use arcc_zmachine::quetzal::{Call, SavedGame};
use binrw::{BinRead, BinWrite, binrw};
use byteorder::ReadBytesExt;

use super::{CRC, SaveError};

const END_OF_ROUTINES: u8 = 0x80;
const DISCARDS: u8 = 0x40;

/// A routine in progress. Quetzal tells of a call where this tells of the caller.
#[binrw]
#[brw(big)]
pub(super) struct Routine {
    #[br(temp, assert(head < END_OF_ROUTINES))]
    #[bw(calc = arguments << 4 | locals.len() as u8)]
    head: u8,
    #[br(calc = head >> 4)]
    #[bw(ignore)]
    pub arguments: u8,
    #[br(count = head & 15)]
    pub locals: Vec<u16>,
    #[bw(try_calc = values.len().try_into())]
    depth: u8,
    #[br(count = depth)]
    pub values: Vec<u16>,
    pub place: Place,
}

/// Where a routine goes on.
#[binrw]
#[derive(Clone, Copy)]
#[br(map = |[high, middle, low]: [u8; 3]| Self::from_bytes(high, middle, low))]
#[bw(map = |place: &Self| place.to_bytes())]
pub(super) struct Place {
    /// The address of the last byte read of its call or its save, whose store byte comes next.
    pub last_read: u32,
    pub discards: bool,
}

impl Place {
    pub fn from_bytes(high: u8, middle: u8, low: u8) -> Self {
        let last_read = u32::from_be_bytes([0, high & 7, middle, low]);
        Self { last_read, discards: high & DISCARDS != 0 }
    }

    fn to_bytes(self) -> [u8; 3] {
        let [_, high, middle, low] = self.last_read.to_be_bytes();
        [high | if self.discards { DISCARDS } else { 0 }, middle, low]
    }
}

pub fn encode(story: &Story, game: &SavedGame) -> Result<Vec<u8>, SaveError> {
    let mut file = Cursor::new(Vec::new());
    let place = |next: u32, discards| Place { last_read: next.saturating_sub(1), discards };
    let returns = game.calls.iter().skip(1).map(|call| match call.result {
        Some(_) => place(call.return_pc.saturating_sub(1), false),
        None => place(call.return_pc, true),
    });
    for (index, (call, place)) in
        game.calls.iter().zip(returns.chain([place(game.pc, false)])).enumerate()
    {
        if place.last_read as usize >= story.bytes().len() || index == 0 && !call.locals.is_empty()
        {
            return Err(SaveError::Damaged);
        }
        let Call { arguments, locals, values, .. } = call.clone();
        Routine { arguments, locals, values, place }.write(&mut file).or(Err(SaveError::Stack))?;
    }
    let mut file =
        [save::identity(story.bytes()), file.into_inner(), vec![END_OF_ROUTINES]].concat();
    let (first, mut now, mut gap) = (first_memory(story), game.dynamic.clone(), 0);
    now.extend(first.iter().skip(now.len()));
    for (now, first) in now.chunks(GROUP).zip(first.chunks(GROUP)) {
        if now == first && gap < u8::MAX {
            gap += 1;
        } else {
            file.push(std::mem::take(&mut gap));
            file.extend(now);
        }
    }
    file.push(gap);
    file.extend(CRC.checksum(&file).to_be_bytes());
    Ok(file)
}

pub(super) fn decode(story: &Story, file: &[u8]) -> Result<SavedGame, SaveError> {
    let identity = save::identity(story.bytes());
    if file.len() >= identity.len() && !file.starts_with(&identity) {
        return Err(SaveError::OtherStory);
    }
    let mut rest = Cursor::new(file);
    rest.set_position(identity.len() as u64);
    read_body(story, &mut rest).ok_or(SaveError::Damaged)
}

fn read_body(story: &Story, rest: &mut Cursor<&[u8]>) -> Option<SavedGame> {
    let routines = std::iter::from_fn(|| Routine::read(rest).ok()).collect();
    (rest.read_u8().ok()? == END_OF_ROUTINES).then_some(())?;
    let (mut memory, mut gap) = (first_memory(story), rest.read_u8().ok()?);
    for group in memory.chunks_mut(GROUP) {
        gap = match gap.checked_sub(1) {
            Some(gap) => gap,
            None => rest.read_exact(group).and_then(|()| rest.read_u8()).ok()?,
        };
    }
    let whole = rest.get_ref().get(..rest.position() as usize + 2)?;
    (CRC.checksum(whole) == 0).then(|| saved_game(story, memory, routines))?
}

/// The story's own dynamic memory, in whole groups.
pub(super) fn first_memory(story: &Story) -> Vec<u8> {
    let bytes = story.bytes().iter().copied().chain(std::iter::repeat(0));
    bytes.take(story.dynamic().len().next_multiple_of(GROUP)).collect()
}

/// `routines` has the oldest first. `memory` may run on past dynamic memory.
pub(super) fn saved_game(
    story: &Story,
    mut memory: Vec<u8>,
    routines: Vec<Routine>,
) -> Option<SavedGame> {
    memory.truncate(story.dynamic().len());
    let (mut calls, mut return_pc, mut result, mut pc) = (Vec::new(), 0, Some(0), None);
    for Routine { arguments, locals, values, place } in routines {
        calls.push(Call { return_pc, result, arguments, locals, values });
        let next = place.last_read + 1;
        let store = *story.bytes().get(next as usize)?;
        (return_pc, result) = if place.discards { (next, None) } else { (next + 1, Some(store)) };
        pc = Some(next);
    }
    Some(SavedGame { dynamic: memory, calls, pc: pc? })
}
