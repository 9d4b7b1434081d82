//! The commands that run where the code is. The binary flattens [`Command`] into its own and calls [`run`].

mod answer;
mod attach;
mod background;
mod bundles;
mod client;
mod error;
mod exchange;
pub mod files;
pub mod findings;
mod flags;
mod git;
mod git_hosts;
mod guard;
mod hook;
mod init;
mod insights;
mod inspect;
mod landings;
mod lessons;
mod lint;
pub mod looping;
mod masking;
mod mcp;
mod memory;
mod operations;
mod paging;
pub mod parts;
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
mod webhooks;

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
    /// Run an agent in cycles until the criteria pass, the work stalls, or the budget is used up
    Loop(looping::Loop),
    /// Run a loop for each task on which a person has pressed Start
    Worker(looping::Worker),
    #[command(flatten)]
    Memory(memory::MemoryCommand),
    /// Run, approve and settle operations: effects outside the repository
    #[command(subcommand)]
    Op(operations::OperationCommand),
    /// Send parallel workers' findings on a task, list what they come to, and settle their conflicts
    #[command(subcommand)]
    Finding(findings::FindingCommand),
    /// Reduce workers' findings to claims that are confirmed, refuted, in conflict or unsupported, with no server
    Reduce(findings::Reduce),
    /// List a task's failures and questions, sort them, and turn their lessons into changes
    #[command(subcommand)]
    Lesson(lessons::LessonCommand),
    /// Show how a project's work goes: flow, waiting, first reviews, refusals, failures and tokens
    Insights(insights::Insights),
    /// Add tasks from long-run folders, specs or a feature list. A second import adds only what is new
    Import(exchange::Import),
    /// Write a task as a long-run folder, or a project as a feature list
    Export(exchange::Export),
    /// Write init.sh, a section of AGENTS.md, and the hook and MCP settings of Claude Code and Codex
    Init(init::Init),
    /// Serve an agent's commands as MCP tools, over standard input and output
    Mcp(mcp::Mcp),
    /// Keep Claude Code or Codex from stopping while its task's criteria fail
    Hook(hook::Hook),
    /// Send the results that were kept while the server was away
    Send,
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
    /// Add and list projects, and set their policies, git hosts and webhooks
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
    /// Say whether that very revision of a task is Done, for a required check in any CI
    Gate(landings::Gate),
    /// Export and check the sealed proof of a Done task
    #[command(subcommand)]
    Bundle(bundles::BundleCommand),
}

/// Exits with 0 for yes, 1 for no, 2 for bad usage or unreadable input, and 3 if the server cannot be reached.
pub fn run(command: Command, json: bool) -> ExitCode {
    let answer = match command {
        // These two speak a protocol on standard output, and give no answer.
        Command::Hook(hook) => return hook.run(),
        Command::Mcp(mcp) => return mcp.run().map_or_else(|error| error.print(false), |()| ExitCode::SUCCESS),
        Command::Lint(lint) => lint.run(),
        Command::Verify(verify) => verify.run(json),
        Command::Loop(looping) => looping.run(),
        Command::Worker(worker) => worker.run(),
        Command::Memory(memory) => memory.run(),
        Command::Init(init) => init.run(),
        Command::Send => Client::as_set().and_then(|client| client.send_for_a_person()),
        Command::Runner(runner) => runner.run(json),
        Command::Probe(probe) => probe.run(),
        Command::Guard(guard) => guard.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Login(login) => login.run(),
        Command::Bundle(bundle) => bundle.run(),
        Command::Reduce(reduce) => reduce.run(),
        Command::Finding(finding) => with_server(|client| finding.run(client)),
        Command::Lesson(lesson) => with_server(|client| lesson.run(client)),
        Command::Insights(insights) => with_server(|client| insights.run(client)),
        Command::Op(operation) => with_server(|client| operation.run(client)),
        Command::Import(import) => with_server(|client| import.run(client)),
        Command::Export(export) => with_server(|client| export.run(client)),
        Command::Project(project) => with_server(|client| project.run(client)),
        Command::Task(task) => with_server(|client| task.run(client)),
        Command::Gate(gate) => with_server(|client| gate.run(client)),
        Command::Search(search) => with_server(|client| search.run(client)),
        Command::Attach(attach) => with_server(|client| attach.run(client)),
        Command::Risk(risk) => with_server(|client| risk.run(client)),
        Command::Review(review) => with_server(|client| review.run(client)),
    };
    answer.map_or_else(|error| error.print(json), |answer| answer.print(json))
}

fn with_server(run: impl FnOnce(&Client) -> Result<Answer, Error>) -> Result<Answer, Error> {
    run(&Client::configured()?)
}

/// Parses an argument whose choices are listed in the help and in the error for any other.
fn one_of<T>(choices: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    choices.into().try_map(|choice| choice.parse())
}

fn variant_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    one_of(T::VARIANTS.iter().copied())
}
