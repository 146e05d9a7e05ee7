//! The package `QQ`, for a program that has no file of that name. `` `<F ~.X ~!.Y> `` is the form
//! as it is written, but with the value of `.X` and the elements of `.Y` put in.

use super::{Atom, Builtin, Data, Eval, Mdl, Value, fail, fsubr, subr};
use crate::source::Span;

const QUASIQUOTE: Builtin = fsubr("QUASIQUOTE", 1, 1, |mdl, args, at| {
    let mut values = Vec::new();
    fill(mdl, args[0], &mut values)?;
    match values[..] {
        [value] => Ok(value),
        _ => fail(at, "`~!` can only stand inside a list or a form"),
    }
});

const QUOTE_MARK: Builtin = subr("`", 1, 1, |mdl, args, at| {
    let head = mdl.builtin(QUASIQUOTE, at);
    mdl.heap.list(Atom::FORM, &[head, args[0]], at)
});

const UNQUOTE_MARK: Builtin = subr("~", 1, 1, |mdl, args, at| mdl.heap.list(Atom::TILDE, args, at));

pub fn install(mdl: &mut Mdl, at: Span) {
    for (mark, builtin) in [('`', QUOTE_MARK), ('~', UNQUOTE_MARK)] {
        let reader = mdl.builtin(builtin, at);
        mdl.notation.prefixes.insert(mark, reader);
    }
    let function = mdl.builtin(QUASIQUOTE, at);
    mdl.globals.insert(mdl.heap.intern("QUASIQUOTE"), function);
}

fn fill(mdl: &mut Mdl, template: Value, into: &mut Vec<Value>) -> Eval<()> {
    if !matches!(template.data, Data::List(_) | Data::Vector(..)) {
        into.push(template);
        return Ok(());
    }
    let items = mdl.heap.items(template)?;
    if template.kind == Atom::TILDE {
        return items.into_iter().try_for_each(|item| mdl.eval_into(item, into));
    }
    let mut filled = Vec::new();
    mdl.nested(template.span, |mdl| {
        items.into_iter().try_for_each(|item| fill(mdl, item, &mut filled))
    })?;
    into.push(mdl.heap.rebuilt(template, filled)?);
    Ok(())
}
