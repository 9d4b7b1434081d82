//! An approval names what the approver saw, and stands for as long as that is what is on offer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Facts, Stamp};
use crate::{
    ids::{AccountId, ApprovalId, AttachmentId, CheckId, Digest, FlagId, Revision, SpecVersion},
    stage::Stage,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Approval {
    pub id: ApprovalId,
    pub seen: Seen,
    pub comment: String,
    pub added: Stamp,
}

/// What a reviewer has in front of them. A task offers it as `seen`, and an approval sends it back.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Seen {
    pub spec_version: SpecVersion,
    pub revision: Revision,
    pub fingerprint: Digest,
    /// Where the target was, if it had moved past the base.
    pub moved_tip: Option<Revision>,
    pub flags: Vec<FlagId>,
    pub checks: Vec<CheckId>,
    pub attachments: Vec<AttachmentId>,
}

impl Seen {
    /// What differs in `now`, if anything does that an approver must look at. Later checks and files do not.
    pub fn change_since(&self, now: &Self) -> Option<String> {
        if self.spec_version != now.spec_version {
            Some(format!("the spec is now v{}", now.spec_version))
        } else if self.revision != now.revision {
            Some(format!("the delivered revision is now {}", now.revision.short()))
        } else if self.fingerprint != now.fingerprint {
            Some("the diff has changed".to_owned())
        } else if now.flags.iter().any(|flag| !self.flags.contains(flag)) {
            Some("a new flag was raised".to_owned())
        } else if self.moved_tip != now.moved_tip {
            Some("the target branch has moved".to_owned())
        } else {
            None
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "state", content = "cause", rename_all = "kebab-case")]
pub enum Standing {
    Current,
    /// Given on another revision whose diff is the same.
    CarriedOver,
    Stale(Cause),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    #[strum(to_string = "the spec has a new version")]
    NewSpec,
    #[strum(to_string = "a new revision changed the diff")]
    NewRevision,
    #[strum(to_string = "a new flag was raised")]
    NewFlag,
    #[strum(to_string = "the task was reopened")]
    Reopened,
    #[strum(to_string = "the approver then requested changes")]
    ChangesRequested,
    #[strum(to_string = "the approver had a hand in this revision")]
    OwnWork,
}

impl Standing {
    pub fn counts(self) -> bool {
        !matches!(self, Self::Stale(_))
    }
}

impl Facts {
    /// What an approval given now would rest on.
    pub fn seen(&self) -> Option<Seen> {
        let (handoff, delivery) = (self.spec.handoff()?, self.delivery.as_ref()?);
        Some(Seen {
            spec_version: handoff.spec_version,
            revision: delivery.position.head.clone(),
            fingerprint: delivery.fingerprint.clone(),
            moved_tip: self.moved_tip().cloned(),
            flags: self.flags.iter().map(|flag| flag.id).collect(),
            checks: self.contract().runnable().filter_map(|each| Some(self.deciding_check(each)?.id)).collect(),
            attachments: self.attachments.iter().map(|attachment| attachment.id).collect(),
        })
    }

    pub fn may_approve(&self, account: AccountId) -> bool {
        !(self.policy.independent_approver && self.builders.contains(&account))
    }

    pub fn standing(&self, approval: &Approval) -> Standing {
        let Approval { seen, added, .. } = approval;
        let later = |stamp: &Stamp| stamp.task_version > added.task_version;
        let Some(delivery) = self.delivery.as_ref().filter(|delivery| delivery.fingerprint == seen.fingerprint) else {
            return Standing::Stale(Cause::NewRevision);
        };

        if self.spec.version() != seen.spec_version {
            Standing::Stale(Cause::NewSpec)
        } else if self.flags.iter().any(|flag| !seen.flags.contains(&flag.id)) {
            Standing::Stale(Cause::NewFlag)
        } else if self.send_backs.iter().any(|back| back.from == Stage::Done && later(&back.added)) {
            Standing::Stale(Cause::Reopened)
        } else if self.change_requests.iter().any(|asked| asked.added.by.id == added.by.id && later(&asked.added)) {
            Standing::Stale(Cause::ChangesRequested)
        } else if !self.may_approve(added.by.id) {
            Standing::Stale(Cause::OwnWork)
        } else if delivery.position.head == seen.revision {
            Standing::Current
        } else {
            Standing::CarriedOver
        }
    }
}
