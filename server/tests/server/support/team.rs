//! A server with the project SHOP, an admin, a reviewer and an agent.

use axum::Router;
use clap::Parser;
use proofboard::{Server, Settings};
use proofboard_api::{
    Problem,
    accounts::{NewAccount, NewToken},
    projects::{AddProject, ChangeProject, NewProject, Project, ProjectChange},
    tasks::{AddTask, NewTask},
};
use proofboard_domain::{
    accounts::Role,
    ids::ProjectKey,
    policy::{ApprovalRule, Policy, Preset},
    stage::Stage,
};
use proofboard_store::Store;

use super::{Client, Reply, SPEC, Storage, TestTask, Work};

pub const PASSWORD: &str = "correct horse battery";

/// One approval from any of these people or, with none, from anyone.
pub fn rule(to: Stage, people: &[&str]) -> ApprovalRule {
    let people = people.iter().map(|name| name.parse().unwrap()).collect();
    ApprovalRule { to, count: 1, people, role: None, named_gate: None }
}

pub fn settings(options: &[&str]) -> Settings {
    Settings::parse_from([&["serve"], options].concat())
}

pub struct Team {
    pub storage: Storage,
    pub store: Store,
    pub server: Server,
    pub project: ProjectKey,
    pub nobody: Client,
    pub admin: Client,
    pub reviewer: Client,
    /// Its owner is the admin.
    pub agent: Client,
}

impl Team {
    pub async fn new() -> Self {
        Self::with(Preset::Solo).await
    }

    pub async fn with(preset: Preset) -> Self {
        Self::on(Storage::new().await, preset).await
    }

    pub async fn on(storage: Storage, preset: Preset) -> Self {
        proofboard_cli::offer_to_criteria(env!("CARGO_BIN_EXE_proofboard").into());
        let store = storage.open().await;
        let server = Server::new(store.clone(), settings(&["--allow-network", "127.0.0.1"]));
        let nobody = Client::signed_out(server.router());
        let (admin, reviewer, agent) = (nobody.clone(), nobody.clone(), nobody.clone());
        let mut team =
            Self { storage, store, server, project: "SHOP".parse().unwrap(), nobody, admin, reviewer, agent };

        team.admin = team.enrol("lead", Role::Admin).await;
        team.reviewer = team.enrol("reviewer-1", Role::Reviewer).await;
        team.agent = team.enrol("agent-1", Role::Agent).await;
        let new = NewProject { key: team.project.clone(), name: None, target: None, preset, private: false };
        team.admin.call(AddProject, (), new).await.unwrap();
        team
    }

    /// From now on, all of them call through this router.
    pub fn turn_to(&mut self, router: &Router) {
        for client in [&mut self.nobody, &mut self.admin, &mut self.reviewer, &mut self.agent] {
            *client = client.through(router.clone());
        }
    }

    /// A new account, calling with all the authority that it can have.
    pub async fn enrol(&self, name: &str, role: Role) -> Client {
        let owner = (role == Role::Agent).then(|| "lead".parse().unwrap());
        let new = NewAccount { name: name.parse().unwrap(), role, owner, password: None };
        self.store.add_account(None, new).await.unwrap();
        self.token(name, role.is_person()).await
    }

    pub async fn runner(&self, name: &str) -> Client {
        self.enrol(name, Role::Runner).await
    }

    pub async fn token(&self, name: &str, can_approve: bool) -> Client {
        let new = NewToken { can_approve, ..NewToken::plain(name.parse().unwrap()) };
        self.issue(new).await
    }

    pub async fn issue(&self, new: NewToken) -> Client {
        let secret = self.store.add_token(None, new).await.unwrap().secret.unwrap();
        self.nobody.with("authorization", format!("Bearer {secret}"))
    }

    /// A new person, calling with their cookie.
    pub async fn sign_in(&self, name: &str, role: Role) -> Client {
        let new = NewAccount { name: name.parse().unwrap(), role, owner: None, password: Some(PASSWORD.to_owned()) };
        self.store.add_account(None, new).await.unwrap();
        self.nobody.with("cookie", self.log_in(name, PASSWORD).await.cookie())
    }

    pub async fn log_in(&self, name: &str, password: &str) -> Reply {
        self.nobody.post_form("/login", &[("name", name), ("password", password)]).await
    }

    pub async fn ask_for(&self, approvals: Vec<ApprovalRule>) -> Result<Project, Problem> {
        self.adopt(Policy { approvals, ..Preset::Solo.into() }).await
    }

    pub async fn adopt(&self, policy: Policy) -> Result<Project, Problem> {
        let change = ProjectChange { policy: Some(policy), ..Default::default() };
        self.admin.call(ChangeProject, self.project.clone(), change).await
    }

    pub async fn draft(&self, spec: &str) -> TestTask<'_> {
        let added = self.agent.call(AddTask, self.project.clone(), NewTask { spec: spec.to_owned() }).await;
        TestTask { team: self, id: added.unwrap().id }
    }

    pub async fn task_in_build(&self, spec: &str) -> TestTask<'_> {
        let task = self.draft(spec).await;
        task.move_to(&self.reviewer, Stage::Plan).await.unwrap();
        task.plan("1. Do it.").await;
        task.move_to(&self.agent, Stage::Build).await.unwrap();
        task
    }

    pub async fn task_in_review(&self) -> TestTask<'_> {
        let task = self.task_in_build(SPEC).await;
        task.prove(&Work::first()).await;
        task
    }

    pub async fn task_done(&self) -> TestTask<'_> {
        let task = self.task_in_review().await;
        task.approve(&self.reviewer).await.unwrap();
        task
    }

    /// With a manual check that is not signed, so that an approval alone leaves it in Review.
    pub async fn task_held_in_review(&self) -> TestTask<'_> {
        let task = self.task_in_build(&format!("{SPEC}4. manual: it reads well\n")).await;
        task.prove(&Work::first()).await;
        task
    }
}
