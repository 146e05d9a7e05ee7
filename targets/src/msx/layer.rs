//! The MSX's memory map and screens. RAM is in all four pages, and the BIOS or the cartridge comes
//! in only for a moment.
//!
//! ```text
//! $0000 the interrupt, the cartridge's switch and the font; the rest of the interpreter
//!       the stack
//!       the story's resident pages
//!       spare pages: the cache, and on an MSX1 the stash
//!       the buffers for sectors
//! $DE00 the disk ROM's and the BIOS's own memory
//! ```
//!
//! An MSX2 keeps the stash, and what it has read of a disk, in video memory above its screen.

use arcc_assembler::{Source, Symbols, symbols};
use arcc_disk_images::fat::SECTOR_SIZE;
use arcc_imgconv::Target;
use arcc_interp_z80::{Machine, PAGE};
use arcc_story_analysis::save;

use super::art;
use crate::Release;
use crate::parts::font::narrow::{self, Glyph};
use crate::pipeline::Job;

pub const ROWS: u8 = 24;
/// A disk ROM with two drives leaves the RAM below this.
pub const RAM_END: usize = 0xde00;
/// The pixels of a line that a glyph's cell covers.
pub const CELL_BITS: u8 = 0xfc;
/// 128K of video memory, less the 24K of screen 5.
const STORE_PAGES: usize = 416;
/// Before the names of the MSX2's labels, in a release that has an MSX1's too.
pub const MSX2_PREFIX: &str = "msx2.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Msx1,
    Msx2,
}

impl Model {
    pub fn format(self) -> Target {
        if self == Self::Msx1 { Target::Ms1 } else { Target::Ms2 }
    }

    pub(super) fn columns(self, band_rows: u8) -> u8 {
        if self == Self::Msx2 && band_rows == 0 { 80 } else { 42 }
    }

    /// The release with this model's labels and width.
    pub fn view(self, release: &Release) -> Release {
        let mut view = release.clone();
        let own = |(name, &address): (&String, _)| {
            Some((name.strip_prefix(MSX2_PREFIX)?.to_owned(), address))
        };
        let symbols: crate::Symbols = release.symbols.iter().filter_map(own).collect();
        if self == Self::Msx2 && !symbols.is_empty() {
            (view.symbols, view.columns) = (symbols, self.columns(release.band_rows));
            view.reference.columns = view.columns;
        }
        view
    }
}

/// All but the medium's own routines, which the caller adds. Its buffers take `buffer_sectors`.
pub(super) fn machine(job: &Job, model: Model, buffer_sectors: usize) -> Machine {
    let (columns, rows) = (model.columns(job.band_rows), ROWS - job.band_rows);
    let extras = &job.analysis.codec.charset.extras;
    let buffers = RAM_END - buffer_sectors * SECTOR_SIZE;
    let picture_bytes = art::stream_bytes(model);
    let text_bytes = usize::from(rows) * (2 * usize::from(columns) + 7);
    let save_sectors = save::longest(&job.analysis.header).div_ceil(SECTOR_SIZE);
    let mut fast = vec![
        asm!("msx/asm/screen/vdp.z80"),
        asm!("msx/asm/screen/text.z80"),
        asm!("msx/asm/store/shared.z80"),
        asm!("msx/asm/store/drive.z80"),
        asm!("msx/asm/store/fat.z80"),
        asm!("msx/asm/store/files.z80"),
        asm!("parts/z80/asm/key_ring.z80"),
        asm!("parts/z80/asm/extra_glyph.z80"),
        asm!("parts/z80/asm/picture_table.z80"),
        asm!("parts/z80/asm/dialogue.z80"),
        asm!("parts/save_texts.asm"),
    ];
    fast.extend(screen(model, columns));
    fast.extend((model == Model::Msx2).then(|| asm!("msx/asm/store/video.z80")));
    Machine {
        first: vec![system(), asm!("msx/asm/machine.z80"), font(extras)],
        fast,
        constants: symbols([
            ("MSX2", (model == Model::Msx2).into()),
            ("DRAWS_RUNS", 1),
            ("BAND_ROWS", job.band_rows.into()),
            ("EXTRA_GLYPHS", extras.len()),
            ("UNDERLINED", underlined(extras)),
            ("PICTURE_BYTES", picture_bytes),
            ("TEXT_BYTES", text_bytes),
            ("TRANSFER_BUFFER", buffers),
            ("CLUSTER_LIST_BYTES", 2 * (save_sectors + 1)),
            ("FIRST_VOLUME_SECTOR", first_volume_sector(job)),
        ]),
        main: 0..buffers,
        bank_pages: if model == Model::Msx2 { STORE_PAGES } else { 0 },
        sector_pages: Some(SECTOR_SIZE / PAGE),
        columns,
        rows,
        ink: 9,
        paper: 2,
        // The Standard has no number for the MSX. Stories expect 40 columns of the C64's, and 80 of
        // the C128's.
        interpreter_number: if columns == 80 { 7 } else { 8 },
        pictures: art::packed(job, model),
        ..Machine::default()
    }
}

