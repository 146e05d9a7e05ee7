//! Where a story spends its time in play, as the reference interpreter sees it.

use std::collections::BTreeMap;

use crate::explorer::{self, Position};
use crate::player::Player;
use crate::recorder::Recorder;
use crate::{Analysis, Part};

const ENOUGH_TURNS: u32 = 100;
const GUESSED_GAMES: u64 = 5;
const GUESSED_TURNS: usize = 60;
const GUESS_BUDGET: u64 = 500_000;
const EXPLORED_GAMES: u64 = 150;
const GAMES_FROM_A_POSITION: usize = 8;
const EXPLORED_TURNS: usize = 16;
const EXPLORED_BUDGET: u64 = 16_000_000;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Profile {
    /// How often each instruction ran, by its address.
    pub instructions: BTreeMap<u32, u32>,
    /// For each turn, the 256-byte pages of the story that it read. Each has the bytes of the
    /// instructions, routine headers and elements of tables that it used, or is whole.
    pub pages: Vec<BTreeMap<u16, Part>>,
    /// The number of replies in which instructions were counted, each opening among them.
    pub turns: u32,
}

impl Profile {
    /// Plays each walk, a list of typed lines, from the start. A walk ends early where the story does.
    pub fn record<L: AsRef<str>>(analysis: &Analysis, walks: &[impl AsRef<[L]>]) -> Self {
        let mut recorder = Recorder::new(analysis);
        for walk in walks {
            let Some(mut game) = recorder.open() else { break };
            for line in walk.as_ref() {
                if game.waits() {
                    game.reply = recorder.turn(&mut game.session, Some(line.as_ref()));
                }
            }
        }
        recorder.finish()
    }

    /// Plays a few short games as a newcomer might, for a story that comes with no walk.
    pub fn guess<'a>(analysis: &'a Analysis) -> &'a Self {
        analysis.guessed.get_or_init(|| guess(analysis))
    }

    /// Whether its walks are too short to tell which pages a game needs.
    pub fn is_short(&self) -> bool {
        self.turns < ENOUGH_TURNS
    }

    pub fn instructions_a_turn(&self) -> u32 {
        let all: u64 = self.instructions.values().copied().map(u64::from).sum();
        (all / u64::from(self.turns.max(1))) as u32
    }

    /// Adds the pages of short games from deeper in the story. The search takes a second or two.
    pub fn explore(&mut self, analysis: &Analysis) {
        self.pages.extend_from_slice(&analysis.explored.get_or_init(|| explore(analysis)).pages);
    }
}

fn guess(analysis: &Analysis) -> Profile {
    let (mut recorder, mut player) = (Recorder::new(analysis), Player::new(analysis));
    for _ in 0..GUESSED_GAMES {
        if let Some(opening) = recorder.open() {
            recorder.wander(opening, &mut player, GUESSED_TURNS, GUESS_BUDGET);
        }
        if recorder.spent >= GUESS_BUDGET {
            break;
        }
    }
    recorder.finish()
}

fn explore(analysis: &Analysis) -> Profile {
    let (mut recorder, mut player) = (Recorder::new(analysis), Player::new(analysis));
    let Some(opening) = recorder.open().filter(Position::waits) else { return Profile::default() };
    let positions = explorer::explore(opening, &mut player, &mut recorder);
    // Where turns are dear there are fewer games, but still from all depths.
    let a_game = EXPLORED_TURNS as u64 * u64::from(Profile::guess(analysis).instructions_a_turn());
    let games = (EXPLORED_BUDGET / a_game.max(1)).clamp(1, EXPLORED_GAMES) as usize;
    let games = games.min(GAMES_FROM_A_POSITION * positions.len());
    for game in 0..games {
        let position = positions[game * positions.len() / games].clone();
        recorder.wander(position, &mut player, EXPLORED_TURNS, EXPLORED_BUDGET);
    }
    recorder.finish()
}
