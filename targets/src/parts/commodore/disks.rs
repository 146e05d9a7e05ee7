//! Disks. A release has these parts, and when one .d64 cannot hold them all they are split:
//!
//! ```text
//! boot disk    TITLE          the loader, first in the directory and on its track
//!              GAME.DATA      the interpreter and what stays in RAM, packed
//! story disk   ID.1A2B3C4D    an empty file by which the game knows the disk
//!              PIC.0008 ...   slot files
//!              story pages    raw sectors, marked as in use
//! ```

use arcc_assembler::{AssemblyError, Segment};
use arcc_disk_images::cbm::{BLOCK_SIZE, Block, Disk, DiskKind, FileKind, Name};
use arcc_disk_images::prg::Program;
use arcc_interp_6502::{Machine, Options};
use arcc_story_analysis::save;

use super::pages::{self, DiskLayout, STAMP_LENGTH};
use crate::parts::mos6502::{self, Fitted};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

/// The file that holds the packed image.
pub(super) const IMAGE_FILE: &str = "GAME.DATA";

/// What one machine brings to its disks.
pub struct Host {
    /// The layer, for a disk of this layout.
    pub layer: fn(&Job, &DiskLayout) -> Machine,
    /// The disk's first file, which loads `GAME.DATA`.
    pub loader: fn(&Job, &Fitted, &DiskLayout) -> Result<Program, AssemblyError>,
    /// What the loader unpacks and shows before the interpreter.
    pub cover: fn(&Job) -> Vec<Segment>,
    /// What the player types, as in "Start it with ...".
    pub start: &'static str,
}

/// An interpreter that has been told of its disk, with the parts that go there.
struct Content<'a> {
    host: &'a Host,
    job: &'a Job<'a>,
    kind: DiskKind,
    layout: DiskLayout,
    fitted: Fitted,
    checksum: u32,
    pages: Vec<u16>,
    packed: Vec<u8>,
}

pub fn pack(host: &Host, job: &Job, kind: DiskKind) -> Result<Packed, Error> {
    let options = mos6502::paged_options(job);
    let whole = Content::new(host, job, kind, &options)?;
    if whole.boot_blocks() + whole.story_blocks() <= kind.capacity() {
        return whole.one_disk();
    }
    if kind != DiskKind::D64 {
        return Err(whole.too_large(whole.boot_blocks() + whole.story_blocks()));
    }
    if whole.story_blocks() <= kind.capacity() {
        return whole.two_disks();
    }
    // What the story disk cannot hold may stay in RAM, and so come from the boot disk.
    let room = kind.capacity().saturating_sub(picture_blocks(job));
    // Each page that RAM lacks for them is one that the story must lose. A large lack is only
    // estimated, so it is tried again with that much more room.
    let mut lacking = 0;
    loop {
        let options = Options { medium_pages: Some((room + lacking) as u16), ..options };
        match Content::new(host, job, kind, &options) {
            Ok(pinned) if pinned.story_blocks() <= kind.capacity() => return pinned.two_disks(),
            Ok(_) if lacking > 0 => return Err(whole.too_large(kind.capacity() + lacking)),
            Err(Error::TooLarge { needed, available, .. })
                if room > 0 && room + lacking < whole.story_blocks() =>
            {
                lacking += (needed - available).div_ceil(BLOCK_SIZE).max(1);
            }
            _ => return Err(whole.too_large(whole.story_blocks())),
        }
    }
}

fn picture_blocks(job: &Job) -> usize {
    job.pictures.values().map(|picture| Disk::blocks_for(picture.file.len())).sum()
}

fn stamp(checksum: u32) -> [u8; STAMP_LENGTH] {
    let name = format!("ID.{checksum:08X}");
    std::array::from_fn(|index| name.as_bytes()[index])
}

/// Covers all that the interpreter assumes of its story disk.
fn checksum(job: &Job, pages: &[u16]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(job.analysis.story);
    pages.iter().for_each(|page| hasher.update(&page.to_be_bytes()));
    job.pictures.values().for_each(|picture| hasher.update(&picture.file));
    hasher.finalize()
}

fn saves_note(disk: &Disk, job: &Job) -> String {
    crate::saves::room_note(disk.free_blocks(), Disk::blocks_for(save::usual(&job.analysis.header)))
}

impl<'a> Content<'a> {
    fn new(host: &'a Host, job: &'a Job, kind: DiskKind, options: &Options) -> Result<Self, Error> {
        let layout = DiskLayout::of(kind);
        let mut fitted = Fitted::new(job, (host.layer)(job, &layout), options)?;
        let pages = pages::pages_on_disk(&fitted.interpreter);
        let checksum = checksum(job, &pages);
        pages::bind_to_disk(&mut fitted.interpreter, &stamp(checksum));
        let packed = fitted.packed_after(&(host.cover)(job));
        Ok(Self { host, job, kind, layout, fitted, checksum, pages, packed })
    }

