//! Whose ZIL a program is written in. The compilers read the same text, but a few things that
//! a program can observe come out differently; `docs/zil.md` lists them.

use std::fmt;
use std::str::FromStr;

use crate::source::{Files, SourceFile};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Of Infocom's compiler until 1985.
    Early,
    #[default]
    Infocom,
    Zilf,
}

/// A program that has one of these names was written for ZILF. Its library starts with the first.
pub(super) const ZILF_ONLY: [&str; 9] = [
    "ZILLIB-VERSION",
    "ZIL-VERSION",
    "DEFAULT-DEFINITION",
    "DELAY-DEFINITION",
    "REPLACE-DEFINITION",
    "MAKE-PREFIX-MACRO",
    "DO-FUNNY-RETURN?",
    "SUPPRESS-WARNINGS?",
    "UNUSED-ROUTINES?",
];

/// Before there was `VERSION`, a game got its clock from a `.TIME` in the assembler's main file.
/// That is named after the main source file, or after the word that opens its title.
pub(super) fn has_assembler_clock(main: &SourceFile, files: &dyn Files) -> bool {
    let title = main.text.trim_start().strip_prefix('"').unwrap_or_default();
    let project =
        title.split_whitespace().next().filter(|word| word.chars().all(char::is_alphanumeric));
    let by_title = project.map(|name| main.path.with_file_name(name.to_lowercase()));
    let candidates = [main.path.clone()].into_iter().chain(by_title);
    candidates
        .filter_map(|path| files.read(&path.with_extension("xzap")).ok())
        .any(|bytes| String::from_utf8_lossy(&bytes).lines().any(|line| line.trim() == ".TIME"))
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match &*name.to_lowercase() {
            "early" => Ok(Self::Early),
            "infocom" => Ok(Self::Infocom),
            "zilf" => Ok(Self::Zilf),
            _ => Err("the dialects are `infocom`, `early` and `zilf`"),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Early => "early Infocom",
            Self::Infocom => "Infocom",
            Self::Zilf => "ZILF",
        })
    }
}
