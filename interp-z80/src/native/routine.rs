//! One routine's code: its branches, calls and returns, and what it leaves to the interpreter.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use arcc_story_analysis::Analysis;
use arcc_story_analysis::flow::Flow;
use arcc_zmachine::instruction::{Branch, Instruction, Operand, Target};
use arcc_zmachine::opcode::Op;

use super::code::{Code, Order, Pair, STACK};
use super::operations::{self, Outcome};
use super::part::Part;

/// The first values of each translated routine's locals, by its address.
pub(super) type Callees = BTreeMap<u32, Vec<u16>>;

/// See `op_native`.
const BACK_TO_NATIVE: u8 = 0;
/// See `put_place`.
const PLACE_DISCARDS: u8 = 0x40;
const SHORT_BRANCH: u8 = 0x40;
const PLACE_BYTES: usize = 5;

#[derive(Default)]
pub(super) struct Translated {
    pub text: String,
    /// Its rows of `native_places`.
    pub places: String,
    /// Each routine that it calls directly, with the number of arguments.
    pub entries: BTreeSet<(u32, usize)>,
    pub bytes: usize,
    /// How many instructions of the profile it saves the interpreter. A call counts twice.
    pub runs_saved: u64,
}

struct Translator<'a> {
    analysis: &'a Analysis<'a>,
    callees: &'a Callees,
    flow: &'a Flow,
    part: &'a BTreeSet<u32>,
    code: Code,
    translated: Translated,
}

pub(super) fn translate(
    analysis: &Analysis,
    callees: &Callees,
    flow: &Flow,
    Part { instructions: part, loops }: &Part,
) -> Translated {
    let (code, translated) = Default::default();
    let mut this = Translator { analysis, callees, flow, part, code, translated };
    this.code.label(format!("native_header_{}", flow.address));
    this.code.data(&[flow.locals.len() as u8]);
    if analysis.header.version < 5 {
        flow.locals.iter().for_each(|value| this.code.data(&value.to_le_bytes()));
    }
    this.code.label(format!("native_{}", flow.address));
    let hot = || flow.instructions.iter().filter(|one| part.contains(&one.address));
    let joins: BTreeSet<_> =
        hot().filter_map(|one| this.jumps_to(one)).chain(loops.iter().copied()).collect();
    if let Some(entry) = flow.instructions.first().filter(|entry| !part.contains(&entry.address)) {
        this.hand_over("", entry.address);
    }
    for instruction in hot() {
        if joins.contains(&instruction.address) {
            this.code.label(format!(".at_{}", instruction.address));
        }
        this.instruction(instruction);
    }
    let Translator { code, translated, .. } = this;
    Translated { text: code.text + "\n", bytes: translated.bytes + code.bytes, ..translated }
}

/// The way into a routine from translated code, which has the first two arguments in DE and HL and
/// any others among the operands.
pub(super) fn entry(address: u32, locals: &[u16], arguments: usize) -> String {
    let mut text = format!("native_{address}_{arguments}:\n");
    let _ = writeln!(text, "    ld bc,CALL_TRANSLATED * 256 + {}", arguments * 256 + locals.len());
    text += "    call open_frame\n";
    for (index, value) in locals.iter().enumerate() {
        let _ = match index {
            0 if arguments > 0 => writeln!(text, "    push de"),
            1 if arguments > 1 => writeln!(text, "    push hl"),
            _ if index < arguments => {
                writeln!(text, "    ld hl,({})\n    push hl", argument(index))
            }
            _ if index > arguments && locals[index - 1] == *value => writeln!(text, "    push hl"),
            _ => writeln!(text, "    ld hl,{value}\n    push hl"),
        };
    }
    text + &format!("    jp native_{address}\n\n")
}

fn argument(index: usize) -> String {
    format!("operand_2+{}", 2 * index)
}

fn label(target: Target) -> String {
    match target {
        Target::ReturnFalse => "op_rfalse".into(),
        Target::ReturnTrue => "op_rtrue".into(),
        Target::Address(address) => format!(".at_{address}"),
    }
}

fn opposite(condition: &str) -> String {
    condition.strip_prefix('n').map_or_else(|| format!("n{condition}"), String::from)
}

