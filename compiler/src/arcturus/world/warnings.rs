//! Declarations that are legal and cannot be what the author meant.

use std::collections::{BTreeSet, HashSet};

use super::{ActionId, Owner, PropertyType, Trigger, World};
use super::{Class, Token};
use crate::arcturus::syntax::ast::{Name, Slot};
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
        warnings.extend(self.keyless_locks());
        warnings.extend(self.nameless_body());
        warnings.extend(self.idle_errands());
        warnings.extend(self.verbs_that_need_touch());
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
        let is_silent = |name: &&Name| {
            self.is_authored(name.span)
                && self.grammar.action(&name.text).is_some_and(|id| !answered.contains(&id))
        };
        let warn = |Name { text, span }: &Name| {
            let names = self.grammar.actions.iter().map(|action| action.name.text.as_str());
            let message =
                format!("nothing handles the new action `{text}`, so it is always declined");
            Diagnostic::warning(*span, message)
                .hint(format!(
                    "write `on {text}`, or name an action that exists, such as `examine`"
                ))
                .suggest(text, names)
        };
        let silent = self.grammar.actions.iter().map(|action| action.name).filter(is_silent);
        silent.take(crate::MAX_DIAGNOSTICS).map(warn).collect()
    }

    fn keyless_locks(&self) -> Vec<Diagnostic> {
        let Some(unlocked) = self.unlocked_by_code() else { return Vec::new() };
        let is_stuck = |object: &ObjectId| {
            ["locked", "lockable"].iter().all(|it| self.starts_with(*object, self.standard(it)))
                && !self.declares(*object, "unseal_with")
                && !unlocked.contains(object)
        };
        let warn = |object| {
            let Name { text, span } = self.owner_name(Owner::Object(object));
            Diagnostic::warning(*span, format!("`{text}` is locked, and nothing can unlock it"))
                .hint(format!(
                    "give it `unseal_with KEY`, or write `now {text} is not locked` in a handler"
                ))
        };
        self.objects.ids().filter(is_stuck).take(crate::MAX_DIAGNOSTICS).map(warn).collect()
    }

    /// Reach is checked before any handler, which a story may not have had in mind.
    fn verbs_that_need_touch(&self) -> Option<Diagnostic> {
        self.objects.ids().find(|&object| self.declares(object, "beyond"))?;
        let own = self.grammar.actions.iter().filter(|action| self.is_authored(action.name.span));
        if own
            .clone()
            .any(|action| action.needs_no_touch(Slot::Noun) || action.needs_no_touch(Slot::Second))
        {
            return None;
        }
        let takes_object = |name: &&Name| {
            self.grammar
                .lines()
                .any(|line| line.action.text == name.text && line.count(Token::is_object) > 0)
        };
        let own: Vec<_> = own
            .filter(|action| action.class != Class::Meta)
            .map(|action| action.name)
            .filter(takes_object)
            .collect();
        let names: Vec<_> = own.iter().map(|name| format!("`{}`", name.text)).collect();
        let message = format!(
            "a thing that is `beyond` refuses these before any handler: {}",
            names.join(", ")
        );
        Some(
            Diagnostic::note(own.first()?.span, message)
                .hint("write `reachagnostic` in each verb that needs no touch"),
        )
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
        let words: Vec<_> = self.members(owner).words.iter().map(|(word, _)| *word).collect();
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
