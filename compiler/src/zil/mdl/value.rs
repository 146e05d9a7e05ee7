//! MDL values. As in MDL itself, a value is a type, which is only a name, over one of a few
//! primitive representations. Structures live in a `Heap`, so values are plain copies.

use crate::ids::ids;
use crate::source::Span;

ids!(Atom, CellId, TextId, VectorId, TableRef);

macro_rules! known_atoms {
    ($($name:ident),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($name),* }

        impl Atom {
            $(pub const $name: Atom = Atom(Known::$name as u32);)*
            /// The names of the constants above, in the order of their numbers.
            pub const KNOWN: &[&str] = &[$(stringify!($name)),*];
        }
    };
}

known_atoms! {
    ACTIVATION, ADECL, ASOC, ATOM, BYTE, CHANNEL, CHARACTER, CONSTANT, DECL, ENVIRONMENT, FALSE, FIX,
    FORM, FSUBR, FUNCTION, GLOBAL, GVAL, INITIAL, LIST, LVAL, MACRO, OBJECT, OBLIST, OFFSET, PACKAGE,
    PRINTTYPE, PROPSPEC, QUOTE, ROOT, ROUTINE, SEGMENT, SEMI, SPLICE, STRING, SUBR, T, TABLE, TILDE, VECTOR,
    VOC, WORD,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Data {
    /// Also a character's code, or the number of a built-in, an activation or the like.
    Word(i32),
    Atom(Atom),
    /// The first cell, if there is one.
    List(Option<CellId>),
    /// These three hold how much `REST` has dropped: elements, or bytes of a table.
    Text(TextId, u32),
    Vector(VectorId, u32),
    Table(TableRef, i32),
}

#[derive(Debug, Clone, Copy)]
pub struct Value {
    pub kind: Atom,
    pub data: Data,
    /// Where it was read, or the form that made it.
    pub span: Span,
}

impl Value {
    pub fn new(kind: Atom, data: Data, span: Span) -> Self {
        Self { kind, data, span }
    }

    pub fn fix(number: i32, span: Span) -> Self {
        Self::new(Atom::FIX, Data::Word(number), span)
    }

    pub fn character(character: char, span: Span) -> Self {
        Self::new(Atom::CHARACTER, Data::Word(character as i32), span)
    }

    pub fn atom(atom: Atom, span: Span) -> Self {
        Self::new(Atom::ATOM, Data::Atom(atom), span)
    }

    pub fn oblist(name: Atom, span: Span) -> Self {
        Self::new(Atom::OBLIST, Data::Atom(name), span)
    }

    /// A value that stands for something that is kept elsewhere.
    pub fn handle(kind: Atom, index: usize, span: Span) -> Self {
        Self::new(kind, Data::Word(index as i32), span)
    }

    pub fn truth(holds: bool, span: Span) -> Self {
        if holds {
            Self::atom(Atom::T, span)
        } else {
            Self::new(Atom::FALSE, Data::List(None), span)
        }
    }

    pub fn is_true(self) -> bool {
        self.kind != Atom::FALSE
    }

    pub fn as_atom(self) -> Option<Atom> {
        match self.data {
            Data::Atom(atom) if self.kind == Atom::ATOM => Some(atom),
            _ => None,
        }
    }

    pub fn as_char(self) -> Option<char> {
        match self.data {
            Data::Word(code) if self.kind == Atom::CHARACTER => char::from_u32(code as u32),
            _ => None,
        }
    }

    pub fn with_kind(self, kind: Atom) -> Self {
        Self { kind, ..self }
    }

    pub fn with_data(self, data: Data) -> Self {
        Self { data, ..self }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// The type that `CHTYPE` can always give this value.
    pub fn primitive(self) -> Atom {
        match self.data {
            Data::Word(_) => Atom::FIX,
            Data::Atom(_) => Atom::ATOM,
            Data::List(_) => Atom::LIST,
            Data::Text(..) => Atom::STRING,
            Data::Vector(..) => Atom::VECTOR,
            Data::Table(..) => Atom::TABLE,
        }
    }
}
