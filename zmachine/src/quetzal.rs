//! Saved games in Quetzal 1.4.
//!
//! ```text
//! FORM IFZS
//!   IFhd   release, serial, checksum, and the address of the save's branch or store byte
//!   CMem   dynamic memory xor the story's; a zero and a count n stand for n + 1 zeros
//!   Stks   the frames, oldest first; the first is a dummy for the main routine
//!   ArcF   ours: the story's fingerprint, which outranks the release, serial and checksum
//! ```
//!
//! `UMem`, plain dynamic memory, is read too. Other chunks are skipped.

use crate::header;
use crate::iff::{self, Chunk};
use crate::machine::stack::{Frame, Return, Stack};
use crate::story::Story;

const FORM: &iff::Id = b"IFZS";
const FINGERPRINT: &iff::Id = b"ArcF";
const DISCARDS_RESULT: u8 = 0x10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum QuetzalError {
    #[error("not a saved game")]
    NotQuetzal,
    #[error("saved from another story, or another release of this one")]
    OtherStory,
    #[error("the saved game is cut short")]
    Truncated,
    #[error("the saved game's {0} is missing or damaged")]
    Damaged(&'static str),
}

/// The Standard's "state of play".
#[derive(Debug, Clone)]
pub(crate) struct State {
    pub dynamic: Vec<u8>,
    pub stack: Stack,
    pub pc: u32,
}

/// The state of play as plain data, for converting it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedGame {
    pub dynamic: Vec<u8>,
    /// Oldest first. The first stands for the main routine, and has only values.
    pub calls: Vec<Call>,
    /// The address of the save's branch or store byte.
    pub pc: u32,
}

/// A routine in progress.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub return_pc: u32,
    /// The variable that takes its result, unless that is discarded.
    pub result: Option<u8>,
    /// At most 7.
    pub arguments: u8,
    /// At most 15.
    pub locals: Vec<u16>,
    pub values: Vec<u16>,
}

pub(crate) fn write(story: &Story, state: &State) -> Vec<u8> {
    let call = |(frame, values): (&Frame, &[u16])| Call {
        return_pc: frame.return_pc,
        result: if let Return::Store(variable) = frame.result { Some(variable) } else { None },
        arguments: frame.arguments,
        locals: frame.locals().to_vec(),
        values: values.to_vec(),
    };
    let calls = state.stack.frames_with_values().map(call).collect();
    SavedGame { dynamic: state.dynamic.clone(), calls, pc: state.pc }.to_quetzal(story)
}

pub(crate) fn read(story: &Story, file: &[u8]) -> Result<State, QuetzalError> {
    let SavedGame { dynamic, calls, pc } = SavedGame::from_quetzal(story, file)?;
    Ok(State { dynamic, stack: stack_of(&calls).ok_or(QuetzalError::Damaged("stack"))?, pc })
}

impl SavedGame {
    pub fn to_quetzal(&self, story: &Story) -> Vec<u8> {
        let identity = [&identity(story), &self.pc.to_be_bytes()[1..]].concat();
        let chunks = [
            Chunk { id: *b"IFhd", data: &identity },
            Chunk { id: *b"CMem", data: &compress(&self.dynamic, story.dynamic()) },
            Chunk { id: *b"Stks", data: &write_calls(&self.calls) },
            Chunk { id: *FINGERPRINT, data: &header::fingerprint(story.bytes()).to_be_bytes() },
        ];
        iff::write(FORM, &chunks)
    }

