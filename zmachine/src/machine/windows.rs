//! The screen operations (Standard, section 8), as far as the story can see their state.

use super::options::{FIXED_PITCH, FLAGS2_LOW};
use super::{Machine, Step};
use crate::fault::FaultKind;
use crate::opcode::Op;
use crate::output::{Colour, Output, Position, Style, Window};

/// In Flags 1 of version 3: the status line shows the time, not the score.
const TIME_GAME: u8 = 0x02;
const NORMAL_FONT: u16 = 1;
const FIXED_FONT: u16 = 4;

#[derive(Debug, Clone, Default)]
pub(super) struct Windows {
    pub upper_selected: bool,
    pub split: u16,
    pub cursor: Position,
    /// Where the last text in the upper window ended.
    pub printed_to: Position,
    pub style: Style,
    /// For the lower window and the upper.
    pub fixed_font: [bool; 2],
    pub fixed_style: bool,
    /// What the last `Output::FixedPitch` said.
    pub fixed_pitch: bool,
    /// The rows that the picture band takes.
    pub band: u8,
}

impl Machine {
    /// The cursor of the upper window, if that is selected.
    pub(super) fn upper_cursor(&self) -> Option<Position> {
        self.windows.upper_selected.then_some(self.windows.cursor)
    }

    /// Puts text on the screen, joined to the last event where it continues that.
    pub(super) fn show(&mut self, text: &str) {
        if self.windows.upper_selected {
            return self.show_above(text);
        }
        // A story can ask in three ways, and one is a bit in the header.
        let fixed = self.windows.fixed_style
            || self.windows.fixed_font[0]
            || self.ram.dynamic[FLAGS2_LOW] & FIXED_PITCH != 0;
        if std::mem::replace(&mut self.windows.fixed_pitch, fixed) != fixed {
            self.emit(Output::FixedPitch(fixed));
        }
        match self.last_output() {
            Some(Output::Text(before)) => before.push_str(text),
            _ => self.emit(Output::Text(text.to_owned())),
        }
    }

