//! Criteria that pass whatever the work is like, and so count for no class.

use super::context::Entry;
use crate::{
    contract::Class,
    expectations::{Comparison, Condition},
    spec::commands::{Call, Joint, Purpose, Script, listed},
};

/// As the base of `proofboard guard`, these leave it no commit to read.
const OWN_HEAD: &str = "HEAD $HEAD --base=HEAD --base=$HEAD";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlindSpot {
    /// `true`, `echo ok`
    Constant,
    /// `≥ 0`
    EmptyBound,
    /// `git diff --stat` with nothing asked of its output.
    OutputIgnored,
    /// `git diff > /dev/null` → empty
    OutputDiscarded,
    /// `… || true`
    Masked,
    /// `git status`, which sees nothing once the work is committed.
    CleanCheckout,
}

impl BlindSpot {
    /// A phrase that completes "It cannot fail, because …".
    pub fn cause(self) -> &'static str {
        match self {
            Self::Constant => "its command looks at nothing",
            Self::EmptyBound => "every count is at least 0",
            Self::OutputIgnored => "its command succeeds whatever it prints",
            Self::OutputDiscarded => "its command throws away the output that is judged",
            Self::Masked => "its command hides the exit status of the check",
            Self::CleanCheckout => "its command sees only uncommitted edits",
        }
    }
}

pub fn blind_spot(entry: &Entry) -> Option<BlindSpot> {
    if entry.criterion.command.is_none() {
        None
    } else if entry.script.calls.iter().all(is_constant) && !entry.command().contains(['$', '`']) {
        Some(BlindSpot::Constant)
    } else if is_masked(entry) || is_overruled(entry) || is_excused(entry) || is_only_a_condition(entry) {
        Some(BlindSpot::Masked)
    } else if sees_only_uncommitted_work(entry) {
        Some(BlindSpot::CleanCheckout)
    } else if ignores_its_output(entry) || ignores_a_count(entry) {
        Some(BlindSpot::OutputIgnored)
    } else if discards_its_output(entry) {
        Some(BlindSpot::OutputDiscarded)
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
    let prints_its_verdict = before.searches() || last.runs("echo printf") && entry.expects(is_about_the_output);
    swallows && (entry.expects_only_success() || !prints_its_verdict)
}

fn is_about_the_output(condition: &Condition) -> bool {
    use Condition::{Contains, Empty, Lacks, Matches, Mismatches, Number};
    matches!(condition, Contains(_) | Lacks(_) | Matches(_) | Mismatches(_) | Empty | Number(..))
}

/// `if npm test; then echo ok; fi` succeeds when its condition fails.
fn is_only_a_condition(entry: &Entry) -> bool {
    let (mut conditions, mut others, mut in_condition) = (Vec::new(), Vec::new(), false);
    for call in entry.script.calls.iter().filter(|call| !call.runs("fi done for cd set")) {
        let mut call = Some(call.clone());
        // `then if …` has two keywords.
        for _ in 0..2 {
            let Some(keyword) = call.as_ref().filter(|call| call.runs("if elif then else do")) else { break };
            in_condition = keyword.runs("if elif");
            call = keyword.after(1);
        }
        if in_condition { &mut conditions } else { &mut others }.extend(call);
    }
    let is_check = |call: &Call| matches!(call.purpose(), Purpose::WholeSuite | Purpose::SomeTests);
    let can_give_up = others.iter().any(|call| call.runs("exit false return test [ [[") && !is_constant(call));
    let is_lost = others.iter().all(is_constant) || (conditions.iter().any(is_check) && !can_give_up);
    !conditions.is_empty() && is_lost && !entry.expects(is_about_the_output)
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
            || (call.is("proofboard", "guard") && call.arguments().any(|word| listed(OWN_HEAD, word)))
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

fn ignores_its_output(entry: &Entry) -> bool {
    // That `ls` or `cat` finds a file may show the work, but sets no limit.
    let is_limit = entry.criterion.classes == [Class::Limit];
    let reports = |call: &Call| git_only_prints(call) || (is_limit && lists_files(call));
    let passes_it_on = entry.script.calls.iter().all(|call| reports(call) || is_neutral(call));
    entry.expects_only_success() && entry.script.any(reports) && passes_it_on && !awaits_an_exit(entry)
}

/// With its output gone, a command whose status says nothing meets any demand that something be absent.
fn discards_its_output(entry: &Entry) -> bool {
    let calls = &entry.script.calls;
    let Some((last, earlier)) = calls.split_last() else { return false };
    let mut pipeline = earlier.iter().rev().take_while(|call| call.joint == Joint::Pipe).chain([last]);
    let is_silent = pipeline.any(|call| call.is_redirected || (call.searches() && call.has("-q --quiet -rq -qr")));
    let only_prints = |call: &Call| git_only_prints(call) || lists_files(call) || call.searches() || is_neutral(call);
    let wants_absence =
        |one: &Condition| matches!(one, Condition::Empty | Condition::Lacks(_) | Condition::Mismatches(_));
    let status_tells = entry.script.unquoted.contains('!')
        || awaits_an_exit(entry)
        || (entry.script.any(Call::searches) && entry.expects(|one| matches!(one, Condition::Exits(_))));
    is_silent
        && calls.iter().all(only_prints)
        && entry.expects(wants_absence)
        && !entry.expects(|one| !wants_absence(one) && *one != Condition::Exits(0))
        && !status_tells
}

/// `awk '… { exit 1 }'`
fn awaits_an_exit(entry: &Entry) -> bool {
    entry.script.any(|call| call.runs("awk") && call.arguments().any(|word| word.contains("exit")))
}

fn git_only_prints(call: &Call) -> bool {
    let shows_a_commit = call.is("git", "show") && !call.operands().any(|word| word.contains(':'));
    (shows_a_commit || call.is("git", "diff diff-tree diff-index log shortlog rev-list ls-files ls-tree branch"))
        && !call.has("--quiet --exit-code --check --no-index --error-unmatch")
}

fn lists_files(call: &Call) -> bool {
    call.runs("ls find cat du wc stat") && !call.has("-exec")
}

/// It passes output on, or does nothing.
fn is_neutral(call: &Call) -> bool {
    call.runs("cd awk wc cat head tail tee sort uniq cut tr") || is_constant(call)
}

fn has_an_empty_bound(entry: &Entry) -> bool {
    let is_empty = matches!(entry.conditions(), [Condition::Number(_, Comparison::AtLeast, 0.0)]);
    is_empty && !entry.script.runs_tests()
}
