//! Arithmetic and comparison at compile time, in 32 bits.

use super::{ANY, Builtin, Eval, Mdl, Value, fail, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("+", 0, ANY, |mdl, args, at| fold(mdl, args, 0, i32::checked_add, at)),
    subr("-", 0, ANY, |mdl, args, at| fold(mdl, args, 0, i32::checked_sub, at)),
    subr("*", 0, ANY, |mdl, args, at| fold(mdl, args, 1, i32::checked_mul, at)),
    subr("/", 0, ANY, |mdl, args, at| fold(mdl, args, 1, i32::checked_div, at)),
    subr("MOD", 2, 2, |mdl, args, at| fold(mdl, args, 0, i32::checked_rem_euclid, at)),
    subr("MIN", 1, ANY, |mdl, args, at| fold(mdl, args, i32::MAX, |a, b| Some(a.min(b)), at)),
    subr("MAX", 1, ANY, |mdl, args, at| fold(mdl, args, i32::MIN, |a, b| Some(a.max(b)), at)),
    subr("ABS", 1, 1, |mdl, args, at| fold(mdl, args, 0, |_, b| b.checked_abs(), at)),
    subr("ANDB BAND", 0, ANY, |mdl, args, at| fold(mdl, args, -1, |a, b| Some(a & b), at)),
    subr("ORB BOR", 0, ANY, |mdl, args, at| fold(mdl, args, 0, |a, b| Some(a | b), at)),
    subr("XORB", 0, ANY, |mdl, args, at| fold(mdl, args, 0, |a, b| Some(a ^ b), at)),
    subr("EQVB", 0, ANY, |mdl, args, at| fold(mdl, args, -1, |a, b| Some(!(a ^ b)), at)),
    subr("BCOM", 1, 1, |mdl, args, at| fold(mdl, args, 0, |_, b| Some(!b), at)),
    subr("LSH SHIFT", 2, 2, |mdl, args, at| fold(mdl, args, 0, shift, at)),
    subr("L?", 2, 2, |mdl, args, at| compare(mdl, args, i32::lt, at)),
    subr("G?", 2, 2, |mdl, args, at| compare(mdl, args, i32::gt, at)),
    subr("L=?", 2, 2, |mdl, args, at| compare(mdl, args, i32::le, at)),
    subr("G=?", 2, 2, |mdl, args, at| compare(mdl, args, i32::ge, at)),
    subr("0? ZERO?", 1, 1, |mdl, args, at| one_of(mdl, &[Value::fix(0, at), args[0]], true, at)),
    subr("1?", 1, 1, |mdl, args, at| one_of(mdl, &[Value::fix(1, at), args[0]], true, at)),
    subr("==? EQUAL?", 2, ANY, |mdl, args, at| one_of(mdl, args, true, at)),
    subr("N==?", 2, ANY, |mdl, args, at| one_of(mdl, args, false, at)),
    subr("=?", 2, 2, |mdl, args, at| Ok(Value::truth(mdl.heap.equal(args[0], args[1])?, at))),
    subr("N=?", 2, 2, |mdl, args, at| Ok(Value::truth(!mdl.heap.equal(args[0], args[1])?, at))),
];

/// A lone operand is combined with `identity`, so that `<- 3>` is -3.
fn fold(
    mdl: &mut Mdl,
    args: &[Value],
    identity: i32,
    combine: fn(i32, i32) -> Option<i32>,
    at: Span,
) -> Eval {
    let (mut total, rest) = match args {
        [first, _, ..] => (mdl.heap.expect_number(*first)?, &args[1..]),
        _ => (identity, args),
    };
    for &operand in rest {
        let operand = mdl.heap.expect_number(operand)?;
        total = match combine(total, operand) {
            Some(total) => total,
            None if operand == 0 => return fail(at, "this divides by zero"),
            None => return fail(at, "the result does not fit in 32 bits"),
        };
    }
    Ok(Value::fix(total, at))
}

fn shift(bits: i32, left: i32) -> Option<i32> {
    let (bits, places) = (bits as u32, left.unsigned_abs());
    let shifted = if left < 0 { bits.checked_shr(places) } else { bits.checked_shl(places) };
    Some(shifted.unwrap_or(0) as i32)
}

fn compare(mdl: &mut Mdl, args: &[Value], holds: fn(&i32, &i32) -> bool, at: Span) -> Eval {
    let (a, b) = (mdl.heap.expect_number(args[0])?, mdl.heap.expect_number(args[1])?);
    Ok(Value::truth(holds(&a, &b), at))
}

fn one_of(mdl: &mut Mdl, args: &[Value], wanted: bool, at: Span) -> Eval {
    let found = args[1..].iter().any(|&other| mdl.heap.identical(args[0], other));
    Ok(Value::truth(found == wanted, at))
}
