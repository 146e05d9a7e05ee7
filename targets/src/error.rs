//! Why a story cannot be built for a machine.

use arcc_assembler::AssemblyError;
use arcc_story_analysis::StoryError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The story is damaged, or of a kind that the machine cannot run.
    #[error("{0}")]
    Story(String),
    /// `what` is the thing that does not fit, `place` where, and `advice` says what would.
    #[error(
        "{what} does not fit {place}: it needs {needed} bytes, {} more than the {available} \
         there are; {advice}",
        needed.saturating_sub(*available)
    )]
    TooLarge { what: String, place: String, needed: usize, available: usize, advice: String },
    #[error(
        "the story needs a wider screen: it stops at its start on fewer than {wanted} columns, and \
         the {machine} has {columns}"
    )]
    TooNarrow { machine: &'static str, columns: u8, wanted: u8 },
    #[error("{machine} has no medium named {name}; its media are {known}")]
    UnknownMedium { machine: &'static str, name: String, known: String },
    #[error("picture {id}: {reason}")]
    Picture { id: u16, reason: String },
    /// The interpreter could not be fitted to the story or assembled.
    #[error("{0}")]
    Interpreter(String),
    #[error(transparent)]
    Image(#[from] arcc_disk_images::Error),
}

/// The advice where no medium of a machine can help.
pub(crate) const OTHER_MACHINE: &str = "try another machine (`arcc targets` gives their limits)";
/// The advice for a medium that is loaded whole.
pub(crate) const PAGED_MEDIUM: &str = "try a disk, which is read during play";

impl From<StoryError> for Error {
    fn from(error: StoryError) -> Self {
        Self::Story(error.to_string())
    }
}

impl From<AssemblyError> for Error {
    fn from(error: AssemblyError) -> Self {
        Self::Interpreter(error.to_string())
    }
}
