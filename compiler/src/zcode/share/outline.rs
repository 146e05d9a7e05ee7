//! Makes a routine of each sequence of instructions that is repeated often enough to pay for one.
//!
//! The locals that a sequence reads become parameters. If its last instruction branches or stores
//! to the frame, the routine returns the outcome. Code that runs often is left alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{Hash, Hasher};

use arcc_zmachine::info::RoutineRole;
use arcc_zmachine::opcode::Op as Z;
use rustc_hash::{FxHashMap, FxHasher};

use super::size;
use crate::ids::IdVec;
use crate::ir::{BlockId, Const, Program, Routine, RoutineId};
use crate::zcode::machine::{Body, Code, Instr, Next, Operand, Run, Target, Variable, call_op};
use crate::zcode::pool::Globals;

const LONGEST: usize = 12;
const MOST_PARAMETERS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Outcome {
    Nothing,
    Value,
    Branch,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    hash: u64,
    routine: RoutineId,
    block: BlockId,
    start: usize,
    length: usize,
    outcome: Outcome,
}

/// Gives whether it made any routine.
pub fn run(
    code: &mut Code,
    program: &mut Program,
    globals: &Globals,
    discard: Option<Variable>,
) -> bool {
    let mut windows = Vec::new();
    for (routine, body) in code.iter() {
        body.blocks.iter().for_each(|(id, block)| list_windows(routine, id, block, &mut windows));
    }
    windows.sort_unstable();
    let groups: Vec<&[Window]> =
        windows.chunk_by(|a, b| a.hash == b.hash).filter(|group| group.len() > 1).collect();
    let mut outliner = Outliner {
        code,
        globals,
        discard,
        version: program.header.version,
        price_of_time: program.price_of_time,
        spare_globals: globals.spare(),
        edits: FxHashMap::default(),
    };

    let mut queue: BinaryHeap<_> = groups
        .iter()
        .enumerate()
        .map(|(index, group)| (outliner.plan(group).0, Reverse(index)))
        .collect();
    let mut bodies = Vec::new();
    while let Some((1.., Reverse(index))) = queue.pop() {
        let (saving, places) = outliner.plan(groups[index]);
        if saving <= 0 || queue.peek().is_some_and(|next| next.0 > saving) {
            queue.push((saving, Reverse(index)));
            continue;
        }
        let origin = &program.routines[places[0].routine];
        let (name, role) = (format!("(shared with {})", origin.name), RoutineRole::Generated);
        let room = origin.room.filter(|_| {
            places.iter().all(|place| program.routines[place.routine].room == origin.room)
        });
        let id = program.routines.push(Routine {
            name,
            role,
            library: room.is_none(),
            room,
            ..Routine::default()
        });
        bodies.push(outliner.extract(id, &places));
    }

    let edits = outliner.edits;
    for ((routine, block), edits) in edits {
        apply(&mut code[routine].blocks[block], edits);
    }
    let made_any = !bodies.is_empty();
    bodies.into_iter().for_each(|body| _ = code.push(body));
    made_any
}

/// Adds every sequence that leaves the stack as it found it, and the frame too but for its result.
fn list_windows(routine: RoutineId, id: BlockId, block: &Run, windows: &mut Vec<Window>) {
    for start in 0..block.instrs.len() {
        let (mut hasher, mut parameters, mut depth) = (FxHasher::default(), Vec::new(), 0usize);
        for (at, instr) in block.instrs.iter().enumerate().skip(start).take(LONGEST) {
            let pops = instr.operands.iter().filter(|&&operand| operand == Operand::STACK).count();
            let writes_frame = |operand: &Operand| {
                matches!(operand, Operand::Ref(Variable::Local(_) | Variable::Stack))
            };
            let uses_frame = matches!(instr.op(), Z::Catch | Z::CheckArgCount | Z::Push | Z::Pull)
                || instr.op().ends_flow();
            if pops > depth || uses_frame || instr.operands.iter().any(writes_frame) {
                break;
            }
            depth -= pops;
            (instr.op(), instr.text).hash(&mut hasher);
            instr
                .operands
                .iter()
                .for_each(|&operand| parameterise(operand, &mut parameters).hash(&mut hasher));
            let stores_to_frame = matches!(instr.store, Some(Variable::Local(_) | Variable::Stack));
            instr
                .store
                .map(|store| if stores_to_frame { Variable::Stack } else { store })
                .hash(&mut hasher);
            let outcome = match (
                at + 1 == block.instrs.len() && matches!(block.next, Next::Branch(..)),
                stores_to_frame,
            ) {
                _ if parameters.len() > MOST_PARAMETERS => break,
                (true, true) => break,
                (true, false) => Outcome::Branch,
                (false, true) => Outcome::Value,
                (false, false) => Outcome::Nothing,
            };
            if depth == 0 {
                let hash = hasher.finish().wrapping_add(outcome as u64);
                windows.push(Window {
                    hash,
                    routine,
                    block: id,
                    start,
                    length: at + 1 - start,
                    outcome,
                });
            }
            match instr.store {
                Some(Variable::Stack) => depth += 1,
                Some(Variable::Local(_)) => break,
                _ => {}
            }
        }
    }
}

/// Numbers the locals in the order in which they first appear.
fn parameterise(operand: Operand, parameters: &mut Vec<Operand>) -> Operand {
    let Operand::Var(Variable::Local(_)) = operand else { return operand };
    let index = parameters.iter().position(|&known| known == operand).unwrap_or_else(|| {
        parameters.push(operand);
        parameters.len() - 1
    });
    Operand::Var(Variable::Local(index as u8))
}

