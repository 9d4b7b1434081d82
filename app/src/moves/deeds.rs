//! What a person can do to a task by hand, as they saw it.

use proofboard_api::{boards::Card, tasks::Task};
use proofboard_domain::{
    facts::HoldKind,
    ids::{TaskId, TaskVersion},
    stage::Stage,
};

/// A task as the person who moves it saw it.
#[derive(Clone, PartialEq)]
pub struct Movable {
    pub id: TaskId,
    pub(super) stage: Stage,
    pub(super) version: TaskVersion,
    pub(super) hold: Option<HoldKind>,
    startable: bool,
    stoppable: bool,
}

impl From<&Card> for Movable {
    fn from(card: &Card) -> Self {
        Self {
            id: card.id.clone(),
            stage: card.stage,
            version: card.version,
            hold: card.face.hold,
            startable: card.face.startable,
            stoppable: card.face.stoppable,
        }
    }
}

impl From<&Task> for Movable {
    fn from(task: &Task) -> Self {
        Self {
            id: task.id.clone(),
            stage: task.stage,
            version: task.version,
            hold: task.hold.as_ref().map(|hold| hold.kind),
            startable: task.loop_standing.startable,
            stoppable: task.loop_standing.stoppable,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Move(Stage),
    Hold(HoldKind),
    Lift(HoldKind),
    Start,
    Stop,
}

impl Deed {
    /// `what` is the task's id, or `the task`.
    pub fn caption(self, what: &str) -> String {
        match self {
            Self::Move(to) => format!("Move {what} to {to}"),
            Self::Hold(kind) => format!("{} {what}", kind.verb()),
            Self::Lift(kind) => format!("{} {what}", kind.undoing()),
            Self::Start => format!("Start an agent on {what}"),
            Self::Stop => format!("Stop the agent on {what}"),
        }
    }
}

impl Movable {
    pub fn other_stages(&self) -> impl Iterator<Item = Stage> {
        Stage::ALL.iter().copied().filter(|stage| *stage != self.stage)
    }

    /// All but the moves.
    pub fn deeds(&self, may_decide: bool) -> impl Iterator<Item = Deed> {
        let fits = move |kind: &HoldKind| {
            Some(*kind) != self.hold
                && (may_decide || *kind == HoldKind::Blocked)
                && (self.stage != Stage::Done || *kind == HoldKind::Archived)
        };
        let holds = [HoldKind::Blocked, HoldKind::Cancelled, HoldKind::Archived].into_iter().filter(fits);
        let agent = [(self.startable && may_decide).then_some(Deed::Start), self.stoppable.then_some(Deed::Stop)];
        agent.into_iter().flatten().chain(self.hold.filter(|_| may_decide).map(Deed::Lift)).chain(holds.map(Deed::Hold))
    }
}
