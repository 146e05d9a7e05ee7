//! Einar Saukas's ZX0 format, version 2, forward. `docs/picture-formats.md` describes the stream.

use super::UnpackError;
use super::parse::{Prices, parse};
use super::stream::{Unpacker, Writer};

/// Loaders of slot files keep their history in a ring of this size.
pub const SLOT_WINDOW: usize = 2048;
/// The furthest offset that the format can express.
pub const MAX_WINDOW: usize = 255 * 128;

const END: usize = 256;

struct Zx0;

impl Prices for Zx0 {
    const SHORTEST_REPEAT: usize = 1;
    const FIRST_OFFSET: usize = 1;

    fn literals(count: usize) -> u32 {
        1 + number_bits(count) + 8 * count as u32
    }

    fn repeat(length: usize) -> u32 {
        1 + number_bits(length)
    }

    fn offset(offset: usize) -> u32 {
        1 + number_bits(offset.div_ceil(128)) + 7
    }

    fn length(length: usize) -> u32 {
        number_bits(length - 1)
    }
}

fn number_bits(number: usize) -> u32 {
    2 * (number | 1).ilog2() + 1
}

/// The interlaced Elias gamma code of `number`, with its data bits flipped by `invert`.
fn number_code(number: usize, invert: usize) -> impl Iterator<Item = usize> {
    (0..number.ilog2()).rev().flat_map(move |bit| [0, (number >> bit & 1) ^ invert]).chain([1])
}

fn write_bits(out: &mut Writer, bits: impl IntoIterator<Item = usize>) {
    bits.into_iter().for_each(|bit| out.field(bit, 1));
}

fn write_literals(out: &mut Writer, bytes: &[u8]) {
    if bytes.is_empty() {
        return;
    }
    if !out.bytes.is_empty() {
        out.field(0, 1);
    }
    write_bits(out, number_code(bytes.len(), 0));
    out.bytes.extend(bytes);
}

/// Packs `data` with no offset beyond `window` or [`MAX_WINDOW`]. Empty data packs to nothing.
pub fn pack(data: &[u8], window: usize) -> Vec<u8> {
    if data.is_empty() {
        return Vec::new();
    }
    let mut out = Writer::default();
    let (mut done, mut last_offset) = (0, Zx0::FIRST_OFFSET);
    for copy in parse::<Zx0>(data, window.min(MAX_WINDOW)) {
        write_literals(&mut out, &data[done..copy.start]);
        if copy.start > done && copy.offset == last_offset {
            out.field(0, 1);
            write_bits(&mut out, number_code(copy.length, 0));
        } else {
            let high = copy.offset.div_ceil(128);
            out.field(1, 1);
            write_bits(&mut out, number_code(high, 1));
            // The first bit of the length rides in the offset's byte.
            let first_bit = usize::from(copy.length == 2);
            out.bytes.push(((128 * high - copy.offset) << 1 | first_bit) as u8);
            write_bits(&mut out, number_code(copy.length - 1, 0).skip(1));
        }
        (done, last_offset) = (copy.start + copy.length, copy.offset);
    }
    write_literals(&mut out, &data[done..]);
    out.field(1, 1);
    write_bits(&mut out, number_code(END, 1));
    out.bytes
}

fn read_number(stream: &mut Unpacker, invert: usize) -> Result<usize, UnpackError> {
    let stop = stream.field(1)?;
    finish_number(stream, stop, invert)
}

fn finish_number(
    stream: &mut Unpacker,
    mut stop: usize,
    invert: usize,
) -> Result<usize, UnpackError> {
    let mut number = 1;
    while stop == 0 {
        if number >= 1 << 30 {
            return Err(UnpackError::BadCode);
        }
        number = number << 1 | (stream.field(1)? ^ invert);
        stop = stream.field(1)?;
    }
    Ok(number)
}

/// Unpacks one whole stream, of any window, to at most `limit` bytes.
pub fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, UnpackError> {
    let mut stream = Unpacker::new(packed, limit);
    if packed.is_empty() {
        return stream.finish();
    }
    let mut offset = Zx0::FIRST_OFFSET;
    let (mut new_offset, mut after_literals) = (false, false);
    loop {
        if new_offset {
            let high = match read_number(&mut stream, 1)? {
                END => return stream.finish(),
                high @ ..END => high,
                _ => return Err(UnpackError::BadCode),
            };
            let low = stream.byte()?;
            offset = 128 * high - (low >> 1);
            let length = finish_number(&mut stream, low & 1, 0)? + 1;
            stream.copy(offset, length)?;
        } else if after_literals {
            let length = read_number(&mut stream, 0)?;
            stream.copy(offset, length)?;
        } else {
            let count = read_number(&mut stream, 0)?;
            stream.literals(count)?;
        }
        after_literals = !new_offset && !after_literals;
        new_offset = stream.field(1)? == 1;
    }
}
