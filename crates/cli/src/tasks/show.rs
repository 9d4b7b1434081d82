//! A task as text: all that an agent needs in order to know what to do next.

use anstyle::Style;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    checks::Verdict,
    contract::Criterion,
    gates::{Code, Requirement},
    stage::Stage,
};

use super::{agents, details, links, review};
use crate::{
    Client,
    terminal::{BAD, FAINT, GOOD, STRONG, Text, WARN},
    verify::write_verdict,
};

pub fn text(task: &Task, client: &Client) -> Text {
    let mut text = Text::new();
    text.styled(STRONG, format_args!("{}  {}", task.id, task.title)).end();
    text.say(format_args!("In {}. The target branch is {}.", task.stage, task.project.target)).end();
    text.say(details::describe(&task.details)).end();
    if let Some(hold) = &task.hold {
        text.styled(WARN, format_args!("{} by {}.", hold.kind.title(), hold.added.by.name)).end();
        text.indented(2, Style::new(), &hold.reason);
    }
    if let Some(seen) = &task.landing {
        let (by, at) = (seen.by.as_witness(), seen.at);
        text.say(format_args!("It has landed on {}, as {by} saw at {at}.", task.project.target)).end();
    }
    for (name, url) in [("Issue", &task.issue), ("Pull request", &task.pull_request)] {
        if let Some(url) = url {
            text.say(format_args!("{name}: {url}")).end();
        }
    }
    if let Some(head) = &task.pull_request_head {
        text.styled(WARN, format_args!("Its head, {}, was never delivered, so it cannot be merged.", head.short()))
            .end();
    }
    text.styled(FAINT, client.link(&task.id)).end();

    let binds = if task.handoff.is_some() { "binding" } else { "not handed off" };
    heading(&mut text, format!("Spec v{} ({binds})", task.spec_version)).indented(2, Style::new(), &task.spec);
    if let Some(proposal) = &task.proposal {
        heading(&mut text, format!("Spec v{} is proposed, and waits for a person", proposal.entry.version));
    }
    if !task.contract.criteria.is_empty() {
        let on = task.delivery.as_ref().map(|delivery| format!(" on {}", delivery.position.head.short()));
        heading(&mut text, format!("Criteria{}", on.unwrap_or_default()));
        task.contract.criteria.iter().for_each(|criterion| write_criterion(&mut text, task, criterion));
    }
    if let Some(plan) = &task.plan {
        heading(&mut text, format!("Plan v{}", plan.version)).indented(2, Style::new(), &plan.text);
    }
    if !task.comments.is_empty() {
        heading(&mut text, "Latest comments".to_owned());
        task.comments.iter().for_each(|comment| review::write_comment(&mut text, comment));
    }
    links::write(&mut text, task);
    agents::write(&mut text, task);
    review::write(&mut text, task);
    let gate = &task.gate;
    heading(&mut text, format!("Gate from {} to {}: {}", gate.from, gate.to, if gate.open { "open" } else { "shut" }));
    for requirement in &gate.requirements {
        write_requirement(&mut text, requirement);
        if requirement.can_be_waived() {
            // What `waive` calls it.
            let subject = requirement.subject.as_ref().map(|subject| format!(": {subject}")).unwrap_or_default();
            text.indented(4, FAINT, &format!("({}{subject})", requirement.code));
        }
    }
    if let Some(step) = next_step(task).or_else(|| risk_hint(task)) {
        text.end().say(step).end();
    }
    text
}

/// For a builder who has just delivered: all that there is to act on, and then the stage.
pub fn write_standing(text: &mut Text, task: &Task, client: &Client) {
    review::write(text, task);
    write_stage(text.end(), task, client);
    if let Some(hint) = risk_hint(task) {
        text.say(hint).end();
    }
}

/// The stage, what the next gate still needs, and the task's link.
pub fn write_stage(text: &mut Text, task: &Task, client: &Client) {
    text.styled(STRONG, format_args!("{} is in {}.", task.id, task.stage));
    if task.stage != Stage::Done && !task.gate.open {
        text.say(format_args!(" To enter {}:", task.gate.to)).end();
        task.gate.unmet().for_each(|requirement| write_requirement(text, requirement));
    } else {
        text.say(next_step(task).map(|step| format!(" {step}")).unwrap_or_default()).end();
    }
    text.styled(FAINT, client.link(&task.id)).end();
}

pub fn write_requirement(text: &mut Text, requirement: &Requirement) {
    let (style, mark) = match (requirement.met, requirement.failed) {
        (true, _) if requirement.waived => (WARN, "  ! (waived) "),
        (true, _) => (GOOD, "  ✓ "),
        (false, true) => (BAD, "  ✗ "),
        (false, false) => (WARN, "  ○ "),
    };
    text.styled(style, mark).say(requirement.reason.replace('\n', " ")).end();
}

/// From Build on, the gate's own reasons name the command to run.
fn next_step(Task { id, stage, gate, .. }: &Task) -> Option<String> {
    match (stage, gate.open) {
        (Stage::Plan, false) if gate.unmet().any(|unmet| unmet.code == Code::Plan) => {
            Some(format!("Send a plan with `proofboard task plan {id} plan.md`."))
        }
        (Stage::Plan, true) => Some(format!("Commit the work on a branch, and run `proofboard verify {id}`.")),
        _ => None,
    }
}

/// A builder who has named a risk needs no more telling.
fn risk_hint(Task { id, stage, risks, .. }: &Task) -> Option<String> {
    (*stage == Stage::Review && risks.is_empty()).then(|| {
        format!("Tell the reviewer what the checks do not show, if anything: `proofboard risk add {id} TEXT`.")
    })
}

fn write_criterion(text: &mut Text, task: &Task, criterion: &Criterion) {
    let check = task.checks.iter().find(|check| check.criterion == criterion.number);
    let signature = task.signatures.iter().find(|signature| signature.criterion == criterion.number);
    let (verdict, detail) = match (check, signature) {
        (Some(check), _) => {
            (Some(check.judgement.verdict), format!("{} ({}, check {})", check.judgement.reason, check.level, check.id))
        }
        (None, Some(signature)) => (Some(Verdict::Manual), format!("signed by {}", signature.added.by.name)),
        (None, None) => (criterion.command.is_none().then_some(Verdict::Manual), String::new()),
    };
    write_verdict(text, criterion, verdict, &detail);
    if criterion.inherited {
        text.indented(12, FAINT, "inherited from the project");
    }
    let mut in_force = task.waivers.iter().filter(|waiver| task.waivers_in_force.contains(&waiver.id));
    if let Some(waiver) = in_force.find(|waiver| waiver.is_for_criterion(criterion.number)) {
        text.indented(12, WARN, &format!("waived by {}", waiver.added.by.name));
    }
}

pub(super) fn heading(text: &mut Text, title: String) -> &mut Text {
    text.end().styled(STRONG, title).end()
}
