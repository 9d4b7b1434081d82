//! Files attached to a task, by hand or by the run that collected them.

use proofboard_api::{attachments::NewAttachment, checks::Blob, history::Event};
use proofboard_domain::{
    checks::EvidenceLevel,
    facts::{Attachment, Facts},
    files::{FileKind, Inspection},
    ids::{AttachmentId, TaskId},
    stage::Stage,
    words,
};
use proofboard_evidence::files;
use sqlx::AnyConnection;

use super::{Change, flags};
use crate::{
    Error, Result, Store, Write,
    error::heavy,
    sql::{Row, sql},
    text,
};

macro_rules! select_attachments {
    ($rest:literal) => {
        sql(concat!(
            "SELECT *, (SELECT COUNT(*) FROM erased_blobs WHERE task = $1 AND digest = attachments.digest) AS erased
             FROM attachments JOIN actors USING (account)
             WHERE task = $1 ",
            $rest
        ))
    };
}

impl Store {
    pub async fn attachment(&self, id: &TaskId, attachment: AttachmentId) -> Result<Attachment> {
        select_attachments!("AND id = $2")
            .bind(id)
            .bind(&attachment)
            .optional(&mut *self.reader().await?, read)
            .await?
            .ok_or_else(|| Error::not_found(format!("{id} has no attachment {attachment}.")))
    }

    pub async fn attach(&self, write: &Write, id: &TaskId, new: NewAttachment) -> Result<Attachment> {
        let name = text::remark("file name", &new.name)?;
        self.require_uploaded(id, &new.digest).await?;
        self.drop_if_erased(id, &new.digest).await?;
        let size = self.download(id, &new.digest).await?.size;
        let inspection = self.inspect(&new).await?;
        let has_tests = inspection.tally.is_some() && !new.on_base;
        let vanished = if has_tests { self.vanished_tests(id, &new).await? } else { None };

        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "attachment")?;
        let facts = change.facts().await?;
        let position = facts.delivery.as_ref().map(|delivery| &delivery.position);
        let delivered = position.map(|position| if new.on_base { &position.base } else { &position.head });
        let attachment = Attachment {
            id: next_id(&mut change).await?,
            gate: gate_of(&facts, &new)?,
            level: match new.made_by_run && new.glob.is_some() {
                true => EvidenceLevel::of_run_by(write.caller.account.role),
                false => EvidenceLevel::Attached,
            },
            revision: new.revision.or_else(|| delivered.cloned()),
            name,
            digest: new.digest,
            size,
            inspection,
            on_base: new.on_base,
            glob: new.glob,
            criterion: new.criterion,
            erased: false,
            added: change.stamp.clone(),
        };
        let is_repeat = |known: &Attachment| {
            *known
                == Attachment {
                    id: known.id,
                    level: known.level.max(attachment.level),
                    added: known.added.clone(),
                    ..attachment.clone()
                }
        };
        if let Some(known) = facts.attachments.into_iter().find(is_repeat) {
            return change.settle_with(|_| known).await;
        }
        insert(&mut change, &attachment).await?;
        if let Some((sign, delivery)) = vanished.zip(facts.delivery.as_ref().filter(|it| !attachment.is_stale(it))) {
            flags::raise_once(&mut change, delivery, sign).await?;
        }
        change.settle_with(|_| attachment).await
    }

    async fn inspect(&self, new: &NewAttachment) -> Result<Inspection> {
        let name = new.name.clone();
        let inspection = match heavy(self.with_blob(&new.digest, move |file| files::inspect(&name, file))).await? {
            Ok(inspection) => inspection,
            Err(files::Error::Io(cause)) => return Err(cause.into()),
            Err(files::Error::TooLarge(why)) => {
                return Err(Error::too_large(format!("{} is refused. {why}", new.name)));
            }
        };
        if inspection.kind.is_text() {
            self.index_if_long(&new.digest).await?;
        }
        Ok(inspection)
    }
}

