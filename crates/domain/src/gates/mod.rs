//! The one place that decides whether a task may move on. It reads stored facts and nothing else.

mod approvals;
mod clearance;
mod conflicts;
mod delivery;
mod goal;
mod links;
mod named;
mod operations;
mod proof;
mod review;
mod settle;
mod summary;
mod tip;

pub use approvals::Quorum;
pub use clearance::{Clearance, ClearanceState};
pub use goal::{not_ready, probed};
pub use named::{NamedGate, NamedState};
pub use settle::{Step, next_step};
pub use summary::summary;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    facts::{Facts, Question},
    stage::Stage,
};

/// The requirements between two stages, each met or not.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Gate {
    pub from: Stage,
    pub to: Stage,
    pub open: bool,
    pub requirements: Vec<Requirement>,
}

impl Gate {
    /// The gate out of the task's stage. For a task that is Done, the gate that it passed last.
    pub fn evaluate(facts: &Facts) -> Self {
        Self::out_of(facts.stage, facts)
    }

    fn out_of(stage: Stage, facts: &Facts) -> Self {
        let (from, to, mut requirements) = match stage {
            Stage::Goal => (Stage::Goal, Stage::Plan, goal::to_plan(facts)),
            Stage::Plan => (Stage::Plan, Stage::Build, goal::to_build(facts)),
            Stage::Build => (Stage::Build, Stage::Verify, delivery::to_verify(facts)),
            Stage::Verify => (Stage::Verify, Stage::Review, proof::to_review(facts)),
            Stage::Review | Stage::Done => (Stage::Review, Stage::Done, review::to_done(facts)),
        };
        requirements.extend(approvals::at(to, facts));
        requirements.extend(goal::room(to, facts));
        requirements.iter_mut().for_each(|requirement| requirement.yield_to_waivers(facts));
        let asked = |question: &Question| Code::Question.failed(question.to_string()).about(question.id.to_string());
        requirements.splice(..0, facts.open_questions().map(asked));
        requirements.splice(..0, facts.hold.iter().map(|hold| Code::Hold.failed(hold.to_string())));
        Self { from, to, open: requirements.iter().all(|requirement| requirement.met), requirements }
    }

    pub fn unmet(&self) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(|requirement| !requirement.met)
    }

    /// Whether nothing but these kinds of requirement keeps it shut.
    pub fn lacks_only(&self, codes: &[Code]) -> bool {
        !self.open && self.unmet().all(|requirement| codes.contains(&requirement.code))
    }

    /// Goes through the gate, or gives it back shut.
    pub fn pass(self) -> Result<Checkpoint, Self> {
        if self.open { Ok(Checkpoint(self)) } else { Err(self) }
    }
}

/// The record of a move forward. Only an open gate makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Checkpoint(Gate);

