//! What a task needs of a runner. It follows from the facts, so nobody keeps a queue in step with them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    accounts::Actor,
    checks::EvidenceLevel,
    contract::Contract,
    facts::{Facts, Stamp},
    gates::{Code, Gate},
    ids::{LeaseId, Revision, SpecVersion},
    stage::Stage,
    time::Timestamp,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Job {
    /// Probes the target's tip, with the contract as it was when a person asked for that.
    Probe { spec_version: SpecVersion, contract: Contract },
    /// Works out the delivery's base and diff, and runs the binding criteria on it.
    Reproduce { spec_version: SpecVersion, head: Revision },
    /// Merges an approved delivery with the target's tip, and runs them on that.
    Combine { spec_version: SpecVersion, head: Revision },
}

impl Job {
    /// Completes "A runner is to …".
    pub fn purpose(&self) -> String {
        match self {
            Self::Probe { spec_version, .. } => format!("probe spec v{spec_version}"),
            Self::Reproduce { head, .. } => format!("check {} in a clean checkout", head.short()),
            Self::Combine { head, .. } => format!("check {} combined with the tip", head.short()),
        }
    }
}

/// A job that waits, or is under way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OpenJob {
    #[serde(flatten)]
    pub job: Job,
    /// Null unless a runner holds it now.
    pub lease: Option<Lease>,
    /// Why the last runner that took it could not do it.
    pub trouble: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Lease {
    pub id: LeaseId,
    pub runner: Actor,
    pub expires_at: Timestamp,
}

/// Someone's wish for a probe, or for a run that was done already. Only what came after it fulfils it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub job: Job,
    pub added: Stamp,
}

impl Facts {
    /// A probe goes first, since a person is looking at the editor and waiting for it.
    pub fn wanted_job(&self) -> Option<Job> {
        if self.stage == Stage::Done || self.hold.is_some() {
            return None;
        }
        self.wanted_probe().or_else(|| self.wanted_reproduction()).or_else(|| self.wanted_combination())
    }

    /// What a request to run the delivery again would be for.
    pub fn job_to_repeat(&self) -> Option<Job> {
        let (spec_version, head) = self.to_check()?;
        let is_combined = self.awaits_only_the_tip() && self.combination().is_some();
        Some(if is_combined { Job::Combine { spec_version, head } } else { Job::Reproduce { spec_version, head } })
    }

    /// A combination that failed is worth another run once the tip is elsewhere.
    pub fn combination_to_retry(&self) -> Option<Job> {
        let failed = self.combination().filter(|_| self.awaits_only_the_tip() && self.wanted_job().is_none())?;
        self.job_to_repeat().filter(|_| self.project_tip.as_ref() != Some(&failed.tip))
    }

    /// Why the job that the task waits for is not getting done.
    pub fn runner_trouble(&self) -> Option<&str> {
        self.job.as_ref().filter(|open| self.wanted_job().as_ref() == Some(&open.job))?.trouble.as_deref()
    }

    fn wanted_probe(&self) -> Option<Job> {
        let Request { job, added } = self.requests.iter().rfind(|it| matches!(it.job, Job::Probe { .. }))?;
        let mut by_runners = self.probes.iter().filter(|probe| probe.level == EvidenceLevel::Reproduced);
        (!by_runners.any(|probe| probe.added.is_after(added))).then(|| job.clone())
    }

    fn wanted_reproduction(&self) -> Option<Job> {
        let (spec_version, head) = self.to_check()?;
        let job = Job::Reproduce { spec_version, head };
        let sent_back = self.send_backs.iter().filter(|back| back.from > Stage::Build).map(|back| &back.added);
        let included = self.inclusions.iter().map(|inclusion| &inclusion.added);
        let wishes: Vec<&Stamp> = self.requests_for(&job).chain(sent_back).chain(included).collect();
        let is_reproduced = |criterion| {
            self.deciding_check(criterion).is_some_and(|check| {
                check.level == EvidenceLevel::Reproduced && wishes.iter().all(|wish| check.added.is_after(wish))
            })
        };
        (self.confirmation.is_none() || !self.contract().runnable().all(is_reproduced)).then_some(job)
    }

    fn wanted_combination(&self) -> Option<Job> {
        let (spec_version, head) = self.to_check().filter(|_| self.awaits_only_the_tip())?;
        let job = Job::Combine { spec_version, head };
        let is_done = self.combination().is_some_and(|combination| {
            self.requests_for(&job).all(|wish| combination.added.is_after(wish))
                && self.contract().runnable().all(|criterion| combination.check_of(criterion).is_some())
        });
        (!is_done).then_some(job)
    }

    fn to_check(&self) -> Option<(SpecVersion, Revision)> {
        let delivery = self.delivery.as_ref().filter(|_| matches!(self.stage, Stage::Verify | Stage::Review))?;
        Some((self.spec.handoff()?.spec_version, delivery.position.head.clone()))
    }

    fn awaits_only_the_tip(&self) -> bool {
        self.stage == Stage::Review && Gate::evaluate(self).lacks_only(&[Code::Tip])
    }

    fn requests_for(&self, job: &Job) -> impl Iterator<Item = &Stamp> + use<'_> {
        self.requests.iter().rfind(|request| request.job == *job).map(|request| &request.added).into_iter()
    }
}
