//! Criteria that pass whatever the work is like, and so count for no class.

use super::context::Entry;
use crate::{
    expectations::{Comparison, Condition},
    spec::commands::{Call, Joint, Purpose, Script},
};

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
    if entry.criterion.command.is_none() {
        None
    } else if entry.script.calls.iter().all(is_constant) && !entry.command().contains(['$', '`']) {
        Some(BlindSpot::Constant)
    } else if is_masked(entry) || is_overruled(entry) || is_excused(entry) {
        Some(BlindSpot::Masked)
    } else if sees_only_uncommitted_work(entry) {
        Some(BlindSpot::CleanCheckout)
    } else if ignores_a_diff(entry) || ignores_a_count(entry) {
        Some(BlindSpot::OutputIgnored)
    } else {
        has_an_empty_bound(entry).then_some(BlindSpot::EmptyBound)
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
    let swallows =
        is_constant(last) && matches!(before.joint, Joint::Or | Joint::Then) && !entry.script.any(passes_failure_on);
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
    let looks_at_it = entry.command().contains("$?") || entry.script.any(stops_at_a_failure);
    entry.expects_only_success() && earlier.iter().any(is_dropped) && !looks_at_it
}

/// `npm test || true && npm run lint`
fn is_excused(entry: &Entry) -> bool {
    let excuses =
        |pair: &[Call]| pair[0].joint == Joint::Or && pair[0].purpose() != Purpose::Other && is_constant(&pair[1]);
    let gives_up = entry.script.any(|call| call.runs("exit false") && !is_constant(call));
    entry.expects_only_success() && entry.script.calls.windows(2).any(excuses) && !gives_up
}

fn passes_failure_on(call: &Call) -> bool {
    stops_at_a_failure(call) || (call.runs("exit") && !is_constant(call))
}

/// `set -e`, but not `set +e`.
fn stops_at_a_failure(call: &Call) -> bool {
    call.runs("set") && call.arguments().any(|word| word == "errexit" || (word.starts_with('-') && word.contains('e')))
}

fn sees_only_uncommitted_work(entry: &Entry) -> bool {
    let is_blind = |call: &Call| {
        let revision = call.arguments().take_while(|word| *word != "--").filter(|word| !word.starts_with('-')).nth(1);
        let against_head = matches!(revision, Some("HEAD" | "$HEAD" | "HEAD..HEAD")) && !call.has("$BASE");
        call.is("git", "status")
            || (call.is("git", "diff") && against_head)
            || (call.is("git", "ls-files") && call.has("-m --modified -d --deleted"))
    };
    // After a generator, it rightly shows that the committed files are current.
    let first = entry.script.calls.iter().find(|call| !call.runs("cd"));
    let tested = first.and_then(tested_output);
    let first = tested.as_ref().map_or_else(
        || entry.script.calls.iter().find(|call| !call.runs("cd test [ [[")),
        |script| script.calls.first(),
    );
    first.is_some_and(is_blind)
        && !entry.script.any(|call| matches!(call.joint, Joint::And | Joint::Then) && is_blind(call))
}

/// The command in `test -z "$(git status --short)"`.
fn tested_output(call: &Call) -> Option<Script> {
    let command = call.arguments().find_map(|word| word.strip_prefix("$(")?.strip_suffix(')'))?;
    call.runs("test [ [[").then(|| Script::parse(command))
}

/// `wc` succeeds whatever it counts.
fn ignores_a_count(entry: &Entry) -> bool {
    let counts = matches!(entry.script.calls.as_slice(), [lister, wc] if lister.runs("ls find cat") && wc.runs("wc"));
    entry.expects_only_success() && counts
}

fn ignores_a_diff(entry: &Entry) -> bool {
    let Some((git, filters)) = entry.script.calls.split_first() else { return false };
    let only_prints = git.is("git", "diff") && !git.has("--quiet --exit-code --check");
    let passes_it_on =
        filters.iter().all(|call| call.runs("awk wc cat head tail tee sort")) && !entry.command().contains("exit");
    entry.expects_only_success() && only_prints && passes_it_on
}

fn has_an_empty_bound(entry: &Entry) -> bool {
    let is_empty = matches!(entry.conditions(), [Condition::Number(_, Comparison::AtLeast, 0.0)]);
    is_empty && !entry.script.runs_tests()
}
