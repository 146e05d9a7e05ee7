//! POKEY's serial port and the command line, as far as a program reads sectors through them.
//!
//! ```text
//! COMMAND  ~~\_________________________/~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//! out           device command sector sum
//! in                                       A      C  the bytes  their sum
//! ```
//!
//! A byte is ten bits of 2 x (divisor + 7) cycles. One that is not taken before the next is lost,
//! and one that comes at another rate is garbage.
//!
//! Not implemented: interrupts, which a program must mask, and frames of data to a drive.

use std::collections::VecDeque;

pub(super) const USUAL_DIVISOR: u8 = 40;
const BYTE_CAME: u8 = 0x20;
const BYTE_TAKEN: u8 = 0x10;
const ALL_SENT: u8 = 0x08;
/// What a drive needs on each side of a command, in cycles.
const LEAST_PAUSE: u64 = 1150;

/// A byte on its way to the computer, which has ended at `time`.
pub(super) struct Arrival {
    pub time: u64,
    pub byte: u8,
    pub divisor: u8,
}

#[derive(Default)]
pub(super) struct Serial {
    pub incoming: VecDeque<Arrival>,
    /// A whole command and its divisor, for a drive to take.
    pub command: Option<([u8; 5], u8)>,
    divisor: u8,
    enabled: u8,
    noted: u8,
    latch: u8,
    /// When the command line fell, if it is low, and the bytes since.
    frame: Option<(u64, Vec<u8>)>,
    sending_until: u64,
}

pub(super) fn byte_cycles(divisor: u8) -> u64 {
    20 * (u64::from(divisor) + 7)
}

/// With the carries added in.
pub(super) fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum: u8, &byte| {
        let (sum, carry) = sum.overflowing_add(byte);
        sum + u8::from(carry)
    })
}

impl Serial {
    fn advance(&mut self, clock: u64) {
        while let Some(arrival) = self.incoming.pop_front_if(|next| next.time <= clock) {
            self.latch = if arrival.divisor == self.divisor { arrival.byte } else { 0xF8 };
            self.noted |= BYTE_CAME & self.enabled;
        }
    }

    pub fn read(&mut self, address: u16, clock: u64) -> u8 {
        self.advance(clock);
        match address {
            0xD20D => self.latch,
            _ => !(self.noted | if clock >= self.sending_until { ALL_SENT } else { 0 }),
        }
    }

    pub fn write(&mut self, address: u16, value: u8, clock: u64) {
        self.advance(clock);
        match address {
            0xD204 => self.divisor = value,
            0xD20D => {
                self.sending_until = self.sending_until.max(clock) + byte_cycles(self.divisor);
                self.noted |= BYTE_TAKEN & self.enabled;
                let frame = self.frame.iter_mut().filter(|(fell, _)| clock >= fell + LEAST_PAUSE);
                frame.for_each(|(_, bytes)| bytes.push(value));
            }
            0xD20E => (self.enabled, self.noted) = (value, self.noted & value),
            _ if value & 8 == 0 => self.frame = Some((clock, Vec::new())),
            _ => {
                let is_heard =
                    clock >= self.sending_until + LEAST_PAUSE && self.incoming.is_empty();
                let frame = self.frame.take().filter(|_| is_heard);
                self.command =
                    frame.and_then(|(_, bytes)| Some((bytes.try_into().ok()?, self.divisor)));
            }
        }
    }
}
