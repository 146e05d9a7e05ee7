//! A walk: the lines that a player types, and what each reply must hold.
//!
//! ```text
//! # a comment
//! > take lamp        a typed line, an answer, a file's name or one key; a lone > is Enter
//! some text          must follow the previous fragment in the reply; any spacing matches
//! = one\n\ntwo       the same, but spaces are exact and \n is a line break
//! ! some text        must not appear in the reply
//! ```

pub mod machine;
mod matching;
mod pages;
mod play;
mod record;
mod sittings;

use std::fmt;

use unicode_normalization::UnicodeNormalization;

pub use self::matching::Miss;
pub use self::play::{Failure, Outcome, Problem, options, reply_text};
pub use self::record::Recorder;

/// An optional first line. A walk without it is of this version.
const VERSION_MARK: &str = "# walk format ";
const VERSION: &str = "1";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Walk {
    /// The first step is the opening text, for which nothing is typed.
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub line: usize,
    pub typed: Option<String>,
    pub checks: Vec<Check>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Check {
    pub line: usize,
    pub rule: Rule,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Words,
    Exact,
    Absent,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WalkError {
    #[error("line {0} holds bytes that are not valid UTF-8; save the file with that encoding")]
    Encoding(usize),
    #[error("this walk is of format {0:?}, and this program reads format {VERSION}")]
    Version(String),
}

impl Walk {
    pub fn read(bytes: &[u8]) -> Result<Self, WalkError> {
        Ok(Self::parse(&Self::decode(bytes)?))
    }

    /// The text of a file, which is UTF-8 unless a byte order mark says otherwise.
    pub fn decode(bytes: &[u8]) -> Result<String, WalkError> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            return Err(WalkError::Encoding(line.unwrap_or(0) + 1));
        }
        match text.split(['\n', '\r']).next().and_then(|first| first.strip_prefix(VERSION_MARK)) {
            Some(version) if version.trim() != VERSION => {
                Err(WalkError::Version(version.trim().to_owned()))
            }
            _ => Ok(text.into_owned()),
        }
    }

    pub fn parse(text: &str) -> Self {
        let text: String = text.replace("\r\n", "\n").nfc().collect();
        let mut step = Step { line: 1, typed: None, checks: Vec::new() };
        let mut steps = Vec::new();
        for (content, line) in text.split(['\n', '\r']).map(str::trim_end).zip(1..) {
            let (mark, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
            let (rule, text) = match mark {
                _ if content.is_empty() || content.starts_with('#') => continue,
                ">" => {
                    let next = Step { line, typed: Some(rest.to_owned()), checks: Vec::new() };
                    steps.push(std::mem::replace(&mut step, next));
                    continue;
                }
                "!" if !rest.is_empty() => (Rule::Absent, rest),
                "=" if !rest.is_empty() => (Rule::Exact, rest),
                _ => (Rule::Words, content),
            };
            step.checks.push(Check { line, rule, text: text.to_owned() });
        }
        steps.push(step);
        Self { steps }
    }

    pub fn has_checks(&self) -> bool {
        self.steps.iter().any(|step| !step.checks.is_empty())
    }

    /// The typed lines.
    pub fn commands(&self) -> Vec<&str> {
        self.steps.iter().filter_map(|step| step.typed.as_deref()).collect()
    }

    /// Whether `file` is `STEM.walk` or `STEM.anything.walk`.
    pub fn is_named_for(stem: &str, file: &str) -> bool {
        let name = file.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("walk"));
        let rest = name.and_then(|(name, _)| name.strip_prefix(stem));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{VERSION_MARK}{VERSION}")?;
        self.steps.iter().try_for_each(|step| step.fmt(f))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(typed) = &self.typed {
            writeln!(f, "\n{}", format!("> {typed}").trim_end())?;
        }
        self.checks.iter().try_for_each(|Check { rule, text, .. }| match rule {
            Rule::Exact => writeln!(f, "= {text}"),
            Rule::Absent => writeln!(f, "! {text}"),
            // A leading space keeps the story's own text from being read as a mark.
            Rule::Words if text.starts_with(['>', '!', '=', '#']) => writeln!(f, " {text}"),
            Rule::Words => writeln!(f, "{text}"),
        })
    }
}
