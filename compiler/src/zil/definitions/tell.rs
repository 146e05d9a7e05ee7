//! `TELL`, and the tokens that a program can teach it.

use std::collections::HashMap;

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::zil::mdl::{ANY, Atom, Builtin, Eval, Mdl, Value, fail, fsubr, macro_};

pub const BUILTINS: &[Builtin] = &[
    macro_("TELL", 0, ANY, tell),
    fsubr("ADD-TELL-TOKENS", 0, ANY, add),
    fsubr("TELL-TOKENS", 0, ANY, |mdl, args, at| {
        mdl.definitions.tokens = Tokens::default();
        add(mdl, args, at)
    }),
];

/// The names of each standard token, the operation that it stands for, and how many values follow.
const STANDARD: [(&str, &str, usize); 6] = [
    ("CR", "CRLF", 0),
    ("CRLF", "CRLF", 0),
    ("D", "PRINTD", 1),
    ("N", "PRINTN", 1),
    ("C", "PRINTC", 1),
    ("B", "PRINTB", 1),
];

/// By the name that starts them, or else under `*`.
#[derive(Default)]
pub struct Tokens(HashMap<String, Vec<Token>>);

#[derive(Clone)]
struct Token {
    /// `*` takes any value, `*:TYPE` one of that type, and a list gives a choice of names.
    pattern: Vec<Value>,
    /// Each `.X` in it is the next of the values that were taken.
    template: Value,
}

pub fn add_standard(mdl: &mut Mdl, at: Span) -> Eval<()> {
    let any = Value::atom(mdl.heap.intern("*"), at);
    let place = mdl.heap.form("LVAL", &[any], at)?;
    for (name, operation, count) in STANDARD {
        let name = Value::atom(mdl.heap.intern(name), at);
        let template = mdl.heap.form(operation, &[place][..count], at)?;
        add(mdl, &[&[name, any][..=count], &[template]].concat(), at)?;
    }
    Ok(())
}

fn add(mdl: &mut Mdl, parts: &[Value], at: Span) -> Eval {
    let mut pattern: Vec<Value> = Vec::new();
    for &part in parts {
        if part.kind != Atom::FORM || mdl.heap.marked(part, Atom::GVAL).is_some() {
            pattern.push(part);
            continue;
        }
        let keys = match pattern.first() {
            None => return fail(part.span, "this form has no pattern before it"),
            Some(&names) if names.kind == Atom::LIST => mdl.heap.items(names)?,
            Some(&first) => vec![first],
        };
        let token = Token { pattern: std::mem::take(&mut pattern), template: part };
        for key in keys {
            let key = mdl.heap.atom_name(key).unwrap_or("*").into();
            mdl.definitions.tokens.0.entry(key).or_default().push(token.clone());
        }
    }
    match pattern.first() {
        Some(first) => fail(first.span, "this pattern has no form after it"),
        None => Ok(Value::truth(true, at)),
    }
}

fn tell(mdl: &mut Mdl, written: &[Value], at: Span) -> Eval {
    let mut items = Vec::new();
    // A macro among the items may give tokens, and several of them.
    written.iter().try_for_each(|&item| mdl.expand_into(item, &mut items))?;
    let mut forms = vec![mdl.heap.list(Atom::LIST, &[], at)?];
    let mut rest = &items[..];
    while let Some(&item) = rest.first() {
        let (form, taken) = match token(mdl, rest)? {
            Some(found) => found,
            None => (plain(mdl, item)?, 1),
        };
        forms.push(form);
        rest = &rest[taken..];
    }
    mdl.heap.form("BIND", &forms, at)
}

/// The form for the token that `items` start with, and how many of them it takes.
fn token(mdl: &mut Mdl, items: &[Value]) -> Eval<Option<(Value, usize)>> {
    let key = mdl.heap.atom_name(items[0]).unwrap_or("*");
    for Token { pattern, template } in
        mdl.definitions.tokens.0.get(key).cloned().unwrap_or_default()
    {
        let Some(values) = taken_by(mdl, &pattern, items)? else { continue };
        let (mut values, mut parts) = (values.into_iter(), mdl.heap.items(template)?);
        for part in parts.iter_mut().filter(|part| mdl.heap.marked(**part, Atom::LVAL).is_some()) {
            let Some(value) = values.next() else {
                return fail(part.span, "the pattern takes no value for this");
            };
            *part = value;
        }
        let form = mdl.heap.list(Atom::FORM, &parts, items[0].span)?;
        return Ok(Some((form, pattern.len())));
    }
    Ok(None)
}

fn taken_by(mdl: &mut Mdl, pattern: &[Value], items: &[Value]) -> Eval<Option<Vec<Value>>> {
    let mut values = Vec::new();
    for (&part, &item) in pattern.iter().zip(items) {
        let is_named = |mdl: &Mdl, name| {
            item.kind == Atom::ATOM && mdl.heap.atom_name(name) == mdl.heap.atom_name(item)
        };
        let fits = match part.kind {
            Atom::ADECL => {
                values.push(item);
                let kind = mdl.heap.items(part)?.last().copied().unwrap_or(part);
                mdl.fits(item, kind)?
            }
            Atom::ATOM if mdl.heap.atom_name(part) == Some("*") => {
                values.push(item);
                true
            }
            Atom::ATOM => is_named(mdl, part),
            Atom::LIST => mdl.heap.items(part)?.into_iter().any(|name| is_named(mdl, name)),
            _ => mdl.heap.equal(part, item)?,
        };
        if !fits {
            return Ok(None);
        }
    }
    Ok((pattern.len() <= items.len()).then_some(values))
}

fn plain(mdl: &mut Mdl, item: Value) -> Eval {
    if let Some(name) = mdl.heap.atom_name(item) {
        let message = format!("`TELL` has no token `{name}`, or its value is missing");
        let known = mdl.definitions.tokens.0.keys().map(String::as_str);
        let fault = Diagnostic::error(item.span, message)
            .hint(format!("a string that has a name is `,{name}`"));
        return Err(fault.suggest(name, known).into());
    }
    let (operation, operand) = match (item.kind, mdl.heap.marked(item, Atom::QUOTE)) {
        (_, Some(name)) if name.kind == Atom::ATOM => {
            ("PRINTD", mdl.heap.form("GVAL", &[name], item.span)?)
        }
        (Atom::CHARACTER, _) => ("PRINTC", item),
        (Atom::FIX, _) => ("PRINTN", item),
        _ => ("PRINT", item),
    };
    mdl.heap.form(operation, &[operand], item.span)
}
