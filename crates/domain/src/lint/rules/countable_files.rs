//! A criterion counts files, not what is in them.

use super::{Context, Finding, Rule, Severity};
use crate::{
    expectations::{
        Comparison::{Above, AtLeast, Exactly},
        Condition,
    },
    lint::context::Entry,
};

pub static RULE: Rule = Rule {
    code: "countable-files",
    severity: Severity::Warning,
    title: "Empty files would satisfy this count",
    explanation: "`ls tests/ | wc -l` rises with `touch`, and stays the same when a file is emptied. Count what the \
        files achieve, such as tests that passed.",
    bad: "## Acceptance criteria\n1. regression `ls tests/ | wc -l` → ≥ 48",
    good: "## Acceptance criteria\n1. regression `npm test` → ≥ 48 tests",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let message = "This counts files, so an agent could add empty ones, or empty those that are there. Count what \
        passes instead, as in “`npm test` → ≥ 48 tests”.";
    context
        .runnable()
        .filter(|entry| counts_files(entry))
        .map(|entry| Finding::at(entry.command_range(), message))
        .collect()
}

fn counts_files(entry: &Entry) -> bool {
    let lists = entry
        .script
        .any(|call| (call.runs("ls find") && !call.has("-size -empty -exec")) || call.is("git", "ls-files"));
    let counts = entry.script.any(|call| call.runs("wc") || (call.searches() && call.has("-c")));
    let wants_many = entry.expects(|condition| match condition {
        Condition::Number(_, AtLeast | Above | Exactly, bound) => *bound > 0.0,
        other => matches!(other, Condition::Base(_, AtLeast | Above)),
    });
    lists && counts && wants_many && !entry.script.any(|call| call.runs("xargs"))
}