    fn show_above(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.move_below(Position { column: 0, ..self.windows.cursor }, 1);
            }
            if line.is_empty() {
                continue;
            }
            let Windows { cursor, printed_to, .. } = self.windows;
            match self.last_output() {
                Some(Output::Upper(_, before)) if cursor == printed_to => before.push_str(line),
                _ => self.emit(Output::Upper(cursor, line.to_owned())),
            }
            let width = u16::try_from(line.chars().count()).unwrap_or(u16::MAX);
            self.windows.cursor.column = cursor.column.saturating_add(width);
            self.windows.printed_to = self.windows.cursor;
        }
    }

    pub(super) fn move_below(&mut self, place: Position, rows: u16) {
        self.windows.cursor = Position { row: place.row.saturating_add(rows), ..place };
    }

    pub(super) fn split_window(&mut self, rows: u16) {
        self.windows.split = rows;
        if self.windows.cursor.row >= rows {
            self.windows.cursor = Position::default();
        }
        self.emit(Output::Split(rows));
        if self.version() <= 3 && rows > 0 {
            self.emit(Output::Erase(Window::Upper));
        }
    }

    pub(super) fn set_window(&mut self, window: u16) -> Step {
        if window > 1 {
            return self
                .tolerate(FaultKind::BadOperand { op: Op::SetWindow, value: window as i16 });
        }
        self.windows.upper_selected = window == 1;
        if window == 1 {
            self.windows.cursor = Position::default();
        }
        Ok(())
    }

    pub(super) fn erase_window(&mut self, window: i16) -> Step {
        if !(-2..=1).contains(&window) {
            return self.tolerate(FaultKind::BadOperand { op: Op::EraseWindow, value: window });
        }
        if window == -1 {
            self.clear_screen();
            return Ok(());
        }
        if window != 0 {
            self.windows.cursor = Position::default();
            self.emit(Output::Erase(Window::Upper));
        }
        if window != 1 {
            self.emit(Output::Erase(Window::Lower));
        }
        Ok(())
    }

    fn clear_screen(&mut self) {
        self.split_window(0);
        self.windows.upper_selected = false;
        self.emit(Output::Erase(Window::Lower));
    }

    /// The screen as at the start, but for the band.
    pub(super) fn reset_windows(&mut self) {
        let Windows { band, style, fixed_pitch, .. } = self.windows;
        self.windows = Windows { band, style, fixed_pitch, ..Windows::default() };
        self.set_style(Style::default());
        self.emit(Output::Buffered(true));
        self.clear_screen();
    }

    pub(super) fn erase_line(&mut self, how: u16) {
        if how == 1 {
            self.emit(Output::EraseLine(self.upper_cursor()));
        }
    }

    pub(super) fn set_cursor(&mut self, row: u16, column: u16) -> Step {
        if !self.windows.upper_selected {
            return Ok(());
        }
        for (value, last) in [(row, self.windows.split), (column, self.options.columns.into())] {
            if !(1..=last).contains(&value) {
                self.tolerate(FaultKind::BadOperand { op: Op::SetCursor, value: value as i16 })?;
            }
        }
        let from_zero = |value: u16| (value as i16).max(1) as u16 - 1;
        self.windows.cursor = Position { row: from_zero(row), column: from_zero(column) };
        Ok(())
    }

    pub(super) fn get_cursor(&mut self, array: u16) -> Step {
        let Position { row, column } = self.windows.cursor;
        let words = [row, column].map(|value| value.saturating_add(1).to_be_bytes());
        self.write(array.into(), words.as_flattened())
    }

    fn set_style(&mut self, style: Style) {
        if style != self.windows.style {
            self.windows.style = style;
            self.emit(Output::Style(style));
        }
    }

    /// Styles add up until 0 turns them all off.
    pub(super) fn set_text_style(&mut self, bits: u16) {
        let old = self.windows.style;
        let on = |was: bool, bit: u16| bits & bit != 0 || (was && bits != 0);
        self.windows.fixed_style = on(self.windows.fixed_style, 8);
        self.set_style(Style {
            reverse: on(old.reverse, 1),
            bold: on(old.bold, 2),
            italic: on(old.italic, 4),
            ..old
        });
    }

    pub(super) fn set_colour(&mut self, foreground: u16, background: u16) -> Step {
        let pick = |code: u16, current: Colour| {
            let illegal = FaultKind::BadOperand { op: Op::SetColour, value: code as i16 };
            match Colour::numbered(code) {
                None if code != 0 => self.tolerate(illegal).map(|()| current),
                colour => Ok(colour.unwrap_or(current)),
            }
        };
        let old = self.windows.style;
        self.set_colours(pick(foreground, old.foreground)?, pick(background, old.background)?);
        Ok(())
    }

    pub(super) fn set_true_colour(&mut self, foreground: u16, background: u16) {
        let pick = |code: u16, current: Colour| match code as i16 {
            0.. => Colour::True(code),
            -1 => Colour::Default,
            _ => current,
        };
        let old = self.windows.style;
        self.set_colours(pick(foreground, old.foreground), pick(background, old.background));
    }

    fn set_colours(&mut self, foreground: Colour, background: Colour) {
        if self.options.colours {
            self.set_style(Style { foreground, background, ..self.windows.style });
        }
    }

    pub(super) fn set_font(&mut self, font: u16) -> Step {
        let fixed = &mut self.windows.fixed_font[usize::from(self.windows.upper_selected)];
        let previous = if *fixed { FIXED_FONT } else { NORMAL_FONT };
        match font {
            0 => {}
            NORMAL_FONT | FIXED_FONT => *fixed = font == FIXED_FONT,
            _ => return self.store(0),
        }
        self.store(previous)
    }

    pub(super) fn show_status(&mut self) -> Step {
        if self.version() > 3 {
            return Ok(());
        }
        let place = self.objects().name(self.global(16)?, self.story.codec()).unwrap_or_default();
        let (first, second) = (self.global(17)?, self.global(18)?);
        let progress = match self.story.header().flags1 & TIME_GAME {
            0 => format!("Score: {}  Moves: {second}", first as i16),
            _ => format!(
                "{}:{second:02} {}",
                (first % 12 + 11) % 12 + 1,
                if first < 12 { "am" } else { "pm" }
            ),
        };
        self.emit(Output::Status { place, progress });
        Ok(())
    }

    /// The band appears with the first picture, and then keeps its rows even when clear.
    pub(super) fn draw_image(&mut self, id: u16, mode: u16) -> Step {
        let mode @ (9 | 12) = mode.min(255) as u8 else {
            return self.tolerate(FaultKind::BadOperand { op: Op::DrawImage, value: mode as i16 });
        };
        let Some(gallery) = &self.options.pictures else { return Ok(()) };
        if if id == 0 { self.windows.band != 0 } else { gallery.has(id) } {
            self.windows.band = mode;
            self.announce();
            self.emit(Output::Image { id, mode });
        }
        Ok(())
    }
}
