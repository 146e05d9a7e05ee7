//! Translating one routine: its entries and exits, and where its values live.

use std::collections::{BTreeMap, BTreeSet};

use arcc_story_analysis::flow::successors;
use arcc_zmachine::instruction::{Instruction, Operand, Target};
use arcc_zmachine::opcode::Op;

use super::Setting;
use super::code::{Byte, Code, Flag, Item, Word};
use super::select::{Choice, Chosen};
use super::widths::{STACK, Wide, Widths};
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

    /// A local that is nowhere `wide` has no high byte.
    pub fn local(self, index: usize, wide: Wide) -> Word {
        self.word(index).narrowed(wide >> (index + 1) & 1 == 0)
    }

    fn word(self, index: usize) -> Word {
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

/// What stands before the rest of a routine, so that its local labels have one name.
pub(super) fn body_label(address: u32) -> String {
    format!("native_{address:x}_body")
}

/// Where the interpreter comes in at an instruction, after `body_label`.
pub(super) fn way_in_label(address: u32) -> String {
    format!(".in{address:x}")
}

/// Where native code calls a routine that has a frame.
pub(super) fn framed_label(address: u32) -> String {
    format!("native_{address:x}_called")
}

pub(super) struct Translator<'a> {
    pub plan: &'a Plan<'a>,
    pub widths: &'a Widths<'a>,
    pub choice: &'a Choice<'a>,
    pub chosen: &'a Chosen<'a>,
    pub code: Code,
    pub depth: u8,
    /// Whether the current instruction's result is a byte.
    pub gives_byte: bool,
    /// What is wide before the current instruction, and anywhere in the routine.
    wide: Wide,
    ever_wide: Wide,
    joins: BTreeSet<u32>,
    /// The top of the stack, where it was left for the very next instruction.
    forwarded: Option<Word>,
    /// The operand register in which the next instruction would like the top of the stack.
    forward_to: Option<usize>,
}

pub(super) fn translate(setting: &Setting, choice: &Choice, chosen: &Chosen) -> Code {
    let mut translator = Translator {
        plan: setting.plan,
        widths: &setting.widths,
        choice,
        chosen,
        code: Code::default(),
        depth: 0,
        gives_byte: false,
        wide: !0,
        ever_wide: setting.widths.anywhere(chosen.flow),
        joins: &chosen.flow.joins() | &chosen.ways_in,
        forwarded: None,
        forward_to: None,
    };
    match chosen.slots {
        Some(slots) if chosen.is_entered => translator.enter_closed(slots),
        None if chosen.is_entered || chosen.is_called => translator.enter_framed(),
        _ => {}
    }
    translator.code.push(Item::Entry(body_label(chosen.flow.address)));
    translator.body();
    translator.code
}

/// About how many bytes each instruction of the part takes, with nothing for handing over.
pub(super) fn sizes(setting: &Setting, chosen: &Chosen) -> BTreeMap<u32, u32> {
    let mut sizes = translate(setting, &Choice::new(), chosen).sizes();
    sizes.retain(|address, _| chosen.part.contains(address));
    sizes
}

fn instruction_label(address: u32) -> String {
    format!(".at{address:x}")
}

