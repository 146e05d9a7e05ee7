//! Values back to text, for `UNPARSE`, the printing built-ins and error messages.

use super::heap::Heap;
use super::value::{Atom, Data, Value};
use super::{Eval, fail};
use crate::source::MAX_NESTING;

const EXCERPT_BYTES: usize = 60;
const MAX_PRINTED_BYTES: usize = 1 << 20;

struct Printer<'a> {
    heap: &'a Heap,
    text: String,
    limit: usize,
    /// Whether strings and characters keep the marks that let the reader take them back.
    readable: bool,
    /// An atom that is not found along these oblists gets the name of its own.
    path: Option<&'a [Atom]>,
}

impl Heap {
    /// The start of a value's text.
    pub fn excerpt(&self, value: Value) -> String {
        let mut printer = Printer {
            heap: self,
            text: String::new(),
            limit: EXCERPT_BYTES,
            readable: true,
            path: None,
        };
        let whole = printer.value(value, 0).is_some();
        printer.text.truncate(printer.text.floor_char_boundary(EXCERPT_BYTES));
        printer.text.replace('\n', " ") + if whole { "" } else { "..." }
    }

    pub fn print(&mut self, value: Value, readable: bool, path: Option<&[Atom]>) -> Eval<String> {
        let mut printer = Printer {
            heap: self,
            text: String::new(),
            limit: MAX_PRINTED_BYTES,
            readable,
            path: path.filter(|_| readable),
        };
        let (whole, text) = (printer.value(value, 0).is_some(), printer.text);
        self.spend(text.len(), value.span)?;
        if whole { Ok(text) } else { fail(value.span, "this value is too large to print") }
    }
}

impl Printer<'_> {
    /// Like the two below, gives `None` once the text has reached its limit.
    fn put(&mut self, text: &str) -> Option<()> {
        self.text += text;
        (self.text.len() <= self.limit).then_some(())
    }

    fn value(&mut self, value: Value, depth: usize) -> Option<()> {
        let heap = self.heap;
        if depth > MAX_NESTING {
            return None;
        }
        for (marker, sign) in [(Atom::LVAL, "."), (Atom::GVAL, ","), (Atom::QUOTE, "'")] {
            if let Some(inner) = heap.marked(value, marker) {
                self.put(sign)?;
                return self.value(inner, depth + 1);
            }
        }
        if let Some(character) = value.as_char() {
            return self.put(&format!("{}{character}", if self.readable { "!\\" } else { "" }));
        }
        if let (Atom::PRINTTYPE, Data::Text(id, _)) = (value.kind, value.data) {
            return self.put(&String::from_iter(&heap.texts[id]));
        }
        let plain = [value.primitive(), Atom::FORM, Atom::SEGMENT].contains(&value.kind);
        if !plain {
            self.put(&format!("#{} ", heap.name(value.kind)))?;
        }
        match value.data {
            Data::Word(number) => self.put(&number.to_string()),
            Data::Atom(atom) => self.atom(atom),
            Data::Table(..) => self.put("<TABLE ...>"),
            Data::Text(id, from) => {
                let quote = if self.readable { "\"" } else { "" };
                self.put(quote)?;
                for &character in &heap.texts[id][from as usize..] {
                    if self.readable && matches!(character, '"' | '\\') {
                        self.put("\\")?;
                    }
                    self.put(character.encode_utf8(&mut [0; 4]))?;
                }
                self.put(quote)
            }
            Data::Vector(..) => self.structure("[", value, "]", depth),
            Data::List(_) => match value.kind {
                Atom::FORM => self.structure("<", value, ">", depth),
                Atom::SEGMENT => self.structure("!<", value, ">", depth),
                _ => self.structure("(", value, ")", depth),
            },
        }
    }

    fn atom(&mut self, mut atom: Atom) -> Option<()> {
        let atoms = &self.heap.atoms;
        loop {
            self.put(atoms.name(atom))?;
            if self.path.is_none_or(|path| atoms.find_along(atoms.name(atom), path) == Some(atom)) {
                return Some(());
            }
            self.put("!-")?;
            match atoms.home(atom) {
                Some(Atom::ROOT) => return Some(()),
                Some(home) => atom = home,
                None => return self.put("#FALSE ()"),
            }
        }
    }

    fn structure(&mut self, open: &str, mut rest: Value, close: &str, depth: usize) -> Option<()> {
        self.put(open)?;
        let mut gap = "";
        while let Ok(Some((first, after))) = self.heap.split(rest) {
            self.put(gap)?;
            self.value(first, depth + 1)?;
            (rest, gap) = (after, " ");
        }
        self.put(close)
    }
}
