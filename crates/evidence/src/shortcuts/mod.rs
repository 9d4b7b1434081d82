//! Reads a change for the signs of a shortcut.
//!
//! `change` lays out the diff's files, `comparison` pairs each test with what became of it, each file of `rules` notes
//! what it sees, and `notes` makes a few flags of those notes.

mod change;
mod commands;
mod comparison;
mod file;
mod fragments;
mod notes;
mod renames;
mod reports;
mod rules;
mod settings;
mod tally;
mod wide;

use proofboard_domain::{contract::Contract, flags::Sign};
use serde::Serialize;

pub use self::{
    reports::vanished,
    wide::{agrees, wanted_whole, widen},
};
use crate::diffs;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub sign: Sign,
    /// A test or an assertion went, was skipped or was weakened, or a test runner's settings changed.
    pub fails_guard: bool,
}

/// At most one sign for each code and file. A [wide](widen) diff shows more than an ordinary one.
pub fn read(diff: &[u8], contract: &Contract) -> Result<Vec<Sign>, diffs::Error> {
    Ok(findings(diff, contract, None)?.into_iter().map(|finding| finding.sign).collect())
}

/// The same, each with what it means to `proofboard guard`. `goal` is the spec's path, if it is in the repository.
pub fn findings(diff: &[u8], contract: &Contract, goal: Option<&str>) -> Result<Vec<Finding>, diffs::Error> {
    let change = change::Change::read(diff)?;
    let tests = comparison::Comparison::of(&change);
    let scripts = commands::Scripts::of(contract);
    Ok(notes::findings(rules::apply(&rules::Context { change: &change, tests, contract, scripts, goal })))
}
