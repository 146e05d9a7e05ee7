//! Machines with no palette: the bitmap alone decides the colours.

use super::Dots;
use super::order::Bitmap;
use crate::gamut::{from_guns, guns};
use crate::target::Target;

pub(super) fn decode(target: Target, height: usize, sections: &[Vec<u8>]) -> Dots {
    if target == Target::Ap2 {
        return decode_apple(height, sections);
    }
    let bitmap = Bitmap::new(target, height);
    Dots::from_fn(target.machine().dots, height, |x, y| {
        let value = bitmap.read(&sections[0], x, y) as u32;
        if target == Target::Agn { from_guns([value, value >> 2, value >> 4], 2) } else { value }
    })
}

pub(super) fn encode(target: Target, height: usize, dots: &Dots) -> Option<Vec<Vec<u8>>> {
    if target == Target::Ap2 {
        return encode_apple(height, dots);
    }
    Some(vec![Bitmap::new(target, height).write(|x, y| {
        let [red, green, blue] = guns(dots.at(x, y), 2);
        let value =
            if target == Target::Agn { 0xC0 | blue << 4 | green << 2 | red } else { dots.at(x, y) };
        value as usize
    })])
}

/// The section, byte and bit of an Apple dot: seven to a byte, the two memories in turn.
fn apple_place(x: usize, y: usize) -> (usize, usize, usize) {
    (x / 7 % 2, 40 * y + x / 14, x % 7)
}

/// The composite signal takes its colour from the last four dots.
fn decode_apple(height: usize, sections: &[Vec<u8>]) -> Dots {
    let mut colour = 0;
    Dots::from_fn(560, height, |x, y| {
        let (section, byte, bit) = apple_place(x, y);
        let kept = if x == 0 { 0 } else { colour & !(1 << (x % 4)) };
        colour = kept | u32::from(sections[section][byte] >> bit & 1) << (x % 4);
        colour
    })
}

fn encode_apple(height: usize, dots: &Dots) -> Option<Vec<Vec<u8>>> {
    let mut sections = vec![vec![0; 40 * height]; 2];
    for (at, colour) in dots.colours.iter().enumerate() {
        let (section, byte, bit) = apple_place(at % 560, at / 560);
        sections[section][byte] |= ((colour >> (at % 4) & 1) as u8) << bit;
    }
    (decode_apple(height, &sections) == *dots).then_some(sections)
}
