//! One outbox for git hosts and webhooks. It is filled from the journal, so nothing that was committed is missed.

mod destinations;
mod filling;
mod git_hosts;
mod webhooks;

use std::time::Duration;

use proofboard_api::{
    Page, Paging,
    outbox::{Dispatch, DispatchState, Errand},
};
use proofboard_domain::{
    ids::{DispatchId, ProjectKey},
    time::{DAY_MS, Timestamp},
    words,
};

pub use self::{
    destinations::{Destination, Settings},
    git_hosts::Host,
};
use crate::{Error, Result, Store, Write, now, sql::sql, transaction::Tx};

/// How long a replica has for one dispatch, before another may take it.
pub const TURN: Duration = Duration::from_secs(120);
/// The waits before each new try: about a day in all.
const RETRY_SECONDS: [i64; 11] = [2, 10, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600];
const LOG_LIFE_MS: i64 = 30 * DAY_MS;

/// A dispatch that this replica has taken, and with it the destination.
pub struct Turn {
    pub id: DispatchId,
    pub errand: Errand,
    pub destination: Destination,
    asked: i64,
    tries: u32,
    until: Timestamp,
}

pub enum Outcome {
    Sent(String),
    /// The destination had it already, so it leaves the log.
    Needless,
    Failed(String),
    /// The destination wants nothing for this long. That uses up no try.
    Limited(String, Duration),
}

impl Store {
    pub async fn dispatches(&self, project: &ProjectKey, paging: Paging) -> Result<Page<Dispatch>> {
        sql("SELECT outbox.*, settings, rest_until
             FROM outbox JOIN destinations ON destinations.id = destination
             WHERE project = $1 AND outbox.id < $2
             ORDER BY outbox.id DESC
             LIMIT $3")
        .bind(project)
        .bind(&paging.after.unwrap_or(i64::MAX))
        .page(&mut *self.reader().await?, paging, "id", |row| {
            let (settings, rest_until): (Settings, Timestamp) = (row.json("settings")?, row.get("rest_until")?);
            let due_at = row.optional("due_at")?.map(|due_at| rest_until.max(due_at));
            Ok(Dispatch {
                id: row.get("id")?,
                destination: row.get("destination")?,
                host: settings.host(),
                errand: row.json("errand")?,
                state: match (due_at, row.get("is_sent")?) {
                    (Some(_), _) => DispatchState::Waiting,
                    (None, true) => DispatchState::Sent,
                    (None, false) => DispatchState::Failed,
                },
                tries: row.get("tries")?,
                outcome: row.optional("outcome")?,
                at: row.get("at")?,
                due_at,
            })
        })
        .await
    }

    pub async fn retry_dispatch(&self, write: &Write, project: &ProjectKey, id: DispatchId) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        let wake =
            sql("UPDATE destinations SET rest_until = 0 WHERE id = (SELECT destination FROM outbox WHERE id = $1)");
        wake.bind(&id).run(&mut tx).await?;
        let retry = sql("UPDATE outbox SET due_at = $1, tries = 0, is_sent = 0, asked = asked + 1
                         WHERE id = $2 AND destination IN (SELECT id FROM destinations WHERE project = $3)");
        if retry.bind(&tx.now).bind(&id).bind(project).run(&mut tx).await? == 0 {
            return Err(Error::not_found(format!("The outbox of {project} has no dispatch {id}.")));
        }
        tx.commit(()).await
    }

    /// The dispatch that has been due longest, of a destination that no replica is sending to.
    pub async fn take_turn(&self) -> Result<Option<Turn>> {
        let free = sql("SELECT destination
                        FROM outbox JOIN destinations ON destinations.id = destination
                        WHERE due_at <= $1 AND busy_until <= $1 AND rest_until <= $1
                        ORDER BY due_at
                        LIMIT 1");
        let free = free.bind(&now()).optional(&mut *self.reader().await?, |row| row.get::<i64>("destination")).await?;
        let Some(free) = free else { return Ok(None) };

        let mut tx = self.begin(None).await?;
        let (now, until) = (tx.now, Timestamp(tx.now.0 + TURN.as_millis() as i64));
        let take = sql(
            "UPDATE destinations SET busy_until = $1 WHERE id = $2 AND busy_until <= $3 AND rest_until <= $3 RETURNING *",
        );
        let taken = take.bind(&until).bind(&free).bind(&now).optional(&mut tx, destinations::read).await?;
        let Some(destination) = taken else { return Ok(None) };
        let first = sql("SELECT * FROM outbox WHERE destination = $1 AND due_at <= $2 ORDER BY due_at, id LIMIT 1");
        let Some(row) = first.bind(&free).bind(&now).rows(&mut tx).await?.pop() else { return Ok(None) };
        let (id, errand, asked, tries) = (row.get("id")?, row.json("errand")?, row.get("asked")?, row.get("tries")?);
        tx.commit(()).await?;
        Ok(Some(Turn { id, errand, destination, asked, tries, until }))
    }

    /// An errand that was asked for again meanwhile stays due.
    pub async fn end_turn(&self, turn: Turn, outcome: Outcome) -> Result<()> {
        let mut tx = self.begin(None).await?;
        let after = |millis: i64| Timestamp(tx.now.0.saturating_add(millis));
        let (now, tries) = (tx.now, turn.tries + 1);
        let (told, tries, due_at, rest_until) = match &outcome {
            Outcome::Sent(told) => (told.as_str(), tries, None, now),
            Outcome::Needless => ("", tries, None, now),
            Outcome::Failed(told) => {
                (told.as_str(), tries, RETRY_SECONDS.get(turn.tries as usize).map(|wait| after(wait * 1000)), now)
            }
            Outcome::Limited(told, wait) => {
                let end = after(wait.as_millis() as i64);
                (told.as_str(), turn.tries, Some(end), end)
            }
        };
        let free = sql("UPDATE destinations SET busy_until = 0, rest_until = $1 WHERE id = $2 AND busy_until = $3");
        free.bind(&rest_until).bind(&turn.destination.id).bind(&turn.until).run(&mut tx).await?;
        let end = match outcome {
            Outcome::Needless => {
                sql("DELETE FROM outbox WHERE id = $1 AND asked = $2").bind(&turn.id).bind(&turn.asked)
            }
            _ => sql("UPDATE outbox SET outcome = $3, at = $4, is_sent = $5,
                          tries  = CASE WHEN asked = $2 THEN $6 ELSE tries END,
                          due_at = CASE WHEN asked = $2 THEN $7 ELSE due_at END
                      WHERE id = $1")
            .bind(&turn.id)
            .bind(&turn.asked)
            .bind(&words::shorten(told, 500))
            .bind(&now)
            .bind(&matches!(outcome, Outcome::Sent(_)))
            .bind(&tries)
            .bind_optional(due_at.as_ref()),
        };
        end.run(&mut tx).await?;
        tx.commit(()).await
    }
}

pub(crate) async fn drop_old(tx: &mut Tx) -> Result<()> {
    sql("DELETE FROM outbox WHERE due_at IS NULL AND at < $1").bind(&(tx.now.0 - LOG_LIFE_MS)).run(tx).await.map(drop)
}
