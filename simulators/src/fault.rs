//! Why a simulated machine cannot go on.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The media cannot be started.
    #[error("{0}")]
    Media(String),
    /// The program did something that would crash the real machine, or that is not simulated.
    #[error("the machine stopped at ${address:04X}: {reason}")]
    Crash { address: u16, reason: String },
    #[error("the machine asked for no key in {seconds} emulated seconds; it is at ${address:04X}")]
    Hang { address: u16, seconds: u64 },
    #[error("the story printed {0} pages without asking for input")]
    EndlessText(usize),
    #[error("the story has ended and takes no more input")]
    Ended,
    #[error("the machine has no key for {0:?}")]
    Key(char),
}
