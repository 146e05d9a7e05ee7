//! Which values always fit in a byte, so that native code can leave their high bytes alone.
//!
//! Every value starts as a byte, and is widened until nothing changes. Globals, arguments and
//! results are followed only where all of the story's code is known.

use std::collections::{BTreeMap, BTreeSet};

use arcc_story_analysis::flow::{Flow, named_variable, successors};
use arcc_story_analysis::{Analysis, Profile};
use arcc_zmachine::instruction::{Instruction, Operand};
use arcc_zmachine::memory::Memory;
use arcc_zmachine::objects::Objects;
use arcc_zmachine::opcode::Op;

/// A set bit for each wide value: local `n` at bit `n`, and the stack from bit `STACK`.
pub(super) type Wide = u32;
pub(super) const STACK: u8 = 16;
const ARGUMENTS: Wide = 0xfe;

pub(super) struct Widths<'a> {
    analysis: &'a Analysis<'a>,
    is_whole: bool,
    has_byte_links: bool,
    byte_properties: BTreeSet<u16>,
    wide_globals: BTreeSet<u8>,
    /// By the address of each routine.
    wide_results: BTreeSet<u32>,
    wide_arguments: BTreeMap<u32, Wide>,
    /// By the address of each instruction.
    before: BTreeMap<u32, Wide>,
    has_changed: bool,
}

impl<'a> Widths<'a> {
    /// Covers the routines in `run`, at least.
    pub fn new(analysis: &'a Analysis<'a>, run: &[Flow]) -> Self {
        let flow = |routine| Flow::new(analysis, routine, &Profile::default());
        let is_followed = analysis.is_complete() && !analysis.may_use(Op::Throw);
        let all: Option<Vec<_>> =
            is_followed.then(|| analysis.routines.values().map(flow).collect()).flatten();
        let objects = Objects::new(analysis.story, &analysis.header);
        let initial = |number: &u8| {
            analysis.story.word(u32::from(analysis.header.globals) + 2 * u32::from(number - 16))
        };
        let is_wide = |number: &u8| all.is_none() || !initial(number).is_ok_and(|word| word < 256);
        let mut widths = Self {
            analysis,
            is_whole: all.is_some(),
            has_byte_links: analysis.header.version <= 3 || all.is_some() && objects.count() < 256,
            byte_properties: all.as_ref().map(|_| byte_properties(analysis)).unwrap_or_default(),
            wide_globals: (16..=255).filter(is_wide).collect(),
            wide_results: BTreeSet::new(),
            wide_arguments: BTreeMap::new(),
            before: BTreeMap::new(),
            has_changed: true,
        };
        let flows = all.as_deref().unwrap_or(run);
        let direct = all.as_ref().map(|all| only_called_directly(analysis, all));
        for flow in flows {
            let is_direct = direct.as_ref().is_some_and(|direct| direct.contains(&flow.address));
            let initial = (1..).zip(&flow.locals).map(|(bit, &at)| Wide::from(at > 255) << bit);
            let wide = initial.sum::<Wide>() | if is_direct { 0 } else { ARGUMENTS };
            widths.wide_arguments.insert(flow.address, wide);
        }
        while std::mem::take(&mut widths.has_changed) {
            flows.iter().for_each(|flow| widths.follow(flow));
        }
        widths
    }

    pub fn before(&self, address: u32) -> Wide {
        self.before.get(&address).copied().unwrap_or(!0)
    }

    /// What is wide anywhere in the routine.
    pub fn anywhere(&self, flow: &Flow) -> Wide {
        flow.depths.keys().fold(0, |all, &address| all | self.before(address))
    }

    pub fn is_byte_global(&self, number: u8) -> bool {
        !self.wide_globals.contains(&number)
    }

    /// Whether what the instruction stores is a byte, given which of its operands are.
    pub fn gives_byte(&self, instruction: &Instruction, bytes: &[bool]) -> bool {
        let second = instruction.operands.get(1).and_then(|operand| operand.constant());
        match (instruction.op(), bytes) {
            (Op::Loadb | Op::GetPropLen | Op::GetNextProp | Op::Read | Op::ReadChar, _) => true,
            (Op::GetParent | Op::GetChild | Op::GetSibling, _) => self.has_byte_links,
            (Op::GetProp, _) => second.is_some_and(|number| self.byte_properties.contains(&number)),
            (Op::And, [a, b, ..]) => *a || *b,
            (Op::Or | Op::Div | Op::Mod, [a, b, ..]) => *a && *b,
            (Op::Random, [range, ..]) => *range,
            _ => self.callee(instruction).is_some_and(|at| !self.wide_results.contains(&at)),
        }
    }

    fn callee(&self, instruction: &Instruction) -> Option<u32> {
        let address = self.analysis.header.unpack_routine(instruction.callee()?);
        (self.is_whole && self.wide_arguments.contains_key(&address)).then_some(address)
    }

