//! The three pages of dispatch tables, and the handlers that only wrap a subroutine.
//! An operation that the story never uses leads to `illegal_opcode`, so its code is dropped.

use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::Analysis;
use arcc_zmachine::opcode::{Kind, Op, Opcode};

use crate::excerpts::MISSING;
use crate::native::patches::OPCODE_MARK;
use crate::plan::Plan;

const ILLEGAL: &str = "illegal_opcode";

/// Whether the core has `op` as a subroutine, `z_NAME`, and not as a handler, `op_NAME`.
pub(crate) fn is_subroutine(op: Op) -> bool {
    use Op::*;
    let flow = matches!(op, Je | Jl | Jg | Jz | Test | Jump | Nop | Print | Unassigned);
    let variables = matches!(op, Inc | Dec | IncChk | DecChk | Store | Load | Push | Pull | Pop);
    let arithmetic = matches!(op, Or | And | Add | Sub);
    let state = matches!(op, Save | Restore | SaveUndo | RestoreUndo);
    !(flow || variables || arithmetic || state || op.is_call() || op.ends_flow())
}

/// The tables, which must start a page.
pub(crate) fn tables(plan: &Plan) -> Source {
    let analysis = plan.analysis;
    let first = |byte| match byte {
        MISSING if plan.excerpts.is_some() => "opcode_missing".into(),
        OPCODE_MARK if plan.patches().is_some() => "native_enter".into(),
        _ => first(analysis, byte),
    };
    let mut text = String::new();
    let mut page = |label: &str, entries: Vec<String>| {
        let _ = writeln!(text, "{label}:\n    @assert <{label} == 0");
        entries.chunks(8).for_each(|row| _ = writeln!(text, "    @dw {}", row.join(", ")));
    };
    page("dispatch_low", (0..0x80).map(first).collect());
    page("dispatch_high", (0x80..=0xff).map(first).collect());
    page("dispatch_second", (0..0x80).map(|slot| second(analysis, slot)).collect());
    Source::new("dispatch", text + "\n")
}

pub(crate) fn wrappers(version: u8) -> Source {
    let mut text = String::new();
    for opcode in Opcode::all(version).filter(|opcode| is_subroutine(opcode.op)) {
        let finish = match (opcode.stores, opcode.branches) {
            (true, true) => "store_and_branch",
            (true, false) => "store_ax",
            (false, true) => "branch_on_carry",
            (false, false) => "resume_next",
        };
        let (name, keep) =
            (opcode.name, if opcode.kind == Kind::Op0 { "    sty pc_y\n" } else { "" });
        let _ = writeln!(text, "op_{name}:\n{keep}    jsr z_{name}\n    jmp {finish}\n");
    }
    Source::new("wrappers", text)
}

fn used(analysis: &Analysis, kind: Kind, number: u8) -> Option<&'static Opcode> {
    Opcode::find(kind, number, analysis.header.version).filter(|opcode| analysis.may_use(opcode.op))
}

fn handler(opcode: Option<&Opcode>) -> String {
    opcode.map_or(ILLEGAL.into(), |opcode| format!("op_{}", opcode.name))
}

/// Where an opcode byte leads. Unused bytes go the way of their form, and fail in the second table.
fn first(analysis: &Analysis, byte: u8) -> String {
    let long_call = used(analysis, Kind::Var, byte & 0x1f).map(|opcode| opcode.op);
    let label = match byte {
        0x41 => "whole_je_variable_small",
        0x8c => "whole_jump_large",
        0xa0 => "whole_jz_variable",
        0x00..=0x1f => "form_small_small",
        0x20..=0x3f => "form_small_variable",
        0x40..=0x5f => "form_variable_small",
        0x60..=0x7f => "form_variable_variable",
        0x80..=0x8f => "form_one_large",
        0x90..=0x9f => "form_one_small",
        0xa1..=0xaf => "form_one_variable",
        0xbe if analysis.header.version >= 5 => "form_extended",
        0xb0..=0xbf => return handler(used(analysis, Kind::Op0, byte & 0x0f)),
        0xe0.. if matches!(long_call, Some(Op::CallVs2 | Op::CallVn2)) => "form_two_type_bytes",
        0xc0.. => "form_types",
    };
    label.into()
}

/// The handler for a slot of the second table, whose plan is in `decode.s`.
fn second(analysis: &Analysis, slot: u8) -> String {
    let opcode = match slot {
        0x00..=0x1f | 0x40..=0x5f => used(analysis, Kind::Op2, slot & 0x1f),
        0x20..=0x2f => used(analysis, Kind::Op1, slot & 0x0f),
        0x3e => used(analysis, Kind::Ext, 128),
        0x3f => return "op_nop".into(),
        0x30..=0x3d => used(analysis, Kind::Ext, slot & 0x0f),
        0x60.. => used(analysis, Kind::Var, slot & 0x1f),
    };
    // In the variable form, these have whatever number of operands was given.
    match opcode.map(|opcode| opcode.op).filter(|_| slot >= 0x40) {
        Some(Op::Je) => "op_je_counted".into(),
        Some(Op::Call2s) => "op_call_vs".into(),
        Some(Op::Call2n | Op::CallVn2) => "op_call_vn".into(),
        Some(Op::CallVs2) => "op_call_vs".into(),
        _ => handler(opcode),
    }
}
