//! Refuses at once a source that no story could hold, which the later stages would take long over.

use std::collections::HashSet;

use arcc_zmachine::header::length_unit;

use super::loader::Loaded;
use super::syntax::ast::Declaration;
use super::syntax::lexemes::{Class, lexemes};
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

/// An object takes 14 bytes of the 64 KB that a story can read.
const MAX_OBJECTS: usize = 0x1_0000 / 14;

/// Prose packs to about two characters a byte. The rest is a margin for text that repeats itself.
const MOST_CHARACTERS_A_BYTE: usize = 8;

pub fn check(sources: &Sources, loaded: &Loaded, version: u8) -> Option<Diagnostic> {
    objects(loaded).or_else(|| text(sources, version))
}

fn objects(loaded: &Loaded) -> Option<Diagnostic> {
    let declarations = loaded.units.iter().flat_map(|unit| &unit.declarations);
    let mut objects = declarations.filter_map(|declaration| match declaration {
        Declaration::Object(object) => Some(object.owner.name.span),
        _ => None,
    });
    let first_extra = objects.nth(MAX_OBJECTS)?;
    let total = MAX_OBJECTS + 1 + objects.count();
    let message = format!(
        "the story has {total} rooms and things, and no Z-machine story can hold over {MAX_OBJECTS}"
    );
    let hint = "each takes at least 14 bytes of the 64 KB for data; a grain takes less";
    Some(Diagnostic::error(first_extra, message).hint(hint))
}

fn text(sources: &Sources, version: u8) -> Option<Diagnostic> {
    let room = length_unit(version) as usize * 0x1_0000;
    let most = room * MOST_CHARACTERS_A_BYTE;
    if sources.files.values().map(|file| file.text.len()).sum::<usize>() <= most {
        return None;
    }
    let tokens = sources.files.ids().flat_map(|file| lexemes(sources, file));
    let strings = tokens.filter(|(_, class)| *class == Class::Text);
    let distinct: HashSet<_> = strings.map(|(span, _)| sources.text(span)).collect();
    let total: usize = distinct.iter().map(|string| string.chars().count()).sum();
    (total > most).then(|| {
        let message = format!(
            "the story has {total} characters of text, and a story of version {version} holds about {}",
            room * 2
        );
        Diagnostic::error(None, message).hint("version 8 holds twice as much as 5; beyond that, divide the game")
    })
}
