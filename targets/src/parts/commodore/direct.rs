//! Saves on a paged story's own disk, without DOS's slow way to files: see `asm/direct/files.s`.
//!
//! That code lies on the disk, and is in RAM only during a dialogue. So it is assembled by itself,
//! with the interpreter's labels.

use arcc_assembler::{AssemblyError, Cpu, Program, Source, Symbols, symbols};
use arcc_disk_images::cbm::{BLOCK_SIZE, DiskKind};
use arcc_interp_6502::Interpreter;

use super::fast;

/// One for `stage.s`, and the rest for the code that it brings in.
pub(super) const BLOCKS: usize = 5;
/// Any page will do for code that runs in any.
const STAGE: u16 = 0xff00;

/// Gives the sectors for these tracks and sector numbers, and tells the interpreter of them. There
/// are none if there are too few places, or if the interpreter has no use for them.
pub(super) fn bind(
    interpreter: &mut Interpreter,
    kind: DiskKind,
    places: &[(u8, u8)],
) -> Result<Vec<u8>, AssemblyError> {
    interpreter.fill("direct_place", &[0, 0]);
    let origin = interpreter.symbols.get("direct_place").and(interpreter.symbols.get("file_begin"));
    let (Some(&origin), BLOCKS) = (origin, places.len()) else { return Ok(Vec::new()) };
    let first = kind.first_directory_block();
    let writes = fast::writes(kind) && interpreter.symbols.contains_key("save_write");
    let mut constants = interpreter.symbols.clone();
    constants.extend(symbols([
        ("DIRECT_BLOCKS", BLOCKS),
        ("DIRECT_WRITES", writes.into()),
        ("DIRECTORY_TRACK", first.track.into()),
        ("DIRECTORY_SECTOR", first.sector.into()),
    ]));
    let assemble = |sources: &[Source], constants: &Symbols, root, origin| {
        Program::new(Cpu::Mos6502, sources, constants, &[root])?.assemble(origin, &Symbols::new())
    };
    let each = places.iter().enumerate().skip(1).map(|(index, (track, sector))| {
        format!("@defn TRACK_{index}, {track}\n@defn SECTOR_{index}, {sector}\n")
    });
    let stage = [
        Source::new("places", each.collect::<String>()),
        asm!("parts/commodore/asm/direct/stage.s"),
    ];
    let stage = assemble(&stage, &constants, "stage", STAGE)?;
    let code = [
        asm!("parts/commodore/asm/direct/files.s"),
        asm!("parts/commodore/asm/direct/writing.s"),
        asm!("parts/commodore/asm/direct/sectors.s"),
        Source::new("end", "@assert @here <= file_begin + DIRECT_BYTES\n"),
    ];
    let code = assemble(&code, &stage.symbols, "direct_entries", origin as u16)?.bytes;
    let mut sectors = stage.bytes;
    sectors.resize(BLOCK_SIZE, 0);
    sectors.extend(code);
    sectors.resize(BLOCKS * BLOCK_SIZE, 0);
    interpreter.fill("direct_place", &[places[0].0, places[0].1]);
    Ok(sectors)
}
