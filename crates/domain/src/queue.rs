//! Whom a task waits for. The review queue shows each person the waits that name them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    accounts::{Action, Actor, Role},
    facts::Facts,
    gates::{Code, Gate, Quorum},
    ids::{AccountId, AccountName},
    links::Progress,
    stage::Stage,
};

/// In the queue's order: first what stops work under way, then finished work, then work that has not begun.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum WaitKind {
    Question,
    /// An operation needs approval, or nobody can tell whether it happened.
    Operation,
    /// Workers have evidence on both sides of a claim.
    Conflict,
    /// An agent has blocked its task.
    Block,
    /// A loop has stalled, reached a limit, or broken off.
    Stop,
    /// A part or a dependency is cancelled.
    Link,
    Proposal,
    /// At a gate before the one to Done.
    Approval,
    Delivery,
    Handoff,
}

impl WaitKind {
    /// Lower goes first. The gaps leave room for other kinds.
    pub fn rank(self) -> i64 {
        match self {
            Self::Question => 2,
            Self::Operation => 3,
            Self::Conflict => 4,
            Self::Block => 5,
            Self::Stop => 7,
            Self::Link => 8,
            Self::Proposal => 10,
            Self::Approval => 20,
            Self::Delivery => 30,
            Self::Handoff => 40,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Question => "Questions",
            Self::Operation => "Operations",
            Self::Conflict => "Conflicts between findings",
            Self::Link => "Waiting for cancelled tasks",
            Self::Block => "Blocked by agents",
            Self::Stop => "Stopped agents",
            Self::Proposal => "Spec proposals",
            Self::Approval => "Approvals on the way",
            Self::Delivery => "Deliveries",
            Self::Handoff => "Handoffs",
        }
    }

    pub fn blocks(self) -> &'static str {
        match self {
            Self::Question => "An agent is waiting for an answer",
            Self::Operation => "An effect outside the repository needs a person's word",
            Self::Conflict => "Workers have evidence on both sides of a claim",
            Self::Link => "The work would wait for ever",
            Self::Block => "An agent cannot go on without a person",
            Self::Stop => "The work is unfinished, and nobody is on it",
            Self::Proposal => "An agent is working to a spec that it wants changed",
            Self::Approval => "The work cannot go on",
            Self::Delivery => "Finished work waits to land",
            Self::Handoff => "The work cannot begin",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub kind: WaitKind,
    pub party: Party,
    /// Those of the party who have had their say, or may not have one.
    pub except: Vec<AccountId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Party {
    Role(Role),
    Person(AccountName),
}

impl Wait {
    /// `person` has the role that they have in the task's project.
    pub fn names(&self, person: &Actor) -> bool {
        let is_of_the_party = match &self.party {
            Party::Role(role) => *role == person.role,
            Party::Person(name) => *name == person.name && Action::Review.roles().contains(&person.role),
        };
        is_of_the_party && !self.except.contains(&person.id)
    }
}

impl Party {
    fn all_who_may(action: Action) -> Vec<Self> {
        action.roles().iter().copied().map(Self::Role).collect()
    }
}

pub fn waits(facts: &Facts) -> Vec<Wait> {
    let gate = Gate::evaluate(facts);
    let mut waits = Vec::new();
    if facts.hold.as_ref().is_some_and(|hold| hold.kind.is_off_the_board()) {
        return waits;
    }
    let mut add = |kind, parties: Vec<Party>, except: &[AccountId]| {
        let except = Vec::from_iter(BTreeSet::from_iter(except.iter().copied()));
        waits.extend(parties.into_iter().map(|party| Wait { kind, party, except: except.clone() }));
    };
    if facts.hold.as_ref().is_some_and(|hold| !hold.added.by.role.is_person()) {
        add(WaitKind::Block, Party::all_who_may(Action::Decide), &[]);
    }
    let holds_the_gate = gate.unmet().any(|requirement| requirement.code == Code::Operations);
    let for_any_person = [
        (WaitKind::Question, facts.open_questions().next().is_some()),
        (WaitKind::Operation, holds_the_gate || facts.operations.iter().any(|operation| operation.asks().is_some())),
        (WaitKind::Link, facts.unmet_needs().any(|need| need.progress == Progress::Cancelled)),
        (WaitKind::Stop, facts.loop_standing().stopped.is_some()),
    ];
    for (kind, _) in for_any_person.into_iter().filter(|(_, applies)| *applies && facts.stage != Stage::Done) {
        add(kind, Party::all_who_may(Action::Decide), &[]);
    }
    let barred: Vec<AccountId> = facts.barred().iter().map(|builder| builder.id).collect();
    if facts.findings.open_conflicts().next().is_some() {
        add(WaitKind::Conflict, Party::all_who_may(Action::Decide), &barred);
    }
    if facts.proposal.is_some() {
        add(WaitKind::Proposal, Party::all_who_may(Action::Decide), &[]);
    }
    let kind = match facts.stage {
        _ if facts.hold.is_some() || facts.open_questions().next().is_some() => return waits,
        _ if gate.lacks_only(&[Code::Handoff]) => WaitKind::Handoff,
        _ if facts.stage >= Stage::Build && facts.is_with_builder() => return waits,
        Stage::Review => WaitKind::Delivery,
        Stage::Goal if gate.lacks_only(&[Code::Approvals, Code::Handoff]) => WaitKind::Handoff,
        stage if stage < Stage::Review && gate.lacks_only(&[Code::Approvals]) => WaitKind::Approval,
        _ => return waits,
    };

    for quorum in Quorum::unmet(&gate, facts) {
        if quorum.is_out_of_reach(facts) {
            add(kind, Party::all_who_may(Action::Administer), &[]);
        }
        let Quorum { rule, given } = quorum;
        let named = rule.people.iter().cloned().map(Party::Person).chain(rule.role.map(Party::Role));
        let parties = if rule.is_open_to_all() { Party::all_who_may(Action::Review) } else { named.collect() };
        add(kind, parties, &given.iter().map(|person| person.id).chain(barred.iter().copied()).collect::<Vec<_>>());
    }
    for requirement in gate.unmet() {
        match requirement.code {
            Code::Handoff if gate.lacks_only(&[Code::Handoff]) => add(kind, Party::all_who_may(Action::Decide), &[]),
            Code::Flags | Code::ManualChecks => add(kind, Party::all_who_may(Action::Review), &barred),
            Code::ChangeRequests => {
                add(
                    kind,
                    facts.open_change_requests().map(|it| Party::Person(it.added.by.name.clone())).collect(),
                    &[],
                );
            }
            _ => {}
        }
    }
    waits
}
