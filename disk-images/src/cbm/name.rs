//! Names of disks and files: up to 16 PETSCII characters, padded with shifted spaces.

use std::fmt;

use binrw::binrw;

pub(super) const PAD: u8 = 0xA0;

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Name([u8; 16]);

impl Name {
    /// Keeps what is safe to list and to type: DOS reads `"*?,:=@$#` as syntax, so they go.
    pub fn from_text(text: &str) -> Self {
        let safe = |c: &char| c.is_ascii_alphanumeric() || " .-+!'()&".contains(*c);
        let kept: String = text.chars().filter(safe).collect();
        let words = kept.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_uppercase();
        Self::from_petscii(words[..words.len().min(16)].trim_end().as_bytes())
    }

    pub fn from_petscii(bytes: &[u8]) -> Self {
        Self(std::array::from_fn(|i| bytes.get(i).copied().unwrap_or(PAD)))
    }

    pub fn petscii(&self) -> &[u8] {
        &self.0[..self.0.iter().position(|&byte| byte == PAD).unwrap_or(self.0.len())]
    }

    /// Whether a DOS pattern names this: `?` is any character and `*` any ending.
    pub fn matches(&self, pattern: &[u8]) -> bool {
        let (name, star) = (self.petscii(), pattern.iter().position(|&byte| byte == b'*'));
        let fixed = &pattern[..star.unwrap_or(pattern.len())];
        let fits =
            if star.is_some() { name.len() >= fixed.len() } else { name.len() == fixed.len() };
        fits && fixed.iter().zip(name).all(|(want, have)| want == have || *want == b'?')
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.petscii().escape_ascii().fmt(f)
    }
}
