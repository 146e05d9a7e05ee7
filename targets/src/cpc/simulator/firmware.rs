//! What the loader needs of the firmware, as an English machine gives it, and the keys to hold for
//! a character.

use rustzx_z80::Regs;

use super::board::Board;

pub const JUMP_BLOCK: std::ops::Range<u16> = 0xbb00..0xbe00;
const KM_WAIT_CHAR: u16 = 0xbb06;
const KM_GET_TRANSLATE: u16 = 0xbb2a;
const KM_GET_SHIFT: u16 = 0xbb30;
const TXT_OUTPUT: u16 = 0xbb5a;
const STACK: u16 = 0xbffa;
/// Where AMSDOS keeps the address of its variables, and that address.
const AMSDOS_VARIABLES: [u16; 2] = [0xbe7d, 0xa700];

/// The code of each key, by row and from bit 0: plain, and with Shift.
const PLAIN: &[u8; 80] = b"\xf0\xf3\xf1\x89\x86\x83\x8b\x8a\xf2\xe0\x87\x88\x85\x81\x82\x80\
    \x10[\r]\x84\xff\\\xff^-@p;:/.09oilkm,87uyhjn 65rtgfbv43ewsdcx12\xfcq\ta\xfdz\x0b\n\x08\tXZ\xff\x7f";
const SHIFTED: &[u8; 80] = b"\xf4\xf7\xf5\x89\x86\x83\x8b\x8a\xf6\xe0\x87\x88\x85\x81\x82\x80\
    \x10{\r}\x84\xff`\xff\xa3=|P+*?>_)OILKM<('UYHJN &%RTGFBV$#EWSDCX!\"\xfcQ\tA\xfdZ\x0b\n\x08\tXZ\xff\x7f";
const SHIFT: usize = 21;
const JOYSTICK: std::ops::Range<usize> = 72..79;

/// The held keys of each row as set bits, if the keyboard has `character`.
pub fn matrix(character: char) -> Option<[u8; 10]> {
    let code = match character {
        ' '..='~' => character as u8,
        '\n' => b'\r',
        '\x08' => 0x7f,
        '\x1b' => 0xfc,
        '£' => 0xa3,
        _ => 0xf0 + "↑↓←→".chars().position(|arrow| arrow == character)? as u8,
    };
    let find =
        |codes: &[u8]| (0..codes.len()).find(|at| codes[*at] == code && !JOYSTICK.contains(at));
    let keys = find(PLAIN).map(|key| [key, key]).or_else(|| Some([find(SHIFTED)?, SHIFT]))?;
    let mut rows = [0; 10];
    keys.into_iter().for_each(|key| rows[key / 8] |= 1 << (key % 8));
    Some(rows)
}

/// Leaves the machine as `RUN"` does when it enters a program.
pub(super) fn enter(registers: &mut Regs, board: &mut Board, entry: u16) {
    let [pointer, variables] = AMSDOS_VARIABLES;
    board.load(pointer, &variables.to_le_bytes());
    board.load(variables, &[0; 3]);
    registers.set_sp(STACK);
    registers.set_pc(entry);
}

/// Does the work of the routine at the program counter. An error holds all that was `printed`, if
/// the program now waits for a key.
pub(super) fn call(registers: &mut Regs, printed: &mut String) -> Result<(), String> {
    let argument = registers.get_acc();
    let codes = match registers.get_pc() {
        TXT_OUTPUT => {
            printed.push(argument.into());
            return Ok(());
        }
        KM_GET_TRANSLATE => PLAIN,
        KM_GET_SHIFT => SHIFTED,
        KM_WAIT_CHAR => return Err(printed.clone()),
        address => return Err(format!("the firmware's routine ${address:04X} is not simulated")),
    };
    registers.set_acc(codes.get(usize::from(argument)).copied().unwrap_or(0xff));
    registers.set_hl(0x5a5a);
    Ok(())
}
