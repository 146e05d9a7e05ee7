//! The gate array and the CRTC: the interrupt, and the picture that a monitor would get.
//!
//! A frame is 312 lines of 64 microseconds, of which the first 40 are shown. An ink changes at once,
//! and a mode at the next horizontal sync. Not modelled: any CRTC register but 6, 7 and 12, and the
//! modes 1 and 3.

use std::collections::VecDeque;

use crate::cpc::art::{INKS, PEN_BITS};
use crate::cpc::layer::{BLOCK, COLUMNS};

/// In T-states.
const LINE: u64 = 256;
const LINES: u64 = 312;
pub const FRAME: u64 = LINES * LINE;
const MODE_TAKEN: u64 = 48 * 4;
const SYNC_END: u64 = 60 * 4;
const INTERRUPT_LINES: u64 = 52;
/// The shortest vertical sync of any CRTC.
const SYNC_LINES: u64 = 8;
const BORDER: usize = 16;
pub const WIDTH: usize = 8 * COLUMNS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Look {
    mode: u8,
    inks: [u8; 17],
    rows: u8,
    address: usize,
}

pub(super) struct Video {
    pub interrupts: bool,
    /// When the next horizontal sync ends.
    pub next_sync: u64,
    counter: u64,
    sync_row: u64,
    pen: usize,
    pub register: u8,
    look: Look,
    /// Each change of the last two frames, with what it ended.
    changes: VecDeque<(u64, Look)>,
}

impl Video {
    /// As the firmware leaves it.
    pub fn new() -> Self {
        Self {
            interrupts: false,
            next_sync: SYNC_END,
            counter: 0,
            sync_row: 30,
            pen: 0,
            register: 0,
            look: Look { mode: 1, inks: [0x44; 17], rows: 25, address: 0xc000 },
            changes: VecDeque::new(),
        }
    }

    fn lines_since_vertical_sync(&self, clock: u64) -> u64 {
        (clock / LINE + LINES - 8 * self.sync_row % LINES) % LINES
    }

    pub fn is_in_vertical_sync(&self, clock: u64) -> bool {
        self.lines_since_vertical_sync(clock) < SYNC_LINES
    }

    pub fn end_line(&mut self) {
        self.counter += 1;
        let is_reset = self.lines_since_vertical_sync(self.next_sync) == 1;
        if is_reset || self.counter == INTERRUPT_LINES {
            self.interrupts |= self.counter >= 32;
            self.counter = 0;
        }
        self.next_sync += LINE;
    }

    /// No interrupt comes before this time.
    pub fn quiet_until(&self) -> u64 {
        let to_reset = (LINES + 1 - self.lines_since_vertical_sync(self.next_sync)) % LINES;
        self.next_sync + LINE * to_reset.min(INTERRUPT_LINES - 1 - self.counter)
    }

    pub fn acknowledge(&mut self) {
        (self.interrupts, self.counter) = (false, self.counter % 32);
    }

    /// A command to the gate array that is not about RAM.
    pub fn command(&mut self, byte: u8, clock: u64) {
        let mut look = self.look;
        match byte >> 6 {
            0 => self.pen = usize::from(byte & 31).min(BORDER),
            1 => look.inks[self.pen] = byte & 0x5f,
            _ => look.mode = byte & 3,
        }
        self.change(look, clock);
    }

    pub fn write_register(&mut self, byte: u8, clock: u64) {
        let mut look = self.look;
        match self.register {
            6 => look.rows = byte,
            7 => self.sync_row = byte.into(),
            12 => look.address = usize::from(byte & 0x30) << 10,
            _ => {}
        }
        self.change(look, clock);
    }

    fn change(&mut self, look: Look, clock: u64) {
        if look != self.look {
            self.changes.push_back((clock, std::mem::replace(&mut self.look, look)));
            while self.changes.pop_front_if(|(time, _)| *time + 3 * FRAME < clock).is_some() {}
        }
    }

    fn look_at(&self, clock: u64) -> &Look {
        let later = self.changes.partition_point(|(time, _)| *time <= clock);
        self.changes.get(later).map_or(&self.look, |(_, before)| before)
    }

    /// The top `lines` of the last whole frame, as [`WIDTH`] colours of a slot file each.
    pub fn frame(&self, ram: &[u8], lines: usize, clock: u64) -> Vec<u32> {
        let top = (clock / FRAME).saturating_sub(1) * FRAME;
        let mut dots = Vec::new();
        for y in 0..lines {
            let start = top + y as u64 * LINE;
            let mode = self.look_at((start + MODE_TAKEN).saturating_sub(LINE)).mode;
            for column in 0..COLUMNS {
                let Look { inks, rows, address, .. } = *self.look_at(start + 2 * column as u64);
                let byte = ram[address + y % 8 * BLOCK + y / 8 * COLUMNS + column];
                let pen = |x: u8| match mode {
                    _ if y / 8 >= rows.into() => BORDER as u8,
                    0 => PEN_BITS.iter().rfold(0, |pen, at| pen << 1 | byte >> (at - x / 4) & 1),
                    _ => byte << x >> 7,
                };
                let colour = |x| INKS.iter().position(|&ink| ink == inks[usize::from(pen(x))]);
                dots.extend((0..8).map(|x| colour(x).unwrap_or(0) as u32));
            }
        }
        dots
    }
}
