//! The sample's parallel work: parts that are combined, reviewers whose findings conflict, and a critical path.

use anyhow::{Context, Result, ensure};
use proofboard_api::{
    findings::{AddFindings, NewFindings, NewSettlement, SettleConflict},
    links::{AddPart, Link, NewLink, NewPart},
    loops::{AddAgentLog, NewAgentLog},
    reviews::{NewChangeRequest, RequestChanges},
    tasks::{ChangeDetails, DetailsChange, NewHold, SetHold, ShowTask},
};
use proofboard_cli::{Client, findings, parts};
use proofboard_domain::{
    facts::HoldKind,
    findings::{Claim, Stance, WorkerNews, WorkerState},
    ids::TaskId,
    links::LinkKind,
    stage::Stage,
    usage::Usage,
};

use super::story::{Story, file, text};

const REVIEWERS: [&str; 4] = ["runs-it", "reads-it", "reads-tests", "opens-the-page"];

impl Story {
    /// Gives the part that was turned down at first.
    pub(super) fn combine_and_review(&self) -> Result<TaskId> {
        let (id, folder) = (self.add("gift-orders")?, "gift-orders");
        self.hand_off(&id)?;
        let parts = [self.build_part(&self.agent, &id, "gift-wrap")?, self.build_part(&self.helper, &id, "gift-note")?];
        parts.iter().try_for_each(|part| self.approve(part))?;

        self.begin(&id, folder)?;
        self.repository.branch(folder, "main")?;
        ensure!(
            parts::combine(&self.agent, self.repository.path(), &self.task(&id, folder)?)?.conflict.is_none(),
            "they conflict"
        );
        self.deliver(&self.agent, &id, folder, "work")?;
        self.note_workers(&id, REVIEWERS.into_iter().chain(["times-it"]).map(|name| (name, WorkerState::Silent)))?;
        REVIEWERS.iter().try_for_each(|worker| self.review(&id, worker))?;

        let conflicts = self.reviewer.call::<ShowTask>(&id, &())?.conflicts;
        let seen = Claim::named(&conflicts, "markup").and_then(Claim::latest).context("the reviewers agree")?;
        let reason = "The slip prints the note as it is, but gift_note has taken the markup out by then.".to_owned();
        self.reviewer.call::<SettleConflict>(&id, &NewSettlement { seen, stance: Stance::Refutes, reason })?;
        Ok(parts[1].clone())
    }

    pub(super) fn plan_parts(&self) -> Result<()> {
        let (id, dependency) = (self.add("loyalty")?, self.add("import-stamps")?);
        self.hand_off(&id)?;
        self.reviewer
            .call::<ChangeDetails>(&id, &DetailsChange { estimate: Some("2m".into()), ..Default::default() })?;
        for (folder, estimate) in [("earn-points", "4m"), ("spend-points", "6m")] {
            self.hand_off(&self.add_part(&id, folder, Some(estimate))?)?;
        }
        self.agent.call::<Link>(&(id, dependency.clone()), &NewLink { kind: LinkKind::Dependency })?;
        let block = NewHold { kind: HoldKind::Blocked, reason: "I cannot find the cards' records.".to_owned() };
        self.agent.call::<SetHold>(&dependency, &block)?;
        let cancel = NewHold { kind: HoldKind::Cancelled, reason: text("import-stamps", "cancelled.md")? };
        Ok(self.reviewer.call::<SetHold>(&dependency, &cancel).map(drop)?)
    }

    fn add_part(&self, parent: &TaskId, folder: &str, estimate: Option<&str>) -> Result<TaskId> {
        let new = NewPart { spec: text(folder, "goal.md")?, project: None, estimate: estimate.map(str::to_owned) };
        Ok(self.agent.call::<AddPart>(parent, &new)?.id)
    }

    fn build_part(&self, agent: &Client, parent: &TaskId, folder: &str) -> Result<TaskId> {
        let id = self.add_part(parent, folder, None)?;
        self.hand_off(&id)?;
        self.begin(&id, folder)?;
        self.repository.branch(folder, "main")?;
        self.deliver(agent, &id, folder, "work")?;
        if let Ok(comment) = text(folder, "changes.md") {
            let revision = self.task(&id, folder)?.delivery.context("nothing was delivered")?.position.head;
            self.reviewer.call::<RequestChanges>(&id, &NewChangeRequest { revision, comment })?;
            self.deliver(agent, &id, folder, "rework")?;
        }
        Ok(id)
    }

    fn review(&self, id: &TaskId, worker: &str) -> Result<()> {
        let output = self.repository.run(&file("agents/reviewer.sh")?, worker)?;
        if !output.status.success() {
            let reason = String::from_utf8_lossy(&output.stderr).into_owned();
            return self.note_workers(id, [(worker, WorkerState::Failed { reason })]);
        }
        let lines = tempfile::NamedTempFile::new()?;
        std::fs::write(&lines, &output.stdout)?;
        findings::add_file(&self.agent, self.repository.path(), id, lines.path())?;

        let words = |text: &str| Some(text.split_whitespace().count() as u64);
        let (read, written) = (self.repository.git(&["diff", "main"])?, String::from_utf8_lossy(&output.stdout));
        let usage = Usage { input_tokens: words(&read), output_tokens: words(&written), ..Usage::default() };
        let log = NewAgentLog { name: worker.to_owned(), usage, stage: Some(Stage::Verify) };
        Ok(self.agent.call::<AddAgentLog>(id, &log).map(drop)?)
    }

    fn note_workers<'a>(&self, id: &TaskId, workers: impl IntoIterator<Item = (&'a str, WorkerState)>) -> Result<()> {
        let workers = workers.into_iter().map(|(name, state)| WorkerNews { worker: name.to_owned(), state }).collect();
        Ok(self.agent.call::<AddFindings>(id, &NewFindings { workers, ..NewFindings::default() }).map(drop)?)
    }
}
