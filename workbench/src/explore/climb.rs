//! One game, played from each new thing to the nearest next one.
//!
//! Each stride is a breadth-first search that keeps a state only if it shows a sign that the
//! search has not seen, or has not seen in that room. This is the novelty pruning of width-based
//! planners: it bounds the states by the signs, and not by their combinations.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use arcc_zmachine::{Machine, Session};
use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Budget;
use super::archive::{Harvest, Plan, Record, Records};
use super::board::{Board, Goal, Role, Sign, Stage};
use super::commands::Scene;

/// A counter that ticks by itself is new each time, so only so many of its values count.
const MOST_VALUES: usize = 10;
/// Turns to wait for a timer: where the stride starts, and in each other room.
const WAITS: [usize; 2] = [30, 10];
const GUESSES_WHEN_STUCK: usize = 400;

#[derive(Clone)]
struct State {
    session: Session,
    stage: Stage,
    /// Since the stride's start.
    commands: Vec<String>,
    effects: Vec<Sign>,
}

/// When a stride would go to a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
    /// It cannot be taken back: something is destroyed, or a larger award is shut out.
    Last,
    /// It gives up something held or achieved.
    Later,
    Now,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    appeal: Appeal,
    points: i16,
    /// There may be no way back, so what can be done in a room is done before leaving it.
    stays: bool,
    signs: usize,
}

#[derive(Default)]
struct Stride {
    seen: Tally,
    seen_in_room: FxHashSet<(u16, Sign)>,
    novel: VecDeque<State>,
    novel_in_room: VecDeque<State>,
    /// The best state that has something new for this game.
    best: Option<(Rank, State)>,
    turns: u64,
}

/// A set of signs that takes only `MOST_VALUES` for one variable.
#[derive(Default)]
struct Tally {
    signs: FxHashSet<Sign>,
    values: FxHashMap<u32, usize>,
}

pub struct Climb<'a> {
    board: &'a Board<'a>,
    budget: &'a Budget,
    /// The share of the budget at which it stops.
    share: f64,
    harvest: Harvest,
    random: Rng,
    trail: Vec<String>,
    achieved: Tally,
    /// The way to each thing that was new to the whole search when it was met.
    passed_over: FxHashMap<Sign, Vec<String>>,
    /// Out of 256, the share of new things that this climb puts off, so that climbs differ.
    reluctance: u8,
    salt: u64,
    guesses: usize,
    /// The turns that each later phase of a stride may take.
    patience: u64,
    enough: Vec<Goal>,
    stopped: bool,
}

impl<'a> Climb<'a> {
    pub fn run(board: &'a Board<'a>, budget: &'a Budget, share: f64, plan: Plan) -> Harvest {
        let Plan { start, mut random, known, number, enough } = plan;
        // The first climbs are quick and plain, to have a result early.
        let mut vary = |choices: usize| random.usize(..choices.min(1 + number as usize / 2));
        let mut climb = Self {
            board,
            budget,
            share,
            harvest: Harvest { records: Records::default(), known, frontier: Vec::new() },
            trail: Vec::new(),
            achieved: Tally::default(),
            passed_over: FxHashMap::default(),
            reluctance: [0, 24, 0, 80][vary(4)],
            guesses: [6, 6, 30, 150][vary(4)],
            patience: 2000 << vary(5),
            salt: random.u64(..),
            random,
            enough,
            stopped: false,
        };
        climb.play(&start);
        let Self { mut harvest, mut passed_over, .. } = climb;
        passed_over.retain(|sign, _| !harvest.known.signs.contains(sign));
        harvest.frontier.extend(passed_over.into_values());
        harvest
    }

    fn play(&mut self, start: &[String]) -> Option<()> {
        let (commands, effects) = Default::default();
        let mut state =
            State { session: self.board.new_game(), stage: Stage::Command, commands, effects };
        for command in [None].into_iter().chain(start.iter().map(|command| Some(command.as_str())))
        {
            let next = self.attempt(&state, command)?.0;
            state = self.advance(&state, next);
        }
        loop {
            let next = self.stride(&state)?;
            state = self.advance(&state, next);
        }
    }

    fn advance(&mut self, from: &State, mut to: State) -> State {
        self.trail.append(&mut to.commands);
        let mut signs = self.board.changes(from.session.machine(), to.session.machine());
        signs.append(&mut to.effects);
        let mut is_news = false;
        for sign in signs {
            is_news |=
                self.achieved.insert(self.board, sign) && self.harvest.known.signs.insert(sign);
        }
        self.harvest.frontier.extend(is_news.then(|| self.trail.clone()));
        self.record(Goal::Points, &to);
        to
    }

