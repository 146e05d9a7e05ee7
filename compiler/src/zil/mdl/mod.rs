//! MDL, the Lisp of which ZIL is a subset. It runs at compile time: every form at the top level
//! of a file is evaluated, and so is every macro. `ROUTINE`, `OBJECT` and the other definitions
//! are built-ins like the rest, which record what they are given.

mod associations;
mod atoms;
mod bindings;
mod channels;
mod control;
mod decl;
mod eval;
mod function;
mod heap;
mod load;
mod mapping;
mod numbers;
mod oblists;
mod packages;
mod print;
mod quasiquote;
mod reader;
mod sorting;
mod structures;
mod types;
mod value;

use std::collections::HashSet;

pub use eval::{count_message, is_callable};
use function::Block;
pub use function::Parameter;
pub use heap::Heap;
pub use load::Loader;
use rustc_hash::FxHashMap;
pub use value::{Atom, Data, TableRef, Value};

use super::definitions::{self, Definitions};
use super::{Dialect, routine};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Names with no value that the language gives a meaning to. They are in the root oblist, as the
/// built-ins are, so that they are the same atom in every package.
const KEYWORDS: &str = "= ELSE ANY STRUCTURED APPLICABLE OPT OPTIONAL ZVAL REDEFINE OUTCHAN \
    ZILCH PREDGEN ZIP EZIP XZIP YZIP DESC FLAGS IN ADJECTIVE PSEUDO TO PER IF IS SORRY FIND \
    NOUN VERB ADJ PREP DIR END CR";

/// The reasons for which evaluation leaves a form early.
pub enum Unwind {
    Error(Diagnostic),
    /// These two name the activation of a `PROG`, `REPEAT` or function.
    Return(i32, Value),
    Again(i32, Span),
    /// `MAPRET` and `MAPSTOP`.
    Mapped {
        values: Vec<Value>,
        stop: bool,
        span: Span,
    },
    MapLeave(Value, Span),
}

pub type Eval<T = Value> = Result<T, Box<Unwind>>;

impl From<Diagnostic> for Box<Unwind> {
    fn from(diagnostic: Diagnostic) -> Self {
        Box::new(Unwind::Error(diagnostic))
    }
}

impl Unwind {
    /// What to report when nothing was left to catch this.
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            Self::Error(diagnostic) => diagnostic,
            Self::Return(_, Value { span, .. }) | Self::Again(_, span) => {
                Diagnostic::error(span, "the block that this leaves or repeats has already ended")
            }
            Self::Mapped { span, .. } | Self::MapLeave(_, span) => {
                Diagnostic::error(span, "this only works inside `MAPF` or `MAPR`")
            }
        }
    }
}

pub fn fail<T>(at: Span, message: impl Into<String>) -> Eval<T> {
    Err(Diagnostic::error(at, message).into())
}

/// Receives as many arguments as its `Builtin` allows, and the span of the call.
type Run = fn(&mut Mdl, &[Value], Span) -> Eval;

#[derive(Clone, Copy)]
pub struct Builtin {
    /// One name, or several with spaces between them.
    names: &'static str,
    /// `SUBR` if the arguments are evaluated first, else `FSUBR` or `MACRO`.
    kind: Atom,
    least: usize,
    most: usize,
    run: Run,
}

/// No limit on the number of arguments.
pub const ANY: usize = usize::MAX;

pub const fn subr(names: &'static str, least: usize, most: usize, run: Run) -> Builtin {
    Builtin { names, kind: Atom::SUBR, least, most, run }
}

pub const fn fsubr(names: &'static str, least: usize, most: usize, run: Run) -> Builtin {
    Builtin { names, kind: Atom::FSUBR, least, most, run }
}

/// Gives the form that takes the call's place, at the top level and in a routine.
pub const fn macro_(names: &'static str, least: usize, most: usize, run: Run) -> Builtin {
    Builtin { names, kind: Atom::MACRO, least, most, run }
}

pub struct Mdl<'a> {
    pub heap: Heap,
    pub definitions: Definitions,
    pub diagnostics: Vec<Diagnostic>,
    pub errors: usize,
    /// The place given to what has no source of its own.
    pub origin: Span,
    /// What `PRINC` and its kin have printed.
    pub output: String,
    pub globals: FxHashMap<Atom, Value>,
    pub file: load::FileSettings,
    /// Whether `; WORD` in a form comments out one word, as in MDL, and not the rest of its line.
    pub word_comments: bool,
    /// Whether a line comment hides a bracket in a form that could not be read.
    pub hidden_closer: bool,
    /// Whether the dialect is only a guess.
    pub guesses_dialect: bool,
    /// What has shown the guess to be wrong. Evaluation then stops.
    pub zilf_mark: Option<String>,
    locals: FxHashMap<Atom, Value>,
    shadowed: Vec<(Atom, Option<Value>)>,
    frames: Vec<bindings::Frame>,
    /// The globals that have had a value and lost it.
    unassigned: HashSet<Atom>,
    associations: associations::Associations,
    types: types::Types,
    declarations: decl::Declarations,
    notation: reader::Notation,
    /// The `.OBLIST` to go back to at the end of each open `BLOCK`.
    blocks: Vec<Value>,
    /// The oblist of entries of each package that has been read.
    packages: HashSet<Atom>,
    channels: Vec<Option<channels::Channel>>,
    builtins: Vec<Builtin>,
    /// The activation that a plain `RETURN` or `AGAIN` means.
    innermost_block: Option<i32>,
    activations: i32,
    depth: usize,
    /// Set while a definition's data is evaluated, where `,NAME` may be defined further on.
    in_data: bool,
    loader: Loader<'a>,
}

