//! A disk drive, at the level of the OS's SIO call, and of frames for a program's own reads.
//!
//! Not implemented: the time that the head and the turning disk take.

use arcc_disk_images::atr::{Density, Disk};

use super::serial::{Arrival, USUAL_DIVISOR, byte_cycles, checksum};
use crate::WriteFaults;

pub(super) const COMPLETE: u8 = 1;
pub(super) const TIMED_OUT: u8 = 138;
const REFUSED: u8 = 139;
const BAD_CHECKSUM: u8 = 143;
const DEVICE_ERROR: u8 = 144;

const XF551_DIVISOR: u8 = 16;
/// The cycles before a drive answers a command, and before it then reports the outcome.
const ANSWER_DELAY: u64 = 1_500;
const WORK_DELAY: u64 = 3_500;

/// What a drive offers beyond 19,200 baud.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Speed {
    Usual,
    /// As the drive of atari800 does.
    #[default]
    Xf551,
    /// With this divisor.
    Ultra(u8),
}

#[derive(Debug, Clone, Default)]
pub struct Drive {
    pub disk: Option<Disk>,
    /// A write that fails is torn.
    pub faults: WriteFaults,
    pub reads: usize,
    pub speed: Speed,
    /// Each reply at high speed has a wrong bit.
    pub is_noisy: bool,
    /// Whether an Ultra Speed drive listens at its high rate.
    is_quick: bool,
}

impl Drive {
    pub fn with(disk: Disk) -> Self {
        Self { disk: Some(disk), ..Self::default() }
    }

    /// What it sends back for a command that came at `divisor` and ended `now`.
    pub(super) fn answer(&mut self, frame: [u8; 5], divisor: u8, now: u64) -> Vec<Arrival> {
        let listens = match self.speed {
            Speed::Ultra(high) if self.is_quick => high,
            _ => USUAL_DIVISOR,
        };
        if divisor != listens || checksum(&frame[..4]) != frame[4] {
            self.is_quick ^= true;
            return Vec::new();
        }
        let sector = usize::from(u16::from_le_bytes([frame[2], frame[3]]));
        let stored = self.disk.as_ref().and_then(|disk| disk.sector(sector));
        let read = stored.map_or((b'E', vec![0; 128]), |bytes| (b'C', bytes.to_vec()));
        let mut time = now + ANSWER_DELAY + byte_cycles(divisor);
        let ((outcome, data), rate) = match (frame[1], self.speed) {
            (b'?', Speed::Ultra(high)) => ((b'C', vec![high]), divisor),
            (b'R', _) => (read, divisor),
            (0xD2, Speed::Xf551) => (read, XF551_DIVISOR),
            _ => return vec![Arrival { time, byte: b'N', divisor }],
        };
        self.reads += usize::from(frame[1] != b'?');
        let sum = checksum(&data) ^ u8::from(self.is_noisy && rate != USUAL_DIVISOR);
        let first = Arrival { time, byte: b'A', divisor };
        time += WORK_DELAY;
        let rest = [outcome].into_iter().chain(data).chain([sum]).map(|byte| {
            time += byte_cycles(rate);
            Arrival { time, byte, divisor: rate }
        });
        [first].into_iter().chain(rest).collect()
    }

    /// Carries out a command, and gives the OS's status.
    pub(super) fn command(&mut self, command: u8, sector: usize, buffer: &mut [u8]) -> u8 {
        self.is_quick = false;
        let Some(disk) = &mut self.disk else { return DEVICE_ERROR };
        let status = [if disk.density == Density::Double { 0x30 } else { 0x10 }, 0xFF, 0xE0, 0];
        let Some(stored) = (if command == b'S' { Some(&status[..]) } else { disk.sector(sector) })
        else {
            return REFUSED;
        };
        if stored.len() != buffer.len() {
            return BAD_CHECKSUM;
        }
        match command {
            b'S' | b'R' => {
                self.reads += 1;
                buffer.copy_from_slice(stored);
                COMPLETE
            }
            b'W' if self.faults.protected => DEVICE_ERROR,
            b'W' => {
                let torn = self.faults.strikes();
                let written =
                    disk.write(sector, if torn { &buffer[..buffer.len() / 2] } else { buffer });
                if torn || written.is_err() { DEVICE_ERROR } else { COMPLETE }
            }
            _ => REFUSED,
        }
    }
}
