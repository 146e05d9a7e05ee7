//! `alter` and `success`. A report is a text that `reports.prelude` keeps until it is given.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::{Body, Ending, Job};
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Expr, ExprKind, SayStyle, Statement, StatementKind};
use crate::arcturus::world::{Owner, Symbol};
use crate::ir::{BlockId, LocalId, Routine, Test, Value, Var};
use crate::source::Span;

pub struct Report<'w> {
    owner: Option<Owner>,
    body: &'w [Statement],
    outer_locals: Vec<&'w str>,
}

#[derive(Default)]
pub struct Reports<'w> {
    /// Where the handler sets a report.
    set: Vec<(BlockId, Span)>,
    /// Where it continues, or gives the report itself.
    given: Vec<BlockId>,
    /// In a report, the locals of its handler, which are gone by the time that it runs.
    pub outer_locals: Vec<&'w str>,
}

impl<'w> Lowerer<'w> {
    pub(super) fn lower_report(&mut self, routine: Routine, report: Report<'w>) -> Routine {
        let mut body = match report.owner {
            Some(_) => Body::owned(self, routine, report.owner, Ending::Value),
            None => {
                let mut body = Body::new(self, Routine { params: 1, ..routine }, Ending::Value);
                body.this = Some(Typed::firm(Var::Local(LocalId(0)), Type::Object));
                body
            }
        };
        body.reports.outer_locals = report.outer_locals;
        body.text(report.body)
    }
}

impl<'w> Body<'_, 'w> {
    pub fn alter(&mut self, body: &'w [Statement], span: Span) {
        if self.ending == Ending::Handler {
            let place = self.mark();
            self.reports.set.push((place, span));
        } else if self.block.is_none() {
            let hint = "it sets the report of an action; here, write `say`";
            self.fail(span, "`alter` belongs in an `on` handler", hint);
        }
        self.lowerer.facts.alters = true;
        let plain = match body {
            [Statement { kind: StatementKind::Say(style, text), .. }] => {
                text.plain_text().filter(|_| *style == SayStyle::default())
            }
            _ => None,
        };
        let text = match plain {
            Some(plain) => self.lowerer.plain_value(plain, self.code.routine.room),
            None => {
                let name = format!("report of {}", self.code.routine.name);
                let outer_locals = self.locals.names().collect();
                let job = Job::Report(Report { owner: self.owner, body, outer_locals });
                self.lowerer.queue(name, span, RoutineRole::Text, job)
            }
        };
        let needs_owner = plain.is_none() && !matches!(self.owner, Some(Owner::Object(_)));
        let owner = needs_owner.then(|| self.this());
        for (name, value) in
            [("report", Some(text.into())), ("report_owner", owner.map(|o| o.value))]
        {
            if let (Value::Var(global), Some(value)) = (self.library_value(name).value, value) {
                self.code.assign(global, value);
            }
        }
    }

    pub fn success(&mut self, text: &'w Expr) {
        self.pass_report();
        let (given, done) = (self.call_library("give_report", &[]), self.code.block());
        self.require(Test::Equal, &[given.value, Value::int(0)], true, done);
        let calls = match &text.kind {
            ExprKind::Name(name) => {
                matches!(self.world.lookup(name), Some(Symbol::Block(_)))
            }
            other => matches!(other, ExprKind::Call(..)),
        };
        if !calls {
            self.say(SayStyle::default(), text);
        } else if let returned @ Typed { ty: Type::Text, .. } = self.value(text) {
            self.call_library("say_text", &[returned]);
        }
        self.fall_into(done);
    }

    /// Notes that a report which is set by now can be printed.
    pub fn pass_report(&mut self) {
        if !self.reports.set.is_empty() {
            let place = self.mark();
            self.reports.given.push(place);
        }
    }

    fn mark(&mut self) -> BlockId {
        let place = self.code.block();
        self.fall_into(place);
        place
    }

    pub fn warn_of_lost_reports(&mut self) {
        for (place, span) in std::mem::take(&mut self.reports.set) {
            let (mut pending, mut seen) = (vec![place], std::collections::HashSet::new());
            while let Some(block) = pending.pop() {
                let next = self.code.routine.blocks[block].end.successors();
                pending.extend(next.filter(|&next| seen.insert(next)));
            }
            if !self.reports.given.iter().any(|given| seen.contains(given)) {
                let hint = "end the handler with `continue`, so that the action goes on";
                self.warn(span, "this report is never printed", hint);
            }
        }
    }
}
