//! The stack of values and the chain of calls (Standard, section 6).

use crate::fault::FaultKind;

/// Quetzal gives a frame's count of values in 16 bits.
const MOST_VALUES: usize = 0xf000;
const MOST_CALLS: usize = 0x2000;

/// The words that a small interpreter needs for a call, besides its locals.
const FRAME_HEAD: usize = 3;

/// What becomes of a routine's result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Return {
    Store(u8),
    Discard,
    /// It decides whether the interrupted input goes on.
    Timer,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    /// By variable number. The first is no variable, and stays 0.
    pub variables: [u16; 16],
    pub local_count: u8,
    pub arguments: u8,
    pub result: Return,
    /// 0 in a frame read from a saved game, which does not say.
    pub routine: u32,
    pub return_pc: u32,
    /// How many values its callers have pushed.
    pub floor: u32,
}

impl Frame {
    /// The main routine's frame, as Quetzal wants it.
    pub const MAIN: Self = Self {
        variables: [0; 16],
        local_count: 0,
        arguments: 0,
        result: Return::Store(0),
        routine: 0,
        return_pc: 0,
        floor: 0,
    };

    pub fn locals(&self) -> &[u16] {
        &self.variables[1..=self.local_count.into()]
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Stack {
    /// The running routine's.
    pub frame: Frame,
    callers: Vec<Frame>,
    values: Vec<u16>,
}

impl Stack {
    pub fn new() -> Self {
        Self { frame: Frame::MAIN, callers: Vec::new(), values: Vec::new() }
    }

    /// How many calls are in progress.
    #[inline]
    pub fn depth(&self) -> usize {
        self.callers.len()
    }

    /// Whether it takes more than so many words. Few calls cannot, and those are not counted.
    #[inline]
    pub fn exceeds(&self, words: usize) -> bool {
        let room = words.saturating_sub(self.values.len());
        (self.depth() + 1) * (FRAME_HEAD + 15) > room
            && self.frames().map(|frame| FRAME_HEAD + frame.locals().len()).sum::<usize>() > room
    }

    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// Oldest first.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.callers.iter().chain([&self.frame])
    }

    /// Each frame with the values that it has pushed.
    pub fn frames_with_values(&self) -> impl Iterator<Item = (&Frame, &[u16])> {
        let ends = self.frames().skip(1).map(|next| next.floor as usize).chain([self.values.len()]);
        self.frames().zip(ends).map(|(frame, end)| (frame, &self.values[frame.floor as usize..end]))
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) -> Result<(), FaultKind> {
        if self.values.len() >= MOST_VALUES {
            return Err(FaultKind::StackOverflow);
        }
        self.values.push(value);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Result<u16, FaultKind> {
        let value = *self.top()?;
        self.values.pop();
        Ok(value)
    }

    #[inline(always)]
    pub fn top(&mut self) -> Result<&mut u16, FaultKind> {
        let pushed = self.values.len() > self.frame.floor as usize;
        self.values.last_mut().filter(|_| pushed).ok_or(FaultKind::StackUnderflow)
    }

    /// Gives the new frame, with nothing but its floor set.
    #[inline(always)]
    pub fn enter(&mut self) -> Result<&mut Frame, FaultKind> {
        if self.depth() >= MOST_CALLS {
            return Err(FaultKind::StackOverflow);
        }
        self.callers.push(self.frame);
        self.frame = Frame { floor: self.values.len() as u32, ..Frame::MAIN };
        Ok(&mut self.frame)
    }

    /// Gives the address to return to, and the fate of the result.
    #[inline(always)]
    pub fn leave(&mut self) -> Result<(u32, Return), FaultKind> {
        let Frame { return_pc, result, floor, .. } = self.frame;
        self.frame = self.callers.pop().ok_or(FaultKind::ReturnFromMain)?;
        self.values.truncate(floor as usize);
        Ok((return_pc, result))
    }
}
