//! What a stage's gate asks of any task, for the head of its column.

use crate::{checks::EvidenceLevel, policy::Policy, stage::Stage};

const NEEDS: &str = "Its parts and dependencies are Done.";

/// A sentence for each requirement. With no policy, only those that every project has.
pub fn summary(stage: Stage, policy: Option<&Policy>) -> Vec<String> {
    let asks = |what: fn(&Policy) -> bool| policy.is_some_and(what);
    let sentences: &[(bool, &str)] = match stage {
        Stage::Goal => &[
            (true, "The spec lints ready."),
            (asks(|policy| policy.needs_probe), "A probe finds no hole in it."),
            (true, "A person hands it off."),
        ],
        Stage::Plan if asks(|policy| !policy.needs_plan) => &[(true, "No plan is needed."), (true, NEEDS)],
        Stage::Plan => &[(true, "There is a plan with at least one step."), (true, NEEDS)],
        Stage::Build => &[(true, "A committed revision that changes something is delivered.")],
        Stage::Verify => &[
            (true, "Every runnable criterion passes on the delivered revision."),
            (asks(|policy| policy.evidence == EvidenceLevel::Reproduced), "A runner has reproduced that."),
            (true, "The task's own named gates hold."),
            (true, "No conflict between findings is open."),
        ],
        Stage::Review => &[
            (true, "The proof still holds."),
            (true, "Manual checks are signed, flags are accepted, and no change request is open."),
            (asks(|policy| policy.wait_for_tip), "If the target has moved, a runner passes the two combined."),
            (asks(|policy| policy.independent_approver), "No approver had a hand in the work."),
            (policy.is_none(), "People approve it."),
        ],
        Stage::Done => return vec!["A task here has passed every gate. Only a person can reopen it.".to_owned()],
    };
    let to = stage.next();
    let rules = policy.iter().flat_map(|policy| &policy.approvals).filter(|rule| rule.to == to);
    let room = policy.and_then(|policy| policy.limits.get(&to)).filter(|_| to <= Stage::Build);
    let fixed = sentences.iter().filter(|(applies, _)| *applies).map(|(_, sentence)| (*sentence).to_owned());
    fixed
        .chain(rules.map(|rule| format!("{}: {}.", rule.label(), rule.count)))
        .chain(room.map(|most| format!("{to} holds fewer than {most}.")))
        .collect()
}
