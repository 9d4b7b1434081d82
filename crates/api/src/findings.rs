//! Workers' findings, and the claims that they reduce to.

use proofboard_domain::{
    findings::{Claim, Finding, Stance, Tally, Worker, WorkerNews},
    ids::{FindingId, Revision, TaskId},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Paging, tasks::TaskSummary};

/// A task takes no more findings than this.
pub const MOST_FINDINGS: usize = 5000;

endpoints! {
    /// Adds findings, and traces each reference. One that the task has already is not added again.
    AddFindings: POST "/tasks/{task}/findings" (TaskId, NewFindings) -> AddedFindings, needs Report;
    /// Lists the claims that the findings reduce to, conflicts first, and the workers.
    ListClaims: GET "/tasks/{task}/claims" (TaskId, Paging) -> Claims, needs Read;
    /// Says which side of a conflict is right. It is refused if more evidence has come than the caller saw.
    SettleConflict: POST "/tasks/{task}/settlements" (TaskId, NewSettlement) -> TaskSummary, needs Decide;
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct NewFindings {
    #[serde(default)]
    pub findings: Vec<NewFinding>,
    /// Workers that are expected (`silent`), found nothing (`reported`) or `failed`.
    #[serde(default)]
    pub workers: Vec<WorkerNews>,
    /// What the sender read of files that the server cannot see.
    pub readings: Option<Readings>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct NewFinding {
    /// The caller's name, unless given.
    pub worker: Option<String>,
    /// Findings with one key are about one claim.
    pub key: Option<String>,
    #[serde(default)]
    pub claim: String,
    pub stance: Stance,
    /// Each is `check:12`, `criterion:2`, an attachment's name, `src/cart.rs` or `src/cart.rs:40-52`.
    #[serde(default)]
    pub evidence: Vec<String>,
}

/// The server has only a delivery's diff. The rest of the revision it knows from the sender.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Readings {
    /// The delivered revision, if the task has one.
    pub revision: Revision,
    pub found: Vec<Reading>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = SourceReading)]
pub struct Reading {
    /// As it stands in `evidence`.
    pub reference: String,
    /// The first line that it names, if it names any.
    pub quote: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct AddedFindings {
    /// How many were new.
    pub added: usize,
    /// All that were sent, in that order, with where each reference leads.
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Claims {
    pub quorum: u32,
    pub tally: Tally,
    pub workers: Vec<Worker>,
    pub claims: Vec<Claim>,
    /// Send it as `after` for the next page of claims. Null on the last.
    pub next: Option<i64>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewSettlement {
    /// The claim's latest finding.
    pub seen: FindingId,
    pub stance: Stance,
    pub reason: String,
}

impl NewFinding {
    /// Why it cannot be taken.
    pub fn fault(&self) -> Option<&'static str> {
        let is_over = |text: &str, most: usize| text.chars().count() > most;
        let key = self.key.as_deref().unwrap_or_default();
        Some(if key.trim().is_empty() && !self.claim.contains(char::is_alphanumeric) {
            "it has neither a claim nor a key"
        } else if is_over(&self.claim, 2000) || is_over(key, 200) {
            "a claim has at most 2,000 characters, and a key 200"
        } else if self.worker.as_deref().is_some_and(|name| name.trim().is_empty() || is_over(name, 100)) {
            "a worker's name has 1 to 100 characters"
        } else if self.evidence.len() > 20 || self.evidence.iter().any(|reference| is_over(reference, 1000)) {
            "a finding has at most 20 references, of 1,000 characters each"
        } else {
            return None;
        })
    }
}
