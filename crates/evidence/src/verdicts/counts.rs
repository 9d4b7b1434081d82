//! Finds the numbers that stand beside a word, in output that no known test runner wrote.

use proofboard_domain::expectations::{Quantity, numbers};
use regex::Regex;

use super::{measures, output::Output};

const COUNTED: [Quantity; 5] =
    [Quantity::Passed, Quantity::Failed, Quantity::Skipped, Quantity::Errors, Quantity::Warnings];
const NOT_PASSED: [Quantity; 3] = [Quantity::Failed, Quantity::Skipped, Quantity::Errors];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Count {
    pub value: f64,
    /// The 10 of `7/10 passed`.
    total: Option<f64>,
    /// It stands beside a word like `tests`, and so does not say that they passed.
    is_bare: bool,
}

/// The most failures that the output admits to, or none if it does not say how any test went.
pub(super) fn failures(output: &Output) -> Option<f64> {
    let passed = beside(&Quantity::Passed, &output.text).into_iter().filter(|count| !count.is_bare);
    let short_of_total = passed.map(|count| count.total.map_or(0.0, |total| total - count.value));
    let failed = values(&Quantity::Failed, output);
    let counted = most(measures::lone_number(output).into_iter().chain(failed).chain(short_of_total))?;
    most(values(&Quantity::Errors, output).chain([counted]))
}

/// The counts of tests that passed. A bare count of tests is one only if nothing says that some did not.
pub(super) fn passed(output: &Output) -> Vec<f64> {
    let (bare, said): (Vec<_>, Vec<_>) =
        beside(&Quantity::Passed, &output.text).iter().partition(|count| count.is_bare);
    let any_other = || NOT_PASSED.iter().flat_map(|quantity| values(quantity, output)).any(|value| value > 0.0);
    let counts: Vec<Count> = if !said.is_empty() || any_other() { said } else { bare };
    counts.iter().map(|count| count.value).collect()
}

/// Whether the output says that no test ran, or that all were skipped.
pub(super) fn none_passed(output: &Output) -> bool {
    let skipped = most(values(&Quantity::Skipped, output)).unwrap_or(0.0);
    match most(passed(output).into_iter()) {
        Some(passed) => passed == 0.0,
        None => skipped > 0.0 && values(&Quantity::Passed, output).all(|tests| tests <= skipped),
    }
}

/// The most errors or warnings that the output admits to. Where it gives no count, its diagnostics are counted.
pub(super) fn problems(quantity: &Quantity, output: &Output) -> f64 {
    let diagnostic = match (quantity, &output.summary) {
        (Quantity::Errors, Some(summary)) => return summary.failures() as f64,
        (Quantity::Errors, None) => {
            pattern!(r"(?i)(?:^ *|: )error(?:\[[^\]\n]+\]| [a-z]+[0-9]+)?:|^\[error\]|^ *[0-9]+:[0-9]+ +error ")
        }
        _ => pattern!(
            r"(?i)(?:^ *|: )[a-z]*warning(?:\[[^\]\n]+\]| [a-z]+[0-9]+)?:|^(?:npm |\[)?warn(?:ing)?[\] ]|^ *[0-9]+:[0-9]+ +warning "
        ),
    };
    let text = output.summary.as_ref().map_or(&output.text, |summary| &summary.text);
    let counts = beside(quantity, text).into_iter().map(|count| count.value);
    most(counts.chain(measures::lone_number(output)))
        .unwrap_or_else(|| diagnostic.find_iter(&output.text).count() as f64)
}

/// Each number that stands beside a word for the quantity: `3 errors`, `errors: 3`, `200ms`.
pub(super) fn beside(quantity: &Quantity, text: &str) -> Vec<Count> {
    let wanted = quantity.labels();
    // The longest label wins, so that `48 tests failed` is no count of `tests`.
    let mut labels: Vec<String> = COUNTED.iter().flat_map(Quantity::labels).chain(wanted.clone()).collect();
    labels.sort_by_key(|label| std::cmp::Reverse(label.len()));
    let labels: Vec<String> = labels.iter().map(|label| regex::escape(label)).collect();
    let Ok(label) = Regex::new(&labels.join("|")) else { return Vec::new() };

    let mut counts = Vec::new();
    for line in text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit())) {
        let line = line.to_lowercase();
        let found = label.find_iter(&line).filter(|found| wanted.iter().any(|label| label == found.as_str()));
        let mut on_line: Vec<Count> = found
            .flat_map(|found| {
                let counts = around(&line[..found.start()], found.as_str(), &line[found.end()..]);
                let is_bare = Quantity::is_word_for_tests(found.as_str());
                counts.into_iter().map(move |count| Count { is_bare: is_bare && count.total.is_none(), ..count })
            })
            .collect();
        on_line.dedup();
        counts.extend(on_line);
    }
    counts
}

fn around(before: &str, label: &str, after: &str) -> Vec<Count> {
    let in_word = |c: char| c.is_ascii_alphabetic() || c == '_';
    let is_part_of_a_word = label.starts_with(in_word) && before.ends_with(in_word)
        || label.ends_with(in_word) && after.starts_with(|c: char| in_word(c) || c.is_ascii_digit());
    // `[100%]` is a progress mark.
    if is_part_of_a_word || label == "%" && after.starts_with(']') {
        return Vec::new();
    }
    let leading = number_before(before);
    let after = after.trim_start_matches("(s)").trim_start_matches('"').trim_start();
    let marked = after.strip_prefix([':', '=', '：']).map(str::trim_start);
    let Some((trailing, rest)) = number_at(marked.unwrap_or(after)) else { return Vec::from_iter(leading) };
    match leading {
        // In `0 errors 3 warnings` the 3 is the next word's, but `passed 0 failed 3` could be read either way.
        Some(leading) if rest.trim_start().starts_with(char::is_alphabetic) && marked.is_none() => vec![leading],
        Some(leading) if marked.is_none() || !before.contains([':', '=', '：']) => vec![leading, trailing],
        _ => vec![trailing],
    }
}

/// The count that the text starts with, and what follows it.
pub(super) fn number_at(text: &str) -> Option<(Count, &str)> {
    let (value, length) = numbers::leading(text)?;
    let rest = &text[length..];
    let total = ["/", " / ", " of ", " out of "].iter().find_map(|mark| numbers::leading(rest.strip_prefix(mark)?));
    Some((Count { value, total: total.map(|(total, _)| total), is_bare: false }, rest))
}

fn number_before(text: &str) -> Option<Count> {
    // Only the last few words can matter, and a line can be megabytes long.
    let text = &text[text.floor_char_boundary(text.len().saturating_sub(80))..];
    let count =
        pattern!(r"(?:^|[^0-9a-z_.,#-]|[^0-9][.,])(-?[0-9][0-9.,]*(?:(?: ?/ ?| of | out of )[0-9]+)?) *[个条项]? *$");
    let found = count.captures(text)?.get(1)?;
    // Neither `12:7 error` nor `running 3 tests` is a result.
    let is_no_result = pattern!("[0-9]:$|(?:running|starting) $").is_match(&text[..found.start()]);
    let ends_well = found.as_str().ends_with(|c: char| c.is_ascii_digit());
    number_at(found.as_str()).filter(|_| ends_well && !is_no_result).map(|(count, _)| count)
}

fn values(quantity: &Quantity, output: &Output) -> impl Iterator<Item = f64> + use<> {
    beside(quantity, &output.text).into_iter().map(|count| count.value)
}

fn most(values: impl Iterator<Item = f64>) -> Option<f64> {
    values.map(f64::abs).reduce(f64::max)
}
