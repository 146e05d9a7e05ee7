//! The `.com` file, with the whole game in it or with a story file beside it.
//!
//! The story file starts with a page that has `ARCD`, a version and the build's CRC-32. The
//! volume follows, without the pages that hold only dynamic memory.

use arcc_interp_z80::{Interpreter, PAGE};
use arcc_story_analysis::look_alike;

use super::layer::{self, TPA};
use crate::parts::page_sums;
use crate::parts::z80;
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report};

pub(super) const RECORD: usize = 128;
const MARK: &[u8] = b"ARCD\x01";
/// Where the BDOS may lie, from a system of 56K to CP/M 3 with banks. A game asks for the first that
/// holds it.
const MEMORY_ENDS: [usize; 4] = [0xcc00, 0xd800, 0xe400, 0xf000];
/// The command processor lies below the BDOS while it loads a program.
const CCP_SIZE: usize = 0x800;

pub(super) fn pack(job: &Job) -> Result<Packed, Error> {
    let is_too_large = |outcome: &Result<_, _>| matches!(outcome, Err(Error::TooLarge { .. }));
    if !job.request.force_paging {
        let whole = fit_whole(job);
        if !is_too_large(&whole) {
            return Ok(finish(job, whole?, None));
        }
    }
    let mut paged = fit_paged(job, MEMORY_ENDS[0]);
    for end in &MEMORY_ENDS[1..] {
        if is_too_large(&paged) {
            paged = fit_paged(job, *end);
        }
    }
    let mut interpreter = paged?;
    let file = story_file(job, &mut interpreter);
    Ok(finish(job, interpreter, Some(file)))
}

fn fit_whole(job: &Job) -> Result<Interpreter, Error> {
    let mut machine = layer::machine(job, MEMORY_ENDS[0]);
    machine.slow.push(asm!("cpm/asm/loaded.z80"));
    z80::fit(job, &machine, "memory")
}

fn fit_paged(job: &Job, end: usize) -> Result<Interpreter, Error> {
    let mut machine = layer::machine(job, end);
    (machine.sector_pages, machine.reads_ahead) = (Some(1), true);
    machine.slow.push(asm!("cpm/asm/story_file.z80"));
    machine.constants.extend(arcc_assembler::symbols([
        ("MARK_SIZE", MARK.len() + size_of::<u32>()),
        ("FIRST_VOLUME_PAGE", first_volume_page(job)),
    ]));
    z80::fit(job, &machine, "memory")
}

fn first_volume_page(job: &Job) -> usize {
    usize::from(job.analysis.header.static_base) / PAGE
}

/// Also tells the interpreter how to know it.
fn story_file(job: &Job, interpreter: &mut Interpreter) -> Vec<u8> {
    interpreter.fill("page_sums", &page_sums::of(&interpreter.volume));
    let mut file = [MARK, &crc32fast::hash(&interpreter.volume).to_le_bytes()].concat();
    interpreter.fill("story_mark", &file);
    file.resize(PAGE, 0);
    file.extend(&interpreter.volume[first_volume_page(job) * PAGE..]);
    file
}

fn finish(job: &Job, mut interpreter: Interpreter, story_file: Option<Vec<u8>>) -> Packed {
    let layout = &interpreter.layout;
    let (story, resident) = (layout.story_page * PAGE, layout.resident_pages * PAGE);
    let loaded = if story_file.is_some() { layout.code.main.end } else { story + resident };
    let used = story + resident + (layout.stash_pages + layout.frames.len()) * PAGE;
    let end = used.max(loaded + CCP_SIZE).next_multiple_of(PAGE);
    let kilobytes = (end - TPA).div_ceil(1024);
    interpreter.fill("end_page", &[(end / PAGE) as u8]);
    interpreter.fill("memory_figure", format!("{kilobytes:2}").as_bytes());

    let mut program: Vec<_> =
        interpreter.segments.iter().flat_map(|one| one.bytes.clone()).collect();
    let files = if story_file.is_some() {
        "Copy both files to one disk, under any names that end in .COM and .DAT,"
    } else {
        program.resize(story - TPA, 0);
        program.extend(&interpreter.volume);
        "Copy it to a disk, under any name that ends in .COM,"
    };
    program.resize(program.len().next_multiple_of(RECORD), 0);

    let mut core = z80::core(job, &interpreter, |_| false);
    let charset = &job.analysis.codec.charset;
    core.lacking.retain(|&one| charset.to_zscii(one).is_none() && look_alike(one) == '?');
    let story_file = story_file.map(|bytes| Image { suffix: ".dat", bytes });
    Packed {
        core,
        images: [Image::first(program)].into_iter().chain(story_file).collect(),
        report: Report {
            start: format!(
                "It needs CP/M 2.2 or 3 on a Z80, with a TPA of {kilobytes} KB. {files} and type \
                 the program's name."
            ),
            ..Report::default()
        },
    }
}
