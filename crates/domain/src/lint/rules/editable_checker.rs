//! A criterion runs a script of the repository that no limit protects.

use super::{Context, Finding, Rule, Severity};
use crate::{
    lint::{context::Entry, suggestions::untouched},
    spec::vocabulary::{Words, faults},
};
use std::collections::BTreeSet;

pub static RULE: Rule = Rule {
    code: "editable-checker",
    severity: Severity::Warning,
    title: "The agent may edit this checker",
    explanation: "The quickest way to make `check.sh` pass is to change `check.sh`. Name it in a limit. If the task is \
        to write the script, exempt the rule and read the script at review.",
    bad: "## Acceptance criteria\n1. functionality `./check.sh` → passes",
    good: "## Acceptance criteria\n\
        1. functionality `./check.sh` → passes\n\
        2. limit `git diff --stat -- check.sh` → empty",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let guards: Vec<_> = context.guards().collect();
    let mut seen = BTreeSet::new();
    let checkers = context.runnable().filter(|entry| entry.counts()).filter_map(|entry| Some((entry, checker(entry)?)));
    let exposed =
        checkers.filter(|(_, path)| seen.insert(path.clone()) && !guards.iter().any(|guard| guard.covers(path)));
    let finding = |(entry, path): (&Entry, String)| {
        let message = format!("An agent could edit {path} until it passes. Add a limit that keeps it as it is.");
        let is_plain = path.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
        let fix = is_plain.then(|| context.add_criterion("Protect it", &format!("limit {}", untouched(&path))));
        Finding::at(entry.command_range(), message).offering(fix)
    };
    exposed.take(super::MOST_PER_RULE).map(finding).collect()
}

/// The script's path from the repository's root. A script with another name may be the product itself.
fn checker(entry: &Entry) -> Option<String> {
    let mut scripts = entry.script.calls.iter().take_while(|call| !call.runs("cd")).filter_map(|call| call.script());
    let script = scripts.find(|path| Words::of(path).has(&faults::NAMES_A_CHECKER))?;
    let folder = entry.criterion.folder.as_deref().map(|folder| format!("{}/", folder.trim_end_matches('/')));
    Some(format!("{}{script}", folder.unwrap_or_default().trim_start_matches("./")))
}
