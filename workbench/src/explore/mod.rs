//! Plays a story by itself, to find an ending, the points that it can earn, and faults.
//!
//! ```text
//! Archive -- a trail to start from --> Climb -- its best trails --> shorten --> Archive
//! ```
//!
//! A climb goes greedily from one new thing to the next, and so may spoil its game. Shortening its
//! trail drops whatever earned nothing, the mistakes too, and later climbs start from there.
//! The author's walks are the first trails. Once one wins, `dead_ends` tries to spoil it.

mod archive;
mod board;
mod climb;
mod commands;
mod dead_ends;
mod known;
mod report;
mod shorten;
mod verdict;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use self::archive::Archive;
use self::board::{Board, Goal};
use self::climb::Climb;
pub use self::dead_ends::{DeadEnd, DeadEnds};
pub use self::report::{Ending, Findings, FoundFault};
use self::verdict::Verdict;
use crate::Subject;

/// The share of the budget after which no climb goes on, so that the last can be shortened.
const CLIMBING_SHARE: f64 = 0.92;
/// The share after which a search that has won makes way for the search for dead ends.
const WINNING_SHARE: f64 = 0.6;
/// For each of the final trails.
const POLISHING: Limits = Limits { time: Duration::MAX, turns: 20_000, threads: 1 };

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub turns: u64,
    /// With one, the same number of turns gives the same findings.
    pub threads: usize,
}

struct Budget {
    limits: Limits,
    start: Instant,
    turns: AtomicU64,
    satisfied: AtomicBool,
}

impl Budget {
    fn new(limits: Limits) -> Self {
        Self { limits, start: Instant::now(), turns: 0.into(), satisfied: false.into() }
    }

    /// Counts a turn, unless this share of the budget is spent.
    fn spend(&self, share: f64) -> bool {
        let allowed = self.allows(share);
        self.turns.fetch_add(allowed.into(), Relaxed);
        allowed
    }

    fn allows(&self, share: f64) -> bool {
        !self.satisfied.load(Relaxed)
            && (self.turns() as f64) < self.limits.turns as f64 * share
            && self.start.elapsed().as_secs_f64() < self.limits.time.as_secs_f64() * share
    }

    fn turns(&self) -> u64 {
        self.turns.load(Relaxed)
    }
}

/// `walks` holds the commands of each of the author's. Gives `None` if the story does not use
/// Cosmos, whose verbs and scope the search relies on.
pub fn explore(subject: &Subject, walks: &[Vec<String>], limits: Limits) -> Option<Findings> {
    let mut board = Board::new(subject)?;
    walks.iter().for_each(|walk| board.learn(walk));
    let budget = Budget::new(limits);
    let archive = Mutex::new(Archive::new(&board, walks));
    on_threads(limits.threads, || work(&board, &budget, &archive));
    let mut archive = lock(&archive);
    finish(&board, &mut archive);
    budget.satisfied.store(false, Relaxed);
    let endings = verdict::ranked(&board, &archive.records);
    let win = endings.first().filter(|(verdict, _)| *verdict != Verdict::Loss);
    let dead_ends = win.map(|(_, win)| {
        board.learn(&win.trail);
        dead_ends::along(&board, &budget, win, &endings)
    });
    Some(Findings::of(&board, &archive, dead_ends, budget.turns(), budget.start.elapsed()))
}

fn on_threads(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        // A thread that cannot be started only makes the search slower.
        for _ in 1..threads {
            let _ = std::thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}

/// Polishes the trails that will be shown. A shortened trail may reach what no climb did, so each
/// is watched once more.
fn finish(board: &Board, archive: &mut Archive) {
    let top = archive.ending_score();
    let records: Vec<_> = archive.records.0.values().cloned().collect();
    for mut record in records.into_iter().filter(|record| record.goal != Goal::Endless) {
        if record.goal != Goal::Points || Some(record.score) > top {
            record = shorten::polish(board, &Budget::new(POLISHING), record);
        }
        let mut session = board.new_game();
        archive.known.watch(board, &mut session, None);
        for command in &record.trail {
            archive.known.watch(board, &mut session, Some(command));
        }
        if archive.records.0.get(&record.goal).is_none_or(|old| !old.beats(&record)) {
            archive.records.0.insert(record.goal, record);
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work(board: &Board, budget: &Budget, archive: &Mutex<Archive>) {
    let mut share = CLIMBING_SHARE;
    while budget.spend(share) {
        let plan = lock(archive).plan();
        let harvest = Climb::run(board, budget, share, plan);
        let promising = lock(archive).absorb(harvest, budget.turns());
        for record in promising {
            let record = shorten::shorten(board, budget, record);
            lock(archive).offer(record, budget.turns());
        }
        let archive = lock(archive);
        let wins = |record| Verdict::of_record(board, record).is_some_and(|it| it != Verdict::Loss);
        if share > WINNING_SHARE && archive.records.0.values().any(wins) {
            share = WINNING_SHARE;
        }
        budget.satisfied.fetch_or(archive.is_exhausted(board, budget.turns()), Relaxed);
    }
}
