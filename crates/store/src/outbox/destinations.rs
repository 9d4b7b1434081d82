//! What a git host and a webhook have in common.

use proofboard_api::webhooks::NewWebhook;
use proofboard_domain::{
    git_hosts::HostedRepository,
    ids::{DestinationId, ProjectKey},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    Result,
    accounts::secrets,
    journal,
    sql::{Row, sql},
    transaction::Tx,
};

#[derive(Clone)]
pub struct Destination {
    pub id: DestinationId,
    pub project: ProjectKey,
    pub settings: Settings,
    pub secret: String,
    pub origin: String,
    pub(super) heard_at: Option<Timestamp>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Settings {
    Host { repository: HostedRepository, token: String },
    Webhook(NewWebhook),
}

impl Settings {
    pub(super) fn host(&self) -> String {
        let url = match self {
            Self::Host { repository, .. } => Url::parse(&repository.page()),
            Self::Webhook(webhook) => Url::parse(&webhook.url),
        };
        let port = |url: &Url| url.port().map(|port| format!(":{port}")).unwrap_or_default();
        url.map(|url| format!("{}{}", url.host_str().unwrap_or_default(), port(&url))).unwrap_or_default()
    }
}

/// It hears of what happens from now on.
pub(super) async fn insert(tx: &mut Tx, project: &ProjectKey, settings: Settings, origin: &str) -> Result<Destination> {
    let (id, (head, _)) = (tx.next_number("destinations").await?, journal::head(tx).await?);
    sql("INSERT INTO destinations (id, project, is_host, settings, secret, origin, read_to, busy_until, rest_until)
         VALUES ($1, $2, $3, $4, $5, $6, $7, 0, 0)
         RETURNING *")
    .bind(&id)
    .bind(project)
    .bind(&matches!(settings, Settings::Host { .. }))
    .bind_json(&settings)
    .bind(&secrets::generate("")?)
    .bind_text(origin)
    .bind(&head)
    .one(tx, read)
    .await
}

pub(super) fn read(row: &Row) -> Result<Destination> {
    Ok(Destination {
        id: row.get("id")?,
        project: row.get("project")?,
        settings: row.json("settings")?,
        secret: row.get("secret")?,
        origin: row.get("origin")?,
        heard_at: row.optional("heard_at")?,
    })
}
