//! Watching the reference interpreter, to make a profile.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use arcc_zmachine::dictionary::Dictionary;
use arcc_zmachine::instruction::{Instruction, RoutineHeader};
use arcc_zmachine::machine::{Machine, Observer, Options};
use arcc_zmachine::memory::Memory;
use arcc_zmachine::opcode::Op;
use arcc_zmachine::session::{Reply, Session};
use arcc_zmachine::story::Story;

use crate::explorer::Position;
use crate::player::Player;
use crate::{Analysis, Part, Profile};

/// Enough for any turn that a player would wait for on an 8-bit machine.
const TURN_BUDGET: u64 = 200_000;

/// What is known of the instruction at one address.
#[derive(Clone, Copy, Default)]
struct Seen {
    count: u32,
    /// The last turn in which it ran, from 1.
    turn: u32,
    op: Option<Op>,
}

pub(crate) struct Recorder<'a> {
    analysis: &'a Analysis<'a>,
    dictionary: Option<Dictionary>,
    profile: Profile,
    instructions: Vec<Seen>,
    pages_this_turn: BTreeMap<u16, Part>,
    pub spent: u64,
}

impl<'a> Recorder<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let dictionary = Dictionary::at(analysis.story, analysis.header.dictionary).ok();
        let instructions = vec![Seen::default(); analysis.story.len()];
        let (profile, pages_this_turn) = Default::default();
        Self { analysis, dictionary, profile, instructions, pages_this_turn, spent: 0 }
    }

    pub fn open(&mut self) -> Option<Position> {
        let story = Story::load(self.analysis.story).ok()?;
        let options = Options { columns: 40, undo_levels: 1, ..Options::default() };
        let mut session = Session::new(&story, options).with_budget(TURN_BUDGET);
        let reply = self.turn(&mut session, None);
        Some(Position { session, reply, mentioned: Vec::new() })
    }

    pub fn turn(&mut self, session: &mut Session, line: Option<&str>) -> Reply {
        if let Some(line) = line {
            self.look_up(line);
        }
        let reply = session.exchange(line, Some(self));
        self.spent += reply.instructions;
        self.profile.turns += 1;
        self.profile.pages.push(std::mem::take(&mut self.pages_this_turn));
        reply
    }

    /// `budget` is for all the instructions that this recorder sees.
    pub fn wander(&mut self, mut game: Position, player: &mut Player, turns: usize, budget: u64) {
        for _ in 0..turns {
            if !game.waits() || self.spent >= budget {
                return;
            }
            let line = player.answer(&game.reply, &mut game.mentioned);
            game.reply = self.turn(&mut game.session, Some(&line));
        }
    }

    pub fn finish(self) -> Profile {
        let counts = (0..).zip(&self.instructions).map(|(address, seen)| (address, seen.count));
        Profile { instructions: counts.filter(|&(_, count)| count > 0).collect(), ..self.profile }
    }

    /// Notes what a search for each word reads of the dictionary, by steps that are powers of two.
    fn look_up(&mut self, line: &str) {
        let Analysis { story, codec, .. } = self.analysis;
        let Some(dictionary) = self.dictionary.clone() else { return };
        let typed = line.to_lowercase();
        let codes: Vec<_> = typed.chars().filter_map(|c| codec.charset.to_zscii(c)).collect();
        for word in dictionary.split(&codes) {
            let (key, mut lower) = (codec.encode_word(&codes[word]), 0);
            for step in (0..u16::BITS).rev().map(|bit| 1 << bit) {
                if step > dictionary.count - lower {
                    continue;
                }
                let at = dictionary.entry(lower + step - 1);
                let entry = story.iter().skip(at as usize).take(key.len());
                let alike = entry.clone().zip(&key).take_while(|(one, other)| one == other).count();
                let rest = if alike < 2 { 0..0 } else { 2..key.len().min(alike + 1) as u32 };
                [0].into_iter().chain(rest).for_each(|offset| self.note_element(at + offset));
                match entry.cmp(&key) {
                    Ordering::Less => lower += step,
                    Ordering::Equal => break,
                    Ordering::Greater => {}
                }
            }
        }
    }

    fn note_part(&mut self, bytes: Range<u32>) {
        for (page, part) in Part::split(bytes) {
            let used = self.pages_this_turn.entry(page).or_default();
            *used = *used | part;
        }
    }

    fn note_whole(&mut self, bytes: Range<u32>) {
        self.pages_this_turn.extend(Part::split(bytes).map(|(page, _)| (page, Part::WHOLE)));
    }

    /// A byte or a word of a table. Both count as a word.
    fn note_element(&mut self, at: u32) {
        let bytes = at..(at + 2).min(self.analysis.story.len() as u32);
        match at / 256 < self.analysis.table_pages() {
            true => self.note_part(bytes.start..bytes.end.min((at | 255) + 1)),
            false => self.note_whole(bytes),
        }
    }

    /// An instruction's text is read like any string from its first abbreviation or change of page.
    fn note_code(&mut self, instruction: &Instruction) {
        let (story, bytes) = (self.analysis.story, instruction.address..instruction.next);
        let abbreviates = |word: u16| [10, 5, 0].iter().any(|at| matches!(word >> at & 31, 1..=3));
        let is_far = |text: Range<u32>| {
            bytes.start / 256 != (text.end - 1) / 256
                || text.step_by(2).any(|at| story.word(at).is_ok_and(abbreviates))
        };
        let is_among_tables = bytes.start / 256 < self.analysis.table_pages();
        match is_among_tables || instruction.text.clone().is_some_and(is_far) {
            true => self.note_whole(bytes),
            false => self.note_part(bytes),
        }
    }
}

impl Observer for Recorder<'_> {
    fn instruction(&mut self, machine: &Machine, address: u32) {
        let Some(mut seen) = self.instructions.get(address as usize).copied() else { return };
        seen.count = seen.count.saturating_add(1);
        if seen.turn != self.profile.turns + 1 {
            let version = self.analysis.header.version;
            let Ok(instruction) = Instruction::decode(machine.memory(), address, version) else {
                return;
            };
            self.note_code(&instruction);
            (seen.turn, seen.op) = (self.profile.turns + 1, Some(instruction.op()));
        }
        self.instructions[address as usize] = seen;
        use Op::*;
        if let Some(
            op @ (Loadb | Loadw | ScanTable | CopyTable | PrintTable | PrintAddr | PrintPaddr),
        ) = seen.op
            && let Ok((_, Some(bytes))) = machine.next_reads()
        {
            if matches!(op, Loadb | Loadw) {
                self.note_element(bytes.start)
            } else {
                self.note_whole(bytes)
            }
        }
    }

    fn call(&mut self, machine: &Machine, routine: u32) {
        let version = self.analysis.header.version;
        if let Ok(header) = RoutineHeader::decode(machine.memory(), routine, version) {
            self.note_part(routine..header.code);
        }
    }
}
