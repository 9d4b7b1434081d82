//! Turns journal entries into dispatches. Each destination's place in the journal moves in the same transaction.

use proofboard_api::{history::Event, outbox::Errand, webhooks::Occasion};
use proofboard_domain::ids::{DestinationId, EntryId, TaskId};

use super::{Settings, destinations};
use crate::{Result, Store, sql::sql, tasks::landings, transaction::Tx};

impl Store {
    pub async fn fill_outbox(&self) -> Result<()> {
        let behind = sql("SELECT id
                          FROM destinations
                          WHERE EXISTS (SELECT 1 FROM journal WHERE project = destinations.project AND journal.id > read_to)");
        let behind = behind.all(&mut *self.reader().await?, |row| row.get("id")).await?;
        for id in behind {
            let mut tx = self.begin(None).await?;
            catch_up(&mut tx, id).await?;
            tx.commit(()).await?;
        }
        Ok(())
    }
}

async fn catch_up(tx: &mut Tx, id: DestinationId) -> Result<()> {
    let lock = sql("UPDATE destinations SET read_to = read_to WHERE id = $1 RETURNING *").bind(&id);
    let locked = lock.optional(tx, |row| Ok((destinations::read(row)?, row.get("read_to")?))).await?;
    let Some((destination, mut read_to)): Option<(_, EntryId)> = locked else { return Ok(()) };
    let entries = sql(
        "SELECT id, task, event FROM journal JOIN events USING (id) WHERE project = $1 AND id > $2 ORDER BY id LIMIT 500",
    );

    let mut errands = Vec::new();
    for row in entries.bind(&destination.project).bind(&read_to).rows(tx).await? {
        read_to = row.get("id")?;
        let Some(task) = row.optional::<TaskId>("task")? else { continue };
        let event: Event = row.json("event")?;
        let errand = match &destination.settings {
            Settings::Host { .. } => {
                // After a push that was not heard of, the delivery would seem to be behind an older tip.
                if matches!(event, Event::Delivered { .. }) && !errands.contains(&Errand::Tip) {
                    errands.insert(0, Errand::Tip);
                }
                Some(Errand::Status { task })
            }
            Settings::Webhook(webhook) => Occasion::of(&event, "")
                .filter(|(occasion, _)| webhook.occasions.contains(occasion))
                .map(|(occasion, _)| Errand::Notify { task, occasion, entry: read_to }),
        };
        errands.extend(errand.filter(|errand| !errands.contains(errand)));
    }
    for errand in errands {
        if !matches!(&errand, Errand::Status { task } if landings::delivered(tx, task).await?.is_none()) {
            ask(tx, id, &errand).await?;
        }
    }
    sql("UPDATE destinations SET read_to = $1 WHERE id = $2").bind(&read_to).bind(&id).run(tx).await.map(drop)
}

/// An errand that waits already is not doubled. The counter's lock keeps two from adding it at once.
pub(super) async fn ask(tx: &mut Tx, destination: DestinationId, errand: &Errand) -> Result<()> {
    let (id, now) = (tx.next_number("outbox").await?, tx.now);
    let again =
        sql("UPDATE outbox SET asked = asked + 1, tries = 0, due_at = CASE WHEN due_at < $3 THEN due_at ELSE $3 END
                     WHERE destination = $1 AND errand = $2 AND due_at IS NOT NULL");
    let is_new = matches!(errand, Errand::Notify { .. });
    if is_new || again.bind(&destination).bind_json(errand).bind(&now).run(tx).await? == 0 {
        let insert = sql("INSERT INTO outbox (id, destination, errand, asked, tries, due_at, is_sent, at)
                          VALUES ($1, $2, $3, 0, 0, $4, 0, $4)");
        insert.bind(&id).bind(&destination).bind_json(errand).bind(&now).run(tx).await?;
    }
    Ok(())
}
