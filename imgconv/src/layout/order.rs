//! Where a section keeps each part of the picture.

use crate::target::Target;

#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// The same size in both modes: a palette or registers.
    Fixed,
    /// Each text row is whole before the next starts.
    TextRows,
    /// Lines of dots, sorted by a key.
    Lines(fn(usize) -> usize),
    Columns,
}

pub(crate) fn cpc_row_key(y: usize) -> usize {
    y % 8 * 32 + y / 8
}

/// Also the line's place in the Spectrum's display file.
pub(crate) fn spectrum_row_key(y: usize) -> usize {
    y / 64 * 64 + y % 8 * 8 + y / 8 % 8
}

impl Order {
    /// The lines of the picture in the order in which they are stored.
    pub fn lines(self, height: usize) -> Vec<usize> {
        let mut lines: Vec<usize> = (0..height).collect();
        if let Self::Lines(key) = self {
            lines.sort_by_key(|&y| key(y));
        }
        lines
    }

    /// Keeps the part of a section that a band no taller than its own shows.
    pub fn crop(self, bytes: &[u8], old: usize, new: usize) -> Vec<u8> {
        match self {
            Self::Fixed => bytes.to_vec(),
            Self::TextRows => bytes[..bytes.len() * new / old].to_vec(),
            Self::Lines(_) => {
                let lines = bytes.chunks(bytes.len() / old).zip(self.lines(old));
                lines.filter(|&(_, y)| y < new).flat_map(|(line, _)| line).copied().collect()
            }
            Self::Columns => bytes.chunks(old).flat_map(|column| &column[..new]).copied().collect(),
        }
    }
}

/// Says where each bit of a dot's value lies in a machine's bitmap.
pub(super) struct Bitmap {
    target: Target,
    height: usize,
    /// Bits a dot.
    depth: usize,
    /// For each line, its place among the stored lines.
    places: Vec<usize>,
}

impl Bitmap {
    pub fn new(target: Target, height: usize) -> Self {
        let section = target.machine().sections[0];
        let depth = 8 * section.size(height) / (target.machine().dots * height);
        let mut places = vec![0; height];
        for (place, y) in section.order.lines(height).into_iter().enumerate() {
            places[y] = place;
        }
        Self { target, height, depth, places }
    }

    /// Counts bits from the highest of the first byte.
    fn position(&self, x: usize, y: usize, bit: usize) -> usize {
        let line_bits = self.target.machine().dots * self.depth;
        let line = self.places[y] * line_bits;
        let within_dot = self.depth - 1 - bit;
        match self.target {
            Target::Ami => line + 320 * bit + x,
            Target::Ast => line + x / 16 * 64 + 16 * bit + x % 16,
            Target::Cpc => line + x / 2 * 8 + [0, 4, 2, 6][bit] + x % 2,
            Target::Nxt => 8 * (x * self.height + y) + within_dot,
            Target::C64 | Target::P4 | Target::Ms1 | Target::M65 => {
                let cell_bits = if self.target == Target::M65 { 64 } else { 8 };
                let (cell, within) = (x * self.depth / cell_bits, x * self.depth % cell_bits);
                y / 8 * 8 * line_bits + (8 * cell + y % 8) * cell_bits + within + within_dot
            }
            _ => line + x * self.depth + within_dot,
        }
    }

    pub fn read(&self, bytes: &[u8], x: usize, y: usize) -> usize {
        (0..self.depth).fold(0, |value, bit| {
            let at = self.position(x, y, bit);
            value | usize::from(bytes[at / 8] >> (7 - at % 8) & 1) << bit
        })
    }

    /// The byte that holds a dot of a machine that is not planar.
    pub fn byte(&self, x: usize, y: usize) -> usize {
        self.position(x, y, 0) / 8
    }

    pub fn write(&self, value: impl Fn(usize, usize) -> usize) -> Vec<u8> {
        let (width, height) = (self.target.machine().dots, self.height);
        let mut bytes = vec![0; width * height * self.depth / 8];
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let value = value(x, y);
            for bit in (0..self.depth).filter(|bit| value >> bit & 1 == 1) {
                let at = self.position(x, y, bit);
                bytes[at / 8] |= 0x80 >> (at % 8);
            }
        }
        bytes
    }
}
