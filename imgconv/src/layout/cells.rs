//! Machines whose dots pick from a few colours that each cell sets for itself.

use super::Dots;
use super::arrange::{Choice, arrange};
use super::order::Bitmap;
use crate::gamut::brightness;
use crate::target::Target;

#[derive(Clone, Copy)]
pub(crate) struct Cells {
    /// In dots.
    pub width: usize,
    pub height: usize,
    /// Colours that each cell chooses.
    pub free: usize,
    /// Further colours, the same in every cell.
    pub shared: usize,
}

impl Cells {
    pub fn of(target: Target) -> Option<Self> {
        let (width, height, free, shared) = match target {
            Target::C64 => (4, 8, 3, 1),
            Target::P4 => (4, 8, 2, 2),
            Target::Ms1 => (8, 1, 2, 0),
            Target::Zx3 | Target::Vdc => (8, 8, 2, 0),
            Target::A8 => (160, 8, 4, 0),
            _ => return None,
        };
        Some(Self { width, height, free, shared })
    }

    /// The cell that holds a dot, in a picture `across` dots wide.
    pub fn index(self, across: usize, x: usize, y: usize) -> usize {
        (y / self.height * across + x) / self.width
    }
}

pub(super) fn decode(target: Target, cells: Cells, height: usize, sections: &[Vec<u8>]) -> Dots {
    let bitmap = Bitmap::new(target, height);
    let (width, cell_width) = (target.machine().dots, cells.width);
    Dots::from_fn(width, height, |x, y| {
        let value = bitmap.read(&sections[0], x, y);
        let cell = (y / 8 * width + x) / cell_width;
        let nibbles = |byte: u8| [byte & 15, byte >> 4];
        u32::from(match target {
            Target::C64 => {
                let [low, high] = nibbles(sections[1][cell]);
                [sections[3][0] & 15, high, low, sections[2][cell] & 15][value]
            }
            Target::P4 => {
                let (hues, luminances) = (nibbles(sections[1][cell]), nibbles(sections[2][cell]));
                let [luminance, hue] = match value {
                    0 | 3 => nibbles(sections[3][value / 3]),
                    _ => [luminances[value - 1], hues[2 - value]],
                };
                hue << 3 | luminance & 7
            }
            Target::Ms1 => nibbles(sections[1][8 * cell + y % 8])[value],
            Target::Zx3 => {
                let attribute = sections[1][cell];
                [attribute >> 3, attribute][value] & 7 | attribute >> 3 & 8
            }
            Target::A8 => sections[1][4 * y + value] >> 1,
            _ => nibbles(sections[1][cell])[value],
        })
    })
}

pub(super) fn encode(
    target: Target,
    cells: Cells,
    height: usize,
    dots: &Dots,
) -> Option<Vec<Vec<u8>>> {
    let mut used = vec![Vec::new(); dots.colours.len() / (cells.width * cells.height)];
    for (at, &colour) in dots.colours.iter().enumerate() {
        let colours = &mut used[cells.index(dots.width, at % dots.width, at / dots.width)];
        if !colours.contains(&(colour as u8)) {
            colours.push(colour as u8);
        }
    }
    for colours in &mut used {
        colours.sort_by_cached_key(|&colour| brightness(target.rgb(colour.into())));
    }
    let mixes_brightness = |colours: &Vec<u8>| {
        colours.iter().any(|colour| (1..8).contains(colour))
            && colours.iter().any(|&colour| colour > 8)
    };
    if target == Target::Zx3 && used.iter().any(mixes_brightness) {
        return None;
    }
    let writer = Writer {
        target,
        cells,
        dots,
        bitmap: Bitmap::new(target, height),
        shared: find_shared(cells, &used)?,
    };
    let mut sections: Vec<_> =
        target.machine().sections.iter().map(|section| vec![0; section.size(height)]).collect();
    for (register, &colour) in sections.last_mut()?.iter_mut().zip(&writer.shared) {
        *register = if target == Target::P4 { colour >> 3 << 4 | colour & 7 } else { colour };
    }
    let mut order: Vec<usize> = (0..used.len()).collect();
    order.sort_by_key(|&cell| writer.first_byte(cell));
    arrange(&mut sections, order.len(), |turn, previous| {
        let own: Vec<u8> = used[order[turn]]
            .iter()
            .copied()
            .filter(|colour| !writer.shared.contains(colour))
            .collect();
        // A slot that a cell does not need keeps the colour that it had, which packs best.
        let mut fillings = fillings(
            &own,
            cells.free,
            previous.copied().unwrap_or([writer.shared.first().copied().unwrap_or(0); 4]),
        );
        if target == Target::A8 {
            // The first colour is also the border's: the darkest stands out least.
            fillings.retain(|filling| filling[0] == own[0]);
        }
        fillings.into_iter().map(|filling| writer.choice(order[turn], filling)).collect()
    });
    Some(sections)
}

