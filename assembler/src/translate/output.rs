//! The bytes so far, and the values that are still to be put in them.

use super::expression::Expression;
use super::lexer::Kind;
use super::table::Table;
use super::{Outcome, Place, Translator};

/// Well past 64 KB, since a caller may want to know by how much a program is too large.
const MOST_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Byte,
    Word,
    /// One byte: the distance from the field's end to an address.
    Branch,
}

#[derive(Debug, Clone)]
pub(super) struct Value {
    pub expression: Expression,
    /// It starts with a minus sign. Any other negative value is taken for a sum gone wrong.
    pub signed: bool,
}

enum Use {
    Field { field: Field, offset: usize, address: i32 },
    Assertion(String),
}

pub(super) struct Output {
    bytes: Vec<u8>,
    /// Where the next byte will be when the program runs.
    pub address: i32,
    waiting: Vec<(Use, Value, Place)>,
}

impl Output {
    pub fn at(origin: u16) -> Self {
        Self { bytes: Vec::new(), address: origin.into(), waiting: Vec::new() }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Outcome {
        self.bytes.extend_from_slice(bytes);
        self.address += bytes.len() as i32;
        if self.bytes.len() > MOST_BYTES { Err("the program is over 1 MB".into()) } else { Ok(()) }
    }

    pub fn assert(&mut self, expression: Expression, message: String, place: Place) {
        self.waiting.push((Use::Assertion(message), Value { expression, signed: false }, place));
    }

    pub fn finish(mut self, table: &Table) -> Result<Vec<u8>, (Place, String)> {
        for (used, value, place) in std::mem::take(&mut self.waiting) {
            let number = value.expression.evaluate(table).map_err(|unknown| table.explain(unknown));
            let settled = number.and_then(|number| self.settle(used, number, value.signed));
            settled.map_err(|message| (place, message))?;
        }
        Ok(self.bytes)
    }

    fn settle(&mut self, used: Use, number: i32, signed: bool) -> Outcome {
        let (field, offset, address) = match used {
            Use::Assertion(message) => return if number == 0 { Err(message) } else { Ok(()) },
            Use::Field { field, offset, address } => (field, offset, address),
        };
        let lowest = |negative| if signed { negative } else { 0 };
        let (number, range, what) = match field {
            Field::Byte => (number, lowest(-0x80)..=0xff, "a byte"),
            Field::Word => (number, lowest(-0x8000)..=0xffff, "a word"),
            Field::Branch => (number.wrapping_sub(address + 1), -0x80..=0x7f, "a branch"),
        };
        if !range.contains(&number) {
            return Err(format!("{what} holds {} to {}, not {number}", range.start(), range.end()));
        }
        self.bytes[offset..][..field.size()].copy_from_slice(&number.to_le_bytes()[..field.size()]);
        Ok(())
    }
}

impl Field {
    fn size(self) -> usize {
        if self == Self::Word { 2 } else { 1 }
    }
}

impl Translator<'_> {
    pub(super) fn value(&mut self) -> Outcome<Value> {
        let signed = self.tokens.peek() == Kind::Mark("-");
        Ok(Value { expression: self.expression()?, signed })
    }

    pub(super) fn emit(&mut self, field: Field, value: Value) -> Outcome {
        let output = &mut self.output;
        let used = Use::Field { field, offset: output.bytes.len(), address: output.address };
        output.push(&[0; 2][..field.size()])?;
        match value.expression {
            Expression::Number(number) => return output.settle(used, number, value.signed),
            _ => output.waiting.push((used, value, self.place)),
        }
        Ok(())
    }
}
