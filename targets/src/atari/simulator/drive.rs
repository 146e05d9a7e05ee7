//! A disk drive, at the level of the OS's SIO call.

use arcc_disk_images::atr::{Density, Disk};

use crate::WriteFaults;

pub(super) const COMPLETE: u8 = 1;
pub(super) const TIMED_OUT: u8 = 138;
const REFUSED: u8 = 139;
const BAD_CHECKSUM: u8 = 143;
const DEVICE_ERROR: u8 = 144;

#[derive(Debug, Clone, Default)]
pub struct Drive {
    pub disk: Option<Disk>,
    /// A write that fails is torn.
    pub faults: WriteFaults,
    pub reads: usize,
}

impl Drive {
    pub fn with(disk: Disk) -> Self {
        Self { disk: Some(disk), ..Self::default() }
    }

    /// Carries out a command, and gives the OS's status.
    pub(super) fn command(&mut self, command: u8, sector: usize, buffer: &mut [u8]) -> u8 {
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
