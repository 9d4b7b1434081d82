//! Erasing a leaked secret. What was decided stands, and the journal says that something is gone.

use std::collections::BTreeSet;

use proofboard_api::{
    erasures::{Erased, ErasureTarget, NewErasure},
    history::Event,
};
use proofboard_domain::{
    bundles::Record,
    contract::Criterion,
    erasures::{Erasure, MARK},
    ids::{Digest, Revision, TaskId},
    words,
};
use sqlx::AnyConnection;

use super::{Change, attachments, bundles, checks, deliveries, findings, flags, running, scrubbing::Secret, threads};
use crate::{
    Error, Result, Store, Write,
    blobs::{digest_of, erased},
    journal, projects, text,
};

impl Store {
    pub async fn erase(&self, write: &Write, id: &TaskId, NewErasure { target, reason }: NewErasure) -> Result<Erased> {
        let reason = text::remark("reason", &reason)?;
        let erasure = Erasure { blob: None, reason, by: write.caller.account.clone(), at: crate::now() };
        let (what, blobs) = match target {
            ErasureTarget::Text(secret) => return self.erase_text(write, id, &Secret::new(&secret)?, erasure).await,
            ErasureTarget::Check(check) => {
                let found = self.check(id, check).await?;
                let blobs = found.blobs().cloned().collect();
                (format!("the log of check {check}"), blobs)
            }
            ErasureTarget::Attachment(file) => (format!("file {file}"), vec![self.attachment(id, file).await?.digest]),
            ErasureTarget::Diff(revision) => {
                let diffs = deliveries::diffs(&mut *self.reader().await?, id).await?;
                let latest = deliveries::diff_of(&mut *self.reader().await?, id, Some(&revision)).await?;
                let others = diffs.into_iter().filter(|(of, diff)| *of == revision && *diff != latest).map(|it| it.1);
                (format!("the diff of {}", revision.short()), others.chain([latest.clone()]).collect())
            }
        };
        self.erase_blobs(write, id, what, blobs, erasure).await
    }

    async fn erase_blobs(
        &self,
        write: &Write,
        id: &TaskId,
        what: String,
        mut blobs: Vec<Digest>,
        erasure: Erasure,
    ) -> Result<Erased> {
        blobs.retain(|blob| *blob != digest_of(b""));
        if blobs.is_empty() {
            return Err(Error::refused(format!("There is nothing to erase: {what} is empty.")));
        }
        let mut change = self.change(write, id).await?;
        let mut is_news = false;
        for blob in &blobs {
            is_news |= erased::insert(&mut change.tx, id, blob, &erasure).await?;
        }
        if is_news {
            let diffs = deliveries::diffs(&mut change.tx, id).await?.into_iter();
            let gone: Vec<Revision> = diffs.filter(|(_, diff)| blobs.contains(diff)).map(|(of, _)| of).collect();
            if !gone.is_empty() {
                flags::forget_hunks(&mut change).await?;
                threads::forget_quotes(&mut change, &gone).await?;
                findings::forget_quotes(&mut change, &gone).await?;
                bundles::reseal(&mut change, &erasure, |record| Ok(without_lines(record, &gone))).await?;
            }
            change.record(Event::Erased { what: what.clone(), reason: erasure.reason.clone() });
        }
        let mut others = BTreeSet::new();
        for blob in &blobs {
            others.extend(erased::keepers(&mut change.tx, blob).await?);
        }
        let name = |other: TaskId| {
            if other.project == id.project { other.to_string() } else { "A task of another project".to_owned() }
        };
        let remains = BTreeSet::from_iter(others.into_iter().map(name)).into_iter().take(20);
        let remains = remains.map(|other| format!("{other} has the very same bytes, and keeps them.")).collect();
        let answer = change.settle_with(|_| Erased { what, remains }).await?;
        for blob in &blobs {
            self.drop_if_erased(id, blob).await?;
        }
        self.database.forget_old_rows().await?;
        Ok(answer)
    }

