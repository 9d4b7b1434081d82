//! The project SHOP, filled by the store's own writes: the same that answer the API.

use anyhow::{Context, Result};
use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use proofboard_api::{
    accounts::{NewAccount, NewToken},
    checks::NewCheck,
    comments::NewComment,
    deliveries::NewDelivery,
    loops::NewAgentLog,
    projects::NewProject,
    reviews::NewApproval,
    tasks::{DetailsChange, Move, NewPlan, NewTask},
};
use proofboard_domain::{
    accounts::Role,
    checks::Exit,
    facts::{Position, Run},
    ids::{Digest, ProjectKey, SpecVersion, TaskId},
    policy::Preset,
    stage::Stage,
    usage::Usage,
};
use proofboard_store::{Store, Write};

use crate::work::Work;

pub const PEOPLE: usize = 50;
pub const AGENTS: usize = 100;
const AT_ONCE: usize = 8;
/// Of each 100 tasks, how many end up in each stage.
const MIX: [(Stage, usize); 6] =
    [(Stage::Goal, 14), (Stage::Plan, 8), (Stage::Build, 6), (Stage::Verify, 4), (Stage::Review, 8), (Stage::Done, 60)];

pub struct Shop {
    pub store: Store,
    key: ProjectKey,
    /// The first is an admin, and the others review.
    pub people: Vec<Member>,
    pub agents: Vec<Member>,
}

pub struct Member {
    pub token: String,
    write: Write,
}

impl Shop {
    pub async fn found(store: Store) -> Result<Self> {
        for number in 0..PEOPLE {
            let role = if number == 0 { Role::Admin } else { Role::Reviewer };
            store
                .add_account(None, NewAccount { name: person(number).parse()?, role, owner: None, password: None })
                .await?;
        }
        for number in 0..AGENTS {
            let (name, owner) = (agent(number).parse()?, Some(person(number % PEOPLE).parse()?));
            store.add_account(None, NewAccount { name, role: Role::Agent, owner, password: None }).await?;
        }
        let shop = Self::enter(store).await?;
        let new = NewProject { key: shop.key.clone(), name: None, target: None, preset: Preset::Solo, private: false };
        shop.store.add_project(&shop.people[0].write, new).await?;
        Ok(shop)
    }

    /// Gives everyone a new token.
    pub async fn enter(store: Store) -> Result<Self> {
        let member = async |name: String, can_approve| {
            let issued = store.add_token(None, NewToken { can_approve, ..NewToken::plain(name.parse()?) }).await?;
            let token = issued.secret.context("a new token has its secret")?;
            anyhow::Ok(Member { write: store.token_caller(&token).await?.into(), token })
        };
        let people = stream::iter(0..PEOPLE).map(|it| member(person(it), true)).buffered(AT_ONCE).try_collect().await?;
        let agents = stream::iter(0..AGENTS).map(|it| member(agent(it), false)).buffered(AT_ONCE).try_collect().await?;
        Ok(Self { store, key: "SHOP".parse()?, people, agents })
    }

    pub async fn fill(&self, size: u32) -> Result<()> {
        let stages: Vec<Stage> = MIX.iter().flat_map(|(stage, share)| vec![*stage; *share]).collect();
        let add = async |seed: u32| {
            if seed.is_multiple_of(10_000) {
                eprintln!("  {seed} of {size} tasks");
            }
            // 37 shares no factor with 100, so this goes through all of them, out of order.
            self.add(&Work::new(seed), stages[seed as usize * 37 % 100]).await.map(drop)
        };
        stream::iter(1..=size).map(add).buffer_unordered(AT_ONCE).try_collect().await
    }

    /// One that ends up in Verify has a failed check.
    pub async fn add(&self, work: &Work, stage: Stage) -> Result<TaskId> {
        let (store, (person, agent), seed) = (&self.store, self.team_of(work), work.seed);
        let id = store.add_task(person, &self.key, NewTask { spec: work.spec() }).await?.id;
        if seed.is_multiple_of(3) {
            let labelled = DetailsChange { add_labels: vec![work.thing.parse()?], ..DetailsChange::default() };
            store.change_details(person, &id, labelled).await?;
        }
        if stage >= Stage::Plan {
            store.move_task(person, &id, Move { to: Stage::Plan, reason: None }).await?;
            store.save_plan(agent, &id, NewPlan { text: work.plan(), based_on: None }).await?;
        }
        if stage >= Stage::Build {
            store.move_task(agent, &id, Move { to: Stage::Build, reason: None }).await?;
        }
        if stage >= Stage::Verify {
            self.deliver(&id, work).await?;
            for criterion in 1..=3 {
                let passes = stage > Stage::Verify || criterion != 2;
                let log = self.upload(&id, Work::log(criterion, passes, seed % 500)).await?;
                store.add_check(agent, &id, check(&work.position()?, criterion, passes, log)).await?;
            }
        }
        if stage >= Stage::Review && seed.is_multiple_of(4) {
            let usage = Usage {
                output_tokens: Some(u64::from(seed % 977) * 100),
                input_tokens: Some(90_000),
                ..Usage::default()
            };
            store.add_agent_log(agent, &id, NewAgentLog { name: "run.jsonl".to_owned(), usage, stage: None }).await?;
        }
        if stage >= Stage::Review && seed.is_multiple_of(7) {
            store
                .add_comment(person, &id, NewComment { text: "Does this round as the invoice does?".to_owned() })
                .await?;
        }
        if stage == Stage::Done {
            let seen = store.task(&id).await?.seen.context("a task in Review has something to approve")?;
            let reached = store.approve(person, &id, NewApproval { seen, comment: String::new() }).await?.stage;
            anyhow::ensure!(reached == Stage::Done, "{id} has stayed in {reached}");
        }
        Ok(id)
    }

    pub async fn deliver(&self, id: &TaskId, work: &Work) -> Result<()> {
        let (position, diff) = (work.position()?, self.upload(id, work.diff()).await?);
        let delivery = NewDelivery { position, diff, wide_diff: None, made_at: None, parts: Vec::new() };
        Ok(self.store.deliver(self.team_of(work).1, id, delivery).await.map(drop)?)
    }

    fn team_of(&self, work: &Work) -> (&Write, &Write) {
        (&self.people[work.seed as usize % PEOPLE].write, &self.agents[work.seed as usize % AGENTS].write)
    }

    async fn upload(&self, id: &TaskId, text: String) -> Result<Digest> {
        Ok(self.store.upload(id, None, stream::iter([std::io::Result::Ok(Bytes::from(text))])).await?.digest)
    }
}

pub fn check(position: &Position, criterion: u32, passes: bool, log: Digest) -> NewCheck {
    let exit = Exit::Status { code: (!passes).into(), pipeline: Vec::new() };
    NewCheck {
        criterion,
        spec_version: SpecVersion(1),
        head: position.head.clone(),
        base: position.base.clone(),
        run: Run { exit, stdout: log.clone(), log, duration_ms: 4200 },
        base_run: None,
        uncommitted: Vec::new(),
        untracked: Vec::new(),
    }
}

fn person(number: usize) -> String {
    format!("person-{number}")
}

fn agent(number: usize) -> String {
    format!("agent-{number}")
}
