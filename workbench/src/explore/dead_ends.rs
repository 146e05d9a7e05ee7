//! Looks for commands that leave a game unwinnable.
//!
//! From each state of a winning trail, each command that does something new is typed, and a way to
//! win is then sought by ever dearer means: an undoing command, the rest of the trail, a way back
//! onto the trail, and last whole climbs. A command is reported only if they all come to an end.
//!
//! As a control, the same search must be able to win after a WAIT in that place, so that neither a
//! tight timer nor a weak search is taken for a dead end.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arcc_zmachine::{Machine, Session};
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::archive::{Plan, Record};
use super::board::{Board, Goal, Role, Sign, Stage};
use super::climb::Climb;
use super::commands::Scene;
use super::known::Known;
use super::verdict::Verdict;
use super::{Budget, lock, on_threads};

/// How many states are looked at for a way back onto the trail.
const DETOUR_STATES: usize = 40;
/// The numbers of the climbs that must all fail. Each plays in another style.
const CLIMBS: [u64; 3] = [0, 9, 14];

#[derive(Debug, Clone, Default)]
pub struct DeadEnds {
    /// In the order of play.
    pub found: Vec<DeadEnd>,
    pub tried: usize,
    /// Those that were left when the budget ran out.
    pub untried: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DeadEnd {
    /// The start of the winning trail.
    pub before: Vec<String>,
    pub command: String,
}

/// A command off the trail.
struct Lapse {
    /// How much of the trail comes before it.
    at: usize,
    command: String,
    /// The dearest to recover from come first: a thing destroyed, then the author's code.
    order: u8,
}

#[derive(Clone)]
struct State {
    session: Session,
    stage: Stage,
}

struct Search<'a> {
    board: &'a Board<'a>,
    budget: &'a Budget,
    win: &'a Record,
    /// The known endings that count as winning.
    goals: Vec<Goal>,
    /// Before each command of the trail.
    states: Vec<State>,
}

/// Stands for a search that could not go on.
struct OutOfBudget;

type Searched<T> = Result<T, OutOfBudget>;

pub fn along(
    board: &Board,
    budget: &Budget,
    win: &Record,
    endings: &[(Verdict, Record)],
) -> DeadEnds {
    let mut search = Search { board, budget, win, goals: Vec::new(), states: Vec::new() };
    search.goals =
        endings.iter().filter(|(_, it)| search.wins(it)).map(|(_, it)| it.goal).collect();
    let (mut session, opening) = board.replay(&[]);
    let mut end = opening.end;
    for command in &win.trail {
        search
            .states
            .push(State { session: session.clone(), stage: board.stage(session.machine(), end) });
        end = session.send(command).end;
    }
    let mut lapses = Vec::new();
    let is_whole = search.gather(&mut lapses).is_ok();
    lapses.sort_by_key(|lapse| lapse.order);
    // The cheap means are tried on all first, so that one hard case cannot take the whole budget.
    let all: Vec<_> = lapses.iter().collect();
    let quick = search.judge(&all, |lapse| search.rejoins_after(lapse.at, &lapse.command));
    let mut hard: Vec<_> =
        quick.iter().filter(|(_, rejoins)| !rejoins).map(|(lapse, _)| *lapse).collect();
    hard.sort_by_key(|lapse| (lapse.order, lapse.at));
    let mut outcomes = search.judge(&hard, |lapse| search.is_fatal(lapse));
    let tried = quick.len() - hard.len() + outcomes.len();
    outcomes.sort_by_key(|(lapse, _)| (lapse.at, &lapse.command));
    let mut seen = FxHashSet::default();
    outcomes.retain(|(lapse, is_fatal)| *is_fatal && seen.insert(&lapse.command));
    let found = outcomes.iter().map(|(Lapse { at, command, .. }, _)| DeadEnd {
        before: win.trail[..*at].to_vec(),
        command: command.clone(),
    });
    DeadEnds {
        found: found.collect(),
        tried,
        untried: lapses.len() - tried + usize::from(!is_whole),
    }
}

