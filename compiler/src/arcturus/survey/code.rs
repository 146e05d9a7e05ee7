//! The author's code as a list of bodies, and ways to look through one.

use crate::arcturus::syntax::ast::{Expr, ExprKind, Piece, PropertyValue, Statement};
use crate::arcturus::syntax::ast::{StatementKind, Topic};
use crate::arcturus::world::{BlockId, HandlerId, Owner, PropertyId, Setting, Symbol, World};
use crate::ir::ObjectId;

pub struct Body<'a> {
    pub owner: Option<Owner>,
    pub source: Source<'a>,
    pub guard: Option<&'a Expr>,
    pub statements: &'a [Statement],
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Handler(HandlerId),
    Topic(&'a Topic),
    Property(PropertyId),
    Block(BlockId),
    /// A grain or a line of ambience.
    Scenery,
}

pub fn owners(world: &World) -> impl Iterator<Item = Owner> {
    world.objects.ids().map(Owner::Object).chain(world.kinds.ids().map(Owner::Kind))
}

pub fn instances(world: &World, owner: Owner) -> Vec<ObjectId> {
    match owner {
        Owner::Object(object) => vec![object],
        Owner::Kind(kind) => world.instances(kind).collect(),
    }
}

/// The object that an expression names, directly or through constants.
pub fn object<'a>(world: &World<'a>, expr: &'a Expr) -> Option<ObjectId> {
    world.lookup_object(world.literal(expr).name()?)
}

/// The author's block that an expression calls, with or without parentheses.
pub fn callee(world: &World, expr: &Expr) -> Option<BlockId> {
    let block = match &expr.kind {
        ExprKind::Call(name, _) => world.lookup_block(name)?,
        ExprKind::Name(name) => match world.lookup(name)? {
            Symbol::Block(block) => block,
            _ => return None,
        },
        _ => return None,
    };
    world.is_authored(world.blocks[block].name.span).then_some(block)
}

pub fn is_enterable(world: &World, object: ObjectId) -> bool {
    let kinds = ["container", "supporter"].map(|kind| world.standard_kind(kind));
    kinds.iter().flatten().any(|kind| world.objects[object].kinds.contains(kind))
}

/// Whether the story has its own idea of what the player can name.
pub fn widens_scope(world: &World) -> bool {
    ["in_scope", "see_into", "reach_unscoped"].iter().any(|seam| world.is_replaced(seam))
}

pub fn bodies<'a>(world: &World<'a>) -> Vec<Body<'a>> {
    let mut bodies = Vec::new();
    let mut add = |owner, source, guard, statements: &'a [Statement]| {
        if statements.first().is_some_and(|first| world.is_authored(first.span)) {
            bodies.push(Body { owner, source, guard, statements });
        }
    };
    for (id, handler) in world.handlers.iter() {
        add(
            handler.owner,
            Source::Handler(id),
            handler.syntax.guard.as_ref(),
            &handler.syntax.body,
        );
    }
    for (id, block) in world.blocks.iter() {
        add(None, Source::Block(id), None, &block.body);
    }
    for (owner, members) in owners(world).map(|owner| (Some(owner), world.members(owner))) {
        for (&id, setting) in &members.properties {
            if let Setting::Value(property) = setting
                && let PropertyValue::Computed(body) = &property.value
            {
                add(owner, Source::Property(id), None, body);
            }
        }
        for topic in &members.topics {
            add(owner, Source::Topic(topic), topic.guard.as_ref(), &topic.body);
        }
        for grain in &members.grains {
            add(owner, Source::Scenery, None, &grain.body);
        }
        for (line, guard) in members.ambience.iter().flat_map(|block| &block.lines) {
            add(owner, Source::Scenery, guard.as_ref(), std::slice::from_ref(line));
        }
    }
    bodies
}

/// A statement's own expressions, and the bodies inside it.
pub fn parts(statement: &Statement) -> (Vec<&Expr>, Vec<&[Statement]>) {
    use StatementKind::*;
    match &statement.kind {
        Let(_, a)
        | Now(a, ..)
        | Say(_, a)
        | You(a)
        | Reply(a)
        | Call(a)
        | Success(a)
        | Timer { count: a, .. } => (vec![a], Vec::new()),
        Change(a, b) | Move(a, b) | Add(a, b) | Remove(a, b) => (vec![a, b], Vec::new()),
        Return(a) | Finish(a, _) => (a.iter().collect(), Vec::new()),
        If(arms, rest) => (
            arms.iter().map(|(condition, _)| condition).collect(),
            arms.iter().map(|(_, body)| body).chain([rest]).map(Vec::as_slice).collect(),
        ),
        Switch(subject, cases, rest) => (
            cases.iter().flat_map(|(values, _)| values).chain([subject]).collect(),
            cases.iter().map(|(_, body)| body).chain([rest]).map(Vec::as_slice).collect(),
        ),
        While(a, body) | ForIn(_, a, body) => (vec![a], vec![body]),
        ForRange(_, a, b, body) => (vec![a, b], vec![body]),
        ForOf(_, _, body) | Alter(body) => (Vec::new(), vec![body]),
        Step(..) | Reveal(..) | Stop | Break | Continue | Award(..) | Zcolor(..) => {
            Default::default()
        }
    }
}

pub fn operands(expr: &Expr) -> Vec<&Expr> {
    use ExprKind::*;
    match &expr.kind {
        Number(_) | Bool(_) | Nothing | Name(_) => Vec::new(),
        Text(pieces) => (pieces.iter())
            .filter_map(|piece| match piece {
                Piece::Literal(_) => None,
                Piece::Value(value) | Piece::Article(_, value) => Some(value),
            })
            .collect(),
        Dot(a, _) | Negate(a) | Not(a) => vec![a],
        Exit(a, b)
        | Arithmetic(_, a, b)
        | Less(a, b)
        | Greater(a, b)
        | Is(a, b)
        | In(a, b)
        | Within(a, b) => {
            vec![a, b]
        }
        Call(_, all) | And(all) | Or(all) => all.iter().collect(),
    }
}

/// Every statement of a body, at any depth.
pub fn statements(body: &[Statement]) -> Vec<&Statement> {
    let mut all: Vec<_> = body.iter().collect();
    let mut next = 0;
    while let Some(&statement) = all.get(next) {
        all.extend(parts(statement).1.into_iter().flatten());
        next += 1;
    }
    all
}

/// Every expression of a body, at any depth.
pub fn expressions(body: &[Statement]) -> Vec<&Expr> {
    within(statements(body).into_iter().flat_map(|each| parts(each).0))
}

/// These expressions and all that they are made of.
pub fn within<'a>(outermost: impl IntoIterator<Item = &'a Expr>) -> Vec<&'a Expr> {
    let mut pending: Vec<_> = outermost.into_iter().collect();
    let mut all = Vec::new();
    while let Some(expr) = pending.pop() {
        pending.extend(operands(expr));
        all.push(expr);
    }
    all
}
