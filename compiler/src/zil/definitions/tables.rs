//! `TABLE` and its kin, and the built-ins that read and write a table at compile time.

use std::iter::repeat;
use std::ops::Range;

use super::settings;
use crate::source::Span;
use crate::zil::mdl::{ANY, Atom, Builtin, Data, Eval, Mdl, TableRef, Value, fail, fsubr, subr};

pub const BUILTINS: &[Builtin] = &[
    fsubr("TABLE", 0, ANY, |mdl, args, at| listed(mdl, args, &[], at)),
    fsubr("LTABLE", 0, ANY, |mdl, args, at| listed(mdl, args, &["LENGTH"], at)),
    fsubr("PTABLE", 0, ANY, |mdl, args, at| listed(mdl, args, &["PURE"], at)),
    fsubr("PLTABLE", 0, ANY, |mdl, args, at| listed(mdl, args, &["PURE", "LENGTH"], at)),
    fsubr("ITABLE", 1, ANY, |mdl, args, at| mdl.within_data(|mdl| repeated(mdl, args, at))),
    subr("BYTE", 1, 1, |mdl, args, at| mdl.change_type(args[0], Value::atom(Atom::BYTE, at))),
    subr("WORD", 1, 1, |mdl, args, at| mdl.change_type(args[0], Value::atom(Atom::WORD, at))),
    subr("GET ZGET", 2, 2, |mdl, args, at| get(mdl, args, false, at)),
    subr("GETB", 2, 2, |mdl, args, at| get(mdl, args, true, at)),
    subr("ZPUT", 3, 3, |mdl, args, at| mdl.put_in_table(args, false, at)),
    subr("PUTB", 3, 3, |mdl, args, at| mdl.put_in_table(args, true, at)),
];

const MAX_TABLE_BYTES: usize = 0xffff;

#[derive(Clone)]
pub struct TableDefinition {
    pub elements: Vec<Element>,
    pub pure: bool,
}

#[derive(Clone, Copy)]
pub struct Element {
    pub value: Value,
    pub is_byte: bool,
}

impl Element {
    fn size(&self) -> usize {
        if self.is_byte { 1 } else { 2 }
    }
}

#[derive(Default)]
struct Format {
    pure: bool,
    bytes: bool,
    /// The table starts with its number of elements.
    counted: bool,
    /// That number is a byte, whatever the elements are.
    byte_count: bool,
    /// The bytes to fill up with zeros.
    least_size: usize,
    /// Whether each element is a byte, as far as `PATTERN` says, and then over and over.
    pattern: [Vec<bool>; 2],
    /// Strings stand for their characters.
    spelled: bool,
    /// A parse buffer: a two-byte header, then a word and two bytes for each word typed.
    lexical: bool,
}

impl Format {
    fn set(&mut self, flag: &str) -> bool {
        match flag {
            "PURE" | "PARSER-TABLE" => self.pure = true,
            "BYTE" => self.bytes = true,
            "LENGTH" => self.counted = true,
            "STRING" => (self.spelled, self.bytes) = (true, true),
            "LEXV" => self.lexical = true,
            "WORD" | "KERNEL" | "TEMP-TABLE" => {}
            _ => return false,
        }
        true
    }

    /// `values` with zeros added, up to `least` and to the end of a parse buffer's last record.
    /// Infocom wrote such a record as two words, `0 0`.
    fn whole(&self, values: &[Value], least: usize, at: Span) -> Vec<Value> {
        let count = values.len().max(least).next_multiple_of(if self.lexical { 3 } else { 1 });
        values.iter().copied().chain(repeat(Value::fix(0, at))).take(count).collect()
    }

