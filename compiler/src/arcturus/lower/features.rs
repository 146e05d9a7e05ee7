//! The tables behind grains, ambience, ranks and the names of exits.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::Job;
use super::types::count;
use crate::arcturus::syntax::ast::{Declaration, Expr, Grain, Pin, SayStyle, Statement};
use crate::arcturus::syntax::ast::{StatementKind, WordRole};
use crate::arcturus::world::{Owner, World};
use crate::ids::Id;
use crate::ir::{Const, ObjectId};

/// Each grain with the object that has it and the level that declares it. Those of things
/// come first, since only they have to be searched for.
pub fn grains<'w>(world: &World<'w>) -> Vec<(ObjectId, Owner, &'w Grain)> {
    let mut grains = Vec::new();
    for object in world.objects.ids() {
        for level in world.levels(Owner::Object(object)) {
            grains.extend(world.members(level).grains.iter().map(|&grain| (object, level, grain)));
        }
    }
    grains.sort_by_key(|(object, ..)| world.objects[*object].syntax.is_room);
    grains
}

impl<'w> Lowerer<'w> {
    pub(super) fn build_features(&mut self) {
        self.grain_tables();
        self.topic_tables();
        self.ambience_tables();
        self.hint_tables();
        self.cast_tables();
        self.light_tables();
        self.rank_tables();
        self.exit_tables();
        self.timer_tables();
    }

