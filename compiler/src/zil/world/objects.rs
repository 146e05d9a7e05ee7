//! `OBJECT` and `ROOM`.

use super::patterns::Patterns;
use super::{Checked, Symbol, World, exits, order};
use crate::diagnostic::Diagnostic;
use crate::ids::Id;
use crate::ir::{self, Const, Datum, ObjectId, PropertyId};
use crate::zil::tree::{self, Kind, Node, Part};

/// What a node in a property has to be.
#[derive(Clone, Copy)]
pub enum Role {
    Any,
    Object,
    Routine,
    Text,
    /// A global, of which the property holds the number.
    Variable,
    Word(Part),
    /// Its number in version 3, and its word in later ones.
    Adjective,
}

/// One byte or word of a property. With no node it is 0.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub node: Option<&'a Node>,
    pub role: Role,
    pub is_byte: bool,
}

impl<'a> Field<'a> {
    pub fn word(node: impl Into<Option<&'a Node>>, role: Role) -> Self {
        Self { node: node.into(), role, is_byte: false }
    }

    pub fn byte(node: impl Into<Option<&'a Node>>, role: Role) -> Self {
        Self { is_byte: true, ..Self::word(node, role) }
    }

    /// An object's or adjective's number, which is a byte in version 3.
    pub fn small(node: &'a Node, role: Role, version: u8) -> Self {
        Self { is_byte: version <= 3, ..Self::word(node, role) }
    }

    fn plain(node: &'a Node) -> Self {
        Self { is_byte: matches!(node.kind, Kind::Byte(_)), ..Self::word(node, Role::Any) }
    }

    pub fn size(&self) -> usize {
        if self.is_byte { 1 } else { 2 }
    }
}

/// An object whose names are declared and whose values are still to find.
#[derive(Default)]
pub struct Outline<'a> {
    object: ir::Object,
    parent: Option<&'a Node>,
    name: Option<&'a Node>,
    /// Each with the node that names it.
    properties: Vec<(PropertyId, &'a Node, Vec<Field<'a>>)>,
}

