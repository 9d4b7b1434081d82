//! A project's outgoing webhooks, and what they are told.

use proofboard_api::{
    Page,
    history::Event,
    outbox::Errand,
    webhooks::{NewWebhook, Notification, Occasion, Webhook},
};
use proofboard_domain::{
    ids::{DestinationId, EntryId, ProjectKey, TaskId},
    words,
};
use sqlx::AnyConnection;

use super::{Destination, Settings, destinations, filling};
use crate::{Error, Result, Store, Write, projects, sql::sql, tasks};

const MOST_WEBHOOKS: usize = 20;

impl Store {
    pub async fn webhooks(&self, project: &ProjectKey) -> Result<Page<Webhook>> {
        Ok(Page { items: all(&mut *self.reader().await?, project).await?, next: None })
    }

    /// The caller has checked the URL.
    pub async fn add_webhook(
        &self,
        write: &Write,
        project: &ProjectKey,
        mut new: NewWebhook,
        origin: &str,
    ) -> Result<Webhook> {
        new.occasions.sort();
        new.occasions.dedup();
        if new.occasions.is_empty() {
            return Err(Error::invalid("Choose at least one occasion, or the webhook is told nothing."));
        }
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, project).await?;
        if all(&mut tx, project).await?.len() >= MOST_WEBHOOKS {
            return Err(Error::too_large(format!("A project has at most {MOST_WEBHOOKS} webhooks. Remove one first.")));
        }
        let NewWebhook { format, occasions, .. } = new.clone();
        let Destination { id, settings, secret, .. } =
            destinations::insert(&mut tx, project, Settings::Webhook(new), origin).await?;
        tx.record(Some(project), None, Event::WebhookAdded { host: settings.host() });
        tx.commit(Webhook { id, host: settings.host(), format, occasions, secret: Some(secret) }).await
    }

    pub async fn remove_webhook(&self, write: &Write, project: &ProjectKey, id: DestinationId) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        let Webhook { host, .. } = find(&mut tx, project, id).await?;
        sql("DELETE FROM destinations WHERE id = $1").bind(&id).run(&mut tx).await?;
        tx.record(Some(project), None, Event::WebhookRemoved { host });
        tx.commit(()).await
    }

    pub async fn test_webhook(&self, write: &Write, project: &ProjectKey, id: DestinationId) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        find(&mut tx, project, id).await?;
        filling::ask(&mut tx, id, &Errand::Test).await?;
        tx.commit(()).await
    }

    /// `url` is the task's page.
    pub async fn notification(&self, id: &TaskId, entry: EntryId, url: String) -> Result<Notification> {
        let db = &mut *self.reader().await?;
        let select = sql("SELECT * FROM journal JOIN events USING (id) LEFT JOIN actors USING (account) WHERE id = $1");
        let (at, by, event) =
            select.bind(&entry).one(db, |row| Ok((row.get("at")?, row.optional_actor()?, row.json("event")?))).await?;
        let by = by.map(|actor| actor.name);
        let (occasion, text) = Occasion::of(&event, by.as_ref().map_or("", |name| name.as_str())).unzip();
        let (task, text) = (tasks::find(db, id).await?.summary(), words::shorten(&text.unwrap_or_default(), 1000));
        Ok(Notification {
            occasion,
            entry: Some(entry),
            at,
            project: id.project.clone(),
            task: Some(task),
            url,
            by,
            text,
        })
    }
}

async fn find(db: &mut AnyConnection, project: &ProjectKey, id: DestinationId) -> Result<Webhook> {
    let found = all(db, project).await?.into_iter().find(|webhook| webhook.id == id);
    found.ok_or_else(|| Error::not_found(format!("{project} has no webhook {id}.")))
}

async fn all(db: &mut AnyConnection, project: &ProjectKey) -> Result<Vec<Webhook>> {
    let all =
        sql("SELECT * FROM destinations WHERE project = $1 ORDER BY id").bind(project).all(db, destinations::read);
    let webhook = |Destination { id, settings, .. }: Destination| match (settings.host(), settings) {
        (host, Settings::Webhook(NewWebhook { format, occasions, .. })) => {
            Some(Webhook { id, host, format, occasions, secret: None })
        }
        (_, Settings::Host { .. }) => None,
    };
    Ok(all.await?.into_iter().filter_map(webhook).collect())
}
