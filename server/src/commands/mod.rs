//! The command line: the commands of the server's machine, beside those of the CLI crate.

mod admin;
mod completions;
mod log;
mod serve;
mod upkeep;

use std::{env, io, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, bail};
use clap::{Args, Parser, Subcommand};
use etcetera::BaseStrategy;
use proofboard_cli::terminal::{BAD, Text};
use proofboard_store::{Location, Store};
use tokio::signal::unix::{SignalKind, signal};

use self::log::Log;

/// A Kanban on which a coding agent's task moves only on proof.
#[derive(Parser)]
#[command(name = "proofboard", version)]
#[command(after_help = "Exit status: 0 yes, 1 no, 2 bad usage or unreadable input, 3 the server cannot be reached.")]
struct Arguments {
    /// Print the answer as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Client(proofboard_cli::Command),
    /// Run the server
    Serve(serve::Options),
    /// Run the server with a sample project, in a throwaway data folder unless one is named
    Demo(serve::Options),
    /// Manage accounts, tokens and backups on the server's machine
    Admin(admin::Options),
    /// Print the script with which a shell completes these commands
    Completions(completions::Options),
}

#[derive(Args)]
struct Storage {
    /// The data folder [default: ~/.local/share/proofboard]
    #[arg(long, global = true, value_name = "DIR", env = "PROOFBOARD_DATA")]
    data: Option<PathBuf>,
    /// A PostgreSQL database to use instead of SQLite in the data folder
    #[arg(long, global = true, value_name = "URL", env = "PROOFBOARD_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
    /// An S3 bucket to use instead of the data folder, as s3://BUCKET[/FOLDER]. The AWS_ variables give the rest
    #[arg(long, global = true, value_name = "URL", env = "PROOFBOARD_BLOB_URL")]
    blob_url: Option<String>,
}

pub fn run() -> ExitCode {
    let Arguments { json, command } = Arguments::parse();
    env::current_exe().into_iter().for_each(proofboard_cli::offer_to_criteria);
    match command {
        Command::Client(command) => proofboard_cli::run(command, json),
        Command::Serve(options) => on_the_server(options.log, serve::serve(options, json)),
        Command::Demo(options) => on_the_server(options.log, serve::demo(options, json)),
        Command::Admin(options) => on_the_server(Log::QUIET, admin::run(options, json)),
        Command::Completions(options) => completions::answer(options).print(json),
    }
}

fn on_the_server(log: Log, command: impl Future<Output = Result<ExitCode>>) -> ExitCode {
    log.start();
    let runtime = tokio::runtime::Runtime::new().context("cannot start the runtime");
    runtime.and_then(|runtime| runtime.block_on(command)).unwrap_or_else(|error| {
        Text::new().styled(BAD, "error: ").say(error).end().eprint();
        ExitCode::from(2)
    })
}

/// Ready at SIGINT or SIGTERM. From this call on, neither ends the process.
fn interruption() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

impl Storage {
    fn folder(&self) -> Result<PathBuf> {
        let usual = etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir().join("proofboard"));
        self.data.clone().or(usual).context("there is no home folder to keep the data in. Name one with --data")
    }

    fn location(&self) -> Result<Location> {
        Ok(Location { data: self.folder()?, database_url: self.database_url.clone(), blob_url: self.blob_url.clone() })
    }

    async fn open(&self) -> Result<Store> {
        Ok(Store::open(&self.location()?).await?)
    }

    /// A mistyped or forgotten `--data` must not make a new store.
    async fn existing(&self) -> Result<Store> {
        if let Some(store) = Store::open_existing(&self.location()?).await? {
            return Ok(store);
        }
        bail!("no server has stored its {}. Name the right place with --data or --database-url", self.describe()?)
    }

    /// The database's URL may hold a password.
    fn describe(&self) -> Result<String> {
        let folder = self.folder()?.display().to_string();
        Ok(match (&self.database_url, &self.blob_url) {
            (None, None) => format!("data in {folder}"),
            (None, Some(blobs)) => format!("data in {folder}, blobs in {blobs}"),
            (Some(_), blobs) => format!("data in the named database, blobs in {}", blobs.as_ref().unwrap_or(&folder)),
        })
    }
}

async fn closing<T>(store: Store, work: impl AsyncFnOnce(&Store) -> Result<T>) -> Result<T> {
    let outcome = work(&store).await;
    store.close().await;
    outcome
}
