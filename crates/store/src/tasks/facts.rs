//! Gathers what the gates read.

use proofboard_domain::facts::{Facts, Position};
use sqlx::AnyConnection;

use super::{
    TaskRow, approvals, attachments, change_requests, checks, combinations, confirmations, deliveries, effort,
    findings, flags, handoffs, jobs, landings, links, moves, operations, plans, probes, questions, risks, signatures,
    waivers,
};
use crate::{Result, projects};

pub(super) async fn load(db: &mut AnyConnection, task: &TaskRow) -> Result<Facts> {
    let id = &task.id;
    let project = projects::find(db, &id.project).await?;
    let (spec, proposal) = handoffs::status(db, task).await?;
    let (plan_version, plan_steps) = plans::latest_steps(db, id).await?;
    let mut facts = Facts {
        id: id.clone(),
        stage: task.stage,
        hold: task.hold.clone(),
        findings: findings::reduced(db, id, project.policy.quorum).await?,
        policy: project.policy,
        tasks_ahead: None,
        target: project.target,
        project_tip: project.tip,
        spec,
        proposal,
        plan_version,
        plan_steps,
        approvals: approvals::latest(db, id).await?,
        risks: risks::all(db, id).await?,
        waivers: waivers::all(db, id).await?,
        delivery: deliveries::latest(db, id).await?,
        attachments: attachments::latest(db, id).await?,
        send_backs: moves::send_backs(db, id).await?,
        probes: probes::latest(db, id).await?,
        requests: jobs::requests(db, id).await?,
        job: jobs::find(db, id).await?,
        questions: questions::all(db, id).await?,
        operations: operations::all(db, id).await?,
        effort: effort::of(db, id).await?,
        parent: links::parent(db, id).await?,
        needs: links::needs(db, id).await?,
        inclusions: Vec::new(),
        landing: None,
        confirmation: None,
        last_combination: None,
        builders: Vec::new(),
        checks: Vec::new(),
        signatures: Vec::new(),
        flags: Vec::new(),
        change_requests: Vec::new(),
    };

    if let Some(delivery) = &facts.delivery {
        let (Position { head, base, .. }, version) = (&delivery.position, facts.spec.version());
        facts.confirmation = confirmations::of(db, id, delivery).await?;
        facts.landing = landings::of(db, id, head).await?;
        facts.last_combination = combinations::latest(db, id, version, head).await?;
        facts.builders = deliveries::builders(db, id, delivery).await?;
        facts.checks = checks::latest(db, id, version, head, base).await?;
        facts.signatures = signatures::of(db, id, head).await?;
        facts.flags = flags::of(db, id, delivery).await?;
        if !facts.needs.is_empty() {
            facts.inclusions = links::inclusions::of(db, id, head).await?;
        }
        facts.change_requests = change_requests::all(db, id).await?;
    }
    Ok(facts)
}
