//! A runner's own reading of a delivery. Where the builder's differs, the runner's takes its place.

use proofboard_api::{deliveries::NewDelivery, history::Event, tasks::TaskSummary};
use proofboard_domain::{
    diffs::FileDiff,
    facts::{Confirmation, Delivery, Stamp},
    flags::{FlagCode, Sign},
    ids::TaskId,
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::{Change, deliveries, flags, jobs, links};
use crate::{Error, Result, Store, Write, sql::sql};

const NAMED_FILES: usize = 10;

impl Store {
    pub async fn confirm(&self, write: &Write, id: &TaskId, new: NewDelivery) -> Result<TaskSummary> {
        let claimed = deliveries::find(&mut *self.reader().await?, id, None).await?;
        let offer = self.read_offer(id, new).await?;
        let hidden = match claimed.fingerprint == offer.fingerprint {
            true => Vec::new(),
            false => lacking(&self.measure_diff(&claimed.diff).await?.0, &offer.files),
        };

        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Build..=Stage::Review, "confirmation")?;
        let facts = change.facts().await?;
        if facts.delivery.as_ref() != Some(&claimed) || claimed.position.head != offer.position.head {
            return Err(Error::conflict(format!(
                "{id} has a newer delivery than the one that was read. Read that one."
            )));
        }
        // It stays the builder's delivery, since the policy asks who had a hand in the work.
        let found = offer.delivery(Stamp { by: claimed.added.by.clone(), ..change.stamp.clone() });
        // What a runner has confirmed before was the truth then, and it is the target that has changed.
        let was_true = facts.confirmation.is_some();
        let difference = difference(&claimed, &found, was_true.then_some(&facts.target));
        if difference.is_some() || found.position != claimed.position {
            deliveries::insert(&mut change, &found, &offer.files).await?;
        }
        links::inclusions::record(&mut change, &facts.needs, &offer).await?;
        flags::raise_for(&mut change, &found, &facts.target, offer.signs).await?;
        if !hidden.is_empty() && !was_true {
            flags::raise_once(&mut change, &found, hiding(&claimed, hidden)).await?;
        }
        insert(&mut change, &found, difference).await?;
        jobs::clear_trouble(&mut change).await?;
        change.settle().await
    }
}

fn difference(claimed: &Delivery, found: &Delivery, rewritten: Option<&String>) -> Option<String> {
    let describe = |it: &Delivery| {
        let (files, base) = (words::count(it.files as usize, "file"), it.position.base.short());
        format!("{files} (+{} −{}) since {base}", it.lines_added, it.lines_removed)
    };
    let is_same = claimed.fingerprint == found.fingerprint && claimed.position.base == found.position.base;
    let (claimed_by, claimed, found) = (&claimed.added.by.name, describe(claimed), describe(found));
    (!is_same).then(|| match rewritten {
        None => format!("{claimed_by} delivered {claimed}, and the revision changes {found}."),
        Some(target) => format!(
            "it was {claimed}, and with the history that {target} has now it is {found}. \
             After a force-push, rebase the work to leave the dropped commits out."
        ),
    })
}

/// A builder whose copy of the target is old shows too much, which hides nothing.
fn lacking(claimed: &[FileDiff], found: &[FileDiff]) -> Vec<String> {
    let claimed: std::collections::BTreeSet<_> = claimed.iter().map(|file| &file.fingerprint).collect();
    found.iter().filter(|file| !claimed.contains(&file.fingerprint)).map(|file| file.path.clone()).collect()
}

fn hiding(claimed: &Delivery, paths: Vec<String>) -> Sign {
    let files = words::list(words::first(&paths, NAMED_FILES));
    let detail = format!(
        "The diff that {} delivered, since {}, did not show the change to {files} as the repository has it. \
         The diff shown now is the runner's.",
        claimed.added.by.name,
        claimed.position.base.short()
    );
    Sign { path: paths.into_iter().next(), ..Sign::new(FlagCode::DeliveryDiffers, detail) }
}

async fn insert(change: &mut Change, found: &Delivery, difference: Option<String>) -> Result<()> {
    sql("INSERT INTO confirmations (task, head, base, merge_base, fingerprint, difference, account, at, task_version)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)")
    .bind(&change.task.id)
    .bind(&found.position.head)
    .bind(&found.position.base)
    .bind(&found.position.merge_base)
    .bind(&found.fingerprint)
    .bind_optional(difference.as_ref())
    .bind_stamp(&change.stamp)
    .run(&mut change.tx)
    .await?;
    change.record(Event::Confirmed { head: found.position.head.clone(), difference });
    Ok(())
}

/// One that found a difference goes before any later one, which only agreed with the correction.
pub(super) async fn of(db: &mut AnyConnection, id: &TaskId, delivery: &Delivery) -> Result<Option<Confirmation>> {
    sql("SELECT *
         FROM confirmations JOIN actors USING (account)
         WHERE task = $1 AND head = $2 AND base = $3 AND merge_base = $4 AND fingerprint = $5
         ORDER BY difference IS NULL, task_version DESC
         LIMIT 1")
    .bind(id)
    .bind(&delivery.position.head)
    .bind(&delivery.position.base)
    .bind(&delivery.position.merge_base)
    .bind(&delivery.fingerprint)
    .optional(db, |row| Ok(Confirmation { difference: row.optional("difference")?, added: row.stamp()? }))
    .await
}
