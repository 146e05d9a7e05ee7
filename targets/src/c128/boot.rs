//! Starting from a disk: the boot sector has the kernal load the first file, whose start moves a
//! loader above all that the image fills.

use arcc_assembler::{Assembly, AssemblyError, Cpu, Program, Source, Symbols, symbols};
use arcc_disk_images::prg;
use arcc_story_analysis::spelled_plainly;

use super::cover;
use super::layer::{self, WIDE_MATRIX};
use crate::parts::commodore::host::{Autoboot, BootDisk};
use crate::parts::commodore::rom;
use crate::parts::mos6502::IMAGE_VERSION;
use crate::pipeline::Job;

/// Where the kernal reads track 1, sector 0.
pub(super) const BOOT_SECTOR: u16 = 0x0b00;
const BASIC_START: u16 = 0x1c01;
const CODE_START: u16 = BASIC_START + 12;
/// After the font of the loading screen, and up to the MMU's registers.
const LOADER: u16 = WIDE_MATRIX as u16 + 0x400;
const BAR_LENGTH: usize = 30;

pub(super) const AUTOBOOT: Autoboot = Autoboot {
    // No further sectors, no message, the first file, and a jump to its code.
    sector: &[
        b'C',
        b'B',
        b'M',
        0,
        0,
        0,
        0,
        0,
        b'*',
        0,
        0x4c,
        CODE_START as u8,
        (CODE_START >> 8) as u8,
    ],
    loader_blocks: 9,
};

/// The first file, for the 80-column screen's interpreter and then any other. RUN starts it too.
pub(super) fn program(job: &Job, disks: &[BootDisk]) -> Result<prg::Program, AssemblyError> {
    let loaders: Vec<_> = disks.iter().map(|disk| loader(job, disk)).collect::<Result<_, _>>()?;
    let (wide, changes) = (&loaders[0], loaders.get(1).map(|narrow| changes(&loaders[0], narrow)));
    let changes = changes.unwrap_or_default();
    let mut constants = constants(job, &disks[0]);
    constants.extend(wide.symbols.clone().into_iter().filter(|(name, _)| !name.contains('.')));
    constants.extend(symbols([
        ("LOADER_LENGTH", wide.bytes.len()),
        ("HAS_NARROW", (loaders.len() > 1).into()),
        ("CHANGE_BYTES", changes.len()),
    ]));
    let own = vec![
        asm!("c128/asm/boot/start.s"),
        Source::bytes("title", &centred(&job.title)),
        Source::bytes("advice", &centred("80 columns needed: press the 40/80 key.")),
        Source::bytes("changes", &changes),
        Source::bytes("loader", &wide.bytes),
    ];
    let sources = [own, disks[0].drive.installer().into()].concat();
    let start = Program::new(Cpu::Mos6502, &sources, &constants, &["start"])?;
    let code = start.assemble(CODE_START, &Symbols::new())?.bytes;
    Ok(prg::Program::with_basic_stub_at(BASIC_START, &code))
}

/// A line of the loading screen.
fn centred(text: &str) -> Vec<u8> {
    rom().screen_codes(&format!("{text:^40.40}"))
}

/// The address and the value of each byte that turns one loader into the other. They differ only
/// in operands.
fn changes(from: &Assembly, to: &Assembly) -> Vec<u8> {
    let bytes = (LOADER..).zip(from.bytes.iter().zip(&to.bytes));
    let changed = bytes.filter(|(_, (old, new))| old != new);
    changed.flat_map(|(address, (_, &new))| [address as u8, (address >> 8) as u8, new]).collect()
}

fn constants(job: &Job, disk: &BootDisk) -> Symbols {
    let (machine, interpreter) = (&disk.fitted.machine, &disk.fitted.interpreter);
    let pages = interpreter.segments.iter().map(|segment| segment.bytes.len() / 256 + 1);
    let cover_end = cover::end(job, disk.screen.pictures);
    let pages = pages.sum::<usize>() + cover_end.map_or(0, |end| (end - cover::START) / 256);
    let mut constants = machine.constants.clone();
    constants.extend(layer::shared_constants());
    constants.extend(symbols(disk.constants()));
    constants.extend(symbols([
        ("LOADER", 1),
        ("LOADER_START", LOADER.into()),
        ("IMAGE_VERSION", IMAGE_VERSION.into()),
        ("ENTRY", interpreter.entry.into()),
        ("WIDE", machine.screen.is_drawn.into()),
        ("NOTICE_MATRIX", WIDE_MATRIX as usize),
        ("COVER", cover_end.is_some().into()),
        ("COVER_START", cover::START),
        ("COVER_END", cover_end.unwrap_or(0)),
        ("BAR_LENGTH", BAR_LENGTH),
        ("BAR_STEP", (BAR_LENGTH * 256 - 1) / pages),
        ("chain_buffer", 0x0300),
    ]));
    constants
}

fn loader(job: &Job, disk: &BootDisk) -> Result<Assembly, AssemblyError> {
    let error = job.analysis.wording().language.translate("The disk cannot be read.");
    let port = vec![
        asm!("c128/asm/memory.s"),
        asm!("parts/commodore/asm/cia_port.s"),
        asm!("c128/asm/vdc.s"),
    ];
    let own = vec![
        asm!("c128/asm/boot/notice.s"),
        Source::bytes("error_text", &centred(&spelled_plainly(&error, |_| false))),
        Source::new("end", "@assert @here <= MAP\n"),
    ];
    let (sources, roots) =
        ([port, BootDisk::sources(), own].concat(), ["load", "loader_return", "drive_choose"]);
    Program::new(Cpu::Mos6502, &sources, &constants(job, disk), &roots)?
        .assemble(LOADER, &Symbols::new())
}
