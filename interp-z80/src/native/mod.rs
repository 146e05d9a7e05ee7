//! Translating the hot parts of a story's routines to Z80 code.
//!
//! Translated code has the interpreter's frames, locals and stack, so it can hand over at any
//! instruction. The story itself is not changed: a call looks its address up in a table.
//! `asm/core/native.z80` has the ways in and out.

mod code;
mod operations;
mod part;
mod routine;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use arcc_assembler::Source;
use arcc_story_analysis::flow::Flow;
use arcc_story_analysis::{Analysis, Profile};

use self::part::Part;
use self::routine::{Callees, Translated};

/// About what the interpreter grows by as soon as there is any native code.
const OVERHEAD: usize = 700;
/// An entry of `native_entries`, and a routine's usual way in from another.
const ENTRY_BYTES: usize = 5;
const WAY_IN_BYTES: usize = 12;
/// An instruction takes about this many bytes, and saves about this many T-states.
const INSTRUCTION_BYTES: u64 = 12;
const SAVED_BY_INSTRUCTION: u64 = 300;
const MOST_ENTRIES: usize = 255;
/// See `find_native`.
const ROUTINE_KEY: u8 = 0xff;
/// `STACK_MARGIN` allows for this many values, since translated code pushes them unchecked.
const DEEPEST: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    pub bytes: usize,
    /// What a byte must save in each turn to be worth its place.
    pub cycles_a_byte: u64,
}

#[derive(Debug, Clone)]
pub(crate) struct Translation {
    /// A page, which must lie on a page boundary.
    pub index: Source,
    pub sources: Vec<Source>,
}

struct Candidate {
    flow: Flow,
    part: Part,
    bytes: usize,
    cycles_saved: u64,
}

pub(crate) fn translate(
    analysis: &Analysis,
    profile: &Profile,
    budget: Budget,
) -> Option<Translation> {
    if budget.bytes <= OVERHEAD {
        return None;
    }
    let chosen = choose(analysis, profile, budget);
    if chosen.is_empty() {
        return None;
    }
    let callees = callees(chosen.iter().map(|one| &one.flow));
    let (mut text, mut places, mut entries) = (String::new(), String::new(), BTreeSet::new());
    for one in &chosen {
        let translated = routine::translate(analysis, &callees, &one.flow, &one.part);
        text += &translated.text;
        places += &translated.places;
        entries.extend(translated.entries);
    }
    for (address, arguments) in entries {
        text += &routine::entry(address, &callees[&address], arguments);
    }
    for top in 0..=analysis.story.len() >> 16 {
        let _ = writeln!(text, "hand_over_{top}:\n    ld a,{top}\n    jp hand_over\n");
    }
    let (index, routines) = tables(analysis, &chosen);
    let places = Source::new("native places", format!("native_places:\n{places}    @db 0\n"));
    let sources = vec![asm!("core/native"), routines, places, Source::new("native code", text)];
    Some(Translation { index, sources })
}

fn callees<'a>(flows: impl Iterator<Item = &'a Flow>) -> Callees {
    flows.map(|flow| (flow.address, flow.locals.clone())).collect()
}

/// What saves the most within the budget. A higher price leaves the hotter parts of more routines.
fn choose(analysis: &Analysis, profile: &Profile, budget: Budget) -> Vec<Candidate> {
    let mut flows = Flow::of_those_run(analysis, profile);
    flows.retain(|flow| flow.deepest() <= DEEPEST && packed(analysis, flow.address).is_some());
    // A routine that a hot one calls is most likely chosen too.
    let callees = callees(flows.iter());
    let price = budget.cycles_a_byte * u64::from(profile.turns.max(1));
    let at_price = |factor: u64| {
        let least_count = (INSTRUCTION_BYTES * price * factor / SAVED_BY_INSTRUCTION).max(1) as u32;
        let candidate = |flow: &Flow| {
            let part = Part::of(flow, least_count);
            let Translated { bytes, runs_saved, .. } =
                routine::translate(analysis, &callees, flow, &part);
            let bytes = bytes + ENTRY_BYTES * (1 + part.loops.len()) + WAY_IN_BYTES;
            let cycles_saved = runs_saved * SAVED_BY_INSTRUCTION;
            Candidate { flow: flow.clone(), part, bytes, cycles_saved }
        };
        let mut chosen: Vec<_> = flows.iter().map(candidate).collect();
        chosen.retain(|one| one.cycles_saved > price * one.bytes as u64);
        chosen.sort_by_key(|one| Reverse(one.cycles_saved / one.bytes as u64));
        let mut left = (budget.bytes - OVERHEAD, MOST_ENTRIES);
        chosen.retain(|one| {
            let rest =
                left.0.checked_sub(one.bytes).zip(left.1.checked_sub(1 + one.part.loops.len()));
            rest.map(|rest| left = rest).is_some()
        });
        chosen
    };
    let gain = |chosen: &Vec<Candidate>| {
        let each = chosen.iter().map(|one| one.cycles_saved - price * one.bytes as u64);
        each.sum::<u64>().saturating_sub(price * OVERHEAD as u64)
    };
    let best = [1, 2, 3, 5, 8].map(at_price).into_iter().max_by_key(gain);
    best.filter(|chosen| gain(chosen) > 0).unwrap_or_default()
}

fn packed(analysis: &Analysis, address: u32) -> Option<u16> {
    let header = &analysis.header;
    let packed = u16::try_from(address.checked_sub(header.routine_offset)? / header.packing());
    packed.ok().filter(|&packed| header.unpack_routine(packed) == address)
}

/// `native_index` and `native_entries`: see `find_native`.
fn tables(analysis: &Analysis, chosen: &[Candidate]) -> (Source, Source) {
    let mut entries = BTreeMap::new();
    for Candidate { flow: Flow { address, .. }, part, .. } in chosen {
        if let Some([low, high]) = packed(analysis, *address).map(u16::to_le_bytes) {
            entries.insert([low, high, ROUTINE_KEY], format!("native_header_{address}"));
        }
        for head in &part.loops {
            let [low, middle, high, _] = head.to_le_bytes();
            entries.insert([low, middle, high], format!("native_{address}.at_{head}"));
        }
    }
    let (mut index, mut text, mut last) = ([0; 256], String::from("native_entries:\n"), 0);
    for (([low, middle, high], label), number) in entries.into_iter().zip(1..=u8::MAX) {
        if index[usize::from(low)] == 0 {
            index[usize::from(low)] = number;
        }
        let _ = writeln!(text, "    @db {low}, {middle}, {high}\n    @dw {label}");
        last = low;
    }
    let _ = writeln!(text, "    @db {}", !last);
    (Source::bytes("native_index", &index), Source::new("native entries", text))
}
