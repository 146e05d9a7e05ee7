//! What the interpreter offers a story, and how the header tells it so.

use std::fmt;
use std::sync::Arc;

use super::Machine;
use crate::header::{self, at};

#[derive(Debug, Clone)]
pub struct Options {
    pub columns: u8,
    /// The whole screen's height, with any picture band.
    pub rows: u8,
    pub seed: u16,
    /// Makes a fault of each illegal act that is otherwise harmless, such as a use of object 0.
    pub strict: bool,
    /// The words of stack that strict mode allows, with three for each call besides its locals.
    pub stack_words: Option<usize>,
    /// How many turns can be undone. With 0 the story is told that there is no undo.
    pub undo_levels: usize,
    /// Whether the story is told that there are colours.
    pub colours: bool,
    /// Whether the story is told that input can be timed.
    pub timers: bool,
    /// With `None` the story is told that pictures cannot be shown.
    pub pictures: Option<Gallery>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            columns: 80,
            rows: 25,
            seed: 1,
            strict: false,
            stack_words: None,
            undo_levels: 100,
            colours: true,
            timers: true,
            pictures: None,
        }
    }
}

/// Which pictures can be shown.
#[derive(Clone)]
pub struct Gallery(Arc<dyn Fn(u16) -> bool + Send + Sync>);

impl Gallery {
    pub fn new(has: impl Fn(u16) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(has))
    }

    pub(super) fn has(&self, id: u16) -> bool {
        (self.0)(id)
    }
}

impl fmt::Debug for Gallery {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Gallery")
    }
}

/// The low byte of Flags 2.
pub(super) const FLAGS2_LOW: usize = at::FLAGS2 + 1;
pub(super) const TRANSCRIPT: u8 = 0x01;
pub(super) const FIXED_PITCH: u8 = 0x02;
const WANTS_UNDO: u8 = 0x10;
/// The character graphics font, the mouse and sampled sound.
const WANTS_UNAVAILABLE: u8 = 0x08 | 0x20 | 0x80;

const IBM_PC: u8 = 6;
const BLACK: u8 = 2;
const WHITE: u8 = 9;

impl Machine {
    /// Tells the story of a new screen size.
    pub fn resize(&mut self, columns: u8, rows: u8) {
        (self.options.columns, self.options.rows) = (columns, rows);
        self.announce();
    }

    /// Writes the parts of the header that belong to the interpreter.
    pub(super) fn announce(&mut self) {
        let (version, options) = (self.version(), &self.options);
        // To some stories 255 rows means an endless screen.
        let rows = options.rows.saturating_sub(self.windows.band).clamp(1, 254);
        let memory = &mut self.ram.dynamic;
        memory[at::STANDARD..][..2].copy_from_slice(&[1, 1]);
        if version == 3 {
            // There is a status line, the screen splits, and the font is of fixed pitch.
            memory[at::FLAGS1] = memory[at::FLAGS1] & !0x70 | 0x20;
            return;
        }
        // Bold, italic and fixed pitch.
        memory[at::FLAGS1] = 0x1c | u8::from(options.timers) << 7;
        memory[at::INTERPRETER..][..4].copy_from_slice(&[IBM_PC, b'A', rows, options.columns]);
        if version == 4 {
            return;
        }
        memory[at::FLAGS1] |= u8::from(options.colours) | u8::from(options.pictures.is_some()) << 1;
        memory[FLAGS2_LOW] &=
            !(WANTS_UNAVAILABLE | if options.undo_levels == 0 { WANTS_UNDO } else { 0 });
        memory[at::WIDTH_UNITS..][..6].copy_from_slice(&[0, options.columns, 0, rows, 1, 1]);
        memory[at::DEFAULT_COLOURS..][..2].copy_from_slice(&[BLACK, WHITE]);

        // Flags 3 asks for nothing that we have; then the true default foreground and background.
        for (index, value) in [(4, 0_u16), (5, 0x7fff), (6, 0)] {
            let address = header::extension_address(memory, self.story.header().extension, index);
            if let Some(place) = address.and_then(|at| memory.get_mut(at as usize..at as usize + 2))
            {
                place.copy_from_slice(&value.to_be_bytes());
            }
        }
    }
}
