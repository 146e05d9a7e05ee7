//! A tape as a .tap file: the cycles from each falling edge of the signal to the next.
//!
//! The kernal's format has short, medium and long pulses. A file is a header block and a data
//! block, and each block is recorded twice:
//!
//! ```text
//! block   short leader, countdown $89..$81 (the copy: $09..$01), bytes, XOR of them, long short
//! byte    long medium, 8 bits from the lowest, odd parity       0 = short medium, 1 = medium short
//! header  type, start, end, name, spaces up to 192 bytes
//! ```
//!
//! A turbo block has one pulse a bit, highest bit first: a leader, a sync byte, then the bytes.
//!
//! Not implemented: sequential files, and repair of a block from its copy.

use binrw::binrw;

use crate::cbm::Name;
use crate::prg::Program;
use crate::{Error, binary};

const FORMAT: &str = "Commodore tape";
const SHORT: u32 = 0x30 * 8;
const MEDIUM: u32 = 0x42 * 8;
const LONG: u32 = 0x56 * 8;
const SECOND: u32 = 985_248;
const HEADER_SIZE: usize = 192;

/// Turbo pulses in cycles, a little slower than Turbo Tape 64's 208 and 320.
pub const TURBO_ZERO: u32 = 216;
pub const TURBO_ONE: u32 = 344;
/// For a loader that runs with the display on, whose bad lines hold it up by 43 cycles.
pub const TURBO_LONG_ONE: u32 = 432;
pub const TURBO_LEADER: u8 = 0x02;
/// Also the version mark of the turbo format.
pub const TURBO_SYNC: u8 = 0xA1;

#[binrw]
#[brw(little, magic = b"C64-TAPE-RAW\x01\0\0\0")]
struct File {
    #[bw(calc = data.len() as u32)]
    size: u32,
    /// A pulse is one byte in units of 8 cycles, or 0 and three bytes of cycles.
    #[br(count = size)]
    data: Vec<u8>,
}

/// The magic is the type: a program that BASIC may relocate.
#[binrw]
#[brw(little, magic = 1u8)]
struct Header {
    start: u16,
    end: u16,
    name: [u8; HEADER_SIZE - 5],
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tape {
    pub pulses: Vec<u32>,
}

impl Tape {
    pub fn read(image: &[u8]) -> Result<Self, Error> {
        let file: File = binary::parse(FORMAT, image)?;
        let (mut pulses, mut rest) = (Vec::new(), &file.data[..]);
        loop {
            let (cycles, used) = match *rest {
                [] => return Ok(Self { pulses }),
                [0, low, middle, high, ..] => (u32::from_le_bytes([low, middle, high, 0]), 4),
                [0, ..] => return Err(Error::malformed(FORMAT, "its last pulse is cut short")),
                [units, ..] => (u32::from(units) * 8, 1),
            };
            pulses.push(cycles);
            rest = &rest[used..];
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut data = Vec::new();
        for &cycles in &self.pulses {
            match u8::try_from(cycles / 8) {
                Ok(units @ 1..) => data.push(units),
                _ => data.extend((cycles.min(0xFF_FFFF) << 8).to_le_bytes()),
            }
        }
        binary::bytes_of(&File { data })
    }

    pub fn seconds(&self) -> u64 {
        self.pulses.iter().map(|&cycles| u64::from(cycles)).sum::<u64>().div_ceil(SECOND.into())
    }

    /// Records a program as the kernal's SAVE does.
    pub fn add_program(&mut self, name: Name, program: &Program) {
        let header = Header {
            start: program.address,
            end: program.address.wrapping_add(program.data.len() as u16),
            name: std::array::from_fn(|i| name.petscii().get(i).copied().unwrap_or(b' ')),
        };
        self.add_kernal_block(0x6A00, &binary::bytes_of(&header));
        self.pulses.push(SECOND / 3);
        self.add_kernal_block(0x1500, &program.data);
    }

    /// Records a turbo block, with pulses of `one` cycles for its ones.
    /// The gap and the leader cover the motor's stop and start.
    pub fn add_turbo_block(&mut self, data: &[u8], one: u32) {
        self.pulses.push(SECOND);
        for byte in [&[TURBO_LEADER; 1024][..], &[TURBO_SYNC], data, &[0]].concat() {
            let pulse = |bit: u8| if byte & 1 << bit != 0 { one } else { TURBO_ZERO };
            self.pulses.extend((0..8).rev().map(pulse));
        }
    }

    /// The first program, with its name and the index of the pulse after it.
    pub fn first_program(&self) -> Result<(Name, Program, usize), Error> {
        let (header, position) = self.kernal_block(0)?;
        let Header { start, end, name } = binary::parse(FORMAT, &header)?;
        let (data, position) = self.kernal_block(position)?;
        if data.len() != usize::from(end.wrapping_sub(start)) {
            return Err(Error::malformed(FORMAT, "a program is not as long as its header says"));
        }
        Ok((Name::from_petscii(name.trim_ascii_end()), Program { address: start, data }, position))
    }

    fn add_kernal_block(&mut self, leader: usize, data: &[u8]) {
        self.pulses.extend(std::iter::repeat_n(SHORT, leader));
        for copy_flag in [0x80, 0] {
            let countdown = (1..=9).rev().map(|count| count | copy_flag);
            for byte in countdown.chain(data.iter().copied()).chain([checksum(data)]) {
                self.pulses.extend(kernal_pulses(byte));
            }
            self.pulses.push(LONG);
            self.pulses.extend([SHORT; 0x4F]);
        }
    }

    /// The next block at or after pulse `position`, and the position after its copy.
    fn kernal_block(&self, position: usize) -> Result<(Vec<u8>, usize), Error> {
        let (first, position) = self.kernal_bytes(position);
        let (copy, position) = self.kernal_bytes(position);
        match (first.get(9..), copy.get(9..)) {
            (Some(block @ [data @ .., sum]), Some(copy)) if block == copy => {
                if *sum == checksum(data) {
                    return Ok((data.to_vec(), position));
                }
                Err(Error::malformed(FORMAT, "a block's checksum is wrong"))
            }
            _ => Err(Error::malformed(FORMAT, "a block is missing or differs from its copy")),
        }
    }

    fn kernal_bytes(&self, position: usize) -> (Vec<u8>, usize) {
        let rest = self.pulses.get(position..).unwrap_or_default();
        let leader = rest.iter().position(|&pulse| pulse == LONG).unwrap_or(rest.len());
        let decode = |pulses: &[u32]| {
            let byte = (0..8).map(|bit| u8::from(pulses[2 + 2 * bit] == MEDIUM) << bit).sum();
            (pulses == kernal_pulses(byte)).then_some(byte)
        };
        let bytes: Vec<u8> = rest[leader..].chunks_exact(20).map_while(decode).collect();
        let end = position + leader + bytes.len() * 20 + 1;
        (bytes, end)
    }
}

fn checksum(data: &[u8]) -> u8 {
    data.iter().fold(0, |sum, byte| sum ^ byte)
}

fn kernal_pulses(byte: u8) -> Vec<u32> {
    let bits = (0..8).map(|bit| byte >> bit & 1 == 1).chain([byte.count_ones().is_multiple_of(2)]);
    let pairs = bits.flat_map(|one| if one { [MEDIUM, SHORT] } else { [SHORT, MEDIUM] });
    [LONG, MEDIUM].into_iter().chain(pairs).collect()
}
