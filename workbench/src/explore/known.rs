//! What the search has met so far.

use arcc_zmachine::{End, Machine, Observer, Session};
use rustc_hash::FxHashSet;

use super::board::{Board, Sign};

#[derive(Debug, Clone, Default)]
pub struct Known {
    /// For each site of the probes.
    pub sites: Vec<bool>,
    pub signs: FxHashSet<Sign>,
    /// The rooms and things that have paid, if they are scored.
    pub paid: FxHashSet<u16>,
    pub rooms: FxHashSet<u16>,
}

pub struct Turn {
    pub end: End,
    /// The sites that ran.
    pub sites: Vec<usize>,
    /// Whether one of them had never run.
    pub is_news: bool,
}

struct Sites<'a> {
    board: &'a Board<'a>,
    hit: Vec<usize>,
}

impl Known {
    pub fn new(board: &Board) -> Self {
        Self { sites: vec![false; board.probes.sites.len()], ..Self::default() }
    }

    /// Plays a command, or the opening, and notes what it reaches.
    pub fn watch(&mut self, board: &Board, session: &mut Session, command: Option<&str>) -> Turn {
        let score = board.score(session.machine());
        let mut observer = Sites { board, hit: Vec::new() };
        let end = session.exchange(command, Some(&mut observer)).end;
        let (machine, mut sites) = (session.machine(), observer.hit);
        sites.sort_unstable();
        sites.dedup();
        let is_news = sites.iter().any(|&site| !self.sites[site]);
        sites.iter().for_each(|&site| self.sites[site] = true);
        self.rooms.insert(board.here(machine));
        if board.score(machine) > score {
            let has = |object, attribute| board.has(machine, object, attribute) == Some(true);
            let objects = board.things().map(|(object, _)| object);
            self.paid.extend(objects.filter(|&each| has(each, "moved") || has(each, "visited")));
            // A room that ends the story as it is described never becomes `visited`.
            self.paid.insert(board.here(machine));
        }
        Turn { end, sites, is_news }
    }

    pub fn merge(&mut self, other: Self) {
        self.signs.extend(other.signs);
        self.rooms.extend(other.rooms);
        self.paid.extend(other.paid);
        self.sites.iter_mut().zip(other.sites).for_each(|(old, new)| *old |= new);
    }
}

impl Observer for Sites<'_> {
    fn instruction(&mut self, _: &Machine, address: u32) {
        if let Some(site) = self.board.probes.at(address)
            && self.hit.last() != Some(&site)
        {
            self.hit.push(site);
        }
    }

    fn call(&mut self, machine: &Machine, routine: u32) {
        self.instruction(machine, routine);
    }
}
