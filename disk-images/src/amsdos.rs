//! The header of a binary file on an Amstrad CPC, which is nearly the same on tape and on disk.
//!
//! Not implemented: a file of several blocks on tape, and the other types of file.

use binrw::binrw;

use crate::{Error, binary};

const FORMAT: &str = "CPC file";
const BINARY: u8 = 2;
pub const DISK_HEADER_SIZE: usize = 128;

#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Header {
    /// On tape, padded with zeros. On disk, a user number and the name as the directory has it.
    pub name: [u8; 16],
    block: u8,
    is_last: u8,
    kind: u8,
    block_length: u16,
    pub address: u16,
    is_first: u8,
    pub length: u16,
    pub entry: u16,
}

impl Header {
    /// `name` is cut to fit.
    pub fn new(name: &[u8], address: u16, length: u16, entry: u16) -> Self {
        Self {
            name: std::array::from_fn(|at| name.get(at).copied().unwrap_or(0)),
            block: 1,
            is_last: 0xff,
            kind: BINARY,
            block_length: length,
            address,
            is_first: 0xff,
            length,
            entry,
        }
    }

    pub fn for_tape(&self) -> Vec<u8> {
        binary::bytes_of(self)
    }

    pub fn from_tape(bytes: &[u8]) -> Result<Self, Error> {
        binary::parse(FORMAT, bytes)
    }

    /// With the length again, and the sum by which AMSDOS knows a header from text.
    pub fn for_disk(&self) -> Vec<u8> {
        let mut bytes = self.for_tape();
        bytes.resize(64, 0);
        bytes.extend(&u32::from(self.length).to_le_bytes()[..3]);
        bytes.extend(bytes.iter().map(|&byte| u16::from(byte)).sum::<u16>().to_le_bytes());
        bytes.resize(DISK_HEADER_SIZE, 0);
        bytes
    }

    pub fn from_disk(file: &[u8]) -> Result<Self, Error> {
        let header = Self::from_tape(file)?;
        let is_whole = file.starts_with(&header.for_disk());
        is_whole.then_some(header).ok_or(Error::malformed(FORMAT, "its header is damaged"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_on_disk_has_its_length_twice_and_a_sum() {
        let header = Header::new(b"\0A", 0x0100, 0x0203, 0x0405);
        let mut bytes = header.for_disk();
        assert_eq!(bytes[16..28], [1, 0xff, 2, 3, 2, 0, 1, 0xff, 3, 2, 5, 4]);
        assert_eq!(bytes[64..69], [3, 2, 0, 0x5b, 2]);
        assert_eq!(Header::from_disk(&bytes).unwrap(), header);
        bytes[1] ^= 1;
        assert!(Header::from_disk(&bytes).is_err());
    }
}
