//! The cover as a multicolour screen, which the loaders of disks and tapes show first.

use arcc_imgconv::{SectionKind, Target};

use crate::parts::mos6502;
use crate::pipeline::Job;

/// Where the colours wait to be copied to colour RAM, the video matrix, and the bitmap.
pub(super) type Places = [u16; 3];

/// Below the packed image, which is read whole before any of it is unpacked.
pub(super) const ON_TAPE: Places = [0x1000, 0x0c00, 0x2000];
pub(super) const BITMAP_BYTES: usize = 8000;

/// A packed image, as the interpreter's is.
pub(super) fn packed(job: &Job, places: Places) -> Option<Vec<u8>> {
    let screen = job.cover(Target::C64, 25)?;
    let kinds = [SectionKind::Colour, SectionKind::Screen, SectionKind::Bitmap];
    Some(mos6502::pack_segments(places.into_iter().zip(kinds.map(|kind| screen.section(kind)))))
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
