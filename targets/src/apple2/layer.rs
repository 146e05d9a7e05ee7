//! The Apple IIe: the memory map, and fitting the interpreter into it.
//!
//! The ROM is switched out for good. The story's other pages, and the pictures, lie in auxiliary
//! memory from $0800 up, as far as that goes.
//!
//! ```text
//! $0000 zero page    $00f0 the driver's   $0100 a copy loop, then the CPU stack
//! $0200 the driver's buffers              $0400 the text page, or scrap beside the bitmap
//! $0800 the loader, and then one sector   $0900 scrap     $0a00 the driver
//! then               code, variables, free pages and the story, up to $c000. With the bitmap
//!                    these start at $4000, and $1000 has half of a picture, or scrap
//! $d000 bank 2: scrap, and the core's text rows at the top      bank 1: the other half of a picture
//! ```

use arcc_assembler::{Source, symbols};
use arcc_disk_images::disk2::{Disk, SECTOR_BYTES as PAGE};
use arcc_interp_6502::Options;
use arcc_interp_6502::machine::{Machine, Screen};

use super::blocks::{self, FIRST_FREE};
use super::boot::Driver;
use super::display::{BITMAP, Display, ROWS};
use crate::Error;
use crate::parts::mos6502::{self, Fitted, pictures};
use crate::parts::slots::{self, Sectors};
use crate::pipeline::Job;

const FIRST_AUXILIARY_PAGE: u8 = 0x08;
pub(super) const BITMAP_PAGES: std::ops::Range<u8> = 0x20..0x40;
const MAIN_HALF: u32 = 0x1000;
const BAND_ROW_BYTES: u32 = 8 * 40;
const HIDDEN_ROWS: u8 = 14;
const VECTORS: u16 = 0xfffa;
/// A cache that is filled from auxiliary memory in 4 ms a page hardly shows at this size.
const LEAST_QUICK_CACHE: u32 = 32 * PAGE as u32;
/// More pages than the interpreter can leave of main memory.
const MOST_RESIDENT_PAGES: usize = 140;

/// The places for stored pages, where $c0 to $cf stand for the other bank at $d000.
pub(super) fn auxiliary_pages(display: Display) -> impl Iterator<Item = u8> {
    let is_free = move |page: &u8| !(display.is_bitmap() && BITMAP_PAGES.contains(page));
    (FIRST_AUXILIARY_PAGE..=0xff).filter(is_free)
}

/// Keeps the whole story in the two memories if it can, so that no turn waits for the motor.
pub(super) fn fit(job: &Job, display: Display, driver: &Driver) -> Result<Fitted, Error> {
    let machine = machine(job, display, driver);
    let options = Options { quick_loading: true, ..mos6502::paged_options(job) };
    let places = auxiliary_pages(display).count();
    let dynamic = usize::from(job.analysis.header.static_base).div_ceil(PAGE);
    let resident = job.analysis.story.len().div_ceil(PAGE).saturating_sub(places);
    if resident <= if job.request.force_paging { dynamic } else { MOST_RESIDENT_PAGES } {
        let medium_pages = Some((places + dynamic) as u16);
        let quick = Options { medium_pages, quick_storage: true, ..options };
        let is_roomy = |fitted: &Fitted| {
            resident <= dynamic || fitted.interpreter.usage.page_cache >= LEAST_QUICK_CACHE
        };
        if let Some(fitted) = Fitted::new(job, machine.clone(), &quick).ok().filter(is_roomy) {
            return Ok(fitted);
        }
    }
    Fitted::new(job, machine, &options)
}

fn machine(job: &Job, display: Display, driver: &Driver) -> Machine {
    let (glyphs, rows) = (display.glyphs(job), ROWS - job.band_rows);
    let (screen_sources, mut constants) = display.layer(&glyphs);
    let mut picture_pages = 0;
    let table = pictures::table(job.streams().into_iter().map(|(id, data)| {
        let first = picture_pages;
        picture_pages += data.len().div_ceil(PAGE);
        (id, first.to_string(), 0)
    }));
    let places = auxiliary_pages(display).count();
    let most_on_disk =
        (job.analysis.story.len().div_ceil(PAGE) + picture_pages).saturating_sub(places);
    constants.extend(driver.symbols());
    constants.extend(symbols([
        ("BAND_ROWS", job.band_rows.into()),
        ("CELLS", usize::from(rows) * usize::from(display.columns())),
        ("MAIN_HALF", MAIN_HALF as usize),
        ("FIRST_AUXILIARY_PAGE", FIRST_AUXILIARY_PAGE.into()),
        ("AUXILIARY_PAGES", places),
        ("DISK_PAGES", most_on_disk),
        ("FIRST_PAGE_BLOCK", FIRST_FREE),
        ("DIRECTORY_SECTOR", Disk::DIRECTORY),
        ("PICTURE_ZP", 0xe4),
        ("UNPACK_ZP", 0xe6),
        ("LOADER", 0),
    ]));

    let mut sources = vec![
        asm!("apple2/asm/hardware.s"),
        asm!("apple2/asm/start.s"),
        asm!("apple2/asm/keys.s"),
        asm!("apple2/asm/store.s"),
        Source::bytes("page_sums", &vec![0; most_on_disk]),
    ];
    sources.extend(screen_sources);
    if job.band_rows > 0 {
        sources.extend([asm!("parts/mos6502/asm/unpack_quickly.s")].into_iter().chain(table));
        sources.push(asm!("apple2/asm/band.s"));
    }
    sources.extend(slots::sources(blocks::slots_from(FIRST_FREE, &job.analysis.header)));
    sources.push(asm!("apple2/asm/saves.s"));

    let matrix = VECTORS - u16::from(rows + HIDDEN_ROWS) * u16::from(display.columns());
    let mut scraps = vec![0x0900..0x0a00, 0xd000..matrix.into()];
    let mut main = driver.end()..0xc000;
    if display.is_bitmap() {
        let half_end = MAIN_HALF + BAND_ROW_BYTES * u32::from(job.band_rows);
        scraps.extend([0x0400..0x0800, driver.end()..MAIN_HALF, half_end..BITMAP as u32]);
        main.start = u32::from(BITMAP_PAGES.end) << 8;
    }
    Machine {
        sources,
        constants,
        zero_page: 0x00..0xe4,
        main,
        scraps,
        screen: Screen {
            address: matrix,
            is_drawn: true,
            columns: display.columns(),
            rows,
            hidden_rows: HIDDEN_ROWS,
            glyphs,
            palette: None,
            ink: 9,
            paper: 2,
        },
        pictures: job.band_rows > 0,
        banks: false,
        interpreter_number: 2,
    }
}
