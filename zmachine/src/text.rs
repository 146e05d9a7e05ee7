//! Encoded strings: alphabets, abbreviations and dictionary words (Standard, section 3).

use crate::fault::FaultKind;
use crate::header::Header;
use crate::memory::Memory;
use crate::zscii::{self, Charset};

/// The ZSCII of Z-characters 6 to 31 in A0, A1 and A2. The first of A2 is the escape, and unused.
pub type Alphabets = [[u8; 26]; 3];

pub const DEFAULT_ALPHABETS: Alphabets = [
    *b"abcdefghijklmnopqrstuvwxyz",
    *b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    *b" \r0123456789.,!?_#'\"/\\-:()",
];

/// Version 1 has a Z-character of its own for the new line, and so room for a `<`.
pub fn standard_alphabets(version: u8) -> Alphabets {
    let [small, capital, marks] = DEFAULT_ALPHABETS;
    [small, capital, if version == 1 { *b" 0123456789.,!?_#'\"/\\<-:()" } else { marks }]
}

const PAD: u8 = 5;
const ESCAPE: u8 = 6;
/// More characters than a whole story holds without abbreviations.
const LONGEST_STRING: usize = 1 << 20;

/// All that it takes to read and write one story's strings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Codec {
    pub version: u8,
    pub alphabets: Alphabets,
    pub charset: Charset,
    /// The address of the abbreviations table.
    pub abbreviations: u16,
}

#[derive(Clone, Copy)]
enum Next {
    Letter { alphabet: usize },
    Abbreviation { bank: u8 },
    EscapeHigh,
    EscapeLow { high: u8 },
}

impl Codec {
    pub fn of(story: &[u8], header: &Header) -> Result<Self, FaultKind> {
        let mut alphabets = standard_alphabets(header.version);
        if header.alphabet != 0 {
            let addresses = u32::from(header.alphabet)..;
            for (code, address) in alphabets.as_flattened_mut().iter_mut().zip(addresses) {
                *code = story.byte(address)?;
            }
            alphabets[2][1] = zscii::NEWLINE;
        }
        let charset = Charset::of(story, header)?;
        Ok(Self {
            version: header.version,
            alphabets,
            charset,
            abbreviations: header.abbreviations,
        })
    }

    /// Appends the ZSCII of the string at `address` to `out`, and gives the address after it.
    pub fn decode<M: Memory + ?Sized>(
        &self,
        memory: &M,
        address: u32,
        out: &mut Vec<u16>,
    ) -> Result<u32, FaultKind> {
        self.expand(memory, address, out, false)
    }

    /// The string at `address`, with `?` for what cannot be printed.
    pub fn string<M: Memory + ?Sized>(
        &self,
        memory: &M,
        address: u32,
    ) -> Result<String, FaultKind> {
        let mut codes = Vec::new();
        self.decode(memory, address, &mut codes)?;
        Ok(self.unicode(&codes))
    }

    pub(crate) fn unicode(&self, codes: &[u16]) -> String {
        let printed = codes.iter().filter(|&&code| code != 0);
        printed.map(|&code| self.charset.to_char(code).unwrap_or('?')).collect()
    }

