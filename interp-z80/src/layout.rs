//! Sharing the memory out between the story, the cache and the stash.

use std::ops::Range;

use arcc_assembler::{Symbols, symbols};

use crate::{FitError, Machine, PAGE};

pub const STACK_PAGES: usize = 6;
pub(crate) const MOST_FRAMES: usize = 64;
/// The stash of a machine without banks.
pub(crate) const MOST_FLAT_STASH: usize = 128;
const MOST_UNDO_LEVELS: usize = 8;
/// The smallest cache, and the smallest where memory allows a choice.
const LEAST_FRAMES: usize = 8;
const USUAL_FRAMES: usize = 12;
/// Less of `main` than any real interpreter and its stack take.
const DRAFT_PAGES: usize = 0x18;
const LARGEST_STORY_PAGES: usize = 2048;
/// With more, their directory could push the stack into a bank's window.
const MOST_PICTURES: usize = 600;

/// What a game asks of the memory, in pages.
pub(crate) struct Needs<'a> {
    pub machine: &'a Machine,
    pub dynamic_pages: usize,
    /// Up to the end of the last property table.
    pub object_pages: usize,
    pub story_pages: usize,
    /// All of the volume that is needed in play.
    pub game_pages: usize,
    pub has_undo: bool,
    pub force_paging: bool,
}

impl Needs<'_> {
    /// Refuses a game whose addresses or tables would overflow even the draft.
    pub fn check_measurable(&self, pictures: usize) -> Result<(), FitError> {
        if pictures > MOST_PICTURES {
            return Err(FitError::Pictures { count: pictures, most: MOST_PICTURES });
        }
        let in_a_row = self.machine.main.len() / PAGE - DRAFT_PAGES;
        if self.machine.sector_pages.is_none() && self.game_pages > LARGEST_STORY_PAGES {
            check_memory(self.game_pages, self.machine.bank_pages + in_a_row)?;
        }
        check_resident(self.object_pages, in_a_row)
    }

    pub fn state_pages(&self) -> usize {
        STACK_PAGES + self.dynamic_pages
    }

    /// The stash, given `room`: a copy of the state for each level of undo, and one to fall back on
    /// when a restore fails. Where there is room for only one copy, it serves both.
    fn stash_pages(&self, room: usize) -> usize {
        let state = self.state_pages();
        let most = if self.has_undo { MOST_UNDO_LEVELS + 1 } else { 1 };
        state * (room.min(u8::MAX.into()) / state).clamp(1, most)
    }
}

/// The addresses of the code in the machine's two ranges.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Code {
    pub side: Range<usize>,
    pub main: Range<usize>,
    /// The end of the interpreter in `main`, with any variables there.
    pub top: usize,
}

/// Where everything lies. Sizes are in pages.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Layout {
    pub code: Code,
    /// The high byte of the story's address.
    pub story_page: usize,
    /// The volume's pages that lie in a row after the stack.
    pub resident_pages: usize,
    /// The volume's other pages that are in memory when the game starts: in the banks after the
    /// stash, or on a machine without banks at `stored_frames`.
    pub stored_pages: usize,
    pub stored_frames: Vec<u8>,
    /// The copies of the state that undo and restore keep.
    pub stash_pages: usize,
    /// The high bytes of the cache's frames.
    pub frames: Vec<u8>,
    /// The interpreter with its variables.
    pub interpreter_pages: usize,
    /// All of the memory that the machine offers.
    pub total_pages: usize,
    stash_frames: Vec<u8>,
    state_pages: usize,
}

impl Layout {
    /// Plausible values, for measuring the code.
    pub(crate) fn draft(machine: &Machine) -> Self {
        let start = machine.main.start;
        Self {
            code: Code { main: start..start + PAGE, ..Code::default() },
            story_page: start / PAGE + DRAFT_PAGES,
            resident_pages: 2,
            stash_pages: 1,
            state_pages: 1,
            ..Self::default()
        }
    }

    pub(crate) fn new(needs: &Needs, code: Code) -> Result<Self, FitError> {
        let Machine { main, side, bank_pages, sector_pages, .. } = needs.machine;
        let in_side = code.side.end.saturating_sub(side.start).div_ceil(PAGE);
        let mut layout = Self {
            story_page: code.top.div_ceil(PAGE) + STACK_PAGES,
            interpreter_pages: in_side + (code.top - main.start).div_ceil(PAGE),
            total_pages: (main.len() + side.len()) / PAGE + bank_pages,
            state_pages: needs.state_pages(),
            code,
            ..Self::default()
        };
        match (bank_pages, sector_pages) {
            (0, None) => layout.share_flat(needs)?,
            (0, &Some(unit)) => layout.share_paged(needs, unit)?,
            _ => layout.share_banked(needs)?,
        }
        Ok(layout)
    }

    /// The pages after the stack.
    fn in_a_row(&self, machine: &Machine) -> usize {
        (machine.main.end / PAGE).saturating_sub(self.story_page)
    }

    /// The pages above the slow code and above the resident ones.
    fn spare_pages(&self, machine: &Machine) -> Vec<u8> {
        let low = self.code.side.end.div_ceil(PAGE)..machine.side.end / PAGE;
        let high = self.story_page + self.resident_pages..machine.main.end / PAGE;
        low.chain(high).map(|page| page as u8).collect()
    }

