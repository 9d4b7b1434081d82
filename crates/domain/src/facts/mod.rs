//! Everything stored about a task that a gate may read. No fact says "passed" or "approved" of the task itself.

mod approval;
mod delivery;
mod evidence;
mod handoff;
mod review;

pub use approval::{Approval, Cause, Seen, Standing};
pub use delivery::{Delivery, Position};
pub use evidence::{Attachment, Check, Run, Signature};
pub use handoff::{Handoff, Proposal, SpecStatus};
pub use review::{Acceptance, ChangeRequest, Flag, SendBack};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    accounts::Actor,
    contract::{Contract, Criterion},
    ids::{AccountId, Revision, TaskId, TaskVersion},
    policy::Policy,
    stage::Stage,
    time::Timestamp,
};

#[derive(Debug, Clone)]
pub struct Facts {
    pub id: TaskId,
    pub stage: Stage,
    pub policy: Policy,
    /// The project's target branch.
    pub target: String,
    /// Where a runner or an admin last saw the target.
    pub project_tip: Option<Revision>,
    pub spec: SpecStatus,
    pub proposal: Option<Proposal>,
    pub plan_steps: u32,
    /// The latest delivery.
    pub delivery: Option<Delivery>,
    /// Whoever delivered this revision or its diff, and the owners of those that are agents.
    pub builders: Vec<AccountId>,
    pub checks: Vec<Check>,
    pub attachments: Vec<Attachment>,
    pub signatures: Vec<Signature>,
    /// The flags of the delivered revision.
    pub flags: Vec<Flag>,
    /// Each person's latest approval.
    pub approvals: Vec<Approval>,
    pub change_requests: Vec<ChangeRequest>,
    /// Oldest first.
    pub send_backs: Vec<SendBack>,
}

/// Who added a fact, and when.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Stamp {
    pub by: Actor,
    pub at: Timestamp,
    pub task_version: TaskVersion,
}

impl Facts {
    /// The binding contract or, before a handoff, what the draft would bind.
    pub fn contract(&self) -> &Contract {
        match &self.spec {
            SpecStatus::Draft { report, .. } => &report.spec.contract,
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

    pub fn open_flags(&self) -> impl Iterator<Item = &Flag> {
        self.flags.iter().filter(|flag| flag.accepted.is_none())
    }

    pub fn open_change_requests(&self) -> impl Iterator<Item = &ChangeRequest> {
        self.change_requests.iter().filter(|request| request.closed.is_none())
    }
}
