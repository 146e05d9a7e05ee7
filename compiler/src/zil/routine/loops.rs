//! `DO`, `MAP-CONTENTS` and `MAP-DIRECTIONS`. Each has a list that says what to go through, then
//! perhaps an `(END ...)` clause, which gives the loop's value, and then its body.

use super::{FALSE, Lowering, Use};
use crate::ir::{BlockId, Const, Op, Test, Value, Var};
use crate::zil::tree::{Kind, Node};
use crate::zil::world::{Checked, Symbol};

/// What a loop does around its body. Each part can end the loop by going to the block it is given.
struct Plan<Before, After> {
    before: Before,
    after: After,
}

impl Lowering<'_, '_> {
    /// `outer` is the number of locals that stay visible afterwards.
    fn run_loop(
        &mut self,
        parts: &[Node],
        outer: usize,
        usage: Use,
        plan: Plan<impl FnOnce(&mut Self, BlockId), impl FnOnce(&mut Self, BlockId)>,
    ) {
        let (end, body) = match parts {
            [Node { kind: Kind::List(end), .. }, body @ ..] => match &end[..] {
                [first, forms @ ..] if first.keyword() == "END" => (forms, body),
                forms => (forms, body),
            },
            _ => (&[][..], parts),
        };
        let finished = self.builder.block();
        let (start, exit) = self.open_activation(None, true, None, usage).blocks();
        (plan.before)(self, finished);
        self.sequence(body, Use::Discard);
        (plan.after)(self, finished);
        self.builder.jump(start);
        self.builder.enter(finished);
        self.sequence(end, usage);
        self.builder.fall_into(exit);
        self.activations.pop();
        self.locals.truncate(outer);
    }

    fn leave_if(&mut self, test: Test, operands: &[Value], finished: BlockId) {
        let next = self.builder.block();
        self.builder.branch(test, operands, finished, next);
        self.builder.enter(next);
    }

    fn loop_variable(&mut self, name: &Node) -> Checked<Var> {
        let name = name.expect_name("the name of the loop's variable")?.clone();
        let id = self.builder.routine.locals.push(Const::Int(0));
        self.locals.push((name, id));
        Ok(Var::Local(id))
    }

    /// Leaves once `counter` has passed `limit`. Which way is past depends on the sign of `step`.
    fn leave_if_past(&mut self, counter: Var, limit: &Node, step: Value, finished: BlockId) {
        let operands = [counter.into(), self.value(limit)];
        let [down, up, next] = [(); 3].map(|()| self.builder.block());
        match step {
            Value::Const(Const::Int(step)) => self.builder.jump(if step < 0 { down } else { up }),
            _ => self.builder.branch(Test::Less, &[step, FALSE], down, up),
        }
        for (block, test) in [(down, Test::Less), (up, Test::Greater)] {
            self.builder.enter(block);
            self.builder.branch(test, &operands, finished, next);
        }
        self.builder.enter(next);
    }
}

fn list<'n>(node: &'n Node, wanted: &str) -> Checked<&'n [Node]> {
    match &node.kind {
        Kind::List(parts) => Ok(parts),
        _ => Err(node.expected(wanted)),
    }
}

