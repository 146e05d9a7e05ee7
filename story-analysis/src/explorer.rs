//! Finding positions beyond a story's opening, without a walk.
//!
//! A newcomer who always starts afresh never gets past the first door. So each position is kept in
//! which an object did something new while a new word was printed, and short games start there.

use std::collections::HashSet;
use std::ops::Range;

use arcc_zmachine::machine::Machine;
use arcc_zmachine::session::{End, Reply, Session};

use crate::player::Player;
use crate::recorder::Recorder;

const TURNS_FROM_A_POSITION: usize = 12;
const MOST_GAMES: usize = 3_000;
const MOST_INSTRUCTIONS: u64 = 30_000_000;
const MOST_EFFORT: u32 = 100;

/// A game that waits for input.
#[derive(Clone)]
pub(crate) struct Position {
    pub session: Session,
    pub reply: Reply,
    /// The words that the player has in mind.
    pub mentioned: Vec<String>,
}

impl Position {
    pub fn waits(&self) -> bool {
        matches!(self.reply.end, End::Line | End::Key)
    }
}

struct Found {
    position: Position,
    /// The position with the least effort spent on it is played next.
    effort: u32,
    effort_a_game: u32,
}

/// The positions in the order of their finding, from `opening` on. A newcomer is mostly refused and
/// a player mostly is not, so `recorder` is shown each turn in which an object did something new.
pub(crate) fn explore(
    opening: Position,
    player: &mut Player,
    recorder: &mut Recorder,
) -> Vec<Position> {
    let mut facts = Facts::new(opening.session.machine());
    let (mut words, mut spent) = (HashSet::new(), 0);
    let mut found = vec![Found { position: opening, effort: 0, effort_a_game: 1 }];
    for _ in 0..MOST_GAMES {
        let Some(start) = found.iter_mut().rev().min_by_key(|start| start.effort) else { break };
        if start.effort >= MOST_EFFORT || spent > MOST_INSTRUCTIONS {
            break;
        }
        start.effort += start.effort_a_game;
        let mut game = start.position.clone();
        for _ in 0..TURNS_FROM_A_POSITION {
            let line = player.answer(&game.reply, &mut game.mentioned);
            let mut before = game.session.clone();
            game.reply = game.session.send(&line);
            spent += game.reply.instructions;
            if !game.waits() {
                break;
            }
            let known = words.len();
            words.extend(game.reply.text().split(|c: char| !c.is_alphabetic()).map(String::from));
            if !facts.learn(game.session.machine()) {
                continue;
            }
            recorder.turn(&mut before, Some(&line));
            if words.len() > known {
                // Many new words mean a new place or event, and a few mostly a refusal.
                let effort_a_game = if words.len() - known > 3 { 1 } else { 3 };
                found.push(Found { position: game.clone(), effort: 0, effort_a_game });
            }
        }
    }
    found.into_iter().map(|found| found.position).collect()
}

/// Each state that an object has been in: its attributes and its parent.
struct Facts {
    /// Where each object's state lies in memory, and what it last was.
    objects: Vec<(Range<usize>, Vec<u8>)>,
    seen: HashSet<(usize, Vec<u8>)>,
}

impl Facts {
    fn new(machine: &Machine) -> Self {
        let table = machine.objects();
        let length = if machine.story().header().version <= 3 { 5 } else { 8 };
        let entries = (1..=table.count()).filter_map(|object| table.entry(object).ok());
        let objects = entries.map(|at| (at as usize..at as usize + length, Vec::new())).collect();
        let mut facts = Self { objects, seen: HashSet::new() };
        facts.learn(machine);
        facts
    }

    /// Whether any fact is new.
    fn learn(&mut self, machine: &Machine) -> bool {
        let (memory, known) = (machine.memory().dynamic(), self.seen.len());
        for (place, last) in &mut self.objects {
            if let Some(state) = memory.get(place.clone()).filter(|state| state != last) {
                state.clone_into(last);
                self.seen.insert((place.start, state.into()));
            }
        }
        self.seen.len() > known
    }
}
