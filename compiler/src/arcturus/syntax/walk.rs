//! What each statement and expression is made of. Every pass that only looks through code, such
//! as resolving names, goes by these two lists.

use super::ast::{Expr, ExprKind, Name, Piece, Statement, StatementKind};

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Value(&'a Expr),
    /// A value that may also be `scope`.
    Place(&'a Expr),
    Body(&'a [Statement]),
    /// A body that runs later, so that its locals end with it.
    Deferred(&'a [Statement]),
    Name(Role, &'a Name),
}

/// What the place of a name says that it must be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A local from here to the end of the routine.
    NewLocal,
    Callee,
    Kind,
    Property,
    Topic,
}

impl Statement {
    /// In the order in which they are evaluated.
    pub fn parts(&self) -> Vec<Part<'_>> {
        use Part::{Body, Deferred, Name, Place, Value};
        use StatementKind::*;
        match &self.kind {
            Let(name, value) => vec![Value(value), Name(Role::NewLocal, name)],
            Change(a, b) | Add(a, b) => vec![Value(a), Value(b)],
            Step(name, _) => vec![Name(Role::Value, name)],
            Now(object, name, _) => vec![Value(object), Name(Role::Property, name)],
            Move(object, place) => vec![Value(object), Place(place)],
            Say(_, value) | You(value) | Reply(value) | Success(value) | Call(value) => {
                vec![Value(value)]
            }
            Reveal(person, topic, _) => {
                let person = person.iter().map(|name| Name(Role::Value, name));
                person.chain([Name(Role::Topic, topic)]).collect()
            }
            Return(value) | Finish(value, _) => value.iter().map(Value).collect(),
            If(arms, rest) => {
                let arms = arms.iter().flat_map(|(test, body)| [Value(test), Body(body)]);
                arms.chain([Body(rest)]).collect()
            }
            While(test, body) => vec![Value(test), Body(body)],
            ForIn(name, source, body) => {
                vec![Place(source), Name(Role::NewLocal, name), Body(body)]
            }
            ForOf(name, kind, body) => {
                vec![Name(Role::Kind, kind), Name(Role::NewLocal, name), Body(body)]
            }
            ForRange(name, first, last, body) => {
                vec![Value(first), Value(last), Name(Role::NewLocal, name), Body(body)]
            }
            Invalid(body) => vec![Body(body)],
            Alter(body) => vec![Deferred(body)],
            Switch(subject, cases, rest) => {
                let cases = cases
                    .iter()
                    .flat_map(|(each, body)| each.iter().map(Value).chain([Body(body)]));
                [Value(subject)].into_iter().chain(cases).chain([Body(rest)]).collect()
            }
            Timer(timer) | StopTimer(timer) => {
                vec![Value(&timer.count), Name(Role::Callee, &timer.block)]
            }
            Vary(_, variants) => variants.iter().map(|variant| Body(variant)).collect(),
            Stop | Break | Continue | StopAllTimers | Award(..) | Zcolor(..) => Vec::new(),
        }
    }

    /// Its own expressions, and not those of the bodies inside it.
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        self.parts().into_iter().filter_map(Part::value)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &[Statement]> {
        self.parts().into_iter().filter_map(|part| match part {
            Part::Body(body) | Part::Deferred(body) => Some(body),
            _ => None,
        })
    }
}

impl Expr {
    pub fn parts(&self) -> Vec<Part<'_>> {
        use ExprKind::*;
        use Part::{Place, Value};
        match &self.kind {
            Number(_) | Tenths(_) | Bool(_) | Nothing | Invalid => Vec::new(),
            Name(name) => vec![Part::Name(Role::Value, name)],
            Text(pieces) => (pieces.iter())
                .filter_map(|piece| match piece {
                    Piece::Literal(_) => None,
                    Piece::Value(value) | Piece::Article(_, value) => Some(Value(value)),
                })
                .collect(),
            Dot(object, name) => vec![Value(object), Part::Name(Role::Property, name)],
            Call(name, arguments) => [Part::Name(Role::Callee, name)]
                .into_iter()
                .chain(arguments.iter().map(Value))
                .collect(),
            Negate(a) | Not(a) => vec![Value(a)],
            In(a, b) => vec![Value(a), Place(b)],
            Exit(a, b)
            | Arithmetic(_, a, b)
            | Less(a, b)
            | Greater(a, b)
            | Is(a, b)
            | Within(a, b) => {
                vec![Value(a), Value(b)]
            }
            And(all) | Or(all) | Edit(_, all) => all.iter().map(Value).collect(),
        }
    }

    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        self.parts().into_iter().filter_map(Part::value)
    }
}

impl<'a> Part<'a> {
    fn value(self) -> Option<&'a Expr> {
        match self {
            Self::Value(value) | Self::Place(value) => Some(value),
            _ => None,
        }
    }
}

/// Every statement of a body, at any depth.
pub fn statements(body: &[Statement]) -> Vec<&Statement> {
    let mut all: Vec<_> = body.iter().collect();
    let mut next = 0;
    while let Some(&statement) = all.get(next) {
        all.extend(statement.bodies().flatten());
        next += 1;
    }
    all
}

/// Every expression of a body, at any depth.
pub fn expressions(body: &[Statement]) -> Vec<&Expr> {
    within(statements(body).into_iter().flat_map(Statement::values))
}

/// These expressions and all that they are made of.
pub fn within<'a>(outermost: impl IntoIterator<Item = &'a Expr>) -> Vec<&'a Expr> {
    let mut pending: Vec<_> = outermost.into_iter().collect();
    let mut all = Vec::new();
    while let Some(expr) = pending.pop() {
        pending.extend(expr.operands());
        all.push(expr);
    }
    all
}

/// Whether the body can give another value to the local that `name` introduces.
pub fn sets_local(body: &[Statement], name: &Name) -> bool {
    statements(body).into_iter().any(|statement| match &statement.kind {
        StatementKind::Change(place, _) => place.name().is_some_and(|it| it.text == name.text),
        StatementKind::Step(other, _) => other.text == name.text,
        _ => (statement.parts().iter())
            .any(|part| matches!(part, Part::Name(Role::NewLocal, it) if it.text == name.text)),
    })
}
