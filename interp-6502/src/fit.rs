//! Sharing a machine's RAM among the story, undo, native code and the page cache.

use std::borrow::Cow;

use arcc_assembler::Segment;
use arcc_story_analysis::{Analysis, Profile};
use arcc_zmachine::opcode::Op;

use crate::excerpts::Excerpts;
use crate::plan::{PAGE, Plan};
use crate::program::{self, Measure, Pages};
use crate::{FitError, Interpreter, Machine, Options, Paging, Usage, expansions, native, tables};

/// One frame for the code, one for a string, and enough for the rest not to thrash.
const FEWEST_FRAMES: u32 = 8;
/// A turn seldom writes to more pages than this, however large the story.
const ENOUGH_UNDO_PAGES: u32 = 24;
/// What undo must be able to borrow for an ordinary turn.
const FEWEST_BORROWED_PAGES: u32 = 12;
/// What the cache can lend the inks, of the frames that excerpts leave it.
const INK_PAGES_BESIDE_EXCERPTS: u32 = 6;
const MOST_FRAME_PAGES: u32 = 16;
/// Each byte adds a millisecond to a slow load, and more than this gains little in a turn.
const NATIVE_BYTES: u32 = 3_000;
const NATIVE_BYTES_IF_QUICK: u32 = 8_000;
/// What a byte of native code must save in a turn, in cycles. Spare RAM costs only the loading,
/// spread over an evening's turns. RAM taken from the page cache costs more reading from disk.
const PRICE_OF_SPARE_RAM: u64 = 3;
const PRICE_IF_QUICK: u64 = 2;
const PRICE_OF_CACHE: u64 = 6;

/// Assembles the interpreter that suits one story on one machine.
pub fn fit(
    analysis: &Analysis,
    machine: &Machine,
    options: &Options,
) -> Result<Interpreter, FitError> {
    let characters = analysis.characters();
    let plan = Plan {
        analysis,
        machine,
        options,
        characters: &characters,
        paged: false,
        undo: analysis.may_use(Op::SaveUndo),
        // With the evaluation stack, this is the Standard's 1,024 words from version 4.
        frame_pages: if analysis.header.version <= 3 { 4 } else { 6 },
        stack_slots: match analysis.header.version {
            _ if native::has_shallow_stacks(analysis) => 32,
            // Infocom's version 3 interpreters had less for all routines together.
            ..=3 => 128,
            _ => 256,
        },
        expansions: false,
        borrows_inks: false,
        native: None,
        excerpts: None,
    };
    let (plan, measure) = match options.paging {
        Paging::Never => {
            resident(plan.clone()).or_else(|_| resident(Plan { undo: false, ..plan }))?
        }
        Paging::IfNeeded => match resident(plan.clone()) {
            Err(FitError::NotResident { .. }) => paged(plan)?,
            outcome => outcome?,
        },
        Paging::Forced { .. } => paged(plan)?,
    };
    let mut profile = Cow::Borrowed(options.profile.unwrap_or_else(|| Profile::guess(analysis)));
    let (plan, measure) = lend_inks(plan, measure, &profile)?;
    let (plan, measure) = spend_spare_ram(plan, measure, &profile)?;
    let unmapped = plan.story_pages().saturating_sub(plan.resident_pages());
    let must_choose = unmapped as usize > measure.layout.free_pages.len() + options.bank_pages
        && !options.quick_storage;
    if must_choose && options.profile.is_none_or(Profile::is_short) {
        profile.to_mut().explore(analysis);
    }
    let room = measure.layout.free_pages.len() as u32
        - undo_in_a_turn(&plan)
        - plan.ink_pages().saturating_sub(INK_PAGES_BESIDE_EXCERPTS);
    if let Some(excerpts) = Excerpts::choose(&plan, &profile, room) {
        let rest = excerpts.rest_of(&profile);
        let richer = Plan { excerpts: Some(excerpts), ..plan.clone() };
        if let Ok(measure) = try_plan(&richer)? {
            return finish(&richer, &measure, &rest);
        }
    }
    finish(&plan, &measure, &profile)
}

/// The free pages that a plan cannot do without.
fn least_pages(plan: &Plan) -> u32 {
    undo_in_a_turn(plan) + if plan.paged { FEWEST_FRAMES + plan.ink_pages() } else { 0 }
}

fn undo_in_a_turn(plan: &Plan) -> u32 {
    let enough = if plan.undo_borrows() { FEWEST_BORROWED_PAGES } else { ENOUGH_UNDO_PAGES };
    plan.undo_pages().min(enough)
}

