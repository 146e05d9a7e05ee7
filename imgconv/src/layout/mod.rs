//! How each machine's sections stand for dots. `docs/picture-formats.md` has the layouts.

mod arrange;
mod cells;
mod direct;
mod indexed;
mod order;

pub(crate) use cells::Cells;
pub(crate) use indexed::entries;
pub(crate) use order::{Order, cpc_row_key, spectrum_row_key};

use crate::target::Target;

/// A picture in a machine's own dots and colour numbers, row by row.
///
/// The Plus/4 and the Atari number their colours `hue << 3 | luminance`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dots {
    pub width: usize,
    pub colours: Vec<u32>,
}

impl Dots {
    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        mut colour: impl FnMut(usize, usize) -> u32,
    ) -> Self {
        Self {
            width,
            colours: (0..width * height).map(|at| colour(at % width, at / width)).collect(),
        }
    }

    pub fn height(&self) -> usize {
        self.colours.len() / self.width
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.colours[y * self.width + x]
    }
}

pub(crate) fn decode(target: Target, height: usize, sections: &[Vec<u8>]) -> Dots {
    match target {
        Target::Ap2 | Target::Trsm4 | Target::Agn => direct::decode(target, height, sections),
        _ if let Some(cells) = Cells::of(target) => cells::decode(target, cells, height, sections),
        _ => indexed::decode(target, height, sections),
    }
}

/// Gives the sections that show `dots`, or `None` if the machine cannot show them.
pub(crate) fn encode(target: Target, height: usize, dots: &Dots) -> Option<Vec<Vec<u8>>> {
    match target {
        Target::Ap2 | Target::Trsm4 | Target::Agn => direct::encode(target, height, dots),
        _ if let Some(cells) = Cells::of(target) => cells::encode(target, cells, height, dots),
        _ => indexed::encode(target, height, dots),
    }
}

/// Two formats have byte values that stand for no colour.
pub(crate) fn has_valid_colours(target: Target, sections: &[Vec<u8>]) -> bool {
    match target {
        Target::Cpc => sections[1..].iter().flatten().all(|&colour| colour < 27),
        Target::M65 => !sections[0].contains(&255),
        _ => true,
    }
}
