//! Comments on the lines of a diff. A thread follows its line into later deliveries for as long as the line lasts.

use proofboard_api::{
    Page, Paging, ProblemCode,
    comments::{NewComment, NewThread, PlacedThread, Resolution},
    deliveries::DiffQuery,
    history::Event,
};
use proofboard_domain::{
    comments::{Comment, Place, Thread},
    erasures::MARK,
    ids::{AccountId, Revision, TaskId, ThreadId},
    stage::Stage,
    words,
};
use proofboard_evidence::diffs::{self, Whitespace};
use sqlx::AnyConnection;

use super::{Change, comments, deliveries};
use crate::{Error, Result, Store, Write, sql::sql, text};

const QUOTED_CHARACTERS: usize = 500;

impl Store {
    pub async fn threads(&self, id: &TaskId, paging: Paging) -> Result<Page<PlacedThread>> {
        super::find(&mut *self.reader().await?, id).await?;
        let head = deliveries::latest(&mut *self.reader().await?, id).await?.map(|delivery| delivery.position.head);
        let all = all(&mut *self.reader().await?, id).await?;
        let mut rest = all.into_iter().filter(|thread| thread.id.0 > paging.after.unwrap_or(0));
        let mut items = Vec::new();
        for thread in rest.by_ref().take(paging.size()) {
            let is_current = head.as_ref() == Some(&thread.place.revision);
            let line_now = if is_current { Some(thread.place.line) } else { self.follow(id, &thread).await? };
            items.push(PlacedThread { thread, line_now });
        }
        Ok(Page { next: rest.next().and(items.last()).map(|last| last.thread.id.0), items })
    }

    pub async fn start_thread(
        &self,
        write: &Write,
        id: &TaskId,
        NewThread { place, text }: NewThread,
    ) -> Result<Thread> {
        let text = text::remark("comment", &text)?;
        let Place { revision, path, side, line } = place.clone();
        let quote = self.read_file(id, Some(revision), &path, move |part| diffs::line_at(part, side, line)).await?;
        let quote = quote.ok_or_else(|| {
            Error::invalid(format!("The diff of {} does not show line {line} of {path}.", place.revision.short()))
        })?;

        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "comment")?;
        let thread = sql("INSERT INTO threads (task, id, place, quote)
                          VALUES ($1, (SELECT COALESCE(MAX(id), 0) + 1 FROM threads WHERE task = $1), $2, $3)
                          RETURNING id")
        .bind(id)
        .bind_json(&place)
        .bind(&words::shorten(&quote, QUOTED_CHARACTERS))
        .one(&mut change.tx, |row| row.get("id"))
        .await?;
        comment(change, thread, place, text).await
    }

    pub async fn reply(&self, write: &Write, id: &TaskId, thread: ThreadId, new: NewComment) -> Result<Thread> {
        let text = text::remark("comment", &new.text)?;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "comment")?;
        let place = find(&mut change.tx, id, thread).await?.place;
        comment(change, thread, place, text).await
    }

    pub async fn resolve_thread(&self, write: &Write, id: &TaskId, thread: ThreadId, to: Resolution) -> Result<Thread> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "change of its comments")?;
        let mut found = find(&mut change.tx, id, thread).await?;
        if found.resolved.is_some() != to.resolved {
            found.resolved = to.resolved.then(|| change.stamp.clone());
            let statement = match &found.resolved {
                Some(stamp) => sql("INSERT INTO thread_resolutions (account, at, task_version, task, thread)
                                    VALUES ($1, $2, $3, $4, $5)")
                .bind_stamp(stamp),
                None => sql("DELETE FROM thread_resolutions WHERE task = $1 AND thread = $2"),
            };
            statement.bind(id).bind(&thread).run(&mut change.tx).await?;
            change.record(Event::ThreadResolved { thread, place: found.place.clone(), resolved: to.resolved });
        }
        change.settle_with(|_| found).await
    }

    async fn follow(&self, id: &TaskId, Thread { place, quote, .. }: &Thread) -> Result<Option<u32>> {
        let (quote, side, line) = (quote.clone(), place.side, place.line);
        match self.read_file(id, None, &place.path, move |part| diffs::find_line(part, side, &quote, line)).await {
            Err(Error::Problem(problem)) if problem.code == ProblemCode::Erased => Ok(None),
            found => found,
        }
    }

    pub(super) async fn read_file<T: Send + 'static>(
        &self,
        id: &TaskId,
        revision: Option<Revision>,
        path: &str,
        read: impl FnOnce(&[u8]) -> Result<Option<T>, diffs::Error> + Send + 'static,
    ) -> Result<Option<T>> {
        let source = self.source(id, &DiffQuery { revision, ..DiffQuery::default() }).await?;
        match self.listing(&source, Whitespace::Shown).await?.outline.files.iter().rfind(|it| it.file.path == path) {
            Some(entry) => self.with_part(&source, entry, read).await,
            None => Ok(None),
        }
    }
}

