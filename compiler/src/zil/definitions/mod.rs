//! The built-ins that define a story. They only record what they are given, since a definition
//! may use names that come later.

mod flags;
mod header;
mod settings;
mod structs;
mod tables;
mod tell;

use std::collections::HashMap;
use std::rc::Rc;

pub use settings::names as setting_names;
use tables::TableDefinition;

use super::mdl::{ANY, Atom, Builtin, Data, Eval, Mdl, TableRef, Value};
use super::mdl::{fsubr, is_callable, macro_, subr};
use super::settings::Settings;
use super::tree::{Declared, Name, Part};
use super::world::NUMBERS;
use crate::diagnostic::Diagnostic;
use crate::ids::IdVec;
use crate::source::Span;

pub const BUILTINS: &[&[Builtin]] = &[
    NAMED,
    DECLARATIONS,
    flags::BUILTINS,
    header::BUILTINS,
    settings::BUILTINS,
    structs::BUILTINS,
    tables::BUILTINS,
    tell::BUILTINS,
];

const NAMED: &[Builtin] = &[
    fsubr("ROUTINE", 2, ANY, routine),
    fsubr("OBJECT", 1, ANY, |mdl, args, at| object(mdl, args, false, at)),
    fsubr("ROOM", 1, ANY, |mdl, args, at| object(mdl, args, true, at)),
    fsubr("GLOBAL", 2, 4, |mdl, args, at| variable(mdl, args, Body::Global, at)),
    fsubr("CONSTANT MSETG", 2, 2, |mdl, args, at| variable(mdl, args, Body::Constant, at)),
    fsubr("DEFINE", 3, ANY, |mdl, args, at| match mdl.file.mdl_zil {
        true => routine(mdl, args, at),
        false => mdl.define_function(args, false, at),
    }),
    subr("SETG", 2, 2, |mdl, args, at| {
        settings::check(mdl, args[0], args[1])?;
        match mdl.file.mdl_zil {
            true => add_variable(mdl, args[0], args[1], Body::Global, at),
            false => mdl.set_global(args[0], args[1]),
        }
    }),
    subr("BIT-SYNONYM", 1, ANY, |mdl, args, at| {
        for &other in &args[1..] {
            add_variable(mdl, other, args[0], Body::Constant, at)?;
        }
        Ok(args[0])
    }),
    fsubr("DEFINE-GLOBALS", 1, ANY, define_globals),
    subr("MAKE-GVAL", 1, 1, |mdl, args, at| mdl.heap.form("GVAL", args, at)),
    subr("MAKE-LVAL", 1, 1, |mdl, args, at| mdl.heap.form("LVAL", args, at)),
];

const DECLARATIONS: &[Builtin] = &[
    subr("DIRECTIONS", 1, ANY, |mdl, args, at| declare(mdl, Declared::Directions, args, at)),
    subr("SYNTAX", 3, ANY, |mdl, args, at| declare(mdl, Declared::Syntax, args, at)),
    subr("BUZZ", 1, ANY, |mdl, args, at| declare(mdl, Declared::Buzz, args, at)),
    subr("SYNONYM", 1, ANY, |mdl, args, at| declare(mdl, Declared::Synonyms(None), args, at)),
    subr("VERB-SYNONYM", 1, ANY, |mdl, args, at| synonyms(mdl, Part::Verb, args, at)),
    subr("PREP-SYNONYM", 1, ANY, |mdl, args, at| synonyms(mdl, Part::Preposition, args, at)),
    subr("ADJ-SYNONYM", 1, ANY, |mdl, args, at| synonyms(mdl, Part::Adjective, args, at)),
    subr("DIR-SYNONYM", 1, ANY, |mdl, args, at| synonyms(mdl, Part::Direction, args, at)),
    subr("ORDER-FLAGS?", 2, ANY, |mdl, args, at| match mdl.heap.atom_name(args[0]) {
        Some("LAST") => declare(mdl, Declared::HighFlags, &args[1..], at),
        _ => mdl.heap.mismatch(args[0], "`LAST`"),
    }),
    subr("VOC", 1, 2, |mdl, args, at| {
        let spelling = mdl.heap.text(args[0])?;
        declare(mdl, Declared::Word, args, at)?;
        Ok(Value::new(Atom::VOC, Data::Atom(mdl.heap.atoms.intern(&spelling, Atom::VOC)), at))
    }),
    fsubr("PROPDEF", 2, ANY, |mdl, args, at| {
        let mut parts = args.to_vec();
        parts[0] = mdl.eval(args[0])?;
        parts[1] = mdl.within_data(|mdl| mdl.eval(args[1]))?;
        declare(mdl, Declared::Property, &parts, at)
    }),
];

