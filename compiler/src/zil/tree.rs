//! A program once its macros are expanded: plain trees, with nothing left to evaluate.

use std::rc::Rc;

use super::mdl::TableRef;
use super::settings::Settings;
use crate::diagnostic::Diagnostic;
use crate::ids::IdVec;
use crate::source::Span;

pub type Name = Rc<str>;

/// How many macro uses a diagnostic lists, besides the outermost.
const MAX_INNER_USES: usize = 2;

#[derive(Clone)]
pub struct Place {
    pub span: Span,
    /// The use of a macro that this came out of.
    pub expansion: Option<Rc<Expansion>>,
}

pub struct Expansion {
    pub name: Name,
    pub used: Place,
}

pub fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

impl Place {
    pub fn expansions(&self) -> impl Iterator<Item = &Expansion> {
        std::iter::successors(self.expansion.as_deref(), |inner| inner.used.expansion.as_deref())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.traced(Diagnostic::error(self.span, message))
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.traced(Diagnostic::warning(self.span, message))
    }

    /// Adds the macro uses that lead from what `diagnostic` shows to the author's routine.
    pub fn traced(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        for Expansion { name, used } in self.expansions() {
            let shown = diagnostic.related.last().map(|(span, _)| *span).or(diagnostic.span);
            if !shown.is_some_and(|shown| contains(used.span, shown)) {
                diagnostic.related.truncate(MAX_INNER_USES);
                diagnostic.related.push((used.span, format!("in this use of `{name}`")));
            }
        }
        diagnostic
    }
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self { span, expansion: None }
    }
}

pub struct Node {
    pub kind: Kind,
    pub place: Place,
}

pub enum Kind {
    Number(i32),
    Character(char),
    /// `<>`
    False,
    /// As it is written, with `|` for a line end.
    Text(String),
    /// `NAME`
    Name(Name),
    /// `.NAME`
    Local(Name),
    /// `,NAME`
    Global(Name),
    /// `'NAME`
    Quoted(Name),
    /// `NAME:TYPE` in the pattern of a `PROPDEF`.
    Typed(Name, Name),
    /// With an offset in bytes.
    Table(TableRef, i32),
    /// A dictionary word, from `VOC`.
    Word(Name),
    /// `#BYTE VALUE`
    Byte(Box<Node>),
    List(Vec<Node>),
    /// The name of a property, then the values that its `PROPSPEC` has given.
    Computed(Vec<Node>),
    /// The operation or routine, then its arguments. Never empty.
    Form(Vec<Node>),
    /// A value that only exists at compile time, as it prints.
    Other(String),
}

impl Node {
    pub fn name(&self) -> Option<&Name> {
        match &self.kind {
            Kind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The bare name, or "" for anything else: for matching keywords.
    pub fn keyword(&self) -> &str {
        self.name().map_or("", |name| name)
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let found = match &self.kind {
            Kind::Number(number) => format!("`{number}`"),
            Kind::Character(character) => format!("`!\\{character}`"),
            Kind::False => "`<>`".into(),
            Kind::Text(_) => "a string".into(),
            Kind::Name(name) | Kind::Typed(name, _) => format!("`{name}`"),
            Kind::Local(name) => format!("`.{name}`"),
            Kind::Global(name) => format!("`,{name}`"),
            Kind::Quoted(name) => format!("`'{name}`"),
            Kind::Table(..) => "a table".into(),
            Kind::Word(_) => "a dictionary word".into(),
            Kind::Byte(_) => "a byte".into(),
            Kind::List(_) | Kind::Computed(_) => "a list".into(),
            Kind::Form(_) => "a form".into(),
            Kind::Other(text) => format!("`{text}`"),
        };
        self.place.error(format!("expected {wanted}, found {found}"))
    }

    pub fn expect_name(&self, wanted: &str) -> Result<&Name, Diagnostic> {
        self.name().ok_or_else(|| self.expected(wanted))
    }
}

#[derive(Default)]
pub struct Tree {
    pub settings: Settings,
    /// Each of these is in the order of the source.
    pub routines: Vec<Routine>,
    pub objects: Vec<Object>,
    pub globals: Vec<Variable>,
    pub constants: Vec<Variable>,
    pub declarations: Vec<Declaration>,
    pub tables: IdVec<TableRef, Table>,
}

pub struct Routine {
    pub name: Name,
    /// Of the name, and of everything after it.
    pub span: Span,
    pub extent: Span,
    /// The required parameters, the optional ones, then the "AUX" variables.
    pub locals: Vec<Local>,
    pub required: usize,
    pub parameters: usize,
    pub activation: Option<Name>,
    pub body: Vec<Node>,
}

pub struct Local {
    pub name: Name,
    pub span: Span,
    pub default: Option<Node>,
}

pub struct Object {
    pub name: Name,
    pub span: Span,
    pub is_room: bool,
    pub properties: Vec<Node>,
}

pub struct Variable {
    pub name: Name,
    pub span: Span,
    pub value: Node,
}

pub struct Table {
    /// Each with whether it is a byte.
    pub elements: Vec<(Node, bool)>,
    pub pure: bool,
}

pub struct Declaration {
    pub kind: Declared,
    /// Never empty.
    pub parts: Vec<Node>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Declared {
    Directions,
    Syntax,
    /// With the one part of speech that they share, unless they share all.
    Synonyms(Option<Part>),
    /// `ORDER-FLAGS?`
    HighFlags,
    Buzz,
    /// `VOC`
    Word,
    /// `PROPDEF`
    Property,
}

/// The parts of speech, in the order in which they claim a word's two values. The parser looks for
/// a preposition's in the first byte only.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Preposition,
    Direction,
    Verb,
    Adjective,
    Noun,
    Buzz,
}
