//! The sample project, made by really running the product on the repository in `examples/shop`.
//!
//! This is the one place where the server runs commands. They come from specs that are compiled into the binary,
//! and never from the store, where a user could have changed them.

mod learning;
mod parallel;
mod repository;
mod story;

use proofboard_api::{
    Problem, ProblemCode,
    accounts::{IssuedToken, NewAccount, NewToken},
    projects::{NewProject, Project, ProjectChange},
};
use proofboard_cli::Client;
use proofboard_domain::{
    accounts::{Caller, Role},
    ids::ProjectKey,
    policy::{Policy, Preset},
};
use proofboard_store::{Error, Result, Store};
use tokio::{net::TcpListener, task::spawn_blocking};

use self::{repository::Repository, story::Story};
use crate::{Server, Settings};

pub async fn exists(store: &Store) -> bool {
    store.project(&key()).await.is_ok()
}

/// It runs to its end even if the caller hangs up, so that no half-made sample is left.
pub async fn add(store: &Store) -> Result<Project> {
    if exists(store).await {
        return Err(Problem::new(ProblemCode::Conflict, format!("There is already a project {}.", key())).into());
    }
    tokio::spawn(fill(store.clone())).await.map_err(failed)?
}

async fn fill(store: Store) -> Result<Project> {
    let repository = spawn_blocking(Repository::create).await.map_err(failed)?.map_err(failed)?;
    let reviewer = enrol(&store, "sample-reviewer", Role::Reviewer).await?;
    let agent = enrol(&store, "sample-agent", Role::Agent).await?;
    let helper = enrol(&store, "sample-helper", Role::Agent).await?;
    let runner = enrol(&store, "sample-runner", Role::Runner).await?;
    let write = Caller::signed_in(reviewer.token.account.clone()).into();
    let new = NewProject {
        key: key(),
        name: Some("Sample shop".to_owned()),
        target: None,
        preset: Preset::Solo,
        private: false,
    };
    store.add_project(&write, new).await?;
    let policy = Some(Policy { wait_for_tip: true, ..Preset::Solo.into() });
    store.change_project(&write, &key(), ProjectChange { policy, ..ProjectChange::default() }).await?;

    let listener = TcpListener::bind("127.0.0.1:0").await.map_err(failed)?;
    let url = format!("http://{}", listener.local_addr().map_err(failed)?);
    let client = |issued: &IssuedToken| Client::new(&url, issued.secret.as_deref().unwrap_or_default());
    let story = Story {
        project: key(),
        repository,
        reviewer: client(&reviewer),
        agent: client(&agent),
        helper: client(&helper),
        runner: client(&runner),
    };
    let serving =
        tokio::spawn(axum::serve(listener, Server::new(store.clone(), Settings::usual()).router()).into_future());
    let told = spawn_blocking(move || story.tell()).await;

    serving.abort();
    for issued in [&reviewer, &agent, &helper, &runner] {
        store.revoke_token(None, issued.token.id).await?;
    }
    let rejected = told.map_err(failed)?.map_err(failed)?;
    learning::teach_the_project(&store, reviewer.token.account, &rejected).await?;
    store.project(&key()).await
}

/// An account that nobody can sign in to, and a token for it.
async fn enrol(store: &Store, name: &str, role: Role) -> Result<IssuedToken> {
    let name = name.parse().map_err(failed)?;
    let account = store.add_account(None, NewAccount { name, role, owner: None, password: None }).await?;
    let label = "Made the sample project".to_owned();
    store
        .add_token(None, NewToken { label, can_approve: role.is_person(), ..NewToken::plain(account.actor.name) })
        .await
}

fn key() -> ProjectKey {
    "DEMO".parse().expect("DEMO is a project key")
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Problem::new(ProblemCode::Refused, format!("The sample project could not be made: {cause:#}")).into()
}
