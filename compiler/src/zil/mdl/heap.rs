//! Where atoms and structures live. Nothing is freed, so a list can be any length, or circular,
//! without harm. All work is charged to one budget, which bounds both time and memory.

use std::rc::Rc;

use super::oblists::Atoms;
use super::value::{Atom, CellId, Data, TextId, Value, VectorId};
use super::{Eval, fail};
use crate::ids::IdVec;
use crate::source::{MAX_NESTING, Span};

/// Steps that any program may take.
const BASE_STEPS: usize = 5_000_000;
const STEPS_PER_SOURCE_BYTE: usize = 4;

#[derive(Clone, Copy)]
pub struct Cell {
    pub value: Value,
    pub next: Option<CellId>,
}

pub struct Heap {
    pub atoms: Atoms,
    /// Whether `==?` compares strings by their text, as it does in ZILF.
    pub strings_by_text: bool,
    pub cells: IdVec<CellId, Cell>,
    pub texts: IdVec<TextId, Vec<char>>,
    pub vectors: IdVec<VectorId, Vec<Value>>,
    steps_left: usize,
}

impl Heap {
    pub fn new() -> Self {
        Self {
            atoms: Atoms::new(),
            strings_by_text: false,
            cells: IdVec::default(),
            texts: IdVec::default(),
            vectors: IdVec::default(),
            steps_left: BASE_STEPS,
        }
    }

    pub fn allow_source(&mut self, bytes: usize) {
        self.steps_left += bytes * STEPS_PER_SOURCE_BYTE;
    }

