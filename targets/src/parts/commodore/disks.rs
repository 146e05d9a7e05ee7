//! Disks. A release has these parts, and when one .d64 cannot hold them all they are split:
//!
//! ```text
//! boot disk    TITLE          the loader, first in the directory and on its track
//!              GAME.DATA      the interpreter and what stays in RAM, packed
//! each disk    GAME.DRIVE     the fast loader's code for the drive, on the directory track
//! story disk   ID.1A2B3C4D    an empty file by which the game knows the disk
//!              PIC.0008 ...   slot files
//!              story pages    raw sectors, marked as in use
//! ```

use arcc_assembler::{AssemblyError, Segment, Source};
use arcc_disk_images::cbm::{BLOCK_SIZE, Block, Disk, DiskKind, FileKind, Name};
use arcc_disk_images::prg::Program;
use arcc_interp_6502::{Machine, Options};
use arcc_story_analysis::save;

use super::fast::{DRIVE_FILE, DriveCode};
use super::pages::{self, DiskLayout, Pace, STAMP_LENGTH};
use crate::parts::mos6502::{self, Fitted, pictures};
use crate::pipeline::{Job, Packed};
use crate::{Error, Image, Report, Usage};

/// The file that holds the packed image.
pub(super) const IMAGE_FILE: &str = "GAME.DATA";

/// What one machine brings to its disks.
pub struct Host {
    /// The layer, for a disk of this layout.
    pub layer: fn(&Job, &DiskLayout, &DriveCode) -> Machine,
    /// The disk's first file, which loads `GAME.DATA`.
    pub loader: fn(&Job, &Fitted, &BootDisk) -> Result<Program, AssemblyError>,
    pub pace: Pace,
    /// What the loader unpacks and shows before the interpreter.
    pub cover: fn(&Job) -> Vec<Segment>,
    /// What the player types, as in "Start it with ...".
    pub start: &'static str,
}

/// What a loader is told of the disk that it comes from.
pub struct BootDisk<'a> {
    pub layout: &'a DiskLayout,
    pub drive: &'a DriveCode,
    /// Where `GAME.DATA` starts.
    pub image: Block,
    pub is_story_disk: bool,
}

impl BootDisk<'_> {
    /// The loader, whose entry is `load`. They follow the machine's own source of `bus.md`.
    pub fn sources() -> Vec<Source> {
        let bus = [asm!("parts/commodore/asm/serial.s"), asm!("parts/commodore/asm/drive.s")];
        let rest = [
            asm!("parts/mos6502/asm/unpack_quickly.s"),
            asm!("parts/mos6502/asm/segments.s"),
            asm!("parts/commodore/asm/loader.s"),
        ];
        bus.into_iter().chain(DriveCode::host_sources()).chain(rest).collect()
    }

    pub fn constants(&self) -> [(&'static str, usize); 4] {
        [
            ("DOUBLE_SIDED", self.layout.double_sided.into()),
            ("IS_STORY_DISK", self.is_story_disk.into()),
            ("IMAGE_TRACK", self.image.track.into()),
            ("IMAGE_SECTOR", self.image.sector.into()),
        ]
    }
}

/// An interpreter that has been told of its disk, with the parts that go there.
struct Content<'a> {
    host: &'a Host,
    job: &'a Job<'a>,
    kind: DiskKind,
    layout: DiskLayout,
    drive: DriveCode,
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
        let (layout, drive) = (DiskLayout::of(kind, host.pace), DriveCode::of(kind)?);
        let mut fitted = Fitted::new(job, (host.layer)(job, &layout, &drive), options)?;
        let pages = pages::pages_on_disk(&fitted.interpreter);
        let checksum = checksum(job, &pages);
        pages::bind_to_disk(&mut fitted.interpreter, &stamp(checksum));
        let packed = Vec::new();
        let mut content = Self { host, job, kind, layout, drive, fitted, checksum, pages, packed };
        // The pictures come before the image, so a trial tells it where they are. A disk that is too
        // full for that is refused later, with its sizes.
        let mut trial = content.format(0);
        let places =
            content.write_pages(&mut trial).and_then(|()| content.write_pictures(&mut trial));
        let entries = job.pictures.keys().zip(places.unwrap_or_default());
        let entries = entries.map(|(&id, first)| (id, [first.track, first.sector]));
        pictures::fill_table(&mut content.fitted.interpreter, entries);
        content.packed = content.fitted.packed_after(&(host.cover)(job));
        Ok(content)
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
        self.write_files(&mut disk, true)?;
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
        self.write_files(&mut boot, false)?;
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

    /// The loader must come first in the directory, and know where the image will be.
    fn write_files(&self, disk: &mut Disk, is_story_disk: bool) -> Result<(), Error> {
        let write_rest = |disk: &mut Disk| {
            match is_story_disk {
                true => self.write_story_files(disk)?,
                false => self.write_drive_code(disk)?,
            }
            self.write_data(disk, IMAGE_FILE, &self.packed, self.host.pace.image)
        };
        let image = write_rest(&mut disk.clone())?;
        let boot = BootDisk { layout: &self.layout, drive: &self.drive, image, is_story_disk };
        let loader = (self.host.loader)(self.job, &self.fitted, &boot)?;
        disk.write_boot_file(super::name(self.job), &loader.to_bytes())?;
        write_rest(disk).map(drop)
    }

    fn write_drive_code(&self, disk: &mut Disk) -> Result<(), Error> {
        Ok(disk.write_file_in(&self.drive.blocks, Name::from_text(DRIVE_FILE), &self.drive.code)?)
    }

    fn write_story_files(&self, disk: &mut Disk) -> Result<(), Error> {
        self.write_drive_code(disk)?;
        if !self.pages.is_empty() || !self.job.pictures.is_empty() {
            // The shortest program that a drive lists and copies: a load address and no lines.
            let empty = Program { address: Program::BASIC_START, data: vec![0, 0] };
            disk.write_boot_file(Name::from_petscii(&stamp(self.checksum)), &empty.to_bytes())?;
        }
        self.write_pictures(disk).map(drop)
    }

    /// Gives the first block of each.
    fn write_pictures(&self, disk: &mut Disk) -> Result<Vec<Block>, Error> {
        let pictures = self.job.pictures.iter();
        pictures
            .map(|(&id, picture)| {
                self.write_data(
                    disk,
                    &pages::picture_file(id),
                    &picture.file,
                    self.host.pace.picture,
                )
            })
            .collect()
    }

    fn write_data(
        &self,
        disk: &mut Disk,
        name: &str,
        data: &[u8],
        pace: u16,
    ) -> Result<Block, Error> {
        let interleave = |track| pages::interleave(self.kind, track, pace);
        Ok(disk.write_interleaved(Name::from_text(name), FileKind::Sequential, data, interleave)?)
    }
}