impl Translator<'_> {
    fn enter_framed(&mut self) {
        let flow = self.chosen.flow;
        if self.chosen.is_called {
            self.code.push(Item::Entry(framed_label(flow.address)));
            ["pla", "tay", "pla"].into_iter().for_each(|text| self.code.plain(text));
            self.code.call("native_link");
        }
        self.code.push(Item::Entry(entry_label(flow.address)));
        self.code.constant("ldx", flow.locals.len() as u8);
        self.code.call("push_frame");
        self.initial_values(|translator, index| translator.variable(index as u8 + 1));
    }

    fn enter_closed(&mut self, slots: Slots) {
        let (flow, wide) = (self.chosen.flow, self.ever_wide);
        let live = flow.live_at_entry();
        let is_live = |index: &usize| live >> (index + 1) & 1 != 0;
        let arguments = (0..ARGUMENTS).filter(is_live);
        self.code.push(Item::Entry(entry_label(flow.address)));
        if let Some(last) = arguments.clone().next_back() {
            self.code.constant("ldx", last as u8 + 1);
            self.code.call("pad_operands");
        }
        for index in arguments {
            self.code.copy(&Word::operand(index + 1), &slots.local(index, wide));
        }
        for index in (ARGUMENTS..flow.locals.len()).filter(is_live) {
            self.code.copy(&Word::constant(0), &slots.local(index, wide));
        }
        self.initial_values(|_, index| slots.local(index, wide));
        self.code.call(&body_label(flow.address));
        self.code.jump("resume_ax");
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
        let Chosen { flow, part, ways_in, .. } = self.chosen;
        let exits: BTreeSet<_> =
            part.iter().filter_map(|&address| flow.at(address)).flat_map(successors).collect();
        for (index, instruction) in flow.instructions.iter().enumerate() {
            let address = instruction.address;
            if part.contains(&address) {
                if ways_in.contains(&address) {
                    self.code.push(Item::Entry(way_in_label(address)));
                }
                self.code.label(&instruction_label(address));
                (self.depth, self.wide) = (flow.depths[&address], self.widths.before(address));
                let next = flow.instructions.get(index + 1);
                self.forward_to = next.and_then(|next| self.taker(instruction, next));
                self.instruction(instruction);
            } else if exits.contains(&address) {
                self.leave(address);
            } else {
                continue;
            }
            self.code.push(Item::End(address, self.forwarded.clone()));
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
        match self.plan.paged {
            true => self.code.address(address - 1, ""),
            false => self.code.line(&format!("@dw STORY+{}", address - 1), 2),
        }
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
            (Some(_), Some(0)) => self.code.jump("closed_false"),
            (Some(_), Some(1)) => self.code.jump("closed_true"),
            (None, _) if word.is_byte() => {
                self.code.with("lda", &word.lo);
                self.code.jump("return_byte");
            }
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
    fn variable(&self, number: u8) -> Word {
        match (number, self.chosen.slots) {
            (0, _) => self.stack_slot(self.depth.saturating_sub(1)),
            (1..16, Some(slots)) => slots.local(usize::from(number) - 1, self.ever_wide),
            (1..16, None) => Word {
                lo: Byte::Near(format!("local_lo+{}", number - 1)),
                hi: Byte::Near(format!("local_hi+{}", number - 1)),
            },
            _ => {
                let globals = u32::from(self.plan.analysis.header.globals);
                story_word(globals + 2 * u32::from(number - 16))
                    .narrowed(self.widths.is_byte_global(number))
            }
        }
    }

    /// A variable, for reading. For the stack, its top.
    pub fn value(&self, number: u8) -> Word {
        let bit = if number == 0 { STACK - 1 + self.depth } else { number };
        self.variable(number).narrowed(number < 16 && self.wide >> bit & 1 == 0)
    }

    /// A variable, for writing. Its high byte is the constant 0 if that needs no writing.
    pub fn place(&self, number: u8, is_byte: bool) -> Word {
        // Only a frame's locals are sure to have a 0 in memory.
        let is_framed_local = (1..16).contains(&number) && self.chosen.slots.is_none();
        if is_byte && is_framed_local { self.value(number) } else { self.variable(number) }
    }

    pub fn pop(&mut self) -> Word {
        let top = self.forwarded.take().unwrap_or_else(|| self.value(0));
        self.depth -= 1;
        top
    }

    pub fn operands(&mut self, instruction: &Instruction) -> Vec<Word> {
        let value = |operand: &Operand| match *operand {
            Operand::Variable(0) => self.pop(),
            Operand::Variable(number) => self.value(number),
            Operand::Large(value) => Word::constant(value),
            Operand::Small(value) => Word::constant(value.into()),
        };
        instruction.operands.iter().map(value).collect()
    }

    /// As `place`, for a result.
    pub fn result_place(&mut self, number: u8, is_byte: bool) -> Word {
        if number != 0 {
            return self.place(number, is_byte);
        }
        self.depth += 1;
        let Some(register) = self.forward_to else { return self.variable(0) };
        self.forwarded.insert(Word::operand(register).narrowed(is_byte)).clone()
    }

    /// Stores the result, which is in A, and in X unless it is a byte. Keeps the carry.
    pub fn store_ax(&mut self, instruction: &Instruction) {
        let Some(number) = instruction.store else { return };
        let place = self.result_place(number, self.gives_byte);
        self.code.with("sta", &place.lo);
        if self.gives_byte {
            self.code.copy_byte(&Byte::ZERO, &place.hi);
        } else if !place.is_byte() {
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
