//! Translating a story's hot routines to 6502 code.
//!
//! Most translated routines have the same frame, locals and stack as interpreted ones. So only
//! their hot parts need translating: at any other instruction they hand over to the interpreter.
//! A *closed* routine calls only closed routines and never hands over. Nothing else can see its
//! values, so they get fixed places, and a call of it is a plain `jsr`.
//!
//! Where the story can take [`patches`], the interpreter comes in again at any instruction.
//! Elsewhere it comes in only by a call, which looks its address up in a table.

mod code;
mod conditions;
mod cut;
mod jumps;
mod operations;
pub(crate) mod patches;
mod registers;
mod routine;
mod select;
mod widths;

use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::flow::Flow;
use arcc_story_analysis::{Analysis, Profile};
use arcc_zmachine::opcode::Opcode;

use crate::dispatch::is_subroutine;
use crate::plan::Plan;
use patches::Patches;
use select::Choice;
use widths::Widths;

/// About what the interpreter grows by as soon as there is any native code.
pub(crate) fn overhead(plan: &Plan) -> u32 {
    if patches::are_possible(plan) { 256 } else { 768 }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    pub bytes: u32,
    /// What a byte of native code must save in each turn to be worth its place.
    pub cycles_a_byte: u64,
    pub zero_page: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Translation {
    pub sources: Vec<Source>,
    pub bytes: u32,
    /// None where calls look in the table.
    pub patches: Option<Patches>,
}

/// What holds for the translation of every routine.
struct Setting<'a> {
    plan: &'a Plan<'a>,
    widths: Widths<'a>,
    is_patched: bool,
    /// How many the profile has.
    turns: u32,
}

/// Whether it is proved that no routine ever has more than 16 values on its stack.
pub(crate) fn has_shallow_stacks(analysis: &Analysis) -> bool {
    let is_shallow = |routine| Flow::new(analysis, routine, &Profile::default()).is_some();
    analysis.is_complete() && analysis.routines.values().all(is_shallow)
}

pub(crate) fn translate(plan: &Plan, profile: &Profile, budget: Budget) -> Option<Translation> {
    let flows = Flow::of_those_run(plan.analysis, profile);
    let (widths, is_patched) = (Widths::new(plan.analysis, &flows), patches::are_possible(plan));
    let setting = Setting { plan, widths, is_patched, turns: profile.turns };
    let choice = select::choose(&setting, &flows, budget);
    if choice.is_empty() {
        return None;
    }
    let all_slots = choice.values().filter_map(|chosen| chosen.slots);
    let slots = all_slots.fold(routine::Slots::default(), routine::Slots::clear_of);
    let mut text =
        format!("@zp native_zp, {}\n@var native_ram, {}\n", slots.zero_page_end, slots.ram_end);
    text.extend(
        choice.values().map(|chosen| routine::translate(&setting, &choice, chosen).finish().0),
    );
    let mut sources = vec![Source::new("native", text), adapters(plan.version())];
    if !is_patched {
        sources.extend(tables(plan, &choice));
    }
    Some(Translation {
        sources,
        bytes: choice.values().map(|chosen| select::size(&setting, &choice, chosen)).sum(),
        patches: is_patched.then(|| Patches::new(plan.analysis, &choice)),
    })
}

/// Entries to each subroutine that take operand 0 in A and X, and perhaps a small operand 1 in Y.
fn adapters(version: u8) -> Source {
    let mut text = String::new();
    for Opcode { name, .. } in Opcode::all(version).filter(|opcode| is_subroutine(opcode.op)) {
        let _ = writeln!(text, "axy_{name}:\n    sty op1_lo\n    ldy #0\n    sty op1_hi");
        let _ = writeln!(text, "ax_{name}:\n    sta op0_lo\n    stx op0_hi\n    jmp z_{name}\n");
    }
    Source::new("adapters", text)
}

/// See `find_native`.
fn tables(plan: &Plan, choice: &Choice) -> [Source; 4] {
    let header = &plan.analysis.header;
    let packed = |address: u32| ((address - header.routine_offset) / header.packing()) as u16;
    let entered = choice.values().filter(|chosen| chosen.is_entered);
    let mut entries: Vec<_> = entered
        .map(|chosen| chosen.flow.address)
        .map(|address| (packed(address).to_le_bytes(), address))
        .collect();
    entries.sort_unstable();
    let mut first = [0; 256];
    for (index, ([lo, _], _)) in entries.iter().enumerate().rev() {
        first[usize::from(*lo)] = index as u8 + 1;
    }
    let (mut key_lo, key_hi): (Vec<_>, Vec<_>) =
        entries.iter().map(|([lo, hi], _)| (*lo, *hi)).unzip();
    key_lo.extend(key_lo.last().map(|last| !last));
    let mut text = String::new();
    for (table, part) in [("lo", '<'), ("hi", '>')] {
        let _ = writeln!(text, "native_entry_{table}:");
        for (_, address) in &entries {
            let _ = writeln!(text, "    @db {part}({} - 1)", routine::entry_label(*address));
        }
    }
    [
        Source::bytes("native_first", &first),
        Source::bytes("native_key_lo", &key_lo),
        Source::bytes("native_key_hi", &key_hi),
        Source::new("native_entries", text + "\n"),
    ]
}
