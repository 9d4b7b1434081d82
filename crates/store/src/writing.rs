//! The connection on which one write runs. SQLite has only one, so writes that queue for it share a commit.
//!
//! A commit waits for the disk, and that wait would otherwise bound the writes in a second. Each write of a group runs
//! alone, in a savepoint, and is answered once the whole group is durable.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::Duration,
};

use sqlx::{Any, AnyConnection, AnyPool, Executor, Transaction};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout},
};

use crate::{Error, Result};

/// A group takes no further write once it is this old, since its first is waiting.
const GATHERING: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_secs(60);

type Open = Transaction<'static, Any>;
type Outcome<T> = Result<T, Arc<sqlx::Error>>;
type Turn = oneshot::Sender<Outcome<Writing>>;

/// It is rolled back unless it is committed.
pub(crate) struct Writing {
    open: Option<Open>,
    /// Takes the transaction back, if other writes share it.
    group: Option<oneshot::Sender<Ended>>,
}

struct Ended {
    open: Open,
    /// None for a write that has given up.
    wants_commit: Option<oneshot::Sender<Outcome<()>>>,
}

#[derive(Clone)]
pub(crate) struct Groups(mpsc::UnboundedSender<Turn>);

impl Groups {
    pub fn start(writers: AnyPool) -> Self {
        let (sender, mut turns) = mpsc::unbounded_channel::<Turn>();
        tokio::spawn(async move {
            while let Some(first) = turns.recv().await {
                match writers.begin_with("BEGIN IMMEDIATE").await {
                    Ok(open) => run_group(open, first, &mut turns).await,
                    Err(error) => drop(first.send(Err(error.into()))),
                }
            }
        });
        Self(sender)
    }

    pub async fn join(&self) -> Result<Writing> {
        let (turn, granted) = oneshot::channel();
        self.0.send(turn).map_err(closed)?;
        Ok(timeout(PATIENCE, granted).await.map_err(|_| sqlx::Error::PoolTimedOut)?.map_err(closed)??)
    }
}

async fn run_group(open: Open, first: Turn, turns: &mut mpsc::UnboundedReceiver<Turn>) {
    let began = Instant::now();
    let Some(Ended { mut open, wants_commit: Some(first) }) = lend(open, first).await else { return };
    let (mut waiting, mut outcome) = (vec![first], Ok(()));
    while outcome.is_ok()
        && began.elapsed() < GATHERING
        && let Ok(turn) = turns.try_recv()
    {
        if let Err(error) = open.execute("SAVEPOINT one").await {
            drop(turn.send(Err(error.into())));
            break;
        }
        let Some(ended) = lend(open, turn).await else { return };
        open = ended.open;
        // A full disk rolls the whole transaction back, and these then fail.
        let end = if ended.wants_commit.is_some() { "RELEASE one" } else { "ROLLBACK TO one; RELEASE one" };
        outcome = open.execute(end).await.map(drop).map_err(|cause| {
            tracing::warn!("a write failed, and took those that shared its commit with it: {cause}");
            sqlx::Error::PoolClosed
        });
        waiting.extend(ended.wants_commit);
    }
    let outcome = match outcome {
        Ok(()) => open.commit().await,
        failed => failed,
    };
    let outcome = outcome.map_err(Arc::new);
    waiting.into_iter().for_each(|write| drop(write.send(outcome.clone())));
}

async fn lend(open: Open, turn: Turn) -> Option<Ended> {
    let (group, ended) = oneshot::channel();
    drop(turn.send(Ok(Writing { open: Some(open), group: Some(group) })));
    ended.await.ok()
}

impl Writing {
    pub fn alone(open: Open) -> Self {
        Self { open: Some(open), group: None }
    }

    pub async fn commit(mut self) -> Result<()> {
        let open = self.open.take().expect("it is open until it ends");
        let Some(group) = self.group.take() else { return Ok(open.commit().await?) };
        let (wish, outcome) = oneshot::channel();
        group.send(Ended { open, wants_commit: Some(wish) }).map_err(closed)?;
        Ok(outcome.await.map_err(closed)??)
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        if let Some((open, group)) = self.open.take().zip(self.group.take()) {
            drop(group.send(Ended { open, wants_commit: None }));
        }
    }
}

impl Deref for Writing {
    type Target = AnyConnection;

    fn deref(&self) -> &AnyConnection {
        self.open.as_ref().expect("it is open until it ends")
    }
}

impl DerefMut for Writing {
    fn deref_mut(&mut self) -> &mut AnyConnection {
        self.open.as_mut().expect("it is open until it ends")
    }
}

fn closed<Cause>(_: Cause) -> Error {
    sqlx::Error::PoolClosed.into()
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;

    use crate::{dialect::Database, sql::sql};

    #[tokio::test]
    async fn a_write_that_gives_up_takes_nothing_of_its_group_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let database = &Database::connect(folder.path(), None).await.unwrap();
        sqlx::query("CREATE TABLE kept (n BIGINT)").execute(&database.writers).await.unwrap();
        let read = async || {
            let db = &mut *database.readers.acquire().await.unwrap();
            sql("SELECT n FROM kept ORDER BY n").all(db, |row| row.get::<i64>("n")).await.unwrap()
        };

        join_all((0..30).map(async |n: i64| {
            let mut write = database.begin_write().await.unwrap();
            sql("INSERT INTO kept VALUES ($1)").bind(&n).run(&mut write).await.unwrap();
            if n % 3 != 0 {
                write.commit().await.unwrap();
                assert!(read().await.contains(&n), "{n} was answered before its commit");
            }
        }))
        .await;

        assert_eq!(read().await, Vec::from_iter((0..30).filter(|n| n % 3 != 0)));
    }
}
