#![doc = include_str!("../asm/layer.md")]

use std::collections::BTreeMap;
use std::ops::Range;

use arcc_assembler::{Source, Symbols};

#[derive(Debug, Clone, Default)]
pub struct Machine {
    /// Assembled at the very start of `main`: an entry point, or a table of interrupt vectors.
    pub first: Vec<Source>,
    /// What runs all the time, or must keep to a clock.
    pub fast: Vec<Source>,
    /// What runs a few times in a turn, or less.
    pub slow: Vec<Source>,
    /// `machine_halt`, if the end of a story is not to offer a new game.
    pub ending: Option<Source>,
    pub constants: Symbols,
    /// Whole pages: code from the bottom, the stack, the story's resident pages, then spare ones.
    pub main: Range<usize>,
    /// Whole pages of other RAM, below `main`, for the variables and the slow code. What does not
    /// fit there lies in `main`.
    pub side: Range<usize>,
    /// The pages outside the address space. The stash takes the first of them, and the volume the
    /// rest. With none, the core keeps its stash in spare pages.
    pub bank_pages: usize,
    /// If the volume is read from a medium in play: the pages that one read gives.
    pub sector_pages: Option<usize>,
    /// Whether that medium is as quick as memory, so that undo matters more than a large cache.
    pub is_quick: bool,
    /// Whether the core reads that medium while the player thinks.
    pub reads_ahead: bool,
    /// The address from which a bank hides `main`, if the loader can put a segment at its very end.
    /// Native code then lies there, and leaves the memory below to what is copied from banks.
    pub window: Option<usize>,
    /// Whether the screen too is in a bank, so that a picture must be read from below that address.
    pub is_screen_banked: bool,
    /// Leave out native code, for which the medium has no room.
    pub is_lean: bool,
    pub columns: u8,
    /// The text rows, below any picture band.
    pub rows: u8,
    /// The default colours, by the Standard's numbers.
    pub ink: u8,
    pub paper: u8,
    /// The machine's number in the Standard, section 11.1.3.
    pub interpreter_number: u8,
    /// By id, in whatever form `picture_draw` reads. They follow the story in the volume.
    pub pictures: BTreeMap<u16, Vec<u8>>,
    /// More of the volume, at `APPENDIX`, which is needed only at the start.
    pub appendix: Vec<u8>,
}
