//! The Z80's operands. An index register is read as `hl`, which its prefix makes it stand for.

use crate::translate::expression::Expression;
use crate::translate::lexer::{Kind, keyword};
use crate::translate::output::Value;
use crate::translate::{Outcome, Translator};

#[derive(Debug, Clone)]
pub(super) enum Operand {
    /// `b c d e h l (hl) a`, numbered as in opcodes.
    Register(u8),
    /// `bc de hl sp`, likewise.
    Pair(u8),
    /// `nz z nc c po pe p m`, likewise. `c` is read as the register.
    Condition(u8),
    /// `(bc)`, `(de)` or `(sp)`.
    AtPair(u8),
    AtC,
    Af,
    OtherAf,
    /// `i` is 0 and `r` is 1.
    Special(u8),
    /// A value in brackets.
    At(Value),
    Number(Value),
}

pub(super) const C: u8 = 1;
pub(super) const AT_HL: u8 = 6;
pub(super) const A: u8 = 7;
pub(super) const DE: u8 = 1;
pub(super) const HL: u8 = 2;
pub(super) const SP: u8 = 3;

/// The byte that turns `hl` into an index register.
pub(super) type Prefix = u8;
const IX: Prefix = 0xdd;
const IY: Prefix = 0xfd;

/// How an operand bears on the instruction's prefix.
#[derive(Debug, Clone)]
pub(super) enum Indexing {
    Neutral,
    /// `h`, `l`, `hl` or `(hl)`.
    Hl,
    /// An index register, or half of one.
    Register(Prefix),
    /// With the displacement, if one is written.
    Memory(Prefix, Option<Value>),
}

impl Indexing {
    /// `None` if one prefix cannot serve both operands.
    pub fn with(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Neutral, only) | (only, Self::Neutral) => Some(only),
            (Self::Hl, Self::Hl) => Some(Self::Hl),
            // Beside `(ix+d)`, `h` and `l` are themselves.
            (Self::Hl, memory @ Self::Memory(..)) | (memory @ Self::Memory(..), Self::Hl) => {
                Some(memory)
            }
            (Self::Register(one), Self::Register(two)) if one == two => Some(Self::Register(one)),
            _ => None,
        }
    }
}

pub(super) fn named(name: &str) -> Option<(Operand, Indexing)> {
    use {Indexing::Hl, Indexing::Neutral, Operand::*};
    if name.len() > 3 {
        return None;
    }
    Some(match &*keyword(name) {
        "a" => (Register(A), Neutral),
        "b" => (Register(0), Neutral),
        "c" => (Register(C), Neutral),
        "d" => (Register(2), Neutral),
        "e" => (Register(3), Neutral),
        "h" => (Register(4), Hl),
        "l" => (Register(5), Hl),
        "ixh" => (Register(4), Indexing::Register(IX)),
        "ixl" => (Register(5), Indexing::Register(IX)),
        "iyh" => (Register(4), Indexing::Register(IY)),
        "iyl" => (Register(5), Indexing::Register(IY)),
        "bc" => (Pair(0), Neutral),
        "de" => (Pair(DE), Neutral),
        "hl" => (Pair(HL), Hl),
        "ix" => (Pair(HL), Indexing::Register(IX)),
        "iy" => (Pair(HL), Indexing::Register(IY)),
        "sp" => (Pair(SP), Neutral),
        "af" => (Af, Neutral),
        "af'" => (OtherAf, Neutral),
        "i" => (Special(0), Neutral),
        "r" => (Special(1), Neutral),
        "nz" => (Condition(0), Neutral),
        "z" => (Condition(1), Neutral),
        "nc" => (Condition(2), Neutral),
        "po" => (Condition(4), Neutral),
        "pe" => (Condition(5), Neutral),
        "p" => (Condition(6), Neutral),
        "m" => (Condition(7), Neutral),
        _ => return None,
    })
}

impl Translator<'_> {
    pub(super) fn operand(&mut self) -> Outcome<(Operand, Indexing)> {
        let bracketed = self.tokens.at_bracketed_operand() && self.tokens.skip("(");
        let register = match self.tokens.peek() {
            Kind::Name(name) => named(name).map(|found| (name, found)),
            _ => None,
        };
        if register.is_some() {
            self.tokens.take();
        }
        let operand = match (register, bracketed) {
            (None, false) => return Ok((Operand::Number(self.value()?), Indexing::Neutral)),
            (Some((_, found)), false) => return Ok(found),
            (None, true) => (Operand::At(self.value()?), Indexing::Neutral),
            (Some((name, found)), true) => match found {
                (Operand::Pair(HL), Indexing::Register(prefix)) => {
                    (Operand::Register(AT_HL), Indexing::Memory(prefix, self.displacement()?))
                }
                (Operand::Pair(HL), plain) => (Operand::Register(AT_HL), plain),
                (Operand::Pair(pair), neutral) => (Operand::AtPair(pair), neutral),
                (Operand::Register(C), neutral) => (Operand::AtC, neutral),
                _ => return Err(format!("`{name}` cannot stand in brackets")),
            },
        };
        self.tokens.expect(")").map(|()| operand)
    }

    fn displacement(&mut self) -> Outcome<Option<Value>> {
        let written = self.tokens.skip("+") || self.tokens.peek() == Kind::Mark("-");
        written.then(|| self.value()).transpose()
    }
}

pub(super) const NO_DISPLACEMENT: Value =
    Value { expression: Expression::Number(0), signed: false };
