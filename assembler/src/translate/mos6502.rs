//! The 6502's documented instructions.

use super::lexer::Kind;
use super::output::{Field, Value};
use super::{Outcome, Translator};

/// The addressing modes, in the order of the columns of [`opcodes`].
#[derive(Debug, Clone, Copy)]
enum Mode {
    Accumulator,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    IndirectX,
    IndirectY,
    Indirect,
}

/// The instruction lacks this mode.
const NONE: u8 = 0;

#[rustfmt::skip]
fn opcodes(mnemonic: &str) -> Option<[u8; 11]> {
    Some(match mnemonic {
        //        a     #n    zp    zp,x  zp,y  abs   abs,x abs,y (,x)  (),y  (abs)
        "lda" => [NONE, 0xa9, 0xa5, 0xb5, NONE, 0xad, 0xbd, 0xb9, 0xa1, 0xb1, NONE],
        "sta" => [NONE, NONE, 0x85, 0x95, NONE, 0x8d, 0x9d, 0x99, 0x81, 0x91, NONE],
        "ldx" => [NONE, 0xa2, 0xa6, NONE, 0xb6, 0xae, NONE, 0xbe, NONE, NONE, NONE],
        "stx" => [NONE, NONE, 0x86, NONE, 0x96, 0x8e, NONE, NONE, NONE, NONE, NONE],
        "ldy" => [NONE, 0xa0, 0xa4, 0xb4, NONE, 0xac, 0xbc, NONE, NONE, NONE, NONE],
        "sty" => [NONE, NONE, 0x84, 0x94, NONE, 0x8c, NONE, NONE, NONE, NONE, NONE],
        "ora" => [NONE, 0x09, 0x05, 0x15, NONE, 0x0d, 0x1d, 0x19, 0x01, 0x11, NONE],
        "and" => [NONE, 0x29, 0x25, 0x35, NONE, 0x2d, 0x3d, 0x39, 0x21, 0x31, NONE],
        "eor" => [NONE, 0x49, 0x45, 0x55, NONE, 0x4d, 0x5d, 0x59, 0x41, 0x51, NONE],
        "adc" => [NONE, 0x69, 0x65, 0x75, NONE, 0x6d, 0x7d, 0x79, 0x61, 0x71, NONE],
        "sbc" => [NONE, 0xe9, 0xe5, 0xf5, NONE, 0xed, 0xfd, 0xf9, 0xe1, 0xf1, NONE],
        "cmp" => [NONE, 0xc9, 0xc5, 0xd5, NONE, 0xcd, 0xdd, 0xd9, 0xc1, 0xd1, NONE],
        "cpx" => [NONE, 0xe0, 0xe4, NONE, NONE, 0xec, NONE, NONE, NONE, NONE, NONE],
        "cpy" => [NONE, 0xc0, 0xc4, NONE, NONE, 0xcc, NONE, NONE, NONE, NONE, NONE],
        "bit" => [NONE, NONE, 0x24, NONE, NONE, 0x2c, NONE, NONE, NONE, NONE, NONE],
        "asl" => [0x0a, NONE, 0x06, 0x16, NONE, 0x0e, 0x1e, NONE, NONE, NONE, NONE],
        "rol" => [0x2a, NONE, 0x26, 0x36, NONE, 0x2e, 0x3e, NONE, NONE, NONE, NONE],
        "lsr" => [0x4a, NONE, 0x46, 0x56, NONE, 0x4e, 0x5e, NONE, NONE, NONE, NONE],
        "ror" => [0x6a, NONE, 0x66, 0x76, NONE, 0x6e, 0x7e, NONE, NONE, NONE, NONE],
        "dec" => [NONE, NONE, 0xc6, 0xd6, NONE, 0xce, 0xde, NONE, NONE, NONE, NONE],
        "inc" => [NONE, NONE, 0xe6, 0xf6, NONE, 0xee, 0xfe, NONE, NONE, NONE, NONE],
        "jsr" => [NONE, NONE, NONE, NONE, NONE, 0x20, NONE, NONE, NONE, NONE, NONE],
        "jmp" => [NONE, NONE, NONE, NONE, NONE, 0x4c, NONE, NONE, NONE, NONE, 0x6c],
        _ => return None,
    })
}

