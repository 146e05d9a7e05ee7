//! The program's one namespace, and the values of constant expressions.

use std::collections::HashSet;

use arcc_zmachine::zscii::Charset;

use super::{Checked, World, order};
use crate::diagnostic::Diagnostic;
use crate::ids::Id;
use crate::ir::{self, Access, Const, Datum, GlobalId, TableId};
use crate::source::{MAX_NESTING, Span};
use crate::zil::tree::{self, Kind, Node, Place};

#[derive(Clone, Copy)]
pub enum Symbol<'a> {
    Known(Const),
    Constant(&'a Node),
    /// With its initial value.
    Global(GlobalId, &'a Node),
}

/// The constants that macros see too. Most are the masks of the parts of speech, and the codes that
/// say whose value comes first in a word.
pub const NUMBERS: [(&str, i16); 14] = [
    ("TRUE-VALUE", 1),
    ("FALSE-VALUE", 0),
    ("FATAL-VALUE", 2),
    ("PS?OBJECT", 128),
    ("PS?VERB", 64),
    ("PS?ADJECTIVE", 32),
    ("PS?DIRECTION", 16),
    ("PS?PREPOSITION", 8),
    ("PS?BUZZ-WORD", 4),
    ("P1?NONE", 0),
    ("P1?OBJECT", 0),
    ("P1?VERB", 1),
    ("P1?ADJECTIVE", 2),
    ("P1?DIRECTION", 3),
];

const ZSCII_NEW_LINE: i16 = 13;

impl<'a> World<'a> {
    /// Gives an id to everything that the source defines by name. Returns the objects in the
    /// order of their numbers, each with its place in the source.
    pub(super) fn declare_definitions(&mut self) -> Vec<(usize, &'a tree::Object)> {
        let tree = self.tree;
        for table in tree.tables.values() {
            let access = if table.pure { Access::ReadOnly } else { Access::Writable };
            self.add_table("table", Vec::new(), access);
        }
        for routine in &tree.routines {
            let id = self.program.routines.push(ir::Routine::default());
            self.declare(&routine.name, Symbol::Known(Const::Routine(id)), routine.span);
        }
        for tree::Variable { name, span, value } in &tree.globals {
            let global = ir::Global { name: name.to_string(), initial: Const::Int(0), slot: None };
            let id = self.program.globals.push(global);
            self.declare(name, Symbol::Global(id, value), *span);
        }
        for constant in &tree.constants {
            self.declare(&constant.name, Symbol::Constant(&constant.value), constant.span);
        }
        let objects = order::numbered(tree);
        for (index, (_, object)) in objects.iter().enumerate() {
            self.declare(&object.name, Symbol::Known(Const::Object(Id::new(index))), object.span);
        }
        self.supply("LAST-OBJECT", Const::Int(objects.len() as i16));
        // `SERIAL` is the number of the player's copy, which Infocom's games print on request.
        for (name, value) in NUMBERS.into_iter().chain([("T", 1), ("ELSE", 1), ("SERIAL", 0)]) {
            self.supply(name, Const::Int(value));
        }
        objects
    }

    pub(super) fn declare(&mut self, name: &str, symbol: Symbol<'a>, span: Span) {
        self.symbols.insert(name.into(), (symbol, Some(span)));
    }

    /// Defines one of the compiler's own names, unless the source has.
    pub(super) fn supply(&mut self, name: &str, value: Const) {
        self.symbols.entry(name.into()).or_insert((Symbol::Known(value), None));
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol<'a>> {
        let declared = self.symbols.get(name).map(|&(symbol, _)| symbol);
        declared.or_else(|| self.vocabulary_symbol(name).map(Symbol::Known))
    }

    /// Points from `diagnostic` to the definition of `name`.
    pub fn with_definition(&self, diagnostic: Diagnostic, name: &str) -> Diagnostic {
        match self.symbols.get(name).and_then(|&(_, span)| span) {
            Some(span) => diagnostic.related(span, format!("`{name}` is defined here")),
            None => diagnostic,
        }
    }

    /// `others` are further names that could have been meant.
    pub fn undefined<'n>(
        &'n self,
        name: &str,
        place: &Place,
        others: impl Iterator<Item = &'n str>,
    ) -> Diagnostic {
        let fault = place.error(format!("`{name}` is not defined"));
        if self.is_flooded() {
            return fault;
        }
        let fault = match name.split_once('?') {
            Some(("W", word)) => {
                fault.hint(format!("add the word with `<VOC \"{}\">`", word.to_lowercase()))
            }
            Some(("V", action)) => fault.hint(format!("no `SYNTAX` leads to `V-{action}`")),
            Some(("P", property)) => {
                fault.hint(format!("declare it with `<PROPDEF {property} 0>`"))
            }
            _ if self.symbols.contains_key(&*format!("P?{name}")) => {
                return fault.hint(format!("the property is `,P?{name}`"));
            }
            _ if name.ends_with("BIT") => {
                fault.hint("a flag exists once an object's `FLAGS` has it")
            }
            _ => fault,
        };
        fault.suggest(name, self.symbols.keys().map(|name| &**name).chain(others))
    }

    /// The value of a node in data, where a global stands for its initial value.
    pub fn constant(&mut self, start: &Node) -> Checked<Const> {
        let mut node = start;
        for _ in 0..MAX_NESTING {
            node = match &node.kind {
                Kind::Name(name) | Kind::Global(name) | Kind::Quoted(name) => {
                    match (self.symbol(name), &node.kind) {
                        (Some(Symbol::Known(value)), _) => return Ok(value),
                        (Some(Symbol::Global(id, _)), Kind::Quoted(_)) => {
                            return Ok(Const::GlobalNumber(id));
                        }
                        (Some(Symbol::Constant(value) | Symbol::Global(_, value)), _) => value,
                        (None, _) => {
                            let fault = self.undefined(name, &node.place, [].into_iter());
                            return self.slip(fault, "it is 0").map(|()| Const::Int(0));
                        }
                    }
                }
                Kind::Byte(inner) => inner,
                _ => return self.literal(node),
            };
        }
        Err(start.place.error("this value is defined in terms of itself"))
    }

    fn literal(&mut self, node: &Node) -> Checked<Const> {
        let word = |number: i32| match number {
            -0x8000..=0xffff => Ok(number as i16),
            _ => Err(node.place.error(format!("{number} does not fit in 16 bits"))),
        };
        Ok(match &node.kind {
            Kind::Number(number) => Const::Int(word(*number)?),
            Kind::False => Const::Int(0),
            Kind::Character('\n') => Const::Int(ZSCII_NEW_LINE),
            Kind::Character(character) if character.is_ascii() => Const::Int(*character as i16),
            Kind::Character(character) => match Charset::default().to_zscii(*character) {
                Some(code) => Const::Int(code.into()),
                None => {
                    let message = format!("`{character}` has no fixed character code");
                    return Err(node.place.error(message).hint("print it as part of a string"));
                }
            },
            Kind::Text(written) => self.string(self.tree.settings.text.printed(written)),
            Kind::Table(table, offset) => Const::Table(TableId::new(table.index()), word(*offset)?),
            Kind::Word(spelling) => Const::Word(self.word(spelling)),
            _ => return Err(node.expected("a number, string, table or defined name")),
        })
    }

    /// Equal strings are one string, as they are for Infocom's compiler.
    pub(super) fn string(&mut self, text: String) -> Const {
        let strings = &mut self.program.strings;
        let add = |text: &String| strings.push(ir::Text { text: text.clone(), room: None });
        Const::String(*self.strings.entry(text).or_insert_with_key(add))
    }

    pub(super) fn datum(&self, value: Const, is_byte: bool, place: &Place) -> Checked<Datum> {
        let fault = match value {
            _ if !is_byte => return Ok(Datum::Word(value)),
            Const::Int(number) if !(-128..=255).contains(&number) => number.to_string(),
            Const::Object(id) if id.index() >= 255 && self.version > 3 => {
                format!("object number {}", id.index() + 1)
            }
            Const::Routine(_) | Const::String(_) | Const::Word(_) | Const::Table(..) => {
                "an address".into()
            }
            Const::Int(number) => return Ok(Datum::Byte(Const::Int(number & 0xff))),
            _ => return Ok(Datum::Byte(value)),
        };
        Err(place.error(format!("{fault} does not fit in a byte")))
    }

    /// The name that `name` finally stands for, through constants that only name another.
    pub(super) fn unaliased(&self, mut name: &'a str) -> &'a str {
        let mut seen = HashSet::new();
        while let Some(Symbol::Constant(Node { kind: Kind::Name(target), .. })) = self.symbol(name)
            && seen.insert(name)
        {
            name = target;
        }
        name
    }
}
