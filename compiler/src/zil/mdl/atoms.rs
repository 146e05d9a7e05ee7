//! Built-ins for variables and names.

use super::reader::{Origin, Reader};
use super::{Atom, Builtin, Eval, Mdl, Value, fail, subr};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("SET", 2, 3, |mdl, args, _| {
        let name = mdl.heap.expect_atom(args[0])?;
        mdl.in_environment(args.get(2), |mdl| Ok(mdl.locals.insert(name, args[1])))?;
        Ok(args[1])
    }),
    subr("SETG20", 2, 2, |mdl, args, _| mdl.set_global(args[0], args[1])),
    subr("LVAL", 1, 2, |mdl, args, at| {
        match local(mdl, args)? {
        Some(value) => Ok(value),
        None => Err(Diagnostic::error(at, format!("`{}` has no local value", mdl.heap.excerpt(args[0])))
            .hint("this is evaluated while compiling; a macro takes code in a quoted parameter, as in `('X)`")
            .into()),
    }
    }),
    subr("GVAL", 1, 1, |mdl, args, _| mdl.global_value(args[0])),
    subr("VALUE", 1, 2, |mdl, args, _| {
        local(mdl, args)?.map_or_else(|| mdl.global_value(args[0]), Ok)
    }),
    subr("ASSIGNED?", 1, 2, |mdl, args, at| Ok(Value::truth(local(mdl, args)?.is_some(), at))),
    subr("BOUND?", 1, 2, |mdl, args, at| {
        let name = mdl.heap.expect_atom(args[0])?;
        let is_bound = mdl.in_environment(args.get(1), |mdl| {
            Ok(mdl.locals.contains_key(&name) || mdl.shadowed.iter().any(|(own, _)| *own == name))
        })?;
        Ok(Value::truth(is_bound, at))
    }),
    subr("GASSIGNED?", 1, 1, |mdl, args, at| {
        Ok(Value::truth(has_global(mdl, mdl.heap.expect_atom(args[0])?), at))
    }),
    subr("GBOUND?", 1, 1, |mdl, args, at| {
        let name = mdl.heap.expect_atom(args[0])?;
        Ok(Value::truth(has_global(mdl, name) || mdl.unassigned.contains(&name), at))
    }),
    subr("UNASSIGN", 1, 2, |mdl, args, _| {
        let name = mdl.heap.expect_atom(args[0])?;
        mdl.in_environment(args.get(1), |mdl| Ok(mdl.locals.remove(&name)))?;
        Ok(args[0])
    }),
    subr("GUNASSIGN", 1, 1, |mdl, args, _| {
        let name = mdl.heap.expect_atom(args[0])?;
        mdl.unassigned.extend(mdl.globals.remove(&name).map(|_| name));
        Ok(args[0])
    }),
    subr("SPNAME PNAME", 1, 1, |mdl, args, at| {
        let atom = mdl.heap.expect_atom(args[0])?;
        let written = mdl.notation.spellings.get(&(args[0].span, atom));
        let name = written.unwrap_or(mdl.heap.name(atom)).clone();
        mdl.heap.string(&name, at)
    }),
    subr("PARSE", 1, 3, |mdl, args, at| match parse(mdl, args, at)?.first() {
        Some(value) => Ok(*value),
        None => fail(at, "the string holds nothing to parse"),
    }),
    subr("LPARSE", 1, 3, |mdl, args, at| {
        let values = parse(mdl, args, at)?;
        mdl.heap.list(Atom::LIST, &values, at)
    }),
    subr("MAKE-PREFIX-MACRO", 2, 2, |mdl, args, _| {
        let Some(mark) = args[0].as_char() else {
            return mdl.heap.mismatch(args[0], "a character");
        };
        match args[1].is_true() {
            true => mdl.notation.prefixes.insert(mark, args[1]),
            false => mdl.notation.prefixes.remove(&mark),
        };
        Ok(args[0])
    }),
    subr("SET-SOURCE-INFO", 2, 2, |_, args, _| Ok(args[0].at(args[1].span))),
    subr("ASCII", 1, 1, ascii),
];

impl Mdl<'_> {
    pub fn set_global(&mut self, name: Value, value: Value) -> Eval {
        let name = self.heap.expect_atom(name)?;
        self.enforce(value, self.declarations.of_globals.get(&name).copied())?;
        self.globals.insert(name, value);
        Ok(value)
    }
}

/// `args` are a name and perhaps an environment.
fn local(mdl: &mut Mdl, args: &[Value]) -> Eval<Option<Value>> {
    let name = mdl.heap.expect_atom(args[0])?;
    mdl.in_environment(args.get(1), |mdl| Ok(mdl.locals.get(&name).copied()))
}

fn has_global(mdl: &Mdl, name: Atom) -> bool {
    mdl.globals.contains_key(&name) || mdl.definitions.defines(name)
}

/// `args` are the text, then perhaps the radix and the oblists to search.
fn parse(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval<Vec<Value>> {
    if args.len() > 1 && mdl.heap.expect_number(args[1])? != 10 {
        return mdl.heap.mismatch(args[1], "the radix 10");
    }
    let text = mdl.heap.text(args[0])?;
    let mut reader = Reader::new(&text, Origin::Computed(at));
    reader.path = args.get(2).map(|&path| mdl.oblists_in(path)).transpose()?;
    let mut values = Vec::new();
    while let Some(read) = reader.next(mdl)? {
        values.extend(read);
    }
    Ok(values)
}

fn ascii(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let code = mdl.heap.expect_number(args[0])?;
    match (args[0].kind, char::from_u32(code as u32)) {
        (Atom::CHARACTER, _) => Ok(Value::fix(code, at)),
        (_, Some(character)) => Ok(Value::character(character, at)),
        (_, None) => mdl.heap.mismatch(args[0], "the code of a character"),
    }
}
