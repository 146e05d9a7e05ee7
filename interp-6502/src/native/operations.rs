//! Translating one instruction.

use arcc_story_analysis::flow::named_variable;
use arcc_zmachine::instruction::{Instruction, Target};
use arcc_zmachine::opcode::{Kind, Op};

use super::code::{Byte, Flag, Item, Word};
use super::routine::{Translator, body_label, framed_label, story_byte, story_word};
use super::select::callee;
use crate::constants::object_entries;
use crate::plan::PAGE;

impl Translator<'_> {
    pub fn instruction(&mut self, instruction: &Instruction) {
        let values = self.operands(instruction);
        let bytes: Vec<_> = values.iter().map(Word::is_byte).collect();
        self.gives_byte = self.widths.gives_byte(instruction, &bytes);
        let named = named_variable(instruction).unwrap_or(0);
        let result = instruction.store.unwrap_or(0);
        match (instruction.op(), &values[..]) {
            (Op::Nop | Op::Unassigned, _) => {}
            (Op::Jump, _) => {
                let target = instruction.destination().map(Target::Address);
                target.into_iter().for_each(|target| self.code.jump(&Self::target_label(target)));
            }
            (Op::Jz, [a, ..]) => self.equal(instruction, a, &[Word::constant(0)]),
            (Op::Je, [a, others @ ..]) => self.equal(instruction, a, others),
            (Op::Jl, [a, b, ..]) => self.less(instruction, a, b),
            (Op::Jg, [a, b, ..]) => self.less(instruction, b, a),
            (Op::Test, [a, b, ..]) => self.test(instruction, a, b),
            (op @ (Op::Inc | Op::Dec | Op::IncChk | Op::DecChk), _) => {
                let place = self.place(named, false);
                // The limit is read before the variable changes, and may be that variable.
                let limit = values.get(1).map(|limit| self.apart_from(limit, &place));
                self.step(&place, matches!(op, Op::Inc | Op::IncChk));
                match (op, limit) {
                    (Op::IncChk, Some(limit)) => self.less(instruction, &limit, &place),
                    (Op::DecChk, Some(limit)) => self.less(instruction, &place, &limit),
                    _ => {}
                }
            }
            (Op::Store, [_, value, ..]) => self.assign(named, value),
            (Op::Load, _) => self.store_word(result, &self.value(named)),
            (Op::Push, [value, ..]) => self.store_word(0, value),
            (Op::Pull, _) => {
                let value = self.pop();
                self.assign(named, &value);
            }
            (Op::Pop, _) => _ = self.pop(),
            (op @ (Op::Add | Op::Sub | Op::And | Op::Or), [a, b, ..]) => {
                self.arithmetic(op, a, b, result)
            }
            (Op::Mul, [a, b] | [b, a]) if b.value() == Some(2) => {
                self.arithmetic(Op::Add, a, a, result)
            }
            (op @ (Op::Loadb | Op::Loadw), [table, index, ..]) => {
                self.load(instruction, op == Op::Loadw, table, index)
            }
            (op @ (Op::Storeb | Op::Storew), [table, index, value, ..]) => {
                self.write(op == Op::Storew, table, index, value)
            }
            (Op::TestAttr, [object, attribute, ..])
                if attribute.value().is_some_and(|number| {
                    number < if self.plan.version() <= 3 { 32 } else { 48 }
                }) =>
            {
                self.test_attribute(instruction, object, attribute.value().unwrap_or(0));
            }
            (Op::Rtrue, _) => self.return_word(&Word::constant(1)),
            (Op::Rfalse, _) => self.return_word(&Word::constant(0)),
            (Op::Ret, [value, ..]) => self.return_word(value),
            (Op::RetPopped, _) => {
                let value = self.pop();
                self.return_word(&value);
            }
            (op @ (Op::Print | Op::PrintRet), _) => {
                self.print(instruction.operands_end - 1);
                if op == Op::PrintRet {
                    self.code.call("z_new_line");
                    self.return_word(&Word::constant(1));
                }
            }
            (Op::PrintChar, [code, ..]) if code.is_byte() => {
                self.code.with("lda", &code.lo);
                self.code.call("print_zscii");
            }
            (Op::SaveUndo, _) => self.call_with_frame(instruction, "native_save_undo", 0),
            (op, _) if op.is_call() => self.call(instruction, &values),
            _ => self.subroutine(instruction, &values),
        }
    }

    fn assign(&mut self, number: u8, value: &Word) {
        self.code.copy(value, &self.place(number, value.is_byte()));
    }

    /// Prints the string after the byte at `address`.
    fn print(&mut self, address: u32) {
        if self.plan.paged {
            self.code.call("native_print");
            return self.code.address(address, "");
        }
        self.code.line(&format!("ldy #<(STORY+{address})"), 2);
        self.code.line(&format!("lda #>(STORY+{address})"), 2);
        self.code.call("native_print");
    }

    fn apart_from(&mut self, value: &Word, place: &Word) -> Word {
        if value.lo != place.lo {
            return value.clone();
        }
        self.code.copy(value, &Word::operand(1));
        Word::operand(1)
    }

    fn step(&mut self, place: &Word, up: bool) {
        let done = self.code.new_label();
        self.code.with(if up { "inc" } else { "lda" }, &place.lo);
        self.code.branch((Flag::Zero, false), &done);
        self.code.with(if up { "inc" } else { "dec" }, &place.hi);
        self.code.label(&done);
        if !up {
            self.code.with("dec", &place.lo);
        }
    }

    fn arithmetic(&mut self, op: Op, a: &Word, b: &Word, result: u8) {
        let (a, b) = if op != Op::Sub && a.value().is_some() { (b, a) } else { (a, b) };
        let place = self.result_place(result, self.gives_byte);
        let (mnemonic, setup) = match op {
            Op::Add | Op::Sub if place == *a && b.value() == Some(1) => {
                return self.step(a, op == Op::Add);
            }
            Op::Add => ("adc", Some("clc")),
            Op::Sub => ("sbc", Some("sec")),
            Op::And => ("and", None),
            _ => ("ora", None),
        };
        setup.into_iter().for_each(|text| self.code.plain(text));
        for (a, b, to) in [(&a.lo, &b.lo, &place.lo), (&a.hi, &b.hi, &place.hi)] {
            match (op, a, b) {
                _ if *to == Byte::ZERO => {}
                (Op::And, &Byte::ZERO, _) | (Op::And, _, &Byte::ZERO) => {
                    self.code.copy_byte(&Byte::ZERO, to)
                }
                (Op::And, _, Byte::Constant(0xff)) | (Op::Or, _, &Byte::ZERO) => {
                    self.code.copy_byte(a, to)
                }
                _ => {
                    self.code.with("lda", a);
                    self.code.with(mnemonic, b);
                    self.code.with("sta", to);
                }
            }
        }
    }

    /// Leaves the address of an element in Y (low) and A (high).
    fn element(&mut self, is_word: bool, table: &Word, index: &Word) {
        let offset = match (is_word, index.value()) {
            (false, _) => index.clone(),
            (true, Some(index)) => Word::constant(index.wrapping_mul(2)),
            (true, None) => {
                // Operand 1 may hold the index, and operand 2 a value to store, but never the table.
                self.code.copy(table, &Word::operand(0));
                self.code.load_ax(index);
                return self.code.call("native_word_address");
            }
        };
        match (table.value(), offset.value()) {
            (Some(table), Some(offset)) => {
                let address = Word::constant(table.wrapping_add(offset));
                self.code.with("ldy", &address.lo);
                self.code.with("lda", &address.hi);
            }
            (_, Some(0)) => {
                self.code.with("ldy", &table.lo);
                self.code.with("lda", &table.hi);
            }
            _ => {
                self.code.plain("clc");
                self.code.with("lda", &offset.lo);
                self.code.with("adc", &table.lo);
                self.code.plain("tay");
                self.code.with("lda", &offset.hi);
                self.code.with("adc", &table.hi);
            }
        }
    }

    fn load(&mut self, instruction: &Instruction, is_word: bool, table: &Word, index: &Word) {
        let fixed = table.value().zip(index.value());
        let address =
            fixed.map(|(table, index)| u32::from(table.wrapping_add(index << u8::from(is_word))));
        let is_resident = |end: u32| end <= self.plan.resident_pages() * PAGE;
        let row = table.value().filter(|&table| is_resident(u32::from(table) + PAGE));
        let offset = index
            .value()
            .and_then(|index| u8::try_from(u32::from(index) << u8::from(is_word)).ok());
        match (address.filter(|address| is_resident(address + 2)), row, offset) {
            // Through A and X, since the word may overlap the global that it goes to.
            (Some(address), ..) if is_word => self.code.load_ax(&story_word(address)),
            (Some(address), ..) => self.code.with("lda", &story_byte(address)),
            (_, Some(table), _) if !is_word && index.is_byte() => {
                self.code.with("ldy", &index.lo);
                self.code.line(&format!("lda STORY+{table},y"), 3);
            }
            (.., Some(offset @ 1..)) if !self.plan.paged => {
                self.code.load_ax(table);
                self.code.constant("ldy", offset);
                self.read(is_word, "field");
            }
            _ => {
                self.element(is_word, table, index);
                self.read(is_word, "read");
            }
        }
        self.store_ax(instruction);
    }

    fn read(&mut self, is_word: bool, way: &str) {
        self.code.call(&format!("{way}_{}", if is_word { "word" } else { "byte" }));
        if !is_word {
            self.code.push(Item::ZeroInX);
        }
    }

    fn write(&mut self, is_word: bool, table: &Word, index: &Word, value: &Word) {
        self.code.copy(value, &Word::operand(2).narrowed(!is_word));
        self.element(is_word, table, index);
        self.code.call(if is_word { "write_word" } else { "write_byte" });
    }

    fn test_attribute(&mut self, instruction: &Instruction, object: &Word, attribute: u16) {
        let (first, entry_bytes) = object_entries(self.plan);
        let offset = u32::from(attribute / 8);
        let entry = object
            .value()
            .and_then(|number| number.checked_sub(1))
            .map(|index| first + entry_bytes * u32::from(index));
        match entry.filter(|entry| entry + entry_bytes <= self.plan.dynamic_bytes()) {
            Some(entry) => self.code.with("lda", &story_byte(entry + offset)),
            None => {
                self.code.with("lda", &object.lo);
                if !object.is_byte() {
                    self.code.with("ldx", &object.hi);
                }
                self.code.constant("ldy", offset as u8);
                self.code.call(if object.is_byte() { "entry_byte.low" } else { "entry_byte" });
            }
        }
        self.code.constant("and", 0x80 >> (attribute % 8));
        self.branch_on(instruction, (Flag::Zero, false));
    }

    fn call(&mut self, instruction: &Instruction, values: &[Word]) {
        let callee = callee(self.plan, instruction).and_then(|address| self.choice.get(&address));
        let callee = callee.filter(|callee| callee.is_called);
        if let Some(callee) = callee
            && let Some(slots) = callee.slots
        {
            let (live, wide) = (callee.flow.live_at_entry(), self.widths.anywhere(callee.flow));
            for (index, &initial) in callee.flow.locals.iter().enumerate() {
                if live >> (index + 1) & 1 != 0 {
                    self.code.copy(
                        values.get(index + 1).unwrap_or(&Word::constant(initial)),
                        &slots.local(index, wide),
                    );
                }
            }
            self.code.call(&body_label(callee.flow.address));
            return self.store_ax(instruction);
        }
        for (index, value) in values.iter().enumerate().skip(callee.is_some().into()) {
            self.code.copy(value, &Word::operand(index));
        }
        let label = callee.map_or("native_call".into(), |callee| framed_label(callee.flow.address));
        self.call_with_frame(instruction, &label, values.len());
    }

    fn call_with_frame(&mut self, instruction: &Instruction, label: &str, operand_count: usize) {
        self.set_depth(self.depth);
        self.code.constant("ldx", operand_count as u8);
        self.code.call(label);
        let flags = if instruction.store.is_some() { "" } else { " | RETURN_DISCARDS" };
        self.code.address(instruction.operands_end - 1, flags);
        self.finish_outside(instruction);
    }

    /// After code that was told the stack's depth.
    fn finish_outside(&mut self, instruction: &Instruction) {
        if self.depth > 0 {
            self.code.constant("ldy", 0);
            self.code.with("sty", &Byte::near("depth"));
        }
        self.store_ax(instruction);
    }

    /// Calls the interpreter's own `z_NAME`. The entries in `adapters` make the call shorter.
    fn subroutine(&mut self, instruction: &Instruction, values: &[Word]) {
        let (op, name) = (instruction.op(), instruction.opcode.name);
        // A timer's routine may run during input.
        let calls_out = matches!(op, Op::Read | Op::ReadChar);
        if calls_out {
            self.set_depth(self.depth);
        }
        let has_optional =
            matches!(op, Op::ScanTable | Op::PrintTable | Op::Tokenise | Op::SoundEffect);
        if instruction.opcode.kind == Kind::Var && (calls_out || has_optional) {
            self.code.constant("lda", values.len() as u8);
            self.code.with("sta", &Byte::near("operand_count"));
        }
        let second_in_y = values.get(1).filter(|second| second.is_byte());
        for (index, value) in values.iter().enumerate().skip(1 + usize::from(second_in_y.is_some()))
        {
            self.code.copy(value, &Word::operand(index));
        }
        match values.first().filter(|first| **first != Word::operand(0) || second_in_y.is_some()) {
            None => {
                values.iter().take(1).for_each(|first| self.code.copy(first, first));
                self.code.call(&format!("z_{name}"));
            }
            Some(first) => {
                second_in_y.into_iter().for_each(|second| self.code.with("ldy", &second.lo));
                self.code.load_ax(first);
                self.code
                    .call(&format!("{}_{name}", if second_in_y.is_some() { "axy" } else { "ax" }));
            }
        }
        if calls_out {
            return self.finish_outside(instruction);
        }
        self.store_ax(instruction);
        self.branch_on(instruction, (Flag::Carry, true));
    }
}
