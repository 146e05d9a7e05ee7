//! The constants and tables that the compiler works out for the names in `supplied.prelude`.

use super::Lowerer;
use super::body::Body;
use super::columns::Column;
use super::intrinsics;
use super::types::{Typed, count};
use crate::diagnostic::Diagnostic;
use crate::ir::{self, Const, Op, Value};
use crate::source::Span;

#[derive(Debug, Clone, Copy)]
pub enum Supply {
    Constant(Const),
    /// A table, read by its row.
    Column(Column),
    /// A property, read from an object.
    Field(ir::PropertyId),
    /// A datum of a dictionary entry: the load that reads it, and its index.
    WordField(Op, i16),
    /// A routine for each action. The name runs that of the current one.
    Rules(Column),
    /// Whether this global is in this one of the sets of actions.
    OneOf(&'static str, usize),
}

impl Supply {
    fn arity(self) -> usize {
        usize::from(!matches!(self, Self::Constant(_) | Self::Rules(_) | Self::OneOf(..)))
    }
}

impl Lowerer<'_> {
    pub(super) fn supply(&mut self, name: &'static str, supply: Supply) {
        self.supplies.insert(name, supply);
    }

    pub(super) fn constant(&mut self, name: &'static str, value: Const) {
        self.supply(name, Supply::Constant(value));
    }

    pub(super) fn flag(&mut self, name: &'static str, value: bool) {
        self.constant(name, Const::Int(value.into()));
    }

    pub(super) fn tally(&mut self, name: &'static str, value: usize) {
        self.constant(name, count(value));
    }

    /// Holds the compiler and `supplied.prelude` to the same names.
    pub(super) fn check_supplies(&mut self) {
        let declared = &self.world.supplied;
        for (name, supplied) in declared {
            let arity = self.supplies.get(name).map(|supply| supply.arity());
            let message = match arity {
                None if intrinsics::names().any(|built_in| built_in == *name) => continue,
                None => format!("`{name}` is declared, but the compiler does not supply it"),
                Some(arity) if arity == supplied.params.len() => continue,
                Some(arity) => format!("the compiler supplies `{name}` with {arity} parameters"),
            };
            self.error(supplied.name.span, message);
        }
        let mut names: Vec<_> = self.supplies.keys().copied().chain(intrinsics::names()).collect();
        names.retain(|name| !declared.contains_key(name));
        names.sort_unstable();
        for name in names {
            let message = format!("the compiler supplies `{name}`, but supplied.prelude lacks it");
            self.diagnostics.push(Diagnostic::error(None, message));
        }
    }
}

impl Body<'_, '_> {
    pub fn read_supplied(&mut self, name: &str, arguments: &[Typed], span: Span) -> Value {
        match (self.lowerer.supplies.get(name).copied(), arguments) {
            (Some(Supply::Constant(value)), []) => value.into(),
            (Some(Supply::Column(column)), [row]) => column.read(&mut self.code, row.value),
            (Some(Supply::Field(property)), [object]) => {
                self.read_object(Op::GetProp, object, &[Const::Property(property).into()], span)
            }
            (Some(Supply::WordField(op, index)), [word]) => {
                self.code.value(op, &[word.value, Value::int(index)])
            }
            (Some(Supply::OneOf(global, set)), []) => self.is_one_of(global, set),
            (Some(Supply::Rules(rules)), []) => {
                let action = self.library_value("action").value;
                match rules.read(&mut self.code, action) {
                    none @ Value::Const(Const::Int(0)) => none,
                    routine => self.code.value(Op::Call, &[routine]),
                }
            }
            _ => self.report(Diagnostic::error(span, format!("`{name}` has no value here"))).value,
        }
    }
}
