//! A person's word on a spec version: handing it off, or turning a proposal down.

use proofboard_api::{
    history::Event,
    specs::{Reason, SpecEntry},
    tasks::TaskSummary,
};
use proofboard_domain::{
    contract::Contract,
    facts::{Handoff, Proposal, SpecStatus},
    gates::{self, Code, Gate},
    ids::{SpecVersion, TaskId},
    lint::{Report, lint_with},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{Change, TaskRow, moves, specs};
use crate::{Error, Result, Store, Write, spec_settings, sql::sql, text};

impl Store {
    pub async fn hand_off(&self, write: &Write, id: &TaskId, version: SpecVersion) -> Result<TaskSummary> {
        self.counting_refusals(id, self.try_to_hand_off(write, id, version).await).await
    }

    async fn try_to_hand_off(&self, write: &Write, id: &TaskId, version: SpecVersion) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Done, "handoff")?;
        let (status, proposal) = status(&mut change.tx, &change.task).await?;
        let (is_in_goal, is_current) = (status.handoff().is_none(), version == status.version());
        match proposal {
            _ if is_current => {}
            None if is_in_goal => return Err(superseded(id, version, status.version())),
            proposal => require_proposal(id, version, proposal)?,
        }

        if is_in_goal {
            hand_off_draft(&mut change, version).await?;
        } else if !is_current {
            accept_proposal(&mut change, version).await?;
        }
        change.settle().await
    }

    pub async fn reject_proposal(
        &self,
        write: &Write,
        id: &TaskId,
        spec_version: SpecVersion,
        Reason { reason }: Reason,
    ) -> Result<TaskSummary> {
        let reason = text::remark("reason", &reason)?;
        let mut change = self.change(write, id).await?;
        require_proposal(id, spec_version, status(&mut change.tx, &change.task).await?.1)?;
        sql("INSERT INTO rejections (task, spec_version, reason, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5, $6)")
        .bind(id)
        .bind(&spec_version)
        .bind(&reason)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        change.record(Event::ProposalRejected { spec_version, reason });
        change.settle().await
    }
}

/// Binds a version for a task in Goal, and takes the task through the gate that this opens.
pub(super) async fn hand_off_draft(change: &mut Change, version: SpecVersion) -> Result<()> {
    let mut facts = change.facts_for_a_move().await?;
    let report = Box::new(lint(&mut change.tx, &facts.id, version).await?);
    (facts.spec, facts.proposal) = (SpecStatus::Draft { version, report: report.clone() }, None);
    if Gate::evaluate(&facts).lacks_only(&[Code::Handoff]) {
        let handoff = bind(change, version, &report).await?;
        change.record(Event::HandedOff { spec_version: version });
        facts.spec = SpecStatus::HandedOff { handoff, contract: Box::new(report.contract) };
    }
    let checkpoint = Gate::evaluate(&facts).pass().map_err(|gate| moves::shut(&facts.id, &gate))?;
    change.advance(checkpoint);
    Ok(())
}

async fn accept_proposal(change: &mut Change, spec_version: SpecVersion) -> Result<()> {
    let report = lint(&mut change.tx, &change.task.id, spec_version).await?;
    if !report.ready {
        return Err(Error::refused(gates::not_ready(spec_version, &report)));
    }
    if let Some(probe) = gates::probed(&change.facts().await?, &report.contract).filter(|probe| !probe.met) {
        return Err(Error::refused(format!("Spec v{spec_version} cannot be handed off yet. {}", probe.reason)));
    }
    bind(change, spec_version, &report).await?;
    change.record(Event::ProposalAccepted { spec_version });
    Ok(())
}

async fn bind(change: &mut Change, spec_version: SpecVersion, report: &Report) -> Result<Handoff> {
    change.task.title = specs::title_of(&report.spec);
    insert(change, spec_version, report.level, &report.contract).await
}

pub(super) async fn insert(
    change: &mut Change,
    spec_version: SpecVersion,
    level: u8,
    contract: &Contract,
) -> Result<Handoff> {
    sql("INSERT INTO handoffs (task, spec_version, level, contract, account, at, task_version)
         VALUES ($1, $2, $3, $4, $5, $6, $7)")
    .bind(&change.task.id)
    .bind(&spec_version)
    .bind(&level)
    .bind_json(contract)
    .bind_stamp(&change.stamp)
    .run(&mut change.tx)
    .await?;
    Ok(Handoff { spec_version, level, added: change.stamp.clone() })
}

fn require_proposal(id: &TaskId, version: SpecVersion, proposal: Option<Proposal>) -> Result<()> {
    match proposal {
        Some(proposal) if proposal.spec_version == version => Ok(()),
        Some(proposal) => Err(superseded(id, version, proposal.spec_version)),
        None => Err(Error::conflict(format!("Spec v{version} of {id} is not a proposal that waits for a decision."))),
    }
}

fn superseded(id: &TaskId, version: SpecVersion, latest: SpecVersion) -> Error {
    Error::conflict(format!("You read v{version} of {id}, and the latest is v{latest}. Read that one first."))
}

/// Until the first handoff, the newest version is the draft. From then on a newer version than the one handed off is a
/// proposal, even after a move back to Goal, which anyone can make.
pub(super) async fn status(db: &mut AnyConnection, task: &TaskRow) -> Result<(SpecStatus, Option<Proposal>)> {
    let newest = specs::newest_standing(db, &task.id).await?;
    let status = match last_handoff(db, &task.id).await? {
        Some(binding) if task.stage != Stage::Goal => binding,
        last => {
            let version = last.map_or(newest, |last| last.version());
            SpecStatus::Draft { version, report: Box::new(lint(db, &task.id, version).await?) }
        }
    };
    if newest <= status.version() || task.stage == Stage::Done {
        return Ok((status, None));
    }
    let SpecEntry { drift, added, .. } = specs::find(db, &task.id, newest).await?.entry;
    Ok((status, drift.map(|drift| Proposal { spec_version: newest, drift, added })))
}

pub(super) async fn lint(db: &mut AnyConnection, id: &TaskId, version: SpecVersion) -> Result<Report> {
    let settings = spec_settings::lint(db, &id.project).await?;
    Ok(lint_with(&specs::find(db, id, version).await?.text, &settings))
}

pub(super) async fn last_handoff(db: &mut AnyConnection, id: &TaskId) -> Result<Option<SpecStatus>> {
    sql("SELECT * FROM handoffs JOIN actors USING (account) WHERE task = $1 ORDER BY task_version DESC LIMIT 1")
        .bind(id)
        .optional(db, |row| {
            let handoff =
                Handoff { spec_version: row.get("spec_version")?, level: row.get("level")?, added: row.stamp()? };
            Ok(SpecStatus::HandedOff { handoff, contract: row.json("contract")? })
        })
        .await
}

/// What this version bound when it was last handed off, if it ever was.
pub(super) async fn contract(db: &mut AnyConnection, id: &TaskId, version: SpecVersion) -> Result<Option<Contract>> {
    sql("SELECT contract FROM handoffs WHERE task = $1 AND spec_version = $2 ORDER BY task_version DESC LIMIT 1")
        .bind(id)
        .bind(&version)
        .optional(db, |row| row.json("contract"))
        .await
}
