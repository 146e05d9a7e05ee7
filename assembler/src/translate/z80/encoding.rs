//! A mnemonic and its operands to an opcode.

use super::operand::Operand::{self, *};
use super::operand::{A, AT_HL, C, DE, HL, SP};
use crate::translate::output::Field::{self, Branch, Byte, Word};
use crate::translate::output::Value;

/// One of the sets of 256 opcodes.
#[derive(Debug, Clone, Copy)]
pub(super) enum Page {
    Main,
    /// The main page, where an index prefix has no effect.
    Unindexed,
    Bits,
    Extended,
}
use Page::{Bits, Extended, Main, Unindexed};

impl Page {
    pub fn prefix(self) -> &'static [u8] {
        match self {
            Main | Unindexed => &[],
            Bits => &[0xcb],
            Extended => &[0xed],
        }
    }

    fn alone<'a>(self, opcode: u8) -> Option<Encoding<'a>> {
        Some(Encoding { page: self, opcode, argument: None })
    }

    fn with(self, opcode: u8, field: Field, value: &Value) -> Option<Encoding<'_>> {
        Some(Encoding { page: self, opcode, argument: Some((field, value)) })
    }
}

pub(super) struct Encoding<'a> {
    pub page: Page,
    pub opcode: u8,
    pub argument: Option<(Field, &'a Value)>,
}

/// Each in the order of its number in the opcode.
const ARITHMETIC: [&str; 8] = ["add", "adc", "sub", "sbc", "and", "xor", "or", "cp"];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];

const OTHERS: [&str; 18] = [
    "ld", "call", "jr", "jp", "ret", "inc", "dec", "push", "pop", "ex", "djnz", "in", "out", "bit",
    "res", "set", "rst", "im",
];

pub(super) fn is_mnemonic(name: &str) -> bool {
    [&OTHERS[..], &ARITHMETIC, &SHIFTS].iter().any(|group| group.contains(&name))
        || bare(name).is_some()
}

#[rustfmt::skip]
fn bare(mnemonic: &str) -> Option<Encoding<'static>> {
    let main = |opcode| Main.alone(opcode);
    let extended = |opcode| Extended.alone(opcode);
    match mnemonic {
        "nop" => main(0x00), "halt" => main(0x76), "di" => main(0xf3), "ei" => main(0xfb),
        "rlca" => main(0x07), "rrca" => main(0x0f), "rla" => main(0x17), "rra" => main(0x1f),
        "daa" => main(0x27), "cpl" => main(0x2f), "scf" => main(0x37), "ccf" => main(0x3f),
        "ret" => main(0xc9), "exx" => main(0xd9),
        "neg" => extended(0x44), "retn" => extended(0x45), "reti" => extended(0x4d),
        "rrd" => extended(0x67), "rld" => extended(0x6f),
        "ldi" => extended(0xa0), "ldd" => extended(0xa8), "ldir" => extended(0xb0), "lddr" => extended(0xb8),
        "cpi" => extended(0xa1), "cpd" => extended(0xa9), "cpir" => extended(0xb1), "cpdr" => extended(0xb9),
        "ini" => extended(0xa2), "ind" => extended(0xaa), "inir" => extended(0xb2), "indr" => extended(0xba),
        "outi" => extended(0xa3), "outd" => extended(0xab), "otir" => extended(0xb3), "otdr" => extended(0xbb),
        _ => None,
    }
}

/// An instruction whose first operand, `number`, is part of the opcode.
pub(super) fn numbered<'a>(mnemonic: &str, number: i32, rest: &[Operand]) -> Option<Encoding<'a>> {
    match (mnemonic, u8::try_from(number).ok()?, rest) {
        ("bit", bit @ 0..8, [Register(r)]) => Bits.alone(0x40 | bit << 3 | r),
        ("res", bit @ 0..8, [Register(r)]) => Bits.alone(0x80 | bit << 3 | r),
        ("set", bit @ 0..8, [Register(r)]) => Bits.alone(0xc0 | bit << 3 | r),
        ("rst", address, []) if address & !0x38 == 0 => Main.alone(0xc7 | address),
        ("im", mode @ 0..3, []) => Extended.alone([0x46, 0x56, 0x5e][usize::from(mode)]),
        _ => None,
    }
}

