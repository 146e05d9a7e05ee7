//! Assembling the core and a machine's layer for one story.

use std::borrow::Cow;

use arcc_assembler::{Assembly, Cpu, Program, Segment, Source, Storage, Symbols, symbols};
use arcc_codecs::zx0;
use arcc_story_analysis::{Analysis, Profile, save};
use arcc_zmachine::opcode::Op;

use crate::layout::{Code, Layout, Needs};
use crate::native::{self, Budget, Translation};
use crate::stash::Stash;
use crate::volume::Volume;
use crate::{FitError, Machine, PAGE, STACK_PAGES, ahead, expansions, portable};

/// More native code than this gains little in a turn, and each byte takes a tape 3 ms.
const NATIVE_BYTES: usize = 10_240;
const EXPANSION_BYTES: usize = 1_024;
/// What a byte of native code must save in a turn, in T-states. Spare RAM costs only the loading.
/// RAM taken from the story costs more reading from the medium.
const PRICE_OF_SPARE_RAM: u64 = 3;
const PRICE_OF_CACHE: u64 = 30;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// Makes random numbers repeat, as in the reference interpreter with the same seed.
    pub seed: Option<u16>,
    /// Keep as little of the story resident as can be.
    pub force_paging: bool,
    /// From the story's walks. Without it, one is guessed.
    pub profile: Option<&'a Profile>,
    /// Translate all that ran in the profile, however seldom.
    pub force_native: bool,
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
    /// The pages that a turn reads from the medium, on average.
    pub reads_a_turn: u32,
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

/// What is known before any code is assembled.
struct Plan<'a> {
    analysis: &'a Analysis<'a>,
    needs: Needs<'a>,
    /// The id and the address in the volume of each picture.
    pictures: Vec<(u16, usize)>,
    volume_pages: usize,
    constants: Symbols,
}

/// What only adds speed.
#[derive(Default)]
struct Extras {
    expansions: Option<Source>,
    native: Option<Translation>,
}

impl Extras {
    /// `None` if nothing earns its bytes.
    fn within(analysis: &Analysis, profile: &Profile, budget: Budget) -> Option<Self> {
        let is_cheap = |&(_, bytes): &(_, usize)| bytes <= budget.bytes.min(EXPANSION_BYTES);
        let (expansions, used) = expansions::table(analysis).filter(is_cheap).unzip();
        let bytes = budget.bytes - used.unwrap_or(0);
        let native = native::translate(analysis, profile, Budget { bytes, ..budget });
        (expansions.is_some() || native.is_some()).then_some(Self { expansions, native })
    }
}

pub fn fit(
    analysis: &Analysis,
    machine: &Machine,
    options: Options,
) -> Result<Interpreter, FitError> {
    let (plan, volume) = Plan::new(analysis, machine, options)?;
    let (program, layout) = plan.measure(&Extras::default()).or_else(|error| {
        if let FitError::Assembly(_) = error {
            plan.needs.check_bound()?;
        }
        Err(error)
    })?;
    let mut profile = Cow::Borrowed(options.profile.unwrap_or_else(|| Profile::guess(analysis)));
    let budget = plan.native_budget(&layout, options);
    // The budget is an estimate, and a layer may have limits of its own.
    let with_extras = [budget.bytes, budget.bytes / 2].into_iter().find_map(|bytes| {
        let extras = Extras::within(analysis, &profile, Budget { bytes, ..budget })?;
        let (program, richer) = plan.measure(&extras).ok()?;
        let holds = |layout: &Layout| layout.holds(plan.needs.story_pages);
        (holds(&richer) || !holds(&layout)).then(|| plan.finish(&program, richer).ok())?
    });
    let mut interpreter = match with_extras {
        Some(interpreter) => interpreter,
        None => plan.finish(&program, layout)?,
    };
    let layout = &interpreter.layout;
    let holds_story = layout.holds(plan.needs.story_pages);
    if !holds_story {
        let held = layout.stored_pages.max(layout.frames.len());
        interpreter.reads_a_turn = profile.reads_a_turn(layout.resident_pages as u16, held);
    }
    if machine.reads_ahead {
        if !holds_story && options.profile.is_none_or(Profile::is_short) {
            profile.to_mut().explore(analysis);
        }
        let likely = ahead::table(&plan.needs, layout, &profile, plan.volume_pages);
        interpreter.fill("likely_pages", &likely);
    }
    Ok(Interpreter { volume: volume.bytes, ..interpreter })
}

