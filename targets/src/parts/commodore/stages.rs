//! A boot file in two stages: a start that runs where the machine loaded it, and a loader that the
//! start moves out of the image's way.

use arcc_assembler::{AssemblyError, Cpu, Program, Source, Symbols, symbols};

use crate::parts::mos6502::{Fitted, IMAGE_VERSION};

/// Where it runs, and its sources.
pub type Stage<'a> = (u16, &'a [Source]);

/// A loader for an image that is in RAM already, at `PACKED_START`.
pub fn in_place() -> [Source; 3] {
    [
        asm!("parts/mos6502/asm/unpack.s"),
        asm!("parts/mos6502/asm/segments.s"),
        asm!("parts/mos6502/asm/in_place.s"),
    ]
}

/// Gives the start, which ends in the loader's bytes under the label `loader`, and knows its labels.
/// Both have the layer's constants, unless `constants` has another value.
pub fn assemble(
    fitted: &Fitted,
    constants: &[(&str, usize)],
    (origin, start): Stage,
    (address, loader): Stage,
) -> Result<Vec<u8>, AssemblyError> {
    let shared = [
        ("LOADER", 1),
        ("RASTER_SPLIT", 0),
        ("IMAGE_VERSION", IMAGE_VERSION.into()),
        ("ENTRY", fitted.interpreter.entry.into()),
        ("LOADER_START", address.into()),
    ];
    let mut all = fitted.machine.constants.clone();
    all.extend(symbols(shared.iter().chain(constants).copied()));
    let roots = ["load", "loader_return", "drive_choose"];
    let loader =
        Program::new(Cpu::Mos6502, loader, &all, &roots)?.assemble(address, &Symbols::new())?;
    all.extend(loader.symbols.into_iter().filter(|(name, _)| !name.contains('.')));
    all.insert("LOADER_LENGTH".into(), loader.bytes.len() as i32);
    let start = [start, &[Source::bytes("loader", &loader.bytes)]].concat();
    let start = Program::new(Cpu::Mos6502, &start, &all, &["start"])?;
    Ok(start.assemble(origin, &Symbols::new())?.bytes)
}
