//! Atoms, and the oblists that hold them. One name can be a different atom in each oblist, and the
//! reader searches those in `.OBLIST`. An oblist goes by the atom that names it.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Atom, Builtin, Data, Eval, Mdl, Value, fail, subr};
use crate::ids::IdVec;
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("ROOT", 0, 0, |_, _, at| Ok(Value::oblist(Atom::ROOT, at))),
    subr("MOBLIST", 1, 2, |mdl, args, at| {
        let name = mdl.heap.expect_atom(args[0])?;
        mdl.heap.atoms.oblists.entry(name).or_default();
        Ok(Value::oblist(name, at))
    }),
    subr("OBLIST?", 1, 1, |mdl, args, at| {
        let home = mdl.heap.atoms.home(mdl.heap.expect_atom(args[0])?);
        Ok(home.map_or(Value::truth(false, at), |home| Value::oblist(home, at)))
    }),
    subr("ATOM", 1, 1, |mdl, args, at| {
        let name = mdl.heap.text(args[0])?;
        Ok(Value::atom(mdl.heap.atoms.fresh(&name), at))
    }),
    subr("LOOKUP", 2, 2, |mdl, args, at| {
        Ok(lookup(mdl, args)?.map_or(Value::truth(false, at), |atom| Value::atom(atom, at)))
    }),
    subr("INSERT", 2, 2, |mdl, args, at| Ok(Value::atom(insert(mdl, args[0], args[1])?, at))),
    subr("REMOVE", 1, 2, |mdl, args, at| {
        let atom = match args {
            [atom] => Some(mdl.heap.expect_atom(*atom)?),
            _ => lookup(mdl, args)?,
        };
        let atom = atom.filter(|&atom| mdl.heap.atoms.home(atom).is_some());
        atom.inspect(|&atom| mdl.heap.atoms.rehome(atom, None));
        Ok(atom.map_or(Value::truth(false, at), |atom| Value::atom(atom, at)))
    }),
    subr("LINK", 3, 3, |mdl, args, _| {
        let atom = insert(mdl, args[1], args[2])?;
        mdl.notation.links.insert(atom, args[0]);
        Ok(args[0])
    }),
    subr("BLOCK", 1, 1, |mdl, args, at| {
        mdl.oblists_in(args[0])?;
        mdl.open_block(args[0], at)
    }),
    subr("ENDBLOCK ENDPACKAGE END-DEFINITIONS ENDSECTION", 0, 0, |mdl, _, at| {
        let Some(outer) = mdl.blocks.pop() else {
            return fail(at, "there is no `BLOCK`, `PACKAGE` or `DEFINITIONS` for this to end");
        };
        mdl.locals.insert(Atom::OBLIST, outer);
        Ok(outer)
    }),
];

struct Entry {
    name: Rc<str>,
    home: Option<Atom>,
}

pub struct Atoms {
    entries: IdVec<Atom, Entry>,
    oblists: HashMap<Atom, HashMap<Rc<str>, Atom>>,
}

impl Atoms {
    pub fn new() -> Self {
        let mut atoms = Self { entries: IdVec::default(), oblists: HashMap::new() };
        for name in Atom::KNOWN {
            atoms.intern(name, Atom::ROOT);
        }
        atoms.oblists.entry(Atom::INITIAL).or_default();
        atoms
    }

    pub fn name(&self, atom: Atom) -> &Rc<str> {
        &self.entries[atom].name
    }

    pub fn home(&self, atom: Atom) -> Option<Atom> {
        self.entries[atom].home
    }

    pub fn is_oblist(&self, name: Atom) -> bool {
        self.oblists.contains_key(&name)
    }

    pub fn find(&self, name: &str, oblist: Atom) -> Option<Atom> {
        self.oblists.get(&oblist)?.get(name).copied()
    }

    pub fn find_along(&self, name: &str, path: &[Atom]) -> Option<Atom> {
        path.iter().find_map(|&oblist| self.find(name, oblist))
    }

