//! The choices that shape one build of the interpreter, and the sizes that follow from them.

use std::ops::{Range, RangeInclusive};

use arcc_story_analysis::Analysis;
use arcc_zmachine::opcode::Op;

use crate::excerpts::Excerpts;
use crate::native::Translation;
use crate::native::patches::Patches;
use crate::{Machine, Options, Paging};

pub(crate) const PAGE: u32 = 256;

#[derive(Clone)]
pub(crate) struct Plan<'a> {
    pub analysis: &'a Analysis<'a>,
    pub machine: &'a Machine,
    pub options: &'a Options<'a>,
    /// The characters beyond ASCII that the story prints.
    pub characters: &'a [char],
    pub paged: bool,
    pub undo: bool,
    /// The size of the call stack.
    pub frame_pages: u32,
    /// One more than the values that a routine can have on its evaluation stack.
    pub stack_slots: u32,
    /// Whether the abbreviations are also held as screen codes.
    pub expansions: bool,
    /// Whether the cells' inks take their room from the page cache, once the story has colours.
    pub borrows_inks: bool,
    pub native: Option<Translation>,
    pub excerpts: Option<Excerpts>,
}

impl Plan<'_> {
    pub fn version(&self) -> u8 {
        self.analysis.header.version
    }

    pub fn story_pages(&self) -> u32 {
        (self.analysis.story.len() as u32).div_ceil(PAGE)
    }

    pub fn dynamic_bytes(&self) -> u32 {
        self.analysis.header.static_base.into()
    }

    pub fn dynamic_pages(&self) -> u32 {
        self.dynamic_bytes().div_ceil(PAGE)
    }

    /// Dynamic memory as far as saving and restarting treat it: whole groups of 8 bytes.
    pub fn packed_bytes(&self) -> u32 {
        self.dynamic_bytes().next_multiple_of(8)
    }

    /// The pages at the start of the story that have a fixed place in RAM.
    pub fn resident_pages(&self) -> u32 {
        if !self.paged {
            return self.story_pages();
        }
        let unstored = self
            .options
            .medium_pages
            .map_or(0, |most| self.story_pages().saturating_sub(most.into()));
        self.analysis.objects_end().div_ceil(PAGE).max(self.dynamic_pages() + unstored)
    }

    /// The RAM page at which the story starts. One that is far too large is still measured, above
    /// the zero page.
    pub fn story_page(&self) -> u32 {
        (self.machine.main.end / PAGE).saturating_sub(self.resident_pages()).max(1)
    }

    /// The variable numbers of the globals that the story can change.
    pub fn changing_globals(&self) -> Range<u32> {
        let header = &self.analysis.header;
        let in_dynamic = u32::from(header.static_base.saturating_sub(header.globals)) / 2;
        let constants = self.analysis.info.and_then(|info| info.constants.keys().next());
        16..(16 + in_dynamic).min(constants.map_or(256, |&first| first.into()))
    }

    pub fn global_bytes(&self) -> u32 {
        2 * self.changing_globals().len() as u32
    }

    /// Whether undo can keep those globals and the locals in one page.
    pub fn globals_apart(&self) -> bool {
        (1..=224).contains(&self.global_bytes())
    }

    /// The pages of dynamic memory that hold those globals.
    pub fn globals_pages(&self) -> RangeInclusive<u32> {
        let start = u32::from(self.analysis.header.globals);
        let end = start + self.global_bytes();
        let page = |address: u32| (address / PAGE).min(self.dynamic_pages() - 1);
        page(start)..=page(end.saturating_sub(1))
    }

    /// Nothing unless the interpreter is led into native code by patches.
    pub fn patches(&self) -> Option<&Patches> {
        self.native.as_ref()?.patches.as_ref()
    }

    /// Where some code may be unknown, a story has colours if it asks for them or is seen to set one.
    pub fn colours(&self) -> bool {
        const WANTS_COLOURS: u16 = 1 << 6;
        let analysis = self.analysis;
        let asks = analysis.header.flags2 & WANTS_COLOURS != 0 && !analysis.is_complete();
        let may_set = asks && self.version() >= 5 || self.colour_changes().next().is_some();
        self.machine.screen.palette.is_some() && may_set
    }

    /// The addresses of the instructions that set a colour.
    pub fn colour_changes(&self) -> impl Iterator<Item = u32> {
        let all = self.analysis.instructions();
        all.filter(|one| matches!(one.op(), Op::SetColour | Op::SetTrueColour))
            .map(|one| one.address)
    }

    /// The frames that the inks may take from the cache.
    pub fn ink_pages(&self) -> u32 {
        let screen = &self.machine.screen;
        let rows = u32::from(screen.rows) + u32::from(screen.hidden_rows);
        if self.borrows_inks { rows.div_ceil(PAGE / u32::from(screen.columns)) } else { 0 }
    }

    /// Whether undo takes its pages from the cache as it needs them. A forced cache keeps its size.
    pub fn undo_borrows(&self) -> bool {
        self.undo && self.paged && !matches!(self.options.paging, Paging::Forced { .. })
    }

    /// The most pages that undo can hold: several turns' worth, and at least one whole turn.
    pub fn undo_ring(&self) -> u32 {
        if self.undo { self.undo_pages().max(48) } else { 0 }
    }

    /// The pages that undo needs if one turn writes to all of dynamic memory.
    pub fn undo_pages(&self) -> u32 {
        let globals = u32::from(self.analysis.header.globals);
        // Our compiler puts the globals last, and only its own instructions write to them.
        let watched = match self.globals_apart() && self.analysis.is_complete() {
            true => globals.div_ceil(PAGE).min(self.dynamic_pages()),
            false => self.dynamic_pages(),
        };
        if self.undo { watched + u32::from(self.globals_apart()) + 2 } else { 0 }
    }
}
