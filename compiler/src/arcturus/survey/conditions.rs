//! The conditions whose value play never changes, by what is known so far of the code that runs.

use super::reach::{Fact, Reach};
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::alternatives;
use crate::arcturus::syntax::ast::{Expr, ExprKind};
use crate::arcturus::world::Symbol;

/// A number or a truth that is written out.
pub fn literal(expr: &Expr) -> Option<i16> {
    match expr.kind {
        ExprKind::Number(number) => Some(number as i16),
        ExprKind::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

impl<'w> Reach<'w> {
    /// The value of a literal, or of a variable of the author's that keeps its first one.
    pub(super) fn number(&self, expr: &Expr) -> Option<i16> {
        let Some(name) = expr.name() else { return literal(expr) };
        let Symbol::Data(id) = self.world.lookup(name)? else { return None };
        let data = &self.world.data[id];
        let is_fixed = self.world.is_authored(data.name.span)
            && data.table.is_none()
            && !self.has(Fact::Assigned(id));
        let first = |value| self.world.whole_weight(value).or(literal(value));
        data.value.as_ref().map_or(Some(0), first).filter(|_| is_fixed)
    }

    /// `None` if it may be either.
    pub(super) fn truth(&self, condition: &'w Expr) -> Option<bool> {
        let numbers = |a, b| self.number(a).zip(self.number(b));
        match &condition.kind {
            ExprKind::And(parts) => self.decided_by(false, parts),
            ExprKind::Or(parts) if self.lists_values(parts) => None,
            ExprKind::Or(parts) => self.decided_by(true, parts),
            ExprKind::Not(inner) => self.truth(inner).map(|truth| !truth),
            ExprKind::Less(a, b) => numbers(a, b).map(|(a, b)| a < b),
            ExprKind::Greater(a, b) => numbers(a, b).map(|(a, b)| a > b),
            ExprKind::Is(a, b) => {
                numbers(a, b).map(|(a, b)| a == b).or_else(|| self.attribute(a, b))
            }
            _ => self.number(condition).map(|number| number != 0),
        }
    }

    /// Whether this may be `x is a or b`, where `b` is not a condition.
    fn lists_values(&self, parts: &[Expr]) -> bool {
        let is_bare =
            |_, _, next: &Expr| matches!(next.kind, ExprKind::Name(_) | ExprKind::Number(_));
        alternatives::regroup(self.world.sources, parts, is_bare).len() < parts.len()
    }

    fn decided_by(&self, decisive: bool, parts: &'w [Expr]) -> Option<bool> {
        let truths: Vec<_> = parts.iter().map(|part| self.truth(part)).collect();
        if truths.contains(&Some(decisive)) {
            return Some(decisive);
        }
        (!truths.contains(&None)).then_some(!decisive)
    }

    /// Only the author's own properties, since the library changes the standard ones.
    fn attribute(&self, subject: &'w Expr, attribute: &Expr) -> Option<bool> {
        let world = self.world;
        let Meaning::Property(id) = world.meaning(attribute.name()?)? else { return None };
        world.properties[id].span.filter(|&span| world.is_authored(span))?;
        let objects = self.objects(subject)?;
        [false, true].into_iter().find(|&truth| {
            (objects.iter())
                .all(|&each| world.starts_with(each, id) == truth && !self.sets(each, id, !truth))
        })
    }
}