    async fn erase_text(&self, write: &Write, id: &TaskId, secret: &Secret, mut erasure: Erasure) -> Result<Erased> {
        erasure.reason = erasure.reason.replace(secret.as_str(), MARK);
        let mut remains = self.blobs_that_hold(id, secret).await?;
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, &id.project).await?;
        let mut change = Change::lock(tx, write, id).await?;
        change.require_version(write.based_on)?;
        let copies = secret.other_specs_that_hold_it(&mut change.tx, id).await?;
        remains.extend(
            copies.iter().map(|other| format!("The spec or the criteria of {other} hold it too. Erase it there.")),
        );
        let places = bundles::reseal(&mut change, &erasure, |record| secret.cut_from(record)).await?
            + secret.cut_from_task(&mut change.tx, id).await?
            + secret.cut_from_settings(&mut change.tx, &id.project).await?;
        if places == 0 {
            let none = format!("No text of {id} holds that, in just that spelling.");
            return Err(Error::not_found([vec![none], remains].concat().join(" ")));
        }
        running::forget_output(&mut change).await?;
        super::effort::forget_output(&mut change).await?;
        change.task.title = change.task.title.replace(secret.as_str(), MARK);
        let what = format!("a text in {}", words::count(places as usize, "place"));
        change.record(Event::Erased { what: what.clone(), reason: erasure.reason });
        let answer = change.settle_with(|_| Erased { what, remains }).await?;
        self.database.forget_old_rows().await?;
        Ok(answer)
    }

    /// A log, a file or a diff is named by its hash, so nothing can be cut out of it.
    async fn blobs_that_hold(&self, id: &TaskId, secret: &Secret) -> Result<Vec<String>> {
        let diffs = deliveries::diffs(&mut *self.reader().await?, id).await?.into_iter();
        let mut blobs: Vec<_> =
            diffs.map(|(revision, diff)| (format!("The diff of {}", revision.short()), diff)).collect();
        let checks = checks::all(&mut *self.reader().await?, id).await?;
        blobs.extend(
            checks.iter().flat_map(|it| it.runs().map(|run| (format!("The log of check {}", it.id), run.log.clone()))),
        );
        let files = attachments::all(&mut *self.reader().await?, id).await?;
        blobs.extend(
            files
                .into_iter()
                .filter(|it| it.inspection.media_type.is_none())
                .map(|it| (format!("File {}", it.id), it.digest)),
        );

        let (mut searched, mut remains) = (BTreeSet::new(), Vec::new());
        for (what, blob) in blobs {
            let is_new =
                searched.insert(blob.clone()) && erased::find(&mut *self.reader().await?, id, &blob).await?.is_none();
            if is_new && self.holds_text(&blob, secret.as_str()).await? {
                remains.push(format!("{what} still holds it, and can only be erased whole."));
            }
        }
        Ok(remains)
    }
}

/// Hunks and quotes are pieces of a diff.
fn without_lines(record: &Record, erased: &[Revision]) -> Option<Record> {
    let mut bare = record.clone();
    bare.flags.iter_mut().for_each(|flag| flag.sign.hunk = None);
    let threads = bare.threads.iter_mut().filter(|thread| erased.contains(&thread.place.revision));
    threads.for_each(|thread| thread.quote = MARK.to_owned());
    let findings = bare.findings.claims.iter_mut().flat_map(|claim| &mut claim.findings);
    findings.for_each(|finding| finding.forget_the_diffs(erased));
    (bare != *record).then_some(bare)
}

/// An erasure must not turn a criterion into an easier one that nobody handed off.
pub(super) async fn has_changed(db: &mut AnyConnection, id: &TaskId, criterion: &Criterion) -> Result<bool> {
    Ok(criterion.text.contains(MARK) && !journal::of_kind(db, id, "erased").await?.is_empty())
}
