//! The first file of a disk, and the cover that it shows.

use arcc_assembler::{AssemblyError, Segment, Source};
use arcc_disk_images::prg::Program;
use arcc_imgconv::{SectionKind, Target};
use arcc_story_analysis::spelled_plainly;

use super::layer::{ATTRIBUTES, BASIC_START, CODE_START, MATRIX, ROM_FONT, ROWS};
use crate::parts::commodore::host::BootDisk;
use crate::parts::commodore::{rom, stages};
use crate::pipeline::Job;

/// The highest place for a whole bitmap, which the image reaches last, or never.
const COVER_BITMAP: u16 = 0xc000;
/// The loader follows a page for one sector, where the call stack and the variables will be.
const LOADER_PAGES: usize = 7;
const BAR_LENGTH: usize = 30;

/// Empty if there is no cover. The matrix comes last and fills its pages, by which the loader knows
/// that the cover is whole.
pub(super) fn cover(job: &Job) -> Vec<Segment> {
    let Some(screen) = job.cover(Target::P4, ROWS) else { return Vec::new() };
    let [bitmap, hues, luminances] =
        [SectionKind::Bitmap, SectionKind::Screen, SectionKind::Colour]
            .map(|kind| screen.section(kind));
    vec![
        Segment { address: COVER_BITMAP, bytes: bitmap.into() },
        Segment { address: ATTRIBUTES, bytes: [luminances, &[0; 24], hues, &[0; 24]].concat() },
    ]
}

pub(super) fn program(job: &Job, disk: &BootDisk) -> Result<Program, AssemblyError> {
    let (machine, interpreter) = (&disk.fitted.machine, &disk.fitted.interpreter);
    let pages = interpreter.segments.iter().map(|segment| segment.bytes.len() / 256 + 1);
    let story = interpreter.segments.get(1).map_or(machine.main.end, |story| story.address.into());
    let cover = job.cover(Target::P4, ROWS);
    let shared = cover.map_or(&[][..], |screen| screen.section(SectionKind::Registers));
    let colour = |index: usize| shared.get(index).map_or(0, |colour| colour.rotate_left(4).into());
    let free_end = if cover.is_some() { story.min(COVER_BITMAP.into()) } else { story };
    let constants = [
        ("FONT", ROM_FONT),
        ("chain_buffer", interpreter.scratch.start.into()),
        ("LOADER_PAGES", LOADER_PAGES),
        ("FREE_END", free_end as usize),
        ("BAR", usize::from(MATRIX) + 13 * 40 + (40 - BAR_LENGTH) / 2),
        ("BAR_LENGTH", BAR_LENGTH),
        ("BAR_STEP", (BAR_LENGTH * 256 - 1) / pages.sum::<usize>().max(1)),
        ("COVER", cover.is_some().into()),
        ("COVER_BITMAP", COVER_BITMAP.into()),
        ("COVER_PAPER", colour(0)),
        ("COVER_INK", colour(1)),
    ];
    let line =
        |label, text: &str| Source::bytes(label, &rom().screen_codes(&format!("{text:^40.40}")));
    let error = job.analysis.wording().language.translate("The disk cannot be read.");
    let room = "@assert @here <= LOADER_START + LOADER_PAGES * 256\n\
                @assert LOADER_START + LOADER_PAGES * 256 <= FREE_END\n";
    let own = vec![
        asm!("plus4/asm/kernal_bus.s"),
        asm!("plus4/asm/boot/notice.s"),
        line("error_text", &spelled_plainly(&error, |_| false)),
        Source::new("end", room),
    ];
    let loader = [vec![asm!("plus4/asm/port.s")], BootDisk::sources(), own].concat();
    let start = [
        asm!("plus4/asm/boot/disk_start.s"),
        asm!("plus4/asm/kernal_start.s"),
        line("title", &job.title),
    ];
    let code = stages::assemble(
        disk.fitted,
        &[&constants[..], &disk.constants()].concat(),
        (CODE_START, &[&start[..], &disk.drive.installer()].concat()),
        (interpreter.scratch.start + 256, &loader),
    )?;
    Ok(Program::with_basic_stub_at(BASIC_START, &code))
}
