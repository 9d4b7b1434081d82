//! `no new failures`: each test that fails here also fails on the base, by name.

use std::collections::HashMap;

use proofboard_domain::words::{count, list, shorten};

use super::{
    Finding, against_base,
    conditions::{self, Base},
    counts,
    output::Output,
};
use crate::{
    runners::{self, Failure, Fault},
    secrets::MASK,
};

const NAMES_SHOWN: usize = 3;
/// Options that end a run at its first failure, and leave no sign of that in the output.
const GIVE_UP: [&str; 3] = ["--bail", "--failfast", "-failfast"];

pub(super) fn judge(head: &Output, base: Base) -> Result<Finding, String> {
    let fail = |reason: String| Ok(Finding::decided(false, conditions::shown(head), reason));
    let now = Failure::read(&head.text);
    let counted = counted(head);
    match now.iter().find(|failure| matches!(failure.fault, Fault::Load | Fault::Crash)) {
        Some(Failure { name, fault: Fault::Load }) => {
            return fail(format!("{name} did not load, so its tests never ran"));
        }
        Some(Failure { name, .. }) => return fail(format!("{name} crashed")),
        None if head.status.succeeded() && counted == 0 => return conditions::no_failures(head),
        None if head.was_killed() || (counted == 0 && head.summary.is_some()) => {
            return fail(format!("the command exited with {}, which no failing test explains", head.status.code));
        }
        None => {}
    }

    let base = against_base::ended(base)?;
    let names = match names(head, &now) {
        Ok(names) => names,
        Err(_) if is_green(base) => return fail("it fails here, and nothing fails on the base".to_owned()),
        Err(why) => return Err(why),
    };
    let before = Failure::read(&base.text);
    let new = beyond(&names, &before);
    if new.is_empty() {
        ran_to_the_end(head)?;
        let reason = format!("no new failure: the base has the same {}", count(names.len(), "failure"));
        return Ok(Finding::decided(true, conditions::shown(head), reason).measuring(0.0));
    }
    if !is_green(base) {
        names_all(base, &before).map_err(|why| format!("{} failed here, and on the base {why}", some_of(&new)))?;
    }
    let reason = format!("{}: {}", count(new.len(), "new failure"), some_of(&new));
    Ok(Finding::decided(false, conditions::shown(head), reason).measuring(new.len() as f64))
}

pub(super) fn some_of(names: &[&str]) -> String {
    let more = (names.len() > NAMES_SHOWN).then(|| format!("{} more", names.len() - NAMES_SHOWN));
    list(names.iter().take(NAMES_SHOWN).map(|name| format!("“{}”", shorten(name, 100))).chain(more))
}

pub(super) fn tests_among(failures: &[Failure]) -> Vec<&str> {
    failures.iter().filter(|failure| failure.fault == Fault::Test).map(|failure| failure.name.as_str()).collect()
}

fn counted(output: &Output) -> u64 {
    match &output.summary {
        Some(tests) => tests.failures(),
        None => counts::failures(output).unwrap_or(0.0).ceil() as u64,
    }
}

fn is_green(output: &Output) -> bool {
    output.status.succeeded() && counted(output) == 0
}

/// The tests that failed, if the output names as many as it counts.
fn names<'a>(output: &Output, failures: &'a [Failure]) -> Result<Vec<&'a str>, String> {
    let is_complete = output.whole()?.summary.is_some() && failures.len() as u64 >= counted(output).max(1);
    if !is_complete || failures.iter().any(|failure| failure.name.contains(MASK)) {
        return Err("the output does not name each test that failed; use the test runner's usual report".to_owned());
    }
    Ok(tests_among(failures))
}

/// Only then does a name that is missing show that its test did not fail.
fn names_all(output: &Output, failures: &[Failure]) -> Result<(), String> {
    if let Some(broken) = failures.iter().find(|failure| matches!(failure.fault, Fault::Load | Fault::Crash)) {
        return Err(format!("{} did not run to its end", broken.name));
    }
    names(output, failures).and(ran_to_the_end(output))
}

fn ran_to_the_end(output: &Output) -> Result<(), String> {
    let option = output.last_call.iter().find(|word| GIVE_UP.contains(word));
    match option.map(|option| format!("leave out `{option}`")).or(runners::cut_short(&output.text).map(str::to_owned)) {
        Some(advice) => Err(format!("the run stopped at a failure, which may hide others; {advice}")),
        None => Ok(()),
    }
}

/// Tests may share a name, so each old failure excuses only one.
fn beyond<'a>(names: &[&'a str], before: &[Failure]) -> Vec<&'a str> {
    let mut excuses = HashMap::<&str, i64>::new();
    tests_among(before).into_iter().for_each(|name| *excuses.entry(name).or_default() += 1);
    let mut is_new = |name: &str| excuses.get_mut(name).is_none_or(|left| std::mem::replace(left, *left - 1) <= 0);
    names.iter().copied().filter(|name| is_new(name)).collect()
}
