//! A task's state, which is rewritten, and its notes, which only grow.

use proofboard_api::{Page, Paging, history::Event, notes::NotesQuery, tasks::TaskSummary};
use proofboard_domain::{
    ids::TaskId,
    notes::{Note, SavedNote, SavedState, State},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::Change;
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn save_state(&self, write: &Write, id: &TaskId, new: State) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Done, "new state")?;
        if state(&mut change.tx, id).await?.is_none_or(|saved| saved.state != new) {
            insert_state(&mut change, &new).await?;
        }
        change.settle().await
    }

    pub async fn add_note(&self, write: &Write, id: &TaskId, note: Note) -> Result<SavedNote> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Done, "note")?;
        let saved = insert(&mut change, note).await?;
        change.record(Event::Noted { note_kind: saved.note.kind });
        change.settle_with(|_| saved).await
    }

    pub async fn notes(&self, id: &TaskId, query: NotesQuery) -> Result<Page<SavedNote>> {
        let db = &mut *self.reader().await?;
        super::find(db, id).await?;
        page(db, id, query).await
    }
}

pub(super) async fn insert_state(change: &mut Change, state: &State) -> Result<()> {
    if text::optional_remark("next action", &state.next)?.is_empty() && state.text.trim().is_empty() {
        return Err(Error::invalid("The state is empty. Say what works, or what the next safe action is."));
    } else if !state.text.trim().is_empty() {
        text::document("state", &state.text)?;
    }
    sql("INSERT INTO states (task, state, account, at, task_version) VALUES ($1, $2, $3, $4, $5)")
        .bind(&change.task.id)
        .bind_json(state)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
    change.record(Event::StateSaved);
    Ok(())
}

pub(super) async fn insert(change: &mut Change, Note { kind, text, at }: Note) -> Result<SavedNote> {
    let (text, at) = (text::document("note", &text)?.trim().replace("\r\n", "\n"), at.unwrap_or(change.stamp.at));
    let id = sql("INSERT INTO notes (task, id, notebook, kind, body, written_at, account, at, task_version)
                  VALUES ($1, (SELECT COALESCE(MAX(id), 0) + 1 FROM notes WHERE task = $1), $2, $3, $4, $5, $6, $7, $8)
                  RETURNING id")
    .bind(&change.task.id)
    .bind(&kind.notebook().to_string())
    .bind(&kind)
    .bind(&text)
    .bind(&at)
    .bind_stamp(&change.stamp)
    .one(&mut change.tx, |row| row.get("id"))
    .await?;
    Ok(SavedNote { id, note: Note { kind, text, at: Some(at) }, added: change.stamp.clone() })
}

pub(super) async fn state(db: &mut AnyConnection, id: &TaskId) -> Result<Option<SavedState>> {
    sql("SELECT * FROM states JOIN actors USING (account) WHERE task = $1 ORDER BY task_version DESC LIMIT 1")
        .bind(id)
        .optional(db, |row| Ok(SavedState { state: row.json("state")?, added: row.stamp()? }))
        .await
}

pub(super) async fn page(db: &mut AnyConnection, id: &TaskId, query: NotesQuery) -> Result<Page<SavedNote>> {
    sql("SELECT *
         FROM notes JOIN actors USING (account)
         WHERE task = $1 AND $2 IN ('', notebook) AND id < $3
         ORDER BY id DESC
         LIMIT $4")
    .bind(id)
    .bind_or_empty(query.notebook)
    .bind(&query.after.unwrap_or(i64::MAX))
    .page(db, Paging { after: query.after, limit: query.limit }, "id", |row| {
        let note = Note { kind: row.get("kind")?, text: row.get("body")?, at: Some(row.get("written_at")?) };
        Ok(SavedNote { id: row.get("id")?, note, added: row.stamp()? })
    })
    .await
}
