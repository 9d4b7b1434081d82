//! The outcome lies outside the repository, and no criterion looks there.

use super::{Context, Finding, Rule, Severity};
use crate::spec::{
    commands::Call,
    vocabulary::{Words, faults, labels},
};

pub static RULE: Rule = Rule {
    code: "no-read-back",
    severity: Severity::Warning,
    title: "Nothing confirms the outside effect",
    explanation: "“Published” in an agent's report may mean that the command was run, not that it worked. Ask the \
        registry, the site or the cluster what it now holds.",
    bad: "## Outcome\n\
        Publish version 2.1.0 to npm.\n\
        ## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors",
    good: "## Outcome\n\
        Publish version 2.1.0 to npm.\n\
        ## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        2. functionality `npm view shop@2.1.0 version` → \"2.1.0\"",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let asks_for_one = |range: &std::ops::Range<usize>| {
        let words = Words::of(&context.text[range.clone()]);
        words.has(&faults::OUTSIDE_EFFECT) && !words.has(&labels::NEGATION)
    };
    let in_goal = [&context.layout.outcome, &context.layout.title]
        .into_iter()
        .flatten()
        .find(|range| asks_for_one(range))
        .cloned();
    let in_command =
        || context.runnable().find(|entry| entry.script.any(Call::acts_outside)).map(|entry| entry.command_range());
    let is_read_back = context.runnable().any(|entry| entry.script.reads_back());
    let message = "An agent could report this as done when it failed, or never happened. Add a criterion that asks the \
        outside system, such as `npm view`, `gh release view` or `curl -f`.";
    in_goal.or_else(in_command).filter(|_| !is_read_back).map(|range| Finding::at(range, message)).into_iter().collect()
}
