//! Each kind of event, in words that follow a name.

use proofboard_api::history::Event;
use proofboard_domain::{
    accounts::Actor,
    details::Details,
    facts::{Merge, Seen},
    findings::{WorkerNews, WorkerState},
    stage::Stage,
    words,
};

/// What someone did, and what was said with it.
pub fn describe(event: Event) -> (String, String) {
    let plainly = |did: String| (did, String::new());
    match event {
        Event::TaskAdded => plainly("added the task".to_owned()),
        Event::SpecSaved { spec_version } => plainly(format!("saved spec v{spec_version}")),
        Event::SpecProposed { spec_version } => plainly(format!("proposed spec v{spec_version}")),
        Event::HandedOff { spec_version } => plainly(format!("handed off spec v{spec_version}")),
        Event::ProposalAccepted { spec_version } => plainly(format!("accepted spec v{spec_version}")),
        Event::ProposalRejected { spec_version, reason } => (format!("rejected spec v{spec_version}"), reason),
        Event::PlanSaved { plan_version, steps } => {
            plainly(format!("saved plan v{plan_version}, with {}", words::count(steps as usize, "step")))
        }
        Event::StateSaved => plainly("rewrote the state".to_owned()),
        Event::Noted { note_kind } => {
            plainly(format!("added to the {}", note_kind.notebook().to_string().to_lowercase()))
        }
        Event::Imported { origin } => plainly(format!("imported {origin}")),
        Event::Started => plainly("asked for a worker".to_owned()),
        Event::Stopped => plainly("stopped the agent".to_owned()),
        Event::Claimed => plainly("took the task".to_owned()),
        Event::BudgetRaised { budget } => plainly(format!("raised the budget to {budget}")),
        Event::LoopBegan { agent } => plainly(format!("began a loop with {agent}")),
        Event::LoopFound => plainly("was heard from again, so its loop goes on".to_owned()),
        Event::LoopEnded { ending } => {
            (format!("had its loop end: {}", ending.cause.title().to_lowercase()), ending.reason)
        }
        Event::Measured { criteria: 0, .. } => plainly("had a turn cut short".to_owned()),
        Event::Measured { cycle, passing, criteria } => {
            let when = cycle.map_or("measured the start".to_owned(), |cycle| format!("finished cycle {cycle}"));
            plainly(format!("{when}: {passing} of {criteria} criteria pass"))
        }
        Event::AgentLogAdded { name, .. } => plainly(format!("sent the figures of {name}")),
        Event::Asked { question_kind, text } => (format!("asked a question ({question_kind})"), text),
        Event::Answered { text } => ("answered a question".to_owned(), text),
        Event::Operated { key, step } => {
            let (what, text) = step.told();
            (format!("recorded of the operation {key}: {}", what.to_lowercase()), text.to_owned())
        }
        Event::Linked { link, other } => plainly(format!("made {other} a {link} of it")),
        Event::Unlinked { link, other, reason } => (format!("removed the {link} {other}"), reason),
        Event::ParentChanged { parent: Some(parent) } => plainly(format!("made it a part of {parent}")),
        Event::ParentChanged { parent: None } => plainly("took it out of its parent".to_owned()),
        Event::LinkLanded { other, landed: true } => plainly(format!("saw {other} land, which it depends on")),
        Event::LinkLanded { other, .. } => plainly(format!("withdrew the landing of {other}, which it depends on")),
        Event::LandingWithdrawn { head, reason } => (format!("withdrew the landing of {}", head.short()), reason),
        Event::Landed { head } => plainly(format!("saw {} land on the target", head.short())),
        Event::PullRequestLinked { url: Some(url) } => plainly(format!("linked the pull request {url}")),
        Event::PullRequestMoved { head: Some(head) } => {
            plainly(format!("saw the pull request move to {}, which is not delivered", head.short()))
        }
        Event::PullRequestMoved { head: None } => {
            plainly("saw the pull request close, or go back to a delivery".to_owned())
        }
        Event::PullRequestLinked { url: None } => plainly("removed the link to the pull request".to_owned()),
        Event::LinkMoved { other, progress } => {
            plainly(format!("changed {other}, which it waits for and is now {progress}"))
        }
        Event::Included { parts } if parts.is_empty() => {
            plainly("found the work of no part in the revision".to_owned())
        }
        Event::Included { parts } => plainly(format!("found the work of {} in the revision", words::list(parts))),
        Event::FindingsAdded { findings, workers } => {
            plainly(format!("sent {} of {}", words::count(findings, "finding"), words::list(workers)))
        }
        Event::WorkerNoted { news: WorkerNews { worker, state } } => match state {
            WorkerState::Silent => plainly(format!("expected findings of {worker}")),
            WorkerState::Reported => plainly(format!("said that {worker} has finished")),
            WorkerState::Failed { reason } => (format!("said that {worker} has failed"), reason),
        },
        Event::ConflictSettled { claim, stance, reason } => {
            (format!("settled a conflict as {}", stance.status()), format!("{claim}\nWhy: {reason}"))
        }
        Event::Learnt { incident, lesson } => {
            let (incident, cause) = (incident.title().to_lowercase(), lesson.cause.title().to_lowercase());
            let remedy = lesson.told().zip(lesson.remedy).map(|(told, remedy)| format!("{told}: {}", remedy.text()));
            (format!("sorted an incident ({incident}) as “{cause}”"), remedy.unwrap_or_default())
        }
        Event::Delivered { head, base, files } => plainly(format!(
            "delivered {} on {}, changing {}",
            head.short(),
            base.short(),
            words::count(files as usize, "file")
        )),
        Event::Probed { spec_version, outcome } => plainly(format!("probed spec v{spec_version}: {outcome}")),
        Event::JobRequested { purpose } => plainly(format!("asked a runner to {purpose}")),
        Event::JobTaken { purpose } => plainly(format!("began to {purpose}")),
        Event::JobLeft { trouble } => ("left its job unfinished".to_owned(), trouble.unwrap_or_default()),
        Event::Confirmed { head, difference: None } => plainly(format!("confirmed the diff of {}", head.short())),
        Event::Confirmed { head, difference: Some(how) } => (format!("corrected the diff of {}", head.short()), how),
        Event::Combined { head, tip, merge } => {
            let (head, tip) = (head.short(), tip.short());
            plainly(match merge {
                Merge::Clean { .. } => format!("merged {head} with the tip {tip}"),
                Merge::Superseded => format!("found that the tip {tip} took {head}'s change and rewrote it"),
                Merge::Conflict { .. } => format!("found that {head} conflicts with the tip {tip}"),
            })
        }
        Event::Checked { criterion, head, verdict, reason, draft, .. } => {
            let draft = if draft { ", as a draft" } else { "" };
            (format!("ran criterion {criterion} on {}{draft}: {verdict}", head.short()), reason)
        }
        Event::Attached { name, .. } => plainly(format!("attached {name}")),
        Event::FlagRaised { sign } => (format!("sent work that raised the flag {}", sign.code), sign.detail),
        Event::FlagAccepted { code, reason } => (format!("accepted the flag {code}"), reason),
        Event::Signed { criterion, revision } => {
            plainly(format!("signed criterion {criterion} on {}", revision.short()))
        }
        Event::Approved { seen, comment } => (approved(&seen), comment),
        Event::ApprovalWithdrawn { seen, reason } => (format!("withdrew their approval of {}", seen.name()), reason),
        Event::Waived { unmet, revision, reason } => {
            let on = revision.map(|revision| format!(" on {}", revision.short())).unwrap_or_default();
            (format!("waived a requirement{on}"), format!("{unmet}\nWhy: {reason}"))
        }
        Event::RiskAdded { risk, risk_kind, text } => (format!("added {risk_kind} {risk}"), text),
        Event::RiskClosed { risk, reason } => (format!("closed risk {risk}"), reason),
        Event::Commented { place: Some(place), text, .. } => {
            (format!("commented on {}:{}", place.path, place.line), text)
        }
        Event::Commented { text, .. } => ("commented".to_owned(), text),
        Event::DetailsChanged { before, after } => plainly(details(&before, &after)),
        Event::Placed => plainly("moved its card within its column".to_owned()),
        Event::Held { hold, reason } => (format!("{hold} it"), reason),
        Event::HoldLifted { hold } => plainly(format!("{}ed it", hold.undoing().to_lowercase().trim_end_matches('e'))),
        Event::ThreadResolved { place, resolved, .. } => {
            let did = if resolved { "resolved" } else { "reopened" };
            plainly(format!("{did} the thread on {}:{}", place.path, place.line))
        }
        Event::CheckStarted { criterion, head } => plainly(format!("began criterion {criterion} on {}", head.short())),
        Event::Sealed { bundle, record } => {
            (format!("set off the sealing of bundle {bundle}"), format!("Its record has the SHA-256 `{record}`."))
        }
        Event::Erased { what, reason } => (format!("erased {what}"), reason),
        Event::CardMended => plainly("mended what the board shows, from the facts".to_owned()),
        Event::SettingsApplied => {
            plainly("changed the project's settings, and with them what this task needs".to_owned())
        }
        Event::ChangesRequested { revision, comment } => {
            (format!("requested changes to {}", revision.short()), comment)
        }
        Event::ChangeRequestClosed { author, reason } => {
            (format!("closed the change request of {}", author.name), reason)
        }
        Event::SentBack { from, to, reason } => (format!("moved it back from {from} to {to}"), reason),
        Event::Advanced { gate } => plainly(format!("took it from {} to {}", gate.from, gate.to)),
        Event::Lapsed { gate } => (
            format!("made a change that sent it back to {}", gate.from),
            gate.unmet().map(|it| it.reason.as_str()).collect::<Vec<_>>().join(" "),
        ),
        Event::ProjectAdded { policy } => plainly(format!("added the project, as {}", policy.preset)),
        Event::ProjectChanged { name, target, private, policy } => {
            let rules = policy.approvals.iter().map(|rule| format!("{}: {}", rule.label(), rule.count));
            let limits = policy.limits.iter().map(|(stage, most)| format!("At most {most} in {stage}"));
            let plan = (!policy.needs_plan).then(|| "No plan is needed".to_owned());
            let probe = policy.needs_probe.then(|| "A clean probe is needed".to_owned());
            let rules: Vec<String> = rules.chain(limits).chain(plan).chain(probe).collect();
            let privacy = if private { "private" } else { "open to every account" };
            (
                "changed the project".to_owned(),
                format!("{name}, {privacy}, on {target}, with {} evidence. {}.", policy.evidence, rules.join(". ")),
            )
        }
        Event::SpecSettingsSaved { lint } => {
            let lines = [lint.inherited.criteria, lint.inherited.rules].concat().join("; ");
            (
                "changed the settings for specs".to_owned(),
                if lines.is_empty() { lines } else { format!("Every task now has: {lines}") },
            )
        }
        Event::GitHostSet { repository: Some(url) } => plainly(format!("connected the project to {url}")),
        Event::GitHostSet { repository: None } => plainly("disconnected the git host".to_owned()),
        Event::WebhookAdded { host } => plainly(format!("added a webhook to {host}")),
        Event::WebhookRemoved { host } => plainly(format!("removed a webhook to {host}")),
        Event::TipSet { tip } => plainly(format!("set the tip to {}", tip.short())),
        Event::MemberChanged { name, role: Some(role) } => {
            plainly(format!("gave {name} the role {role} in the project"))
        }
        Event::MemberChanged { name, role: None } => plainly(format!("took {name} off the project's list")),
        Event::AccessChanged => plainly("changed who can see a project".to_owned()),
        Event::AccountAdded { name, role, .. } => plainly(format!("added the {role} {name}")),
        Event::AccountChanged { name, active: false, .. } => plainly(format!("deactivated {name}")),
        Event::AccountChanged { name, role, .. } => plainly(format!("made {name} an active {role}")),
        Event::PasswordChanged { name } => plainly(format!("ended the old password of {name}")),
        Event::SessionsEnded { name } => plainly(format!("signed {name} out everywhere")),
        Event::InvitationAdded { resets: Some(name), .. } => {
            plainly(format!("made a link that sets the password of {name}"))
        }
        Event::InvitationAdded { invitation, role, .. } => {
            plainly(format!("made invitation {invitation}, for the role {role}"))
        }
        Event::InvitationRevoked { invitation } => plainly(format!("withdrew invitation {invitation}")),
        Event::TokenAdded { token, name, can_approve, .. } => {
            plainly(format!("made token {token} for {name}{}", if can_approve { ", which can approve" } else { "" }))
        }
        Event::TokenRevoked { token } => plainly(format!("revoked token {token}")),
    }
}

