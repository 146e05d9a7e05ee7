//! The random number generator: a 16-bit xorshift, which an 8-bit interpreter can match.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Random {
    state: u16,
}

impl Random {
    /// The state is the seed, but 0 would stay 0, so it becomes 1.
    pub fn new(seed: u16) -> Self {
        Self { state: seed.max(1) }
    }

    /// The seed of a generator that goes on from here.
    pub fn state(self) -> u16 {
        self.state
    }

    /// The next state. The sequence visits every value but 0.
    pub fn step(&mut self) -> u16 {
        self.state ^= self.state << 7;
        self.state ^= self.state >> 9;
        self.state ^= self.state << 8;
        self.state
    }

    /// A number from 1 to `range`: one more than the remainder of the next state.
    pub fn roll(&mut self, range: u16) -> u16 {
        let range = range.max(1);
        loop {
            let state = self.step();
            let remainder = state % range;
            // The last, incomplete run of remainders would favour the low ones.
            if (state - remainder).checked_add(range).is_some() {
                return remainder + 1;
            }
        }
    }
}
