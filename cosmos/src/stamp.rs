//! The first line of a fork, `// cosmos VERSION base HASH`, which tells what it was copied from.

use crate::{File, VERSION};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Age {
    Current,
    /// The bundled text has changed since.
    Aged,
    Unstamped,
}

impl File {
    /// The text to start a fork from.
    pub fn stamped(self) -> String {
        format!("// cosmos {VERSION} base {}\n{}", self.hash(), self.text)
    }

    pub fn age_of(self, fork: &str) -> Age {
        let first_line = fork.lines().next().unwrap_or_default();
        match first_line.split_whitespace().collect::<Vec<_>>()[..] {
            ["//", "cosmos", _, "base", hash] if hash == self.hash() => Age::Current,
            ["//", "cosmos", _, "base", _] => Age::Aged,
            _ => Age::Unstamped,
        }
    }

    fn hash(self) -> String {
        format!("{:08x}", crc32fast::hash(self.text.as_bytes()))
    }
}
