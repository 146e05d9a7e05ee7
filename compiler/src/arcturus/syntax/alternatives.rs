//! Finds the tests of the form `x is a or b or c`.
//!
//! Whether `b` is one more value or a condition of its own depends on what its name means, so the
//! parser reads every `or` alike, and the operands are regrouped once names are known.

use super::ast::{Expr, ExprKind};
use crate::source::Sources;

/// One operand of an `and`.
pub struct Term<'a> {
    pub test: &'a Expr,
    /// Further values for the `is` at the heart of `test`.
    pub more: Vec<&'a Expr>,
}

/// The two sides of an `is` under any number of `not`s, and whether that number is odd.
pub fn comparison(test: &Expr) -> Option<(&Expr, &Expr, bool)> {
    match &test.kind {
        ExprKind::Is(left, right) => Some((left, right, false)),
        ExprKind::Not(inner) => comparison(inner).map(|(left, right, not)| (left, right, !not)),
        _ => None,
    }
}

/// The operands of an `or`, each as the terms of an `and`. `joins` is given the two sides of an
/// `is` and the operand that follows it, and tells whether that is a value.
pub fn regroup<'a>(
    sources: &Sources,
    operands: &'a [Expr],
    mut joins: impl FnMut(&'a Expr, &'a Expr, &'a Expr) -> bool,
) -> Vec<Vec<Term<'a>>> {
    let mut groups: Vec<Vec<Term>> = Vec::new();
    for operand in operands {
        let tests = match &operand.kind {
            ExprKind::And(tests) => tests.as_slice(),
            _ => std::slice::from_ref(operand),
        };
        let mut terms = tests.iter().map(|test| Term { test, more: Vec::new() }).peekable();
        if let Some(group) = groups.last_mut()
            && let Some(last) = group.last_mut()
            && let Some((left, right, _)) = comparison(last.test)
            && let Some(next) = terms.next_if(|next| {
                let before = last.more.last().unwrap_or(&right);
                only_or_between(sources, before, next.test) && joins(left, right, next.test)
            })
        {
            last.more.push(next.test);
            group.extend(terms);
        } else {
            groups.push(terms.collect());
        }
    }
    groups
}

/// The tree keeps no parentheses, and one would end the list.
fn only_or_between(sources: &Sources, before: &Expr, after: &Expr) -> bool {
    let text = &sources.files[before.span.file].text;
    text[before.span.end as usize..after.span.start as usize].trim() == "or"
}