    fn follow(&mut self, flow: &Flow) {
        self.widen(flow.instructions[0].address, self.wide_arguments[&flow.address]);
        for instruction in &flow.instructions {
            let before = self.before.get(&instruction.address).copied();
            if let Some((wide, &depth)) = before.zip(flow.depths.get(&instruction.address)) {
                let after = self.step(flow, instruction, wide, depth);
                successors(instruction).for_each(|next| self.widen(next, after));
            }
        }
    }

    fn widen(&mut self, address: u32, wide: Wide) {
        let known = self.before.get(&address).copied();
        let merged = known.unwrap_or(0) | wide;
        self.has_changed |= self.before.insert(address, merged) != Some(merged);
    }

    /// What is wide after the instruction.
    fn step(&mut self, flow: &Flow, instruction: &Instruction, wide: Wide, mut depth: u8) -> Wide {
        let op = instruction.op();
        let is_byte = |number: u8, depth: u8| match number {
            0 => wide >> (STACK - 1 + depth) & 1 == 0,
            1..16 => wide >> number & 1 == 0,
            _ => self.is_byte_global(number),
        };
        let popped =
            matches!(op, Op::Pull | Op::Pop | Op::RetPopped).then_some(Operand::Variable(0));
        let read = |&operand: &Operand| match operand {
            Operand::Variable(number) => {
                let result = is_byte(number, depth);
                depth -= u8::from(number == 0);
                result
            }
            _ => operand.constant().is_some_and(|value| value < 256),
        };
        let bytes: Vec<_> = instruction.operands.iter().chain(&popped).map(read).collect();
        let (named, last) = (named_variable(instruction), bytes.last() == Some(&true));
        let (target, is_byte) = match op {
            Op::Load => (instruction.store, named.is_some_and(|number| is_byte(number, depth))),
            Op::Push => (Some(0), bytes.first() == Some(&true)),
            Op::Store => (named, bytes.get(1) == Some(&true)),
            Op::Pull => (named, last),
            _ => (instruction.store.or(named), self.gives_byte(instruction, &bytes)),
        };
        if matches!(op, Op::Ret | Op::RetPopped) && bytes.first() != Some(&true) {
            self.has_changed |= self.wide_results.insert(flow.address);
        }
        if let Some(known) =
            self.callee(instruction).and_then(|at| self.wide_arguments.get_mut(&at))
        {
            let given: Wide = (0..).zip(&bytes).map(|(bit, byte)| Wide::from(!byte) << bit).sum();
            self.has_changed |= given & ARGUMENTS & !*known != 0;
            *known |= given & ARGUMENTS;
        }
        if instruction.opcode.indirect && named.is_none() && op != Op::Load {
            // It may write to any variable.
            (16..=255).for_each(|number| self.has_changed |= self.wide_globals.insert(number));
            return !0;
        }
        let bit = match target {
            None => return wide,
            Some(0) if op == Op::Push || instruction.store.is_some() => STACK + depth,
            Some(0) => STACK - 1 + depth,
            Some(number @ 1..16) => number,
            Some(number) => {
                self.has_changed |= !is_byte && self.wide_globals.insert(number);
                return wide;
            }
        };
        wide & !(1 << bit) | Wide::from(!is_byte) << bit
    }
}

/// The properties that are one byte long in every object, and have a small default.
fn byte_properties(analysis: &Analysis) -> BTreeSet<u16> {
    let objects = Objects::new(analysis.story, &analysis.header);
    let default = |number: u16| {
        analysis.story.word(u32::from(analysis.header.objects) + 2 * u32::from(number - 1))
    };
    let mut numbers: BTreeSet<_> = (1..=objects.max_property())
        .filter(|&number| default(number).is_ok_and(|word| word < 256))
        .collect();
    for property in (1..=objects.count()).flat_map(|object| objects.properties(object)) {
        if property.length != 1 {
            numbers.remove(&property.number.into());
        }
    }
    numbers
}

/// The routines whose packed address is in a call, and in no other instruction and no table.
fn only_called_directly(analysis: &Analysis, flows: &[Flow]) -> BTreeSet<u32> {
    let header = &analysis.header;
    let instructions = || flows.iter().flat_map(|flow| &flow.instructions);
    let mut packed: BTreeSet<_> = instructions().filter_map(Instruction::callee).collect();
    for instruction in instructions() {
        for operand in instruction.operands.iter().skip(instruction.op().is_call().into()) {
            operand.constant().map(|value| packed.remove(&value));
        }
    }
    // The constants among the globals have been counted as operands.
    let pooled = analysis.info.map_or(0, |info| 2 * info.constants.len());
    let dynamic_end = usize::from(header.static_base);
    let code = flows.first().map_or(dynamic_end, |flow| flow.address as usize);
    for range in [0..dynamic_end.saturating_sub(pooled), dynamic_end..code] {
        for pair in analysis.story.get(range).unwrap_or_default().windows(2) {
            packed.remove(&u16::from_be_bytes([pair[0], pair[1]]));
        }
    }
    packed.into_iter().map(|packed| header.unpack_routine(packed)).collect()
}
