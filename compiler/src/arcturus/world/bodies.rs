//! The characters that the player can be, with the maniacswap granule.

use super::{DataId, Handler, Owner, Symbol, World, needs_granule};
use crate::arcturus::syntax::ast::{Declaration, GameLine, Name};
use crate::diagnostic::Diagnostic;
use crate::ir::ObjectId;

impl World<'_> {
    /// What `player` means in code, if it can change.
    pub fn player_variable(&self) -> Option<DataId> {
        self.granule_variable("present_body")
    }

    /// The first player, and whoever else the player can become.
    pub fn bodies(&self) -> impl Iterator<Item = ObjectId> {
        self.objects.ids().filter(|&object| self.is_body(object))
    }

    pub fn is_body(&self, object: ObjectId) -> bool {
        self.player() == Some(object)
            || self.declared_property("playable").is_some_and(|it| self.starts_with(object, it))
    }

    pub(super) fn is_character(&self, owner: Owner) -> bool {
        let character = self.standard_kind("character").map(Owner::Kind);
        self.levels(owner).any(|level| Some(level) == character)
    }

    /// This comes before the objects are placed, since `in player` then means that character.
    pub(super) fn read_first_body(&mut self) {
        let lines = self.declarations().flat_map(|declaration| match declaration {
            Declaration::Game(_, lines) => lines.as_slice(),
            _ => &[],
        });
        for line in lines {
            let GameLine::Body(name) = line else { continue };
            let is_character = |symbol| matches!(symbol, Symbol::Object(it) if self.is_character(Owner::Object(it)));
            if self.player_variable().is_none() {
                self.diagnostics.push(needs_granule(name.span, "body", "maniacswap"));
            } else if !self.resolve(name).is_some_and(is_character) {
                self.diagnostics.push(self.not_a(name, "a character", is_character));
            } else if name.text != "player" {
                self.game.body = self.lookup_object(name);
            }
        }
    }

    pub(super) fn gather_bodies(&mut self) {
        if let Some((player, _)) = self.player().zip(self.declared_property("playable")) {
            self.derive(player, "playable", true);
            self.keep_to_characters("playable");
        }
    }

    /// Reports each owner that declares this property of a granule's, and is no character.
    pub(super) fn keep_to_characters(&mut self, name: &str) {
        let Some(property) = self.declared_property(name) else { return };
        let declares = |owner: &Owner| self.members(*owner).properties.contains_key(&property);
        let faults = self.owners().filter(declares).filter_map(|it| self.not_character(it, name));
        self.diagnostics.extend(faults.collect::<Vec<_>>());
    }

    pub(super) fn not_character(&self, owner: Owner, what: &str) -> Option<Diagnostic> {
        let Name { text, span } = self.owner_name(owner);
        (!self.is_character(owner)).then(|| {
            Diagnostic::error(*span, format!("`{text}` is no character, so it cannot say `{what}`"))
                .hint("declare it `of character`")
        })
    }

    pub(super) fn misplaced_as_player(&self, handler: &Handler) -> Option<Diagnostic> {
        let span = Some(handler.syntax.span).filter(|_| handler.syntax.as_player)?;
        if self.player_variable().is_none() {
            return Some(needs_granule(span, "as player", "maniacswap"));
        }
        handler.owner.is_none_or(|owner| !self.is_character(owner)).then(|| {
            Diagnostic::error(span, "`as player` belongs in a character, or a kind of character")
                .hint("elsewhere, write `when player is NAME`")
        })
    }

    /// Once it has been left, the first body is listed by its name, and found by its words.
    pub(super) fn nameless_body(&self) -> Option<Diagnostic> {
        let player = self.player().filter(|_| self.game.body.is_none())?;
        let other = self.bodies().find(|&body| body != player)?;
        let name = self.initial(player, self.standard("name"))?;
        (!self.is_authored(name.span)).then(|| {
            let message = "the first player has no name to go by while the player is this one";
            Diagnostic::warning(self.owner_name(Owner::Object(other)).span, message)
                .hint("write `player.name \"Ada\"`, or give the game a `body`")
        })
    }
}
