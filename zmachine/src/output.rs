//! What a running story shows, as a list of events.

/// A place in the upper window, counted from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub row: u16,
    pub column: u16,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Default,
    Black,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    White,
    /// Five bits each of blue, green and red, from the top.
    True(u16),
}

impl Colour {
    /// The colour that the Standard gives this number, from 1 to 9.
    pub fn numbered(code: u16) -> Option<Self> {
        use Colour::*;
        let colours = [Default, Black, Red, Green, Yellow, Blue, Magenta, Cyan, White];
        colours.get(usize::from(code).checked_sub(1)?).copied()
    }

    /// Red, green and blue, by the Standard's table. The default has none.
    pub fn rgb(self) -> Option<[u8; 3]> {
        let bits = self.bits()?;
        Some([0, 5, 10].map(|shift| ((bits >> shift & 31) * 255 / 31) as u8))
    }

    /// As a true colour.
    pub fn bits(self) -> Option<u16> {
        Some(match self {
            Self::Default => return None,
            Self::Black => 0x0000,
            Self::Red => 0x001d,
            Self::Green => 0x0340,
            Self::Yellow => 0x03bd,
            Self::Blue => 0x59a0,
            Self::Magenta => 0x7c1f,
            Self::Cyan => 0x77a0,
            Self::White => 0x7fff,
            Self::True(bits) => bits,
        })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    pub reverse: bool,
    pub bold: bool,
    pub italic: bool,
    pub foreground: Colour,
    pub background: Colour,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Window {
    Lower,
    Upper,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Output {
    /// Text for the lower window, not wrapped. A new line is `\n`.
    Text(String),
    /// Text for the upper window, on one row.
    Upper(Position, String),
    /// The echo of a line typed in the lower window, with `\n` if Enter ended it.
    Typed(String),
    /// The story has printed the start of the next input, which the player may now edit.
    Retract(String),
    /// Words of the interpreter, not of the story, for the lower window.
    Notice(String),
    /// The style of the text that follows, in both windows.
    Style(Style),
    /// Whether the lower window's text that follows must line up in columns.
    FixedPitch(bool),
    /// Whether the lower window wraps at spaces.
    Buffered(bool),
    /// The upper window's new height.
    Split(u16),
    Erase(Window),
    /// Clears to the end of a row: from this place in the upper window, or from the lower cursor.
    EraseLine(Option<Position>),
    /// The status line of version 3.
    Status {
        place: String,
        progress: String,
    },
    /// Id 0 clears the band. The mode is its height in rows.
    Image {
        id: u16,
        mode: u8,
    },
    Beep,
    /// Text for output stream 2.
    Transcript(String),
    /// A line for output stream 4.
    Command(String),
    /// The story wants no more input from a file of commands.
    Keyboard,
}
