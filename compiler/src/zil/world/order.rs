//! The order of objects: that of their numbers, and that of the children of each.

use std::collections::{HashMap, HashSet};

use crate::ir::Program;
use crate::zil::Dialect;
use crate::zil::settings::{ObjectOrder, Settings};
use crate::zil::tree::{Kind, Node, Object, Tree};

fn clauses(object: &Object) -> impl Iterator<Item = &[Node]> {
    object.properties.iter().filter_map(|clause| match &clause.kind {
        Kind::List(parts) => Some(&parts[..]),
        _ => None,
    })
}

fn location(clause: &[Node]) -> Option<&str> {
    match clause {
        [head, parent] if matches!(head.keyword(), "IN" | "LOC") => Some(parent.keyword()),
        _ => None,
    }
}

fn is_in(object: &Object, parent: &str) -> bool {
    clauses(object).any(|clause| location(clause) == Some(parent))
}

pub fn is_room(object: &Object) -> bool {
    object.is_room || is_in(object, "ROOMS")
}

/// The objects in the order of their numbers, each with its place in the source.
pub fn numbered(tree: &Tree) -> Vec<(usize, &Object)> {
    // Infocom's parser keeps a direction's number in `PRSO`, where it is mistaken for the object
    // with that number. A room is the object least likely to be tested for there.
    let usual = (!tree.settings.is_zilf()).then_some(ObjectOrder::RoomsFirst);
    let mentions = first_mentions(tree);
    let mut objects: Vec<_> = tree.objects.iter().enumerate().collect();
    objects.sort_by_cached_key(|(_, object)| match tree.settings.object_order.or(usual) {
        None => mentions.len() - mentions[&*object.name],
        Some(ObjectOrder::Defined) => 0,
        Some(ObjectOrder::RoomsFirst) => usize::from(!is_room(object)),
        Some(ObjectOrder::RoomsLast) => usize::from(is_room(object)),
        Some(ObjectOrder::RoomsAndLocalGlobalsFirst) => {
            usize::from(!is_room(object) && !is_in(object, "LOCAL-GLOBALS"))
        }
    });
    if tree.settings.object_order.is_none() && !tree.settings.is_zilf() {
        let mut limits = HashSet::new();
        tree.routines.iter().for_each(|routine| find_limits(&routine.body, &mut limits));
        objects.sort_by_key(|(_, object)| limits.contains(&*object.name));
    }
    objects
}

/// Before there was `LAST-OBJECT`, a search of all objects counted up to the one that Infocom's
/// compiler happened to number last: `<IGRTR? OBJ ,THAT-ONE>`.
fn find_limits<'t>(nodes: &'t [Node], limits: &mut HashSet<&'t str>) {
    for node in nodes {
        let (Kind::Form(parts) | Kind::List(parts)) = &node.kind else { continue };
        if let [head, _, Node { kind: Kind::Global(limit), .. }] = &parts[..]
            && head.keyword() == "IGRTR?"
        {
            limits.insert(limit);
        }
        find_limits(parts, limits);
    }
}

/// How many objects are defined, or named as a location or in an exit, before each one is.
fn first_mentions(tree: &Tree) -> HashMap<&str, usize> {
    let mut mentions = HashMap::new();
    for object in &tree.objects {
        let others = clauses(object).filter_map(|clause| match clause {
            [_, to, room, ..] if to.keyword() == "TO" => Some(room.keyword()),
            _ => location(clause),
        });
        for name in [&*object.name].into_iter().chain(others) {
            let count = mentions.len();
            mentions.entry(name).or_insert(count);
        }
    }
    mentions
}

/// Children start last defined first. In the other dialects the first of all stays ahead of them.
pub fn put_eldest_first(program: &mut Program, settings: &Settings) {
    if settings.reversed_tree || settings.dialect == Dialect::Infocom {
        return;
    }
    let mut objects: Vec<_> = program.objects.values_mut().collect();
    objects.sort_by_key(|object| -object.sibling_rank);
    let mut parents = HashSet::new();
    for object in objects.into_iter().filter(|object| parents.insert(object.parent)) {
        object.sibling_rank = i32::MIN;
    }
}
