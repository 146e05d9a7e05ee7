//! What the interpreter offers a story, and how the header tells it so.

use std::fmt;
use std::sync::Arc;

use super::Machine;
use crate::header::{self, Header, at};
use crate::output::Colour;
use crate::respelling::Respelling;

#[derive(Debug, Clone)]
pub struct Options {
    pub columns: u8,
    /// The whole screen's height, with any picture band.
    pub rows: u8,
    /// The rows of a band that is there from the start, and not only with the first picture.
    pub band: u8,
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
    /// Whether the story is told that there are bold and italic.
    pub styles: bool,
    /// The machine's number in the Standard, section 11.1.3. See [`interpreter_number`].
    pub interpreter: u8,
    /// The default foreground and background, by the Standard's numbers.
    pub default_colours: [u8; 2],
    /// Tried in turn on a word that the dictionary lacks. The Standard has no such thing.
    pub respellings: Arc<[Respelling]>,
    /// All that `print_unicode` can print beyond ASCII, as on an 8-bit machine. `check_unicode` then
    /// promises no key for any of them. With `None` there is no limit.
    pub unicode: Option<Arc<[char]>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            columns: 80,
            rows: 25,
            band: 0,
            seed: 1,
            strict: false,
            stack_words: None,
            undo_levels: 100,
            colours: true,
            timers: true,
            pictures: None,
            styles: true,
            interpreter: IBM_PC,
            default_colours: [WHITE, BLACK],
            respellings: Arc::default(),
            unicode: None,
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

const APPLE_IIE: u8 = 2;
const IBM_PC: u8 = 6;
const BLACK: u8 = 2;
const WHITE: u8 = 9;

/// The number to give `story` on a machine whose own is `usual`.
///
/// A story that selects the graphics font, as Beyond Zork does, draws its frames by the number
/// and whether or not it got the font. Only for an Apple IIe does it keep to ASCII.
pub fn interpreter_number(story: &[u8], usual: u8) -> u8 {
    const SET_FONT_3: [u8; 4] = [0xbe, 0x04, 0x7f, 0x03];
    if story.windows(4).any(|code| code == SET_FONT_3) { APPLE_IIE } else { usual }
}

/// The interpreter's words of the header's extension, as far as `story` has room for them, and
/// their address. Flags 3 grants nothing; then come the true default colours.
pub fn extension_fields(story: &[u8], header: &Header, colours: [u8; 2]) -> (u32, Vec<u8>) {
    let dynamic = &story[..story.len().min(header.static_base.into())];
    let [ink, paper] = colours.map(|code| Colour::numbered(code.into()).and_then(Colour::bits));
    let address = |index| header::extension_address(dynamic, header.extension, index);
    let fits = |index| address(index).is_some_and(|at| at as usize + 2 <= dynamic.len());
    let words = [0, ink.unwrap_or(0), paper.unwrap_or(0)].into_iter().zip(4..);
    let words = words.take_while(|&(_, index)| fits(index));
    (address(4).unwrap_or(0), words.flat_map(|(word, _)| word.to_be_bytes()).collect())
}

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
        if version <= 3 {
            // There is a status line, the screen splits, and the font is of fixed pitch.
            memory[at::FLAGS1] = memory[at::FLAGS1] & !0x70 | 0x20;
            return;
        }
        // Fixed pitch, and perhaps bold and italic.
        memory[at::FLAGS1] =
            if options.styles { 0x1c } else { 0x10 } | u8::from(options.timers) << 7;
        memory[at::INTERPRETER..][..4].copy_from_slice(&[
            options.interpreter,
            b'A',
            rows,
            options.columns,
        ]);
        if version == 4 {
            return;
        }
        memory[at::FLAGS1] |= u8::from(options.colours) | u8::from(options.pictures.is_some()) << 1;
        memory[FLAGS2_LOW] &=
            !(WANTS_UNAVAILABLE | if options.undo_levels == 0 { WANTS_UNDO } else { 0 });
        memory[at::WIDTH_UNITS..][..6].copy_from_slice(&[0, options.columns, 0, rows, 1, 1]);
        let [ink, paper] = options.default_colours;
        memory[at::DEFAULT_COLOURS..][..2].copy_from_slice(&[paper, ink]);
        let (address, fields) = extension_fields(memory, self.story.header(), [ink, paper]);
        if !fields.is_empty() {
            memory[address as usize..][..fields.len()].copy_from_slice(&fields);
        }
    }
}
