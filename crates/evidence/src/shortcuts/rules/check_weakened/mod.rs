//! A command that checks the work runs less, no longer runs, or can no longer fail; or a threshold is lower.

mod filters;
mod switches;
mod thresholds;

use std::{collections::HashSet, ops::Range};

use proofboard_domain::spec::commands::Call;

use super::Context;
use crate::{
    code::Role,
    shortcuts::{
        commands::{Command, is_named_as_a_checker, runs_tests},
        file::{File, Version},
        notes::{Note, Sight},
        tally::cancel,
    },
};

static MASKED: Sight = Sight::failing("A failure of {} no longer counts.", "Failures of {} no longer count.");
static LINT_MASKED: Sight = Sight::passing("A complaint of {} no longer counts.", "Complaints of {} no longer count.");
static NARROWED: Sight = Sight::failing("{} may now run fewer tests.", "{} may now run fewer tests.");
static DROPPED: Sight = Sight::failing("{} is no longer run.", "{} are no longer run.");

const MOST_CHECKS: usize = 64;

struct Check {
    call: Call,
    is_masked: bool,
    rows: Range<usize>,
}

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let files: Vec<&File> = context.files().filter(|file| holds_commands(context, file)).collect();
    let changed: Vec<_> = files.iter().map(|file| changed_checks(file)).collect();
    // A command may have moved to another file, or have given way to another runner.
    let gains_tests = changed.iter().any(|(old, new)| count_of_tests(new) > count_of_tests(old));
    let mut notes = Vec::new();
    for (file, (old, new)) in files.into_iter().zip(&changed) {
        let may_drop = !gains_tests && count_of_tests(new) < count_of_tests(old);
        notes.extend(old.iter().filter_map(|old| weakened(file, old, new, may_drop)));
        notes.extend(switches::check(file));
    }
    notes.extend(thresholds::check(context));
    notes
}

fn holds_commands(context: &Context, file: &File) -> bool {
    let is_script = file.path.ends_with(".sh") && file.role == Role::Source && is_named_as_a_checker(&file.path);
    let is_manifest = file.role == Role::Manifest && !matches!(file.name(), "Cargo.toml" | "pom.xml");
    is_script
        || is_manifest
        || file.role == Role::Pipeline
        || (context.scripts.files.contains(&file.path) && file.language.is_none())
}

fn changed_checks(file: &File) -> (Vec<Check>, Vec<Check>) {
    let checks = |version: &Version| {
        let of_command = |command: Command| {
            let check =
                |(call, is_masked): (&Call, bool)| Check { call: call.clone(), is_masked, rows: command.rows.clone() };
            // A list of dependencies names test runners too.
            let is_a_name = |check: &Check| {
                file.role == Role::Manifest && !file.name().ends_with(".json") && check.call.words.len() == 1
            };
            command
                .checks()
                .map(check)
                .filter(|check| !is_a_name(check) && !pins_a_version(&check.call))
                .collect::<Vec<_>>()
        };
        Command::all(file, version).into_iter().flat_map(of_command).collect::<Vec<_>>()
    };
    let (mut old, mut new) = (checks(&file.old), checks(&file.new));
    cancel(&mut old, &mut new, |check| (check.call.words.clone(), check.is_masked));
    old.truncate(MOST_CHECKS);
    new.truncate(MOST_CHECKS);
    (old, new)
}

fn pins_a_version(call: &Call) -> bool {
    call.arguments().next().is_some_and(|first| first.starts_with(['=', '>', '<', '~', '!']))
}

fn count_of_tests(checks: &[Check]) -> usize {
    checks.iter().filter(|check| runs_tests(&check.call)).count()
}

fn weakened<'a>(file: &'a File, old: &Check, new: &[Check], may_drop: bool) -> Option<Note<'a>> {
    let is_test = runs_tests(&old.call);
    let words: HashSet<&String> = old.call.words.iter().collect();
    let alike = new.iter().filter(|new| new.call.program() == old.call.program() && runs_tests(&new.call) == is_test);
    let successor = alike.max_by_key(|new| {
        let shared = new.call.words.iter().filter(|word| words.contains(word)).count();
        (shared, std::cmp::Reverse(new.call.words.len()), !new.is_masked)
    });
    let sight = match successor {
        Some(new) if new.is_masked && !old.is_masked && is_test => &MASKED,
        Some(new) if new.is_masked && !old.is_masked => &LINT_MASKED,
        Some(new) if is_test && filters::narrows(&old.call, &new.call) => &NARROWED,
        _ if is_test && may_drop && !old.is_masked => &DROPPED,
        _ => return None,
    };
    Some(sight.at(file, successor.unwrap_or(old).rows.clone(), &old.call.words.join(" ")))
}
