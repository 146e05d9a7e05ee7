//! Disks behind a uPD765 controller: its driver, saves in a CP/M directory, and a simulator's model.
//! `wiring.md` lists what the driver asks of a machine.

pub mod controller;
pub mod saves;

use arcc_assembler::{Source, symbols};
use arcc_disk_images::cpm::{Format, SECTOR_SIZE};
use arcc_interp_z80::{Interpreter, Machine, PAGE};
use arcc_story_analysis::save;

use crate::pipeline::Job;

/// The bytes of a file that one directory entry covers.
const EXTENT: usize = 16 * 1024;

/// Gives a layer its drive, and saves on a disk of this format.
pub fn add_to(machine: &mut Machine, job: &Job, format: Format) {
    let longest = save::longest(&job.analysis.header).min(2 * EXTENT);
    machine.sector_pages = Some(SECTOR_SIZE / PAGE);
    machine.fast.push(asm!("parts/upd765/asm/fdc.z80"));
    machine.slow.extend([
        asm!("parts/upd765/asm/drive.z80"),
        asm!("parts/upd765/asm/directory.z80"),
        asm!("parts/upd765/asm/files.z80"),
        asm!("parts/z80/asm/saves.z80"),
        Source::bytes("disk_stamp", &[0; 4]),
        Source::bytes("disk_specification", &format.specification()),
    ]);
    machine.constants.extend(symbols([
        ("TRANSFER_SIZE", SECTOR_SIZE),
        ("DOUBLE_SIDED", format.sides() - 1),
        ("LONG_POINTERS", format.pointer_size() - 1),
        ("DISK_BLOCKS", format.blocks()),
        ("BLOCK_SECTORS", format.block_size() / SECTOR_SIZE),
        ("DIRECTORY_SECTOR", format.directory_sector()),
        ("DIRECTORY_SECTORS", format.directory_sectors()),
        ("FIRST_VOLUME_SECTOR", first_volume_sector(job)),
        ("SAVE_BLOCKS", longest.div_ceil(format.block_size())),
        ("SAVE_ENTRIES", longest.div_ceil(EXTENT)),
    ]));
}

/// Tells a fitted interpreter of its disk: the sector at which the volume's file starts, and the
/// last four bytes of `STAMP_SECTOR`.
pub fn fill(interpreter: &mut Interpreter, job: &Job, volume_file: usize, stamp: [u8; 4]) {
    let is_read_in_play = !interpreter.layout.holds(interpreter.volume.len() / PAGE);
    let origin = volume_file.wrapping_sub(first_volume_sector(job)) as u16;
    interpreter.fill("keys_run_motor", &[if is_read_in_play { 0xff } else { 0 }]);
    interpreter.fill("volume_sector", &origin.to_le_bytes());
    interpreter.fill("disk_stamp", &stamp);
}

/// The disk lacks the sectors before it, which hold only dynamic memory.
pub fn first_volume_sector(job: &Job) -> usize {
    usize::from(job.analysis.header.static_base) / SECTOR_SIZE
}
