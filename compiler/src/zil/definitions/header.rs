//! `LOWCORE`, which reaches the fields of the story's header by Infocom's names for them.

use crate::source::Span;
use crate::zil::mdl::{Atom, Builtin, Eval, Mdl, Value, fail, macro_};

pub const BUILTINS: &[Builtin] = &[
    macro_("LOWCORE", 1, 2, |mdl, args, at| {
        let Field { base, byte, is_byte } = field(mdl, args[0], at)?;
        let index = Value::fix(if is_byte { byte } else { byte / 2 }, at);
        let operation = [["GET", "GETB"], ["PUT", "PUTB"]][args.len() - 1][usize::from(is_byte)];
        mdl.heap.form(operation, &[&[base, index], &args[1..]].concat(), at)
    }),
    // Calls the third argument with each of the field's first bytes.
    macro_("LOWCORE-TABLE", 3, 3, |mdl, args, at| {
        let Field { base, byte, .. } = field(mdl, args[0], at)?;
        let heap = &mut mdl.heap;
        let counter = Value::atom(heap.intern("LOWCORE-TABLE"), at);
        let last = heap.form("+", &[args[1], Value::fix(byte.saturating_sub(1), at)], at)?;
        let index = heap.form("LVAL", &[counter], at)?;
        let is_done = heap.form("G?", &[index, last], at)?;
        let range = heap.list(Atom::LIST, &[counter, Value::fix(byte, at), is_done], at)?;
        let value = heap.form("GETB", &[base, index], at)?;
        let call = heap.list(Atom::FORM, &[args[2], value], at)?;
        heap.form("DO", &[range, call], at)
    }),
];

/// The names of each word of the header, in order.
const WORDS: [&str; 28] = [
    "ZVERSION",
    "ZORKID RELEASEID",
    "ENDLOD",
    "START",
    "VOCAB",
    "OBJECT",
    "GLOBALS",
    "PURBOT",
    "FLAGS",
    "SERIAL",
    "SERI1",
    "SERI2",
    "FWORDS",
    "PLENTH",
    "PCHKSM PCHKSUM",
    "INTWRD",
    "SCRWRD",
    "HWRD",
    "VWRD",
    "FWRD",
    "LMRG FOFF",
    "RMRG SOFF",
    "CLRWRD",
    "TCHARS",
    "CRCNT TWID",
    "CRFUNC STDREV",
    "CHRSET",
    "EXTAB",
];
/// From byte 30.
const BYTES: [&str; 4] = ["INTID", "INTVR INTVER", "SCRV", "SCRH"];
/// From word 1 of the extension.
const EXTENSION: [&str; 11] = [
    "MSLOCX",
    "MSLOCY",
    "MSETBL UNITBL",
    "MSEDIR FLAGS3",
    "MSEINV TRUFGC",
    "MSEVRB TRUBGC",
    "MSEWRD",
    "BUTTON",
    "JOYSTICK",
    "BSTAT",
    "JSTAT",
];

struct Field {
    base: Value,
    byte: i32,
    is_byte: bool,
}

/// `NAME`, or `(NAME 0)` and `(NAME 1)` for the two bytes of a word.
fn field(mdl: &mut Mdl, written: Value, at: Span) -> Eval<Field> {
    if written.kind == Atom::LIST {
        let [name, half] = mdl.heap.items(written)?[..] else {
            return mdl.heap.mismatch(written, "`(FIELD BYTE)`");
        };
        mdl.heap.expect_atom(name)?;
        let whole = field(mdl, name, at)?;
        let byte = whole.byte.saturating_add(mdl.heap.expect_number(half)?);
        return Ok(Field { byte, is_byte: true, ..whole });
    }
    let name = mdl.heap.name(mdl.heap.expect_atom(written)?).clone();
    let among = |fields: &[&str]| {
        fields
            .iter()
            .position(|names| names.split(' ').any(|own| own == &*name))
            .map(|index| index as i32)
    };
    let header = Value::fix(0, at);
    if let Some(index) = among(&WORDS) {
        return Ok(Field { base: header, byte: 2 * index, is_byte: false });
    }
    if let Some(index) = among(&BYTES) {
        return Ok(Field { base: header, byte: 30 + index, is_byte: true });
    }
    let Some(index) = among(&EXTENSION).map(|index| index + 1) else {
        return fail(written.span, format!("the header has no field `{name}`"));
    };
    let settings = &mut mdl.definitions.settings;
    if settings.version() < 5 {
        return fail(written.span, format!("`{name}` needs version 5"));
    }
    settings.extension_words = settings.extension_words.max(index as u8);
    let base = mdl.heap.form("GET", &[header, Value::fix(WORDS.len() as i32 - 1, at)], at)?;
    Ok(Field { base, byte: 2 * index, is_byte: false })
}