struct Edit {
    window: Window,
    replacement: Vec<Instr>,
}

struct Outliner<'a> {
    code: &'a Code,
    globals: &'a Globals,
    price_of_time: f32,
    discard: Option<Variable>,
    version: u8,
    spare_globals: usize,
    edits: FxHashMap<(RoutineId, BlockId), Vec<Edit>>,
}

impl Outliner<'_> {
    fn instrs(&self, window: Window) -> &[Instr] {
        &self.code[window.routine].blocks[window.block].instrs[window.start..][..window.length]
    }

    /// The sequence as a routine would hold it, and the arguments that this place would pass.
    fn normalise(&self, window: Window) -> (Vec<Instr>, Vec<Operand>) {
        let (mut instrs, mut arguments) = (self.instrs(window).to_vec(), Vec::new());
        for operand in instrs.iter_mut().flat_map(|instr| &mut instr.operands) {
            *operand = parameterise(*operand, &mut arguments);
        }
        if window.outcome == Outcome::Value {
            instrs[window.length - 1].store = Some(Variable::Stack);
        }
        (instrs, arguments)
    }

    fn replacement(&self, window: Window, routine: RoutineId, arguments: &[Operand]) -> Vec<Instr> {
        let instrs = self.instrs(window);
        let store = match window.outcome {
            Outcome::Nothing => self.discard,
            Outcome::Value => instrs[window.length - 1].store,
            Outcome::Branch => Some(Variable::Stack),
        };
        let operands = [&[Operand::Address(Const::Routine(routine))], arguments].concat();
        let op = call_op(arguments.len(), store.is_some(), self.version);
        let call = Instr {
            store,
            heat: instrs[0].heat,
            ..Instr::new(op, self.version, &operands, instrs[0].span)
        };
        let test = (window.outcome == Outcome::Branch).then(|| Instr {
            heat: call.heat,
            ..Instr::new(Z::Jz, self.version, &[Operand::STACK], call.span)
        });
        std::iter::once(call).chain(test).collect()
    }

    /// The bytes that outlining the group would save now, and the places that gain from it.
    fn plan(&self, group: &[Window]) -> (isize, Vec<Window>) {
        let (instrs, arguments) = self.normalise(group[0]);
        let bytes: isize = instrs.iter().map(|instr| size(instr, self.globals)).sum();
        let call = self.replacement(group[0], RoutineId(0), &arguments);
        let call_bytes = |is_pooled: bool| {
            call.iter()
                .map(|instr| instr.size(|operand| !is_pooled && operand.is_large()))
                .sum::<usize>() as isize
        };
        let each = bytes - call_bytes(self.spare_globals > 0);

        let mut places: Vec<Window> = Vec::new();
        let mut slowing = 0.0;
        for &window in group {
            let overlaps = |other: &Window| {
                (other.routine, other.block) == (window.routine, window.block)
                    && other.start < window.start + window.length
                    && window.start < other.start + other.length
            };
            let edits = self.edits.get(&(window.routine, window.block)).into_iter().flatten();
            let price = self.instrs(window)[0].heat * 2.0 * self.price_of_time;
            if price < each as f32
                && !edits.map(|edit| &edit.window).chain(places.last()).any(overlaps)
            {
                places.push(window);
                slowing += price;
            }
        }
        let count = places.len() as isize;
        let calls = (count * call_bytes(false)).min(if self.spare_globals > 0 {
            count * call_bytes(true) + 2
        } else {
            isize::MAX
        });
        // A text that is now printed in one place can stand in the code.
        let texts = instrs.iter().filter(|instr| instr.text.is_some()).count() as isize;
        let ending = 1 + isize::from(group[0].outcome == Outcome::Branch);
        let header = 1 + if self.version < 5 { 2 * arguments.len() as isize } else { 0 };
        let unit = arcc_zmachine::header::packing(self.version) as isize;
        let routine = header + bytes + ending;
        let padded = if texts > 0 {
            routine - 2 * texts + unit / 2 - 1
        } else {
            (routine + unit - 1) / unit * unit
        };
        (if count < 2 { 0 } else { count * bytes - calls - padded - slowing as isize }, places)
    }

    fn extract(&mut self, id: RoutineId, places: &[Window]) -> Body {
        let (mut instrs, arguments) = self.normalise(places[0]);
        for &window in places {
            let (same, arguments) = self.normalise(window);
            if same == instrs && window.outcome == places[0].outcome {
                let edit = Edit { window, replacement: self.replacement(window, id, &arguments) };
                self.edits.entry((window.routine, window.block)).or_default().push(edit);
            }
        }
        self.spare_globals = self.spare_globals.saturating_sub(usize::from(places.len() > 2));
        let next = match places[0].outcome {
            Outcome::Nothing => Next::Goto(Target::Return(true)),
            Outcome::Branch => Next::Branch(Target::Return(true), Target::Return(false)),
            Outcome::Value => {
                instrs.push(Instr::new(Z::RetPopped, self.version, &[], None));
                Next::End
            }
        };
        Body {
            locals: vec![Const::Int(0); arguments.len()],
            blocks: IdVec::from_iter([Run { instrs, next }]),
        }
    }
}

fn apply(block: &mut Run, mut edits: Vec<Edit>) {
    edits.sort_by_key(|edit| Reverse(edit.window.start));
    for Edit { window, replacement } in edits {
        block.instrs.splice(window.start..window.start + window.length, replacement);
        // `jz` branches when the routine's test fails.
        if let (Outcome::Branch, Next::Branch(then, otherwise)) = (window.outcome, block.next) {
            block.next = Next::Branch(otherwise, then);
        }
    }
}
