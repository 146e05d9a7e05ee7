//! Actions as values.

use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Expr, ExprKind, Name};
use crate::arcturus::world::{ActionId, Symbol};
use crate::ir::Value;

impl<'w> Body<'_, 'w> {
    pub fn action_value(&mut self, action: ActionId, name: &Name) -> Typed {
        if self.world.is_authored(name.span) {
            self.lowerer.facts.named_actions.insert(action);
        }
        Typed::firm(Value::int(action.0 as i16), Type::Action)
    }

    /// The action that a name stands for where nothing else has the name.
    pub fn bare_action(&self, name: &Name) -> Option<ActionId> {
        let world = self.world;
        let is_taken = self.locals.has(&name.text)
            || world.lookup_near(name).is_some()
            || (world.is_authored(name.span)
                && (world.lookup(name).is_some() || world.property(name).is_some()));
        world.grammar.action(&name.text).filter(|_| !is_taken)
    }

    /// Whether the expression is an action, without working it out.
    pub fn is_action(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => match (self.locals.read(&name.text), self.world.lookup(name)) {
                (Some(local), _) => local.ty == Type::Action,
                (_, Some(Symbol::Data(data))) => self.lowerer.data_value(data).ty == Type::Action,
                _ => false,
            },
            ExprKind::Call(name, _) => name.text == "action_id",
            _ => false,
        }
    }

    /// Where an action is expected, a name means the action before anything else.
    pub fn expected_action(&mut self, expr: &Expr) -> Option<Typed> {
        let name = expr.name()?;
        let action = self.world.grammar.action(&name.text)?;
        Some(self.action_value(action, name))
    }
}
