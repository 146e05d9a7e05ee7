//! The wiring of an 800XL or 130XE: who answers at each address, and what happens on each line.
//!
//! ```text
//! PORTB bit 0    the OS at $C000-$CFFF and $D800-$FFFF; a jam here, since there is no ROM
//!       bit 1    clear: BASIC at $A000-$BFFF, likewise
//!       bit 4    clear, on a 130XE: the bank of bits 2 and 3 at $4000-$7FFF
//! ```
//!
//! ANTIC runs the display list for its interrupts, its colours and the cycles that it takes from
//! the CPU. Not implemented: sound, sprites and scrolling.

use mos6502::memory::Bus;

use super::serial::Serial;

pub(super) const JAM: u8 = 0x02;
pub(super) const KEY_TABLE: u16 = 0xFB51;

const LINE_CYCLES: u64 = 114;
const REFRESH_CYCLES: u64 = 9;
const FIRST_LINE: usize = 8;
const BLANK_LINE: usize = 248;
const DISPLAY_INTERRUPT: u8 = 0x80;
const FRAME_INTERRUPT: u8 = 0x40;
/// Where the OS counts frames, and about what it takes over one while a device is served.
const FRAME_COUNT: usize = 0x14;
const OS_FRAME_CYCLES: u64 = 130;
const BAND_CYCLES: u64 = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Video {
    Pal,
    Ntsc,
}

pub(super) struct Board {
    /// The banks of a 130XE follow the main 64 KB.
    pub ram: Vec<u8>,
    pub video: Video,
    pub clock: u64,
    pub port: u8,
    pub serial: Serial,
    /// The colour of each dot of the last frame's bitmap lines.
    pub band: Vec<u8>,
    /// COLPF0 to COLPF3, then COLBK.
    colours: [u8; 5],
    drawing: Vec<u8>,
    line: usize,
    next_line: u64,
    dma: bool,
    list: u16,
    list_ended: bool,
    instruction: u8,
    lines_left: u8,
    scan: u16,
    enabled: u8,
    status: u8,
    nmi: bool,
}

impl Board {
    /// RAM starts as noise, so that a program that counts on zeros fails here too.
    pub fn new(video: Video, banks: bool) -> Self {
        let noise = |index: u32| (index.wrapping_mul(0x9E37_79B1) >> 19) as u8;
        Self {
            ram: (0..0x10000 << u32::from(banks)).map(noise).collect(),
            video,
            clock: 0,
            port: 0xFD,
            serial: Serial::default(),
            band: Vec::new(),
            colours: [0; 5],
            drawing: Vec::new(),
            line: 0,
            next_line: LINE_CYCLES,
            dma: false,
            list: 0,
            list_ended: false,
            instruction: 0,
            lines_left: 0,
            scan: 0,
            enabled: 0,
            status: 0,
            nmi: false,
        }
    }

    pub fn has_display_interrupts(&self) -> bool {
        self.enabled & DISPLAY_INTERRUPT != 0
    }

    pub fn os_is_in(&self) -> bool {
        self.port & 1 != 0
    }

    pub fn tick(&mut self, cycles: u64) {
        self.clock += cycles;
        while self.clock >= self.next_line {
            self.next_line += LINE_CYCLES;
            self.end_line();
            self.line = (self.line + 1) % if self.video == Video::Pal { 312 } else { 262 };
            self.clock += REFRESH_CYCLES + self.begin_line();
        }
    }

    /// Lets time pass while the OS has the CPU, which takes none of the program's interrupts.
    pub fn idle(&mut self, cycles: u64) {
        let end = self.clock + cycles;
        while self.clock < end {
            self.tick(self.next_line - self.clock);
        }
    }

    fn interrupt(&mut self, kind: u8) {
        self.status = kind;
        if self.enabled & kind == 0 {
            return;
        }
        // The OS serves those that come while it is switched in.
        match (self.os_is_in(), kind) {
            (false, _) => self.nmi = true,
            (true, FRAME_INTERRUPT) => {
                self.ram[FRAME_COUNT] = self.ram[FRAME_COUNT].wrapping_add(1);
                self.clock += OS_FRAME_CYCLES;
            }
            // A band's handler waits for the end of the line.
            (true, _) => self.clock += LINE_CYCLES + BAND_CYCLES,
        }
    }

