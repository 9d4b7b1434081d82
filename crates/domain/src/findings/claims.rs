//! Reduces findings to claims. The order in which they came does not matter, and a majority outvotes no evidence.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::{
    Finding, Sent, Settlement, Stance, WorkerNews,
    grouping::{as_key, groups, normalised},
};
use crate::{
    cards::Tone,
    ids::{AccountId, FindingId},
    words,
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Reduction {
    pub quorum: u32,
    /// By status, conflicts first, and then by key.
    pub claims: Vec<Claim>,
    pub workers: Vec<Worker>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Claim {
    /// The findings' key or, where they have none, their normalised text.
    pub key: String,
    pub claim: String,
    pub status: Status,
    /// The workers that have evidence for it.
    pub supporters: Vec<String>,
    /// Those that have evidence against it.
    pub refuters: Vec<String>,
    pub findings: Vec<Finding>,
    /// Of a conflict, for as long as it stands.
    pub settlement: Option<Settlement>,
    /// The last one, if later evidence has opened the conflict again.
    pub overturned: Option<Settlement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = ClaimStatus)]
pub enum Status {
    Conflict,
    Confirmed,
    Refuted,
    Unsupported,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Worker {
    pub name: String,
    #[serde(flatten)]
    pub state: WorkerState,
    pub findings: usize,
}

/// Of two, the later in this list holds.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum WorkerState {
    /// It is expected, and has not reported.
    Silent,
    Reported,
    Failed {
        reason: String,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ClaimTally)]
pub struct Tally {
    pub open_conflicts: usize,
    pub settled_conflicts: usize,
    pub confirmed: usize,
    pub refuted: usize,
    pub unsupported: usize,
    pub failed_workers: usize,
    pub silent_workers: usize,
}

impl Reduction {
    /// `settlements` are oldest first.
    pub fn of(mut findings: Vec<Finding>, news: &[WorkerNews], settlements: &[Settlement], quorum: u32) -> Self {
        let workers = workers(&findings, news);
        findings.iter_mut().for_each(|finding| finding.worker = workers[&normalised(&finding.worker)].name.clone());

        let mut claims: Vec<Claim> =
            groups(findings).into_iter().map(|(key, findings)| Claim::of(key, findings, settlements, quorum)).collect();
        claims.sort_by_key(|claim| (claim.status, claim.settlement.is_some()));
        let mut workers: Vec<Worker> = workers.into_values().collect();
        // So that worker-2 comes before worker-10.
        workers.sort_by_cached_key(|it| (it.name.trim_end_matches(char::is_numeric).to_lowercase(), it.name.len()));
        Self { quorum, claims, workers }
    }

    pub fn open_conflicts(&self) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(|claim| claim.is_open_conflict())
    }

    pub fn tally(&self) -> Tally {
        let claims = |status| self.claims.iter().filter(|claim| claim.status == status).count();
        let workers = |is: fn(&WorkerState) -> bool| self.workers.iter().filter(|worker| is(&worker.state)).count();
        let open_conflicts = self.open_conflicts().count();
        Tally {
            open_conflicts,
            settled_conflicts: claims(Status::Conflict) - open_conflicts,
            confirmed: claims(Status::Confirmed),
            refuted: claims(Status::Refuted),
            unsupported: claims(Status::Unsupported),
            failed_workers: workers(|state| matches!(state, WorkerState::Failed { .. })),
            silent_workers: workers(|state| *state == WorkerState::Silent),
        }
    }
}

/// By their normalised names, so that no worker gets a second vote by a second spelling.
fn workers(findings: &[Finding], news: &[WorkerNews]) -> BTreeMap<String, Worker> {
    let reports = findings.iter().map(|finding| (&finding.worker, &WorkerState::Reported, 1));
    let mut workers = BTreeMap::new();
    for (name, state, findings) in reports.chain(news.iter().map(|news| (&news.worker, &news.state, 0))) {
        let new = Worker { name: name.trim().to_owned(), state: state.clone(), findings: 0 };
        let worker = workers.entry(normalised(name)).or_insert_with(|| new.clone());
        *worker = Worker {
            name: new.name.min(worker.name.clone()),
            state: new.state.max(worker.state.clone()),
            findings: worker.findings + findings,
        };
    }
    workers
}

/// A worker may change its vote once the work has changed. Nobody can do that for it by taking its name.
fn mark_replaced(findings: &mut [Finding]) {
    let mut latest: BTreeMap<(String, AccountId), Sent> = BTreeMap::new();
    let mut votes: Vec<_> =
        findings.iter().filter(|it| it.counts()).filter_map(|it| Some((&it.worker, it.sent.as_ref()?))).collect();
    votes.sort_by_key(|(_, sent)| sent.id);
    latest.extend(votes.into_iter().map(|(worker, sent)| ((worker.clone(), sent.added.by.id), sent.clone())));
    for Finding { worker, sent, .. } in findings {
        if let Some(sent) = sent {
            let last = latest.get(&(worker.clone(), sent.added.by.id));
            sent.replaced = last.is_some_and(|last| last.id > sent.id && last.revision != sent.revision);
        }
    }
}

