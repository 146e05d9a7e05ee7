//! Sharing the memory out between the story, the cache and the stash.

use std::ops::Range;

use arcc_assembler::{Symbols, symbols};

use crate::stash::Stash;
use crate::{FitError, Machine, PAGE};

pub const STACK_PAGES: usize = 6;
/// The largest cache in front of banks, and in front of a medium.
const MOST_FRAMES: usize = 64;
const MOST_FRAMES_UNBANKED: usize = 96;
/// The smallest cache, and the smallest where memory allows a choice.
const LEAST_FRAMES: usize = 8;
const USUAL_FRAMES: usize = 12;
/// The frames to keep clear of a bank's window.
const LOW_FRAMES: usize = 24;
/// Less of `main` than any real interpreter and its stack take.
const DRAFT_PAGES: usize = 0x18;
const LARGEST_MEASURED: usize = 0xf0;
const LARGEST_STORY_PAGES: usize = 2048;
/// With more, their directory could push the stack into a bank's window.
const MOST_PICTURES: usize = 600;

/// What a game asks of the memory, in pages.
pub(crate) struct Needs<'a> {
    pub machine: &'a Machine,
    pub stash: Stash,
    /// What must be resident: up to the end of the last property table, at least.
    pub object_pages: usize,
    pub story_pages: usize,
    /// All of the volume that is needed in play.
    pub game_pages: usize,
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
        if self.object_pages > LARGEST_MEASURED { self.check_bound() } else { Ok(()) }
    }

    /// Refuses a game that would not fit beside the smallest interpreter.
    pub fn check_bound(&self) -> Result<(), FitError> {
        check_resident(self.object_pages, self.machine.main.len() / PAGE - DRAFT_PAGES)
    }

    pub fn most_frames(&self) -> usize {
        match (self.machine.bank_pages, self.machine.sector_pages) {
            (0, None) => 0,
            _ if self.force_paging => LEAST_FRAMES,
            (0, Some(_)) => MOST_FRAMES_UNBANKED,
            _ => MOST_FRAMES,
        }
    }
}

/// The addresses of the code in the machine's two ranges.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Code {
    pub side: Range<usize>,
    pub main: Range<usize>,
    /// The end of the interpreter in `main`, with any variables there.
    pub top: usize,
    /// The whole sectors of code at the very end of `main`, in pages.
    pub top_pages: usize,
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
    /// What undo and restore have to themselves.
    pub stash_pages: usize,
    /// The high bytes of the cache's frames.
    pub frames: Vec<u8>,
    /// The interpreter with its variables.
    pub interpreter_pages: usize,
    /// All of the memory that the machine offers.
    pub total_pages: usize,
    stash_frames: Vec<u8>,
    stash: Stash,
}

impl Layout {
    /// Plausible values, for measuring the code.
    pub(crate) fn draft(needs: &Needs) -> Self {
        let start = needs.machine.main.start;
        Self {
            code: Code { main: start..start + PAGE, ..Code::default() },
            // A story that cannot fit is still measured, so that its refusal can say by how much.
            story_page: (start / PAGE + DRAFT_PAGES).min(0xff - needs.object_pages),
            resident_pages: 2,
            stash_pages: 1,
            stash: needs.stash,
            ..Self::default()
        }
    }

