//! The weights of the carryweight granule, which are kept in tenths.

use super::{Setting, World};
use crate::arcturus::syntax::ast::{Expr, ExprKind, PropertyValue, StatementKind};
use crate::arcturus::syntax::walk;

impl<'a> World<'a> {
    pub fn has_weights(&self) -> bool {
        self.accessor("read_totalweight").is_some()
    }

    /// The tenths of a whole number that stands where it means units.
    pub fn whole_weight(&self, value: &Expr) -> Option<i16> {
        self.whole_weights.get(&value.span).copied()
    }

    pub(super) fn read_weights(&mut self) {
        let Some(weight) = self.declared_property("weight").filter(|_| self.has_weights()) else {
            return;
        };
        let limits = [self.setting_constant("weight_cap"), self.setting_variable("carry_weight")];
        let mut values: Vec<&Expr> =
            limits.into_iter().flatten().filter_map(|id| self.data[id].value.as_ref()).collect();
        for owner in self.owners() {
            let Some(&Setting::Value(syntax)) = self.members(owner).properties.get(&weight) else {
                continue;
            };
            match (self.computation(syntax), &syntax.value) {
                (Some(body), _) => {
                    values.extend(walk::statements(body).iter().filter_map(|it| match &it.kind {
                        StatementKind::Return(value) => value.as_ref(),
                        _ => None,
                    }));
                }
                (None, PropertyValue::Value(value)) => values.push(value),
                (None, _) => {}
            }
        }
        for value in values {
            let ExprKind::Number(units) = self.literal(value).kind else { continue };
            match i16::try_from(units * 10) {
                Ok(tenths) => _ = self.whole_weights.insert(value.span, tenths),
                Err(_) => self.error(value.span, "a weight is at most 3276.7"),
            }
        }
    }
}
