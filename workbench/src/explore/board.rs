//! Reads a game's state from the machine: where things are, what changed, whether it is over.

use std::hash::BuildHasher;

use arcc_zmachine::info::SourceLine;
use arcc_zmachine::survey::{Play, Thing};
use arcc_zmachine::{End, Machine, Options, Reply, Session};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::known::Known;
use crate::probes::Probes;
use crate::{Subject, walk};

/// An 8-bit machine would take an hour over so many instructions.
pub const TURN_BUDGET: u64 = 5_000_000;

/// An object's entry from version 4 on: three words of attributes, then its parent.
/// Every cell is compared after every command, so a large grid is watched only in part.
const MOST_TABLE_CELLS: usize = 64;
const ATTRIBUTE_WORDS: u32 = 3;

/// Some bits of one word of memory.
#[derive(Debug, Clone, Copy)]
pub struct Cell {
    address: u16,
    mask: u16,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Parent {
        object: u16,
    },
    Attributes,
    Room,
    /// A variable or a property.
    Value,
}

/// One fact about a game. The search is drawn to those that it has not met.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sign {
    Word {
        cell: u32,
        value: u16,
    },
    Bit {
        cell: u32,
        bit: u16,
        set: bool,
    },
    /// A statement that changes the world has run. This stands for the state that has no cell,
    /// such as topics and timers.
    Effect(usize),
    Question(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Command,
    /// The author's code asks for a line.
    Question,
    Key,
    Over(Goal),
}

/// Where a trail leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// The game goes on.
    Points,
    /// The line of the `finish`, then the author's call that led there: one block may end all games.
    Ending([Option<SourceLine>; 2]),
    Fault(Option<SourceLine>),
    Endless,
    /// By the library's own verb, which only a walk types.
    Quit,
}

pub struct Board<'a> {
    pub subject: &'a Subject,
    pub play: &'a Play,
    pub probes: Probes,
    pub cells: Vec<Cell>,
    /// For each site of the probes.
    pub is_effect: Vec<bool>,
    pub is_lesser_award: Vec<bool>,
    first_player: u16,
    /// The global that says who the player is, in a story with several bodies.
    body: Option<u8>,
    pub backstage: Option<u16>,
    /// The objects that are in scope at each place, though they are not in it.
    pub visitors: FxHashMap<u16, Vec<u16>>,
    /// What the walks type to some effect, by the room and by whether it answers a question.
    hints: FxHashMap<(u16, bool), Vec<String>>,
    here: u8,
    score: Option<u8>,
    noun: Option<u8>,
}

impl<'a> Board<'a> {
    pub fn new(subject: &'a Subject) -> Option<Self> {
        let (play, info) = (subject.survey.play.as_ref()?, &subject.info);
        let global = |name: &str| info.globals.get(name).copied();
        let probes = Probes::new(subject);
        let among = |lines: &[SourceLine]| {
            let lines: FxHashSet<_> = lines.iter().collect();
            probes.sites.iter().map(|(line, _)| lines.contains(line)).collect()
        };
        let mut board = Self {
            subject,
            play,
            cells: Vec::new(),
            is_effect: among(&play.effects),
            is_lesser_award: among(&play.lesser_awards),
            probes,
            body: global("present_body"),
            first_player: info.objects.iter().position(|object| object.symbol == "player")? as u16
                + 1,
            // It is the one object that the source does not declare.
            backstage: (info.objects.len() > play.things.len())
                .then_some(info.objects.len() as u16),
            visitors: FxHashMap::default(),
            hints: FxHashMap::default(),
            here: global("here")?,
            score: global("score"),
            noun: global("noun"),
        };
        board.find_cells();
        for (object, thing) in board.things() {
            thing
                .rooms
                .iter()
                .for_each(|&place| board.visitors.entry(place).or_default().push(object));
        }
        Some(board)
    }

    fn find_cells(&mut self) {
        let (session, info) = (self.new_game(), &self.subject.info);
        let (objects, header) = (session.machine().objects(), self.subject.story.header());
        let mut cells = Vec::new();
        let mut add = |address: u32, mask, role| {
            if address + 1 < header.static_base.into() {
                cells.push(Cell { address: address as u16, mask, role });
            }
        };
        // Merely looking at things sets `seen`.
        let seen = info.attributes.get("seen").map(|&seen| u32::from(seen));
        for (object, _) in self.things() {
            let Ok(entry) = objects.entry(object) else { continue };
            for word in 0..ATTRIBUTE_WORDS {
                let ignored =
                    seen.filter(|seen| seen / 16 == word).map_or(0, |seen| 0x8000 >> (seen % 16));
                add(entry + 2 * word, !ignored, Role::Attributes);
            }
            add(entry + 2 * ATTRIBUTE_WORDS, !0, Role::Parent { object });
            for property in objects.properties(object).filter(|property| property.length == 2) {
                add(property.address, !0, Role::Value);
            }
        }
        let address =
            |variable: u8| u32::from(header.globals) + 2 * u32::from(variable.wrapping_sub(16));
        for variable in self.body.into_iter().chain([self.here]) {
            add(address(variable), !0, Role::Room);
        }
        for &variable in self.play.globals.iter().filter_map(|name| info.globals.get(name)) {
            add(address(variable), !0, Role::Value);
        }
        for (_, bytes) in info.tables.iter().filter(|(name, _)| self.play.tables.contains(name)) {
            bytes.clone().step_by(2).take(MOST_TABLE_CELLS).for_each(|at| add(at, !0, Role::Value));
        }
        self.cells = cells;
    }

    pub fn new_game(&self) -> Session {
        let options = Options { undo_levels: 0, ..walk::options() };
        Session::new(&self.subject.story, options).with_budget(TURN_BUDGET)
    }

