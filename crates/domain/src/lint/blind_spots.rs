//! Criteria that pass whatever the work is like, and so count for no class.

use super::context::Entry;
use crate::{
    expectations::{Comparison, Condition},
    spec::commands::{Call, Joint, Purpose},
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
    } else if is_masked(entry) || is_overruled(entry) {
        Some(BlindSpot::Masked)
    } else if sees_only_uncommitted_work(entry) {
        Some(BlindSpot::CleanCheckout)
    } else if ignores_a_diff(entry) {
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

fn ignores_a_diff(entry: &Entry) -> bool {
    let Some((git, filters)) = entry.script.calls.split_first() else { return false };
    let only_prints = git.is("git", "diff") && !git.has("--quiet --exit-code --check");
    let passes_it_on =
        filters.iter().all(|call| call.runs("awk wc cat head sort")) && !entry.command().contains("exit");
    entry.expects_only_success() && only_prints && passes_it_on
}

fn has_an_empty_bound(entry: &Entry) -> bool {
    let is_empty = matches!(entry.conditions(), [Condition::Number(_, Comparison::AtLeast, 0.0)]);
    is_empty && !entry.script.runs_tests()
}