fn approved(seen: &Seen) -> String {
    let parts = [
        seen.revision.as_ref().map(|_| format!(" under spec v{}", seen.spec_version)),
        (seen.gate != Stage::Done).then(|| format!(" to enter {}", seen.gate)),
        (!seen.risks.is_empty()).then(|| format!(", with {}", words::count(seen.risks.len(), "open risk"))),
        seen.moved_tip.as_ref().map(|tip| format!(", seeing that the target had moved to {}", tip.short())),
    ];
    format!("approved {}{}", seen.name(), parts.into_iter().flatten().collect::<String>())
}

fn details(before: &Details, after: &Details) -> String {
    let name = |actor: &Option<Actor>| actor.as_ref().map_or("nobody".to_owned(), |actor| actor.name.to_string());
    let labels = if after.labels.is_empty() { "none".to_owned() } else { words::list(&after.labels) };
    let changes = [
        (before.owner != after.owner).then(|| format!("its owner to {}", name(&after.owner))),
        (before.agent != after.agent).then(|| format!("its agent to {}", name(&after.agent))),
        (before.priority != after.priority).then(|| format!("its priority to {}", after.priority)),
        (before.estimate_seconds != after.estimate_seconds)
            .then(|| format!("its estimate to {}", after.estimate_seconds.map_or("none".to_owned(), words::duration))),
        (before.labels != after.labels).then(|| format!("its labels to {labels}")),
    ];
    format!("set {}", words::list(changes.into_iter().flatten()))
}
