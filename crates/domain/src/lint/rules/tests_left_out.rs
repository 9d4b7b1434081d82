//! The test runner is told not to run the tests, or to pick them by what happened before.

use super::{Context, Finding, Rule, Severity};
use crate::{contract::Class, lint::context::Entry, spec::commands::Call};

pub static RULE: Rule = Rule {
    code: "tests-left-out",
    severity: Severity::Warning,
    title: "This check may pass without its tests",
    explanation: "With `--no-run`, `--collect-only` or `-DskipTests`, a test runner succeeds whatever the tests would \
        say. With `--lf` or `--onlyChanged`, it picks them by an earlier run or by uncommitted edits, and a delivery \
        has none. To run fewer tests, name them.",
    bad: "## Acceptance criteria\n1. functionality `npx jest --onlyChanged` → passes",
    good: "## Acceptance criteria\n1. functionality `npx jest search` → 0 failures",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let is_about_behaviour = |entry: &&Entry| entry.checks(Class::Functionality) || entry.checks(Class::Regression);
    context.runnable().filter(is_about_behaviour).filter_map(finding).collect()
}

fn finding(entry: &Entry) -> Option<Finding> {
    let script = &entry.script;
    // A list of tests may be counted, and a build may come before the run.
    let message = if script.any(Call::skips_its_tests) && !script.runs_tests() && entry.expects_only_success() {
        "With this option the command succeeds whatever the tests would say. Run it without."
    } else if script.any(picks_by_the_past) {
        "This picks tests by an earlier run or by uncommitted edits, so it may run few or none. Name the tests."
    } else {
        return None;
    };
    Some(Finding::at(entry.command_range(), message))
}

fn picks_by_the_past(call: &Call) -> bool {
    (call.runs("pytest") && call.has("--lf --last-failed")) || call.has("--onlyChanged --onlyFailures --only-failures")
}
