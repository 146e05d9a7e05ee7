//! Built-ins that make, read and change lists, vectors and strings.

use super::{ANY, Atom, Builtin, Data, Eval, Mdl, Value, fail, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("LIST", 0, ANY, |mdl, args, at| mdl.heap.list(Atom::LIST, args, at)),
    subr("FORM", 0, ANY, |mdl, args, at| mdl.heap.list(Atom::FORM, args, at)),
    subr("VECTOR UVECTOR TUPLE", 0, ANY, vector),
    subr("STRING", 0, ANY, string),
    subr("ILIST", 1, 2, |mdl, args, at| {
        let items = repeated(mdl, args, Value::fix(0, at))?;
        mdl.heap.list(Atom::LIST, &items, at)
    }),
    subr("IVECTOR IUVECTOR", 1, 2, |mdl, args, at| {
        let items = repeated(mdl, args, Value::fix(0, at))?;
        vector(mdl, &items, at)
    }),
    subr("ISTRING", 1, 2, |mdl, args, at| {
        let items = repeated(mdl, args, Value::character(' ', at))?;
        string(mdl, &items, at)
    }),
    subr("CONS", 2, 2, |mdl, args, at| match args[1].data {
        Data::List(tail) => mdl.heap.list_onto(&args[..1], tail, at),
        _ => mdl.heap.mismatch(args[1], "a list"),
    }),
    subr("EMPTY?", 1, 1, |mdl, args, at| Ok(Value::truth(mdl.heap.split(args[0])?.is_none(), at))),
    subr("LENGTH", 1, 1, |mdl, args, at| Ok(Value::fix(mdl.heap.items(args[0])?.len() as i32, at))),
    subr("LENGTH?", 2, 2, length_at_most),
    subr("NTH", 1, 2, |mdl, args, at| mdl.nth(args[0], second_or_one(args, at), at)),
    subr("PUT", 3, 3, |mdl, args, at| mdl.put(args[0], args[1], args[2], at)),
    subr("REST ZREST", 1, 2, |mdl, args, at| {
        let count = mdl.heap.expect_count(second_or_one(args, at))?;
        mdl.rest(args[0], count, at)
    }),
    subr("BACK", 1, 2, |mdl, args, at| {
        let count = mdl.heap.expect_count(second_or_one(args, at))?;
        back(mdl, args[0], Some(count as u32), at)
    }),
    subr("TOP", 1, 1, |mdl, args, at| back(mdl, args[0], None, at)),
    subr("PUTREST", 2, 2, |mdl, args, _| match (args[0].data, args[1].data) {
        (Data::List(Some(cell)), Data::List(tail)) => {
            mdl.heap.cells[cell].next = tail;
            Ok(args[0])
        }
        (Data::List(Some(_)), _) => mdl.heap.mismatch(args[1], "a list"),
        _ => mdl.heap.mismatch(args[0], "a list that is not empty"),
    }),
    subr("MEMQ", 2, 2, |mdl, args, at| member(mdl, args, false, at)),
    subr("MEMBER", 2, 2, |mdl, args, at| member(mdl, args, true, at)),
    subr("SUBSTRUC", 1, 4, substructure),
    subr("GROW", 3, 3, grow),
];

impl Mdl<'_> {
    fn rest(&mut self, structure: Value, count: usize, at: Span) -> Eval {
        if let Data::Table(table, offset) = structure.data {
            let rest = Data::Table(table, offset.saturating_add(count as i32));
            return Ok(Value::new(Atom::TABLE, rest, structure.span));
        }
        let mut rest = structure.with_kind(structure.primitive());
        for _ in 0..count {
            self.heap.spend(1, at)?;
            match self.heap.split(rest)? {
                Some((_, after)) => rest = after,
                None => return self.too_short(structure, count, at),
            }
        }
        Ok(rest)
    }

    fn too_short<T>(&self, structure: Value, count: usize, at: Span) -> Eval<T> {
        fail(at, format!("`{}` has no element {count}", self.heap.excerpt(structure)))
    }

    /// What is left of `structure` from its element `index`, and that element.
    fn locate(&mut self, structure: Value, index: Value, at: Span) -> Eval<(Value, Value)> {
        let index = match (index.kind, self.heap.split(index)) {
            (Atom::OFFSET, Ok(Some((index, _)))) => index,
            _ => index,
        };
        let index = self.heap.expect_count(index)?;
        if index > 0 {
            let rest = self.rest(structure, index - 1, at)?;
            if let Some((element, _)) = self.heap.split(rest)? {
                return Ok((rest, element));
            }
        }
        self.too_short(structure, index, at)
    }

    pub(super) fn nth(&mut self, structure: Value, index: Value, at: Span) -> Eval {
        Ok(self.locate(structure, index, at)?.1)
    }

    pub(super) fn put(&mut self, structure: Value, index: Value, value: Value, at: Span) -> Eval {
        if structure.primitive() == Atom::TABLE {
            return self.put_in_table(&[structure, index, value], false, at);
        }
        match (self.locate(structure, index, at)?.0.data, value.as_char()) {
            (Data::List(Some(cell)), _) => self.heap.cells[cell].value = value,
            (Data::Vector(id, index), _) => self.heap.vectors[id][index as usize] = value,
            (Data::Text(id, index), Some(c)) => self.heap.texts[id][index as usize] = c,
            _ => return self.heap.mismatch(value, "a character"),
        }
        Ok(structure)
    }
}

