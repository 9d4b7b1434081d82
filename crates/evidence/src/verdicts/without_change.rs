//! `fails without the change`: the command passes here, and its tests run and fail on the base's code.

use proofboard_domain::{checks::Verdict, words::shorten};

use super::{
    Finding, against_base,
    conditions::{self, Base},
    new_failures::{some_of, tests_among},
    output::Output,
};
use crate::runners::{Failure, Fault, Summary};

/// By SIGINT, SIGKILL or SIGTERM, as when memory runs out.
const ENDED_FROM_OUTSIDE: [i32; 3] = [130, 137, 143];
const ADVICE: &str = "test through code that the base has, and let `## Setup` install what it needs: a clean \
                      checkout has neither your virtual environment nor ignored folders such as node_modules";

pub(super) fn judge(head: &Output, base: Base) -> Result<Finding, String> {
    let decided = |holds, reason: String| Ok(Finding::decided(holds, conditions::shown(head), reason));
    if !head.status.succeeded() {
        return decided(false, format!("the command exited with {}", head.status.code));
    }
    if head.summary.is_some() {
        let here = conditions::no_failures(head)?;
        if here.verdict != Verdict::Pass {
            return Ok(here);
        }
    }

    let base = against_base::ended(base)?;
    if head.summary.is_none() && base.summary.is_some() {
        return decided(false, "tests ran on the base, and nothing shows that any ran here".to_owned());
    }
    // What is missing here too, such as an optional module, is not why it failed there.
    let hindrance = hindrance(base).filter(|why| missing_dependency(head).as_ref() != Some(why));
    if let Some(why) = hindrance.or_else(|| never_reached_tests(head, base)) {
        return Err(format!("on the base {why}, which proves nothing; {ADVICE}"));
    }
    if base.status.succeeded() && base.summary.as_ref().is_none_or(|tests| tests.failures() == 0) {
        return decided(false, "it passes without the change too, so it does not show that anything was fixed".into());
    }
    let failures = Failure::read(&base.text);
    let failure = match &tests_among(&failures)[..] {
        [] => format!("it fails ({})", conditions::shown(base)),
        names => format!("{} failed", some_of(names)),
    };
    decided(true, format!("it passes here, and without the change {failure}"))
}

/// What kept a run from putting the code to the test. One test that ran and failed is enough, whatever else did not
/// load.
pub(super) fn hindrance(output: &Output) -> Option<String> {
    let failures = Failure::read(&output.text);
    let any = |fault| failures.iter().find(|failure| failure.fault == fault);
    let ran_none = |tests: &Summary| tests.passed + tests.failures() + tests.uncounted_packages == 0;
    if ENDED_FROM_OUTSIDE.contains(&output.status.code) && output.was_killed() {
        Some("the command was killed".to_owned())
    } else if let Some(unloaded) = any(Fault::Load) {
        any(Fault::Test).is_none().then(|| format!("{} did not compile or load", unloaded.name))
    } else if any(Fault::Crash).is_some() {
        None
    } else if output.summary.as_ref().is_some_and(ran_none) {
        Some("no test ran".to_owned())
    } else if output.status.succeeded() {
        None
    } else {
        missing_dependency(output).or_else(|| missing_file(output))
    }
}

/// The runner that reports here reported nothing there.
fn never_reached_tests(head: &Output, base: &Output) -> Option<String> {
    let crashed = Failure::read(&base.text).iter().any(|failure| failure.fault == Fault::Crash);
    let has_results = base.summary.as_ref().is_some_and(|tests| base.status.succeeded() || tests.failures() > 0);
    (head.summary.is_some() && !has_results && !crashed)
        .then(|| format!("the command exited with {} and no test failed", base.status.code))
}

pub(super) fn missing_dependency(output: &Output) -> Option<String> {
    let sign = pattern!(r"^.*(?:No module named|Cannot find (?:module|package)|: (?:command )?not found$).*");
    sign.find(&output.text).map(|line| is_missing(line.as_str()))
}

/// A test that fails may well speak of a missing file. Where no runner reports, that is the script or what it loads.
fn missing_file(output: &Output) -> Option<String> {
    let sign = pattern!(
        r"(?x)^.*(?:No\ such\ file\ or\ directory | Could\ not\ find\ ' | Missing\ script | No\ rule\ to\ make\ target
        | ImportError | does\ not\ provide\ an\ export | no\ (?:test|bin|example)\ target\ named).*"
    );
    sign.find(&output.text).filter(|_| output.summary.is_none()).map(|line| is_missing(line.as_str()))
}

fn is_missing(line: &str) -> String {
    format!("something is missing (“{}”)", shorten(line.trim(), 120))
}
