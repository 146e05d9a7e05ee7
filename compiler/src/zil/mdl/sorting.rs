//! `<SORT PREDICATE VECTOR RECORD-SIZE KEY-OFFSET OTHER-VECTOR RECORD-SIZE ...>`.

use super::{ANY, Atom, Builtin, Data, Eval, Mdl, Value, fail, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[subr("SORT", 2, ANY, sort)];

fn sort(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let number = |mdl: &Mdl, index: usize, default| {
        args.get(index).map_or(Ok(default), |&value| mdl.heap.expect_count(value))
    };
    let (size, offset) = (number(mdl, 2, 1)?, number(mdl, 3, 0)?);
    if offset >= size {
        return fail(at, "the key must lie inside the record");
    }
    let elements = mdl.heap.items(args[1])?;
    let keys: Vec<_> = elements.chunks_exact(size).map(|record| record[offset]).collect();
    // The predicate is the program's own, so it may fail, or be no order at all.
    let mut order: Vec<usize> = Vec::new();
    for (record, &key) in keys.iter().enumerate() {
        let (mut low, mut high) = (0, order.len());
        while low < high {
            let middle = low.midpoint(high);
            match comes_after(mdl, args[0], keys[order[middle]], key, at)? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        mdl.heap.spend((order.len() - low) / 16, at)?;
        order.insert(low, record);
    }
    rearrange(mdl, args[1], size, &order)?;
    for index in (4..args.len()).step_by(2) {
        let size = number(mdl, index + 1, 1)?;
        rearrange(mdl, args[index], size, &order)?;
    }
    Ok(args[1])
}

fn comes_after(mdl: &mut Mdl, predicate: Value, a: Value, b: Value, at: Span) -> Eval<bool> {
    match (a.as_atom(), b.as_atom()) {
        _ if predicate.is_true() => Ok(mdl.call(predicate, &[a, b], at)?.is_true()),
        (Some(a), Some(b)) => Ok(mdl.heap.name(a) > mdl.heap.name(b)),
        _ if a.kind == Atom::STRING => Ok(mdl.heap.text(a)? > mdl.heap.text(b)?),
        _ => Ok(mdl.heap.expect_number(a)? > mdl.heap.expect_number(b)?),
    }
}

fn rearrange(mdl: &mut Mdl, vector: Value, size: usize, order: &[usize]) -> Eval<()> {
    let old = mdl.heap.items(vector)?;
    match vector.data {
        Data::Vector(id, start) if old.len() == size * order.len() => {
            let sorted = order.iter().flat_map(|record| &old[record * size..][..size]);
            mdl.heap.vectors[id].splice(start as usize.., sorted.copied());
            Ok(())
        }
        _ => mdl.heap.mismatch(vector, &format!("a vector of {} records of {size}", order.len())),
    }
}
