//! Disks. A release has these parts, and when one .d64 cannot hold them all they are split:
//!
//! ```text
//! boot disk    TITLE          the loader, first in the directory and on its track
//!              GAME.START     on a C64, the most of the loader
//!              GAME.DATA      the interpreter and what stays in RAM, packed
//! each disk    GAME.DRIVE     the fast loader's code for the drive, on the directory track
//! story disk   ID.1A2B3C4D    an empty file by which the game knows the disk
//!              PIC.0008 ...   slot files
//!              story pages    raw sectors, marked as in use
//!              direct saves   more of those, for each screen, if there is room
//! ```
//!
//! With two screens there are two of `GAME.DATA` and of each picture, as in `PIC.0008-80`.

use arcc_disk_images::cbm::{BLOCK_SIZE, Block, Disk, DiskKind, FileKind, Name};
use arcc_disk_images::prg::Program;
use arcc_interp_6502::Options;
use arcc_story_analysis::save;

use super::direct;
use super::fast::{DRIVE_FILE, DriveCode};
use super::host::{Autoboot, BootDisk, Host, Screen};
use super::pages::{self, DiskLayout, STAMP_LENGTH};
use super::stream::{self, Cost};
use crate::error::OTHER_MACHINE;
use crate::parts::mos6502::{self, Fitted, pictures};
use crate::pipeline::{Job, Packed, Picture};
use crate::{Error, Image, Report, Usage};

/// The file that holds the packed image.
pub(super) const IMAGE_FILE: &str = "GAME.DATA";
const SECOND_FILE: &str = "GAME.START";
/// The microseconds that the first file takes to move a sector of the second, and that the second
/// takes to set up the screen.
const SECOND_MOVE: u32 = 4_000;
const SECOND_SET_UP: u32 = 45_000;
/// A disk that would have fewer blocks left keeps them for saves, and lets DOS write those.
const ROOM_FOR_SAVES: usize = 16;

/// The interpreters, which have been told of their disk, with the parts that go there.
struct Content<'a> {
    host: &'a Host,
    job: &'a Job<'a>,
    kind: DiskKind,
    layout: DiskLayout,
    drive: DriveCode,
    /// One for each screen, as `packed` has.
    fitted: Vec<Fitted>,
    checksum: u32,
    pages: Vec<u16>,
    /// For each screen that has it, the code that saves without DOS. It follows the pages.
    direct: Vec<u8>,
    packed: Vec<Vec<u8>>,
    second_blocks: usize,
}

