//! Types: their primitive types, and the handlers by which a program evaluates, applies or prints
//! one in its own way.

use std::collections::{BTreeMap, HashMap};

use super::{ANY, Atom, Builtin, Data, Eval, Mdl, Value, is_callable, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("TYPE", 1, 1, |_, args, at| Ok(Value::atom(args[0].kind, at))),
    subr("PRIMTYPE", 1, 1, |_, args, at| Ok(Value::atom(args[0].primitive(), at))),
    subr("TYPEPRIM", 1, 1, |mdl, args, at| Ok(Value::atom(mdl.primitive_of(args[0])?, at))),
    subr("TYPE?", 2, ANY, |mdl, args, at| {
        for &kind in &args[1..] {
            if mdl.has_type(args[0], mdl.heap.expect_atom(kind)?) {
                return Ok(kind);
            }
        }
        Ok(Value::truth(false, at))
    }),
    subr("VALID-TYPE?", 1, 1, |mdl, args, at| {
        let known = mdl.types.is_type(mdl.heap.expect_atom(args[0])?);
        Ok(if known { args[0] } else { Value::truth(false, at) })
    }),
    subr("ALLTYPES", 0, 0, |mdl, _, at| {
        let names = mdl.types.primitives.keys().map(|&name| Value::atom(name, at)).collect();
        mdl.heap.vector(Atom::VECTOR, names, at)
    }),
    subr("CHTYPE", 2, 2, |mdl, args, _| mdl.change_type(args[0], args[1])),
    subr("NEWTYPE", 2, 3, |mdl, args, _| {
        let name = mdl.new_type(args[0], args[1])?;
        mdl.declarations.of_types.extend(args.get(2).map(|&pattern| (name, pattern)));
        Ok(args[0])
    }),
    subr("STRUCTURED?", 1, 1, |mdl, args, at| {
        Ok(Value::truth(mdl.heap.split(args[0]).is_ok(), at))
    }),
    subr("APPLICABLE?", 1, 1, |mdl, args, at| Ok(Value::truth(mdl.is_applicable(args[0]), at))),
    subr("EVALTYPE", 1, 2, |mdl, args, at| handler(mdl, Handled::Eval, args, at)),
    subr("APPLYTYPE", 1, 2, |mdl, args, at| handler(mdl, Handled::Apply, args, at)),
    subr("PRINTTYPE", 1, 2, |mdl, args, at| handler(mdl, Handled::Print, args, at)),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Handled {
    Eval,
    Apply,
    Print,
}

pub struct Types {
    primitives: BTreeMap<Atom, Atom>,
    /// A function, or the name of the built-in type to behave like.
    handlers: HashMap<(Handled, Atom), Value>,
}

impl Types {
    pub fn new() -> Self {
        use Atom as A;
        let families: [(Atom, &[Atom]); 6] = [
            (
                A::FIX,
                &[
                    A::WORD,
                    A::CHARACTER,
                    A::BYTE,
                    A::SUBR,
                    A::FSUBR,
                    A::ACTIVATION,
                    A::ENVIRONMENT,
                    A::CHANNEL,
                    A::ASOC,
                ],
            ),
            (A::LIST, &[A::FORM, A::SEGMENT, A::FALSE, A::FUNCTION, A::MACRO, A::SPLICE, A::DECL]),
            (A::VECTOR, &[A::ADECL, A::OFFSET]),
            (A::ATOM, &[A::OBLIST, A::VOC, A::ROUTINE, A::OBJECT, A::GLOBAL, A::CONSTANT]),
            (A::STRING, &[A::SEMI]),
            (A::TABLE, &[]),
        ];
        let members = |(primitive, kinds): (Atom, &[Atom])| {
            kinds.iter().chain([&primitive]).map(|&kind| (kind, primitive)).collect::<Vec<_>>()
        };
        Self {
            primitives: families.into_iter().flat_map(members).collect(),
            handlers: HashMap::new(),
        }
    }

    pub fn is_type(&self, name: Atom) -> bool {
        self.primitives.contains_key(&name)
    }

    pub fn handler(&self, what: Handled, kind: Atom) -> Option<Value> {
        self.has_handlers().then(|| self.handlers.get(&(what, kind)).copied())?
    }

    pub fn has_handlers(&self) -> bool {
        !self.handlers.is_empty()
    }
}

impl Mdl<'_> {
    pub(super) fn primitive_of(&self, kind: Value) -> Eval<Atom> {
        let primitive = self.types.primitives.get(&self.heap.expect_atom(kind)?);
        primitive.map_or_else(|| self.heap.mismatch(kind, "the name of a type"), |&found| Ok(found))
    }

    pub fn new_type(&mut self, name: Value, like: Value) -> Eval<Atom> {
        let (atom, primitive) = (self.heap.expect_atom(name)?, self.primitive_of(like)?);
        if *self.types.primitives.entry(atom).or_insert(primitive) != primitive {
            return self.heap.mismatch(name, "a name that is not yet a type");
        }
        Ok(atom)
    }

    /// `.X` and `,X` are forms, and also answer to `LVAL` and `GVAL`.
    pub(super) fn has_type(&self, value: Value, kind: Atom) -> bool {
        let variable = matches!(kind, Atom::LVAL | Atom::GVAL);
        kind == value.kind || (variable && self.heap.marked(value, kind).is_some())
    }

    pub(super) fn is_applicable(&self, value: Value) -> bool {
        is_callable(value)
            || matches!(value.kind, Atom::FIX | Atom::OFFSET)
            || self.types.handler(Handled::Apply, value.kind).is_some()
    }

    pub fn change_type(&mut self, value: Value, kind: Value) -> Eval {
        let wanted = self.heap.expect_atom(kind)?;
        let variable = self.heap.marked(value, Atom::LVAL).or(self.heap.marked(value, Atom::GVAL));
        match (wanted, variable, value.data) {
            (Atom::ATOM, Some(name), _) => Ok(name),
            (Atom::LVAL | Atom::GVAL, ..) => {
                self.heap.list(Atom::FORM, &[kind, variable.unwrap_or(value)], value.span)
            }
            // A byte or word of a table may hold something that is not yet a number.
            (Atom::BYTE | Atom::WORD, ..) if value.primitive() != Atom::FIX => {
                self.heap.vector(wanted, vec![value], value.span)
            }
            (Atom::TABLE, _, Data::Vector(..)) => {
                let elements = self.heap.items(value)?;
                self.table_of(&elements, value.span)
            }
            _ if self.primitive_of(kind)? == value.primitive() => {
                let changed = value.with_kind(wanted);
                let pattern = self.declarations.of_types.get(&wanted).copied();
                // A type's pattern may start with the type's own name or with its primitive one.
                if !pattern.map_or(Ok(false), |pattern| self.fits(changed, pattern))? {
                    self.enforce(value.with_kind(value.primitive()), pattern)?;
                }
                Ok(changed)
            }
            _ => {
                let wanted = format!("something that can become a {}", self.heap.name(wanted));
                self.heap.mismatch(value, &wanted)
            }
        }
    }
}

fn handler(mdl: &mut Mdl, what: Handled, args: &[Value], at: Span) -> Eval {
    mdl.primitive_of(args[0])?;
    let kind = mdl.heap.expect_atom(args[0])?;
    let Some(&given) = args.get(1) else {
        return Ok(mdl.types.handler(what, kind).unwrap_or(Value::truth(false, at)));
    };
    let inherited = given.as_atom().and_then(|model| mdl.types.handler(what, model));
    let is_standard = given.as_atom().is_some_and(|model| {
        model == kind || (what == Handled::Print && mdl.types.primitives.get(&kind) == Some(&model))
    });
    match inherited {
        None if is_standard => mdl.types.handlers.remove(&(what, kind)),
        _ => mdl.types.handlers.insert((what, kind), inherited.unwrap_or(given)),
    };
    Ok(args[0])
}
