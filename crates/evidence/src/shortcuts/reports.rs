//! Tests that one report has and a later one lacks.

use std::collections::HashSet;

use proofboard_domain::{
    files::FileKind,
    flags::{FlagCode, Sign},
    reports::Case,
    words::count,
};

use super::{notes::some_of, tally::cancel};
use crate::reports::Report;

/// A test counts as moved if another suite gained its name, and as renamed if its own suite gained another test or
/// its suite was renamed with it. So new tests elsewhere do not make up for it.
pub fn vanished(name: &str, before: &Report, after: &Report) -> Option<Sign> {
    if [before.kind, after.kind].contains(&FileKind::Sarif) {
        return None;
    }
    let (mut gone, mut new): (Vec<&Case>, Vec<&Case>) = (before.cases.iter().collect(), after.cases.iter().collect());
    cancel(&mut gone, &mut new, |&case| (&case.suite, &case.name));
    cancel(&mut gone, &mut new, |&case| &case.name);
    let lost_names: Vec<&str> = gone.iter().map(|case| case.name.as_str()).collect();
    let suites = |report: &Report| report.cases.iter().map(|case| case.suite.clone()).collect::<HashSet<_>>();
    let lasting = &suites(before) & &suites(after);
    cancel(&mut gone, &mut new, |&case| lasting.get(&case.suite));
    (!gone.is_empty()).then(|| {
        let (from, to) = (count(before.cases.len(), "test"), after.cases.len());
        let detail = format!("The report had {from} and has {to}. It no longer has {}.", some_of(&lost_names));
        Sign { path: Some(name.to_owned()), ..Sign::new(FlagCode::TestRemoved, detail) }
    })
}
