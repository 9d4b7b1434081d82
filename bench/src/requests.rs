//! How long each kind of request takes as a project grows.

use std::time::Instant;

use anyhow::Result;
use proofboard_api::{
    boards::{Card, CardQuery, ListTasks},
    projects::{ChangeProject, ProjectChange},
    tasks::{ChangeDetails, DetailsChange, Move, MoveTask},
};
use proofboard_domain::{
    policy::{Policy, Preset},
    stage::Stage,
};

use crate::{Bench, Database, server::Server, timing::median};

/// What the board's page asks for.
pub const BOARD: &str = "/api/v1/projects/SHOP/board?limit=20";

/// `TASK` stands for one in Review, and for another each time.
const READS: [(&str, &str); 16] = [
    ("The board's data", BOARD),
    ("The board's page", "/p/SHOP"),
    ("The data of all projects' board", "/api/v1/board?limit=20"),
    ("The queue's data", "/api/v1/queue"),
    ("The queue's page", "/review"),
    ("A task's data", "/api/v1/tasks/TASK"),
    ("A task's page", "/t/TASK"),
    ("Activity's data", "/api/v1/journal"),
    ("Search for a word of every task", "/api/v1/search?text=customers"),
    ("Search for two words of some", "/api/v1/search?text=refunds+nightly"),
    ("Insights", "/api/v1/projects/SHOP/insights"),
    ("The board's data, by label", "/api/v1/projects/SHOP/board?limit=20&label=refunds"),
    ("The board's data, \"Needs me\"", "/api/v1/projects/SHOP/board?limit=20&needs_me=true"),
    ("The board's data, by a label of one task", "/api/v1/projects/SHOP/board?limit=20&label=rare"),
    ("The board's data, \"Stale\"", "/api/v1/projects/SHOP/board?limit=20&stale=true"),
    ("The board's data, by two filters", "/api/v1/projects/SHOP/board?limit=20&needs_me=true&label=refunds"),
];

type Figures = Vec<(&'static str, String)>;

pub async fn measure(bench: &Bench) -> Result<()> {
    for database in bench.databases() {
        let mut columns = Vec::new();
        for size in &bench.sizes {
            columns.push(at_size(bench, database, *size).await?);
        }
        let sizes: Vec<String> = bench.sizes.iter().map(|size| format!("{size} tasks")).collect();
        println!("\n| {} | {} |\n| --- |{}", database.name(), sizes.join(" | "), " --- |".repeat(sizes.len()));
        for (row, (name, _)) in columns[0].iter().enumerate() {
            println!(
                "| {name} | {} |",
                columns.iter().map(|column| column[row].1.as_str()).collect::<Vec<_>>().join(" | ")
            );
        }
    }
    Ok(())
}

async fn at_size(bench: &Bench, database: Database, size: u32) -> Result<Figures> {
    let copy = bench.copy(database, size).await?;
    let shop = copy.enter().await?;
    let mut figures = vec![("Journal entries", shop.store.journal_head().await?.to_string())];
    shop.store.close().await;
    let (server, token) = (bench.serve(&copy.location)?, &shop.people[1].token);

    let in_review = cards_in(&server, token, Stage::Review).await?;
    let rare = DetailsChange { add_labels: vec!["rare".parse()?], ..DetailsChange::default() };
    server.call(token, ChangeDetails, "SHOP-1".parse()?, rare).await?;
    for (name, path) in READS {
        let path = |round: usize| path.replace("TASK", &in_review[round % in_review.len()].id.to_string());
        let time = median(async |round| server.get(token, &path(round)).await.map(drop)).await?;
        figures.push((name, format!("{time:.1} ms")));
    }
    figures.push(("A move", format!("{:.1} ms", a_move(&server, token).await?)));
    figures.push(("The server's peak memory", format!("{:.0} MiB", server.memory()?[1])));

    let policy = Some(Policy { needs_plan: false, ..Preset::Solo.into() });
    let (began, change) = (Instant::now(), ProjectChange { policy, ..ProjectChange::default() });
    server.call(&shop.people[0].token, ChangeProject, "SHOP".parse()?, change).await?;
    figures.push(("A change of policy", format!("{:.1} s", began.elapsed().as_secs_f64())));
    Ok(figures)
}

/// From Plan through its gate to Build, and back again, one task after another.
pub async fn a_move(server: &Server, token: &str) -> Result<f64> {
    let planned = cards_in(server, token, Stage::Plan).await?;
    median(async |round| {
        let (to, reason) =
            if round % 2 == 0 { (Stage::Build, None) } else { (Stage::Plan, Some("Not yet".to_owned())) };
        let moved =
            server.call(token, MoveTask, planned[round / 2 % planned.len()].id.clone(), Move { to, reason }).await?;
        anyhow::ensure!(moved.stage == to, "{} is in {}", moved.id, moved.stage);
        Ok(())
    })
    .await
}

async fn cards_in(server: &Server, token: &str, stage: Stage) -> Result<Vec<Card>> {
    let query = CardQuery { stage: Some(stage), limit: Some(200), ..CardQuery::default() };
    Ok(server.call(token, ListTasks, "SHOP".parse()?, query).await?.items)
}
