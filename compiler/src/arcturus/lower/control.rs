//! `if` and `switch`.

use std::collections::HashSet;

use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Expr, ExprKind, Statement};

impl<'w> Body<'_, 'w> {
    pub fn conditional(&mut self, arms: &'w [(Expr, Vec<Statement>)], rest: &'w [Statement]) {
        let done = self.code.block();
        for (condition, body) in arms {
            if self.can_skip(condition.span) {
                break;
            }
            let next = self.code.block();
            self.code.span = Some(condition.span);
            self.require_true(condition, next);
            self.statements(body);
            self.jump(done);
            self.enter(next);
        }
        self.statements(rest);
        self.fall_into(done);
    }

    pub fn switch(
        &mut self,
        subject: &'w Expr,
        cases: &'w [(Vec<Expr>, Vec<Statement>)],
        rest: &'w [Statement],
    ) {
        let (span, mut subject) = (subject.span, self.value(subject));
        subject.value = self.snapshot(subject.value);
        let done = self.code.block();
        let (mut on_text, mut seen) = (None, HashSet::new());
        for (values, body) in cases {
            let mut operands = Vec::new();
            for value in values.iter().filter(|value| !matches!(value.kind, ExprKind::Invalid)) {
                let is_text = matches!(self.world.literal(value).kind, ExprKind::Text(_));
                if *on_text.get_or_insert(is_text) != is_text
                    || (!is_text && subject.firm && subject.ty == Type::Text)
                {
                    let hint = "a switch is on numbers or on strings, not both";
                    self.fail(value.span, "this case has another type than the switch", hint);
                    continue;
                }
                let action = (subject.ty == Type::Action).then(|| self.expected_action(value));
                let case = action.flatten().unwrap_or_else(|| self.value(value));
                let case = self.comparable(value, case, &subject);
                if case.firm && case.constant().is_some_and(|known| !seen.insert(known)) {
                    self.warn(value.span, "an earlier case has this value", "only the first runs");
                }
                self.check_comparison([&subject, &case], value.span);
                operands.push(Typed { value: self.snapshot(case.value), ..case });
            }
            let (matched, next) = (self.code.block(), self.code.block());
            self.test_among(subject, &operands, span, matched, next);
            self.enter(matched);
            self.statements(body);
            self.jump(done);
            self.enter(next);
        }
        self.statements(rest);
        self.fall_into(done);
    }
}
