//! Assembling the core and a machine's layer for one story.

use arcc_assembler::{Assembly, Cpu, Program, Segment, Source, Storage, Symbols, symbols};
use arcc_codecs::zx0;
use arcc_story_analysis::{Analysis, save};
use arcc_zmachine::opcode::Op;

use crate::layout::{Code, Layout, MOST_FLAT_STASH, MOST_FRAMES, Needs};
use crate::volume::Volume;
use crate::{FitError, Machine, PAGE, portable};

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Makes random numbers repeat, as in the reference interpreter with the same seed.
    pub seed: Option<u16>,
    /// Keep as little of the story resident as can be.
    pub force_paging: bool,
}

/// An interpreter with its story, ready to load.
#[derive(Debug, Clone)]
pub struct Interpreter {
    /// The code, in address order. The layout says where the volume's pages go.
    pub segments: Vec<Segment>,
    pub layout: Layout,
    pub symbols: Symbols,
    /// Whole sectors: the story, the pictures, dynamic memory packed, and the appendix.
    pub volume: Vec<u8>,
}

impl Interpreter {
    /// See [`arcc_assembler::fill`].
    pub fn fill(&mut self, label: &str, bytes: &[u8]) {
        arcc_assembler::fill(&mut self.segments, &self.symbols, label, bytes);
    }

    /// A constant, or a label that is never dropped as unused. `symbols` has the others.
    pub fn symbol(&self, name: &str) -> usize {
        self.symbols[name] as usize
    }
}

pub fn fit(
    analysis: &Analysis,
    machine: &Machine,
    options: Options,
) -> Result<Interpreter, FitError> {
    let unit = machine.sector_pages.unwrap_or(1);
    let pages = |bytes: usize| bytes.div_ceil(unit * PAGE) * unit;
    let mut volume = Volume { bytes: analysis.story.to_vec() };
    if machine.sector_pages.is_some() {
        volume.pad(unit);
    }
    let pictures: Vec<_> =
        machine.pictures.iter().map(|(&id, packed)| (id, volume.push(packed))).collect();
    let packed_dynamic = volume.push(&packed_dynamic_memory(analysis));
    let pages_in_play = volume.pages(unit);
    let appendix = volume.push(&machine.appendix);
    let volume_pages = volume.pad(unit);

    let needs = Needs {
        machine,
        dynamic_pages: pages(analysis.header.static_base.into()),
        object_pages: pages(analysis.objects_end() as usize),
        story_pages: pages(analysis.story.len()),
        game_pages: if machine.sector_pages.is_some() { pages_in_play } else { volume_pages },
        has_undo: analysis.may_use(Op::SaveUndo),
        force_paging: options.force_paging,
    };
    needs.check_measurable(pictures.len())?;
    let mut constants = portable::story_constants(analysis);
    constants.extend(symbols([
        ("FAST_START", machine.main.start),
        ("COLUMNS", machine.columns.into()),
        ("ROWS", machine.rows.into()),
        ("PICTURES", (!pictures.is_empty()).into()),
        ("SEEDED", options.seed.is_some().into()),
        ("SEED", options.seed.unwrap_or(1).max(1).into()),
        ("VOLUME_PAGES", volume_pages),
        ("LAST_DATA_PAGE", volume_pages.min(256) - 1),
        ("STATE_PAGES", needs.state_pages()),
        ("BANK_PAGES", machine.bank_pages),
        ("PACKED_DYNAMIC", packed_dynamic),
        ("APPENDIX", appendix),
    ]));
    constants.extend(portable::header_constants(analysis, machine));
    constants.extend(symbols(analysis.wording_constants()));
    constants.extend(machine.constants.clone());
    let (mut slow, mut fast) = sources(analysis, machine, volume_pages, &pictures);
    if machine.side.is_empty() {
        fast.append(&mut slow);
    }

    // No size depends on the layout, so a draft with any layout measures the code.
    let (program, code) = loop {
        let sources = in_order(analysis, &slow, &fast);
        let program = Program::new(Cpu::Z80, &sources, &constants, &["machine_start"])?;
        let (draft, code) = assemble(&program, machine, &Layout::draft(machine))?;
        let is_beyond = |index| draft.symbols[&end_of(index)] as usize > machine.side.end;
        match (0..slow.len()).find(|&index| is_beyond(index)) {
            Some(index) => fast.extend(slow.drain(index..)),
            None => break (program, code),
        }
    };
    let layout = Layout::new(&needs, code)?;
    let (Assembly { bytes, symbols }, code) = assemble(&program, machine, &layout)?;
    let (side, main) = bytes.split_at(code.side.len());
    let segments = [(code.side.start, side), (code.main.start, main)].into_iter();
    let segments = segments.filter(|(_, bytes)| !bytes.is_empty());
    let segments =
        segments.map(|(address, bytes)| Segment { address: address as u16, bytes: bytes.into() });
    let tables = layout.tables(volume_pages);
    let mut interpreter =
        Interpreter { segments: segments.collect(), layout, symbols, volume: volume.bytes };
    tables.iter().for_each(|(label, table)| interpreter.fill(label, table));
    Ok(interpreter)
}

