//! Readers of what commands print and what git reports, and the verdicts drawn from them.

/// A regular expression that is compiled once. `^` and `$` match at each line.
macro_rules! pattern {
    ($pattern:literal) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!("(?m)", $pattern)).expect("the pattern is a valid constant")
        });
        &*COMPILED
    }};
}

pub mod diffs;
pub mod logs;
pub mod runners;
pub mod shell;
pub mod verdicts;
