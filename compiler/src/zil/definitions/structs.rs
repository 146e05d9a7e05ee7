//! `DEFSTRUCT`, which names the elements of a table, vector or list. It defines a macro for each
//! field and one that makes the structure, so a table's fields also work in a routine.

use crate::source::Span;
use crate::zil::mdl::{ANY, Atom, Builtin, Eval, Mdl, Value, fail, fsubr, macro_};

pub const BUILTINS: &[Builtin] = &[
    fsubr("DEFSTRUCT", 2, ANY, define),
    fsubr("SET-DEFSTRUCT-FILE-DEFAULTS", 0, ANY, |mdl, args, at| {
        Options::default().read(mdl, args)?;
        mdl.file.struct_options = args.to_vec();
        Ok(Value::truth(true, at))
    }),
];

// Each of these is given the structure's number.
const ACCESS: Builtin = macro_("a field", 2, ANY, |mdl, args, at| {
    let field = structure(mdl, args[0])?.fields.get(mdl.heap.expect_count(args[1])?).copied();
    match (field, &args[2..]) {
        (Some(field), [structure, value @ ..]) if value.len() < 2 => {
            field.access(mdl, *structure, value, at)
        }
        _ => fail(at, "a field takes a structure, and perhaps a new value"),
    }
});
const MAKE: Builtin = macro_("a constructor", 1, ANY, |mdl, args, at| {
    let structure = structure(mdl, args[0])?.clone();
    let given = structure.arguments(mdl, &args[1..])?;
    structure.make(mdl, given, at)
});
/// Makes the structure from the variables that have the names of its fields.
const MAKE_FROM_VARIABLES: Builtin = fsubr("a constructor", 1, 1, |mdl, args, at| {
    let structure = structure(mdl, args[0])?.clone();
    let fields = structure.fields.iter().map(|field| mdl.local_value(field.name)).collect();
    structure.make(mdl, Given { existing: None, fields }, at)
});

#[derive(Clone)]
pub struct Structure {
    name: Value,
    /// `TABLE`, `VECTOR` or `LIST`.
    base: Atom,
    options: Options,
    fields: Vec<Field>,
}

#[derive(Clone, Default)]
struct Options {
    reader: Option<Value>,
    writer: Option<Value>,
    /// The first index of a structure, or the index of a field.
    offset: Option<i32>,
    /// What comes before the values in the call that makes a table.
    table_flags: Vec<Value>,
    untyped: bool,
    no_usual_constructor: bool,
    /// Each with its list of arguments.
    constructors: Vec<(Value, Value)>,
    printer: Option<Value>,
    default: Option<Value>,
}

#[derive(Clone, Copy)]
struct Field {
    name: Atom,
    reader: Value,
    writer: Value,
    index: i32,
    default: Option<Value>,
    /// Its value in a new structure, if it has no default.
    blank: Value,
}

struct Given {
    /// The structure to fill, in place of a new one.
    existing: Option<Value>,
    fields: Vec<Option<Value>>,
}

fn structure<'m>(mdl: &'m Mdl, number: Value) -> Eval<&'m Structure> {
    let found = mdl.definitions.structures.get(mdl.heap.expect_count(number)?);
    found.map_or_else(|| mdl.heap.mismatch(number, "the number of a structure"), Ok)
}

/// The `NAME` of `'NAME`.
fn key(mdl: &Mdl, value: Value) -> Option<String> {
    mdl.heap.atom_name(mdl.heap.marked(value, Atom::QUOTE)?).map(String::from)
}

impl Options {
    /// Each option is `'KEY` with its values, which may be in round brackets together.
    fn read(&mut self, mdl: &mut Mdl, mut written: &[Value]) -> Eval<()> {
        while let Some((&first, rest)) = written.split_first() {
            let group = if first.kind == Atom::LIST { mdl.heap.items(first)? } else { Vec::new() };
            written = match (key(mdl, first), group.first().and_then(|&head| key(mdl, head))) {
                (Some(key), _) if ["NTH", "PUT", "OFFSET", "START-OFFSET"].contains(&&*key) => {
                    self.set(mdl, &key, &rest[..rest.len().min(1)], first.span)?;
                    &rest[1..]
                }
                (Some(key), _) => self.set(mdl, &key, &[], first.span).map(|()| rest)?,
                (_, Some(key)) => self.set(mdl, &key, &group[1..], first.span).map(|()| rest)?,
                _ => {
                    self.default = Some(first);
                    rest
                }
            };
        }
        Ok(())
    }