impl Checkpoint {
    pub fn into_gate(self) -> Gate {
        self.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Requirement {
    pub code: Code,
    /// Tells apart requirements of one code: a named gate's name, or which approvals.
    pub subject: Option<String>,
    pub met: bool,
    /// It is met only because an admin waived it, or a part of it.
    pub waived: bool,
    /// It is met, and its reason holds a warning.
    #[serde(default)]
    pub doubtful: bool,
    /// Unmet because something went wrong, rather than because something is yet to come.
    pub failed: bool,
    /// The facts that meet it, or what is missing and what to do.
    pub reason: String,
    /// The criteria, flags, change requests or approvals that it waits on, by number, and 0 for a named gate's files.
    /// A waiver covers just these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<i64>,
}

impl Requirement {
    /// Among what a named gate lacks.
    pub const FILES: i64 = 0;

    /// With no handoff nothing binds, and with no delivery there is nothing to make an exception for.
    /// A link is removed, and a conflict settled, by a word of its own.
    pub fn can_be_waived(&self) -> bool {
        !self.met
            && !matches!(self.code, Code::Handoff | Code::Hold | Code::Question)
            && !matches!(self.code, Code::Dependencies | Code::Parts | Code::Conflicts)
            && (self.code != Code::Delivery || self.failed)
    }

    fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    fn lacking(self, numbers: impl IntoIterator<Item = impl Into<i64>>) -> Self {
        Self { lacks: numbers.into_iter().map(Into::into).collect(), ..self }
    }

    fn yield_to_waivers(&mut self, facts: &Facts) {
        let own = || facts.waivers_in_force().filter(|waiver| waiver.is_for(self.code, self.subject.as_deref()));
        let is_covered = self.lacks.iter().all(|number| own().any(|waiver| waiver.covers.contains(number)));
        if let Some(waiver) = own().last().filter(|_| is_covered && !self.met) {
            let reason = format!("Waived by {}: {}", waiver.added.by.name, waiver.unmet);
            (self.met, self.waived, self.failed, self.reason) = (true, true, false, reason);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[schema(as = RequirementCode)]
pub enum Code {
    SpecReady,
    Probe,
    Handoff,
    Plan,
    Dependencies,
    /// Its parts are Done.
    Parts,
    /// It is checked on a revision that holds its parts.
    Combined,
    Delivery,
    /// A runner has worked out the delivery's base and diff.
    Confirmation,
    Criteria,
    NamedGate,
    EvidenceFiles,
    Operations,
    Conflicts,
    NewWork,
    Tip,
    ManualChecks,
    Flags,
    ChangeRequests,
    Approvals,
    /// The next stage is at its work-in-progress limit.
    Room,
    /// The task is blocked, cancelled or archived.
    Hold,
    /// A question has no answer yet.
    Question,
}

impl Code {
    /// What is wrong when it refuses.
    pub fn fault(self) -> &'static str {
        match self {
            Self::SpecReady => "The spec is not ready",
            Self::Probe => "No clean probe",
            Self::Handoff => "No handoff",
            Self::Plan => "No plan",
            Self::Dependencies => "A dependency is not Done",
            Self::Parts => "A part is not Done",
            Self::Combined => "Parts are not combined",
            Self::Delivery => "Nothing delivered",
            Self::Confirmation => "No runner has read the diff",
            Self::Criteria => "A criterion does not pass",
            Self::NamedGate => "A named gate does not hold",
            Self::EvidenceFiles => "An evidence file is missing",
            Self::Operations => "An operation is unknown",
            Self::Conflicts => "Findings conflict",
            Self::NewWork => "No new work since it was sent back",
            Self::Tip => "Not passed with the tip",
            Self::ManualChecks => "A manual check is not signed",
            Self::Flags => "A flag is open",
            Self::ChangeRequests => "Changes are requested",
            Self::Approvals => "Too few approvals",
            Self::Room => "The next stage is full",
            Self::Hold => "The task is blocked",
            Self::Question => "A question is open",
        }
    }

    fn lack(self, failed: bool) -> &'static str {
        match self {
            Self::Criteria if !failed => "Checks are yet to come",
            Self::Approvals => "It waits for approval",
            _ => self.fault(),
        }
    }

    /// What such a requirement lacks is criteria.
    pub fn is_about_criteria(self) -> bool {
        matches!(self, Self::Criteria | Self::NamedGate | Self::ManualChecks)
    }

    fn met(self, reason: impl Into<String>) -> Requirement {
        Requirement { met: true, ..self.waiting(reason) }
    }

    fn waiting(self, reason: impl Into<String>) -> Requirement {
        let (reason, lacks) = (reason.into(), Vec::new());
        Requirement {
            code: self,
            subject: None,
            met: false,
            waived: false,
            doubtful: false,
            failed: false,
            reason,
            lacks,
        }
    }

    fn failed(self, reason: impl Into<String>) -> Requirement {
        Requirement { failed: true, ..self.waiting(reason) }
    }
}
