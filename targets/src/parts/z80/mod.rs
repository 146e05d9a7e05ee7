//! What the Z80 machines share: fitting the core, and its errors and report.

pub mod bitmap_text;
pub mod title;
pub mod watch;

use std::collections::BTreeMap;

use arcc_assembler::{AssemblyError, Cpu, Program, Source, Symbols};
use arcc_interp_z80::{FitError, Interpreter, Machine, Options, PAGE, STACK_PAGES};
use arcc_zmachine::opcode::Op;

use crate::error::{OTHER_MACHINE, PAGED_MEDIUM};
use crate::parts::font::narrow::Glyph;
use crate::pipeline::{Core, Job, Packed};
use crate::{Error, Usage};

/// `memory` names the machine's in an error, as in "does not fit a 128K Spectrum".
pub fn fit(job: &Job, machine: &Machine, memory: &str) -> Result<Interpreter, Error> {
    fit_first(job, machine, None, memory)
}

/// The same, with an `other` layer for a game that is too large for the first.
pub fn fit_first(
    job: &Job,
    machine: &Machine,
    other: Option<&Machine>,
    memory: &str,
) -> Result<Interpreter, Error> {
    let (analysis, request) = (&job.analysis, job.request);
    let tables = [analysis.header.objects, analysis.header.globals];
    if tables.into_iter().any(|at| u32::from(at) > analysis.objects_end()) {
        let reason = "the story is damaged: its objects or globals lie outside dynamic memory";
        return Err(Error::Story(reason.into()));
    }
    let options = Options {
        seed: request.seed,
        force_paging: request.force_paging,
        profile: request.profile,
        force_native: false,
    };
    let fit = |machine| arcc_interp_z80::fit(analysis, machine, options);
    // The refusal is that of the layer which came nearest.
    let distance = |error: &FitError| match *error {
        FitError::Memory { needed, available } => Some((0, needed - available)),
        FitError::Resident { needed, available } => Some((1, needed - available)),
        _ => None,
    };
    let fitted = fit(machine).or_else(|error| match other.filter(|_| distance(&error).is_some()) {
        Some(other) => fit(other).map_err(|second| std::cmp::min_by_key(error, second, distance)),
        None => Err(error),
    });
    fitted.map_err(|error| match error {
        FitError::Assembly(error) => error.into(),
        FitError::Pictures { .. } => Error::Story(error.to_string()),
        FitError::Resident { needed, available } => Error::TooLarge {
            what: "the story's dynamic memory with its objects".into(),
            place: "the address space".into(),
            needed,
            available,
            advice: OTHER_MACHINE.into(),
        },
        FitError::Memory { needed, available } => {
            let place = format!("{memory}, as it must on this medium");
            job.too_large(&place, needed - available, PAGED_MEDIUM)
        }
    })
}

/// Packs a medium with native code, or with `is_lean` set where that is all that overfills it.
pub fn pack_fully(pack: impl Fn(bool) -> Result<Packed, Error>) -> Result<Packed, Error> {
    match pack(false) {
        Err(Error::TooLarge { .. }) => pack(true),
        packed => packed,
    }
}

pub fn core(job: &Job, interpreter: &Interpreter, has_glyph: fn(char) -> bool) -> Core {
    let layout = &interpreter.layout;
    let parts = [
        ("game", layout.resident_pages + layout.stored_pages),
        ("page cache", layout.frames.len()),
        ("interpreter", layout.interpreter_pages),
        ("stack", STACK_PAGES),
        ("undo and restore", layout.stash_pages),
    ];
    let parts = parts.map(|(name, pages)| (name, pages * PAGE));
    let undo = format!("Levels of undo: {}.", layout.undo_levels());
    let constant = |name| interpreter.symbol(name) as u8;
    let [columns, rows] = ["COLUMNS", "ROWS"].map(constant);
    Core {
        ram: Usage::new("RAM", "bytes", layout.total_pages * PAGE, parts),
        symbols: interpreter.symbols.clone(),
        screen: (columns, rows),
        reference: arcc_zmachine::Options {
            undo_levels: layout.undo_levels(),
            interpreter: constant("INTERPRETER_NUMBER"),
            default_colours: ["DEFAULT_FOREGROUND", "DEFAULT_BACKGROUND"].map(constant),
            ..Default::default()
        },
        glyphs: BTreeMap::new(),
        reads_a_turn: interpreter.reads_a_turn,
        lacking: job.analysis.characters().into_iter().filter(|&c| !has_glyph(c)).collect(),
        notes: job.analysis.may_use(Op::SaveUndo).then_some(undo).into_iter().collect(),
    }
}

/// A loader: the code that `root` leads to, for the address `origin`.
pub fn assemble(
    sources: &[Source],
    constants: &Symbols,
    root: &str,
    origin: u16,
) -> Result<Vec<u8>, AssemblyError> {
    let program = Program::new(Cpu::Z80, sources, constants, &[root])?;
    Ok(program.assemble(origin, &Symbols::new())?.bytes)
}

/// The table `font`: ASCII from the space, then the story's extra characters.
pub fn font(job: &Job, glyph: fn(char) -> Glyph) -> Source {
    let characters = (' '..='~').chain(job.analysis.codec.charset.extras.iter().copied());
    let mut source = Source::bytes("font", &characters.flat_map(glyph).collect::<Vec<_>>());
    source.text.to_mut().insert_str(0, "@align 8\n");
    source
}

/// Tells the game's disk from any other.
pub fn stamp(interpreter: &Interpreter) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&interpreter.volume);
    interpreter.segments.iter().for_each(|segment| hasher.update(&segment.bytes));
    hasher.finalize().to_le_bytes()
}
