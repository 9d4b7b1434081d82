//! Whether an agent is at work on a task, is to be, or has stopped. It follows from the facts, as a runner's job does.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{EndCause, Ended, Ending};
use crate::{
    budgets::Budget,
    checks::{EvidenceLevel, Verdict},
    facts::{Facts, Stamp},
    gates::{Code, Gate},
    links,
    stage::Stage,
    time::Timestamp,
};

/// How long a worker leaves an agent alone that its provider has turned away.
const PAUSE_MS: i64 = 15 * 60 * 1000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct LoopStanding {
    pub running: bool,
    /// From when a worker is to take it.
    pub due: Option<Timestamp>,
    /// Why the work stopped, if a person should know and nobody has acted on it since.
    pub stopped: Option<Ending>,
    /// What a person has yet to answer or decide, or the tasks that are not Done. Until then no loop begins.
    pub awaits: Option<String>,
    /// The delivery was found wanting, so passing criteria alone do not complete the work.
    pub rework: bool,
    /// Start would have a worker take it.
    pub startable: bool,
    /// Stop would end a loop, or keep a worker from taking it.
    pub stoppable: bool,
}

impl Facts {
    pub fn budget(&self) -> Budget {
        let agreed = self.contract().budget.or_usual();
        self.effort.raise.as_ref().map_or(agreed, |raise| agreed.raised_to(raise.budget))
    }

    pub fn loop_standing(&self) -> LoopStanding {
        let (awaits, running) = (self.awaited(), self.effort.running().is_some());
        let is_free = !running && awaits.is_none() && (Stage::Plan..=Stage::Review).contains(&self.stage);
        let needs = links::name(self.unmet_needs());
        let is_idle = is_free && needs.is_empty();
        let awaits = awaits.or((!needs.is_empty()).then(|| format!("{} waits for {needs}.", self.id)));
        let due = self.effort.start.as_ref().filter(|_| is_idle).and_then(|start| self.due(start));
        let is_news = |end: &&Ended| match end.ending.cause {
            EndCause::Complete | EndCause::Stopped | EndCause::Interrupted => false,
            EndCause::UsageLimit => !self.was_taken_up_since(end),
            _ => due.is_none() && !self.was_taken_up_since(end),
        };
        let rework = self.found_wanting().is_some();
        let is_unfinished = self.stage < Stage::Review || rework;
        let stopped =
            self.effort.ended().filter(|_| is_idle && is_unfinished).filter(is_news).map(|end| end.ending.clone());
        let can_work =
            self.contract().runnable().next().is_some() && self.budget().used_up(self.effort.spent()).is_none();
        // A start that is given early takes effect once the tasks that it waits for are Done.
        let wants_start = if is_idle { due.is_none() || stopped.is_some() } else { self.effort.start.is_none() };
        let startable = is_free && is_unfinished && can_work && wants_start;
        let is_to_go_on =
            self.effort.start.is_some() && self.stage < Stage::Done && (due.is_some() || stopped.is_none());
        let stoppable = self.effort.running().map_or(is_to_go_on, |running| !running.stopping);
        LoopStanding { running, due, stopped, awaits, rework, startable, stoppable }
    }

    fn awaited(&self) -> Option<String> {
        let question = || self.open_questions().next().map(ToString::to_string);
        let operation = || self.operations.iter().find_map(|operation| operation.asks());
        let approval = || {
            let gate = (self.stage == Stage::Plan)
                .then(|| Gate::evaluate(self))
                .filter(|it| it.lacks_only(&[Code::Approvals]))?;
            gate.unmet().next().map(|approvals| approvals.reason.clone())
        };
        self.hold.as_ref().map(ToString::to_string).or_else(question).or_else(operation).or_else(approval)
    }

    fn due(&self, start: &Stamp) -> Option<Timestamp> {
        if self.stage == Stage::Review && self.found_wanting().is_none() {
            return None;
        }
        let Some(end) = self.effort.ended().filter(|end| end.added.is_after(start)) else { return Some(start.at) };
        let goes_on = match end.ending.cause {
            EndCause::UsageLimit => return Some(Timestamp(end.added.at.0 + PAUSE_MS)),
            EndCause::Waiting | EndCause::SpecChanged | EndCause::Interrupted | EndCause::Lost => true,
            // Stop takes the start back, so this one came after it.
            EndCause::Stopped => true,
            cause if cause.is_budget() => self.has_more_budget_since(end),
            _ => self.found_wanting().is_some_and(|since| since.is_after(&end.added)),
        };
        goes_on.then_some(end.added.at)
    }

    fn has_more_budget_since(&self, end: &Ended) -> bool {
        let changes = self.effort.raise.iter().map(|raise| &raise.added).chain(self.spec.handoff().map(|it| &it.added));
        changes.into_iter().any(|change| change.is_after(&end.added))
            && self.budget().used_up(self.effort.spent()).is_none()
    }

    fn was_taken_up_since(&self, end: &Ended) -> bool {
        let (delivered, measured) =
            (self.delivery.iter().map(|it| &it.added), self.effort.cycles.last().map(|it| &it.added));
        delivered.chain(measured).chain(&self.effort.start).any(|stamp| stamp.is_after(&end.added))
    }

    /// The latest word against the delivery: a change request, a move back, or a runner's failed check.
    fn found_wanting(&self) -> Option<&Stamp> {
        let delivery = self.delivery.as_ref()?;
        let requests = self.open_change_requests().map(|request| &request.added);
        let moves = self.send_backs.iter().filter(|back| back.to <= Stage::Build).map(|back| &back.added);
        let checks = self.contract().runnable().filter_map(|criterion| self.deciding_check(criterion));
        let failed = checks.filter(|it| it.level == EvidenceLevel::Reproduced && it.judgement.verdict == Verdict::Fail);
        let words = requests.chain(moves).chain(failed.map(|check| &check.added));
        words.filter(|stamp| stamp.is_after(&delivery.added)).max_by_key(|stamp| stamp.task_version)
    }
}
