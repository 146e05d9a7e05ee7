//! Declarations that are legal and cannot be what the author meant.

use std::collections::{BTreeSet, HashSet};

use super::{ActionId, Owner, PropertyType, Trigger, World};
use crate::arcturus::syntax::ast::Name;
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;

impl World<'_> {
    /// `performed` holds the actions that the story's code names.
    pub fn warnings(&self, performed: &BTreeSet<ActionId>) -> Vec<Diagnostic> {
        let mut warnings = self.dead_handlers(performed);
        warnings.extend(self.silent_actions(performed));
        for object in self.objects.ids() {
            warnings.extend(self.ignored_span(object));
            warnings.extend(self.absent_doors(object));
        }
        for owner in self.owners() {
            warnings.extend(self.swallowed_attribute(owner));
            warnings.extend(self.unseen_grains(owner));
        }
        warnings.extend(self.unheard_topics());
        warnings.extend(self.unused_subjects());
        warnings.retain(|warning| warning.span.is_some_and(|span| self.is_authored(span)));
        warnings
    }

    /// A grammar line creates its action, so a misspelt one gives a verb that answers nothing.
    fn silent_actions(&self, performed: &BTreeSet<ActionId>) -> Vec<Diagnostic> {
        let mut answered: HashSet<_> = performed.iter().copied().collect();
        for trigger in self.handlers.values().flat_map(|handler| &handler.triggers) {
            match trigger {
                Trigger::Action(action) | Trigger::After(action) => answered.extend([*action]),
                Trigger::Other => return Vec::new(),
                _ => {}
            }
        }
        let grains = self.owners().flat_map(|owner| &self.members(owner).grains);
        let in_grains = grains.flat_map(|grain| &grain.actions);
        answered.extend(in_grains.filter_map(|name| self.grammar.action(&name.text)));
        let is_silent = |name: &&&Name| {
            self.is_authored(name.span)
                && self.grammar.action(&name.text).is_some_and(|id| !answered.contains(&id))
        };
        let warn = |Name { text, span }: &Name| {
            let names = self.grammar.actions.iter().map(|action| action.text.as_str());
            let message = format!("nothing handles the new action `{text}`, so it prints nothing");
            Diagnostic::warning(*span, message)
                .hint(format!(
                    "write `on {text}`, or name an action that exists, such as `examine`"
                ))
                .suggest(text, names)
        };
        let silent = self.grammar.actions.iter().filter(is_silent);
        silent.take(crate::MAX_DIAGNOSTICS).map(|name| warn(name)).collect()
    }

    fn ignored_span(&self, object: ObjectId) -> Option<Diagnostic> {
        let stays = ["fixed", "scenery"].iter().any(|a| self.starts_with(object, self.standard(a)));
        let Name { text, span } = self.owner_name(Owner::Object(object));
        (self.objects[object].rooms.len() > 1 && !stays).then(|| {
            Diagnostic::note(
                *span,
                format!("`{text}` can be moved, so it is only in its first room"),
            )
            .hint("to be in several rooms, a thing must be `fixed` or `scenery`")
        })
    }

    fn absent_doors(&self, room: ObjectId) -> impl Iterator<Item = Diagnostic> {
        self.directions.iter().filter_map(move |&direction| {
            let name = self.initial(room, direction)?.name()?;
            let door = self.lookup_object(name).filter(|&door| self.is_door(door))?;
            let (entry, text) = (&self.objects[door], &name.text);
            let is_elsewhere = entry.parent.is_some_and(|home| home != room);
            let fault = if is_elsewhere && !entry.rooms.contains(&room) {
                Diagnostic::warning(name.span, format!("the door `{text}` is not in this room"))
            } else if entry.rooms.len() < 2 {
                Diagnostic::note(name.span, format!("the door `{text}` leads nowhere"))
            } else {
                return None;
            };
            Some(fault.hint(format!("name both its rooms: `thing {text} of door in ROOM, ROOM`")))
        })
    }

    /// A stray comma after the last word makes the next line a word too.
    fn swallowed_attribute(&self, owner: Owner) -> Option<Diagnostic> {
        let words = &self.members(owner).words;
        let indent = |line: &str| line.len() - line.trim_start().len();
        let pair = words.windows(2).find(|pair| {
            let [above, line] = [pair[0], pair[1]].map(|word| self.sources.line_text(word.span).0);
            let property = self.property(pair[1]).map(|id| self.properties[id].ty);
            property == Some(PropertyType::Bool)
                && line.trim() == pair[1].text
                && above.trim_start().starts_with("words")
                && indent(line) == indent(above)
        })?;
        let Name { text, span } = pair[1];
        let warning = Diagnostic::warning(*span, format!("`{text}` is taken as one more word"));
        Some(warning.hint("remove the comma at the end of the line above"))
    }

    fn unseen_grains(&self, owner: Owner) -> impl Iterator<Item = Diagnostic> {
        self.members(owner).grains.iter().filter_map(|grain| match grain.actions.as_slice() {
            [only] if only.text == "look" && !self.is_replaced("remap_action") => Some(
                Diagnostic::warning(only.span, "this grain can never answer")
                    .hint("looking at a thing is `examine`"),
            ),
            _ => None,
        })
    }

    fn unheard_topics(&self) -> Option<Diagnostic> {
        // Those of a book answer CONSULT.
        let character = self.standard_kind("character").map(Owner::Kind)?;
        let mut people = self.owners().filter(|&it| self.levels(it).any(|up| up == character));
        let topic = people.find_map(|owner| self.members(owner).topics.first())?;
        let is_presented =
            ["talk_to", "ask_to", "tell_to"].iter().any(|seam| self.is_replaced(seam));
        (!is_presented).then(|| {
            Diagnostic::note(topic.name.span, "no granule presents the topics")
                .hint("add `summon.conversations` for a menu, or `summon.infocom_talking` for ASK")
        })
    }
}
