//! What a program says about how it is to be compiled.

use std::rc::Rc;

use arcc_zmachine::text::Alphabets;

use super::{Dialect, text};
use crate::source::Span;

#[derive(Default, Clone)]
pub struct Settings {
    pub dialect: Dialect,
    /// What shows that the source is older than 1986.
    pub early_mark: Option<&'static str>,
    /// With where the source states it, or shows it.
    pub declared_version: Option<(u8, Span)>,
    /// From the command line.
    pub requested_version: Option<u8>,
    /// The source asks which version it is compiled for.
    pub adapts_to_version: bool,
    /// The status line of version 3 shows hours and minutes.
    pub clock: bool,
    /// What the story asks of the interpreter in the header.
    pub flags2: u16,
    /// The words that the header's extension must have.
    pub extension_words: u8,
    /// The routine that `ZSTART` names.
    pub start: Option<(Rc<str>, Span)>,
    pub object_order: Option<ObjectOrder>,
    /// The child that is defined last comes first, whatever the dialect.
    pub reversed_tree: bool,
    pub text: text::Style,
    pub alphabets: Option<(Alphabets, Span)>,
    /// The characters that are words by themselves.
    pub separators: String,
    pub long_words: bool,
    pub compact_syntaxes: bool,
    pub compact_vocabulary: bool,
    /// A noun takes no place among a word's values.
    pub valueless_nouns: bool,
    pub search_bits: Option<SearchBits>,
    /// Whether `<RETURN VALUE>` in a block leaves the routine. Absent for Infocom's rule.
    pub returns_from_routine: Option<bool>,
    pub hides_warnings: bool,
    pub hides_scope_warnings: bool,
    pub warnings_are_errors: bool,
}

impl Settings {
    pub fn own_version(&self) -> Option<u8> {
        self.declared_version.map(|(version, _)| version)
    }

    pub fn version(&self) -> u8 {
        self.requested_version.or(self.own_version()).unwrap_or(3)
    }

    pub fn is_zilf(&self) -> bool {
        self.dialect == Dialect::Zilf
    }
}

#[derive(Clone, Copy)]
pub enum ObjectOrder {
    Defined,
    RoomsFirst,
    RoomsAndLocalGlobalsFirst,
    RoomsLast,
}

/// The program's own meanings of the options in a `SYNTAX`.
#[derive(Clone)]
pub struct SearchBits {
    /// Each with its bits, and whether it adds to the default in place of replacing it.
    pub options: Vec<(String, u8, bool)>,
    pub default: u8,
}
