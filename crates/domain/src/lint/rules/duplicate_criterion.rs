//! Two criteria ask for the same thing.

use super::{Context, Finding, Rule, Severity};
use crate::lint::context::Entry;
use std::collections::BTreeMap;

pub static RULE: Rule = Rule {
    code: "duplicate-criterion",
    severity: Severity::Warning,
    title: "This repeats a criterion",
    explanation: "The second proves nothing more and doubles the wait. Often it is a copied line that was meant to be \
        changed. One criterion may carry two classes.",
    bad: "## Acceptance criteria\n1. functionality `npm test` → 0 failures\n2. regression `npm test` → 0 failures",
    good: "## Acceptance criteria\n1. functionality, regression `npm test` → 0 failures",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let mut firsts = BTreeMap::new();
    let repeat = |entry: &Entry| {
        let criterion = entry.criterion;
        let asked = match (&criterion.command, &entry.expectation) {
            (Some(command), Ok(expectation)) => (command.clone(), expectation.describe()),
            (Some(command), Err(_)) => (command.clone(), criterion.text.to_lowercase()),
            (None, _) => (String::new(), criterion.text.to_lowercase()),
        };
        let first =
            *firsts.entry((asked, criterion.folder.clone(), criterion.gate.clone())).or_insert(criterion.number);
        let message =
            || format!("Criterion {first} asks for the same, so this proves nothing more. Change or remove it.");
        (first != criterion.number).then(|| Finding::at(entry.place.text.clone(), message()))
    };
    context.entries.iter().filter(|entry| entry.placeholder.is_none()).filter_map(repeat).collect()
}