    /// The game after these commands, and its last reply.
    pub fn replay(&self, commands: &[String]) -> (Session, Reply) {
        let mut session = self.new_game();
        let opening = session.run();
        let last = commands.iter().fold(opening, |_, command| session.send(command));
        (session, last)
    }

    /// Notes the commands of a walk, so that the search has them even once it has left that walk.
    pub fn learn(&mut self, walk: &[String]) {
        let (mut known, mut session) = (Known::new(self), self.new_game());
        let end = session.run().end;
        let mut stage = self.stage(session.machine(), end);
        for command in walk {
            let before = session.machine().clone();
            let turn = known.watch(self, &mut session, Some(command));
            let next = self.stage(session.machine(), turn.end);
            let acts = turn.sites.iter().any(|&site| self.is_effect[site])
                || !self.changes(&before, session.machine()).is_empty()
                || (stage, next) != (Stage::Command, Stage::Command);
            let hints =
                self.hints.entry((self.here(&before), stage != Stage::Command)).or_default();
            if acts && !hints.contains(command) && next != Stage::Over(Goal::Quit) {
                hints.push(command.clone());
            }
            if let Stage::Over(_) = next {
                break;
            }
            stage = next;
        }
    }

    pub fn hints(&self, machine: &Machine, stage: Stage) -> &[String] {
        self.hints.get(&(self.here(machine), stage != Stage::Command)).map_or(&[], Vec::as_slice)
    }

    /// What the author's variables now hold.
    pub fn variables(&self, machine: &Machine) -> impl Iterator<Item = i16> {
        let numbers =
            self.play.globals.iter().filter_map(|name| self.subject.info.globals.get(name));
        numbers.filter_map(|&number| Some(machine.global(number).ok()? as i16))
    }

    pub fn things(&self) -> impl Iterator<Item = (u16, &'a Thing)> + use<'a> {
        (1..=u16::MAX).zip(&self.play.things)
    }

    pub fn thing(&self, object: u16) -> Option<&'a Thing> {
        self.play.things.get(usize::from(object).checked_sub(1)?)
    }

    pub fn here(&self, machine: &Machine) -> u16 {
        machine.global(self.here).expect("the compiler put this global in the story")
    }

    pub fn player(&self, machine: &Machine) -> u16 {
        self.body.and_then(|body| machine.global(body).ok()).unwrap_or(self.first_player)
    }

    pub fn score(&self, machine: &Machine) -> i16 {
        self.score.and_then(|score| machine.global(score).ok()).unwrap_or(0) as i16
    }

    /// `None` if the story keeps that attribute elsewhere, or has no use for it.
    pub fn has(&self, machine: &Machine, object: u16, attribute: &str) -> Option<bool> {
        let attribute = *self.subject.info.attributes.get(attribute)?;
        machine.objects().has_attribute(object, attribute.into()).ok()
    }

    pub fn value(&self, cell: u32, memory: &[u8]) -> u16 {
        let Cell { address, mask, .. } = self.cells[cell as usize];
        u16::from_be_bytes([memory[usize::from(address)], memory[usize::from(address) + 1]]) & mask
    }

    /// What holds in `after` and not in `before`.
    pub fn changes(&self, before: &Machine, after: &Machine) -> Vec<Sign> {
        let (before, after) = (before.memory().dynamic(), after.memory().dynamic());
        let mut signs = Vec::new();
        for (Cell { role, .. }, cell) in self.cells.iter().zip(0..) {
            let (old, value) = (self.value(cell, before), self.value(cell, after));
            if old != value && *role == Role::Attributes {
                let bits = (0..16).map(|bit| 1 << bit).filter(|bit| (old ^ value) & bit != 0);
                signs.extend(bits.map(|bit| Sign::Bit { cell, bit, set: value & bit != 0 }));
            } else if old != value {
                signs.push(Sign::Word { cell, value });
            }
        }
        signs
    }

    /// Whether a sign holds before the story's first instruction.
    pub fn is_initial(&self, sign: Sign) -> bool {
        let first = |cell| self.value(cell, self.subject.story.dynamic());
        match sign {
            Sign::Word { cell, value } => first(cell) == value,
            Sign::Bit { cell, bit, set } => (first(cell) & bit != 0) == set,
            Sign::Effect(_) | Sign::Question(_) => false,
        }
    }

    pub fn stage(&self, machine: &Machine, end: End) -> Stage {
        let (subject, stack) = (self.subject, machine.call_stack());
        let ending = stack
            .iter()
            .rposition(|&at| subject.routine_at(at).is_some_and(|each| each.name == "game_over"));
        let ended = |stack: &[u32]| {
            let mut lines = subject.authored_lines(stack);
            Stage::Over(Goal::Ending([lines.next(), lines.next()]))
        };
        match (end, ending) {
            (End::Fault(_), _) => Stage::Over(Goal::Fault(subject.authored_line(&stack))),
            (End::Budget, _) => Stage::Over(Goal::Endless),
            (_, Some(frame)) => ended(&stack[frame + 1..]),
            (End::Quit, _) if subject.authored_line(&stack).is_none() => Stage::Over(Goal::Quit),
            (End::Quit, _) => ended(&stack),
            (End::Key, _) => Stage::Key,
            (End::Line, _) if subject.authored_line(&stack).is_some() => Stage::Question,
            (End::Line, _) => Stage::Command,
        }
    }

    /// Tells one question or menu from another.
    pub fn question(&self, machine: &Machine, stage: Stage) -> Sign {
        let noun =
            self.noun.filter(|_| stage != Stage::Command).map(|noun| machine.global(noun).ok());
        Sign::Question(FxBuildHasher.hash_one((machine.call_stack(), noun)))
    }
}