    /// Takes the list of flags from the front of `values`, if one is there.
    fn read<'v>(&mut self, mdl: &mut Mdl, values: &'v [Value]) -> Eval<&'v [Value]> {
        let Some((&flags, rest)) =
            values.split_first().filter(|(first, _)| first.kind == Atom::LIST)
        else {
            return Ok(values);
        };
        let mut flags = mdl.heap.items(flags)?.into_iter();
        while let Some(flag) = flags.next() {
            if mdl.heap.atom_name(flag) == Some("PATTERN") {
                self.read_pattern(mdl, flags.next().unwrap_or(flag))?;
            } else if !mdl.heap.atom_name(flag).is_some_and(|name| self.set(name)) {
                let wanted =
                    "a table flag: `PURE`, `BYTE`, `WORD`, `LENGTH`, `STRING`, `LEXV` or `PATTERN`";
                return mdl.heap.mismatch(flag, wanted);
            }
        }
        Ok(rest)
    }

    /// `(BYTE WORD [REST WORD BYTE])`
    fn read_pattern(&mut self, mdl: &mut Mdl, pattern: Value) -> Eval<()> {
        let mut once = mdl.heap.expect_list(pattern, "a list of sizes")?;
        let repeated = match once.pop_if(|last| last.kind == Atom::VECTOR) {
            Some(rest) => mdl.heap.items(rest)?.into_iter().skip(1).collect(),
            None => Vec::new(),
        };
        let is_byte = |size: Value| match size.as_atom() {
            Some(kind @ (Atom::BYTE | Atom::WORD)) => Ok(kind == Atom::BYTE),
            _ => mdl.heap.mismatch(size, "`BYTE` or `WORD`"),
        };
        let [once, repeated] =
            [once, repeated].map(|sizes| sizes.into_iter().map(is_byte).collect::<Eval<_>>());
        self.pattern = [once?, repeated?];
        Ok(())
    }
}

fn listed(mdl: &mut Mdl, args: &[Value], flags: &[&str], at: Span) -> Eval {
    let mut format = Format::default();
    for flag in flags {
        format.set(flag);
    }
    let values = mdl.within_data(|mdl| mdl.eval_all(args))?;
    let values = format.read(mdl, &values)?;
    build(mdl, &format.whole(values, 0, at), &format, at)
}

/// `<ITABLE NONE|BYTE|WORD COUNT (FLAGS) VALUES...>`, where only the count is required. The values
/// are evaluated anew for each repetition.
fn repeated(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let mut format = Format::default();
    let values = mdl.eval_all(args)?;
    let kind = values.first().and_then(|&first| mdl.heap.atom_name(first));
    // Journey has a `LEN` there, which Infocom's compiler took as `NONE`.
    let kind = kind.filter(|kind| ["NONE", "LEN", "BYTE", "WORD"].contains(kind));
    (format.byte_count, format.counted) =
        (kind == Some("BYTE"), matches!(kind, Some("BYTE" | "WORD")));
    let Some((&count, rest)) = values[usize::from(kind.is_some())..].split_first() else {
        return fail(at, "`ITABLE` needs the number of its elements");
    };
    let count = mdl.heap.expect_count(count)?;
    let pattern = format.read(mdl, rest)?;
    // To ZILF, `BYTE` there is only the size of the count.
    format.bytes |= format.byte_count && !mdl.definitions.settings.is_zilf();
    // Infocom's compiler gave such a buffer a word for each byte, and its games overrun the bytes.
    if format.byte_count && pattern.is_empty() {
        format.least_size = 2 * count;
    }
    let pattern = &format.whole(pattern, 1, at);
    check_size(count.saturating_mul(pattern.len()), at)?;
    let mut elements = Vec::new();
    for _ in 0..count {
        elements.extend(mdl.eval_all(pattern)?);
    }
    build(mdl, &elements, &format, at)
}

fn check_size(bytes: usize, at: Span) -> Eval<()> {
    if bytes > MAX_TABLE_BYTES {
        return fail(
            at,
            format!("this table needs {bytes} bytes or more; all data must fit in 64 KB"),
        );
    }
    Ok(())
}

fn build(mdl: &mut Mdl, values: &[Value], format: &Format, at: Span) -> Eval {
    let mut elements = Vec::new();
    let mut sizes = format.pattern[0].iter().chain(format.pattern[1].iter().cycle()).copied();
    for (index, &value) in values.iter().enumerate() {
        if format.spelled && value.kind == Atom::STRING {
            let spelled = settings::text_style(mdl)?.printed(&mdl.heap.text(value)?);
            let byte = |c| Element { value: Value::character(c, value.span), is_byte: true };
            elements.extend(spelled.chars().map(byte));
            continue;
        }
        let usual = sizes.next().unwrap_or(format.bytes || (format.lexical && index % 3 != 0));
        let is_byte = value.kind == Atom::BYTE || (usual && value.kind != Atom::WORD);
        elements.push(Element { value, is_byte });
    }
    let number = |number: usize, is_byte| Element { value: Value::fix(number as i32, at), is_byte };
    if format.lexical {
        elements.splice(0..0, [number(elements.len() / 3, true), number(0, true)]);
    } else if format.counted {
        elements.insert(0, number(elements.len(), format.bytes || format.byte_count));
    }
    let size = elements.iter().map(Element::size).sum();
    check_size(format.least_size.max(size), at)?;
    elements.extend((size..format.least_size).map(|_| number(0, true)));
    mdl.heap.spend(elements.len(), at)?;
    let table = mdl.definitions.tables.push(TableDefinition { elements, pure: format.pure });
    Ok(Value::new(Atom::TABLE, Data::Table(table, 0), at))
}

