//! The author's code as a list of bodies.

use crate::arcturus::syntax::ast::{Expr, ExprKind, PropertyValue, Statement, Topic, Trait};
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
    let (ExprKind::Call(name, _) | ExprKind::Name(name)) = &expr.kind else { return None };
    let Symbol::Block(block) = world.lookup(name)? else { return None };
    world.is_authored(world.blocks[block].name.span).then_some(block)
}

pub fn is_enterable(world: &World, object: ObjectId) -> bool {
    world.is_holder(object) && world.starts_with(object, world.standard("enterable"))
}

pub fn reaches_anywhere(world: &World, action: &str) -> bool {
    world.grammar.action(action).is_some_and(|id| world.grammar.traits(id).has(Trait::Anywhere))
}

/// The places from which an object is in scope by `adjacent to` or `untouchable from`.
pub fn viewpoints(world: &World, object: ObjectId) -> impl Iterator<Item = ObjectId> {
    let views = world.levels(Owner::Object(object)).flat_map(|level| &world.members(level).views);
    views.flat_map(|view| &view.places).filter_map(|place| world.lookup_object(place))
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
    for (owner, members) in world.owners().map(|owner| (Some(owner), world.members(owner))) {
        for (&id, setting) in &members.properties {
            if let Setting::Value(property) = setting
                && let PropertyValue::Computed(body) = &property.value
            {
                add(owner, Source::Property(id), None, body);
            }
        }
        for topic in &members.topics {
            add(owner, Source::Topic(topic), topic.guard.as_ref(), world.topic_body(topic));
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
