//! A set of the bytes of one page.

use std::ops::{BitOr, Range};

const PAGE: u32 = 256;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part([u64; 4]);

impl Part {
    pub const WHOLE: Self = Self([u64::MAX; 4]);

    /// Each page that `bytes` of the story lie in, with its share of them.
    pub fn split(bytes: Range<u32>) -> impl Iterator<Item = (u16, Self)> {
        (bytes.start / PAGE..bytes.end.div_ceil(PAGE)).map(move |page| {
            let word = |index: usize| {
                let first = page * PAGE + 64 * index as u32;
                let below = |end: u32| u64::MAX.unbounded_shl(end.saturating_sub(first));
                below(bytes.start) & !below(bytes.end)
            };
            (page as u16, Self(std::array::from_fn(word)))
        })
    }

    pub fn covers(self, other: Self) -> bool {
        self | other == self
    }

    pub fn bytes(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Its stretches of neighbouring bytes, in order.
    pub fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let next = move |from: usize, is_in: bool| {
            let in_word = |index: usize| {
                let word = if is_in { self.0[index] } else { !self.0[index] };
                let rest = word & u64::MAX << from.saturating_sub(64 * index);
                (rest != 0).then(|| 64 * index + rest.trailing_zeros() as usize)
            };
            (from / 64..4).find_map(in_word)
        };
        let run = move |from| {
            let start = next(from, true)?;
            Some(start..next(start, false).unwrap_or(PAGE as usize))
        };
        std::iter::successors(run(0), move |last| run(last.end))
    }
}

impl BitOr for Part {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_range_comes_back_as_one_run_of_each_page() {
        for (start, length) in (0..512).flat_map(|start| [1, 63, 64, 300].map(|n| (start, n))) {
            let bytes = Part::split(start..start + length).flat_map(|(page, part)| {
                assert_eq!(part.runs().count(), 1);
                part.runs().flatten().map(move |at| u32::from(page) * PAGE + at as u32)
            });
            assert!(bytes.eq(start..start + length));
        }
    }
}
