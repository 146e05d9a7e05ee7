//! What a profile says of a page cache: how much it reads, and what it should read ahead.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::Profile;

/// What a use adds to a page's score. Each turn takes an eighth of the score away.
const USE: u32 = 1 << 16;

impl Profile {
    /// The pages from `first` on that a turn reads on average, through a cache of `frames`.
    pub fn reads_a_turn(&self, first: u16, frames: usize) -> u32 {
        (self.reads(first, frames) / self.pages.len().max(1)) as u32
    }

    /// The same for all turns together. The cache keeps what recent turns used most. A page's first
    /// reading is left out, since that happens once in a game.
    pub fn reads(&self, first: u16, frames: usize) -> usize {
        let (mut scores, mut held, mut reads) = (HashMap::new(), Vec::new(), 0);
        for turn in &self.pages {
            scores.values_mut().for_each(|score| *score -= *score / 8);
            for (&page, _) in turn.range(first..) {
                if !held.contains(&page) {
                    reads += usize::from(scores.contains_key(&page));
                    held.push(page);
                }
                *scores.entry(page).or_insert(0) += USE;
            }
            // A turn that outgrows the cache comes back to pages that it has pushed out.
            reads += turn.range(first..).count().saturating_sub(frames);
            held.sort_by_cached_key(|page| Reverse(scores[page]));
            held.truncate(frames);
        }
        reads
    }

    /// Up to `count` of `pages` that are worth reading ahead, each with a weight from
    /// 2 to 15. A page that only one turn needs may as well be read in that turn, unless all fit.
    ///
    /// One long wait is worse than several short ones, so a turn costs the cube of the pages that it
    /// lacks. Pages are given up one by one, each time the one that adds the least. Of those kept,
    /// the ones that more turns need weigh more, and so are read first.
    pub fn likely_pages(&self, pages: Range<u16>, count: usize) -> Vec<(u16, u8)> {
        let mut readers: BTreeMap<_, _> = pages.clone().map(|page| (page, Vec::new())).collect();
        for (turn, read) in self.pages.iter().enumerate() {
            for &page in read.keys().filter(|page| pages.contains(page)) {
                readers.entry(page).or_default().push(turn);
            }
        }
        if pages.len() > count {
            readers.retain(|_, turns| turns.len() > 1);
        }
        let mut costs: BTreeMap<_, _> =
            readers.iter().map(|(&page, turns)| (page, turns.len() as u64)).collect();
        let (mut order, mut lacking) = (Vec::new(), vec![0_u64; self.pages.len()]);
        let one_more = |lacks: u64| (lacks + 1).pow(3) - lacks.pow(3);
        while let Some((&page, _)) = costs.iter().min_by_key(|(_, cost)| **cost) {
            costs.remove(&page);
            order.push(page);
            for &turn in &readers[&page] {
                let rise = one_more(lacking[turn] + 1) - one_more(lacking[turn]);
                lacking[turn] += 1;
                for &other in self.pages[turn].keys() {
                    costs.entry(other).and_modify(|cost| *cost += rise);
                }
            }
        }
        let mut kept = order.split_off(order.len().saturating_sub(count));
        kept.sort_by_key(|page| readers[page].len());
        let weight = |rank: usize, page| match readers[&page].len() {
            0 => 2,
            _ => (4 + 12 * rank / kept.len()) as u8,
        };
        kept.iter().enumerate().map(|(rank, &page)| (page, weight(rank, page))).collect()
    }
}
