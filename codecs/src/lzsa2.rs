//! Emmanuel Marty's LZSA2 format, as one raw forward block. `docs/picture-formats.md` describes it.

use super::UnpackError;
use super::parse::{Prices, parse};
use super::stream::{Unpacker, Writer};

/// The 68000 loader treats offsets as signed.
const WINDOW: usize = 32767;
/// In place of a copy's length byte.
const END: usize = 232;

/// A count that starts in the token and spills into a nibble, a byte and then a word.
struct Count {
    least: usize,
    /// The token field's value that says "a nibble follows".
    escape: usize,
    /// The byte's value that says "a word follows".
    word_mark: usize,
}

const LITERALS: Count = Count { least: 0, escape: 3, word_mark: 239 };
const LENGTH: Count = Count { least: 2, escape: 7, word_mark: 233 };

impl Count {
    const fn by_nibble(&self) -> usize {
        self.least + self.escape
    }

    const fn by_byte(&self) -> usize {
        self.by_nibble() + 15
    }

    fn token_field(&self, count: usize) -> usize {
        (count - self.least).min(self.escape)
    }

    fn extra_bits(&self, count: usize) -> u32 {
        match count {
            _ if count < self.by_nibble() => 0,
            _ if count < self.by_byte() => 4,
            ..256 => 12,
            _ => 28,
        }
    }

    fn write(&self, out: &mut Writer, count: usize) {
        if count >= self.by_nibble() {
            out.field((count - self.by_nibble()).min(15), 4);
        }
        if count > 255 {
            out.bytes.extend([self.word_mark as u8, count as u8, (count >> 8) as u8]);
        } else if count >= self.by_byte() {
            out.bytes.push((count - self.by_byte()) as u8);
        }
    }

    /// Gives `None` for the one byte value between the longest short count and the word mark.
    fn read(&self, stream: &mut Unpacker, field: usize) -> Result<Option<usize>, UnpackError> {
        if field < self.escape {
            return Ok(Some(self.least + field));
        }
        let nibble = stream.field(4)?;
        if nibble < 15 {
            return Ok(Some(self.by_nibble() + nibble));
        }
        match stream.byte()? {
            byte if byte + 1 < self.word_mark => Ok(Some(self.by_byte() + byte)),
            byte if byte + 1 == self.word_mark => Ok(None),
            byte if byte == self.word_mark => Ok(Some(stream.byte()? | stream.byte()? << 8)),
            _ => Err(UnpackError::BadCode),
        }
    }
}

struct Lzsa2;

impl Prices for Lzsa2 {
    const SHORTEST_REPEAT: usize = 2;
    const FIRST_OFFSET: usize = 0;

    fn literals(count: usize) -> u32 {
        8 * count as u32 + LITERALS.extra_bits(count)
    }

    fn repeat(length: usize) -> u32 {
        Self::length(length)
    }

    fn offset(offset: usize) -> u32 {
        match offset {
            ..=32 => 4,
            33..=512 => 8,
            513..=8704 => 12,
            _ => 16,
        }
    }

    fn length(length: usize) -> u32 {
        8 + LENGTH.extra_bits(length)
    }
}

/// Writes a command as far as its offset, where `None` repeats the last one.
fn write_command(out: &mut Writer, literals: &[u8], offset: Option<usize>, length_field: usize) {
    let token = out.bytes.len();
    out.bytes.push((LITERALS.token_field(literals.len()) << 3 | length_field) as u8);
    LITERALS.write(out, literals.len());
    out.bytes.extend(literals);
    let form = match offset {
        None => 0b111,
        Some(offset @ ..=32) => {
            out.field((32 - offset) >> 1, 4);
            !(32 - offset) & 1
        }
        Some(offset @ 33..=512) => {
            out.bytes.push((512 - offset) as u8);
            0b010 | !(512 - offset) >> 8 & 1
        }
        Some(offset @ 513..=8704) => {
            out.field((8704 - offset) >> 9, 4);
            out.bytes.push((8704 - offset) as u8);
            0b100 | !(8704 - offset) >> 8 & 1
        }
        Some(offset) => {
            out.bytes.extend(((65536 - offset) as u16).to_be_bytes());
            0b110
        }
    };
    out.bytes[token] |= (form << 5) as u8;
}

pub(super) fn pack(data: &[u8]) -> Vec<u8> {
    if data.is_empty() {
        return Vec::new();
    }
    let mut out = Writer::default();
    let (mut done, mut last_offset) = (0, Lzsa2::FIRST_OFFSET);
    for copy in parse::<Lzsa2>(data, WINDOW) {
        let offset = (copy.offset != last_offset).then_some(copy.offset);
        write_command(&mut out, &data[done..copy.start], offset, LENGTH.token_field(copy.length));
        LENGTH.write(&mut out, copy.length);
        (done, last_offset) = (copy.start + copy.length, copy.offset);
    }
    // The unused offset has the form that existing loaders were tested with.
    write_command(&mut out, &data[done..], Some(256), LENGTH.escape);
    out.field(15, 4);
    out.bytes.push(END as u8);
    out.bytes
}

pub(super) fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, UnpackError> {
    let mut stream = Unpacker::new(packed, limit);
    if packed.is_empty() {
        return stream.finish();
    }
    let mut offset = Lzsa2::FIRST_OFFSET;
    loop {
        let token = stream.byte()?;
        let count = LITERALS.read(&mut stream, token >> 3 & 3)?.ok_or(UnpackError::BadCode)?;
        stream.literals(count)?;
        let z = !token >> 5 & 1;
        offset = match token >> 5 {
            0b000 | 0b001 => 32 - (2 * stream.field(4)? + z),
            0b010 | 0b011 => 512 - (256 * z + stream.byte()?),
            0b100 | 0b101 => 8704 - (512 * stream.field(4)? + 256 * z + stream.byte()?),
            0b110 => 65536 - (256 * stream.byte()? + stream.byte()?),
            _ => offset,
        };
        match LENGTH.read(&mut stream, token & 7)? {
            Some(length) => stream.copy(offset, length)?,
            None => return stream.finish(),
        }
    }
}