    fn boot_blocks(&self) -> usize {
        Disk::blocks_for(self.packed.len())
    }

    fn story_blocks(&self) -> usize {
        self.pages.len() + picture_blocks(self.job)
    }

    fn too_large(&self, blocks: usize) -> Error {
        let on_one_disk = self.boot_blocks() + self.story_blocks();
        let holds = |kind: DiskKind| on_one_disk <= kind.capacity();
        let advice = match (holds(DiskKind::D71), holds(DiskKind::D81)) {
            (true, _) => "a .d71, .d81 or .crt would hold it",
            (_, true) => "a .d81 or .crt would hold it, but not a .d71",
            _ => "try a .crt",
        };
        let place = match self.kind {
            DiskKind::D64 => "two .d64 disks",
            DiskKind::D71 => "a .d71",
            DiskKind::D81 => "a .d81",
        };
        self.job.too_large(place, (blocks - self.kind.capacity()) * BLOCK_SIZE, advice)
    }

    fn one_disk(&self) -> Result<Packed, Error> {
        let mut disk = self.format(0);
        self.write_pages(&mut disk)?;
        self.write_boot_files(&mut disk)?;
        self.write_story_files(&mut disk)?;
        let parts = [("packed image", self.boot_blocks())].into_iter().chain(self.story_parts());
        let usage = Usage::new("disk", "blocks", self.kind.capacity(), parts);
        let report = Report {
            usage: vec![usage],
            start: format!("Start it with {}.", self.host.start),
            notes: vec![saves_note(&disk, self.job)],
        };
        let images = vec![Image::first(disk.bytes().into())];
        Ok(Packed { core: self.fitted.core(self.job), images, report })
    }

    fn two_disks(&self) -> Result<Packed, Error> {
        let (mut boot, mut story) = (self.format(1), self.format(0));
        self.write_boot_files(&mut boot)?;
        self.write_pages(&mut story)?;
        self.write_story_files(&mut story)?;
        let capacity = self.kind.capacity();
        let usage = vec![
            Usage::new("boot disk", "blocks", capacity, [("packed image", self.boot_blocks())]),
            Usage::new("story disk", "blocks", capacity, self.story_parts()),
        ];
        let start = self.host.start;
        let start = format!("Start the first disk with {start}; it asks once for the story disk.");
        let notes = vec![saves_note(&story, self.job)];
        let images =
            vec![Image::first(boot.bytes().into()), Image::story_disk(story.bytes().into())];
        Ok(Packed {
            core: self.fitted.core(self.job),
            images,
            report: Report { usage, start, notes },
        })
    }

    fn story_parts(&self) -> [(&'static str, usize); 2] {
        [("story pages", self.pages.len()), ("pictures", picture_blocks(self.job))]
    }

    /// A real drive notices a change of disk by the id, so the two disks differ in it.
    fn format(&self, number: u32) -> Disk {
        let letter = |shift: u32| b'A' + (((self.checksum >> shift & 0xFFFF) + number) % 26) as u8;
        Disk::format(self.kind, super::name(self.job), [letter(16), letter(0)])
    }

    fn write_pages(&self, disk: &mut Disk) -> Result<(), Error> {
        for (&page, (track, sector)) in self.pages.iter().zip(self.layout.blocks()) {
            let bytes = self.job.analysis.story.chunks(BLOCK_SIZE).nth(page.into());
            disk.write_block(Block { track, sector }, bytes.unwrap_or_default())?;
        }
        Ok(())
    }

    fn write_boot_files(&self, disk: &mut Disk) -> Result<(), Error> {
        let loader = (self.host.loader)(self.job, &self.fitted, &self.layout)?;
        disk.write_boot_file(super::name(self.job), &loader.to_bytes())?;
        Ok(disk.write_file(Name::from_text(IMAGE_FILE), FileKind::Sequential, &self.packed)?)
    }

    fn write_story_files(&self, disk: &mut Disk) -> Result<(), Error> {
        if !self.pages.is_empty() || !self.job.pictures.is_empty() {
            // The shortest program that a drive lists and copies: a load address and no lines.
            let empty = Program { address: Program::BASIC_START, data: vec![0, 0] };
            disk.write_boot_file(Name::from_petscii(&stamp(self.checksum)), &empty.to_bytes())?;
        }
        for (&id, picture) in &self.job.pictures {
            disk.write_file(
                Name::from_text(&pages::picture_file(id)),
                FileKind::Sequential,
                &picture.file,
            )?;
        }
        Ok(())
    }
}
