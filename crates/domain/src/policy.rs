//! What a project asks of its tasks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::{
    accounts::{Actor, Role},
    checks::EvidenceLevel,
    findings,
    ids::AccountName,
    stage::Stage,
    words,
};

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Preset {
    #[default]
    Solo,
    Team,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Policy {
    /// The preset that it started from.
    pub preset: Preset,
    /// The least level at which a check counts.
    pub evidence: EvidenceLevel,
    /// All of them must be met. At least one is for the gate to Done.
    pub approvals: Vec<ApprovalRule>,
    /// An approver must neither have built the revision nor own the agent that did.
    pub independent_approver: bool,
    /// Where the tip is past the base, Done waits for a runner to pass the revision combined with it.
    pub wait_for_tip: bool,
    /// A dependency holds the gate to Build until it has landed, and not only until it is Done.
    #[serde(default)]
    pub wait_for_landing: bool,
    /// The gate to Build asks for a plan.
    pub needs_plan: bool,
    /// A handoff asks for a probe with no hole, at the level of `evidence`.
    #[serde(default)]
    pub needs_probe: bool,
    /// How many workers, each with evidence, confirm or refute a claim.
    #[serde(default = "findings::usual_quorum")]
    pub quorum: u32,
    /// The most tasks that a stage should hold. A full Plan or Build lets no more in; the others only say so.
    #[serde(default)]
    pub limits: BTreeMap<Stage, u32>,
}

impl From<Preset> for Policy {
    fn from(preset: Preset) -> Self {
        let (evidence, strict) = match preset {
            Preset::Solo => (EvidenceLevel::SelfRun, false),
            Preset::Team => (EvidenceLevel::Reproduced, true),
        };
        let anyone = ApprovalRule { to: Stage::Done, count: 1, people: Vec::new(), role: None, named_gate: None };
        Self {
            preset,
            evidence,
            approvals: vec![anyone],
            independent_approver: strict,
            wait_for_tip: strict,
            wait_for_landing: false,
            needs_plan: true,
            needs_probe: false,
            quorum: findings::usual_quorum(),
            limits: BTreeMap::new(),
        }
    }
}

/// A gate's need for approvals. With no people and no role, any person who may review will do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ApprovalRule {
    /// The stage that the gate leads to.
    pub to: Stage,
    pub count: u32,
    #[serde(default)]
    pub people: Vec<AccountName>,
    /// `admin` or `reviewer`. Anyone who has it will do, as well as the named people.
    pub role: Option<Role>,
    /// The rule is only for tasks whose spec has a gate of this name.
    pub named_gate: Option<String>,
}

impl ApprovalRule {
    pub fn is_open_to_all(&self) -> bool {
        self.people.is_empty() && self.role.is_none()
    }

    pub fn admits(&self, person: &Actor) -> bool {
        self.is_open_to_all()
            || self.role == Some(person.role)
            || self.people.iter().any(|name| name.folded() == person.name.folded())
    }

    /// `lead, sam or any admin`; empty if anyone will do.
    pub fn approvers(&self) -> String {
        words::choices(self.people.iter().map(ToString::to_string).chain(self.role.map(|role| format!("any {role}"))))
    }

    /// Tells it from the project's other rules: `Approvals`, `Approvals to enter Build from any admin`.
    pub fn label(&self) -> String {
        let gate = self.named_gate.as_ref().map(|name| format!(" of gate {name}"));
        let stage = (self.to != Stage::Done).then(|| format!(" to enter {}", self.to));
        let people = (!self.is_open_to_all()).then(|| format!(" from {}", self.approvers()));
        [Some("Approvals".to_owned()), gate, stage, people].into_iter().flatten().collect()
    }
}

impl Policy {
    /// Why no task could, or any task would, get through it.
    pub fn fault(&self) -> Option<String> {
        let fault_of = |(index, rule): (usize, &ApprovalRule)| {
            let label = rule.label();
            Some(if rule.to == Stage::Goal {
                "No gate leads to Goal, so no rule can be for it.".to_owned()
            } else if !(1..=20).contains(&rule.count) {
                format!("{label}: ask for 1 to 20.")
            } else if rule.role.is_some_and(|role| !matches!(role, Role::Admin | Role::Reviewer)) {
                format!("{label}: only admins and reviewers can approve.")
            } else if rule.role.is_none() && (1..rule.count as usize).contains(&rule.people.len()) {
                format!("{label}: it asks for {}, and names fewer people than that.", rule.count)
            } else if self.approvals[..index].iter().any(|earlier| earlier.label() == label) {
                format!("{label}: there are two such rules. Keep one.")
            } else {
                return None;
            })
        };
        if !matches!(self.evidence, EvidenceLevel::SelfRun | EvidenceLevel::Reproduced) {
            Some("A check is self-run or reproduced, so ask for one of those.".to_owned())
        } else if !(1..=20).contains(&self.quorum) {
            Some("The quorum for findings is 1 to 20 workers.".to_owned())
        } else if self.limits.iter().any(|(stage, most)| *stage == Stage::Done || *most == 0) {
            Some("A work-in-progress limit is at least 1, and Done has none.".to_owned())
        } else if !self.approvals.iter().any(|rule| rule.to == Stage::Done && rule.named_gate.is_none()) {
            Some("Every task needs a person's approval to be Done. Keep a rule for that gate.".to_owned())
        } else {
            self.approvals.iter().enumerate().find_map(fault_of)
        }
    }
}
