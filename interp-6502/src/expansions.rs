//! Abbreviations decoded ahead of time, to screen codes. See `abbreviation` in `text.s`.

use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::ABBREVIATIONS;

use crate::plan::Plan;
use crate::tables::zscii_glyph;

/// A longer one would seldom fit on the rest of a row.
const LONGEST: usize = 24;

/// The screen codes of an abbreviation that no story can change, and that is plain text.
fn expand(plan: &Plan, index: u32) -> Option<Vec<u8>> {
    let codes = plan.analysis.fixed_abbreviation(index)?;
    let glyph = |&code: &u8| (code >= b' ').then(|| zscii_glyph(plan, code));
    (1..=LONGEST).contains(&codes.len()).then(|| codes.iter().map(glyph).collect())?
}

/// About how much RAM the expansions take, if there are any.
pub(crate) fn bytes(plan: &Plan) -> Option<u32> {
    let text: usize =
        (0..ABBREVIATIONS).filter_map(|index| expand(plan, index)).map(|codes| codes.len()).sum();
    (text > 0).then_some(text as u32 + 4 * ABBREVIATIONS)
}

pub(crate) fn source(plan: &Plan) -> Source {
    let (mut lengths, mut starts, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for codes in (0..ABBREVIATIONS).map(|index| expand(plan, index)) {
        lengths.push(codes.as_ref().map_or(0xff, |codes| codes.len() as u8));
        starts.push(all.len());
        all.extend(codes.into_iter().flatten().rev());
    }
    let mut text =
        [Source::bytes("expansion_lengths", &lengths).text, Source::bytes("expansions", &all).text]
            .concat();
    for (table, part) in [("lo", '<'), ("hi", '>')] {
        let _ = writeln!(text, "expansion_{table}:");
        starts
            .iter()
            .for_each(|start| _ = writeln!(text, "    @db {part}(expansions + {start} - 1)"));
    }
    Source::new("expansions", text + "\n")
}