    fn set(&mut self, mdl: &mut Mdl, key: &str, values: &[Value], at: Span) -> Eval<()> {
        match (key, values) {
            ("NTH", &[reader]) => self.reader = Some(reader),
            ("PUT", &[writer]) => self.writer = Some(writer),
            ("OFFSET" | "START-OFFSET", &[index]) => {
                let index = mdl.eval(index)?;
                self.offset = Some(mdl.heap.expect_number(index)?);
            }
            ("INIT-ARGS", _) => self.table_flags = values.to_vec(),
            ("NOTYPE", []) => self.untyped = true,
            ("NODECL" | "NONE", []) => {}
            ("CONSTRUCTOR", []) => self.no_usual_constructor = true,
            ("CONSTRUCTOR", &[name, arguments]) => self.constructors.push((name, arguments)),
            ("PRINTTYPE", _) => self.printer = values.first().copied(),
            _ => {
                return fail(
                    at,
                    format!("`DEFSTRUCT` has no option `'{key}` with {} values", values.len()),
                );
            }
        }
        Ok(())
    }
}

fn define(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let head = if args[1].kind == Atom::LIST { mdl.heap.items(args[1])? } else { vec![args[1]] };
    let Some(base @ (Atom::TABLE | Atom::VECTOR | Atom::LIST)) =
        head.first().and_then(|base| base.as_atom())
    else {
        return mdl.heap.mismatch(args[1], "`TABLE`, `VECTOR` or `LIST`");
    };
    let mut options = Options::default();
    options.read(mdl, &[&mdl.file.struct_options[..], &head[1..]].concat())?;
    let mut structure = Structure { name: args[0], base, options, fields: Vec::new() };
    let mut next = structure.options.offset.unwrap_or(if base == Atom::TABLE { 0 } else { 1 });
    for &written in &args[2..] {
        let field = structure.field(mdl, written, &mut next)?;
        structure.fields.push(field);
    }
    if !structure.options.untyped {
        mdl.new_type(args[0], head[0])?;
    }
    if let Some(printer) = structure.options.printer {
        let printer = mdl.heap.form("GVAL", &[printer], at)?;
        let request = mdl.heap.form("PRINTTYPE", &[args[0], printer], at)?;
        mdl.eval(request)?;
    }
    structure.define_macros(mdl, at)?;
    mdl.definitions.structures.push(structure);
    Ok(args[0])
}

impl Structure {
    /// `(NAME TYPE OPTIONS...)`
    fn field(&self, mdl: &mut Mdl, written: Value, next: &mut i32) -> Eval<Field> {
        let (wanted, at) = ("a field: `(NAME TYPE)`", written.span);
        let parts = mdl.heap.expect_list(written, wanted)?;
        let [name, kind, rest @ ..] = &parts[..] else { return mdl.heap.mismatch(written, wanted) };
        let mut own = Options::default();
        own.read(mdl, rest)?;
        let mut named = |name| Value::atom(mdl.heap.intern(name), at);
        let usual = named(if self.base == Atom::TABLE { "GET" } else { "NTH" });
        let reader = own.reader.or(self.options.reader).unwrap_or(usual);
        let writer = own.writer.or(self.options.writer).unwrap_or(named("PUT"));
        let index = own.offset.unwrap_or_else(|| std::mem::replace(next, next.saturating_add(1)));
        let blank = match kind.as_atom() {
            Some(Atom::FIX) => Value::fix(0, at),
            Some(Atom::STRING) => mdl.heap.string("", at)?,
            Some(Atom::LIST) => mdl.heap.list(Atom::LIST, &[], at)?,
            _ => Value::truth(false, at),
        };
        Ok(Field {
            name: mdl.heap.expect_atom(*name)?,
            reader,
            writer,
            index,
            default: own.default,
            blank,
        })
    }