#[rustfmt::skip]
fn implied(mnemonic: &str) -> Option<u8> {
    Some(match mnemonic {
        "brk" => 0x00, "rti" => 0x40, "rts" => 0x60, "nop" => 0xea,
        "php" => 0x08, "plp" => 0x28, "pha" => 0x48, "pla" => 0x68,
        "dey" => 0x88, "iny" => 0xc8, "dex" => 0xca, "inx" => 0xe8,
        "clc" => 0x18, "sec" => 0x38, "cli" => 0x58, "sei" => 0x78,
        "clv" => 0xb8, "cld" => 0xd8, "sed" => 0xf8,
        "txa" => 0x8a, "tax" => 0xaa, "tya" => 0x98, "tay" => 0xa8, "txs" => 0x9a, "tsx" => 0xba,
        _ => return None,
    })
}

#[rustfmt::skip]
fn branch(mnemonic: &str) -> Option<u8> {
    Some(match mnemonic {
        "bpl" => 0x10, "bmi" => 0x30, "bvc" => 0x50, "bvs" => 0x70,
        "bcc" => 0x90, "bcs" => 0xb0, "bne" => 0xd0, "beq" => 0xf0,
        _ => return None,
    })
}

pub(super) fn is_register(name: &str) -> bool {
    matches!(name, "a" | "x" | "y" | "A" | "X" | "Y")
}

impl Translator<'_> {
    /// `None` if there is no such mnemonic.
    pub(super) fn mos6502_instruction(&mut self, mnemonic: &str) -> Outcome<Option<()>> {
        let (opcode, operand) = if let Some(row) = opcodes(mnemonic) {
            let (mode, value) = self.addressing(row)?;
            if row[mode as usize] == NONE {
                return Err(format!("`{mnemonic}` has no such addressing mode"));
            }
            let field = match mode {
                Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY | Mode::Indirect => Field::Word,
                _ => Field::Byte,
            };
            (row[mode as usize], value.map(|value| (field, value)))
        } else if let Some(opcode) = branch(mnemonic) {
            (opcode, Some((Field::Branch, self.value()?)))
        } else {
            let Some(opcode) = implied(mnemonic) else { return Ok(None) };
            (opcode, None)
        };
        self.output.push(&[opcode])?;
        operand.map_or(Ok(()), |(field, value)| self.emit(field, value)).map(Some)
    }

    fn addressing(&mut self, row: [u8; 11]) -> Outcome<(Mode, Option<Value>)> {
        if self.tokens.peek() == Kind::EndOfLine || self.tokens.skip_word("a") {
            return Ok((Mode::Accumulator, None));
        } else if self.tokens.skip("#") {
            return Ok((Mode::Immediate, Some(self.value()?)));
        }
        let indirect = self.tokens.at_bracketed_operand() && self.tokens.skip("(");
        // No address is negative.
        let address = Value { signed: false, ..self.value()? };
        let mode = if indirect { self.indirect_mode()? } else { self.direct_mode(row, &address)? };
        Ok((mode, Some(address)))
    }

    /// Reads what follows the address in brackets.
    fn indirect_mode(&mut self) -> Outcome<Mode> {
        if self.tokens.skip(",") {
            self.index("x")?;
            return self.tokens.expect(")").map(|()| Mode::IndirectX);
        }
        self.tokens.expect(")")?;
        if self.tokens.skip(",") {
            self.index("y").map(|()| Mode::IndirectY)
        } else {
            Ok(Mode::Indirect)
        }
    }

    /// The short form is for an address already known to be in the zero page.
    fn direct_mode(&mut self, row: [u8; 11], address: &Value) -> Outcome<Mode> {
        let (short, long) = if !self.tokens.skip(",") {
            (Mode::ZeroPage, Mode::Absolute)
        } else if self.tokens.skip_word("x") {
            (Mode::ZeroPageX, Mode::AbsoluteX)
        } else if self.tokens.skip_word("y") {
            (Mode::ZeroPageY, Mode::AbsoluteY)
        } else {
            return Err(self.tokens.expected("`x` or `y`"));
        };
        let low = matches!(address.expression.evaluate(&self.table), Ok(0..=0xff));
        let has = |mode| row[mode as usize] != NONE;
        Ok(if (low && has(short)) || !has(long) { short } else { long })
    }

    fn index(&mut self, register: &str) -> Outcome {
        let found = self.tokens.skip_word(register);
        if found { Ok(()) } else { Err(self.tokens.expected(&format!("`{register}`"))) }
    }
}
