//! The boot sectors, which are the loader and the disk driver, and the pages that they load.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use arcc_assembler::{Assembly, AssemblyError, Cpu, Program, Source, Symbols, symbols};
use arcc_disk_images::disk2::{self, SECTOR_BYTES as PAGE};
use arcc_imgconv::{Screen, SectionKind};
use arcc_interp_6502::Interpreter;

use super::blocks::{BLOCKS, BOOT_SECTORS, TRACK_SKEW};
use super::display::{Display, row_offset};
use super::layer::{BITMAP_PAGES, auxiliary_pages};
use crate::Error;

const LOADER: u16 = 0x0800;
const DRIVER: u16 = 0x0a00;
/// From here up a page is in the RAM that takes the ROM's place.
const HIGH_PAGE: u8 = 0xc0;
/// The low bytes of the soft switches by which the loader writes to each memory.
const MAIN: u8 = 0x04;
const AUXILIARY: u8 = 0x05;
const AUXILIARY_HIGH: u8 = 0x09;

pub(super) fn assemble(
    origin: u16,
    parts: Vec<Source>,
    constants: &Symbols,
    roots: &[&str],
) -> Result<Assembly, AssemblyError> {
    let sources = [vec![asm!("apple2/asm/hardware.s")], parts].concat();
    Program::new(Cpu::Mos6502, &sources, constants, roots)?.assemble(origin, &Symbols::new())
}

pub(super) struct Driver(pub Assembly);

impl Driver {
    /// It is the same for every story.
    pub fn get() -> Result<&'static Self, AssemblyError> {
        static ASSEMBLED: LazyLock<Result<Driver, AssemblyError>> =
            LazyLock::new(|| Driver::at(DRIVER));
        ASSEMBLED.as_ref().map_err(Clone::clone)
    }

    /// `origin` is the start of a page.
    pub fn at(origin: u16) -> Result<Self, AssemblyError> {
        let parts = vec![
            asm!("apple2/asm/drive/variables.s"),
            asm!("apple2/asm/drive/fields.s"),
            asm!("apple2/asm/drive/head.s"),
            asm!("apple2/asm/drive/write.s"),
            asm!("apple2/asm/drive/coding.s"),
            asm!("apple2/asm/drive/blocks.s"),
            Source::bytes("nibbles", &Vec::from_iter(disk2::nibbles())),
        ];
        let constants = symbols([("BLOCKS", BLOCKS), ("TRACK_SKEW", TRACK_SKEW)]);
        assemble(origin, parts, &constants, &["drive_start", "drive_read", "drive_write"]).map(Self)
    }

    /// Its routines and variables, for the code that calls it.
    pub fn symbols(&self) -> Symbols {
        let is_public =
            |(name, _): &(String, i32)| name.starts_with("drive_") && !name.contains('.');
        self.0.symbols.clone().into_iter().filter(is_public).collect()
    }

    pub fn end(&self) -> u32 {
        u32::from(DRIVER) + self.0.bytes.len() as u32
    }
}

/// All that is loaded at the start, in order: each page with its memory and its place there.
pub(super) struct Payload {
    pages: Vec<((u8, u8), Vec<u8>)>,
    entry: u16,
    pub cover_blocks: usize,
    /// Whether pages wait elsewhere for the cover to go.
    is_under_cover: bool,
}

impl Payload {
    pub fn new(
        interpreter: &Interpreter,
        stored: &[u8],
        display: Display,
        cover: Option<&Screen>,
    ) -> Self {
        let mut game = BTreeMap::new();
        for segment in &interpreter.segments {
            for (address, &byte) in (usize::from(segment.address)..).zip(&segment.bytes) {
                let page = game.entry((MAIN, (address / PAGE) as u8));
                page.or_insert_with(|| vec![0; PAGE])[address % PAGE] = byte;
            }
        }
        for (page, bytes) in auxiliary_pages(display).zip(stored.chunks(PAGE)) {
            let memory = if page < HIGH_PAGE { AUXILIARY } else { AUXILIARY_HIGH };
            game.insert((memory, page), bytes.to_vec());
        }
        let is_under_cover = cover.is_some() && !display.is_bitmap();
        let aside = |(memory, page): (u8, u8)| match is_under_cover && BITMAP_PAGES.contains(&page)
        {
            true => (MAIN, HIGH_PAGE + (memory - MAIN) * 32 + (page - BITMAP_PAGES.start)),
            false => (memory, page),
        };
        let mut pages = cover.map_or_else(Vec::new, cover_pages);
        let cover_blocks = pages.len();
        pages.extend(game.into_iter().map(|(place, bytes)| (aside(place), bytes)));
        Self { pages, entry: interpreter.entry, cover_blocks, is_under_cover }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pages.iter().flat_map(|(_, bytes)| bytes).copied().collect()
    }

