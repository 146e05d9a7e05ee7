//! What the 6502 machines share: fitting the core, the packed image, pictures in memory, and the
//! CPU and the screen of their simulators.

pub mod cpu;
pub mod matrix;
pub mod pictures;

use arcc_assembler::Source;
use arcc_codecs::zx0;
use arcc_interp_6502::{FitError, Interpreter, Machine, Options, Paging};
use arcc_zmachine::opcode::Op;

use crate::error::{OTHER_MACHINE, PAGED_MEDIUM};
use crate::pipeline::{Core, Job};
use crate::{Error, Usage};

/// The first byte of a packed image.
pub const IMAGE_VERSION: u8 = 0xa1;
/// The page cache of a story that is paged only because the request says so.
const FORCED_FRAMES: u8 = 12;

/// The core, fitted to a story and a machine's layer.
pub struct Fitted {
    pub machine: Machine,
    pub interpreter: Interpreter,
}

/// For a medium that is read in play.
pub fn paged_options<'a>(job: &Job<'a>) -> Options<'a> {
    let forced = Paging::Forced { frames: FORCED_FRAMES };
    Options {
        paging: if job.request.force_paging { forced } else { Paging::IfNeeded },
        profile: job.request.profile,
        seed: job.request.seed,
        excerpt_bytes: job.excerpt_bytes.filter(|_| !job.request.force_paging),
        ..Options::default()
    }
}

/// For a medium that is loaded once.
pub fn resident_options<'a>(job: &Job<'a>) -> Options<'a> {
    Options { paging: Paging::Never, ..paged_options(job) }
}

impl Fitted {
    pub fn new(job: &Job, machine: Machine, options: &Options) -> Result<Self, Error> {
        match arcc_interp_6502::fit(&job.analysis, &machine, options) {
            Ok(interpreter) => {
                job.excerpts_taken.update(|most| most.max(interpreter.usage.excerpts as u16));
                Ok(Self { machine, interpreter })
            }
            Err(FitError::NotResident { over }) => Err(not_resident(job, over as usize)),
            Err(FitError::TooLarge { over, fixed, .. }) => Err(Error::TooLarge {
                what: "the part of the story that must stay in memory".into(),
                place: "in RAM".into(),
                needed: fixed as usize,
                available: fixed.saturating_sub(over) as usize,
                advice: OTHER_MACHINE.into(),
            }),
            Err(error) => Err(Error::Interpreter(error.to_string())),
        }
    }

    /// What `segments.s` unpacks.
    pub fn packed_image(&self) -> Vec<u8> {
        self.packed_after(&[])
    }

    /// The same, with other segments in front.
    pub fn packed_after(&self, first: &[arcc_assembler::Segment]) -> Vec<u8> {
        let segments = first.iter().chain(&self.interpreter.segments);
        pack_segments(segments.map(|segment| (segment.address, &segment.bytes[..])))
    }

    pub fn core(&self, job: &Job) -> Core {
        let (screen, analysis) = (&self.machine.screen, &job.analysis);
        let lacks_undo = analysis.may_use(Op::SaveUndo) && !self.interpreter.has_undo;
        let note = "Note: there is no RAM left for undo, so UNDO is refused.";
        let mut lacking = analysis.characters();
        lacking.retain(|character| !screen.glyphs.contains_key(character));
        Core {
            ram: self.ram_usage(pictures::bytes_in_memory(job, &self.interpreter)),
            symbols: self.interpreter.symbols.clone(),
            screen: (screen.columns, screen.rows),
            reference: arcc_zmachine::Options {
                // As many turns as fit, which only play can tell.
                undo_levels: if self.interpreter.has_undo { usize::MAX } else { 0 },
                colours: screen.palette.is_some(),
                styles: false,
                interpreter: self.machine.interpreter_number,
                default_colours: [screen.ink, screen.paper],
                ..Default::default()
            },
            // Where characters share a code, the later ones only borrow the first one's glyph.
            glyphs: screen.glyphs.iter().rev().map(|(&shown, &code)| (code, shown)).collect(),
            lacking,
            reads_a_turn: self.interpreter.reads_a_turn,
            notes: lacks_undo.then(|| note.into()).into_iter().collect(),
        }
    }

    fn ram_usage(&self, pictures: usize) -> Usage {
        let usage = self.interpreter.usage;
        let parts = [
            ("story", usage.story as usize),
            ("page cache", usage.page_cache as usize),
            ("excerpts", usage.excerpts as usize),
            ("pictures", pictures),
            ("interpreter", (usage.interpreter as usize).saturating_sub(pictures)),
            ("native code", usage.native_code as usize),
            ("variables", usage.variables as usize),
            ("undo", usage.undo as usize),
        ];
        let used: usize = parts.iter().map(|(_, size)| size).sum();
        Usage::new("RAM", "bytes", used + usage.free as usize, parts)
    }
}

pub fn not_resident(job: &Job, over: usize) -> Error {
    job.too_large("in RAM, as it must on this medium", over, PAGED_MEDIUM)
}

/// The save dialogue. It has a macro, so it comes before the machine's `file_` routines.
pub fn save_dialogue() -> [Source; 2] {
    [asm!("parts/mos6502/asm/saves.s"), asm!("parts/save_texts.asm")]
}

/// Bytes by their addresses, as `segments.s` reads them.
pub fn pack_segments<'a>(segments: impl IntoIterator<Item = (u16, &'a [u8])>) -> Vec<u8> {
    let mut image = vec![IMAGE_VERSION];
    for (address, bytes) in segments.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
        image.extend(address.to_be_bytes());
        image.extend(zx0::pack(bytes, zx0::MAX_WINDOW));
    }
    image.push(0);
    image
}
