//! The reference interpreter: a machine that runs until it needs something.
//!
//! Call [`Machine::run`], take its output, answer the [`Stop`], and run again. A clone is a
//! snapshot: it copies dynamic memory and the stack, and shares the story and the undo states.

mod calls;
pub(crate) mod code;
mod execute;
mod input;
mod options;
mod ram;
mod reads;
mod saves;
pub(crate) mod stack;
mod streams;
mod suspend;
mod tables;
mod tree;
mod windows;

use std::collections::VecDeque;
use std::sync::Arc;

pub use self::input::Prompt;
pub use self::options::{Gallery, Options, extension_fields, interpreter_number};
pub use self::ram::Ram;
pub use self::saves::Table;
use self::stack::Stack;
pub use self::streams::Stream;
use crate::dictionary::Dictionary;
use crate::fault::{Fault, FaultKind};
use crate::memory::Memory;
use crate::objects::Objects;
use crate::output::Output;
use crate::quetzal::State;
use crate::random::Random;
use crate::story::Story;

type Step<T = ()> = Result<T, FaultKind>;

/// Why the machine stopped. Until it gets its answer, `run` gives the same stop again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stop {
    /// Answer with `enter`, `finish_line` or `tick`.
    Line(Prompt),
    /// Answer with `press` or `tick`.
    Key(Prompt),
    /// Keep `save_data`, and answer with `file_done`. Without a table, the whole game is saved.
    Save(Option<Table>),
    /// Answer with `restore`, or with `file_done(false)`.
    Restore(Option<Table>),
    /// Answer with `file_done`.
    Open(Stream),
    Quit,
    /// The budget is spent, or a great deal of output waits to be taken.
    Budget,
}

/// Watches a run, for traces, coverage and profiles.
pub trait Observer {
    /// The instruction at `address` is about to run.
    fn instruction(&mut self, _machine: &Machine, _address: u32) {}
    /// The routine whose header is at `routine` has just been entered.
    fn call(&mut self, _machine: &Machine, _routine: u32) {}
    /// Asked after each `call`: words for the player, which appear among the story's text.
    fn remark(&mut self) -> Option<String> {
        None
    }
    /// A routine has just returned. One `throw` may leave several.
    fn leave(&mut self, _machine: &Machine) {}
}

#[derive(Debug, Clone)]
pub struct Machine {
    story: Story,
    options: Options,
    ram: Ram,
    stack: Stack,
    pc: u32,
    /// The address of the instruction that runs, or ran last.
    current: u32,
    instructions: u64,
    /// The count at which this run ends. An instruction ends it early by lowering this.
    limit: u64,
    waiting: Option<Result<Stop, Fault>>,
    /// The input in progress, after any that timer routines have interrupted.
    reads: Vec<input::Read>,
    random: Random,
    /// The source of new seeds, so that `random 0` too is repeatable.
    seeds: Random,
    undo: VecDeque<Arc<State>>,
    /// How often a restart, restore or undo has replaced the stack, which is no call or return.
    loads: u64,
    streams: streams::Streams,
    windows: windows::Windows,
}

impl Machine {
    pub fn new(story: &Story, mut options: Options) -> Self {
        options.interpreter = interpreter_number(story.bytes(), options.interpreter);
        let start = story.header().start.into();
        let mut machine = Self {
            story: story.clone(),
            ram: Ram::new(story),
            stack: Stack::new(),
            pc: start,
            current: start,
            instructions: 0,
            limit: 0,
            waiting: None,
            reads: Vec::new(),
            random: Random::new(options.seed),
            seeds: Random::new(!options.seed),
            undo: VecDeque::new(),
            loads: 0,
            streams: streams::Streams::default(),
            windows: windows::Windows::default(),
            options,
        };
        machine.windows.band = machine.options.band;
        machine.set_transcript(false);
        machine.announce();
        machine
    }

    /// Runs at most `budget` instructions. After a fault the machine stays as it was then.
    pub fn run(&mut self, budget: u64) -> Result<Stop, Fault> {
        if self.waiting.is_none() {
            self.limit = self.instructions.saturating_add(budget);
            let story = self.story.clone();
            if let Err(kind) = self.run_to_limit(story.cache()) {
                self.fail(kind);
            }
        }
        self.waiting.clone().unwrap_or(Ok(Stop::Budget))
    }

    /// Runs one instruction at a time, so that `run` need not know of observers.
    pub fn run_observed(
        &mut self,
        budget: u64,
        observer: &mut dyn Observer,
    ) -> Result<Stop, Fault> {
        let story = self.story.clone();
        for _ in 0..budget {
            if self.waiting.is_some() || self.is_backed_up() {
                break;
            }
            observer.instruction(self, self.pc);
            let (depth, loads) = (self.stack.depth(), self.loads);
            self.limit = self.instructions + 1;
            match self.run_to_limit(story.cache()) {
                Err(kind) => self.fail(kind),
                Ok(()) if self.loads != loads => {}
                Ok(()) if self.stack.depth() > depth => {
                    observer.call(self, self.stack.frame.routine);
                    if let Some(remark) = observer.remark() {
                        self.emit(Output::Notice(remark));
                    }
                }
                Ok(()) => (self.stack.depth()..depth).for_each(|_| observer.leave(self)),
            }
        }
        self.run(0)
    }

    fn wait(&mut self, stop: Stop) {
        self.waiting = Some(Ok(stop));
        self.limit = 0;
    }

    #[cold]
    fn fail(&mut self, kind: FaultKind) {
        self.waiting = Some(Err(Fault { address: self.current, kind }));
        self.limit = 0;
    }

    /// Finishes the instruction that was waiting. The next `run` reports a fault in doing so.
    fn resume(&mut self, finish: impl FnOnce(&mut Self) -> Step) {
        self.waiting = None;
        if let Err(kind) = finish(self) {
            self.fail(kind);
        }
    }

    /// An illegal act that only strict mode stops at.
    #[cold]
    fn tolerate(&self, kind: FaultKind) -> Step {
        if self.options.strict { Err(kind) } else { Ok(()) }
    }

    #[inline]
    fn version(&self) -> u8 {
        self.story.header().version
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Instructions executed since the machine was made, through any restart, restore or undo.
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    pub fn memory(&self) -> &Ram {
        &self.ram
    }

    #[inline]
    pub fn objects(&self) -> Objects<'_, Ram> {
        Objects::new(&self.ram, self.story.header())
    }

    pub fn dictionary(&self) -> Result<Dictionary, FaultKind> {
        Dictionary::at(&self.ram, self.story.header().dictionary)
    }

    /// The global with this variable number, which is 16 for the first.
    #[inline]
    pub fn global(&self, variable: u8) -> Result<u16, FaultKind> {
        self.ram.word(self.global_address(variable))
    }

    #[inline]
    fn global_address(&self, variable: u8) -> u32 {
        u32::from(self.story.header().globals) + 2 * u32::from(variable.wrapping_sub(16))
    }

    /// The running routine's locals, arguments first.
    pub fn locals(&self) -> &[u16] {
        self.stack.frame.locals()
    }

    /// The current instruction's address, then an address within each call that led to it.
    pub fn call_stack(&self) -> Vec<u32> {
        let callers = self.stack.frames().rev().take(self.stack.depth());
        [self.current]
            .into_iter()
            .chain(callers.map(|frame| frame.return_pc.saturating_sub(1)))
            .collect()
    }
}
