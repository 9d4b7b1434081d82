//! Everything stored about a task that a gate may read. No fact says "passed" or "approved" of the task itself.

mod approval;
mod combination;
mod delivery;
mod evidence;
mod handoff;
mod hold;
mod operation;
mod probe;
mod question;
mod review;
mod risk;
mod waiver;

pub use approval::{Approval, Cause, Seen, Standing, StandingApproval};
pub use combination::{Combination, Merge};
pub use delivery::{Confirmation, Delivery, Position};
pub use evidence::{Attachment, Check, Run, Signature};
pub use handoff::{Handoff, Proposal, SpecStatus};
pub use hold::{Hold, HoldKind};
pub use operation::{Intent, Operation, OperationEntry, OperationStatus, OperationStep, Stakes};
pub use probe::{Probe, ProbeState};
pub use question::{Question, QuestionKind, Reply};
pub use review::{ChangeRequest, Flag, SendBack};
pub use risk::{Risk, RiskKind};
pub use waiver::Waiver;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    accounts::Actor,
    contract::{Contract, Criterion},
    findings::Reduction,
    ids::{PlanVersion, Revision, TaskId, TaskVersion},
    jobs::{OpenJob, Request},
    links::{Inclusion, Need},
    loops::Effort,
    policy::Policy,
    stage::Stage,
    time::Timestamp,
};

#[derive(Debug, Clone)]
pub struct Facts {
    pub id: TaskId,
    pub stage: Stage,
    pub hold: Option<Hold>,
    pub policy: Policy,
    /// How many tasks are in the next stage. It is counted only for a move that its limit can refuse.
    pub tasks_ahead: Option<u32>,
    /// The project's target branch.
    pub target: String,
    /// Where a runner, the git host or an admin last saw the target.
    pub project_tip: Option<Revision>,
    pub spec: SpecStatus,
    pub proposal: Option<Proposal>,
    pub plan_version: PlanVersion,
    pub plan_steps: u32,
    /// The latest delivery.
    pub delivery: Option<Delivery>,
    /// A runner's word that it has that base and diff.
    pub confirmation: Option<Confirmation>,
    /// Who saw that revision's change on the target.
    pub landing: Option<Stamp>,
    /// Of that revision, under the binding spec.
    pub last_combination: Option<Combination>,
    /// Whoever delivered this revision or its diff, and the owners of those that are agents.
    pub builders: Vec<Actor>,
    pub checks: Vec<Check>,
    pub attachments: Vec<Attachment>,
    pub signatures: Vec<Signature>,
    /// The flags of the delivered revision.
    pub flags: Vec<Flag>,
    /// Each person's latest approval at each gate.
    pub approvals: Vec<Approval>,
    pub change_requests: Vec<ChangeRequest>,
    pub risks: Vec<Risk>,
    /// All that were ever granted.
    pub waivers: Vec<Waiver>,
    /// Oldest first.
    pub send_backs: Vec<SendBack>,
    /// The latest few, oldest first.
    pub probes: Vec<Probe>,
    /// Oldest first.
    pub requests: Vec<Request>,
    /// As the last write left it. No gate reads it.
    pub job: Option<OpenJob>,
    pub questions: Vec<Question>,
    pub operations: Vec<Operation>,
    /// The task of which it is a part.
    pub parent: Option<TaskId>,
    pub needs: Vec<Need>,
    /// Of the delivered revision.
    pub inclusions: Vec<Inclusion>,
    pub findings: Reduction,
    /// No gate reads it either.
    pub effort: Effort,
}

/// Who added a fact, and when.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Stamp {
    pub by: Actor,
    pub at: Timestamp,
    pub task_version: TaskVersion,
}

impl Stamp {
    pub fn is_after(&self, other: &Self) -> bool {
        self.task_version > other.task_version
    }
}

/// Someone's decision, with why they made it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Reasoned {
    pub reason: String,
    pub added: Stamp,
}

impl Facts {
    /// The binding contract or, before a handoff, what the draft would bind.
    pub fn contract(&self) -> &Contract {
        match &self.spec {
            SpecStatus::Draft { report, .. } => &report.contract,
            SpecStatus::HandedOff { contract, .. } => contract,
        }
    }

    /// The check that decides a criterion: of those that count, the latest at the highest level.
    pub fn deciding_check(&self, criterion: &Criterion) -> Option<&Check> {
        let (handoff, delivery) = (self.spec.handoff()?, self.delivery.as_ref()?);
        self.checks
            .iter()
            .filter(|check| check.criterion == criterion.number && check.counts_for(handoff.spec_version, delivery))
            .max_by_key(|check| (check.level, check.added.task_version))
    }

    pub fn signature(&self, criterion: &Criterion) -> Option<&Signature> {
        let (handoff, delivery) = (self.spec.handoff()?, self.delivery.as_ref()?);
        self.signatures.iter().find(|signature| {
            signature.criterion == criterion.number
                && signature.spec_version == handoff.spec_version
                && signature.revision == delivery.position.head
        })
    }

    /// Where the target is now, if that is past the delivery's base.
    pub fn moved_tip(&self) -> Option<&Revision> {
        let project_tip = self.project_tip.as_ref().filter(|_| self.stage != Stage::Done);
        self.delivery.as_ref()?.position.moved_tip(project_tip)
    }

    /// Whether the delivery's change is known to be on the target. None if it has no change.
    pub fn has_landed(&self) -> Option<bool> {
        self.delivery.as_ref().filter(|delivery| delivery.files > 0).map(|_| self.landing.is_some())
    }

    pub fn open_flags(&self) -> impl Iterator<Item = &Flag> {
        self.flags.iter().filter(|flag| flag.accepted.is_none())
    }

    pub fn open_risks(&self) -> impl Iterator<Item = &Risk> {
        self.risks.iter().filter(|risk| risk.closed.is_none())
    }

    /// Changes were requested on the very revision that is on offer, and no check or file has come since.
    pub fn is_with_builder(&self) -> bool {
        let head = self.delivery.as_ref().map(|delivery| &delivery.position.head);
        let answers = || self.checks.iter().map(|it| &it.added).chain(self.attachments.iter().map(|it| &it.added));
        let is_answered = |asked: &Stamp| answers().any(|it| it.is_after(asked) && it.by.id != asked.by.id);
        self.open_change_requests().any(|request| Some(&request.revision) == head && !is_answered(&request.added))
    }

    fn was_reopened_since(&self, stamp: &Stamp) -> bool {
        self.send_backs.iter().any(|back| back.from == Stage::Done && back.added.is_after(stamp))
    }

    pub fn open_change_requests(&self) -> impl Iterator<Item = &ChangeRequest> {
        self.change_requests.iter().filter(|request| request.closed.is_none())
    }
}