    fn define_macros(&self, mdl: &mut Mdl, at: Span) -> Eval<()> {
        let number = Value::fix(mdl.definitions.structures.len() as i32, at);
        for (field, index) in self.fields.iter().zip(0..) {
            let access = mdl.bound_macro(ACCESS, &[number, Value::fix(index, at)], at)?;
            mdl.globals.insert(field.name, access);
        }
        if !self.options.no_usual_constructor {
            let name = format!("MAKE-{}", mdl.heap.name(mdl.heap.expect_atom(self.name)?));
            let (name, make) = (mdl.atom_named(&name, at)?, mdl.bound_macro(MAKE, &[number], at)?);
            mdl.set_global(name, make)?;
        }
        for &(name, arguments) in &self.options.constructors {
            let make = mdl.builtin(MAKE_FROM_VARIABLES, at);
            let body = mdl.heap.list(Atom::FORM, &[make, number], at)?;
            mdl.define_function(&[name, arguments, body], true, at)?;
        }
        Ok(())
    }

    /// Values in the order of the fields, or pairs of `'FIELD` and a value. The structure's own
    /// name as a key gives the one to fill.
    fn arguments(&self, mdl: &Mdl, mut written: &[Value]) -> Eval<Given> {
        let mut given = Given { existing: None, fields: vec![None; self.fields.len()] };
        let (own_name, mut position) = (mdl.heap.atom_name(self.name).unwrap_or_default(), 0);
        while let Some((&first, rest)) = written.split_first() {
            let (place, value) = match (key(mdl, first), rest.first()) {
                (Some(key), Some(&value)) => {
                    let field =
                        self.fields.iter().position(|field| **mdl.heap.name(field.name) == key);
                    written = &rest[1..];
                    match field {
                        Some(index) => (&mut given.fields[index], value),
                        None if key == own_name => (&mut given.existing, value),
                        None => {
                            return fail(first.span, format!("`{own_name}` has no field `{key}`"));
                        }
                    }
                }
                _ if position == self.fields.len() => {
                    return fail(first.span, format!("`{own_name}` has only {position} fields"));
                }
                _ => {
                    (written, position) = (rest, position + 1);
                    (&mut given.fields[position - 1], first)
                }
            };
            *place = Some(value);
        }
        Ok(given)
    }

    /// `<BIND ((MADE STRUCTURE)) <PUT .MADE INDEX VALUE>... .MADE>`
    fn make(&self, mdl: &mut Mdl, given: Given, at: Span) -> Eval {
        let name = Value::atom(mdl.heap.atoms.intern("MADE", Atom::PACKAGE), at);
        let made = mdl.heap.form("LVAL", &[name], at)?;
        let start = given.existing.map_or_else(|| self.blank(mdl, at), Ok)?;
        let binding = mdl.heap.list(Atom::LIST, &[name, start], at)?;
        let mut forms = vec![mdl.heap.list(Atom::LIST, &[binding], at)?];
        let needs_blanks = given.existing.is_none() && self.base != Atom::TABLE;
        for (field, value) in self.fields.iter().zip(given.fields) {
            if let Some(value) = value.or(field.default).or(needs_blanks.then_some(field.blank)) {
                forms.push(field.access(mdl, made, &[value], at)?);
            }
        }
        forms.push(made);
        mdl.heap.form("BIND", &forms, at)
    }

    fn blank(&self, mdl: &mut Mdl, at: Span) -> Eval {
        let last = self.fields.iter().map(|field| field.index).max().unwrap_or(0);
        let heap = &mut mdl.heap;
        if self.base == Atom::TABLE {
            let size = Value::fix(last.saturating_add(1), at);
            return heap.form("ITABLE", &[&[size], &self.options.table_flags[..]].concat(), at);
        }
        let maker = if self.base == Atom::LIST { "ILIST" } else { "IVECTOR" };
        let plain = heap.form(maker, &[Value::fix(last, at), Value::truth(false, at)], at)?;
        if self.options.untyped { Ok(plain) } else { heap.form("CHTYPE", &[plain, self.name], at) }
    }
}

impl Field {
    fn access(&self, mdl: &mut Mdl, structure: Value, value: &[Value], at: Span) -> Eval {
        let operation = if value.is_empty() { self.reader } else { self.writer };
        let parts = [&[operation, structure, Value::fix(self.index, at)], value].concat();
        mdl.heap.list(Atom::FORM, &parts, at)
    }
}
