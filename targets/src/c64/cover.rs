//! The cover as a multicolour screen, which the loaders of disks and tapes show first.

use arcc_assembler::Segment;
use arcc_imgconv::{SectionKind, Target};

use crate::parts::mos6502;
use crate::pipeline::Job;

/// Where the colours wait to be copied to colour RAM, the video matrix, and the bitmap.
pub(super) type Places = [u16; 3];

/// The image loads from the bottom up, so it reaches these last, or never.
pub(super) const ON_DISK: Places = [0xd800, 0xdc00, 0xe000];
/// Below the packed image, which is read whole before any of it is unpacked.
pub(super) const ON_TAPE: Places = [0x1000, 0x0c00, 0x2000];
pub(super) const BITMAP_BYTES: usize = 8000;

/// Empty if there is no cover. The colours come last and fill their four pages, by which a disk's
/// loader knows that the cover is whole.
pub(super) fn segments(job: &Job, [colours, matrix, bitmap]: Places) -> Vec<Segment> {
    let Some(screen) = job.cover(Target::C64, 25) else { return Vec::new() };
    let segment = |address, kind, padding| Segment {
        address,
        bytes: [screen.section(kind), padding].concat(),
    };
    vec![
        segment(bitmap, SectionKind::Bitmap, &[]),
        segment(matrix, SectionKind::Screen, &[]),
        segment(colours, SectionKind::Colour, &[0; 24]),
    ]
}

/// For a tape: a packed image, as the interpreter's is.
pub(super) fn packed(job: &Job) -> Option<Vec<u8>> {
    let segments = Some(segments(job, ON_TAPE)).filter(|segments| !segments.is_empty())?;
    Some(mos6502::pack_segments(segments.iter().map(|part| (part.address, &part.bytes[..]))))
}

/// For `cover.s`.
pub(super) fn constants(
    job: &Job,
    [colours, matrix, bitmap]: Places,
) -> [(&'static str, usize); 6] {
    let screen = job.cover(Target::C64, 25);
    let paper = screen.and_then(|screen| screen.section(SectionKind::Registers).first());
    [
        ("COVER", screen.is_some().into()),
        ("COVER_PAPER", paper.copied().unwrap_or(0).into()),
        ("COVER_COLOURS", colours.into()),
        ("COVER_MATRIX", matrix.into()),
        ("COVER_BANK_BITS", usize::from(!bitmap >> 14)),
        ("COVER_POINTERS", usize::from(matrix >> 6 & 0xf0 | bitmap >> 10 & 8)),
    ]
}
