//! Finds the offsets at which the bytes just passed have been seen before.

/// Inputs with at most this many pairs of position and offset are searched in full, which covers
/// every ZX0 section of a slot file.
const EXHAUSTIVE_PAIRS: usize = 1 << 24;
/// For larger inputs: lengths of context, each with the number of nearest occurrences to offer.
const CONTEXTS: [(usize, usize); 7] =
    [(1, 24), (2, 24), (3, 16), (5, 12), (8, 8), (16, 8), (40, 4)];

/// Links each position to the last one that ends in the same `context` bytes.
struct Chain {
    context: usize,
    depth: usize,
    latest: Vec<u32>,
    previous: Vec<u32>,
}

pub(super) struct Finder<'a> {
    data: &'a [u8],
    window: usize,
    chains: Vec<Chain>,
}

impl<'a> Finder<'a> {
    pub fn new(data: &'a [u8], window: usize, shortest: usize) -> Self {
        let chain = |&(context, depth): &(usize, usize)| Chain {
            context,
            depth,
            latest: vec![0; 1 << 16],
            previous: vec![0; data.len() + 1],
        };
        let chains = if data.len().saturating_mul(window.min(data.len())) <= EXHAUSTIVE_PAIRS {
            vec![chain(&(shortest, window))]
        } else {
            CONTEXTS.iter().filter(|(context, _)| *context >= shortest).map(chain).collect()
        };
        Self { data, window, chains }
    }

    /// Offers offsets at which the byte before `end` matches. Call it for each `end` in turn.
    pub fn offer(&mut self, end: usize, mut take: impl FnMut(usize)) {
        for chain in self.chains.iter_mut().filter(|chain| chain.context <= end) {
            let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x9E37_79B1);
            let hash = self.data[end - chain.context..end].iter().fold(0, mix) >> 16;
            chain.previous[end] = std::mem::replace(&mut chain.latest[hash as usize], end as u32);
            let mut earlier = end;
            for _ in 0..chain.depth {
                earlier = chain.previous[earlier] as usize;
                if earlier == 0 || end - earlier > self.window {
                    break;
                }
                if self.data[earlier - 1] == self.data[end - 1] {
                    take(end - earlier);
                }
            }
        }
    }
}
