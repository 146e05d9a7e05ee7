//! A tape in the ROM's own encoding, and the .tap file that holds one.
//!
//! A block is a flag byte, its data, and the exclusive or of all those. A .tap file is the blocks
//! in a row, each after its length.

use binrw::binrw;
use binrw::helpers::until_eof;

use crate::{Error, binary};

const FORMAT: &str = "Spectrum tape";
const CLOCK: u64 = 3_500_000;
pub(crate) const PAUSE_MILLISECONDS: u16 = 1000;

#[binrw]
#[brw(little)]
struct File {
    #[br(parse_with = until_eof)]
    blocks: Vec<Record>,
}

#[binrw]
#[brw(little)]
pub(crate) struct Record {
    #[bw(calc = bytes.len() as u16)]
    length: u16,
    #[br(count = length)]
    bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    /// 0 for a header and $FF for its data; a loader may choose others.
    pub flag: u8,
    pub data: Vec<u8>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tape {
    pub blocks: Vec<Block>,
}

impl Block {
    fn recorded(&self) -> Vec<u8> {
        let parity = self.data.iter().fold(self.flag, |parity, byte| parity ^ byte);
        [&[self.flag], &self.data[..], &[parity]].concat()
    }

    pub(crate) fn record(&self) -> Result<Record, Error> {
        let (needed, available) = (self.data.len(), usize::from(u16::MAX) - 2);
        if needed > available {
            return Err(Error::Full { needed, available, unit: "bytes of a tape block" });
        }
        Ok(Record { bytes: self.recorded() })
    }

    pub(crate) fn from_record(record: &Record) -> Result<Self, Error> {
        match &record.bytes[..] {
            [flag, data @ .., _] => Some(Self { flag: *flag, data: data.to_vec() }),
            _ => None,
        }
        .filter(|block| block.recorded() == record.bytes)
        .ok_or(Error::malformed(FORMAT, "a block fails its checksum"))
    }

    /// How long it plays in T-states of the 48K: the pilot tone, the sync pulses and the bits.
    pub fn cycles(&self) -> u64 {
        let pilot = if self.flag < 0x80 { 8063 } else { 3223 } * 2168;
        let pulses = |byte: u8| 2 * 855 * u64::from(8 + byte.count_ones());
        pilot + 667 + 735 + self.recorded().into_iter().map(pulses).sum::<u64>()
    }
}

impl Tape {
    pub fn read_tap(image: &[u8]) -> Result<Self, Error> {
        let file: File = binary::parse(FORMAT, image)?;
        if file.blocks.iter().map(|record| 2 + record.bytes.len()).sum::<usize>() != image.len() {
            return Err(Error::malformed(FORMAT, "its last block is cut short"));
        }
        Ok(Self { blocks: file.blocks.iter().map(Block::from_record).collect::<Result<_, _>>()? })
    }

    pub fn to_tap(&self) -> Result<Vec<u8>, Error> {
        let blocks = self.blocks.iter().map(Block::record).collect::<Result<_, _>>()?;
        Ok(binary::bytes_of(&File { blocks }))
    }

    /// How long it plays, with the pause after each block.
    pub fn seconds(&self) -> u64 {
        let pause = CLOCK * u64::from(PAUSE_MILLISECONDS) / 1000;
        self.blocks.iter().map(|block| block.cycles() + pause).sum::<u64>().div_ceil(CLOCK)
    }
}

/// The name in a header: ten characters that the ROM prints as themselves, never as a command.
pub fn tape_name(text: &str) -> [u8; 10] {
    let mut kept = text.bytes().filter(|byte| (b' '..=b'z').contains(byte));
    std::array::from_fn(|_| kept.next().unwrap_or(b' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tape() -> Tape {
        Tape { blocks: vec![Block { flag: 0xff, data: vec![0xf3, 0xaf] }] }
    }

    #[test]
    fn a_block_has_its_length_flag_and_parity() {
        let image = [4, 0, 0xff, 0xf3, 0xaf, 0xa3];
        assert_eq!(tape().to_tap().unwrap(), image);
        assert_eq!(Tape::read_tap(&image).unwrap(), tape());
    }

    #[test]
    fn damage_is_refused() {
        for image in [&[4, 0, 0xff, 0xf3, 0xaf, 0xa2][..], &[4, 0, 0xff], &[0, 0], &[1]] {
            assert!(Tape::read_tap(image).is_err(), "{image:?}");
        }
    }

    #[test]
    fn a_block_too_long_for_its_length_is_refused() {
        let tape = Tape { blocks: vec![Block { flag: 0xff, data: vec![0; 65534] }] };
        assert!(matches!(tape.to_tap(), Err(Error::Full { available: 65533, .. })));
    }

    #[test]
    fn a_name_holds_no_control_code_or_token() {
        assert_eq!(&tape_name("A\u{10}b é\r1"), b"Ab 1      ");
        assert_eq!(&tape_name("The Long Title"), b"The Long T");
    }
}
