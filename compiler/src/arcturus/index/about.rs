//! What an editor says of a name beyond its declaration.

use crate::arcturus::resolve::Meaning;
use crate::arcturus::world::{Owner, Symbol, World};
use crate::ir::ObjectId;

const MOST_LISTED: usize = 12;

pub fn property_type(world: &World, meaning: Meaning) -> Option<&'static str> {
    match meaning {
        Meaning::Property(id) => Some(world.properties[id].ty.describe()),
        _ => None,
    }
}

pub fn lines(world: &World, meaning: Meaning) -> Vec<String> {
    let lines = match meaning {
        Meaning::Symbol(Symbol::Object(object)) => {
            let owner = Owner::Object(object);
            let name = list("Name", world.printed_name(object));
            vec![name, kinds(world, owner), place(world, object), handlers(world, owner)]
        }
        Meaning::Symbol(Symbol::Kind(kind)) => {
            vec![kinds(world, Owner::Kind(kind)), handlers(world, Owner::Kind(kind))]
        }
        Meaning::Action(action) => {
            let name = world.grammar.action_name(action);
            let verbs = world.grammar.verbs.iter().filter(|verb| {
                verb.added.iter().chain(&verb.lines).any(|line| line.action.text == name)
            });
            vec![list("Verbs", verbs.flat_map(|verb| &verb.words).map(|word| &word.text))]
        }
        _ => Vec::new(),
    };
    lines.into_iter().flatten().collect()
}

fn list(label: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let mut items = items.into_iter().map(|item| item.as_ref().to_owned());
    let mut shown: Vec<_> = items.by_ref().take(MOST_LISTED).collect();
    shown.extend(items.next().map(|_| "...".to_owned()));
    (!shown.is_empty()).then(|| format!("{label}: {}", shown.join(", ")))
}

fn kinds(world: &World, owner: Owner) -> Option<String> {
    list("Kind", world.levels(owner).skip(1).map(|kind| &world.owner_name(kind).text))
}

fn place(world: &World, id: ObjectId) -> Option<String> {
    let name = |object: &ObjectId| world.owner_name(Owner::Object(*object)).text.as_str();
    let object = &world.objects[id];
    match object.parent {
        _ if object.syntax.is_room => None,
        _ if object.backstage => list("Place", ["scope"]),
        _ if !object.rooms.is_empty() => list("Place", object.rooms.iter().map(name)),
        Some(parent) => {
            let holders = std::iter::successors(Some(parent), |&inner| world.objects[inner].parent);
            list("Place", [holders.map(|holder| name(&holder)).collect::<Vec<_>>().join(" in ")])
        }
        None => list("Place", ["nowhere"]),
    }
}

fn handlers(world: &World, owner: Owner) -> Option<String> {
    let headers = world.levels(owner).flat_map(|level| {
        world.members(level).handlers.iter().map(move |&handler| {
            let header = world.sources.text(world.handlers[handler].syntax.span);
            match level == owner {
                true => header.to_owned(),
                false => format!("{header} (from {})", world.owner_name(level).text),
            }
        })
    });
    list("Handlers", headers)
}
