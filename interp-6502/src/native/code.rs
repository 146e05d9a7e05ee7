//! A list of 6502 instructions that knows its size.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{jumps, registers};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Byte {
    Constant(u8),
    /// An address in the zero page, as the assembler reads it.
    Near(String),
    Far(String),
}

impl Byte {
    pub const ZERO: Self = Self::Constant(0);

    pub fn near(address: &str) -> Self {
        Self::Near(address.into())
    }
}

impl fmt::Display for Byte {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(f, "#{value}"),
            Self::Near(address) | Self::Far(address) => f.write_str(address),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Word {
    pub lo: Byte,
    pub hi: Byte,
}

impl Word {
    pub fn constant(value: u16) -> Self {
        let [lo, hi] = value.to_le_bytes().map(Byte::Constant);
        Self { lo, hi }
    }

    /// One of the interpreter's operand registers.
    pub fn operand(index: usize) -> Self {
        Self {
            lo: Byte::Near(format!("operand_lo+{index}")),
            hi: Byte::Near(format!("operand_hi+{index}")),
        }
    }

    pub fn value(&self) -> Option<u16> {
        match (&self.lo, &self.hi) {
            (&Byte::Constant(lo), &Byte::Constant(hi)) => Some(u16::from_le_bytes([lo, hi])),
            _ => None,
        }
    }

    /// With the constant 0 for its high byte, if `is_byte`.
    pub fn narrowed(self, is_byte: bool) -> Self {
        Self { hi: if is_byte { Byte::ZERO } else { self.hi }, ..self }
    }

    pub fn is_byte(&self) -> bool {
        self.hi == Byte::ZERO
    }
}

/// What a branch tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flag {
    Zero,
    Carry,
    Minus,
    Overflow,
}

/// A flag, and the value of it that makes a condition true.
pub(super) type Condition = (Flag, bool);

