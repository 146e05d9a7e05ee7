//! What Cosmos may ask about the story at compile time: which features it uses, its counts, its
//! banner, its points and its pictures.

use arcc_zmachine::info::Pictures;

use super::Lowerer;
use super::supplies::Supply;
use super::types::known_number;
use crate::arcturus::syntax::ast::{Expr, ExprKind};
use crate::arcturus::world::{Owner, Trigger};
use crate::diagnostic::Diagnostic;
use crate::ir::{Const, ObjectId, Value};

impl<'w> Lowerer<'w> {
    pub(super) fn answer_queries(&mut self) {
        let world = self.world;
        self.tally("object_count", world.objects.len());
        self.tally("last_object", self.program.objects.len());
        self.tally("award_count", self.facts.awards.len());
        for (name, object) in [("start_room", world.game.start), ("backstage", self.backstage)] {
            self.constant(name, object.map_or(Const::Int(0), Const::Object));
        }
        self.world_features();
        self.code_features();
        self.banner();
        self.scoring();
        self.picture_settings();
    }

    fn any_object(&self, wanted: impl FnMut(ObjectId) -> bool) -> bool {
        self.world.objects.ids().any(wanted)
    }

    fn ever_set(&self, attribute: &str) -> bool {
        let id = self.world.standard(attribute);
        self.facts.attributes_set.contains(&id)
            || self.any_object(|object| self.world.starts_with(object, id))
    }

    fn any_declares(&self, property: &str) -> bool {
        let id = self.world.standard(property);
        self.any_object(|object| self.world.setting(Owner::Object(object), id).is_some())
            || self.facts.slots.iter().any(|&(_, slot)| slot == id)
    }

    fn any_of_kind(&self, kind: &str) -> bool {
        self.world
            .standard_kind(kind)
            .is_some_and(|kind| self.world.instances(kind).next().is_some())
    }

    fn world_features(&mut self) {
        let (world, facts) = (self.world, &self.facts);
        let (lit, name) = (world.standard("lit"), world.standard("name"));
        let is_room = |object: ObjectId| world.objects[object].syntax.is_room;
        let computed_name = |object| {
            world.setting(Owner::Object(object), name).is_some()
                && world.printed_name(object).is_none()
        };
        let tag = world.standard("tag");
        let may_be_empty = |object| {
            let text = world.initial(object, tag).and_then(|text| text.plain_text());
            world.declares(object, "tag") && text.is_none_or(str::is_empty)
        };
        let dark =
            facts.darkens_a_room || self.any_object(|o| is_room(o) && !world.starts_with(o, lit));
        let flags = [
            (
                "any_computed_tags",
                facts.changed_properties.contains(&tag) || self.any_object(may_be_empty),
            ),
            ("any_beyond", self.ever_set("beyond")),
            ("any_binary", self.ever_set("binary")),
            ("any_pluribus", self.ever_set("pluribus")),
            ("any_shiftable", self.ever_set("shiftable")),
            ("any_dark", dark),
            ("any_components", self.ever_set("component")),
            ("any_named", self.ever_set("named")),
            ("any_tagged", self.any_declares("tag")),
            ("any_appearance", self.any_declares("appearance")),
            ("any_doors", self.any_of_kind("door")),
            ("any_enterable", self.any_of_kind("container") || self.any_of_kind("supporter")),
            ("any_spans", self.any_object(|object| !world.objects[object].rooms.is_empty())),
            ("any_scoperoom", self.backstage.is_some()),
            (
                "any_lamps",
                facts.lights_a_thing
                    || self.ever_set("glow")
                    || self.any_object(|o| !is_room(o) && world.starts_with(o, lit)),
            ),
            (
                "any_name_texts",
                facts.slots.iter().any(|slot| slot.1 == name) || self.any_object(computed_name),
            ),
        ];
        flags.into_iter().for_each(|(name, value)| self.flag(name, value));
        let scenery =
            world.setting_constant("scenery_contents").map(|id| self.data_value(id).value);
        self.flag("any_scenery_contents", scenery.is_some_and(|value| value != Value::int(0)));
        self.holder_features();
    }

    /// What things can be in, and what may keep the player from them.
    fn holder_features(&mut self) {
        let world = self.world;
        let may_be = |object, attribute| {
            let id = world.standard(attribute);
            world.starts_with(object, id) || self.facts.attributes_set.contains(&id)
        };
        let has_lid = |object| world.is_of_kind(object, "container") && may_be(object, "openable");
        let is_seat = |object| world.is_holder(object) && may_be(object, "enterable");
        let can_be_shut_in = |seat: ObjectId| {
            let stays =
                ["fixed", "scenery"].iter().any(|it| world.starts_with(seat, world.standard(it)));
            let in_room =
                world.objects[seat].parent.is_some_and(|it| world.objects[it].syntax.is_room);
            has_lid(seat) || !stays || !in_room
        };
        let (lids, seated) = (self.any_object(has_lid), world.seats_player());
        let flags = [
            ("any_lids", lids),
            ("any_seats", seated || self.any_object(is_seat)),
            (
                "any_cages",
                lids && (seated || self.any_object(|it| is_seat(it) && can_be_shut_in(it))),
            ),
            ("any_nesting", world.objects.ids().filter(|&it| world.is_holder(it)).count() > 1),
            (
                "any_people",
                self.any_object(|it| Some(it) != world.player() && may_be(it, "animate")),
            ),
            ("any_exposed", self.ever_set("exposed") && !world.is_own_name("exposed")),
        ];
        flags.into_iter().for_each(|(name, value)| self.flag(name, value));
    }

