//! A Disk II drive: a motor, four magnets that pull the head by half tracks, and a disk.
//!
//! The head gives noise until the motor is up to speed, while it still swings from a step, and
//! between tracks. A step or a write that comes too soon is a complaint.

use std::collections::BTreeMap;

use arcc_disk_images::disk2::{Disk, TRACKS};

use super::{MILLISECOND, track};
use crate::WriteFaults;

const READS_AFTER: u64 = 500 * MILLISECOND;
/// What the drive's maker allows the motor.
const WRITES_AFTER: u64 = 1000 * MILLISECOND;
const STEP: u64 = 5 * MILLISECOND;
const SETTLING: u64 = 20 * MILLISECOND;
/// Where a write that fails turns to noise, which is in the middle of a sector.
const TORN_AFTER_BITS: usize = 1400;

#[derive(Debug, Clone, Default)]
pub struct Drive {
    pub faults: WriteFaults,
    /// How often the motor has been started.
    pub starts: usize,
    disk: Option<Disk>,
    /// Those that the head has been on, and whether each has been written to.
    tracks: BTreeMap<usize, (Vec<bool>, bool)>,
    half_track: usize,
    moved_at: u64,
    started_at: u64,
    /// The bits of this write that will still be right.
    good_bits: usize,
}

fn noise(cell: u64) -> bool {
    (cell.wrapping_mul(cell).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 61) > 2
}

impl Drive {
    pub fn insert(&mut self, disk: Disk) {
        self.disk = Some(disk);
        self.tracks.clear();
    }

    pub fn eject(&mut self) -> Option<Disk> {
        let mut disk = self.disk.take()?;
        for (&number, (bits, _)) in self.tracks.iter().filter(|(_, (_, written))| *written) {
            track::decode(bits, number, &mut disk);
        }
        Some(disk)
    }

    /// As if another program had left it there.
    pub fn put_head(&mut self, half_track: usize) {
        self.half_track = half_track;
    }

    pub(super) fn start(&mut self, now: u64) {
        (self.started_at, self.starts) = (now, self.starts + 1);
    }

    /// Lets the head follow the magnets that are on, one in each bit.
    pub(super) fn pull(&mut self, magnets: u8, now: u64) -> Result<(), &'static str> {
        let is_on = |ahead: usize| magnets >> ((self.half_track + ahead) % 4) & 1 != 0;
        self.half_track = match [0, 1, 3].map(is_on) {
            [false, true, false] => (self.half_track + 1).min(2 * TRACKS),
            [false, false, true] if self.half_track > 0 => self.half_track - 1,
            _ => return Ok(()),
        };
        let is_hasty = now < std::mem::replace(&mut self.moved_at, now) + STEP;
        if is_hasty { Err("the head cannot step so fast") } else { Ok(()) }
    }

    fn track(&mut self) -> Option<&mut (Vec<bool>, bool)> {
        let (disk, number) = (self.disk.as_ref()?, self.half_track / 2);
        let is_on_one = self.half_track.is_multiple_of(2) && number < TRACKS;
        let fresh = || (track::encode(disk, number), false);
        is_on_one.then(|| self.tracks.entry(number).or_insert_with(fresh))
    }

    /// What the head reads in a cell of four cycles, counted from power-on.
    pub(super) fn read(&mut self, cell: u64) -> bool {
        let (has_disk, now) = (self.disk.is_some(), 4 * cell);
        let is_steady = now >= (self.started_at + READS_AFTER).max(self.moved_at + SETTLING);
        match self.track().filter(|_| is_steady) {
            Some((bits, _)) => bits[(cell % track::BITS as u64) as usize],
            None => has_disk && noise(cell),
        }
    }

    pub(super) fn begin_write(&mut self, now: u64) -> Result<(), &'static str> {
        let is_torn = !self.faults.protected && self.faults.strikes();
        self.good_bits = if is_torn { TORN_AFTER_BITS } else { usize::MAX };
        let is_steady = now >= (self.started_at + WRITES_AFTER).max(self.moved_at + SETTLING);
        if is_steady { Ok(()) } else { Err("the drive writes before it is steady") }
    }

    pub(super) fn write(&mut self, cell: u64, bit: bool) {
        self.good_bits = self.good_bits.saturating_sub(1);
        let (bit, is_protected) =
            (if self.good_bits > 0 { bit } else { noise(cell) }, self.faults.protected);
        if let Some((bits, written)) = self.track().filter(|_| !is_protected) {
            (bits[(cell % track::BITS as u64) as usize], *written) = (bit, true);
        }
    }
}
