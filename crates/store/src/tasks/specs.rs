//! Versions of a spec. None is ever changed.

use proofboard_api::{
    history::Event,
    specs::{NewSpec, SavedSpec, SpecText},
};
use proofboard_domain::{
    ids::{SpecVersion, TaskId},
    spec::Spec,
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::{Change, handoffs};
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn spec(&self, id: &TaskId, version: SpecVersion) -> Result<SpecText> {
        find(&mut *self.reader().await?, id, version).await
    }

    pub async fn save_spec(&self, write: &Write, id: &TaskId, new: NewSpec) -> Result<SavedSpec> {
        let text = text::document("spec", &new.spec)?;
        let title = title_of(text);
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "edit of its spec")?;

        let (status, proposal) = handoffs::status(&mut change.tx, &change.task).await?;
        let newest = proposal.as_ref().map_or(status.version(), |proposal| proposal.spec_version);
        let newest = find(&mut change.tx, id, newest).await?;
        if newest.text == text {
            let (spec_version, proposal) = (newest.version, proposal.is_some());
            return change.settle_with(|task| SavedSpec { task, spec_version, proposal }).await;
        }

        let latest = latest_version(&mut change.tx, id).await?;
        if let Some(based_on) = new.based_on.filter(|based_on| !(newest.version..=latest).contains(based_on)) {
            return Err(Error::conflict(format!(
                "{} saved v{} of {id} while you were editing v{based_on}. Your text was not saved: \
                 compare the two, then save again.",
                newest.added.by.name, newest.version
            )));
        }

        let (spec_version, proposal) = (SpecVersion(latest.0 + 1), status.handoff().is_some());
        insert(&mut change, spec_version, text).await?;
        if proposal {
            change.record(Event::SpecProposed { spec_version });
        } else {
            change.task.title = title;
            change.record(Event::SpecSaved { spec_version });
        }
        change.settle_with(|task| SavedSpec { task, spec_version, proposal }).await
    }
}

pub(super) async fn insert(change: &mut Change, version: SpecVersion, text: &str) -> Result<()> {
    sql("INSERT INTO specs (task, version, body, account, at, task_version) VALUES ($1, $2, $3, $4, $5, $6)")
        .bind(&change.task.id)
        .bind(&version)
        .bind_text(text)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await
        .map(drop)
}

pub(super) async fn find(db: &mut AnyConnection, id: &TaskId, version: SpecVersion) -> Result<SpecText> {
    sql("SELECT * FROM specs JOIN actors USING (account) WHERE task = $1 AND version = $2")
        .bind(id)
        .bind(&version)
        .optional(db, |row| Ok(SpecText { version, text: row.get("body")?, added: row.stamp()? }))
        .await?
        .ok_or_else(|| Error::not_found(format!("{id} has no spec v{version}.")))
}

pub(super) async fn latest_version(db: &mut AnyConnection, id: &TaskId) -> Result<SpecVersion> {
    let latest = sql("SELECT version FROM specs WHERE task = $1 ORDER BY version DESC LIMIT 1");
    latest.bind(id).one(db, |row| row.get("version")).await
}

pub(super) fn title_of(spec: &str) -> String {
    Spec::parse(spec).title.map_or("Untitled".to_owned(), |title| words::shorten(&title, 200))
}
