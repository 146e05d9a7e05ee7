//! An .xex file: segments that a DOS loads in order.
//!
//! A segment that sets the word at $02E2 has that address called at once. The address at $02E0 is
//! run when all are loaded.

use binrw::binrw;
use binrw::helpers::until_eof;

use crate::{Error, binary};

#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub address: u16,
    #[br(temp, assert(last >= address, "a segment ends before it starts"))]
    #[bw(calc = address.wrapping_add(data.len() as u16).wrapping_sub(1))]
    last: u16,
    #[br(count = usize::from(last - address) + 1)]
    pub data: Vec<u8>,
}

impl Segment {
    pub const RUN_VECTOR: u16 = 0x02E0;
    pub const INIT_VECTOR: u16 = 0x02E2;

    pub fn vector(vector: u16, target: u16) -> Self {
        Self { address: vector, data: target.to_le_bytes().into() }
    }
}

#[binrw]
#[brw(little, magic = 0xFFFFu16)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Program {
    #[br(parse_with = until_eof)]
    pub segments: Vec<Segment>,
}

impl Program {
    /// The format cannot hold an empty segment, so those are left out.
    pub fn new(segments: impl IntoIterator<Item = Segment>) -> Self {
        Self { segments: segments.into_iter().filter(|segment| !segment.data.is_empty()).collect() }
    }

    pub fn read(file: &[u8]) -> Result<Self, Error> {
        binary::parse(".xex", file)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        binary::bytes_of(self)
    }
}
