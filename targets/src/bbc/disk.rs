//! The disk. All on it is in DFS files, so it can be copied file by file.
//!
//! ```text
//! !BOOT   the line that runs GAME
//! GAME    the loader
//! SAVES   the slots for saves
//! DATA    the story's pages, then the interpreters. It starts on a track's first sector, if it can
//! ```
//!
//! On two sides the story starts on the back, which has a SAVES and a DATA of its own. The DFS
//! misses a sector that directly follows the last that it read, so in each whole group of ten the
//! story's pages stand three sectors apart.

use arcc_assembler::{Source, Symbols, symbols};
use arcc_disk_images::dfs::{Disk, SECTOR_BYTES as PAGE, SIDE_SECTORS, Side, TRACK_SECTORS};
use arcc_interp_6502::Options;

use super::boot::{self, Build};
use super::layer::{self, BANK_PAGES, Model};
use super::saves::{self, DIRECTORY_SECTORS};
use crate::error::OTHER_MACHINE;
use crate::parts::mos6502::{self, Fitted};
use crate::parts::page_sums;
use crate::parts::slots::Directory;
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

pub const FILES: [&str; 3] = ["!BOOT", "GAME", "DATA"];
/// The place in its group of each of ten pages.
const PAGE_ORDER: [u8; TRACK_SECTORS] = [0, 3, 6, 9, 2, 5, 8, 1, 4, 7];
/// The catalogue, !BOOT and GAME.
const BOOT_SECTORS: usize = 9;
/// The pages that a Master's other three banks hold.
const MASTER_BANK_PAGES: usize = 3 * BANK_PAGES;
/// A turn that reads this many pages takes two seconds.
const MANY_READS: u32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    One,
    Two,
}

/// The release's labels and screen are those of `subject`, which changes nothing on the disk.
pub(super) fn pack(job: &Job, sides: Sides, subject: Model) -> Result<Packed, Error> {
    let (mut builds, mut notes) = (vec![fit(job, sides, Model::Master)?], Vec::new());
    let is_narrow = job.analysis.columns_wanted(Model::Plain.columns()).is_none();
    for model in Model::ALL.into_iter().skip(1).filter(|_| is_narrow) {
        match fit(job, sides, model) {
            Err(Error::TooLarge { .. }) => break,
            build => builds.push(build?),
        }
    }
    let front = |builds: &[Build]| {
        let story = story_pages(job);
        let interpreters = builds.iter().map(|build| build.sectors.len() / PAGE).sum::<usize>();
        story.saturating_sub(back_pages(job, sides)) + interpreters
    };
    let (room, fitting) = (SIDE_SECTORS - BOOT_SECTORS - DIRECTORY_SECTORS, builds.len());
    while front(&builds) > room {
        if builds.len() == 1 {
            let advice = if sides == Sides::One { "try --media dsd" } else { OTHER_MACHINE };
            return Err(job.too_large("on the disk", (front(&builds) - room) * PAGE, advice));
        }
        builds.pop();
    }
    if builds.len() < fitting {
        let cure = if sides == Sides::One { " --media dsd has." } else { "" };
        let left_out = Model::ALL[builds.len()].title();
        notes.push(format!("Note: the disk has no room for the interpreter for {left_out}.{cure}"));
    }
    let (disk, mut usage, directory) = lay_out(job, sides, &builds)?;
    notes.insert(0, directory.room_note());

    let missing = || Error::Interpreter(format!("the disk has none for {}", subject.title()));
    let build = builds.iter().find(|build| build.model == subject).ok_or_else(missing)?;
    let core = build.fitted.core(job);
    for other in builds.iter().filter(|other| other.model != subject) {
        let name = format!("RAM of {}", other.model.title());
        usage.insert(
            usage.len() - disk.sides().count(),
            Usage { name, ..other.fitted.core(job).ram },
        );
    }
    notes.extend(model_b_notes(job, &builds));
    let report = Report { usage, start: start(&builds), notes };
    Ok(Packed { core, images: vec![Image::first(disk.to_bytes())], report })
}

fn story_pages(job: &Job) -> usize {
    job.analysis.story.len().div_ceil(PAGE)
}

/// The back keeps its first track for the catalogue and for SAVES.
fn back_pages(job: &Job, sides: Sides) -> usize {
    match sides {
        Sides::One => 0,
        Sides::Two => story_pages(job).min(SIDE_SECTORS - TRACK_SECTORS),
    }
}

/// What `pages.s` needs.
fn page_places(job: &Job, sides: Sides) -> (Vec<Source>, Symbols) {
    let constants = [("STORY_PAGES", story_pages(job)), ("BACK_PAGES", back_pages(job, sides))];
    (vec![Source::bytes("page_order", &PAGE_ORDER)], symbols(constants))
}

