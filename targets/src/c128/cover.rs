//! The cover, as the first segment of an image: code that shows it, and then each section from the
//! start of a page. Once it has been shown, the interpreter loads over it.

use arcc_assembler::{AssemblyError, Cpu, Program, Segment, Source, Symbols};
use arcc_imgconv::{SectionKind, Target};

use super::layer::{self, BITMAP_ROWS};
use crate::pipeline::Job;

pub(super) const START: usize = 0x4000;
const CODE_BYTES: usize = 0x200;

fn sections(job: &Job, format: Target) -> Option<Vec<Vec<u8>>> {
    use SectionKind::{Attributes, Bitmap, Colour, Registers, Screen};
    let (rows, kinds) = match format {
        Target::Vdc => (BITMAP_ROWS, &[Bitmap, Attributes][..]),
        _ => (25, &[Bitmap, Screen, Colour, Registers][..]),
    };
    let screen = job.cover(format, rows)?;
    let padded = |&kind| {
        let mut bytes = screen.section(kind).to_vec();
        bytes.resize(bytes.len().next_multiple_of(256), 0);
        bytes
    };
    Some(kinds.iter().map(padded).collect())
}

/// The address after its last byte, if there is a cover.
pub(super) fn end(job: &Job, format: Target) -> Option<usize> {
    Some(START + CODE_BYTES + sections(job, format)?.concat().len())
}

/// Empty if there is no cover.
pub(super) fn segments(job: &Job, format: Target) -> Result<Vec<Segment>, AssemblyError> {
    let Some(sections) = sections(job, format) else { return Ok(Vec::new()) };
    let (mut constants, mut next) = (layer::shared_constants(), START + CODE_BYTES);
    for (index, section) in sections.iter().enumerate() {
        constants.insert(format!("SECTION_{index}"), next as i32);
        next += section.len();
    }
    let [show, chip] = match format {
        Target::Vdc => [asm!("c128/asm/boot/wide_cover.s"), asm!("c128/asm/vdc.s")],
        _ => [asm!("c128/asm/boot/narrow_cover.s"), asm!("c128/asm/common.s")],
    };
    let end = Source::new("end", "@assert @here <= SECTION_0\n");
    let sources = [show, asm!("c128/asm/memory.s"), chip, end];
    let program = Program::new(Cpu::Mos6502, &sources, &constants, &["show"])?;
    let mut bytes = program.assemble(START as u16, &Symbols::new())?.bytes;
    bytes.resize(CODE_BYTES, 0);
    bytes.extend(sections.concat());
    Ok(vec![Segment { address: START as u16, bytes }])
}
