//! A double-sided drive as OSWORD $7F shows it, with the time that its motor, head and disk take.
//!
//! The times are those of jsbeeb with each model's DFS. A track starts with sector 0 at the index.

use std::collections::BTreeSet;

use arcc_disk_images::dfs::{Disk, SECTOR_BYTES, TRACK_SECTORS};

use crate::WriteFaults;

pub(super) const READ: u8 = 0x53;
pub(super) const WRITE: u8 = 0x4B;
pub(super) const SEEK: u8 = 0x69;
const DATA_FAULT: u8 = 0x0E;
const PROTECTED: u8 = 0x12;
const NOT_FOUND: u8 = 0x18;

/// In cycles, as all times here.
const TURN: u64 = 400_000;
const BYTE: u64 = 128;
/// From one sector's header to the next, and to the end of its own data.
const SECTOR_PITCH: u64 = 310 * BYTE;
const SECTOR_LENGTH: u64 = 283 * BYTE;

#[derive(Debug, Clone, Copy)]
pub(super) struct Timing {
    /// The DFS's own work for a call.
    pub call: u64,
    pub step: u64,
    pub settle: u64,
    pub spin_up: u64,
    /// How long the motor runs on.
    pub idle: u64,
}

#[derive(Debug, Default)]
pub struct Drive {
    pub disk: Option<Disk>,
    pub faults: WriteFaults,
    /// The sectors that have been read.
    pub reads: usize,
    /// Those whose writing broke off, by side.
    torn: BTreeSet<(bool, usize)>,
    track: u8,
    stops_at: u64,
}

impl Drive {
    pub fn with(disk: Disk) -> Self {
        Self { disk: Some(disk), ..Self::default() }
    }

    pub fn insert(&mut self, disk: Disk) {
        self.disk = Some(disk);
        self.torn.clear();
    }

    /// Moves `clock` on to when the head is over `track`.
    pub(super) fn seek(&mut self, track: u8, timing: Timing, clock: &mut u64) {
        let steps = u64::from(track.abs_diff(std::mem::replace(&mut self.track, track)));
        let spin_up = if *clock > self.stops_at { timing.spin_up } else { 0 };
        *clock += timing.call + spin_up + steps * timing.step + steps.min(1) * timing.settle;
        self.stops_at = *clock + timing.idle;
    }

    /// Reads or writes a sector of the track under the head, and gives the result.
    pub(super) fn transfer(
        &mut self,
        command: u8,
        (is_back, sector): (bool, u8),
        buffer: &mut [u8],
        clock: &mut u64,
    ) -> u8 {
        let start = *clock;
        *clock += (TURN + u64::from(sector) * SECTOR_PITCH - *clock % TURN) % TURN + SECTOR_LENGTH;
        self.stops_at += *clock - start;
        let number = usize::from(self.track) * TRACK_SECTORS + usize::from(sector);
        let disk = self.disk.as_mut().filter(|_| usize::from(sector) < TRACK_SECTORS);
        let side =
            disk.and_then(|disk| if is_back { disk.back.as_mut() } else { Some(&mut disk.front) });
        let Some(side) = side.filter(|side| side.sector(number).is_some()) else {
            *clock += 2 * TURN;
            return NOT_FOUND;
        };
        if command == READ {
            self.reads += 1;
            buffer.copy_from_slice(side.sector(number).unwrap_or(&[0; SECTOR_BYTES]));
            return if self.torn.contains(&(is_back, number)) { DATA_FAULT } else { 0 };
        }
        if self.faults.protected {
            return PROTECTED;
        }
        // A controller does not notice a bad write. Only reading it back shows it.
        if self.faults.strikes() {
            self.torn.insert((is_back, number));
            let _ = side.write(number, &Vec::from_iter(buffer.iter().map(|byte| !byte)));
        } else {
            self.torn.remove(&(is_back, number));
            let _ = side.write(number, buffer);
        }
        0
    }
}
