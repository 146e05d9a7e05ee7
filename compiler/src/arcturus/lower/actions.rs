//! Actions as values, and `perform`.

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

    /// The action that a string names.
    pub fn action(&mut self, literal: &'w Expr) -> Typed {
        let Some(name) = self.literal(literal) else { return Typed::unknown() };
        match self.world.grammar.action(&name.text) {
            Some(action) => self.action_value(action, &name),
            None => self.report(self.world.unknown_action(&name)),
        }
    }

    fn action_to_perform(&mut self, source: &'w Expr) -> Typed {
        if matches!(self.world.literal(source).kind, ExprKind::Text(_)) {
            return self.action(source);
        }
        let action = self.value(source);
        if action.ty > Type::Number || (action.firm && action.ty != Type::Action) {
            let message = format!("an action is needed here, but this is {}", action.ty.describe());
            let hint = "write its name in double quotes, or `action` for the one in progress";
            return self.fail(source.span, message, hint);
        }
        Typed { value: self.snapshot(action.value), ..action }
    }

    pub fn perform(&mut self, action: &'w Expr, rest: &'w [Expr]) -> Typed {
        let action = self.action_to_perform(action);
        let go = self.world.grammar.action("go");
        let is_go = go.is_some_and(|go| action.value == Value::int(go.0 as i16));
        let (mut objects, mut ways) = (Vec::new(), Vec::new());
        let operands = self.operands(&rest.iter().collect::<Vec<_>>());
        for (operand, source) in operands.into_iter().zip(rest) {
            if operand.ty != Type::Direction && !is_go {
                objects.push(self.check_object(operand, source.span));
            } else if operand.clashes_with(Type::Direction) {
                let hint = "to move to a room, write `teleport(room)`";
                self.fail(source.span, "`go` takes a direction", hint);
            } else {
                ways.push(operand);
            }
            if objects.len() > 2 || ways.len() > 1 {
                let message = "`perform` takes an action, at most two objects and a direction";
                return self.fail(source.span, message, "write `perform(\"take\", lamp)`");
            }
        }
        let none = Typed::inferred(Value::int(0), Type::Object);
        objects.resize(2, none);
        let way = ways.pop().unwrap_or(none);
        self.call_library("perform_action", &[action, objects[0], objects[1], way])
    }
}
