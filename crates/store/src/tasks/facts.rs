//! Gathers what the gates read.

use proofboard_domain::{
    facts::{Facts, Position},
    findings::Reduction,
    ids::TaskId,
};
use sqlx::AnyConnection;

use super::{
    TaskRow, approvals, attachments, change_requests, checks, combinations, confirmations, deliveries, effort,
    findings, flags, handoffs, jobs, landings, links, moves, operations, plans, probes, questions, risks, signatures,
    waivers,
};
use crate::{
    Result, projects,
    sql::{Row, sql},
};

macro_rules! present {
    ($($table:ident),*) => {
        /// Which of the rarer facts a task has any of. Most have none, and one query for all spares one for each.
        pub(super) struct Present {
            $(pub $table: bool),*
        }

        impl Present {
            async fn of(db: &mut AnyConnection, id: &TaskId) -> Result<Self> {
                let select = sql(concat!("SELECT CAST(1 AS BIGINT) AS one", $(
                    ", (SELECT CAST(1 AS BIGINT) FROM ", stringify!($table), " WHERE task = $1 LIMIT 1) AS ",
                    stringify!($table)
                ),*));
                let read = |row: &Row| Ok(Self { $($table: row.optional(stringify!($table))?.unwrap_or(false)),* });
                select.bind(id).one(db, read).await
            }
        }
    };
}

#[rustfmt::skip]
present!(
    agent_logs, approvals, attachments, change_requests, combinations, confirmations, cycles, findings, flags,
    job_requests, jobs, landings, links, loops, operation_steps, probes, questions, raises, risks, send_backs,
    signatures, starts, waivers, workers
);

pub(super) async fn read_if<T: Default>(is_present: bool, read: impl Future<Output = Result<T>>) -> Result<T> {
    if is_present { read.await } else { Ok(T::default()) }
}

pub(super) async fn load(db: &mut AnyConnection, task: &TaskRow) -> Result<Facts> {
    let id = &task.id;
    let project = projects::find(db, &id.project).await?;
    let (spec, proposal) = handoffs::status(db, task).await?;
    let (plan_version, plan_steps) = plans::latest_steps(db, id).await?;
    let (has, quorum) = (Present::of(db, id).await?, project.policy.quorum);
    let findings = match has.findings || has.workers {
        true => findings::reduced(db, id, quorum).await?,
        false => Reduction::of(Vec::new(), &[], &[], quorum),
    };
    let mut facts = Facts {
        id: id.clone(),
        stage: task.stage,
        hold: task.hold.clone(),
        findings,
        policy: project.policy,
        tasks_ahead: None,
        target: project.target,
        project_tip: project.tip,
        spec,
        proposal,
        plan_version,
        plan_steps,
        approvals: read_if(has.approvals, approvals::latest(db, id)).await?,
        risks: read_if(has.risks, risks::all(db, id)).await?,
        waivers: read_if(has.waivers, waivers::all(db, id)).await?,
        delivery: deliveries::latest(db, id).await?,
        attachments: read_if(has.attachments, attachments::latest(db, id)).await?,
        send_backs: read_if(has.send_backs, moves::send_backs(db, id)).await?,
        probes: read_if(has.probes, probes::latest(db, id)).await?,
        requests: read_if(has.job_requests, jobs::requests(db, id)).await?,
        job: read_if(has.jobs, jobs::find(db, id)).await?,
        questions: read_if(has.questions, questions::all(db, id)).await?,
        operations: read_if(has.operation_steps, operations::all(db, id)).await?,
        effort: effort::of(db, id, &has).await?,
        parent: links::parent(db, id).await?,
        needs: read_if(has.links, links::needs(db, id)).await?,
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
        facts.confirmation = read_if(has.confirmations, confirmations::of(db, id, delivery)).await?;
        facts.landing = read_if(has.landings, landings::of(db, id, head)).await?;
        facts.last_combination = read_if(has.combinations, combinations::latest(db, id, version, head)).await?;
        facts.builders = deliveries::builders(db, id, delivery).await?;
        facts.checks = checks::latest(db, id, version, head, base).await?;
        facts.signatures = read_if(has.signatures, signatures::of(db, id, head)).await?;
        facts.flags = read_if(has.flags, flags::of(db, id, delivery)).await?;
        if !facts.needs.is_empty() {
            facts.inclusions = links::inclusions::of(db, id, head).await?;
        }
        facts.change_requests = read_if(has.change_requests, change_requests::all(db, id)).await?;
    }
    Ok(facts)
}