    fn code_features(&mut self) {
        let world = self.world;
        let any_handler = |wanted: fn(&Trigger) -> bool, rooms_only: bool| {
            world.handlers.values().any(|handler| {
                handler.triggers.iter().any(wanted)
                    && (!rooms_only || handler.owner.is_some_and(|owner| world.is_room(owner)))
            })
        };
        let flags = [
            (
                "any_after",
                any_handler(|it| matches!(it, Trigger::After(_) | Trigger::AfterOther), false),
            ),
            ("any_arrivals", any_handler(|trigger| *trigger == Trigger::Arrival, true)),
            ("any_room_other", any_handler(|trigger| *trigger == Trigger::Other, true)),
            ("any_allwords", world.is_replaced("claim_all")),
            ("any_plurals", world.is_replaced("claim_plural")),
            ("any_preference", world.is_replaced("prefer") && !world.is_own_name("prefer")),
            ("any_bodies", world.player_variable().is_some()),
            ("any_word_lists", self.facts.lists_words),
            ("any_empty_text", self.facts.has_empty_text),
        ];
        flags.into_iter().for_each(|(name, value)| self.flag(name, value));
    }

    fn banner(&mut self) {
        let game = &self.world.game;
        self.flag("banner_wanted", !game.no_banner);
        self.flag("game_title", game.title.is_some());
        self.flag("game_headline", game.headline.is_some());
        self.flag("game_copyright", game.copyright.is_some());
        self.flag("game_author", game.author.is_some());
        let header = &self.program.header;
        let texts = [
            ("game_release", header.release.to_string()),
            (
                "compiler_version",
                concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"))
                    .to_owned(),
            ),
            ("library_version", arcc_cosmos::VERSION.to_owned()),
        ];
        for (name, text) in texts {
            let string = self.string(&text, None);
            self.constant(name, string);
        }
    }

    pub(super) fn total_points(&mut self) -> i32 {
        let awarded: i32 = self.facts.awards.values().map(|&(_, points)| i32::from(points)).sum();
        awarded
            + i32::from(self.library_number("automatic_points"))
                * self.world.scored_objects() as i32
    }

    fn scoring(&mut self) {
        let total = self.total_points();
        if total > i16::MAX.into() {
            let message = format!("the points add up to {total}, and a score holds at most 32767");
            self.diagnostics.push(Diagnostic::error(None, message));
        }
        self.constant("total_points", Const::Int(total as i16));
        let (scored, awards) = (self.ever_set("scored"), !self.facts.awards.is_empty());
        self.flag("any_scored", scored);
        self.flag("any_awards", awards);
        self.flag("keeps_score", scored || awards || self.facts.changed_globals.contains("score"));
    }

    fn picture_settings(&mut self) {
        let world = self.world;
        let mut mode = 9;
        if let Some(id) = world.setting_constant("arc_mode") {
            match known_number(self.data_value(id).value) {
                Some(rows @ (9 | 12)) => mode = rows,
                _ => {
                    let fault =
                        Diagnostic::error(world.data[id].name.span, "`arc_mode` must be 9 or 12");
                    self.diagnostics
                        .push(fault.hint("9 is a band of 320x72, and 12 one of 320x96"));
                }
            }
        }
        self.constant("arc_mode", Const::Int(mode));
        let dark =
            world.setting_constant("arc_image_dark").and_then(|id| world.data[id].value.as_ref());
        let dark_image =
            dark.map_or(Const::Int(0), |id| self.required_picture(id, "arc_image_dark"));
        self.constant("dark_image", dark_image);
        self.flag("any_images", dark.is_some() || self.any_declares("arc_image"));
    }

    /// Notes the use of a picture, if `id` is a number from `lowest` up, or a constant for one.
    pub(super) fn picture(&mut self, id: &'w Expr, user: &str, lowest: u16) -> Option<Const> {
        let picture = self.literal_picture(id, user, lowest);
        self.computes_pictures |= picture.is_none();
        picture
    }

    fn literal_picture(&mut self, id: &'w Expr, user: &str, lowest: u16) -> Option<Const> {
        let ExprKind::Number(number) = self.world.literal(id).kind else { return None };
        let number = u16::try_from(number).ok().filter(|&number| number >= lowest)?;
        if number != 0 {
            self.pictures.push((number, user.to_owned()));
        }
        Some(Const::Int(number as i16))
    }

    pub(super) fn required_picture(&mut self, id: &'w Expr, user: &str) -> Const {
        if let Some(picture) = self.literal_picture(id, user, 1) {
            return picture;
        }
        match self.evaluate_const(id) {
            Const::Int(number @ 1..) => {
                self.pictures.push((number as u16, user.to_owned()));
                Const::Int(number)
            }
            _ => {
                self.error(id.span, "the id of an `arc_image` is a number from 1 to 65535");
                Const::Int(0)
            }
        }
    }

    pub(super) fn picture_info(&mut self) -> Option<Pictures> {
        let mut uses = std::mem::take(&mut self.pictures);
        uses.sort();
        uses.dedup();
        let Supply::Constant(Const::Int(mode)) = self.supplies["arc_mode"] else { return None };
        let is_open = self.computes_pictures || self.world.is_replaced("image_of");
        (!uses.is_empty()).then_some(Pictures { mode: mode as u8, uses, is_open })
    }
}