/// `(NAME FROM TO STEP)`. A form in place of `TO` is the test that ends the loop, and in place of
/// `STEP` the next value.
pub fn count(this: &mut Lowering, args: &[Node], usage: Use) -> Checked<()> {
    let wanted = "`(NAME FROM TO)` or `(NAME FROM TO STEP)`";
    let (name, from, to, step) = match list(&args[0], wanted)? {
        [name, from, to] => (name, from, to, None),
        [name, from, to, step] => (name, from, to, Some(step)),
        _ => return Err(args[0].expected(wanted)),
    };
    let is_zilf = this.world.tree.settings.is_zilf();
    let is_test = matches!(&to.kind, Kind::Form(parts)
        if is_zilf || !matches!(parts[0].keyword(), "+" | "-" | "*" | "/" | "MIN" | "MAX"));
    let (outer, first) = (this.locals.len(), this.value(from));
    let counter = this.loop_variable(name)?;
    this.builder.assign(counter, first);
    let next_value = step.filter(|step| matches!(step.kind, Kind::Form(_)));
    let step = match (step, &from.kind, &to.kind) {
        (Some(step), ..) if next_value.is_none() => this.value(step),
        (None, Kind::Number(from), Kind::Number(to)) if to < from => Value::int(-1),
        _ => Value::int(1),
    };
    // A limit is best tested after the step, where one instruction does both. ZILF tests it only
    // there, so its loop runs at least once.
    let is_known =
        matches!((first, &to.kind, step), (Value::Const(_), Kind::Number(_), Value::Const(_)));
    let tests_last = !is_test && (is_zilf || is_known);
    let is_empty = matches!((first, &to.kind, step), (Value::Const(Const::Int(from)), &Kind::Number(to), Value::Const(Const::Int(step)))
        if !is_zilf && if step < 0 { from < to as i16 } else { from > to as i16 });
    let before = |this: &mut Lowering, finished| {
        if is_test {
            let next = this.builder.block();
            this.lower(to, Use::Branch { then: finished, otherwise: next });
            this.builder.enter(next);
        } else if !tests_last || is_empty {
            this.leave_if_past(counter, to, step, finished);
        }
    };
    let after = |this: &mut Lowering, finished| {
        match next_value {
            Some(form) => this.lower(form, Use::Store(counter)),
            None => this.builder.emit(Op::Add, &[counter.into(), step], Some(counter)),
        }
        if tests_last {
            this.leave_if_past(counter, to, step, finished);
        }
    };
    this.run_loop(&args[1..], outer, usage, Plan { before, after });
    Ok(())
}

/// `(NAME CONTAINER)` or `(NAME NEXT CONTAINER)`. The next object is found before the body runs, so
/// that the body may move the current one. ZILF does that only when it is given `NEXT`.
pub fn contents(this: &mut Lowering, args: &[Node], usage: Use) -> Checked<()> {
    let wanted = "`(NAME CONTAINER)` or `(NAME NEXT CONTAINER)`";
    let (name, next, container) = match list(&args[0], wanted)? {
        [name, container] => (name, None, container),
        [name, next, container] => (name, Some(next), container),
        _ => return Err(args[0].expected(wanted)),
    };
    let (outer, container) = (this.locals.len(), this.value(container));
    let current = this.loop_variable(name)?;
    let next = match next {
        Some(next) => Some(this.loop_variable(next)?),
        None => (!this.world.tree.settings.is_zilf()).then(|| this.builder.local()),
    };
    this.builder.emit(Op::GetChild, &[container], Some(current));
    let before = |this: &mut Lowering, finished| {
        this.leave_if(Test::Equal, &[current.into(), FALSE], finished);
        if next.is_some() {
            this.builder.emit(Op::GetSibling, &[current.into()], next);
        }
    };
    let after = |this: &mut Lowering, _| match next {
        Some(next) => this.builder.assign(current, next.into()),
        None => this.builder.emit(Op::GetSibling, &[current.into()], Some(current)),
    };
    this.run_loop(&args[1..], outer, usage, Plan { before, after });
    Ok(())
}

/// `(DIRECTION EXIT ROOM)`. Directions have the highest property numbers, so they come first.
pub fn directions(this: &mut Lowering, args: &[Node], usage: Use) -> Checked<()> {
    let wanted = "`(DIRECTION EXIT ROOM)`";
    let [direction, exit, room] = list(&args[0], wanted)? else {
        return Err(args[0].expected(wanted));
    };
    let lowest = match this.world.symbol("LOW-DIRECTION") {
        Some(Symbol::Known(value)) => value,
        Some(Symbol::Constant(node) | Symbol::Global(_, node)) => this.world.constant(node)?,
        None => Const::Int(0),
    };
    let (outer, room) = (this.locals.len(), this.value(room));
    let room = this.builder.value(Op::Copy, &[room]);
    let (direction, exit) = (this.loop_variable(direction)?, this.loop_variable(exit)?);
    this.builder.assign(direction, FALSE);
    let before = |this: &mut Lowering, finished| {
        this.builder.emit(Op::GetNextProp, &[room, direction.into()], Some(direction));
        this.leave_if(Test::Less, &[direction.into(), lowest.into()], finished);
        this.builder.emit(Op::GetPropAddr, &[room, direction.into()], Some(exit));
    };
    this.run_loop(&args[1..], outer, usage, Plan { before, after: |_: &mut Lowering, _| {} });
    Ok(())
}
