//! Search over titles, specs and comments. It ranks a bounded set, so a common word costs no more than a rare one.

mod words;

use std::collections::BTreeSet;

use proofboard_api::{
    Page,
    search::{Found, TaskSearch},
};
use proofboard_domain::{
    accounts::Caller,
    ids::{EntryId, TaskId},
    words::shorten,
};
use sqlx::AnyConnection;

use crate::{OwnQueue, Result, Store, Viewer, lists::cards, sql::sql, tasks::texts};

const RANKED: u32 = 200;
const PAGE: usize = 20;
const MOST_SOUGHT: usize = 20;
/// Different words of one task. PostgreSQL indexes no more than 1 MB of them.
const MOST_INDEXED: usize = 5000;

impl Store {
    pub async fn search(&self, caller: &Caller, query: TaskSearch) -> Result<Page<Found>> {
        let sought: Vec<String> = words::of(&shorten(&query.text, 500)).into_iter().take(MOST_SOUGHT).collect();
        if sought.is_empty() {
            return Ok(Page::default());
        }
        let db = &mut *self.reader().await?;
        let matching = self.database.matching(caller, &sought).bind_or_empty(query.project.as_ref()).bind(&RANKED);
        let in_title = |title: String| words::found_in(&title, &sought) == sought.len();
        // Each with whether its title says why it was found.
        let mut tasks: Vec<(TaskId, bool)> =
            matching.all(db, |row| Ok((row.get("task")?, in_title(row.get("title")?)))).await?;
        tasks.sort_by_key(|(_, is_plain)| !is_plain);
        let viewer = Viewer::of(db, caller).await?;
        if let Ok(id) = query.text.parse::<TaskId>()
            && query.project.as_ref().is_none_or(|key| *key == id.project)
            && viewer.roles.contains_key(&id.project)
            && cards::find(db, &id).await?.is_some()
        {
            tasks = vec![(id, true)];
        }

        let (start, own) = (query.after.unwrap_or(0).max(0) as usize, OwnQueue::of(db, &viewer).await?);
        let next = (start.saturating_add(PAGE) < tasks.len()).then(|| (start + PAGE) as i64);
        let mut items = Vec::new();
        for (id, is_plain) in tasks.into_iter().skip(start).take(PAGE) {
            let excerpt = if is_plain { String::new() } else { excerpt(&texts::of(db, &id).await?, &sought) };
            items.extend(cards::find(db, &id).await?.map(|card| Found { card: card.seen_with(&own), excerpt }));
        }
        Ok(Page { items, next })
    }
}

pub(crate) async fn index(db: &mut AnyConnection, task: &TaskId, entry: EntryId) -> Result<()> {
    let (texts, mut indexed) = (texts::of(db, task).await?, BTreeSet::new());
    for word in [task.to_string()].iter().chain(&texts).flat_map(|text| words::of(text)) {
        if indexed.len() < MOST_INDEXED {
            indexed.insert(word);
        }
    }
    sql("DELETE FROM search_texts WHERE task = $1").bind(task).run(db).await?;
    sql("INSERT INTO search_texts (id, task, project, words) VALUES ($1, $2, $3, $4)")
        .bind(&entry)
        .bind(task)
        .bind(&task.project)
        .bind(&Vec::from_iter(indexed).join(" "))
        .run(db)
        .await
        .map(drop)
}

/// The first line with the most of the words, from shortly before the first of them.
fn excerpt(texts: &[String], sought: &[String]) -> String {
    let lines = texts.iter().flat_map(|text| text.lines()).rev().map(|line| (words::found_in(line, sought), line));
    let Some((1.., line)) = lines.max_by_key(|(found, _)| *found) else { return String::new() };
    let pieces: Vec<&str> = line.split_whitespace().collect();
    let start = pieces.iter().position(|piece| words::found_in(piece, sought) > 0).unwrap_or(0).saturating_sub(6);
    shorten(&format!("{}{}", if start > 0 { "…" } else { "" }, pieces[start..].join(" ")), 160)
}