    pub fn spend(&mut self, steps: usize, at: Span) -> Eval<()> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.is_spent() {
            return fail(
                at,
                "this evaluation does not end: it was stopped after millions of steps",
            );
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// One of the language's own names.
    pub fn intern(&mut self, name: &str) -> Atom {
        self.atoms.intern(name, Atom::ROOT)
    }

    pub fn name(&self, atom: Atom) -> &Rc<str> {
        self.atoms.name(atom)
    }

    pub fn atom_name(&self, value: Value) -> Option<&str> {
        value.as_atom().map(|atom| &**self.name(atom))
    }

    /// `<HEAD ARGUMENTS...>`, where the head is one of the language's own names.
    pub fn form(&mut self, head: &str, arguments: &[Value], at: Span) -> Eval {
        let head = Value::atom(self.intern(head), at);
        self.list(Atom::FORM, &[&[head], arguments].concat(), at)
    }

    /// A list or vector of the same type as `model`.
    pub fn rebuilt(&mut self, model: Value, items: Vec<Value>) -> Eval {
        match model.data {
            Data::Vector(..) => self.vector(model.kind, items, model.span),
            _ => self.list(model.kind, &items, model.span),
        }
    }

    pub fn string(&mut self, text: &str, at: Span) -> Eval {
        self.spend(text.len(), at)?;
        let id = self.texts.push(text.chars().collect());
        Ok(Value::new(Atom::STRING, Data::Text(id, 0), at))
    }

    pub fn vector(&mut self, kind: Atom, items: Vec<Value>, at: Span) -> Eval {
        self.spend(items.len(), at)?;
        Ok(Value::new(kind, Data::Vector(self.vectors.push(items), 0), at))
    }

    pub fn list(&mut self, kind: Atom, items: &[Value], at: Span) -> Eval {
        Ok(self.list_onto(items, None, at)?.with_kind(kind))
    }

    /// A list of `items` that goes on into the cells at `tail`, sharing them.
    pub fn list_onto(&mut self, items: &[Value], tail: Option<CellId>, at: Span) -> Eval {
        self.spend(items.len(), at)?;
        let first = items
            .iter()
            .rev()
            .fold(tail, |next, &value| Some(self.cells.push(Cell { value, next })));
        Ok(Value::new(Atom::LIST, Data::List(first), at))
    }

    /// The text of a string.
    pub fn text(&mut self, value: Value) -> Eval<String> {
        let Data::Text(id, from) = value.data else {
            return self.mismatch(value, "a string");
        };
        self.spend(self.texts[id].len() - from as usize, value.span)?;
        Ok(self.texts[id][from as usize..].iter().collect())
    }

    /// The first element of a structure and the rest of it, unless it is empty.
    pub fn split(&self, value: Value) -> Eval<Option<(Value, Value)>> {
        let parts = match value.data {
            Data::List(first) => first.map(|cell| {
                let Cell { value, next } = self.cells[cell];
                (value, Data::List(next))
            }),
            Data::Text(id, at) => (self.texts[id].get(at as usize))
                .map(|&c| (Value::character(c, value.span), Data::Text(id, at + 1))),
            Data::Vector(id, at) => {
                self.vectors[id].get(at as usize).map(|&item| (item, Data::Vector(id, at + 1)))
            }
            _ => return self.mismatch(value, "a list, vector or string"),
        };
        Ok(parts.map(|(first, rest)| (first, Value::new(value.primitive(), rest, value.span))))
    }

    /// Every element of a structure.
    pub fn items(&mut self, structure: Value) -> Eval<Vec<Value>> {
        let (mut items, mut rest) = (Vec::new(), structure);
        while let Some((first, after)) = self.split(rest)? {
            if matches!(structure.data, Data::List(_)) && items.len() > self.cells.len() {
                return fail(structure.span, "this list is circular, so it has no end");
            }
            items.push(first);
            rest = after;
        }
        self.spend(items.len(), structure.span)?;
        Ok(items)
    }

    /// The `X` of `.X`, `,X` or `'X`, where `marker` is `LVAL`, `GVAL` or `QUOTE`.
    pub fn marked(&self, value: Value, marker: Atom) -> Option<Value> {
        let (Atom::FORM, Data::List(Some(first))) = (value.kind, value.data) else {
            return None;
        };
        let (head, operand) = (self.cells[first], self.cells[self.cells[first].next?]);
        (head.value.as_atom() == Some(marker) && operand.next.is_none()).then_some(operand.value)
    }

    /// `==?`. Two references to one variable count as the same, as in Infocom's later MDL.
    pub fn identical(&self, a: Value, b: Value) -> bool {
        let variable = |value, marker| self.marked(value, marker).and_then(Value::as_atom);
        let same = |marker| variable(a, marker).is_some_and(|x| Some(x) == variable(b, marker));
        let same_data = match (a.data, b.data) {
            (Data::Text(x, i), Data::Text(y, j)) if self.strings_by_text => {
                self.texts[x][i as usize..] == self.texts[y][j as usize..]
            }
            (x, y) => x == y,
        };
        (a.kind == b.kind && same_data) || same(Atom::LVAL) || same(Atom::GVAL)
    }

    /// `=?`.
    pub fn equal(&mut self, a: Value, b: Value) -> Eval<bool> {
        let mut pending = vec![(a, b, 0)];
        while let Some((a, b, depth)) = pending.pop() {
            self.spend(1, a.span)?;
            if self.identical(a, b) {
                continue;
            }
            let structured = |value: Value| {
                matches!(value.data, Data::List(_) | Data::Text(..) | Data::Vector(..))
            };
            if a.kind != b.kind || !structured(a) || !structured(b) {
                return Ok(false);
            }
            if depth > MAX_NESTING {
                return fail(a.span, format!("this structure nests more than {MAX_NESTING} deep"));
            }
            match (self.split(a)?, self.split(b)?) {
                (None, None) => {}
                (Some((x, xs)), Some((y, ys))) => {
                    pending.extend([(xs, ys, depth), (x, y, depth + 1)]);
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    pub fn mismatch<T>(&self, value: Value, wanted: &str) -> Eval<T> {
        fail(value.span, format!("expected {wanted}, found `{}`", self.excerpt(value)))
    }

    pub fn expect_atom(&self, value: Value) -> Eval<Atom> {
        value.as_atom().map_or_else(|| self.mismatch(value, "a name"), Ok)
    }

    pub fn expect_number(&self, value: Value) -> Eval<i32> {
        match value.data {
            Data::Word(number) => Ok(number),
            _ => self.mismatch(value, "a number"),
        }
    }

    pub fn expect_count(&self, value: Value) -> Eval<usize> {
        let count = usize::try_from(self.expect_number(value)?);
        count.or_else(|_| self.mismatch(value, "a number that is not negative"))
    }

    /// The elements of a value written in round brackets.
    pub fn expect_list(&mut self, value: Value, wanted: &str) -> Eval<Vec<Value>> {
        if value.kind == Atom::LIST { self.items(value) } else { self.mismatch(value, wanted) }
    }
}
