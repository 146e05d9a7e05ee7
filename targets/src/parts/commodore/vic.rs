//! The VIC-II as a clock: the raster counter, its interrupt, and the cycles that bad lines take.
//!
//! It also notes in which mode each line was shown, which is how a raster split is checked.
//!
//! Not implemented: sprites, the light pen, and changes of mode within a line.

use std::collections::BTreeSet;

/// Black, light red, light green, yellow, light blue, purple, cyan and white.
pub const PALETTE: [u8; 8] = [0, 10, 13, 7, 14, 4, 3, 1];

const CONTROL: usize = 0x11;
const RASTER: usize = 0x12;
const MEMORY: usize = 0x18;
const LATCH: usize = 0x19;
const ENABLE: usize = 0x1A;
const DISPLAY: std::ops::Range<u16> = 51..251;
/// On a bad line the CPU stops from this cycle while a row's codes are fetched.
const FETCH_CYCLE: u64 = 12;
const STOLEN: u64 = 42;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Video {
    #[default]
    Pal,
    Ntsc,
}

impl Video {
    pub(crate) fn cycles_per_second(self) -> u64 {
        if self == Self::Pal { 985_248 } else { 1_022_727 }
    }

    fn line_cycles_and_lines(self) -> (u64, u16) {
        if self == Self::Pal { (63, 312) } else { (65, 263) }
    }
}

pub(crate) struct Vic {
    pub video: Video,
    pub registers: [u8; 0x40],
    /// The clock at which [`advance`](Self::advance) next has work.
    pub next_event: u64,
    /// Every count of bitmap lines that a finished frame has had.
    pub band_heights: BTreeSet<usize>,
    /// `$D021` on the latest bitmap line, or nothing if its mode was invalid and so all black.
    pub band_background: Option<u8>,
    line: u16,
    line_start: u64,
    bitmap_lines: usize,
    blanked: bool,
}

impl Vic {
    pub fn new(video: Video) -> Self {
        Self {
            video,
            registers: [0; 0x40],
            next_event: FETCH_CYCLE,
            band_heights: BTreeSet::new(),
            band_background: None,
            line: 0,
            line_start: 0,
            bitmap_lines: 0,
            blanked: true,
        }
    }

    /// Handles the event that is due, and returns the cycles that it takes from the CPU.
    pub fn advance(&mut self) -> u64 {
        let (line_cycles, lines) = self.video.line_cycles_and_lines();
        let control = self.registers[CONTROL];
        if self.next_event == self.line_start + FETCH_CYCLE {
            self.next_event = self.line_start + line_cycles;
            if self.line == 48 {
                self.blanked = control & 0x10 == 0;
            }
            if self.blanked || !DISPLAY.contains(&self.line) {
                return 0;
            }
            if control & 0x20 != 0 {
                self.bitmap_lines += 1;
                self.band_background = (control & 0x40 == 0).then_some(self.registers[0x21] & 15);
            }
            return if self.line & 7 == u16::from(control & 7) { STOLEN } else { 0 };
        }
        self.line_start = self.next_event;
        self.next_event += FETCH_CYCLE;
        self.line = (self.line + 1) % lines;
        if self.line == 0 && !self.blanked {
            self.band_heights.insert(std::mem::take(&mut self.bitmap_lines));
        }
        if self.line == u16::from(self.registers[RASTER]) | u16::from(control >> 7) << 8 {
            self.registers[LATCH] |= 1;
        }
        0
    }

    pub fn interrupts(&self) -> bool {
        self.registers[LATCH] & self.registers[ENABLE] & 15 != 0
    }

    /// The offsets of the screen and of the bitmap within the chip's 16 KB bank.
    pub fn screen_and_bitmap(&self) -> (usize, usize) {
        let memory = usize::from(self.registers[MEMORY]);
        (memory >> 4 << 10, (memory & 8) << 10)
    }

    /// The colours of the first `rows` rows as a multicolour bitmap, from the chip's 16 KB bank.
    pub fn band(&self, bank: &[u8], colours: &[u8], rows: usize) -> Vec<u32> {
        let (codes, bitmap) = self.screen_and_bitmap();
        let pixel = |x: usize, y: usize| {
            let Some(background) = self.band_background else { return 0 };
            let cell = y / 8 * 40 + x / 4;
            let code = bank[codes + cell];
            let pair = bank[bitmap + cell * 8 + y % 8] >> (6 - x % 4 * 2) & 3;
            [background, code >> 4, code, colours[cell]][usize::from(pair)] & 15
        };
        (0..rows * 8 * 160).map(|index| pixel(index % 160, index / 160).into()).collect()
    }

    pub fn read(&self, register: usize) -> u8 {
        match register {
            CONTROL => self.registers[CONTROL] & 0x7F | u8::from(self.line > 255) << 7,
            RASTER => self.line as u8,
            LATCH => self.registers[LATCH] | 0x70 | u8::from(self.interrupts()) << 7,
            0x20..=0x2E => self.registers[register] | 0xF0,
            0x2F.. => 0xFF,
            _ => self.registers[register],
        }
    }

    pub fn write(&mut self, register: usize, value: u8) {
        let old = self.registers[register];
        self.registers[register] = if register == LATCH { old & !value } else { value };
    }
}