    /// Fills one column for each name from rows of as many values.
    pub(super) fn columns<const N: usize>(
        &mut self,
        names: [&'static str; N],
        first: usize,
        rows: &[[Const; N]],
    ) {
        for (index, name) in names.into_iter().enumerate() {
            self.column(name, first, rows.iter().map(|row| row[index]).collect());
        }
    }

    /// A body as a text value. One plain `say` needs no routine.
    pub(super) fn response(
        &mut self,
        owner: Owner,
        body: &'w [Statement],
        what: &str,
        role: RoutineRole,
    ) -> Const {
        match body {
            [] => Const::Int(0),
            [Statement { kind: StatementKind::Say(style, text), .. }]
                if *style == SayStyle::default()
                    && text.plain_text().is_some()
                    && role != RoutineRole::Topic =>
            {
                self.owned_text(owner, text, what)
            }
            [first, ..] => {
                let name = format!("{}.{what}", self.world.owner_name(owner).text);
                self.queue(name, first.span, role, Job::Statements(owner, body))
            }
        }
    }

    pub(super) fn guard(&mut self, owner: Owner, guard: Option<&'w Expr>) -> Const {
        guard.map_or(Const::Int(0), |guard| {
            let name = format!("{}.when", self.world.owner_name(owner).text);
            self.queue(name, guard.span, RoutineRole::Generated, Job::Guard(owner, guard))
        })
    }

    fn grain_tables(&mut self) {
        let world = self.world;
        let mut rows = Vec::new();
        for (object, level, grain) in grains(world) {
            let mut actions: Vec<_> =
                grain.actions.iter().filter_map(|name| world.grammar.action(&name.text)).collect();
            actions.sort();
            let actions = self.list(
                "grain actions",
                actions.iter().map(|action| count(action.index())).collect(),
            );
            let what = format!("grain {}", grain.words.first().map_or("", |word| &word.text));
            let response = self.response(level, &grain.body, &what, RoutineRole::Grain);
            rows.push([Const::Object(object), actions, response]);
        }
        self.flag("any_grains", !rows.is_empty());
        self.tally("grain_count", rows.len());
        let is_room =
            |owner: Const| matches!(owner, Const::Object(it) if world.objects[it].syntax.is_room);
        let of_things = rows.partition_point(|row| !is_room(row[0]));
        self.tally("thing_grain_count", of_things);
        self.object_field("first_grain_of", |_, room| {
            let before =
                of_things + rows[of_things..].partition_point(|row| row[0] < Const::Object(room));
            count(if rows.get(before).is_some_and(|row| row[0] == Const::Object(room)) {
                before + 1
            } else {
                0
            })
        });
        let names = ["grain_owner", "grain_actions", "grain_text"];
        self.columns(names, 1, &rows);
    }

    fn ambience_tables(&mut self) {
        let (mut blocks, mut lines, mut shuffled) = (Vec::new(), Vec::new(), Vec::new());
        for (id, object) in self.world.objects.iter() {
            let owner = Owner::Object(id);
            for block in &object.members.ambience {
                let mode = i16::from(block.strict)
                    | i16::from(block.in_order) << 1
                    | i16::from(block.once) << 2;
                shuffled.extend((block.once && !block.in_order).then_some(count(blocks.len())));
                blocks.push([
                    Const::Object(id),
                    self.guard(owner, block.guard.as_ref()),
                    Const::Int(block.period.unwrap_or(0)),
                    Const::Int(mode),
                    count(lines.len()),
                    count(block.lines.len()),
                ]);
                for (line, guard) in &block.lines {
                    let line = self.response(
                        owner,
                        std::slice::from_ref(line),
                        "ambience",
                        RoutineRole::Text,
                    );
                    lines.push([line, self.guard(owner, guard.as_ref())]);
                }
            }
        }
        self.tally("shuffled_line_count", if shuffled.is_empty() { 0 } else { lines.len() });
        self.tally("shuffled_count", shuffled.len());
        self.column("shuffled_block", 0, shuffled);
        self.tally("ambience_count", blocks.len());
        self.ambience_index(&blocks.iter().map(|block| block[0]).collect::<Vec<_>>());
        let names = [
            "ambience_owner",
            "ambience_guard",
            "ambience_period",
            "ambience_mode",
            "ambience_first_line",
            "ambience_line_count",
        ];
        self.columns(names, 0, &blocks);
        self.columns(["ambience_line", "ambience_line_guard"], 0, &lines);
    }

    /// Lets the granule step over the blocks of other rooms.
    fn ambience_index(&mut self, owners: &[Const]) {
        let world = self.world;
        self.object_field("first_ambience", |_, object| {
            let first = owners.binary_search(&Const::Object(object)).ok();
            count(
                first.map_or(0, |_| {
                    owners.partition_point(|owner| *owner < Const::Object(object)) + 1
                }),
            )
        });
        let mut next = vec![count(owners.len()); owners.len() + 1];
        for (index, owner) in owners.iter().enumerate().rev() {
            let is_room =
                matches!(owner, Const::Object(room) if world.objects[*room].syntax.is_room);
            next[index] = if is_room { next[index + 1] } else { count(index) };
        }
        let of_things = (0..owners.len()).filter(|&index| next[index] == count(index));
        self.tally("thing_ambience_count", of_things.count());
        self.column("next_thing_ambience", 0, next);
    }

    /// `light 0` is no light, and no `light` at all is the usual one.
    fn light_tables(&mut self) {
        let (world, light) = (self.world, self.world.declared_property("light"));
        self.object_field("declares_light", |_, object| {
            count(light.and_then(|id| world.setting(Owner::Object(object), id)).is_some().into())
        });
    }

    fn rank_tables(&mut self) {
        let (ranks, total) = (self.world.game.ranks, i64::from(self.total_points()));
        let steps = (ranks.len() as i64 - 1).max(1);
        let mut rows = Vec::new();
        for (rank, index) in ranks.iter().zip(0..) {
            let threshold = match rank.pin {
                Some(Pin::Points(points)) => points.into(),
                Some(Pin::Percent(percent)) => total * i64::from(percent) / 100,
                None => total * index / steps,
            };
            rows.push([Const::Int(threshold as i16), self.evaluate_const(&rank.title)]);
        }
        self.flag("any_ranks", !rows.is_empty());
        self.tally("rank_count", rows.len());
        self.columns(["rank_threshold", "rank_title"], 0, &rows);
    }

    /// A direction prints as the first word that is declared for it.
    fn exit_tables(&mut self) {
        let mut rows = Vec::new();
        for id in self.exits.clone() {
            let direction = self.world.properties[id].name.as_str();
            let word = self.world.declarations().find_map(|declaration| match declaration {
                Declaration::Words(WordRole::Direction(name), words) if name.text == direction => {
                    words.first()
                }
                _ => None,
            });
            let text = self.string(word.map_or(direction, |word| &word.text), None);
            rows.push([self.property_const(id), text]);
        }
        let rooms = self.world.objects.values().filter(|object| object.syntax.is_room);
        self.tally("room_count", rooms.count());
        self.tally("exits_count", rows.len());
        self.columns(["exit_prop", "exit_text"], 0, &rows);
    }
}
