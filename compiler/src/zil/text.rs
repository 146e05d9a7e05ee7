//! How a ZIL string is printed.

/// Each letter that follows the escape under `<LANGUAGE GERMAN>`, and what the two stand for.
const GERMAN: [(char, char); 9] = [
    ('a', 'ä'),
    ('o', 'ö'),
    ('u', 'ü'),
    ('s', 'ß'),
    ('A', 'Ä'),
    ('O', 'Ö'),
    ('U', 'Ü'),
    ('<', '«'),
    ('>', '»'),
];

#[derive(Clone, Copy)]
pub struct Style {
    pub line_end: char,
    pub keeps_spaces: bool,
    pub german_escape: Option<char>,
}

impl Default for Style {
    fn default() -> Self {
        Self { line_end: '|', keeps_spaces: false, german_escape: None }
    }
}

impl Style {
    /// A line end swallows a line break that follows it. Any other line break is a space. A
    /// typist's second space after a full stop is dropped.
    pub fn printed(self, written: &str) -> String {
        let mut text = self.unescaped(written);
        if !self.keeps_spaces {
            text = text.replace(".  ", ". ");
        }
        let mark = self.line_end.to_string();
        text.replace(&format!("{mark}\n"), &mark).replace('\n', " ").replace(&mark, "\n")
    }

    pub fn unescaped(self, written: &str) -> String {
        let Some(escape) = self.german_escape else { return written.into() };
        let pieces = written
            .split(&format!("{escape}{escape}"))
            .map(|piece| {
                GERMAN.iter().fold(piece.to_owned(), |text, (letter, meant)| {
                    text.replace(&format!("{escape}{letter}"), &meant.to_string())
                })
            })
            .collect::<Vec<_>>();
        pieces.join(&escape.to_string())
    }
}
