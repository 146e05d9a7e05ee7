//! The declarations of each file, with the handlers and topics of each object.

use crate::analysis::{Heading, Sort, extent};
use crate::arcturus::syntax::ast::{Declaration, Handler};
use crate::arcturus::world::{Owner, Symbol, World};
use crate::source::Span;

pub fn of(world: &World) -> Vec<Heading> {
    let heading = |sort, span: Span| Heading {
        name: world.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" "),
        sort,
        span,
        extent: extent(world.sources, span),
        children: Vec::new(),
    };
    let handler = |syntax: &Handler| {
        (!syntax.actions.is_empty()).then(|| heading(Sort::Handler, syntax.span))
    };
    let mut outline = Vec::new();
    for (symbol, name) in world.symbols() {
        let mut entry = heading(super::sort(world, symbol), name.span);
        let owner = match symbol {
            Symbol::Object(object) => Some(Owner::Object(object)),
            Symbol::Kind(kind) => Some(Owner::Kind(kind)),
            _ => None,
        };
        if let Some(members) = owner.map(|owner| world.members(owner)) {
            let handlers =
                members.handlers.iter().filter_map(|&id| handler(world.handlers[id].syntax));
            let topics = members.topics.iter().map(|topic| heading(Sort::Topic, topic.name.span));
            let (inside, attached): (Vec<_>, _) =
                handlers.chain(topics).partition(|child| entry.extent.contains(child.extent));
            entry.children = inside;
            entry.children.sort_by_key(|child| child.span);
            outline.extend(attached);
        }
        outline.push(entry);
    }
    outline.extend(world.declarations().filter_map(|declaration| match declaration {
        Declaration::Rule(rule) => handler(rule),
        Declaration::Verb(verb) => Some(heading(Sort::Verb, verb.words.first()?.span)),
        _ => None,
    }));
    outline.retain(|entry| !entry.name.is_empty());
    outline.sort_by_key(|entry| entry.span);
    outline
}
