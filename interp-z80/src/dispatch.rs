//! The dispatch table, and for each opcode byte a stub that fetches its operands.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::Analysis;
use arcc_zmachine::opcode::{Kind, Op, Opcode};

const EXTENDED: u8 = 0xbe;

/// The table's two pages, and then the stubs. `has_pictures` says whether `draw_image` exists.
pub(crate) fn sources(analysis: &Analysis, has_pictures: bool, has_native: bool) -> [Source; 2] {
    let version = analysis.header.version;
    let in_story: BTreeSet<u8> =
        analysis.instructions().map(|found| analysis.story[found.address as usize]).collect();
    let mut stubs = String::new();
    let mut entries = Vec::new();
    for byte in 0..=u8::MAX {
        let wanted = !analysis.is_complete() || in_story.contains(&byte);
        entries.push(match decode(byte, version).filter(|_| wanted) {
            Some((None, handler)) => handler,
            Some((Some(form), handler)) => {
                let _ = writeln!(stubs, "opcode_{byte}:\n call form_{form}\n jp {handler}\n");
                format!("opcode_{byte}")
            }
            None if byte == 0 && has_native => "op_native".into(),
            None => "op_illegal".into(),
        });
    }

    let extended = Opcode::all(version).filter(|opcode| opcode.kind == Kind::Ext);
    let extended: BTreeMap<_, _> = extended
        .filter(|opcode| {
            analysis.may_use(opcode.op) && (has_pictures || opcode.op != Op::DrawImage)
        })
        .map(|opcode| (opcode.number, opcode.name))
        .collect();
    stubs += "extended_handlers:\n";
    for (number, name) in extended {
        let _ = writeln!(stubs, " @db {number}\n @dw op_{name}");
    }
    stubs += " @db $ff\n";

    let half =
        |part| entries.iter().map(|entry| format!(" @db {part}{entry}\n")).collect::<String>();
    let table = format!("@align 256\ndispatch_low:\n{}{}", half('<'), half('>'));
    [Source::new("dispatch table", table), Source::new("dispatch stubs", stubs)]
}

/// The operand form and the handler of an opcode byte (Standard, section 4.3).
fn decode(byte: u8, version: u8) -> Option<(Option<&'static str>, String)> {
    if byte == EXTENDED {
        return (version >= 5).then(|| (None, "op_extended".into()));
    }
    let (kind, number, form) = match byte {
        0x00..=0x1f => (Kind::Op2, byte & 0x1f, Some("small_small")),
        0x20..=0x3f => (Kind::Op2, byte & 0x1f, Some("small_variable")),
        0x40..=0x5f => (Kind::Op2, byte & 0x1f, Some("variable_small")),
        0x60..=0x7f => (Kind::Op2, byte & 0x1f, Some("variable_variable")),
        0x80..=0x8f => (Kind::Op1, byte & 0x0f, Some("large")),
        0x90..=0x9f => (Kind::Op1, byte & 0x0f, Some("small")),
        0xa0..=0xaf => (Kind::Op1, byte & 0x0f, Some("variable")),
        0xb0..=0xbf => (Kind::Op0, byte & 0x0f, None),
        0xc0..=0xdf => (Kind::Op2, byte & 0x1f, Some("typed")),
        0xe0..=0xff => (Kind::Var, byte & 0x1f, Some("typed")),
    };
    // The Standard asks later versions to ignore show_status, which one Infocom story has.
    if (kind, number) == (Kind::Op0, 12) && version > 3 {
        return Some((None, "op_nop".into()));
    }
    let opcode = Opcode::find(kind, number, version)?;
    let (form, name) = match (opcode.op, form) {
        (Op::Je, Some("typed")) => (form, "je_typed"),
        (Op::Call2s, Some("typed")) => (form, "call_vs"),
        (Op::Call2n, Some("typed")) => (form, "call_vn"),
        (Op::CallVs2 | Op::CallVn2, _) => (Some("twice_typed"), opcode.name),
        _ => (form, opcode.name),
    };
    Some((form, format!("op_{name}")))
}
