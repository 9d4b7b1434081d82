//! A test report or a list of findings, whatever format it came in.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{files::FileKind, words};

/// For SARIF, `total` is the findings, `failed` the errors among them and `skipped` those that are suppressed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Tally {
    pub total: u64,
    pub passed: u64,
    /// Errors too.
    pub failed: u64,
    pub skipped: u64,
    /// The report is whole, agrees with itself, and shows that something passed and nothing failed.
    pub green: bool,
}

impl Tally {
    /// `4 passed, 1 failed, 0 skipped`, or the like for findings.
    pub fn counts(self, kind: FileKind) -> String {
        match kind {
            FileKind::Sarif => format!("{}, {}", self.total_of(kind), self.parts(kind)),
            _ => self.parts(kind),
        }
    }

    /// `5 tests: 4 passed, 1 failed, 0 skipped`.
    pub fn counts_with_total(self, kind: FileKind) -> String {
        format!("{}: {}", self.total_of(kind), self.parts(kind))
    }

    fn total_of(self, kind: FileKind) -> String {
        words::count(self.total as usize, if kind == FileKind::Sarif { "finding" } else { "test" })
    }

    fn parts(self, kind: FileKind) -> String {
        let Self { passed, failed, skipped, .. } = self;
        match kind {
            FileKind::Sarif => format!("{}, {skipped} suppressed", words::count(failed as usize, "error")),
            _ => format!("{passed} passed, {failed} failed, {skipped} skipped"),
        }
    }
}

/// One test, or one finding.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Case {
    /// The suites, class or tool that it stands under, outermost first, joined by ` › `.
    pub suite: String,
    pub name: String,
    pub status: CaseStatus,
    /// One line on why it failed or was skipped.
    pub message: String,
    /// Its trace and what it printed, with no colour codes.
    pub detail: String,
    /// `path` or `path:line`.
    pub location: Option<String>,
    pub duration_ms: Option<u64>,
    /// It passed only after failing.
    pub flaky: bool,
    /// How it differs from the report that this one is compared with.
    pub shift: Option<Shift>,
}

/// In the order in which a reviewer wants them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum CaseStatus {
    Failed,
    /// A finding that is no error.
    Warning,
    Skipped,
    Passed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Shift {
    /// It fails now, and did not before or was not there.
    #[strum(to_string = "newly failing")]
    NewlyFailing,
    /// The case is the earlier report's, since this one lacks it. A finding that has gone is `fixed`.
    #[strum(to_string = "gone")]
    Gone,
    #[strum(to_string = "newly skipped")]
    NewlySkipped,
    #[strum(to_string = "fixed")]
    Fixed,
    #[strum(to_string = "new")]
    New,
}
