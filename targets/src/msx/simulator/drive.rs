//! A 3.5-inch drive as its disk ROM shows it: whole sectors, and the time that they take.

use arcc_disk_images::fat::SECTOR_SIZE;

use super::super::disk::TRACK_SECTORS;
use super::CYCLES_PER_SECOND;
use crate::WriteFaults;

const MILLISECOND: u64 = CYCLES_PER_SECOND / 1000;
const TURN: u64 = 200 * MILLISECOND;
/// A sector with its marks and gap. The rest of a turn is the gap at the index hole.
const SECTOR: u64 = 21 * MILLISECOND;
const STEP: u64 = 6 * MILLISECOND;
const SETTLE: u64 = 30 * MILLISECOND;
const SPIN_UP: u64 = 800 * MILLISECOND;
const MOTOR_RUNS_ON: u64 = 2400 * MILLISECOND;
/// The disk ROM's own work in a call.
const OVERHEAD: u64 = 3 * MILLISECOND;
const SINGLE_SIDED: u8 = 0xf8;

/// PHYDIO's codes.
#[derive(Debug, Clone, Copy)]
pub enum DiskError {
    Protected = 0,
    NotReady = 2,
    NotFound = 8,
    WriteFault = 10,
}

#[derive(Default)]
pub struct Drive {
    pub disk: Option<Vec<u8>>,
    pub faults: WriteFaults,
    track: usize,
    motor_stops: u64,
}

impl Drive {
    /// It has just read the boot sector.
    pub fn running(disk: Vec<u8>) -> Self {
        Self { disk: Some(disk), motor_stops: MOTOR_RUNS_ON, ..Self::default() }
    }

    /// The time when a call at `clock` has moved these sectors.
    pub fn finish_time(&mut self, sectors: std::ops::Range<usize>, media: u8, clock: u64) -> u64 {
        let mut clock = clock + OVERHEAD + if clock > self.motor_stops { SPIN_UP } else { 0 };
        for sector in sectors {
            let track = sector / TRACK_SECTORS / if media == SINGLE_SIDED { 1 } else { 2 };
            if track != self.track {
                clock += STEP * track.abs_diff(self.track) as u64 + SETTLE;
            }
            let start = (sector % TRACK_SECTORS) as u64 * SECTOR;
            (self.track, clock) = (track, clock + (start + TURN - clock % TURN) % TURN + SECTOR);
        }
        self.motor_stops = clock + MOTOR_RUNS_ON;
        clock
    }

    /// The media byte says how sectors are counted, so only the first track is right without it.
    pub fn sector(&mut self, number: usize, media: u8) -> Result<&mut [u8], DiskError> {
        let disk = self.disk.as_mut().ok_or(DiskError::NotReady)?;
        let is_right = number < TRACK_SECTORS || disk.get(21) == Some(&media);
        let sector = disk.chunks_exact_mut(SECTOR_SIZE).nth(number);
        sector.filter(|_| is_right).ok_or(DiskError::NotFound)
    }

    /// Every other write that fails is lost without a word.
    pub fn write(&mut self, number: usize, media: u8, bytes: &[u8]) -> Result<(), DiskError> {
        self.sector(number, media)?;
        if self.faults.protected {
            return Err(DiskError::Protected);
        }
        if self.faults.strikes() {
            let is_silent = self.faults.lasting == self.faults.failed.is_multiple_of(2);
            return if is_silent { Ok(()) } else { Err(DiskError::WriteFault) };
        }
        self.sector(number, media).map(|sector| sector.copy_from_slice(bytes))
    }
}
