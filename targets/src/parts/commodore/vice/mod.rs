//! For tests in VICE: its monitor, and the ROMs of true drives.

pub mod frame;
mod monitor;

use std::path::{Path, PathBuf};

use arcc_assembler::{Cpu, Program, Source, Symbols};

pub use self::monitor::Monitor;
use super::gcr;

/// See `drive_rom.s`.
pub fn own_rom() -> Vec<u8> {
    let mut halves = [0; 32];
    (0..).zip(gcr::CODES).for_each(|(half, code)| halves[usize::from(code)] = half);
    let sources = [asm!("parts/commodore/vice/drive_rom.s"), Source::bytes("halves", &halves)];
    let program = Program::new(Cpu::Mos6502, &sources, &Symbols::new(), &["reset", "interrupt"]);
    let code = program.unwrap().assemble(0xc000, &Symbols::new()).unwrap();
    let mut rom = code.bytes;
    rom.resize(0x4000 - 6, 0);
    rom[0x25c6..][..2].copy_from_slice(&[b'4', b'1' | 0x80]);
    let vectors = ["reset", "reset", "interrupt"].map(|name| code.symbols[name] as u16);
    [rom, vectors.map(u16::to_le_bytes).concat()].concat()
}

/// The file in `$ARCC_FIRMWARE/commodore` whose path starts so, as in `DRIVES/dos1571-`.
pub fn firmware(start: &str) -> PathBuf {
    let root = std::env::var("ARCC_FIRMWARE").expect("ARCC_FIRMWARE names a folder of ROMs");
    let (folder, name) = start.split_once('/').unwrap();
    let files = std::fs::read_dir(Path::new(&root).join("commodore").join(folder)).unwrap();
    let mut files = files.map(Result::unwrap);
    files.find(|file| file.file_name().to_string_lossy().starts_with(name)).expect(start).path()
}
