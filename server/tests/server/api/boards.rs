use proofboard_api::{
    Page, ProblemCode,
    boards::*,
    tasks::{ChangeDetails, DetailsChange, NewHold, SetHold},
};
use proofboard_domain::{
    details::Priority,
    facts::HoldKind,
    policy::{Policy, Preset},
    stage::Stage,
};

use crate::support::{SPEC, Team, TestTask, Work};

#[tokio::test]
async fn each_filter_leaves_the_cards_that_it_names() {
    let team = Team::new().await;
    let (labelled, _, stale) =
        (team.draft("# Not ready").await, team.task_in_review().await, team.task_held_in_review().await);
    let change = DetailsChange {
        owner: Some("LEAD".to_owned()),
        add_labels: vec!["Billing".parse().unwrap()],
        priority: Some(Priority::Urgent),
        ..DetailsChange::default()
    };
    team.reviewer.call(ChangeDetails, labelled.id.clone(), change).await.unwrap();
    stale.approve(&team.admin).await.unwrap();
    stale.deliver(&Work::adding('b', "FREE")).await.unwrap();

    for (query, wanted) in [
        ("", vec![3, 2, 1]),
        ("label=billing", vec![1]),
        ("label=billing&priority=urgent", vec![1]),
        ("label=billing&needs_me=true", vec![]),
        ("owner=Lead", vec![3, 2, 1]),
        ("owner=agent-1", vec![]),
        ("priority=urgent", vec![1]),
        ("agent=agent-1", vec![3, 2]),
        ("needs_me=true", vec![2]),
        ("stale=true", vec![3]),
        ("stale=true&label=billing", vec![]),
    ] {
        let query: CardQuery = serde_urlencoded::from_str(query).unwrap();
        let board = team.reviewer.call(ShowBoard, team.project.clone(), query.clone()).await.unwrap();
        assert_eq!(board.columns.iter().map(|column| column.total as usize).sum::<usize>(), wanted.len(), "{query:?}");
        assert!(board.columns.iter().flat_map(|it| &it.cards).all(|card| card.needs_me == (card.id.number == 2)));
        assert_eq!((board.needs_me, board.stale, board.blocked), (1, 1, 0));
        assert_eq!(numbers(&team, query).await, wanted);
    }
}

