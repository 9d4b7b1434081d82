//! Files attached to a task, such as screenshots.

use futures::TryStreamExt;
use proofboard_api::{checks::NewAttachment, history::Event};
use proofboard_domain::{
    facts::Attachment,
    ids::{AttachmentId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::deliveries;
use crate::{
    Error, Result, Store, Write,
    sql::{Row, sql},
    text,
};

/// Images that cannot carry a script. SVG can, so it is a download.
const SHOWN_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

impl Store {
    pub async fn attachment(&self, id: &TaskId, attachment: AttachmentId) -> Result<Attachment> {
        sql("SELECT * FROM attachments JOIN actors USING (account) WHERE task = $1 AND id = $2")
            .bind(id)
            .bind(&attachment)
            .optional(&mut *self.reader().await?, read)
            .await?
            .ok_or_else(|| Error::not_found(format!("{id} has no attachment {attachment}.")))
    }

    pub async fn attach(&self, write: &Write, id: &TaskId, new: NewAttachment) -> Result<Attachment> {
        let name = text::remark("file name", &new.name)?;
        let mut download = self.download(&new.digest).await?;
        let start = download.bytes.try_next().await?.unwrap_or_default();
        let image_type = infer::get(&start).map(|kind| kind.mime_type()).filter(|kind| SHOWN_TYPES.contains(kind));

        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "attachment")?;
        let delivered = deliveries::latest(&mut change.tx, id).await?.map(|delivery| delivery.position.head);
        let (digest, glob, revision) = (new.digest, new.glob, new.revision.or(delivered));
        let is_repeat = |file: &Attachment| {
            (&file.name, &file.digest, &file.glob, &file.revision) == (&name, &digest, &glob, &revision)
        };
        if let Some(known) = latest(&mut change.tx, id).await?.into_iter().find(is_repeat) {
            return change.settle_with(|_| known).await;
        }

        let next_id = sql("SELECT COALESCE(MAX(id), 0) + 1 AS id FROM attachments WHERE task = $1").bind(id);
        let attachment = Attachment {
            id: next_id.one(&mut change.tx, |row| row.get("id")).await?,
            name,
            digest,
            size: download.size,
            image_type: image_type.map(str::to_owned),
            revision,
            glob,
            added: change.stamp.clone(),
        };
        sql("INSERT INTO attachments (
                 task, id, name, digest, size, image_type, revision, pattern, account, at, task_version
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)")
        .bind(id)
        .bind(&attachment.id)
        .bind(&attachment.name)
        .bind(&attachment.digest)
        .bind(&attachment.size)
        .bind_optional(attachment.image_type.as_ref())
        .bind_optional(attachment.revision.as_ref())
        .bind_optional(attachment.glob.as_ref())
        .bind_stamp(&attachment.added)
        .run(&mut change.tx)
        .await?;
        change.record(Event::Attached { attachment: attachment.id, name: attachment.name.clone() });
        change.settle_with(|_| attachment).await
    }
}

/// A collected file gives way to the next collection of the same name. Files attached by hand all stay.
pub(super) async fn latest(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Attachment>> {
    sql("SELECT *
         FROM attachments JOIN actors USING (account)
         WHERE task = $1
           AND (pattern IS NULL OR id IN (SELECT MAX(id) FROM attachments WHERE task = $1 GROUP BY name, pattern))
         ORDER BY id")
    .bind(id)
    .all(db, read)
    .await
}

fn read(row: &Row) -> Result<Attachment> {
    Ok(Attachment {
        id: row.get("id")?,
        name: row.get("name")?,
        digest: row.get("digest")?,
        size: row.get("size")?,
        image_type: row.optional("image_type")?,
        revision: row.optional("revision")?,
        glob: row.optional("pattern")?,
        added: row.stamp()?,
    })
}
