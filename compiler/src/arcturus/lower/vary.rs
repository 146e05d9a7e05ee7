//! `vary`.

use super::body::Body;
use super::types::count;
use crate::arcturus::syntax::ast::{Policy, Statement};
use crate::ir::{Op, Test, Value, Var};
use crate::source::Span;

/// The name of the global that has the last choice of the `vary` at `span`.
pub fn vary_state(span: Span) -> String {
    format!("vary {}:{}", span.file.0, span.start)
}

impl<'w> Body<'_, 'w> {
    pub fn vary(&mut self, policy: Policy, variants: &'w [Vec<Statement>], span: Span) {
        let (choice, done) = (self.choose(policy, variants.len(), span), self.code.block());
        for (variant, number) in variants.iter().zip(1..) {
            let next = self.code.block();
            if number < variants.len() {
                self.require(Test::Equal, &[choice, count(number).into()], true, next);
            }
            self.statements(variant);
            self.jump(done);
            self.enter(next);
        }
        self.fall_into(done);
    }

    /// A variant's number, from 1. The state is the last choice, and is set before the variant
    /// runs, since that may leave the routine.
    fn choose(&mut self, policy: Policy, variants: usize, span: Span) -> Value {
        let (total, one) = (Value::from(count(variants)), Value::int(1));
        if policy == Policy::Dice {
            return self.code.value(Op::Random, &[total]);
        }
        let (lowerer, next) = (&mut *self.lowerer, self.code.block());
        let fresh = || Var::Global(lowerer.program.new_global(&vary_state(span)));
        let state = *lowerer.vary_states.entry(span).or_insert_with(fresh);
        match policy {
            Policy::Sequence => {
                self.require(Test::Less, &[state.into(), total], true, next);
                self.code.emit(Op::Add, &[state.into(), one], Some(state));
                self.fall_into(next);
            }
            Policy::Loop => {
                self.code.emit(Op::Add, &[state.into(), one], Some(state));
                self.require(Test::Greater, &[state.into(), total], true, next);
                self.code.assign(state, one);
                self.fall_into(next);
            }
            Policy::Mutate | Policy::Dice => {
                self.fall_into(next);
                let roll = self.code.value(Op::Random, &[total]);
                self.require(Test::Equal, &[roll, state.into()], false, next);
                self.code.assign(state, roll);
            }
        }
        state.into()
    }
}
