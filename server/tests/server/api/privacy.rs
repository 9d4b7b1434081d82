//! Private projects, roles in one project, and tokens for one project.

use axum::http::{Method, StatusCode};
use proofboard_api::{
    ProblemCode,
    accounts::{AccountChange, ChangeAccount, NewToken, ShowMe},
    comments::{AddComment, NewComment},
    projects::*,
    tasks::{AddTask, NewTask},
};
use proofboard_domain::{accounts::Role, policy::Preset, stage::Stage};

use super::access::{filled, routes};
use crate::support::{Client, SPEC, Team};

const LISTS: &[&str] = &["me", "projects", "board", "tasks", "queue", "inbox", "journal", "search?text=discount"];

#[tokio::test]
async fn to_an_outsider_every_route_of_a_private_project_is_as_if_there_were_none() {
    let team = Team::new().await;
    team.task_in_review().await.attach("notes.md", "# Notes").await;
    make_private(&team).await;

    for (method, path) in routes(&team.admin).await {
        if path.contains("{project}") || path.contains("{task}") {
            let url = filled(&path).replace("999", "1");
            let hidden = team.reviewer.send(method.clone(), &url, "{}").await;
            let absent = team.reviewer.send(method, &url.replace("SHOP", "NONE"), "{}").await;
            assert!(hidden.status.is_client_error(), "{path}");
            assert_eq!(hidden.text(), absent.text().replace("NONE", "SHOP"), "{path}");
        }
    }
}

#[tokio::test]
async fn no_list_shows_a_private_project_until_the_caller_is_its_member() {
    let team = Team::new().await;
    let comment = NewComment { text: "@reviewer-1 look".to_owned() };
    team.admin.call(AddComment, team.task_in_review().await.id, comment).await.unwrap();

    make_private(&team).await;
    assert_eq!(lists_with_shop(&team.reviewer).await, [""; 0]);
    let me = team.reviewer.call(ShowMe, (), ()).await.unwrap();
    assert_eq!((me.waiting, me.unread), (0, 0));

    give(&team, &team.reviewer, Role::Reviewer).await;
    assert_eq!(lists_with_shop(&team.reviewer).await, LISTS);
}

#[tokio::test]
async fn a_stream_that_is_open_stops_telling_of_a_project_once_it_is_private() {
    let team = Team::new().await;
    add_project(&team, "WEB").await;
    let mut stream = team.reviewer.follow("events").await;
    make_private(&team).await;

    for project in ["SHOP", "WEB"] {
        team.admin.call(AddTask, project.parse().unwrap(), NewTask { spec: SPEC.to_owned() }).await.unwrap();
    }

    let first = loop {
        if let Some(task) = stream.notice().await.task {
            break task;
        }
    };
    assert_eq!(first.to_string(), "WEB-1");
}

#[tokio::test]
async fn knowing_a_digest_does_not_bring_a_private_file_into_another_task() {
    let team = Team::new().await;
    add_project(&team, "WEB").await;
    let secret = team.task_in_review().await.attach("notes.md", "# The price").await.digest;
    make_private(&team).await;
    team.reviewer.call(AddTask, "WEB".parse().unwrap(), NewTask { spec: SPEC.to_owned() }).await.unwrap();

    let attach = format!(r#"{{"name": "mine.md", "digest": "{secret}"}}"#);
    let reply = team.reviewer.send(Method::POST, "/api/v1/tasks/WEB-1/attachments", attach).await;

    assert!(reply.problem().detail.contains("Upload it first"), "{}", reply.text());
}

#[tokio::test]
async fn a_role_in_a_project_takes_the_place_of_the_accounts_own() {
    let team = Team::new().await;
    let (task, viewer) = (team.task_in_review().await, team.enrol("viewer-1", Role::Viewer).await);

    give(&team, &team.reviewer, Role::Viewer).await;
    give(&team, &viewer, Role::Reviewer).await;

    assert_eq!(task.approve(&team.reviewer).await.unwrap_err().code, ProblemCode::Forbidden);
    assert_eq!((team.reviewer.queue().await.len(), viewer.queue().await.len()), (0, 1));
    assert_eq!(task.approve(&viewer).await.unwrap().stage, Stage::Done);
}

#[tokio::test]
async fn a_token_for_one_project_reaches_no_other_and_cannot_widen_itself() {
    let team = Team::new().await;
    team.task_in_review().await;
    add_project(&team, "WEB").await;
    let new = NewToken { can_approve: true, project: "WEB".parse().ok(), ..NewToken::plain("lead".parse().unwrap()) };
    let scoped = team.issue(new).await;

    assert_eq!(lists_with_shop(&scoped).await, [""; 0]);
    assert_eq!(scoped.get("/api/v1/projects/WEB").await.status, StatusCode::OK);
    assert_eq!(scoped.get("/api/v1/tasks/SHOP-1").await.status, StatusCode::FORBIDDEN);
    assert_eq!(scoped.get("/api/v1/accounts").await.status, StatusCode::FORBIDDEN);
    let wider = scoped.send(Method::POST, "/api/v1/tokens", r#"{"account": "lead"}"#).await;
    assert_eq!(wider.status, StatusCode::FORBIDDEN);
}

#[tokio::test]
async fn an_agent_is_in_a_private_project_only_while_its_owner_is() {
    let team = Team::new().await;
    let owned = AccountChange { owner: Some("reviewer-1".to_owned()), ..AccountChange::default() };
    team.admin.call(ChangeAccount, team.agent.id().await, owned).await.unwrap();
    make_private(&team).await;
    let set = async |who: &Client, role| {
        team.admin.call(SetMember, (team.project.clone(), who.id().await), Membership { role }).await
    };

    assert!(set(&team.agent, Some(Role::Agent)).await.unwrap_err().detail.contains("reviewer-1"));
    give(&team, &team.reviewer, Role::Viewer).await;
    give(&team, &team.agent, Role::Agent).await;
    assert_eq!(team.agent.get("/api/v1/projects/SHOP").await.status, StatusCode::OK);

    set(&team.reviewer, None).await.unwrap();
    assert_eq!(team.agent.get("/api/v1/projects/SHOP").await.status, StatusCode::NOT_FOUND);
}

async fn lists_with_shop(who: &Client) -> Vec<&'static str> {
    let mut found = Vec::new();
    for list in LISTS {
        let reply = who.get(&format!("/api/v1/{list}")).await;
        assert_eq!(reply.status, StatusCode::OK, "{list}");
        found.extend(reply.text().contains("SHOP").then_some(*list));
    }
    found
}

async fn make_private(team: &Team) {
    let change = ProjectChange { private: Some(true), ..ProjectChange::default() };
    team.admin.call(ChangeProject, team.project.clone(), change).await.unwrap();
}

async fn give(team: &Team, who: &Client, role: Role) {
    team.admin.call(SetMember, (team.project.clone(), who.id().await), Membership { role: Some(role) }).await.unwrap();
}

async fn add_project(team: &Team, key: &str) {
    let new = NewProject { key: key.parse().unwrap(), name: None, target: None, preset: Preset::Solo, private: false };
    team.admin.call(AddProject, (), new).await.unwrap();
}
