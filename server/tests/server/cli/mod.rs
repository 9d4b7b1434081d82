//! The binary's commands against its own server.

mod admin;
mod agents;
mod answers;
mod away;
mod checkpoints;
mod completions;
mod evidence;
mod exchange;
mod findings;
mod hooks;
mod init;
mod landings;
mod loop_on_spec;
mod loop_on_task;
mod moving_target;
mod operations;
mod parts;
mod review;
mod runner;
mod serve;
mod tasks;
mod throttled;
mod tutorial;
mod usage;
mod verify;
mod worker;

use crate::support::{Outcome, Program, Repository, SPEC};

/// A running server with the project SHOP, and a checkout on a branch of its own.
struct Desk {
    program: Program,
    repository: Repository,
    person: String,
    agent: String,
    runner: String,
}

impl Desk {
    async fn new() -> Self {
        Self::with("solo").await
    }

    async fn with(preset: &str) -> Self {
        let mut program = Program::new().await;
        let (person, agent) =
            (program.enrol("lead", "admin", &["--can-approve"]), program.enrol("agent-1", "agent", &[]));
        let runner = program.enrol("runner-1", "runner", &[]);
        program.start("serve");
        let repository = Repository::new(program.storage.folder.path().join("shop"));
        repository.git(&["checkout", "-b", "work"]);
        let desk = Self { program, repository, person, agent, runner };
        desk.person(&["project", "add", "SHOP", "--preset", preset]).succeeded();
        desk
    }

    fn person(&self, arguments: &[&str]) -> Outcome {
        self.program.run(&self.person, arguments)
    }

    fn agent(&self, arguments: &[&str]) -> Outcome {
        self.program.run_in(&self.repository.0, &self.agent, arguments, "")
    }

    /// SHOP-1, in Plan.
    fn hand_off(&self, spec: &str) {
        self.agent(&["task", "add", &self.program.file("goal.md", spec), "--project", "SHOP"]).succeeded();
        self.person(&["task", "move", "SHOP-1", "plan"]).succeeded();
    }

    fn plan(&self) {
        self.agent(&["task", "plan", "SHOP-1", &self.program.file("plan.md", "1. Do it.")]).succeeded();
    }

    /// Commits honest work for a planned SHOP-1, and returns its revision.
    fn build(&self) -> String {
        self.hand_off(SPEC);
        self.plan();
        self.repository.lay_over("tasks/discount-codes/work");
        self.repository.commit()
    }

    fn task(&self) -> serde_json::Value {
        self.agent(&["task", "show", "SHOP-1", "--json"]).json()
    }
}
