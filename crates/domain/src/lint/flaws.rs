//! What makes a criterion count for nothing. Coverage and the rules that report it share these tests.

use super::context::Entry;
use crate::{
    expectations::{Comparison, Condition},
    spec::{
        commands::{Call, Joint, Purpose},
        markdown::inline,
        vocabulary::{Words, faults},
    },
    words::shorten,
};

/// Why a criterion passes whatever the work is like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlindSpot {
    /// `true`, `echo ok`
    Constant,
    /// `≥ 0`
    EmptyBound,
    /// `git diff --stat` with nothing asked of its output.
    OutputIgnored,
    /// `… || true`
    Masked,
    /// `git status`, which sees nothing once the work is committed.
    CleanCheckout,
}

pub fn blind_spot(entry: &Entry) -> Option<BlindSpot> {
    let calls = entry.script.calls.as_slice();
    let is_empty_bound =
        |condition: &Condition| matches!(condition, Condition::Number(_, Comparison::AtLeast, bound) if *bound == 0.0);
    let always_succeeds = |call: &Call| {
        (call.is("git", "diff status") && !call.has("--quiet --exit-code --check"))
            || (call.runs("wc") && calls.len() > 1)
    };
    let is_unpiped_git = || {
        matches!(calls, [only] if always_succeeds(only))
            || matches!(calls, [git, _] if always_succeeds(git) && calls[1].runs("awk wc"))
    };
    if entry.criterion.command.is_none() {
        None
    } else if calls.iter().all(is_constant) && !entry.command().contains(['$', '`']) {
        Some(BlindSpot::Constant)
    } else if is_masked(entry) || is_overruled(entry) {
        Some(BlindSpot::Masked)
    } else if sees_only_uncommitted_work(entry) {
        Some(BlindSpot::CleanCheckout)
    } else if entry.expects_only_success() && is_unpiped_git() && !entry.command().contains("exit") {
        Some(BlindSpot::OutputIgnored)
    } else if matches!(entry.conditions(), [only] if is_empty_bound(only)) && !entry.script.runs_tests() {
        Some(BlindSpot::EmptyBound)
    } else {
        None
    }
}

fn is_constant(call: &Call) -> bool {
    call.runs("true : echo printf sleep pwd") || (call.runs("exit") && call.arguments().all(|status| status == "0"))
}

/// Whether the last word goes to a call that succeeds, even after a failure.
fn is_masked(entry: &Entry) -> bool {
    let calls = &entry.script.calls;
    let Some([before, last]) = calls.last_chunk() else {
        return calls.last().is_some_and(|only| only.joint == Joint::Background);
    };
    let swallows = is_constant(last)
        && matches!(before.joint, Joint::Or | Joint::Then)
        && !entry.script.any(|call| call.runs("set exit") && !is_constant(call));
    // `grep -c x || true → 0` and `test -f x && echo yes || echo no → "yes"` are judged by what they print.
    let prints_its_verdict = before.searches()
        || last.runs("echo printf")
            && entry.expects(|condition| {
                matches!(
                    condition,
                    Condition::Contains(_) | Condition::Lacks(_) | Condition::Empty | Condition::Number(..)
                )
            });
    swallows && (entry.expects_only_success() || !prints_its_verdict)
}

/// In `npm test; npm run lint` only the last status counts.
fn is_overruled(entry: &Entry) -> bool {
    let earlier = entry.script.calls.split_last().map_or(&[][..], |(_, earlier)| earlier);
    let is_dropped = |call: &Call| call.joint == Joint::Then && call.purpose() != Purpose::Other && !call.runs("git");
    let looks_at_it = entry.command().contains("$?") || entry.script.any(|call| call.runs("set"));
    entry.expects_only_success() && earlier.iter().any(is_dropped) && !looks_at_it
}