/// The elements that the byte or word `args[1]` of the table `args[0]` overlaps, and how many bytes
/// of the first of them lie before it.
fn locate(
    mdl: &mut Mdl,
    args: &[Value],
    is_byte: bool,
    at: Span,
) -> Eval<(TableRef, Range<usize>, usize)> {
    let Data::Table(table, start) = args[0].data else {
        return mdl.heap.mismatch(args[0], "a table");
    };
    let (index, size) = (mdl.heap.expect_number(args[1])?, if is_byte { 1 } else { 2 });
    let wanted = i64::from(start) + i64::from(index) * size;
    let elements = &mdl.definitions.tables[table].elements;
    mdl.heap.spend(elements.len() / 16, at)?;
    let (mut end, mut first) = (0, None);
    for (position, element) in elements.iter().enumerate().filter(|_| wanted >= 0) {
        let start = end;
        end += element.size() as i64;
        if end > wanted {
            let (first, skipped) = *first.get_or_insert((position, wanted - start));
            if end >= wanted + size {
                return Ok((table, first..position + 1, skipped as usize));
            }
        }
    }
    fail(at, format!("the table has no {} {index}", if is_byte { "byte" } else { "word" }))
}

/// Only numbers can be taken apart, since no address is known yet.
fn bytes_of(mdl: &Mdl, elements: &[Element], at: Span) -> Eval<Vec<u8>> {
    let mut bytes = Vec::new();
    for element in elements {
        let number = match (element.value.kind, element.value.data) {
            (Atom::FALSE, _) => 0,
            (_, Data::Word(number)) => number as u16,
            _ => {
                let found = mdl.heap.excerpt(element.value);
                return fail(
                    at,
                    format!("this takes part of `{found}`, which is not yet a number"),
                );
            }
        };
        bytes.extend(&number.to_be_bytes()[2 - element.size()..]);
    }
    Ok(bytes)
}

fn get(mdl: &mut Mdl, args: &[Value], is_byte: bool, at: Span) -> Eval {
    let (table, overlapped, skipped) = locate(mdl, args, is_byte, at)?;
    match &mdl.definitions.tables[table].elements[overlapped] {
        [element] if element.is_byte == is_byte => Ok(element.value),
        elements => {
            let bytes = bytes_of(mdl, elements, at)?.into_iter().skip(skipped).take(if is_byte {
                1
            } else {
                2
            });
            Ok(Value::fix(bytes.fold(0, |high, low| high << 8 | i32::from(low)), at))
        }
    }
}

impl Mdl<'_> {
    /// `args` are a table, an index and the new value.
    pub fn put_in_table(&mut self, args: &[Value], is_byte: bool, at: Span) -> Eval {
        let (table, overlapped, skipped) = locate(self, args, is_byte, at)?;
        let (old, new) = (
            &self.definitions.tables[table].elements[overlapped.clone()],
            Element { value: args[2], is_byte },
        );
        let mut elements = vec![new];
        if old.iter().map(Element::size).sum::<usize>() > new.size() {
            let byte = |byte: u8| Element { value: Value::fix(byte.into(), at), is_byte: true };
            elements = bytes_of(self, old, at)?.into_iter().map(byte).collect();
            elements.splice(skipped..skipped + new.size(), [new]);
        }
        self.definitions.tables[table].elements.splice(overlapped, elements);
        Ok(args[0])
    }

    pub fn table_of(&mut self, words: &[Value], at: Span) -> Eval {
        build(self, words, &Format::default(), at)
    }
}
