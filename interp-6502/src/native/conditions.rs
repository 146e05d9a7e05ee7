//! Translating comparisons and their branches.

use arcc_zmachine::instruction::Instruction;

use super::code::{Byte, Condition, Flag, Word};
use super::routine::Translator;

const EQUAL: Condition = (Flag::Zero, true);
const UNEQUAL: Condition = (Flag::Zero, false);

impl Translator<'_> {
    /// Branches as the instruction says, given the condition that makes its test true.
    pub fn branch_on(&mut self, instruction: &Instruction, (flag, set): Condition) {
        if let Some(branch) = instruction.branch {
            self.code.branch((flag, set == branch.when), &Self::target_label(branch.target));
        }
    }

    /// Runs `test` with the labels for its two outcomes. It must end by going to one of them.
    fn two_ways(&mut self, instruction: &Instruction, test: impl FnOnce(&mut Self, &str, &str)) {
        let Some(branch) = instruction.branch else { return };
        let (taken, onward) = (Self::target_label(branch.target), self.code.new_label());
        let (yes, no) = if branch.when { (&taken, &onward) } else { (&onward, &taken) };
        test(self, yes, no);
        self.code.label(&onward);
    }

    /// Sets the zero flag if the bytes are equal.
    fn compare(&mut self, a: &Byte, b: &Byte) {
        let (a, b) = if *a == Byte::ZERO { (b, a) } else { (a, b) };
        self.code.with("lda", a);
        if *b != Byte::ZERO {
            self.code.with("cmp", b);
        }
    }

    pub fn equal(&mut self, instruction: &Instruction, a: &Word, others: &[Word]) {
        if let [b] = others
            && a.is_byte() & b.is_byte()
        {
            self.compare(&a.lo, &b.lo);
            return self.branch_on(instruction, EQUAL);
        }
        if let [b] = others
            && a.is_byte() | b.is_byte()
        {
            let (a, b) = if b.is_byte() { (a, b) } else { (b, a) };
            self.code.with("lda", &a.lo);
            if b.lo != Byte::ZERO {
                self.code.with("eor", &b.lo);
            }
            self.code.with("ora", &a.hi);
            return self.branch_on(instruction, EQUAL);
        }
        self.two_ways(instruction, |this, yes, no| {
            let same_high =
                others.first().filter(|first| others.iter().all(|other| other.hi == first.hi));
            if let Some(first) = same_high.filter(|first| first.hi != a.hi) {
                this.compare(&a.hi, &first.hi);
                this.code.branch(UNEQUAL, no);
            }
            for (index, other) in others.iter().enumerate() {
                let next = this.code.new_label();
                this.compare(&a.lo, &other.lo);
                if same_high.is_none() {
                    this.code.branch(UNEQUAL, if index + 1 == others.len() { no } else { &next });
                    this.compare(&a.hi, &other.hi);
                }
                this.code.branch(EQUAL, yes);
                this.code.label(&next);
            }
            this.code.jump(no);
        });
    }

    /// Whether `a` is less than `b`, with signs.
    pub fn less(&mut self, instruction: &Instruction, a: &Word, b: &Word) {
        let condition = match (a.value().map(|value| value as i16), b.value()) {
            (_, Some(limit)) => self.below(a, limit),
            (Some(limit), None) if limit < i16::MAX => {
                let (flag, set) = self.below(b, (limit + 1) as u16);
                (flag, !set)
            }
            _ if a.is_byte() && b.is_byte() => {
                self.code.with("lda", &a.lo);
                self.code.with("cmp", &b.lo);
                (Flag::Carry, false)
            }
            _ => {
                let no_overflow = self.code.new_label();
                self.code.with("lda", &a.lo);
                self.code.with("cmp", &b.lo);
                self.code.with("lda", &a.hi);
                self.code.with("sbc", &b.hi);
                self.code.branch((Flag::Overflow, false), &no_overflow);
                self.code.constant("eor", 0x80);
                self.code.label(&no_overflow);
                (Flag::Minus, true)
            }
        };
        self.branch_on(instruction, condition);
    }

    /// Turning over both sign bits makes a signed comparison an unsigned one.
    fn below(&mut self, a: &Word, limit: u16) -> Condition {
        let [lo, hi] = limit.to_le_bytes();
        if limit == 0 {
            self.code.with("lda", &a.hi);
            return (Flag::Minus, true);
        }
        self.code.with("lda", &a.lo);
        self.code.constant("cmp", lo);
        if !(a.is_byte() && hi == 0) {
            self.code.with("lda", &a.hi);
            self.code.constant("eor", 0x80);
            self.code.constant("sbc", hi ^ 0x80);
        }
        (Flag::Carry, false)
    }

    /// Whether `bitmap` has all of `flags`.
    pub fn test(&mut self, instruction: &Instruction, bitmap: &Word, flags: &Word) {
        self.two_ways(instruction, |this, yes, no| {
            for (have, wanted) in [(&bitmap.lo, &flags.lo), (&bitmap.hi, &flags.hi)] {
                if *wanted == Byte::ZERO {
                    continue;
                }
                this.code.with("lda", have);
                this.code.with("and", wanted);
                if matches!(wanted, Byte::Constant(bits) if bits.is_power_of_two()) {
                    this.code.branch(EQUAL, no);
                } else {
                    this.code.with("cmp", wanted);
                    this.code.branch(UNEQUAL, no);
                }
            }
            this.code.jump(yes);
        });
    }
}
