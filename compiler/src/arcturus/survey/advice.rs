//! Warnings about a world that compiles and cannot be played as its author meant.

use std::collections::HashSet;

use super::atlas;
use super::code::{self, Body};
use super::reach::{Fact, Reach};
use crate::arcturus::lower::Facts;
use crate::arcturus::syntax::ast::{Name, StatementKind};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::{Beat, Handler, Operand, Owner, Trigger, World};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;
use crate::source::Span;
use crate::survey::number;

struct Adviser<'w> {
    world: &'w World<'w>,
    /// As if every lock were open, so that one lost key is one warning and not one for each room.
    open: Reach<'w>,
    barred: Reach<'w>,
}

pub fn on_world<'w>(world: &'w World<'w>, bodies: &[Body<'w>]) -> Vec<Diagnostic> {
    let [open, barred] = [false, true].map(|barriers| Reach::of(world, bodies, barriers));
    if open.has(Fact::Anything) {
        let message = "the story reaches objects or topics by number, so its world is not checked";
        return vec![Diagnostic::note(None, message)];
    }
    let adviser = Adviser { world, open, barred };
    let mut advice = Vec::new();
    for id in world.objects.ids().filter(|&id| world.is_authored(adviser.name(id).span)) {
        advice.extend(adviser.astray(id).or_else(|| adviser.unpaid(id)));
        advice.extend(adviser.keyless(id));
    }
    advice.extend(adviser.unrevealed());
    advice.extend(broken_patrols(world, bodies));
    advice.extend(world.objects.ids().find_map(|id| adviser.mute(id)));
    for statement in bodies.iter().flat_map(|body| walk::statements(body.statements)) {
        if let StatementKind::Award(points, _) = statement.kind
            && !adviser.barred.has(Fact::Awarded(statement.span))
        {
            let message = format!("this award of {points} points cannot be earned");
            advice.push(Diagnostic::warning(statement.span, message).hint(
                "play never gets here: its owner is out of reach, its condition never holds, \
                 or nothing calls its block",
            ));
        }
    }
    advice
}

/// A character finds its own way over a gap in its round, by rooms that the author did not list.
fn broken_patrols<'w>(world: &'w World<'w>, bodies: &[Body<'w>]) -> Vec<Diagnostic> {
    let exits = atlas::of(world, bodies).exits;
    let name = |room| &world.owner_name(Owner::Object(room)).text;
    let is_gap = |&(&from, &to): &(&ObjectId, &ObjectId)| {
        from != to && !exits.iter().any(|exit| (exit.from, exit.to) == (number(from), number(to)))
    };
    let warn = |(span, rooms): &(Span, Vec<ObjectId>)| {
        let (from, to) = rooms.iter().zip(rooms.iter().cycle().skip(1)).find(is_gap)?;
        let message = format!("no exit leads from `{}` to `{}`", name(*from), name(*to));
        Some(Diagnostic::warning(*span, message).hint("a patrol lists the way back too"))
    };
    let patrols = world.owners().filter_map(|it| world.members(it).beats.get(&Beat::Patrol));
    patrols.filter_map(warn).collect()
}

pub fn on_darkness(world: &World, facts: &Facts) -> Option<Diagnostic> {
    let unlit = world.objects.iter().find(|(id, object)| {
        object.syntax.is_room && !world.starts_with(*id, world.standard("lit"))
    });
    let settled =
        world.setting_constant("arc_image_dark").is_some() || world.is_replaced("draw_room_image");
    ((unlit.is_some() || facts.darkens_a_room) && !settled).then(|| {
        let span = unlit.map(|(_, room)| room.syntax.owner.name.span);
        Diagnostic::note(span, "it can get dark, and the picture band is then blank")
            .hint("to show a picture in the dark, declare `constant arc_image_dark = N`")
    })
}

