//! What every machine's simulator has beyond a keyboard and a screen, and the loop that runs it.

use arcc_simulators::{Fault, Simulator, Stop};

/// Longer than any tape plays.
const PATIENCE_SECONDS: u64 = 1800;

pub trait Computer: Simulator {
    /// The program counter.
    fn address(&self) -> u16;

    /// Runs one instruction.
    fn step(&mut self) -> Result<(), Fault>;

    /// Called before each instruction: whether the interpreter has ended, or waits for a key that
    /// it has not been given.
    fn stop(&mut self) -> Result<Option<Stop>, Fault>;

    /// The band's dots as the screen has them now, by the colour numbers of its slot files.
    fn band(&self) -> Vec<u32>;

    /// Takes out the disk or tape that saves go to, and gives its image.
    fn eject(&mut self) -> Option<Vec<u8>>;

    /// Puts one in.
    fn insert(&mut self, image: &[u8]) -> Result<(), Fault>;

    /// Those of the drive or recorder that saves go to.
    fn write_faults(&mut self) -> &mut WriteFaults;

    /// A crash at the present instruction.
    fn crash(&self, reason: &str) -> Fault {
        Fault::Crash { address: self.address(), reason: reason.into() }
    }

    /// Lets time pass without a key.
    fn wait(&mut self, cycles: u64) -> Result<(), Fault> {
        let end = self.cycles() + cycles;
        while self.cycles() < end {
            self.step()?;
        }
        Ok(())
    }

    /// The body of [`Simulator::run`].
    fn run_to_stop(&mut self) -> Result<Stop, Fault> {
        let limit = self.cycles() + PATIENCE_SECONDS * self.cycles_per_second();
        while self.cycles() <= limit {
            if let Some(stop) = self.stop()? {
                return Ok(stop);
            }
            self.step()?;
        }
        Err(Fault::Hang { address: self.address(), seconds: PATIENCE_SECONDS })
    }
}

/// How a drive or a recorder lets its writes down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WriteFaults {
    pub protected: bool,
    /// The writes that succeed before one fails, and leaves the worst that the medium can.
    pub fails_after: Option<usize>,
    /// Whether all later writes fail too, which leaves the medium as a power cut would.
    pub lasting: bool,
    /// How many have failed.
    pub failed: usize,
}

impl WriteFaults {
    /// Counts a write, and says whether it fails.
    pub(crate) fn strikes(&mut self) -> bool {
        let fails = self.fails_after == Some(0);
        self.failed += usize::from(fails);
        if !(fails && self.lasting) {
            self.fails_after = self.fails_after.and_then(|writes| writes.checked_sub(1));
        }
        fails
    }
}

/// For an image that a simulator cannot read.
pub(crate) fn bad_image(error: arcc_disk_images::Error) -> Fault {
    Fault::Media(error.to_string())
}