/// Measures a plan. The inner error is the number of bytes by which it does not fit.
fn try_plan(plan: &Plan) -> Result<Result<Measure, u32>, FitError> {
    // Less than any interpreter takes, and about what one does with its variables.
    const LEAST_CODE: u32 = 0x2000;
    const USUAL_CODE: u32 = 0x4000;
    // A machine with no colours at all has spent as much on its video or its drive.
    const COLOUR_BYTES: u32 = 0x900;
    let spares_colours = plan.machine.screen.palette.is_some() && !plan.colours();
    let usual_code = USUAL_CODE - u32::from(spares_colours) * COLOUR_BYTES;
    let copy = if plan.paged { 0 } else { tables::first_memory(plan).len() as u32 };
    let (story, end) = (plan.resident_pages() * PAGE, plan.machine.main.end);
    let beside_code = program::origin(plan) + copy + story;
    let measure = match program::measure(plan) {
        // Where the plan is hopeless, addresses in the source may pass 16 bits.
        Err(FitError::Assembly(_)) if beside_code + LEAST_CODE > end => {
            return Ok(Err(beside_code
                + usual_code
                + (plan.frame_pages + least_pages(plan)) * PAGE
                - end));
        }
        measure => measure?,
    };
    let missing = least_pages(plan).saturating_sub(measure.layout.free_pages.len() as u32);
    let beyond_ram = (plan.story_page() * PAGE + story).saturating_sub(end);
    let over = (measure.layout.over + beyond_ram).next_multiple_of(PAGE) + missing * PAGE;
    Ok(if over == 0 { Ok(measure) } else { Err(over) })
}

fn resident(plan: Plan) -> Result<(Plan, Measure), FitError> {
    let measure = try_plan(&plan)?.map_err(|over| FitError::NotResident { over })?;
    Ok((plan, measure))
}

fn paged(plan: Plan) -> Result<(Plan, Measure), FitError> {
    let plan = Plan { paged: true, ..plan };
    match try_plan(&plan)? {
        Ok(measure) => Ok((plan, measure)),
        Err(_) if plan.undo => paged(Plan { undo: false, ..plan }),
        Err(over) => {
            let fixed = plan.resident_pages() * PAGE;
            Err(FitError::TooLarge { over, fixed, dynamic: plan.dynamic_bytes() })
        }
    }
}

/// Many a library can set colours, but few of its games do. Their cache gets the room for inks.
fn lend_inks<'a>(
    plan: Plan<'a>,
    measure: Measure,
    profile: &Profile,
) -> Result<(Plan<'a>, Measure), FitError> {
    let is_seen = plan.colour_changes().any(|address| profile.instructions.contains_key(&address));
    if plan.paged && plan.options.paging == Paging::IfNeeded && plan.colours() && !is_seen {
        let lending = Plan { borrows_inks: true, ..plan.clone() };
        if let Ok(measure) = try_plan(&lending)? {
            return Ok((lending, measure));
        }
    }
    Ok((plan, measure))
}

/// The free pages that neither undo nor the page cache has a good use for.
fn spare_pages(plan: &Plan, measure: &Measure) -> u32 {
    let free = measure.layout.free_pages.len() as u32;
    let unmapped = plan.story_pages().saturating_sub(plan.resident_pages());
    let frames = match plan.options.paging {
        Paging::Forced { frames } => unmapped.min(frames.into()).max(FEWEST_FRAMES),
        _ if plan.options.quick_storage => unmapped.min(free * 2 / 3),
        _ => unmapped,
    };
    free.saturating_sub(least_pages(plan).max(plan.undo_pages() + frames))
}

/// Adds expansions, native code and then a deeper call stack.
fn spend_spare_ram<'a>(
    plan: Plan<'a>,
    measure: Measure,
    profile: &Profile,
) -> Result<(Plan<'a>, Measure), FitError> {
    let spare = (spare_pages(&plan, &measure) * PAGE).min(measure.layout.main_left);
    let expansion_bytes = expansions::bytes(&plan).filter(|&bytes| bytes <= spare);
    let spare = spare - expansion_bytes.unwrap_or(0);
    let is_quick = plan.options.quick_storage || plan.options.quick_loading && !plan.paged;
    let usual = if is_quick { NATIVE_BYTES_IF_QUICK } else { NATIVE_BYTES };
    let wanted = plan.options.native_bytes.map_or(usual, u32::from);
    let from_cache = plan.paged && spare < usual;
    let beyond_least = measure.layout.free_pages.len() as u32 - least_pages(&plan);
    let room = if from_cache { spare.max(beyond_least * PAGE / 8) } else { spare };
    let main_left = measure.layout.main_left - expansion_bytes.unwrap_or(0);
    let budget = native::Budget {
        bytes: wanted.min(room.min(main_left).saturating_sub(native::overhead(&plan))),
        cycles_a_byte: match plan.options.native_bytes {
            Some(_) => 0,
            None if from_cache => PRICE_OF_CACHE,
            None if is_quick => PRICE_IF_QUICK,
            None => PRICE_OF_SPARE_RAM,
        },
        zero_page: measure.layout.zero_page_left,
    };
    let add = |budget| -> Result<_, FitError> {
        let native = native::translate(&plan, profile, budget);
        let taken = native.as_ref().map_or(0, |native| native.bytes + native::overhead(&plan));
        let deeper = plan.frame_pages + spare.saturating_sub(taken) / PAGE / 2;
        let (frame_pages, expansions) = (deeper.min(MOST_FRAME_PAGES), expansion_bytes.is_some());
        let richer = Plan { native, frame_pages, expansions, ..plan.clone() };
        Ok(try_plan(&richer)?.map(|measure| (richer, measure)))
    };
    // The overhead is an estimate, which may prove a page or two short.
    let richer = match add(budget)? {
        Err(over) => add(native::Budget { bytes: budget.bytes.saturating_sub(over), ..budget })?,
        fitting => fitting,
    };
    Ok(richer.unwrap_or((plan, measure)))
}

