//! A machine, and the Blorb that its story and pictures came in.

use arcc_zmachine::blorb::Blorb;
use arcc_zmachine::machine::Gallery;
use arcc_zmachine::quetzal::QuetzalError;
use arcc_zmachine::{Machine, Options, Stop, Story};

pub struct Player {
    pub machine: Machine,
    blorb: Vec<u8>,
}

impl Player {
    pub fn open(blorb: Vec<u8>, seed: u16) -> Option<Self> {
        let ids: Vec<u16> = Blorb::read(&blorb).ok()?.pictures.into_keys().collect();
        let pictures = (!ids.is_empty()).then(|| Gallery::new(move |id| ids.contains(&id)));
        let options = Options { seed, pictures, ..Options::default() };
        Some(Self { machine: Machine::new(&Story::load(&blorb).ok()?, options), blorb })
    }

    pub fn picture(&self, id: u16) -> Vec<u8> {
        let blorb = Blorb::read(&self.blorb).unwrap_or_default();
        blorb.pictures.get(&id).map(|png| png.to_vec()).unwrap_or_default()
    }

    pub fn start_over(&mut self, seed: u16) {
        let options = Options { seed, ..self.machine.options().clone() };
        self.machine = Machine::new(self.machine.story(), options);
    }

    pub fn restore(&mut self, file: &[u8]) -> Result<(), QuetzalError> {
        match self.machine.run(0) {
            Ok(Stop::Restore(_)) => self.machine.restore(file),
            _ => self.machine.restore_unasked(file),
        }
    }

    pub fn wake(&mut self, file: &[u8]) -> Result<(), QuetzalError> {
        self.machine = Machine::wake(self.machine.story(), self.machine.options().clone(), file)?;
        Ok(())
    }
}