    /// Everything lies in the address space.
    fn share_flat(&mut self, needs: &Needs) -> Result<(), FitError> {
        let in_a_row = self.in_a_row(needs.machine);
        let available = self.spare_pages(needs.machine).len();
        check_resident(needs.object_pages, in_a_row)?;
        let room = available.saturating_sub(needs.game_pages);
        self.stash_pages = needs.stash_pages(room.min(MOST_FLAT_STASH));
        check_memory(needs.game_pages + self.stash_pages, available)?;
        self.resident_pages = needs.game_pages.min(in_a_row);
        self.stored_pages = needs.game_pages - self.resident_pages;
        let mut spare = self.spare_pages(needs.machine).into_iter();
        self.stored_frames = spare.by_ref().take(self.stored_pages).collect();
        self.stash_frames = spare.take(self.stash_pages).collect();
        Ok(())
    }

    /// The address space holds the stash and the cache, and the medium has the rest.
    fn share_paged(&mut self, needs: &Needs, unit: usize) -> Result<(), FitError> {
        let in_a_row = self.in_a_row(needs.machine);
        let available = self.spare_pages(needs.machine).len();
        let least = needs.state_pages() + LEAST_FRAMES;
        check_resident(needs.object_pages, in_a_row.min(available.saturating_sub(least)))?;
        // Each page of stash is one less in the cache, so more undo gets only what the game leaves.
        let room = available.saturating_sub(needs.game_pages + LEAST_FRAMES);
        self.stash_pages = needs.stash_pages(room.min(MOST_FLAT_STASH));
        let frames = if needs.force_paging { LEAST_FRAMES } else { MOST_FRAMES };
        let beside_frames = (available - self.stash_pages).saturating_sub(frames);
        let wanted = if needs.force_paging { 0 } else { beside_frames.min(needs.story_pages) };
        self.resident_pages = (wanted.min(in_a_row) / unit * unit).max(needs.object_pages);
        let mut spare = self.spare_pages(needs.machine).into_iter();
        self.stash_frames = spare.by_ref().take(self.stash_pages).collect();
        self.frames = spare.take(frames).collect();
        Ok(())
    }

    /// The banks hold the stash, and the volume or as much of it as fits.
    fn share_banked(&mut self, needs: &Needs) -> Result<(), FitError> {
        let &Machine { bank_pages, sector_pages, .. } = needs.machine;
        let unit = sector_pages.unwrap_or(1);
        let (in_a_row, spare) =
            (self.in_a_row(needs.machine), self.spare_pages(needs.machine).len());
        let resident_beside = |frames| in_a_row.min(spare.saturating_sub(frames)) / unit * unit;
        let most = resident_beside(LEAST_FRAMES);
        check_resident(needs.object_pages, most)?;
        check_resident(needs.dynamic_pages, bank_pages.saturating_sub(STACK_PAGES + unit))?;
        let most = most.min(needs.story_pages);

        let room = (bank_pages + most).saturating_sub(needs.game_pages);
        self.stash_pages = needs.stash_pages(room.min(bank_pages - unit));
        let store = bank_pages - self.stash_pages;
        if sector_pages.is_none() {
            check_memory(needs.game_pages + self.stash_pages, bank_pages + most)?;
        }

        // The more of the story is paged, the more a frame is worth beside a resident page. But
        // best of all is never to wait for the disk.
        let paged = needs.story_pages - most;
        let wanted = resident_beside((paged / 4).clamp(USUAL_FRAMES, MOST_FRAMES));
        let wanted = if needs.force_paging { 0 } else { wanted };
        let to_fit = needs.game_pages.saturating_sub(store);
        let to_fit = if to_fit <= most { to_fit } else { 0 };
        self.resident_pages = wanted.max(to_fit).max(needs.object_pages).min(most);
        self.stored_pages = store.min(needs.game_pages - self.resident_pages);
        self.frames = self.spare_pages(needs.machine);
        self.frames.truncate(if needs.force_paging { LEAST_FRAMES } else { MOST_FRAMES });
        Ok(())
    }

    pub fn undo_levels(&self) -> usize {
        (self.stash_pages / self.state_pages).saturating_sub(1).max(1)
    }

    pub(crate) fn constants(&self) -> Symbols {
        symbols([
            ("STORY", self.story_page * PAGE),
            ("STACK_BOTTOM", (self.story_page - STACK_PAGES) * PAGE),
            ("RESIDENT_PAGES", self.resident_pages),
            ("STORED_PAGES", self.stored_pages),
            ("STASH_PAGES", self.stash_pages),
            ("UNDO_LEVELS", self.undo_levels()),
            ("BACKUP_STASH", self.stash_pages - self.state_pages),
        ])
    }

    /// The first content of the tables that describe the layout, by their labels.
    pub(crate) fn tables(&self, volume_pages: usize) -> [(&'static str, Vec<u8>); 3] {
        let resident = (self.story_page..).take(self.resident_pages).map(|page| page as u8);
        let mut page_table: Vec<_> = resident.chain(self.stored_frames.clone()).collect();
        page_table.resize(volume_pages, 0);
        page_table.push(self.story_page as u8);
        let [low, high] = (page_table.len() as u16).to_le_bytes();
        let frames = self.frames.iter().flat_map(|&frame| [frame, low, high]).collect();
        let stash = self.stash_frames.clone();
        [("page_table", page_table), ("cache_frames", frames), ("stash_frames", stash)]
    }
}

fn check_resident(needed: usize, available: usize) -> Result<(), FitError> {
    let (needed, available) = (needed * PAGE, available * PAGE);
    if needed > available { Err(FitError::Resident { needed, available }) } else { Ok(()) }
}

fn check_memory(needed: usize, available: usize) -> Result<(), FitError> {
    let (needed, available) = (needed * PAGE, available * PAGE);
    if needed > available { Err(FitError::Memory { needed, available }) } else { Ok(()) }
}