/// What `DEFINE-GLOBALS` makes of each name, which it is given.
const GLOBAL_ACCESS: Builtin = macro_("a global", 1, 2, |mdl, args, at| {
    mdl.heap.form(if args.len() == 1 { "GVAL" } else { "SETG" }, args, at)
});

/// Sets what every program starts with.
pub fn start(mdl: &mut Mdl, at: Span) -> Eval<()> {
    let version = mdl.heap.string(concat!("arcc ", env!("CARGO_PKG_VERSION")), at)?;
    let truth = Value::truth(true, at);
    for (name, value) in [("ZILCH", truth), ("PREDGEN", truth), ("ZIL-VERSION", version)] {
        mdl.globals.insert(mdl.heap.intern(name), value);
    }
    for (name, value) in NUMBERS {
        mdl.globals.insert(mdl.heap.intern(name), Value::fix(value.into(), at));
    }
    flags::add_standard(mdl, at)?;
    tell::add_standard(mdl, at)
}

/// Comes between the last form of the program and the expansion of its routines.
pub fn finish(mdl: &mut Mdl) -> Eval<()> {
    mdl.diagnostics.extend(mdl.definitions.conditions.unfinished());
    mdl.definitions.conditions.start_compiling();
    settings::finish(mdl)
}

#[derive(Clone)]
pub enum Body {
    /// The argument list and the forms, unevaluated.
    Routine(Vec<Value>),
    Object {
        is_room: bool,
        properties: Vec<Value>,
    },
    Global(Value),
    Constant(Value),
}

#[derive(Clone)]
pub struct Definition {
    pub name: Atom,
    /// Of the name, and of the whole form.
    pub span: Span,
    pub extent: Span,
    pub body: Body,
}

#[derive(Default)]
pub struct Definitions {
    pub settings: Settings,
    /// In the order of the source.
    pub named: Vec<Definition>,
    positions: HashMap<Atom, usize>,
    /// For each spelling, the atom that has it as its name in the story.
    owners: HashMap<Rc<str>, Atom>,
    /// The name and the value of each `DEFINE` and `DEFMAC`.
    pub functions: Vec<(Value, Value)>,
    pub declarations: Vec<(Declared, Vec<Value>, Span)>,
    pub tables: IdVec<TableRef, TableDefinition>,
    conditions: flags::Conditions,
    structures: Vec<structs::Structure>,
    tokens: tell::Tokens,
}

impl Definitions {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn body(&self, name: Atom) -> Option<&Body> {
        self.positions.get(&name).map(|&at| &self.named[at].body)
    }

    pub fn defines(&self, name: Atom) -> bool {
        self.positions.contains_key(&name)
    }

    /// The name of the built-in that defines such a thing.
    pub fn kind_of(&self, name: Atom) -> Option<Atom> {
        self.body(name).map(|body| match body {
            Body::Routine(_) => Atom::ROUTINE,
            Body::Object { .. } => Atom::OBJECT,
            Body::Global(_) => Atom::GLOBAL,
            Body::Constant(_) => Atom::CONSTANT,
        })
    }

    /// A constant's value, or a global's first.
    pub fn value_of(&self, name: Atom) -> Option<Value> {
        match self.body(name)? {
            Body::Global(value) | Body::Constant(value) => Some(*value),
            _ => None,
        }
    }
}

impl Mdl<'_> {
    /// A story has one namespace, in which an atom goes by its spelling. If two that are spelled
    /// alike are both defined, the one that belongs to a package gets a longer name.
    pub fn story_name(&self, atom: Atom) -> Name {
        let name = self.heap.name(atom);
        match self.definitions.positions.get(&atom) {
            Some(position) if self.definitions.owners.get(name) != Some(&atom) => {
                let home = self.heap.atoms.home(atom).map(|home| self.heap.name(home));
                format!("{name}!-{}", home.map_or(position.to_string(), |home| home.to_string()))
                    .into()
            }
            // Infocom's assembler did not see a space that ends a name.
            _ if name.len() > 1 && name.ends_with(' ') => name.trim_end().into(),
            _ => name.clone(),
        }
    }
}

/// A definition's name, which a macro may compute.
fn name(mdl: &mut Mdl, written: Value) -> Eval {
    let name = mdl.eval(written)?;
    mdl.heap.expect_atom(name).map(|_| name)
}