    fn record(&mut self, goal: Goal, state: &State) {
        let trail = [&self.trail[..], &state.commands].concat();
        let score = self.board.score(state.session.machine());
        self.harvest.records.offer(Record { goal, score, trail });
    }

    /// Plays a command from `state`. Gives the new state and the effects that ran, unless the game
    /// or the budget has ended.
    fn attempt(&mut self, state: &State, command: Option<&str>) -> Option<(State, Vec<usize>)> {
        self.stopped |= !self.budget.spend(self.share);
        if self.stopped {
            return None;
        }
        let board = self.board;
        let mut next = state.clone();
        let mut turn = self.harvest.known.watch(board, &mut next.session, command);
        next.stage = board.stage(next.session.machine(), turn.end);
        next.commands.extend(command.map(str::to_owned));
        self.harvest
            .frontier
            .extend(turn.is_news.then(|| [&self.trail[..], &state.commands].concat()));
        if let Stage::Over(goal) = next.stage {
            if goal != Goal::Quit {
                self.record(goal, &next);
            }
            // Other commands would most likely run on as long.
            self.stopped |= goal == Goal::Endless;
            self.stopped |= self.enough.contains(&goal);
            return None;
        }
        turn.sites.retain(|&site| board.is_effect[site]);
        for effect in turn.sites.iter().map(|&site| Sign::Effect(site)) {
            if !next.effects.contains(&effect) {
                next.effects.push(effect);
            }
        }
        Some((next, turn.sites))
    }

    /// Searches from `root` for something new, trying the cheap and the harmless first.
    fn stride(&mut self, root: &State) -> Option<State> {
        let mut stride = Stride::default();
        stride.file(self.board, root, root);
        let mut visited = Vec::new();
        while !self.has(&stride, Appeal::Now)
            && let Some(state) = stride.novel.pop_front()
        {
            self.expand(&mut stride, root, &state, self.guesses);
            visited.push(state);
        }
        let mut rooms = FxHashSet::default();
        visited.retain(|state| state.stage == Stage::Command);
        for state in
            visited.iter().filter(|state| rooms.insert(self.board.here(state.session.machine())))
        {
            if !self.has(&stride, Appeal::Later) {
                self.wait(&mut stride, root, state, WAITS[usize::from(!state.commands.is_empty())]);
            }
        }
        self.widen(&mut stride, root);
        let longest = self.board.play.longest_wait + 2;
        if !self.has(&stride, Appeal::Later) && root.stage == Stage::Command && longest > WAITS[0] {
            self.wait(&mut stride, root, root, longest);
        }
        let limit = stride.turns + self.patience;
        self.random.shuffle(&mut visited);
        for state in &visited {
            if !self.has(&stride, Appeal::Last) && stride.turns < limit {
                self.expand(&mut stride, root, state, GUESSES_WHEN_STUCK);
            }
        }
        if !self.has(&stride, Appeal::Last) {
            self.widen(&mut stride, root);
        }
        stride.best.map(|(_, state)| state)
    }

    /// Whether the stride can end.
    fn has(&self, stride: &Stride, appeal: Appeal) -> bool {
        self.stopped || stride.best.as_ref().is_some_and(|(rank, _)| rank.appeal >= appeal)
    }

    /// Goes on to the states that are new only for their room, such as a lamp lit in the cellar.
    fn widen(&mut self, stride: &mut Stride, root: &State) {
        let limit = stride.turns + self.patience;
        while !self.has(stride, Appeal::Later)
            && stride.turns < limit
            && let Some(state) =
                stride.novel.pop_front().or_else(|| stride.novel_in_room.pop_front())
        {
            self.expand(stride, root, &state, 0);
        }
    }

    fn expand(&mut self, stride: &mut Stride, root: &State, state: &State, guesses: usize) {
        let scene = Scene::new(self.board, state.session.machine());
        for command in scene.commands(state.stage, guesses, &mut self.random) {
            self.consider(stride, root, state, &command);
        }
    }

    fn wait(
        &mut self,
        stride: &mut Stride,
        root: &State,
        state: &State,
        turns: usize,
    ) -> Option<()> {
        let command = Scene::wait(self.board)?;
        let mut state = state.clone();
        for _ in 0..turns {
            state = self.consider(stride, root, &state, &command)?;
            if state.stage != Stage::Command || self.has(stride, Appeal::Later) {
                break;
            }
        }
        Some(())
    }