/// A medium lacks the sectors before it, which hold only dynamic memory.
pub(super) fn first_volume_sector(job: &Job) -> usize {
    usize::from(job.analysis.header.static_base) / SECTOR_SIZE
}

/// A part of the start-up: the code that `root` leads to, for the address `origin`.
pub(super) fn boot_code(
    source: Source,
    constants: &Symbols,
    root: &str,
    origin: u16,
) -> Result<Vec<u8>, arcc_assembler::AssemblyError> {
    let sources = [system(), source, asm!("msx/asm/boot/excuse.z80")];
    crate::parts::z80::assemble(&sources, constants, root, origin)
}

fn system() -> Source {
    asm!("msx/asm/system.z80")
}

fn screen(model: Model, columns: u8) -> Vec<Source> {
    let graphic_5 = asm!("msx/asm/screen/graphic_5.z80");
    match (model, columns) {
        (Model::Msx1, _) => {
            vec![asm!("msx/asm/screen/graphic_2.z80"), asm!("msx/asm/screen/text_2.z80")]
        }
        (Model::Msx2, 80) => vec![graphic_5, asm!("msx/asm/screen/text_80.z80")],
        (Model::Msx2, _) => vec![pixel_bytes(), graphic_5, asm!("msx/asm/screen/text_5.z80")],
    }
}

/// ASCII from the space, then the story's extra characters.
pub(super) fn glyphs(extras: &[char]) -> Vec<Glyph> {
    (' '..='~').chain(extras.iter().copied()).map(narrow::glyph).collect()
}

/// How many glyphs have an underlined copy, in the room that the others leave.
fn underlined(extras: &[char]) -> usize {
    let count = glyphs(extras).len();
    count.min(PAGE.saturating_sub(count))
}

/// A page for each of the glyphs' lines.
fn font(extras: &[char]) -> Source {
    let mut glyphs = glyphs(extras);
    let copies = glyphs.len()..;
    glyphs.extend_from_within(..underlined(extras));
    glyphs[copies].iter_mut().for_each(|glyph| glyph[7] = CELL_BITS);
    glyphs.resize(PAGE, Glyph::default());
    let lines = (0..8).flat_map(|line| glyphs.iter().map(move |glyph| glyph[line]));
    page_aligned("font", &Vec::from_iter(lines))
}

/// For screen 5: at the offset of each line of a glyph, its three bytes.
fn pixel_bytes() -> Source {
    let byte = |at: u8| {
        let pair = (at & CELL_BITS) << (2 * (at & 3)) >> 6;
        (pair >> 1) * 0xf0 + (pair & 1) * 0x0f
    };
    page_aligned("pixel_bytes", &Vec::from_iter((0..=u8::MAX).map(byte)))
}

fn page_aligned(label: &str, bytes: &[u8]) -> Source {
    let mut source = Source::bytes(label, bytes);
    source.text.to_mut().insert_str(0, "@align 256\n");
    source
}
