//! The constants that fit the assembly source to a story and a machine.

use arcc_assembler::{Symbols, symbols};
use arcc_story_analysis::save;
use arcc_zmachine::dictionary::Dictionary;
use arcc_zmachine::header::at;
use arcc_zmachine::instruction::Instruction;
use arcc_zmachine::objects::Objects;
use arcc_zmachine::opcode::Op;

use crate::plan::{PAGE, Plan};
use crate::tables;

/// Three rows of the screen, which is more than most stories' buffers hold.
const LINE_BYTES: u32 = 120;
/// The line and what else `editor.s` keeps of one read.
const READING_BYTES: u32 = LINE_BYTES + 12;

pub(crate) fn all(plan: &Plan) -> Symbols {
    let numbers = [memory(plan), objects(plan), text(plan), screen(plan)].concat();
    let switches = switches(plan).into_iter().map(|(name, on)| (name, u32::from(on)));
    let own = numbers.into_iter().chain(switches).map(|(name, value)| (name.into(), value as i32));
    own.chain(symbols(plan.analysis.wording_constants()))
        .chain(plan.excerpts.iter().flat_map(|excerpts| excerpts.constants(plan)))
        .chain(plan.machine.constants.clone())
        .collect()
}

fn switches(plan: &Plan) -> Vec<(&'static str, bool)> {
    let (analysis, header, version) = (plan.analysis, &plan.analysis.header, plan.version());
    let uses = |ops: &[Op]| ops.iter().any(|&op| analysis.may_use(op));
    let unless_disproved = |test: &dyn Fn(&Instruction) -> bool| {
        !analysis.is_complete() || analysis.instructions().any(test)
    };
    let timed = |instruction: &Instruction| match instruction.op() {
        Op::Read => instruction.operands.len() > 3,
        Op::ReadChar => instruction.operands.len() > 2,
        _ => false,
    };
    // A global beyond the first 112 needs a second page of offsets. Ours all lie in dynamic memory.
    let near_end = u32::from(header.globals) + 2 * 112;
    let abbreviations_end = u32::from(header.abbreviations) + 2 * 96;
    vec![
        ("PAGED", plan.paged),
        ("UNDO", plan.undo),
        ("NATIVE_TABLE", plan.native.is_some() && plan.patches().is_none()),
        ("NATIVE_PATCHES", plan.patches().is_some()),
        ("EXCERPTS", plan.excerpts.is_some()),
        ("EXPANSIONS", plan.expansions),
        ("COLOURS", plan.colours()),
        ("BORROWED_INKS", plan.borrows_inks),
        ("PICTURES", plan.machine.pictures),
        ("BANKS", plan.machine.banks),
        ("BANKED_UNDO", plan.machine.banks && !plan.paged),
        ("GLOBALS_APART", plan.globals_apart()),
        ("BORROWED_UNDO", plan.undo_borrows()),
        ("READ_AHEAD", plan.paged && !plan.options.quick_storage),
        // A layer that has `story_notice` sets this itself.
        ("STORY_NOTICE", false),
        ("DRAWN_SCREEN", plan.machine.screen.is_drawn),
        ("QUICK_STORAGE", plan.options.quick_storage),
        ("SEEDED", plan.options.seed.is_some()),
        ("SHIFT_LOCKS", version <= 2),
        ("NEW_LINE_ZCHAR", version == 1),
        ("PACKED_BY_4", version >= 4),
        ("PACKED_BY_8", version == 8),
        ("PACKING_OFFSETS", version == 7),
        ("WIDE_OBJECTS", version >= 4),
        ("OBJECT_TABLE", !plan.paged),
        ("INITIAL_VALUES", version < 5),
        ("STATUS_LINE", version <= 3),
        ("TIME_GAME", version <= 3 && header.flags1 & 2 != 0),
        ("SAVE_BRANCHES", version <= 3),
        ("COUNTED_TEXT", version >= 5),
        ("STARTS_AT_TOP", version >= 5),
        ("EXTENDED_FORM", version >= 5),
        ("LONG_CALLS", uses(&[Op::CallVs2, Op::CallVn2])),
        ("STREAMS", uses(&[Op::OutputStream])),
        ("TIMED_INPUT", version >= 4 && unless_disproved(&timed)),
        ("FAR_GLOBALS", !analysis.is_complete() || near_end < plan.dynamic_bytes()),
        ("FULL_STACK", plan.stack_slots == 256),
        ("DICTIONARY_STATIC", header.dictionary >= header.static_base),
        ("FORESEES_WORDS", foresees_words(plan)),
        (
            "ABBREVIATIONS_RESIDENT",
            !plan.paged || abbreviations_end <= plan.resident_pages() * PAGE,
        ),
    ]
}

/// Whether words are looked up as they are typed. A key must not wait for the medium.
fn foresees_words(plan: &Plan) -> bool {
    let dictionary = Dictionary::at(plan.analysis.story, plan.analysis.header.dictionary);
    !plan.paged
        || dictionary.is_ok_and(|found| found.entry(found.count) <= plan.resident_pages() * PAGE)
}

