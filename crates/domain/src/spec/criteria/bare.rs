//! A command that is written without backticks.

use super::check::Check;
use crate::spec::{
    commands::{Call, Likeness, Purpose, Script, has_a_tally, likeness, starts_a_command},
    markdown::inline,
    vocabulary::{Words, labels},
};

/// `npm test → 0 failures`, or "bun test passes".
pub fn check(text: &str, is_labelled: bool) -> Option<Check<'_>> {
    let named =
        inline::label(text).map(|(_, rest)| rest).filter(|rest| starts_a_command(rest) && !starts_a_command(text));
    let after_run = text.split_once(char::is_whitespace).filter(|(verb, _)| Words::of(verb).is(&labels::RUN));
    let text = named.or(after_run.map(|(_, rest)| rest).filter(|rest| starts_a_command(rest))).unwrap_or(text);
    let arrow = inline::arrow(text).map(|arrow| inline::range(text, arrow).start);
    let (command, tail) = text.split_at(arrow.or_else(|| end_of_command(text)).unwrap_or(text.len()));
    let command = command.trim_end();
    let script = Script::parse(command);
    let reads_as_prose = reads_as_prose(&script.unquoted);
    let is_one_word = !command.contains(char::is_whitespace);
    let is_meant =
        is_labelled && arrow.is_some() && command.is_ascii() && (is_one_word || likeness(command) == Likeness::Sure);
    let is_command = match arrow {
        Some(_) => is_meant || (starts_a_command(command) && (is_labelled || !reads_as_prose)),
        None => starts_a_command(command) && !reads_as_prose && likeness(command) == Likeness::Sure,
    };
    let is_a_report = has_a_tally(command) || script.any(names_a_count);
    (is_command && !is_a_report && !command.is_empty() && !script.unquoted.contains('`'))
        .then(|| Check::new(command).expecting(tail))
}

/// "pytest 93 passed", "eslint 0 errors" or "jest 29.7": a runner or a linter takes no bare number.
fn names_a_count(call: &Call) -> bool {
    let is_count = |pair: &[String]| {
        !pair[0].starts_with('-')
            && pair[1].starts_with(|c: char| c.is_ascii_digit())
            && pair[1].chars().all(|c| c.is_ascii_digit() || ".,%".contains(c))
    };
    !matches!(call.purpose(), Purpose::Other | Purpose::Guard) && call.words.windows(2).any(is_count)
}

pub fn reads_as_prose(command: &str) -> bool {
    let plain: Vec<&str> = command.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic)).collect();
    let is_all_words = plain.len() > 4
        && plain.len() == command.split_whitespace().count()
        && !Script::parse(command).shows(Purpose::WholeSuite);
    let is_chinese = command.contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c));
    is_all_words || is_chinese || plain.iter().any(|word| Words::of(word).is(&labels::PROSE))
}

/// Where a command without backticks ends: at a verb such as "passes", a dash or a remark.
fn end_of_command(text: &str) -> Option<usize> {
    let ends = |word: &&str| {
        word.starts_with(['(', '—', '–'])
            || (word.starts_with(char::is_alphabetic) && Words::of(word).is(&labels::VERDICT))
    };
    let verdict = text.split_whitespace().skip(1).find(ends).map(|word| inline::range(text, word).start);
    verdict.or_else(|| text.strip_suffix('.').filter(|rest| rest.ends_with(char::is_alphanumeric)).map(str::len))
}
