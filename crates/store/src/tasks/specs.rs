//! Versions of a spec. None is ever changed.

use proofboard_api::{
    Page, Paging,
    history::Event,
    specs::{NewSpec, SavedSpec, SpecChanges, SpecEntry, SpecText},
};
use proofboard_domain::{
    ids::{SpecVersion, TaskId},
    spec::{Drift, Spec, drift},
    stage::Stage,
    words,
};
use proofboard_evidence::diffs;
use sqlx::AnyConnection;

use super::{Change, handoffs};
use crate::{
    Error, Result, Store, Write,
    error::blocking,
    sql::{Row, sql},
    text,
};

macro_rules! select_specs {
    ($columns:literal, $rest:literal) => {
        sql(concat!(
            "SELECT version, follows, drift, account, account_name, account_role, at, task_version,
                    (SELECT reason FROM rejections WHERE task = $1 AND spec_version = version) AS rejection",
            $columns,
            " FROM specs JOIN actors USING (account) WHERE task = $1 AND ",
            $rest
        ))
    };
}

impl Store {
    pub async fn specs(&self, id: &TaskId, paging: Paging) -> Result<Page<SpecEntry>> {
        let db = &mut *self.reader().await?;
        super::find(db, id).await?;
        select_specs!("", "version < $2 ORDER BY version DESC LIMIT $3")
            .bind(id)
            .bind(&paging.after.unwrap_or(i64::MAX))
            .page(db, paging, "version", read)
            .await
    }

    pub async fn spec(&self, id: &TaskId, version: SpecVersion) -> Result<SpecText> {
        find(&mut *self.reader().await?, id, version).await
    }

    pub async fn compare_specs(&self, id: &TaskId, old: SpecVersion, new: SpecVersion) -> Result<SpecChanges> {
        let (old, new) = (self.spec(id, old).await?.text, self.spec(id, new).await?.text);
        blocking(move || SpecChanges { rows: diffs::of_texts("goal.md", &old, &new) }).await
    }

    pub async fn save_spec(&self, write: &Write, id: &TaskId, new: NewSpec) -> Result<SavedSpec> {
        let text = text::document("spec", &new.spec)?;
        let mut change = self.change(write, id).await?;
        let (spec_version, proposal) = save(&mut change, text, new.based_on).await?;
        change.settle_with(|task| SavedSpec { task, spec_version, proposal }).await
    }
}

/// Gives the latest version, and whether that is a proposal.
pub(super) async fn save(
    change: &mut Change,
    text: &str,
    based_on: Option<SpecVersion>,
) -> Result<(SpecVersion, bool)> {
    change.require_stage(Stage::Goal..=Stage::Review, "edit of its spec")?;
    let id = &change.task.id.clone();
    let (status, proposal) = handoffs::status(&mut change.tx, &change.task).await?;
    let newest = proposal.as_ref().map_or(status.version(), |proposal| proposal.spec_version);
    let SpecText { entry: newest, text: newest_text } = find(&mut change.tx, id, newest).await?;
    if newest_text == text {
        return Ok((newest.version, proposal.is_some()));
    }

    let latest = latest_version(&mut change.tx, id).await?;
    if let Some(based_on) = based_on.filter(|based_on| !(newest.version..=latest).contains(based_on)) {
        return Err(Error::conflict(format!(
            "{} saved v{} of {id} while you were editing v{based_on}. Your text was not saved: \
             compare the two, then save again.",
            newest.added.by.name, newest.version
        )));
    }

    // A proposal is compared with what binds, so that weakening it in small steps hides nothing.
    let (followed, parsed) = (Spec::parse(&find(&mut change.tx, id, status.version()).await?.text), Spec::parse(text));
    let spec_version = SpecVersion(latest.0 + 1);
    let proposal = handoffs::last_handoff(&mut change.tx, id).await?.is_some();
    insert(change, spec_version, text, Some((status.version(), drift(&followed, &parsed)))).await?;
    if proposal {
        change.record(Event::SpecProposed { spec_version });
    } else {
        change.task.title = title_of(&parsed);
        change.record(Event::SpecSaved { spec_version });
    }
    Ok((spec_version, proposal))
}

pub(super) async fn insert(
    change: &mut Change,
    version: SpecVersion,
    text: &str,
    follows: Option<(SpecVersion, Drift)>,
) -> Result<()> {
    let (follows, drift) = follows.unzip();
    sql("INSERT INTO specs (task, version, body, follows, drift, account, at, task_version)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
    .bind(&change.task.id)
    .bind(&version)
    .bind_text(text)
    .bind_optional(follows.as_ref())
    .bind_optional_json(drift.as_ref())
    .bind_stamp(&change.stamp)
    .run(&mut change.tx)
    .await
    .map(drop)
}

pub(super) async fn find(db: &mut AnyConnection, id: &TaskId, version: SpecVersion) -> Result<SpecText> {
    select_specs!(", body", "version = $2")
        .bind(id)
        .bind(&version)
        .optional(db, |row| Ok(SpecText { entry: read(row)?, text: row.get("body")? }))
        .await?
        .ok_or_else(|| Error::not_found(format!("{id} has no spec v{version}.")))
}

pub(super) async fn latest_version(db: &mut AnyConnection, id: &TaskId) -> Result<SpecVersion> {
    let latest = sql("SELECT version FROM specs WHERE task = $1 ORDER BY version DESC LIMIT 1");
    latest.bind(id).one(db, |row| row.get("version")).await
}

/// The latest version that no rejection has ended. A rejection also ends the proposals that its own had replaced.
pub(super) async fn newest_standing(db: &mut AnyConnection, id: &TaskId) -> Result<SpecVersion> {
    sql("SELECT version
         FROM specs
         WHERE task = $1 AND (
             version > (SELECT COALESCE(MAX(spec_version), 0) FROM rejections WHERE task = $1)
             OR version IN (SELECT spec_version FROM handoffs WHERE task = $1)
         )
         ORDER BY version DESC
         LIMIT 1")
    .bind(id)
    .one(db, |row| row.get("version"))
    .await
}

pub(super) fn title_of(spec: &Spec) -> String {
    spec.title.as_ref().map_or("Untitled".to_owned(), |title| words::shorten(title, 200))
}

fn read(row: &Row) -> Result<SpecEntry> {
    Ok(SpecEntry {
        version: row.get("version")?,
        follows: row.optional("follows")?,
        drift: row.json("drift")?,
        rejection: row.optional("rejection")?,
        added: row.stamp()?,
    })
}
