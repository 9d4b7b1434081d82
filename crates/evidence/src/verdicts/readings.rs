//! The numbers by which a loop sees that a criterion is getting closer, while it still fails.

use proofboard_domain::{
    checks::{Judgement, Measure},
    contract::Criterion,
    expectations::{Comparison, Condition, Expectation, Quantity},
    loops::Reading,
    words::shorten,
};

use super::{Run, conditions, counts, measures, output::Output};

pub fn reading(criterion: &Criterion, judgement: &Judgement, run: &Run) -> Reading {
    let output = criterion.command.as_deref().and_then(|command| Output::read(command, run).ok());
    let expectation = Expectation::parse(&criterion.expectation).ok();
    let gap = output.as_ref().zip(expectation).and_then(|(output, expectation)| {
        expectation.conditions().iter().filter_map(|condition| gap(condition, output)).reduce(|one, other| one + other)
    });
    let passed = |output: &Output| match &output.summary {
        Some(tests) => Some(tests.passed + tests.uncounted_packages),
        None => counts::passed(output).last().map(|count| *count as u64),
    };
    Reading {
        criterion: criterion.number,
        verdict: judgement.verdict,
        shown: shorten(&judgement.shown, 80),
        reason: shorten(&judgement.reason, 300),
        gap: gap.filter(|gap| gap.is_finite()).map(Measure),
        tests_passed: output.as_ref().and_then(passed),
    }
}

fn gap(condition: &Condition, output: &Output) -> Option<f64> {
    let value = |quantity: &Quantity| measures::measure(quantity, output).ok().map(|measured| measured.value);
    let from = |value: f64, comparison, bound: f64| match comparison {
        Comparison::Below | Comparison::AtMost => value - bound,
        Comparison::Exactly => (value - bound).abs(),
        Comparison::AtLeast | Comparison::Above => bound - value,
    };
    match condition {
        Condition::Number(quantity, comparison, bound) => Some(from(value(quantity)?, *comparison, *bound).max(0.0)),
        // The base's number stays the same, so it can be left out.
        Condition::Base(quantity, comparison) if *comparison != Comparison::Exactly => {
            Some(from(value(quantity)?, *comparison, 0.0))
        }
        Condition::NoErrors | Condition::NoWarnings => conditions::judge(condition, output, None).measured,
        // A runner's passing tests are counted instead: a suite that no longer loads has one failure, and is no gain.
        Condition::NoFailures if output.summary.is_none() => conditions::judge(condition, output, None).measured,
        Condition::Empty => Some(output.stdout.trim_ascii().split(|&byte| byte == b'\n').count() as f64),
        _ => None,
    }
}
