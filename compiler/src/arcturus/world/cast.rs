//! The characters that the npcengine granule moves, and the rooms that each one walks.

use super::{Owner, Symbol, World, needs_granule};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{Expr, ExprKind, Name, Property, PropertyValue};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Beat {
    /// Walked in order, round and round.
    Patrol,
    Territory,
}

impl World<'_> {
    fn has_engine(&self) -> bool {
        self.declared_property("npc").is_some()
    }

    pub fn is_cast(&self, object: ObjectId) -> bool {
        self.declared_property("npc").is_some_and(|npc| self.starts_with(object, npc))
    }

    /// The rooms that an object lists, or else the nearest of its kinds.
    pub fn beat(&self, object: ObjectId, beat: Beat) -> &[ObjectId] {
        let mut levels = self.levels(Owner::Object(object));
        levels.find_map(|it| self.members(it).beats.get(&beat)).map_or(&[], |(_, rooms)| rooms)
    }

    /// Without the granule, `territory moor` is an ordinary property.
    pub(super) fn set_lone_beat(&mut self, owner: Owner, property: &Property) -> bool {
        let is_beat = matches!(&*property.name.text, "patrol" | "territory") && self.has_engine();
        let room = match &property.value {
            PropertyValue::Value(value) => value.name(),
            _ => None,
        };
        match room {
            _ if !is_beat => {}
            Some(room) => self.set_beat(owner, &property.name, std::slice::from_ref(room)),
            None => self.error(property.name.span, "this line lists rooms, with commas"),
        }
        is_beat
    }

    pub(super) fn set_beat(&mut self, owner: Owner, word: &Name, names: &[Name]) {
        if !self.has_engine() {
            return self.diagnostics.push(needs_granule(word.span, &word.text, "npcengine"));
        }
        self.diagnostics.extend(self.not_character(owner, &word.text));
        let beat = if word.text == "patrol" { Beat::Patrol } else { Beat::Territory };
        if beat == Beat::Patrol && names.len() < 2 {
            let fault = Diagnostic::error(word.span, "a `patrol` has at least two rooms");
            self.diagnostics.push(fault.hint("to send it to one, write `pursue ROOM`"));
        }
        let is_kind =
            |name: &&Name| self.lookup_object(name).is_none() && self.lookup_kind(name).is_some();
        if let Some(kind) = names.iter().find(is_kind).filter(|_| beat == Beat::Patrol) {
            self.error(kind.span, "a `patrol` lists rooms in their order, and not kinds");
        }
        let rooms = names.iter().flat_map(|name| self.rooms_named(name)).collect();
        self.members_mut(owner).beats.insert(beat, (word.span, rooms));
    }

    /// The engine never looks at a character that is not in the cast.
    pub(super) fn idle_errands(&self) -> Vec<Diagnostic> {
        let errand = |call: &&Expr| {
            let ExprKind::Call(block, arguments) = &call.kind else { return None };
            let Symbol::Block(id) = self.lookup(block)? else { return None };
            let name = arguments.first()?.name()?;
            let who = self.lookup_object(name).filter(|_| name.text != "player")?;
            let is_engine = self.tier(self.blocks[id].name.span) == Tier::Granule
                && matches!(&*block.text, "send" | "resume");
            let is_idle = self.is_character(Owner::Object(who)) && !self.is_cast(who);
            (is_engine && is_idle && self.has_engine()).then(|| {
                let message = format!("`{}` is not in the cast, so it never moves", name.text);
                Diagnostic::warning(name.span, message).hint("write `npc` in its body")
            })
        };
        self.code.iter().flat_map(|code| &code.expressions).filter_map(errand).collect()
    }

    pub(super) fn gather_cast(&mut self) {
        if !self.has_engine() {
            return;
        }
        self.keep_to_characters("npc");
        self.keep_to_characters("pursue");
        for object in self.objects.ids() {
            let has_beat = |level| !self.members(level).beats.is_empty();
            let walks = self.levels(Owner::Object(object)).any(has_beat);
            self.derive(object, "npc", walks || self.declares(object, "pursue"));
            self.derive(object, "hibernated", self.is_cast(object));
        }
    }
}
