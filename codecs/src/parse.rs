//! The cheapest way to cut data into literals and copies, for any format with a repeat offset.
//!
//! This is a shortest-path search from the first byte to the last. A copy that reuses the last
//! offset is cheap, so the best path to a position is not enough: the search also keeps, for
//! every offset, the best path that last copied from there.

use super::matches::Finder;

/// What a format charges, in bits.
pub(super) trait Prices {
    const SHORTEST_REPEAT: usize;
    /// The offset that a repeat uses before any copy has set one, or 0.
    const FIRST_OFFSET: usize;
    fn literals(count: usize) -> u32;
    /// A whole copy from the last offset.
    fn repeat(length: usize) -> u32;
    /// The two parts of a copy, two bytes or longer, from a new offset.
    fn offset(offset: usize) -> u32;
    fn length(length: usize) -> u32;
}

/// A copy. The bytes between two copies are literals.
#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    pub start: usize,
    pub length: usize,
    pub offset: usize,
}

const NEVER: u32 = u32::MAX / 2;
/// No length field costs more than this, so a path that is further behind cannot catch up.
const WIDEST_FIELD: i64 = 34;
/// A path this many bits behind the best is not followed through a repeat.
const HOPELESS: u32 = 96;
/// Pairs of position and length to try. Beyond its share of these, a copy is tried only whole.
const LENGTH_TRIALS: usize = 1 << 24;

/// A path that ends in a copy; `before` indexes `Search::steps`.
#[derive(Clone, Copy)]
struct Step {
    cost: u32,
    before: u32,
    start: u32,
    end: u32,
    offset: u32,
}

/// A path that ends in a step and then any number of literals.
#[derive(Clone, Copy)]
struct Path {
    cost: u32,
    step: u32,
}

/// A stretch of bytes, still growing, that equal those `offset` earlier.
struct Run {
    offset: usize,
    offset_price: u32,
    start: usize,
    /// The path that arrives at `start` with this offset as its last.
    repeat: Path,
}

struct Search<'a> {
    data: &'a [u8],
    steps: Vec<Step>,
    /// By position.
    best: Vec<Path>,
    /// By offset.
    latest: Vec<Step>,
    running: Vec<bool>,
    runs: Vec<Run>,
    /// The steps after which a block of literals may still turn out best.
    literal_starts: Vec<u32>,
    /// By longest allowed length: the cost and length of the best copy that ends here.
    lengths: Vec<(u32, usize)>,
}

pub(super) fn parse<P: Prices>(data: &[u8], window: usize) -> Vec<Match> {
    let origin = Step { cost: 0, before: 0, start: 0, end: 0, offset: 0 };
    let mut search = Search {
        data,
        steps: vec![origin],
        best: vec![Path { cost: 0, step: 0 }],
        latest: vec![Step { cost: NEVER, ..origin }; window + 2],
        running: vec![false; window + 1],
        runs: Vec::new(),
        literal_starts: vec![0],
        lengths: Vec::new(),
    };
    search.latest[P::FIRST_OFFSET] = origin;
    let mut finder = Finder::new(data, window, P::SHORTEST_REPEAT);
    for end in 1..=data.len() {
        search.runs.retain(|run| {
            search.running[run.offset] = data[end - 1] == data[end - 1 - run.offset];
            search.running[run.offset]
        });
        finder.offer(end, |offset| {
            if !search.running[offset] {
                search.start_run::<P>(end, offset);
            }
        });
        let copy = search.extend_runs::<P>(end);
        search.settle::<P>(end, copy);
    }
    search.matches()
}

impl Search<'_> {
    fn start_run<P: Prices>(&mut self, end: usize, offset: usize) {
        let mut start = end - 1;
        while start > offset && self.data[start - 1] == self.data[start - 1 - offset] {
            start -= 1;
        }
        let latest = self.latest[offset];
        let cost = latest.cost + P::literals(start - latest.end as usize);
        let offset_price = P::offset(offset);
        let mut repeat = Path { cost: NEVER, step: 0 };
        if cost <= self.best[start].cost + HOPELESS {
            repeat = Path { cost, step: self.steps.len() as u32 };
            self.steps.push(latest);
        }
        self.running[offset] = true;
        self.runs.push(Run { offset, offset_price, start, repeat });
    }

    /// Updates the path of every running offset, and returns the cheapest.
    fn extend_runs<P: Prices>(&mut self, end: usize) -> Option<Step> {
        let mut cheapest = Step { cost: NEVER, ..self.steps[0] };
        let copy = |length: usize| (self.best[end - length].cost + P::length(length), length);
        let longest_tried = (LENGTH_TRIALS / self.data.len()).max(2);
        self.lengths.clear();
        self.lengths.extend([(NEVER, 0); 2]);
        for run in &self.runs {
            let whole = end - run.start;
            let tried = whole.min(longest_tried);
            for length in self.lengths.len()..=tried {
                self.lengths.push(copy(length).min(self.lengths[length - 1]));
            }
            let (mut cost, mut length) = self.lengths[tried];
            if whole > tried {
                (cost, length) = copy(whole).min((cost, length));
            }
            cost += run.offset_price;
            let mut before = self.best[end - length.max(1)].step;
            if whole >= P::SHORTEST_REPEAT && run.repeat.cost + P::repeat(whole) <= cost {
                (cost, length) = (run.repeat.cost + P::repeat(whole), whole);
                before = run.repeat.step;
            }
            if cost < NEVER {
                let (start, offset) = ((end - length) as u32, run.offset as u32);
                self.latest[run.offset] = Step { cost, before, start, end: end as u32, offset };
                if cost < cheapest.cost {
                    cheapest = self.latest[run.offset];
                }
            }
        }
        (cheapest.cost < NEVER).then_some(cheapest)
    }

    /// Records the best path to `end`: the one that ends in `copy`, or one that ends in literals.
    fn settle<P: Prices>(&mut self, end: usize, copy: Option<Step>) {
        let mut best = Path { cost: NEVER, step: 0 };
        for &step in &self.literal_starts {
            let from = self.steps[step as usize];
            let cost = from.cost + P::literals(end - from.end as usize);
            if cost < best.cost {
                best = Path { cost, step };
            }
        }
        if let Some(copy) = copy {
            let step = self.steps.len() as u32;
            self.steps.push(copy);
            if copy.cost <= best.cost {
                best = Path { cost: copy.cost, step };
            }
            let excess = |step: u32| {
                let step = self.steps[step as usize];
                i64::from(step.cost) - 8 * i64::from(step.end)
            };
            self.literal_starts.retain(|&old| excess(old) < excess(step));
            if self
                .literal_starts
                .first()
                .is_none_or(|&old| excess(step) - excess(old) <= WIDEST_FIELD)
            {
                self.literal_starts.push(step);
            }
        }
        self.best.push(best);
    }

    fn matches(&self) -> Vec<Match> {
        let mut matches = Vec::new();
        let mut step = self.steps[self.best[self.data.len()].step as usize];
        while step.end > 0 {
            let (start, length) = (step.start as usize, (step.end - step.start) as usize);
            matches.push(Match { start, length, offset: step.offset as usize });
            step = self.steps[step.before as usize];
        }
        matches.reverse();
        matches
    }
}
