//! What a card says about why its task is where it is. Lists show it; no decision reads it.

mod agents;
mod headline;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::headline::Headline;
use crate::{
    accounts::Actor,
    checks::Verdict,
    facts::{Approval, Facts, HoldKind, Position, ProbeState, Standing},
    gates::{Code, Gate, NamedGate},
    ids::TaskId,
    links::{LinkKind, Progress},
    stage::Stage,
    words,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Face {
    pub tone: Tone,
    /// Two or three words.
    pub status: String,
    pub detail: String,
    /// One for each runnable criterion; null where there is no check that counts. In Build, as a loop last measured them.
    pub verdicts: Vec<Option<Verdict>>,
    /// Who delivered it or, before that, ran its last loop.
    pub builder: Option<Actor>,
    pub position: Option<Position>,
    pub files: u32,
    pub lines_added: u32,
    pub lines_removed: u32,
    pub open_flags: u32,
    pub open_risks: u32,
    /// Reports of the delivered revision that are not green.
    pub red_reports: u32,
    /// How many waivers it has ever had.
    pub waivers: u32,
    pub gates: Vec<NamedGate>,
    /// Of the criteria as they are now.
    pub probe: Option<ProbeState>,
    /// The task of which it is a part.
    pub parent: Option<TaskId>,
    pub parts: u32,
    pub parts_done: u32,
    /// A part or a dependency that is not Done holds it.
    pub waits: bool,
    /// Whether its change is known to be on the target. Null if it has none.
    pub landed: Option<bool>,
    pub hold: Option<HoldKind>,
    /// It is blocked on a question.
    pub asks: bool,
    pub startable: bool,
    pub stoppable: bool,
    /// Its loop has stopped short, and nobody has taken the work up since.
    pub stalled: bool,
    /// An approval that it still needs has gone stale, or it is behind the target as its builder saw it.
    pub stale: bool,
    /// Why it cannot be moved on by hand. Null if it can, which in Goal is the handoff.
    pub shut: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Idle,
    Pass,
    Fail,
    Wait,
    /// It needs a person.
    Person,
}

impl Face {
    pub fn of(facts: &Facts) -> Self {
        let gate = Gate::evaluate(facts);
        let Headline { tone, status, detail } = headline::of(facts, &gate);
        let is_open = facts.stage != Stage::Done;
        let shut = gate.unmet().find(|requirement| is_open && requirement.code != Code::Handoff);
        let is_behind = facts.delivery.as_ref().is_some_and(|delivery| delivery.position.moved_tip(None).is_some());
        let is_stale = |approval: &Approval| {
            approval.seen.gate >= gate.to && matches!(facts.standing(approval), Standing::Stale(_))
        };
        let verdict = |criterion| facts.deciding_check(criterion).map(|check| check.judgement.verdict);
        let own_parts = || facts.needs_of(LinkKind::Part).filter(|part| part.through.is_none());
        let (delivery, standing) = (facts.delivery.as_ref(), facts.loop_standing());
        Self {
            tone,
            status,
            detail,
            verdicts: agents::verdicts(facts).unwrap_or_else(|| facts.contract().runnable().map(verdict).collect()),
            builder: delivery
                .map(|it| &it.added)
                .or(facts.effort.loops.last().map(|it| &it.added))
                .map(|added| added.by.clone()),
            position: delivery.map(|delivery| delivery.position.clone()),
            files: delivery.map_or(0, |delivery| delivery.files),
            lines_added: delivery.map_or(0, |delivery| delivery.lines_added),
            lines_removed: delivery.map_or(0, |delivery| delivery.lines_removed),
            open_flags: facts.open_flags().count() as u32,
            open_risks: facts.open_risks().count() as u32,
            red_reports: facts
                .attachments
                .iter()
                .filter(|it| it.is_red_report() && delivery.is_some_and(|now| !it.on_base && !it.is_stale(now)))
                .count() as u32,
            waivers: facts.waivers.len() as u32,
            gates: NamedGate::all(facts),
            probe: facts.probe_of(facts.contract()).map(|probe| probe.findings.state()),
            parent: facts.parent.clone(),
            parts: own_parts().count() as u32,
            parts_done: own_parts().filter(|part| part.progress == Progress::Done).count() as u32,
            waits: facts.unmet_needs().next().is_some(),
            landed: facts.has_landed(),
            hold: facts.hold.as_ref().map(|hold| hold.kind),
            asks: facts.open_questions().next().is_some(),
            startable: standing.startable,
            stoppable: standing.stoppable,
            stalled: standing.stopped.is_some(),
            stale: is_open && (is_behind || facts.approvals.iter().any(is_stale)),
            shut: shut.map(|requirement| words::shorten(&requirement.reason, 160)),
        }
    }

    /// To a board's filters and counts, a task that waits for an answer is blocked too.
    pub fn held_as(&self) -> Option<HoldKind> {
        self.hold.or(self.asks.then_some(HoldKind::Blocked))
    }
}
