//! A write to one task. It starts with the task's lock, and can only end in `settle`.

use std::ops::RangeInclusive;

use proofboard_api::{history::Event, tasks::TaskSummary};
use proofboard_domain::{
    accounts::Caller,
    facts::{Facts, Hold, Stamp},
    gates::{self, Checkpoint, Step},
    ids::{ProjectKey, TaskId, TaskVersion},
    links::Progress,
    stage::Stage,
    words,
};
use serde::Serialize;

use super::{TaskRow, bundles, effort::starts, facts, inbox, incidents, jobs, links, measuring, placements, texts};
use crate::{
    Error, Result, Store, Write,
    lists::{audiences::Audience, cards, queue},
    search,
    sql::sql,
    transaction::Tx,
};

pub(super) struct Change {
    pub tx: Tx,
    pub task: TaskRow,
    /// What every fact that this write adds is stamped with.
    pub stamp: Stamp,
    /// Where the card was; nowhere for a new task, or one that is off the board.
    was_in: Option<Stage>,
    was: Progress,
    events: Vec<Event>,
}

impl Store {
    pub(super) async fn change(&self, write: &Write, id: &TaskId) -> Result<Change> {
        let mut change = Change::lock(self.begin(Some(write)).await?, write, id).await?;
        change.require_version(write.based_on)?;
        if let Some(lease) = write.lease {
            jobs::require_lease(&mut change, lease).await?;
        }
        Ok(change)
    }

    /// Settles the project's tasks up to this stage anew, one write each, and goes on even if the caller hangs up.
    pub(crate) async fn apply_settings(&self, caller: &Caller, project: &ProjectKey, last: Stage) -> Result<()> {
        let tasks: Vec<(TaskId, Stage)> =
            sql("SELECT task, stage FROM cards WHERE project = $1 AND stage <> 'done' AND shelved = 0")
                .bind(project)
                .all(&mut *self.reader().await?, |row| Ok((row.get("task")?, row.get("stage")?)))
                .await?;
        let (store, write) = (self.clone(), Write::from(caller.clone()));
        let applying = async move {
            for (id, _) in tasks.into_iter().filter(|(_, stage)| *stage <= last) {
                let mut change = store.change(&write, &id).await?;
                if !change.is_settled().await? {
                    change.record(Event::SettingsApplied);
                    change.settle().await?;
                }
            }
            Ok(())
        };
        tokio::spawn(applying).await.map_err(Error::internal)?
    }
}

impl Change {
    pub async fn lock(mut tx: Tx, write: &Write, id: &TaskId) -> Result<Self> {
        let task = super::lock(&mut tx, id).await?;
        let stamp =
            Stamp { by: write.caller.account.clone(), at: tx.now, task_version: TaskVersion(task.version.0 + 1) };
        let (was_in, was) = (task.column().filter(|_| task.version.0 > 0), task.progress());
        tx.task = Some(id.clone());
        Ok(Self { tx, task, stamp, was_in, was, events: Vec::new() })
    }

    pub fn require_version(&self, based_on: Option<TaskVersion>) -> Result<()> {
        let TaskRow { id, stage, version, .. } = &self.task;
        match based_on {
            Some(seen) if seen != *version => Err(Error::conflict(format!(
                "{id} has changed since you looked: it is in {stage}, at version {version}. Look again, then retry."
            ))),
            _ => Ok(()),
        }
    }

    /// `what` completes "so it takes no …". A task that is off the board is in no stage.
    pub fn require_stage(&self, stages: RangeInclusive<Stage>, what: &str) -> Result<()> {
        let TaskRow { id, stage, hold, .. } = &self.task;
        if let Some(Hold { kind, .. }) = hold.as_ref().filter(|hold| hold.kind.is_off_the_board()) {
            let undo = kind.undoing().to_lowercase();
            return Err(Error::refused(format!("{id} is {kind}, so it takes no {what}. A person can {undo} it.")));
        }
        let next = match stage {
            _ if stages.contains(stage) => return Ok(()),
            Stage::Done => "A person can reopen it.".to_owned(),
            _ => format!("That is for {}.", words::list(Stage::ALL.iter().filter(|stage| stages.contains(stage)))),
        };
        Err(Error::refused(format!("{id} is in {stage}, so it takes no {what}. {next}")))
    }

