//! The Disk II card, cell by cell: a shift register between the CPU and one of two drives.
//!
//! ```text
//! $0-$7  magnets off and on     $8, $9  motor off, a second later, and on     $A, $B  drive 1, 2
//! Q7 Q6  0 0 read     0 1 sense the write protection     1 0 write     1 1 load the register
//! ```
//!
//! A whole nibble stays in the register for two cells, or longer if zeros follow it. In writing, the
//! register takes a load only at the start of a cell. Not implemented: a speed that wavers.

use super::MILLISECOND;
use super::drive::Drive;

const RUN_ON: u64 = 1000 * MILLISECOND;
const CELL: u64 = 4;
/// A reader that has looked away for longer has to find its step again.
const REMEMBERED_CELLS: u64 = 64;

#[derive(Debug, Default)]
pub(super) struct Controller {
    pub drives: [Drive; 2],
    pub complaint: Option<&'static str>,
    selected: usize,
    magnets: u8,
    motor_until: u64,
    q6: bool,
    /// When Q7 went on.
    writing_since: Option<u64>,
    register: u8,
    /// The next nibble's first bit has come, and waits behind a whole one.
    has_next: bool,
    /// The first cell that has not passed.
    cell: u64,
}

impl Controller {
    /// Any access to one of the sixteen addresses, with the byte on the bus if it is a write.
    pub fn access(&mut self, switch: u8, written: Option<u8>, now: u64) -> u8 {
        let is_running = now < self.motor_until;
        if is_running {
            self.turn_to(now / CELL);
        }
        self.cell = now / CELL;
        let (is_on, mut outcome) = (switch & 1 != 0, Ok(()));
        match switch {
            0..=7 => {
                self.magnets = self.magnets & !(1 << (switch / 2)) | (switch & 1) << (switch / 2);
                if is_running {
                    outcome = self.drives[self.selected].pull(self.magnets, now);
                }
            }
            8 => self.motor_until = self.motor_until.min(now + RUN_ON),
            9 => {
                self.motor_until = u64::MAX;
                if !is_running {
                    self.drives[self.selected].start(now);
                }
            }
            10 | 11 => {
                let before = std::mem::replace(&mut self.selected, is_on.into());
                if before != self.selected && is_running {
                    self.drives[self.selected].start(now);
                }
            }
            12 | 13 => self.q6 = is_on,
            14 => self.writing_since = None,
            _ if self.writing_since.is_none() => {
                self.writing_since = Some(now);
                outcome = self.drives[self.selected].begin_write(now);
            }
            _ => {}
        }
        self.complaint = self.complaint.or(outcome.err());
        match (self.q6, self.writing_since, written) {
            (true, None, _) => {
                // The first magnet is wired into the switch.
                let is_protected =
                    self.drives[self.selected].faults.protected || self.magnets & 2 != 0;
                self.register = if is_protected { 0xff } else { 0 };
            }
            (true, Some(since), Some(byte)) if (now - since).is_multiple_of(CELL) => {
                self.register = byte;
            }
            _ => {}
        }
        self.register
    }

    fn turn_to(&mut self, end: u64) {
        let drive = &mut self.drives[self.selected];
        if self.writing_since.is_some() {
            for cell in self.cell..end {
                drive.write(cell, self.register >= 0x80);
                self.register <<= 1;
            }
        } else if !self.q6 {
            for cell in self.cell.max(end.saturating_sub(REMEMBERED_CELLS))..end {
                let bit = drive.read(cell);
                (self.register, self.has_next) = match self.register {
                    ..0x80 => (self.register << 1 | u8::from(bit), false),
                    _ if self.has_next => (2 | u8::from(bit), false),
                    whole => (whole, bit),
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use arcc_disk_images::disk2::Disk;

    use super::super::track::BITS;
    use super::*;

    const STEADY: u64 = 2 * RUN_ON;

    fn running() -> Controller {
        let mut controller = Controller::default();
        controller.drives[0].insert(Disk::format());
        controller.access(9, None, 0);
        controller
    }

    /// What a reader gets that looks every `period` cycles, from `start` on.
    fn nibbles(controller: &mut Controller, start: u64, period: u64) -> Vec<u8> {
        let (mut now, mut found) = (start, Vec::new());
        while found.len() < 900 {
            let register = controller.access(12, None, now);
            found.extend((register >= 0x80).then_some(register));
            now += if register >= 0x80 { 19 } else { period };
        }
        found
    }

    #[test]
    fn a_reader_that_looks_too_seldom_loses_nibbles() {
        let has_whole_field = |period| {
            let read = nibbles(&mut running(), STEADY, period);
            read.windows(345).any(|field| (field[0], field[344]) == (0xad, 0xde))
        };
        assert_eq!([7, 11].map(has_whole_field), [true, false]);
    }

    #[test]
    fn only_a_load_every_32_cycles_writes_the_nibbles() {
        let marks = [0xd5, 0xab, 0xcd, 0xef, 0x97];
        let reads_back = |period| {
            let (mut controller, mut now) = (running(), STEADY);
            controller.access(15, None, now);
            for nibble in [0xff; 6].into_iter().chain(marks) {
                controller.access(13, Some(nibble), now);
                controller.access(12, None, now + 4);
                now += if nibble == 0xff { 40 } else { period };
            }
            controller.access(14, None, now);
            let read = nibbles(&mut controller, STEADY + CELL * BITS as u64 - 99, 7);
            read.windows(marks.len()).any(|five| five == marks)
        };
        assert_eq!([32, 31, 33, 28].map(reads_back), [true, false, false, false]);
    }

    #[test]
    fn a_hasty_step_or_write_is_a_complaint() {
        for (switches, gap) in [(&[15][..], RUN_ON / 2), (&[3, 5, 2], MILLISECOND)] {
            let mut controller = running();
            controller.access(12, None, 10 * MILLISECOND);
            for (count, &switch) in (1..).zip(switches) {
                controller.access(switch, None, 10 * MILLISECOND + count * gap);
            }
            assert!(controller.complaint.is_some(), "{switches:?}");
        }
    }
}
