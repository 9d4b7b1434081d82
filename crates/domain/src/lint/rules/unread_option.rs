//! What looks like `(in DIR, timeout 20m)` is read as a remark.

use super::{Context, Finding, Rule, Severity};
use crate::{
    lint::context::Entry,
    spec::vocabulary::{Words, labels},
};

pub static RULE: Rule = Rule {
    code: "unread-option",
    severity: Severity::Warning,
    title: "This folder or timeout is not understood",
    explanation: "The criterion would run from the repository's root, with the default time limit. A timeout needs a \
        unit, and a folder with a space needs backticks.",
    bad: "## Acceptance criteria\n1. functionality `npm test` → passes (in web/, timeout 20)",
    good: "## Acceptance criteria\n1. functionality `npm test` → passes (in web/, timeout 20m)",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let message = "This is read as a remark, so the command would run from the root with the default time limit. \
        Write it \
        as `(in web/, timeout 20m)`.";
    let unread = context.runnable().filter(|entry| has_unread_option(entry));
    unread
        .map(|entry| Finding::at(entry.place.expectation.clone().unwrap_or_else(|| entry.command_range()), message))
        .collect()
}

fn has_unread_option(entry: &Entry) -> bool {
    let remarks = entry.criterion.expectation.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    remarks.flat_map(|remark| remark.split(',')).any(|option| {
        let words = Words::of(option);
        words.starts_with(&labels::TIMEOUT) || (words.starts_with(&labels::FOLDER) && option.ends_with('/'))
    })
}