#[tokio::test]
async fn a_filtered_column_counts_its_own_cards_as_they_move_and_change() {
    let team = Team::new().await;
    let (moved, blocked, cancelled) =
        (team.task_in_build(SPEC).await, team.task_in_build(SPEC).await, team.draft(SPEC).await);
    let label = || vec![r#"a_b "100%" 결제"#.parse().unwrap()];
    for task in [&moved, &blocked, &cancelled] {
        let change = DetailsChange { add_labels: label(), ..DetailsChange::default() };
        team.admin.call(ChangeDetails, task.id.clone(), change).await.unwrap();
    }
    let totals = async |query: CardQuery| -> Vec<u32> {
        let board = team.admin.call(ShowAllBoards, (), query).await.unwrap();
        assert!(board.columns.iter().all(|column| column.total as usize == column.cards.len()));
        board.columns.iter().map(|column| column.total).collect()
    };
    let labelled = || CardQuery { label: label().pop(), ..CardQuery::default() };
    let held = |kind| CardQuery { hold: Some(kind), ..CardQuery::default() };
    assert_eq!(totals(labelled()).await, [1, 0, 2, 0, 0, 0]);

    moved.prove(&Work::first()).await;
    for (task, kind) in [(&blocked, HoldKind::Blocked), (&cancelled, HoldKind::Cancelled)] {
        team.admin.call(SetHold, task.id.clone(), NewHold { kind, reason: "Not now".to_owned() }).await.unwrap();
    }

    assert_eq!(totals(labelled()).await, [0, 0, 1, 0, 1, 0]);
    assert_eq!(totals(CardQuery { needs_me: true, ..labelled() }).await, [0, 0, 0, 0, 1, 0]);
    assert_eq!(totals(held(HoldKind::Blocked)).await, [0, 0, 1, 0, 0, 0]);
    assert_eq!(totals(held(HoldKind::Cancelled)).await, [1, 0, 0, 0, 0, 0]);
    let change = DetailsChange { remove_labels: label(), ..DetailsChange::default() };
    team.admin.call(ChangeDetails, moved.id.clone(), change).await.unwrap();
    assert_eq!(totals(labelled()).await, [0, 0, 1, 0, 0, 0]);
    team.storage.admin(&["check"]).says(0, "Intact");
}

#[tokio::test]
async fn a_label_leaves_the_same_pages_whether_it_is_rare_or_common() {
    let team = Team::new().await;
    let label = || vec!["billing".parse().unwrap()];
    for is_labelled in [true, false, true, true] {
        let change = DetailsChange { add_labels: label(), ..DetailsChange::default() };
        let task = team.draft(SPEC).await;
        if is_labelled {
            team.admin.call(ChangeDetails, task.id.clone(), change).await.unwrap();
        }
    }
    let pages = async || {
        let mut all = Vec::new();
        for stage in [None, Some(Stage::Goal), Some(Stage::Plan)] {
            let query =
                |after| CardQuery { label: label().pop(), stage, after, limit: Some(2), ..CardQuery::default() };
            let of_one = Page::every(|at| team.admin.call(ListTasks, team.project.clone(), query(at.after))).await;
            let of_all = Page::every(|at| team.admin.call(ListAllTasks, (), query(at.after))).await;
            all.extend([of_one, of_all].map(|cards| Vec::from_iter(cards.unwrap().iter().map(|card| card.id.number))));
        }
        all
    };
    let rare = pages().await;

    // These make the label common. They have no card, so no list shows them.
    let many = "WITH RECURSIVE more (number) AS (SELECT 100 UNION ALL SELECT number + 1 FROM more WHERE number < 500)
                INSERT INTO tasks
                SELECT 'SHOP-' || more.number, project, more.number, title, stage, details, version, account, created_at
                FROM tasks, more WHERE id = 'SHOP-1';
                INSERT INTO labels (task, label) SELECT id, 'billing' FROM tasks WHERE number >= 100";
    team.storage.tamper(many).await;

    assert_eq!(rare, [&[4, 3, 1][..], &[4, 3, 1], &[4, 3, 1], &[4, 3, 1], &[], &[]]);
    assert_eq!(pages().await, rare);
}

#[tokio::test]
async fn an_owner_is_a_person_and_an_agent_is_an_agent() {
    let team = Team::new().await;
    let task = team.draft(SPEC).await;
    let name = |name: &str| Some(name.to_owned());

    for (owner, agent) in [(name("agent-1"), None), (None, name("lead")), (name("nobody"), None)] {
        let change = DetailsChange { owner, agent, ..DetailsChange::default() };
        assert!(team.admin.call(ChangeDetails, task.id.clone(), change).await.unwrap_err().status < 500);
    }
}

#[tokio::test]
async fn a_card_stays_where_it_is_put_however_often_the_same_gap_is_split() {
    let team = Team::new().await;
    let tasks = [team.draft(SPEC).await, team.draft(SPEC).await, team.draft(SPEC).await, team.draft(SPEC).await];
    let place = async |task: &TestTask<'_>, under: Option<&TestTask<'_>>| {
        let placement = Placement { under: under.map(|above| above.id.clone()) };
        team.reviewer.call(PlaceCard, task.id.clone(), placement).await.unwrap();
    };
    let column = async || numbers(&team, CardQuery { stage: Some(Stage::Goal), ..CardQuery::default() }).await;

    place(&tasks[0], None).await;
    assert_eq!(column().await, [1, 4, 3, 2]);

    for _ in 0..20 {
        place(&tasks[1], Some(&tasks[0])).await;
        place(&tasks[2], Some(&tasks[0])).await;
    }
    tasks[3].edit("# A later write does not move it").await;
    assert_eq!(column().await, [1, 3, 2, 4]);
}

#[tokio::test]
async fn a_long_column_comes_in_pages_that_hold_each_card_once() {
    let team = Team::new().await;
    for _ in 0..23 {
        team.draft("# Draft").await;
    }

    let goal = team
        .admin
        .call(ShowAllBoards, (), CardQuery { limit: Some(20), ..CardQuery::default() })
        .await
        .unwrap()
        .columns
        .remove(0);
    let rest = numbers(&team, CardQuery { stage: Some(Stage::Goal), after: goal.next, ..CardQuery::default() }).await;

    assert_eq!((goal.total, goal.cards.len(), rest), (23, 20, vec![3, 2, 1]));
}

#[tokio::test]
async fn a_full_stage_lets_a_task_in_only_when_another_has_left() {
    let team = Team::new().await;
    team.adopt(Policy { limits: [(Stage::Build, 1)].into(), ..Preset::Solo.into() }).await.unwrap();
    let (first, second) = (team.task_in_build(SPEC).await, team.draft(SPEC).await);
    second.move_to(&team.reviewer, Stage::Plan).await.unwrap();
    second.plan("1. Do it.").await;

    let refusal = second.move_to(&team.agent, Stage::Build).await.unwrap_err();
    assert!(refusal.code == ProblemCode::GateShut && refusal.detail.contains("limit"), "{refusal:?}");

    first.deliver(&Work::first()).await.unwrap();
    assert_eq!(second.move_to(&team.agent, Stage::Build).await.unwrap().stage, Stage::Build);
}

async fn numbers(team: &Team, query: CardQuery) -> Vec<u32> {
    let page = team.reviewer.call(ListTasks, team.project.clone(), query).await.unwrap();
    page.items.iter().map(|card| card.id.number).collect()
}
