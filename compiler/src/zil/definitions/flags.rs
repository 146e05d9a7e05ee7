//! Conditional compilation: by version, by flag, and by a library's replaceable parts.

use std::collections::HashMap;

use super::settings::version_number;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::zil::mdl::{ANY, Atom, Builtin, Eval, Mdl, Value, fail, fsubr, macro_, subr};

pub const BUILTINS: &[Builtin] = &[
    subr("CHECK-VERSION?", 1, 1, |mdl, args, at| {
        let asked = version_number(mdl, args[0])?;
        Ok(Value::truth(versions_served(mdl).contains(&asked), at))
    }),
    macro_("VERSION?", 0, ANY, by_version),
    subr("COMPILATION-FLAG", 1, 2, |mdl, args, at| {
        set(mdl, args[0], args.get(1).copied().unwrap_or(Value::truth(true, at)))
    }),
    subr("COMPILATION-FLAG-DEFAULT", 1, 2, |mdl, args, at| match value(mdl, args[0])? {
        Some(value) if value.span.file != mdl.origin.file => Ok(args[0]),
        _ => set(mdl, args[0], args.get(1).copied().unwrap_or(Value::truth(true, at))),
    }),
    subr("COMPILATION-FLAG-VALUE", 1, 1, |mdl, args, at| {
        Ok(value(mdl, args[0])?.unwrap_or(Value::truth(false, at)))
    }),
    macro_("IFFLAG", 0, ANY, |mdl, clauses, at| {
        choose(mdl, clauses, at, |mdl, condition| {
            let test = with_flags(mdl, condition)?;
            Ok(mdl.eval(test)?.is_true())
        })
    }),
    fsubr("DEFAULT-DEFINITION", 1, ANY, default_definition),
    fsubr("REPLACE-DEFINITION", 1, ANY, replace_definition),
    fsubr("DELAY-DEFINITION", 1, 1, |mdl, args, at| {
        match advance(mdl, args[0], Part::Delayed(at))? {
            (_, None) => Ok(args[0]),
            (name, Some(_)) => fail(at, format!("it is too late to delay `{name}`")),
        }
    }),
];

/// `IF-NAME` and `IFN-NAME`, which are given the flag and the truth that they look for.
const IF_FLAG: Builtin = macro_("IF-FLAG", 2, ANY, |mdl, args, at| {
    match value(mdl, args[0])?.is_some_and(Value::is_true) == args[1].is_true() {
        true => as_one(mdl, &args[2..], at),
        false => mdl.heap.list(Atom::SPLICE, &[], at),
    }
});

#[derive(Default)]
pub struct Conditions {
    flags: HashMap<String, Value>,
    parts: HashMap<String, Part>,
}

/// How far a replaceable part has come.
enum Part {
    Delayed(Span),
    /// A replacement that waits for the place of the default.
    Waiting(Vec<Value>, Span),
    Replaced,
    Defined(Span),
}

fn name_of(mdl: &mut Mdl, name: Value) -> Eval<String> {
    match mdl.heap.atom_name(name) {
        Some(name) => Ok(name.into()),
        None => Ok(mdl.heap.text(name)?.to_uppercase()),
    }
}

/// The flags that are false until `ZIP-OPTIONS` or the compiler sets them.
pub fn add_standard(mdl: &mut Mdl, at: Span) -> Eval<()> {
    for name in ["IN-ZILCH", "COLOR", "DISPLAY", "MENU", "MOUSE", "SOUND", "UNDO"] {
        let flag = mdl.heap.string(name, at)?;
        set(mdl, flag, Value::truth(false, at))?;
    }
    Ok(())
}

pub fn set(mdl: &mut Mdl, flag: Value, value: Value) -> Eval {
    let name = name_of(mdl, flag)?;
    for (prefix, wanted) in [("IF", true), ("IFN", false)] {
        let test = mdl.bound_macro(IF_FLAG, &[flag, Value::truth(wanted, flag.span)], flag.span)?;
        let (own, path) = (format!("{prefix}-{name}"), mdl.path()?);
        let own = mdl.heap.atoms.intern_along(&own, &path);
        // Every package can test every flag.
        mdl.heap.atoms.rehome(own, Some(Atom::ROOT));
        if !mdl.definitions.defines(own) {
            mdl.globals.entry(own).or_insert(test);
        }
    }
    mdl.definitions.conditions.flags.insert(name, value);
    Ok(flag)
}

fn value(mdl: &mut Mdl, flag: Value) -> Eval<Option<Value>> {
    let name = name_of(mdl, flag)?;
    Ok(mdl.definitions.conditions.flags.get(&name).copied())
}

