//! The dispatch tables, and the handlers that only wrap a subroutine.
//! An operation that the story never uses leads to `illegal_opcode`, so its code is dropped.

use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::Analysis;
use arcc_zmachine::opcode::{Kind, Op, Opcode};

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
pub(crate) fn tables(analysis: &Analysis) -> Source {
    let table = |label: &str, entries: Vec<String>| {
        format!("{label}:\n    @assert <{label} == 0\n    @dw {}\n\n", entries.join(", "))
    };
    let main = table("dispatch", (0..0x80).map(|slot| main(analysis, slot)).collect());
    // After the numbers up to 13 come `draw_image`, and one slot for those to ignore.
    let numbers = (0..14).chain([128]).map(|number| handler(used(analysis, Kind::Ext, number)));
    let extended = table("dispatch_extended", numbers.chain(["op_nop".into()]).collect());
    Source::new("dispatch", main + &extended)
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
        let name = opcode.name;
        let _ = writeln!(text, "op_{name}:\n    jsr z_{name}\n    jmp {finish}\n");
    }
    Source::new("wrappers", text)
}

fn used(analysis: &Analysis, kind: Kind, number: u8) -> Option<&'static Opcode> {
    Opcode::find(kind, number, analysis.header.version).filter(|opcode| analysis.may_use(opcode.op))
}

fn handler(opcode: Option<&Opcode>) -> String {
    opcode.map_or(ILLEGAL.into(), |opcode| format!("op_{}", opcode.name))
}

/// The handler for a slot of the main table, whose plan is in `decode.s`.
fn main(analysis: &Analysis, slot: u8) -> String {
    let opcode = match slot {
        0x00..=0x1f | 0x40..=0x5f => used(analysis, Kind::Op2, slot & 0x1f),
        0x20..=0x2f => used(analysis, Kind::Op1, slot & 0x0f),
        0x3e if analysis.header.version >= 5 => return "op_extended".into(),
        0x30..=0x3f => used(analysis, Kind::Op0, slot & 0x0f),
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
