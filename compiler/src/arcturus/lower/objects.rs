//! The object tree, with each object's attributes and properties.

use std::collections::BTreeMap;

use arcc_zmachine::info::RoutineRole;

use super::body::Job;
use super::columns::table;
use super::supplies::Supply;
use super::types::count;
use super::{Lowerer, Storage};
use crate::arcturus::syntax::ast::{self, PropertyValue};
use crate::arcturus::world::{BlockId, Owner, PropertyId, PropertyType, Setting, Symbol};
use crate::diagnostic::Diagnostic;
use crate::ir::{self, Access, Const, Datum, ObjectId};
use crate::source::Span;

/// Standard properties that Cosmos reads as plain values, 0 when they are absent.
const PLAIN_FIELDS: [(&str, &str); 11] = [
    ("desc_addr", "desc"),
    ("intro_addr", "intro"),
    ("appearance_addr", "appearance"),
    ("tag_addr", "tag"),
    ("article_addr", "article"),
    ("indefinite_addr", "indefinite"),
    ("name_text", "name"),
    ("word_list", "words"),
    ("plural_table", "plural"),
    ("beyond_text", "beyond_why"),
    ("untouchable_text", "untouchable_why"),
];

impl<'w> Lowerer<'w> {
    pub(super) fn declare_objects(&mut self) {
        let world = self.world;
        for property in world.properties.values() {
            let storage = match property.ty {
                PropertyType::Bool => Storage::Attribute(self.new_attribute(&property.name)),
                _ => Storage::Property(self.new_property(&property.name)),
            };
            self.storage.push(storage);
        }
        for kind in world.kinds.values() {
            let attribute = self.new_attribute(&kind.syntax.name.text);
            self.kind_attributes.push(attribute);
        }
        for (field, property) in PLAIN_FIELDS {
            if let Storage::Property(property) = self.storage[world.standard(property)] {
                self.supply(field, Supply::Field(property));
            }
        }
        if self.facts.uses_backstage || world.objects.values().any(|object| object.backstage) {
            self.backstage = Some(ObjectId(world.objects.len() as u32));
        }
        for (id, object) in world.objects.iter() {
            let name = &object.syntax.owner.name;
            self.program.objects.push(ir::Object {
                symbol: name.text.clone(),
                span: Some(name.span),
                is_room: object.syntax.is_room,
                short_name: world
                    .printed_name(id)
                    .map_or_else(|| name.text.replace('_', " "), str::to_owned),
                parent: if object.backstage { self.backstage } else { object.parent },
                attributes: object.kinds.iter().map(|&kind| self.kind_attributes[kind]).collect(),
                ..ir::Object::default()
            });
        }
        if self.backstage.is_some() {
            let symbol = "scope".to_owned();
            self.program.objects.push(ir::Object {
                short_name: symbol.clone(),
                symbol,
                ..ir::Object::default()
            });
        }
    }

    fn new_attribute(&mut self, name: &str) -> ir::AttributeId {
        self.program.attributes.push(ir::Attribute { name: name.to_owned(), number: None })
    }

    pub(super) fn new_property(&mut self, name: &str) -> ir::PropertyId {
        let property = ir::Property { name: name.to_owned(), number: None, default: Const::Int(0) };
        self.program.properties.push(property)
    }

    pub(super) fn property_const(&self, id: PropertyId) -> Const {
        match self.storage[id] {
            Storage::Attribute(attribute) => Const::Attribute(attribute),
            Storage::Property(property) => Const::Property(property),
        }
    }

    pub(super) fn set_property(&mut self, object: ObjectId, id: PropertyId, value: Const) {
        if let Storage::Property(property) = self.storage[id] {
            self.program.objects[object].properties.push((property, vec![Datum::Word(value)]));
        }
    }

    /// A property that the compiler works out. An object whose value is 0 goes without it.
    pub(super) fn object_field(
        &mut self,
        name: &'static str,
        mut value_of: impl FnMut(&mut Self, ObjectId) -> Const,
    ) -> ir::PropertyId {
        let property = self.new_property(name);
        for object in self.world.objects.ids() {
            let value = value_of(self, object);
            if value != Const::Int(0) {
                self.program.objects[object].properties.push((property, vec![Datum::Word(value)]));
            }
        }
        self.supply(name, Supply::Field(property));
        property
    }

