//! A drive's motor, head and turning disk, and the time that its DOS takes over them.
//!
//! Times are in microseconds. The disk turns at 300 rpm, and tracks are not aligned with each
//! other. A 1581 reads one side of a track at a time, and keeps it.
//!
//! Not implemented: a motor that is off its speed.

use arcc_disk_images::cbm::{Block, DiskKind};

pub(super) const TURN: u64 = 200_000;
/// Until then nothing can be read.
const SPIN_UP: u64 = 300_000;
/// A head that is stepped sooner than this does not follow.
const QUICKEST_STEP: u64 = 3_000;
/// How much later each track starts than the one before.
const SKEW: u64 = 74_000;

/// What DOS allows for the motor to start, how long it leaves it on, and its pace for a half track.
const DOS_SPIN_UP: u64 = 900_000;
const DOS_MOTOR_RUNS_ON: u64 = 3_800_000;
const DOS_STEP: u64 = 15_000;
const DOS_SETTLE: u64 = 90_000;
/// Before it takes a sector, DOS reads any header. Afterwards it decodes the sector.
const DOS_LOOK: u64 = 30_000;
const DOS_DECODE: u64 = 25_000;
const DOS_ENCODE: u64 = 70_000;
const STEP_1581: u64 = 6_000;
const TRACK_1581: u64 = 320_000;
const CACHED_1581: u64 = 15_000;
const FLUSH_1581: u64 = 420_000;

const HOME_TRACK: u8 = 18;

/// A job of DOS's. A write is read back a turn later.
#[derive(Debug, Clone, Copy)]
pub(super) enum Access {
    Read(Block),
    Write(Block),
    /// For so long it does not serve the bus.
    Busy(u64),
}

#[derive(Clone)]
pub(super) struct Mechanism {
    /// Twice the track under the head, as on the first side.
    pub half_track: u8,
    /// When the motor was started, if it runs.
    pub motor: Option<u64>,
    /// The next steps that the head fails to make.
    pub lost_steps: usize,
    /// Whether it has failed to, so that no code can know where it is.
    pub has_slipped: bool,
    last_step: u64,
    dos_motor_until: u64,
    /// The track and side that a 1581 holds.
    cached: (u8, u8),
    /// Whether it has yet to write that back.
    is_changed: bool,
}

impl Mechanism {
    /// As it is when the first file has been loaded.
    pub fn new() -> Self {
        Self {
            half_track: 2 * HOME_TRACK,
            motor: None,
            lost_steps: 0,
            has_slipped: false,
            last_step: 0,
            dos_motor_until: 0,
            cached: (40, 0),
            is_changed: false,
        }
    }

    /// Leaves the motor as DOS does after it has used the disk.
    pub fn run_on(&mut self, now: u64) {
        self.motor.get_or_insert(now.saturating_sub(SPIN_UP));
        self.dos_motor_until = now + DOS_MOTOR_RUNS_ON;
    }

    pub fn step(&mut self, now: u64, inwards: bool) {
        let in_time = now - std::mem::replace(&mut self.last_step, now) >= QUICKEST_STEP;
        if self.lost_steps > 0 {
            self.lost_steps -= 1;
            self.has_slipped = true;
        } else if in_time && self.motor.is_some() {
            self.half_track =
                (if inwards { self.half_track + 1 } else { self.half_track - 1 }).clamp(2, 80);
        }
    }

    /// How far into its turn the track under the head is, if it can be read.
    pub fn angle(&self, now: u64) -> Option<u64> {
        let readable = now >= self.motor? + SPIN_UP && self.half_track.is_multiple_of(2);
        readable.then(|| angle(now, self.half_track / 2))
    }

    /// What it takes a 1581 to write back the track that it holds.
    pub fn flush(&mut self) -> Access {
        Access::Busy(if std::mem::take(&mut self.is_changed) { FLUSH_1581 } else { 0 })
    }

    /// When DOS, starting `now`, has read or written `block`.
    pub fn dos_access(&mut self, mut now: u64, kind: DiskKind, access: Access) -> u64 {
        let (block, is_write) = match access {
            Access::Read(block) => (block, false),
            Access::Write(block) => (block, true),
            Access::Busy(time) => {
                self.dos_motor_until += time;
                return now + time;
            }
        };
        if now > self.dos_motor_until {
            now += DOS_SPIN_UP;
        }
        if kind == DiskKind::D81 {
            let wanted = (block.track, block.sector / 20);
            let held = std::mem::replace(&mut self.cached, wanted);
            let seek = STEP_1581 * u64::from(held.0.abs_diff(wanted.0));
            now += if held == wanted { CACHED_1581 } else { seek + TRACK_1581 };
            if held != wanted && std::mem::take(&mut self.is_changed) {
                now += FLUSH_1581;
            }
            self.is_changed |= is_write;
        } else {
            // With both sides in use, a 1571 runs at twice the speed, and moves its head faster still.
            let (speed, stepping) = if kind == DiskKind::D71 { (2, 4) } else { (1, 1) };
            let track = (block.track.max(1) - 1) % 35 + 1;
            let steps = std::mem::replace(&mut self.half_track, 2 * track).abs_diff(2 * track);
            let settle = if steps > 0 { DOS_SETTLE } else { 0 };
            let encode = if is_write { DOS_ENCODE } else { 0 };
            now += (DOS_STEP * u64::from(steps) + settle) / stepping + (encode + DOS_LOOK) / speed;
            let sector = TURN / u64::from(kind.sectors(block.track).max(1));
            let start = sector * u64::from(block.sector) % TURN;
            now += (start + TURN - angle(now, track)) % TURN + sector + DOS_DECODE / speed;
            now += if is_write { TURN } else { 0 };
        }
        self.run_on(now);
        now
    }
}

fn angle(now: u64, track: u8) -> u64 {
    (now + (TURN - SKEW) * u64::from(track)) % TURN
}