    fn expand<M: Memory + ?Sized>(
        &self,
        memory: &M,
        mut address: u32,
        out: &mut Vec<u16>,
        nested: bool,
    ) -> Result<u32, FaultKind> {
        // Only versions 1 and 2 can lock a shift, and their shifts go round from the locked alphabet.
        let (is_early, mut locked) = (self.version <= 2, 0);
        let mut next = Next::Letter { alphabet: locked };
        loop {
            let word = memory.word(address)?;
            address += 2;
            for zchar in [word >> 10, word >> 5, word].map(|bits| bits as u8 & 31) {
                let plain = Next::Letter { alphabet: locked };
                let mut emit = |code: u16| {
                    out.push(code);
                    plain
                };
                next = match (next, zchar) {
                    (Next::Letter { .. }, 0) => emit(b' '.into()),
                    (Next::Letter { .. }, 1) if self.version == 1 => emit(zscii::NEWLINE.into()),
                    (Next::Letter { .. }, 2..=5) if is_early => {
                        let alphabet = (locked + 1 + usize::from(zchar % 2)) % 3;
                        locked = if zchar >= 4 { alphabet } else { locked };
                        Next::Letter { alphabet }
                    }
                    (Next::Letter { .. }, 1..=3) => Next::Abbreviation { bank: zchar - 1 },
                    (Next::Letter { .. }, 4 | 5) => {
                        Next::Letter { alphabet: usize::from(zchar - 3) }
                    }
                    (Next::Letter { alphabet: 2 }, 6) => Next::EscapeHigh,
                    (Next::Letter { alphabet }, _) => {
                        emit(self.alphabets[alphabet][usize::from(zchar - 6)].into())
                    }
                    (Next::EscapeHigh, high) => Next::EscapeLow { high },
                    (Next::EscapeLow { high }, low) => emit(u16::from(high) << 5 | u16::from(low)),
                    (Next::Abbreviation { .. }, _) if nested => {
                        return Err(FaultKind::NestedAbbreviation);
                    }
                    (Next::Abbreviation { bank }, index) => {
                        let entry =
                            u32::from(self.abbreviations) + 2 * u32::from(32 * bank + index);
                        self.expand(memory, 2 * u32::from(memory.word(entry)?), out, true)?;
                        plain
                    }
                };
            }
            if word & 0x8000 != 0 {
                return Ok(address);
            }
            if out.len() > LONGEST_STRING {
                return Err(FaultKind::EndlessString);
            }
        }
    }

    /// The bytes of text in a dictionary entry.
    pub fn word_bytes(&self) -> usize {
        if self.version <= 3 { 4 } else { 6 }
    }

    /// The alphabet that has `code`, and its Z-character there.
    fn place(&self, code: u8) -> Option<(u8, u8)> {
        const ESCAPE_INDEX: usize = 2 * 26;
        let mut places = self.alphabets.as_flattened().iter().enumerate();
        let (index, _) = places.find(|&(index, &own)| own == code && index != ESCAPE_INDEX)?;
        Some((index as u8 / 26, index as u8 % 26 + 6))
    }

    /// ZSCII in dictionary form: cut or padded to `word_bytes`.
    pub fn encode_word(&self, word: &[u8]) -> Vec<u8> {
        let mut zchars = Vec::with_capacity(16);
        let mut locked = 0;
        for (index, &code) in word.iter().enumerate().take(9) {
            if code == b' ' {
                zchars.push(0);
                continue;
            }
            let (alphabet, zchar) = self.place(code).unwrap_or((2, ESCAPE));
            let steps = (alphabet + 3 - locked) % 3;
            if steps > 0 {
                // Versions 1 and 2 lock the shift for two characters of one alphabet (3.7.1).
                let next = word
                    .get(index + 1)
                    .map(|&next| self.place(next).map_or(2, |(alphabet, _)| alphabet));
                let locks = self.version <= 2 && next == Some(alphabet);
                zchars.push(if self.version > 2 || locks { 3 } else { 1 } + steps);
                locked = if locks { alphabet } else { locked };
            }
            zchars.push(zchar);
            if (alphabet, zchar) == (2, ESCAPE) {
                zchars.extend([code >> 5, code & 31]);
            }
        }
        zchars.resize(self.word_bytes() / 2 * 3, PAD);
        pack(&zchars)
    }
}

/// Z-characters as a string: padded to whole words, at least one, with the end bit set.
pub fn pack(zchars: &[u8]) -> Vec<u8> {
    let words = zchars.len().div_ceil(3).max(1);
    let zchar = |index: usize| u16::from(zchars.get(index).copied().unwrap_or(PAD));
    let word = |n: usize| {
        u16::from(n + 1 == words) << 15
            | zchar(3 * n) << 10
            | zchar(3 * n + 1) << 5
            | zchar(3 * n + 2)
    };
    (0..words).flat_map(|n| word(n).to_be_bytes()).collect()
}

/// The address after the string at `address`.
pub fn end<M: Memory + ?Sized>(memory: &M, mut address: u32) -> Result<u32, FaultKind> {
    while memory.word(address)? & 0x8000 == 0 {
        address += 2;
    }
    Ok(address + 2)
}