impl Claim {
    fn of(key: String, mut findings: Vec<Finding>, settlements: &[Settlement], quorum: u32) -> Self {
        findings.sort_by_cached_key(|it| {
            let evidence: Vec<String> = it.evidence.iter().map(|reference| reference.text.clone()).collect();
            (it.worker.clone(), it.stance, it.claim.clone(), it.key.clone(), evidence)
        });
        findings.dedup();
        mark_replaced(&mut findings);
        let on = |stance| findings.iter().filter(move |finding| finding.stance == stance && finding.counts());
        let [supporters, refuters] = [Stance::Supports, Stance::Refutes]
            .map(|stance| Vec::from_iter(on(stance).map(|finding| finding.worker.clone()).collect::<BTreeSet<_>>()));
        let status = match (supporters.len() as u32, refuters.len() as u32) {
            (1.., 1..) => Status::Conflict,
            (votes, _) if votes >= quorum => Status::Confirmed,
            (_, votes) if votes >= quorum => Status::Refuted,
            _ => Status::Unsupported,
        };
        let last = settlements.iter().rfind(|it| findings.iter().any(|finding| finding.id() == Some(it.seen)));
        let stands = |settlement: &&Settlement| {
            let is_news =
                |it: &Finding| it.counts() && it.stance != settlement.stance && it.id() > Some(settlement.seen);
            status == Status::Conflict && !findings.iter().any(is_news)
        };
        // Whoever refutes a claim by its key may word it as its opposite.
        let worded = findings.iter().filter(|it| !it.claim.is_empty()).min_by_key(|it| (it.stance, &it.claim));
        let (claim, settlement) = (worded.map_or(key.clone(), |it| it.claim.clone()), last.filter(stands).cloned());
        let overturned = last.filter(|last| status == Status::Conflict && !stands(last)).cloned();
        Self { key, claim, status, supporters, refuters, findings, settlement, overturned }
    }

    /// By its key or, failing that, by the text of any of its findings.
    pub fn named<'a>(claims: &'a [Self], name: &str) -> Option<&'a Self> {
        let is_worded = |claim: &&Self| claim.findings.iter().any(|it| as_key(&it.claim) == as_key(name));
        claims.iter().find(|claim| normalised(&claim.key) == normalised(name)).or_else(|| claims.iter().find(is_worded))
    }

    pub fn is_open_conflict(&self) -> bool {
        self.status == Status::Conflict && self.settlement.is_none()
    }

    /// What a settlement names as seen.
    pub fn latest(&self) -> Option<FindingId> {
        self.findings.iter().filter_map(Finding::id).max()
    }

    /// `Conflict`, `Confirmed`, `Settled as refuted`.
    pub fn verdict(&self) -> (Tone, String) {
        match (&self.settlement, self.status) {
            (Some(settlement), _) => (Tone::Wait, format!("Settled as {}", settlement.stance.status())),
            (None, Status::Conflict) => (Tone::Person, "Conflict".to_owned()),
            (None, Status::Confirmed) => (Tone::Wait, "Confirmed".to_owned()),
            (None, Status::Refuted) => (Tone::Idle, "Refuted".to_owned()),
            (None, Status::Unsupported) => (Tone::Idle, "Unsupported".to_owned()),
        }
    }

    /// `For: a and b. Against: c.`
    pub fn votes(&self) -> String {
        let sides = [("For", &self.supporters), ("Against", &self.refuters)];
        let sides = sides.iter().filter(|(_, workers)| !workers.is_empty());
        match sides.map(|(side, workers)| format!("{side}: {}.", words::list(*workers))).collect::<Vec<_>>() {
            sides if sides.is_empty() => "Nobody has evidence.".to_owned(),
            sides => sides.join(" "),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: “{}” {}", self.verdict().1, words::shorten(&self.claim, 300), self.votes())?;
        let mut votes = self.findings.iter().filter(|finding| finding.counts()).peekable();
        if votes.peek().is_some() && votes.all(|finding| finding.sent.as_ref().is_some_and(|sent| sent.stale)) {
            f.write_str(" That was on an earlier revision.")?;
        }
        self.settlement.as_ref().map_or(Ok(()), |it| write!(f, " {}: {}", it.added.by.name, it.reason))
    }
}

impl fmt::Display for Worker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.state {
            WorkerState::Silent => write!(f, "{} never reported", self.name),
            WorkerState::Reported => write!(f, "{} sent {}", self.name, words::count(self.findings, "finding")),
            WorkerState::Failed { reason } => write!(f, "{} failed: {reason}", self.name),
        }
    }
}

impl Tally {
    pub fn claims(self) -> usize {
        self.open_conflicts + self.settled_conflicts + self.confirmed + self.refuted + self.unsupported
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.open_conflicts, words::count(self.open_conflicts, "open conflict")),
            (self.settled_conflicts, format!("{} settled", self.settled_conflicts)),
            (self.confirmed, format!("{} confirmed", self.confirmed)),
            (self.refuted, format!("{} refuted", self.refuted)),
            (self.unsupported, format!("{} unsupported", self.unsupported)),
            (self.failed_workers, format!("{} failed", words::count(self.failed_workers, "worker"))),
            (self.silent_workers, format!("{} never reported", words::count(self.silent_workers, "worker"))),
        ];
        let told: Vec<String> = parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words).collect();
        f.write_str(&if told.is_empty() { "no findings".to_owned() } else { told.join(", ") })
    }
}