fn fit(job: &Job, sides: Sides, model: Model) -> Result<Build, Error> {
    let mut places = page_places(job, sides);
    places.0.push(Source::bytes("page_sums", &page_sums::of(job.analysis.story)));
    let bank_pages = if model == Model::Master { MASTER_BANK_PAGES } else { 0 };
    // The loader fills the banks, and a story that they hold then never waits for the disk.
    let quick_storage = story_pages(job) <= bank_pages;
    let options =
        Options { quick_storage, quick_loading: true, bank_pages, ..mos6502::paged_options(job) };
    Ok(Build::new(model, Fitted::new(job, layer::machine(job, model, places), &options)?))
}

fn story_sectors(job: &Job) -> Vec<u8> {
    let mut story = job.analysis.story.to_vec();
    story.resize(story_pages(job) * PAGE, 0);
    for group in story.chunks_exact_mut(TRACK_SECTORS * PAGE) {
        for (page, place) in group.to_vec().chunks(PAGE).zip(PAGE_ORDER) {
            group[usize::from(place) * PAGE..][..PAGE].copy_from_slice(page);
        }
    }
    story
}

/// Also gives how full each side is, and the directory of the front.
fn lay_out(
    job: &Job,
    sides: Sides,
    builds: &[Build],
) -> Result<(Disk, Vec<Usage>, Directory), Error> {
    let story = story_sectors(job);
    let (back_story, front_story) = story.split_at(back_pages(job, sides) * PAGE);
    let interpreters: Vec<_> = builds.iter().flat_map(|build| build.sectors.clone()).collect();
    let mut loader = boot::loader(&job.title, builds, story_pages(job), page_places(job, sides))?;
    let mut front = Side::format(&job.title, true);
    front.add(FILES[0], [0; 2], format!("*RUN {}\r", FILES[1]).as_bytes())?;
    loader.resize(loader.len().max((BOOT_SECTORS - front.first_free()?) * PAGE), 0);
    front.add(FILES[1], [boot::FILE, boot::ENTRY], &loader)?;
    let (usage, directory) = fill(job, &mut front, "disk", front_story, &interpreters)?;
    let (mut disk, mut usage) = (Disk { front, back: None }, vec![usage]);
    if sides == Sides::Two {
        let back = disk.back.insert(Side::format(&job.title, false));
        usage.push(fill(job, back, "its other side", back_story, &[])?.0);
    }
    Ok((disk, usage, directory))
}

/// Adds SAVES and DATA.
fn fill(
    job: &Job,
    side: &mut Side,
    name: &str,
    story: &[u8],
    interpreters: &[u8],
) -> Result<(Usage, Directory), Error> {
    let (first, data) = (side.first_free()?, [story, interpreters].concat());
    let latest = SIDE_SECTORS.saturating_sub(data.len() / PAGE);
    let on_track = latest - latest % TRACK_SECTORS;
    let latest = if on_track >= first + DIRECTORY_SECTORS { on_track } else { latest };
    let directory = saves::directory(&job.analysis.header, latest.saturating_sub(first));
    let start = (first + directory.after_slots()).next_multiple_of(TRACK_SECTORS).min(latest);
    saves::add_file(side, directory, start.saturating_sub(first))?;
    side.add(FILES[2], [0; 2], &data)?;
    let parts = [
        ("catalogue and loader", first),
        ("saves", start - first),
        ("story", story.len() / PAGE),
        ("interpreters", interpreters.len() / PAGE),
    ];
    Ok((Usage::new(name, "sectors", SIDE_SECTORS, parts), directory))
}

fn start(builds: &[Build]) -> String {
    let machines = match builds.last().map(|build| build.model) {
        Some(Model::Plain) => "a Master or any Model B",
        Some(Model::Sideways) => "a Master, or a Model B with sideways RAM",
        _ => "a Master",
    };
    format!("It needs {machines}. Start it with Shift and Break.")
}

fn model_b_notes(job: &Job, builds: &[Build]) -> Vec<String> {
    let [_, .., least] = builds else { return Vec::new() };
    let (mut notes, interpreter) = (Vec::new(), &least.fitted.interpreter);
    let (core, best) = (least.fitted.core(job), builds[0].fitted.core(job));
    let lacking = String::from_iter(core.lacking.iter().filter(|one| !best.lacking.contains(one)));
    if !lacking.is_empty() {
        notes.push(format!("A Model B lacks {lacking}; each shows as a plain letter or mark."));
    }
    if least.model == Model::Plain && interpreter.reads_a_turn >= MANY_READS {
        notes.push(
            "Note: without sideways RAM, a Model B will wait seconds for the disk in each turn."
                .into(),
        );
    }
    let has_undo = |build: &&Build| build.fitted.interpreter.has_undo;
    if let Some(build) = builds.iter().find(|build| has_undo(&&builds[0]) && !has_undo(build)) {
        notes.push(format!("Note: {} has no RAM left for undo.", build.model.title()));
    }
    notes
}
