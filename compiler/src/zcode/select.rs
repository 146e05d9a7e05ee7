//! Chooses the shortest instructions for each operation.

use arcc_zmachine::opcode::{Kind, Op as Z};

use super::frame::STACK;
use super::machine::{Body, Code, Instr, Next, Operand, Run, Target, Variable, call_op};
use super::numbering::Numbering;
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Block, BlockId, Const, Inst, Op, Program, RoutineId, Terminator, Test, Usage, Value, Var,
};
use crate::source::Span;

pub fn run(program: &Program, usage: &Usage, numbering: &Numbering) -> Result<Code, Diagnostic> {
    let heat = program.heat(usage);
    let select = |id: RoutineId| {
        let routine = &program.routines[id];
        let blocks = routine.blocks.ids().map(|_| Run::default()).collect();
        let body = Body { locals: routine.locals.values().copied().collect(), blocks };
        let version = program.header.version;
        let mut selector =
            Selector { program, numbering, version, body, current: BlockId(0), span: None };
        for ((at, block), &heat) in routine.blocks.iter().zip(heat[id].values()) {
            selector.current = at;
            selector.block(block)?;
            selector.body.blocks[at].instrs.iter_mut().for_each(|instr| instr.heat = heat);
        }
        selector.body.tidy();
        Ok(selector.body)
    };
    usage
        .routines
        .iter()
        .map(|(id, uses)| if uses.is_used() { select(id) } else { Ok(Body::default()) })
        .collect()
}

/// The general form of an operation.
pub fn machine_op(inst: &Inst, version: u8) -> Z {
    macro_rules! named_alike {
        ($($same:ident)*; $($from:ident => $to:expr,)*) => {
            match inst.op {
                $(Op::$same => Z::$same,)*
                $(Op::$from => $to,)*
                Op::Graphical(op) => op,
            }
        };
    }
    named_alike! {
        Add Sub Mul Div Mod And Or Not LogShift ArtShift Catch CopyTable ScanTable Push Pull
        GetParent GetChild GetSibling InsertObj RemoveObj SetAttr ClearAttr GetProp PutProp
        GetPropAddr GetPropLen GetNextProp PrintAddr PrintChar PrintNum PrintObj PrintTable
        PrintUnicode CheckUnicode NewLine Read ReadChar Tokenise EncodeText Random Save Restore
        SaveUndo RestoreUndo Verify Piracy ShowStatus SplitWindow SetWindow EraseWindow EraseLine
        SetCursor GetCursor SetTextStyle SetColour SetTrueColour SetFont BufferMode OutputStream
        InputStream SoundEffect DrawImage;
        Copy => Z::Store,
        Call => call_op(inst.args.len().saturating_sub(1), inst.dest.is_some(), version),
        LoadB => Z::Loadb,
        LoadW => Z::Loadw,
        StoreB => Z::Storeb,
        StoreW => Z::Storew,
        LoadVariable => Z::Load,
        StoreVariable => Z::Store,
        Print => Z::PrintPaddr,
    }
}

fn variable(var: Var) -> Variable {
    match var {
        Var::Local(STACK) => Variable::Stack,
        Var::Local(local) => Variable::Local(local.0 as u8),
        Var::Global(global) => Variable::Global(global),
    }
}

struct Selector<'a> {
    program: &'a Program,
    numbering: &'a Numbering,
    version: u8,
    body: Body,
    current: BlockId,
    span: Option<Span>,
}

type Selected = Result<(), Diagnostic>;