impl<'a> Plan<'a> {
    fn new(
        analysis: &'a Analysis,
        machine: &'a Machine,
        options: Options,
    ) -> Result<(Self, Volume), FitError> {
        let unit = machine.sector_pages.unwrap_or(1);
        let pages = |bytes: usize| bytes.div_ceil(unit * PAGE) * unit;
        let mut volume = Volume { bytes: analysis.story.to_vec() };
        // Resident pages fill all that a banked screen hides, so no frame and no picture lies there.
        let hidden = machine.window.filter(|_| machine.is_screen_banked);
        let hidden = hidden.map_or(0, |window| machine.main.end - window);
        let story_pages = pages(analysis.story.len().max(hidden));
        if machine.sector_pages.is_some() || hidden > 0 {
            volume.bytes.resize(story_pages * PAGE, 0);
        }
        let pictures: Vec<_> =
            machine.pictures.iter().map(|(&id, packed)| (id, volume.push(packed))).collect();
        let packed_dynamic = volume.push(&packed_dynamic_memory(analysis));
        let pages_in_play = volume.pages(unit);
        let appendix = volume.push(&machine.appendix);
        let volume_pages = volume.pad(unit);

        let needs = Needs {
            machine,
            stash: Stash {
                state: STACK_PAGES + pages(analysis.header.static_base.into()),
                has_undo: analysis.may_use(Op::SaveUndo),
                is_short: false,
            },
            object_pages: pages(hidden.max(analysis.objects_end() as usize)),
            story_pages,
            game_pages: if machine.sector_pages.is_some() { pages_in_play } else { volume_pages },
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
            ("STATE_PAGES", needs.stash.state),
            ("MOST_RING_PAGES", needs.stash.most()),
            ("BANK_PAGES", machine.bank_pages),
            ("DRAWS_RUNS", 0),
            ("CACHE", (needs.most_frames() > 0).into()),
            ("SECOND_CHANCE", (machine.bank_pages == 0).into()),
            ("READ_AHEAD", machine.reads_ahead.into()),
            ("AHEAD_BYTES", ahead::pass_bytes(volume_pages)),
            ("PACKED_DYNAMIC", packed_dynamic),
            ("APPENDIX", appendix),
        ]));
        constants.extend(portable::header_constants(analysis, machine));
        constants.extend(symbols(analysis.wording_constants()));
        constants.extend(machine.constants.clone());
        Ok((Self { analysis, needs, pictures, volume_pages, constants }, volume))
    }

    /// Native code gets RAM that the game leaves, or else a share of a medium's cache.
    fn native_budget(&self, layout: &Layout, options: Options) -> Budget {
        let Self { needs, .. } = self;
        let unused = layout.unused_pages(needs).unwrap_or(0) * PAGE;
        let movable = layout.movable_pages(needs) * PAGE;
        let (bytes, cycles_a_byte) = match needs.machine.sector_pages {
            _ if needs.machine.is_lean => (0, 0),
            _ if options.force_native => (NATIVE_BYTES, 0),
            Some(_) if unused < movable / 8 => (movable / 8, PRICE_OF_CACHE),
            _ if needs.machine.bank_pages > 0 => {
                (unused.min(movable / 2).min(NATIVE_BYTES), PRICE_OF_SPARE_RAM)
            }
            _ => (unused.min(NATIVE_BYTES), PRICE_OF_SPARE_RAM),
        };
        Budget { bytes, cycles_a_byte }
    }

    /// No size depends on the layout, so a draft with any layout measures the code.
    fn measure(&self, extras: &Extras) -> Result<(Program, Layout), FitError> {
        let (machine, native) = (self.needs.machine, extras.native.as_ref());
        let mut constants = self.constants.clone();
        constants.insert("NATIVE".into(), native.is_some().into());
        constants.insert("EXPANSIONS".into(), extras.expansions.is_some().into());
        let (mut slow, mut fast) = self.sources(native);
        slow.extend(extras.expansions.clone());
        let mut cold = portable::cold_sources(self.analysis);
        let (mut last, mut top) =
            (native.map_or(Vec::new(), |own| own.sources.clone()), Vec::new());
        if machine.window.is_some() && native.is_some() {
            top = [std::mem::take(&mut last), std::mem::take(&mut cold)].concat();
        }
        slow.splice(0..0, cold);
        if machine.side.is_empty() {
            fast.append(&mut slow);
        }
        loop {
            // Native code goes last, so that it moves nothing of the layer's.
            let sources = in_order(self.analysis, &slow, &[&fast[..], &last].concat(), &top);
            let program = Program::new(Cpu::Z80, &sources, &constants, &["machine_start"])?;
            let (draft, code) = assemble(&program, machine, &Layout::draft(&self.needs))?;
            let is_beyond = |index| draft.symbols[&end_of(index)] as usize > machine.side.end;
            match (0..slow.len()).find(|&index| is_beyond(index)) {
                Some(index) => fast.extend(slow.drain(index..)),
                None => return Ok((program, Layout::new(&self.needs, code)?)),
            }
        }
    }

    /// The interpreter, still without its volume.
    fn finish(&self, program: &Program, layout: Layout) -> Result<Interpreter, FitError> {
        let (Assembly { bytes, symbols }, code) = assemble(program, self.needs.machine, &layout)?;
        let (side, rest) = bytes.split_at(code.side.len());
        let (main, top) = rest.split_at(code.main.len());
        let top_start = layout.end_page(self.needs.machine) * PAGE;
        let segments = [(code.side.start, side), (code.main.start, main), (top_start, top)];
        let segments = segments.into_iter();
        let segments = (segments.filter(|(_, bytes)| !bytes.is_empty()))
            .map(|(address, bytes)| Segment { address: address as u16, bytes: bytes.into() })
            .collect();
        let tables = layout.tables(self.volume_pages);
        let mut interpreter =
            Interpreter { segments, layout, symbols, volume: Vec::new(), reads_a_turn: 0 };
        tables.iter().for_each(|(label, table)| interpreter.fill(label, table));
        Ok(interpreter)
    }

    /// The slow code, and the fast.
    fn sources(&self, native: Option<&Translation>) -> (Vec<Source>, Vec<Source>) {
        let Self { analysis, needs, pictures, volume_pages, .. } = self;
        let machine = needs.machine;
        let zeros = |label, size| Source::bytes(label, &vec![0; size]);
        let mut slow = [portable::slow_sources(analysis, machine), machine.slow.clone()].concat();
        let mut fast = machine.first.clone();
        fast.extend(portable::fast_sources(analysis, !pictures.is_empty(), *volume_pages, native));
        fast.extend(machine.fast.iter().cloned().chain([picture_directory(pictures)]));
        // Each byte of fast memory is one less for the resident pages.
        slow.push(zeros("stash_frames", needs.stash.most()));
        match needs.most_frames() {
            0 => slow.push(Source::new("flat", "@defn page_miss, outside_story\n")),
            frames => slow.extend([asm!("core/cache"), zeros("cache_frames", 3 * frames + 1)]),
        }
        let likely = zeros("likely_pages", 2 * ahead::pass_bytes(*volume_pages));
        slow.extend([asm!("core/read_ahead"), likely]);
        slow.extend(portable::letter_tables(analysis));
        (slow, fast)
    }
}

