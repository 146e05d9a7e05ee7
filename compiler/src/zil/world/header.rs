//! The story's version, and the rest of its header.

use super::{Checked, Symbol, World};
use crate::diagnostic::Diagnostic;
use crate::ids::Id;
use crate::ir::{self, Const, Datum, RoutineId, TableId};
use crate::zil::tree::{Declared, Place};

const FLAGS1_CLOCK: u8 = 2;
const FLAGS2_MOUSE: u16 = 0x20;
const FLAGS2_SOUND: u16 = 0x80;
/// The Lurking Horror asks for sound with the bit that later means undo.
const FLAGS2_EARLY_SOUND: u16 = 0x10;
/// The interpreter writes where a click was into the header's extension.
const MOUSE_WORDS: u8 = 2;

impl World<'_> {
    pub(super) fn check_version(&self) -> Checked<()> {
        let (settings, version) = (&self.tree.settings, self.version);
        if !(1..=8).contains(&version) {
            return Err(Diagnostic::error(None, format!("there is no version {version}"))
                .hint("the versions are 1 to 8"));
        }
        if let Some((_, at)) = settings.alphabets.filter(|_| version < 5) {
            let message = format!("a story of version {version} cannot have alphabets of its own");
            return Err(Diagnostic::error(at, message)
                .hint("use version 5, or keep the usual ones with `<LANGUAGE GERMAN !\\% <>>`"));
        }
        let has_parser = self.tree.declarations.iter().any(|line| line.kind == Declared::Syntax);
        match settings.declared_version {
            Some((own, at))
                if has_parser
                    && own.clamp(3, 5) != version.clamp(3, 5)
                    && !settings.adapts_to_version =>
            {
                let message = format!(
                    "this source is for version {own}, and its parser would misread the dictionary \
                     and the exits of version {version}"
                );
                Err(Diagnostic::error(at, message)
                    .hint(format!("build it as version {own}, or adapt it with `VERSION?`")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn fill_header(&mut self, serial: [u8; 6]) {
        let (settings, release) = (&self.tree.settings, self.release());
        let terminators = self.terminators();
        self.program.header =
            ir::Header {
                version: self.version,
                release: self.check(release).unwrap_or_default(),
                serial,
                ifid: None,
                flags1: if settings.clock && self.version == 3 { FLAGS1_CLOCK } else { 0 },
                flags2: match self.version {
                    5.. => settings.flags2,
                    3 if settings.flags2 & FLAGS2_SOUND != 0 => FLAGS2_EARLY_SOUND,
                    _ => 0,
                },
                terminators: self.check(terminators).flatten(),
                extension_words: settings
                    .extension_words
                    .max(if settings.flags2 & FLAGS2_MOUSE != 0 { MOUSE_WORDS } else { 0 }),
                alphabets: settings.alphabets.map(|(alphabets, _)| alphabets),
            };
        let entry = self.entry();
        self.program.entry = self.check(entry);
    }

    fn release(&mut self) -> Checked<u16> {
        match self.symbol("RELEASEID").or(self.symbol("ZORKID")) {
            Some(Symbol::Constant(node)) => match self.constant(node)? {
                Const::Int(release) => Ok(release as u16),
                _ => Err(node.expected("the release number")),
            },
            _ => Ok(1),
        }
    }

    /// `TCHARS` has the keys besides the new line that end a `READ`.
    fn terminators(&mut self) -> Checked<Option<TableId>> {
        match self.symbol("TCHARS").filter(|_| self.version >= 5) {
            Some(Symbol::Constant(node) | Symbol::Global(_, node)) => match self.constant(node)? {
                Const::Table(table, 0) if self.program.tables[table].data.iter().any(is_zero) => {
                    Ok(Some(table))
                }
                _ => Err(node.expected("a table of keys that ends with 0")),
            },
            _ => Ok(None),
        }
    }

    fn entry(&self) -> Checked<RoutineId> {
        let (name, at) = self.tree.settings.start.clone().unzip();
        let name = name.unwrap_or("GO".into());
        let Some(Symbol::Known(Const::Routine(id))) = self.symbol(&name) else {
            let message = format!("there is no routine `{name}`, where the story starts");
            return Err(Diagnostic::error(at, message)
                .hint(format!("define one: `<ROUTINE {name} () ...>`")));
        };
        let routine = &self.tree.routines[id.index()];
        if routine.required > 0 {
            let message = format!("`{name}` starts the story, so it gets no arguments");
            return Err(Place::from(routine.span).error(message));
        }
        Ok(id)
    }
}

fn is_zero(datum: &Datum) -> bool {
    datum.value() == Const::Int(0)
}
