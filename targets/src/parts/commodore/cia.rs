//! A 6526: two ports, two timers that count cycles, and the interrupt flags.
//!
//! Not implemented: the time of day, the shift register and chained timers.

use super::serial::{Drive, Lines};

pub(crate) const FLAG_PIN: u8 = 0x10;
const RUNNING: u8 = 0x01;
const ONE_SHOT: u8 = 0x08;
const FORCE_LOAD: u8 = 0x10;

#[derive(Default)]
struct Timer {
    latch: u16,
    control: u8,
    /// The count at the clock `since`.
    count: u16,
    since: u64,
}

impl Timer {
    fn underflow(&self) -> u64 {
        if self.control & RUNNING == 0 { u64::MAX } else { self.since + u64::from(self.count) + 1 }
    }

    fn count_at(&self, clock: u64) -> u16 {
        let elapsed = if self.control & RUNNING == 0 { 0 } else { clock - self.since };
        self.count.wrapping_sub(elapsed as u16)
    }
}

#[derive(Default)]
pub(crate) struct Cia {
    ports: [u8; 2],
    directions: [u8; 2],
    timers: [Timer; 2],
    pub flags: u8,
    mask: u8,
}

impl Cia {
    /// The levels that a port drives. Inputs float high.
    pub fn output(&self, port: usize) -> u8 {
        self.ports[port] | !self.directions[port]
    }

    /// Brings the drives on port A up to date, and gives that port as it reads.
    pub fn serial_port(&self, drives: &mut [Drive], clock: u64) -> u8 {
        let port = self.output(0);
        let host = Lines { atn: port & 0x08 != 0, clock: port & 0x10 != 0, data: port & 0x20 != 0 };
        if drives.iter().any(Drive::is_busy) {
            drives.iter_mut().for_each(|drive| drive.wait_for_others(clock));
        }
        let bus = drives.iter_mut().fold(host, |bus, drive| bus | drive.advance(clock, host));
        port & 0x3F | u8::from(!bus.clock) << 6 | u8::from(!bus.data) << 7
    }

    pub fn interrupts(&self) -> bool {
        self.flags & self.mask != 0
    }

    pub fn next_event(&self) -> u64 {
        self.timers[0].underflow().min(self.timers[1].underflow())
    }

    pub fn advance(&mut self, clock: u64) {
        for (index, timer) in self.timers.iter_mut().enumerate() {
            while timer.underflow() <= clock {
                (timer.since, timer.count) = (timer.underflow(), timer.latch);
                self.flags |= 1 << index;
                if timer.control & ONE_SHOT != 0 {
                    timer.control &= !RUNNING;
                }
            }
        }
    }

    pub fn read(&mut self, register: usize, clock: u64) -> u8 {
        match register {
            0 | 1 => self.output(register),
            2 | 3 => self.directions[register - 2],
            4..=7 => self.timers[register / 2 - 2].count_at(clock).to_le_bytes()[register % 2],
            13 => u8::from(self.interrupts()) << 7 | std::mem::take(&mut self.flags),
            14 | 15 => self.timers[register - 14].control,
            _ => 0,
        }
    }

    pub fn write(&mut self, register: usize, value: u8, clock: u64) {
        match register {
            0 | 1 => self.ports[register] = value,
            2 | 3 => self.directions[register - 2] = value,
            4..=7 => {
                let timer = &mut self.timers[register / 2 - 2];
                let mut latch = timer.latch.to_le_bytes();
                latch[register % 2] = value;
                timer.latch = u16::from_le_bytes(latch);
                if register % 2 == 1 && timer.control & RUNNING == 0 {
                    timer.count = timer.latch;
                }
            }
            13 if value & 0x80 != 0 => self.mask |= value & 0x1F,
            13 => self.mask &= !value,
            14 | 15 => {
                let timer = &mut self.timers[register - 14];
                let reload = value & FORCE_LOAD != 0;
                timer.count = if reload { timer.latch } else { timer.count_at(clock) };
                (timer.since, timer.control) = (clock, value & !FORCE_LOAD);
            }
            _ => {}
        }
    }
}
