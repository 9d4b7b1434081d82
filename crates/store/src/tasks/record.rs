//! Gathers all that a delivered task rests on, for its bundle or its summary.

use proofboard_api::history::{Entry, Event};
use proofboard_domain::{
    bundles::{PassedGate, Record},
    facts::Facts,
    gates::{Gate, NamedGate},
    ids::TaskId,
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{TaskRow, approvals, attachments, checks, plans, specs, threads};
use crate::{Error, Result, journal};

pub(super) async fn gather(db: &mut AnyConnection, task: &TaskRow, facts: &Facts) -> Result<Record> {
    let (id, contract) = (&task.id, facts.contract());
    let (Some(handoff), Some(delivery)) = (facts.spec.handoff(), &facts.delivery) else {
        return Err(Error::not_found(format!("{id} has no delivery yet, so there is nothing to sum up.")));
    };
    Ok(Record {
        task: id.clone(),
        title: task.title.clone(),
        seal: None,
        target: facts.target.clone(),
        policy: facts.policy.clone(),
        spec: specs::find(db, id, handoff.spec_version).await?.text,
        handoff: handoff.clone(),
        contract: contract.clone(),
        plan: plans::latest(db, id).await?.map(|plan| plan.text),
        delivery: delivery.clone(),
        probe: facts.probe_of(contract).cloned(),
        confirmation: facts.confirmation.clone(),
        combination: facts.combination().cloned(),
        moved_tip: delivery.position.moved_tip(facts.project_tip.as_ref()).cloned(),
        gate: gate(db, facts).await?,
        named_gates: NamedGate::all(facts),
        checks: checks::all(db, id).await?,
        deciding_checks: contract.runnable().filter_map(|each| Some(facts.deciding_check(each)?.id)).collect(),
        signatures: contract.manual().filter_map(|each| facts.signature(each).cloned()).collect(),
        attachments: attachments::all(db, id).await?,
        flags: facts.flags.clone(),
        risks: facts.risks.clone(),
        waivers: facts.waivers.clone(),
        operations: facts.operations.clone(),
        questions: facts.questions.clone(),
        needs: facts.needs.clone(),
        findings: facts.findings.clone(),
        approvals: approvals::all(db, id).await?.iter().map(|approval| facts.with_standing(approval)).collect(),
        change_requests: facts.change_requests.clone(),
        threads: threads::all(db, id).await?,
        send_backs: facts.send_backs.clone(),
        checkpoints: checkpoints(db, id).await?,
        erasures: Vec::new(),
    })
}

/// A Done task shows its last gate as it passed it, whatever the project has asked for since.
pub(super) async fn gate(db: &mut AnyConnection, facts: &Facts) -> Result<Gate> {
    let passed = if facts.stage == Stage::Done { checkpoints(db, &facts.id).await?.pop() } else { None };
    Ok(passed.map_or_else(|| Gate::evaluate(facts), |passed| passed.gate))
}

async fn checkpoints(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<PassedGate>> {
    let passed = |Entry { at, by, event, .. }| match event {
        Event::Advanced { gate } => Some(PassedGate { gate, at, by }),
        _ => None,
    };
    Ok(journal::of_kind(db, id, "advanced").await?.into_iter().filter_map(passed).collect())
}
