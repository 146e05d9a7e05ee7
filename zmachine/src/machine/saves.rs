//! Save, restore, undo and restart.

use std::sync::Arc;

use super::execute::Operands;
use super::options::{FIXED_PITCH, FLAGS2_LOW, TRANSCRIPT};
use super::stack::Stack;
use super::{Machine, Step, Stop};
use crate::fault::FaultKind;
use crate::memory::Memory;
use crate::opcode::Op;
use crate::quetzal::{self, QuetzalError, State};

const FAILED: u16 = 0;
const SAVED: u16 = 1;
const RESTORED: u16 = 2;
const UNAVAILABLE: u16 = 0xffff;

/// A part of memory that a story keeps in a file of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    address: u16,
    length: u16,
    /// The name that the story suggests: its letters and digits alone, with `.aux`.
    pub name: Option<String>,
    /// Whether the story wants the player to be asked for the name.
    pub ask: bool,
}

impl Machine {
    pub(super) fn ask_for_file(&mut self, op: Op, operands: &Operands) -> Step {
        let [address, length, name, ..] = operands.values;
        let table = match operands.count {
            0 if op == Op::Save && !self.reads.is_empty() => return self.refuse_in_timer(op),
            0 => None,
            _ => {
                // A table that is out of bounds is a fault now, before any file is touched.
                let bytes = self.ram.bytes(address.into(), length)?;
                if op == Op::Restore {
                    self.ram.write(address.into(), &bytes)?;
                }
                Some(Table {
                    address,
                    length,
                    name: self.file_name(name)?,
                    ask: operands.get(3) != Some(0),
                })
            }
        };
        self.wait(if op == Op::Save { Stop::Save(table) } else { Stop::Restore(table) });
        Ok(())
    }

    fn refuse_in_timer(&mut self, op: Op) -> Step {
        self.tolerate(FaultKind::InTimer(op))?;
        self.report(FAILED)
    }

    fn file_name(&self, address: u16) -> Step<Option<String>> {
        if address == 0 {
            return Ok(None);
        }
        let address = u32::from(address);
        let given = self.ram.bytes(address + 1, self.ram.byte(address)?.into())?;
        let stem = given
            .iter()
            .take_while(|&&code| code != b'.')
            .filter(|code| code.is_ascii_alphanumeric());
        let stem: String = stem.map(|code| char::from(code.to_ascii_lowercase())).collect();
        Ok((!stem.is_empty()).then(|| stem + ".aux"))
    }

    /// The file for `Stop::Save`: the game in Quetzal, or the table's bytes.
    pub fn save_data(&self) -> Vec<u8> {
        match &self.waiting {
            Some(Ok(Stop::Save(Some(table)))) => {
                self.ram.bytes(table.address.into(), table.length).unwrap_or_default()
            }
            _ => quetzal::write(&self.story, &self.state()),
        }
    }

    /// Tells whether the file of `Stop::Save` or `Stop::Open` worked. Gives up a `Stop::Restore`.
    pub fn file_done(&mut self, success: bool) {
        match self.waiting {
            Some(Ok(Stop::Save(_))) if success => self.resume(|machine| machine.report(SAVED)),
            Some(Ok(Stop::Save(_) | Stop::Restore(_))) => {
                self.resume(|machine| machine.report(FAILED))
            }
            Some(Ok(Stop::Open(stream))) => {
                self.waiting = None;
                self.set_open(stream, success);
            }
            _ => {}
        }
    }

    /// Answers `Stop::Restore`. On an error the game is unchanged, and the story learns of a failure.
    pub fn restore(&mut self, file: &[u8]) -> Result<(), QuetzalError> {
        match &self.waiting {
            Some(Ok(Stop::Restore(Some(table)))) => {
                let (address, bytes) =
                    (table.address, &file[..file.len().min(table.length.into())]);
                self.resume(|machine| {
                    machine.write(address.into(), bytes)?;
                    machine.store(bytes.len() as u16)
                });
            }
            Some(Ok(Stop::Restore(None))) => {
                self.restore_unasked(file).inspect_err(|_| self.file_done(false))?
            }
            _ => {}
        }
        Ok(())
    }

    /// Goes on from a saved game, whatever the story was doing. On an error nothing changes.
    pub fn restore_unasked(&mut self, file: &[u8]) -> Result<(), QuetzalError> {
        self.load(quetzal::read(&self.story, file)?);
        if self.version() <= 3 {
            self.split_window(0);
        }
        self.resume(|machine| machine.report(RESTORED));
        Ok(())
    }

    /// Version 3 branches on the outcome of a save; later versions store it.
    fn report(&mut self, outcome: u16) -> Step {
        if self.version() <= 3 { self.branch(outcome != FAILED) } else { self.store(outcome) }
    }

    pub(super) fn save_undo(&mut self) -> Step {
        if self.options.undo_levels == 0 {
            return self.store(UNAVAILABLE);
        }
        if !self.reads.is_empty() {
            return self.refuse_in_timer(Op::SaveUndo);
        }
        if self.undo.len() >= self.options.undo_levels {
            self.undo.pop_front();
        }
        self.undo.push_back(Arc::new(self.state()));
        self.store(SAVED)
    }

    pub(super) fn restore_undo(&mut self) -> Step {
        let Some(state) = self.undo.pop_back() else { return self.store(FAILED) };
        self.load(Arc::unwrap_or_clone(state));
        self.store(RESTORED)
    }

    pub(super) fn restart(&mut self) {
        let pc = self.story.header().start.into();
        self.load(State { dynamic: self.story.dynamic().to_vec(), stack: Stack::new(), pc });
        self.undo.clear();
        self.reset_streams();
        self.reset_windows();
    }

    pub(super) fn state(&self) -> State {
        State { dynamic: self.ram.dynamic.clone(), stack: self.stack.clone(), pc: self.pc }
    }

    pub(super) fn load(&mut self, mut state: State) {
        const KEPT: u8 = TRANSCRIPT | FIXED_PITCH;
        state.dynamic[FLAGS2_LOW] =
            state.dynamic[FLAGS2_LOW] & !KEPT | self.ram.dynamic[FLAGS2_LOW] & KEPT;
        (self.ram.dynamic, self.stack, self.pc) = (state.dynamic, state.stack, state.pc);
        self.reads.clear();
        self.loads += 1;
        self.announce();
    }
}
