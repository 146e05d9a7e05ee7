//! Gathering the sources for a plan, and assembling them.

use arcc_assembler::{Assembly, Cpu, Program, Source, Symbols};

use crate::layout::Layout;
use crate::native::patches::Patches;
use crate::plan::{PAGE, Plan};
use crate::{FitError, constants, dispatch, expansions, tables};

macro_rules! core_sources {
    ($($name:literal),*) => {
        [$(Source::new($name, include_str!(concat!("../asm/core/", $name)))),*]
    };
}

/// The use of the free pages. It fills tables of fixed sizes, so it never moves the code.
#[derive(Debug, Clone, Default)]
pub(crate) struct Pages {
    pub undo: Vec<u8>,
    /// How many frames undo may borrow, and how many of them it keeps for earlier turns.
    pub undo_borrows: (u32, u32),
    pub frames: Vec<u8>,
    /// The story pages to read ahead, each with a weight from 2 to 15.
    pub likely: Vec<(u16, u8)>,
}

pub(crate) struct Measure {
    pub code_bytes: u32,
    pub layout: Layout,
}

/// Finds the size of the code, and so the places of the variables.
pub(crate) fn measure(plan: &Plan) -> Result<Measure, FitError> {
    let program = prepare(plan, &Pages::default())?;
    let start = origin(plan);
    let guess = Layout::new(plan.machine, &program.variables, start..start)?;
    let code_bytes = run(plan, &program, &guess, &Pages::default())?.bytes.len() as u32;
    let gap = start + code_bytes..plan.story_page() * PAGE;
    Ok(Measure { code_bytes, layout: Layout::new(plan.machine, &program.variables, gap)? })
}

pub(crate) fn assemble(plan: &Plan, layout: &Layout, pages: &Pages) -> Result<Assembly, FitError> {
    run(plan, &prepare(plan, pages)?, layout, pages)
}

pub(crate) fn origin(plan: &Plan) -> u32 {
    plan.machine.main.start.next_multiple_of(PAGE)
}

fn run(
    plan: &Plan,
    program: &Program,
    layout: &Layout,
    pages: &Pages,
) -> Result<Assembly, FitError> {
    let mut late: Symbols = layout.addresses.clone();
    let (most, kept) = pages.undo_borrows;
    late.insert("UNDO_PAGES".into(), (pages.undo.len() as u32 + most) as i32);
    late.insert("UNDO_KEPT".into(), kept as i32);
    Ok(program.assemble(origin(plan) as u16, &late)?)
}

fn prepare(plan: &Plan, pages: &Pages) -> Result<Program, FitError> {
    let mut sources = vec![dispatch::tables(plan.analysis)];
    sources.extend(core_sources!("registers.s"));
    sources.extend(plan.machine.sources.iter().cloned());
    sources.extend(core_sources!(
        "memory.s",
        "flow.s",
        "decode.s",
        "variables.s",
        "arithmetic.s",
        "calls.s",
        "linkage.s",
        "objects.s",
        "properties.s",
        "tables.s",
        "text.s",
        "output.s",
        "screen.s",
        "windows.s",
        "colours.s",
        "messages.s",
        "editor.s",
        "input.s",
        "dictionary.s",
        "foresee.s",
        "encode.s",
        "respell.s",
        "undo.s",
        "undo_ring.s",
        "changes.s",
        "save_bytes.s",
        "save.s",
        "restore.s",
        "start.s"
    ));
    sources.extend(core_sources!("banks.s", "drawn.s"));
    if plan.paged {
        sources.extend(core_sources!("paging.s", "read_ahead.s"));
        sources.extend(plan.excerpts.iter().flat_map(|excerpts| excerpts.sources(plan)));
        sources.push(Source::bytes("page_map", &page_map(plan, pages)));
        sources.push(Source::bytes("changed_pages", &changed_pages(plan)));
        sources.push(Source::bytes("frame_runs", &frame_runs(plan, &pages.frames)));
    }
    let mut pool = pages.undo.clone();
    pool.resize(plan.undo_ring() as usize, 0);
    sources.push(Source::bytes("undo_pool", &pool));
    sources.push(dispatch::wrappers(plan.version()));
    sources.extend(plan.native.iter().flat_map(|native| native.sources.clone()));
    sources.extend(tables::all(plan));
    sources.extend(plan.expansions.then(|| expansions::source(plan)));
    let translated =
        |source: Source| Source { text: plan.analysis.translate(source.text), ..source };
    let sources: Vec<_> = sources.into_iter().map(translated).collect();
    let patched = plan.patches().into_iter().flat_map(Patches::roots);
    let roots: Vec<_> = patched.chain(["machine_start"]).collect();
    Ok(Program::new(Cpu::Mos6502, &sources, &constants::all(plan), &roots)?)
}

fn page_map(plan: &Plan, pages: &Pages) -> Vec<u8> {
    let resident = (plan.story_page()..).take(plan.resident_pages() as usize);
    let mut map: Vec<_> = resident.map(|page| page as u8).collect();
    map.resize(plan.story_pages() as usize, 0);
    pages.likely.iter().for_each(|&(page, weight)| map[usize::from(page)] = weight);
    map
}

/// 1 for the pages that are written unwatched: the header, its extension and the globals.
fn changed_pages(plan: &Plan) -> Vec<u8> {
    let (extension, fields) = tables::extension(plan);
    let extension = extension / PAGE..=(extension + fields.len() as u32) / PAGE;
    let is_unwatched =
        |page| page == 0 || extension.contains(&page) || plan.globals_pages().contains(&page);
    (0..plan.dynamic_pages()).map(|page| is_unwatched(page).into()).collect()
}

fn frame_runs(plan: &Plan, frames: &[u8]) -> Vec<u8> {
    let runs = frames.chunk_by(|low, high| low + 1 == *high);
    let mut table: Vec<_> = runs.flat_map(|run| [run[0], run.len() as u8]).collect();
    table.resize(2 * plan.machine.scraps.len() + 3, 0);
    table
}
