//! The locals of a body, whose types follow the flow of control.

use std::collections::HashMap;
use std::rc::Rc;

use super::body::Body;
use super::types::{Type, Typed};
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::ast::Name;
use crate::ir::{BlockId, Var};
use crate::source::Span;

/// The type of each local at one point, by its number. Most points share their neighbour's.
#[derive(Debug, Clone, Default)]
pub struct LocalTypes(Rc<Vec<Type>>);

impl LocalTypes {
    fn get(&self, index: usize) -> Type {
        self.0.get(index).copied().unwrap_or(Type::Unknown)
    }

    fn set(&mut self, index: usize, ty: Type) {
        if self.get(index) != ty {
            let types = Rc::make_mut(&mut self.0);
            types.resize(types.len().max(index + 1), Type::Unknown);
            types[index] = ty;
        }
    }

    pub fn join(&mut self, other: &Self) {
        if !Rc::ptr_eq(&self.0, &other.0) {
            for (index, &ty) in other.0.iter().enumerate() {
                self.set(index, self.get(index).join(ty));
            }
        }
    }
}

#[derive(Debug, Clone, Copy)]
struct Local {
    var: Var,
    index: usize,
    present: bool,
    used: bool,
}

#[derive(Default)]
pub struct Locals<'w> {
    by_name: HashMap<&'w str, Local>,
    pub types: LocalTypes,
    /// The types of the parameters, which tell one copy of a block from another.
    signature: Vec<Type>,
}

pub struct Loop {
    key: (Span, Vec<Type>),
    expected: LocalTypes,
    locals: usize,
}

impl<'w> Locals<'w> {
    pub fn add_param(&mut self, name: &'w str, var: Var, ty: Type) {
        let index = self.signature.len();
        self.signature.push(ty);
        self.types.set(index, ty);
        self.by_name.insert(name, Local { var, index, present: false, used: false });
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn var(&self, name: &str) -> Option<Var> {
        self.by_name.get(name).map(|local| local.var)
    }

    pub fn may_be_nothing(&mut self, name: &str) {
        if let Some(local) = self.by_name.get_mut(name) {
            local.present = false;
        }
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|local| local.used)
    }

    pub fn names(&self) -> impl Iterator<Item = &'w str> {
        self.by_name.keys().copied()
    }
}

impl<'w> Body<'_, 'w> {
    pub fn read_local(&mut self, name: &'w Name) -> Typed {
        let Some(local) = self.locals.by_name.get_mut(name.text.as_str()) else {
            if self.reports.outer_locals.contains(&name.text.as_str()) {
                let message =
                    format!("a report cannot read `{}`, a local of its handler", name.text);
                return self.fail(
                    name.span,
                    message,
                    "it prints later; keep the value in a global",
                );
            }
            // Its `let` lies in code that is left out.
            return Typed::inferred(self.bind(name, Type::Zero, false), Type::Zero);
        };
        local.used = true;
        let ty = self.locals.types.get(local.index);
        Typed { present: local.present, ..Typed::inferred(local.var, ty) }
    }

    /// A local lasts from its `let` to the end of the body, and a second `let` reuses it.
    pub fn bind(&mut self, name: &'w Name, ty: Type, present: bool) -> Var {
        if let Some(Meaning::Local(first)) = self.world.meaning(name) {
            self.lowerer.note_type(first, ty);
        }
        let index = self.locals.by_name.len();
        let fresh = || Local { var: self.code.local(), index, present, used: false };
        let local = self.locals.by_name.entry(&name.text).or_insert_with(fresh);
        local.present = present;
        self.locals.types.set(local.index, ty);
        local.var
    }

    /// Enters `top`, with the locals typed as any round of the loop may find them.
    pub fn start_loop(&mut self, top: BlockId, span: Span) -> Loop {
        let key = (span, self.locals.signature.clone());
        for (&index, &ty) in self.lowerer.facts.loop_types.get(&key).into_iter().flatten() {
            self.locals.types.set(index, self.locals.types.get(index).join(ty));
        }
        self.fall_into(top);
        Loop { key, expected: self.locals.types.clone(), locals: self.locals.by_name.len() }
    }

    /// Notes what a round leaves in the locals that the loop did not expect.
    pub fn end_round(&mut self, Loop { key, expected, locals }: Loop) {
        if !self.live || !self.world.is_authored(key.0) {
            return;
        }
        for index in 0..locals {
            let joined = expected.get(index).join(self.locals.types.get(index));
            if joined != expected.get(index) {
                self.lowerer.facts.loop_types.entry(key.clone()).or_default().insert(index, joined);
            }
        }
    }
}
