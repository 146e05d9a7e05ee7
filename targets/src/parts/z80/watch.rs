//! What a simulator learns from the interpreter's labels.

use arcc_simulators::{Fault, Screen, Stop};

use crate::{Release, Symbols};

#[derive(Debug, Clone)]
pub struct Watch {
    /// The labels `machine_start`, `key_idle` and `machine_halt`.
    pub start: u16,
    pub idle: u16,
    pub halt: u16,
    symbols: Symbols,
}

impl Watch {
    pub fn new(release: &Release) -> Result<Self, Fault> {
        Ok(Self {
            start: release.symbol("machine_start")?,
            idle: release.symbol("key_idle")?,
            halt: release.symbol("machine_halt")?,
            symbols: release.symbols.clone(),
        })
    }

    /// The byte at a label that the interpreter is known to have.
    pub fn variable(&self, name: &str, peek: impl Fn(u16) -> u8) -> u8 {
        peek(self.symbols[name])
    }

    /// Memory from the label `font`, for as many glyphs as there can be.
    pub fn font(&self, peek: impl Fn(u16) -> u8) -> Vec<u8> {
        (self.symbols["font"]..=u16::MAX).take(2048).map(peek).collect()
    }

    /// At `key_idle`: whether only a new key can move the game on. A `[MORE]` spares those that
    /// wait in the ring.
    pub fn wants_key(&self, peek: impl Fn(u16) -> u8, screen: impl FnOnce() -> Screen) -> bool {
        self.variable("key_head", &peek) == self.variable("key_tail", &peek)
            || screen().asks_for_more()
    }

    /// At `machine_halt`: the story has ended, or has failed with the message on the screen.
    pub fn ending(&self, peek: impl Fn(u16) -> u8, screen: &Screen) -> Result<Stop, Fault> {
        if self.variable("story_failed", peek) == 0 {
            return Ok(Stop::Ended);
        }
        let last = screen.rows.iter().rposition(|row| row.starts_with('[')).unwrap_or(0);
        let reason = screen.rows[last..].join(" ").trim().to_owned();
        Err(Fault::Crash { address: self.halt, reason })
    }
}
