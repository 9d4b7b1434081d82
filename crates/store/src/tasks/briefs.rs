//! Gathers a task's brief.

use proofboard_api::{Paging, notes::NotesQuery};
use proofboard_domain::{briefs::Brief, ids::TaskId, notes::Notebook};

use super::{comments, facts, incidents, notes, plans, specs, threads};
use crate::{Result, Store, spec_settings, sql::sql};

/// The state says where the work stands, so only the end of the way there is of use.
const MOST_PROGRESS: u32 = 10;

impl Store {
    pub async fn brief(&self, id: &TaskId) -> Result<Brief> {
        let db = &mut *self.database.snapshot().await?;
        let task = super::find(db, id).await?;
        let facts = facts::load(db, &task).await?;
        let mut brief = Brief::of(&facts, notes::state(db, id).await?, &threads::open(db, id).await?);
        brief.spec = specs::find(db, id, facts.spec.version()).await?.text;
        brief.plan = plans::latest(db, id).await?.map(|plan| plan.text);
        brief.rules = spec_settings::lint(db, &id.project).await?.inherited.rules;

        let by_people = comments::latest(db, id).await?.into_iter().filter(|it| it.added.by.role.is_person());
        brief.review.extend(by_people.map(|comment| format!("{}: {}", comment.added.by.name, comment.text)));
        // Whoever may read a part need not be able to read its parent in another project.
        let parent = facts.parent.as_ref().filter(|parent| parent.project == id.project);
        let inherited = match parent {
            Some(parent) => incidents::all(db, parent).await?,
            None => Vec::new(),
        };
        brief.learn(&incidents::all(db, id).await?, parent.map(|parent| (parent, &inherited[..])));
        for notebook in Notebook::ALL {
            let limit = if notebook == Notebook::Progress { MOST_PROGRESS } else { Paging::MOST };
            let latest = notes::page(db, id, NotesQuery { notebook: Some(notebook), after: None, limit: Some(limit) });
            brief.notes.extend(latest.await?.items.into_iter().rev().map(|saved| saved.note));
        }
        let count = sql("SELECT COUNT(*) AS total FROM notes WHERE task = $1").bind(id);
        brief.older_notes = count.one(db, |row| row.get::<u64>("total")).await? - brief.notes.len() as u64;
        Ok(brief)
    }
}
