//! A self-booting +3 disk, of the smaller format that holds the game. Its first two files, the
//! interpreter and the volume, lie in a row from its first free block.

use arcc_assembler::{Source, symbols};
use arcc_codecs::zx0;
use arcc_disk_images::cpm::{Disk, Format, SECTOR_SIZE, TRACK_SECTORS};
use arcc_interp_z80::{Code, Interpreter, Machine, PAGE};
use arcc_story_analysis::save;

use super::{art, layer};
use crate::parts::font::narrow;
use crate::parts::{upd765, z80};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

const BOOT_CODE: u16 = 0xfe10;
/// Under the boot sector's stack, and so far above the code that unpacking never overtakes it.
const PACKED_END: usize = 0xfd00;
/// A game up to this size is read whole before it starts. Its opening reads so much of it, out of
/// order, that this takes hardly longer.
const READ_AT_ONCE: usize = 48 * 1024;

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
    let mut machine = Machine { is_lean, ..layer::machine(job) };
    // The interpreter's tables grow with the game, so one far too large is refused first.
    let content = job.analysis.story.len() + machine.pictures.values().map(Vec::len).sum::<usize>();
    if content > capacity + usize::from(job.analysis.header.static_base) {
        return Err(too_large(content));
    }
    machine.reads_ahead = content > READ_AT_ONCE;
    upd765::add_to(&mut machine, job, format);
    machine.fast.push(asm!("spectrum/asm/drive.z80"));
    machine.slow.push(asm!("spectrum/asm/store_disk.z80"));
    machine.appendix = art::loading_screen(job, true);
    let pager = asm!("parts/z80/asm/sector_cache.z80");
    let mut interpreter = layer::fit_banked(job, machine, pager, "a +3")?;

    let skipped = upd765::first_volume_sector(job);
    let stamp = z80::stamp(&interpreter);
    interpreter.fill("disk_stamp", &stamp);
    // Where its parts lie changes four bytes of the program, and so perhaps its packed size.
    let mut sectors = 0;
    let mut program = loop {
        let top_sector = first_sector(format) + sectors;
        let size = sectors * SECTOR_SIZE + interpreter.layout.code.top_pages * PAGE;
        let volume_sector = first_sector(format) + size.next_multiple_of(block) / SECTOR_SIZE;
        let origin = volume_sector.wrapping_sub(skipped) as u16;
        interpreter.fill("top_sector", &(top_sector as u16).to_le_bytes());
        interpreter.fill("volume_sector", &origin.to_le_bytes());
        let part = first_part(&interpreter, is_lean);
        match part.len().div_ceil(SECTOR_SIZE) {
            more if more > sectors => sectors = more,
            _ => break part,
        }
    };
    program.resize(sectors * SECTOR_SIZE, 0);
    program.extend(interpreter.segments.iter().skip(2).flat_map(|top| &top.bytes));
    let volume = &interpreter.volume[skipped * SECTOR_SIZE..];
    let sizes = [&program[..], volume].map(|file| file.len().next_multiple_of(block));
    let needed = sizes.iter().sum();
    if needed > capacity {
        return Err(too_large(needed));
    }
    disk.set_boot_sector(&boot_sector(&interpreter, format, sectors, is_lean, stamp)?)?;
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

/// What the boot sector loads: all the code but that at the top, which this part loads. Unpacking
/// takes longer than the reading that it saves, so it is for a disk that is short of room.
fn first_part(interpreter: &Interpreter, is_packed: bool) -> Vec<u8> {
    let Code { side, main, .. } = &interpreter.layout.code;
    let mut bytes = interpreter.segments[0].bytes.clone();
    let gapless = side.len().next_multiple_of(SECTOR_SIZE);
    bytes.resize(if is_packed { main.start - side.start } else { gapless }, 0);
    bytes.extend(&interpreter.segments[1].bytes);
    if is_packed { zx0::pack(&bytes, zx0::SLOT_WINDOW) } else { bytes }
}

fn first_sector(format: Format) -> usize {
    TRACK_SECTORS + format.directory_sectors()
}

/// It loads the `sectors` of the first part. It is whole but for its checksum.
fn boot_sector(
    interpreter: &Interpreter,
    format: Format,
    sectors: usize,
    is_packed: bool,
    stamp: [u8; 4],
) -> Result<Vec<u8>, Error> {
    let Code { side, main, .. } = &interpreter.layout.code;
    let address = side.start;
    let constants = symbols([
        ("PACKED", is_packed.into()),
        ("LOAD_ADDRESS", if is_packed { PACKED_END - sectors * SECTOR_SIZE } else { address }),
        ("DOUBLE_SIDED", format.sides() - 1),
        ("SHADOW", interpreter.symbol("SHADOW")),
        ("PROGRAM_ADDRESS", address),
        ("SIDE_END", address + side.len().next_multiple_of(SECTOR_SIZE)),
        ("FAST_START", main.start),
        ("PROGRAM_SECTOR", first_sector(format)),
        ("PROGRAM_SECTORS", sectors),
        ("ENTRY", interpreter.symbol("machine_start")),
    ]);
    let padding = Source::new("padding", "@ds $10000 - 4 - @here\n");
    let sources = [
        asm!("spectrum/asm/disk_boot.z80"),
        asm!("parts/upd765/asm/fdc.z80"),
        asm!("spectrum/asm/drive.z80"),
        arcc_interp_z80::unpacker(),
        padding,
    ];
    let code = z80::assemble(&sources, &constants, "boot", BOOT_CODE)?;
    Ok([&format.specification()[..], &[0; 6], &code, &stamp].concat())
}
