//! The one name space of objects, kinds, globals, constants and blocks.
//!
//! A block replaces one of an earlier tier with its name and number of parameters, for every
//! caller. Any other clash across tiers only shadows: each file sees the nearest declaration, so
//! the library is unaffected.

use super::{BlockId, DataId, Kind, KindId, Members, Object, World};
use crate::arcturus::loader::Tier;
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::ast::{self, DataSort, Declaration, Fate, Name};
use crate::arcturus::syntax::ast::{Statement, StatementKind};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;
use crate::source::Span;

/// A story that declares one of these means the library's, and would silently get another.
const SHARED_GLOBALS: [&str; 6] = ["score", "max_score", "turns", "refused", "meta_turn", "way"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symbol {
    Object(ObjectId),
    Kind(KindId),
    Data(DataId),
    Block(BlockId),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    symbol: Symbol,
    /// The declaration now in force, which for a replaced block is in a later tier.
    span: Span,
    tier: Tier,
    private: bool,
}

impl<'a> World<'a> {
    pub(super) fn declare_names(&mut self) {
        let mut names = Vec::new();
        for declaration in self.declarations() {
            let members = Members::default();
            let (name, symbol, private) = match declaration {
                Declaration::Kind(syntax) => {
                    let id = self.kinds.push(Kind { syntax, parent: None, members });
                    (&syntax.name, Symbol::Kind(id), false)
                }
                Declaration::Object(syntax) => {
                    let (kinds, rooms) = (Vec::new(), Vec::new());
                    let object =
                        Object { syntax, kinds, members, parent: None, backstage: false, rooms };
                    (&syntax.owner.name, Symbol::Object(self.objects.push(object)), false)
                }
                Declaration::Data(data) => {
                    (&data.name, Symbol::Data(self.data.push(data)), data.private)
                }
                Declaration::Block(block) => {
                    self.check_params(block);
                    (&block.name, Symbol::Block(self.blocks.push(block)), block.private)
                }
                Declaration::Supplied(supplied) => {
                    self.declare_supplied(supplied);
                    continue;
                }
                _ => continue,
            };
            let entry = Entry { symbol, span: name.span, tier: self.tier(name.span), private };
            names.push((name, entry));
            self.declared.push((symbol, name));
        }
        // The author's granules outrank the bundled ones, in whatever order they are summoned.
        names.sort_by_key(|(name, entry)| (entry.tier, self.is_authored(name.span)));
        for (name, entry) in names {
            self.declare(name, entry);
        }
    }

    fn declare_supplied(&mut self, supplied: &'a ast::Supplied) {
        let Name { text, span } = &supplied.name;
        if !self.is_bundled(*span) {
            let fault = Diagnostic::error(*span, format!("the compiler does not supply `{text}`"));
            self.diagnostics
                .push(fault.hint("only the bundled supplied.prelude says what it does"));
        } else if self.supplied.insert(text, supplied).is_some() {
            self.error(*span, format!("`{text}` is declared twice"));
        }
    }

    /// What the compiler supplies under this name, if code there may use it.
    pub fn lookup_supplied(&self, name: &Name) -> Option<&'a ast::Supplied> {
        let supplied = self.supplied.get(name.text.as_str()).copied();
        supplied.filter(|supplied| !supplied.private || self.tier(name.span) != Tier::Story)
    }

    /// The block that this one replaces.
    pub fn original(&self, block: BlockId) -> Option<BlockId> {
        self.replaced.get(&block).copied()
    }

    /// The written type of a parameter. A replacement has those of its original.
    pub fn param_type(&self, block: BlockId, index: usize) -> Option<ast::TypeName> {
        std::iter::successors(Some(block), |&block| self.original(block))
            .find_map(|block| self.blocks[block].params.get(index)?.ty)
    }

    fn check_params(&mut self, block: &ast::Block) {
        let mut seen = std::collections::HashSet::new();
        let names = block.params.iter().map(|param| &param.name);
        for param in names.filter(|param| !seen.insert(&param.text)) {
            self.error(param.span, format!("two parameters are named `{}`", param.text));
        }
    }

    fn declare(&mut self, name: &'a Name, new: Entry) {
        let mut entries = self.symbols.remove(name.text.as_str()).unwrap_or_default();
        match entries.iter_mut().find(|old| self.meets(name, old, &new)) {
            None => entries.push(new),
            Some(old) => match (old.symbol, new.symbol) {
                (Symbol::Block(replaced), Symbol::Block(block)) if self.may_replace(old, &new) => {
                    self.replaced.insert(block, replaced);
                    self.diagnostics.extend(self.note_replacement(name, old));
                    (old.symbol, old.span) = (new.symbol, new.span);
                }
                _ => self.diagnostics.push(self.declared_twice(name, old)),
            },
        }
        self.symbols.insert(&name.text, entries);
    }

    /// Whether the two claim the same name, as opposed to one shadowing the other.
    fn meets(&self, name: &Name, old: &Entry, new: &Entry) -> bool {
        if old.span.file == new.span.file || new.tier == Tier::Library {
            return true;
        }
        if new.tier == Tier::Story && self.tier(old.span) == Tier::Story {
            return true;
        }
        let is_variable = |id| self.data[id].sort != DataSort::Constant;
        let same_sort = match (old.symbol, new.symbol) {
            (Symbol::Kind(_), Symbol::Kind(_)) => true,
            (Symbol::Block(old), _) if self.blocks[old].fixed => false,
            (Symbol::Block(old), Symbol::Block(new)) => {
                let count = self.blocks[new].params.len();
                // An article block may take the grammatical case or leave it.
                count == self.blocks[old].params.len()
                    || (name.text.starts_with("art_") && matches!(count, 2 | 3))
            }
            (Symbol::Data(old_id), Symbol::Data(new_id)) => {
                is_variable(old_id)
                    && is_variable(new_id)
                    && (old.tier != Tier::Library || SHARED_GLOBALS.contains(&name.text.as_str()))
            }
            _ => false,
        };
        !old.private && !new.private && (same_sort || old.tier == new.tier)
    }

    /// Granules may each replace a block of Cosmos, but not one of an author's other granule.
    fn may_replace(&self, old: &Entry, new: &Entry) -> bool {
        let counts = [old, new].map(|entry| match entry.symbol {
            Symbol::Block(block) => self.blocks[block].params.len(),
            _ => 0,
        });
        self.tier(old.span) < new.tier
            || (new.tier == Tier::Granule
                && old.span.file != new.span.file
                && counts[0] == counts[1]
                && (old.tier == Tier::Library || self.is_bundled(old.span)))
    }

    /// The manual lists the blocks of Cosmos. One of the author's own granule may be an accident.
    fn note_replacement(&self, name: &Name, old: &Entry) -> Option<Diagnostic> {
        let is_message = ["msg_", "line_"].iter().any(|start| name.text.starts_with(start));
        (old.tier == Tier::Granule && self.is_authored(old.span) && !is_message).then(|| {
            Diagnostic::note(name.span, format!("`{}` replaces a granule's block", name.text))
                .related(old.span, "the granule's is here")
                .hint("if that is not meant, rename one, or make the granule's `private`")
        })
    }

    fn declared_twice(&self, name: &Name, old: &Entry) -> Diagnostic {
        let fault = Diagnostic::error(name.span, format!("`{}` is declared twice", name.text))
            .related(old.span, "the first declaration is here");
        match self.tier(old.span) {
            Tier::Granule if old.span.file != name.span.file => {
                fault.hint("a granule has this already; use it, or choose another name")
            }
            Tier::Library => {
                fault.hint("the library has this already; use it, or choose another name")
            }
            _ => fault,
        }
    }

    /// Whether the block replaces another, or is replaced.
    pub fn is_chained(&self, block: BlockId) -> bool {
        self.replaced.iter().any(|(&new, &old)| block == new || block == old)
    }

    /// The block of an earlier tier that this one would replace, if it had the same parameters.
    pub fn namesake(&self, block: BlockId) -> Option<BlockId> {
        let ast::Block { name, private: false, .. } = self.blocks[block] else { return None };
        let earlier = |entry: &&Entry| !entry.private && entry.tier < self.tier(name.span);
        self.entries(&name.text).filter(earlier).find_map(|entry| match entry.symbol {
            Symbol::Block(other) if self.original(block).is_none() && !self.blocks[other].fixed => {
                Some(other)
            }
            _ => None,
        })
    }

    /// `break` and `death` are not reserved, so alone on a line they call a block of that name.
    pub fn block_behind(&self, statement: &Statement) -> Option<BlockId> {
        let word = match statement.kind {
            StatementKind::Break => "break",
            StatementKind::Finish(None, Fate::Death) => "death",
            _ => return None,
        };
        let name = Name { text: word.to_owned(), span: statement.span };
        let is_bare = |&block: &BlockId| self.blocks[block].params.is_empty();
        self.lookup_block(&name).filter(is_bare).filter(|_| self.is_authored(name.span))
    }

    /// Lower is nearer. `None` if code at `from` cannot see the entry.
    fn distance(&self, entry: &Entry, from: Span) -> Option<u8> {
        let tier = self.tier(from);
        if entry.span.file == from.file {
            return Some(0);
        }
        if entry.private && (entry.tier != Tier::Library || tier == Tier::Story) {
            return None;
        }
        (entry.tier <= tier).then(|| 1 + tier as u8 - entry.tier as u8)
    }

    fn entries(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.symbols.get(name).into_iter().flatten()
    }

    fn nearest<T>(&self, name: &Name, pick: impl Fn(Symbol) -> Option<T>) -> Option<T> {
        self.entries(&name.text)
            .filter_map(|entry| Some((self.distance(entry, name.span)?, pick(entry.symbol)?)))
            .min_by_key(|(distance, _)| *distance)
            .map(|(_, found)| found)
    }

    /// What `name` means in its own tier or an earlier one.
    pub fn lookup_near(&self, name: &Name) -> Option<Symbol> {
        self.nearest(name, Some)
    }

    pub fn meaning(&self, name: &Name) -> Option<Meaning> {
        self.meanings.get(&name.span).copied()
    }

    pub fn is_local(&self, name: &Name) -> bool {
        matches!(self.meaning(name), Some(Meaning::Local(_)))
    }

    /// The symbol that `name` was resolved to. Before that, the one in scope where it is written.
    pub fn lookup(&self, name: &Name) -> Option<Symbol> {
        match self.meaning(name) {
            Some(Meaning::Symbol(symbol)) => Some(symbol),
            Some(_) => None,
            None => self.in_scope(name),
        }
    }

    /// What `name` means if no local hides it. A granule may also use what the story declares.
    pub fn in_scope(&self, name: &Name) -> Option<Symbol> {
        self.lookup_near(name).or_else(|| self.public(&name.text).next())
    }

    /// The name as written if it means what it does in the library, and otherwise "".
    pub fn library_name<'n>(&self, name: &'n Name) -> &'n str {
        match self.meaning(name) {
            Some(Meaning::Symbol(symbol)) if self.library(&name.text) == Some(symbol) => &name.text,
            Some(Meaning::Supplied(_) | Meaning::This) => &name.text,
            _ => "",
        }
    }

    /// Every symbol, with the name that declares it.
    pub fn symbols(&self) -> impl Iterator<Item = (Symbol, &'a Name)> {
        self.declared.iter().copied()
    }

    /// As `lookup`, but a constant that names an object stands for that object.
    pub fn resolve(&self, name: &Name) -> Option<Symbol> {
        let symbol = self.lookup(name)?;
        let aliased = match symbol {
            Symbol::Data(data) if self.data[data].sort == DataSort::Constant => {
                let value = self.data[data].value.as_ref();
                value.and_then(|value| self.lookup(self.literal(value).name()?))
            }
            _ => None,
        };
        let symbol = aliased.filter(|it| matches!(it, Symbol::Object(_))).unwrap_or(symbol);
        let body = self.game.body.filter(|_| self.library("player") == Some(symbol));
        Some(body.map_or(symbol, Symbol::Object))
    }

    fn public(&self, name: &str) -> impl Iterator<Item = Symbol> {
        self.entries(name).filter(|entry| !entry.private).map(|entry| entry.symbol)
    }

    /// An object of the same name does not hide a kind: `thing door of door` is legal.
    pub fn lookup_kind(&self, name: &Name) -> Option<KindId> {
        self.public(&name.text).find_map(|symbol| match symbol {
            Symbol::Kind(kind) => Some(kind),
            _ => None,
        })
    }

    /// With parentheses a name can only be a block, so a story's `thing gain` does not hide one.
    pub fn lookup_block(&self, name: &Name) -> Option<BlockId> {
        let block = |symbol| match symbol {
            Symbol::Block(block) => Some(block),
            _ => None,
        };
        self.nearest(name, block).or_else(|| self.public(&name.text).find_map(block))
    }

    pub fn lookup_object(&self, name: &Name) -> Option<ObjectId> {
        match self.resolve(name)? {
            Symbol::Object(object) => Some(object),
            _ => None,
        }
    }

    /// What the library means by `name`.
    pub fn library(&self, name: &str) -> Option<Symbol> {
        self.entries(name).find(|entry| entry.tier == Tier::Library).map(|entry| entry.symbol)
    }

    /// A block of the library, or failing that of a granule, on which a statement relies.
    pub fn support(&self, name: &str) -> Option<BlockId> {
        let mut entries = self.entries(name).filter(|entry| entry.tier != Tier::Story);
        entries.find_map(|entry| match entry.symbol {
            Symbol::Block(block) => Some(block),
            _ => None,
        })
    }

    /// Whether the author's code names this library block, or replaces it.
    pub fn story_calls(&self, name: &str) -> bool {
        let block = self.library(name).map(Meaning::Symbol);
        self.meanings.iter().any(|(&span, &it)| Some(it) == block && self.is_authored(span))
    }

    /// Whether a story or a granule replaces this library block.
    pub fn is_replaced(&self, name: &str) -> bool {
        self.entries(name)
            .any(|entry| entry.tier == Tier::Library && self.tier(entry.span) != Tier::Library)
    }

    /// A constant by which a story or a granule configures the library.
    pub fn setting_constant(&self, name: &str) -> Option<DataId> {
        self.public(name).find_map(|symbol| match symbol {
            Symbol::Data(data) if self.data[data].sort == DataSort::Constant => Some(data),
            _ => None,
        })
    }

    /// A variable by which a story configures the library.
    pub fn setting_variable(&self, name: &str) -> Option<DataId> {
        self.public(name).find_map(|symbol| match symbol {
            Symbol::Data(data) if self.data[data].sort != DataSort::Constant => Some(data),
            _ => None,
        })
    }

    /// A private variable that a granule keeps for the compiler.
    pub(super) fn granule_variable(&self, name: &str) -> Option<DataId> {
        self.entries(name).find_map(|entry| match entry.symbol {
            Symbol::Data(data) if entry.private && entry.tier == Tier::Granule => Some(data),
            _ => None,
        })
    }

    /// A private block of the library or a granule that stands for a property.
    pub fn accessor(&self, name: &str) -> Option<BlockId> {
        self.entries(name).find_map(|entry| match entry.symbol {
            Symbol::Block(block) if entry.private && entry.tier != Tier::Story => Some(block),
            _ => None,
        })
    }

    /// The names that code at `from` can see and that `wanted` accepts, for suggestions.
    pub fn visible_names(&self, from: Span, wanted: impl Fn(Symbol) -> bool) -> Vec<&'a str> {
        let fits = |entry: &Entry| self.distance(entry, from).is_some() && wanted(entry.symbol);
        let visible = self.symbols.iter().filter(|(_, entries)| entries.iter().any(fits));
        visible.map(|(name, _)| *name).collect()
    }

    /// The error for a name that is not `what` it should be, such as "a room".
    pub fn not_a(&self, name: &Name, what: &str, wanted: impl Fn(Symbol) -> bool) -> Diagnostic {
        let text = &name.text;
        let message = match self.lookup(name) {
            Some(_) => format!("`{text}` is not {what}"),
            None => format!("`{text}` is not declared; this should be {what}"),
        };
        let fault = Diagnostic::error(name.span, message);
        // Each suggestion looks at every name, so a flood of errors goes without.
        if self.diagnostics.len() > crate::MAX_DIAGNOSTICS {
            return fault;
        }
        fault.suggest(text, self.visible_names(name.span, wanted))
    }
}
