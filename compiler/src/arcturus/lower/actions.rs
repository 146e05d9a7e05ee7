//! Actions as values.

use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::resolve::Meaning;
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

    /// Whether the expression is an action, without working it out.
    pub fn is_action(&mut self, expr: &'w Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => match self.world.meaning(name) {
                Some(Meaning::Local(_)) => self.read_local(name).ty == Type::Action,
                Some(Meaning::Symbol(Symbol::Data(data))) => {
                    self.lowerer.data_value(data).ty == Type::Action
                }
                _ => false,
            },
            ExprKind::Call(name, _) => self.world.library_name(name) == "action_id",
            _ => false,
        }
    }

    /// Where an action is expected, a name means the action before anything else.
    pub fn expected_action(&mut self, expr: &Expr) -> Option<Typed> {
        let name = expr.name()?;
        let action = self.world.grammar.action(&name.text)?;
        self.lowerer.by_type.insert(name.span, Meaning::Action(action));
        Some(self.action_value(action, name))
    }
}
