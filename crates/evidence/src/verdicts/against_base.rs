//! Conditions that compare a run with the same command's run on the base.

use proofboard_domain::{
    checks::Verdict,
    expectations::{Comparison, Condition, Expectation, Quantity},
    words::count,
};

use super::{
    Finding,
    conditions::{self, Base},
    masks, measures,
    output::Output,
};
use crate::logs;

pub(super) fn compare(
    quantity: &Quantity,
    comparison: Comparison,
    head: &Output,
    base: Base,
) -> Result<Finding, String> {
    let now = measures::measure(quantity, head)?;
    let before = measures::measure(quantity, usable(head, base)?).map_err(|why| format!("on the base, {why}"))?;
    let holds = comparison.holds(now.value, before.value);
    let reason =
        format!("{} is {}{comparison} the base's {}", now.value, if holds { "" } else { "not " }, before.value);
    Ok(Finding { shown_on_base: Some(before.shown), ..Finding::decided(holds, now.shown, reason).measuring(now.value) })
}

pub(super) fn same(head: &Output, base: Base) -> Result<Finding, String> {
    let (head, before) = (head.whole()?, usable(head, base)?.whole()?);
    if measures::lone_number(head).is_some() && measures::lone_number(before).is_some() {
        return compare(&Quantity::Unnamed, Comparison::Exactly, head, base);
    }
    // Two runs of the same tests differ in their timings, so it is their counts that are compared.
    if let (Some(now), Some(before)) = (&head.summary, &before.summary) {
        measures::measure(&Quantity::Passed, head)?;
        let (shown, shown_on_base) = (now.to_string(), before.to_string());
        let reason = format!("{shown} here, and {shown_on_base} on the base");
        return Ok(Finding {
            shown_on_base: Some(shown_on_base.clone()),
            ..Finding::decided(shown == shown_on_base, shown, reason)
        });
    }
    let are_other_bytes =
        head.stdout != before.stdout && str::from_utf8(head.stdout).and(str::from_utf8(before.stdout)).is_err();
    let [now, before] = match [head.stdout, before.stdout] {
        [[], []] => [head.text.clone(), before.text.clone()],
        printed => printed.map(logs::plain),
    };
    if masks::hide_the_difference(&now, &before) {
        return Err(masks::IN_THE_WAY.to_owned());
    }
    if are_other_bytes {
        return Ok(Finding::decided(false, "different", "the output differs from the base's"));
    }
    if now == before {
        return Ok(Finding::decided(true, "same", "the output is the same as on the base"));
    }
    let line = now.lines().zip(before.lines()).take_while(|(now, before)| now == before).count() + 1;
    Ok(Finding::decided(false, "different", format!("the output differs from the base's at line {line}")))
}

/// What a condition shows on the base, to stand beside what it shows now.
pub(super) fn shown(expectation: &Expectation, condition: &Condition, base: &Output) -> String {
    let crashed = !expectation.names_status() && !base.status.succeeded() && base.summary.is_none();
    let (is_failure, shown) = match condition {
        Condition::SameAsBase => (false, count(base.text.lines().count(), "line")),
        Condition::NoNewFailures | Condition::FailsWithoutChange => (false, conditions::shown(base)),
        Condition::Base(quantity, _) => (
            false,
            measures::measure(quantity, base).map_or_else(|_| conditions::shown(base), |measured| measured.shown),
        ),
        _ => {
            let finding = conditions::judge(condition, base, None);
            (finding.verdict == Verdict::Fail, finding.shown)
        }
    };
    // A crash is not "empty" or "0 errors" on the base either.
    if crashed && !is_failure { format!("exit {}", base.status.code) } else { shown }
}

/// The run on the base, if it started and ended by itself.
pub(super) fn ended(base: Base<'_>) -> Result<&Output<'_>, String> {
    base.ok_or("it was not run on the base")?.as_ref().map_err(|finding| format!("on the base, {}", finding.reason))
}

/// Tests may fail on the base, since mending them is often the task. A run that broke before them measures nothing.
fn usable<'a>(head: &Output, base: Base<'a>) -> Result<&'a Output<'a>, String> {
    let base = ended(base)?;
    let ran_tests = base.summary.as_ref().is_some_and(|tests| tests.passed > 0 || tests.failed > 0);
    let ended_alike = !head.status.succeeded() && head.status.code == base.status.code;
    if base.status.succeeded() || ran_tests || ended_alike {
        return Ok(base);
    }
    Err(format!(
        "on the base, the command exited with {}; if a clean checkout needs preparing, add a `## Setup` section",
        base.status.code
    ))
}
