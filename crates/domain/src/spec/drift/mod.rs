//! How a new version of a spec differs from the old. A change that cannot be shown to be harmless counts as weakening.

mod criterion;
mod expectation;
mod pairs;
mod wording;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::Spec;
use crate::words::shorten;
use DriftKind::{Reworded, Strengthened, Weakened};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Drift {
    /// Weakened if any change weakens, whatever else is strengthened.
    pub kind: DriftKind,
    pub changes: Vec<SpecChange>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DriftKind {
    Reworded,
    Strengthened,
    Weakened,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SpecChange {
    pub kind: DriftKind,
    /// The criterion's number in the old version. Null if it is new, or the change is not to a criterion.
    pub before: Option<u32>,
    /// Its number in the new version.
    pub after: Option<u32>,
    pub sentence: String,
}

pub fn drift(old: &Spec, new: &Spec) -> Drift {
    let mut changes = Vec::from_iter(outcome(old.outcome.as_deref(), new.outcome.as_deref()));
    for (before, after) in pairs::paired(&old.contract.criteria, &new.contract.criteria) {
        let numbers = (before.map(|criterion| criterion.number), after.map(|criterion| criterion.number));
        let change = |(kind, sentence)| SpecChange { kind, before: numbers.0, after: numbers.1, sentence };
        changes.extend(criterion::changes(before, after).into_iter().map(change));
    }
    for list in &LISTS {
        changes.extend(list.changes(old, new));
    }
    if old.contract.setup != new.contract.setup {
        changes.push(elsewhere(Weakened, "The set-up has changed, and what it does reaches every criterion.".into()));
    }
    if let Some(title) = new.title.as_deref().filter(|_| new.title != old.title) {
        changes.push(elsewhere(Reworded, format!("The title is now {}.", quoted(title))));
    }
    Drift { kind: changes.iter().map(|change| change.kind).max().unwrap_or(Reworded), changes }
}

fn outcome(old: Option<&str>, new: Option<&str>) -> Option<SpecChange> {
    let (kind, sentence) = match (old, new) {
        (None, None) => return None,
        (Some(old), Some(new)) if old == new => return None,
        (Some(old), Some(new)) if wording::says_the_same(old, new) => (Reworded, "The outcome is reworded.".into()),
        (Some(old), Some(new)) => {
            (Weakened, format!("The outcome is rewritten from {} to {}.", quoted(old), quoted(new)))
        }
        (Some(_), None) => (Weakened, "The outcome is removed.".into()),
        (None, Some(new)) => (Strengthened, format!("An outcome is added: {}.", quoted(new))),
    };
    Some(elsewhere(kind, sentence))
}

/// A part of a spec that is a set of lines, and what it means to add or remove one.
struct List {
    noun: &'static str,
    lines: fn(&Spec) -> Vec<String>,
    added: DriftKind,
    removed: DriftKind,
}

const LISTS: [List; 7] = [
    List { noun: "A line of the outcome", lines: |spec| spec.details.clone(), added: Weakened, removed: Weakened },
    List { noun: "A line of the text", lines: |spec| spec.other_lines.clone(), added: Weakened, removed: Weakened },
    List {
        noun: "Required evidence",
        lines: |spec| spec.contract.evidence.iter().map(|required| required.glob.clone()).collect(),
        added: Strengthened,
        removed: Weakened,
    },
    List {
        noun: "An exemption",
        lines: |spec| spec.contract.exemptions.iter().map(|exemption| exemption.code.clone()).collect(),
        added: Weakened,
        removed: Strengthened,
    },
    List { noun: "A constraint", lines: |spec| spec.constraints.clone(), added: Strengthened, removed: Weakened },
    // What is put out of scope is work that no longer has to be done.
    List { noun: "An out-of-scope line", lines: |spec| spec.out_of_scope.clone(), added: Weakened, removed: Reworded },
    List { noun: "A stop condition or budget", lines: |spec| spec.stop.clone(), added: Reworded, removed: Weakened },
];

impl List {
    fn changes(&self, old: &Spec, new: &Spec) -> Vec<SpecChange> {
        let (old, new) = ((self.lines)(old), (self.lines)(new));
        let only_in = |these: &[String], those: &[String], kind, verb: &str| {
            let known: BTreeSet<&str> = those.iter().map(|line| line.trim_end_matches('.')).collect();
            let others = these.iter().filter(|line| !known.contains(line.trim_end_matches('.')));
            others
                .map(|line| elsewhere(kind, format!("{} is {verb}: {}.", self.noun, quoted(line))))
                .collect::<Vec<_>>()
        };
        [only_in(&old, &new, self.removed, "removed"), only_in(&new, &old, self.added, "added")].concat()
    }
}

fn elsewhere(kind: DriftKind, sentence: String) -> SpecChange {
    SpecChange { kind, before: None, after: None, sentence }
}

fn quoted(text: &str) -> String {
    format!("“{}”", shorten(text.trim_end_matches('.'), 160))
}
