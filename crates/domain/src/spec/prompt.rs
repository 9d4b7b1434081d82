//! The text that a person pastes into `/goal` to set an agent to work.

use super::Spec;
use crate::{contract::Criterion, ids::TaskId, words};

/// What `/goal` takes in Claude Code and Codex, counted as JavaScript counts.
pub const MAX_PROMPT_LENGTH: usize = 4000;

/// Claude Code's evaluator reads only the conversation, so the agent is told to print its proof.
pub fn goal_prompt(id: &TaskId, spec: &Spec) -> String {
    let title = spec.title.as_deref().map(|title| format!(": {}", words::shorten(title, 150))).unwrap_or_default();
    let outcome = spec.outcome.as_deref().map(|outcome| format!("Outcome: {}\n\n", words::shorten(outcome, 600)));
    let start = format!(
        "Complete Proofboard task {id}{title}\n\n{}\
         First run `proofboard brief {id}` and read the full spec. It binds, and this is only a summary. \
         If the task has no plan, write one and send it with `proofboard task plan {id} FILE`.\n\nCriteria:\n",
        outcome.unwrap_or_default()
    );
    let end = format!(
        "\nCommit your work, run `proofboard verify {id}`, and print its whole output in the conversation. \
         The goal is met only when the latest such output, for the latest commit, shows every runnable criterion \
         passing. Manual checks are for a person.\n\n\
         Do not change the spec or its checks, and do not remove, skip or weaken a test. If you are blocked, or a stop \
         condition of the spec holds, stop and say why: that also ends the goal."
    );

    let criteria = &spec.contract.criteria;
    let more = |left| format!("…and {} in the full spec.\n", words::count(left, "criterion"));
    let mut room = MAX_PROMPT_LENGTH.saturating_sub(length(&start) + length(&end) + length(&more(criteria.len())));
    // A command cut short would be another command, so a criterion is listed whole or not at all.
    let fits = |line: &String| room.checked_sub(length(line)).map(|left| room = left).is_some();
    let listed: Vec<String> = criteria.iter().map(line).take_while(fits).collect();
    let rest = (listed.len() < criteria.len()).then(|| more(criteria.len() - listed.len()));
    [start, listed.concat(), rest.unwrap_or_default(), end].concat()
}

fn line(criterion: &Criterion) -> String {
    let label = if criterion.command.is_some() { "" } else { "manual: " };
    format!("{}. {label}{}\n", criterion.number, criterion.text)
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}
