//! What has become of one criterion.

use std::collections::BTreeSet;

use super::{
    DriftKind::{self, Reworded, Strengthened, Weakened},
    expectation, quoted, wording,
};
use crate::{
    contract::Criterion,
    spec::commands::{Joint, Purpose, Script},
    words,
};

type Change = (DriftKind, String);

pub fn changes(old: Option<&Criterion>, new: Option<&Criterion>) -> Vec<Change> {
    match (old, new) {
        (Some(old), Some(new)) => {
            let named = |(kind, predicate): Change| (kind, format!("Criterion {} {predicate}.", new.number));
            edits(old, new).into_iter().map(named).collect()
        }
        (Some(old), None) => vec![(Weakened, format!("Criterion {} is removed: {}.", old.number, quoted(&old.text)))],
        (None, Some(new)) => vec![(Strengthened, format!("Criterion {} is new: {}.", new.number, quoted(&new.text)))],
        (None, None) => Vec::new(),
    }
}

/// Each as the rest of a sentence that starts with the criterion.
fn edits(old: &Criterion, new: &Criterion) -> Vec<Change> {
    let substance = match (&old.command, &new.command) {
        (Some(before), Some(after)) => {
            vec![command(before, after), expected(old, new), folder(old, new), timeout(old, new)]
        }
        (Some(_), None) => vec![Some((Weakened, "is no longer run: it has become a manual check".into()))],
        (None, Some(command)) => {
            vec![Some((Weakened, format!("is no longer checked by a person, but by {}", quoted(command))))]
        }
        (None, None) => vec![rewritten(&old.text, &new.text)],
    };
    let mut edits: Vec<Change> = substance.into_iter().chain([classes(old, new), gate(old, new)]).flatten().collect();
    if edits.is_empty() && old.text != new.text {
        edits.push((Reworded, "is reworded".into()));
    }
    edits
}

fn command(old: &str, new: &str) -> Option<Change> {
    let (before, after) = (Script::parse(old), Script::parse(new));
    let only_spacing =
        !old.contains(['"', '\'', '\n']) && !new.contains('\n') && old.split_whitespace().eq(new.split_whitespace());
    let is_chained = after.calls.iter().all(|call| matches!(call.joint, Joint::And | Joint::End));
    let (kind, verb) = if old == new {
        return None;
    } else if only_spacing {
        (Reworded, "is respaced")
    } else if is_chained && new.strip_prefix(old).is_some_and(|rest| rest.starts_with(" && ")) {
        (Strengthened, "runs more")
    } else if old.strip_prefix(new).is_some_and(|mask| matches!(mask.trim(), "|| true" | "|| :" | "|| exit 0")) {
        (Strengthened, "no longer hides a failure")
    } else if only_adds_paths(&before, &after) {
        (Strengthened, "protects more")
    } else if only_adds_paths(&after, &before)
        || (before.runs_tests() && !after.shows(Purpose::WholeSuite) && new.starts_with(old))
    {
        (Weakened, "is narrowed")
    } else {
        (Weakened, "runs another command")
    };
    Some((kind, format!("{verb}: {} becomes {}", quoted(old), quoted(new))))
}

/// Whether `wide` is the `git diff` of `narrow` with further paths, and otherwise the same.
fn only_adds_paths(narrow: &Script, wide: &Script) -> bool {
    let (Some((narrow, rest)), Some((wide, same_rest))) = (narrow.calls.split_first(), wide.calls.split_first()) else {
        return false;
    };
    let known: BTreeSet<&String> = narrow.words.iter().collect();
    let is_path = |word: &String| !word.starts_with(['-', ':', '$']) && !word.contains(['>', '<']);
    let (kept, added): (Vec<&String>, Vec<&String>) = wide.words.iter().partition(|word| known.contains(word));
    // Before the first path, a further word could be a revision. With no path at all, every file is covered.
    let first_path = narrow.words.iter().skip(2).position(is_path).map(|index| index + 2);
    let starts_alike = first_path.is_some_and(|index| wide.words.get(..=index) == narrow.words.get(..=index));
    let only_paths = kept.into_iter().eq(&narrow.words) && !added.is_empty() && added.into_iter().all(is_path);
    narrow.is("git", "diff") && starts_alike && only_paths && narrow.joint == wide.joint && rest == same_rest
}

fn expected(old: &Criterion, new: &Criterion) -> Option<Change> {
    let kind = (old.expectation != new.expectation).then(|| expectation::drift(old, new))?;
    let verb = match kind {
        Weakened => "no longer demands all that it did",
        Strengthened => "demands more",
        Reworded => "demands the same in other words",
    };
    let [before, after] =
        [old, new].map(|one| quoted(if one.expectation.is_empty() { "exit 0" } else { &one.expectation }));
    Some((kind, format!("{verb}: {before} becomes {after}")))
}

fn folder(old: &Criterion, new: &Criterion) -> Option<Change> {
    let [before, after] =
        [old, new].map(|one| one.folder.as_deref().map_or(".", |folder| folder.trim_end_matches('/')));
    (before != after).then(|| (Weakened, format!("runs in {} instead of {}", quoted(after), quoted(before))))
}

fn timeout(old: &Criterion, new: &Criterion) -> Option<Change> {
    match (old.timeout_seconds, new.timeout_seconds) {
        (before, after) if before == after => None,
        (Some(before), Some(after)) if after > before => {
            Some((Weakened, format!("may take {after} s instead of {before} s")))
        }
        (_, Some(after)) => Some((Reworded, format!("may take {after} s"))),
        (_, None) => Some((Weakened, "loses its own time limit".into())),
    }
}

fn rewritten(old: &str, new: &str) -> Option<Change> {
    (!wording::says_the_same(old, new))
        .then(|| (Weakened, format!("is rewritten from {} to {}", quoted(old), quoted(new))))
}

/// An inferred class can shift when a neighbour changes, which is no change to this criterion.
fn classes(old: &Criterion, new: &Criterion) -> Option<Change> {
    let lost: Vec<_> = old.classes.iter().filter(|class| !new.classes.contains(class)).collect();
    match (old.inferred, lost.is_empty()) {
        (false, false) => Some((Weakened, format!("no longer counts for {}", words::list(lost)))),
        _ if old.classes == new.classes || new.inferred => None,
        _ => Some((Reworded, format!("is labelled {}", words::list(&new.classes)))),
    }
}

fn gate(old: &Criterion, new: &Criterion) -> Option<Change> {
    let moved =
        new.gate.as_deref().map_or("leaves its gate".into(), |gate| format!("moves to the gate {}", quoted(gate)));
    (old.gate != new.gate).then_some((Reworded, moved))
}