impl Selector<'_> {
    fn block(&mut self, block: &Block) -> Selected {
        for (index, inst) in block.insts.iter().enumerate() {
            self.span = inst.span;
            if index + 1 == block.insts.len() && self.branching(inst, &block.end)? {
                return Ok(());
            }
            self.inst(inst)?;
        }
        self.span = block.end_span;
        let operands = self.operands(block.end.operands());
        match (&block.end, &operands[..]) {
            (&Terminator::Jump(target), _) => self.finish(Next::Goto(Target::Block(target))),
            (&Terminator::Branch { test, then, otherwise, .. }, _) => {
                self.branch(test, &operands, then, otherwise)
            }
            (Terminator::Return(_), &[Operand::Number(value @ (0 | 1))]) => {
                self.finish(Next::Goto(Target::Return(value == 1)))
            }
            // One byte, so that a reader of the code finds the routine's end.
            (Terminator::Unreachable, _) => self.finish(Next::Goto(Target::Return(true))),
            (Terminator::Return(_), [Operand::STACK]) => self.emit(Z::RetPopped, &[], None),
            (Terminator::Return(_), _) => self.emit(Z::Ret, &operands, None),
            (Terminator::Throw { .. }, _) => self.emit(Z::Throw, &operands, None),
            (Terminator::Quit, _) => self.emit(Z::Quit, &[], None),
            (Terminator::Restart, _) => self.emit(Z::Restart, &[], None),
        }
    }

    /// Uses the opcode's own branch where the block ends by comparing its result with 0.
    fn branching(&mut self, inst: &Inst, end: &Terminator) -> Result<bool, Diagnostic> {
        let Some((tested, zero, other)) = end.zero_test() else { return Ok(false) };
        let op = machine_op(inst, self.version);
        let Some(opcode) = op.opcode(self.version).filter(|opcode| opcode.branches) else {
            return Ok(false);
        };
        let on_stack = inst.dest_local() == Some(STACK);
        if inst.dest.map(Value::from) != Some(tested) || opcode.stores == on_stack {
            return Ok(false);
        }
        let operands = self.operands(inst.args.iter().copied());
        self.emit(op, &operands, inst.dest.filter(|_| opcode.stores).map(variable))?;
        self.finish(Next::Branch(Target::Block(other), Target::Block(zero)))?;
        Ok(true)
    }

    fn inst(&mut self, inst: &Inst) -> Selected {
        use Operand::{Address, Number, Ref, Var};
        let op = machine_op(inst, self.version);
        let mut operands = self.operands(inst.args.iter().copied());
        let dest = inst.dest.map(variable);
        if inst.op == Op::Add && matches!(operands[..], [Number(_), Var(_)]) {
            operands.swap(0, 1);
        }
        match (inst.op, &mut operands[..], dest) {
            (Op::Copy, &mut [source], Some(dest)) => return self.copy(source, dest),
            (Op::Pull, _, Some(dest)) if self.version != 6 => {
                return self.emit(op, &[Ref(dest)], None);
            }
            (Op::Add | Op::Sub, &mut [left, Number(right)], _) => {
                let step = if inst.op == Op::Add { right } else { right.wrapping_neg() };
                return match (dest, step) {
                    (Some(var), 1) if left == Var(var) => self.emit(Z::Inc, &[Ref(var)], None),
                    (Some(var), 0xffff) if left == Var(var) => self.emit(Z::Dec, &[Ref(var)], None),
                    (_, 0xff01..) => self.emit(Z::Sub, &[left, Number(step.wrapping_neg())], dest),
                    _ => self.emit(Z::Add, &[left, Number(step)], dest),
                };
            }
            (Op::Print, &mut [Address(Const::String(text))], _) => {
                if !self.program.strings[text].text.is_empty() {
                    let print = Instr {
                        text: Some(text),
                        ..Instr::new(Z::Print, self.version, &[], self.span)
                    };
                    self.body.blocks[self.current].instrs.push(print);
                }
                return Ok(());
            }
            (Op::ShowStatus, ..) if self.version > 3 => return Ok(()),
            (Op::LoadB | Op::StoreB, [Number(base), Number(index), ..], _) => {
                rebalance(base, index, 1)
            }
            (Op::LoadW | Op::StoreW, [Number(base), Number(index), ..], _) => {
                rebalance(base, index, 2)
            }
            _ => {}
        }
        match (op.opcode(self.version), dest) {
            (Some(opcode), Some(dest)) if !opcode.stores => {
                self.emit(op, &operands, None)?;
                // Before version 5, `read` gives nothing and only a new line ends it.
                if opcode.branches { self.materialise(dest) } else { self.copy(Number(13), dest) }
            }
            _ => self.emit(op, &operands, dest),
        }
    }

    fn copy(&mut self, source: Operand, dest: Variable) -> Selected {
        match dest {
            Variable::Stack => self.emit(Z::Push, &[source], None),
            _ => self.emit(Z::Store, &[Operand::Ref(dest), source], None),
        }
    }

    /// Turns the branch of the instruction just emitted into 1 or 0.
    fn materialise(&mut self, dest: Variable) -> Selected {
        let [yes, no, after] = [(); 3].map(|()| self.body.blocks.push(Run::default()));
        self.finish(Next::Branch(Target::Block(yes), Target::Block(no)))?;
        for (block, value) in [(yes, 1), (no, 0)] {
            self.current = block;
            self.copy(Operand::Number(value), dest)?;
            self.finish(Next::Goto(Target::Block(after)))?;
        }
        self.current = after;
        Ok(())
    }

    fn branch(
        &mut self,
        test: Test,
        operands: &[Operand],
        then: BlockId,
        otherwise: BlockId,
    ) -> Selected {
        use Operand::Number;
        let (then, otherwise) = (Target::Block(then), Target::Block(otherwise));
        let (op, operands, holds) = match (test, operands) {
            (Test::Equal, &[alone]) => {
                self.emit(Z::Jz, &[alone], None)?;
                return self.finish(Next::Goto(otherwise));
            }
            (Test::Equal, &[value, Number(0)] | &[Number(0), value]) => (Z::Jz, vec![value], true),
            (Test::Less, &[left, right]) => self.comparison(left, right),
            // Two operands on the stack must pop in the order written.
            (Test::Greater, [Operand::STACK, Operand::STACK]) => (Z::Jg, operands.to_vec(), true),
            (Test::Greater, &[left, right]) => self.comparison(right, left),
            (Test::IsString, &[value]) => (Z::Jl, vec![value, Operand::FirstString(0)], false),
            (Test::In, _) => (Z::Jin, operands.to_vec(), true),
            (Test::HasAttr, _) => (Z::TestAttr, operands.to_vec(), true),
            (Test::HasBits, _) => (Z::Test, operands.to_vec(), true),
            (Test::HasArgs, _) => (Z::CheckArgCount, operands.to_vec(), true),
            _ => (Z::Je, operands.to_vec(), true),
        };
        self.emit(op, &operands, None)?;
        self.finish(if holds {
            Next::Branch(then, otherwise)
        } else {
            Next::Branch(otherwise, then)
        })
    }

    /// An instruction for `low < high`, and whether its condition is that or the opposite. It takes
    /// in an `inc` or `dec` that comes just before.
    fn comparison(&mut self, low: Operand, high: Operand) -> (Z, Vec<Operand>, bool) {
        use Operand::{Number, Ref, Var};
        let instrs = &mut self.body.blocks[self.current].instrs;
        let fused = instrs.last().filter(|_| low != high).and_then(|last| {
            let &[Ref(var @ (Variable::Local(_) | Variable::Global(_)))] = &last.operands[..]
            else {
                return None;
            };
            let (op, limit, holds) = match (last.op(), low, high) {
                (Z::Inc, limit, stepped) if stepped == Var(var) => (Z::IncChk, limit, true),
                (Z::Dec, stepped, limit) if stepped == Var(var) => (Z::DecChk, limit, true),
                (Z::Inc, stepped, Number(limit)) if stepped == Var(var) => {
                    (Z::IncChk, Number((limit as i16).checked_sub(1)? as u16), false)
                }
                (Z::Dec, Number(limit), stepped) if stepped == Var(var) => {
                    (Z::DecChk, Number((limit as i16).checked_add(1)? as u16), false)
                }
                _ => return None,
            };
            Some((op, vec![Ref(var), limit], holds))
        });
        if fused.is_some() {
            instrs.pop();
        }
        fused.unwrap_or_else(|| match (low, high) {
            (Number(0xffff), _) => (Z::Jl, vec![high, Number(0)], false),
            (_, Number(256)) => (Z::Jg, vec![low, Number(255)], false),
            (Number(_), _) => (Z::Jg, vec![high, low], true),
            _ => (Z::Jl, vec![low, high], true),
        })
    }

    fn operands(&self, values: impl Iterator<Item = Value>) -> Vec<Operand> {
        let operand = |value| match value {
            Value::Var(var) => Operand::Var(variable(var)),
            Value::Const(Const::GlobalNumber(global)) => Operand::Ref(Variable::Global(global)),
            Value::Const(constant) => {
                self.numbering.value(constant).map_or(Operand::Address(constant), Operand::Number)
            }
        };
        values.map(operand).collect()
    }

    fn emit(&mut self, op: Z, operands: &[Operand], store: Option<Variable>) -> Selected {
        let Some(opcode) = op.opcode(self.version) else {
            let (first, opcode) =
                (1..=6).find_map(|version| Some((version, op.opcode(version)?))).unzip();
            let (name, first) = (opcode.map_or("this", |opcode| opcode.name), first.unwrap_or(5));
            let message = format!(
                "`{name}` needs version {first}, and the story is version {}",
                self.version
            );
            return Err(Diagnostic::error(self.span, message));
        };
        let most = match (opcode.kind, op) {
            (Kind::Op0, _) => 0,
            (Kind::Op1, _) => 1,
            (_, Z::CallVs2 | Z::CallVn2) => 8,
            _ => 4,
        };
        if !(usize::from(opcode.min_operands)..=most).contains(&operands.len()) {
            let message = format!(
                "`{}` cannot take {} operands in version {}",
                opcode.name,
                operands.len(),
                self.version
            );
            return Err(Diagnostic::error(self.span, message));
        }
        let instr = Instr {
            opcode,
            operands: operands.to_vec(),
            store,
            text: None,
            span: self.span,
            heat: 0.0,
        };
        self.body.blocks[self.current].instrs.push(instr);
        Ok(())
    }

    fn finish(&mut self, next: Next) -> Selected {
        self.body.blocks[self.current].next = next;
        Ok(())
    }
}

/// Splits a known address between base and index so that both are small constants, if it can be.
fn rebalance(base: &mut u16, index: &mut u16, scale: u16) {
    let address = base.wrapping_add(index.wrapping_mul(scale));
    let steps = address.saturating_sub(255).div_ceil(scale);
    if (*base > 255 || *index > 255) && steps <= 255 {
        (*base, *index) = (address - steps * scale, steps);
    }
}