fn mnemonic((flag, set): Condition) -> &'static str {
    let pair = match flag {
        Flag::Zero => ["bne", "beq"],
        Flag::Carry => ["bcc", "bcs"],
        Flag::Minus => ["bpl", "bmi"],
        Flag::Overflow => ["bvc", "bvs"],
    };
    pair[usize::from(set)]
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Item {
    /// A local label, which goes if nothing leads to it.
    Label(String),
    /// A label that is reached from outside.
    Entry(String),
    /// Any other line, with its size.
    Line(String, u32),
    With(&'static str, Byte),
    /// A copy from one byte to another, through A or X.
    Move(Byte, Byte),
    Jump(String),
    Branch(Condition, String),
    /// A note that a subroutine has left 0 in X.
    ZeroInX,
    /// A note that a subroutine will read this byte.
    Needed(Byte),
    /// The end of the story's instruction at an address, and what it stored for the next alone.
    End(u32, Option<Word>),
}

impl Item {
    pub fn size(&self) -> u32 {
        match self {
            Self::Line(_, size) => *size,
            Self::With(_, Byte::Far(_)) | Self::Jump(_) => 3,
            Self::With(..) | Self::Branch(..) => 2,
            _ => 0,
        }
    }

    pub fn target(&self) -> Option<&str> {
        match self {
            Self::Jump(to) | Self::Branch(_, to) => Some(to),
            _ => None,
        }
    }
}

/// One routine.
#[derive(Debug, Clone, Default)]
pub(super) struct Code {
    items: Vec<Item>,
    labels_made: u32,
}

impl Code {
    /// An instruction of one byte.
    pub fn plain(&mut self, text: &str) {
        self.line(text, 1);
    }

    pub fn line(&mut self, text: &str, size: u32) {
        self.items.push(Item::Line(text.into(), size));
    }

    pub fn with(&mut self, mnemonic: &'static str, byte: &Byte) {
        self.items.push(Item::With(mnemonic, byte.clone()));
    }

    pub fn constant(&mut self, mnemonic: &'static str, value: u8) {
        self.with(mnemonic, &Byte::Constant(value));
    }

    pub fn call(&mut self, label: &str) {
        self.line(&format!("jsr {label}"), 3);
    }

    /// A story address after a `jsr`, with flags in its top byte.
    pub fn address(&mut self, address: u32, flags: &str) {
        let [lo, page, bank, _] = address.to_le_bytes();
        self.line(&format!("@db {lo}, {page}, {bank}{flags}"), 3);
    }

    pub fn jump(&mut self, label: &str) {
        self.items.push(Item::Jump(label.into()));
    }

    pub fn branch(&mut self, condition: Condition, label: &str) {
        self.items.push(Item::Branch(condition, label.into()));
    }

    pub fn label(&mut self, label: &str) {
        self.items.push(Item::Label(label.into()));
    }

    pub fn push(&mut self, item: Item) {
        self.items.push(item);
    }

    pub fn new_label(&mut self) -> String {
        self.labels_made += 1;
        format!(".skip{}", self.labels_made)
    }

    pub fn leads_to(&self, label: &str) -> bool {
        self.items.iter().any(|item| item.target() == Some(label))
    }

    /// Skips the high byte where that of `to` is the constant 0.
    pub fn copy(&mut self, from: &Word, to: &Word) {
        self.copy_byte(&from.lo, &to.lo);
        self.copy_byte(&from.hi, &to.hi);
    }

    pub fn copy_byte(&mut self, from: &Byte, to: &Byte) {
        match to {
            Byte::Constant(_) => {}
            _ if from == to => self.push(Item::Needed(to.clone())),
            _ => self.push(Item::Move(from.clone(), to.clone())),
        }
    }

    pub fn load_ax(&mut self, word: &Word) {
        self.with("lda", &word.lo);
        self.with("ldx", &word.hi);
    }

    /// About how many bytes each of the story's instructions has become.
    pub fn sizes(self) -> BTreeMap<u32, u32> {
        let (mut sizes, mut size) = (BTreeMap::new(), 0);
        for item in self.tidied() {
            size += item.size();
            if let Item::End(address, _) = item {
                sizes.insert(address, std::mem::take(&mut size));
            }
        }
        sizes
    }

    /// The source text and its size in bytes.
    pub fn finish(self) -> (String, u32) {
        let mut items = self.tidied();
        items.retain(|item| !matches!(item, Item::ZeroInX | Item::Needed(_) | Item::End(..)));
        jumps::shorten(&mut items);
        jumps::lengthen(&mut items);
        let mut text = String::new();
        for item in &items {
            let _ = match item {
                Item::Label(label) | Item::Entry(label) => writeln!(text, "{label}:"),
                Item::Line(line, _) => writeln!(text, "    {line}"),
                Item::With(mnemonic, byte) => writeln!(text, "    {mnemonic} {byte}"),
                Item::Jump(to) => writeln!(text, "    jmp {to}"),
                Item::Branch(condition, to) => writeln!(text, "    {} {to}", mnemonic(*condition)),
                _ => Ok(()),
            };
        }
        (text + "\n", items.iter().map(Item::size).sum())
    }

    fn tidied(mut self) -> Vec<Item> {
        jumps::shorten(&mut self.items);
        let mut items = registers::drop_loads(self.items);
        registers::drop_stores(&mut items);
        items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branch_is_lengthened_only_beyond_127_bytes() {
        for (distance, size) in [(127, 129), (128, 133)] {
            let mut code = Code::default();
            code.branch((Flag::Zero, true), ".end");
            code.line("@ds", distance);
            code.label(".end");
            assert_eq!(code.finish().1, size);
        }
    }

    #[test]
    fn a_load_follows_the_register_that_last_wrote_its_source() {
        let (mut code, place) = (Code::default(), Byte::near("place"));
        for mnemonic in ["sta", "lda", "stx", "lda"] {
            code.with(mnemonic, &place);
        }
        assert_eq!(code.finish().0, "    sta place\n    stx place\n    txa\n\n");
    }
}
