//! `thing x of KIND` declares a room if that is a kind of room.

use std::collections::HashMap;

use super::Unit;
use crate::arcturus::syntax::ast::Declaration;
use crate::diagnostic::Diagnostic;
use crate::source::MAX_NESTING;

pub fn mark(units: &mut [Unit]) -> Vec<Diagnostic> {
    let mut parents = HashMap::new();
    for declaration in units.iter().flat_map(|unit| &unit.declarations) {
        if let Declaration::Kind(kind) = declaration {
            parents.extend(kind.kind.iter().map(|up| (kind.name.text.clone(), up.text.clone())));
        }
    }
    let mut faults = Vec::new();
    for declaration in units.iter_mut().flat_map(|unit| &mut unit.declarations) {
        let Declaration::Object(object) = declaration else { continue };
        let kind = object.owner.kind.as_ref().map(|kind| &kind.text);
        let kinds = std::iter::successors(kind, |&kind| parents.get(kind));
        object.is_room |= kinds.take(MAX_NESTING).any(|kind| kind == "room");
        if object.is_room && !object.places.is_empty() {
            let message = format!("`{}` is a room, so it is in no place", object.owner.name.text);
            let hint = "rooms are joined by exits, such as `north hall`";
            faults.push(Diagnostic::error(object.places[0].span, message).hint(hint));
            object.places.clear();
        }
    }
    faults
}
