//! The loader, which `!BOOT` runs, and the table by which it chooses and loads an interpreter.

use std::collections::BTreeMap;
use std::io::Cursor;

use arcc_assembler::{Cpu, Program, Source, Symbols, symbols};
use arcc_disk_images::dfs::SECTOR_BYTES as PAGE;
use binrw::BinWrite;

use super::layer::{FUNCTION_KEYS, LOW_CRTC_START, LOW_VIDEO, Model};
use crate::Error;
use crate::parts::mos6502::Fitted;

/// Where `*RUN` puts the file: clear of every DFS's buffers. Its first pages are the second stage.
pub const FILE: u16 = 0x3000;
pub const ENTRY: u16 = FILE + LOADER_BYTES as u16;
/// Where the second stage runs. No interpreter is loaded there.
const LOADER: u16 = 0x0400;
const LOADER_BYTES: usize = 4 * PAGE;
/// A track. What loads here comes after all that needs it.
const BUFFER: usize = 0x1100;
const BANK_WINDOW_PAGE: u8 = 0x80;
/// The code and the story, each on both sides of the bank's edge, and an end.
const MOST_RUNS: usize = 4;

/// An interpreter as the disk has it.
pub struct Build {
    pub model: Model,
    pub fitted: Fitted,
    /// Each run's count of pages and its first, in the order of `sectors`.
    runs: Vec<[u8; 2]>,
    pub sectors: Vec<u8>,
}

/// A row of `builds`, as `build.s` names its parts.
#[derive(BinWrite)]
#[bw(little)]
struct Row {
    own_banks: u8,
    first_system: u8,
    systems_end: u8,
    /// The page of mode 7, or 0 for shadow RAM.
    video: u8,
    resident: u8,
    sectors: u8,
    /// The pages of the story that have no fixed place.
    paged: u16,
    place: u16,
    entry: u16,
    runs: [[u8; 2]; MOST_RUNS],
}

impl Build {
    /// It is not packed, since the drive is about as quick as the unpacker would be.
    pub fn new(model: Model, fitted: Fitted) -> Self {
        let mut pages = BTreeMap::new();
        for segment in &fitted.interpreter.segments {
            for (address, &byte) in (usize::from(segment.address)..).zip(&segment.bytes) {
                // The bank's pages come first.
                let order = (address / PAGE) as u8 ^ BANK_WINDOW_PAGE;
                pages.entry(order).or_insert([0; PAGE])[address % PAGE] = byte;
            }
        }
        let order: Vec<_> = pages.keys().copied().collect();
        let runs = order.chunk_by(|low, high| low + 1 == *high);
        Self {
            model,
            fitted,
            runs: runs.map(|run| [run.len() as u8, run[0] ^ BANK_WINDOW_PAGE]).collect(),
            sectors: pages.into_values().flatten().collect(),
        }
    }

    fn resident_pages(&self) -> usize {
        self.fitted.interpreter.symbols["RESIDENT_PAGES"] as usize
    }

    /// The pages of the story that have no fixed place.
    fn paged_pages(&self) -> usize {
        self.fitted.interpreter.symbols["STORY_PAGES"] as usize - self.resident_pages()
    }

    fn row(&self, place: usize) -> Row {
        let model = self.model;
        Row {
            own_banks: model.own_banks(),
            first_system: model.systems().start,
            systems_end: model.systems().end,
            video: model.teletext().map_or(0, |address| (address >> 8) as u8),
            resident: self.resident_pages() as u8,
            sectors: (self.sectors.len() / PAGE) as u8,
            paged: self.paged_pages() as u16,
            place: place as u16,
            entry: self.fitted.interpreter.entry,
            runs: std::array::from_fn(|run| self.runs.get(run).copied().unwrap_or_default()),
        }
    }
}

/// The `builds` follow each other in DATA from `place`. `disk` says where the story's pages are.
pub fn loader(
    title: &str,
    builds: &[Build],
    mut place: usize,
    disk: (Vec<Source>, Symbols),
) -> Result<Vec<u8>, Error> {
    let mut table = Cursor::new(Vec::new());
    for build in builds {
        let _ = build.row(place).write(&mut table);
        place += build.sectors.len() / PAGE;
    }
    let needs = match builds.last().map(|build| build.model) {
        Some(Model::Sideways) => "sideways RAM on a\r\nModel B, or a Master",
        Some(Model::Master) => "a Master",
        _ => "a BBC Micro",
    };
    let mut constants = symbols([
        ("BUILDS", builds.len()),
        ("BUILD_BYTES", table.get_ref().len() / builds.len().max(1)),
        ("SECTOR", BUFFER),
        ("FUNCTION_KEYS", FUNCTION_KEYS.into()),
        ("LOW_VIDEO", LOW_VIDEO.into()),
        ("LOW_CRTC_START", LOW_CRTC_START.into()),
        ("LOADER", LOADER.into()),
        ("FILE", FILE.into()),
        ("WATCHDOG", 0),
    ]);
    constants.extend(disk.1);
    let shared = [
        asm!("bbc/asm/boot/build.s"),
        asm!("bbc/asm/hardware.s"),
        asm!("bbc/asm/drive.s"),
        asm!("bbc/asm/pages.s"),
    ];
    let stage = |origin, own: &[Source]| -> Result<_, Error> {
        let sources = [own, &shared, &disk.0].concat();
        let program = Program::new(Cpu::Mos6502, &sources, &constants, &["start"])?;
        Ok(program.assemble(origin, &Symbols::new())?.bytes)
    };
    let mut second = stage(LOADER, &[asm!("bbc/asm/boot/load.s")])?;
    // Never cut: a loader that outgrows its place must show in the tests.
    second.resize(second.len().max(LOADER_BYTES), 0);
    let first = [
        bytes_macro("TITLE", &title_codes(title)),
        bytes_macro("NEEDS", needs.as_bytes()),
        asm!("bbc/asm/boot/choose.s"),
        Source::bytes("builds", table.get_ref()),
    ];
    Ok([second, stage(ENTRY, &first)?].concat())
}

fn bytes_macro(name: &str, bytes: &[u8]) -> Source {
    let numbers: Vec<_> = bytes.iter().map(u8::to_string).collect();
    Source::new(name, format!("@macro {name}, 0\n    @db {}\n@endmacro\n", numbers.join(",")))
}

/// What has the OS write the title in the middle, in yellow letters of double height.
fn title_codes(title: &str) -> Vec<u8> {
    const MOVE_TO: u8 = 31;
    let shown = title.bytes().filter(|letter| (b' '..=b'~').contains(letter));
    let title: Vec<_> = shown.take(36).collect();
    let column = (40 - title.len() as u8) / 2 - 2;
    [10, 11].map(|row| [&[MOVE_TO, column, row, 0x83, 0x8d], &title[..]].concat()).concat()
}
