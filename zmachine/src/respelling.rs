//! Finding a word that has accents when it is typed without them, as on an 8-bit keyboard.

/// One place, or several, where a dictionary's words have accents.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Respelling(pub Vec<Piece>);

/// A step through a typed word from its start. What follows the last step is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// Keeps any one letter.
    Keep,
    /// Drops this plain letter, which must come next.
    Drop(u8),
    /// Adds this ZSCII letter.
    Add(u8),
}

impl Respelling {
    /// The word with its accents, if it has the plain letters in their places.
    pub fn apply(&self, typed: &[u8]) -> Option<Vec<u8>> {
        let (mut typed, mut word) = (typed.iter().copied(), Vec::new());
        for piece in &self.0 {
            match *piece {
                Piece::Keep => word.push(typed.next()?),
                Piece::Drop(plain) => _ = typed.next().filter(|&letter| letter == plain)?,
                Piece::Add(letter) => word.push(letter),
            }
        }
        word.extend(typed);
        Some(word)
    }
}