impl Search<'_> {
    /// Gives the answer for each lapse that the budget reaches.
    fn judge<'l>(
        &self,
        lapses: &[&'l Lapse],
        test: impl Fn(&Lapse) -> Searched<bool> + Sync,
    ) -> Vec<(&'l Lapse, bool)> {
        let (next, answers) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        on_threads(self.budget.limits.threads, || {
            while let Some(&lapse) = lapses.get(next.fetch_add(1, Relaxed))
                && let Ok(answer) = test(lapse)
            {
                lock(&answers).push((lapse, answer));
            }
        });
        std::mem::take(&mut lock(&answers))
    }

    fn step(&self, state: &State, command: &str) -> Searched<State> {
        self.budget.spend(1.0).then_some(()).ok_or(OutOfBudget)?;
        let mut session = state.session.clone();
        let end = session.send(command).end;
        Ok(State { stage: self.board.stage(session.machine(), end), session })
    }

    /// The state after a command, and all that it did.
    fn observe(
        &self,
        known: &mut Known,
        state: &State,
        command: &str,
    ) -> Searched<(State, Vec<Sign>)> {
        self.budget.spend(1.0).then_some(()).ok_or(OutOfBudget)?;
        let (board, mut session) = (self.board, state.session.clone());
        let turn = known.watch(board, &mut session, Some(command));
        let mut signs = board.changes(state.session.machine(), session.machine());
        signs
            .extend(turn.sites.into_iter().filter(|&site| board.is_effect[site]).map(Sign::Effect));
        Ok((State { stage: board.stage(session.machine(), turn.end), session }, signs))
    }

    fn commands(&self, state: &State) -> Vec<String> {
        Scene::new(self.board, state.session.machine()).commands(
            state.stage,
            0,
            &mut Rng::with_seed(0),
        )
    }

    /// Each way to change the world is kept where it first arises, which is most often the worst.
    fn gather(&self, lapses: &mut Vec<Lapse>) -> Searched<()> {
        let (board, mut seen) = (self.board, FxHashSet::default());
        let (mut known, wait) = (Known::new(board), Scene::wait(board));
        for (at, state) in self.states.iter().enumerate() {
            let machine = state.session.machine();
            let (mut commands, mut by_itself) = (self.commands(state), Vec::new());
            if let (Stage::Command, Some(wait)) = (state.stage, &wait) {
                commands.extend(Scene::new(board, machine).mischief());
                by_itself = self.observe(&mut known, state, wait)?.1;
            }
            commands.sort_by_key(String::len);
            let on_trail = self.observe(&mut known, state, &self.win.trail[at])?.1;
            for command in commands {
                let (next, mut signs) = self.observe(&mut known, state, &command)?;
                // An ending is plain to the player, who can undo it.
                if matches!(next.stage, Stage::Over(_)) || signs == on_trail {
                    continue;
                }
                signs.retain(|sign| !by_itself.contains(sign));
                if let Some(order) = self.danger(machine, &signs)
                    && seen.insert((board.here(machine), signs))
                    && (order < 2 || !self.is_undone(&mut known, state, &next, &by_itself)?)
                {
                    lapses.push(Lapse { at, command, order });
                }
            }
        }
        Ok(())
    }

    /// `None` if the library only took, opened or the like, which shuts no way.
    fn danger(&self, before: &Machine, signs: &[Sign]) -> Option<u8> {
        let of_sign = |sign: &Sign| match *sign {
            Sign::Word { cell, value } => match self.board.cells[cell as usize].role {
                Role::Parent { .. } if value == 0 => Some(0),
                Role::Parent { object }
                    if before.objects().parent(object) == Ok(self.board.player(before)) =>
                {
                    Some(2)
                }
                Role::Room => Some(2),
                _ => None,
            },
            Sign::Effect(_) => Some(1),
            Sign::Bit { .. } | Sign::Question(_) => None,
        };
        signs.iter().filter_map(of_sign).min()
    }

    /// Whether one command puts everything back in its place, with none of the author's code.
    fn is_undone(
        &self,
        known: &mut Known,
        before: &State,
        after: &State,
        by_itself: &[Sign],
    ) -> Searched<bool> {
        let is_place = |sign: &Sign| matches!(*sign, Sign::Word { cell, .. } if self.board.cells[cell as usize].role != Role::Value);
        for command in self.commands(after) {
            let (back, signs) = self.observe(known, after, &command)?;
            let is_new_effect =
                |sign: &Sign| matches!(sign, Sign::Effect(_)) && !by_itself.contains(sign);
            let differences = self.board.changes(before.session.machine(), back.session.machine());
            if back.stage == Stage::Command
                && !signs.iter().any(is_new_effect)
                && !differences.iter().any(is_place)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_fatal(&self, lapse: &Lapse) -> Searched<bool> {
        // If to wait there loses too, then the command is not to blame, or the search is too weak.
        let control =
            Scene::wait(self.board).filter(|_| self.states[lapse.at].stage == Stage::Command);
        let recovers = |wait: String| {
            Ok(self.rejoins_after(lapse.at, &wait)? || self.climbs_after(lapse.at, &wait)?)
        };
        Ok(!self.climbs_after(lapse.at, &lapse.command)? && control.map_or(Ok(true), recovers)?)
    }

    fn rejoins_after(&self, at: usize, command: &str) -> Searched<bool> {
        self.rejoins(at, self.step(&self.states[at], command)?)
    }

    fn climbs_after(&self, at: usize, command: &str) -> Searched<bool> {
        let start = [&self.win.trail[..at], &[command.to_owned()]].concat();
        for number in CLIMBS {
            let (random, known) = (Rng::with_seed(number), Known::new(self.board));
            let plan =
                Plan { start: start.clone(), random, known, number, enough: self.goals.clone() };
            let records = Climb::run(self.board, self.budget, 1.0, plan).records;
            if records.0.values().any(|record| self.wins(record)) {
                return Ok(true);
            }
            self.budget.allows(1.0).then_some(()).ok_or(OutOfBudget)?;
        }
        Ok(false)
    }

    fn wins(&self, record: &Record) -> bool {
        record.goal == self.win.goal
            || Verdict::of_record(self.board, record).is_some_and(|verdict| {
                verdict == Verdict::Win
                    || (verdict == Verdict::Unclear && record.score >= self.win.score.max(1))
            })
    }

    /// Searches the nearest states for one from which the rest of the trail wins.
    fn rejoins(&self, at: usize, start: State) -> Searched<bool> {
        let (board, origin) = (self.board, start.session.machine().clone());
        let (mut queue, mut seen) = (VecDeque::from([start]), FxHashSet::default());
        for _ in 0..DETOUR_STATES {
            let Some(state) = queue.pop_front() else { break };
            let is_alike = |&index: &usize| {
                let other = &self.states[index];
                other.stage == state.stage
                    && board.here(other.session.machine()) == board.here(state.session.machine())
            };
            let (ahead, behind) = ((at..self.states.len()).find(is_alike), (0..at).rfind(is_alike));
            for index in ahead.into_iter().chain(behind) {
                if self.finishes(state.clone(), index)? {
                    return Ok(true);
                }
            }
            for command in self.commands(&state) {
                let next = self.step(&state, &command)?;
                let mut signs = board.changes(&origin, next.session.machine());
                signs.push(board.question(next.session.machine(), next.stage));
                let news = signs.into_iter().filter(|&sign| seen.insert(sign)).count();
                if news > 0 && !matches!(next.stage, Stage::Over(_)) {
                    queue.push_back(next);
                }
            }
        }
        Ok(false)
    }

    /// Types the trail from `index` on, as long as it leads through the same rooms.
    fn finishes(&self, mut state: State, index: usize) -> Searched<bool> {
        for (command, expected) in self.win.trail.iter().zip(&self.states).skip(index) {
            if self.board.here(state.session.machine())
                != self.board.here(expected.session.machine())
            {
                break;
            }
            state = self.step(&state, command)?;
            if let Stage::Over(goal) = state.stage {
                return Ok(self.goals.contains(&goal));
            }
        }
        Ok(false)
    }
}
