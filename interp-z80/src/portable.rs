//! The portable core, fitted to a story: its sources, tables and constants.

use arcc_assembler::{Source, Symbols, symbols};
use arcc_story_analysis::{Analysis, save};
use arcc_zmachine::header;
use arcc_zmachine::machine::{extension_fields, interpreter_number};
use arcc_zmachine::opcode::Op;

use crate::native::Translation;
use crate::{Machine, PAGE, dispatch};

const GLOBALS: usize = 240;

pub(crate) fn macros() -> Source {
    asm!("core/macros")
}

/// The code that runs all the time, for the machine's fastest memory, and the tables that grow
/// with the story. `page_table` is left empty.
pub(crate) fn fast_sources(
    analysis: &Analysis,
    has_pictures: bool,
    pages: usize,
    native: Option<&Translation>,
) -> Vec<Source> {
    let [table, stubs] = dispatch::sources(analysis, has_pictures, native.is_some());
    let aligned = [table].into_iter().chain(native.map(|native| native.index.clone()));
    let rest = [
        // One more entry for a fetch that ends on the last byte, and one that no page owns.
        Source::bytes("page_table", &vec![0; pages + 2]),
        stubs,
        asm!("core/operands"),
        asm!("core/variables"),
        asm!("core/branches"),
        asm!("core/calls"),
        asm!("core/memory"),
        asm!("core/arithmetic"),
        asm!("core/objects"),
        asm!("core/properties"),
        asm!("core/text"),
        asm!("core/queue"),
        asm!("core/copy"),
    ];
    [alphabets(analysis)].into_iter().chain(aligned).chain(rest).collect()
}

/// The code that runs a few times in a turn, or less.
pub(crate) fn slow_sources(analysis: &Analysis, machine: &Machine) -> Vec<Source> {
    vec![
        Source::bytes("extension_fields", &extension(analysis, machine).1),
        asm!("core/start"),
        machine.ending.clone().unwrap_or(asm!("core/ending")),
        asm!("core/streams"),
        asm!("core/windows"),
        asm!("core/status"),
        asm!("core/tables"),
        asm!("core/random"),
        asm!("core/input"),
        asm!("core/editor"),
        asm!("core/tokenise"),
        asm!("core/respell"),
        asm!("core/dictionary"),
        asm!("core/state"),
        asm!("core/stash"),
        asm!("core/undo"),
        asm!("core/unpack"),
    ]
}

/// The tables for the story's own letters.
pub(crate) fn letter_tables(analysis: &Analysis) -> [Source; 3] {
    let keys = &analysis.wording().keys;
    [
        unicode_table(analysis),
        Source::bytes("key_rules", keys.rule_table().as_flattened()),
        Source::bytes("respellings", &keys.respelling_table()),
    ]
}

/// The code that no ordinary turn runs.
pub(crate) fn cold_sources(analysis: &Analysis) -> Vec<Source> {
    vec![
        asm!("core/changes"),
        asm!("core/save_bytes"),
        asm!("core/save"),
        asm!("core/restore"),
        Source::bytes("save_identity", &save::identity(analysis.story)),
    ]
}

fn extension(analysis: &Analysis, machine: &Machine) -> (u32, Vec<u8>) {
    extension_fields(analysis.story, &analysis.header, [machine.ink, machine.paper])
}

/// What the story is told of the machine.
pub(crate) fn header_constants(analysis: &Analysis, machine: &Machine) -> Symbols {
    let (address, fields) = extension(analysis, machine);
    symbols([
        (
            "INTERPRETER_NUMBER",
            interpreter_number(analysis.story, machine.interpreter_number).into(),
        ),
        ("DEFAULT_FOREGROUND", machine.ink.into()),
        ("DEFAULT_BACKGROUND", machine.paper.into()),
        ("EXTENSION_ADDRESS", address as usize),
        ("EXTENSION_BYTES", fields.len()),
    ])
}

/// The constants that the story alone decides.
pub(crate) fn story_constants(analysis: &Analysis) -> Symbols {
    let header = &analysis.header;
    let dynamic = &analysis.story[..header.static_base.into()];
    let globals = usize::from(header.globals).min(dynamic.len());
    // Our compiler ends the globals with those that it never writes.
    let constant = analysis.info.and_then(|info| info.constants.keys().next());
    let written = constant.map_or(GLOBALS, |&first| usize::from(first).saturating_sub(16));
    symbols([
        ("FIRST_GLOBALS_PAGE", globals / PAGE),
        ("GLOBALS_LIMIT", (globals + 2 * written).min(dynamic.len()).div_ceil(PAGE)),
        ("UNDO", analysis.may_use(Op::SaveUndo).into()),
        ("SINCE_V2", (header.version >= 2).into()),
        ("SINCE_V3", (header.version >= 3).into()),
        ("SINCE_V4", (header.version >= 4).into()),
        ("SINCE_V5", (header.version >= 5).into()),
        ("SINCE_V8", (header.version >= 8).into()),
        ("HAS_OFFSETS", (header.version == 7).into()),
        ("HAS_TERMINATORS", (header.terminators != 0).into()),
        ("ROUTINE_OFFSET", header.routine_offset as usize),
        ("STRING_OFFSET", header.string_offset as usize),
        ("START", header.start.into()),
        ("GLOBALS", header.globals.into()),
        ("OBJECTS", header.objects.into()),
        ("DICTIONARY", header.dictionary.into()),
        ("ABBREVIATIONS", header.abbreviations.into()),
        ("TERMINATORS", header.terminators.into()),
        ("CHECKSUM", header.checksum.into()),
        ("DYNAMIC_SIZE", dynamic.len()),
        ("GROUPS", dynamic.len().div_ceil(save::GROUP)),
        ("MARK_BYTES", dynamic.len().div_ceil(8 * save::GROUP)),
        ("IDENTITY_BYTES", save::identity(analysis.story).len()),
        ("VERSION_OFFSET", save::MARK.len()),
        ("DYNAMIC_SUM", header::checksum(dynamic).into()),
        ("FOREIGN", (!analysis.is_complete()).into()),
        ("OBJECT_HIGH_LIMIT", analysis.object_high_limit()),
        ("STORY_SIZE", analysis.story.len()),
    ])
}

/// Three rows of 32, indexed by Z-character. The shifts and the escape are 0, which is no letter.
fn alphabets(analysis: &Analysis) -> Source {
    let mut table = [0; 96];
    for (row, letters) in table.chunks_mut(32).zip(&analysis.codec.alphabets) {
        row[6..].copy_from_slice(letters);
    }
    table[0] = b' ';
    table[64 + 6] = 0;
    let mut source = Source::bytes("alphabets", &table);
    *source.text.to_mut() += "@assert (>alphabets) == (>(alphabets + 95))\n";
    source
}

fn unicode_table(analysis: &Analysis) -> Source {
    let entry = |(letter, code): (char, u8)| [letter as u8, (letter as u16 >> 8) as u8, code];
    let bytes: Vec<_> = analysis.unicode().into_iter().chain([('\0', 0)]).flat_map(entry).collect();
    Source::bytes("unicode_table", &bytes)
}
