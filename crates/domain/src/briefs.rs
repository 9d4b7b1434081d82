//! All that an agent needs to take a task up with no memory of it, and the Markdown in which it reads that.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    budgets::{Budget, Spent},
    checks::Verdict,
    comments::Thread,
    facts::{Facts, OperationStatus},
    findings::Status,
    gates::{Code, Gate},
    ids::{Revision, TaskId},
    lessons::{Incident, IncidentKind},
    links::Need,
    loops::{GOES_ROUND, Outcome, Reading},
    notes::{Note, Notebook, SavedState, State},
    stage::Stage,
    words,
};

/// A brief begins with this and its task's id. A session whose log holds that is on the task.
pub const HEADING: &str = "# Proofboard brief for ";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Brief {
    /// Null in a loop with no server.
    pub id: Option<TaskId>,
    pub spec: String,
    /// The project's criteria, which bind as well.
    pub inherited: Vec<String>,
    pub state: Option<State>,
    pub plan: Option<String>,
    /// The gate to Build asks for one, and there is none.
    pub needs_plan: bool,
    /// The latest of each kind, oldest first.
    pub notes: Vec<Note>,
    /// How many older ones are left out.
    pub older_notes: u64,
    /// The criteria as a loop last measured them.
    pub readings: Vec<Reading>,
    pub reopened: Vec<u32>,
    /// Failed checks of the delivery, and loops that ended badly.
    pub setbacks: Vec<String>,
    /// Incidents that no other section tells, with what was learnt from them. A part has its parent's too.
    pub lessons: Vec<String>,
    /// Its parent, parts and dependencies.
    pub links: Vec<String>,
    /// The claims that are confirmed or in conflict.
    pub findings: Vec<String>,
    pub review: Vec<String>,
    pub answers: Vec<String>,
    pub operations: Vec<String>,
    pub rules: Vec<String>,
    pub budget: Budget,
    pub spent: Spent,
    /// The revision of the latest checkpoint, state or delivery.
    pub recorded: Option<Revision>,
}

impl Brief {
    /// With what the facts give. The texts that no gate reads are for the caller to add.
    pub fn of(facts: &Facts, state: Option<SavedState>, threads: &[Thread]) -> Self {
        let effort = &facts.effort;
        let measured = effort.measured().filter(|cycle| cycle.spec_version == facts.spec.version());
        let records = [
            effort.cycles.last().map(|cycle| (&cycle.added, &cycle.result.head)),
            facts.delivery.as_ref().map(|delivery| (&delivery.added, &delivery.position.head)),
            state.as_ref().and_then(|saved| Some((&saved.added, saved.state.head.as_ref()?))),
        ];
        let inherited = facts.contract().criteria.iter().filter(|criterion| criterion.inherited);
        Self {
            id: Some(facts.id.clone()),
            inherited: inherited.map(|criterion| format!("{}. {}", criterion.number, criterion.text)).collect(),
            recorded: records.into_iter().flatten().max_by_key(|(added, _)| added.task_version).map(|it| it.1.clone()),
            state: state.map(|saved| saved.state),
            needs_plan: facts.stage == Stage::Plan && Gate::evaluate(facts).unmet().any(|it| it.code == Code::Plan),
            readings: measured.map(|cycle| cycle.result.readings.clone()).unwrap_or_default(),
            reopened: measured.map(|cycle| effort.reopened_in(cycle)).unwrap_or_default(),
            setbacks: setbacks(facts),
            links: links(facts),
            findings: findings(facts),
            review: review(facts, threads),
            answers: answers(facts),
            operations: operations(facts),
            budget: facts.budget(),
            spent: effort.spent(),
            ..Self::default()
        }
    }