    pub(super) fn fill_objects(&mut self) {
        for object in self.world.objects.ids() {
            self.fill(object);
        }
        // A kind with no instances still has its values checked.
        for (id, kind) in self.world.kinds.iter() {
            for (&property, setting) in &kind.members.properties {
                if let Setting::Value(syntax) = setting {
                    self.property_value(Owner::Kind(id), property, syntax);
                }
            }
        }
        self.spans();
        self.views();
    }

    fn fill(&mut self, object: ObjectId) {
        let world = self.world;
        let mut settings = BTreeMap::new();
        for level in world.levels(Owner::Object(object)) {
            for (&id, &setting) in &world.members(level).properties {
                settings.entry(id).or_insert((level, setting));
            }
        }
        let written =
            self.facts.slots.range((object, PropertyId(0))..=(object, PropertyId(u32::MAX)));
        let mut values: BTreeMap<_, _> = written.map(|&(_, id)| (id, Const::Int(0))).collect();
        let name = world.standard("name");
        if self.facts.reads_names || values.contains_key(&name) {
            let text = self.program.objects[object].short_name.clone();
            values.insert(name, self.plain_value(&text, None));
        }
        for (id, (level, setting)) in settings {
            match (setting, self.storage[id]) {
                (Setting::Bool(true), Storage::Attribute(attribute)) => {
                    self.program.objects[object].attributes.push(attribute);
                }
                (Setting::Value(_), _) if id == name && world.printed_name(object).is_some() => {}
                (Setting::Value(syntax), _) => {
                    let value = self.property_value(level, id, syntax);
                    match self.computed.code(id).filter(|_| world.computation(syntax).is_some()) {
                        Some(code) => self.program.objects[object]
                            .properties
                            .push((code, vec![Datum::Word(value)])),
                        None => _ = values.insert(id, self.bound_to(object, level, id, value)),
                    }
                }
                _ => {}
            }
        }
        for (id, value) in values {
            self.set_property(object, id, value);
        }
    }

    fn property_value(&mut self, owner: Owner, id: PropertyId, syntax: &'w ast::Property) -> Const {
        let world = self.world;
        let property = &world.properties[id];
        let symbol = &world.owner_name(owner).text;
        let is_exit = property.ty == PropertyType::Exit;
        let body = match &syntax.value {
            PropertyValue::Bare => return Const::Int(0),
            PropertyValue::List(capacity) => {
                return self.changeable_list(&property.name, Vec::new(), *capacity as usize);
            }
            PropertyValue::Computed(body) => body,
            PropertyValue::Value(value) => {
                let literal = world.literal(value);
                match (literal.name().and_then(|name| world.lookup(name)), &literal.kind) {
                    (Some(Symbol::Block(block)), _) => self.borrowed_body(block, literal.span),
                    (_, ast::ExprKind::Text(_)) => {
                        return self.owned_text(owner, literal, &property.name);
                    }
                    _ if property.name == "arc_image" => {
                        return self.required_picture(value, symbol);
                    }
                    _ if property.ty == PropertyType::Table => {
                        let table = self.evaluate(value);
                        self.widen_table_property(id, table.ty);
                        return table.constant().unwrap_or(Const::Int(0));
                    }
                    _ => return self.evaluate_const(value),
                }
            }
        };
        self.has_computed_exits |= is_exit;
        let job = match property.name.as_str() {
            _ if is_exit || self.computed.code(id).is_some() => Job::Computed(owner, id, body),
            "name" | "tag" | "article" | "indefinite" => Job::Phrase(owner, body),
            _ => Job::Statements(owner, body),
        };
        self.queue(format!("{symbol}.{}", property.name), syntax.name.span, RoutineRole::Text, job)
    }