pub(super) fn encode<'a>(mnemonic: &str, operands: &'a [Operand]) -> Option<Encoding<'a>> {
    let number_in = |group: [&str; 8]| Some(group.iter().position(|&m| m == mnemonic)? as u8);
    match (mnemonic, operands) {
        (_, []) => bare(mnemonic),
        ("ld", [to, from]) => load(to, from),
        ("jp" | "jr" | "djnz" | "call" | "ret", _) => jump(mnemonic, operands),
        ("inc", [Register(r)]) => Main.alone(0x04 | r << 3),
        ("dec", [Register(r)]) => Main.alone(0x05 | r << 3),
        ("inc", [Pair(p)]) => Main.alone(0x03 | p << 4),
        ("dec", [Pair(p)]) => Main.alone(0x0b | p << 4),
        ("add", [Pair(HL), Pair(p)]) => Main.alone(0x09 | p << 4),
        ("adc", [Pair(HL), Pair(p)]) => Extended.alone(0x4a | p << 4),
        ("sbc", [Pair(HL), Pair(p)]) => Extended.alone(0x42 | p << 4),
        ("push", [Pair(p @ ..SP)]) => Main.alone(0xc5 | p << 4),
        ("pop", [Pair(p @ ..SP)]) => Main.alone(0xc1 | p << 4),
        ("push", [Af]) => Main.alone(0xf5),
        ("pop", [Af]) => Main.alone(0xf1),
        ("ex", [Af, OtherAf]) => Main.alone(0x08),
        ("ex", [Pair(DE), Pair(HL)]) => Unindexed.alone(0xeb),
        ("ex", [AtPair(SP), Pair(HL)]) => Main.alone(0xe3),
        ("in", [Register(A), At(port)]) => Main.with(0xdb, Byte, port),
        ("out", [At(port), Register(A)]) => Main.with(0xd3, Byte, port),
        ("in", [Register(r), AtC]) if *r != AT_HL => Extended.alone(0x40 | r << 3),
        ("out", [AtC, Register(r)]) if *r != AT_HL => Extended.alone(0x41 | r << 3),
        (_, [Register(r)]) if SHIFTS.contains(&mnemonic) => Bits.alone(number_in(SHIFTS)? << 3 | r),
        (_, [Register(r)] | [Register(A), Register(r)]) => {
            Main.alone(0x80 | number_in(ARITHMETIC)? << 3 | r)
        }
        (_, [Number(n)] | [Register(A), Number(n)]) => {
            Main.with(0xc6 | number_in(ARITHMETIC)? << 3, Byte, n)
        }
        _ => None,
    }
}

fn load<'a>(to: &'a Operand, from: &'a Operand) -> Option<Encoding<'a>> {
    match (to, from) {
        (Register(AT_HL), Register(AT_HL)) => None,
        (Register(to), Register(from)) => Main.alone(0x40 | to << 3 | from),
        (Register(r), Number(n)) | (Register(r @ AT_HL), At(n)) => {
            Main.with(0x06 | r << 3, Byte, n)
        }
        (Register(A), At(address)) => Main.with(0x3a, Word, address),
        (At(address), Register(A)) => Main.with(0x32, Word, address),
        (Register(A), AtPair(p @ ..HL)) => Main.alone(0x0a | p << 4),
        (AtPair(p @ ..HL), Register(A)) => Main.alone(0x02 | p << 4),
        (Register(A), Special(s)) => Extended.alone(0x57 | s << 3),
        (Special(s), Register(A)) => Extended.alone(0x47 | s << 3),
        (Pair(p), Number(n)) => Main.with(0x01 | p << 4, Word, n),
        (Pair(HL), At(address)) => Main.with(0x2a, Word, address),
        (At(address), Pair(HL)) => Main.with(0x22, Word, address),
        (Pair(p), At(address)) => Extended.with(0x4b | p << 4, Word, address),
        (At(address), Pair(p)) => Extended.with(0x43 | p << 4, Word, address),
        (Pair(SP), Pair(HL)) => Main.alone(0xf9),
        _ => None,
    }
}

fn jump<'a>(mnemonic: &str, operands: &'a [Operand]) -> Option<Encoding<'a>> {
    let (condition, target) = match operands {
        [Condition(number), target @ ..] => (Some(number << 3), target),
        [Register(C), target @ ..] => (Some(3 << 3), target),
        target => (None, target),
    };
    match (mnemonic, condition, target) {
        ("ret", Some(condition), []) => Main.alone(0xc0 | condition),
        ("jp", None, [Register(AT_HL)]) => Main.alone(0xe9),
        // `jp (address)` would read as a jump through memory, which the Z80 lacks.
        ("jp", None, [At(_)]) => None,
        (_, _, [Number(address) | At(address)]) => match (mnemonic, condition) {
            ("jp", None) => Main.with(0xc3, Word, address),
            ("jp", Some(condition)) => Main.with(0xc2 | condition, Word, address),
            ("call", None) => Main.with(0xcd, Word, address),
            ("call", Some(condition)) => Main.with(0xc4 | condition, Word, address),
            ("jr", None) => Main.with(0x18, Branch, address),
            ("jr", Some(condition @ ..0x20)) => Main.with(0x20 | condition, Branch, address),
            ("djnz", None) => Main.with(0x10, Branch, address),
            _ => None,
        },
        _ => None,
    }
}