/// The named gate that the file is for: the one that was asked for, or else its criterion's or its glob's.
fn gate_of(facts: &Facts, new: &NewAttachment) -> Result<Option<String>> {
    let (id, contract) = (&facts.id, facts.contract());
    let no_criterion = |number| {
        Error::invalid(format!(
            "{id} has {}, and no criterion {number}.",
            words::count(contract.criteria.len(), "criterion")
        ))
    };
    let no_gate = |name: &str| match words::list(contract.gates()).as_str() {
        "" => Error::invalid(format!("The spec of {id} has no named gate.")),
        gates => Error::invalid(format!("{id} has no gate {name:?}. Its gates are {gates}.")),
    };
    let criterion =
        new.criterion.map(|number| contract.criterion(number).ok_or_else(|| no_criterion(number))).transpose()?;
    let named = new.gate.as_deref().map(|name| contract.gate(name).ok_or_else(|| no_gate(name))).transpose()?;
    let required = contract.evidence.iter().find(|evidence| Some(&evidence.glob) == new.glob.as_ref());
    Ok(named.map(str::to_owned).or_else(|| criterion?.gate.clone()).or_else(|| required?.gate.clone()))
}

/// What an outside system said of an operation.
pub(super) async fn insert_receipt(change: &mut Change, key: &str, Blob { digest, size }: Blob) -> Result<()> {
    let receipt = Attachment {
        id: next_id(change).await?,
        name: format!("receipt-{}.txt", key.replace(['/', '\\'], "-")),
        digest,
        size,
        inspection: Inspection {
            kind: FileKind::Log,
            media_type: None,
            problems: Vec::new(),
            tally: None,
            dimensions: None,
        },
        level: EvidenceLevel::ReadBack,
        revision: None,
        on_base: false,
        glob: None,
        criterion: None,
        gate: None,
        erased: false,
        added: change.stamp.clone(),
    };
    insert(change, &receipt).await
}

async fn next_id(change: &mut Change) -> Result<AttachmentId> {
    let next = sql("SELECT COALESCE(MAX(id), 0) + 1 AS id FROM attachments WHERE task = $1").bind(&change.task.id);
    next.one(&mut change.tx, |row| row.get("id")).await
}

async fn insert(change: &mut Change, file: &Attachment) -> Result<()> {
    sql("INSERT INTO attachments (
             task, id, name, digest, size, inspection, level, revision, on_base, pattern, criterion, gate,
             account, at, task_version
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)")
    .bind(&change.task.id)
    .bind(&file.id)
    .bind(&file.name)
    .bind(&file.digest)
    .bind(&file.size)
    .bind_json(&file.inspection)
    .bind(&file.level)
    .bind_optional(file.revision.as_ref())
    .bind(&file.on_base)
    .bind_optional(file.glob.as_ref())
    .bind_optional(file.criterion.as_ref())
    .bind_optional(file.gate.as_ref())
    .bind_stamp(&file.added)
    .run(&mut change.tx)
    .await?;
    change.record(Event::Attached { attachment: file.id, name: file.name.clone() });
    Ok(())
}

/// A collected file gives way to the next collection of the same name. Files attached by hand all stay.
pub(super) async fn latest(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Attachment>> {
    select_attachments!(
        "AND (pattern IS NULL OR id IN (SELECT MAX(id) FROM attachments WHERE task = $1 GROUP BY name, pattern, on_base))
         ORDER BY id"
    )
    .bind(id)
    .all(db, read)
    .await
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Attachment>> {
    select_attachments!("ORDER BY id").bind(id).all(db, read).await
}

fn read(row: &Row) -> Result<Attachment> {
    Ok(Attachment {
        id: row.get("id")?,
        name: row.get("name")?,
        digest: row.get("digest")?,
        size: row.get("size")?,
        inspection: row.json("inspection")?,
        level: row.get("level")?,
        revision: row.optional("revision")?,
        on_base: row.get("on_base")?,
        glob: row.optional("pattern")?,
        criterion: row.optional("criterion")?,
        gate: row.optional("gate")?,
        erased: row.get("erased")?,
        added: row.stamp()?,
    })
}
