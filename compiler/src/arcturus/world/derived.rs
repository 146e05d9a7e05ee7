//! The attributes that follow from other declarations, and from what the story's code expects.

use std::collections::HashSet;

use super::{Owner, Setting, World};
use crate::ir::ObjectId;

impl World<'_> {
    pub(super) fn derive_attributes(&mut self) {
        let (seats, detachable) = (self.expected_seats(), self.detachable());
        for object in self.objects.ids() {
            let has = |attribute| self.starts_with(object, self.standard(attribute));
            let stays = ["fixed", "scenery", "component", "animate"].into_iter().any(has);
            let (binary, pluribus) = (has("binary"), has("pluribus"));
            self.derive(
                object,
                "enterable",
                self.is_holder(object) && (stays || seats.contains(&object)),
            );
            self.derive(object, "switchable", binary);
            self.derive(object, "glow", binary && self.declares(object, "lit"));
            self.derive(object, "plural_name", pluribus);
            self.derive_from_name(object);
            self.derive(
                object,
                "scored",
                self.game.scoring && self.earns_points(object, detachable.as_ref()),
            );
        }
    }

    /// Sets an attribute unless the object or one of its kinds has settled it.
    pub(super) fn derive(&mut self, object: ObjectId, attribute: &str, value: bool) {
        let attribute = self.standard(attribute);
        if value && self.setting(Owner::Object(object), attribute).is_none() {
            self.objects[object].members.properties.insert(attribute, Setting::Bool(true));
        }
    }

    pub fn scored_objects(&self) -> usize {
        let scored = self.standard("scored");
        self.objects.ids().filter(|&object| self.starts_with(object, scored)).count()
    }

    fn earns_points(&self, object: ObjectId, detachable: Option<&HashSet<ObjectId>>) -> bool {
        let entry = &self.objects[object];
        if entry.syntax.is_room {
            return self.game.start != Some(object);
        }
        let refuses_take = ["scenery", "fixed", "animate"]
            .iter()
            .any(|attribute| self.starts_with(object, self.standard(attribute)));
        let is_part = self.starts_with(object, self.standard("component"));
        let refuses_take =
            refuses_take || (is_part && detachable.is_some_and(|free| !free.contains(&object)));
        let is_had = [object].into_iter().chain(entry.parent).any(|it| self.is_body(it));
        !refuses_take && !entry.backstage && !is_had
    }
}
