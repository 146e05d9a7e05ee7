//! Packages. `FOO` has an oblist of entries, `FOO!-PACKAGE`, and one of its own names inside that.

use super::{ANY, Atom, Builtin, Eval, Mdl, Value, fail, quasiquote, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("PACKAGE ZPACKAGE ZZPACKAGE", 1, 1, |mdl, args, at| open(mdl, args[0], true, at)),
    subr("DEFINITIONS ZSECTION ZZSECTION", 1, 1, |mdl, args, at| open(mdl, args[0], false, at)),
    subr("ENTRY", 0, ANY, |mdl, args, at| {
        let entries = entries(mdl, at)?;
        publish(mdl, args, entries, at)
    }),
    subr("RENTRY", 0, ANY, |mdl, args, at| publish(mdl, args, Atom::ROOT, at)),
    subr("USE INCLUDE", 0, ANY, use_all),
    subr("USE-WHEN INCLUDE-WHEN", 1, ANY, |mdl, args, at| match args[0].is_true() {
        true => use_all(mdl, &args[1..], at),
        false => Ok(args[0]),
    }),
];

/// All that these hold is built in.
const BUILT_IN: [&str; 4] = ["NEWSTRUC", "READER-MACROS", "ZIL", "ZILCH"];

fn open(mdl: &mut Mdl, written: Value, has_own_names: bool, at: Span) -> Eval {
    let name = mdl.heap.text(written)?.to_uppercase();
    let entries = mdl.heap.atoms.intern(&name, Atom::PACKAGE);
    let own = has_own_names.then(|| mdl.heap.atoms.intern(&format!("I{name}"), entries));
    mdl.packages.insert(entries);
    let path: Vec<_> = own.into_iter().chain([entries, Atom::ROOT]).collect();
    let path = mdl.path_value(&path, at)?;
    mdl.open_block(path, at)?;
    Ok(Value::atom(entries, at))
}

/// The oblist of entries of the package that is being read.
fn entries(mdl: &mut Mdl, at: Span) -> Eval<Atom> {
    let path = mdl.path()?;
    let found = path.iter().take(2).find(|oblist| mdl.packages.contains(oblist));
    found.map_or_else(|| fail(at, "`ENTRY` belongs inside a `PACKAGE`"), |&entries| Ok(entries))
}

fn publish(mdl: &mut Mdl, names: &[Value], oblist: Atom, at: Span) -> Eval {
    for &name in names {
        let (atom, atoms) = (mdl.heap.expect_atom(name)?, &mut mdl.heap.atoms);
        if atoms.home(atom) != Some(Atom::ROOT) {
            atoms.rehome(atom, Some(oblist));
        }
    }
    Ok(Value::truth(true, at))
}

fn use_all(mdl: &mut Mdl, names: &[Value], at: Span) -> Eval {
    for &written in names {
        let name = mdl.heap.text(written)?.to_uppercase();
        if BUILT_IN.contains(&&*name) {
            continue;
        }
        let entries = mdl.heap.atoms.intern(&name, Atom::PACKAGE);
        if mdl.packages.insert(entries) {
            load(mdl, &name, written, at)?;
        }
        let mut path = mdl.path()?;
        if !path.contains(&entries) {
            path.push(entries);
            let path = mdl.path_value(&path, at)?;
            mdl.locals.insert(Atom::OBLIST, path);
        }
    }
    Ok(Value::truth(true, at))
}

fn load(mdl: &mut Mdl, name: &str, written: Value, at: Span) -> Eval<()> {
    if name == "QQ" {
        mdl.mark_as_zilf("QQ");
        if !mdl.has_file(name) {
            quasiquote::install(mdl, at);
            return Ok(());
        }
    }
    let depth = mdl.blocks.len();
    mdl.insert_file(written, at)?;
    // A package that its file leaves open ends with the file.
    if let Some(outer) = mdl.blocks.drain(depth.min(mdl.blocks.len())..).next() {
        mdl.locals.insert(Atom::OBLIST, outer);
    }
    Ok(())
}
