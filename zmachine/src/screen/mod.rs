//! The one screen model: a grid of cells that tests inspect and the terminal and window paint.
//!
//! ```text
//! picture band     outside the grid; appears with the first picture
//! status line      version 3 only
//! upper window     drawn over whatever the lower window left there
//! lower window     wraps, scrolls, and pauses at [MORE] before unread text would leave
//! ```
//!
//! Output waits in a queue while the screen is paused, so the machine never has to.

mod flow;
mod view;

use std::collections::VecDeque;

use self::flow::{Item, Row};
pub use self::view::{Typing, View};
use crate::machine::Machine;
use crate::output::{Output, Position, Style, Window};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub character: char,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Band {
    /// 0 when the band is clear.
    pub picture: u16,
    pub rows: u8,
}

#[derive(Debug, Clone)]
pub struct Screen {
    version: u8,
    columns: usize,
    /// With the band.
    height: usize,
    band: Option<Band>,
    grid: Vec<Row>,
    /// Rows that have scrolled away, oldest first.
    history: VecDeque<Row>,
    split: usize,
    /// The lower window's cursor is after the text on this row.
    row: usize,
    style: Style,
    buffered: bool,
    /// How many rows just above the cursor's the player has had no chance to read.
    unread: usize,
    queue: VecDeque<Item>,
    paused: bool,
    beeped: bool,
}

impl Screen {
    /// A clear screen of the size that the machine's story is told.
    pub fn of(machine: &Machine) -> Self {
        let options = machine.options();
        Self::new(machine.story().header().version, options.columns, options.rows)
    }

    pub fn new(version: u8, columns: u8, rows: u8) -> Self {
        let (columns, height) = (usize::from(columns).max(1), usize::from(rows).max(1));
        let mut screen = Self {
            version,
            columns,
            height,
            band: None,
            grid: vec![Row::blank(columns, Style::default()); height],
            history: VecDeque::new(),
            split: 0,
            row: 0,
            style: Style::default(),
            buffered: true,
            unread: 0,
            queue: VecDeque::new(),
            paused: false,
            beeped: false,
        };
        screen.erase(Window::Lower);
        screen
    }

    /// Draws `output`, as far as the next [MORE].
    pub fn feed(&mut self, output: impl IntoIterator<Item = Output>) {
        self.queue.extend(output.into_iter().map(Item::Event));
        self.drain();
    }

    /// Whether [MORE] is showing.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Goes on after [MORE].
    pub fn resume(&mut self) {
        self.mark_read();
        self.paused = false;
        self.drain();
    }

    /// Notes that the player has had the chance to read all that shows.
    pub fn mark_read(&mut self) {
        self.unread = 0;
    }

    /// Wraps the lower window's text afresh. The upper window is cut or padded.
    pub fn resize(&mut self, columns: u8, rows: u8) {
        self.lay_out(usize::from(columns).max(1), usize::from(rows).max(1));
        self.drain();
    }

    /// Whether the story has beeped since the last call.
    pub fn take_beep(&mut self) -> bool {
        std::mem::take(&mut self.beeped)
    }

    /// The text of each row below the band, without trailing spaces.
    pub fn lines(&self) -> Vec<String> {
        self.view(None, 0).lines()
    }

    fn status_rows(&self) -> usize {
        usize::from(self.version <= 3)
    }

    /// The first row of the lower window, which always keeps one.
    pub fn lower_top(&self) -> usize {
        (self.status_rows() + self.split).min(self.grid.len() - 1)
    }

    fn drain(&mut self) {
        while !self.paused
            && let Some(item) = self.queue.pop_front()
        {
            match item {
                Item::Event(event) => self.apply(event),
                Item::Cell { cell, wraps } => self.put(cell, wraps),
                Item::Break => self.line_break(),
                Item::Read => self.mark_read(),
            }
        }
    }

    fn apply(&mut self, event: Output) {
        match event {
            Output::Text(text) => self.unpack(&text, self.style, self.buffered),
            Output::Notice(text) => self.unpack(&text, self.plain_style(), true),
            Output::Typed(text) => {
                self.queue.push_front(Item::Read);
                self.unpack(&text, self.style, false);
                self.mark_read();
            }
            Output::Retract(text) => self.retract(&text),
            Output::Upper(at, text) => self.overlay(at, &text),
            Output::Style(style) => self.style = style,
            Output::Buffered(buffered) => self.buffered = buffered,
            Output::Split(rows) => self.set_split(rows),
            Output::Erase(window) => self.erase(window),
            Output::EraseLine(at) => self.erase_line(at),
            Output::Status { place, progress } => self.draw_status(&place, &progress),
            Output::Image { id, mode } => {
                let before = self.band.replace(Band { picture: id, rows: mode });
                if before.map(|band| band.rows) != Some(mode) {
                    self.lay_out(self.columns, self.height);
                }
            }
            Output::Beep => self.beeped = true,
            Output::FixedPitch(_)
            | Output::Transcript(_)
            | Output::Command(_)
            | Output::Keyboard => {}
        }
    }

    /// The current colours with no emphasis, as erased cells have.
    fn plain_style(&self) -> Style {
        Style { reverse: false, bold: false, italic: false, ..self.style }
    }

    fn blank_row(&self) -> Row {
        Row::blank(self.columns, self.plain_style())
    }

    fn overlay(&mut self, at: Position, text: &str) {
        let index = self.status_rows() + usize::from(at.row);
        if let Some(row) = self.grid.get_mut(index) {
            row.overlay(at.column.into(), text, self.style);
        }
    }

    fn erase(&mut self, window: Window) {
        let (blank, status) = (self.blank_row(), self.status_rows());
        let boundary = (status + self.split).min(self.grid.len());
        if window == Window::Upper {
            return self.grid[status..boundary].fill(blank);
        }
        self.grid[boundary..].fill(blank);
        self.history.clear();
        self.row = if self.version >= 5 { self.lower_top() } else { self.grid.len() - 1 };
        self.unread = 0;
    }

    fn erase_line(&mut self, at: Option<Position>) {
        let (row, column) = match at {
            Some(at) => (self.status_rows() + usize::from(at.row), at.column.into()),
            None => (self.row, self.grid[self.row].used),
        };
        let (spaces, style) = (" ".repeat(self.columns), self.plain_style());
        if let Some(row) = self.grid.get_mut(row) {
            row.overlay(column, &spaces, style);
        }
    }

    fn draw_status(&mut self, place: &str, progress: &str) {
        let room = self.columns.saturating_sub(progress.len() + 3);
        let place: String = match place.chars().count() {
            length if length <= room => place.to_owned(),
            _ => place.chars().take(room.saturating_sub(3)).chain("...".chars()).collect(),
        };
        let line = format!(" {place:room$} {progress} ").replace('\n', " ");
        self.grid[0].overlay(0, &line, Style { reverse: true, ..Style::default() });
    }
}
