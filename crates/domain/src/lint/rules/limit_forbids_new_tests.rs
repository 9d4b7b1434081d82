//! The spec asks for tests, and a limit rules out any change to them.

use super::{Context, Finding, Rule, Severity};
use crate::{
    lint::{Fix, guards::Guard},
    spec::{
        Role,
        vocabulary::{Words, faults, labels},
    },
};

pub static RULE: Rule = Rule {
    code: "limit-forbids-new-tests",
    severity: Severity::Warning,
    title: "This limit forbids the new tests",
    explanation: "No honest delivery can meet both, so the agent will skip the tests or hide them elsewhere. Let lines \
        be added and none removed.",
    bad: "## Outcome\nAdd tests for the parser.\n## Acceptance criteria\n1. limit `git diff --stat tests/` → empty",
    good: "## Outcome\n\
        Add tests for the parser.\n\
        ## Acceptance criteria\n\
        1. limit `git diff --numstat -- tests/ | awk '$2 > 0'` → empty",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let forbidding: Vec<Guard> =
        context.guards().filter(|guard| !guard.allows_additions && guard.covers_all_tests()).collect();
    if forbidding.is_empty() || !asks_for_tests(context) {
        return Vec::new();
    }
    let message = "The spec asks for new tests, and this fails as soon as one is added. Forbid only removed lines.";
    let finding = |guard: Guard| Finding::at(guard.entry.command_range(), message).offering(allow_additions(&guard));
    forbidding.into_iter().map(finding).collect()
}

fn asks_for_tests(context: &Context) -> bool {
    let asks = |words: &Words| {
        words.has(&faults::ASKS_FOR_TESTS) && !words.has(&labels::NEGATION) && !words.has(&faults::NO_TESTS)
    };
    let mut prose = context
        .layout
        .statements
        .iter()
        .filter(|statement| !matches!(statement.role, Role::OutOfScope | Role::Forbidden | Role::Stop));
    prose.any(|statement| asks(&statement.words))
        || context.runnable().any(|entry| asks(&Words::of(&entry.criterion.text)))
}

fn allow_additions(guard: &Guard) -> Option<Fix> {
    let quoted = |path: &&str| if path.contains(['*', ' ']) { format!("'{path}'") } else { (*path).to_owned() };
    let paths: Vec<String> = guard.paths.iter().map(quoted).collect();
    let is_simple =
        guard.entry.script.calls.len() == 1 && !guard.entry.expects_only_success() && guard.entry.place.form.is_prose();
    let command = format!("git diff --numstat -- {} | awk '$2 > 0'", paths.join(" "));
    is_simple.then(|| Fix::replacing(guard.entry.command_range(), "Allow new tests", command))
}
