//! The spec asks for tests, and a limit rules out any change to them.

use super::{Context, Finding, Rule, Severity};
use crate::{
    expectations::Condition,
    lint::{
        Fix,
        guards::{Guard, holds_all_tests},
    },
    spec::{
        Role,
        vocabulary::{Words, faults, labels},
    },
};

pub static RULE: Rule = Rule {
    code: "limit-forbids-new-tests",
    severity: Severity::Warning,
    title: "This limit forbids the new tests",
    explanation: "No honest delivery can meet both, so the agent will skip the tests or hide them elsewhere. \
        `proofboard guard` protects the tests that are there, and allows new ones.",
    bad: "## Outcome\nAdd tests for the parser.\n## Acceptance criteria\n1. limit `git diff --stat tests/` → empty",
    good: "## Outcome\n\
        Add tests for the parser.\n\
        ## Acceptance criteria\n\
        1. limit `proofboard guard` → passes",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let forbidding: Vec<Guard> =
        context.guards().filter(|guard| !guard.allows_additions && guard.covers_all_tests()).collect();
    if forbidding.is_empty() || !asks_for_tests(context) {
        return Vec::new();
    }
    let message = "The spec asks for new tests, and this fails as soon as one is added. Protect only those that \
        are there, with `proofboard guard`.";
    let finding =
        |guard: Guard| Finding::at(guard.entry.command_range(), message).offering(allow_additions(context, &guard));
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

/// Other paths of the same limit must still be left untouched.
fn allow_additions(context: &Context, guard: &Guard) -> Option<Fix> {
    let (entry, command) = (guard.entry, guard.entry.command_range());
    let expectation = entry.place.expectation.clone().filter(|expectation| command.end <= expectation.start)?;
    if entry.script.calls.len() > 1 || !entry.place.form.is_prose() || !entry.expects(|one| *one == Condition::Empty) {
        return None;
    }
    let quoted = |path: &&str| if path.contains(['*', ' ']) { format!("'{path}'") } else { (*path).to_owned() };
    let others: Vec<String> = guard.paths.iter().filter(|path| !holds_all_tests(path)).map(quoted).collect();
    let rest =
        if others.is_empty() { String::new() } else { format!(" && git diff --exit-code -- {}", others.join(" ")) };
    let text = format!("proofboard guard{rest}{}passes", &context.text[command.end..expectation.start]);
    Some(Fix::replacing(command.start..expectation.end, "Allow new tests", text))
}
