//! Labels and constants.

use rustc_hash::FxHashMap;

use super::expression::{Expression, Unknown};
use super::{Outcome, Place};
use crate::Symbols;

#[derive(Debug, Clone, Copy)]
pub(super) struct SymbolId(usize);

/// A global name, and a local one with its dot or else nothing.
type FullName<'a> = (&'a str, &'a str);

struct Symbol<'a> {
    name: FullName<'a>,
    definition: Option<(Expression, Place)>,
}

#[derive(Default)]
pub(super) struct Table<'a> {
    ids: FxHashMap<FullName<'a>, SymbolId>,
    symbols: Vec<Symbol<'a>>,
    /// The last global label, which local names belong to.
    scope: Option<&'a str>,
}

impl<'a> Table<'a> {
    pub fn id(&mut self, name: &'a str) -> Outcome<SymbolId> {
        let name = match name.find('.') {
            Some(0) => {
                (self.scope.ok_or_else(|| format!("`{name}` follows no global label"))?, name)
            }
            Some(dot) => name.split_at(dot),
            None => (name, ""),
        };
        Ok(*self.ids.entry(name).or_insert_with(|| {
            self.symbols.push(Symbol { name, definition: None });
            SymbolId(self.symbols.len() - 1)
        }))
    }

    pub fn definition(&self, id: SymbolId) -> Option<&Expression> {
        self.symbols[id.0].definition.as_ref().map(|(value, _)| value)
    }

    /// Defines a constant that comes from outside the sources.
    pub fn give(&mut self, name: &'a str, value: i32) -> Outcome {
        self.define(name, Expression::Number(value), Place::default())
    }

    pub fn label(&mut self, name: &'a str, address: i32, place: Place) -> Outcome {
        if !name.contains('.') {
            self.scope = Some(name);
        }
        self.define(name, Expression::Number(address), place)
    }

    pub fn define(&mut self, name: &'a str, value: Expression, place: Place) -> Outcome {
        let id = self.id(name)?;
        match self.symbols[id.0].definition.replace((value, place)) {
            Some(_) => Err(format!("`{}` is already defined", self.name(id))),
            None => Ok(()),
        }
    }

    pub fn forget(&mut self, name: &'a str) -> Outcome {
        let id = self.id(name)?;
        self.symbols[id.0].definition = None;
        Ok(())
    }

    fn name(&self, id: SymbolId) -> String {
        let (global, local) = self.symbols[id.0].name;
        [global, local].concat()
    }

    pub fn explain(&self, unknown: Unknown) -> String {
        match unknown {
            Unknown::Undefined(id) => format!("`{}` is not defined", self.name(id)),
            Unknown::Circular(id) => format!("`{}` depends on itself", self.name(id)),
            Unknown::DivisionByZero => "division by zero".into(),
        }
    }

    pub fn values(&self) -> Result<Symbols, (Place, String)> {
        let defined = self.symbols.iter().enumerate().filter_map(|(index, symbol)| {
            let (value, place) = symbol.definition.as_ref()?;
            let value = value.evaluate(self).map_err(|unknown| (*place, self.explain(unknown)));
            Some(value.map(|value| (self.name(SymbolId(index)), value)))
        });
        defined.collect()
    }
}
