//! A .prg file: a load address and the bytes that go there.

use binrw::binrw;
use binrw::helpers::until_eof;

use crate::{Error, binary};

const SYS: u8 = 0x9E;

#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Program {
    pub address: u16,
    #[br(parse_with = until_eof)]
    pub data: Vec<u8>,
}

impl Program {
    pub const BASIC_START: u16 = 0x0801;
    /// Where the code of [`with_basic_stub`](Self::with_basic_stub) is loaded.
    pub const CODE_START: u16 = 2061;

    /// Machine code behind the line `10 SYS2061`, so that RUN starts it.
    pub fn with_basic_stub(code: &[u8]) -> Self {
        Self::with_basic_stub_at(Self::BASIC_START, code)
    }

    /// The same for a BASIC that starts at `address`, below 9988. The code is 12 bytes further on.
    pub fn with_basic_stub_at(address: u16, code: &[u8]) -> Self {
        let ([low, high], start) = ((address + 10).to_le_bytes(), format!("{:04}", address + 12));
        let line = [&[low, high, 10, 0, SYS][..], start.as_bytes(), &[0; 3]].concat();
        Self { address, data: [&line, code].concat() }
    }

    /// The address that RUN calls, if the program's first statement is a SYS.
    pub fn entry(&self) -> Option<u16> {
        let digits = self.data.get(4..)?.strip_prefix(&[SYS])?.split(|&byte| byte == 0).next()?;
        str::from_utf8(digits).ok()?.trim().parse().ok()
    }

    pub fn read(file: &[u8]) -> Result<Self, Error> {
        binary::parse("program", file)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        binary::bytes_of(self)
    }
}
