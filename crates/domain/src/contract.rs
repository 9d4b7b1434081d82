//! What a spec binds a builder to. A handoff stores it, so a later parser cannot change what was agreed.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use utoipa::ToSchema;

use crate::budgets::Budget;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Contract {
    /// Commands that prepare a checkout. What they export reaches the criteria.
    pub setup: Vec<String>,
    pub criteria: Vec<Criterion>,
    pub evidence: Vec<RequiredEvidence>,
    pub exemptions: Vec<Exemption>,
    /// Files, folders and globs that the work must leave alone. A change to one raises a flag.
    #[serde(default)]
    pub protected: Vec<String>,
    /// As far as the spec or the project gives one.
    #[serde(default)]
    pub budget: Budget,
}

impl Contract {
    pub fn criterion(&self, number: u32) -> Option<&Criterion> {
        self.criteria.iter().find(|criterion| criterion.number == number)
    }

    pub fn runnable(&self) -> impl Iterator<Item = &Criterion> {
        self.criteria.iter().filter(|criterion| criterion.command.is_some())
    }

    /// The names of its own gates: those with criteria in the spec's order, then those with only evidence.
    pub fn gates(&self) -> Vec<&str> {
        let of_criteria = self.criteria.iter().map(|criterion| &criterion.gate);
        let mut names = Vec::new();
        for name in of_criteria.chain(self.evidence.iter().map(|evidence| &evidence.gate)).flatten() {
            if !names.contains(&name.as_str()) {
                names.push(name.as_str());
            }
        }
        names
    }

    /// A named gate as the spec spells it, whatever the letter case of `name`.
    pub fn gate(&self, name: &str) -> Option<&str> {
        self.gates().into_iter().find(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    /// Whether both run the same commands and judge them alike, whatever their prose and lines.
    pub fn runs_like(&self, other: &Self) -> bool {
        let bare = |it: &Criterion| Criterion { line: 0, text: String::new(), gate: None, ..it.clone() };
        self.setup == other.setup && self.runnable().map(bare).eq(other.runnable().map(bare))
    }

    pub fn manual(&self) -> impl Iterator<Item = &Criterion> {
        self.criteria.iter().filter(|criterion| criterion.command.is_none())
    }
}

/// `command → expectation`, or a manual check.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Criterion {
    /// Its place among the spec's criteria, from 1.
    pub number: u32,
    /// The line of the spec on which it starts, from 1.
    pub line: u32,
    pub classes: Vec<Class>,
    /// The author wrote no class, so `classes` was worked out from the wording.
    pub inferred: bool,
    /// The whole criterion on one line, without its list marker and its class or `manual:` label.
    pub text: String,
    /// Null for a manual check.
    pub command: Option<String>,
    /// As written, without the `(in DIR, timeout 20m)` that may follow. Empty means exit status 0.
    pub expectation: String,
    /// Where the command runs, from the repository's root.
    pub folder: Option<String>,
    pub timeout_seconds: Option<u64>,
    /// The named gate that it belongs to.
    pub gate: Option<String>,
    /// It comes from the project's settings, so its `line` is 0.
    #[serde(default)]
    pub inherited: bool,
}

/// Functionality shows that the new thing works, regression that the old things still do, and limit closes shortcuts.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    Functionality,
    Regression,
    Limit,
}

/// An `evidence: GLOB` line: files that must be there once the criteria have run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RequiredEvidence {
    pub glob: String,
    pub gate: Option<String>,
}

/// A lint rule that the spec's author has switched off, with their reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Exemption {
    pub code: String,
    pub reason: String,
}