    /// A stall, an answer and an open request have sections of their own, until a person draws a lesson from them.
    pub fn learn(&mut self, own: &[Incident], parent: Option<(&TaskId, &[Incident])>) {
        const LATEST: usize = 10;
        let is_untold = |incident: &&Incident| match incident.kind {
            _ if !incident.lessons.is_empty() => true,
            IncidentKind::Rejected => !self.review.iter().any(|line| line.ends_with(&incident.text)),
            IncidentKind::Stalled | IncidentKind::Question => false,
            IncidentKind::Limit | IncidentKind::Cancelled => true,
        };
        let latest = |lines: Vec<String>| lines[lines.len().saturating_sub(LATEST)..].to_vec();
        let inherited = parent.into_iter().flat_map(|(id, all)| all.iter().map(move |it| format!("In {id}. {it}")));
        let own = own.iter().filter(is_untold).map(ToString::to_string);
        self.lessons = [latest(inherited.collect()), latest(own.collect())].concat();
    }

    fn notes_in(&self, notebook: Notebook) -> Vec<String> {
        let line = |note: &Note| match notebook {
            Notebook::Notes => format!("({}) {}", note.kind, note.text),
            _ => note.text.clone(),
        };
        self.notes.iter().filter(|note| note.kind.notebook() == notebook).map(line).collect()
    }

    fn measurements(&self) -> Vec<String> {
        let line = |reading: &Reading| {
            let is_reopened = self.reopened.contains(&reading.criterion);
            let again = if is_reopened { " Reopened: it passed in an earlier cycle." } else { "" };
            format!("Criterion {}, {}: {}.{again}", reading.criterion, reading.verdict, reading.reason)
        };
        self.readings.iter().map(line).collect()
    }

    fn budget_left(&self) -> Vec<String> {
        let gauges = self.budget.gauges(self.spent).into_iter();
        let left = gauges.filter_map(|gauge| Some(format!("{} (used: {gauge})", gauge.resource.amount(gauge.left()?))));
        left.chain(self.budget.cycle_seconds.map(|most| format!("{} for each cycle", words::duration(most)))).collect()
    }
}

impl fmt::Display for Brief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = self.id.as_ref().map_or("this spec".to_owned(), ToString::to_string);
        writeln!(f, "{HEADING}{id}\n\n## Goal\n\n{}", fenced(&self.spec))?;
        list(f, "### Criteria that the project adds", &self.inherited)?;

        writeln!(f, "\n## State\n")?;
        match &self.state {
            Some(State { text, next, .. }) => {
                if !text.trim().is_empty() {
                    writeln!(f, "{}\n", fenced(text))?;
                }
                writeln!(f, "Next safe action: {}", if next.is_empty() { "none was recorded." } else { next })?;
            }
            None => writeln!(f, "None was recorded. Next safe action: read the goal, and look at the checkout.")?,
        }
        list(f, "### Criteria, as last measured", &self.measurements())?;
        list(f, "### Progress", &self.notes_in(Notebook::Progress))?;
        list(f, "### Operations", &self.operations)?;
        list(f, "### Linked tasks", &self.links)?;

        match (&self.plan, self.needs_plan) {
            (_, true) => writeln!(
                f,
                "\n## Plan\n\nThe task cannot be delivered without one. \
                 Write a list of steps, and save it with `proofboard task plan {id} FILE`."
            )?,
            (Some(plan), _) => writeln!(f, "\n## Plan\n\n{}", fenced(plan))?,
            (None, _) => {}
        }
        list(f, "## Notes", &self.notes_in(Notebook::Notes))?;
        list(f, "## Decisions", &self.notes_in(Notebook::Decisions))?;
        list(f, "## Earlier failures", &[self.notes_in(Notebook::Failures), self.setbacks.clone()].concat())?;
        if self.older_notes > 0 {
            writeln!(
                f,
                "\n{} older entries are left out. `proofboard export {id}` writes them all.",
                self.older_notes
            )?;
        }
        list(f, "## Lessons", &self.lessons)?;
        list(f, "## Review comments", &self.review)?;
        list(f, "## Findings", &self.findings)?;
        list(f, "## Answers", &self.answers)?;
        list(f, "## Standing rules", &self.rules)?;
        list(f, "## Budget left", &self.budget_left())
    }
}

