//! Reading text off the screen that the video chip shows.
//!
//! Teletext shows some characters by a stand-in, and a bitmap has no codes at all. So the text comes
//! from the interpreter's matrix, and a row that the screen does not show reads as U+FFFD.

use arcc_simulators::{Fault, Screen};

use crate::Release;
use crate::bbc::layer::{BITMAP, FONT, ROWS};
use crate::parts::mos6502::matrix::Characters;

const NEW_BACKGROUND: u8 = 0x9D;

pub struct Text {
    characters: Characters,
    matrix: usize,
    columns: usize,
    pub window_top: u16,
}

impl Text {
    pub fn of(release: &Release) -> Result<Self, Fault> {
        Ok(Self {
            characters: Characters::of(release),
            matrix: release.symbol("SCREEN")?.into(),
            columns: release.columns.into(),
            window_top: release.symbol("window_top")?,
        })
    }

    /// `ram` is the first 32 KB as the interpreter sees them, and `video` as the video chip does,
    /// which has mode 7 at `teletext`.
    pub fn screen(&self, ram: &[u8], video: &[u8], teletext: usize, window_top: u8) -> Screen {
        let codes = &ram[self.matrix..][..self.columns * usize::from(ROWS)];
        let mut screen = self.characters.screen(codes, window_top);
        for (row, codes) in codes.chunks(self.columns).enumerate() {
            let is_shown = match self.columns {
                40 => shows_teletext(codes, &video[teletext + 40 * row..][..40]),
                _ => shows_bitmap(codes, video, usize::from(BITMAP) + 640 * row),
            };
            if !is_shown {
                screen.rows[row] = char::REPLACEMENT_CHARACTER.into();
            }
        }
        screen
    }
}

fn shows_teletext(codes: &[u8], cells: &[u8]) -> bool {
    let wanted = |code: &u8| if code & 0x60 == 0 { code & 0x7F | b' ' } else { code & 0x7F };
    let shown = |cell: &u8| if cell & 0x60 == 0 { b' ' } else { cell & 0x7F };
    // A bar stands one cell to the right.
    let cells = cells.iter().skip((cells[0] == NEW_BACKGROUND).into());
    codes.iter().map(wanted).eq(cells.map(shown).chain([b' ']).take(codes.len()))
}

fn shows_bitmap(codes: &[u8], video: &[u8], start: usize) -> bool {
    codes.iter().zip(video[start..].chunks(8)).all(|(code, cell)| {
        let glyph = &video[usize::from(FONT) + 8 * usize::from(code & 0x7F)..];
        cell.iter()
            .zip(glyph)
            .all(|(shown, line)| *shown == if *code < 0x80 { *line } else { !line })
    })
}