impl<'a> Mdl<'a> {
    pub fn new(loader: Loader<'a>, definitions: Definitions, origin: Span) -> Self {
        let is_zilf = definitions.settings.dialect == Dialect::Zilf;
        let mut mdl = Self {
            heap: Heap::new(),
            definitions,
            diagnostics: Vec::new(),
            errors: 0,
            origin,
            output: String::new(),
            globals: FxHashMap::default(),
            file: Default::default(),
            word_comments: is_zilf,
            hidden_closer: false,
            guesses_dialect: false,
            zilf_mark: None,
            locals: FxHashMap::default(),
            shadowed: Vec::new(),
            frames: Vec::new(),
            unassigned: HashSet::new(),
            associations: Default::default(),
            types: types::Types::new(),
            declarations: Default::default(),
            notation: Default::default(),
            blocks: Vec::new(),
            packages: HashSet::new(),
            channels: Vec::new(),
            builtins: Vec::new(),
            innermost_block: None,
            activations: 0,
            depth: 0,
            in_data: false,
            loader,
        };
        (mdl.heap.strings_by_text, mdl.declarations.enforced) = (is_zilf, is_zilf);
        let result = mdl.add_standard_names(origin);
        mdl.report(result);
        mdl
    }

    fn add_standard_names(&mut self, at: Span) -> Eval<()> {
        let own = [
            associations::BUILTINS,
            atoms::BUILTINS,
            bindings::BUILTINS,
            channels::BUILTINS,
            control::BUILTINS,
            decl::BUILTINS,
            load::BUILTINS,
            mapping::BUILTINS,
            numbers::BUILTINS,
            oblists::BUILTINS,
            packages::BUILTINS,
            sorting::BUILTINS,
            structures::BUILTINS,
            types::BUILTINS,
        ];
        for builtin in own.iter().chain(definitions::BUILTINS).copied().flatten() {
            for names in builtin.names.split(' ') {
                let value = match builtin.kind {
                    Atom::MACRO => self.bound_macro(Builtin { names, ..*builtin }, &[], at)?,
                    _ => self.builtin(Builtin { names, ..*builtin }, at),
                };
                self.globals.insert(self.heap.intern(names), value);
            }
        }
        for name in KEYWORDS
            .split(' ')
            .chain(definitions::setting_names())
            .chain(routine::operation_names())
        {
            self.heap.intern(name);
        }
        let (path, console) = (
            self.path_value(&[Atom::INITIAL, Atom::ROOT], at)?,
            Value::handle(Atom::CHANNEL, 0, at),
        );
        let outchan = self.heap.intern("OUTCHAN");
        self.locals.extend([(Atom::OBLIST, path), (outchan, console)]);
        self.globals.insert(outchan, console);
        definitions::start(self, at)
    }

    /// The value that calls `builtin`.
    pub fn builtin(&mut self, builtin: Builtin, at: Span) -> Value {
        self.builtins.push(builtin);
        let kind = if builtin.kind == Atom::SUBR { Atom::SUBR } else { Atom::FSUBR };
        Value::handle(kind, self.builtins.len() - 1, at)
    }

    /// A macro that calls `builtin` with `bound`, and then with its own arguments.
    pub fn bound_macro(&mut self, builtin: Builtin, bound: &[Value], at: Span) -> Eval {
        let parts = [&[self.builtin(builtin, at)], bound].concat();
        self.heap.list(Atom::MACRO, &parts, at)
    }

    fn mark_as_zilf(&mut self, name: &str) {
        if self.guesses_dialect {
            self.zilf_mark.get_or_insert(name.into());
        }
    }

    pub fn builtin_name(&self, value: Value) -> Option<&'static str> {
        let (Atom::SUBR | Atom::FSUBR, Data::Word(number)) = (value.kind, value.data) else {
            return None;
        };
        self.builtins.get(number as usize).map(|builtin| builtin.names)
    }

    pub fn global_named(&self, name: &str) -> Option<Value> {
        self.globals.get(&self.heap.atoms.find(name, Atom::ROOT)?).copied()
    }

    pub fn local_value(&self, name: Atom) -> Option<Value> {
        self.locals.get(&name).copied()
    }

    pub fn local_named(&self, name: &str) -> Option<Value> {
        self.locals.get(&self.heap.atoms.find(name, Atom::ROOT)?).copied()
    }
}
