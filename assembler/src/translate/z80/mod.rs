//! The Z80's documented instructions, with `sll` and the halves of the index registers.

mod encoding;
mod operand;

use super::lexer::Kind;
use super::output::Field;
use super::{Outcome, Translator};
use encoding::{Encoding, Page};
use operand::{AT_HL, Indexing, NO_DISPLACEMENT, Operand};

pub(super) fn is_register_or_condition(name: &str) -> bool {
    operand::named(name).is_some()
}

impl Translator<'_> {
    /// `None` if there is no such mnemonic.
    pub(super) fn z80_instruction(&mut self, mnemonic: &str) -> Outcome<Option<()>> {
        if !encoding::is_mnemonic(mnemonic) {
            return Ok(None);
        }
        let unfit = || format!("`{mnemonic}` does not take these operands");
        let (mut operands, mut indexing) = (Vec::new(), Indexing::Neutral);
        let mut more = self.tokens.peek() != Kind::EndOfLine;
        while more {
            let (operand, its_indexing) = self.operand()?;
            indexing = indexing.with(its_indexing).ok_or_else(unfit)?;
            operands.push(operand);
            more = self.tokens.skip(",");
        }
        // These have a number within the opcode.
        let number = match (mnemonic, operands.first()) {
            ("bit" | "res" | "set" | "rst" | "im", Some(Operand::Number(n) | Operand::At(n))) => {
                Some(self.value_now(&n.expression, &format!("`{mnemonic}`"))?)
            }
            _ => None,
        };
        let encoding = match number {
            Some(number) => encoding::numbered(mnemonic, number, &operands[1..]),
            None => encoding::encode(mnemonic, &operands),
        };
        let Encoding { page, opcode, argument } = encoding.ok_or_else(unfit)?;
        let jumps = matches!((mnemonic, &operands[..]), ("jp", [Operand::Register(AT_HL)]));
        match (page, indexing) {
            (_, Indexing::Neutral | Indexing::Hl) => {
                self.output.push(page.prefix())?;
                self.output.push(&[opcode])?;
            }
            (Page::Main, Indexing::Register(prefix)) => self.output.push(&[prefix, opcode])?,
            (Page::Main, Indexing::Memory(prefix, None)) if jumps => {
                self.output.push(&[prefix, opcode])?;
            }
            (Page::Main, Indexing::Memory(prefix, displacement)) if !jumps => {
                self.output.push(&[prefix, opcode])?;
                self.emit(Field::Byte, displacement.unwrap_or(NO_DISPLACEMENT))?;
            }
            (Page::Bits, Indexing::Memory(prefix, displacement)) => {
                self.output.push(&[prefix])?;
                self.output.push(page.prefix())?;
                self.emit(Field::Byte, displacement.unwrap_or(NO_DISPLACEMENT))?;
                self.output.push(&[opcode])?;
            }
            _ => return Err(unfit()),
        }
        argument.map_or(Ok(()), |(field, value)| self.emit(field, value.clone())).map(Some)
    }
}
