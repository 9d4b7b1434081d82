//! Nothing closes the shortcuts.

use super::{Context, Finding, Rule, Severity};
use crate::{contract::Class, lint::Coverage};

pub static RULE: Rule = Rule {
    code: "missing-limit",
    severity: Severity::Error,
    title: "No limit criterion",
    explanation: "“0 failures” is met by deleting the failing tests. A limit says what may not be touched, shrunk or \
        exceeded. `proofboard guard` lets tests be added, and fails if one is removed, skipped or weakened, or if a \
        test runner's settings change.",
    bad: "## Acceptance criteria\n1. functionality `npm run validate` → 0 errors",
    good: "## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        2. limit `proofboard guard` → passes",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    if context.classes.of(Class::Limit) != Coverage::Missing {
        return Vec::new();
    }
    if let Some(void) = context.void_criterion(Class::Limit) {
        return vec![void];
    }
    let test_run = context.runnable().find(|entry| entry.counts() && entry.script.runs_tests());
    let shortcut = match test_run.map(|entry| entry.place.expectation.as_ref()) {
        Some(Some(expectation)) => {
            format!("Deleting or weakening the failing tests could satisfy {}.", context.quote(expectation))
        }
        _ => "An agent could delete or weaken tests until the checks pass.".to_owned(),
    };
    let message = format!("{shortcut} Add a limit criterion that says what may not be touched or shrunk.");
    vec![Finding::at(context.criteria_heading(), message).offering(context.add_limit())]
}