/// A condition with each flag's value in place of its name. To ZILF any other name is true.
fn with_flags(mdl: &mut Mdl, condition: Value) -> Eval {
    match condition.kind {
        Atom::ATOM | Atom::STRING => match value(mdl, condition)? {
            Some(value) => mdl.heap.form("QUOTE", &[value], condition.span),
            None if mdl.definitions.settings.is_zilf() || condition.kind == Atom::STRING => {
                Ok(condition)
            }
            None => Ok(Value::truth(is_catch_all(mdl, condition), condition.span)),
        },
        Atom::FORM => {
            let mut parts = mdl.heap.items(condition)?;
            let is_logic = parts.first().and_then(|&head| mdl.heap.atom_name(head));
            let is_logic = matches!(is_logic, Some("AND" | "OR" | "NOT"));
            for part in parts.iter_mut().skip(1) {
                let is_flag = part.kind == Atom::ATOM && value(mdl, *part)?.is_some();
                if is_logic || is_flag || part.kind == Atom::FORM {
                    *part = mdl.nested(part.span, |mdl| with_flags(mdl, *part))?;
                }
            }
            mdl.heap.rebuilt(condition, parts)
        }
        _ => Ok(condition),
    }
}

fn is_catch_all(mdl: &Mdl, key: Value) -> bool {
    matches!(mdl.heap.atom_name(key), Some("T" | "ELSE"))
}

/// The story's version, and the one of Infocom's whose tables it has.
fn versions_served(mdl: &mut Mdl) -> [u8; 2] {
    let settings = &mut mdl.definitions.settings;
    settings.adapts_to_version = true;
    match settings.version() {
        own @ (1 | 2) => [own, 3],
        own @ (7 | 8) => [own, 5],
        own => [own; 2],
    }
}

fn by_version(mdl: &mut Mdl, clauses: &[Value], at: Span) -> Eval {
    let [own, mut wanted] = versions_served(mdl);
    for &clause in clauses {
        if let Ok(Some((key, _))) = mdl.heap.split(clause)
            && !is_catch_all(mdl, key)
            && version_number(mdl, key)? == own
        {
            wanted = own;
        }
    }
    choose(mdl, clauses, at, |mdl, key| {
        Ok(is_catch_all(mdl, key) || version_number(mdl, key)? == wanted)
    })
}

/// The forms of the first clause whose key passes `test`.
fn choose(
    mdl: &mut Mdl,
    clauses: &[Value],
    at: Span,
    test: impl Fn(&mut Mdl, Value) -> Eval<bool>,
) -> Eval {
    for &clause in clauses {
        let wanted = "a clause: `(CONDITION FORMS...)`";
        match &mdl.heap.expect_list(clause, wanted)?[..] {
            [] => return mdl.heap.mismatch(clause, wanted),
            [key, body @ ..] if test(mdl, *key)? => return as_one(mdl, body, at),
            _ => {}
        }
    }
    Ok(Value::truth(false, at))
}

fn as_one(mdl: &mut Mdl, forms: &[Value], at: Span) -> Eval {
    if let [form] = forms {
        return Ok(*form);
    }
    let no_variables = mdl.heap.list(Atom::LIST, &[], at)?;
    mdl.heap.form("BIND", &[&[no_variables], forms].concat(), at)
}

/// Gives the part's name and its state until now.
fn advance(mdl: &mut Mdl, name: Value, state: Part) -> Eval<(String, Option<Part>)> {
    let name = name_of(mdl, name)?;
    let before = mdl.definitions.conditions.parts.insert(name.clone(), state);
    Ok((name, before))
}

fn default_definition(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let nothing = Value::truth(false, at);
    match advance(mdl, args[0], Part::Defined(at))? {
        (_, None) => mdl.eval_sequence(&args[1..], nothing),
        (_, Some(Part::Waiting(body, _))) => mdl.eval_sequence(&body, nothing),
        (_, Some(state @ (Part::Delayed(_) | Part::Replaced))) => {
            advance(mdl, args[0], state).map(|_| nothing)
        }
        (name, Some(Part::Defined(first))) => {
            let fault = Diagnostic::error(at, format!("`{name}` has a default already"));
            Err(fault.related(first, "it is here").into())
        }
    }
}

fn replace_definition(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    match advance(mdl, args[0], Part::Replaced)? {
        (_, None) => advance(mdl, args[0], Part::Waiting(args[1..].to_vec(), at)).map(|_| args[0]),
        (_, Some(Part::Delayed(_))) => mdl.eval_sequence(&args[1..], args[0]),
        (name, Some(Part::Defined(default))) => {
            Err(Diagnostic::error(at, format!("it is too late to replace `{name}`"))
                .related(default, "its default has been used here")
                .hint(format!("move this ahead of that, or put `<DELAY-DEFINITION {name}>` there"))
                .into())
        }
        (name, Some(_)) => fail(at, format!("`{name}` is replaced twice")),
    }
}

impl Conditions {
    pub fn start_compiling(&mut self) {
        self.flags
            .entry("IN-ZILCH".into())
            .and_modify(|flag| *flag = Value::truth(true, flag.span));
    }

    /// The parts that the program meant to replace and has not.
    pub fn unfinished(&self) -> Vec<Diagnostic> {
        let faults = self.parts.iter().filter_map(|(name, part)| match *part {
            Part::Delayed(at) => Some((at, format!("no `REPLACE-DEFINITION` of `{name}` follows"))),
            Part::Waiting(_, at) => {
                Some((at, format!("this is ignored: no `DEFAULT-DEFINITION` of `{name}` follows")))
            }
            _ => None,
        });
        let mut faults: Vec<_> =
            faults.map(|(at, message)| Diagnostic::warning(at, message)).collect();
        faults.sort_by_key(|fault| fault.span);
        faults
    }
}
