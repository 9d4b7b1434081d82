//! Checks, signed manual checks and attached files.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Delivery, Stamp};
use crate::{
    checks::{EvidenceLevel, Exit, Judgement},
    ids::{AttachmentId, CheckId, Digest, Revision, SpecVersion},
};

/// One run of one criterion, as the server judged it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Check {
    pub id: CheckId,
    pub criterion: u32,
    pub command: String,
    pub spec_version: SpecVersion,
    pub head: Revision,
    pub base: Revision,
    pub level: EvidenceLevel,
    #[serde(flatten)]
    pub judgement: Judgement,
    pub run: Run,
    pub base_run: Option<Run>,
    /// Tracked files with uncommitted changes. If there are any, the check is a draft and counts for no gate.
    pub uncommitted: Vec<String>,
    pub untracked: Vec<String>,
    pub added: Stamp,
}

impl Check {
    pub fn is_draft(&self) -> bool {
        !self.uncommitted.is_empty()
    }

    pub fn counts_for(&self, spec_version: SpecVersion, delivery: &Delivery) -> bool {
        !self.is_draft()
            && self.spec_version == spec_version
            && self.head == delivery.position.head
            && self.base == delivery.position.base
    }
}

/// How a command ended, and where its output is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Run {
    pub exit: Exit,
    /// Standard output alone.
    pub stdout: Digest,
    /// Standard output and standard error, as they arrived.
    pub log: Digest,
    /// Bytes left out of the middle of a long output.
    #[serde(default)]
    pub omitted: u64,
    #[serde(default)]
    pub duration_ms: u64,
}

/// A reviewer's word that a manual check holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Signature {
    pub criterion: u32,
    pub spec_version: SpecVersion,
    pub revision: Revision,
    pub added: Stamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Attachment {
    pub id: AttachmentId,
    pub name: String,
    pub digest: Digest,
    pub size: u64,
    /// Set if the bytes are an image that is safe to show in a page. Anything else is a download.
    pub image_type: Option<String>,
    pub revision: Option<Revision>,
    /// The spec's `evidence:` glob that it was collected for.
    pub glob: Option<String>,
    pub added: Stamp,
}
