//! Where a story spends its time in play, as the reference interpreter sees it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use arcc_zmachine::machine::{Machine, Observer, Options};
use arcc_zmachine::session::{Reply, Session};
use arcc_zmachine::story::Story;

use crate::Analysis;
use crate::explorer::{self, Position};
use crate::player::Player;

/// Enough for any turn that a player would wait for on an 8-bit machine.
const TURN_BUDGET: u64 = 200_000;
const GUESSED_GAMES: u64 = 5;
const GUESSED_TURNS: usize = 60;
const GUESS_BUDGET: u64 = 500_000;
const EXPLORED_GAMES: usize = 150;
const EXPLORED_TURNS: usize = 16;
const EXPLORED_BUDGET: u64 = 6_000_000;
/// Keeps the costs of [`Profile::likely_pages`] within 64 bits.
const MOST_LACKING: u64 = 50;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Profile {
    /// How often each instruction ran, by its address.
    pub instructions: BTreeMap<u32, u32>,
    /// For each turn, the 256-byte pages of the story that it read.
    pub pages: Vec<Vec<u16>>,
    /// The number of replies in which instructions were counted, each opening among them.
    pub turns: u32,
}

impl Profile {
    /// Plays each walk, a list of typed lines, from the start. A walk ends early where the story does.
    pub fn record<L: AsRef<str>>(analysis: &Analysis, walks: &[impl AsRef<[L]>]) -> Self {
        let mut recorder = Recorder::default();
        for walk in walks {
            let Some(mut game) = recorder.open(analysis) else { break };
            for line in walk.as_ref() {
                if game.waits() {
                    game.reply = recorder.turn(&mut game.session, Some(line.as_ref()));
                }
            }
        }
        recorder.finish()
    }

    /// Plays a few short games as a newcomer might, for a story that comes with no walk.
    pub fn guess(analysis: &Analysis) -> Self {
        let (mut recorder, mut player) = (Recorder::default(), Player::new(analysis));
        for _ in 0..GUESSED_GAMES {
            if let Some(opening) = recorder.open(analysis) {
                recorder.wander(opening, &mut player, GUESSED_TURNS, GUESS_BUDGET);
            }
            if recorder.spent >= GUESS_BUDGET {
                break;
            }
        }
        recorder.finish()
    }

    /// Adds the pages of short games from deeper in the story. The search takes a second or two.
    pub fn explore(&mut self, analysis: &Analysis) {
        let (mut recorder, mut player) = (Recorder::default(), Player::new(analysis));
        let Some(opening) = recorder.open(analysis).filter(Position::waits) else { return };
        let positions = explorer::explore(opening, &mut player);
        let step = positions.len().div_ceil(EXPLORED_GAMES);
        for position in positions.into_iter().step_by(step) {
            recorder.wander(position, &mut player, EXPLORED_TURNS, EXPLORED_BUDGET);
        }
        self.pages.append(&mut recorder.profile.pages);
    }

    /// The pages from `first` on that a turn reads on average, through a cache that has the `frames`
    /// used last. A page's first reading is left out, since that happens once in a game.
    pub fn reads_a_turn(&self, first: u16, frames: usize) -> u32 {
        let (mut recent, mut reads) = (Vec::new(), 0);
        for &page in self.pages.iter().flatten().filter(|&&page| page >= first) {
            if let Some(place) = recent.iter().rposition(|&other| other == page) {
                reads += usize::from(recent.len() - place > frames);
                recent.remove(place);
            }
            recent.push(page);
        }
        (reads / self.pages.len().max(1)) as u32
    }

    /// Up to `count` of `pages` that are worth reading ahead, each with a weight from
    /// 2 to 15. A page that only one turn needs may as well be read in that turn, unless all fit.
    ///
    /// One long wait is worse than several short ones, so a turn costs the sixth power of the
    /// pages that it lacks. Pages are given up one by one, each time the one that adds the least.
    pub fn likely_pages(&self, pages: Range<u16>, count: usize) -> Vec<(u16, u8)> {
        let mut readers: BTreeMap<_, _> = pages.clone().map(|page| (page, Vec::new())).collect();
        for (turn, read) in self.pages.iter().enumerate() {
            for &page in read.iter().filter(|page| pages.contains(page)) {
                readers.entry(page).or_default().push(turn);
            }
        }
        if pages.len() > count {
            readers.retain(|_, turns| turns.len() > 1);
        }
        let mut costs: BTreeMap<_, _> =
            readers.iter().map(|(&page, turns)| (page, turns.len() as u64)).collect();
        let (mut order, mut lacking) = (Vec::new(), vec![0_u64; self.pages.len()]);
        let one_more = |lacks: u64| (lacks + 1).pow(6) - lacks.pow(6);
        while let Some((&page, _)) = costs.iter().min_by_key(|(_, cost)| **cost) {
            costs.remove(&page);
            order.push(page);
            for &turn in &readers[&page] {
                let rise = one_more(lacking[turn] + 1) - one_more(lacking[turn]);
                lacking[turn] = (lacking[turn] + 1).min(MOST_LACKING);
                for &other in &self.pages[turn] {
                    costs.entry(other).and_modify(|cost| *cost += rise);
                }
            }
        }
        let kept = &order[order.len().saturating_sub(count)..];
        let weight = |rank: usize, page| match readers[&page].len() {
            0 => 2,
            _ => (4 + 12 * rank / kept.len()) as u8,
        };
        kept.iter().enumerate().map(|(rank, &page)| (page, weight(rank, page))).collect()
    }
}

#[derive(Default)]
struct Recorder {
    profile: Profile,
    instructions: HashMap<u32, u32>,
    pages_this_turn: BTreeSet<u16>,
    spent: u64,
}

impl Recorder {
    fn open(&mut self, analysis: &Analysis) -> Option<Position> {
        let story = Story::load(analysis.story).ok()?;
        let options = Options { columns: 40, undo_levels: 1, ..Options::default() };
        let mut session = Session::new(&story, options).with_budget(TURN_BUDGET);
        let reply = self.turn(&mut session, None);
        Some(Position { session, reply, mentioned: Vec::new() })
    }

    fn turn(&mut self, session: &mut Session, line: Option<&str>) -> Reply {
        let reply = session.exchange(line, Some(self));
        self.spent += reply.instructions;
        self.profile.turns += 1;
        self.profile.pages.push(Vec::from_iter(std::mem::take(&mut self.pages_this_turn)));
        reply
    }

    /// `budget` is for all the instructions that this recorder sees.
    fn wander(&mut self, mut game: Position, player: &mut Player, turns: usize, budget: u64) {
        for _ in 0..turns {
            if !game.waits() || self.spent >= budget {
                return;
            }
            let line = player.answer(&game.reply, &mut game.mentioned);
            game.reply = self.turn(&mut game.session, Some(&line));
        }
    }

    fn finish(self) -> Profile {
        Profile { instructions: self.instructions.into_iter().collect(), ..self.profile }
    }
}

impl Observer for Recorder {
    fn instruction(&mut self, machine: &Machine, address: u32) {
        let count = self.instructions.entry(address).or_default();
        *count = count.saturating_add(1);
        let Ok((code, data)) = machine.next_reads() else { return };
        for bytes in [Some(code), data].into_iter().flatten() {
            let pages = bytes.start / 256..bytes.end.div_ceil(256);
            self.pages_this_turn.extend(pages.map(|page| page as u16));
        }
    }
}
