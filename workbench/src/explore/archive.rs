//! What all climbs have found, and where the next one starts.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;

use super::board::{Board, Goal};
use super::known::Known;

/// A search that has the top score goes on for this many turns after its last discovery.
const QUIET_TURNS: u64 = 60_000;

#[derive(Debug, Clone)]
pub struct Record {
    pub goal: Goal,
    pub score: i16,
    pub trail: Vec<String>,
}

impl Record {
    /// A fault is shown best by a short trail, whatever it scores.
    pub fn merit(&self) -> i16 {
        if self.is_fault() { 0 } else { self.score }
    }

    pub fn is_fault(&self) -> bool {
        matches!(self.goal, Goal::Fault(_) | Goal::Endless)
    }

    pub fn beats(&self, other: &Self) -> bool {
        (self.merit(), other.trail.len()) > (other.merit(), self.trail.len())
    }
}

/// The best record for each goal.
#[derive(Debug, Default)]
pub struct Records(pub BTreeMap<Goal, Record>);

impl Records {
    pub fn offer(&mut self, record: Record) -> bool {
        let better = self.0.get(&record.goal).is_none_or(|old| record.beats(old));
        if better {
            self.0.insert(record.goal, record);
        }
        better
    }
}

pub struct Plan {
    pub start: Vec<String>,
    pub random: Rng,
    pub known: Known,
    /// How many climbs came before.
    pub number: u64,
    /// The climb ends as soon as it reaches one of these.
    pub enough: Vec<Goal>,
}

pub struct Harvest {
    pub records: Records,
    pub known: Known,
    /// Trails that led to something that no climb had met.
    pub frontier: Vec<Vec<String>>,
}

pub struct Archive {
    pub records: Records,
    pub known: Known,
    /// Those of the author's that no climb has started from yet.
    walks: VecDeque<Vec<String>>,
    /// With how often each has been started from.
    frontier: Vec<(Vec<String>, u32)>,
    climbs: u64,
    /// The count of turns at the last discovery.
    last_news: u64,
}

impl Archive {
    pub fn new(board: &Board, walks: &[Vec<String>]) -> Self {
        let (records, known, frontier) = (Records::default(), Known::new(board), Vec::new());
        Self {
            records,
            known,
            walks: walks.iter().cloned().collect(),
            frontier,
            climbs: 0,
            last_news: 0,
        }
    }

    pub fn plan(&mut self) -> Plan {
        let mut random = Rng::with_seed(self.climbs);
        if let Some(start) = self.walks.pop_front() {
            return Plan {
                start,
                random,
                known: self.known.clone(),
                number: 0,
                enough: Vec::new(),
            };
        }
        let best = self.records.0.values().filter(|record| !record.is_fault());
        let start = match (random.u8(..10), best.max_by_key(|record| record.score)) {
            (0..6, Some(Record { trail, .. })) if !trail.is_empty() => {
                trail[..random.usize(..=trail.len())].to_vec()
            }
            (0..9, _) if !self.frontier.is_empty() => {
                let drawn = (0..3).map(|_| random.usize(..self.frontier.len()));
                let rarest = drawn.min_by_key(|&index| self.frontier[index].1).unwrap_or(0);
                self.frontier[rarest].1 += 1;
                self.frontier[rarest].0.clone()
            }
            _ => Vec::new(),
        };
        self.climbs += 1;
        Plan {
            start,
            random,
            known: self.known.clone(),
            number: self.climbs - 1,
            enough: Vec::new(),
        }
    }

    /// Gives the records that might, once shortened, be the best of their goal.
    pub fn absorb(&mut self, harvest: Harvest, turns: u64) -> Vec<Record> {
        if !harvest.frontier.is_empty() {
            self.last_news = turns;
        }
        self.frontier.extend(harvest.frontier.into_iter().map(|trail| (trail, 0)));
        self.known.merge(harvest.known);
        let mut promising: Vec<_> = harvest.records.0.into_values().collect();
        promising.retain(|record| {
            self.offer(record.clone(), turns)
                || (!record.is_fault() && record.score == self.records.0[&record.goal].score)
        });
        let ended = self.ending_score();
        promising.retain(|record| record.goal != Goal::Points || Some(record.score) > ended);
        promising.sort_by_key(|record| -i32::from(record.score));
        promising
    }

    pub fn offer(&mut self, record: Record, turns: u64) -> bool {
        let better = self.records.offer(record);
        if better {
            self.last_news = turns;
        }
        better
    }

    pub fn ending_score(&self) -> Option<i16> {
        let endings =
            self.records.0.values().filter(|record| matches!(record.goal, Goal::Ending(_)));
        endings.map(|record| record.score).max()
    }

    /// Whether the story is won and the search has long found nothing new, or play cannot start.
    pub fn is_exhausted(&self, board: &Board, turns: u64) -> bool {
        let is_won =
            self.ending_score().is_some_and(|score| i32::from(score) >= board.play.max_score);
        let stops_at_once =
            |record: &Record| record.goal != Goal::Points && record.trail.is_empty();
        (is_won && turns.saturating_sub(self.last_news) > QUIET_TURNS.max(self.last_news))
            || self.records.0.values().any(stops_at_once)
    }
}
