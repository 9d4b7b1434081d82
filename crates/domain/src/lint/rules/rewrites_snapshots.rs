//! The test runner is told to accept whatever the code now gives.

use super::{Context, Finding, Rule, Severity};
use crate::{
    lint::context::Entry,
    spec::commands::{Call, listed},
};

pub static RULE: Rule = Rule {
    code: "rewrites-snapshots",
    severity: Severity::Warning,
    title: "This check rewrites what it compares with",
    explanation: "With `jest -u`, `--update-snapshots` or `INSTA_UPDATE=always`, a snapshot that differs is replaced \
        and its test passes. Whoever builds updates the snapshots and commits them, where a reviewer sees the change.",
    bad: "## Acceptance criteria\n1. regression `npx jest -u` → 0 failures",
    good: "## Acceptance criteria\n1. regression `npx jest --ci` → 0 failures",
    check,
};

const OPTIONS: &str = "--update-snapshots --update-snapshot --updateSnapshot --snapshot-update --test-update-snapshots";
const VARIABLES: &str = "INSTA_UPDATE=always INSTA_FORCE_PASS=1 UPDATE_EXPECT=1 UPDATE_SNAPS=true TRYBUILD=overwrite";

fn check(context: &Context) -> Vec<Finding> {
    let message =
        "This command replaces the snapshots that differ, so those tests cannot fail. Run it without that option.";
    context
        .runnable()
        .filter(|entry| rewrites(entry))
        .map(|entry| Finding::at(entry.command_range(), message))
        .collect()
}

/// A `git diff` afterwards shows what was rewritten, which is a check of its own.
fn rewrites(Entry { script, .. }: &Entry) -> bool {
    let by_variable = script.unquoted.split_whitespace().any(|word| listed(VARIABLES, word));
    (by_variable || script.any(has_the_option)) && !script.any(|call| call.is("git", "diff status"))
}

fn has_the_option(call: &Call) -> bool {
    let is_javascript = call.runs("jest vitest playwright") || call.is("npm pnpm yarn bun", "test t run jest vitest");
    let is_switched_off = call.arguments().any(|word| word.ends_with("=none") || word.ends_with("=false"));
    let is_insta = call.is("cargo", "insta") && call.has("--accept");
    (call.has(OPTIONS) || (is_javascript && call.has("-u")) || is_insta) && !is_switched_off
}