/// Whole groups, and a stream for each page, so that one page at a time can be compared.
fn packed_dynamic_memory(analysis: &Analysis) -> Vec<u8> {
    let mut memory = analysis.story.to_vec();
    memory.resize(usize::from(analysis.header.static_base).next_multiple_of(save::GROUP), 0);
    memory.chunks(PAGE).flat_map(|page| zx0::pack(page, zx0::MAX_WINDOW)).collect()
}

/// The name for the address after a source in `side`.
fn end_of(index: usize) -> String {
    format!("SIDE_END_{index}")
}

fn in_order(analysis: &Analysis, side: &[Source], main: &[Source], top: &[Source]) -> Vec<Source> {
    let mark = |name: &str| Source::new("fit", format!("@redefn {name}, @here\n"));
    let translated =
        |source: &Source| Source::new(&source.name, analysis.translate(source.text.clone()));
    let mut all = vec![portable::macros()];
    for (index, source) in side.iter().enumerate() {
        all.extend([translated(source), mark(&end_of(index))]);
    }
    all.extend([mark("SLOW_END"), Source::new("fit", "@org FAST_START\n")]);
    all.extend(main.iter().map(translated).chain([mark("FAST_END")]));
    all.push(Source::new("fit", "@org TOP_START\n"));
    all.extend(top.iter().map(translated));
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
    let top_start = if layout.code.top_pages > 0 { layout.end_page(machine) * PAGE } else { 0 };
    late.insert("TOP_START".into(), top_start as i32);
    late.insert("TOP_PAGES".into(), layout.code.top_pages as i32);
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
    let (side, main) = (origin..side_end, machine.main.start..main_end);
    let top_pages = (assembly.bytes.len() - side.len() - main.len()).div_ceil(PAGE);
    let top_pages = top_pages.next_multiple_of(machine.sector_pages.unwrap_or(1));
    Ok((assembly, Code { side, main, top, top_pages }))
}