    pub fn from_quetzal(story: &Story, file: &[u8]) -> Result<Self, QuetzalError> {
        if !iff::is_form(file, FORM) {
            return Err(QuetzalError::NotQuetzal);
        }
        let chunks = iff::read(file).ok_or(QuetzalError::Truncated)?;
        let header = iff::find(&chunks, b"IFhd").and_then(<[u8]>::first_chunk::<13>);
        let &[ref saved_from @ .., high, middle, low] =
            header.ok_or(QuetzalError::Damaged("header"))?;
        let is_this_story = match iff::find(&chunks, FINGERPRINT) {
            Some(fingerprint) => fingerprint == header::fingerprint(story.bytes()).to_be_bytes(),
            None => *saved_from == *identity(story),
        };
        if !is_this_story {
            return Err(QuetzalError::OtherStory);
        }
        let pc = u32::from_be_bytes([0, high, middle, low]);
        if pc as usize >= story.bytes().len() {
            return Err(QuetzalError::Damaged("header"));
        }
        let dynamic = match iff::find(&chunks, b"CMem") {
            Some(packed) => expand(packed, story.dynamic()),
            None => iff::find(&chunks, b"UMem").map(<[u8]>::to_vec),
        };
        let dynamic = dynamic.filter(|dynamic| dynamic.len() == story.dynamic().len());
        let calls = iff::find(&chunks, b"Stks").and_then(read_calls);
        Ok(Self {
            dynamic: dynamic.ok_or(QuetzalError::Damaged("memory"))?,
            calls: calls.ok_or(QuetzalError::Damaged("stack"))?,
            pc,
        })
    }
}

fn identity(story: &Story) -> Vec<u8> {
    let header = story.header();
    [&header.release.to_be_bytes()[..], &header.serial, &header.checksum.to_be_bytes()].concat()
}

fn compress(now: &[u8], original: &[u8]) -> Vec<u8> {
    let changes: Vec<u8> = now.iter().zip(original).map(|(now, was)| now ^ was).collect();
    let used = changes.iter().rposition(|&change| change != 0).map_or(0, |last| last + 1);
    let mut packed = Vec::new();
    for run in changes[..used].chunk_by(|&left, &right| (left == 0) == (right == 0)) {
        match run {
            [0, ..] => packed.extend(run.chunks(256).flat_map(|part| [0, (part.len() - 1) as u8])),
            _ => packed.extend(run),
        }
    }
    packed
}

fn expand(packed: &[u8], original: &[u8]) -> Option<Vec<u8>> {
    let mut memory = original.to_vec();
    let mut bytes = packed.iter();
    let mut address = 0;
    while let Some(&change) = bytes.next() {
        match change {
            0 => address += usize::from(*bytes.next()?),
            _ => *memory.get_mut(address)? ^= change,
        }
        address += 1;
    }
    Some(memory)
}

fn write_calls(calls: &[Call]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Call { return_pc, result, arguments, locals, values } in calls {
        let flags = locals.len() as u8 | if result.is_some() { 0 } else { DISCARDS_RESULT };
        bytes.extend(&return_pc.to_be_bytes()[1..]);
        bytes.extend([flags, result.unwrap_or(0), (1 << arguments.min(&7)) - 1]);
        bytes.extend((values.len() as u16).to_be_bytes());
        bytes.extend(locals.iter().chain(values).flat_map(|word| word.to_be_bytes()));
    }
    bytes
}

fn read_calls(mut bytes: &[u8]) -> Option<Vec<Call>> {
    let mut calls = Vec::new();
    while calls.is_empty() || !bytes.is_empty() {
        let (&[high, middle, low, flags, variable, supplied, pushed @ ..], rest) =
            bytes.split_first_chunk::<8>()?;
        let locals = usize::from(flags & 15);
        let words;
        (words, bytes) =
            rest.split_at_checked(2 * (locals + usize::from(u16::from_be_bytes(pushed))))?;
        let mut words = words.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word));
        calls.push(Call {
            return_pc: u32::from_be_bytes([0, high, middle, low]),
            result: (flags & DISCARDS_RESULT == 0).then_some(variable),
            arguments: (supplied & 0x7f).trailing_ones() as u8,
            locals: words.by_ref().take(locals).collect(),
            values: words.collect(),
        });
    }
    Some(calls)
}

fn stack_of(calls: &[Call]) -> Option<Stack> {
    let mut stack = Stack::new();
    for (index, call) in calls.iter().enumerate() {
        let frame = if index == 0 { &mut stack.frame } else { stack.enter().ok()? };
        frame.return_pc = call.return_pc;
        frame.result = call.result.map_or(Return::Discard, Return::Store);
        (frame.local_count, frame.arguments) = (call.locals.len() as u8, call.arguments);
        frame.variables[1..=call.locals.len()].copy_from_slice(&call.locals);
        call.values.iter().try_for_each(|&value| stack.push(value)).ok()?;
    }
    Some(stack)
}
