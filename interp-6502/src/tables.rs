//! The tables that are computed for a story and a machine.

use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::look_alike;
use arcc_zmachine::header::at;
use arcc_zmachine::machine::{extension_fields, interpreter_number};
use arcc_zmachine::zscii::FIRST_EXTRA;

use crate::plan::Plan;

pub(crate) fn all(plan: &Plan) -> Vec<Source> {
    let screen = &plan.machine.screen;
    let rows = 0..u16::from(screen.rows) + u16::from(screen.hidden_rows);
    let rows: Vec<_> = rows.map(|row| screen.address + row * u16::from(screen.columns)).collect();
    let (code_points, codes): (Vec<_>, Vec<_>) =
        plan.analysis.unicode().into_iter().map(|(letter, code)| (letter as u16, code)).unzip();
    let low = |words: &[u16]| words.iter().map(|word| word.to_le_bytes()[0]).collect::<Vec<_>>();
    let high = |words: &[u16]| words.iter().map(|word| word.to_le_bytes()[1]).collect::<Vec<_>>();
    let keys = &plan.analysis.wording().keys;
    let rules = keys.rule_table();
    let rule_parts = |part: usize| rules.iter().rev().map(|rule| rule[part]).collect::<Vec<_>>();
    vec![
        Source::bytes("rule_keys", &rule_parts(0)),
        Source::bytes("rule_befores", &rule_parts(1)),
        Source::bytes("rule_letters", &rule_parts(2)),
        Source::bytes("respellings", &keys.respelling_table()),
        Source::bytes("extension_fields", &extension(plan).1),
        Source::bytes("plain_glyphs", &plain_glyphs(plan)),
        Source::bytes("letter_glyphs", &letter_glyphs(plan)),
        Source::bytes("glyphs", &glyphs(plan)),
        Source::bytes("alphabets", plan.analysis.codec.alphabets.as_flattened()),
        Source::bytes("spellings", &spellings(plan)),
        Source::bytes("unicode_lo", &low(&code_points)),
        Source::bytes("unicode_hi", &high(&code_points)),
        Source::bytes("unicode_zscii", &codes),
        Source::bytes("row_lo", &low(&rows)),
        Source::bytes("row_hi", &high(&rows)),
        Source::bytes("palette", &screen.palette.unwrap_or_default()),
        Source::bytes("header_fields", &header_fields(plan)),
        Source::bytes("save_identity", &arcc_story_analysis::save::identity(plan.analysis.story)),
        Source::bytes("first_memory", &first_memory(plan)),
        scroll_rows(&rows[..screen.rows.into()]),
    ]
}

pub(crate) fn glyph(plan: &Plan, character: char) -> u8 {
    let glyphs = &plan.machine.screen.glyphs;
    [character, look_alike(character), '?']
        .iter()
        .find_map(|shown| glyphs.get(shown))
        .copied()
        .unwrap_or(0)
}

pub(crate) fn zscii_glyph(plan: &Plan, code: u8) -> u8 {
    glyph(plan, plan.analysis.codec.charset.to_char(code.into()).unwrap_or('?'))
}

/// Screen codes from ZSCII 32 on.
pub(crate) fn glyphs(plan: &Plan) -> Vec<u8> {
    let extras = plan.analysis.codec.charset.extras.len() as u8;
    let ascii_only = extras == 0 || plan.analysis.is_complete() && plan.characters.is_empty();
    let last = if ascii_only { b'~' } else { FIRST_EXTRA + (extras - 1) };
    (b' '..=last).map(|code| zscii_glyph(plan, code)).collect()
}

/// The screen codes of the three alphabets, with `$ff` for the escape and the new line.
fn letter_glyphs(plan: &Plan) -> Vec<u8> {
    let codes = plan.analysis.codec.alphabets.as_flattened().iter().enumerate();
    codes
        .map(|(at, &code)| if at == 52 || code < b' ' { 0xff } else { zscii_glyph(plan, code) })
        .collect()
}

fn plain_glyphs(plan: &Plan) -> [u8; 64] {
    let mut table = [0xff; 64];
    table[0] = glyph(plan, ' ');
    table[6..32].copy_from_slice(&letter_glyphs(plan)[..26]);
    table
}

/// See `encode_word`. A letter that no alphabet has is 0.
fn spellings(plan: &Plan) -> Vec<u8> {
    let all = plan.analysis.codec.alphabets.as_flattened();
    let place = |letter| (0..78).find(|&index| index != 52 && all[usize::from(index)] == letter);
    (b'a'..=b'z')
        .map(|letter| place(letter).map_or(0, |at: u8| at / 26 * 32 + at % 26 + 6))
        .collect()
}

pub(crate) fn extension(plan: &Plan) -> (u32, Vec<u8>) {
    let screen = &plan.machine.screen;
    extension_fields(plan.analysis.story, &plan.analysis.header, [screen.ink, screen.paper])
}

/// See `set_header`.
fn header_fields(plan: &Plan) -> Vec<u8> {
    let (screen, header) = (&plan.machine.screen, &plan.analysis.header);
    let mut fields = vec![(at::STANDARD, vec![1, 1])];
    if plan.version() <= 3 {
        // There is a status line, the screen splits, and the font is of fixed pitch.
        fields.push((at::FLAGS1, vec![header.flags1 & !0x70 | 0x20]));
    } else {
        let extras = u8::from(screen.palette.is_some()) | u8::from(plan.machine.pictures) << 1;
        // Timed input and fixed pitch.
        fields.push((at::FLAGS1, vec![0x90 | if plan.version() >= 5 { extras } else { 0 }]));
        let number = interpreter_number(plan.analysis.story, plan.machine.interpreter_number);
        fields.push((at::INTERPRETER, vec![number, b'A', screen.rows, screen.columns]));
    }
    if plan.version() >= 5 {
        fields.push((at::WIDTH_UNITS, vec![0, screen.columns, 0, screen.rows, 1, 1]));
        fields.push((at::DEFAULT_COLOURS, vec![screen.paper, screen.ink]));
    }
    let pairs = fields.into_iter().flat_map(|(start, values)| (start as u8..).zip(values));
    pairs.flat_map(<[u8; 2]>::from).chain([0]).collect()
}

/// Dynamic memory as the story begins. See `original_group`.
pub(crate) fn first_memory(plan: &Plan) -> Vec<u8> {
    let mut memory = plan.analysis.story.to_vec();
    memory.resize(plan.packed_bytes() as usize, 0);
    let mut packed = Vec::new();
    for group in memory.chunks(8) {
        packed.push(group.iter().fold(0, |mask, &byte| mask << 1 | u8::from(byte != 0)));
        packed.extend(group.iter().filter(|&&byte| byte != 0));
    }
    packed
}

/// See `scroll`, which fills in the addresses to load from.
fn scroll_rows(rows: &[u16]) -> Source {
    let mut text = String::from("scroll_rows:\n");
    for row in rows {
        let _ = writeln!(text, "    lda $ffff,x\n    sta {row},x");
    }
    Source::new(
        "scroll_rows",
        text + "    dex\n    bmi .done\n    jmp scroll_column\n.done:\n    rts\n\n",
    )
}