/// Finds shared colours that leave no cell with too many of its own, trying the commonest first.
fn find_shared(cells: Cells, used: &[Vec<u8>]) -> Option<Vec<u8>> {
    let mut counts = [0; 128];
    used.iter().flatten().for_each(|&colour| counts[usize::from(colour)] += 1);
    let mut common: Vec<u8> = (0..128).filter(|&colour| counts[usize::from(colour)] > 0).collect();
    common.sort_by_key(|&colour| -counts[usize::from(colour)]);
    let pairs = common.iter().enumerate().flat_map(|(rank, &first)| {
        common[rank + 1..].iter().copied().chain([first]).map(move |second| [first, second])
    });
    pairs.map(|pair| pair[..cells.shared].to_vec()).find(|shared| {
        used.iter().all(|colours| {
            colours.iter().filter(|colour| !shared.contains(colour)).count() <= cells.free
        })
    })
}

/// Every way to put `colours` into the first `free` slots; the other slots stay as they are.
fn fillings(colours: &[u8], free: usize, slots: [u8; 4]) -> Vec<[u8; 4]> {
    let mut partial = vec![(slots, 0)];
    for &colour in colours {
        let place = |(slots, taken): ([u8; 4], u8)| {
            (0..free).filter(move |slot| taken >> slot & 1 == 0).map(move |slot| {
                let mut slots = slots;
                slots[slot] = colour;
                (slots, taken | 1 << slot)
            })
        };
        partial = partial.into_iter().flat_map(place).collect();
    }
    partial.into_iter().map(|(slots, _)| slots).collect()
}

struct Writer<'a> {
    target: Target,
    cells: Cells,
    dots: &'a Dots,
    bitmap: Bitmap,
    shared: Vec<u8>,
}

impl Writer<'_> {
    fn corner(&self, cell: usize) -> (usize, usize) {
        let across = self.dots.width / self.cells.width;
        (cell % across * self.cells.width, cell / across * self.cells.height)
    }

    /// Where the cell's colours lie in their section.
    fn first_byte(&self, cell: usize) -> usize {
        let (x, y) = self.corner(cell);
        if self.target == Target::Ms1 { self.bitmap.byte(x, y) } else { cell }
    }

    /// The bytes that show a cell with its free colours in this order.
    fn choice(&self, cell: usize, slots: [u8; 4]) -> Choice<[u8; 4]> {
        let [a, b, c, _] = slots;
        let at = self.first_byte(cell);
        let (by_value, mut bytes) = match self.target {
            Target::C64 => ([self.shared[0], a, b, c], vec![(1, at, a << 4 | b), (2, at, c)]),
            Target::P4 => (
                [self.shared[0], a, b, self.shared[1]],
                vec![(1, at, a >> 3 << 4 | b >> 3), (2, at, (b & 7) << 4 | a & 7)],
            ),
            // Colour 0 would be transparent.
            Target::Ms1 => (slots, vec![(1, at, b.max(1) << 4 | a.max(1))]),
            Target::Zx3 => {
                let (x, y) = self.corner(cell);
                let bright = (0..64).any(|dot| self.dots.at(x + dot % 8, y + dot / 8) > 8);
                (slots, vec![(1, at, u8::from(bright) << 6 | (a & 7) << 3 | b & 7)])
            }
            Target::A8 => {
                (slots, (0..32).map(|byte| (1, 32 * at + byte, slots[byte % 4] << 1)).collect())
            }
            _ => (slots, vec![(1, at, b << 4 | a)]),
        };
        let depth = (self.cells.free + self.cells.shared).ilog2() as usize;
        let (left, top) = self.corner(cell);
        for y in top..top + self.cells.height {
            for x in (left..left + self.cells.width).step_by(8 / depth) {
                let byte = (x..x + 8 / depth).fold(0, |byte, x| {
                    let value =
                        by_value.iter().position(|&colour| u32::from(colour) == self.dots.at(x, y));
                    byte << depth | value.unwrap_or(0) as u8
                });
                bytes.push((0, self.bitmap.byte(x, y), byte));
            }
        }
        Choice { bytes, note: slots }
    }
}
