//! Why a command stopped, and the exit status that says so.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A fault in the content of an input.
    #[error("{0}")]
    Input(String),
    /// A fault in the input whose diagnostics are already on standard error.
    #[error("the input has errors")]
    Reported,
    #[error("{0}")]
    Usage(String),
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
}

impl Failure {
    pub fn file(path: &Path, source: io::Error) -> Self {
        Self::File { path: path.to_owned(), source }
    }
}

/// Reports the outcome of `command` and gives its exit status.
pub fn finish(command: &str, outcome: Result<(), Failure>) -> ExitCode {
    let Err(failure) = outcome else {
        return ExitCode::SUCCESS;
    };
    if !matches!(failure, Failure::Reported) {
        crate::files::tell(&format!("{command}: error: {failure}\n"));
    }
    match failure {
        Failure::Input(_) | Failure::Reported => ExitCode::from(1),
        Failure::Usage(_) | Failure::File { .. } => ExitCode::from(2),
    }
}
