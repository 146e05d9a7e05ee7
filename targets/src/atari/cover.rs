//! The cover in mode E, with four colours for each strip of eight lines as the band has.

use arcc_assembler::{AssemblyError, Source};
use arcc_imgconv::{Screen, SectionKind};

use super::boot;
use super::layer::{BITMAP_LINE, INTERRUPT, LOAD_ADDRESS};
use crate::parts::mos6502;

pub(super) const ROWS: u8 = 24;
/// Where the loader puts the code and the packed picture.
pub(super) const PAGE: u8 = 0x2f;
const LIST: u16 = 0x0900;
/// Not at the start of a page: the interrupt indexes from just below, and has no cycle to spare.
const COLOURS: u16 = 0x0a10;
/// ANTIC cannot count across a 4K boundary, so a line must start on the one that the bitmap spans.
const BITMAP: u16 = 0x2000 - 102 * LINE_BYTES;
const LINE_BYTES: u16 = 40;

/// Whole pages, which unpack and show themselves when their first byte is called.
pub(super) fn pages(screen: &Screen) -> Result<Vec<u8>, AssemblyError> {
    let strips = screen.section(SectionKind::LineTable).chunks(8 * 4);
    // Black follows the last strip.
    let colours: Vec<u8> = strips.flat_map(|strip| &strip[..4]).chain(&[0; 4]).copied().collect();
    let image = mos6502::pack_segments([
        (LIST, &display_list()[..]),
        (COLOURS, &colours),
        (BITMAP, screen.section(SectionKind::Bitmap)),
    ]);
    let parts = vec![
        asm!("atari/asm/boot/cover.s"),
        asm!("atari/asm/strips.s"),
        asm!("atari/asm/boot/cover_show.s"),
        asm!("parts/mos6502/asm/unpack.s"),
        asm!("parts/mos6502/asm/segments.s"),
        Source::bytes("cover_image", &image),
    ];
    let constants = [("COVER_LIST", LIST.into()), ("BAND_COLOURS", COLOURS.into()), ("LOADER", 0)];
    let origin = u16::from(PAGE) << 8;
    let mut pages = boot::assemble(origin..origin, parts, &constants)?;
    pages.resize(pages.len().next_multiple_of(256), 0);
    Ok(pages)
}

/// It starts on the band's first line, so that the band's interrupt serves.
fn display_list() -> Vec<u8> {
    let mut list = vec![0x70, 0x70, 0x30 | INTERRUPT];
    for line in 0..8 * u16::from(ROWS) {
        let mode = BITMAP_LINE | if line % 8 == 7 { INTERRUPT } else { 0 };
        match BITMAP + line * LINE_BYTES {
            address @ (BITMAP | 0x2000) => {
                list.extend([mode | LOAD_ADDRESS].into_iter().chain(address.to_le_bytes()));
            }
            _ => list.push(mode),
        }
    }
    // Jump, and wait for the next frame.
    list.extend([0x01 | LOAD_ADDRESS].into_iter().chain(LIST.to_le_bytes()));
    list
}