    pub fn intern(&mut self, name: &str, oblist: Atom) -> Atom {
        self.find(name, oblist).unwrap_or_else(|| {
            let atom = self.fresh(name);
            self.rehome(atom, Some(oblist));
            atom
        })
    }

    /// A name that no oblist of `path` has goes into the first.
    pub fn intern_along(&mut self, name: &str, path: &[Atom]) -> Atom {
        let first = path.first().copied().unwrap_or(Atom::INITIAL);
        self.find_along(name, path).unwrap_or_else(|| self.intern(name, first))
    }

    fn fresh(&mut self, name: &str) -> Atom {
        self.entries.push(Entry { name: name.into(), home: None })
    }

    pub fn rehome(&mut self, atom: Atom, home: Option<Atom>) {
        let entry = &mut self.entries[atom];
        if let Some(old) = std::mem::replace(&mut entry.home, home) {
            self.oblists.entry(old).or_default().remove(&entry.name);
        }
        if let Some(home) = home {
            self.oblists.entry(home).or_default().insert(entry.name.clone(), atom);
        }
    }
}

impl Mdl<'_> {
    /// The oblists that the reader searches, in order.
    pub fn path(&mut self) -> Eval<Vec<Atom>> {
        match self.locals.get(&Atom::OBLIST) {
            Some(&path) => self.oblists_in(path),
            None => Ok(vec![Atom::INITIAL, Atom::ROOT]),
        }
    }

    /// One oblist, or a list of them.
    pub(super) fn oblists_in(&mut self, path: Value) -> Eval<Vec<Atom>> {
        let items = if path.kind == Atom::OBLIST { vec![path] } else { self.heap.items(path)? };
        items.into_iter().map(|item| self.expect_oblist(item)).collect()
    }

    fn expect_oblist(&self, value: Value) -> Eval<Atom> {
        match (value.kind, value.data) {
            (Atom::OBLIST, Data::Atom(name)) => Ok(name),
            _ => self.heap.mismatch(value, "an oblist"),
        }
    }

    pub(super) fn path_value(&mut self, path: &[Atom], at: Span) -> Eval {
        let oblists: Vec<_> = path.iter().map(|&name| Value::oblist(name, at)).collect();
        self.heap.list(Atom::LIST, &oblists, at)
    }

    pub(super) fn open_block(&mut self, inner: Value, at: Span) -> Eval {
        let outer = self.path()?;
        let outer = self.path_value(&outer, at)?;
        self.blocks.push(outer);
        self.locals.insert(Atom::OBLIST, inner);
        Ok(inner)
    }

    /// The atom that the reader would make of `name` here.
    pub fn atom_named(&mut self, name: &str, at: Span) -> Eval {
        let path = self.path()?;
        Ok(Value::atom(self.heap.atoms.intern_along(name, &path), at))
    }
}

/// `args` are a name and an oblist. Case is ignored, as it is by the reader.
fn lookup(mdl: &mut Mdl, args: &[Value]) -> Eval<Option<Atom>> {
    let name = mdl.heap.text(args[0])?.to_uppercase();
    Ok(mdl.heap.atoms.find(&name, mdl.expect_oblist(args[1])?))
}

fn insert(mdl: &mut Mdl, name: Value, oblist: Value) -> Eval<Atom> {
    let oblist = mdl.expect_oblist(oblist)?;
    let atom = match name.as_atom() {
        Some(atom) => atom,
        None => {
            let text = mdl.heap.text(name)?.to_uppercase();
            mdl.heap.atoms.fresh(&text)
        }
    };
    let atoms = &mut mdl.heap.atoms;
    if atoms.home(atom).is_some() || atoms.find(atoms.name(atom), oblist).is_some() {
        return fail(name.span, format!("`{}` is in an oblist already", atoms.name(atom)));
    }
    atoms.rehome(atom, Some(oblist));
    Ok(atom)
}