    /// A property that names a block is that block's body, as if it were written in place.
    fn borrowed_body(&mut self, block: BlockId, span: Span) -> &'w [ast::Statement] {
        let syntax = self.world.blocks[block];
        self.instances.entry(block).or_default();
        if syntax.params.is_empty() {
            return &syntax.body;
        }
        let message = format!("`{}` takes values, and a property gives none", syntax.name.text);
        let hint = "the block finds the property's owner in `self`";
        self.diagnostics.push(Diagnostic::error(span, message).hint(hint));
        &[]
    }

    /// A kind's computed text is told its `self` by whoever reads it from the object. Once it is
    /// copied elsewhere, nobody can.
    fn bound_to(&mut self, object: ObjectId, level: Owner, id: PropertyId, text: Const) -> Const {
        let (Owner::Kind(_), Const::Routine(shared)) = (level, text) else { return text };
        if !self.facts.copied_texts.contains(&id) {
            return text;
        }
        let ir::Routine { name, span, .. } = &self.program.routines[shared];
        let routine = self.reserve(name.clone(), *span, RoutineRole::Generated);
        self.jobs.push_back((routine, Job::Bound(object, text)));
        Const::Routine(routine)
    }

    /// The capacity, the length, then the items. The list's address is that of its length.
    pub(super) fn changeable_list(
        &mut self,
        name: &str,
        mut items: Vec<Const>,
        capacity: usize,
    ) -> Const {
        let head = [count(capacity), count(items.len())];
        items.resize(capacity, Const::Int(0));
        let data = head.into_iter().chain(items).map(Datum::Word).collect();
        Const::Table(table(&mut self.program, name, data, Access::Writable), 2)
    }

    pub(super) fn has_views(&self) -> bool {
        let changes =
            ["make_untouchable", "make_adjacent", "change_untouchable", "change_adjacent"];
        self.world.owners().any(|owner| !self.world.members(owner).views.is_empty())
            || changes.iter().any(|block| self.facts.called.contains(*block))
    }

    /// The places from which each object can be seen, and those from which it can be reached.
    fn views(&mut self) {
        let world = self.world;
        self.flag("any_views", self.has_views());
        for (field, within_reach) in [("untouchable_places", false), ("adjacent_places", true)] {
            self.object_field(field, |lowerer, object| {
                let views = world
                    .levels(Owner::Object(object))
                    .flat_map(|level| &world.members(level).views);
                let places = views
                    .filter(|view| view.within_reach == within_reach)
                    .flat_map(|view| &view.places);
                lowerer.list(
                    field,
                    places
                        .filter_map(|name| world.lookup_object(name))
                        .map(Const::Object)
                        .collect(),
                )
            });
        }
    }

    /// For each spanning object its rooms, and for each room the objects that span into it.
    fn spans(&mut self) {
        let world = self.world;
        let mut visitors: BTreeMap<ObjectId, Vec<Const>> = BTreeMap::new();
        for (id, object) in world.objects.iter() {
            for room in object.rooms.iter().filter(|&&room| Some(room) != object.parent) {
                visitors.entry(*room).or_default().push(Const::Object(id));
            }
        }
        self.object_field("span_table", |lowerer, object| {
            lowerer.list(
                "spans",
                world.objects[object].rooms.iter().copied().map(Const::Object).collect(),
            )
        });
        let mut guests: BTreeMap<ObjectId, Vec<Const>> = BTreeMap::new();
        for (id, object) in world
            .objects
            .iter()
            .filter(|(id, _)| !world.starts_with(*id, world.standard("scenery")))
        {
            for room in
                object.syntax.places.iter().skip(1).filter_map(|name| world.lookup_object(name))
            {
                guests.entry(room).or_default().push(Const::Object(id));
            }
        }
        self.flag("any_guests", !guests.is_empty());
        self.object_field("guest_table", |lowerer, room| {
            lowerer.list("guests", guests.remove(&room).unwrap_or_default())
        });
        self.object_field("visitor_table", |lowerer, room| {
            lowerer.list("visitors", visitors.remove(&room).unwrap_or_default())
        });
    }
}
