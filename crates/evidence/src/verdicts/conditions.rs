//! Judges one condition of an expectation.

use std::ops::Range;

use proofboard_domain::{
    checks::Verdict,
    expectations::{Condition, Quantity},
    words::{count, shorten},
};
use regex::RegexBuilder;

use super::{Finding, against_base, counts, masks, measures, new_failures, output::Output, without_change};
use crate::logs;

/// The run on the base, or the reason why its output proves nothing.
pub(super) type Base<'a> = Option<&'a Result<Output<'a>, Finding>>;

pub(super) fn judge(condition: &Condition, head: &Output, base: Base) -> Finding {
    let found = match condition {
        Condition::Exits(wanted) => Ok(exits(head, head.status.code == *wanted, &wanted.to_string())),
        Condition::Fails => Ok(exits(head, head.status.code != 0, "another status")),
        Condition::Empty => empty(head),
        Condition::NoFailures => no_failures(head),
        Condition::NoErrors => none_of(&Quantity::Errors, "error", head),
        Condition::NoWarnings => none_of(&Quantity::Warnings, "warning", head),
        Condition::Number(quantity, comparison, bound) => measures::measure(quantity, head).map(|measured| {
            let holds = comparison.holds(measured.value, *bound);
            let reason =
                format!("{}, which is {}{comparison} {bound}", measured.named, if holds { "" } else { "not " });
            Finding::decided(holds, measured.shown, reason).measuring(measured.value)
        }),
        Condition::Contains(text) => searched(head, true, whole_numbers(&head.text, text), &format!("“{text}”")),
        Condition::Lacks(text) => searched(head, false, places(&head.text, text), &format!("“{text}”")),
        Condition::Matches(pattern) => matched(head, true, pattern),
        Condition::Mismatches(pattern) => matched(head, false, pattern),
        Condition::SameAsBase => against_base::same(head, base),
        Condition::Base(quantity, comparison) => against_base::compare(quantity, *comparison, head, base),
        Condition::NoNewFailures => new_failures::judge(head, base),
        Condition::FailsWithoutChange => without_change::judge(head, base),
    };
    found.unwrap_or_else(|why| Finding::new(Verdict::Unknown, shown(head), why))
}

pub(super) fn shown(output: &Output) -> String {
    output.summary.as_ref().map_or_else(|| format!("exit {}", output.status.code), ToString::to_string)
}

fn exits(output: &Output, holds: bool, wanted: &str) -> Finding {
    let code = output.status.code;
    let reason = if holds {
        format!("exit {code}")
    } else {
        format!("the command exited with {code}, and {wanted} was expected")
    };
    Finding::decided(holds, shown(output), reason)
}

fn empty(output: &Output) -> Result<Finding, String> {
    let mut printed = output.stdout.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    if let Some(first) = printed.next() {
        let first: String = logs::lines(first).map(|line| line.text()).collect();
        let first = shorten(&first.split_whitespace().collect::<Vec<_>>().join(" "), 120);
        let lines = count(1 + printed.count(), "line");
        return Ok(Finding::decided(false, &lines, format!("it should print nothing, and printed “{first}”")));
    }
    if output.is_quiet_search && output.status.code == 0 {
        return Ok(Finding::decided(false, "found", "the search found something, which `-q` kept it from printing"));
    }
    if !output.stdout.is_empty() {
        output.whole()?;
    }
    Ok(Finding::decided(true, "empty", "it printed nothing"))
}

pub(super) fn no_failures(output: &Output) -> Result<Finding, String> {
    let (failures, any_passed, shown) = match &output.summary {
        Some(tests) => (tests.failures() as f64, tests.passed > 0 || tests.uncounted_packages > 0, tests.to_string()),
        None => {
            let no_count =
                "the output has no test runner's summary and no count of results, so nothing shows that a test passed";
            let failures = output.whole().map(counts::failures)?.ok_or(no_count)?;
            (failures, !counts::none_passed(output), count(failures.ceil() as usize, "failure"))
        }
    };
    let reason = if failures > 0.0 {
        count(failures.ceil() as usize, "failure")
    } else {
        output.whole()?;
        if any_passed { shown.clone() } else { "no test passed".to_owned() }
    };
    Ok(Finding::decided(failures == 0.0 && any_passed, shown, reason).measuring(failures))
}

fn none_of(quantity: &Quantity, noun: &str, output: &Output) -> Result<Finding, String> {
    let most = counts::problems(quantity, output);
    if most == 0.0 {
        output.whole()?;
    }
    let shown = count(most.ceil() as usize, noun);
    let finding = Finding::decided(most == 0.0, &shown, format!("the output counts {shown}"));
    // A linter that crashed has counted nothing, and its silence is not a measured 0.
    Ok(if most > 0.0 || output.status.succeeded() { finding.measuring(most) } else { finding })
}

fn places(output: &str, text: &str) -> impl Iterator<Item = Range<usize>> {
    output.match_indices(text).map(|(at, text)| at..at + text.len())
}

/// A number in the text must be the whole number: `0 failed` is not in `10 failed`.
fn whole_numbers(output: &str, text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_number = |word: Option<&str>| word.is_some_and(|word| word.chars().all(is_digit));
    let (starts, ends) = (is_number(text.split(' ').next()), is_number(text.rsplit(' ').next()));
    places(output, text).filter(move |place| {
        let is_part =
            starts && output[..place.start].ends_with(is_digit) || ends && output[place.end..].starts_with(is_digit);
        !is_part
    })
}

fn matched(output: &Output, wanted: bool, pattern: &str) -> Result<Finding, String> {
    let regex = RegexBuilder::new(pattern).multi_line(true).build().map_err(|error| {
        let error = error.to_string();
        format!("/{pattern}/ is not a valid pattern: {}", error.rsplit("error: ").next().unwrap_or_default())
    })?;
    let text = output.text.strip_suffix('\n').unwrap_or(&output.text);
    searched(output, wanted, regex.find_iter(text).map(|found| found.range()), &format!("a match of /{pattern}/"))
}

fn searched(
    output: &Output,
    wanted: bool,
    matches: impl Iterator<Item = Range<usize>>,
    what: &str,
) -> Result<Finding, String> {
    let what = shorten(what, 120);
    Ok(if masks::found(&output.text, matches)? {
        Finding::decided(wanted, "found", format!("the output contains {what}"))
    } else {
        output.whole()?;
        Finding::decided(!wanted, "not found", format!("the output does not contain {what}"))
    })
}
