//! The table of meanings as plain data, which outlives the world: definitions and their references.

mod about;
mod outline;

use std::collections::HashMap;

use super::loader::Tier;
use super::resolve::Meaning;
use super::syntax::ast::DataSort;
use super::world::{PropertyType, Symbol, World};
use crate::analysis::{Definition, Index, Reach, Reference, Sort};
use crate::source::Span;

pub fn of(world: &World, types: &HashMap<Span, &'static str>) -> Index {
    let names: HashMap<_, _> = world.symbols().map(|(symbol, name)| (symbol, name.span)).collect();
    let mut uses: Vec<_> = world.meanings.iter().map(|(&span, &meaning)| (span, meaning)).collect();
    uses.retain(|(span, _)| span.start < span.end);
    uses.sort_unstable_by_key(|(span, _)| *span);
    let mut index = Index { outline: outline::of(world), ..Index::default() };
    let mut known = HashMap::new();
    for (span, meaning) in uses {
        let meaning = match meaning {
            Meaning::Direction(property) => Meaning::Property(property),
            Meaning::Original(block) => Meaning::Symbol(Symbol::Block(block)),
            other => other,
        };
        let definition = known.entry(meaning).or_insert_with(|| {
            let (sort, span) = declaration(world, &names, meaning)?;
            Some(index.definitions.push(Definition {
                name: world.sources.text(span).to_owned(),
                sort,
                span,
                reach: reach(world, meaning, span),
                is_standard: is_standard(world, meaning, span),
                ty: types.get(&span).copied().or(about::property_type(world, meaning)),
                about: about::lines(world, meaning),
            }))
        });
        index.references.extend(definition.map(|definition| Reference { span, definition }));
    }
    index
}

fn declaration(
    world: &World,
    names: &HashMap<Symbol, Span>,
    meaning: Meaning,
) -> Option<(Sort, Span)> {
    Some(match meaning {
        Meaning::Symbol(symbol) => (sort(world, symbol), *names.get(&symbol)?),
        Meaning::Local(span) => (Sort::Local, span),
        Meaning::Topic(span) => (Sort::Topic, span),
        Meaning::Property(id) => {
            let sort = match world.properties[id].ty {
                PropertyType::Exit => Sort::Direction,
                PropertyType::Bool => Sort::Attribute,
                _ => Sort::Property,
            };
            (sort, world.properties[id].span?)
        }
        Meaning::Action(id) => {
            let name = world.grammar.action_name(id);
            let action = world.grammar.actions.iter().find(|each| each.name.text == name)?;
            (Sort::Action, action.name.span)
        }
        Meaning::Supplied(span) => {
            let is_value = world.supplied.get(world.sources.text(span))?.params.is_empty();
            (if is_value { Sort::Constant } else { Sort::Block }, span)
        }
        Meaning::This | Meaning::Backstage | Meaning::Direction(_) | Meaning::Original(_) => {
            return None;
        }
    })
}

fn sort(world: &World, symbol: Symbol) -> Sort {
    match symbol {
        Symbol::Object(object) if world.objects[object].syntax.is_room => Sort::Room,
        Symbol::Object(object) if world.is_door(object) => Sort::Door,
        Symbol::Object(_) => Sort::Thing,
        Symbol::Kind(_) => Sort::Kind,
        Symbol::Data(data) if world.data[data].sort == DataSort::Constant => Sort::Constant,
        Symbol::Data(_) => Sort::Global,
        Symbol::Block(_) => Sort::Block,
    }
}

fn is_standard(world: &World, meaning: Meaning, span: Span) -> bool {
    let first = match meaning {
        Meaning::Local(_) => return world.is_bundled(span),
        Meaning::Symbol(Symbol::Block(block)) => {
            std::iter::successors(Some(block), |&block| world.original(block)).last()
        }
        _ => None,
    };
    !world.is_authored(first.map_or(span, |block| world.blocks[block].name.span))
}

fn reach(world: &World, meaning: Meaning, span: Span) -> Reach {
    let is_private = match meaning {
        Meaning::Local(_) => {
            return Reach::Within(world.local_scopes.get(&span).copied().unwrap_or(span));
        }
        Meaning::Symbol(Symbol::Block(block)) => world.blocks[block].private,
        Meaning::Symbol(Symbol::Data(data)) => world.data[data].private,
        Meaning::Supplied(_) => {
            world.supplied.get(world.sources.text(span)).is_some_and(|it| it.private)
        }
        _ => false,
    };
    match world.tier(span) {
        _ if !is_private => Reach::Everywhere,
        Tier::Library => Reach::Library,
        _ => Reach::Within(Span::new(span.file, 0, world.sources.files[span.file].text.len())),
    }
}
