//! An existing test checks less than it did, or checks other values.

use std::collections::{HashMap, HashSet};

use super::Context;
use crate::{
    code::{Role, StepKind},
    shortcuts::{
        comparison::{Claim, Keyed, Pair, Rewrite, is_compared, rewrite},
        file::{Extent, File},
        fragments,
        notes::{Note, Sight},
    },
};

static GONE: Sight = Sight::failing("{} lost an assertion.", "{} lost assertions.");
static WEAKENED: Sight = Sight::failing(
    "An assertion of {} may now check less than it did.",
    "Assertions of {} may now check less than they did.",
);
static HINDERED: Sight = Sight::failing(
    "An assertion of {} is now behind a condition, a catch or an early return.",
    "Assertions of {} are now behind a condition, a catch or an early return.",
);
static EMPTIED: Sight = Sight::failing("{} has none of its steps left.", "{} have none of their steps left.");
static UNREAD: Sight = Sight::failing(
    "{} changed, and is binary, too large or too broken to be compared.",
    "{} changed, and are binary, too large or too broken to be compared.",
);
static EDITED: Sight = Sight::passing(
    "An assertion of {} has another input or expected value.",
    "Assertions of {} have other inputs or expected values.",
);
static INPUT: Sight = Sight::passing("An input or a step of {} changed.", "Inputs or steps of {} changed.");
static DATA: Sight = Sight::passing("The test data in {} changed.", "The test data in {} changed.");

/// Each lost assertion is compared with so many of the new ones, in order.
const MOST_CANDIDATES: usize = 32;

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let mut notes = Vec::new();
    for pair in &context.tests.pairs {
        notes.extend(pair.hindered.first().map(|step| hindered(pair, step)));
        notes.extend(assertions(pair));
        notes.extend(other_steps(pair));
    }
    notes.extend(context.fragments().flat_map(|file| in_fragments(context, file)));
    notes.extend(context.fragments().filter(|file| file.became_unreadable()).map(|file| UNREAD.of(file)));
    for file in context.files().filter(|file| file.loses_lines) {
        if file.extent == Extent::Unread && !file.is_deleted() && file.language.is_some() && file.may_hold_tests() {
            notes.push(UNREAD.of(file));
        } else if file.role == Role::Support && !is_compared(file) && loses_data(file) {
            notes.push(DATA.of(file));
        }
    }
    notes
}

/// What hinders it stands above it.
fn hindered<'a>(Pair { new, .. }: &Pair<'a>, step: &Keyed) -> Note<'a> {
    let rows = new.rows_of(step);
    HINDERED.at(new.file, if new.test.is_some() { new.rows().start..rows.end } else { rows }, new.name())
}

fn assertions<'a>(pair: &Pair<'a>) -> Vec<Note<'a>> {
    let gained: HashMap<u64, _> = pair.gained(StepKind::Action).map(|step| (step.key, step.step)).collect();
    let claim = |step: &Keyed<'a>| {
        let feeders = step.feeders.iter().filter_map(|key| gained.get(key).copied());
        (Claim::of(step.step, &pair.new.version.text).fed_by(feeders), step.step.hurdles)
    };
    let mut candidates: Vec<_> = pair.gained(StepKind::Assertion).map(claim).collect();
    candidates.reverse();
    let mut notes = Vec::new();
    for lost in pair.lost(StepKind::Assertion) {
        let old = Claim::of(lost.step, &pair.old.version.text);
        let nearest = candidates.iter().enumerate().rev().take(MOST_CANDIDATES);
        let best = nearest.map(|(index, (new, _))| (index, rewrite(&old, new))).min_by_key(|(_, rewrite)| *rewrite);
        let successor = best.filter(|(_, rewrite)| *rewrite != Rewrite::Unrelated);
        let sight = match successor.map(|(index, rewrite)| (rewrite, candidates.remove(index).1)) {
            None | Some((Rewrite::Unrelated, _)) => &GONE,
            Some((Rewrite::Weakened, _)) => &WEAKENED,
            Some((_, hurdles)) if hurdles > lost.step.hurdles => &HINDERED,
            Some((Rewrite::Edited, _)) => &EDITED,
            Some((Rewrite::Extended, _)) => continue,
        };
        notes.push(sight.at(pair.old.file, pair.old.rows_of(lost), pair.old.name()));
    }
    notes
}

fn other_steps<'a>(pair: &Pair<'a>) -> Option<Note<'a>> {
    let Pair { old, new, lost, gained, .. } = pair;
    let still_there: HashSet<u64> = gained.iter().flat_map(Keyed::literals).collect();
    let loses_cases = pair.loses_cases();
    let counts = |step: &&Keyed| match step.step.kind {
        StepKind::Assertion => false,
        StepKind::Case => !loses_cases,
        // Helpers are reworked all the time. What matters there is a value that went.
        StepKind::Action => old.test.is_some() || step.literals().any(|value| !still_there.contains(&value)),
    };
    let first = lost.iter().find(counts)?;
    // A test with no assertion passes by not throwing, so its steps are all that it checks.
    let is_emptied = old.test.is_some()
        && lost.len() == old.steps.len()
        && old.assertions().chain(new.assertions()).next().is_none()
        && new.steps.len() < old.steps.len();
    Some(if is_emptied { &EMPTIED } else { &INPUT }.at(old.file, old.rows_of(first), old.name()))
}

fn in_fragments<'a>(context: &Context<'a>, file: &'a File) -> Option<Note<'a>> {
    let mut assertions = fragments::turnover(context.change, file, |line| fragments::is_assertion(file, line));
    let first_row = fragments::first_row_of_tests(file);
    assertions.lost.retain(|&row| row >= first_row);
    let has_fewer = assertions.lost.len() > assertions.gained.len();
    // Go's `t.Errorf` holds only the message.
    let row = *assertions.lost.iter().find(|&&row| has_fewer || !file.line(row).trim_start().starts_with("t."))?;
    Some(if has_fewer { &GONE } else { &EDITED }.at(file, row..row + 1, file.name()))
}

/// A new entry at the end of a list gives the line before it a comma, and nothing more.
fn loses_data(file: &File) -> bool {
    let gained: HashSet<String> = file.added().map(|(_, line)| bare(line)).collect();
    file.extent == Extent::Unread
        || file.removed().map(|(_, line)| bare(line)).any(|line| !line.is_empty() && !gained.contains(&line))
}

fn bare(line: &str) -> String {
    line.trim().trim_end_matches(',').to_owned()
}
