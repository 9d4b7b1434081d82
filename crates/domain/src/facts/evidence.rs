//! Checks, signed manual checks and attached files.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Delivery, Stamp};
use crate::{
    checks::{EvidenceLevel, Exit, Judgement},
    files::Inspection,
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

impl Run {
    pub fn blobs(&self) -> [&Digest; 2] {
        [&self.log, &self.stdout]
    }
}

impl Check {
    pub fn is_draft(&self) -> bool {
        !self.uncommitted.is_empty()
    }

    /// On the head and, if there was one, on the base.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        [&self.run].into_iter().chain(&self.base_run)
    }

    pub fn blobs(&self) -> impl Iterator<Item = &Digest> {
        self.runs().flat_map(Run::blobs)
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
    /// Standard output alone. Of more than 8 MiB, its first and last 4 MiB are enough.
    pub stdout: Digest,
    /// Standard output and standard error, as they arrived.
    pub log: Digest,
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
    pub inspection: Inspection,
    /// Attached, unless the run that collected it also wrote it.
    pub level: EvidenceLevel,
    /// The revision that it shows.
    pub revision: Option<Revision>,
    /// It shows the base, to be compared with. It meets no requirement.
    pub on_base: bool,
    /// The spec's `evidence:` glob that it was collected for.
    pub glob: Option<String>,
    /// The criterion that it is evidence for.
    pub criterion: Option<u32>,
    /// The named gate that it is evidence for.
    pub gate: Option<String>,
    /// An admin has erased its bytes.
    pub erased: bool,
    pub added: Stamp,
}

impl Attachment {
    /// It shows something else than what is delivered. A receipt is of the world outside, and of no revision.
    pub fn is_stale(&self, delivery: &Delivery) -> bool {
        let current = if self.on_base { &delivery.position.base } else { &delivery.position.head };
        self.level != EvidenceLevel::ReadBack && self.revision.as_ref() != Some(current)
    }

    pub fn meets(&self, glob: &str, delivery: &Delivery) -> bool {
        self.glob.as_deref() == Some(glob) && !self.on_base && !self.is_stale(delivery)
    }

    /// A report that failed, proves nothing or cannot be read.
    pub fn is_red_report(&self) -> bool {
        self.inspection.kind.is_report() && self.inspection.tally.is_none_or(|tally| !tally.green)
    }
}