async fn comment(mut change: Change, thread: ThreadId, place: Place, text: String) -> Result<Thread> {
    comments::insert(&mut change, Some(thread), &text).await?;
    change.record(Event::Commented { thread: Some(thread), place: Some(place), text });
    let thread = find(&mut change.tx, &change.task.id, thread).await?;
    change.settle_with(|_| thread).await
}

async fn find(db: &mut AnyConnection, id: &TaskId, thread: ThreadId) -> Result<Thread> {
    let found = all(db, id).await?.into_iter().find(|each| each.id == thread);
    found.ok_or_else(|| Error::not_found(format!("{id} has no thread {thread}.")))
}

pub(super) async fn open(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Thread>> {
    Ok(all(db, id).await?.into_iter().filter(|thread| thread.resolved.is_none()).collect())
}

pub(super) async fn revisions_commented_by(
    db: &mut AnyConnection,
    id: &TaskId,
    account: AccountId,
) -> Result<Vec<Revision>> {
    let own =
        all(db, id).await?.into_iter().filter(|it| it.comments.iter().any(|comment| comment.added.by.id == account));
    Ok(own.map(|thread| thread.place.revision).collect())
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Thread>> {
    let mut threads = sql("SELECT *
                           FROM threads
                           LEFT JOIN thread_resolutions ON thread_resolutions.task = threads.task AND thread = id
                           LEFT JOIN actors USING (account)
                           WHERE threads.task = $1
                           ORDER BY id")
    .bind(id)
    .all(db, |row| {
        let resolved = row.optional_actor()?.map(|_| row.stamp()).transpose()?;
        Ok(Thread {
            id: row.get("id")?,
            place: row.json("place")?,
            quote: row.get("quote")?,
            comments: Vec::new(),
            resolved,
        })
    })
    .await?;
    let comments: Vec<(ThreadId, Comment)> =
        sql("SELECT * FROM comments JOIN actors USING (account) WHERE task = $1 AND thread IS NOT NULL ORDER BY id")
            .bind(id)
            .all(db, |row| Ok((row.get("thread")?, comments::read(row)?)))
            .await?;
    for (thread, comment) in comments {
        if let Ok(index) = threads.binary_search_by_key(&thread, |thread| thread.id) {
            threads[index].comments.push(comment);
        }
    }
    Ok(threads)
}

pub(super) async fn forget_quotes(change: &mut Change, erased: &[Revision]) -> Result<()> {
    let threads = all(&mut change.tx, &change.task.id).await?;
    for thread in threads.iter().filter(|thread| erased.contains(&thread.place.revision)) {
        let update = sql("UPDATE threads SET quote = $1 WHERE task = $2 AND id = $3").bind_text(MARK);
        update.bind(&change.task.id).bind(&thread.id).run(&mut change.tx).await?;
    }
    Ok(())
}
