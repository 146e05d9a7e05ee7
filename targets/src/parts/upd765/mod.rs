//! Disks behind a uPD765 controller: its driver, saves in a CP/M directory, and a simulator's model.

pub mod controller;

use arcc_assembler::{Source, symbols};
use arcc_disk_images::cpm::{Format, SECTOR_SIZE};
use arcc_interp_z80::{Machine, PAGE, STACK_PAGES};

use crate::pipeline::Job;

/// The bytes of a file that one directory entry covers.
const EXTENT: usize = 16 * 1024;

/// Gives a layer its drive, and saves on a disk of this format.
pub fn add_to(machine: &mut Machine, job: &Job, format: Format) {
    machine.sector_pages = Some(SECTOR_SIZE / PAGE);
    machine.fast.push(asm!("parts/upd765/asm/fdc.z80"));
    machine.slow.extend([
        asm!("parts/upd765/asm/drive.z80"),
        asm!("parts/upd765/asm/directory.z80"),
        asm!("parts/upd765/asm/disk_saves.z80"),
        Source::bytes("disk_specification", &format.specification()),
    ]);
    machine.constants.extend(symbols([
        ("TRANSFER_SIZE", SECTOR_SIZE),
        ("DOUBLE_SIDED", format.sides() - 1),
        ("DISK_BLOCKS", format.blocks()),
        ("BLOCK_SECTORS", format.block_size() / SECTOR_SIZE),
        ("DIRECTORY_SECTORS", format.directory_sectors()),
        ("FIRST_VOLUME_SECTOR", first_volume_sector(job)),
        ("SAVE_BLOCKS", save_size(job).div_ceil(format.block_size())),
        ("SAVE_ENTRIES", save_size(job).div_ceil(EXTENT)),
    ]));
}

/// The disk lacks the sectors before it, which hold only dynamic memory.
pub fn first_volume_sector(job: &Job) -> usize {
    usize::from(job.analysis.header.static_base) / SECTOR_SIZE
}

pub fn save_size(job: &Job) -> usize {
    STACK_PAGES * PAGE + usize::from(job.analysis.header.static_base).next_multiple_of(SECTOR_SIZE)
}
