//! The first 64 bytes of a story (Standard, section 11).

use crate::memory::Memory;

pub const SIZE: usize = 64;

/// Where each field lies.
pub mod at {
    pub const VERSION: usize = 0x00;
    pub const FLAGS1: usize = 0x01;
    pub const RELEASE: usize = 0x02;
    pub const HIGH_BASE: usize = 0x04;
    pub const START: usize = 0x06;
    pub const DICTIONARY: usize = 0x08;
    pub const OBJECTS: usize = 0x0a;
    pub const GLOBALS: usize = 0x0c;
    pub const STATIC_BASE: usize = 0x0e;
    pub const FLAGS2: usize = 0x10;
    pub const SERIAL: usize = 0x12;
    pub const ABBREVIATIONS: usize = 0x18;
    pub const LENGTH: usize = 0x1a;
    pub const CHECKSUM: usize = 0x1c;
    pub const INTERPRETER: usize = 0x1e;
    pub const ROWS: usize = 0x20;
    pub const COLUMNS: usize = 0x21;
    pub const WIDTH_UNITS: usize = 0x22;
    pub const ROUTINE_OFFSET: usize = 0x28;
    pub const STRING_OFFSET: usize = 0x2a;
    pub const DEFAULT_COLOURS: usize = 0x2c;
    pub const TERMINATORS: usize = 0x2e;
    pub const STANDARD: usize = 0x32;
    pub const ALPHABET: usize = 0x34;
    pub const EXTENSION: usize = 0x36;
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HeaderError {
    #[error("not a story file: it has {0} bytes, and a header alone takes 64")]
    TooShort(usize),
    #[error("not a story file: its first byte, {0}, is no Z-machine version")]
    NotAStory(u8),
    #[error("the story is of version 6, which our interpreters do not play; Frotz does")]
    Version6,
    #[error("the story is cut short: its header promises {promised} bytes and it has {found}")]
    Truncated { promised: u32, found: usize },
    #[error("the story is damaged: its {field} is at ${address:04x}, which cannot be")]
    BadAddress { field: &'static str, address: u16 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Header {
    pub version: u8,
    pub flags1: u8,
    pub flags2: u16,
    pub release: u16,
    pub serial: [u8; 6],
    pub high_base: u16,
    /// The first instruction.
    pub start: u16,
    pub dictionary: u16,
    pub objects: u16,
    pub globals: u16,
    /// Also the size of dynamic memory.
    pub static_base: u16,
    pub abbreviations: u16,
    /// In bytes. Where the header gives none, the file's own.
    pub length: u32,
    pub checksum: u16,
    /// This table and the next three are 0 when absent, and always before version 5.
    pub terminators: u16,
    pub alphabet: u16,
    pub extension: u16,
    pub unicode_table: u16,
    /// Bytes added to a packed routine address; 0 except in version 7.
    pub routine_offset: u32,
    /// Bytes added to a packed string address; 0 except in version 7.
    pub string_offset: u32,
}

impl Header {
    pub fn parse(story: &[u8]) -> Result<Self, HeaderError> {
        let bytes = story.first_chunk::<SIZE>().ok_or(HeaderError::TooShort(story.len()))?;
        let version = match bytes[at::VERSION] {
            version @ (1..=5 | 7 | 8) => version,
            6 => return Err(HeaderError::Version6),
            other => return Err(HeaderError::NotAStory(other)),
        };
        let word = |at: usize| u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        let since_5 = |at| if version >= 5 { word(at) } else { 0 };
        let offset = |at| if version == 7 { 8 * u32::from(word(at)) } else { 0 };
        let extension = since_5(at::EXTENSION);
        let header = Self {
            version,
            flags1: bytes[at::FLAGS1],
            flags2: word(at::FLAGS2),
            release: word(at::RELEASE),
            serial: std::array::from_fn(|index| bytes[at::SERIAL + index]),
            high_base: word(at::HIGH_BASE),
            start: word(at::START),
            dictionary: word(at::DICTIONARY),
            objects: word(at::OBJECTS),
            globals: word(at::GLOBALS),
            static_base: word(at::STATIC_BASE),
            abbreviations: word(at::ABBREVIATIONS),
            length: match word(at::LENGTH) {
                0 => story.len().min(0x8_0000) as u32,
                units => u32::from(units) * length_unit(version),
            },
            checksum: word(at::CHECKSUM),
            terminators: since_5(at::TERMINATORS),
            alphabet: since_5(at::ALPHABET),
            extension,
            unicode_table: extension_address(story, extension, 3)
                .and_then(|address| story.word(address).ok())
                .unwrap_or(0),
            routine_offset: offset(at::ROUTINE_OFFSET),
            string_offset: offset(at::STRING_OFFSET),
        };
        header.check(story.len())?;
        Ok(header)
    }

    fn check(&self, found: usize) -> Result<(), HeaderError> {
        if self.length as usize > found {
            return Err(HeaderError::Truncated { promised: self.length, found });
        }
        if !(SIZE..=found).contains(&self.static_base.into()) {
            let address = self.static_base;
            return Err(HeaderError::BadAddress { field: "static memory", address });
        }
        if usize::from(self.start) >= found {
            return Err(HeaderError::BadAddress { field: "start", address: self.start });
        }
        Ok(())
    }

    /// The bytes in one unit of a packed address.
    pub fn packing(&self) -> u32 {
        packing(self.version)
    }

    pub fn unpack_routine(&self, packed: u16) -> u32 {
        u32::from(packed) * self.packing() + self.routine_offset
    }

    pub fn unpack_string(&self, packed: u16) -> u32 {
        u32::from(packed) * self.packing() + self.string_offset
    }

    /// Whether the story's bytes add up to its checksum.
    pub fn verifies(&self, story: &[u8]) -> bool {
        story.get(..self.length as usize).is_some_and(|story| checksum(story) == self.checksum)
    }
}

/// The bytes in one unit of a packed address.
pub fn packing(version: u8) -> u32 {
    match version {
        ..=3 => 2,
        4..=7 => 4,
        _ => 8,
    }
}

/// The bytes in one unit of the header's length field.
pub fn length_unit(version: u8) -> u32 {
    match version {
        ..=3 => 2,
        4 | 5 => 4,
        _ => 8,
    }
}

/// The sum of everything after the header.
pub fn checksum(story: &[u8]) -> u16 {
    story.iter().skip(SIZE).fold(0, |sum: u16, &byte| sum.wrapping_add(byte.into()))
}

/// The address of word `index` of the header extension, if the table is that long.
pub(crate) fn extension_address(story: &[u8], extension: u16, index: u16) -> Option<u32> {
    let present = extension != 0 && story.word(extension.into()).ok()? >= index;
    present.then(|| u32::from(extension) + 2 * u32::from(index))
}

/// What ties a saved game to its story: a CRC-32 of all but the serial, which is by default the day
/// of the build. The header's checksum is only a sum, so it misses an edit that moves bytes about.
pub fn fingerprint(story: &[u8]) -> u32 {
    let length = Header::parse(story).map_or(0, |header| header.length as usize);
    let mut bytes = story[..length.min(story.len())].to_vec();
    bytes.iter_mut().skip(at::SERIAL).take(6).for_each(|byte| *byte = 0);
    crc32fast::hash(&bytes)
}