fn share_pages(plan: &Plan, free: &[u8], profile: &Profile) -> Pages {
    let unmapped = plan.story_pages().saturating_sub(plan.resident_pages());
    let beyond_story = (free.len() as u32).saturating_sub(unmapped.max(FEWEST_FRAMES));
    let undo = if plan.undo_borrows() {
        0
    } else if plan.paged {
        beyond_story.max(plan.undo_pages().min(ENOUGH_UNDO_PAGES))
    } else {
        free.len() as u32
    };
    let (undo, frames) = free.split_at(undo.min(plan.undo_ring()) as usize);
    let frames = match plan.options.paging {
        _ if !plan.paged => &[],
        Paging::Forced { frames: most } => &frames[..frames.len().min(most.max(3).into())],
        _ => frames,
    };
    let stored = plan.resident_pages() as u16..plan.story_pages() as u16;
    let likely = if plan.options.quick_storage {
        Vec::new()
    } else {
        profile.likely_pages(stored, frames.len() + plan.options.bank_pages)
    };
    // Earlier turns get what the story leaves, or else an eighth of the cache.
    let most = (frames.len() as u32)
        .saturating_sub(FEWEST_FRAMES + plan.ink_pages())
        .min(plan.undo_ring());
    let kept = beyond_story.max(frames.len() as u32 / 8).min(most);
    let undo_borrows = if plan.undo_borrows() { (most, kept) } else { (0, 0) };
    Pages { undo: undo.to_vec(), undo_borrows, frames: frames.to_vec(), likely }
}

fn finish(plan: &Plan, measure: &Measure, profile: &Profile) -> Result<Interpreter, FitError> {
    let layout = &measure.layout;
    let pages = share_pages(plan, &layout.free_pages, profile);
    let assembly = program::assemble(plan, layout, &pages)?;
    let frames = layout.addresses["frames"] as u16;

    // Dynamic memory is not loaded: the start is a restart.
    let mut story = plan.analysis.story.to_vec();
    if let Some(patches) = plan.patches() {
        patches.apply(&mut story, &assembly.symbols);
    }
    let from = if plan.paged { plan.dynamic_pages() * PAGE } else { plan.packed_bytes() };
    let to = (plan.resident_pages() * PAGE).min(story.len() as u32);
    // A story may end within its last group or page of dynamic memory.
    let fixed = &story[from.min(to) as usize..to as usize];
    let mut segments = vec![
        Segment { address: program::origin(plan) as u16, bytes: assembly.bytes.clone() },
        Segment { address: (plan.story_page() * PAGE + from) as u16, bytes: fixed.to_vec() },
    ];
    segments.retain(|segment| !segment.bytes.is_empty());

    let stored = (0..plan.dynamic_pages()).chain(plan.resident_pages()..plan.story_pages());
    let frame_bytes = plan.frame_pages * PAGE;
    let copy = if plan.paged { 0 } else { tables::first_memory(plan).len() as u32 };
    let native_code = plan.native.as_ref().map_or(0, |native| native.bytes);
    let (excerpts, spread) =
        plan.excerpts.as_ref().map_or((0, 0), |all| (all.bytes(), all.frame_bytes()));
    let lent = if plan.undo_borrows() { undo_in_a_turn(plan) as usize } else { 0 };
    let [free, undo, page_cache] =
        [&layout.free_pages, &pages.undo, &pages.frames].map(|pages| pages.len() as u32 * PAGE);
    Ok(Interpreter {
        segments,
        entry: assembly.symbols["machine_start"] as u16,
        scratch: frames..frames + frame_bytes as u16,
        stored_pages: stored.filter(|_| plan.paged).map(|page| page as u16).collect(),
        has_undo: plan.undo,
        reads_a_turn: profile.reads_a_turn(
            plan.resident_pages() as u16,
            pages.frames.len() - lent + plan.options.bank_pages,
        ),
        usage: Usage {
            interpreter: measure.code_bytes.saturating_sub(copy + native_code + excerpts - spread),
            native_code,
            excerpts,
            variables: layout.variable_bytes - spread,
            story: plan.resident_pages() * PAGE + copy,
            undo,
            page_cache,
            free: free - undo - page_cache,
        },
        symbols: assembly.symbols,
    })
}
