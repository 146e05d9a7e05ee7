//! Disks, which need no DOS. When one cannot hold everything, the payload gets a boot disk of its
//! own and the pages a story disk.
//!
//! ```text
//! sectors 1-3    the loader; on a story disk, ending in its stamp
//! sectors 4-5    the directory of saves
//! then           pictures and story pages, the payload, and slots for saves
//! ```

use arcc_assembler::{Source, symbols};
use arcc_disk_images::atr::{Density, Disk};
use arcc_interp_6502::Machine;

use super::boot::{self, Payload};
use super::layer::{self, FIRST_PAGE_SECTOR, STAMP_LENGTH};
use crate::error::OTHER_MACHINE;
use crate::parts::mos6502::{self, Fitted, pictures};
use crate::parts::page_sums;
use crate::parts::slots::{Directory, Sectors};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

const PAGE: usize = 256;

/// An interpreter that is fitted to one size of sector, with the pages that it reads in play.
struct Content<'a> {
    job: &'a Job<'a>,
    fitted: Fitted,
    payload: Payload,
    stamp: [u8; STAMP_LENGTH],
    pages: Vec<u8>,
}

/// Takes the first of `densities` at which one disk is enough, or else the first at which two are.
pub(super) fn pack(job: &Job, densities: &[Density]) -> Result<Packed, Error> {
    let mut contents = Vec::new();
    for same_size in densities.chunk_by(|a, b| a.sector_size() == b.sector_size()) {
        let content = Content::new(job, same_size[0].sector_size())?;
        let whole = content.pages.len() + content.payload.bytes.len();
        if let Some(&density) = same_size.iter().find(|&&density| whole <= capacity(density)) {
            return content.one_disk(density);
        }
        contents.push((same_size, content));
    }
    let mut needed = 0;
    for (same_size, content) in contents {
        needed = content.pages.len();
        if let Some(&density) = same_size.iter().find(|&&density| needed <= capacity(density)) {
            return content.two_disks(density);
        }
    }
    let advice = match Density::ALL.into_iter().find(|&density| needed <= capacity(density)) {
        Some(_) => "--media atr chooses a density that holds it",
        None => OTHER_MACHINE,
    };
    let available = densities.iter().copied().map(capacity).max().unwrap_or(0) / PAGE * PAGE;
    Err(job.too_large("the second of two disks", needed - available, advice))
}

/// The bytes after the boot sectors and the directory.
fn capacity(density: Density) -> usize {
    (density.sectors() + 1 - FIRST_PAGE_SECTOR) * density.sector_size()
}

fn whole_pages(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes.iter().copied().chain(std::iter::repeat(0)).take(bytes.len().next_multiple_of(PAGE))
}

/// The pictures start on page boundaries, in order, and the story's pages follow them.
fn machine(job: &Job, sector_size: usize, stamp: [u8; STAMP_LENGTH]) -> Machine {
    let (mut machine, mut pages) = (layer::machine(job), 0);
    machine.sources.extend(pictures::table(job.streams().into_iter().map(|(id, data)| {
        let first = pages;
        pages += data.len().div_ceil(PAGE);
        (id, first.to_string(), 0)
    })));
    machine.constants.extend(symbols([
        ("ON_DISK", 1),
        ("PICTURE_PAGES", pages),
        ("SECTOR_SIZE", sector_size),
        ("DOUBLE_DENSITY", (sector_size == PAGE).into()),
        ("FIRST_PAGE_SECTOR", FIRST_PAGE_SECTOR),
        ("STAMP_LENGTH", STAMP_LENGTH),
    ]));
    machine.sources.extend([
        asm!("atari/asm/story_disk.s"),
        Source::bytes("disk_stamp", &stamp),
        Source::bytes("page_sums", &page_sums::of(job.analysis.story)),
    ]);
    machine
}

impl<'a> Content<'a> {
    fn new(job: &'a Job, sector_size: usize) -> Result<Self, Error> {
        let mut pages: Vec<u8> = job.streams().into_values().flat_map(whole_pages).collect();
        // A disk of the same story with no pages, or with other sectors, is another disk.
        let mut hasher = crc32fast::Hasher::new_with_initial(
            sector_size as u32 + u32::from(job.request.force_paging),
        );
        hasher.update(&pages);
        hasher.update(job.analysis.story);
        let stamp = hasher.finalize().to_le_bytes();
        let machine = machine(job, sector_size, stamp);
        let (fitted, mut payload) = layer::fit(job, machine, &mos6502::paged_options(job))?;
        payload.add_cover(job)?;
        payload.add_driver()?;
        if !fitted.interpreter.stored_pages.is_empty() {
            pages.extend(whole_pages(job.analysis.story));
        }
        Ok(Self { job, fitted, payload, stamp, pages })
    }

    /// A disk with these parts in order, and the rest set aside for saves.
    fn disk(
        &self,
        density: Density,
        name: &str,
        pages: &[u8],
        payload: &[u8],
    ) -> Result<(Disk, Usage, Directory), Error> {
        let size = density.sector_size();
        let payload_sector = FIRST_PAGE_SECTOR + pages.len() / size;
        let mut loader = match payload {
            [] => boot::wrong_disk()?,
            _ => self.payload.disk_loader(&self.job.title, payload_sector, size)?,
        };
        if !pages.is_empty() {
            loader.extend(self.stamp);
        }
        let free = payload_sector + payload.len() / size..density.sectors() + 1;
        let saves = Directory::new(&self.job.analysis.header, free, size);
        let mut disk = Disk::format(density);
        disk.write(1, &loader)?;
        disk.write(Disk::DIRECTORY, &saves.to_bytes())?;
        disk.write(FIRST_PAGE_SECTOR, &[pages, payload].concat())?;
        let parts = [
            ("loader", FIRST_PAGE_SECTOR - 1),
            ("packed image", payload.len() / size),
            ("story pages and pictures", pages.len() / size),
        ];
        let name = format!("{name}, {density:?} density").to_lowercase();
        Ok((disk, Usage::new(&name, "sectors", density.sectors(), parts), saves))
    }

    fn one_disk(&self, density: Density) -> Result<Packed, Error> {
        let (disk, usage, saves) = self.disk(density, "disk", &self.pages, &self.payload.bytes)?;
        let start = "It starts by itself in drive 1.".into();
        let report = Report { usage: vec![usage], start, notes: vec![saves.room_note()] };
        let images = vec![Image::first(disk.to_bytes())];
        Ok(Packed { core: self.fitted.core(self.job), images, report })
    }

    fn two_disks(&self, density: Density) -> Result<Packed, Error> {
        let (boot, boot_usage, _) = self.disk(density, "boot disk", &[], &self.payload.bytes)?;
        let (story, story_usage, saves) = self.disk(density, "story disk", &self.pages, &[])?;
        let images = vec![Image::first(boot.to_bytes()), Image::story_disk(story.to_bytes())];
        let start = "The first disk starts by itself in drive 1, and asks once for the story disk.";
        let (usage, notes) = (vec![boot_usage, story_usage], vec![saves.room_note()]);
        let report = Report { usage, start: start.into(), notes };
        Ok(Packed { core: self.fitted.core(self.job), images, report })
    }
}
