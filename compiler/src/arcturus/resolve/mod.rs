//! Maps the span of each name to its definition.
//!
//! The rules of scope are all here and in `world/symbols.rs`. Lowering, the survey and the editor
//! read the table, so they cannot disagree. A name that means nothing is left out, and lowering
//! reports it, since it knows which of the library's code a story uses.

mod code;
mod declarations;

use std::collections::HashMap;

use super::world::{ActionId, BlockId, PropertyId, Symbol, World};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    Symbol(Symbol),
    /// A parameter or a local, by the span of the name that introduces it.
    Local(Span),
    This,
    Property(PropertyId),
    /// A direction as a value.
    Direction(PropertyId),
    Action(ActionId),
    /// By the first topic of this name. Whose topic a `reveal` means depends on who runs it.
    Topic(Span),
    /// Declared at this span of `supplied.prelude`.
    Supplied(Span),
    /// `scope`, as a place.
    Backstage,
    /// `original`, in the block that replaces this one.
    Original(BlockId),
}

impl Meaning {
    pub fn can_be_called(self) -> bool {
        matches!(self, Self::Symbol(Symbol::Block(_)) | Self::Supplied(_) | Self::Original(_))
    }
}

pub type Meanings = HashMap<Span, Meaning>;

struct Resolver<'w> {
    world: &'w World<'w>,
    meanings: Meanings,
    /// Those of the current routine so far.
    locals: HashMap<&'w str, Span>,
    local_scopes: HashMap<Span, Span>,
    topics: HashMap<&'w str, Span>,
    /// What the current block replaces.
    original: Option<BlockId>,
    diagnostics: Vec<Diagnostic>,
}

pub fn resolve(world: &mut World) {
    let mut resolver = Resolver {
        world,
        meanings: HashMap::new(),
        locals: HashMap::new(),
        local_scopes: HashMap::new(),
        topics: HashMap::new(),
        original: None,
        diagnostics: Vec::new(),
    };
    resolver.declarations();
    let Resolver { meanings, local_scopes, mut diagnostics, .. } = resolver;
    (world.meanings, world.local_scopes) = (meanings, local_scopes);
    world.diagnostics.append(&mut diagnostics);
}
