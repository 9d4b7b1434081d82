//! The benchmark behind docs/performance.md. `./dev bench` builds and runs it, and it prints Markdown.

mod commands;
mod live;
mod peers;
mod requests;
mod server;
mod shop;
mod stores;
mod timing;
mod work;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Bench {
    /// What to measure
    #[arg(default_values = ["requests", "peers", "live", "commands"])]
    parts: Vec<Part>,
    /// The binary to measure
    #[arg(long)]
    binary: PathBuf,
    /// The `node_modules` that has the peers
    #[arg(long)]
    peers: PathBuf,
    /// Where the projects are kept between runs, and served from. Its disk is the one that is measured
    #[arg(long)]
    cache: PathBuf,
    /// Where the projects are built, which takes some gigabytes and is quickest in memory
    #[arg(long, default_value = "/dev/shm")]
    scratch: PathBuf,
    /// A PostgreSQL server to measure as well, as a URL with no database
    #[arg(long)]
    postgres: Option<String>,
    /// How many tasks the projects of `requests` have
    #[arg(long, value_delimiter = ',', default_values_t = [1000, 10_000, 100_000])]
    sizes: Vec<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Requests,
    Peers,
    Live,
    Commands,
    /// Only builds the projects, ahead of time
    Projects,
}

#[derive(Clone, Copy, PartialEq)]
enum Database {
    Sqlite,
    Postgres,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let bench = Bench::parse();
    std::fs::create_dir_all(&bench.cache)?;
    for part in &bench.parts {
        match part {
            Part::Requests => requests::measure(&bench).await?,
            Part::Peers => peers::measure(&bench).await?,
            Part::Live => live::measure(&bench).await?,
            Part::Commands => commands::measure(&bench).await?,
            Part::Projects => bench.build_projects().await?,
        }
    }
    Ok(())
}

impl Bench {
    fn databases(&self) -> impl Iterator<Item = Database> {
        [Database::Sqlite].into_iter().chain(self.postgres.as_ref().map(|_| Database::Postgres))
    }
}

impl Database {
    fn name(self) -> &'static str {
        match self {
            Self::Sqlite => "SQLite",
            Self::Postgres => "PostgreSQL",
        }
    }
}
