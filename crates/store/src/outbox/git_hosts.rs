//! A project's git host: the connection, what the host has told, and the statuses that it shows.

use proofboard_api::{git_hosts::GitHost, history::Event, outbox::Errand, projects::NewTip};
use proofboard_domain::{
    gates::Clearance,
    git_hosts::HostedRepository,
    ids::{DestinationId, ProjectKey, Revision, TaskId},
};
use sqlx::AnyConnection;

use super::{Destination, Settings, destinations, filling};
use crate::{Error, Result, Store, Write, projects, sql::sql, tasks::landings};

#[derive(Clone)]
pub struct Host {
    pub id: DestinationId,
    pub project: ProjectKey,
    pub repository: HostedRepository,
    pub token: String,
    pub secret: String,
}

impl Host {
    pub fn of(Destination { id, project, settings, secret, .. }: Destination) -> Option<Self> {
        let Settings::Host { repository, token } = settings else { return None };
        Some(Self { id, project, repository, token, secret })
    }

    /// Without its token.
    pub fn shown(self, origin: &str) -> GitHost {
        let (kind, repository) = (self.repository.kind, self.repository.page());
        GitHost {
            kind,
            repository,
            webhook_url: format!("{origin}/hooks/{}", self.project),
            webhook_secret: self.secret,
        }
    }
}

impl Store {
    pub async fn git_host(&self, project: &ProjectKey) -> Result<Option<Host>> {
        find(&mut *self.reader().await?, project).await
    }

    /// A new token for the same repository keeps the webhook's secret, and all that waits.
    pub async fn connect_git_host(
        &self,
        write: &Write,
        project: &ProjectKey,
        (repository, token): (HostedRepository, String),
        origin: &str,
    ) -> Result<GitHost> {
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, project).await?;
        let (page, known) =
            (repository.page(), find(&mut tx, project).await?.filter(|host| host.repository == repository));
        let settings = Settings::Host { repository, token };
        let destination = match known {
            Some(host) => {
                let update = sql("UPDATE destinations SET settings = $1, origin = $2 WHERE id = $3 RETURNING *");
                update.bind_json(&settings).bind_text(origin).bind(&host.id).one(&mut tx, destinations::read).await?
            }
            None => {
                sql("DELETE FROM destinations WHERE project = $1 AND is_host = 1").bind(project).run(&mut tx).await?;
                destinations::insert(&mut tx, project, settings, origin).await?
            }
        };
        sql("UPDATE projects SET repository = $1 WHERE key = $2").bind(&page).bind(project).run(&mut tx).await?;

        filling::ask(&mut tx, destination.id, &Errand::Tip).await?;
        let unmerged = sql("SELECT task FROM cards
                            WHERE project = $1 AND shelved = 0 AND (head IS NOT NULL OR unlanded = 1)
                            ORDER BY height DESC
                            LIMIT 200");
        for task in unmerged.bind(project).all(&mut tx, |row| row.get("task")).await? {
            filling::ask(&mut tx, destination.id, &Errand::Status { task }).await?;
        }
        tx.record(Some(project), None, Event::GitHostSet { repository: Some(page) });
        let host = Host::of(destination).ok_or_else(|| Error::internal("a git host was stored as a webhook"))?;
        tx.commit(host.shown(origin)).await
    }

    pub async fn disconnect_git_host(&self, write: &Write, project: &ProjectKey) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        sql("UPDATE projects SET repository = NULL WHERE key = $1").bind(project).run(&mut tx).await?;
        if sql("DELETE FROM destinations WHERE project = $1 AND is_host = 1").bind(project).run(&mut tx).await? > 0 {
            tx.record(Some(project), None, Event::GitHostSet { repository: None });
        }
        tx.commit(()).await
    }

    /// It is taken only if `replaces` is the project's tip.
    pub async fn hear_of_tip(&self, host: &Host, new: NewTip) -> Result<bool> {
        match self.set_tip(&Write::by_the_server(), &host.project, new).await {
            Ok(_) => Ok(true),
            Err(Error::Problem(_)) => Ok(false),
            Err(other) => Err(other),
        }
    }

    pub async fn ask_for_tip(&self, host: &Host) -> Result<()> {
        let mut tx = self.begin(None).await?;
        filling::ask(&mut tx, host.id, &Errand::Tip).await?;
        tx.commit(()).await
    }

    /// A status may have been waiting for this commit to be pushed, or for its pull request.
    pub async fn hear_of_commit(&self, host: &Host, revision: &Revision) -> Result<()> {
        let mut tx = self.begin(None).await?;
        for task in landings::delivering(&mut tx, &host.project, revision).await? {
            filling::ask(&mut tx, host.id, &Errand::Status { task }).await?;
        }
        tx.commit(()).await
    }

    /// With no head, it is closed, or for another branch than the target.
    pub async fn hear_of_pull_request(&self, host: &Host, number: u32, head: Option<&Revision>) -> Result<()> {
        let mut tx = self.begin(None).await?;
        let statement = match head {
            None => sql("DELETE FROM open_pull_requests WHERE destination = $1 AND number = $2")
                .bind(&host.id)
                .bind(&number),
            Some(head) => sql("INSERT INTO open_pull_requests (destination, number, head) VALUES ($1, $2, $3)
                               ON CONFLICT (destination, number) DO UPDATE SET head = $3")
            .bind(&host.id)
            .bind(&number)
            .bind(head),
        };
        statement.run(&mut tx).await?;
        tx.commit(()).await
    }

    /// Each of the task's revisions for which the host shows something else than it should, and whether it has been
    /// sent any. Earlier revisions come first, since one may still show a success.
    pub async fn statuses_due(&self, host: &Host, id: &TaskId) -> Result<Vec<(Revision, Clearance, bool)>> {
        let db = &mut *self.database.snapshot().await?;
        let delivered = landings::delivered(db, id).await?;
        let revisions = sql("SELECT head, revision, clearance
                             FROM (SELECT head, MAX(task_version) AS last FROM deliveries WHERE task = $1 GROUP BY head) heads
                             LEFT JOIN statuses ON destination = $2 AND revision = head
                             ORDER BY last");
        let mut due = Vec::new();
        for row in revisions.bind(id).bind(&host.id).rows(db).await? {
            let (head, is_known) = (row.get("head")?, row.optional::<Revision>("revision")?.is_some());
            if is_known || delivered.as_ref() == Some(&head) {
                let wanted = landings::clearance_of(db, &host.project, &head).await?;
                if row.json::<Option<Clearance>>("clearance")?.as_ref() != Some(&wanted) {
                    due.push((head, wanted, is_known));
                }
            }
        }
        Ok(due)
    }

    /// With none before a post, so that one whose answer is lost is not taken for the status before it.
    pub async fn note_status(&self, host: &Host, revision: &Revision, shown: Option<&Clearance>) -> Result<()> {
        let mut tx = self.begin(None).await?;
        let note = sql("INSERT INTO statuses (destination, revision, clearance) VALUES ($1, $2, $3)
                        ON CONFLICT (destination, revision) DO UPDATE SET clearance = $3");
        note.bind(&host.id).bind(revision).bind_optional_json(shown).run(&mut tx).await?;
        tx.commit(()).await
    }
}

async fn find(db: &mut AnyConnection, project: &ProjectKey) -> Result<Option<Host>> {
    let select = sql("SELECT * FROM destinations WHERE project = $1 AND is_host = 1").bind(project);
    Ok(select.optional(db, destinations::read).await?.and_then(Host::of))
}
