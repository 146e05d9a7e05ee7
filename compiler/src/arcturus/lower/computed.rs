//! The types of properties, and those that a block works out, other than texts.
//!
//! No number can be told from a routine's address, so such a property has a hidden twin that holds
//! the routine. An exit needs none, since objects have low numbers.

use std::collections::HashMap;

use super::Lowerer;
use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Expr, ExprKind, Statement, StatementKind};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::{PropertyId, PropertyType, Setting, Symbol};
use crate::diagnostic::Diagnostic;
use crate::ir::{self, Const, Op, Routine, Value};
use crate::source::Span;

#[derive(Default)]
pub struct Computed {
    twins: HashMap<PropertyId, ir::PropertyId>,
    /// As this pass found them.
    inferred: HashMap<PropertyId, Type>,
}

impl Computed {
    /// Where objects keep the routine for this property.
    pub fn code(&self, id: PropertyId) -> Option<ir::PropertyId> {
        self.twins.get(&id).copied()
    }
}

fn returned(body: &[Statement]) -> impl Iterator<Item = &Expr> {
    walk::statements(body).into_iter().filter_map(|statement| match &statement.kind {
        StatementKind::Return(value) => value.as_ref(),
        _ => None,
    })
}

impl<'w> Lowerer<'w> {
    pub(super) fn declare_computed(&mut self) {
        let world = self.world;
        for (id, property) in world.properties.iter().filter(|(_, it)| it.computed.is_some()) {
            if property.is_inferred() {
                let ty = self.facts.computed_types.get(&id).copied();
                self.computed.inferred.insert(id, ty.unwrap_or_else(|| self.first_guess(id)));
            }
            if property.ty != PropertyType::Exit && self.property_type(id) != Type::Text {
                let twin = self.new_property(&format!("{} block", property.name));
                self.computed.twins.insert(id, twin);
            }
        }
    }

    fn first_guess(&self, id: PropertyId) -> Type {
        let world = self.world;
        let bodies =
            world.owners().filter_map(|owner| match world.members(owner).properties.get(&id)? {
                Setting::Value(syntax) => world.computation(syntax),
                Setting::Bool(_) => None,
            });
        let values: Vec<_> = bodies.flat_map(returned).collect();
        let is_string = |value: &&Expr| matches!(value.kind, ExprKind::Text(_));
        if values.is_empty() || values.iter().any(is_string) { Type::Text } else { Type::Unknown }
    }

    pub(super) fn property_type(&self, id: PropertyId) -> Type {
        match self.world.properties[id].ty {
            PropertyType::Bool => Type::Bool,
            PropertyType::Number => Type::Number,
            PropertyType::Text => self.computed.inferred.get(&id).copied().unwrap_or(Type::Text),
            PropertyType::Object | PropertyType::Exit => Type::Object,
            PropertyType::Direction => Type::Direction,
            PropertyType::List => Type::List(id),
            PropertyType::Table => self.element_type(id),
        }
    }
}

impl<'w> Body<'_, 'w> {
    pub fn computed(mut self, id: PropertyId, body: &'w [Statement]) -> Routine {
        let (property, span) = (&self.world.properties[id], self.code.routine.span);
        self.statements(body);
        if property.name == "arc_image" {
            let user = self.code.routine.name.clone();
            returned(body).for_each(|picture| _ = self.lowerer.picture(picture, &user, 0));
        }
        let (wanted, name) = (self.lowerer.property_type(id), &property.name);
        if property.is_inferred() {
            let is_none = matches!(self.result, Type::Zero | Type::Nothing);
            let found = if is_none && self.may_print(body) { Type::Text } else { self.result };
            let known = self.lowerer.facts.computed_types.entry(id).or_insert(found);
            *known = known.join(found);
            if wanted == Type::Bool {
                let message = format!("`{name}` holds true or false, so it cannot be computed");
                let hint = "declare a block with one parameter, and write `x is NAME`";
                self.report(Diagnostic::error(span, message).hint(hint));
            }
        } else if property.ty != PropertyType::Exit && wanted.join(self.result) == Type::Mixed {
            let (wanted, given) = (wanted.describe(), self.result.describe());
            let message = format!("`{name}` holds {wanted}, but this block returns {given}");
            self.report(Diagnostic::error(span, message));
        }
        self.finish()
    }

    /// A text may end with `return 0`, or with `return` and a block that prints.
    fn may_print(&self, body: &[Statement]) -> bool {
        use StatementKind::{Call, Reply, Say, You};
        let calls = |value: &Expr| match &value.kind {
            ExprKind::Name(name) => matches!(self.world.lookup(name), Some(Symbol::Block(_))),
            other => matches!(other, ExprKind::Call(..)),
        };
        let prints = |it: &&Statement| matches!(it.kind, Say(..) | Call(_) | You(_) | Reply(_));
        walk::statements(body).iter().any(prints) || returned(body).any(calls)
    }

    /// What the object's block gives for the property, or else `plain`.
    pub fn compute(&mut self, object: &Typed, id: PropertyId, plain: Value, span: Span) -> Value {
        let Some(twin) = self.lowerer.computed.code(id) else { return plain };
        let (result, done) = (self.code.local(), self.code.block());
        self.code.assign(result, plain);
        let routine = self.read_object(Op::GetProp, object, &[Const::Property(twin).into()], span);
        self.require_nonzero(routine, done);
        let routine = Typed::inferred(routine, Type::Unknown);
        let value = self.call_library("run_computed", &[routine, *object]);
        self.code.assign(result, value.value);
        self.fall_into(done);
        result.into()
    }

    /// Reports a `change` of a computed value.
    pub fn refuse_computed(&mut self, id: PropertyId, span: Span) -> bool {
        let property = &self.world.properties[id];
        let Some(block) = property.computed.filter(|_| self.lowerer.computed.code(id).is_some())
        else {
            return false;
        };
        let message =
            format!("`{}` is computed, so it cannot be changed on any object", property.name);
        let hint = "let the block read a global or another property, and change that";
        self.report(
            Diagnostic::error(span, message).related(block, "it is computed here").hint(hint),
        );
        true
    }
}
