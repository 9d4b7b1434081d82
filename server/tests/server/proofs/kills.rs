//! The server is killed while four clients write. Each sends its unanswered write again, with the same key.

use std::time::Duration;

use futures::future::join_all;
use proofboard_api::{
    Endpoint, Problem, ProblemCode,
    attachments::{Attach, NewAttachment},
    checks::{Blob, Upload},
    comments::{AddComment, NewComment},
    reviews::{Approve, NewApproval},
    tasks::{AddTask, NewTask},
};
use proofboard_domain::{facts::Seen, ids::TaskId};
use sqlx::Row;
use tokio::sync::watch;

use super::{seed, size};
use crate::support::{Replica, Team};

/// What each writer has left in the database.
const WRITTEN: [&str; 4] = [
    "SELECT title FROM tasks WHERE number > 1",
    "SELECT body FROM comments",
    "SELECT comment FROM approvals",
    "SELECT name FROM attachments",
];

#[tokio::test(flavor = "multi_thread")]
async fn no_acknowledged_write_is_lost_and_none_is_doubled() {
    let (mut team, mut rng) = (Team::new().await, fastrand::Rng::with_seed(seed()));
    let task = team.task_held_in_review().await.show().await;
    let (id, seen) = (task.id, task.seen.unwrap());
    // An open connection of the test's own would spare SQLite its recovery.
    team.store.close().await;
    let (mut acknowledged, kills) = ([0; 4], size(8, 200));

    for _ in 0..kills {
        let mut replica = Replica::start(&team.storage, &[]);
        team.turn_to(&replica.router);
        let (answers, fatal) = (watch::Sender::new(0), rng.u32(1..24));
        let writers = acknowledged.iter_mut().enumerate().map(async |(writer, count)| {
            loop {
                match write(&team, &id, &seen, writer, *count).await {
                    Ok(()) => *count += 1,
                    Err(problem) => break assert_eq!(problem.code, ProblemCode::Unreachable, "{problem}"),
                }
                answers.send_modify(|answers| *answers += 1);
            }
        });
        let kill = async {
            answers.subscribe().wait_for(|answers| *answers >= fatal).await.unwrap();
            // So that it falls at any point of the next writes.
            tokio::time::sleep(Duration::from_millis(rng.u64(..20))).await;
            replica.kill();
        };
        tokio::join!(kill, join_all(writers));
    }

    let replica = Replica::start(&team.storage, &[]);
    team.turn_to(&replica.router);
    for (writer, count) in acknowledged.into_iter().enumerate() {
        write(&team, &id, &seen, writer, count).await.unwrap();
        let rows = sqlx::query(WRITTEN[writer]).fetch_all(&mut team.storage.connect().await).await.unwrap();
        let mut stored = Vec::from_iter(rows.iter().map(|row| row.get::<String, _>(0)));
        stored.sort();
        assert_eq!(stored, Vec::from_iter((0..=count).map(|number| name(writer, number))));
    }
    team.storage.admin(&["check"]).says(0, "Intact");
    println!("{kills} kills, and {acknowledged:?} acknowledged tasks, comments, approvals and files");
}

fn name(writer: usize, number: u32) -> String {
    format!("write-{writer}-{number:06}")
}

async fn write(team: &Team, id: &TaskId, seen: &Seen, writer: usize, number: u32) -> Result<(), Problem> {
    let (name, id) = (name(writer, number), id.clone());
    let who = team.reviewer.with("idempotency-key", &name);
    match writer {
        0 => who.call(AddTask, team.project.clone(), NewTask { spec: format!("# {name}") }).await.map(drop),
        1 => who.call(AddComment, id, NewComment { text: name }).await.map(drop),
        2 => who.call(Approve, id, NewApproval { seen: seen.clone(), comment: name }).await.map(drop),
        _ => {
            let sent = team.reviewer.send(Upload::METHOD, &Upload::url(&id), name.repeat(1000)).await;
            let Blob { digest, .. } = if sent.status.is_success() { sent.json() } else { return Err(sent.problem()) };
            who.call(Attach, id, NewAttachment::new(&name, digest)).await.map(drop)
        }
    }
}
