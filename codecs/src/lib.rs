//! The three compression formats of slot files. ZX0 also packs programs.

mod lzsa2;
mod matches;
mod parse;
mod rle;
mod stream;
pub mod zx0;

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    Rle = 0,
    Zx0 = 1,
    Lzsa2 = 2,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum UnpackError {
    #[error("the packed data stops before its end marker")]
    Truncated,
    #[error("bytes follow the end marker")]
    Trailing,
    #[error("the data unpacks to more than {0} bytes")]
    TooLong(usize),
    #[error("a copy reaches back before the start of the data")]
    BadOffset,
    #[error("the packed data holds an invalid code")]
    BadCode,
}

impl Codec {
    pub const ALL: [Self; 3] = [Self::Rle, Self::Zx0, Self::Lzsa2];

    /// Packs one section, which the slot format limits to 65,535 bytes.
    pub fn pack(self, data: &[u8]) -> Vec<u8> {
        match self {
            Self::Rle => rle::pack(data),
            Self::Zx0 => zx0::pack(data, zx0::SLOT_WINDOW),
            Self::Lzsa2 => lzsa2::pack(data),
        }
    }

    /// Unpacks one whole stream to at most `limit` bytes.
    pub fn unpack(self, packed: &[u8], limit: usize) -> Result<Vec<u8>, UnpackError> {
        match self {
            Self::Rle => rle::unpack(packed, limit),
            Self::Zx0 => zx0::unpack(packed, limit),
            Self::Lzsa2 => lzsa2::unpack(packed, limit),
        }
    }
}

impl fmt::Display for Codec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Rle => "RLE",
            Self::Zx0 => "ZX0",
            Self::Lzsa2 => "LZSA2",
        })
    }
}

#[cfg(test)]
mod tests;
