//! A simulator that notes the keys it is given, so that an emulator can be given the same.

use arcc_simulators::{Fault, Screen, Simulator, Stop};

pub struct Rehearsal<S> {
    pub machine: S,
    pub keys: String,
    /// The clock at each key.
    pub times: Vec<u64>,
}

impl<S> Rehearsal<S> {
    pub fn of(machine: S) -> Self {
        Self { machine, keys: String::new(), times: Vec::new() }
    }
}

impl<S: Simulator> Simulator for Rehearsal<S> {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.machine.run()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.keys.push(key);
        self.times.push(self.cycles());
        self.machine.press(key)
    }

    fn screen(&self) -> Screen {
        self.machine.screen()
    }

    fn cycles(&self) -> u64 {
        self.machine.cycles()
    }

    fn cycles_per_second(&self) -> u64 {
        self.machine.cycles_per_second()
    }
}
