//! A tape recorder: it plays blocks pulse by pulse, and makes blocks of the pulses that it is given.

use std::collections::VecDeque;

use arcc_disk_images::cdt::{self, Block};

use super::board::CYCLES_PER_SECOND;
use crate::WriteFaults;
use crate::cpc::{record, saves};

/// A silence that ends a record.
const GAP: u64 = CYCLES_PER_SECOND / 200;

#[derive(Debug, Clone, Default)]
pub struct Recorder {
    /// The blocks still to be played.
    pub playing: VecDeque<Block>,
    /// A write that fails leaves a block with a wrong bit.
    pub faults: WriteFaults,
    recorded: Vec<Block>,
    pulses: VecDeque<u32>,
    level: bool,
    /// When the level next changes, while the motor runs.
    next_edge: Option<u64>,
    /// The level that is being recorded, and when each of its changes came.
    written: bool,
    edges: Vec<u64>,
}

impl Recorder {
    pub fn motor_runs(&self) -> bool {
        self.next_edge.is_some()
    }

    pub(super) fn drive(&mut self, motor: bool, level: bool, clock: u64) {
        self.level(clock);
        self.next_edge = motor.then(|| self.next_edge.unwrap_or(clock));
        if self.edges.last().is_some_and(|&last| clock > last + GAP) {
            self.end_record();
        }
        if std::mem::replace(&mut self.written, level) != level && motor {
            self.edges.push(clock);
            self.stop_playing();
        }
    }

    pub(super) fn level(&mut self, clock: u64) -> bool {
        while let Some(edge) = self.next_edge.filter(|&edge| edge <= clock) {
            if self.pulses.is_empty() {
                self.pulses.extend(self.playing.pop_front().iter().flat_map(Block::pulses));
            }
            let pulse = self.pulses.pop_front();
            self.level ^= pulse.is_some();
            let length = |pulse| u64::from(pulse) * CYCLES_PER_SECOND / cdt::CYCLES_A_SECOND;
            self.next_edge = Some(pulse.map_or(clock + GAP, |pulse| edge + length(pulse)));
        }
        self.level
    }

    /// For a program that listens: the level, and when that will change. If the tape has run out,
    /// the player winds back to the last save.
    pub(super) fn listen(&mut self, clock: u64) -> Option<(bool, u64)> {
        if self.pulses.is_empty() && self.playing.is_empty() {
            let last_header = self.recorded().iter().rposition(record::is_header)?;
            self.playing.extend(self.recorded[last_header..].iter().cloned());
        }
        Some((self.level(clock), self.next_edge?))
    }

    pub fn recorded(&mut self) -> &mut Vec<Block> {
        self.end_record();
        &mut self.recorded
    }

    pub(super) fn stop_playing(&mut self) {
        self.playing.clear();
        self.pulses.clear();
    }

    fn end_record(&mut self) {
        let edges = std::mem::take(&mut self.edges);
        let pulses = Vec::from_iter(edges.windows(2).map(|pair| pair[1] - pair[0]));
        let Some(one) = pulses.first_chunk::<32>().map(|leader| leader.iter().sum::<u64>() / 32)
        else {
            return;
        };
        let is_long = |pulse: u64| 4 * pulse > 3 * one;
        let leader = pulses.iter().take_while(|&&pulse| is_long(pulse)).count();
        let bit =
            |byte: u8, pair: &[u64]| byte << 1 | u8::from(is_long(pair.iter().sum::<u64>() / 2));
        let data = pulses.get(leader + 2..).unwrap_or_default().chunks(16);
        let mut bytes = Vec::from_iter(data.map(|pulses| pulses.chunks(2).fold(0, bit)));
        if let Some(byte) = bytes.get_mut(100).filter(|_| self.faults.strikes()) {
            *byte ^= 1;
        }
        let baud = (2 * CYCLES_PER_SECOND / 3 / one.max(1)).clamp(100, 10_000) as u16;
        let block = Block::new(bytes, baud, saves::PAUSE_MILLISECONDS);
        self.recorded.push(Block { pilot_pulses: leader as u16, ..block });
    }
}
