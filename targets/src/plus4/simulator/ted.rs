//! The TED: the beam, the raster interrupt, and the cycles that it leaves the CPU.
//!
//! Time is in ticks of the double clock, 114 to a line. Where the TED reads memory the CPU has one
//! cycle in two ticks, and on a bad line it is stopped besides.
//!
//! ```text
//! tick       0   4   8                              94  102       114
//! border     ........................................ssss..........     109 cycles
//! display    ....ssssssssssssssssssssssssssssssssssssssss..........     65
//! bad line   ....ssss                               sssss..........     22
//! ```
//!
//! Not implemented: the timers, sound, the cursor, scrolling, and the key matrix.

use std::ops::Range;

const LINE_TICKS: u64 = 114;
const FIRST_LINE: usize = 4;
const DISPLAY_LINES: Range<usize> = 0..204;
const STOPPED: Range<u64> = 8..94;
/// When the pixels of a line are drawn.
const DRAWN: Range<u64> = 10..98;

const MODE: usize = 0x06;
const LAYOUT: usize = 0x07;
const PENDING: usize = 0x09;
const ENABLED: usize = 0x0A;
const COMPARE: usize = 0x0B;
const BITMAP: usize = 0x12;
const FONT: usize = 0x13;
const PAPER: usize = 0x15;
const SHARED_INK: usize = 0x16;
const LINE: usize = 0x1D;

const DISPLAY_ON: u8 = 0x10;
const BITMAP_MODE: u8 = 0x20;
const EXTENDED_COLOUR: u8 = 0x40;
const RASTER_INTERRUPT: u8 = 2;
const SLOW_CLOCK: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Video {
    Pal,
    Ntsc,
}

impl Video {
    pub(super) fn ticks_a_second(self) -> u64 {
        if self == Self::Pal { 1_773_447 } else { 1_789_773 }
    }

    fn lines(self) -> usize {
        if self == Self::Pal { 312 } else { 262 }
    }
}

pub(super) struct Ted {
    pub video: Video,
    /// The bitmap's address and its two shared colours, if the last frame began with one.
    pub band: Option<(usize, [u8; 2])>,
    /// The first line of text, each time that it was not `split_line` or was drawn in part.
    pub bad_splits: Vec<usize>,
    split_line: usize,
    registers: [u8; 0x20],
    line: usize,
    line_start: u64,
    cycle: usize,
    /// For each kind of line, the tick at which each of its cycles starts.
    schedules: [Vec<u64>; 6],
    kind: usize,
}

fn schedule(slow: Range<u64>, stopped: Range<u64>) -> Vec<u64> {
    let is_start =
        |tick: &u64| !stopped.contains(tick) && (!slow.contains(tick) || tick.is_multiple_of(2));
    (0..LINE_TICKS).filter(is_start).collect()
}

impl Ted {
    /// As the kernal leaves it.
    pub fn new(video: Video, band_rows: u8) -> Self {
        let mut registers = [0; 0x20];
        registers[MODE] = 0x1B;
        registers[LAYOUT] = if video == Video::Pal { 0x08 } else { 0x48 };
        (registers[BITMAP], registers[FONT], registers[ENABLED]) = (0xC4, 0xD0, RASTER_INTERRUPT);
        let kinds = [(92..102, 0..0), (4..102, 0..0), (4..102, STOPPED)];
        let schedules = std::array::from_fn(|kind| {
            let (slow, stopped) = kinds[kind % 3].clone();
            schedule(if kind < 3 { slow } else { 0..LINE_TICKS }, stopped)
        });
        Self {
            video,
            band: None,
            bad_splits: Vec::new(),
            split_line: FIRST_LINE + 8 * usize::from(band_rows),
            registers,
            line: DISPLAY_LINES.end,
            line_start: 0,
            cycle: 0,
            schedules,
            kind: 0,
        }
    }

    pub fn clock(&self) -> u64 {
        self.line_start + self.tick()
    }

    fn tick(&self) -> u64 {
        self.schedules[self.kind].get(self.cycle).copied().unwrap_or(LINE_TICKS)
    }

    pub fn is_interrupting(&self) -> bool {
        self.registers[PENDING] & self.registers[ENABLED] & RASTER_INTERRUPT != 0
    }

    pub fn run(&mut self, cycles: u64) {
        self.cycle += cycles as usize;
        while let Some(rest) = self.cycle.checked_sub(self.schedules[self.kind].len()) {
            self.cycle = rest;
            self.next_line();
        }
    }

    fn next_line(&mut self) {
        self.line_start += LINE_TICKS;
        self.line = (self.line + 1) % self.video.lines();
        self.choose_schedule();
        let registers = &mut self.registers;
        if self.line == usize::from(registers[ENABLED] & 1) << 8 | usize::from(registers[COMPARE]) {
            registers[PENDING] |= RASTER_INTERRUPT;
        }
        if self.line == FIRST_LINE {
            let mode = registers[MODE] & (DISPLAY_ON | BITMAP_MODE | EXTENDED_COLOUR);
            let is_shown = mode == DISPLAY_ON | BITMAP_MODE
                && registers[LAYOUT] & 0x10 != 0
                && registers[BITMAP] & 4 == 0;
            let address = usize::from(registers[BITMAP] & 0x38) << 10;
            self.band = is_shown.then_some((address, [registers[PAPER], registers[SHARED_INK]]));
        }
    }

    fn choose_schedule(&mut self) {
        let is_display =
            self.registers[MODE] & DISPLAY_ON != 0 && DISPLAY_LINES.contains(&self.line);
        let is_bad = is_display && matches!(self.line % 8, 3 | 4) && self.line < 200;
        let slow = if self.registers[FONT] & SLOW_CLOCK == 0 { 0 } else { 3 };
        self.kind = slow + usize::from(is_display) + usize::from(is_bad);
    }

    pub fn read(&self, register: usize) -> u8 {
        match register {
            LINE => self.line as u8,
            ..MODE | 0x1E => self.clock() as u8,
            _ => self.registers[register],
        }
    }

    pub fn write(&mut self, register: usize, value: u8) {
        let tick = self.tick();
        let ends_band = register == MODE && self.registers[MODE] & !value & BITMAP_MODE != 0;
        let is_in_display = (FIRST_LINE..DISPLAY_LINES.end).contains(&self.line);
        if ends_band || register == PAPER && is_in_display && self.band.is_some() {
            let first_line = self.line + usize::from(tick >= DRAWN.end);
            if first_line != self.split_line || DRAWN.contains(&tick) {
                self.bad_splits.push(first_line);
            }
        }
        self.registers[register] =
            if register == PENDING { self.registers[PENDING] & !value } else { value };
        if register == FONT {
            self.choose_schedule();
            self.cycle = self.schedules[self.kind].partition_point(|&start| start < tick);
        }
    }
}