    fn consider(
        &mut self,
        stride: &mut Stride,
        root: &State,
        state: &State,
        command: &str,
    ) -> Option<State> {
        stride.turns += 1;
        let (next, effects) = self.attempt(state, Some(command))?;
        let (rank, sign) =
            self.rank(state.session.machine(), next.session.machine(), &effects).unzip();
        if let Some(sign) = sign.filter(|sign| !self.harvest.known.signs.contains(sign)) {
            self.passed_over
                .entry(sign)
                .or_insert_with(|| [&self.trail[..], &next.commands].concat());
        }
        if let Some(rank) =
            rank.filter(|rank| stride.best.as_ref().is_none_or(|(best, _)| rank > best))
        {
            stride.best = Some((rank, next.clone()));
        }
        // To go on from a step that is put off would be to take it.
        if rank.is_none_or(|rank| rank.appeal == Appeal::Now) {
            stride.file(self.board, root, &next);
        }
        Some(next)
    }

    /// `None` if the turn brought nothing that this game has not had.
    fn rank(&self, before: &Machine, after: &Machine, effects: &[usize]) -> Option<(Rank, Sign)> {
        let board = self.board;
        let mut appeal = Appeal::Now;
        let mut new: Vec<_> = effects.iter().map(|&site| Sign::Effect(site)).collect();
        for sign in board.changes(before, after) {
            let (Sign::Word { cell, .. } | Sign::Bit { cell, .. }) = sign else { continue };
            match (board.cells[cell as usize].role, sign) {
                (Role::Parent { object }, Sign::Word { value, .. })
                    if value != board.player(after) =>
                {
                    if value == 0 {
                        appeal = Appeal::Last;
                    } else if before.objects().parent(object) == Ok(board.player(before)) {
                        appeal = appeal.min(Appeal::Later);
                    }
                    // Things can be put anywhere, so that alone is nothing new.
                    let matters =
                        !effects.is_empty() || board.play.placements.contains(&(object, value));
                    new.extend(matters.then_some(sign));
                }
                (Role::Attributes, _) if board.is_initial(sign) => {
                    appeal = appeal.min(Appeal::Later)
                }
                _ => new.push(sign),
            }
        }
        new.retain(|&sign| self.achieved.lacks(board, sign) && !board.is_initial(sign));
        let points = board.score(after).saturating_sub(board.score(before));
        if effects.iter().any(|&site| board.is_lesser_award[site]) || points < 0 {
            appeal = Appeal::Last;
        } else if points > 0 {
            appeal = Appeal::Now;
        }
        if FxBuildHasher.hash_one((self.salt, new.first()?)).to_be_bytes()[1] < self.reluctance {
            appeal = appeal.min(Appeal::Later);
        }
        Some((
            Rank {
                appeal,
                points,
                stays: board.here(before) == board.here(after),
                signs: new.len(),
            },
            new[0],
        ))
    }
}

impl Stride {
    /// Queues a state if it is novel.
    fn file(&mut self, board: &Board, root: &State, state: &State) {
        let machine = state.session.machine();
        let (here, mut signs) =
            (board.here(machine), board.changes(root.session.machine(), machine));
        signs.extend(state.effects.iter().copied().chain([board.question(machine, state.stage)]));
        let (mut novel, mut novel_in_room) = (false, false);
        for sign in signs {
            novel |= self.seen.insert(board, sign);
            novel_in_room |=
                self.seen.signs.contains(&sign) && self.seen_in_room.insert((here, sign));
        }
        // Letting go of a thing seldom leads anywhere, and there are very many ways to do it.
        let held = |machine: &Machine| machine.objects().children(board.player(machine)).count();
        if novel && held(machine) >= held(root.session.machine()) {
            self.novel.push_back(state.clone());
        } else if novel_in_room {
            self.novel_in_room.push_back(state.clone());
        }
    }
}

impl Tally {
    fn counter(board: &Board, sign: Sign) -> Option<u32> {
        match sign {
            Sign::Word { cell, .. } if board.cells[cell as usize].role == Role::Value => Some(cell),
            _ => None,
        }
    }

    fn lacks(&self, board: &Board, sign: Sign) -> bool {
        let values = Self::counter(board, sign).and_then(|cell| self.values.get(&cell));
        !self.signs.contains(&sign) && values.is_none_or(|&values| values < MOST_VALUES)
    }

    fn insert(&mut self, board: &Board, sign: Sign) -> bool {
        let lacked = self.lacks(board, sign) && self.signs.insert(sign);
        if let Some(cell) = Self::counter(board, sign).filter(|_| lacked) {
            *self.values.entry(cell).or_default() += 1;
        }
        lacked
    }
}