fn define(mdl: &mut Mdl, written: Value, body: Body, extent: Span) -> Eval {
    let name = mdl.heap.expect_atom(written)?;
    let definition = Definition { name, span: written.span, extent, body };
    let Some(&position) = mdl.definitions.positions.get(&name) else {
        mdl.definitions.positions.insert(name, mdl.definitions.named.len());
        mdl.definitions.named.push(definition);
        let owner = mdl.definitions.owners.entry(mdl.heap.name(name).clone()).or_insert(name);
        if mdl.heap.atoms.home(name) == Some(Atom::INITIAL) {
            *owner = name;
        }
        return Ok(written);
    };
    let earlier = mdl.definitions.named[position].clone();
    let repeated = match (&earlier.body, &definition.body) {
        (Body::Constant(old), Body::Constant(new)) => mdl.heap.equal(*old, *new)?,
        _ => false,
    };
    if !repeated && !mdl.local_named("REDEFINE").is_some_and(Value::is_true) {
        let message = format!("`{}` is defined twice", mdl.heap.name(name));
        return Err(Diagnostic::error(written.span, message)
            .related(earlier.span, "the first definition is here")
            .hint("after `<SET REDEFINE T>`, a later definition replaces an earlier one")
            .into());
    }
    mdl.definitions.named[position] = definition;
    Ok(written)
}

fn routine(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let written = name(mdl, args[0])?;
    mdl.parameters(&args[1..], at)?;
    let atom = mdl.heap.expect_atom(written)?;
    // A routine replaces a macro of the same name, such as one of the standard ones.
    if mdl.globals.get(&atom).is_some_and(|value| value.kind == Atom::MACRO) {
        mdl.globals.remove(&atom);
    }
    define(mdl, written, Body::Routine(args[1..].to_vec()), at)
}

fn object(mdl: &mut Mdl, args: &[Value], is_room: bool, at: Span) -> Eval {
    let written = name(mdl, args[0])?;
    let properties = mdl.within_data(|mdl| mdl.eval_all(&args[1..]))?;
    define(mdl, written, Body::Object { is_room, properties }, at)
}

fn variable(mdl: &mut Mdl, args: &[Value], body: fn(Value) -> Body, at: Span) -> Eval {
    let written = name(mdl, args[0])?;
    // What may follow the value is a type.
    if let Some(extra) = args[2..].iter().find(|extra| extra.kind == Atom::FIX) {
        let fault = Diagnostic::error(extra.span, "a global holds one value");
        return Err(fault.hint("put several in a `<TABLE ...>`").into());
    }
    let value = mdl.within_data(|mdl| mdl.eval(args[1]))?;
    add_variable(mdl, written, value, body, at)
}

fn add_variable(
    mdl: &mut Mdl,
    name: Value,
    value: Value,
    body: fn(Value) -> Body,
    at: Span,
) -> Eval {
    settings::check(mdl, name, value)?;
    let atom = mdl.heap.expect_atom(name)?;
    // Only the finished story has this value, so until then the name stands for itself.
    let is_filled_in =
        &**mdl.heap.name(atom) == "LAST-OBJECT" && matches!(body(value), Body::Constant(_));
    if is_filled_in {
        return mdl.set_global(name, name);
    }
    define(mdl, name, body(value), at)?;
    // Macros see the value too, unless that would cost them a function such as `LENGTH`.
    if !mdl.globals.get(&atom).copied().is_some_and(is_callable) {
        mdl.globals.insert(atom, value);
    }
    Ok(value)
}

/// `<DEFINE-GLOBALS GROUP (NAME BYTE VALUE)...>`, where the size and the value are optional.
fn define_globals(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    for &written in &args[1..] {
        let wanted = "a global: `(NAME VALUE)`";
        let mut parts = mdl.heap.expect_list(written, wanted)?;
        parts.retain(|part| !matches!(part.as_atom(), Some(Atom::BYTE | Atom::WORD)));
        let (name, value) = match parts[..] {
            [name] => (name, Value::truth(false, at)),
            [name, value] => (name, mdl.within_data(|mdl| mdl.eval(value))?),
            _ => return mdl.heap.mismatch(written, wanted),
        };
        let name = mdl.undeclared(name)?;
        let access = mdl.bound_macro(GLOBAL_ACCESS, &[name], written.span)?;
        mdl.set_global(name, access)?;
        add_variable(mdl, name, value, Body::Global, written.span)?;
    }
    Ok(args[0])
}

fn synonyms(mdl: &mut Mdl, part: Part, words: &[Value], at: Span) -> Eval {
    declare(mdl, Declared::Synonyms(Some(part)), words, at)
}

fn declare(mdl: &mut Mdl, kind: Declared, parts: &[Value], at: Span) -> Eval {
    mdl.definitions.declarations.push((kind, parts.to_vec(), at));
    Ok(parts[0])
}