fn sees_only_uncommitted_work(entry: &Entry) -> bool {
    let is_blind = |call: &Call| {
        let revision = call.arguments().take_while(|word| *word != "--").filter(|word| !word.starts_with('-')).nth(1);
        let against_head = matches!(revision, Some("HEAD" | "$HEAD")) && !call.has("$BASE");
        call.is("git", "status") || (call.is("git", "diff") && against_head)
    };
    // After a generator, it rightly shows that the committed files are current.
    let first = entry.script.calls.iter().find(|call| !call.runs("cd test [ [["));
    first.is_some_and(is_blind)
        && !entry.script.any(|call| matches!(call.joint, Joint::And | Joint::Then) && is_blind(call))
}

/// The first thing in a criterion that is still to be filled in.
pub fn placeholder(entry: &Entry) -> Option<String> {
    let criterion = entry.criterion;
    let Some(command) = &criterion.command else { return placeholder_in_prose(&criterion.text) };
    if criterion.text.starts_with('<') && criterion.text.ends_with('>') {
        return Some(shorten(&criterion.text, 60));
    }
    let unquoted = &entry.script.unquoted;
    let is_unwritten = Words::of(command).is(&faults::PLACEHOLDER)
        || (command.starts_with('[') && !command.starts_with("[ ") && !command.starts_with("[["));
    let has_ellipsis = unquoted.split_whitespace().any(|word| matches!(word, "..." | "…"));
    let found = angled(unquoted).or_else(|| between(unquoted, "{{", "}}").filter(|name| !name.contains('.')));
    let in_command = found.or(is_unwritten.then_some(command)).or(has_ellipsis.then_some("…"));
    in_command
        .map(str::to_owned)
        .or_else(|| placeholder_in_prose(&criterion.expectation).filter(|_| entry.expectation.is_err()))
}

pub fn placeholder_in_prose(text: &str) -> Option<String> {
    let text = text.trim();
    let shouts = |word: &&str| matches!(*word, "TODO" | "TBD" | "FIXME");
    let is_bracketed = between(text, "[", "]") == Some(text) || between(text, "<", ">") == Some(text);
    let is_all = is_bracketed || Words::of(text).is(&faults::PLACEHOLDER) || matches!(text, "..." | "…");
    let in_part = |part| {
        let marked = between(part, "[NEEDS CLARIFICATION:", "]").or_else(|| between(part, "{{", "}}"));
        let blank = part.split_whitespace().find(|word| matches!(*word, "___" | "<...>" | "<…>"));
        let phrase = angled(part).filter(|name| name.contains(' ') && !part.contains('"'));
        marked
            .or(blank)
            .or(phrase)
            .or_else(|| part.split([':', '：']).map(|clause| clause.trim().trim_end_matches('.')).find(shouts))
    };
    let arrowed = || inline::arrow(text).filter(|_| !text.contains('`')).and_then(|_| angled(text));
    let found = if is_all { Some(text) } else { inline::prose(text).into_iter().find_map(in_part).or_else(arrowed) };
    found.map(|found| shorten(found, 60))
}

/// `<test command>`, but not the redirections in `sort <in >out`.
fn angled(text: &str) -> Option<&str> {
    text.split_inclusive('>').find_map(|piece| {
        let found = &piece[piece.rfind('<')?..];
        let name = found.strip_prefix('<')?.strip_suffix('>')?;
        let is_name = name.chars().all(|c| c.is_alphanumeric() || " _-/,'’".contains(c));
        (is_name && name.starts_with(char::is_alphabetic) && !name.ends_with([' ', '2'])).then_some(found)
    })
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    let rest = &text[text.find(open)?..];
    Some(&rest[..rest.find(close)? + close.len()])
}

/// A criterion without a command that rests on someone's taste, and is not marked as such.
pub fn is_vague(entry: &Entry) -> bool {
    let text = &entry.criterion.text;
    let is_prose = entry.criterion.command.is_none() && !entry.place.marked_manual;
    is_prose
        && !text.contains(|c: char| c.is_ascii_digit())
        && Words::of(&inline::prose(text).concat()).has(&faults::VAGUE)
}