    fn fetch(&mut self) -> u8 {
        self.list = self.list.wrapping_add(1);
        self.ram[usize::from(self.list.wrapping_sub(1))]
    }

    /// Gives the cycles that ANTIC takes on this line.
    fn begin_line(&mut self) -> u64 {
        if self.line == BLANK_LINE {
            (self.band, self.list_ended, self.lines_left) =
                (std::mem::take(&mut self.drawing), false, 0);
            self.interrupt(FRAME_INTERRUPT);
        }
        if !self.dma || self.list_ended || !(FIRST_LINE..BLANK_LINE).contains(&self.line) {
            self.instruction = 0;
            return 0;
        }
        let first = self.lines_left == 0;
        if first {
            self.next_instruction();
        }
        self.lines_left -= 1;
        if self.lines_left == 0 && self.instruction & DISPLAY_INTERRUPT != 0 {
            self.interrupt(DISPLAY_INTERRUPT);
        }
        match self.instruction & 15 {
            0 | 1 => u64::from(first),
            2 if first => 81,
            _ => 40 + u64::from(first),
        }
    }

    fn next_instruction(&mut self) {
        self.instruction = self.fetch();
        let mode = self.instruction & 15;
        self.lines_left = match mode {
            0 => (self.instruction >> 4 & 7) + 1,
            2 => 8,
            _ => 1,
        };
        if mode == 1 || (mode != 0 && self.instruction & 0x40 != 0) {
            let address = u16::from_le_bytes([self.fetch(), self.fetch()]);
            match mode {
                1 => (self.list, self.list_ended) = (address, true),
                _ => self.scan = address,
            }
        }
    }

    /// A line shows the colours that it has when it ends, or when a write to WSYNC waits for that.
    fn end_line(&mut self) {
        if self.instruction & 15 != 0x0E {
            return;
        }
        let [first, second, third, _, background] = self.colours;
        let palette = [background, first, second, third];
        for &byte in self.ram.iter().skip(self.scan.into()).take(40) {
            self.drawing.extend([6, 4, 2, 0].map(|shift| palette[usize::from(byte >> shift & 3)]));
        }
        self.scan = self.scan.wrapping_add(40);
    }

    /// Where in `ram` an address is, or `None` for a ROM or a chip.
    fn place(&self, address: u16) -> Option<usize> {
        let bank = 0x10000 + usize::from(self.port >> 2 & 3) * 0x4000;
        match address {
            0x4000..=0x7FFF if self.port & 0x10 == 0 && bank < self.ram.len() => {
                Some(bank + usize::from(address - 0x4000))
            }
            0xA000..=0xBFFF if self.port & 2 == 0 => None,
            0xD000..=0xD7FF => None,
            0xC000.. if self.os_is_in() => None,
            _ => Some(address.into()),
        }
    }
}

impl Bus for Board {
    fn get_byte(&mut self, address: u16) -> u8 {
        if let Some(place) = self.place(address) {
            return self.ram[place];
        }
        match address {
            0xD014 => {
                if self.video == Video::Pal {
                    1
                } else {
                    15
                }
            }
            0xD20A => (self.clock >> 3) as u8,
            0xD20D | 0xD20E => self.serial.read(address, self.clock),
            // No key is held.
            0xD20F => 0xFF,
            0xD301 => self.port,
            0xD40B => (self.line / 2) as u8,
            0xD40F => self.status,
            KEY_TABLE.. => super::keys::atascii((address - KEY_TABLE) as u8),
            _ => JAM,
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        if let Some(place) = self.place(address) {
            self.ram[place] = value;
            return;
        }
        match address {
            0xD016..=0xD01A => self.colours[usize::from(address - 0xD016)] = value,
            0xD204 | 0xD20D | 0xD20E | 0xD303 => self.serial.write(address, value, self.clock),
            0xD301 => self.port = value,
            0xD400 => self.dma = value & 0x20 != 0,
            0xD402 => self.list = self.list & 0xFF00 | u16::from(value),
            0xD403 => self.list = self.list & 0xFF | u16::from(value) << 8,
            0xD40A => self.tick(self.next_line - self.clock),
            0xD40E => self.enabled = value,
            0xD40F => self.status = 0,
            _ => {}
        }
    }

    fn nmi_pending(&mut self) -> bool {
        std::mem::take(&mut self.nmi) && !self.os_is_in()
    }
}
