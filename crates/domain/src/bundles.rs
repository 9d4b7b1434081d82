//! All that a delivered task rests on. Done seals it, and a bundle holds it as `record.json`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    accounts::Actor,
    comments::Thread,
    contract::Contract,
    erasures::Erasure,
    facts::{
        Attachment, ChangeRequest, Check, Combination, Confirmation, Delivery, Flag, Handoff, Operation, Probe,
        Question, Risk, SendBack, Signature, StandingApproval, Waiver,
    },
    findings::Reduction,
    gates::{Gate, NamedGate},
    ids::{BundleNumber, CheckId, Digest, EntryId, Revision, TaskId},
    links::Need,
    policy::Policy,
    time::Timestamp,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub task: TaskId,
    pub title: String,
    /// Null for a task that is not Done, of which there is only a summary.
    pub seal: Option<Seal>,
    pub target: String,
    pub policy: Policy,
    /// The text of the version that was handed off.
    pub spec: String,
    pub handoff: Handoff,
    pub contract: Contract,
    pub plan: Option<String>,
    pub delivery: Delivery,
    pub probe: Option<Probe>,
    pub confirmation: Option<Confirmation>,
    pub combination: Option<Combination>,
    /// Where the target was, if it had moved past the base.
    pub moved_tip: Option<Revision>,
    /// The gate that the task stands at, or passed last.
    pub gate: Gate,
    pub named_gates: Vec<NamedGate>,
    /// Every check that was ever run, oldest first: failed ones, drafts and those of earlier revisions too.
    pub checks: Vec<Check>,
    /// The one among them that decides each runnable criterion.
    pub deciding_checks: Vec<CheckId>,
    pub signatures: Vec<Signature>,
    pub attachments: Vec<Attachment>,
    pub flags: Vec<Flag>,
    pub risks: Vec<Risk>,
    pub waivers: Vec<Waiver>,
    #[serde(default)]
    pub operations: Vec<Operation>,
    #[serde(default)]
    pub questions: Vec<Question>,
    /// Its parts and dependencies. Each has a bundle of its own.
    #[serde(default)]
    pub needs: Vec<Need>,
    #[serde(default)]
    pub findings: Reduction,
    /// Every approval that was ever given.
    pub approvals: Vec<StandingApproval>,
    pub change_requests: Vec<ChangeRequest>,
    pub threads: Vec<Thread>,
    pub send_backs: Vec<SendBack>,
    /// Oldest first.
    pub checkpoints: Vec<PassedGate>,
    /// A blob that is named here is left out of the bundle.
    pub erasures: Vec<Erasure>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Seal {
    pub number: BundleNumber,
    pub at: Timestamp,
    /// The journal's head: the entry that moved the task to Done, and the hash of the chain up to it.
    pub journal_entry: EntryId,
    pub journal_hash: Digest,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassedGate {
    pub gate: Gate,
    pub at: Timestamp,
    /// Whose write opened it.
    pub by: Option<Actor>,
}

impl Record {
    /// The stored bytes that it names: the diffs, each check's logs and each file. One may come up more than once.
    pub fn blobs(&self) -> impl Iterator<Item = &Digest> {
        let runs = self.checks.iter().flat_map(Check::runs);
        let files = self.attachments.iter().map(|file| &file.digest);
        [&self.delivery.diff].into_iter().chain(self.effective_diff()).chain(runs.map(|run| &run.log)).chain(files)
    }

    pub fn effective_diff(&self) -> Option<&Digest> {
        self.combination.as_ref()?.merge.diff()
    }

    pub fn erasure_of(&self, blob: &Digest) -> Option<&Erasure> {
        self.erasures.iter().find(|erasure| erasure.blob.as_ref() == Some(blob))
    }
}