impl Translator<'_> {
    fn instruction(&mut self, instruction: &Instruction) {
        let runs = u64::from(self.flow.count(instruction.address));
        self.translated.runs_saved += runs;
        if self.call(instruction) {
            self.translated.runs_saved += runs;
        } else if self.leave(instruction) {
            return;
        } else if let Some(outcome) =
            operations::translate(&mut self.code, self.analysis, instruction)
        {
            if self.finish(instruction, outcome) {
                return;
            }
        } else {
            self.translated.runs_saved -= runs;
            self.interpret(instruction);
        }
        if !instruction.op().ends_flow() {
            self.go_to(instruction, Target::Address(instruction.next));
        }
    }

    /// The address of a target that is not translated.
    fn cold(&self, target: Target) -> Option<u32> {
        let Target::Address(address) = target else { return None };
        (!self.part.contains(&address)).then_some(address)
    }

    /// Whether the code for `target` comes straight after that for `instruction`.
    fn follows(&self, instruction: &Instruction, target: Target) -> bool {
        self.part.range(instruction.next..).next().is_some_and(|&at| Target::Address(at) == target)
    }

    /// The address that its code may need a label for.
    fn jumps_to(&self, instruction: &Instruction) -> Option<u32> {
        let runs_on = instruction.op() != Op::Jump && self.part.contains(&instruction.next);
        let address = instruction.destination()?;
        let is_interpreted =
            operations::translate(&mut Code::default(), self.analysis, instruction).is_none()
                && instruction.branch.is_some();
        let falls_in =
            !runs_on && !is_interpreted && self.follows(instruction, Target::Address(address));
        (!falls_in).then_some(address)
    }

    /// `condition` is empty, or ends with a comma.
    fn hand_over(&mut self, condition: &str, address: u32) {
        self.code.settle_stack();
        let (top, rest) = (address >> 16, address as u16);
        self.code.emit(6, format!("call {condition}hand_over_{top}; ld bc,{rest}"));
    }

    /// Ends the code for `instruction`.
    fn go_to(&mut self, instruction: &Instruction, target: Target) {
        if !self.follows(instruction, target) {
            self.jump(target);
        }
    }

    fn jump(&mut self, target: Target) {
        self.code.settle();
        match self.cold(target) {
            Some(address) => self.hand_over("", address),
            None => self.code.emit(3, format!("jp {}", label(target))),
        }
    }

    /// Whether it is a return or a jump, which is then done.
    fn leave(&mut self, instruction: &Instruction) -> bool {
        match (instruction.op(), instruction.destination()) {
            (Op::Rtrue, _) => self.jump(Target::ReturnTrue),
            (Op::Rfalse, _) => self.jump(Target::ReturnFalse),
            (Op::Jump, Some(address)) => self.go_to(instruction, Target::Address(address)),
            (Op::Ret | Op::RetPopped, _) => {
                let value = instruction.operands.first().copied();
                self.code.load(value.unwrap_or(Operand::Variable(STACK)), Pair::De);
                self.code.emit(3, "jp return_de");
            }
            _ => return false,
        }
        true
    }

    /// Stores and branches. Gives true if that has also seen to the instruction after.
    fn finish(&mut self, instruction: &Instruction, outcome: Outcome) -> bool {
        if let (Outcome::Value(pair, order), Some(variable)) = (outcome, instruction.store) {
            self.code.store(variable, pair, order);
        }
        let Some(Branch { when, target }) = instruction.branch else { return false };
        self.code.settle_stack();
        let condition = match outcome {
            Outcome::Value(pair, _) => {
                let (high, low) = pair.halves();
                self.code.emit(2, format!("ld a,{high}; or {low}"));
                "nz"
            }
            Outcome::Condition(condition) => condition,
            Outcome::Nothing => return false,
        };
        let taken = if when { condition.into() } else { opposite(condition) };
        match (self.cold(target), self.cold(Target::Address(instruction.next))) {
            (Some(address), _) => self.hand_over(&format!("{taken},"), address),
            (None, None) => self.code.emit(3, format!("jp {taken},{}", label(target))),
            (None, Some(next)) => {
                self.hand_over(&format!("{},", opposite(&taken)), next);
                self.go_to(instruction, target);
                return true;
            }
        }
        false
    }

    /// Whether it calls a translated routine that has a local for each argument, which is then done.
    fn call(&mut self, instruction: &Instruction) -> bool {
        let header = &self.analysis.header;
        let Some(address) = instruction.callee().map(|packed| header.unpack_routine(packed)) else {
            return false;
        };
        let arguments = &instruction.operands[1..];
        if self.callees.get(&address).is_none_or(|locals| locals.len() < arguments.len()) {
            return false;
        }
        match *arguments {
            [] => self.code.settle(),
            [only] => self.code.load(only, Pair::De),
            [first, second, ..] => self.code.load_two(first, second, Pair::De),
        }
        for (index, &value) in arguments.iter().enumerate().skip(2) {
            self.code.load(value, Pair::Bc);
            self.code.emit(4, format!("ld ({}),bc", argument(index)));
        }
        self.code.emit(3, format!("call native_{address}_{}", arguments.len()));
        self.translated.entries.insert((address, arguments.len()));
        self.note_return(instruction);
        self.finish(instruction, Outcome::Value(Pair::De, Order::Plain));
        true
    }

    /// A call returns here, which a save must know by its place in the story.
    fn note_return(&mut self, call: &Instruction) {
        let label = format!(".back_{}", call.address);
        let [_, high, middle, low] = (call.operands_end - 1).to_be_bytes();
        let high = high | if call.store.is_none() { PLACE_DISCARDS } else { 0 };
        let _ = writeln!(self.translated.places, "    @dw native_{}{label}", self.flow.address);
        let _ = writeln!(self.translated.places, "    @db {high}, {middle}, {low}");
        self.translated.bytes += PLACE_BYTES;
        self.code.label(label);
    }

    fn interpret(&mut self, instruction: &Instruction) {
        let bytes = instruction.address as usize..instruction.operands_end as usize;
        self.code.settle();
        self.code.emit(3, "call interpret");
        self.code.data(&self.analysis.story[bytes]);
        if instruction.op().is_call() {
            self.note_return(instruction);
        }
        self.code.data(instruction.store.as_slice());
        if let Some(Branch { when, target }) = instruction.branch {
            // On the other outcome it branches over the way back and the jump.
            let skipped = if self.cold(target).is_some() { 7 } else { 4 };
            self.code.data(&[u8::from(!when) << 7 | SHORT_BRANCH | (skipped + 2), BACK_TO_NATIVE]);
            self.jump(target);
        }
        self.code.data(&[BACK_TO_NATIVE]);
    }
}
