//! A tape as a .tzx file, version 1.20: its title, then a standard speed block for each block.
//!
//! Not implemented: turbo blocks, recordings, loops and the other kinds of block.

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
enum Part {
    #[brw(magic = 0x10u8)]
    Standard { pause_milliseconds: u16, record: Record },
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

impl Tape {
    pub fn read_tzx(image: &[u8]) -> Result<Self, Error> {
        let header: Header = binary::parse(FORMAT, image)?;
        let mut rest = &image[binary::bytes_of(&header).len()..];
        let mut blocks = Vec::new();
        while !rest.is_empty() {
            let part: Part = binary::parse(FORMAT, rest)?;
            rest = &rest[binary::bytes_of(&part).len()..];
            if let Part::Standard { record, .. } = part {
                blocks.push(Block::from_record(&record)?);
            }
        }
        Ok(Self { blocks })
    }

    pub fn to_tzx(&self, title: &str) -> Result<Vec<u8>, Error> {
        let printable = title.chars().filter(|character| !character.is_control());
        let title: Vec<_> = printable.map(|c| u8::try_from(c).unwrap_or(b'?')).take(255).collect();
        let texts = [&[1, 0, title.len() as u8], &title[..]].concat();
        let mut image = binary::bytes_of(&Header { minor_version: 20 });
        image.extend(binary::bytes_of(&Part::ArchiveInfo { texts }));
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
