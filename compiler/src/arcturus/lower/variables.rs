//! Statements that set a local or a global.

use super::body::Body;
use super::heap::Holder;
use super::types::{Type, Typed};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{DataSort, Expr, Name};
use crate::arcturus::world::{DataId, Symbol};
use crate::diagnostic::Diagnostic;
use crate::ir::{Op, Test, Value};

impl<'w> Body<'_, 'w> {
    pub fn introduce(&mut self, name: &'w Name, value: &'w Expr) {
        if matches!(self.world.in_scope(name), Some(Symbol::Data(_))) {
            self.shadows.push(name);
        }
        let value = self.value(value);
        self.set_local(name, value);
    }

    fn set_local(&mut self, name: &'w Name, value: Typed) {
        let local = self.bind(name, value.stored_type(), false);
        self.code.assign(local, value.value);
    }

    pub fn warn_of_shadows(&mut self) {
        for Name { text, span } in std::mem::take(&mut self.shadows) {
            if !self.locals.is_used(text) {
                let message =
                    format!("this makes a new local, and leaves the global `{text}` alone");
                self.warn(*span, message, format!("write `change {text} to ...`"));
            }
        }
    }

    pub fn change_variable(&mut self, name: &'w Name, source: &'w Expr) {
        let value = self.value(source);
        if self.reports.outer_locals.contains(&name.text.as_str()) && !self.locals.has(&name.text) {
            let message = format!("a report cannot change `{}`, a local of its handler", name.text);
            self.fail(name.span, message, "it prints later; keep the value in a global");
            return;
        }
        if self.world.is_local(name) {
            return self.set_local(name, value);
        }
        let Some((id, global)) = self.variable(name) else { return };
        let data = self.world.data[id];
        let Value::Var(var) = global.value else { return };
        // A global that starts as 0 or as nothing takes the type of what is put in it.
        let is_open = matches!(global.ty, Type::Zero | Type::Nothing)
            || matches!((global.ty, value.ty), (Type::Table { .. }, Type::Table { .. }))
            || self.lowerer.facts.global_types.contains_key(&id);
        if is_open {
            let joined = global.ty.join(value.stored_type());
            if joined != global.ty {
                self.lowerer.facts.global_types.insert(id, joined);
            }
        } else if self.world.is_authored(name.span)
            && value.clashes_with(global.ty)
            && !(value.ty.is_numeric() && data.sort == DataSort::Global && global.ty == Type::Bool)
        {
            let (holds, given) = (global.ty.describe(), value.ty.describe());
            let message = format!("`{}` holds {holds}, but this is {given}", name.text);
            let mut fault = Diagnostic::error(source.span, message);
            if data.sort == DataSort::Flag {
                fault = fault.hint("for a number, declare a `counter`");
            }
            self.report(fault);
        } else {
            self.doubt(&value, global.ty, source.span);
        }
        self.hold_text(Holder::Global(id), global.ty, &value, name.span);
        let is_flag = data.sort == DataSort::Flag && self.world.is_authored(name.span);
        let value = if is_flag { self.as_truth(value) } else { value };
        self.code.assign(var, value.value);
    }

    /// Whatever is not 0 is true.
    fn as_truth(&mut self, value: Typed) -> Typed {
        if value.firm && value.ty == Type::Bool {
            return value;
        }
        let operands = [value.value, Value::int(0)];
        self.truth(|body, then, otherwise| body.branch(Test::Equal, &operands, otherwise, then))
    }

    /// The global that `name` stands for, if the code there may change it.
    fn variable(&mut self, name: &Name) -> Option<(DataId, Typed)> {
        let text = name.text.as_str();
        let id = match self.world.lookup(name) {
            Some(Symbol::Data(id)) if self.lowerer.data_value(id).constant().is_none() => id,
            None if text != "self" => {
                let fault = self.lowerer.diagnostics.len();
                self.unknown_name(name);
                let hint =
                    format!("introduce a local with `let {text} = ...`, or declare a `global`");
                self.lowerer.diagnostics[fault].hint.get_or_insert(hint);
                return None;
            }
            other => {
                let what = if matches!(other, Some(Symbol::Data(_))) {
                    "a constant"
                } else {
                    "not a variable"
                };
                let message = format!("`{text}` is {what}, so it cannot be changed");
                let hint = match other {
                    Some(Symbol::Data(_)) => "declare it as a `global` or a `counter`".to_owned(),
                    _ => format!("write `now {text} is lit`, or `change {text}.desc to ...`"),
                };
                self.fail(name.span, message, hint);
                return None;
            }
        };
        if self.world.library(text) == Some(Symbol::Data(id))
            && self.world.tier(name.span) != Tier::Library
        {
            self.lowerer.facts.changed_globals.insert(text.to_owned());
            let hint = match text {
                "here" => Some("move the player with `teleport(room)`"),
                "action" if self.world.tier(name.span) == Tier::Story => {
                    Some("to run another action, write `perform(\"take\", x)`")
                }
                "turns" => Some("keep a `counter` of your own"),
                _ => None,
            };
            if let Some(hint) = hint {
                self.fail(name.span, format!("only the library changes `{text}`"), hint);
            }
        }
        Some((id, self.lowerer.data_value(id)))
    }

    pub fn step(&mut self, name: &'w Name, step: i16) {
        let op = if step > 0 { Op::Add } else { Op::Sub };
        if self.world.is_local(name) {
            let local = self.read_local(name);
            self.check_number(&local, name.span);
            // Objects are numbered from 1, so the next number is the next object.
            let ty = if local.ty == Type::Object { Type::Object } else { Type::Number };
            let var = self.bind(name, ty, false);
            return self.code.emit(op, &[local.value, Value::int(1)], Some(var));
        }
        match self.variable(name) {
            Some((id, Typed { value: value @ Value::Var(var), .. }))
                if self.world.data[id].sort == DataSort::Counter
                    || self.world.tier(name.span) != Tier::Story =>
            {
                self.code.emit(op, &[value, Value::int(1)], Some(var));
            }
            None => {}
            _ => {
                let (text, sign) = (&name.text, if step > 0 { '+' } else { '-' });
                let message = format!(
                    "`{text}` is not a counter, and only a counter or a local takes `{sign}{sign}`"
                );
                self.fail(name.span, message, format!("write `change {text} to {text} {sign} 1`"));
            }
        }
    }
}
