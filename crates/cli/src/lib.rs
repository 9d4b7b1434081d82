//! The commands that run where the code is. The binary flattens [`Command`] into its own and calls [`run`].

mod answer;
mod attach;
mod bundles;
mod client;
mod error;
pub mod files;
mod flags;
mod git;
mod guard;
mod inspect;
mod lint;
mod masking;
mod policies;
pub mod probe;
mod projects;
mod review;
mod risks;
pub mod runner;
mod running;
mod search;
mod tasks;
pub mod terminal;
pub mod verify;

use std::{process::ExitCode, str::FromStr};

pub use answer::Answer;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use client::Client;
pub use error::Error;
pub use running::offer_to_criteria;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Say what an agent could get away with under a spec
    Lint(lint::Lint),
    /// Run a spec's criteria here and, for a task, deliver HEAD with the proof
    Verify(verify::Verify),
    /// Check a project's deliveries in clean checkouts, probe its specs, and follow its target
    Runner(runner::Runner),
    /// Take the shortcuts that an agent might, in a throwaway checkout, and say which the criteria miss
    Probe(probe::Probe),
    /// Fail if a test or an assertion was removed or skipped, or a test runner's settings changed
    Guard(guard::Guard),
    /// Say what a file is, and count the tests in a report or the lines in a diff
    Inspect(inspect::Inspect),
    /// Check a token against a server, and save both for the other commands
    Login(client::login::Login),
    /// Add and list projects, and export and import their policies
    #[command(subcommand)]
    Project(projects::ProjectCommand),
    /// Add, read, plan, move and hold tasks
    #[command(subcommand)]
    Task(tasks::TaskCommand),
    /// Find tasks by the words of their titles, specs and comments
    Search(search::Search),
    /// Attach files to a task
    Attach(attach::Attach),
    /// Add, list and close what the checks do not show: risks, limits and pending decisions
    #[command(subcommand)]
    Risk(risks::RiskCommand),
    #[command(flatten)]
    Review(review::ReviewCommand),
    /// Export and check the sealed proof of a Done task
    #[command(subcommand)]
    Bundle(bundles::BundleCommand),
}

/// Exits with 0 for yes, 1 for no, 2 for bad usage or unreadable input, and 3 if the server cannot be reached.
pub fn run(command: Command, json: bool) -> ExitCode {
    match answer(command, json) {
        Ok(answer) => answer.print(json),
        Err(error) => error.print(json),
    }
}

fn answer(command: Command, json: bool) -> Result<Answer, Error> {
    match command {
        Command::Lint(lint) => lint.run(),
        Command::Verify(verify) => verify.run(json),
        Command::Runner(runner) => runner.run(json),
        Command::Probe(probe) => probe.run(),
        Command::Guard(guard) => guard.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Login(login) => login.run(),
        Command::Project(project) => project.run(&Client::configured()?),
        Command::Task(task) => task.run(&Client::configured()?),
        Command::Search(search) => search.run(&Client::configured()?),
        Command::Attach(attach) => attach.run(&Client::configured()?),
        Command::Risk(risk) => risk.run(&Client::configured()?),
        Command::Review(review) => review.run(&Client::configured()?),
        Command::Bundle(bundle) => bundle.run(),
    }
}

/// Parses an argument whose choices are listed in the help and in the error for any other.
fn one_of<T>(choices: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    choices.into().try_map(|choice| choice.parse())
}
