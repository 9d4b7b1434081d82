//! A project's git host: the connection, what the host has told, and the statuses that it shows.

use proofboard_api::{git_hosts::GitHost, history::Event, outbox::Errand, projects::NewTip};
use proofboard_domain::{
    gates::Clearance,
    git_hosts::HostedRepository,
    ids::{DestinationId, ProjectKey, Revision, TaskId},
    time::Timestamp,
};
use sqlx::AnyConnection;

use super::{Destination, Settings, destinations, filling};
use crate::{
    Error, Result, Store, Write, projects,
    sql::sql,
    tasks::{self, landings, pull_requests},
};

#[derive(Clone)]
pub struct Host {
    pub id: DestinationId,
    pub project: ProjectKey,
    pub repository: HostedRepository,
    pub token: String,
    pub secret: String,
    heard_at: Option<Timestamp>,
}

impl Host {
    pub fn of(Destination { id, project, settings, secret, heard_at, .. }: Destination) -> Option<Self> {
        let Settings::Host { repository, token } = settings else { return None };
        Some(Self { id, project, repository, token, secret, heard_at })
    }

    /// Without its token.
    pub fn shown(self, origin: &str) -> GitHost {
        let (kind, repository) = (self.repository.kind, self.repository.page());
        GitHost {
            kind,
            repository,
            webhook_url: format!("{origin}/hooks/{}", self.project),
            webhook_secret: self.secret,
            heard_at: self.heard_at,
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
        let known = find(&mut tx, project).await?.filter(|host| host.repository.is_same(&repository));
        let repository = known.as_ref().map_or(repository, |host| host.repository.clone());
        let page = repository.page();
        let settings = Settings::Host { repository, token };
        let destination = match known {
            Some(host) => {
                let update =
                    sql("UPDATE destinations SET settings = $1, origin = $2, rest_until = 0 WHERE id = $3 RETURNING *");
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

    pub async fn ask_host(&self, host: &Host, errand: Errand) -> Result<()> {
        let mut tx = self.begin(None).await?;
        filling::ask(&mut tx, host.id, &errand).await?;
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
        let (mut tx, url) = (self.begin(None).await?, host.repository.pull_request(number));
        let statement = match head {
            None => sql("DELETE FROM open_pull_requests WHERE destination = $1 AND url = $2").bind(&host.id).bind(&url),
            Some(head) => sql("INSERT INTO open_pull_requests (destination, url, head) VALUES ($1, $2, $3)
                               ON CONFLICT (destination, url) DO UPDATE SET head = $3")
            .bind(&host.id)
            .bind(&url)
            .bind(head),
        };
        statement.run(&mut tx).await?;
        let linked = sql("SELECT task FROM pull_requests JOIN tasks ON id = task WHERE url = $1 AND project = $2");
        for task in linked.bind(&url).bind(&host.project).all(&mut tx, |row| row.get("task")).await? {
            filling::ask(&mut tx, host.id, &Errand::Status { task }).await?;
        }
        tx.commit(()).await?;
        match head {
            Some(head) => self.hear_of_commit(host, head).await,
            None => Ok(()),
        }
    }

    pub async fn note_heard(&self, host: &Host) -> Result<()> {
        let mut tx = self.begin(None).await?;
        sql("UPDATE destinations SET heard_at = $1 WHERE id = $2").bind(&tx.now).bind(&host.id).run(&mut tx).await?;
        tx.commit(()).await
    }

    /// Each of the task's revisions for which the host shows something else than it should, and whether it has been
    /// sent any. Earlier revisions come first, since one may still show a success.
    pub async fn statuses_due(&self, host: &Host, id: &TaskId) -> Result<Vec<(Revision, Clearance, bool)>> {
        let db = &mut *self.database.snapshot().await?;
        let Some(delivered) = landings::delivered(db, id).await? else { return Ok(Vec::new()) };
        let revisions = sql("SELECT head FROM deliveries WHERE task = $1 GROUP BY head ORDER BY MAX(task_version)");
        let mut due = Vec::new();
        for head in revisions.bind(id).all(db, |row| row.get("head")).await? {
            let shown = shown(db, host, &head).await?;
            if shown.is_some() || delivered == head {
                due.push((landings::clearance_of(db, &host.project, &head).await?, head, shown));
            }
        }
        // With no status, the host would block the merge and give no reason.
        if let Some(head) = pull_requests::undelivered_head(db, id).await?
            && landings::delivering(db, &host.project, &head).await?.is_empty()
        {
            let (stage, shown) = (tasks::find(db, id).await?.summary().stage, shown(db, host, &head).await?);
            due.push((Clearance::of_another(id, stage, &delivered), head, shown));
        }
        due.retain(|(wanted, _, shown)| shown.as_ref().and_then(Option::as_ref) != Some(wanted));
        Ok(due.into_iter().map(|(wanted, head, shown)| (head, wanted, shown.is_some())).collect())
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

/// There is none if the host has been sent nothing for the revision, and one of none if its answer was lost.
async fn shown(db: &mut AnyConnection, host: &Host, revision: &Revision) -> Result<Option<Option<Clearance>>> {
    let select = sql("SELECT clearance FROM statuses WHERE destination = $1 AND revision = $2");
    select.bind(&host.id).bind(revision).optional(db, |row| row.json("clearance")).await
}

async fn find(db: &mut AnyConnection, project: &ProjectKey) -> Result<Option<Host>> {
    let select = sql("SELECT * FROM destinations WHERE project = $1 AND is_host = 1").bind(project);
    Ok(select.optional(db, destinations::read).await?.and_then(Host::of))
}
