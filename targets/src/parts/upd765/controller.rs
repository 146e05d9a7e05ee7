//! A uPD765 disk controller with one drive, and the faults that a disk can have.
//!
//! A command is bytes in, then data at 32 microseconds a byte, then a result. The disk turns at
//! 300 rpm with its sectors in the order of our images, and the head takes 12 ms a step.
//!
//! Not implemented: every command but read, write, seek, recalibrate and the two senses;
//! transfers of several sectors.

use std::collections::VecDeque;

use arcc_disk_images::cpm::{Disk, SECTOR_SIZE, TRACK_SECTORS};
use arcc_disk_images::edsk::sector_order;

use crate::WriteFaults;

/// The unit of every clock here, which is the T-state of a +3.
pub const MILLISECOND: u64 = 3547;
const BYTE_TIME: u64 = 113;
/// How long the controller can hold a byte before the next one overruns it.
const BYTE_WINDOW: u64 = 92;
const REVOLUTION: u64 = 200 * MILLISECOND;
const STEP: u64 = 12 * MILLISECOND;
/// These three are what +3DOS allows the drive. Data moved sooner are not to be trusted.
const SPIN_UP: u64 = 1000 * MILLISECOND;
const SETTLING: u64 = 30 * MILLISECOND;
const WRITE_OFF: u64 = 7 * MILLISECOND / 4;
/// When the drive says that it is ready, which is before it has its full speed.
const READY: u64 = 450 * MILLISECOND;

const SENSE_DRIVE: u8 = 0x04;
const WRITE: u8 = 0x05;
const READ: u8 = 0x06;
const RECALIBRATE: u8 = 0x07;
const SENSE_INTERRUPT: u8 = 0x08;
const SEEK: u8 = 0x0f;

/// ST0, ST1 and ST2 at the end of a transfer. With no terminal count, even success is "abnormal".
const END_OF_CYLINDER: [u8; 3] = [0x40, 0x80, 0];
const NOT_READY: [u8; 3] = [0x48, 0, 0];
const NOT_WRITABLE: [u8; 3] = [0x40, 0x02, 0];
const NO_DATA: [u8; 3] = [0x40, 0x04, 0];
const OVERRUN: [u8; 3] = [0x40, 0x10, 0];
const DATA_ERROR: [u8; 3] = [0x40, 0x20, 0x20];

#[derive(Debug, Clone, Default)]
pub struct Drive {
    pub disk: Option<Disk>,
    /// A write that fails is reported as good, but changes nothing.
    pub faults: WriteFaults,
    /// Sectors that fail their CRC when read.
    pub bad_sectors: Vec<usize>,
    /// The sectors read since power-on.
    pub reads: usize,
    motor_since: Option<u64>,
    cylinder: u8,
    /// When the head is still, and when the last write has passed under it.
    settled: u64,
    written: u64,
    /// The first rule of the drive that the program broke.
    pub(crate) complaint: Option<&'static str>,
    seek_end: Option<u64>,
    command: Vec<u8>,
    transfer: Option<Transfer>,
    result: VecDeque<u8>,
}

#[derive(Debug, Clone)]
struct Transfer {
    sector: usize,
    writing: bool,
    data: Vec<u8>,
    moved: usize,
    /// When the next byte is due.
    due: u64,
}

impl Drive {
    pub fn motor_runs(&self) -> bool {
        self.motor_since.is_some()
    }

    pub(crate) fn set_motor(&mut self, on: bool, clock: u64) {
        self.motor_since = on.then(|| self.motor_since.unwrap_or(clock));
    }

    pub(crate) fn status(&mut self, clock: u64) -> u8 {
        match &self.transfer {
            Some(transfer) if clock > transfer.due + BYTE_WINDOW => {
                self.finish(OVERRUN);
                0xd0
            }
            Some(transfer) => {
                0x30 | u8::from(clock >= transfer.due) << 7 | u8::from(!transfer.writing) << 6
            }
            None if !self.result.is_empty() => 0xd0,
            None => 0x80 | u8::from(!self.command.is_empty()) << 4,
        }
    }

    pub(crate) fn read(&mut self, clock: u64) -> u8 {
        match &self.transfer {
            Some(transfer) => {
                let byte = transfer.data[transfer.moved];
                self.byte_moved(clock);
                byte
            }
            None => self.result.pop_front().unwrap_or(0xff),
        }
    }

