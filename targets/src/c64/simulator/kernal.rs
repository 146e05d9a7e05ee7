//! A stand-in for the ROMs: the state in which they start a program, an interrupt handler, and
//! the calls to a drive that a disk's first file makes.
//!
//! Every other ROM address stops the CPU, so a program that needs more of a kernal fails loudly.

use std::sync::LazyLock;

use arcc_assembler::{AssemblyError, Cpu, Program, Symbols, symbols};
use mos6502::memory::Bus;

use super::Video;
use super::board::Board;

pub(super) const JAM: u8 = 0x02;
pub(super) const GETIN: u16 = 0xFFE4;
/// Stands for all that a cartridge has the kernal set up; see [`initialise`].
pub(super) const IOINIT: u16 = 0xFF84;
/// An `rts`.
pub(super) const RETURN: u16 = 0xFF9F;
pub(super) const KEY_BUFFER: usize = 0x0277;
pub(super) const KEY_COUNT: usize = 0xC6;
const INPUT_DEVICE: usize = 0x99;
pub(super) const DEVICE: usize = 0xBA;
pub(super) const JUMP_TABLE: std::ops::Range<u16> = 0xFF81..0xFFF6;

const CODE: &[(u16, &[u8])] = &[
    // IRQ: pha; txa; pha; tya; pha; jmp ($0314)    NMI: jmp ($0318)
    (0xE020, &[0x48, 0x8A, 0x48, 0x98, 0x48, 0x6C, 0x14, 0x03, 0x6C, 0x18, 0x03]),
    // The handlers that those lead to: bit $DC0D; pla; tay; pla; tax; pla; rti
    (0xE000, &[0x2C, 0x0D, 0xDC, 0x68, 0xA8, 0x68, 0xAA, 0x68, 0x40]),
    // GETIN: lda #0; ldx $C6; beq done; ldy $0277; ldx #0
    (0xE030, &[0xA9, 0, 0xA6, 0xC6, 0xF0, 19, 0xAC, 0x77, 0x02, 0xA2, 0]),
    // shift: lda $0278,x; sta $0277,x; inx; cpx $C6; bne shift
    (0xE03B, &[0xBD, 0x78, 0x02, 0x9D, 0x77, 0x02, 0xE8, 0xE4, 0xC6, 0xD0, 0xF5]),
    // dec $C6; tya; done: clc; rts
    (0xE046, &[0xC6, 0xC6, 0x98, 0x18, 0x60]),
    // CINT and RESTOR have nothing to add to IOINIT, and SCNKEY has no keys to find.
    (0xFF81, &[0x60]),
    (0xFF8A, &[0x60]),
    (RETURN, &[0x60]),
    (GETIN, &[0x4C, 0x30, 0xE0]),
    (0xFFFA, &[0x28, 0xE0, 0x00, 0xF0, 0x20, 0xE0]),
];

/// Only a loader may call these, since a cartridge that has hooked them would spoil a running game.
pub(super) const DRIVE_CALLS: [(u16, &str); 8] = [
    (0xFF90, "kernal_setmsg"),
    (0xFFBA, "kernal_setlfs"),
    (0xFFBD, "kernal_setnam"),
    (0xFFC0, "kernal_open"),
    (0xFFC6, "kernal_chkin"),
    (0xFFCF, "kernal_chrin"),
    (0xFFD5, "kernal_load"),
    (0xFFE7, "kernal_clall"),
];
const ROM_START: u16 = 0xE000;
const DRIVE_CODE: u16 = 0xED00;

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut rom = vec![JAM; 0x2000];
    let fixed = CODE.iter().map(|&(start, code)| (start, code.to_vec()));
    for (start, code) in fixed.chain(drive_code().unwrap_or_default()) {
        rom[usize::from(start - ROM_START)..][..code.len()].copy_from_slice(&code);
    }
    rom
});

/// `kernal.s` and the jumps to it, by their addresses.
fn drive_code() -> Result<Vec<(u16, Vec<u8>)>, AssemblyError> {
    let sources = [
        asm!("c64/simulator/kernal.s"),
        asm!("parts/commodore/asm/cia_port.s"),
        asm!("parts/commodore/asm/serial.s"),
    ];
    let unset = ["LOADER", "KERNAL_BUS", "RASTER_SPLIT", "FAST_LOADER"].map(|name| (name, 0));
    let constants = symbols(unset.into_iter().chain([("VIDEO_BANK_BITS", 3)]));
    let program =
        Program::new(Cpu::Mos6502, &sources, &constants, &DRIVE_CALLS.map(|call| call.1))?;
    let code = program.assemble(DRIVE_CODE, &Symbols::new())?;
    let jumps = DRIVE_CALLS.map(|(entry, name)| {
        (entry, [&[0x4C], &(code.symbols[name] as u16).to_le_bytes()[..]].concat())
    });
    Ok(jumps.into_iter().chain([(DRIVE_CODE, code.bytes)]).collect())
}

pub(super) fn read(address: u16) -> u8 {
    ROM[usize::from(address - ROM_START)]
}

/// Every row of a glyph in the stand-in character ROM is its own screen code.
pub(super) fn glyph_row(address: u16) -> u8 {
    (address >> 3) as u8
}

/// Sets the chips as they are at BASIC's prompt, with the timer interrupt running.
pub(super) fn initialise(board: &mut Board) {
    let writes = [
        (0x0001, 0x37),
        (0x0000, 0x2F),
        (0xD011, 0x1B),
        (0xD016, 0xC8),
        (0xD018, 0x15),
        (0xD020, 14),
        (0xD021, 6),
        (0xDC00, 0x7F),
        (0xDC02, 0xFF),
        (0xDC04, 0x25),
        (0xDC05, 0x40),
        (0xDC0D, 0x81),
        (0xDC0E, 0x11),
        (0xDD00, 0x07),
        (0xDD02, 0x3F),
    ];
    writes.into_iter().for_each(|(address, value)| board.set_byte(address, value));
    board.load(0x0314, &[0x00, 0xE0, 0x00, 0xF0, 0x08, 0xE0]);
    board.ram[0x0400..0x07E8].fill(b' ');
    board.ram[KEY_COUNT] = 0;
    board.ram[INPUT_DEVICE] = 0;
    board.ram[0x02A6] = u8::from(board.vic.video == Video::Pal);
}
