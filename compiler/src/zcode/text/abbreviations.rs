//! Chooses the abbreviations that make this story's text smallest.
//!
//! For every position the search keeps the optimal parse of its string up to there and from there
//! on. What a new abbreviation would save at one place is then a subtraction, with all overlaps
//! accounted for. It chooses greedily, then tries to swap each choice for a better one, this time
//! counting in the whole words that strings really take.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::parse::Spelling;
use super::repeats::{self, LONGEST};

/// The runners-up that get a second look.
const SHORTLIST: usize = 250;

struct Candidate {
    length: usize,
    /// Indexes into the suffix array.
    range: Range<usize>,
    /// The places in ascending order, once they have been wanted.
    places: Vec<u32>,
}

/// One character of the text, or the end of a string.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// Bit n is set if a chosen abbreviation of length n starts here.
    matches: u64,
    /// The least Z-characters of the string before here, and from here on.
    before: u32,
    after: u32,
    /// Where the string starts.
    start: u32,
}

pub struct Search {
    spelling: Spelling,
    /// The strings, each followed by a zero.
    text: Vec<u8>,
    cells: Vec<Cell>,
    suffixes: Vec<u32>,
    candidates: Vec<Candidate>,
    chosen: Vec<usize>,
    shortlist: Vec<usize>,
}

impl Search {
    pub fn new(corpus: &[Vec<u8>], spelling: Spelling) -> Self {
        let (mut text, mut cells) = (Vec::new(), Vec::new());
        for string in corpus {
            let start = text.len() as u32;
            text.extend(string.iter().chain(&[0]));
            cells.resize(text.len(), Cell { start, ..Cell::default() });
        }
        text.extend([0; LONGEST]);
        let (suffixes, repeats) = repeats::find(&text);
        let mut candidates = Vec::new();
        for repeat in repeats {
            // A shorter form can fit better between its neighbours, which matters if it is common.
            let shortest = if repeat.places.len() > 3 { repeat.shortest } else { repeat.length };
            let candidate =
                |length| Candidate { length, range: repeat.places.clone(), places: Vec::new() };
            candidates.extend((shortest..=repeat.length).map(candidate));
        }
        let mut search = Self {
            spelling,
            text,
            cells,
            suffixes,
            candidates,
            chosen: Vec::new(),
            shortlist: Vec::new(),
        };
        search.choose();
        search
    }

    fn choose(&mut self) {
        for at in 0..self.cells.len() {
            if self.cells[at].start as usize == at {
                self.reparse(at);
            }
        }
        // A saving only shrinks as others are chosen, so an old figure is an upper bound.
        let bound = |id: usize| {
            let each = self.spelling.length(self.spelt(id)) as i64 - 2;
            (each * self.candidates[id].range.len() as i64 - self.storage(id), Reverse(id))
        };
        let mut queue: BinaryHeap<_> =
            (0..self.candidates.len()).map(bound).filter(|entry| entry.0 > 0).collect();
        while self.shortlist.len() < SHORTLIST
            && let Some((_, Reverse(id))) = queue.pop()
        {
            let saving = self.saving(id, false);
            if queue.peek().is_some_and(|next| next.0 > saving) {
                queue.push((saving, Reverse(id)));
            } else if saving > 0 && self.chosen.len() < self.spelling.abbreviations {
                self.chosen.push(id);
                self.toggle(id);
            } else {
                self.shortlist.push(id);
            }
        }
    }

    /// Swaps or drops each choice where that makes the story smaller.
    pub fn polish(&mut self) {
        let rivals = std::mem::take(&mut self.shortlist);
        let mut rivals: Vec<(i64, usize)> =
            rivals.into_iter().map(|id| (self.saving(id, true), id)).collect();
        for slot in (0..self.chosen.len()).rev() {
            let old = self.chosen[slot];
            self.toggle(old);
            rivals.sort_unstable_by(|a, b| b.cmp(a));
            let mut best = (self.saving(old, true), None);
            for (index, rival) in rivals.iter_mut().enumerate() {
                // Only a rival for the same text gains much from the removal.
                let is_kin = overlaps(self.spelt(old), self.spelt(rival.1));
                if is_kin || rival.0 > best.0 {
                    let saving = self.saving(rival.1, true);
                    best = if saving > best.0 { (saving, Some(index)) } else { best };
                    rival.0 = if is_kin { rival.0 } else { saving };
                }
            }
            if best.0 <= 0 {
                self.chosen.remove(slot);
                continue;
            }
            if let Some(index) = best.1 {
                std::mem::swap(&mut self.chosen[slot], &mut rivals[index].1);
            }
            self.toggle(self.chosen[slot]);
        }
    }

