//! Many open boards while many agents write checks: how long a check takes to be on each board.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Context, Result, ensure};
use futures::{StreamExt, TryStreamExt, future::try_join_all, stream};
use memchr::memmem;
use proofboard_api::{
    Endpoint,
    checks::{AddCheck, Blob, Upload},
    history::Notice,
};
use proofboard_domain::{
    ids::{EntryId, TaskId},
    stage::Stage,
};
use proofboard_store::Store;
use reqwest::{Method, Response};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until, timeout},
};

use crate::{
    Bench, Database,
    server::{Server, send},
    shop::{self, AGENTS, PEOPLE},
    timing::quantile,
    work::Work,
};

const SIZE: u32 = 10_000;
const BOARDS: usize = 500;
/// Each has three checks, and the last moves its card to Review.
const TASKS_EACH: usize = 20;
const BETWEEN_CHECKS: Duration = Duration::from_millis(500);

/// When a board had everything up to each entry.
type Arrivals = Vec<(EntryId, Instant)>;

pub async fn measure(bench: &Bench) -> Result<()> {
    println!("\n| {BOARDS} boards | Checks a second | Median | 99th percentile | Worst | Peak memory |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for database in bench.databases() {
        on(bench, database).await?;
    }
    Ok(())
}

/// Any refused request or broken stream ends the benchmark.
async fn on(bench: &Bench, database: Database) -> Result<()> {
    let copy = bench.copy(database, SIZE).await?;
    let shop = copy.enter().await?;
    let deliver = async |work: Work| {
        let id = shop.add(&work, Stage::Build).await?;
        shop.deliver(&id, &work).await.map(|()| (id, work))
    };
    let works = (0..AGENTS * TASKS_EACH).map(|number| Work::new(10 * SIZE + number as u32));
    let tasks: Vec<(TaskId, Work)> = stream::iter(works).map(deliver).buffered(16).try_collect().await?;
    let before = shop.store.journal_head().await?;

    let server = bench.serve(&copy.location)?;
    let mut boards = Vec::new();
    for number in 0..BOARDS {
        let request = server.request(Method::GET, "/api/v1/projects/SHOP/board/events?limit=20");
        boards.push(send(request.bearer_auth(&shop.people[number % PEOPLE].token)).await?);
    }
    let last = watch::Sender::new(EntryId(i64::MAX));
    let watching: Vec<_> = boards.into_iter().map(|board| tokio::spawn(watch(board, last.subscribe()))).collect();

    let began = Instant::now() + Duration::from_secs(2);
    let agents = shop.agents.iter().enumerate().map(|(number, agent)| {
        let own = tasks.iter().skip(number).step_by(AGENTS);
        write_checks(&server, &agent.token, own, began + BETWEEN_CHECKS * number as u32 / AGENTS as u32)
    });
    let sent: BTreeMap<TaskId, Vec<Instant>> = try_join_all(agents).await?.into_iter().flatten().collect();
    let rate = (3 * tasks.len()) as f64 / began.elapsed().as_secs_f64();
    last.send_replace(shop.store.journal_head().await?);
    let boards =
        timeout(Duration::from_secs(30), try_join_all(watching)).await.context("a board has missed an entry")??;

    let checks = with_entries(&shop.store, before, sent).await?;
    let mut delays = Vec::new();
    for arrivals in boards {
        let arrivals = arrivals?;
        delays.extend(
            checks.iter().map(|(entry, sent)| arrivals[arrivals.partition_point(|it| it.0 < *entry)].1 - *sent),
        );
    }
    delays.sort();
    let [median, high, worst] = [0.5, 0.99, 1.0].map(|share| quantile(&delays, share));
    let (name, memory) = (database.name(), server.memory()?[1]);
    println!("| {name} | {rate:.0} | {median:.0} ms | {high:.0} ms | {worst:.0} ms | {memory:.0} MiB |");
    shop.store.close().await;
    Ok(())
}

/// Uploads each check's log, and then sends the check. Gives when each was sent.
async fn write_checks(
    server: &Server,
    token: &str,
    tasks: impl Iterator<Item = &(TaskId, Work)>,
    mut due: Instant,
) -> Result<Vec<(TaskId, Vec<Instant>)>> {
    let mut all = Vec::new();
    for (id, work) in tasks {
        let mut sent = Vec::new();
        for criterion in 1..=3 {
            sleep_until(due).await;
            due += BETWEEN_CHECKS;
            let upload = server.request(Method::POST, &Upload::url(id)).bearer_auth(token);
            let stored =
                send(upload.body(Work::log(criterion, true, work.seed * 3 + criterion))).await?.bytes().await?;
            let check =
                shop::check(&work.position()?, criterion, true, serde_json::from_slice::<Blob>(&stored)?.digest);
            sent.push(Instant::now());
            server.call(token, AddCheck, id.clone(), check).await?;
        }
        all.push((id.clone(), sent));
    }
    Ok(all)
}

/// A moment's notices and its update of the board come as one piece, and count as there once that is whole.
async fn watch(mut board: Response, mut last: watch::Receiver<EntryId>) -> Result<Arrivals> {
    let (mut arrivals, mut piece, mut updates) = (Arrivals::new(), Vec::new(), 0);
    while arrivals.last().is_none_or(|(entry, _)| *entry < *last.borrow()) {
        tokio::select! {
            bytes = board.chunk() => piece.extend(bytes?.context("a stream has ended")?),
            _ = last.changed() => continue,
        }
        if piece.ends_with(b"\n\n") {
            if let Some(start) = memmem::rfind(&piece, b"id: ") {
                let id = piece[start + 4..].split(|byte| *byte == b'\n').next().unwrap_or_default();
                arrivals.push((str::from_utf8(id)?.parse()?, Instant::now()));
            }
            updates += usize::from(memmem::find(&piece, b"event: board").is_some());
            piece.clear();
        }
    }
    ensure!(updates > 1, "a board never changed");
    Ok(arrivals)
}

/// Each check's journal entry, with when it was sent.
async fn with_entries(store: &Store, mut after: EntryId, mut sent: BTreeMap<TaskId, Vec<Instant>>) -> Result<Arrivals> {
    let mut checks = Vec::new();
    while let notices @ [.., last] = &store.notices(after).await?[..] {
        for Notice { id, task, .. } in notices.iter().filter(|notice| notice.kind == "checked") {
            checks
                .push((*id, task.as_ref().and_then(|task| sent.get_mut(task)).context("nobody sent that")?.remove(0)));
        }
        after = last.id;
    }
    ensure!(sent.values().all(Vec::is_empty), "a check has no entry");
    Ok(checks)
}
