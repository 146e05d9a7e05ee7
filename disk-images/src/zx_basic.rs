//! The BASIC program that `LOAD ""` starts.
//!
//! ```text
//! 1 REM <machine code>
//! 2 RANDOMIZE USR VAL "PEEK 23635+256*PEEK 23636+5": PRINT "<excuse>"
//! ```
//!
//! The address comes from the system variable PROG, since an interface can move the program.

use binrw::binrw;

use crate::zx_tap::{Block, Tape};
use crate::{Error, binary};

const FORMAT: &str = "Spectrum tape";
const VAL: u8 = 0xb0;
const PEEK: u8 = 0xbe;
const USR: u8 = 0xc0;
const REM: u8 = 0xea;
const PRINT: u8 = 0xf5;
const RANDOMIZE: u8 = 0xf9;
const ENTER: u8 = 0x0d;

#[binrw]
#[brw(little, magic = 0u8)]
struct ProgramHeader {
    name: [u8; 10],
    length: u16,
    first_line: u16,
    /// Where the variables start.
    program_length: u16,
}

#[binrw]
#[brw(little)]
struct Line {
    #[brw(big)]
    number: u16,
    #[bw(calc = text.len() as u16)]
    length: u16,
    #[br(count = length)]
    text: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loader {
    pub name: [u8; 10],
    /// Starts at its first byte, with that address in BC.
    pub code: Vec<u8>,
    /// What BASIC prints if the code returns: ASCII without quotation marks.
    pub excuse: String,
}

impl Loader {
    /// The offset of the code in the program.
    pub const CODE_OFFSET: u16 = 5;

    /// The program's header and its data.
    pub fn blocks(&self) -> [Block; 2] {
        let remark = [&[REM], &self.code[..], &[ENTER]].concat();
        let call: [&[u8]; 7] = [
            &[RANDOMIZE, USR, VAL, b'"', PEEK],
            b"23635+256*",
            &[PEEK],
            b"23636+5\":",
            &[PRINT, b'"'],
            self.excuse.as_bytes(),
            &[b'"', ENTER],
        ];
        let lines = [Line { number: 1, text: remark }, Line { number: 2, text: call.concat() }];
        let data: Vec<_> = lines.iter().flat_map(binary::bytes_of).collect();
        let length = data.len() as u16;
        let header =
            ProgramHeader { name: self.name, length, first_line: 2, program_length: length };
        [Block { flag: 0, data: binary::bytes_of(&header) }, Block { flag: 0xff, data }]
    }

    /// The loader in the tape's first two blocks.
    pub fn read(tape: &Tape) -> Result<Self, Error> {
        let other = || Error::malformed(FORMAT, "it does not start with a loader of ours");
        let [header, program, ..] = &tape.blocks[..] else { return Err(other()) };
        let ProgramHeader { name, .. } = binary::parse(FORMAT, &header.data)?;
        let remark: Line = binary::parse(FORMAT, &program.data)?;
        let call: Line = binary::parse(FORMAT, &program.data[4 + remark.text.len()..])?;
        let [REM, code @ .., ENTER] = &remark.text[..] else { return Err(other()) };
        let excuse = call.text.split(|&byte| byte == b'"').nth(3).ok_or_else(other)?;
        Ok(Self { name, code: code.to_vec(), excuse: String::from_utf8_lossy(excuse).into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_code_lies_where_usr_is_sent() {
        let loader = Loader { name: *b"Game      ", code: vec![0xc9, 0x22], excuse: "No".into() };
        let tape = Tape { blocks: loader.blocks().into() };
        assert_eq!(tape.blocks[0].data, b"\0Game      \x2b\0\x02\0\x2b\0");
        assert_eq!(tape.blocks[1].data[Loader::CODE_OFFSET.into()..][..2], [0xc9, 0x22]);
        assert_eq!(Loader::read(&tape).unwrap(), loader);
        assert!(Loader::read(&Tape::default()).is_err());
    }
}
