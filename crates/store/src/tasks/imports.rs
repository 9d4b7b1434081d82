//! Tasks that come from files. Whatever a task has ever had is not added again, so an old file undoes nothing.

use std::collections::HashMap;

use proofboard_api::{
    Page, Paging,
    history::Event,
    imports::{Clash, EarlierImport, Exporter, Imported, ImportsQuery, NewImport},
};
use proofboard_domain::{
    ids::{ProjectKey, TaskId},
    notes::{Note, NoteKind, State},
    spec::Spec,
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::{Change, notes, plans, specs};
use crate::{Result, Store, Write, blobs::digest_of, projects, sql::sql, text};

impl Store {
    pub async fn import(&self, write: &Write, project: &ProjectKey, new: NewImport) -> Result<Imported> {
        let (spec, origin) = (text::document("spec", &new.spec)?, words::shorten(new.origin.trim(), 200));
        let source = digest_of(text::remark("source", &new.source)?.as_bytes());
        let own_id = text::name("id", new.own_id.as_deref().unwrap_or_default())?;
        let mark =
            text::name("mark", &new.mark.clone().unwrap_or_else(|| digest_of(plain(spec).as_bytes()).to_string()))?;
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, project).await?;
        let exporter = exporter(&mut tx, project, &new).await?;
        let is_own_list = exporter.is_some() && new.derived;
        let earlier = if exporter.is_some() { exporter } else { earlier(&mut tx, project, &new, &mark).await? };
        let mut change = match &earlier {
            Some(id) => Change::lock(tx, write, id).await?,
            None => super::insert(tx, write, project, spec).await?,
        };

        let gained =
            if is_own_list { note_an_edit(&mut change, new).await? } else { add_what_is_new(&mut change, new).await? };
        let (added, id) = (earlier.is_none(), change.task.id.clone());
        if added || !gained.is_empty() {
            change.record(Event::Imported { origin: origin.clone() });
        }
        sql("INSERT INTO imports (project, source, task, origin, own_id, mark)
             VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (task, source) DO UPDATE SET origin = $4, own_id = $5, mark = $6")
        .bind(project)
        .bind(&source)
        .bind(&id)
        .bind(&origin)
        .bind(&own_id)
        .bind(&mark)
        .run(&mut change.tx)
        .await?;
        let clashes = if added { clashes(&mut change.tx, &id, &own_id).await? } else { Vec::new() };
        change
            .settle_with(|task| Imported { task, added, gained: if added { Vec::new() } else { gained }, clashes })
            .await
    }

    pub async fn imports(&self, project: &ProjectKey, query: ImportsQuery) -> Result<Page<EarlierImport>> {
        let db = &mut *self.reader().await?;
        projects::find(db, project).await?;
        sql("SELECT task, number, mark, own_id,
                    (SELECT body FROM specs WHERE specs.task = imports.task ORDER BY specs.version DESC LIMIT 1) AS body
             FROM imports JOIN tasks ON tasks.id = task
             WHERE imports.project = $1 AND source = $2 AND number < $3
             ORDER BY number DESC
             LIMIT $4")
        .bind(project)
        .bind(&digest_of(query.source.trim().as_bytes()))
        .bind(&query.after.unwrap_or(i64::MAX))
        .page(db, Paging { after: query.after, limit: query.limit }, "number", |row| {
            let Spec { title, outcome, .. } = Spec::parse(&row.get::<String>("body")?);
            let own_id = Some(row.get::<String>("own_id")?).filter(|id| !id.is_empty());
            Ok(EarlierImport { task: row.get("task")?, mark: row.get("mark")?, own_id, title, outcome })
        })
        .await
    }
}

async fn exporter(db: &mut AnyConnection, project: &ProjectKey, new: &NewImport) -> Result<Option<TaskId>> {
    let Some(Exporter { id, created_at }) = &new.exported_from else { return Ok(None) };
    sql("SELECT id FROM tasks WHERE id = $1 AND project = $2 AND created_at = $3")
        .bind(id)
        .bind(project)
        .bind(created_at)
        .optional(db, |row| row.get("id"))
        .await
}

/// As the caller says, else by its mark, else one that was added from the same text in another way.
async fn earlier(db: &mut AnyConnection, project: &ProjectKey, new: &NewImport, mark: &str) -> Result<Option<TaskId>> {
    if let Some(id) = &new.task {
        return if id.project == *project { Ok(Some(id.clone())) } else { Err(super::missing(id)) };
    }
    let marked = sql("SELECT task FROM imports WHERE project = $1 AND mark = $2 ORDER BY task LIMIT 1")
        .bind(project)
        .bind_text(mark)
        .optional(db, |row| row.get("task"))
        .await?;
    if marked.is_some() || new.derived {
        return Ok(marked);
    }
    sql("SELECT id
         FROM tasks
         WHERE project = $1 AND title = $2
           AND EXISTS (SELECT 1 FROM specs WHERE task = tasks.id AND body = $3)
           AND NOT EXISTS (SELECT 1 FROM imports WHERE task = tasks.id)
         ORDER BY number
         LIMIT 1")
    .bind(project)
    .bind(&specs::title_of(&Spec::parse(&new.spec)))
    .bind(&new.spec)
    .optional(db, |row| row.get("id"))
    .await
}

async fn clashes(db: &mut AnyConnection, id: &TaskId, own_id: &str) -> Result<Vec<Clash>> {
    sql("SELECT task, MIN(origin) AS origin
         FROM imports
         WHERE project = $1 AND own_id = $2 AND own_id <> '' AND task <> $3
         GROUP BY task
         ORDER BY task
         LIMIT 20")
    .bind(&id.project)
    .bind_text(own_id)
    .bind(id)
    .all(db, |row| Ok(Clash { own_id: own_id.to_owned(), task: row.get("task")?, origin: row.get("origin")? }))
    .await
}

/// A list holds only a part of each spec, so its edit cannot be a new version.
async fn note_an_edit(change: &mut Change, new: NewImport) -> Result<Vec<String>> {
    let edit = format!("The exported list was edited, and the spec is unchanged. The list now says:\n\n{}", new.spec);
    let notes = new.edited.then(|| NoteKind::Fact.says(edit)).into_iter().collect();
    let added = add_notes(change, notes).await?;
    Ok((added > 0).then(|| "the list's edit, as a note and not in the spec".to_owned()).into_iter().collect())
}

async fn add_what_is_new(change: &mut Change, new: NewImport) -> Result<Vec<String>> {
    let (id, mut gained) = (change.task.id.clone(), Vec::new());
    if !ever_had(change, "SELECT body FROM specs WHERE task = $1", &new.spec).await? {
        specs::save(change, &new.spec, None).await?;
        gained.push("spec".to_owned());
    }
    if let Some(plan) = new.plan
        && !ever_had(change, "SELECT body FROM plans WHERE task = $1", &plan).await?
    {
        plans::save(change, &plan, None).await?;
        gained.push("plan".to_owned());
    }
    if let Some(state) = new.state {
        let known = sql("SELECT state FROM states WHERE task = $1").bind(&id);
        let known: Vec<State> = known.all(&mut change.tx, |row| row.json("state")).await?;
        if !known
            .iter()
            .any(|known| plain(&known.text) == plain(&state.text) && plain(&known.next) == plain(&state.next))
        {
            notes::insert_state(change, &state).await?;
            gained.push("state".to_owned());
        }
    }
    let added = add_notes(change, new.notes).await?;
    gained.extend((added > 0).then(|| words::count(added, "note")));
    Ok(gained)
}

/// Returns how many were new.
async fn add_notes(change: &mut Change, notes: Vec<Note>) -> Result<usize> {
    let unknown = unknown_notes(change, notes).await?;
    for note in &unknown {
        change.require_stage(Stage::Goal..=Stage::Done, "note")?;
        notes::insert(change, note.clone()).await?;
    }
    Ok(unknown.len())
}

async fn ever_had(change: &mut Change, versions: &'static str, text: &str) -> Result<bool> {
    let versions: Vec<String> = sql(versions).bind(&change.task.id).all(&mut change.tx, |row| row.get("body")).await?;
    Ok(versions.iter().any(|version| plain(version) == plain(text)))
}

/// A file may say the same thing twice, and then the task has it twice.
async fn unknown_notes(change: &mut Change, mut notes: Vec<Note>) -> Result<Vec<Note>> {
    let mut known: HashMap<(String, String), usize> = HashMap::new();
    for row in sql("SELECT kind, body FROM notes WHERE task = $1").bind(&change.task.id).rows(&mut change.tx).await? {
        *known.entry((row.get::<NoteKind>("kind")?.to_string(), plain(&row.get::<String>("body")?))).or_default() += 1;
    }
    notes.retain(|note| {
        let left = known.get_mut(&(note.kind.to_string(), plain(&note.text))).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_none()
    });
    Ok(notes)
}

/// Without what an editor changes on saving.
fn plain(text: &str) -> String {
    text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}