    /// Boot sectors that load it from `first_block` on.
    pub fn loader(&self, title: &str, first_block: usize) -> Result<Vec<u8>, Error> {
        let driver = Driver::get()?;
        let places = Vec::from_iter(self.pages.iter().map(|(place, _)| *place));
        let (cover, game) = places.split_at(self.cover_blocks);
        let follows = |a: &(u8, u8), b: &(u8, u8)| a.0 == b.0 && a.1.checked_add(1) == Some(b.1);
        let runs = cover.chunk_by(follows).chain(game.chunk_by(follows));
        let runs = runs.flat_map(|run| [run[0].0, run[0].1, run.len() as u8]).chain([0]);
        let mut constants = driver.symbols();
        constants.extend(symbols([
            ("BOOT_SECTORS", BOOT_SECTORS),
            ("FIRST_BLOCK", first_block),
            ("ENTRY", self.entry.into()),
            ("COVER", self.cover_blocks),
            ("UNDER_COVER", self.is_under_cover.into()),
        ]));
        // An earlier Apple II has no small letters.
        let lines = [
            &format!("Loading {title}"),
            "THIS GAME NEEDS AN APPLE IIE WITH 128K.",
            "The disk cannot be read. Trying again.",
        ];
        let parts = vec![
            asm!("apple2/asm/boot/loader.s"),
            asm!("apple2/asm/boot/message.s"),
            messages(&lines),
            Source::bytes("runs", &Vec::from_iter(runs)),
        ];
        let mut bytes = assemble(LOADER, parts, &constants, &["start"])?.bytes;
        let room = usize::from(DRIVER - LOADER);
        if bytes.len() > room || room + driver.0.bytes.len() > BOOT_SECTORS * PAGE {
            return Err(Error::Interpreter("the loader has outgrown its sectors".into()));
        }
        bytes.resize(room, 0);
        Ok([&bytes[..], &driver.0.bytes].concat())
    }
}

/// The boot sector of a story disk.
pub(super) fn wrong_disk() -> Result<Vec<u8>, AssemblyError> {
    let parts = vec![
        asm!("apple2/asm/boot/story_disk.s"),
        asm!("apple2/asm/boot/message.s"),
        messages(&["Start with the other disk."]),
    ];
    Ok(assemble(LOADER, parts, &Symbols::new(), &["start"])?.bytes)
}

fn messages(lines: &[&str]) -> Source {
    let text: String = lines.iter().map(|line| format!("{line:^40.40}")).collect();
    Source::bytes("messages", &Vec::from_iter(text.bytes().map(|ascii| ascii | 0x80)))
}

fn cover_pages(screen: &Screen) -> Vec<((u8, u8), Vec<u8>)> {
    let half = |(memory, section)| {
        let mut bitmap = vec![0; BITMAP_PAGES.len() * PAGE];
        for (y, line) in screen.section(section).chunks(40).enumerate() {
            bitmap[0x400 * (y % 8) + row_offset(y / 8)..][..line.len()].copy_from_slice(line);
        }
        let pages = BITMAP_PAGES.zip(bitmap.chunks(PAGE));
        Vec::from_iter(pages.map(|(page, bytes)| ((memory, page), bytes.to_vec())))
    };
    [(AUXILIARY, SectionKind::Bitmap), (MAIN, SectionKind::Screen)].map(half).concat()
}
