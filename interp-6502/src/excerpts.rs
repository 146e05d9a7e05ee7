//! Choosing excerpts: the few instructions of a page that most turns run. See `excerpts.s`.

use std::collections::{BTreeMap, BinaryHeap};
use std::fmt::Write;

use arcc_assembler::{Source, Symbols, symbols};
use arcc_story_analysis::{Part, Profile};

use crate::Paging;
use crate::plan::{PAGE, Plan};

/// Fills the gaps. It is no opcode, and more locals than a routine can have.
pub(crate) const MISSING: u8 = 0xc0;
/// What `excerpts.s` takes.
const CODE_BYTES: u32 = 300;
/// Each is numbered by a byte, from 1.
const MOST_EXCERPTS: usize = 255;
/// Three tables have a byte for each excerpt, and a 0 ends it.
const ENTRY_BYTES: u32 = 4;
const RUN_BYTES: usize = 2;
/// How many of a page's commonest uses are tried as its next step.
const USES_TRIED: usize = 24;
/// Fewer reads saved in a turn do not pay for the longer start, and for spreading excerpts out.
const LEAST_READS_SAVED: usize = 2;
/// The cache keeps enough for a command that no excerpt foresaw.
const FEWEST_FRAMES: u32 = 14;
/// Turns in a row, of which every other stretch is kept back to try a choice on.
const STRETCH: usize = 16;

#[derive(Debug, Clone, Default)]
pub(crate) struct Excerpts {
    parts: BTreeMap<u16, Part>,
    /// How many are spread out at a time.
    frames: u32,
}

impl Excerpts {
    /// What saves the most reads, where they share `room` pages of RAM with the cache.
    pub fn choose(plan: &Plan, profile: &Profile, room: u32) -> Option<Self> {
        let (options, first) = (plan.options, plan.resident_pages() as u16);
        let chosen = match (options.paging, options.excerpt_bytes) {
            _ if !plan.paged => return None,
            (Paging::Forced { .. }, bytes) => {
                Self::within(&steps(profile, first), bytes?.into(), 2)
            }
            _ if options.quick_storage => return None,
            _ => Self::that_pay(plan, profile, room)?,
        };
        Some(chosen).filter(|chosen| !chosen.parts.is_empty())
    }

    fn that_pay(plan: &Plan, profile: &Profile, room: u32) -> Option<Self> {
        let (first, banked) = (plan.resident_pages() as u16, plan.options.bank_pages);
        let half = |parity| {
            let pages = profile.pages.chunks(STRETCH).skip(parity).step_by(2).flatten();
            Profile { pages: pages.cloned().collect(), ..Profile::default() }
        };
        let (seen, unseen) = (half(0), half(1));
        let left = |excerpts: &Self| room.saturating_sub(excerpts.bytes().div_ceil(PAGE));
        let reads = |excerpts: &Self| {
            excerpts.rest_of(&unseen).reads(first, left(excerpts) as usize + banked)
        };
        let (trial, frames) = (steps(&seen, first), (room / 6).clamp(3, 11));
        let within = |steps: &[_], bytes| Self::within(steps, bytes, frames);
        let most = plan.options.excerpt_bytes.map_or(u32::MAX, u32::from);
        let budgets = (2..=12).map(|sixteenths| (room * PAGE * sixteenths / 16).min(most));
        let trials = budgets.map(|bytes| (within(&trial, bytes), bytes));
        let trials = trials.filter(|(excerpts, _)| left(excerpts) >= FEWEST_FRAMES);
        let (least, bytes) = trials.map(|(excerpts, bytes)| (reads(&excerpts), bytes)).min()?;
        let saved = reads(&Self::default()).saturating_sub(least);
        if saved <= LEAST_READS_SAVED * unseen.pages.len() {
            return None;
        }
        // All turns together may leave fewer whole pages to the cache than half of them did.
        let all = steps(profile, first);
        let mut smaller = (0..=bytes).rev().step_by(PAGE as usize).map(|bytes| within(&all, bytes));
        smaller.find(|excerpts| left(excerpts) >= FEWEST_FRAMES)
    }

    /// Takes steps while they fit. A page that has become whole is left to the cache.
    fn within(steps: &[(u16, Part)], bytes: u32, frames: u32) -> Self {
        let (mut parts, mut used) = (BTreeMap::new(), 0);
        for &(page, part) in steps {
            used = used + size(part) - parts.get(&page).copied().map_or(0, size);
            if used > bytes || parts.len() == MOST_EXCERPTS {
                break;
            }
            parts.insert(page, part);
        }
        parts.retain(|_, part| *part != Part::WHOLE);
        Self { parts, frames }
    }

    /// About all the RAM that they take.
    pub fn bytes(&self) -> u32 {
        let parts: u32 = self.parts.values().copied().map(size).sum();
        if parts == 0 {
            0
        } else {
            CODE_BYTES + parts + self.frame_bytes() + self.map_pages() * PAGE
        }
    }

    pub fn frame_bytes(&self) -> u32 {
        (self.frames + 1) * PAGE
    }

