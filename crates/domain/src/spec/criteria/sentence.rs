//! Finds the commands of a sentence, with or without backticks, and what it expects of each.

use super::{check::Check, labels::without_id};
use crate::spec::{
    commands::{Likeness, Script, likeness, starts_a_command},
    markdown::inline::{self, CodeSpan},
    vocabulary::{Words, labels},
};

/// `is_labelled`: the author gave it a class, so what stands before an arrow is meant as a command.
pub fn checks(text: &str, is_labelled: bool) -> Vec<Check<'_>> {
    let text = without_id(text);
    let quoted = in_backticks(text, is_labelled);
    match bare(text, is_labelled) {
        Some(check) if quoted.first().is_none_or(|first| first.is_mention) => vec![check],
        _ => quoted,
    }
}

/// Commands that share an expectation: "`a`, `b` and `c` pass".
struct Group<'a> {
    lead: &'a str,
    spans: Vec<CodeSpan<'a>>,
}

fn in_backticks(text: &str, is_labelled: bool) -> Vec<Check<'_>> {
    let groups = groups(text, is_labelled);
    let mut checks = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let start = group.spans.last().map_or(0, |span| inline::range(text, span.whole).end);
        let end = groups.get(index + 1).map_or(text.len(), |next| inline::range(text, next.lead).start);
        let shared = Check::default().expecting(without_and(&text[start..end]));
        for span in &group.spans {
            let Check { command, command_at, .. } = Check::new(span.code);
            checks.push(led_by(Check { command, command_at, ..shared.clone() }, group.lead, text));
        }
    }
    if checks.len() > 1 {
        checks.iter_mut().for_each(|check| check.shares_its_block = true);
    }
    checks
}

fn groups(text: &str, is_labelled: bool) -> Vec<Group<'_>> {
    /// An expectation is copied to each command that shares it, so without a bound the cost would not be linear.
    const MOST_COMMANDS: usize = 32;
    let (spans, prose) = (inline::code_spans(text), inline::prose(text));
    let mut groups: Vec<Group> = Vec::new();
    let mut last = None;
    let mut taken = 0;
    for (index, &span) in spans.iter().enumerate() {
        let (before, after) = (prose[index], prose[index + 1]);
        let has_arrow =
            inline::arrow(after).is_some_and(|arrow| !after[..inline::range(after, arrow).start].contains(['.', ';']));
        let is_sure = likeness(span.code) == Likeness::Sure;
        let is_listed = last.is_some_and(|last| last + 1 == index) && only_joins(before);
        match groups.last_mut() {
            _ if taken == MOST_COMMANDS => break,
            Some(group) if is_listed && (is_sure || starts_a_command(span.code)) => group.spans.push(span),
            Some(_)
                if is_sure
                    && starts_a_clause(before)
                    && (has_arrow || Words::of(after).starts_with(&labels::PASSES)) =>
            {
                groups.push(Group { lead: &before[before.len()..], spans: vec![span] });
            }
            Some(_) => continue,
            None => {
                let lead = &text[..inline::range(text, span.whole).start];
                let leads = index == 0 && is_plain_lead(lead);
                let tail = &text[inline::range(text, span.whole).end..];
                let is_meant =
                    || (is_labelled && (has_arrow || tail.is_empty())) || is_called(span.code, lead, tail, has_arrow);
                let follows_an_arrow = inline::arrow(before).is_some() && index == 0 && starts_a_command(before);
                if follows_an_arrow || Words::of(last_clause(before)).has(&labels::NEGATION) || span.code.is_empty() {
                    continue;
                }
                if !(is_sure || (leads && is_meant())) {
                    continue;
                }
                groups.push(Group { lead, spans: vec![span] });
            }
        }
        (last, taken) = (Some(index), taken + 1);
    }
    groups
}

/// Whether a span that could be a name is used as a command. Most arrows between names are renames.
fn is_called(code: &str, lead: &str, tail: &str, has_arrow: bool) -> bool {
    let has_arguments = code.contains(char::is_whitespace);
    let check = Check::default().expecting(tail);
    let is_literal = check.expectation.starts_with('`');
    let says_exit = Words::of(&check.expectation).iter().next().is_some_and(|word| word.starts_with("exit"));
    let is_judged = check.has_verdict() && (has_arguments || says_exit || (has_arrow && !is_literal));
    let is_listed = has_arguments
        && check.expectation.is_empty()
        && Words::of(lead).is_made_of(&labels::RUN)
        && !reads_as_prose(code);
    likeness(code) == Likeness::Possible && (is_judged || is_listed)
}

/// Takes the words before a command into account. They may say what to expect, or show that it is only mentioned.
fn led_by<'a>(mut check: Check<'a>, lead: &'a str, sentence: &'a str) -> Check<'a> {
    let claim = lead.trim_end_matches(|c: char| c.is_whitespace() || ":：(（—–-*".contains(c));
    let is_set_off = !lead[claim.len()..].trim().is_empty();
    let says_nothing = check.expectation.is_empty() || check.expectation.starts_with('(');
    if check.has_arrow
        || Words::of(lead).is_made_of(&labels::RUN)
        || (!says_nothing && (is_set_off || check.has_verdict()))
    {
        return check;
    }
    let status_tells = !Script::parse(&check.command).only_reports();
    if !(says_nothing && status_tells && (is_set_off || Words::of(lead).has(&labels::PASSES))) {
        let said = if is_set_off && says_nothing { claim } else { sentence };
        (check.expectation, check.expectation_at) = (inline::one_line(said), Some(said));
        check.is_mention = true;
    }
    check
}

/// `npm test → 0 failures`, or "bun test passes".
fn bare(text: &str, is_labelled: bool) -> Option<Check<'_>> {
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
    (is_command && !command.is_empty() && !script.unquoted.contains('`')).then(|| Check::new(command).expecting(tail))
}

pub fn reads_as_prose(command: &str) -> bool {
    let plain: Vec<&str> = command.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic)).collect();
    let is_all_words = plain.len() > 4 && plain.len() == command.split_whitespace().count();
    is_all_words || plain.iter().any(|word| Words::of(word).is(&labels::PROSE))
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

fn is_plain_lead(lead: &str) -> bool {
    Words::of(lead).is_made_of(&labels::RUN) || lead.trim_end().trim_end_matches('*').ends_with([':', '：'])
}

fn only_joins(between: &str) -> bool {
    inline::arrow(between).is_none() && Words::of(between).is_made_of(&labels::AND)
}

fn starts_a_clause(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '\u{a0}']);
    before.ends_with([';', ',', '.', '\n', '·', '；', '，', '。'])
        || without_and(before).len() < before.trim_end().len()
}

fn last_clause(text: &str) -> &str {
    text.rsplit([';', ',', '.', ':', '，', '。', '：']).next().unwrap_or(text)
}

fn without_and(text: &str) -> &str {
    let text = text.trim_end().trim_end_matches('·');
    let last_word = text.rsplit_once(char::is_whitespace);
    last_word
        .filter(|(_, word)| word.chars().all(char::is_alphabetic) && Words::of(word).is(&labels::AND))
        .map_or(text, |(rest, _)| rest)
}
