//! Gives each object and kind the lines of its body, and those attached from outside.

use super::{Members, Owner, Symbol, World, needs_granule};
use super::{PropertyId, Setting};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{Declaration, Member, Name};
use crate::arcturus::syntax::ast::{ExprKind, Property, PropertyValue, View};
use crate::diagnostic::Diagnostic;

impl<'a> World<'a> {
    pub(super) fn read_members(&mut self) {
        let (mut kinds, mut objects) = (self.kinds.ids(), self.objects.ids());
        let mut extensions = Vec::new();
        for declaration in self.declarations() {
            let (owner, members) = match declaration {
                Declaration::Kind(kind) => (kinds.next().map(Owner::Kind), &kind.members),
                Declaration::Object(object) => {
                    (objects.next().map(Owner::Object), &object.owner.members)
                }
                Declaration::Extension(name, member) => {
                    extensions.push((name, member));
                    continue;
                }
                _ => continue,
            };
            let Some(owner) = owner else { continue };
            for member in members {
                self.add_member(owner, member, false);
            }
        }
        for (name, member) in extensions {
            self.extend(name, member);
        }
    }

    fn extend(&mut self, name: &Name, member: &'a Member) {
        let owner = match self.lookup(name) {
            Some(Symbol::Object(object)) => Owner::Object(object),
            Some(Symbol::Kind(kind)) => Owner::Kind(kind),
            _ => {
                let fault =
                    self.not_a(name, "an object", |symbol| matches!(symbol, Symbol::Object(_)));
                return self.diagnostics.push(fault);
            }
        };
        if name.text == "player" && self.game.body.is_some() && self.is_authored(name.span) {
            let fault = Diagnostic::error(name.span, "the game's `body` is the first player");
            return self.diagnostics.push(fault.hint("put this in that character's own body"));
        }
        // A granule may give every thing a value.
        let is_default = matches!((owner, member), (Owner::Kind(_), Member::Property(_)))
            && self.tier(name.span) == Tier::Granule;
        if name.text != "player" && !matches!(member, Member::Grains(_)) && !is_default {
            let message = format!("only grains can be attached to `{}` from outside", name.text);
            let hint = "put this in the object's own body";
            return self.diagnostics.push(Diagnostic::error(name.span, message).hint(hint));
        }
        self.add_member(owner, member, true);
    }

    pub(super) fn members_mut(&mut self, owner: Owner) -> &mut Members<'a> {
        match owner {
            Owner::Object(object) => &mut self.objects[object].members,
            Owner::Kind(kind) => &mut self.kinds[kind].members,
        }
    }

    fn add_view(&mut self, owner: Owner, view: &'a View) {
        for place in view
            .places
            .iter()
            .filter(|place| self.lookup_object(place).is_none())
            .collect::<Vec<_>>()
        {
            let fault = self
                .not_a(place, "a room or a thing", |symbol| matches!(symbol, Symbol::Object(_)));
            self.diagnostics.push(fault);
        }
        if let Some(refusal) = &view.refusal {
            self.set_property(owner, refusal, false);
        }
        self.members_mut(owner).views.push(view);
    }

    /// `beyond "text"` sets `beyond`, and gives the text to `beyond_why`.
    fn set_reason(&mut self, owner: Owner, property: &'a Property) -> bool {
        let is_text = match &property.value {
            PropertyValue::Value(value) => matches!(self.literal(value).kind, ExprKind::Text(_)),
            other => matches!(other, PropertyValue::Computed(_)),
        };
        let Some(reason) = self.reason_for(&property.name.text).filter(|_| is_text) else {
            return false;
        };
        let mark = self.standard(&property.name.text);
        let settings = [(mark, Setting::Bool(true)), (reason, Setting::Value(property))];
        self.members_mut(owner).properties.extend(settings);
        true
    }

    /// The standard text property that says why a standard boolean one holds.
    pub(super) fn reason_for(&self, mark: &str) -> Option<PropertyId> {
        self.declared_property(mark).and(self.declared_property(&format!("{mark}_why")))
    }

    fn add_member(&mut self, owner: Owner, member: &'a Member, may_repeat: bool) {
        match member {
            Member::Property(property) if self.set_reason(owner, property) => {}
            Member::Property(property) if self.set_lone_beat(owner, property) => {}
            Member::Beat(word, rooms) => self.set_beat(owner, word, rooms),
            Member::Property(property) => self.set_property(owner, property, may_repeat),
            Member::Words(words) => {
                self.members_mut(owner)
                    .words
                    .extend(words.iter().map(|(word, mark)| (word, *mark)));
            }
            Member::View(view) => self.add_view(owner, view),
            Member::Plural(words) => self.members_mut(owner).plural.extend(words),
            Member::Spans(rooms) => self.members_mut(owner).spans.extend(rooms),
            Member::Handler(handler) => {
                let id = self.read_handler(handler, Some(owner));
                self.members_mut(owner).handlers.push(id);
            }
            Member::Grains(grains) => {
                for action in grains.iter().flat_map(|grain| &grain.actions) {
                    self.known_action(action);
                }
                self.members_mut(owner).grains.extend(grains);
            }
            Member::Topic(topic) => self.add_topic(owner, topic),
            Member::Ambience(ambience) => {
                if matches!(owner, Owner::Kind(_)) {
                    self.error(
                        ambience.span,
                        "`ambience` belongs on a room or a thing, not a kind",
                    );
                } else if !self.loaded.granules.iter().any(|name| name.contains("ambience")) {
                    self.diagnostics.push(needs_granule(ambience.span, "ambience", "ambience"));
                }
                self.members_mut(owner).ambience.push(ambience);
            }
        }
    }
}