impl<'a> World<'a> {
    pub(super) fn declare_objects(
        &mut self,
        objects: &[(usize, &'a tree::Object)],
        patterns: &Patterns<'a>,
    ) -> Vec<Outline<'a>> {
        let mut outlines: Vec<_> = objects.iter().map(|_| Outline::default()).collect();
        // Flags and words are numbered in the order of the source, whatever that of the objects.
        let mut in_source_order: Vec<_> = objects.iter().zip(&mut outlines).collect();
        in_source_order.sort_by_key(|((position, _), _)| *position);
        for (&(position, object), outline) in in_source_order {
            outline.object = ir::Object {
                symbol: object.name.to_string(),
                span: Some(object.span),
                is_room: order::is_room(object),
                // As in Infocom's stories, the child that is defined last comes first.
                sibling_rank: -(position as i32),
                ..ir::Object::default()
            };
            for clause in &object.properties {
                let result = self.clause(clause, outline, patterns);
                self.check(result);
            }
        }
        outlines
    }

    fn clause(
        &mut self,
        clause: &'a Node,
        outline: &mut Outline<'a>,
        patterns: &Patterns<'a>,
    ) -> Checked<()> {
        let (head, values) = match &clause.kind {
            Kind::False => return Ok(()),
            Kind::List(parts) | Kind::Computed(parts) if !parts.is_empty() => {
                (&parts[0], &parts[1..])
            }
            _ => return Err(clause.expected("a property, such as `(DESC \"lamp\")`")),
        };
        // `IN` is also a direction.
        let is_way_in = |value: &Node| match value.kind {
            Kind::Text(_) | Kind::Table(..) => true,
            Kind::Number(_) => patterns.directions.contains(head.keyword()),
            _ => false,
        };
        let is_computed = matches!(clause.kind, Kind::Computed(_));
        match (head.keyword(), values) {
            ("FLAGS", flags) => {
                for flag in flags {
                    let flag = self.flag(flag)?;
                    if !outline.object.attributes.contains(&flag) {
                        outline.object.attributes.push(flag);
                    }
                }
                Ok(())
            }
            ("DESC", [name]) => set_once(&mut outline.name, name, "name"),
            ("IN" | "LOC", [parent]) if !is_way_in(parent) => {
                set_once(&mut outline.parent, parent, "location")
            }
            ("DESC" | "LOC", _) => {
                Err(clause.place.error(format!("`{}` takes one value", head.keyword())))
            }
            ("SYNONYM" | "ADJECTIVE" | "GLOBAL" | "PSEUDO", []) => Ok(()),
            (_, []) if is_computed => Ok(()),
            (_, []) => Err(clause.place.error("this property has no value")),
            _ => {
                let property = self.property(head)?;
                let fields = match is_computed {
                    true => values.iter().map(Field::plain).collect(),
                    false => self.fields(head, values, patterns)?,
                };
                self.check_fields(head, &fields)?;
                match outline.properties.iter().find(|(other, ..)| *other == property) {
                    Some((_, first, _)) => {
                        let message = format!("this second `{}` is ignored", head.keyword());
                        Err(head
                            .place
                            .warning(message)
                            .related(first.place.span, "the first is here"))
                    }
                    None => {
                        outline.properties.push((property, head, fields));
                        Ok(())
                    }
                }
            }
        }
    }

    fn fields(
        &mut self,
        head: &'a Node,
        values: &'a [Node],
        patterns: &Patterns<'a>,
    ) -> Checked<Vec<Field<'a>>> {
        let is_direction = patterns.directions.contains(head.keyword());
        if is_direction {
            self.direction(head)?;
        }
        if let Some(fields) = patterns.fields(head, values, self.version)? {
            return Ok(fields);
        }
        let exit = patterns.undeclared_exit(values, self.version);
        if let Some(fields) =
            exit.map_or_else(|| exits::fields(values, self.version), |fields| Ok(Some(fields)))?
        {
            self.direction(head)?;
            return Ok(fields);
        }
        let field = |node: &'a Node| match (head.keyword(), &node.kind) {
            ("SYNONYM", _) | ("PSEUDO", Kind::Text(_)) => Field::word(node, Role::Word(Part::Noun)),
            ("ADJECTIVE", _) => Field::small(node, Role::Adjective, self.version),
            ("GLOBAL", _) => Field::small(node, Role::Object, self.version),
            _ => Field::plain(node),
        };
        Ok(match values {
            [refusal @ Node { kind: Kind::Text(_), .. }] if is_direction => {
                exits::refusal(refusal, self.version)
            }
            [room] if is_direction && self.is_object(room) => {
                let (direction, name) = (head.keyword(), room.keyword());
                let fault = room.place.error("an exit needs `TO` before its room");
                return Err(fault.hint(format!("write `({direction} TO {name})`")));
            }
            _ => values.iter().map(field).collect(),
        })
    }

    fn is_object(&self, node: &Node) -> bool {
        matches!(self.symbol(node.keyword()), Some(Symbol::Known(Const::Object(_))))
    }

    /// Also declares the words among the fields.
    fn check_fields(&mut self, head: &Node, fields: &[Field]) -> Checked<()> {
        for field in fields {
            match (field.node, field.role) {
                (Some(node), Role::Word(part)) => drop(self.word_as(node, part)?),
                (Some(node), Role::Adjective) => drop(self.word_as(node, Part::Adjective)?),
                _ => {}
            }
        }
        let size: usize = fields.iter().map(Field::size).sum();
        let (version, limit) = (self.version, if self.version <= 3 { 8 } else { 64 });
        if !(1..=limit).contains(&size) {
            let fault = head.place.error(format!(
                "this property takes {size} bytes, and version {version} allows 1 to {limit}"
            ));
            return Err(fault.prefer_hint((version <= 3).then_some("`<VERSION EZIP>` allows 64")));
        }
        Ok(())
    }

    pub(super) fn fill_objects(&mut self, outlines: Vec<Outline>) {
        self.fill_defaults();
        let parents: Vec<_> = outlines.iter().map(|outline| outline.parent).collect();
        for Outline { mut object, parent, name, properties } in outlines {
            let parent = parent.map(|node| self.parent(node)).transpose();
            object.parent = self.check(parent).flatten().flatten();
            let name = name.map(|node| self.short_name(node)).transpose();
            object.short_name = self.check(name).flatten().unwrap_or_default();
            for (property, _, fields) in properties {
                let data: Checked<_> = fields.into_iter().map(|field| self.field(field)).collect();
                object.properties.extend(self.check(data).map(|data| (property, data)));
            }
            self.program.objects.push(object);
        }
        if let Some(node) = self.object_inside_itself().and_then(|id| parents[id.index()]) {
            self.report(node.place.error("this puts the object inside itself"));
        }
    }

    fn parent(&mut self, node: &Node) -> Checked<Option<ObjectId>> {
        if let Some(name) = node.name().filter(|name| self.symbol(name).is_none()) {
            self.tolerate(self.undefined(name, &node.place, [].into_iter()), "it is no object");
            return Ok(None);
        }
        match self.constant(node)? {
            Const::Object(id) => Ok(Some(id)),
            Const::Int(0) => Ok(None),
            _ => Err(self.with_definition(node.expected("an object or room"), node.keyword())),
        }
    }

    fn short_name(&mut self, node: &Node) -> Checked<String> {
        if let Kind::Text(written) = &node.kind {
            return Ok(self.tree.settings.text.printed(written));
        }
        match self.constant(node)? {
            Const::String(id) => Ok(self.program.strings[id].text.clone()),
            _ => Err(node.expected("a string")),
        }
    }

    fn object_inside_itself(&self) -> Option<ObjectId> {
        let objects = &self.program.objects;
        // The object from which each was first reached.
        let mut reached = vec![None; objects.len()];
        for start in objects.ids() {
            for id in std::iter::successors(Some(start), |&id| objects[id].parent) {
                match reached[id.index()].replace(start) {
                    Some(from) if from == start => return Some(id),
                    Some(_) => break,
                    None => {}
                }
            }
        }
        None
    }

    fn field(&mut self, Field { node, role, is_byte }: Field) -> Checked<Datum> {
        let Some(node) = node else {
            return Ok(if is_byte {
                Datum::Byte(Const::Int(0))
            } else {
                Datum::Word(Const::Int(0))
            });
        };
        let value = match role {
            Role::Any => self.constant(node)?,
            Role::Object => self.parent(node)?.map_or(Const::Int(0), Const::Object),
            Role::Routine => self.routine_value(node)?,
            Role::Text => match self.constant(node)? {
                value @ (Const::String(_) | Const::Int(0)) => value,
                _ => return Err(node.expected("a string")),
            },
            Role::Variable => self.variable_number(node)?,
            Role::Adjective if is_byte => Const::Int(self.word_as(node, Part::Adjective)?.1.into()),
            Role::Word(_) | Role::Adjective => Const::Word(self.word_of(node)?),
        };
        self.datum(value, is_byte, &node.place)
    }

    fn variable_number(&self, node: &Node) -> Checked<Const> {
        let wanted = "the name of a global, with no comma";
        let name = node.expect_name(wanted)?;
        match self.symbol(name) {
            Some(Symbol::Global(id, _)) => Ok(Const::GlobalNumber(id)),
            Some(_) => Err(self.with_definition(node.expected(wanted), name)),
            None => Err(self.undefined(name, &node.place, [].into_iter())),
        }
    }
}

fn set_once<'a>(slot: &mut Option<&'a Node>, node: &'a Node, what: &str) -> Result<(), Diagnostic> {
    match slot.replace(node) {
        Some(first) => Err(node
            .place
            .error(format!("this object already has a {what}"))
            .related(first.place.span, "it is given here")),
        None => Ok(()),
    }
}
