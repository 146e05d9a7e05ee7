//! Disks, which need no DOS. When one cannot hold everything, what is loaded at the start gets a
//! boot disk of its own, and the pages that are read in play a story disk.
//!
//! ```text
//! blocks 0-10    the boot sectors, and in 4 and 5 the directory of saves
//! then           the pages that are read in play, the payload, and slots for saves
//! ```

use arcc_disk_images::disk2::{Address, Disk, SECTOR_BYTES as PAGE, SECTORS};
use arcc_imgconv::Target;
use arcc_interp_6502::Interpreter;

use super::blocks::{self, BLOCKS, FIRST_FREE};
use super::boot::{self, Driver, Payload};
use super::display::{Display, Monitor, ROWS};
use super::layer;
use crate::error::OTHER_MACHINE;
use crate::parts::page_sums;
use crate::parts::slots::{Directory, Sectors};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

const CAPACITY: usize = (BLOCKS - FIRST_FREE) * PAGE;

/// Without the bitmap there are 20 KB more, which a story may need more than its accents.
pub(super) fn pack(job: &Job, monitor: Monitor) -> Result<Packed, Error> {
    let display = Display::choose(job, monitor);
    match pack_for(job, display) {
        Err(Error::TooLarge { .. }) if display.is_bitmap() && job.band_rows == 0 => {
            pack_for(job, Display::Text)
        }
        packed => packed,
    }
}

fn pack_for(job: &Job, display: Display) -> Result<Packed, Error> {
    let mut fitted = layer::fit(job, display, Driver::get()?)?;
    let (stored, static_bytes) = stored_pages(job, &fitted.interpreter);
    let (held, pages) =
        stored.split_at(stored.len().min(layer::auxiliary_pages(display).count() * PAGE));
    if pages.len() > CAPACITY {
        return Err(job.too_large("on two disks", pages.len() - CAPACITY, OTHER_MACHINE));
    }
    fitted.interpreter.fill("page_sums", &page_sums::of(pages));
    let (pages, filled_end) = spread(pages);
    fitted.interpreter.fill("filled_tracks_end", &(filled_end as u16).to_le_bytes());
    let cover = job.cover(Target::Ap2, ROWS);
    let payload = |interpreter: &Interpreter| Payload::new(interpreter, held, display, cover);

    let whole = payload(&fitted.interpreter);
    let (disks, start) = if pages.len() + whole.bytes().len() <= CAPACITY {
        (vec![disk(job, "disk", &pages, Some(&whole))?], "It starts by itself in drive 1.")
    } else {
        fitted.interpreter.fill("has_story_disk", &[1]);
        let first = disk(job, "boot disk", &[], Some(&payload(&fitted.interpreter)))?;
        let start = "The first disk starts by itself in drive 1, and asks once for the story disk.";
        (vec![first, disk(job, "story disk", &pages, None)?], start)
    };

    let places = layer::auxiliary_pages(display).count() * PAGE;
    let parts = [("story pages and pictures", held.len())];
    let mut report = Report {
        usage: Vec::from_iter(
            (!held.is_empty()).then(|| Usage::new("auxiliary RAM", "bytes", places, parts)),
        ),
        start: format!("For a IIe with 128 KB. {start}"),
        notes: disks.last().map(|(_, _, saves)| saves.room_note()).into_iter().collect(),
    };
    report.notes.extend(screen_note(display).map(String::from));
    report.usage.extend(disks.iter().map(|(_, usage, _)| usage.clone()));
    let images = [Image::first, Image::story_disk].into_iter().zip(&disks);
    let images = images.map(|(image, (disk, ..))| image(disk.to_bytes())).collect();
    // Only the pages beyond auxiliary memory cost a read of the disk.
    let mut core = fitted.core(job);
    let on_disk = static_bytes.saturating_sub(held.len());
    core.reads_a_turn = (core.reads_a_turn as usize * on_disk / static_bytes.max(1)) as u32;
    Ok(Packed { core, images, report })
}

fn screen_note(display: Display) -> Option<&'static str> {
    match display {
        Display::Text => None,
        Display::Wide => Some(
            "The text is drawn in 40 columns, since 80 are hard to read in colour. \
             --media dsk-mono has 80.",
        ),
        Display::Narrow => Some("The text is drawn in 80 columns, which need a monochrome screen."),
    }
}

/// In the order of `store.s`, and how many of the bytes are the story's static ones.
fn stored_pages(job: &Job, interpreter: &Interpreter) -> (Vec<u8>, usize) {
    let dynamic = usize::from(job.analysis.header.static_base).div_ceil(PAGE);
    let (first, rest) =
        interpreter.stored_pages.split_at(dynamic.min(interpreter.stored_pages.len()));
    let story = Vec::from_iter(job.analysis.story.chunks(PAGE));
    let pages = rest.iter().chain(first).map(|&page| story[usize::from(page)]);
    let mut bytes = Vec::new();
    for part in pages.chain(job.streams().into_values()) {
        bytes.extend(part);
        bytes.resize(bytes.len().next_multiple_of(PAGE), 0);
    }
    (bytes, rest.len() * PAGE)
}

/// The pages in the order of their blocks, as `story_disk_read` finds them, and the block after the
/// last track that they fill.
fn spread(pages: &[u8]) -> (Vec<u8>, usize) {
    let end = (FIRST_FREE + pages.len() / PAGE) / SECTORS * SECTORS;
    let mut spread = pages.to_vec();
    for block in SECTORS..end {
        let index = block % SECTORS;
        let place = block - index + (2 * index + index / 8) % SECTORS;
        let [from, to] = [block, place].map(|block| (block - FIRST_FREE) * PAGE);
        spread[to..][..PAGE].copy_from_slice(&pages[from..][..PAGE]);
    }
    (spread, end)
}

/// A disk with these parts in order, and the rest set aside for saves.
fn disk(
    job: &Job,
    name: &str,
    pages: &[u8],
    payload: Option<&Payload>,
) -> Result<(Disk, Usage, Directory), Error> {
    let payload_block = FIRST_FREE + pages.len() / PAGE;
    let (loader, loaded, cover) = match payload {
        Some(payload) => {
            (payload.loader(&job.title, payload_block)?, payload.bytes(), payload.cover_blocks)
        }
        None => (boot::wrong_disk()?, Vec::new(), 0),
    };
    let saves = blocks::slots_from(payload_block + loaded.len() / PAGE, &job.analysis.header);
    let mut disk = Disk::format();
    for (sector, bytes) in loader.chunks(PAGE).enumerate() {
        disk.write(Address { track: 0, sector }, bytes)?;
    }
    Sectors::write(&mut disk, Disk::DIRECTORY, &saves.to_bytes())?;
    Sectors::write(&mut disk, FIRST_FREE, &[pages, &loaded].concat())?;
    let parts = [
        ("loader", FIRST_FREE),
        ("cover", cover),
        ("loaded at the start", loaded.len() / PAGE - cover),
        ("read in play", pages.len() / PAGE),
    ];
    Ok((disk, Usage::new(name, "sectors", BLOCKS, parts), saves))
}
