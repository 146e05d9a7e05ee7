//! How much undo and restore get, and how they use it. Sizes are in pages.

use arcc_assembler::{Symbols, symbols};

use crate::STACK_PAGES;

const MOST_UNDO_LEVELS: usize = 8;
/// An ordinary turn writes to fewer pages than this.
const USUAL_TURN: usize = 10;
/// The frames that the cache keeps, however much undo borrows.
const KEPT_FRAMES: usize = 4;
/// The stack of a short backup. No story that we know restores from deeper.
const SHORT_STACK: usize = 2;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stash {
    /// The stack and dynamic memory.
    pub state: usize,
    pub has_undo: bool,
    /// Whether a restore backs up only the top of the stack, which is for a story without undo.
    pub is_short: bool,
}

impl Stash {
    fn usual_turn(self) -> usize {
        self.state.min(USUAL_TURN)
    }

    fn backup(self) -> usize {
        self.state - if self.is_short { STACK_PAGES - SHORT_STACK } else { 0 }
    }

    /// The most that it can use: the ring of undo, and a backup for a restore to fall back on.
    pub fn most(self) -> usize {
        let ring = self.state.max(MOST_UNDO_LEVELS * self.usual_turn());
        (self.backup() + if self.has_undo { ring } else { 0 }).min(u8::MAX.into())
    }

    /// The least, where it borrows from a cache of `frames` for a restore or a large turn.
    pub fn least(self, frames: usize) -> usize {
        match self.has_undo {
            true => (self.state.saturating_sub(frames.saturating_sub(KEPT_FRAMES)))
                .max(self.usual_turn()),
            false => self.backup().saturating_sub(frames),
        }
    }

    /// What it should have before any memory goes to speed: several turns of undo.
    pub fn fair(self) -> usize {
        self.most().min(self.state + 4 * USUAL_TURN)
    }

    /// What it should have of `room`, which a medium's cache could use too. A second level of undo is
    /// worth a small share of that, and more are if the medium is as quick as memory.
    pub fn beside_cache(self, room: usize, is_quick: bool) -> usize {
        let two_levels = self.state.max(2 * self.usual_turn());
        match self.has_undo {
            true if is_quick => self.fair().min(room / 2),
            true if two_levels <= room / 4 => two_levels,
            _ => 0,
        }
    }

    /// Its own pages, given that the game leaves `room`.
    pub fn pages(self, room: usize, frames: usize) -> usize {
        room.min(self.most()).max(self.least(frames))
    }

    /// The backup lies after the ring where both fit, and else on top of it.
    fn backup_place(self, own: usize) -> usize {
        let has_both = own >= self.state + self.state.max(2 * self.usual_turn());
        if self.has_undo && has_both { own - self.state } else { 0 }
    }

    fn ring(self, own: usize) -> usize {
        match self.backup_place(own) {
            0 => own.max(self.state),
            place => place,
        }
    }

    /// The ordinary turns that can be undone.
    pub fn levels(self, own: usize) -> usize {
        // A ring that is partly borrowed starts afresh in each turn, so that few turns borrow.
        if own < self.state { 1 } else { MOST_UNDO_LEVELS.min(self.ring(own) / self.usual_turn()) }
    }

    /// `story_page` is the high byte of the story's address.
    pub fn constants(self, own: usize, story_page: usize) -> Symbols {
        symbols([
            ("STASH_PAGES", own),
            ("RING_PAGES", self.ring(own)),
            ("UNDO_LEVELS", self.levels(own)),
            ("BACKUP_PLACE", self.backup_place(own)),
            ("BACKUP_FLOOR", story_page - STACK_PAGES + self.state - self.backup()),
        ])
    }
}
