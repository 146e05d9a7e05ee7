//! A terminal of 80 columns and 24 rows. It knows only the codes of its own kind, and shows the
//! rest of any other sequence as text. All but the ANSI ones wrap at once after the last column.

use std::collections::VecDeque;

const COLUMNS: usize = 80;
const ROWS: usize = 24;
const ESCAPE: u8 = 0x1b;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// ANSI, with UTF-8.
    Utf8,
    /// ANSI, with seven bits.
    Ansi,
    Vt52,
    Adm3a,
    /// It has only CR, LF and BS.
    Plain,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub character: char,
    pub is_reversed: bool,
}

const BLANK: Cell = Cell { character: ' ', is_reversed: false };

pub struct Terminal {
    kind: Kind,
    pub cells: Vec<[Cell; COLUMNS]>,
    /// What it has still to send: keys, and its own answers.
    pub input: VecDeque<u8>,
    /// Each row that has left the top of the screen.
    pub scrolled: Vec<String>,
    row: usize,
    column: usize,
    region: (usize, usize),
    is_reversed: bool,
    /// A sequence or a character that is not yet whole.
    partial: Vec<u8>,
}

impl Terminal {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            cells: vec![[BLANK; COLUMNS]; ROWS],
            input: VecDeque::new(),
            scrolled: Vec::new(),
            row: ROWS - 1,
            column: 0,
            region: (0, ROWS - 1),
            is_reversed: false,
            partial: Vec::new(),
        }
    }

    pub fn rows(&self) -> Vec<String> {
        self.cells.iter().map(text).collect()
    }

    /// The bytes of a key, if it has that.
    pub fn key(&self, key: char) -> Option<Vec<u8>> {
        let arrow = "↑↓→←".chars().position(|arrow| arrow == key).map(|index| index as u8);
        Some(match (self.kind, arrow, key) {
            (Kind::Utf8 | Kind::Ansi, Some(arrow), _) => vec![ESCAPE, b'[', b'A' + arrow],
            (Kind::Vt52, Some(arrow), _) => vec![ESCAPE, b'A' + arrow],
            (Kind::Adm3a, Some(arrow), _) => vec![[11, 10, 12, 8][usize::from(arrow)]],
            (_, _, '\n') => vec![b'\r'],
            (Kind::Utf8 | Kind::Ansi, _, '\x08') => vec![0x7f],
            _ => vec![u8::try_from(key).ok().filter(u8::is_ascii)?],
        })
    }

    pub fn receive(&mut self, byte: u8) {
        self.partial.push(if self.kind == Kind::Utf8 { byte } else { byte & 0x7f });
        let bytes = std::mem::take(&mut self.partial);
        let is_whole = match (self.kind, &bytes[..]) {
            (Kind::Plain, [ESCAPE]) => true,
            (_, [ESCAPE]) => false,
            (Kind::Utf8 | Kind::Ansi, [ESCAPE, rest @ ..]) => self.ansi(rest),
            (_, [ESCAPE, rest @ ..]) => self.older(rest),
            (_, &[control @ 0..0x20]) => self.control(control),
            _ => match str::from_utf8(&bytes) {
                Err(error) if error.error_len().is_none() => false,
                text => {
                    self.put(text.ok().and_then(|text| text.chars().next()).unwrap_or('\u{fffd}'))
                }
            },
        };
        if !is_whole {
            self.partial = bytes;
        }
    }

    fn put(&mut self, character: char) -> bool {
        self.cells[self.row][self.column] = Cell { character, is_reversed: self.is_reversed };
        if self.column + 1 < COLUMNS {
            self.column += 1;
        } else if !matches!(self.kind, Kind::Utf8 | Kind::Ansi) {
            self.column = 0;
            self.control(b'\n');
        }
        true
    }

    fn control(&mut self, code: u8) -> bool {
        match code {
            b'\r' => self.column = 0,
            8 => self.column = self.column.saturating_sub(1),
            b'\n' if self.row == self.region.1 => {
                self.scrolled.push(text(&self.cells.remove(self.region.0)));
                self.cells.insert(self.row, [BLANK; COLUMNS]);
            }
            b'\n' => self.row = (self.row + 1).min(ROWS - 1),
            26 if self.kind == Kind::Adm3a => {
                self.cells.fill([BLANK; COLUMNS]);
                self.go_to(0, 0);
            }
            _ => {}
        }
        true
    }

    fn go_to(&mut self, row: usize, column: usize) {
        (self.row, self.column) = (row.min(ROWS - 1), column.min(COLUMNS - 1));
    }

    /// Does what follows an escape, if that is whole.
    fn ansi(&mut self, sequence: &[u8]) -> bool {
        let (parameters, last) = match sequence {
            [b'Z'] => (&[][..], b'c'),
            [b'[', parameters @ .., last @ b'@'..=b'~'] => (parameters, *last),
            other => return !other.starts_with(b"["),
        };
        let numbers: Vec<usize> = (String::from_utf8_lossy(parameters).split(';'))
            .map(|number| number.parse().unwrap_or(0))
            .collect();
        let place = |index: usize| numbers.get(index).and_then(|number| number.checked_sub(1));
        match (last, numbers[0]) {
            (b'c', _) => self.input.extend(b"\x1b[?1;2c"),
            (b'n', 6) => {
                self.input.extend(format!("\x1b[{};{}R", self.row + 1, self.column + 1).bytes());
            }
            (b'H', _) => self.go_to(place(0).unwrap_or(0), place(1).unwrap_or(0)),
            (b'J', 2) => self.cells.fill([BLANK; COLUMNS]),
            (b'K', 0) => self.cells[self.row][self.column..].fill(BLANK),
            (b'm', _) => self.is_reversed = numbers.contains(&7),
            (b'r', _) => {
                let bottom = place(1).unwrap_or(ROWS).min(ROWS - 1);
                self.region = (place(0).unwrap_or(0).min(bottom), bottom);
                self.go_to(0, 0);
            }
            _ => {}
        }
        true
    }

    /// The same for a VT52 with the Heath's reverse video, or an ADM-3A.
    fn older(&mut self, sequence: &[u8]) -> bool {
        match (self.kind, sequence) {
            (Kind::Vt52, [b'Y', place @ ..]) | (Kind::Adm3a, [b'=', place @ ..]) => {
                let &[row, column] = place else { return false };
                self.go_to(row.saturating_sub(b' ').into(), column.saturating_sub(b' ').into());
            }
            (Kind::Vt52, b"Z") => self.input.extend(b"\x1b/K"),
            (Kind::Vt52, b"H") => self.go_to(0, 0),
            (Kind::Vt52, [code @ (b'J' | b'K')]) => {
                self.cells[self.row][self.column..].fill(BLANK);
                if *code == b'J' {
                    self.cells[self.row + 1..].fill([BLANK; COLUMNS]);
                }
            }
            (Kind::Vt52, [code @ (b'p' | b'q')]) => self.is_reversed = *code == b'p',
            _ => {}
        }
        true
    }
}

fn text(cells: &[Cell; COLUMNS]) -> String {
    cells.iter().map(|cell| cell.character).collect::<String>().trim_end().into()
}
