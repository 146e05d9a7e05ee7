//! The TMS9918 and the V9938, in the three modes that the interpreter uses. There are no sprites,
//! and none of the V9938's commands.

use super::super::layer::{CELL_BITS, Model};
use crate::parts::font::narrow::Glyph;

const BANK: usize = 0x4000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mode {
    Graphic2,
    Graphic4,
    Text2,
    Other,
}

pub struct Vdp {
    model: Model,
    pub memory: Vec<u8>,
    registers: [u8; 64],
    /// Each entry's red and blue, then its green.
    palette: [u8; 32],
    palette_byte: usize,
    address: usize,
    /// The first of a pair of control bytes.
    latch: Option<u8>,
    ahead: u8,
    last_access: u64,
    /// Set at each frame, until the status is read.
    pub has_frame: bool,
    pub was_hurried: bool,
}

impl Vdp {
    /// As the BIOS leaves it, but for its memory.
    pub fn new(model: Model, memory: Vec<u8>) -> Self {
        let mut registers = [0; 64];
        registers[1] = 0x60;
        Self {
            model,
            memory,
            registers,
            palette: [0x35; 32],
            palette_byte: 0,
            address: 0,
            latch: None,
            ahead: 0,
            last_access: 0,
            has_frame: false,
            was_hurried: false,
        }
    }

    pub fn interrupts(&self) -> bool {
        self.has_frame && self.registers[1] & 0x20 != 0
    }

    pub fn read_status(&mut self) {
        (self.has_frame, self.latch) = (false, None);
    }

    pub fn read(&mut self, clock: u64) -> u8 {
        let (byte, at) = (self.ahead, self.access(clock));
        self.ahead = self.memory.get(at).copied().unwrap_or(0xff);
        byte
    }

    pub fn write(&mut self, byte: u8, clock: u64) {
        let at = self.access(clock);
        self.memory.get_mut(at).into_iter().for_each(|place| *place = byte);
    }

    pub fn write_control(&mut self, byte: u8, clock: u64) {
        let Some(first) = self.latch.take() else { return self.latch = Some(byte) };
        if byte & 0x80 == 0 {
            self.address = usize::from(u16::from_le_bytes([first, byte & 0x3f]));
            if byte & 0x40 == 0 {
                self.read(clock);
            }
            return;
        }
        let number = byte & if self.model == Model::Msx1 { 7 } else { 63 };
        self.registers[usize::from(number)] = first;
        if number == 16 {
            self.palette_byte = 2 * usize::from(first & 15);
        }
    }

    pub fn write_palette(&mut self, byte: u8) {
        self.palette[self.palette_byte] = byte;
        self.palette_byte = (self.palette_byte + 1) % self.palette.len();
    }

    /// Gives the place in memory, and moves on.
    fn access(&mut self, clock: u64) -> usize {
        let least = match (self.model, self.mode()) {
            (Model::Msx1, _) if self.is_shown() => 29,
            (Model::Msx2, Mode::Text2 | Mode::Other) => 20,
            _ => 15,
        };
        self.was_hurried |= clock - self.last_access < least;
        self.last_access = clock;
        let at = usize::from(self.registers[14] & 7) * BANK + self.address;
        self.address = (self.address + 1) % BANK;
        if self.address == 0 && matches!(self.mode(), Mode::Graphic4 | Mode::Text2) {
            self.registers[14] = self.registers[14].wrapping_add(1);
        }
        at
    }

    fn is_shown(&self) -> bool {
        self.registers[1] & 0x40 != 0
    }

    /// With its tables anywhere else, a mode is not simulated.
    fn mode(&self) -> Mode {
        match (self.registers[0], self.registers[1] & 0x18, &self.registers[2..5]) {
            (2, 0, [0x06, 0xff, 0x03]) => Mode::Graphic2,
            (6, 0, [0x1f, ..]) => Mode::Graphic4,
            (4, 0x10, [0x03, 0x27, 0x02]) => Mode::Text2,
            _ => Mode::Other,
        }
    }

    /// The part of its memory that makes the picture.
    pub fn screen_memory(&self) -> &[u8] {
        &self.memory[..match self.mode() {
            Mode::Graphic2 => 0x3800,
            Mode::Graphic4 => 0x6000,
            Mode::Text2 | Mode::Other => 0x1800,
        }]
    }

    /// Whether the pixel is set, and its entry in the palette.
    fn pixel(&self, x: usize, y: usize) -> (bool, u8) {
        let bit = |at: usize, dot: usize| self.memory[at] << dot & 0x80 != 0;
        let choose = |set: bool, pair: u8| (set, if set { pair >> 4 } else { pair & 15 });
        match self.mode() {
            _ if !self.is_shown() => (false, self.registers[7] & 15),
            Mode::Graphic2 => {
                let name = usize::from(self.memory[0x1800 + y / 8 * 32 + x / 8]);
                let at = y / 64 * 0x800 + name * 8 + y % 8;
                choose(bit(at, x % 8), self.memory[0x2000 + at])
            }
            Mode::Graphic4 => {
                let (_, entry) = choose(x.is_multiple_of(2), self.memory[y * 128 + x / 2]);
                (entry != 0, entry)
            }
            Mode::Text2 => {
                let (row, column) = (y / 8, x / 6);
                let name = usize::from(self.memory[row * 80 + column]);
                let blinks =
                    self.registers[13] == 0xf0 && bit(0x800 + row * 10 + column / 8, column % 8);
                let pair = self.registers[if blinks { 12 } else { 7 }];
                choose(bit(0x1000 + name * 8 + y % 8, x % 6), pair)
            }
            Mode::Other => (false, 0),
        }
    }

    /// As slot files number it: of the MSX1's fixed palette, or with three bits a gun.
    pub fn colour(&self, x: usize, y: usize) -> u32 {
        let (_, entry) = self.pixel(x, y);
        if self.mode() == Mode::Graphic2 {
            return (if entry == 0 { self.registers[7] & 15 } else { entry }).into();
        }
        let [red_blue, green] = [0, 1].map(|at| self.palette[2 * usize::from(entry) + at]);
        [red_blue >> 4, green, red_blue].iter().fold(0, |all, gun| all << 3 | u32::from(gun & 7))
    }

    /// The pixels of a character's place.
    pub fn cell(&self, row: usize, column: usize) -> Glyph {
        let left = 6 * column + if self.mode() == Mode::Graphic4 { 2 } else { 0 };
        std::array::from_fn(|line| {
            let y = 8 * row + line;
            if self.mode() == Mode::Graphic2 && self.is_shown() {
                let byte = |x: usize| {
                    let name = usize::from(self.memory[0x1800 + row * 32 + x / 8]);
                    self.memory[row / 8 * 0x800 + name * 8 + line]
                };
                let both = u16::from_be_bytes([byte(left), byte(left + 5)]);
                return (both << (left % 8) >> 8) as u8 & CELL_BITS;
            }
            (left..left + 6).fold(0, |bits, x| bits << 1 | u8::from(self.pixel(x, y).0)) << 2
        })
    }
}
