//! A tape of the Amstrad CPC: a TZX file of turbo blocks.
//!
//! A block is a leader of 2,048 1s, a 0, and its bytes. A bit is two pulses, twice as long for a 1.

pub use crate::tzx::Turbo as Block;
use crate::tzx::{self, Part};
use crate::{Error, binary};

pub const CYCLES_A_SECOND: u64 = 3_500_000;
/// A computer, the CPC 464, on which the tape runs.
const CPC: [u8; 3] = [0, 0x15, 0];
/// The firmware does not listen until the motor has run for two seconds.
const LEAD_IN: u16 = 3000;

impl Block {
    /// `baud` is the mean of a 0 and a 1, as the CPC's manual has it.
    pub fn new(bytes: Vec<u8>, baud: u16, pause_milliseconds: u16) -> Self {
        let zero = (CYCLES_A_SECOND / 3 / u64::from(baud)) as u16;
        Self {
            pilot: 2 * zero,
            sync: [zero; 2],
            zero,
            one: 2 * zero,
            pilot_pulses: 4096,
            bits_of_last_byte: 8,
            pause_milliseconds,
            bytes,
        }
    }

    /// The length of each pulse. The last is the pause.
    pub fn pulses(&self) -> impl Iterator<Item = u32> {
        let bits = self.bytes.iter().flat_map(|byte| (0..8).map(move |bit| byte << bit >= 0x80));
        let data = bits.flat_map(|bit| [if bit { self.one } else { self.zero }; 2]);
        let leader = std::iter::repeat_n(self.pilot, self.pilot_pulses.into());
        let pause = u32::from(self.pause_milliseconds) * (CYCLES_A_SECOND / 1000) as u32;
        leader.chain(self.sync).chain(data).map(u32::from).chain([pause])
    }
}

/// A file with no blocks yet. It names its machine, so that nothing takes it for a Spectrum's.
pub fn blank(title: &str) -> Vec<u8> {
    let parts = [Part::Hardware { machines: vec![CPC] }, Part::Pause { milliseconds: LEAD_IN }];
    tzx::opening(title).into_iter().chain(parts.iter().flat_map(binary::bytes_of)).collect()
}

pub fn append(image: &mut Vec<u8>, blocks: impl IntoIterator<Item = Block>) {
    image.extend(blocks.into_iter().flat_map(|block| binary::bytes_of(&Part::Turbo(block))));
}

pub fn read(image: &[u8]) -> Result<Vec<Block>, Error> {
    let block = |part| match part {
        Part::Turbo(block) => Some(Ok(block)),
        Part::Standard { .. } => Some(Err(Error::malformed("CDT", "it has a Spectrum's blocks"))),
        _ => None,
    };
    tzx::parts(image)?.into_iter().filter_map(block).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zx_tap::Tape;

    #[test]
    fn a_tape_is_its_title_its_machine_and_turbo_blocks() {
        let (mut image, block) = (blank("A"), Block::new(vec![0x80], 2000, 10));
        assert!(Tape::read_tzx(&image).is_err());
        append(&mut image, [block.clone()]);
        let turbo = b"\x11\x8e\x04\x47\x02\x47\x02\x47\x02\x8e\x04\0\x10\x08\x0a\0\x01\0\0\x80";
        let opening = b"ZXTape!\x1a\x01\x14\x32\x04\0\x01\0\x01A\x33\x01\0\x15\0\x20\xb8\x0b";
        assert_eq!(image, [&opening[..], turbo].concat());
        let pulses: Vec<_> = block.pulses().skip(4095).collect();
        assert_eq!(pulses, [&[1166, 583, 583, 1166, 1166][..], &[583; 14], &[35_000]].concat());
        assert_eq!(read(&image).unwrap(), [block]);
        assert!(read(&image[..image.len() - 1]).is_err());
    }
}
