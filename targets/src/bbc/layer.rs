//! The memory maps. The fitter needs one long run of RAM and one size of screen, so a disk has an
//! interpreter for each [`Model`]. The OS and the DFS stay in use, and keep their workspace.
//!
//! ```text
//!              all               Master            Sideways          Plain
//! $0000-$008f  zero page
//! $0400-$07ff  scrap
//! $0900-$0cff  a sector, scrap
//! $0e00                          text matrix       the DFS's         the DFS's
//! $1100                                            text matrix       text matrix
//! $1600                          code from $1900   scrap             code, variables, story
//! $3c00                          ...               mode 7            ...
//! $4000                          ...               code, variables   mode 7 from $7c00
//! $8000-$bfff                    story, in a bank  story, in a bank
//! ```
//!
//! A Master's screen and font are in shadow RAM.

use std::collections::BTreeMap;
use std::ops::Range;

use arcc_assembler::{Source, Symbols, symbols};
use arcc_interp_6502::machine::{Machine, Screen};

use super::saves::{self, SaveFile};
use crate::parts::font::derived::{Font, Rom};
use crate::parts::slots::{self, Sectors};
use crate::pipeline::Job;

pub const ROWS: u8 = 25;
pub const FONT: u16 = 0x3000;
/// Mode 3.
pub const BITMAP: u16 = 0x4000;
/// Where a Model B, and no later machine, can also have mode 7.
pub const LOW_VIDEO: u16 = 0x3c00;
pub const HIGH_VIDEO: u16 = 0x7c00;
/// The CRTC's addresses for those two.
pub const LOW_CRTC_START: u16 = 0x2000;
pub const HIGH_CRTC_START: u16 = 0x2800;
/// The code of f0.
pub const FUNCTION_KEYS: u8 = 0x90;
pub const BANK_PAGES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Master,
    /// A Model B with sideways RAM.
    Sideways,
    /// Any other, with banks only as a cache.
    Plain,
}

impl Model {
    /// The best first.
    pub const ALL: [Self; 3] = [Self::Master, Self::Sideways, Self::Plain];

    pub fn title(self) -> &'static str {
        match self {
            Self::Master => "a Master",
            Self::Sideways => "a Model B with sideways RAM",
            Self::Plain => "a Model B",
        }
    }

    pub fn columns(self) -> u8 {
        if self == Self::Master { 80 } else { 40 }
    }

    /// What OSBYTE 0 gives on the machines that can run it.
    pub fn systems(self) -> Range<u8> {
        match self {
            Self::Master => 3..6,
            Self::Sideways => 1..2,
            Self::Plain => 1..6,
        }
    }

    /// The banks that stay switched in as a part of its RAM.
    pub fn own_banks(self) -> u8 {
        (self != Self::Plain).into()
    }

    /// Where mode 7 is, unless it is in shadow RAM.
    pub fn teletext(self) -> Option<u16> {
        match self {
            Self::Master => None,
            Self::Sideways => Some(LOW_VIDEO),
            Self::Plain => Some(HIGH_VIDEO),
        }
    }
}

/// `disk` has the sources and constants that say where the story's pages are.
pub(super) fn machine(job: &Job, model: Model, disk: (Vec<Source>, Symbols)) -> Machine {
    let low_ram_end = if model == Model::Master { FONT } else { 0x8000 };
    let video = model.teletext().unwrap_or(BITMAP);
    let crtc_start = if video == LOW_VIDEO { LOW_CRTC_START } else { HIGH_CRTC_START };
    let mut constants = symbols([
        ("MASTER", (model == Model::Master).into()),
        ("OWN_BANKS", model.own_banks().into()),
        ("LOW_RAM_END", low_ram_end.into()),
        ("VIDEO", video.into()),
        ("CRTC_START", crtc_start.into()),
        ("FONT", FONT.into()),
        ("SECTOR", 0x0900),
        ("WATCHDOG", 1),
        ("FUNCTION_KEYS", FUNCTION_KEYS.into()),
        ("DIRECTORY_SECTOR", SaveFile::DIRECTORY),
        ("WHOLE_DISK_SECTORS", saves::WHOLE_DISK_SECTORS),
    ]);
    constants.extend(disk.1);
    let (screen_sources, glyphs) = match model {
        Model::Master => bitmap(job),
        _ => (vec![asm!("bbc/asm/teletext.s")], teletext_glyphs()),
    };
    // What runs while shadow RAM or another bank is switched in comes first, to lie below them.
    let mut sources = vec![asm!("bbc/asm/hardware.s")];
    sources.extend(screen_sources);
    sources.extend([
        asm!("bbc/asm/start.s"),
        asm!("bbc/asm/watchdog.s"),
        asm!("bbc/asm/pages.s"),
        asm!("bbc/asm/banks.s"),
        asm!("bbc/asm/keys.s"),
        asm!("bbc/asm/drive.s"),
        asm!("bbc/asm/story_disk.s"),
    ]);
    sources.extend(slots::sources(saves::whole_disk(&job.analysis.header)));
    sources.push(asm!("bbc/asm/saves.s"));
    sources.extend(disk.0);
    let mut scraps = vec![0x0400..0x0800, 0x0a00..0x0d00];
    let (address, hidden_rows, main) = match model {
        Model::Master => (0x0e00, 10, 0x1900..0xc000),
        Model::Sideways => {
            scraps.push(0x1600..LOW_VIDEO.into());
            (0x1100, 7, 0x4000..0xc000)
        }
        Model::Plain => (0x1100, 7, 0x1600..HIGH_VIDEO.into()),
    };
    Machine {
        sources,
        constants,
        zero_page: 0..0x90,
        main,
        scraps,
        screen: Screen {
            address,
            columns: model.columns(),
            rows: ROWS,
            is_drawn: true,
            hidden_rows,
            glyphs,
            // Mode 3 has two colours, and in mode 7 a change of colour takes a cell.
            palette: None,
            ink: 9,
            paper: 2,
        },
        pictures: false,
        banks: true,
        // The Standard has no number for these machines. This is the Apple IIe's: plain text.
        interpreter_number: 2,
    }
}

fn ascii() -> BTreeMap<char, u8> {
    (b' '..=b'~').map(|code| (code.into(), code)).collect()
}

fn bitmap(job: &Job) -> (Vec<Source>, BTreeMap<char, u8>) {
    let mut codes = ascii();
    codes.extend([('`', b'\''), ('£', b'`')]);
    let characters = &job.analysis.wording().characters;
    let font = Font::new(&Rom { codes, capital_top: 0 }, characters, job.analysis.is_complete());
    let rows = || (0..u16::from(ROWS)).map(|row| (BITMAP + 640 * row).to_le_bytes());
    let sources = vec![
        asm!("bbc/asm/bitmap.s"),
        asm!("parts/mos6502/asm/font.s"),
        Source::bytes("font_recipes", &font.recipes),
        Source::bytes("video_lo", &Vec::from_iter(rows().map(|[low, _]| low))),
        Source::bytes("video_hi", &Vec::from_iter(rows().map(|[_, high]| high))),
    ];
    (sources, font.glyphs)
}

/// The teletext chip's letters cannot be changed. It has arrows and fractions for some of ASCII.
fn teletext_glyphs() -> BTreeMap<char, u8> {
    let stand_ins =
        "[]{}\\~`".chars().zip(*b"()()/-'").map(|(lacking, shown)| (lacking, shown - 32));
    let mut glyphs = ascii();
    glyphs.extend(stand_ins.chain([('£', 0x23), ('#', 0x5f), ('_', 0x60)]));
    glyphs
}
