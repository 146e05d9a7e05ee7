//! Patterns of types, such as `<LIST ATOM [REST FIX]>`, and the places that are held to them.

use std::collections::HashMap;

use super::{ANY, Atom, Builtin, Eval, Mdl, Value, fail, fsubr, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("DECL?", 2, 2, |mdl, args, at| Ok(Value::truth(mdl.fits(args[0], args[1])?, at))),
    subr("DECL-CHECK", 1, 1, |mdl, args, at| {
        Ok(Value::truth(std::mem::replace(&mut mdl.declarations.enforced, args[0].is_true()), at))
    }),
    fsubr("GDECL", 0, ANY, |mdl, args, at| {
        for pair in args.chunks_exact(2) {
            for name in mdl.heap.items(pair[0])? {
                mdl.declarations.of_globals.insert(mdl.heap.expect_atom(name)?, pair[1]);
            }
        }
        Ok(Value::truth(true, at))
    }),
    subr("GET-DECL", 1, 1, |mdl, args, at| match args[0].kind {
        Atom::OFFSET => mdl.nth(args[0], Value::fix(2, at), at),
        _ => {
            let pattern = mdl.declarations.aliases.get(&mdl.heap.expect_atom(args[0])?);
            Ok(pattern.copied().unwrap_or(Value::truth(false, at)))
        }
    }),
    subr("PUT-DECL", 2, 2, |mdl, args, at| match args[0].kind {
        Atom::OFFSET => mdl.put(args[0], Value::fix(2, at), args[1], at),
        _ => {
            mdl.declarations.aliases.insert(mdl.heap.expect_atom(args[0])?, args[1]);
            Ok(args[0])
        }
    }),
    subr("OFFSET", 2, 3, |mdl, args, at| {
        mdl.heap.expect_count(args[0])?;
        mdl.heap.vector(Atom::OFFSET, args.to_vec(), at)
    }),
    subr("INDEX", 1, 1, |mdl, args, at| mdl.nth(args[0], Value::fix(1, at), at)),
];

#[derive(Default)]
pub struct Declarations {
    pub enforced: bool,
    pub of_globals: HashMap<Atom, Value>,
    pub of_types: HashMap<Atom, Value>,
    aliases: HashMap<Atom, Value>,
}

impl Mdl<'_> {
    pub(super) fn enforce(&mut self, value: Value, pattern: Option<Value>) -> Eval<()> {
        match pattern.filter(|_| self.declarations.enforced) {
            Some(pattern) if !self.fits(value, pattern)? => {
                let wanted = format!("a value that fits `{}`", self.heap.excerpt(pattern));
                self.heap.mismatch(value, &wanted)
            }
            _ => Ok(()),
        }
    }

    /// `<OFFSET STRUCTURE>` reads an element, and a further argument replaces it.
    pub(super) fn apply_offset(&mut self, offset: Value, args: &[Value], at: Span) -> Eval {
        let parts = self.heap.items(offset)?;
        let (&[index, whole, ..], &[structure, ..]) = (&parts[..], args) else {
            return fail(at, "an offset takes a structure, and perhaps a new value");
        };
        let result = self.apply(index, args, at)?;
        self.enforce(structure, Some(whole))?;
        self.enforce(args.get(1).copied().unwrap_or(result), parts.get(2).copied())?;
        Ok(result)
    }

    pub fn fits(&mut self, value: Value, pattern: Value) -> Eval<bool> {
        self.nested(pattern.span, |mdl| match pattern.kind {
            Atom::FORM | Atom::SEGMENT => mdl.fits_form(value, pattern),
            _ => mdl.fits_name(value, pattern),
        })
    }

    fn fits_name(&mut self, value: Value, pattern: Value) -> Eval<bool> {
        let name = self.heap.expect_atom(pattern)?;
        if let Some(&alias) = self.declarations.aliases.get(&name) {
            return self.fits(value, alias);
        }
        Ok(match &**self.heap.name(name) {
            "ANY" => true,
            "STRUCTURED" => self.heap.split(value).is_ok(),
            "APPLICABLE" => self.is_applicable(value),
            "TUPLE" | "UVECTOR" => value.kind == Atom::VECTOR,
            "LVAL" | "GVAL" => self.has_type(value, name),
            _ => self.primitive_of(pattern).map(|_| value.kind == name)?,
        })
    }

    fn fits_form(&mut self, value: Value, pattern: Value) -> Eval<bool> {
        let parts = self.heap.items(pattern)?;
        let Some((&head, rest)) = parts.split_first() else {
            return self.heap.mismatch(pattern, "a pattern of types");
        };
        let name = head.as_atom().map(|atom| self.heap.name(atom).clone());
        match (name.as_deref(), rest) {
            (Some("QUOTE"), &[exact]) => self.heap.equal(value, exact),
            (Some("PRIMTYPE"), &[kind]) => {
                let primitive = self.primitive_of(kind)?;
                let is_variable =
                    self.has_type(value, Atom::LVAL) || self.has_type(value, Atom::GVAL);
                Ok(value.primitive() == primitive || (primitive == Atom::ATOM && is_variable))
            }
            (Some("OR"), _) => {
                for &choice in rest {
                    if self.fits(value, choice)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ if !self.fits(value, head)? => Ok(false),
            _ if self.heap.split(value).is_err() => Ok(rest.is_empty()),
            _ => {
                let elements = self.heap.items(value)?;
                self.fits_elements(&elements, rest, pattern.kind == Atom::SEGMENT)
            }
        }
    }

    /// With `exact`, no element may be left over.
    fn fits_elements(
        &mut self,
        mut elements: &[Value],
        patterns: &[Value],
        exact: bool,
    ) -> Eval<bool> {
        for &pattern in patterns {
            let (count, group) = match pattern.kind {
                Atom::VECTOR => match self.heap.items(pattern)?.split_first() {
                    Some((&count, group)) if !group.is_empty() => (count, group.to_vec()),
                    _ => {
                        return self.heap.mismatch(pattern, "a count, `REST` or `OPT`, then types");
                    }
                },
                _ => (Value::fix(1, pattern.span), vec![pattern]),
            };
            let taken = match self.heap.atom_name(count) {
                Some("REST") if exact => elements.len().next_multiple_of(group.len()),
                Some("REST") => elements.len(),
                Some("OPT" | "OPTIONAL") => {
                    let mut fitting = 0;
                    while fitting < elements.len().min(group.len())
                        && self.fits(elements[fitting], group[fitting])?
                    {
                        fitting += 1;
                    }
                    fitting
                }
                _ => self.heap.expect_count(count)?.saturating_mul(group.len()),
            };
            let Some((these, rest)) = elements.split_at_checked(taken) else { return Ok(false) };
            for (&element, &pattern) in these.iter().zip(group.iter().cycle()) {
                if !self.fits(element, pattern)? {
                    return Ok(false);
                }
            }
            elements = rest;
        }
        Ok(!exact || elements.is_empty())
    }
}
