//! Why a command could not give its answer, and the exit status that goes with it.

use std::process::ExitCode;

use crate::terminal::{BAD, Text};

/// Each message says what happened and what to do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage, or input that cannot be read.
    #[error("{0}")]
    Input(String),
}

impl Error {
    pub(crate) fn print(&self, _json: bool) -> ExitCode {
        Text::new().styled(BAD, "error: ").say(self).end().eprint();
        ExitCode::from(2)
    }
}
