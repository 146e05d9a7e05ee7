//! Streams in which whole bytes and smaller fields (bits or nibbles) are interleaved.
//!
//! The byte that holds a group of fields stands where its first field is needed.

use super::UnpackError;

#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
    group: usize,
    spare_bits: u32,
}

impl Writer {
    /// Writes a field whose `width` divides 8, high bits first.
    pub fn field(&mut self, value: usize, width: u32) {
        if self.spare_bits == 0 {
            self.group = self.bytes.len();
            self.bytes.push(0);
            self.spare_bits = 8;
        }
        self.spare_bits -= width;
        self.bytes[self.group] |= (value as u8) << self.spare_bits;
    }
}

/// The packed input and the output so far, both checked against their bounds.
pub(super) struct Unpacker<'a> {
    input: &'a [u8],
    group: u8,
    spare_bits: u32,
    output: Vec<u8>,
    limit: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(input: &'a [u8], limit: usize) -> Self {
        Self { input, group: 0, spare_bits: 0, output: Vec::new(), limit }
    }

    pub fn byte(&mut self) -> Result<usize, UnpackError> {
        self.input.split_off_first().map(|&byte| byte.into()).ok_or(UnpackError::Truncated)
    }

    pub fn field(&mut self, width: u32) -> Result<usize, UnpackError> {
        if self.spare_bits == 0 {
            self.group = self.byte()? as u8;
            self.spare_bits = 8;
        }
        self.spare_bits -= width;
        Ok(usize::from(self.group >> self.spare_bits) & ((1 << width) - 1))
    }

    pub fn literals(&mut self, count: usize) -> Result<(), UnpackError> {
        self.ensure_room(count)?;
        self.output.extend(self.input.split_off(..count).ok_or(UnpackError::Truncated)?);
        Ok(())
    }

    pub fn copy(&mut self, offset: usize, count: usize) -> Result<(), UnpackError> {
        self.ensure_room(count)?;
        if offset == 0 || offset > self.output.len() {
            return Err(UnpackError::BadOffset);
        }
        for _ in 0..count {
            self.output.push(self.output[self.output.len() - offset]);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, UnpackError> {
        if self.input.is_empty() { Ok(self.output) } else { Err(UnpackError::Trailing) }
    }

    fn ensure_room(&self, count: usize) -> Result<(), UnpackError> {
        if count > self.limit - self.output.len() {
            return Err(UnpackError::TooLong(self.limit));
        }
        Ok(())
    }
}