    /// How long the status will certainly stay as it is.
    pub(crate) fn quiet_time(&self, clock: u64) -> u64 {
        self.transfer.as_ref().map_or(0, |transfer| transfer.due.saturating_sub(clock + BYTE_TIME))
    }

    pub(crate) fn write(&mut self, byte: u8, clock: u64) {
        if let Some(transfer) = &mut self.transfer {
            transfer.data[transfer.moved] = byte;
            return self.byte_moved(clock);
        }
        self.command.push(byte);
        let ready = self.disk.is_some() && self.motor_since.is_some_and(|at| clock >= at + READY);
        match (self.command[0] & 0x1f, &self.command[1..]) {
            (SENSE_DRIVE, [_]) => {
                self.result.push_back(u8::from(ready) << 5 | u8::from(self.faults.protected) << 6);
            }
            (SENSE_INTERRUPT, []) if self.seek_end.take_if(|end| clock >= *end).is_some() => {
                self.result.extend([0x20, self.cylinder]);
            }
            (RECALIBRATE, [_]) => self.seek(0, clock),
            (SEEK, &[_, cylinder]) => self.seek(cylinder, clock),
            (READ | WRITE, [_, _, _, _, _, _, _, _]) if !ready => self.finish(NOT_READY),
            (code @ (READ | WRITE), &[_, cylinder, side, number, _, _, _, _]) => {
                self.start(code == WRITE, [cylinder, side, number], clock);
            }
            (SENSE_DRIVE | RECALIBRATE | SEEK | READ | WRITE, _) => return,
            _ => self.result.push_back(0x80),
        }
        self.command.clear();
    }

    fn seek(&mut self, cylinder: u8, clock: u64) {
        let steps = std::mem::replace(&mut self.cylinder, cylinder).abs_diff(cylinder);
        self.require(clock >= self.written, "it moved the head too soon after a write");
        self.seek_end = Some(clock + u64::from(steps) * STEP);
        self.settled = clock + u64::from(steps) * STEP + if steps > 0 { SETTLING } else { 0 };
    }

    fn require(&mut self, rule: bool, complaint: &'static str) {
        self.complaint = self.complaint.or((!rule).then_some(complaint));
    }

    fn start(&mut self, writing: bool, id: [u8; 3], clock: u64) {
        let at_speed = self.motor_since.is_some_and(|at| clock >= at + SPIN_UP);
        self.require(at_speed, "it used the disk before that was at speed");
        self.require(clock >= self.settled, "it used the disk before the head had settled");
        self.require(clock >= self.written, "it used the disk too soon after a write");
        let [cylinder, side, number] = id;
        let found = self.disk.as_ref().filter(|_| cylinder == self.cylinder).and_then(|disk| {
            let sector = disk.format().sector_at(cylinder, side, number)?;
            Some((sector, sector % TRACK_SECTORS, disk.sector(sector)?.to_vec()))
        });
        match found {
            _ if writing && self.faults.protected => self.finish(NOT_WRITABLE),
            None => self.finish(NO_DATA),
            Some((sector, index, data)) => {
                let before = sector_order(cylinder).into_iter().take_while(|&n| n != index as u8);
                let angle = before.count() as u64 * REVOLUTION / TRACK_SECTORS as u64;
                let wait = (angle + REVOLUTION - clock % REVOLUTION) % REVOLUTION;
                let due = clock + wait + MILLISECOND;
                self.transfer = Some(Transfer { sector, writing, data, moved: 0, due });
            }
        }
    }

    fn byte_moved(&mut self, clock: u64) {
        let Some(transfer) = &mut self.transfer else { return };
        if clock > transfer.due + BYTE_WINDOW {
            return self.finish(OVERRUN);
        }
        transfer.moved += 1;
        transfer.due += BYTE_TIME;
        if transfer.moved < SECTOR_SIZE {
            return;
        }
        if transfer.writing && !self.faults.strikes() {
            let sector = self.disk.as_mut().and_then(|disk| disk.sector_mut(transfer.sector));
            sector.into_iter().for_each(|sector| sector.copy_from_slice(&transfer.data));
        }
        if transfer.writing {
            self.written = clock + WRITE_OFF;
        }
        self.reads += usize::from(!transfer.writing);
        let failed = !transfer.writing && self.bad_sectors.contains(&transfer.sector);
        self.finish(if failed { DATA_ERROR } else { END_OF_CYLINDER });
    }

    fn finish(&mut self, status: [u8; 3]) {
        self.transfer = None;
        self.result.extend(status.into_iter().chain([self.cylinder, 0, 1, 2]));
    }
}
