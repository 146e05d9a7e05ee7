//! Spells a string in the fewest Z-characters that a set of abbreviations allows.

use arcc_zmachine::text::Alphabets;
use arcc_zmachine::zscii::NEWLINE;

use crate::zcode::limits::ABBREVIATIONS;

/// The Z-characters of each ZSCII code.
pub struct Spelling {
    zchars: [[u8; 4]; 256],
    pub lengths: [u8; 256],
    /// How many abbreviations it can name.
    pub abbreviations: usize,
}

impl Spelling {
    pub fn new(alphabets: &Alphabets, version: u8) -> Self {
        // Versions 1 and 2 have their shifts where the later ones have more abbreviations.
        let (capital, mark, abbreviations) = match version {
            1 => (2, 3, 0),
            2 => (2, 3, 32),
            _ => (4, 5, ABBREVIATIONS),
        };
        let zchars = std::array::from_fn(|code| [mark, 6, code as u8 >> 5, code as u8 & 31]);
        let mut spelling = Self { zchars, lengths: [4; 256], abbreviations };
        let mut set = |code: u8, zchars: &[u8]| {
            spelling.zchars[usize::from(code)][..zchars.len()].copy_from_slice(zchars);
            spelling.lengths[usize::from(code)] = zchars.len() as u8;
        };
        // A character that is in two places is spelled by the first, as an interpreter finds it.
        for (alphabet, shift) in alphabets.iter().zip([&[][..], &[capital], &[mark]]).rev() {
            for (&code, zchar) in alphabet.iter().zip(6..32).rev() {
                set(code, &[shift, &[zchar]].concat());
            }
        }
        if version == 1 {
            set(NEWLINE, &[1]);
        }
        set(b' ', &[0]);
        spelling
    }

    pub fn of(&self, code: u8) -> &[u8] {
        &self.zchars[usize::from(code)][..self.lengths[usize::from(code)].into()]
    }

    pub fn length(&self, text: &[u8]) -> usize {
        text.iter().map(|&code| self.of(code).len()).sum()
    }
}

pub struct Parser<'a> {
    spelling: &'a Spelling,
    abbreviations: &'a [Vec<u8>],
    /// The abbreviations that start with each code.
    starting: Vec<Vec<u8>>,
}

impl<'a> Parser<'a> {
    pub fn new(spelling: &'a Spelling, abbreviations: &'a [Vec<u8>]) -> Self {
        let mut starting = vec![Vec::new(); 256];
        for (text, number) in abbreviations.iter().zip(0..) {
            starting[usize::from(text[0])].push(number);
        }
        Self { spelling, abbreviations, starting }
    }

    pub fn zchars(&self, text: &[u8]) -> Vec<u8> {
        // From each position: the least length of the rest, and the abbreviation that starts it.
        let mut best = vec![(0, None); text.len() + 1];
        for (at, &code) in text.iter().enumerate().rev() {
            best[at] = (best[at + 1].0 + self.spelling.of(code).len(), None);
            for &number in &self.starting[usize::from(code)] {
                let abbreviation = &self.abbreviations[usize::from(number)];
                if (abbreviation.len() == 1 || text.get(at + 1) == abbreviation.get(1))
                    && text[at..].starts_with(abbreviation)
                    && best[at + abbreviation.len()].0 + 2 < best[at].0
                {
                    best[at] = (best[at + abbreviation.len()].0 + 2, Some(number));
                }
            }
        }
        let mut zchars = Vec::with_capacity(best[0].0);
        let mut at = 0;
        while at < text.len() {
            if let Some(number) = best[at].1 {
                zchars.extend([1 + number / 32, number % 32]);
                at += self.abbreviations[usize::from(number)].len();
            } else {
                zchars.extend(self.spelling.of(text[at]));
                at += 1;
            }
        }
        zchars
    }
}
