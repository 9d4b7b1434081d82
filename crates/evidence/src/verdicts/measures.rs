//! Picks the one number of a run's output that an expectation is about.

use proofboard_domain::{
    expectations::{Quantity, numbers},
    words,
};

use super::{counts, output::Output};
use crate::{logs, runners::Summary};

pub(super) struct Measured {
    pub value: f64,
    /// The number with its word: `48 tests`.
    pub named: String,
    /// The same, or all of a test runner's counts.
    pub shown: String,
}

/// The whole output if that is one number; else the test runner's summary; else the one number beside the named word.
pub(super) fn measure(quantity: &Quantity, output: &Output) -> Result<Measured, String> {
    let value = match (lone_number(output.whole()?), &output.summary) {
        (Some(value), _) => value,
        (None, Some(summary)) => return in_summary(quantity, summary),
        (None, None) if *quantity == Quantity::Passed => only_one(&counts::passed(output), "passed", "the output")?,
        (None, None) => in_text(quantity, &output.text, "the output")?,
    };
    Ok(labelled(value, quantity))
}

/// The number that is all that the command printed. A search that found nothing counts as 0.
pub(super) fn lone_number(output: &Output) -> Option<f64> {
    if output.summary.is_some() {
        return None;
    }
    let stdout = logs::plain(output.stdout);
    match (&output.last_call[..], &stdout.split_whitespace().take(3).collect::<Vec<_>>()[..]) {
        (_, []) if output.status.found_nothing => Some(0.0),
        (_, []) => numbers::whole(&output.text),
        (_, [number]) => numbers::whole(number),
        (["wc", ..], [number, file]) if numbers::whole(file).is_none() => numbers::whole(number),
        _ => None,
    }
}

fn in_summary(quantity: &Quantity, summary: &Summary) -> Result<Measured, String> {
    let count = match quantity {
        Quantity::Unnamed | Quantity::Passed | Quantity::Skipped if summary.uncounted_packages > 0 => {
            return Err("`go test` counts its tests only with `-v`".to_owned());
        }
        Quantity::Unnamed | Quantity::Passed => summary.passed,
        Quantity::Failed | Quantity::Errors => summary.failures(),
        Quantity::Skipped => summary.skipped,
        Quantity::Warnings | Quantity::Named { .. } => {
            return in_text(quantity, &summary.text, "the test runner's summary")
                .map(|value| labelled(value, quantity));
        }
    };
    let word = if matches!(quantity, Quantity::Unnamed | Quantity::Passed) { "passed" } else { name(quantity) };
    Ok(Measured { value: count as f64, named: format!("{count} {word}"), shown: summary.to_string() })
}

fn in_text(quantity: &Quantity, text: &str, place: &str) -> Result<f64, String> {
    let values: Vec<f64> = match quantity {
        Quantity::Unnamed => {
            return Err("the output is not one number; print only the number, or name its unit".to_owned());
        }
        Quantity::Named { subject: Some(subject), unit } if unit.is_none() || text.to_lowercase().contains(subject) => {
            after_subject(subject, quantity, text)
        }
        _ => counts::beside(quantity, text).iter().map(|count| count.value).collect(),
    };
    only_one(&values, name(quantity), place)
}

fn only_one(values: &[f64], name: &str, place: &str) -> Result<f64, String> {
    match *values {
        [value] => Ok(value),
        [] => Err(format!("{place} has no number beside “{name}”; make the command print only that number")),
        _ => Err(format!(
            "{place} has {} numbers beside “{name}” ({}); make the command print only one",
            values.len(),
            words::shorten(&words::list(values.iter().take(20)), 40)
        )),
    }
}

/// On each line that names the subject, the first number after it that is in the right unit.
fn after_subject(subject: &str, quantity: &Quantity, text: &str) -> Vec<f64> {
    let text = text.to_lowercase();
    let rests = text.lines().filter_map(|line| Some(line.split_once(subject)?.1));
    let rests = rests.filter(|rest| !subject.is_ascii() || !rest.starts_with(|c: char| c.is_ascii_alphanumeric()));
    let first = |rest: &str| match quantity {
        Quantity::Named { unit: None, .. } => {
            counts::number_at(rest.trim_start_matches([' ', '\t', ':', '=', '：', '"'])).map(|(count, _)| count)
        }
        _ => counts::beside(quantity, rest).first().copied(),
    };
    // A few are enough to tell one from several.
    rests.take(100).filter_map(first).map(|count| count.value).collect()
}

fn labelled(value: f64, quantity: &Quantity) -> Measured {
    let shown = match quantity {
        Quantity::Unnamed | Quantity::Named { unit: None, .. } => value.to_string(),
        Quantity::Named { unit: Some(unit), .. } if unit == "%" => format!("{value}%"),
        _ => format!("{value} {}", name(quantity)),
    };
    Measured { value, named: shown.clone(), shown }
}

fn name(quantity: &Quantity) -> &str {
    match quantity {
        Quantity::Unnamed | Quantity::Passed => "tests",
        Quantity::Failed => "failures",
        Quantity::Skipped => "skipped",
        Quantity::Errors => "errors",
        Quantity::Warnings => "warnings",
        Quantity::Named { subject, unit } => unit.as_deref().or(subject.as_deref()).unwrap_or_default(),
    }
}