impl<'w> Adviser<'w> {
    fn name(&self, object: ObjectId) -> &'w Name {
        self.world.owner_name(Owner::Object(object))
    }

    fn starts(&self, object: ObjectId, attribute: &str) -> bool {
        self.world.starts_with(object, self.world.standard(attribute))
    }

    /// The handlers of an action that the object and its kinds have.
    fn handlers(&self, object: ObjectId, action: &str) -> impl Iterator<Item = &'w Handler<'w>> {
        let world = self.world;
        let trigger = world.grammar.action(action).map(Trigger::Action);
        (world.levels(Owner::Object(object)).flat_map(|level| &world.members(level).handlers))
            .map(|&id| &world.handlers[id])
            .filter(move |handler| trigger.is_some_and(|each| handler.triggers.contains(&each)))
    }

    /// A room that nothing leads to, or a thing that is never placed.
    fn astray(&self, id: ObjectId) -> Option<Diagnostic> {
        let (world, object) = (self.world, &self.world.objects[id]);
        let Name { text, span } = self.name(id);
        let nowhere =
            object.parent.is_none() && !object.backstage && !self.open.has(Fact::Placed(id));
        // A thing that nobody could name or see only holds values for the code.
        let is_data = object.members.words.is_empty()
            && world.setting(Owner::Object(id), world.standard("name")).is_none();
        let (mut message, hint) = match object.syntax.is_room {
            true if !self.open.is_present(id) && !self.is_store(id) => (
                format!("nothing leads to the room `{text}` from the start"),
                format!("an exit goes one way only: give a room an exit such as `north {text}`"),
            ),
            false if nowhere && !is_data => (
                format!("`{text}` is never placed"),
                format!("write `thing {text} in ROOM`, or bring it in with `move` or `gain`"),
            ),
            false if self.is_buried(id) => (
                format!("`{text}` is inside a thing that never shows what it holds"),
                "make the holder `of container` or `of supporter`, or this a `component`"
                    .to_owned(),
            ),
            false
                if world.is_door(id) && self.open.is_present(id) && self.open.is_concealed(id) =>
            {
                (
                    format!("the door `{text}` is hidden, and nothing reveals it"),
                    format!("write `now {text} is not hidden` where the player finds it"),
                )
            }
            _ => return None,
        };
        if self.starts(id, "scored") {
            message += ", so its points cannot be earned";
        }
        Some(Diagnostic::warning(*span, message).hint(hint))
    }

    fn is_buried(&self, id: ObjectId) -> bool {
        let world = self.world;
        let shows = ["room", "container", "supporter", "character"].map(|k| world.standard_kind(k));
        let is_solid = |holder: ObjectId| {
            world.objects[holder].kinds.iter().all(|&kind| !shows.contains(&Some(kind)))
        };
        let may_move = [Fact::Placed(id), Fact::Brought(id), Fact::Gained(Some(id))];
        world.objects[id].parent.is_some_and(is_solid)
            && !self.starts(id, "component")
            && !may_move.into_iter().any(|fact| self.open.has(fact))
            && !code::widens_scope(world)
            // SEARCH spills what a plain thing holds.
            && !world.grammar.lines().any(|line| line.action.text == "search")
    }

    /// A room with no text and no exit, which keeps things offstage.
    fn is_store(&self, room: ObjectId) -> bool {
        let world = self.world;
        let exits = world.directions.iter().copied();
        let is_fetched = |id| self.open.has(Fact::Placed(id)) || self.open.has(Fact::Brought(id));
        let mut contents = world.objects.ids().filter(|&id| world.objects[id].parent == Some(room));
        (exits.chain([world.standard("desc")]))
            .all(|property| world.setting(Owner::Object(room), property).is_none())
            && (self.open.has(Fact::Stocked(room)) || contents.any(is_fetched))
    }

    /// Whether a top-level rule may take this action on the object.
    fn has_rule(&self, object: ObjectId, action: &str) -> bool {
        let world = self.world;
        let trigger = world.grammar.action(action).map(Trigger::Action);
        world.handlers.values().any(|handler| {
            handler.owner.is_none()
                && handler.syntax.body.first().is_some_and(|first| world.is_authored(first.span))
                && trigger.is_some_and(|each| handler.triggers.contains(&each))
                && self.fits(handler, object)
        })
    }

    /// Whether the handler's pattern lets the object be `noun`.
    fn fits(&self, handler: &Handler, object: ObjectId) -> bool {
        handler.operands[0].is_empty()
            || handler.operands[0].iter().any(|operand| match *operand {
                Operand::Object(named) => named == object,
                Operand::Kind(kind) => self.world.objects[object].kinds.contains(&kind),
                Operand::Instance | Operand::Player => true,
                Operand::Direction(_) => false,
            })
    }

    /// A character whose topics no granule offers.
    fn mute(&self, id: ObjectId) -> Option<Diagnostic> {
        let world = self.world;
        let seams = ["talk_to", "ask_to", "tell_to", "answer_to"];
        let (_, topic) = *world.topics(Owner::Object(id)).first()?;
        // A book's topics answer CONSULT.
        let is_person = world.is_of_kind(id, "character");
        (is_person && !seams.iter().any(|seam| world.is_replaced(seam))).then(|| {
            Diagnostic::warning(topic.name.span, "nothing offers topics to the player")
                .hint("add `summon.conversations` for a menu, or `summon.infocom_talking` for ASK")
        })
    }

    fn keyless(&self, id: ObjectId) -> Option<Diagnostic> {
        let Name { text, span } = self.name(id);
        if !self.barred.is_present(id) || !self.barred.stays(id, "locked") {
            return None;
        }
        let warn = |message: String| Diagnostic::warning(*span, message);
        let is_tended = self.barred.sets(id, self.world.standard("unseal_with"), true)
            || self.handlers(id, "unlock").next().is_some()
            || self.has_rule(id, "unlock");
        // Every build warns of a `lockable` thing that no statement unlocks.
        let is_reported = || {
            self.starts(id, "lockable")
                && self.world.unlocked_by_code().is_some_and(|all| !all.contains(&id))
        };
        match self.barred.key(id) {
            Some(key) if self.barred.is_sealed(id) => {
                let key = self.name(key);
                let message =
                    format!("`{text}` is locked, and its key `{}` cannot be had", key.text);
                Some(warn(message).related(key.span, "the player can never get to this"))
            }
            None if self.barred.is_sealed(id) && !is_tended && !is_reported() => {
                Some(warn(format!("`{text}` is locked and has no key, so it never opens")).hint(
                    format!("add `unseal_with KEY`, or unlock it with `now {text} is not locked`"),
                ))
            }
            _ => None,
        }
    }

    /// A scored room or thing that never pays.
    fn unpaid(&self, id: ObjectId) -> Option<Diagnostic> {
        let (world, reach) = (self.world, &self.barred);
        let gained = reach.has(Fact::Gained(Some(id)));
        let may_be_gained = gained || reach.has(Fact::Gained(None));
        let refuses = |handler: &Handler| {
            let mut statements = walk::statements(&handler.syntax.body).into_iter();
            handler.syntax.guard.is_none()
                && self.fits(handler, id)
                && !statements.any(|each| matches!(each.kind, StatementKind::Continue))
        };
        let fixing = ["fixed", "scenery", "animate", "component"];
        let reason = if !reach.stays(id, "scored") {
            return None;
        } else if world.game.start == Some(id) {
            "the start room never pays".to_owned()
        } else if !reach.is_present(id) && !gained {
            if reach.stays(id, "hidden") {
                "it is hidden, and nothing reveals it"
            } else if world.objects[id].parent.is_some_and(|holder| reach.withholds(holder, id)) {
                "a character holds it, and no code hands it over with `gain`"
            } else {
                "the player can never get to it"
            }
            .to_owned()
        } else if world.objects[id].syntax.is_room || may_be_gained {
            return None;
        } else if let Some(attribute) = fixing.iter().find(|each| reach.stays(id, each)) {
            format!("it is `{attribute}`, so it cannot be taken")
        } else if self.handlers(id, "take").any(refuses) {
            "its `on take` handler takes the place of the rule that pays: end it with `continue`, \
             or call `gain(self)`"
                .to_owned()
        } else {
            return None;
        };
        let Name { text, span } = self.name(id);
        let message = format!("the points for `{text}` cannot be earned");
        Some(Diagnostic::warning(*span, message).hint(format!("{reason}; or write `scored false`")))
    }

    fn unrevealed(&self) -> Vec<Diagnostic> {
        let people = self.world.objects.ids().filter(|&id| self.open.is_present(id));
        let (mut hidden, mut revealed) = (Vec::new(), HashSet::new());
        for person in people {
            for (_, topic) in self.world.topics(Owner::Object(person)) {
                if topic.hidden && !self.open.is_revealed(person, &topic.name) {
                    hidden.push(&topic.name);
                } else {
                    revealed.insert(topic.name.span);
                }
            }
        }
        // A kind's topic is reported once, and only if no instance ever offers it.
        hidden.retain(|name| revealed.insert(name.span));
        let warn = |Name { text, span }: &Name| {
            Diagnostic::warning(*span, format!("the hidden topic `{text}` is never revealed"))
                .hint(format!("write `reveal {text}` where the player learns of it"))
        };
        hidden.into_iter().map(warn).collect()
    }
}
