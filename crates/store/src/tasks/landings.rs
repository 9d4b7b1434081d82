//! Whether a revision may be merged, and the record that it was. Both go by the revision, never by a branch's name.

use proofboard_api::{
    Page, Paging,
    history::Event,
    landings::{ClearanceQuery, NewLanding, Unlanded},
    specs::Reason,
    tasks::TaskSummary,
};
use proofboard_domain::{
    cards::Face,
    facts::Stamp,
    gates::Clearance,
    ids::{ProjectKey, Revision, TaskId},
    words,
};
use sqlx::AnyConnection;

use super::{deliveries, facts, links};
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn clearance(&self, id: &TaskId, query: ClearanceQuery) -> Result<Clearance> {
        let revision = query.revision.trim().to_ascii_lowercase();
        if revision.len() < 7 || !revision.chars().all(|c| c.is_ascii_hexdigit()) {
            let given = words::shorten(&query.revision, 80);
            return Err(Error::invalid(format!(
                "“{given}” is no revision. Give at least 7 digits of a commit's hash."
            )));
        }
        let db = &mut *self.database.snapshot().await?;
        let task = super::find(db, id).await?;
        Ok(Clearance::of(&facts::load(db, &task).await?, &revision))
    }

    pub async fn add_landing(
        &self,
        write: &Write,
        id: &TaskId,
        NewLanding { revision }: NewLanding,
    ) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        if deliveries::latest(&mut change.tx, id).await?.is_none_or(|delivery| delivery.position.head != revision) {
            return Err(Error::conflict(format!("{} is not the delivered revision of {id}.", revision.short())));
        }
        let insert = sql("INSERT INTO landings (task, head, account, at, task_version)
                          VALUES ($1, $2, $3, $4, $5)
                          ON CONFLICT DO NOTHING");
        if insert.bind(id).bind(&revision).bind_stamp(&change.stamp).run(&mut change.tx).await? == 1 {
            links::news::tell_of_landing(&mut change, true).await?;
            change.record(Event::Landed { head: revision });
        }
        change.settle().await
    }

    pub async fn withdraw_landing(&self, write: &Write, id: &TaskId, why: Reason) -> Result<TaskSummary> {
        let reason = text::remark("reason", &why.reason)?;
        let mut change = self.change(write, id).await?;
        let head = delivered(&mut change.tx, id).await?;
        let remove =
            sql("DELETE FROM landings WHERE task = $1 AND head = $2 RETURNING head").bind(id).bind_or_empty(head);
        let Some(head) = remove.optional(&mut change.tx, |row| row.get("head")).await? else {
            return Err(Error::refused(format!("No landing of {id} is recorded.")));
        };
        links::news::tell_of_landing(&mut change, false).await?;
        change.record(Event::LandingWithdrawn { head, reason });
        change.settle().await
    }

    /// On the git host's word, for each task whose delivery is this revision.
    pub async fn land(&self, project: &ProjectKey, revision: &Revision) -> Result<()> {
        let tasks = delivering(&mut *self.reader().await?, project, revision).await?;
        for id in tasks {
            match self.add_landing(&Write::by_the_server(), &id, NewLanding { revision: revision.clone() }).await {
                // It has delivered another since.
                Ok(_) | Err(Error::Problem(_)) => {}
                Err(other) => return Err(other),
            }
        }
        Ok(())
    }

    pub async fn unlanded(&self, project: &ProjectKey, paging: Paging) -> Result<Page<Unlanded>> {
        sql("SELECT * FROM cards WHERE project = $1 AND unlanded = 1 AND height < $2 ORDER BY height DESC LIMIT $3")
            .bind(project)
            .bind(&paging.after.unwrap_or(i64::MAX))
            .page(&mut *self.reader().await?, paging, "height", |row| {
                let position = row.json::<Face>("face")?.position;
                Ok(Unlanded { task: row.get("task")?, position: position.ok_or(sqlx::Error::RowNotFound)? })
            })
            .await
    }
}

pub(super) async fn of(db: &mut AnyConnection, id: &TaskId, head: &Revision) -> Result<Option<Stamp>> {
    sql("SELECT * FROM landings JOIN actors USING (account) WHERE task = $1 AND head = $2")
        .bind(id)
        .bind(head)
        .optional(db, |row| row.stamp())
        .await
}

/// What the git host should show for a revision.
pub(crate) async fn clearance_of(
    db: &mut AnyConnection,
    project: &ProjectKey,
    revision: &Revision,
) -> Result<Clearance> {
    let mut tasks = Vec::new();
    for id in delivering(db, project, revision).await? {
        let task = super::find(db, &id).await?;
        tasks.push(facts::load(db, &task).await?);
    }
    Ok(Clearance::of_all(&tasks, revision))
}

/// The tasks whose latest delivery is this revision.
pub(crate) async fn delivering(
    db: &mut AnyConnection,
    project: &ProjectKey,
    revision: &Revision,
) -> Result<Vec<TaskId>> {
    sql("SELECT task
         FROM deliveries JOIN tasks ON id = task
         WHERE head = $1 AND project = $2
           AND task_version = (SELECT MAX(task_version) FROM deliveries later WHERE later.task = id)
         ORDER BY number")
    .bind(revision)
    .bind(project)
    .all(db, |row| row.get("task"))
    .await
}

pub(crate) async fn delivered(db: &mut AnyConnection, id: &TaskId) -> Result<Option<Revision>> {
    Ok(deliveries::latest(db, id).await?.map(|delivery| delivery.position.head))
}
