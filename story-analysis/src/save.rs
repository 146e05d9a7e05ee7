//! What the interpreters and the builders need to know of the format of saved games, which
//! docs/saves.md describes.

use arcc_zmachine::header::{self, Header};

pub const MARK: &[u8] = b"ARCS";
pub const VERSION: u8 = 2;
/// Memory is saved in groups of this many bytes.
pub const GROUP: usize = 8;
/// More than the routines in progress take in any story that we know.
const ROUTINE_BYTES: usize = 1536;

/// The bytes that open every save of this story.
pub fn identity(story: &[u8]) -> Vec<u8> {
    [MARK, &[VERSION], &header::fingerprint(story).to_be_bytes()].concat()
}

/// The room to set aside for a save, in which all of dynamic memory may have changed.
pub fn longest(header: &Header) -> usize {
    ROUTINE_BYTES + usize::from(header.static_base).div_ceil(GROUP) * (GROUP + 1)
}

/// About the size of a save late in a game. Most of dynamic memory is tables that never change.
pub fn usual(header: &Header) -> usize {
    200 + usize::from(header.static_base) / 4
}