fn second_or_one(args: &[Value], at: Span) -> Value {
    args.get(1).copied().unwrap_or(Value::fix(1, at))
}

fn vector(mdl: &mut Mdl, items: &[Value], at: Span) -> Eval {
    mdl.heap.vector(Atom::VECTOR, items.to_vec(), at)
}

fn string(mdl: &mut Mdl, parts: &[Value], at: Span) -> Eval {
    let mut text = String::new();
    for &part in parts {
        match part.as_char() {
            Some(character) => text.push(character),
            None => text += &mdl.heap.text(part)?,
        }
    }
    mdl.heap.string(&text, at)
}

/// The second argument is evaluated anew for each element.
fn repeated(mdl: &mut Mdl, args: &[Value], default: Value) -> Eval<Vec<Value>> {
    let count = mdl.heap.expect_count(args[0])?;
    mdl.heap.spend(count, default.span)?;
    (0..count).map(|_| mdl.eval(args.get(1).copied().unwrap_or(default))).collect()
}

/// The length, or false if it is more than the second argument.
fn length_at_most(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let mut rest = args[0];
    for length in 0..=mdl.heap.expect_number(args[1])? {
        mdl.heap.spend(1, at)?;
        match mdl.heap.split(rest)? {
            Some((_, after)) => rest = after,
            None => return Ok(Value::fix(length, at)),
        }
    }
    Ok(Value::truth(false, at))
}

/// Undoes `count` steps of `REST`, or all of them.
fn back(mdl: &mut Mdl, structure: Value, count: Option<u32>, at: Span) -> Eval {
    let earlier = |from: u32| from.checked_sub(count.unwrap_or(from));
    let data = match structure.data {
        Data::Text(id, from) => earlier(from).map(|from| Data::Text(id, from)),
        Data::Vector(id, from) => earlier(from).map(|from| Data::Vector(id, from)),
        Data::Table(id, from) => earlier(from as u32).map(|from| Data::Table(id, from as i32)),
        _ => return mdl.heap.mismatch(structure, "a vector, string or table"),
    };
    match data {
        Some(data) => Ok(Value::new(structure.primitive(), data, at)),
        None => fail(at, "this goes back past the first element"),
    }
}

/// What is left of the structure from the first match. `MEMBER` also finds a string in a string.
fn member(mdl: &mut Mdl, args: &[Value], by_content: bool, at: Span) -> Eval {
    let (sought, mut rest) = (args[0], args[1]);
    if by_content && sought.kind == Atom::STRING && rest.kind == Atom::STRING {
        let (needle, text) = (mdl.heap.text(sought)?, mdl.heap.text(rest)?);
        return match text.find(&needle) {
            Some(found) => mdl.rest(rest, text[..found].chars().count(), at),
            None => Ok(Value::truth(false, at)),
        };
    }
    while let Some((first, after)) = mdl.heap.split(rest)? {
        mdl.heap.spend(1, at)?;
        if mdl.heap.identical(sought, first) || (by_content && mdl.heap.equal(sought, first)?) {
            return Ok(rest.with_kind(rest.primitive()));
        }
        rest = after;
    }
    Ok(Value::truth(false, at))
}

/// A copy of part of a structure: the elements to skip, how many to take, and where to put them.
fn substructure(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let items = mdl.heap.items(args[0])?;
    let start = args.get(1).map_or(Ok(0), |&value| mdl.heap.expect_count(value))?;
    let end = match args.get(2) {
        Some(&count) => start + mdl.heap.expect_count(count)?,
        None => items.len(),
    };
    let Some(part) = items.get(start..end) else {
        return mdl.too_short(args[0], start.max(end), at);
    };
    if let Some(&target) = args.get(3) {
        for (&item, index) in part.iter().zip(1..) {
            mdl.put(target, Value::fix(index, at), item, at)?;
        }
        return Ok(target);
    }
    match args[0].primitive() {
        Atom::STRING => string(mdl, part, at),
        Atom::VECTOR => vector(mdl, part, at),
        _ => mdl.heap.list(Atom::LIST, part, at),
    }
}

/// Adds elements to the end of a vector, and to its start. Growing at the start makes a copy.
fn grow(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let Data::Vector(id, _) = args[0].data else { return mdl.heap.mismatch(args[0], "a vector") };
    let (after, before) = (mdl.heap.expect_count(args[1])?, mdl.heap.expect_count(args[2])?);
    mdl.heap.spend(before + after, at)?;
    let blanks = |count| vec![Value::truth(false, at); count];
    mdl.heap.vectors[id].extend(blanks(after));
    if before == 0 {
        return Ok(args[0]);
    }
    let items = [blanks(before), mdl.heap.items(args[0])?].concat();
    mdl.heap.vector(args[0].kind, items, at)
}
