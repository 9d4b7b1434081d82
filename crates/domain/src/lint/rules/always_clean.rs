//! The command sees only uncommitted work.

use super::{Context, Finding, Rule, Severity};
use crate::lint::{Fix, blind_spots::BlindSpot, context::Entry};

pub static RULE: Rule = Rule {
    code: "always-clean",
    severity: Severity::Warning,
    title: "This is true of any commit",
    explanation: "Criteria run on a committed revision, where `git status` and `git diff HEAD` show nothing. An agent \
        could change anything and commit it. A `git diff` that names no revision is compared with the base \
        instead.",
    bad: "## Acceptance criteria\n1. limit `git status --porcelain tests/` → empty",
    good: "## Acceptance criteria\n1. limit `git diff --stat -- tests/` → empty",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let blind = context.runnable().filter(|entry| entry.blind_spot == Some(BlindSpot::CleanCheckout));
    let message = "This sees only uncommitted edits, so an agent could commit the change and pass. Use `git diff` with \
        no revision, which is compared with the base.";
    blind.map(|entry| Finding::at(entry.command_range(), message).offering(against_the_base(context, entry))).collect()
}

/// With no path, a comparison with the base would forbid every change.
fn against_the_base(context: &Context, entry: &Entry) -> Option<Fix> {
    let [call] = entry.script.calls.as_slice() else { return None };
    let paths: Vec<&str> = call.operands().skip(1).filter(|word| !word.ends_with("HEAD")).collect();
    let is_plain = |path: &&str| context.text[entry.command_range()].split(' ').any(|word| word == *path);
    let command = format!(
        "git diff {} -- {}",
        if entry.expects_only_success() { "--exit-code" } else { "--stat" },
        paths.join(" ")
    );
    (!paths.is_empty() && paths.iter().all(is_plain))
        .then(|| Fix::replacing(entry.command_range(), "Compare with the base", command))
}
