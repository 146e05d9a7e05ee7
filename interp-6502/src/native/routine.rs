//! Translating one routine: its entries and exits, and where its values live.

use std::collections::BTreeSet;

use arcc_zmachine::instruction::{Instruction, Operand, Target};
use arcc_zmachine::opcode::Op;

use super::code::{Byte, Code, Flag, Word};
use super::select::{Choice, Chosen};
use crate::plan::Plan;

/// The most arguments that a call can have.
const ARGUMENTS: usize = 7;

/// A closed routine's place in `native_zp` or `native_ram`: its low bytes, then its high bytes.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Slots {
    words: u32,
    in_zero_page: bool,
    /// How much of each area the routine and its callees take. Its own part is the last of one.
    pub zero_page_end: u32,
    pub ram_end: u32,
}

impl Slots {
    pub fn clear_of(self, other: Self) -> Self {
        Self {
            zero_page_end: self.zero_page_end.max(other.zero_page_end),
            ram_end: self.ram_end.max(other.ram_end),
            ..self
        }
    }

    /// The place of a caller with `words` values, in a zero page with `room` bytes to spare.
    pub fn next(self, words: u32, room: u32) -> Self {
        if self.zero_page_end + 2 * words <= room {
            Self {
                words,
                in_zero_page: true,
                zero_page_end: self.zero_page_end + 2 * words,
                ..self
            }
        } else {
            Self { words, in_zero_page: false, ram_end: self.ram_end + 2 * words, ..self }
        }
    }

    pub fn word(self, index: usize) -> Word {
        let byte = |from_end: u32| match self.in_zero_page {
            true => {
                Byte::Near(format!("native_zp+{}", self.zero_page_end - from_end + index as u32))
            }
            false => Byte::Far(format!("native_ram+{}", self.ram_end - from_end + index as u32)),
        };
        Word { lo: byte(2 * self.words), hi: byte(self.words) }
    }
}

/// Where the interpreter enters a routine, with the operands of the call.
pub(super) fn entry_label(address: u32) -> String {
    format!("native_{address:x}")
}

/// Where native code calls a routine that has a frame.
pub(super) fn framed_label(address: u32) -> String {
    format!("native_{address:x}_called")
}

/// Where native code calls a closed routine, once it has set the locals that are live.
pub(super) fn closed_label(address: u32) -> String {
    format!("native_{address:x}_body")
}

pub(super) struct Translator<'a> {
    pub plan: &'a Plan<'a>,
    pub choice: &'a Choice,
    pub chosen: &'a Chosen,
    pub code: Code,
    pub depth: u8,
    joins: BTreeSet<u32>,
    /// The top of the stack, where it was left for the very next instruction.
    forwarded: Option<Word>,
    /// The operand register in which the next instruction would like the top of the stack.
    forward_to: Option<usize>,
}

/// The source text and its size in bytes.
pub(super) fn translate(plan: &Plan, choice: &Choice, chosen: &Chosen) -> (String, u32) {
    let joins = chosen.flow.joins();
    let mut translator = Translator {
        plan,
        choice,
        chosen,
        code: Code::default(),
        depth: 0,
        joins,
        forwarded: None,
        forward_to: None,
    };
    match chosen.slots {
        Some(slots) => translator.enter_closed(slots),
        None => translator.enter_framed(),
    }
    translator.body();
    translator.code.finish()
}

fn instruction_label(address: u32) -> String {
    format!(".at{address:x}")
}

