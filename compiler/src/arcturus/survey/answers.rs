//! What the author's code might be waiting for: a word, a number, or time to pass.

use std::collections::BTreeSet;

use super::code::Body;
use super::conditions;
use crate::arcturus::syntax::ast::{Expr, ExprKind, PropertyValue, StatementKind, TableShape};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::{Setting, World};

/// An input slot is compared with at most this many words.
const LONGEST_ANSWER: usize = 3;
/// Longer waits would take much of a search, and most larger numbers are no counts of turns.
const LONGEST_WAIT: i16 = 500;

pub struct Answers {
    pub quoted: Vec<String>,
    pub numbers: Vec<i16>,
    pub longest_wait: usize,
}

pub fn of<'w>(world: &World<'w>, bodies: &[Body<'w>]) -> Answers {
    let code = bodies
        .iter()
        .flat_map(|body| [walk::expressions(body.statements), walk::within(body.guard)]);
    let code: Vec<_> = code.flatten().collect();
    let (mut compared, mut bounds, mut timers) = (Vec::new(), Vec::new(), Vec::new());
    for expr in &code {
        match &expr.kind {
            ExprKind::Is(a, b) => compared.extend([&**a, b]),
            ExprKind::Or(all) => compared.extend(all),
            ExprKind::Less(a, b) | ExprKind::Greater(a, b) => bounds.extend([&**a, b]),
            _ => {}
        }
    }
    for statement in bodies.iter().flat_map(|body| walk::statements(body.statements)) {
        match &statement.kind {
            StatementKind::Switch(..) => compared.extend(statement.values()),
            StatementKind::Timer(timer) => timers.extend(walk::within([&timer.count])),
            _ => {}
        }
    }
    let (stored, listed) = data(world);
    let numbers = |exprs: &[&'w Expr]| -> Vec<i16> {
        exprs.iter().filter_map(|expr| conditions::literal(world.literal(expr))).collect()
    };
    let mut all: BTreeSet<_> =
        numbers(&[&compared[..], &stored, &timers].concat()).into_iter().collect();
    all.extend(
        numbers(&bounds).into_iter().flat_map(|n| [n.saturating_sub(1), n, n.saturating_add(1)]),
    );
    all.retain(|&number| number >= 0);
    let texts = |exprs: Vec<&'w Expr>| {
        exprs.into_iter().filter_map(|expr| world.literal(expr).plain_text())
    };
    let is_answer = |longest: usize| {
        move |text: &&str| {
            let mut words = text.split(' ');
            words.clone().count() <= longest
                && words.all(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
        }
    };
    let quoted = (texts(code).chain(texts(stored)).filter(is_answer(1)))
        .chain(texts(compared).filter(is_answer(LONGEST_ANSWER)))
        .chain(listed);
    Answers {
        quoted: quoted.map(str::to_lowercase).collect::<BTreeSet<_>>().into_iter().collect(),
        longest_wait: all.range(..=LONGEST_WAIT).next_back().map_or(0, |&turns| turns as usize),
        numbers: all.into_iter().collect(),
    }
}

/// The first values of the author's globals, tables and own properties, and the words of lists.
fn data<'w>(world: &World<'w>) -> (Vec<&'w Expr>, Vec<&'w str>) {
    let (mut values, mut words) = (Vec::new(), Vec::new());
    for data in world.data.values().filter(|data| world.is_authored(data.name.span)) {
        values.extend(&data.value);
        if let Some(table) = &data.table {
            values.extend(table.rows.iter().flatten());
            if let TableShape::Words(list) = &table.shape {
                words.extend(list.iter().map(|word| word.text.as_str()));
            }
        }
    }
    for (&id, &setting) in world.owners().flat_map(|owner| &world.members(owner).properties) {
        if let Setting::Value(property) = setting
            && let PropertyValue::Value(value) = &property.value
            && world.properties[id].span.is_some_and(|span| world.is_authored(span))
        {
            values.push(value);
        }
    }
    (values, words)
}
