//! A self-booting FAT12 disk. Its one file, the body, lies in a row from the first cluster.

use arcc_assembler::{Source, symbols};
use arcc_disk_images::fat::{BOOT_CODE, Disk, Geometry, SECTOR_SIZE};
use arcc_interp_z80::Machine;
use arcc_story_analysis::save;

use super::art;
use super::body::{self, Body};
use super::layer::{self, Model, RAM_END};
use crate::error::OTHER_MACHINE;
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

pub const GAME_FILE: &str = "GAME.DAT";
pub const TRACK_SECTORS: usize = 9;
/// Where the disk ROM puts the first half of the boot sector.
pub const BOOT_SECTOR: u16 = 0xc000;
const STAMP_OFFSET: usize = 0x100;

pub(super) fn pack(job: &Job, geometry: Geometry, is_lean: bool) -> Result<Packed, Error> {
    let mut disk = Disk::format(geometry);
    let (capacity, cluster) = (disk.free_bytes(), geometry.cluster_size());
    let (size, drive, advice) = match geometry {
        Geometry::SINGLE_SIDED => ("360K", "a disk drive", "try --media dsk, which has two sides"),
        _ => ("720K", "a double-sided drive", "try --media rom, which holds 1 MB"),
    };
    let too_large = |needed| Error::TooLarge {
        what: job.content().into(),
        place: format!("a {size} disk"),
        needed,
        available: capacity,
        advice: if needed > 1 << 20 { OTHER_MACHINE } else { advice }.into(),
    };
    let machines = [Model::Msx1, Model::Msx2]
        .map(|model| Machine { is_lean, ..machine(job, model, geometry) });
    body::check_size(job, &machines, capacity, too_large)?;
    let mut body = Body::fit(job, machines, geometry.data_sector())?;
    let [programs, volumes] = body.sizes();
    if programs + volumes > capacity {
        return Err(too_large(programs + volumes));
    }
    let stamp = body.stamp();
    body.fill("disk_stamp", &stamp);
    let mut constants = body.constants();
    constants.extend(symbols([
        ("CARTRIDGE", 0),
        ("CHUNK_SECTORS", TRACK_SECTORS),
        ("MEDIA_BYTE", geometry.media.into()),
    ]));
    let (source, origin) = (asm!("msx/asm/boot/sector.z80"), BOOT_SECTOR + BOOT_CODE as u16);
    let mut boot = layer::boot_code(source, &constants, "boot", origin)?;
    boot.resize(STAMP_OFFSET - BOOT_CODE, 0);
    disk.set_boot_code(&[&boot[..], &stamp].concat())?;
    disk.add_file(GAME_FILE, &body.bytes(constants)?)?;

    let parts = [("interpreters", programs), ("game", volumes)];
    let usual = save::usual(&job.analysis.header).div_ceil(cluster);
    let report = Report {
        usage: vec![Usage::new("Disk", "bytes", capacity, parts)],
        start: format!(
            "It needs {} and {drive}, and starts when that is switched on.",
            body.least_machine()
        ),
        notes: vec![crate::saves::room_note(disk.free_bytes() / cluster, usual)],
    };
    Ok(Packed { core: body.core(job), images: vec![Image::first(disk.into_bytes())], report })
}

/// An MSX1 cannot spare the RAM for a whole track, nor for a second buffer.
fn machine(job: &Job, model: Model, geometry: Geometry) -> Machine {
    let (run, buffers, volume) = match model {
        Model::Msx1 => (3, 3, asm!("msx/asm/store/direct.z80")),
        Model::Msx2 => (TRACK_SECTORS, TRACK_SECTORS + 1, asm!("parts/z80/asm/sector_cache.z80")),
    };
    let mut machine = layer::machine(job, model, buffers);
    machine.fast.extend([
        volume,
        asm!("msx/asm/store/disk.z80"),
        asm!("parts/z80/asm/saves.z80"),
        Source::bytes("disk_stamp", &[0; 4]),
    ]);
    machine.constants.extend(symbols([
        ("RUN_SECTORS", run),
        ("RUN_BUFFER", RAM_END - run * SECTOR_SIZE),
        ("MEDIA_BYTE", geometry.media.into()),
        ("STAMP_OFFSET", STAMP_OFFSET),
    ]));
    machine.reads_ahead = model == Model::Msx1;
    machine.appendix = art::loading_screen(job, model);
    machine
}
