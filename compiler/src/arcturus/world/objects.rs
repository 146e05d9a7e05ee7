//! Kinds and the object tree.

use super::{KindId, Owner, Symbol, World};
use crate::arcturus::syntax::ast::Name;
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;
use crate::source::MAX_NESTING;

impl World<'_> {
    pub fn standard_kind(&self, name: &str) -> Option<KindId> {
        match self.library(name)? {
            Symbol::Kind(kind) => Some(kind),
            _ => None,
        }
    }

    /// The first player.
    pub fn player(&self) -> Option<ObjectId> {
        match self.library("player")? {
            Symbol::Object(object) => self.game.body.or(Some(object)),
            _ => None,
        }
    }

    pub fn is_door(&self, object: ObjectId) -> bool {
        self.standard_kind("door").is_some_and(|door| self.objects[object].kinds.contains(&door))
    }

    fn parent_kind(&mut self, named: Option<&Name>, root: &str) -> Option<KindId> {
        let found = named.and_then(|name| self.lookup_kind(name));
        if let (Some(name), None) = (named, found) {
            let fault = self.not_a(name, "a kind", |symbol| matches!(symbol, Symbol::Kind(_)));
            self.diagnostics.push(fault);
        }
        found.or(self.standard_kind(root))
    }

    pub(super) fn link_kinds(&mut self) {
        for kind in self.kinds.ids() {
            let syntax = self.kinds[kind].syntax;
            if !matches!(syntax.name.text.as_str(), "thing" | "room") {
                self.kinds[kind].parent = self.parent_kind(syntax.kind.as_ref(), "thing");
            }
        }
        for kind in self.kinds.ids() {
            if self.levels(Owner::Kind(kind)).nth(MAX_NESTING).is_some() {
                let Name { text, span } = &self.kinds[kind].syntax.name;
                self.error(
                    *span,
                    format!(
                        "the kinds above `{text}` form a loop, or nest over {MAX_NESTING} deep"
                    ),
                );
                self.kinds[kind].parent = self.standard_kind("thing");
            }
        }
        for object in self.objects.ids() {
            let syntax = self.objects[object].syntax;
            let head = if syntax.is_room { "room" } else { "thing" };
            let kind = self.parent_kind(syntax.owner.kind.as_ref(), head);
            let kinds = std::iter::successors(kind, |&kind| self.kinds[kind].parent).collect();
            self.objects[object].kinds = kinds;
            if let Some(Name { text, span }) = &syntax.owner.kind
                && self.is_room(Owner::Object(object)) != syntax.is_room
            {
                let fault = Diagnostic::error(*span, format!("`{text}` is not a kind of {head}"));
                self.diagnostics.push(fault.hint(format!("declare it as `kind {text} of {head}`")));
            }
        }
    }

    pub(super) fn place_objects(&mut self) {
        for object in self.objects.ids() {
            self.place(object);
        }
        for object in self.objects.ids() {
            let mut above =
                std::iter::successors(Some(object), |&inner| self.objects[inner].parent);
            if above.nth(MAX_NESTING).is_some() {
                let Name { text, span } = self.owner_name(Owner::Object(object));
                let message =
                    format!("`{text}` starts inside itself, or over {MAX_NESTING} things deep");
                let hint = "objects cannot be declared inside each other";
                self.diagnostics.push(Diagnostic::error(*span, message).hint(hint));
                self.objects[object].parent = None;
            }
            self.check_exits(object);
        }
    }

    fn place(&mut self, object: ObjectId) {
        let places = self.objects[object].syntax.places.as_slice();
        let levels = self.levels(Owner::Object(object));
        let spans: Vec<_> = levels.flat_map(|level| self.members(level).spans.clone()).collect();
        let mut spanned: Vec<&Name> = places.iter().collect();
        if let [place] = places {
            match self.resolve(place) {
                None if place.text == "scope" => self.objects[object].backstage = true,
                Some(Symbol::Object(holder)) => self.objects[object].parent = Some(holder),
                _ => {
                    let is_object = |symbol| matches!(symbol, Symbol::Object(_));
                    let fault = self.not_a(place, "a room or a thing", is_object);
                    self.diagnostics.push(fault);
                }
            }
            let in_room = self.objects[object]
                .parent
                .is_some_and(|holder| self.objects[holder].syntax.is_room);
            if spans.is_empty() || !in_room {
                spanned.clear();
            }
        }
        spanned.extend(spans);
        let mut rooms = Vec::new();
        let mut listed = std::collections::HashSet::new();
        for name in spanned {
            rooms.extend(self.rooms_named(name).into_iter().filter(|room| listed.insert(*room)));
        }
        let entry = &mut self.objects[object];
        if places.len() != 1 && !entry.syntax.is_room {
            entry.parent = rooms.first().copied();
        }
        entry.rooms = rooms;
    }

    pub(super) fn rooms_named(&mut self, name: &Name) -> Vec<ObjectId> {
        let is_room = |symbol| match symbol {
            Symbol::Object(object) => self.is_room(Owner::Object(object)),
            Symbol::Kind(kind) => self.is_room(Owner::Kind(kind)),
            _ => false,
        };
        match self.resolve(name).filter(|&symbol| is_room(symbol)) {
            Some(Symbol::Object(room)) => vec![room],
            Some(Symbol::Kind(kind)) => self.instances(kind).collect(),
            _ => {
                let fault = self.not_a(name, "a room or a kind of room", is_room);
                self.diagnostics.push(fault);
                Vec::new()
            }
        }
    }

    fn check_exits(&mut self, room: ObjectId) {
        for direction in self.directions.clone() {
            let Some(name) = self.initial(room, direction).and_then(|value| value.name()) else {
                continue;
            };
            let leads_on = |symbol| match symbol {
                Symbol::Object(to) => self.objects[to].syntax.is_room || self.is_door(to),
                other => matches!(other, Symbol::Block(_)),
            };
            if !self.lookup(name).is_some_and(leads_on) {
                let fault = self.not_a(name, "a room or a door", leads_on);
                self.diagnostics.push(fault);
            }
        }
    }
}
