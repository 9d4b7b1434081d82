//! What a card says of an agent that is at work, has stopped, or needs a person.

use super::{Tone, headline::Headline};
use crate::{
    checks::Verdict,
    facts::{Facts, OperationStatus},
    loops::Cycle,
    stage::Stage,
    words,
};

pub(super) fn asking(facts: &Facts) -> Option<Headline> {
    if let Some(question) = facts.open_questions().next() {
        return Some(Tone::Person.says("Question", format!("{}: {}", question.added.by.name, question.text)));
    }
    let mut open = facts.operations.iter().filter(|_| facts.stage != Stage::Done);
    let (status, asks) = open.find_map(|operation| Some((operation.status, operation.asks()?)))?;
    Some(
        Tone::Person
            .says(if status == OperationStatus::Waiting { "Operation waits" } else { "Operation unknown" }, asks),
    )
}

pub(super) fn working(facts: &Facts) -> Option<Headline> {
    let (standing, effort) = (facts.loop_standing(), &facts.effort);
    if let Some(running) = effort.running().filter(|_| facts.stage <= Stage::Verify) {
        let most = facts.budget().cycles.unwrap_or(u64::MAX);
        let cycle = format!("Cycle {} of {most}", (effort.spent().cycles + 1).min(most));
        let status = if running.stopping { "Stopping".to_owned() } else { cycle };
        return Some(Tone::Idle.says(status, progress(facts).unwrap_or_else(|| "Measuring the start".to_owned())));
    }
    if let Some(stopped) = standing.stopped {
        return Some(stopped.cause.tone().says(stopped.cause.title(), stopped.reason));
    }
    if standing.due.is_some() {
        let why = if standing.rework { "It goes round again" } else { "No worker has taken it yet" };
        return Some(Tone::Idle.says("Waiting for a worker", why));
    }
    let status = effort.ended().map_or("Building", |end| end.ending.cause.title());
    Some(Tone::Idle.says(status, progress(facts)?))
}

pub(super) fn verdicts(facts: &Facts) -> Option<Vec<Option<Verdict>>> {
    let result = &measured(facts)?.result;
    Some(facts.contract().runnable().map(|criterion| Some(result.reading(criterion.number)?.verdict)).collect())
}

fn progress(facts: &Facts) -> Option<String> {
    let cycle = measured(facts)?;
    let passing = format!("{} of {} criteria pass", cycle.result.passing(), cycle.result.readings.len());
    Some(match &facts.effort.reopened_in(cycle)[..] {
        [] => passing,
        reopened => {
            format!("{passing}; {} reopened", words::list(reopened.iter().map(|number| format!("criterion {number}"))))
        }
    })
}

/// The latest measuring, unless a delivery has come since.
fn measured(facts: &Facts) -> Option<&Cycle> {
    facts.effort.measured().filter(|cycle| {
        (Stage::Plan..=Stage::Build).contains(&facts.stage)
            && cycle.spec_version == facts.spec.version()
            && facts.delivery.as_ref().is_none_or(|delivery| cycle.added.is_after(&delivery.added))
    })
}
