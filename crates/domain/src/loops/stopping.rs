//! Decides after each cycle whether work that is not complete goes on.

use super::{CycleResult, EndCause, Ending, Reading, TurnEnd};
use crate::{
    budgets::{Budget, Spent},
    usage, words,
};

const PATIENCE: usize = 3;
pub const MOST_COMPACTIONS: u64 = 3;

/// `round` is what was measured since the work last came to an end of its own, oldest first.
pub fn reason_to_stop(round: &[&CycleResult], budget: Budget, spent: Spent) -> Option<Ending> {
    let compacted = || {
        let reason = "The agent's context was compacted for the third time. Start it afresh from its last note.";
        (compactions(round) >= MOST_COMPACTIONS).then(|| EndCause::Compactions.because(reason))
    };
    same_error(round)
        .or_else(|| no_progress(round))
        .or_else(|| budget.used_up(spent).map(Ending::from))
        .or_else(compacted)
}

pub fn compactions(round: &[&CycleResult]) -> u64 {
    usage::sum(round.iter().map(|result| result.usage()?.compactions)).unwrap_or(0)
}

fn same_error(round: &[&CycleResult]) -> Option<Ending> {
    let turns = round.iter().rev().filter(|result| result.uses_a_cycle()).filter_map(|result| result.turn.as_ref());
    let errors = turns.take(PATIENCE).map_while(|turn| match &turn.end {
        TurnEnd::Failed { error } => Some(error.as_str()),
        _ => None,
    });
    let errors: Vec<&str> = errors.collect();
    let is_same = errors.len() == PATIENCE && errors.iter().all(|error| gist(error).eq(gist(errors[0])));
    is_same.then(|| EndCause::SameError.because(format!("{PATIENCE} cycles ended in the same error. {}", errors[0])))
}

/// Times, ids and counts differ from one occurrence of an error to the next.
fn gist(error: &str) -> impl Iterator<Item = &str> {
    error.split_whitespace().filter(|word| !word.contains(|c: char| c.is_ascii_digit()))
}

fn no_progress(round: &[&CycleResult]) -> Option<Ending> {
    let gained =
        |index: &usize| *index > 0 && round[*index].readings.iter().any(|it| beats_its_best(it, &round[..*index]));
    let since = (0..round.len()).rfind(gained).map_or(0, |index| index + 1);
    if round[since..].iter().filter(|result| result.uses_a_cycle()).count() < PATIENCE {
        return None;
    }
    let last = round.iter().rfind(|result| !result.readings.is_empty());
    let failing = last.and_then(|last| last.readings.iter().find(|reading| !reading.passes()));
    let rest = failing.map_or("Every criterion passes, but there is no new work to deliver.".to_owned(), |reading| {
        format!("Criterion {} does not pass: {}.", reading.criterion, words::shorten(&reading.reason, 200))
    });
    Some(
        EndCause::NoProgress
            .because(format!("No criterion or measured number beat its best in {PATIENCE} cycles. {rest}")),
    )
}

/// To pass again is no progress, or breaking and mending would never stall. So while a criterion fails, its numbers are
/// held against the best with which it has failed.
fn beats_its_best(reading: &Reading, earlier: &[&CycleResult]) -> bool {
    let (passed, failed): (Vec<&Reading>, Vec<&Reading>) =
        earlier.iter().filter_map(|result| result.reading(reading.criterion)).partition(|it| it.passes());
    let is_nearer = reading.gap.is_some_and(|gap| failed.iter().filter_map(|it| it.gap).all(|best| gap < best));
    let passes_more = failed.iter().all(|it| reading.tests_passed.unwrap_or(0) > it.tests_passed.unwrap_or(0));
    !failed.is_empty() && if reading.passes() { passed.is_empty() } else { is_nearer || passes_more }
}