fn setbacks(facts: &Facts) -> Vec<String> {
    const LATEST: usize = 5;
    let cycles = facts.effort.cycles.iter().filter(|cycle| cycle.result.uses_a_cycle());
    let turns =
        cycles.filter_map(|it| Some(format!("Cycle {}: {}", it.number, it.result.turn.as_ref()?.end.trouble()?)));
    let endings = facts.effort.loops.iter().filter_map(|it| Some(&it.ended.as_ref()?.ending));
    let stalls = endings.filter(|it| it.cause.outcome() == Outcome::Stalled);
    let latest = |mut lines: Vec<String>| lines.split_off(lines.len().saturating_sub(LATEST));
    let checks = facts.contract().runnable().filter_map(|criterion| facts.deciding_check(criterion));
    let failed = checks.filter(|check| check.judgement.verdict != Verdict::Pass).map(|check| {
        let (head, reason) = (check.head.short(), &check.judgement.reason);
        format!("Criterion {} did not pass on the delivery {head} ({}): {reason}.", check.criterion, check.level)
    });
    let stalls = stalls.map(|ending| format!("A loop stalled. {}", ending.reason));
    [latest(turns.collect()), latest(stalls.collect()), failed.collect()].concat()
}

fn links(facts: &Facts) -> Vec<String> {
    let need = |need: &Need| {
        let merge = need.position.as_ref().map(|position| {
            let (head, id) = (position.head.short(), &facts.id);
            format!(" Build on its {head}, which `proofboard task combine {id}` merges.")
        });
        format!("Its {} {} is {}.{}", need.kind, need.id, need.progress, merge.unwrap_or_default())
    };
    let parent = facts.parent.iter().map(|parent| format!("It is a part of {parent}."));
    parent.chain(facts.needs.iter().map(need)).collect()
}

fn findings(facts: &Facts) -> Vec<String> {
    const MOST: usize = 20;
    let claims = facts.findings.claims.iter().filter(|claim| claim.status <= Status::Confirmed);
    claims.take(MOST).map(ToString::to_string).collect()
}

fn review(facts: &Facts, threads: &[Thread]) -> Vec<String> {
    let requests = facts.open_change_requests().map(|request| {
        format!("{} requested changes to {}: {}", request.added.by.name, request.revision.short(), request.comment)
    });
    let is_unanswered = |added| facts.delivery.as_ref().is_none_or(|delivery| !delivery.added.is_after(added));
    let moves = facts.send_backs.iter().filter(|back| is_unanswered(&back.added) && back.reason != GOES_ROUND);
    let moves = moves.map(|back| format!("{} sent it back to {}: {}", back.added.by.name, back.to, back.reason));
    let threads = threads.iter().map(|thread| {
        let mut text = format!("On {}:{}, “{}”", thread.place.path, thread.place.line, thread.quote.trim());
        for comment in &thread.comments {
            _ = write!(text, "\n{}: {}", comment.added.by.name, comment.text);
        }
        text
    });
    requests.chain(moves).chain(threads).collect()
}

fn answers(facts: &Facts) -> Vec<String> {
    let answers = facts.questions.iter().map(|question| match &question.answer {
        Some(answer) => format!("{}\n{} answered: {}", question.text, answer.added.by.name, answer.text),
        None => format!("{}\nNobody has answered yet.", question.text),
    });
    answers.collect()
}

fn operations(facts: &Facts) -> Vec<String> {
    let lines = facts.operations.iter().map(|operation| {
        let advice = match operation.status {
            OperationStatus::Confirmed => "It has happened. Do not repeat it.".to_owned(),
            OperationStatus::Unknown => "Run it again with the same key, which looks it up first.".to_owned(),
            OperationStatus::Ready | OperationStatus::Failed => "It may be run.".to_owned(),
            OperationStatus::Waiting => "A person has yet to approve it.".to_owned(),
            OperationStatus::Declined => operation.steps.last().map_or("", |last| last.step.told().1).to_owned(),
        };
        format!("`{}` is {}. {advice}", operation.key, operation.status)
    });
    lines.collect()
}

/// A section is left out if it has nothing. Further lines are set in, so that none passes for a heading of ours.
fn list(f: &mut fmt::Formatter<'_>, heading: &str, items: &[String]) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "\n{heading}\n")?;
    }
    items.iter().try_for_each(|item| writeln!(f, "- {}", item.trim().replace('\n', "\n  ")))
}

/// A document with headings of its own, in a fence that nothing in it can close.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.trim_end())
}