impl Translator<'_> {
    fn enter_framed(&mut self) {
        let flow = &self.chosen.flow;
        self.code.label(&framed_label(flow.address));
        ["pla", "tay", "pla"].into_iter().for_each(|text| self.code.plain(text));
        self.code.call("native_link");
        self.code.label(&entry_label(flow.address));
        self.code.constant("ldx", flow.locals.len() as u8);
        self.code.call("push_frame");
        self.initial_values(|translator, index| translator.variable(index as u8 + 1));
    }

    fn enter_closed(&mut self, slots: Slots) {
        let flow = &self.chosen.flow;
        let live = flow.live_at_entry();
        let is_live = |index: &usize| live >> (index + 1) & 1 != 0;
        let arguments = (0..ARGUMENTS).filter(is_live);
        self.code.label(&entry_label(flow.address));
        if let Some(last) = arguments.clone().next_back() {
            self.code.constant("ldx", last as u8 + 1);
            self.code.call("pad_operands");
        }
        arguments.for_each(|index| self.code.copy(&Word::operand(index + 1), &slots.word(index)));
        for index in (ARGUMENTS..flow.locals.len()).filter(is_live) {
            self.code.copy(&Word::constant(0), &slots.word(index));
        }
        self.initial_values(|_, index| slots.word(index));
        self.code.call(&closed_label(flow.address));
        self.code.jump("resume_ax");
        self.code.label(&closed_label(flow.address));
    }

    /// Sets the locals that start as other than 0 where the call gave them no argument.
    fn initial_values(&mut self, place: impl Fn(&Self, usize) -> Word) {
        for (index, &value) in
            self.chosen.flow.locals.iter().enumerate().filter(|(_, value)| **value != 0)
        {
            let given = self.code.new_label();
            self.code.with("lda", &Byte::near("operand_count"));
            self.code.constant("cmp", index as u8 + 2);
            self.code.branch((Flag::Carry, true), &given);
            self.code.copy(&Word::constant(value), &place(self, index));
            self.code.label(&given);
        }
    }

    fn body(&mut self) {
        let Chosen { flow, part, .. } = self.chosen;
        let mut falls_through = true;
        let mut exits = Vec::new();
        for (index, instruction) in flow.instructions.iter().enumerate() {
            let address = instruction.address;
            if !part.contains(&address) {
                match std::mem::take(&mut falls_through) {
                    true => self.leave(address),
                    false => exits.push(address),
                }
                continue;
            }
            self.code.label(&instruction_label(address));
            self.depth = flow.depths[&address];
            self.forward_to =
                flow.instructions.get(index + 1).and_then(|next| self.taker(instruction, next));
            self.instruction(instruction);
            falls_through = !instruction.op().ends_flow();
        }
        for address in exits {
            if self.code.leads_to(&instruction_label(address)) {
                self.leave(address);
            }
        }
        for (label, value) in [(".false", 0), (".true", 1)] {
            if self.code.leads_to(label) {
                self.code.label(label);
                self.return_word(&Word::constant(value));
            }
        }
    }

    /// Hands over to the interpreter at `address`.
    fn leave(&mut self, address: u32) {
        self.code.label(&instruction_label(address));
        self.depth = self.chosen.flow.depths[&address];
        self.set_depth(self.depth);
        self.code.call("native_leave");
        self.code.address(address - 1, "");
    }

    /// Tells the interpreter of the stack. Native code keeps its `depth` at 0 otherwise.
    pub fn set_depth(&mut self, depth: u8) {
        if self.depth > 0 {
            self.code.constant("lda", depth);
            self.code.with("sta", &Byte::near("depth"));
        }
    }

    /// Which operand of `next` takes what `instruction` pushes, if nothing else can see it.
    fn taker(&self, instruction: &Instruction, next: &Instruction) -> Option<usize> {
        let alone = instruction.branch.is_none() && !self.joins.contains(&next.address);
        let position = match next.op() {
            Op::RetPopped | Op::Pull | Op::Pop => Some(0),
            _ => next.operands.iter().position(|&operand| operand == Operand::Variable(0)),
        };
        position.filter(|_| {
            alone && next.address == instruction.next && self.chosen.part.contains(&next.address)
        })
    }

    pub fn target_label(target: Target) -> String {
        match target {
            Target::ReturnFalse => ".false".into(),
            Target::ReturnTrue => ".true".into(),
            Target::Address(address) => instruction_label(address),
        }
    }

    pub fn return_word(&mut self, word: &Word) {
        match (self.chosen.slots, word.value()) {
            (None, Some(0)) => self.code.jump("op_rfalse"),
            (None, Some(1)) => self.code.jump("op_rtrue"),
            (None, _) => {
                self.code.load_ax(word);
                self.code.jump("return_ax");
            }
            (Some(_), _) => {
                self.code.load_ax(word);
                self.code.plain("rts");
            }
        }
    }

    fn stack_slot(&self, index: u8) -> Word {
        match self.chosen.slots {
            Some(slots) => slots.word(self.chosen.flow.locals.len() + usize::from(index)),
            None => Word {
                lo: Byte::Far(format!("stack_lo+{index}")),
                hi: Byte::Far(format!("stack_hi+{index}")),
            },
        }
    }

    /// The place of a variable. For the stack, that of its top.
    pub fn variable(&self, number: u8) -> Word {
        match (number, self.chosen.slots) {
            (0, _) => self.stack_slot(self.depth.saturating_sub(1)),
            (1..16, Some(slots)) => slots.word(usize::from(number) - 1),
            (1..16, None) => Word {
                lo: Byte::Near(format!("local_lo+{}", number - 1)),
                hi: Byte::Near(format!("local_hi+{}", number - 1)),
            },
            _ => story_word(
                u32::from(self.plan.analysis.header.globals) + 2 * u32::from(number - 16),
            ),
        }
    }

    pub fn pop(&mut self) -> Word {
        self.depth -= 1;
        self.forwarded.take().unwrap_or_else(|| self.stack_slot(self.depth))
    }

    pub fn operands(&mut self, instruction: &Instruction) -> Vec<Word> {
        let value = |operand: &Operand| match *operand {
            Operand::Variable(0) => self.pop(),
            Operand::Variable(number) => self.variable(number),
            Operand::Large(value) => Word::constant(value),
            Operand::Small(value) => Word::constant(value.into()),
        };
        instruction.operands.iter().map(value).collect()
    }

    /// The place for a result that goes to variable `number`. If the result is known to be a byte,
    /// the high byte of the place may be the constant 0, which needs no writing.
    pub fn result_place(&mut self, number: u8, is_byte: bool) -> Word {
        if number != 0 {
            return self.variable(number);
        }
        self.depth += 1;
        let Some(register) = self.forward_to else { return self.variable(0) };
        let place = Word::operand(register);
        let place = Word { hi: if is_byte { Byte::ZERO } else { place.hi }, ..place };
        self.forwarded.insert(place).clone()
    }

    /// Stores A and X, of which X must be 0 for a byte.
    pub fn store_ax(&mut self, instruction: &Instruction, is_byte: bool) {
        let Some(number) = instruction.store else { return };
        let place = self.result_place(number, is_byte);
        self.code.with("sta", &place.lo);
        if !place.is_byte() {
            self.code.with("stx", &place.hi);
        }
    }

    pub fn store_word(&mut self, number: u8, word: &Word) {
        let place = self.result_place(number, word.is_byte());
        self.code.copy(word, &place);
    }
}

pub(super) fn story_byte(address: u32) -> Byte {
    Byte::Far(format!("STORY+{address}"))
}

pub(super) fn story_word(address: u32) -> Word {
    Word { lo: story_byte(address + 1), hi: story_byte(address) }
}