    pub(crate) fn new(needs: &Needs, code: Code) -> Result<Self, FitError> {
        let Machine { main, side, bank_pages, sector_pages, .. } = needs.machine;
        let in_side = code.side.end.saturating_sub(side.start).div_ceil(PAGE);
        let mut layout = Self {
            story_page: code.top.div_ceil(PAGE) + STACK_PAGES,
            interpreter_pages: in_side + (code.top - main.start).div_ceil(PAGE) + code.top_pages,
            total_pages: (main.len() + side.len()) / PAGE + bank_pages,
            stash: needs.stash,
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

    /// The first page of the code at the top, or else the one after `main`.
    pub(crate) fn end_page(&self, machine: &Machine) -> usize {
        machine.main.end / PAGE - self.code.top_pages
    }

    /// The pages after the stack.
    fn in_a_row(&self, machine: &Machine) -> usize {
        self.end_page(machine).saturating_sub(self.story_page)
    }

    /// The pages above the slow code, below the stack and above the resident ones.
    fn spare_pages(&self, machine: &Machine) -> Vec<u8> {
        let low = self.code.side.end.div_ceil(PAGE)..machine.side.end / PAGE;
        let middle = self.code.top.div_ceil(PAGE)..self.story_page - STACK_PAGES;
        let high = self.story_page + self.resident_pages..self.end_page(machine);
        low.chain(middle).chain(high).map(|page| page as u8).collect()
    }

    /// Everything lies in the address space.
    fn share_flat(&mut self, needs: &Needs) -> Result<(), FitError> {
        let in_a_row = self.in_a_row(needs.machine);
        let available = self.spare_pages(needs.machine).len();
        check_resident(needs.object_pages, in_a_row)?;
        let room = available.saturating_sub(needs.game_pages);
        self.stash.is_short = !self.stash.has_undo && room < self.stash.state;
        self.stash_pages = self.stash.pages(room, 0);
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
        let beside = |frames| frames + self.stash.least(frames);
        check_resident(
            needs.object_pages,
            in_a_row.min(available.saturating_sub(beside(LEAST_FRAMES))),
        )?;
        // A story that fits is resident, with frames for what follows it. Any other gets more
        // frames the less of it fits.
        let free = available - needs.object_pages;
        let fair =
            self.stash.beside_cache(free.saturating_sub(LEAST_FRAMES), needs.machine.is_quick);
        let beside = |frames| beside(frames).max(frames + fair);
        let frames = (LEAST_FRAMES..=needs.most_frames()).filter(|&count| beside(count) <= free);
        let after_story = needs.game_pages - needs.story_pages.min(in_a_row);
        let holds_story = |&count: &usize| {
            count >= after_story.min(MOST_FRAMES) && needs.story_pages + beside(count) <= available
        };
        let is_enough = |&count: &usize| {
            let lacking = (needs.story_pages + beside(count) - count).saturating_sub(available);
            count >= lacking + MOST_FRAMES / 2
        };
        let frames = (frames.clone().find(holds_story))
            .or(frames.clone().find(is_enough))
            .or(frames.clone().next_back());
        let frames = frames.unwrap_or(LEAST_FRAMES);
        // Each page of stash is one less for the game, so more undo gets only what that leaves.
        let room = available.saturating_sub(needs.story_pages.max(needs.object_pages) + frames);
        self.stash_pages = self.stash.pages(room.max(fair), frames);
        let wanted = (available - self.stash_pages - frames).min(needs.story_pages).min(in_a_row);
        let wanted = if needs.force_paging { 0 } else { wanted / unit * unit };
        self.resident_pages = wanted.max(needs.object_pages);
        let mut spare = self.spare_pages(needs.machine).into_iter();
        self.stash_frames = spare.by_ref().take(self.stash_pages).collect();
        self.frames = spare.take(needs.most_frames()).collect();
        Ok(())
    }

    /// The banks hold the stash, and the volume or as much of it as fits.
    fn share_banked(&mut self, needs: &Needs) -> Result<(), FitError> {
        let &Machine { bank_pages, sector_pages, .. } = needs.machine;
        let unit = sector_pages.unwrap_or(1);
        let dynamic_pages = self.stash.state - STACK_PAGES;
        if let Some(window) = needs.machine.window {
            self.make_room_below(needs, window / PAGE)?;
        }
        let (in_a_row, spare) =
            (self.in_a_row(needs.machine), self.spare_pages(needs.machine).len());
        let resident_beside = |frames| in_a_row.min(spare.saturating_sub(frames)) / unit * unit;
        let most = resident_beside(LEAST_FRAMES);
        check_resident(needs.object_pages, most)?;
        check_resident(dynamic_pages, bank_pages.saturating_sub(STACK_PAGES + unit))?;
        let most = most.min(needs.story_pages);

        // The more of the story is paged, the more a frame is worth beside a resident page. But
        // best of all is never to wait for the disk.
        let paged = needs.story_pages - most;
        let wanted = resident_beside((paged / 4).clamp(USUAL_FRAMES, MOST_FRAMES));
        let wanted = if needs.force_paging { 0 } else { wanted };
        let wanted = wanted.max(needs.object_pages).min(most);
        let frames = |resident: usize| (spare - resident).min(needs.most_frames());
        // Whole sectors, so that none lies across two banks.
        let least = |stash: Stash, resident| stash.least(frames(resident)).next_multiple_of(unit);
        let in_banks =
            |stash, resident: usize| needs.game_pages - resident + least(stash, resident);
        let first_fit = |stash| {
            (wanted..=most).step_by(unit).find(|&resident| in_banks(stash, resident) <= bank_pages)
        };
        self.stash.is_short =
            sector_pages.is_none() && !self.stash.has_undo && first_fit(self.stash).is_none();
        if sector_pages.is_none() {
            check_memory(in_banks(self.stash, most) + most, bank_pages + most)?;
        }
        self.resident_pages = first_fit(self.stash).unwrap_or(wanted);
        let room = (bank_pages + self.resident_pages).saturating_sub(needs.game_pages);
        let wanted = room.min(bank_pages - unit).min(self.stash.most()) / unit * unit;
        self.stash_pages = wanted.max(least(self.stash, self.resident_pages));
        self.stored_pages =
            (bank_pages - self.stash_pages).min(needs.game_pages - self.resident_pages);
        self.frames = self.spare_pages(needs.machine);
        self.frames.truncate(needs.most_frames());
        Ok(())
    }

    /// Moves the story up, so that frames lie below the page `window`. One that a bank hides is
    /// copied twice, and is out of reach while a banked screen is in.
    fn make_room_below(&mut self, needs: &Needs, window: usize) -> Result<(), FitError> {
        let machine = needs.machine;
        // The stack must stay in reach too.
        check_resident(self.story_page, window)?;
        if machine.is_screen_banked {
            self.story_page += self.in_a_row(machine).saturating_sub(needs.object_pages);
        } else if self.code.top_pages > 0 {
            let in_side = (machine.side.end - self.code.side.end) / PAGE;
            let room = window.saturating_sub(self.story_page + self.stash.state - STACK_PAGES);
            self.story_page += room.min(LOW_FRAMES.saturating_sub(in_side));
        }
        Ok(())
    }

    /// The ordinary turns that can be undone. The last one always can.
    pub fn undo_levels(&self) -> usize {
        self.stash.levels(self.stash_pages)
    }

    /// Whether play never waits for the medium, once all has been read that can be.
    pub fn holds(&self, story_pages: usize) -> bool {
        self.resident_pages + self.stored_pages.max(self.frames.len()) >= story_pages
    }

    /// The pages that the game and a fair stash leave, or `None` if they leave none.
    pub(crate) fn unused_pages(&self, needs: &Needs) -> Option<usize> {
        let frames = needs.most_frames().min(LEAST_FRAMES);
        let stash = if self.stash.has_undo { self.stash.fair() } else { self.stash.least(frames) };
        let game = match needs.machine.sector_pages {
            Some(_) => needs.story_pages,
            None => needs.game_pages,
        };
        self.total_pages.checked_sub(self.interpreter_pages + STACK_PAGES + game + frames + stash)
    }

    /// The pages of the address space that hold the story, but for its objects.
    pub(crate) fn movable_pages(&self, needs: &Needs) -> usize {
        self.resident_pages + self.frames.len() - needs.object_pages
    }

    pub(crate) fn constants(&self) -> Symbols {
        let mut constants = symbols([
            ("STORY", self.story_page * PAGE),
            ("STACK_BOTTOM", (self.story_page - STACK_PAGES) * PAGE),
            ("RESIDENT_PAGES", self.resident_pages),
            ("STORED_PAGES", self.stored_pages),
        ]);
        constants.extend(self.stash.constants(self.stash_pages, self.story_page));
        constants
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
