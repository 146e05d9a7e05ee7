//! A tape as a .tzx file, version 1.20: its title, then a standard speed block for each block.
//!
//! The CPC's .cdt is the same kind of file, with turbo blocks.
//!
//! Not implemented: recordings, loops and the other kinds of block.

use binrw::binrw;

use crate::zx_tap::{Block, PAUSE_MILLISECONDS, Record, Tape};
use crate::{Error, binary};

const FORMAT: &str = "TZX";

#[binrw]
#[brw(little, magic = b"ZXTape!\x1a\x01")]
struct Header {
    minor_version: u8,
}

#[binrw]
#[brw(little)]
pub(crate) enum Part {
    #[brw(magic = 0x10u8)]
    Standard { pause_milliseconds: u16, record: Record },
    #[brw(magic = 0x11u8)]
    Turbo(Turbo),
    /// For each machine: its kind, its number, and whether the tape runs on it.
    #[brw(magic = 0x33u8)]
    Hardware {
        #[bw(calc = machines.len() as u8)]
        count: u8,
        #[br(count = count)]
        machines: Vec<[u8; 3]>,
    },
    /// A count of texts, and for each its kind, its length and its Latin-1 bytes.
    #[brw(magic = 0x32u8)]
    ArchiveInfo {
        #[bw(calc = texts.len() as u16)]
        length: u16,
        #[br(count = length)]
        texts: Vec<u8>,
    },
    #[brw(magic = 0x20u8)]
    Pause { milliseconds: u16 },
    #[brw(magic = 0x30u8)]
    Description {
        #[bw(calc = text.len() as u8)]
        length: u8,
        #[br(count = length)]
        text: Vec<u8>,
    },
}

/// Pulses are in T-states of 3.5 MHz.
#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turbo {
    pub pilot: u16,
    pub sync: [u16; 2],
    pub zero: u16,
    pub one: u16,
    pub pilot_pulses: u16,
    pub bits_of_last_byte: u8,
    pub pause_milliseconds: u16,
    #[bw(calc = (bytes.len() as u16, (bytes.len() >> 16) as u8))]
    length: (u16, u8),
    #[br(count = usize::from(length.0) | usize::from(length.1) << 16)]
    pub bytes: Vec<u8>,
}

pub(crate) fn parts(image: &[u8]) -> Result<Vec<Part>, Error> {
    let header: Header = binary::parse(FORMAT, image)?;
    let (mut rest, mut parts) = (&image[binary::bytes_of(&header).len()..], Vec::new());
    while !rest.is_empty() {
        let part: Part = binary::parse(FORMAT, rest)?;
        rest = &rest[binary::bytes_of(&part).len()..];
        parts.push(part);
    }
    Ok(parts)
}

/// A file with nothing but its title.
pub(crate) fn opening(title: &str) -> Vec<u8> {
    let printable = title.chars().filter(|character| !character.is_control());
    let title: Vec<_> = printable.map(|c| u8::try_from(c).unwrap_or(b'?')).take(255).collect();
    let texts = [&[1, 0, title.len() as u8], &title[..]].concat();
    [
        binary::bytes_of(&Header { minor_version: 20 }),
        binary::bytes_of(&Part::ArchiveInfo { texts }),
    ]
    .concat()
}

impl Tape {
    pub fn read_tzx(image: &[u8]) -> Result<Self, Error> {
        let block = |part| match part {
            Part::Standard { record, .. } => Some(Block::from_record(&record)),
            Part::Turbo(_) | Part::Hardware { .. } => {
                Some(Err(Error::malformed(FORMAT, "it is no plain tape of a Spectrum")))
            }
            _ => None,
        };
        Ok(Self { blocks: parts(image)?.into_iter().filter_map(block).collect::<Result<_, _>>()? })
    }

    pub fn to_tzx(&self, title: &str) -> Result<Vec<u8>, Error> {
        let mut image = opening(title);
        self.append_to_tzx(&mut image)?;
        Ok(image)
    }

    /// Adds the blocks to the end of a file.
    pub fn append_to_tzx(&self, image: &mut Vec<u8>) -> Result<(), Error> {
        for block in &self.blocks {
            let part =
                Part::Standard { pause_milliseconds: PAUSE_MILLISECONDS, record: block.record()? };
            image.extend(binary::bytes_of(&part));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IMAGE: &[u8] =
        b"ZXTape!\x1a\x01\x14\x32\x05\0\x01\0\x02\xe9?\x10\xe8\x03\x03\0\xff\x01\xfe";

    #[test]
    fn a_tape_is_its_title_and_standard_blocks() {
        let tape = Tape { blocks: vec![Block { flag: 0xff, data: vec![1] }] };
        assert_eq!(tape.to_tzx("é\n文").unwrap(), IMAGE);
        assert_eq!(Tape::read_tzx(IMAGE).unwrap(), tape);
    }

    #[test]
    fn a_cut_or_unknown_block_is_refused() {
        assert!(Tape::read_tzx(&IMAGE[..IMAGE.len() - 1]).is_err());
        assert!(Tape::read_tzx(&[IMAGE, &[0x19]].concat()).is_err());
        assert!(Tape::read_tzx(b"ZX").is_err());
    }
}
