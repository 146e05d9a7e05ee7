//! Operations that take more than one instruction.

use arcc_zmachine::header::at;
use arcc_zmachine::opcode::Op as Z;

use super::{FALSE, Lowering, TRUE};
use crate::ir::{Const, Op, Terminator, Test, Value, Var};
use crate::zil::tree::Node;
use crate::zil::world::Checked;

/// `REST` and `BACK`, which move by one byte unless told otherwise.
pub fn offset(this: &mut Lowering, args: &[Node], op: Op) -> Checked<Value> {
    let mut operands = this.operands(args);
    operands.resize(2, Value::int(1));
    Ok(this.builder.value(op, &operands))
}

pub fn exclusive_or(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let operands = this.operands(args);
    let either = this.builder.value(Op::Or, &operands);
    let both = this.builder.value(Op::And, &operands);
    Ok(this.builder.value(Op::Sub, &[either, both]))
}

/// `MIN` and `MAX`: the operand that passes `better` against all the others.
pub fn extreme(this: &mut Lowering, args: &[Node], better: Test) -> Checked<Value> {
    let (operands, best) = (this.operands(args), this.builder.local());
    this.builder.assign(best, operands[0]);
    for &other in &operands[1..] {
        keep_better(this, best, other, better);
    }
    Ok(best.into())
}

pub fn absolute(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let (number, best) = (this.value(&args[0]), this.builder.local());
    this.builder.assign(best, number);
    let negated = this.builder.value(Op::Sub, &[FALSE, number]);
    keep_better(this, best, negated, Test::Greater);
    Ok(best.into())
}

fn keep_better(this: &mut Lowering, best: Var, other: Value, better: Test) {
    let (replace, done) = (this.builder.block(), this.builder.block());
    this.builder.branch(better, &[other, best.into()], replace, done);
    this.builder.enter(replace);
    this.builder.assign(best, other);
    this.builder.fall_into(done);
}

pub fn print_and_return(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let text = this.value(&args[0]);
    this.builder.run(Op::Print, &[text]);
    this.builder.run(Op::NewLine, &[]);
    this.end(Terminator::Return(TRUE))
}

pub fn return_from_stack(this: &mut Lowering, _: &[Node]) -> Checked<Value> {
    let top = this.builder.value(Op::Pull, &[]);
    this.end(Terminator::Return(top))
}

pub fn throw(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let operands = this.operands(args);
    this.end(Terminator::Throw { value: operands[0], frame: operands[1] })
}

/// `<FSTACK COUNT STACK>` in version 6. The machine's own stack may hold temporaries, so each value
/// is taken off it where the back end can see that.
pub fn drop_values(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let operands = this.operands(args);
    if args.len() == 2 {
        this.builder.run(Op::Graphical(Z::PopStack), &operands);
        return Ok(TRUE);
    }
    let (left, [test, pull, done]) = (this.builder.local(), [(); 3].map(|()| this.builder.block()));
    this.builder.assign(left, operands[0]);
    this.builder.fall_into(test);
    this.builder.branch(Test::Greater, &[left.into(), FALSE], pull, done);
    this.builder.enter(pull);
    this.builder.run(Op::Pull, &[]);
    this.builder.emit(Op::Sub, &[left.into(), TRUE], Some(left));
    this.builder.jump(test);
    this.builder.enter(done);
    Ok(TRUE)
}

pub fn pop_user_stack(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let operands = this.operands(args);
    let op = if args.is_empty() { Op::Pull } else { Op::Graphical(Z::Pull) };
    Ok(this.builder.value(op, &operands))
}

/// `DIROUT` before version 3, where the only stream to choose is the transcript, by its header bit.
pub fn early_stream(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let flags = [FALSE, Value::int(at::FLAGS2 as i16 / 2)];
    let (op, mask) = match this.value(&args[0]) {
        Value::Const(Const::Int(2)) => (Op::Or, 1),
        Value::Const(Const::Int(-2)) => (Op::And, !1),
        Value::Const(Const::Int(4 | -4)) => return Ok(FALSE),
        _ => return Err(args[0].place.error("this stream needs version 3")),
    };
    let old = this.builder.value(Op::LoadW, &flags);
    let new = this.builder.value(op, &[old, Value::int(mask)]);
    this.builder.run(Op::StoreW, &[flags[0], flags[1], new]);
    Ok(TRUE)
}

/// An operation that a story can do without, in a version that lacks it.
pub fn unavailable(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    this.operands(args);
    Ok(TRUE)
}

/// Makes `<PUSH X> <RSTACK>`, which is how Infocom's games return from inside a `PROG`, a plain
/// return, so that the stack stays free for temporaries.
pub fn cancel_pushes(routine: &mut crate::ir::Routine) {
    for block in routine.blocks.values_mut() {
        if let [.., push, pull] = &mut block.insts[..]
            && (push.op, pull.op) == (Op::Push, Op::Pull)
        {
            (push.op, push.dest) = (Op::Copy, pull.dest);
            block.insts.pop();
        }
    }
}