pub fn pack(host: &Host, job: &Job, kind: DiskKind) -> Result<Packed, Error> {
    let options =
        Options { quick_loading: true, bank_pages: host.bank_pages, ..mos6502::paged_options(job) };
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
    let room = kind.capacity().saturating_sub(whole.story_blocks() - whole.pages.len());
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

/// A program that reaches into the last of the blocks that were set aside for it.
fn padded(mut file: Vec<u8>, blocks: usize) -> Vec<u8> {
    file.resize(file.len().max((blocks - 1) * (BLOCK_SIZE - 2) + 1), 0);
    file
}

fn stamp(checksum: u32) -> [u8; STAMP_LENGTH] {
    let name = format!("ID.{checksum:08X}");
    std::array::from_fn(|index| name.as_bytes()[index])
}

/// Covers all that the interpreter assumes of its story disk.
fn checksum(host: &Host, job: &Job, pages: &[u16], direct: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(job.analysis.story);
    pages.iter().for_each(|page| hasher.update(&page.to_be_bytes()));
    host.pictures(job).for_each(|(_, _, picture)| hasher.update(&picture.file));
    hasher.update(direct);
    hasher.finalize()
}

fn saves_note(disk: &Disk, job: &Job) -> String {
    crate::saves::room_note(disk.free_blocks(), Disk::blocks_for(save::usual(&job.analysis.header)))
}

impl<'a> Content<'a> {
    fn new(host: &'a Host, job: &'a Job, kind: DiskKind, options: &Options) -> Result<Self, Error> {
        let layout = DiskLayout::of(kind, host.pace, host.autoboot.is_some());
        let drive = DriveCode::of(kind)?;
        let fit = |screen: &Screen| Fitted::new(job, (screen.layer)(job, &layout, &drive), options);
        let fitted: Vec<_> = host.screens.iter().map(fit).collect::<Result<_, _>>()?;
        // Those that page at all need the same pages.
        let pages = fitted.iter().map(|one| pages::pages_on_disk(&one.interpreter));
        let pages = pages.max_by_key(Vec::len).unwrap_or_default();
        let mut content = Self {
            host,
            job,
            kind,
            layout,
            drive,
            fitted,
            checksum: 0,
            pages,
            direct: Vec::new(),
            packed: Vec::new(),
            second_blocks: 0,
        };
        if let Some(second) = host.second_file {
            // It is not the same on a disk that has the story as on one that has not.
            for is_story_disk in [true, false] {
                let file =
                    second(job, &content.boot_disk(0, Block::default(), &[], is_story_disk))?;
                let blocks = Disk::blocks_for(file.to_bytes().len());
                content.second_blocks = content.second_blocks.max(blocks);
            }
        }
        content.bind(true)?;
        let (most, extra) = (kind.capacity(), content.direct.len() / BLOCK_SIZE);
        let on_one_disk = content.boot_blocks() + content.story_blocks();
        let needed = if on_one_disk <= most + extra { on_one_disk } else { content.story_blocks() };
        if extra > 0 && needed + ROOM_FOR_SAVES > most {
            content.bind(false)?;
        }
        Ok(content)
    }

    /// Tells each interpreter where things are on its story disk, and packs it.
    fn bind(&mut self, saves_directly: bool) -> Result<(), Error> {
        self.direct.clear();
        for fitted in &mut self.fitted {
            let taken = self.pages.len() + self.direct.len() / BLOCK_SIZE;
            let room = if saves_directly { direct::BLOCKS } else { 0 };
            let blocks: Vec<_> = self.layout.blocks().skip(taken).take(room).collect();
            self.direct.extend(direct::bind(&mut fitted.interpreter, self.kind, &blocks)?);
        }
        self.checksum = checksum(self.host, self.job, &self.pages, &self.direct);
        // The pictures come before the image, so a trial tells it where they are. A disk that is too
        // full for that is refused later, with its sizes.
        let mut trial = self.format(0);
        let places = (self.write_pages(&mut trial))
            .and_then(|()| self.write_loader(&mut trial, None))
            .and_then(|()| self.write_pictures(&mut trial));
        let mut places = places.unwrap_or_default().into_iter();
        self.packed.clear();
        for (screen, fitted) in self.host.screens.iter().zip(&mut self.fitted) {
            pages::bind_to_disk(&mut fitted.interpreter, &stamp(self.checksum));
            let entries = self.job.pictures.keys().zip(&mut places);
            let entries = entries.map(|(&id, first)| (id, [first.track, first.sector]));
            pictures::fill_table(&mut fitted.interpreter, entries);
            self.packed.push(fitted.packed_after(&(screen.cover)(self.job)?));
        }
        Ok(())
    }

    fn boot_disk<'b>(
        &'b self,
        screen: usize,
        image: Block,
        second: &'b [Block],
        is_story_disk: bool,
    ) -> BootDisk<'b> {
        let (screen, fitted) = (&self.host.screens[screen], &self.fitted[screen]);
        let (layout, drive) = (&self.layout, &self.drive);
        BootDisk { screen, fitted, layout, drive, image, second, is_story_disk }
    }

    fn boot_blocks(&self) -> usize {
        let images = self.packed.iter().map(|image| Disk::blocks_for(image.len()));
        self.second_blocks + images.sum::<usize>()
    }

    fn story_blocks(&self) -> usize {
        self.story_parts().iter().map(|(_, blocks)| blocks).sum()
    }

    fn too_large(&self, blocks: usize) -> Error {
        let on_one_disk = self.boot_blocks() + self.story_blocks();
        let holds = |kind: DiskKind| on_one_disk <= kind.capacity();
        let advice = match (holds(DiskKind::D71), holds(DiskKind::D81), self.host.has_cartridge) {
            (true, _, true) => "a .d71, .d81 or .crt would hold it",
            (true, _, false) => "a .d71 or .d81 would hold it",
            (_, true, true) => "a .d81 or .crt would hold it, but not a .d71",
            (_, true, false) => "a .d81 would hold it, but not a .d71",
            (_, _, true) => "try a .crt",
            (_, _, false) => OTHER_MACHINE,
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
        Ok(Packed { core: self.fitted[self.host.described].core(self.job), images, report })
    }

    fn two_disks(&self) -> Result<Packed, Error> {
        let (mut boot, mut story) = (self.format(1), self.format(0));
        self.write_files(&mut boot, false)?;
        self.write_pages(&mut story)?;
        self.write_loader(&mut story, None)?;
        self.write_story_files(&mut story)?;
        if self.host.autoboot.is_some() {
            story.scratch(super::name(self.job).petscii())?;
        }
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
            core: self.fitted[self.host.described].core(self.job),
            images,
            report: Report { usage, start, notes },
        })
    }

    fn story_parts(&self) -> [(&'static str, usize); 4] {
        let blocks = |(_, _, picture): (_, _, &Picture)| Disk::blocks_for(picture.file.len());
        [
            ("loader", self.host.autoboot.map_or(0, |boot| 1 + boot.loader_blocks)),
            ("story pages", self.pages.len()),
            ("code for saves", self.direct.len() / BLOCK_SIZE),
            ("pictures", self.host.pictures(self.job).map(blocks).sum()),
        ]
    }

    /// A real drive notices a change of disk by the id, so the two disks differ in it.
    fn format(&self, number: u32) -> Disk {
        let letter = |shift: u32| b'A' + (((self.checksum >> shift & 0xFFFF) + number) % 26) as u8;
        Disk::format(self.kind, super::name(self.job), [letter(16), letter(0)])
    }

    fn write_pages(&self, disk: &mut Disk) -> Result<(), Error> {
        let page = |&page: &u16| self.job.analysis.story.chunks(BLOCK_SIZE).nth(page.into());
        let pages = self.pages.iter().map(page).map(Option::unwrap_or_default);
        let sectors = pages.chain(self.direct.chunks(BLOCK_SIZE));
        for (bytes, (track, sector)) in sectors.zip(self.layout.blocks()) {
            disk.write_block(Block { track, sector }, bytes)?;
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
            let image = |screen| self.write_image(disk, screen, is_story_disk);
            (0..self.packed.len()).map(image).collect::<Result<Vec<_>, _>>()
        };
        let mut trial = disk.clone();
        self.write_loader(&mut trial, None)?;
        let streams = write_rest(&mut trial)?;
        let told: Vec<_> = (streams.iter().enumerate())
            .map(|(screen, blocks)| {
                let (second, image) = blocks.split_at(self.second_blocks);
                self.boot_disk(screen, image[0], second, is_story_disk)
            })
            .collect();
        self.write_loader(disk, Some((self.host.loader)(self.job, &told)?))?;
        write_rest(disk).map(drop)
    }

    /// Writes any second file and one screen's image, and gives their blocks.
    fn write_image(
        &self,
        disk: &mut Disk,
        index: usize,
        is_story_disk: bool,
    ) -> Result<Vec<Block>, Error> {
        let (screen, packed) = (&self.host.screens[index], &self.packed[index]);
        let transfer = 1000 * u32::from(self.host.pace.image);
        let moved = Cost { transfer: transfer + SECOND_MOVE, work: 0 };
        let mut costs = vec![moved; self.second_blocks];
        costs.last_mut().into_iter().for_each(|last| last.transfer += SECOND_SET_UP);
        let unpacked = |cycles| Cost { transfer, work: cycles * 100 / (screen.kilohertz / 10) };
        costs.extend(stream::unpacking_cycles(packed)?.into_iter().map(unpacked));
        let blocks = stream::blocks(disk, &costs);
        if blocks.len() < costs.len() {
            return Err(self.too_large(self.kind.capacity() + costs.len() - blocks.len()));
        }
        let (second, image) = blocks.split_at(self.second_blocks);
        if let Some(file) = self.host.second_file {
            let file = file(self.job, &self.boot_disk(index, image[0], second, is_story_disk))?;
            let name = screen.file_name(SECOND_FILE);
            disk.write_file_in(
                second,
                name,
                FileKind::Program,
                &padded(file.to_bytes(), second.len()),
            )?;
        }
        disk.write_file_in(image, screen.file_name(IMAGE_FILE), FileKind::Sequential, packed)?;
        Ok(blocks)
    }

    /// Without a program, it only takes the blocks that other files could otherwise get.
    fn write_loader(&self, disk: &mut Disk, program: Option<Program>) -> Result<(), Error> {
        let (name, file) = (super::name(self.job), program.map(|program| program.to_bytes()));
        let Some(Autoboot { sector, loader_blocks }) = self.host.autoboot else {
            let Some(file) = file else { return Ok(()) };
            let blocks = stream::first_file(disk, &self.drive.blocks, Disk::blocks_for(file.len()));
            return Ok(disk.write_file_in(&blocks, name, FileKind::Program, &file)?);
        };
        disk.write_block(Block { track: 1, sector: 0 }, if file.is_some() { sector } else { &[] })?;
        let file = file.unwrap_or_default();
        if Disk::blocks_for(file.len()) > loader_blocks {
            return Err(Error::Interpreter(format!("the loader has {} bytes", file.len())));
        }
        Ok(disk.write_file(name, FileKind::Program, &padded(file, loader_blocks))?)
    }

    fn write_drive_code(&self, disk: &mut Disk) -> Result<(), Error> {
        let (DriveCode { blocks, code, .. }, name) = (&self.drive, Name::from_text(DRIVE_FILE));
        Ok(disk.write_file_in(blocks, name, FileKind::Sequential, code)?)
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
        let write = |(screen, id, picture): (&Screen, u16, &Picture)| {
            let name = screen.file_name(&pages::picture_file(id));
            let interleave = |track| pages::interleave(self.kind, track, self.host.pace.picture);
            Ok(disk.write_interleaved(name, FileKind::Sequential, &picture.file, interleave)?)
        };
        self.host.pictures(self.job).map(write).collect()
    }
}
