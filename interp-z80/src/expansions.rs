//! Abbreviations decoded ahead of time. See `abbreviation_zchar` in `text.z80`.

use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::{ABBREVIATIONS, Analysis};

/// The table `expansions` and its size, if no abbreviation can change.
pub(crate) fn table(analysis: &Analysis) -> Option<(Source, usize)> {
    let (mut starts, mut texts) = (String::from("expansions:\n"), Vec::new());
    for index in 0..ABBREVIATIONS {
        let _ = writeln!(starts, "    @dw expansion_texts + {}", texts.len());
        texts.extend(analysis.fixed_abbreviation(index)?.into_iter().filter(|&code| code != 0));
        texts.push(0);
    }
    let text = starts + &Source::bytes("expansion_texts", &texts).text;
    let bytes = 2 * ABBREVIATIONS as usize + texts.len();
    (analysis.header.version >= 3).then(|| (Source::new("expansions", text), bytes))
}