    /// The size of `excerpt_map`.
    fn map_pages(&self) -> u32 {
        self.parts.keys().next_back().map_or(0, |&last| u32::from(last) / PAGE + 1)
    }

    /// The profile's pages without those uses that an excerpt serves.
    pub fn rest_of(&self, profile: &Profile) -> Profile {
        let mut pages = profile.pages.clone();
        for turn in &mut pages {
            turn.retain(|page, used| !self.parts.get(page).is_some_and(|part| part.covers(*used)));
        }
        Profile { pages, ..Profile::default() }
    }

    pub fn constants(&self, plan: &Plan) -> Symbols {
        let tables = self.parts.range(..plan.analysis.table_pages() as u16).count();
        symbols([
            ("MISSING", MISSING.into()),
            ("TABLE_EXCERPTS", tables),
            ("EXCERPT_FRAMES", self.frames as usize),
            ("EXCERPT_FRAME_BYTES", self.frame_bytes() as usize),
            ("EXCERPT_MAP_PAGES", self.map_pages() as usize),
        ])
    }

    pub fn sources(&self, plan: &Plan) -> Vec<Source> {
        let mut map = vec![0; (self.map_pages() * PAGE) as usize];
        let (mut packed, mut starts) = (Vec::new(), Vec::new());
        for (number, (&page, part)) in (1..=u8::MAX).zip(&self.parts) {
            map[usize::from(page)] = number;
            let (start, bytes) = (packed.len(), &plan.analysis.story[usize::from(page) * 256..]);
            for run in part.runs() {
                let last = packed.len() - start + RUN_BYTES + run.len() - 1;
                packed.extend([last as u8, run.start as u8]);
                packed.extend(&bytes[run]);
            }
            packed.push(0);
            starts.push(start);
        }
        let mut tables = String::new();
        for (table, half) in [("lo", '<'), ("hi", '>')] {
            let _ = writeln!(tables, "excerpt_{table}:");
            starts.iter().for_each(|at| _ = writeln!(tables, "    @db {half}(excerpts + {at})"));
            tables.push('\n');
        }
        vec![
            Source::new("excerpts.s", include_str!("../asm/core/excerpts.s")),
            Source::bytes("excerpt_map", &map),
            Source::bytes("excerpt_places", &vec![0; self.parts.len() + 1]),
            Source::bytes("excerpts", &packed),
            Source::new("excerpt_tables", tables),
        ]
    }
}

fn size(part: Part) -> u32 {
    (part.bytes() + (RUN_BYTES * part.runs().count()) as u32 + ENTRY_BYTES).min(PAGE)
}

/// Adds what costs no more than to leave it out. A gap lies between whole instructions, and so
/// holds no part of any other.
fn rounded(part: Part) -> Part {
    let gaps = part.runs().zip(part.runs().skip(1)).map(|(before, after)| before.end..after.start);
    let narrow = gaps.filter(|gap| gap.len() <= RUN_BYTES);
    let narrow = narrow.flat_map(|gap| Part::split(gap.start as u32..gap.end as u32));
    let part = narrow.fold(part, |part, (_, gap)| part | gap);
    if size(part) < PAGE { part } else { Part::WHOLE }
}

/// Ever larger parts of pages. Each step is the one that serves the most turns for its bytes.
fn steps(profile: &Profile, first: u16) -> Vec<(u16, Part)> {
    let mut counts = BTreeMap::<u16, BTreeMap<Part, u32>>::new();
    for (&page, &used) in profile.pages.iter().flat_map(|turn| turn.range(first..)) {
        *counts.entry(page).or_default().entry(used).or_default() += 1;
    }
    let next = |page, held| Some((next_step(&counts[&page], held)?, page));
    let mut waiting: BinaryHeap<_> = counts.keys().filter_map(|&page| next(page, None)).collect();
    let mut steps = Vec::new();
    while let Some(((_, part), page)) = waiting.pop() {
        steps.push((page, part));
        waiting.extend(next(page, Some(part)));
    }
    steps
}

/// The best way to enlarge `held`, after its worth. `uses` has the turns that need each part.
fn next_step(uses: &BTreeMap<Part, u32>, held: Option<Part>) -> Option<(u32, Part)> {
    let (spent, held) = (held.map_or(0, size), held.unwrap_or_default());
    let mut unserved: Vec<_> = uses.iter().filter(|(used, _)| !held.covers(**used)).collect();
    unserved.sort_by_key(|(_, turns)| std::cmp::Reverse(**turns));
    let commonest = || unserved.iter().take(USES_TRIED).map(|(used, _)| **used);
    let together = commonest().scan(held, |all, used| {
        *all = *all | used;
        Some(*all)
    });
    let parts = commonest().map(|used| held | used).chain(together).chain([Part::WHOLE]);
    let step = |part: Part| {
        let served = unserved.iter().filter(|(used, _)| part.covers(**used));
        // That one turn needed something is little sign that another will.
        let turns = served.map(|(_, turns)| **turns).sum::<u32>().checked_sub(1)?;
        Some(((2 * turns + 1) * PAGE / size(part).saturating_sub(spent).max(1), part))
    };
    parts.map(rounded).filter_map(step).max()
}
