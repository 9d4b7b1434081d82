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
    pub runner: Client,
}

impl Story {
    pub fn tell(self) -> Result<()> {
        for (folder, label, stage, twist) in TASKS {
            let id = self.take(folder, stage, twist).with_context(|| format!("the task {folder}"))?;
            let details = DetailsChange { add_labels: vec![label.parse()?], ..DetailsChange::default() };
            self.reviewer.call::<ChangeDetails>(&id, &details)?;
            let task = self.agent.call::<ShowTask>(&id, &())?;
            let unmet: Vec<&str> = task.gate.unmet().map(|requirement| requirement.reason.as_str()).collect();
            ensure!(task.stage == stage, "{id} stopped in {}. {}", task.stage, unmet.join(" "));
        }
        Ok(())
    }

    fn take(&self, folder: &str, stage: Stage, twist: Twist) -> Result<TaskId> {
        let text = |name| SHOP.get_file(format!("tasks/{folder}/{name}"))?.contents_utf8().map(str::to_owned);
        let goal = text("goal.md").context("it has no goal.md")?;
        let (spec, repo) = (Spec::parse(&goal), self.repository.path());
        let id = self.reviewer.call::<AddTask>(&self.project, &NewTask { spec: goal })?.id;
        // The commands are the binary's own, whatever the store holds by now.
        let task = || anyhow::Ok(Task { contract: spec.contract.clone(), ..self.agent.call::<ShowTask>(&id, &())? });

        if twist == Twist::Probed {
            self.repository.switch_to_main()?;
            probe::of_head(&self.runner, repo, &task()?, &mut Silent)?;
        }
        if stage >= Stage::Plan {
            self.reviewer.call::<MoveTask>(&id, &Move { to: Stage::Plan, reason: None })?;
        }
        if let Some(text) = text("plan.md") {
            self.agent.call::<SavePlan>(&id, &NewPlan { text, based_on: None })?;
            self.agent.call::<MoveTask>(&id, &Move { to: Stage::Build, reason: None })?;
        }
        if let Some(spec) = text("proposal.md") {
            self.agent.call::<SaveSpec>(&id, &NewSpec { spec, based_on: None })?;
        }
        if let Some(work) = SHOP.get_dir(format!("tasks/{folder}/work")) {
            self.repository.branch(folder, if twist == Twist::Overtaken { "main~" } else { "main" })?;
            self.repository.commit(work, spec.title.as_deref().unwrap_or(folder))?;
            verify::deliver(&self.agent, repo, &task()?, &mut Silent)?;
            if twist != Twist::None {
                runner::check(&self.runner, repo, &task()?, &mut Silent)?;
            }
        }
        if let Some(rework) = SHOP.get_dir(format!("tasks/{folder}/rework")) {
            self.repository.commit(rework, "Mend what the checks found")?;
            verify::deliver(&self.agent, repo, &task()?, &mut Silent)?;
        }
        if let Some(text) = text("limit.md") {
            self.agent.call::<AddRisk>(&id, &NewRisk { kind: RiskKind::Limit, text })?;
        }
        if stage == Stage::Done || twist == Twist::Overtaken {
            let seen = task()?.seen.context("nothing was delivered")?;
            self.reviewer.call::<Approve>(&id, &NewApproval { seen, comment: String::new() })?;
        }
        if twist == Twist::Overtaken {
            runner::check(&self.runner, repo, &task()?, &mut Silent)?;
        }
        Ok(id)
    }
}
