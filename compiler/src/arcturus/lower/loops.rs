//! The loops.

use super::body::Body;
use super::columns::Column;
use super::types::{Type, Typed, count};
use crate::arcturus::syntax::ast::{Expr, Name, Statement};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::Symbol;
use crate::ir::{BlockId, Const, Op, Test, Value, Var};
use crate::source::Span;

const ZERO: Value = Value::int(0);

impl<'w> Body<'_, 'w> {
    pub fn repeat(&mut self, condition: &'w Expr, body: &'w [Statement]) {
        let (top, done) = (self.code.block(), self.code.block());
        let rounds = self.start_loop(top, condition.span);
        self.require_true(condition, done);
        self.round(body, done);
        self.end_round(rounds);
        self.jump(top);
        self.enter(done);
    }

    pub fn round(&mut self, body: &'w [Statement], exit: BlockId) {
        self.loop_exits.push(exit);
        self.statements(body);
        self.loop_exits.pop();
    }

    /// A loop whose first line is broken has no exit.
    pub fn leave_loop(&mut self) {
        if let Some(&exit) = self.loop_exits.last() {
            self.jump(exit);
        }
    }

    /// Both ends are worked out once, before the first round.
    pub fn count(&mut self, name: &'w Name, from: &'w Expr, to: &'w Expr, body: &'w [Statement]) {
        let [first, last] = self.pair(from, to);
        self.check_number(&first, from.span);
        self.check_number(&last, to.span);
        let (top, done, last) = (self.code.block(), self.code.block(), self.snapshot(last.value));
        let index = self.bind(name, Type::Number, false);
        self.code.assign(index, first.value);
        let start = first.constant().map_or(index.into(), Value::from);
        self.require(Test::Greater, &[start, last], false, done);
        let rounds = self.start_loop(top, name.span);
        self.round(body, done);
        self.bind(name, Type::Number, false);
        self.end_round(rounds);
        // No number is greater than 32767, so a count that may end there tests before it steps.
        let may_wrap = last.as_int().map_or(self.world.is_authored(to.span), |n| n == i16::MAX);
        let before = may_wrap.then(|| self.snapshot(index.into()));
        self.code.emit(Op::Add, &[index.into(), Value::int(1)], Some(index));
        match before {
            Some(before) => self.branch(Test::Less, &[before, last], top, done),
            None => self.branch(Test::Greater, &[index.into(), last], done, top),
        }
        self.enter(done);
    }

    pub fn for_in(&mut self, name: &'w Name, source: &'w Expr, body: &'w [Statement]) {
        if let Some(kind) = source.name().filter(|name| self.is_kind(name)) {
            let hint = format!("write `for each {} of {}`", name.text, kind.text);
            self.fail(kind.span, format!("`{}` is a kind, so nothing is in it", kind.text), hint);
            return self.for_of(name, kind, body);
        }
        let holder = self.place_or_list(source);
        self.check_unmixed(&holder, source.span, "looped over");
        let start = self.code.block();
        self.fall_into(start);
        if self.lowerer.facts.changing_walks.contains_key(&name.span) {
            self.changing_walk(name, holder, source.span, body);
        } else if holder.ty.is_sequence() {
            self.for_items(name, holder, body);
        } else {
            self.for_children(name, holder, source.span, body);
        }
        self.note_walk(name, &holder, start, body);
    }

    fn for_children(&mut self, name: &'w Name, holder: Typed, span: Span, body: &'w [Statement]) {
        let (top, done, next) = (self.code.block(), self.code.block(), self.code.local());
        self.require_object(&holder, span, done);
        let child = self.bind(name, Type::Object, true);
        self.code.emit(Op::GetChild, &[holder.value], Some(child));
        self.require_nonzero(child.into(), done);
        let rounds = self.start_loop(top, name.span);
        // The next child is noted first, so that the body may move this one.
        self.code.emit(Op::GetSibling, &[child.into()], Some(next));
        self.round(body, done);
        self.bind(name, Type::Object, false);
        self.end_round(rounds);
        self.code.assign(child, next.into());
        self.branch(Test::Equal, &[child.into(), ZERO], done, top);
        self.enter(done);
    }

    fn is_kind(&self, name: &Name) -> bool {
        matches!(self.world.lookup(name), Some(Symbol::Kind(_)))
    }

    /// The length is read once, so that the body may add items.
    fn for_items(&mut self, name: &'w Name, items: Typed, body: &'w [Statement]) {
        let (top, done) = (self.code.block(), self.code.block());
        let (list, index) = (self.snapshot(items.value), self.counter(0));
        self.require_nonzero(list, done);
        let length = self.code.value(Op::LoadW, &[list, ZERO]);
        let rounds = self.start_loop(top, name.span);
        self.code.emit(Op::Add, &[index.into(), Value::int(1)], Some(index));
        self.require(Test::Greater, &[index.into(), length], false, done);
        let variable = self.bind(name, self.lowerer.entry_type(items.ty), false);
        self.code.emit(Op::LoadW, &[list, index.into()], Some(variable));
        self.round(body, done);
        self.end_round(rounds);
        self.jump(top);
        self.enter(done);
    }

    pub fn for_of(&mut self, name: &'w Name, kind: &Name, body: &'w [Statement]) {
        let instances: Vec<_> = match self.world.lookup_kind(kind) {
            Some(kind) => self.world.instances(kind).map(Const::Object).collect(),
            None => {
                self.report(
                    self.world.not_a(kind, "a kind", |symbol| matches!(symbol, Symbol::Kind(_))),
                );
                Vec::new()
            }
        };
        let total = count(instances.len());
        let column =
            Column::new(&mut self.lowerer.program, &format!("every {}", kind.text), 0, instances);
        let (top, done, index) = (self.code.block(), self.code.block(), self.counter(0));
        let rounds = self.start_loop(top, name.span);
        self.require(Test::Less, &[index.into(), total.into()], true, done);
        let instance = column.read(&mut self.code, index.into());
        let variable = self.bind(name, Type::Object, true);
        self.code.assign(variable, instance);
        let outer = self.instances.len();
        let steady = self.world.lookup_kind(kind).filter(|_| !walk::sets_local(body, name));
        self.instances.extend(steady.map(|kind| (variable.into(), kind)));
        self.round(body, done);
        self.instances.truncate(outer);
        self.bind(name, Type::Object, false);
        self.end_round(rounds);
        self.code.emit(Op::Add, &[index.into(), Value::int(1)], Some(index));
        self.jump(top);
        self.enter(done);
    }

    pub fn counter(&mut self, first: i16) -> Var {
        let counter = self.code.local();
        self.code.assign(counter, Typed::number(first).value);
        counter
    }
}
