//! A self-booting +3 disk, of the smaller format that holds the game. Its first two files, the
//! interpreter and the volume, lie in a row from its first free block.

use arcc_assembler::{Source, symbols};
use arcc_disk_images::cpm::{Disk, Format, SECTOR_SIZE, TRACK_SECTORS};
use arcc_interp_z80::{Interpreter, Machine, PAGE};
use arcc_story_analysis::save;

use super::{art, layer};
use crate::parts::font::narrow;
use crate::parts::{upd765, z80};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

const BOOT_CODE: u16 = 0xfe10;

pub(super) fn pack(job: &Job) -> Result<Packed, Error> {
    z80::pack_fully(|is_lean| pack_as(job, Format::SingleSided, is_lean)).or_else(|error| {
        match error {
            Error::TooLarge { .. } => {
                z80::pack_fully(|is_lean| pack_as(job, Format::DoubleSided, is_lean))
            }
            error => Err(error),
        }
    })
}

fn pack_as(job: &Job, format: Format, is_lean: bool) -> Result<Packed, Error> {
    let (mut disk, block) = (Disk::new(format), format.block_size());
    let capacity = disk.free_blocks().len() * block;
    let too_large = |needed| Error::TooLarge {
        what: job.content().into(),
        place: "a 720K +3 disk".into(),
        needed,
        available: capacity,
        advice: crate::error::OTHER_MACHINE.into(),
    };
    let mut machine = Machine { is_lean, reads_ahead: true, ..layer::machine(job) };
    // The interpreter's tables grow with the game, so one far too large is refused first.
    let content = job.analysis.story.len() + machine.pictures.values().map(Vec::len).sum::<usize>();
    if content > capacity + usize::from(job.analysis.header.static_base) {
        return Err(too_large(content));
    }
    layer::add_banks(&mut machine);
    upd765::add_to(&mut machine, job, format);
    machine.fast.extend([asm!("spectrum/asm/drive.z80"), asm!("parts/z80/asm/sector_cache.z80")]);
    machine.slow.push(asm!("spectrum/asm/store_disk.z80"));
    machine.appendix = art::loading_screen(job, true);
    let mut interpreter = z80::fit(job, &machine, "a +3")?;

    // The boot sector loads the first part, and that loads the code at the top.
    let code = interpreter.layout.code.clone();
    let address = code.side.start / PAGE * PAGE;
    let first_part = (code.main.end - address).next_multiple_of(SECTOR_SIZE);
    let mut program = vec![0; first_part + code.top_pages * PAGE];
    let top_sector = first_sector(format) + first_part / SECTOR_SIZE;
    interpreter.fill("top_sector", &(top_sector as u16).to_le_bytes());
    let skipped = upd765::first_volume_sector(job);
    let volume_sector = first_sector(format) + program.len().next_multiple_of(block) / SECTOR_SIZE;
    interpreter.fill("volume_sector", &(volume_sector.wrapping_sub(skipped) as u16).to_le_bytes());
    let stamp = z80::stamp(&interpreter);
    interpreter.fill("disk_stamp", &stamp);
    for segment in &interpreter.segments {
        let start = (usize::from(segment.address) - address).min(first_part);
        program[start..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
    }
    let volume = &interpreter.volume[skipped * SECTOR_SIZE..];
    let sizes = [&program[..], volume].map(|file| file.len().next_multiple_of(block));
    let needed = sizes.iter().sum();
    if needed > capacity {
        return Err(too_large(needed));
    }
    disk.set_boot_sector(&boot_sector(&interpreter, format, address, first_part, stamp)?)?;
    disk.add_file("GAME.BIN", &program)?;
    disk.add_file("GAME.DAT", volume)?;

    let files = [("interpreter", sizes[0]), ("game", sizes[1])];
    let drive = if format == Format::DoubleSided { " with a 720K drive as A:" } else { "" };
    let saves = crate::saves::room_note(
        (capacity - needed) / block,
        save::usual(&job.analysis.header).div_ceil(block),
    );
    Ok(Packed {
        core: z80::core(job, &interpreter, narrow::has_glyph),
        images: vec![Image::first(disk.to_dsk())],
        report: Report {
            usage: vec![Usage::new("Disk", "bytes", capacity, files)],
            start: format!("It needs a Spectrum +3{drive}. Start it with Loader in the menu."),
            notes: vec![saves],
        },
    })
}

fn first_sector(format: Format) -> usize {
    TRACK_SECTORS + format.directory_sectors()
}

/// It loads `length` bytes to `address`. It is whole but for its checksum.
fn boot_sector(
    interpreter: &Interpreter,
    format: Format,
    address: usize,
    length: usize,
    stamp: [u8; 4],
) -> Result<Vec<u8>, Error> {
    let constants = symbols([
        ("DOUBLE_SIDED", format.sides() - 1),
        ("PROGRAM_ADDRESS", address),
        ("PROGRAM_SECTOR", first_sector(format)),
        ("PROGRAM_SECTORS", length / SECTOR_SIZE),
        ("ENTRY", interpreter.symbol("machine_start")),
    ]);
    let padding = Source::new("padding", "@ds $10000 - 4 - @here\n");
    let sources = [
        asm!("spectrum/asm/disk_boot.z80"),
        asm!("parts/upd765/asm/fdc.z80"),
        asm!("spectrum/asm/drive.z80"),
        padding,
    ];
    let code = z80::assemble(&sources, &constants, "boot", BOOT_CODE)?;
    Ok([&format.specification()[..], &[0; 6], &code, &stamp].concat())
}
