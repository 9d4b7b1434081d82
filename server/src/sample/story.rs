//! Takes each sample task as far as it should go, as its reviewer, its agent and a runner would, through the API.

use anyhow::{Context, Result, ensure};
use proofboard_api::{
    reviews::{Approve, NewApproval},
    risks::{AddRisk, NewRisk},
    specs::{NewSpec, SaveSpec},
    tasks::{AddTask, ChangeDetails, DetailsChange, Move, MoveTask, NewPlan, NewTask, SavePlan, ShowTask, Task},
};
use proofboard_cli::{
    Client, probe, runner,
    verify::{self, Silent},
};
use proofboard_domain::{
    facts::RiskKind,
    ids::{ProjectKey, TaskId},
    spec::Spec,
    stage::Stage,
};

use super::repository::{Repository, SHOP};

/// The folders of `examples/shop/tasks`, each with its label and where the gates should leave it.
const TASKS: [(&str, &str, Stage, Twist); 11] = [
    ("discount-codes", "checkout", Stage::Done, Twist::None),
    ("receipt-page", "checkout", Stage::Review, Twist::None),
    ("round-tax", "bug", Stage::Verify, Twist::None),
    ("free-shipping", "checkout", Stage::Build, Twist::None),
    ("export-orders", "support", Stage::Plan, Twist::None),
    ("reject-quantities", "bug", Stage::Goal, Twist::Probed),
    ("faster-totals", "speed", Stage::Goal, Twist::None),
    ("time-travel", "support", Stage::Review, Twist::None),
    ("group-digits", "checkout", Stage::Review, Twist::Probed),
    ("refund-prices", "bug", Stage::Done, Twist::Overtaken),
    ("tax-free", "checkout", Stage::Build, Twist::Overtaken),
];

#[derive(Clone, Copy, PartialEq)]
enum Twist {
    None,
    /// The runner probes its spec.
    Probed,
    /// It branches before the last commit of `main`, is approved, and is then combined with that.
    Overtaken,
}

pub struct Story {
    pub project: ProjectKey,
    pub repository: Repository,
    pub reviewer: Client,
    pub agent: Client,
    /// It builds one part, so that insights have two agents to compare.
    pub helper: Client,
    pub runner: Client,
}

impl Story {
    /// Gives the task that a reviewer turned down.
    pub fn tell(self) -> Result<TaskId> {
        for (folder, label, stage, twist) in TASKS {
            let id = self.take(folder, stage, twist).with_context(|| format!("the task {folder}"))?;
            let details = DetailsChange { add_labels: vec![label.parse()?], ..DetailsChange::default() };
            self.reviewer.call::<ChangeDetails>(&id, &details)?;
            let task = self.agent.call::<ShowTask>(&id, &())?;
            let unmet: Vec<&str> = task.gate.unmet().map(|requirement| requirement.reason.as_str()).collect();
            ensure!(task.stage == stage, "{id} stopped in {}. {}", task.stage, unmet.join(" "));
        }
        let rejected = self.combine_and_review().context("the parts of gift-orders")?;
        self.plan_parts().context("the parts of loyalty")?;
        self.stall_and_learn().context("the loop on share-bills")?;
        Ok(rejected)
    }

    /// The commands are the binary's own, whatever the store holds by now.
    pub(super) fn task(&self, id: &TaskId, folder: &str) -> Result<Task> {
        Ok(Task { contract: Spec::parse(&text(folder, "goal.md")?).contract, ..self.agent.call::<ShowTask>(id, &())? })
    }

    pub(super) fn add(&self, folder: &str) -> Result<TaskId> {
        Ok(self.reviewer.call::<AddTask>(&self.project, &NewTask { spec: text(folder, "goal.md")? })?.id)
    }

    pub(super) fn hand_off(&self, id: &TaskId) -> Result<()> {
        Ok(self.reviewer.call::<MoveTask>(id, &Move { to: Stage::Plan, reason: None }).map(drop)?)
    }

    pub(super) fn begin(&self, id: &TaskId, folder: &str) -> Result<()> {
        self.agent.call::<SavePlan>(id, &NewPlan { text: text(folder, "plan.md")?, based_on: None })?;
        Ok(self.agent.call::<MoveTask>(id, &Move { to: Stage::Build, reason: None }).map(drop)?)
    }

    /// Commits the task's folder `work` or `rework` on the branch that is checked out, and verifies it.
    pub(super) fn deliver(&self, agent: &Client, id: &TaskId, folder: &str, work: &str) -> Result<()> {
        let (task, files) = (self.task(id, folder)?, SHOP.get_dir(format!("tasks/{folder}/{work}")));
        let message = if work == "work" { &task.title } else { "Mend what was found" };
        self.repository.commit(files.context("it has no such work")?, message)?;
        Ok(verify::deliver(agent, self.repository.path(), &task, &mut Silent).map(drop)?)
    }

    pub(super) fn approve(&self, id: &TaskId) -> Result<()> {
        let seen = self.reviewer.call::<ShowTask>(id, &())?.seen.context("nothing was delivered")?;
        Ok(self.reviewer.call::<Approve>(id, &NewApproval { seen, comment: String::new() }).map(drop)?)
    }

    fn take(&self, folder: &str, stage: Stage, twist: Twist) -> Result<TaskId> {
        let (id, repo) = (self.add(folder)?, self.repository.path());
        let has = |name: &str| SHOP.contains(format!("tasks/{folder}/{name}"));

        if twist == Twist::Probed {
            self.repository.switch_to_main()?;
            probe::of_head(&self.runner, repo, &self.task(&id, folder)?, &mut Silent)?;
        }
        if stage >= Stage::Plan {
            self.hand_off(&id)?;
        }
        if has("plan.md") {
            self.begin(&id, folder)?;
        }
        if let Ok(spec) = text(folder, "proposal.md") {
            self.agent.call::<SaveSpec>(&id, &NewSpec { spec, based_on: None })?;
        }
        if has("work") {
            self.repository.branch(folder, if twist == Twist::Overtaken { "main~" } else { "main" })?;
            self.deliver(&self.agent, &id, folder, "work")?;
            if twist != Twist::None {
                runner::check(&self.runner, repo, &self.task(&id, folder)?, &mut Silent)?;
            }
        }
        if has("rework") {
            self.deliver(&self.agent, &id, folder, "rework")?;
        }
        if let Ok(text) = text(folder, "limit.md") {
            self.agent.call::<AddRisk>(&id, &NewRisk { kind: RiskKind::Limit, text })?;
        }
        if stage == Stage::Done || twist == Twist::Overtaken {
            self.approve(&id)?;
        }
        if twist == Twist::Overtaken {
            runner::check(&self.runner, repo, &self.task(&id, folder)?, &mut Silent)?;
        }
        Ok(id)
    }
}

pub(super) fn text(folder: &str, name: &str) -> Result<String> {
    file(&format!("tasks/{folder}/{name}"))
}

pub(super) fn file(path: &str) -> Result<String> {
    let text = SHOP.get_file(path).and_then(|file| file.contents_utf8());
    text.map(str::to_owned).with_context(|| format!("the sample has no {path}"))
}
