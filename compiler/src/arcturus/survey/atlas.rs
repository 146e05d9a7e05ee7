//! The rooms and their exits, with those that code opens or takes.

use arcc_zmachine::survey::{Atlas, Door, Exit, Room};

use super::code::{self, Body, Source};
use crate::arcturus::syntax::ast::{Expr, ExprKind, PropertyValue, Statement, StatementKind};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::{Operand, Owner, PropertyId, Setting, World};
use crate::ir::ObjectId;
use crate::survey::number;

struct Surveyor<'w> {
    world: &'w World<'w>,
    atlas: Atlas,
}

pub fn of<'w>(world: &'w World<'w>, bodies: &[Body<'w>]) -> Atlas {
    let mut surveyor = Surveyor { world, atlas: Atlas::default() };
    for (id, _) in world.objects.iter().filter(|(_, object)| object.syntax.is_room) {
        surveyor.room(id);
    }
    for body in bodies {
        let selves = body.owner.map(|owner| code::instances(world, owner)).unwrap_or_default();
        for statement in walk::statements(body.statements) {
            surveyor.changed_exit(statement, &selves);
            surveyor.journey(statement, body, &selves);
        }
    }
    surveyor.atlas
}

impl<'w> Surveyor<'w> {
    fn name(&self, object: ObjectId) -> String {
        let symbol = &self.world.owner_name(Owner::Object(object)).text;
        self.world.printed_name(object).map_or_else(|| symbol.replace('_', " "), str::to_owned)
    }

    fn room(&mut self, id: ObjectId) {
        let world = self.world;
        self.atlas.rooms.push(Room {
            object: number(id),
            name: self.name(id),
            start: world.game.start == Some(id),
            dark: !world.starts_with(id, world.standard("lit")),
        });
        for &direction in &world.directions {
            let Some((_, Setting::Value(exit))) = world.setting(Owner::Object(id), direction)
            else {
                continue;
            };
            let body = match &exit.value {
                PropertyValue::Computed(body) => body,
                PropertyValue::Value(value) => match code::callee(world, world.literal(value)) {
                    Some(block) => &world.blocks[block].body,
                    None => {
                        self.add(id, direction, value, false);
                        continue;
                    }
                },
                _ => continue,
            };
            for statement in walk::statements(body) {
                if let StatementKind::Return(Some(value)) = &statement.kind {
                    self.add(id, direction, value, true);
                }
            }
        }
    }

    /// `change hall.north to vault`.
    fn changed_exit(&mut self, statement: &'w Statement, selves: &[ObjectId]) {
        if let StatementKind::Change(Expr { kind: ExprKind::Dot(room, name), .. }, to) =
            &statement.kind
            && let Some(direction) = self.world.direction(&name.text)
        {
            let rooms: Vec<_> = match room.name().map(|name| name.text.as_str()) {
                Some("self" | "here") => {
                    selves.iter().filter_map(|&id| self.world.home(id)).collect()
                }
                _ => code::object(self.world, room).into_iter().collect(),
            };
            rooms.into_iter().for_each(|room| self.add(room, direction, to, true));
        }
    }

    /// `teleport(vault)` or `move player to vault`, in a room's `on go north`.
    fn journey(&mut self, statement: &'w Statement, body: &Body, selves: &[ObjectId]) {
        let Source::Handler(handler) = body.source else { return };
        let world = self.world;
        let to = match &statement.kind {
            StatementKind::Move(thing, to) if code::object(world, thing) == world.player() => {
                Some(to)
            }
            StatementKind::Call(Expr { kind: ExprKind::Call(name, arguments), .. }) => arguments
                .last()
                .filter(|_| matches!(world.library_name(name), "teleport" | "convey")),
            _ => None,
        };
        for operand in &world.handlers[handler].operands[0] {
            if let (Operand::Direction(direction), Some(to)) = (*operand, to) {
                selves.iter().for_each(|&room| self.add(room, direction, to, true));
            }
        }
    }

    fn add(&mut self, from: ObjectId, direction: PropertyId, to: &'w Expr, conditional: bool) {
        let world = self.world;
        let Some(named) = code::object(world, to) else { return };
        let door = world.is_door(named).then(|| Door {
            name: self.name(named),
            locked: world.starts_with(named, world.standard("locked")),
        });
        let beyond = world.objects[named].rooms.iter().copied().find(|&room| room != from);
        let to = if door.is_some() { beyond } else { Some(named) };
        if let Some(to) =
            to.filter(|&to| [from, to].iter().all(|&id| world.objects[id].syntax.is_room))
        {
            let direction = world.properties[direction].name.clone();
            let (from, to) = (number(from), number(to));
            self.atlas.exits.push(Exit { from, to, direction, door, conditional });
        }
    }
}
