//! A template was left unfilled.

use super::{Context, Finding, Rule, Severity};
use crate::lint::placeholders::placeholder_in_prose;

pub static RULE: Rule = Rule {
    code: "placeholder",
    severity: Severity::Warning,
    title: "Still to be filled in",
    explanation: "An unfilled template has every section and asks for nothing. A criterion that holds a placeholder \
        counts for no class.",
    bad: "## Acceptance criteria\n1. functionality `<command>` → passes",
    good: "## Acceptance criteria\n1. functionality `npm run validate` → 0 errors",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let in_commands =
        context.runnable().filter_map(|entry| Some((entry.place.text.clone(), entry.placeholder.clone()?)));
    let in_prose = context
        .statements()
        .filter_map(|(statement, text)| Some((statement.range.clone(), placeholder_in_prose(text)?)));
    let in_title = context
        .layout
        .title
        .clone()
        .and_then(|title| Some((title.clone(), placeholder_in_prose(&context.text[title])?)));
    let finding = |(around, placeholder): (std::ops::Range<usize>, String)| {
        let start = context.text[around.clone()].find(&placeholder).map(|offset| around.start + offset);
        let message =
            format!("An agent would have to guess what “{placeholder}” stands for. Fill it in, or remove the line.");
        Finding::at(start.map_or(around, |start| start..start + placeholder.len()), message)
    };
    in_title.into_iter().chain(in_commands).chain(in_prose).map(finding).collect()
}
