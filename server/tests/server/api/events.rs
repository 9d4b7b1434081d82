use axum::http::Method;
use proofboard_api::{
    accounts::{NewToken, RevokeToken},
    boards::{Board, CardQuery, ShowAllBoards, ShowBoard},
    comments::{AddComment, NewComment},
    projects::{ChangeProject, ProjectChange},
};
use proofboard_domain::{accounts::Role, stage::Stage};

use crate::support::{Client, SPEC, Team, Work};

#[tokio::test]
async fn a_stream_tells_of_each_write_and_resumes_where_it_was_lost() {
    let team = Team::new().await;
    let mut stream = team.reviewer.follow("events").await;
    let task = team.draft(SPEC).await;

    let added = stream.notice().await;
    assert_eq!((added.kind.as_str(), added.task), ("task-added", Some(task.id.clone())));
    drop(stream);
    task.move_to(&team.admin, Stage::Plan).await.unwrap();

    let mut resumed = team.reviewer.with("last-event-id", added.id).follow("events").await;
    assert_eq!([resumed.notice().await.kind, resumed.notice().await.kind], ["handed-off", "advanced"]);
}

#[tokio::test]
async fn a_stream_that_is_not_read_for_a_while_misses_nothing() {
    let team = Team::new().await;
    let (mut quick, mut slow) = (team.admin.follow("events").await, team.reviewer.follow("events").await);

    let mut heard = Vec::new();
    for _ in 0..5 {
        team.draft(SPEC).await;
        heard.push(quick.notice().await);
    }

    for notice in heard {
        assert_eq!(slow.notice().await, notice);
    }
}

#[tokio::test]
async fn a_stream_tells_of_the_callers_own_queue_and_inbox() {
    let team = Team::new().await;
    let mut stream = team.reviewer.follow("events").await;
    assert_eq!(stream.named("queue").await.unwrap(), r#"{"waiting":0}"#);

    let task = team.draft(SPEC).await;
    assert_eq!(stream.named("queue").await.unwrap(), r#"{"waiting":1}"#);

    team.agent.call(AddComment, task.id.clone(), NewComment { text: "@reviewer-1 look".to_owned() }).await.unwrap();
    assert_eq!(stream.named("inbox").await.unwrap(), "{}");
}

#[tokio::test]
async fn a_boards_updates_give_each_caller_the_board_that_they_would_read() {
    let team = Team::new().await;
    let (short, mine) =
        (CardQuery { limit: Some(2), ..CardQuery::default() }, CardQuery { needs_me: true, ..CardQuery::default() });
    let mut watchers = Vec::new();
    for client in [&team.reviewer, &team.agent] {
        watchers.push((client, &short, client.follow("projects/SHOP/board/events?limit=2").await));
        watchers.push((client, &mine, client.follow("projects/SHOP/board/events?needs_me=true").await));
    }
    let mut of_all = team.admin.follow("board/events").await;
    let mut compare = async || {
        for (client, query, stream) in &mut watchers {
            stream.until_board_is(&board(&team, client, query).await).await;
        }
        of_all.until_board_is(&team.admin.call(ShowAllBoards, (), CardQuery::default()).await.unwrap()).await;
    };

    let tasks = [team.task_in_build(SPEC).await, team.task_in_build(SPEC).await, team.task_in_build(SPEC).await];
    compare().await;
    for task in tasks.iter().rev() {
        task.prove(&Work::first()).await;
        compare().await;
    }
    tasks[0].approve(&team.reviewer).await.unwrap();
    compare().await;
}

#[tokio::test]
async fn an_update_holds_only_the_cards_that_have_changed() {
    let team = Team::new().await;
    let (task, whole) =
        ([team.draft(SPEC).await, team.draft(SPEC).await, team.draft(SPEC).await], CardQuery::default());
    let mut stream = team.reviewer.follow("projects/SHOP/board/events").await;
    assert_eq!(stream.until_board_is(&board(&team, &team.reviewer, &whole).await).await, 3);

    task[1].move_to(&team.admin, Stage::Plan).await.unwrap();

    assert_eq!(stream.until_board_is(&board(&team, &team.reviewer, &whole).await).await, 1);
}

#[tokio::test]
async fn a_board_stops_when_its_project_is_closed_to_the_caller_or_their_token_is_revoked() {
    let team = Team::new().await;
    team.enrol("second", Role::Admin).await;
    let issued = team.store.add_token(None, NewToken::plain("second".parse().unwrap())).await.unwrap();
    let revoked = team.nobody.with("authorization", format!("Bearer {}", issued.secret.unwrap()));
    let mut streams = [team.reviewer.follow("projects/SHOP/board/events").await, revoked.follow("board/events").await];
    for stream in &mut streams {
        stream.named("board").await.unwrap();
    }

    let private = ProjectChange { private: Some(true), ..ProjectChange::default() };
    team.admin.call(ChangeProject, team.project.clone(), private).await.unwrap();
    team.admin.call(RevokeToken, issued.token.id, ()).await.unwrap();
    let added = team.admin.send(Method::POST, "/api/v1/projects/SHOP/tasks", r##"{"spec":"# A secret"}"##).await;
    assert_eq!(added.status, 200);

    for stream in &mut streams {
        while let Some(update) = stream.named("board").await {
            assert!(!update.contains("A secret"), "{update}");
        }
    }
}

async fn board(team: &Team, client: &Client, query: &CardQuery) -> Board {
    client.call(ShowBoard, team.project.clone(), query.clone()).await.unwrap()
}