    pub fn chosen(&self) -> Vec<Vec<u8>> {
        self.chosen.iter().map(|&id| self.spelt(id).to_vec()).collect()
    }

    /// The bytes of all the text and the abbreviations.
    pub fn bytes(&self) -> usize {
        let ends = self.cells.iter().zip(&self.text).filter(|(_, code)| **code == 0);
        let strings: usize = ends.map(|(cell, _)| cell.before.div_ceil(3) as usize * 2).sum();
        strings + self.chosen.iter().map(|&id| self.storage(id) as usize * 2 / 3).sum::<usize>()
    }

    fn spelt(&self, id: usize) -> &[u8] {
        let candidate = &self.candidates[id];
        &self.text[self.suffixes[candidate.range.start] as usize..][..candidate.length]
    }

    /// The abbreviation's own string and its table entry, in Z-characters.
    fn storage(&self, id: usize) -> i64 {
        self.spelling.length(self.spelt(id)).next_multiple_of(3) as i64 + 3
    }

    /// The Z-characters that adding a candidate would save.
    fn saving(&mut self, id: usize, in_whole_words: bool) -> i64 {
        let candidate = &mut self.candidates[id];
        if candidate.places.is_empty() {
            candidate.places = self.suffixes[candidate.range.clone()].to_vec();
            candidate.places.sort_unstable();
        }
        let cells = &self.cells;
        let mut total = 0;
        for places in
            candidate.places.chunk_by(|&a, &b| cells[a as usize].start == cells[b as usize].start)
        {
            let whole = cells[cells[places[0] as usize].start as usize].after;
            let (mut saved, mut free) = (0, 0);
            for &place in places {
                let (from, to) = (place as usize, place as usize + candidate.length);
                let through = cells[from].before + 2 + cells[to].after;
                if from >= free && through < whole {
                    (saved, free) = (saved + whole - through, to);
                }
            }
            let rounded =
                || whole.next_multiple_of(3) - whole.saturating_sub(saved).next_multiple_of(3);
            total += i64::from(if in_whole_words { rounded() } else { saved });
        }
        total - self.storage(id)
    }

    /// Adds or removes an abbreviation.
    fn toggle(&mut self, id: usize) {
        let places = std::mem::take(&mut self.candidates[id].places);
        for (index, &place) in places.iter().enumerate() {
            let cell = &mut self.cells[place as usize];
            cell.matches ^= 1 << self.candidates[id].length;
            let start = cell.start;
            if places.get(index + 1).is_none_or(|&next| self.cells[next as usize].start != start) {
                self.reparse(start as usize);
            }
        }
        self.candidates[id].places = places;
    }

    fn reparse(&mut self, start: usize) {
        let text = self.text[start..].split(|&code| code == 0).next().unwrap_or_default();
        let cells = &mut self.cells[start..=start + text.len()];
        let cost = |code: u8| u32::from(self.spelling.lengths[usize::from(code)]);
        let mut after = 0;
        for (at, &code) in text.iter().enumerate().rev() {
            after += cost(code);
            for length in set_bits(cells[at].matches) {
                after = after.min(2 + cells[at + length].after);
            }
            cells[at].after = after;
            cells[at + 1].before = u32::MAX;
        }
        let mut before = 0;
        for (at, &code) in text.iter().enumerate() {
            for length in set_bits(cells[at].matches) {
                cells[at + length].before = cells[at + length].before.min(before + 2);
            }
            before = cells[at + 1].before.min(before + cost(code));
            cells[at + 1].before = before;
        }
    }
}

/// Whether one text can start inside the other, before its last character.
fn overlaps(a: &[u8], b: &[u8]) -> bool {
    let holds_start = |a: &[u8], b: &[u8]| {
        (0..a.len().saturating_sub(1)).any(|at| a[at..].iter().zip(b).all(|(x, y)| x == y))
    };
    holds_start(a, b) || holds_start(b, a)
}

fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
