//! Nothing bounds the time or the tokens.

use super::{Context, Finding, Rule, Severity};
use crate::spec::{Role, vocabulary::faults};

pub static RULE: Rule = Rule {
    code: "missing-budget",
    severity: Severity::Warning,
    title: "No budget",
    explanation: "An agent that makes no progress looks as busy as one that does. A budget ends the run while the bill \
        is small.",
    bad: "## Stop\n- If blocked, stop and report.",
    good: "## Stop\n- If blocked, stop and report.\n- Budget: 6 cycles, 20 min per cycle, 2M tokens.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let has_one = context.statements().any(|(statement, text)| {
        let cue = if statement.role == Role::Stop { &faults::SPENT } else { &faults::BOUNDS_THE_RUN };
        statement.role == Role::Budget || (text.contains(|c: char| c.is_ascii_digit()) && statement.words.has(cue))
    });
    if has_one || context.inherits_a_budget {
        return Vec::new();
    }
    let range = context.layout.section(Role::Stop).map_or_else(|| context.top(), |section| section.name.clone());
    let message =
        "An agent could work for hours without getting closer. Under `## Stop`, bound the cycles, time or tokens.";
    let fix = context.add_line("Add", Role::Stop, "Stop", "Budget: 6 cycles, 20 min per cycle, 2M tokens.");
    vec![Finding::at(range, message).offering([fix])]
}
