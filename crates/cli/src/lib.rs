//! The commands that run where the code is. The binary flattens [`Command`] into its own and calls [`run`].

mod answer;
mod error;
pub mod files;
mod lint;
pub mod terminal;

use std::process::ExitCode;

pub use answer::Answer;
pub use error::Error;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Say what an agent could get away with under a spec
    Lint(lint::Lint),
}

/// Exits with 0 for yes, 1 for no, 2 for bad usage or unreadable input, and 3 if the server cannot be reached.
pub fn run(command: Command, json: bool) -> ExitCode {
    match answer(command) {
        Ok(answer) => answer.print(json),
        Err(error) => error.print(json),
    }
}

fn answer(command: Command) -> Result<Answer, Error> {
    match command {
        Command::Lint(lint) => lint.run(),
    }
}
