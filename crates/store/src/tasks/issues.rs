//! Tasks that were started from an issue on the git host.

use proofboard_api::{history::Event, tasks::TaskSummary};
use proofboard_domain::ids::{ProjectKey, TaskId};
use sqlx::AnyConnection;

use crate::{Result, Store, Write, projects, sql::sql, text};

impl Store {
    pub async fn add_from_issue(
        &self,
        write: &Write,
        project: &ProjectKey,
        url: &str,
        spec: &str,
    ) -> Result<TaskSummary> {
        let spec = text::document("issue", spec)?;
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, project).await?;
        let known = sql("SELECT task FROM issues WHERE project = $1 AND url = $2").bind(project).bind_text(url);
        if let Some(id) = known.optional(&mut tx, |row| row.get("task")).await? {
            let task = super::find(&mut tx, &id).await?;
            return tx.commit(task.summary()).await;
        }
        let mut change = super::insert(tx, write, project, spec).await?;
        let insert = sql("INSERT INTO issues (task, project, url) VALUES ($1, $2, $3)");
        insert.bind(&change.task.id).bind(project).bind_text(url).run(&mut change.tx).await?;
        change.record(Event::Imported { origin: url.to_owned() });
        change.settle().await
    }
}

pub(super) async fn url(db: &mut AnyConnection, id: &TaskId) -> Result<Option<String>> {
    sql("SELECT url FROM issues WHERE task = $1").bind(id).optional(db, |row| row.get("url")).await
}