/// Whole groups, and a stream for each page, so that one page at a time can be compared.
fn packed_dynamic_memory(analysis: &Analysis) -> Vec<u8> {
    let mut memory = analysis.story.to_vec();
    memory.resize(usize::from(analysis.header.static_base).next_multiple_of(save::GROUP), 0);
    memory.chunks(PAGE).flat_map(|page| zx0::pack(page, zx0::MAX_WINDOW)).collect()
}

/// The slow code, and the fast. `pictures` holds the id and the address in the volume of each picture.
fn sources(
    analysis: &Analysis,
    machine: &Machine,
    volume_pages: usize,
    pictures: &[(u16, usize)],
) -> (Vec<Source>, Vec<Source>) {
    let zeros = |label, size| Source::bytes(label, &vec![0; size]);
    let mut slow = [portable::slow_sources(analysis, machine), machine.slow.clone()].concat();
    let mut fast = machine.first.clone();
    fast.extend(portable::fast_sources(analysis, !pictures.is_empty(), volume_pages));
    fast.extend(machine.fast.iter().cloned().chain([picture_directory(pictures)]));
    if machine.bank_pages == 0 {
        slow.extend([asm!("core/flat_stash"), zeros("stash_frames", MOST_FLAT_STASH)]);
    }
    if machine.bank_pages == 0 && machine.sector_pages.is_none() {
        slow.push(Source::new("flat", "@defn page_miss, outside_story\n"));
    } else {
        // Each byte of fast memory is one less for the resident pages.
        slow.extend([asm!("core/cache"), zeros("cache_frames", 3 * MOST_FRAMES + 1)]);
    }
    (slow, fast)
}

/// The name for the address after a source in `side`.
fn end_of(index: usize) -> String {
    format!("SIDE_END_{index}")
}

fn in_order(analysis: &Analysis, side: &[Source], main: &[Source]) -> Vec<Source> {
    let mark = |name: &str| Source::new("fit", format!("@redefn {name}, @here\n"));
    let translated =
        |source: &Source| Source::new(&source.name, analysis.translate(source.text.clone()));
    let mut all = vec![portable::macros()];
    for (index, source) in side.iter().enumerate() {
        all.extend([translated(source), mark(&end_of(index))]);
    }
    all.extend([mark("SLOW_END"), Source::new("fit", "@org FAST_START\n")]);
    all.extend(main.iter().map(translated).chain([mark("FAST_END")]));
    all
}

fn picture_directory(pictures: &[(u16, usize)]) -> Source {
    let mut bytes = Vec::new();
    for &(id, address) in pictures {
        bytes.extend(id.to_le_bytes());
        bytes.extend([address >> 8, address >> 16, address].map(|part| part as u8));
    }
    bytes.extend([0, 0]);
    Source::bytes("picture_directory", &bytes)
}

/// The variables lie before the slow code in `side`, or else after all the code.
fn assemble(
    program: &Program,
    machine: &Machine,
    layout: &Layout,
) -> Result<(Assembly, Code), FitError> {
    let mut late = layout.constants();
    let mut variables: Vec<_> = program.variables.iter().collect();
    variables.sort_by_key(|variable| variable.storage != Storage::PageAligned);
    let has_side = !machine.side.is_empty();
    let first =
        if has_side { machine.side.start } else { layout.code.main.end.next_multiple_of(PAGE) };
    let mut next = first;
    for variable in variables {
        late.insert(variable.name.clone(), next as i32);
        next += usize::from(variable.size);
    }
    let origin = if has_side { next } else { 0 };
    let assembly = program.assemble(origin as u16, &late)?;
    let [side_end, main_end] = ["SLOW_END", "FAST_END"].map(|name| assembly.symbols[name] as usize);
    let top = if has_side { main_end } else { main_end.next_multiple_of(PAGE) + next - first };
    Ok((assembly, Code { side: origin..side_end, main: machine.main.start..main_end, top }))
}
