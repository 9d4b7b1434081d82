//! Finds the commands of a sentence, with or without backticks, and what it expects of each.

use super::{
    bare::{self, reads_as_prose},
    check::Check,
    labels::without_id,
};
use crate::spec::{
    commands::{Call, Likeness, Script, is_known, likeness, starts_a_command},
    markdown::inline::{self, CodeSpan},
    vocabulary::{Words, faults, labels, wording},
};

/// `is_labelled`: the author gave it a class, so what stands before an arrow is meant as a command.
pub fn checks(text: &str, is_labelled: bool) -> Vec<Check<'_>> {
    let text = without_id(text);
    let quoted = in_backticks(text, is_labelled);
    match bare::check(text, is_labelled) {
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
            checks.extend(led_by(Check { command, command_at, ..shared.clone() }, group.lead, text));
        }
    }
    if checks.len() > 1 {
        checks.iter_mut().for_each(|check| check.shares_its_block = true);
    }
    checks
}

/// A code span with the prose on either side of it.
#[derive(Clone, Copy)]
struct Setting<'a> {
    before: &'a str,
    span: CodeSpan<'a>,
    after: &'a str,
}

fn groups(text: &str, is_labelled: bool) -> Vec<Group<'_>> {
    /// An expectation is copied to each command that shares it, so without a bound the cost would not be linear.
    const MOST_SHARING: usize = 32;
    let (spans, prose) = (inline::code_spans(text), inline::prose(text));
    let mut groups: Vec<Group> = Vec::new();
    let mut follows_a_command = false;
    for (&span, around) in spans.iter().zip(prose.windows(2)) {
        let setting = Setting { before: around[0], span, after: around[1] };
        follows_a_command = match groups.last_mut() {
            Some(group) if follows_a_command && setting.extends_a_list() && group.spans.len() < MOST_SHARING => {
                group.spans.push(span);
                true
            }
            Some(_) if setting.starts_another_check() => {
                groups.push(Group { lead: &span.whole[..0], spans: vec![span] });
                true
            }
            None if setting.is_the_first_command(text, is_labelled) => {
                groups.push(Group { lead: &text[..inline::range(text, span.whole).start], spans: vec![span] });
                true
            }
            _ => false,
        };
    }
    groups
}

impl Setting<'_> {
    fn is_the_first_command(self, text: &str, is_labelled: bool) -> bool {
        let (code, tail) = (self.span.code, &text[inline::range(text, self.span.whole).end..]);
        let is_first_span = inline::range(text, self.before).start == 0;
        let is_expected_output = is_first_span && inline::arrow(self.before).is_some() && starts_a_command(self.before);
        let is_warned_of = !self.has_arrow() && Words::of(last_clause(self.before)).has(&labels::NEGATION);
        let is_meant = || match is_first_span && is_plain_lead(self.before) {
            true if is_labelled && (self.has_arrow() || tail.is_empty()) => true,
            true => is_called(code, self.before, tail, self.has_arrow()),
            false => is_labelled && self.has_arrow() && likeness(code) == Likeness::Possible && code.contains(' '),
        };
        !code.is_empty() && !is_expected_output && !is_warned_of && (self.is_sure() || is_meant())
    }

    fn extends_a_list(self) -> bool {
        let only_joins = inline::arrow(self.before).is_none() && Words::of(self.before).is_made_of(&labels::AND);
        only_joins && (self.is_sure() || starts_a_command(self.span.code))
    }

    fn starts_another_check(self) -> bool {
        let is_judged = || {
            Words::of(self.after).starts_with(&labels::PASSES)
                || Check::default().expecting(without_and(self.after)).has_verdict()
        };
        self.is_sure() && starts_a_clause(self.before) && (self.has_arrow() || is_judged())
    }

    fn is_sure(self) -> bool {
        likeness(self.span.code) == Likeness::Sure
    }

    /// Whether an arrow follows in the same clause.
    fn has_arrow(self) -> bool {
        inline::arrow(self.after)
            .is_some_and(|arrow| !self.after[..inline::range(self.after, arrow).start].contains(['.', ';']))
    }
}

/// Whether a span that could be a name is used as a command. Most arrows between names are renames.
fn is_called(code: &str, lead: &str, tail: &str, has_arrow: bool) -> bool {
    let is_callable = code.contains(char::is_whitespace) || is_known(code);
    let check = Check::default().expecting(tail);
    let is_literal = check.expectation.starts_with('`');
    let says_exit = Words::of(&check.expectation).iter().next().is_some_and(|word| word.starts_with("exit"));
    let is_judged = check.has_verdict() && (is_callable || says_exit || (has_arrow && !is_literal));
    let is_listed = is_callable
        && check.expectation.is_empty()
        && Words::of(lead).is_made_of(&labels::RUN)
        && !reads_as_prose(code);
    likeness(code) == Likeness::Possible && (is_judged || is_listed)
}

/// Takes the words before a command into account. They may say what to expect, or show that it is only mentioned.
fn led_by<'a>(check: Check<'a>, lead: &'a str, sentence: &'a str) -> Option<Check<'a>> {
    let claim = lead.trim_end_matches(|c: char| c.is_whitespace() || ":：(（—–-*".contains(c));
    let (words, is_set_off) = (Words::of(lead), !lead[claim.len()..].trim_matches([' ', '*']).is_empty());
    let says_nothing = check.expectation.is_empty() || check.expectation.starts_with('(');
    // "Without the fix, `npm test` fails" is not about this revision.
    let speaks_for_itself = || !says_nothing && (is_set_off || (check.has_verdict() && !check.expects_failure()));
    if check.has_arrow || words.is_made_of(&labels::RUN) || speaks_for_itself() {
        return Some(check);
    }

    let asks_for_more = lead.contains(['≥', '≤', '<', '>', '%']) || words.has(&labels::DEMANDS);
    let status_tells = !asks_for_more && !Script::parse(&check.command).only_reports();
    if says_nothing && status_tells && (is_set_off || words.has(&labels::PASSES)) {
        return Some(check);
    }
    let is_claim = is_set_off && says_nothing;
    if is_claim && claims_an_empty_diff(&words, &check.command) {
        return Some(Check { expectation: "empty".to_owned(), expectation_at: None, ..check });
    }
    let said = if is_claim { claim } else { sentence };
    let check = Check { expectation: inline::one_line(said), expectation_at: Some(said), ..check };
    match (check.has_verdict(), is_claim) {
        (true, true) => Some(check),
        // "The output contains `npm test`" can be judged, but not by running `npm test`.
        (true, false) => None,
        (false, _) => Some(Check { is_mention: true, ..check }),
    }
}

/// "Tests untouched (`git diff --stat tests/`)". Without a path, an empty diff would forbid every change.
fn claims_an_empty_diff(claim: &Words, command: &str) -> bool {
    let lists_changes = |call: &Call| call.is("git", "diff") && call.operands().count() > 1;
    (claim.has(&faults::LEAVE_ALONE) || claim.has(&wording::UNCHANGED))
        && !claim.has(&faults::EXCEPT)
        && matches!(Script::parse(command).calls.as_slice(), [call] if lists_changes(call))
}

fn is_plain_lead(lead: &str) -> bool {
    Words::of(lead).is_made_of(&labels::RUN) || lead.trim_end().trim_end_matches('*').ends_with([':', '：'])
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
