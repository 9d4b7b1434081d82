//! Which parts a parent's delivered revision holds. The latest word on a revision holds, and a runner has the last.

use proofboard_api::history::Event;
use proofboard_domain::{
    ids::{Revision, TaskId},
    links::{Inclusion, LinkKind, Need},
};
use sqlx::AnyConnection;

use crate::{
    Result,
    sql::sql,
    tasks::{change::Change, deliveries::Offer},
};

/// A part in another project cannot be merged, and only has to be Done by now.
pub(in crate::tasks) async fn record(change: &mut Change, needs: &[Need], offer: &Offer) -> Result<()> {
    let (id, head) = (&change.task.id.clone(), &offer.position.head);
    let (mut parts, mut changed) = (Vec::new(), 0);
    for (part, bundle) in needs.iter().filter(|it| it.kind == LinkKind::Part).filter_map(|it| Some((it, it.bundle?))) {
        let statement = if part.position.as_ref().is_none_or(|position| offer.parts.contains(&position.head)) {
            parts.push(part.id.clone());
            sql("INSERT INTO inclusions (account, at, task_version, task, head, part, bundle)
                 VALUES ($1, $2, $3, $4, $5, $6, $7)
                 ON CONFLICT DO NOTHING")
            .bind_stamp(&change.stamp)
        } else {
            sql("DELETE FROM inclusions WHERE task = $1 AND head = $2 AND part = $3 AND bundle = $4")
        };
        changed += statement.bind(id).bind(head).bind(&part.id).bind(&bundle).run(&mut change.tx).await?;
    }
    if changed > 0 {
        change.record(Event::Included { parts });
    }
    Ok(())
}

pub(in crate::tasks) async fn of(db: &mut AnyConnection, id: &TaskId, head: &Revision) -> Result<Vec<Inclusion>> {
    sql("SELECT * FROM inclusions JOIN actors USING (account) WHERE task = $1 AND head = $2")
        .bind(id)
        .bind(head)
        .all(db, |row| Ok(Inclusion { part: row.get("part")?, bundle: row.get("bundle")?, added: row.stamp()? }))
        .await
}

/// Whether the part is still as it was when its Done parent was proven with it, or an admin waived that.
pub(super) async fn covers(db: &mut AnyConnection, parent: &TaskId, part: &Need) -> Result<bool> {
    let included =
        sql("SELECT MAX(bundle) AS bundle FROM inclusions WHERE task = $1 AND part = $2").bind(parent).bind(&part.id);
    let included = included.one(db, |row| row.optional("bundle")).await?;
    Ok(part.bundle.is_some() && (included.is_none() || included == part.bundle))
}