fn memory(plan: &Plan) -> Vec<(&'static str, u32)> {
    let (story, header) = (plan.analysis.story, &plan.analysis.header);
    let (extension, extension_fields) = tables::extension(plan);
    let globals = u32::from(header.globals);
    let summed_by_fitter = &story[..story.len().min((plan.dynamic_pages() * PAGE) as usize)];
    let verify_sum =
        header.checksum.wrapping_sub(arcc_zmachine::header::checksum(summed_by_fitter));
    vec![
        ("STORY_PAGE", plan.story_page()),
        ("STORY_PAGES", plan.story_pages()),
        ("STORY_BYTES", story.len() as u32),
        ("RESIDENT_PAGES", plan.resident_pages()),
        ("DYNAMIC_PAGES", plan.dynamic_pages()),
        ("PACKED_BYTES", plan.packed_bytes()),
        ("START_ADDRESS", header.start.into()),
        ("GLOBALS_ADDRESS", globals),
        ("FIRST_GLOBALS_PAGE", *plan.globals_pages().start()),
        ("LAST_GLOBALS_PAGE", *plan.globals_pages().end()),
        ("ROUTINE_OFFSET", header.routine_offset),
        ("STRING_OFFSET", header.string_offset),
        ("VERIFY_SUM", verify_sum.into()),
        ("STACK_SLOTS", plan.stack_slots),
        ("FRAME_BYTES", plan.frame_pages * PAGE),
        ("GLOBAL_BYTES", plan.global_bytes()),
        ("UNDO_SLOTS", plan.dynamic_pages() + plan.frame_pages + 1),
        ("UNDO_RING", plan.undo_ring()),
        ("SEED", plan.options.seed.unwrap_or(1).max(1).into()),
        ("EXTENSION_ADDRESS", extension),
        ("EXTENSION_BYTES", extension_fields.len() as u32),
        ("MARK_BYTES", plan.packed_bytes().div_ceil(64)),
        ("VERSION_OFFSET", save::MARK.len() as u32),
        ("IDENTITY_BYTES", save::identity(story).len() as u32),
        ("FIRST_FLAGS2", story[at::FLAGS2 + 1].into()),
        // From version 5: no graphics font, mouse or sampled sound, and perhaps no undo.
        (
            "FLAGS2_GRANTED",
            if plan.version() < 5 { 0xff } else { 0x47 | u32::from(plan.undo) << 4 },
        ),
    ]
}

/// The address of object 1, and the bytes in an entry.
pub(crate) fn object_entries(plan: &Plan) -> (u32, u32) {
    let (defaults, entry) = if plan.version() <= 3 { (31, 9) } else { (63, 14) };
    (u32::from(plan.analysis.header.objects) + 2 * defaults, entry)
}

fn objects(plan: &Plan) -> Vec<(&'static str, u32)> {
    let header = &plan.analysis.header;
    let (first, entry_bytes) = object_entries(plan);
    let (parent, link, mask) = if plan.version() <= 3 { (4, 1, 0x1f) } else { (6, 2, 0x3f) };
    let count = u32::from(Objects::new(plan.analysis.story, header).count());
    vec![
        ("DEFAULTS_ADDRESS", header.objects.into()),
        ("OBJECTS_ADDRESS", first),
        ("OBJECT_BYTES", entry_bytes),
        ("OBJECT_SLOTS", (count + 1).min(255)),
        ("OBJECT_HIGH_LIMIT", plan.analysis.object_high_limit() as u32),
        ("PARENT", parent),
        ("LINK_BYTES", link),
        ("PROPERTY_MASK", mask),
    ]
}

fn text(plan: &Plan) -> Vec<(&'static str, u32)> {
    let (analysis, header) = (plan.analysis, &plan.analysis.header);
    let dictionary = Dictionary::at(analysis.story, header.dictionary);
    let separators = dictionary.map_or(0, |dictionary| dictionary.separators.len() as u32);
    vec![
        ("ABBREVIATIONS_ADDRESS", header.abbreviations.into()),
        ("DICTIONARY_ADDRESS", header.dictionary.into()),
        ("TERMINATORS", header.terminators.into()),
        ("KEY_BYTES", analysis.codec.word_bytes() as u32),
        // A story's other dictionaries may have more separators than its main one.
        ("SEPARATOR_SLOTS", separators.max(16)),
        ("LINE_BYTES", LINE_BYTES),
        ("READING_BYTES", READING_BYTES),
        ("GLYPH_COUNT", tables::glyphs(plan).len() as u32),
        ("UNICODE_COUNT", plan.analysis.unicode().len() as u32),
    ]
}

fn screen(plan: &Plan) -> Vec<(&'static str, u32)> {
    let screen = &plan.machine.screen;
    let colour = |number: u8| {
        screen.palette.and_then(|all| all.get(usize::from(number).checked_sub(2)?).copied())
    };
    let all_rows = u32::from(screen.rows) + u32::from(screen.hidden_rows);
    vec![
        ("SCREEN", screen.address.into()),
        ("COLUMNS", screen.columns.into()),
        ("ROWS", screen.rows.into()),
        ("HIDDEN_ROWS", screen.hidden_rows.into()),
        ("STORY_VERSION", plan.version().into()),
        ("STATUS_ROWS", (plan.version() <= 3).into()),
        ("ALL_ROWS", all_rows),
        ("INK_BYTES", if plan.borrows_inks { 1 } else { all_rows } * u32::from(screen.columns)),
        ("SPACE", tables::glyph(plan, ' ').into()),
        ("DEFAULT_INK", colour(screen.ink).unwrap_or(0).into()),
        ("DEFAULT_PAPER", colour(screen.paper).unwrap_or(0).into()),
    ]
}
