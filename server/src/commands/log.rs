//! The server's log, on standard error.

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

#[derive(Args, Clone, Copy)]
pub struct Log {
    /// What to log: `error`, `warn`, or `info` for a line for each request
    #[arg(long = "log", value_name = "LEVEL", env = "PROOFBOARD_LOG", default_value = "warn")]
    level: LevelFilter,
    /// How to write the log
    #[arg(long = "log-format", value_name = "FORMAT", env = "PROOFBOARD_LOG_FORMAT", default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Log {
    pub const QUIET: Self = Self { level: LevelFilter::WARN, format: Format::Text };

    /// The libraries' own detail stays out at every level, since it may hold headers and URLs.
    pub fn start(self) {
        let ours = ["proofboard", "proofboard_store"].map(|name| (name, self.level));
        let filter = Targets::new().with_default(self.level.min(LevelFilter::ERROR)).with_targets(ours);
        let lines = fmt::layer().with_writer(io::stderr);
        let lines = match self.format {
            Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(filter).init();
    }
}
