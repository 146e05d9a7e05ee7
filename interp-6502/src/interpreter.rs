//! What the fitter is asked for, and what it gives.

use std::ops::Range;

use arcc_assembler::{AssemblyError, Segment, Symbols};
use arcc_story_analysis::Profile;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Paging {
    /// The whole story must fit in RAM, as on tape.
    Never,
    #[default]
    IfNeeded,
    /// Page even a story that fits, through at most this many frames.
    Forced { frames: u8 },
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    pub paging: Paging,
    /// The most story pages that the medium holds. Others stay in RAM for good.
    pub medium_pages: Option<u16>,
    /// Whether a page is read in a few thousand cycles, as from a cartridge. Then none is read
    /// ahead, and native code may take RAM from the page cache.
    pub quick_storage: bool,
    /// Whether the image loads at several KB a second, so that more native code is worth its wait.
    pub quick_loading: bool,
    /// The pages of banks that every such machine has. They count as cache in choosing what to
    /// read ahead, and in `reads_a_turn`.
    pub bank_pages: usize,
    /// Without one, the fitter makes its own by playing common commands.
    pub profile: Option<&'a Profile>,
    /// The most bytes of native code, in place of a default that weighs them against load time.
    pub native_bytes: Option<u16>,
    /// The most bytes of excerpts. With forced paging they are taken whether they pay or not.
    pub excerpt_bytes: Option<u16>,
    /// Makes random numbers repeat, as in the reference interpreter with the same seed.
    pub seed: Option<u16>,
}

/// An interpreter with its story, ready to load.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Interpreter {
    /// In address order, all within the machine's `main`.
    pub segments: Vec<Segment>,
    /// Where to jump once the segments are in place.
    pub entry: u16,
    /// At least 1,024 bytes from a page boundary that a loader may use. They come soon after the
    /// code, or else in a scrap that has room for all variables.
    pub scratch: Range<u16>,
    /// The pages that `story_read` may be asked for, in order. None if the story is resident.
    pub stored_pages: Vec<u16>,
    pub has_undo: bool,
    /// The pages that a turn of the profile reads from the medium, on average.
    pub reads_a_turn: u32,
    pub usage: Usage,
    pub symbols: Symbols,
}

impl Interpreter {
    /// See [`arcc_assembler::fill`].
    pub fn fill(&mut self, label: &str, bytes: &[u8]) {
        arcc_assembler::fill(&mut self.segments, &self.symbols, label, bytes);
    }
}

/// Bytes of RAM, by use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    pub interpreter: u32,
    pub native_code: u32,
    /// The busy parts of pages, with their tables and frames.
    pub excerpts: u32,
    /// Variables and stacks.
    pub variables: u32,
    /// The part of the story that is always in RAM, with the copy that restart needs.
    pub story: u32,
    pub undo: u32,
    pub page_cache: u32,
    pub free: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    #[error("the story is {over} bytes too large to fit in RAM")]
    NotResident { over: u32 },
    #[error(
        "the story needs {over} bytes more RAM than the machine has: {fixed} bytes of it must stay \
         in RAM, of which {dynamic} are dynamic memory"
    )]
    TooLarge { over: u32, fixed: u32, dynamic: u32 },
    #[error("the interpreter needs {0} more bytes of zero page")]
    ZeroPage(u32),
    #[error(transparent)]
    Assembly(#[from] AssemblyError),
}
