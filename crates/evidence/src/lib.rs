//! Readers of what commands print, the files that they leave and what git reports, and the verdicts drawn from them.

/// A regular expression that is compiled once. `^` and `$` match at each line.
macro_rules! pattern {
    ($pattern:literal) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!("(?m)", $pattern)).expect("the pattern is a valid constant")
        });
        &*COMPILED
    }};
}

/// The same over bytes that need not be UTF-8, in which a carriage return ends a line too.
macro_rules! byte_pattern {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::bytes::Regex> = std::sync::LazyLock::new(|| {
            regex::bytes::Regex::new(&format!("(?mR-u){}", $pattern)).expect("the pattern is a valid constant")
        });
        &*COMPILED
    }};
}

pub mod agent_logs;
pub mod bundles;
pub mod cheats;
pub mod code;
pub mod diffs;
pub mod files;
pub mod images;
pub mod logs;
pub mod overlay;
pub mod reports;
pub mod runners;
pub mod secrets;
pub mod shell;
pub mod shortcuts;
pub mod verdicts;
mod xml;