    pub async fn facts(&mut self) -> Result<Facts> {
        facts::load(&mut self.tx, &self.task).await
    }

    /// With the number of tasks in the next stage, if that has a limit which can refuse the move.
    pub async fn facts_for_a_move(&mut self) -> Result<Facts> {
        let mut facts = self.facts().await?;
        facts.tasks_ahead = placements::tasks_ahead(&mut self.tx, &facts).await?;
        Ok(facts)
    }

    pub fn record(&mut self, event: Event) {
        self.events.push(event.clone());
        self.tx.record(Some(&self.task.id.project), Some(&self.task.id), event);
    }

    /// The only way forward.
    pub fn advance(&mut self, checkpoint: Checkpoint) {
        let gate = checkpoint.into_gate();
        self.task.stage = gate.to;
        self.record(Event::Advanced { gate });
    }

    pub async fn settle(self) -> Result<TaskSummary> {
        self.settle_with(|task| task).await
    }

    /// Moves the task as far as its facts call for, rewrites its card, and commits. Linked tasks then follow.
    pub async fn settle_with<T: Serialize>(self, answer: impl FnOnce(TaskSummary) -> T) -> Result<T> {
        let (tx, task) = self.settle_uncommitted().await?;
        let (store, has_news) = (tx.store.clone(), tx.has_link_news);
        let answer = tx.commit(answer(task)).await?;
        if has_news {
            store.follow_links().await;
        }
        Ok(answer)
    }

    /// For a write that goes on to another task, which must be locked already: this takes the journal's lock.
    pub async fn settle_uncommitted(mut self) -> Result<(Tx, TaskSummary)> {
        if !self.events.is_empty() {
            let facts = self.follow_facts().await?;
            if facts.stage == Stage::Done && self.was != Progress::Done {
                bundles::seal(&mut self, &facts).await?;
            }
            self.task.version = self.stamp.task_version;
            let TaskRow { id, title, stage, version, .. } = &self.task;
            let update = sql("UPDATE tasks SET title = $1, stage = $2, version = $3 WHERE id = $4");
            update.bind(title).bind(stage).bind(version).bind(id).run(&mut self.tx).await?;
            if self.task.progress() != self.was {
                links::news::tell_dependants(&mut self).await?;
                links::overlaps::follow(&mut self).await?;
            }
            incidents::record(&mut self.tx, &facts, &self.stamp, &self.events).await?;
            measuring::record(&mut self.tx, &facts, &self.stamp, &self.events, (self.was_in, self.task.column()))
                .await?;

            // The journal goes first: its entry orders the card, and its lock keeps two tasks from crossing on the tallies.
            let entry = self.tx.append_to_journal().await?.ok_or_else(|| Error::internal("a change has no entry"))?;
            let audience = Audience::of(&facts);
            cards::rewrite(&mut self.tx, &self.task, &facts, audience.as_ref(), entry).await?;
            let ended = queue::rewrite(&mut self.tx, &facts.id, audience.as_ref(), entry).await?;
            measuring::record_waits(&mut self.tx, &facts.id, &self.stamp, ended).await?;
            jobs::rewrite(&mut self.tx, &facts, entry).await?;
            starts::rewrite(&mut self.tx, &facts).await?;
            inbox::deliver(&mut self.tx, &self.task, &self.stamp, &self.events, entry).await?;
            if self.events.iter().any(texts::is_changed_by) {
                search::index(&mut self.tx, &self.task.id, entry).await?;
            }
        }
        Ok((self.tx, self.task.summary()))
    }

    async fn is_settled(&mut self) -> Result<bool> {
        let facts = self.facts().await?;
        Ok(facts.stage == Stage::Done
            || (gates::next_step(&facts).is_none()
                && jobs::is_current(&facts)
                && cards::is_current(&mut self.tx, &facts).await?))
    }

    async fn follow_facts(&mut self) -> Result<Facts> {
        let mut facts = self.facts().await?;
        while let Some(step) = gates::next_step(&facts) {
            match step {
                Step::Advance(checkpoint) => self.advance(checkpoint),
                Step::Lapse(gate) => {
                    self.task.stage = gate.from;
                    self.record(Event::Lapsed { gate });
                }
            }
            facts.stage = self.task.stage;
        }
        facts.proposal.take_if(|_| facts.stage == Stage::Done);
        Ok(facts)
    }
}
