//! Statements that change the world: change, now and move.

use arcc_zmachine::info::RoutineRole;

use super::Storage;
use super::body::Body;
use super::heap::Holder;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Expr, ExprKind, Name};
use crate::arcturus::world::{Handler, Owner, PropertyId, PropertyType, Symbol, Trigger};
use crate::diagnostic::Diagnostic;
use crate::ir::{BlockId, Const, ObjectId, Op, Value};
use crate::source::Span;

impl<'w> Body<'_, 'w> {
    pub fn change(&mut self, place: &'w Expr, value: &'w Expr) {
        self.note_growth(place, value);
        match &place.kind {
            ExprKind::Name(name) => self.change_variable(name, value),
            ExprKind::Dot(object, property) => self.change_property(object, property, value),
            ExprKind::Exit(room, direction) => self.change_exit(room, direction, value),
            ExprKind::Call(name, at) if self.world.library_name(name) == "entry" => {
                self.change_entry(at, value, place.span);
            }
            _ => {
                self.fail(
                    place.span,
                    "this cannot be changed",
                    "name a local, a global or a property",
                );
            }
        }
    }

    pub fn now(&mut self, object: &'w Expr, name: &Name, value: bool) {
        let object = self.object(object);
        if let Some(Symbol::Kind(_)) =
            self.world.lookup(name).filter(|_| self.world.property(name).is_none())
        {
            self.fail(
                name.span,
                format!("`{}` is a kind, and an object's kind never changes", name.text),
                "declare a boolean property",
            );
        } else if let Some(id) = self.known_property(name) {
            self.set_attribute(&object, id, name.span, Typed::truth(value));
        }
    }

    pub fn set_attribute(&mut self, object: &Typed, id: PropertyId, span: Span, value: Typed) {
        let property = &self.world.properties[id];
        let Storage::Attribute(attribute) = self.lowerer.storage[id] else {
            let message =
                format!("`{}` holds {}, not true or false", property.name, property.ty.describe());
            self.fail(span, message, format!("write `change x.{} to ...`", property.name));
            return;
        };
        if !self.world.is_bundled(span) {
            self.note_attribute(object, id, value.constant().map(|value| value != Const::Int(0)));
        }
        let (clear, done) = (self.code.block(), self.code.block());
        let operands = [object.value, Const::Attribute(attribute).into()];
        self.require_object(object, span, done);
        self.require_nonzero(value.value, clear);
        self.code.run(Op::SetAttr, &operands);
        self.jump(done);
        self.enter(clear);
        self.code.run(Op::ClearAttr, &operands);
        self.fall_into(done);
    }

    fn note_attribute(&mut self, object: &Typed, id: PropertyId, value: Option<bool>) {
        let is_room = self.owner_of(object).map(|owner| self.world.is_room(owner));
        let facts = &mut self.lowerer.facts;
        if value != Some(false) {
            facts.attributes_set.insert(id);
        }
        if id == self.world.standard("lit") {
            facts.darkens_a_room |= value != Some(true) && is_room != Some(false);
            facts.lights_a_thing |= value != Some(false) && is_room != Some(true);
        }
    }

    fn change_property(&mut self, object: &'w Expr, name: &Name, source: &'w Expr) {
        if self.world.property(name).is_none()
            && self.accessor("change", &name.text, &[object, source]).is_some()
        {
            return;
        }
        let Some(id) = self.known_property(name) else { return };
        self.lowerer.facts.changed_properties.insert(id);
        let property = &self.world.properties[id];
        let is_picture = name.text == "arc_image";
        let picture = is_picture.then(|| self.lowerer.picture(source, "a `change`", 0)).flatten();
        let [target, value] = match picture {
            Some(picture) => [self.value(object), Typed::firm(picture, Type::Number)],
            None => self.pair(object, source),
        };
        let target = self.check_object(target, object.span);
        if property.ty == PropertyType::List {
            self.fail(
                name.span,
                format!("`{}` is a list", name.text),
                "change it with `add` and `remove`",
            );
            return;
        }
        if self.refuse_computed(id, name.span) {
            return;
        }
        let wanted = self.lowerer.property_type(id);
        if property.ty == PropertyType::Table && !value.clashes_with(wanted) {
            self.lowerer.widen_table_property(id, value.stored_type());
        }
        if value.clashes_with(wanted) {
            let (holds, given) = (property.ty.describe(), value.ty.describe());
            let mut fault = Diagnostic::error(
                source.span,
                format!("`{}` holds {holds}, but this is {given}", name.text),
            );
            fault.related.extend(
                property
                    .span
                    .filter(|&span| !self.world.is_bundled(span))
                    .map(|span| (span, format!("`{}` gets its type here", name.text))),
            );
            self.report(fault);
        }
        self.doubt(&value, wanted, source.span);
        if property.ty == PropertyType::Bool {
            return self.set_attribute(&target, id, name.span, value);
        }
        if property.ty == PropertyType::Exit {
            self.check_exit(&value, source.span);
        }
        if id == self.world.standard("name") && self.world.is_authored(name.span) {
            self.follow_name(&target, &value, name.span);
        }
        let certain = self.make_room_for(&target, id, name.span);
        self.hold_text(Holder::Property(id, target.known_object()), wanted, &value, name.span);
        self.put_property(
            &target,
            self.lowerer.property_const(id).into(),
            value.value,
            certain,
            name.span,
        );
    }

    fn check_exit(&mut self, exit: &Typed, span: Span) {
        if self.is_thing(exit) && exit.known_object().is_some_and(|to| !self.world.is_door(to)) {
            let hint = "declare a door as `thing NAME of door in ROOM, ROOM`";
            self.fail(span, "an exit leads to a room or a door", hint);
        }
    }

    /// Gives a slot for the property to every object that a story's `change` could reach. Cosmos
    /// changes only what is declared. Returns whether the object is then certain to have it.
    fn make_room_for(&mut self, target: &Typed, id: PropertyId, span: Span) -> bool {
        let looped = self.instances.iter().rfind(|(variable, _)| *variable == target.value);
        let owner = self.owner_of(target).or(looped.map(|&(_, kind)| Owner::Kind(kind)));
        let world = self.world;
        let property = &world.properties[id];
        let declares = |object: ObjectId| world.setting(Owner::Object(object), id).is_some();
        let entitled = |object: ObjectId| match property.ty {
            PropertyType::Exit => world.objects[object].syntax.is_room,
            _ if world.declared_property("pursue") == Some(id) => world.is_cast(object),
            _ => owner.is_some() || world.is_authored(span),
        };
        let mut holders: Vec<_> = match owner {
            Some(Owner::Object(object)) => vec![object],
            Some(Owner::Kind(kind)) => world.instances(kind).collect(),
            None => world.objects.ids().collect(),
        };
        let candidates = holders.len();
        holders.retain(|&object| entitled(object) || declares(object));
        let is_name = id == world.standard("name");
        let slots = holders.iter().filter(|&&object| is_name || !declares(object));
        self.lowerer.facts.slots.extend(slots.map(|&object| (object, id)));
        if let Some(owner) = owner.filter(|_| holders.is_empty() && candidates > 0) {
            let message =
                format!("`{}` is not a room, so it has no exits", world.owner_name(owner).text);
            self.fail(span, message, "a door leads between the rooms that it is declared in");
        }
        owner.is_some() && holders.len() == candidates
    }

    fn require_property(&mut self, object: &Typed, property: Value, span: Span, exit: BlockId) {
        self.require_object(object, span, exit);
        let address = self.code.value(Op::GetPropAddr, &[object.value, property]);
        self.require_nonzero(address, exit);
    }

    fn put_property(
        &mut self,
        object: &Typed,
        property: Value,
        value: Value,
        certain: bool,
        span: Span,
    ) {
        let done = self.code.block();
        if !certain {
            self.require_property(object, property, span, done);
        }
        self.code.run(Op::PutProp, &[object.value, property, value]);
        self.fall_into(done);
    }

    fn change_exit(&mut self, room: &'w Expr, direction: &'w Expr, source: &'w Expr) {
        let operands = self.operands(&[room, direction, source]);
        let target = self.check_object(operands[0], room.span);
        let exit = self.check_object(operands[2], source.span);
        self.check_exit(&exit, source.span);
        for id in self.lowerer.exits.clone() {
            self.make_room_for(&target, id, room.span);
        }
        let done = self.code.block();
        self.require_object(&operands[1], direction.span, done);
        self.put_property(&target, operands[1].value, exit.value, false, room.span);
        self.fall_into(done);
    }

    pub fn move_object(&mut self, object: &'w Expr, place: &'w Expr) {
        let span = object.span;
        let mut object = self.object(object);
        if self.may_call(place) {
            object.value = self.snapshot(object.value);
        }
        let (place_span, place) = (place.span, self.place_or_list(place));
        if place.ty.is_sequence() {
            self.fail(place_span, "a list is not a place", "write `add x to ...`");
        }
        if self.is_room(&object) {
            self.fail(span, "a room cannot be moved", "to go there, write `teleport(room)`");
        }
        self.note_stale_here(&object, &place, span);
        if object.known_object().is_some() && object.value == place.value {
            self.report(Diagnostic::error(span, "an object cannot be moved into itself"));
        }
        if self.world.is_authored(span) && self.may_enclose(&object, &place) {
            self.call_library("move_safely", &[object, place]);
            return;
        }
        let (detach, done) = (self.code.block(), self.code.block());
        self.require_object(&object, span, done);
        self.require_object(&place, span, detach);
        self.code.run(Op::InsertObj, &[object.value, place.value]);
        self.jump(done);
        self.enter(detach);
        self.code.run(Op::RemoveObj, &[object.value]);
        self.fall_into(done);
    }

    /// Whether a move could put the object inside itself, which would lose it from the world.
    fn may_enclose(&self, object: &Typed, place: &Typed) -> bool {
        let is_outermost =
            self.is_room(place) || (place.constant().is_some() && !self.is_thing(place));
        place.value != Value::int(0) && !(is_outermost && self.is_thing(object))
    }

    /// `here` follows the player only when the library moves them, or after a room's `on enter`.
    fn note_stale_here(&mut self, object: &Typed, place: &Typed, span: Span) {
        let (world, routine) = (self.world, &self.code.routine);
        let arrives = |handler: &Handler| {
            Some(handler.syntax.span) == routine.span
                && handler.triggers.contains(&Trigger::Arrival)
        };
        if object.known_object() == world.player()
            && place.known_object().is_some_and(|room| Some(room) != routine.room)
            && self.is_room(place)
            && routine.role == RoutineRole::Handler
            && !self.lowerer.facts.sets_here
            && !world.handlers.values().any(arrives)
        {
            let note = Diagnostic::note(span, "this moves the player, but `here` stays as it was");
            self.report(note.hint("`teleport(room)` also updates `here` and describes the room"));
        }
    }
}
