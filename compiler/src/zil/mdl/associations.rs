//! `PUTPROP` and `GETPROP`: a value stored under an item and an indicator.

use std::collections::HashMap;

use super::{Atom, Builtin, Data, Eval, Mdl, Value, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("PUTPROP", 2, 3, |mdl, args, at| {
        let key = key(mdl, args[0], args[1]);
        let Associations { chain, places } = &mut mdl.associations;
        let old = places.remove(&key).and_then(|place| chain[place].take());
        let Ok(entry) = <[Value; 3]>::try_from(args) else {
            return Ok(old.map_or(Value::truth(false, at), |[.., value]| value));
        };
        places.insert(key, chain.len());
        chain.push(Some(entry));
        Ok(args[0])
    }),
    subr("GETPROP", 2, 3, |mdl, args, at| match mdl.association(args[0], args[1]) {
        Some(value) => Ok(value),
        None => args.get(2).map_or(Ok(Value::truth(false, at)), |&default| mdl.eval(default)),
    }),
    subr("ASSOCIATIONS", 0, 0, |mdl, _, at| first_from(mdl, 0, at)),
    subr("NEXT", 1, 1, |mdl, args, at| first_from(mdl, mdl.heap.expect_count(args[0])? + 1, at)),
    subr("ITEM", 1, 1, |mdl, args, _| part(mdl, args[0], 0)),
    subr("INDICATOR", 1, 1, |mdl, args, _| part(mdl, args[0], 1)),
    subr("AVALUE", 1, 1, |mdl, args, _| part(mdl, args[0], 2)),
];

type Key = [(Atom, Data); 2];

#[derive(Default)]
pub struct Associations {
    /// The item, indicator and value of each, oldest first. An `ASOC` is an index here.
    chain: Vec<Option<[Value; 3]>>,
    places: HashMap<Key, usize>,
}

impl Mdl<'_> {
    pub fn association(&self, item: Value, indicator: Value) -> Option<Value> {
        let Associations { chain, places } = &self.associations;
        let stored = places.get(&key(self, item, indicator)).and_then(|&place| chain[place]);
        stored.map(|[.., value]| value).or_else(|| {
            let name = item.as_atom()?;
            let kind = match self.heap.atom_name(indicator)? {
                "OBLIST" if self.heap.atoms.is_oblist(name) => Atom::OBLIST,
                "ZVAL" => self.definitions.kind_of(name)?,
                _ => return None,
            };
            Some(item.with_kind(kind))
        })
    }
}

fn key(mdl: &Mdl, item: Value, indicator: Value) -> Key {
    // Infocom's compiler had this one in an oblist of its own.
    let indicator = match mdl.heap.atom_name(indicator) {
        Some("PROPSPEC") => Value::atom(Atom::PROPSPEC, indicator.span),
        _ => indicator,
    };
    [item, indicator].map(|value| (value.kind, value.data))
}

fn first_from(mdl: &mut Mdl, start: usize, at: Span) -> Eval {
    let rest = mdl.associations.chain.get(start..).unwrap_or_default();
    let found = rest.iter().position(Option::is_some);
    mdl.heap.spend(found.unwrap_or(rest.len()), at)?;
    Ok(found
        .map_or(Value::truth(false, at), |skipped| Value::handle(Atom::ASOC, start + skipped, at)))
}

fn part(mdl: &mut Mdl, association: Value, index: usize) -> Eval {
    let entry = mdl.associations.chain.get(mdl.heap.expect_count(association)?).copied().flatten();
    match entry.filter(|_| association.kind == Atom::ASOC) {
        Some(entry) => Ok(entry[index]),
        None => mdl.heap.mismatch(association, "an association"),
    }
}
