//! A task as a folder `longrun/DATE-SLUG/` of seven Markdown files.

use std::{fs, path::Path};

use proofboard_api::{
    imports::{Exporter, NewImport},
    tasks::Task,
};
use proofboard_domain::notes::{NoteKind, Notebook, SavedNote};

use super::{notes, state};
use crate::{Error, files, lint};

pub const GOAL: &str = "goal.md";
pub const STATE: &str = "state.md";
const PLAN: &str = "plan.md";
const CANAL: &str = "canal.md";
const TABLES: [(&str, NoteKind); 3] =
    [("progress.md", NoteKind::Progress), ("failures.md", NoteKind::Failure), ("decisions.md", NoteKind::Decision)];

/// Each file's name and text. `all` is oldest first.
pub fn write(task: &Task, all: &[SavedNote]) -> Vec<(&'static str, String)> {
    let of = |notebook| all.iter().filter(|it| it.note.kind.notebook() == notebook).collect::<Vec<_>>();
    let tables =
        TABLES.map(|(name, kind)| (name, notes::write_table(&kind.notebook().to_string(), &of(kind.notebook()))));
    let exporter = Exporter { id: task.id.clone(), created_at: task.created_at };
    let others = [
        (GOAL, task.spec.clone()),
        (PLAN, task.plan.as_ref().map(|plan| plan.text.clone()).unwrap_or_default()),
        (STATE, state::write(&exporter, &task.state.as_ref().map(|saved| saved.state.clone()).unwrap_or_default())),
        (CANAL, notes::write_list(&of(Notebook::Notes))),
    ];
    others.into_iter().chain(tables).collect()
}

pub fn is_a_part(file: &Path) -> bool {
    [STATE, PLAN, CANAL].into_iter().chain(TABLES.map(|(name, _)| name)).any(|name| lint::name(file) == name)
}

pub fn is_dated(folder: &str) -> bool {
    folder.get(..10).is_some_and(|date| notes::time(date).is_some())
}

/// Adds to the spec what lies beside it.
pub fn read(folder: &Path, spec: NewImport) -> Result<NewImport, Error> {
    let beside: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let text = |name: &str| {
        let text =
            beside.iter().find(|file| lint::name(file) == name).map(|file| files::read_text(file)).transpose()?;
        Ok::<_, Error>(text.unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n"))
    };
    let (state, exported_from) = state::read(&text(STATE)?);
    let mut all = notes::read_list(&text(CANAL)?);
    for (name, kind) in TABLES {
        all.extend(notes::read_table(&text(name)?, kind));
    }
    Ok(NewImport {
        plan: Some(text(PLAN)?).filter(|plan| !plan.trim().is_empty()),
        state,
        exported_from,
        notes: all,
        ..spec
    })
}
