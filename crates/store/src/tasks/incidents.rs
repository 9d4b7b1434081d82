//! The failures and questions of a task, noted as they happen so that a person can learn from them.

use proofboard_api::{Page, Paging, history::Event, lessons::Unsorted};
use proofboard_domain::{
    checks::Verdict,
    facts::{Facts, HoldKind, Stamp},
    ids::{IncidentId, ProjectKey, TaskId},
    lessons::{Cause, Incident, IncidentKind, Lesson},
    loops::{GOES_ROUND, Outcome},
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::threads;
use crate::{Result, Store, sql::sql};

impl Store {
    /// Several can have one time, so a page is continued by how many came before it.
    pub async fn unsorted_incidents(&self, project: &ProjectKey, paging: Paging) -> Result<Page<Unsorted>> {
        sql("SELECT *
             FROM (
                 SELECT task, incidents.id, title, kind, body, at, ROW_NUMBER() OVER (ORDER BY at DESC, task, incidents.id) AS place
                 FROM incidents JOIN tasks ON tasks.id = task
                 WHERE incidents.project = $1 AND cause IS NULL
             ) AS unsorted
             WHERE place > $2
             ORDER BY place
             LIMIT $3")
        .bind(project)
        .bind(&paging.after.unwrap_or(0))
        .page(&mut *self.reader().await?, paging, "place", |row| {
            let (task, id, text) = (row.get("task")?, row.get("id")?, words::shorten(&row.get::<String>("body")?, 300));
            Ok(Unsorted { task, title: row.get("title")?, id, kind: row.get("kind")?, text, at: row.get("at")? })
        })
        .await
    }
}

pub(super) async fn record(db: &mut AnyConnection, facts: &Facts, stamp: &Stamp, events: &[Event]) -> Result<()> {
    for (kind, text, likely) in events.iter().filter_map(|event| incident(event, facts, stamp)) {
        let question = facts.questions.last().filter(|_| kind == IncidentKind::Question).map(|question| question.id);
        let text = if text.is_empty() { line_comments(db, &facts.id, stamp).await? } else { text.clone() };
        sql("INSERT INTO incidents (task, id, project, kind, body, question, likely, account, at, task_version)
             VALUES ($1, (SELECT COALESCE(MAX(id), 0) + 1 FROM incidents WHERE task = $1), $2, $3, $4, $5, $6, $7, $8, $9)")
        .bind(&facts.id)
        .bind(&facts.id.project)
        .bind(&kind)
        .bind(&text)
        .bind_optional(question.as_ref())
        .bind(&likely)
        .bind_stamp(stamp)
        .run(db)
        .await?;
    }
    Ok(())
}

fn incident<'a>(event: &'a Event, facts: &Facts, stamp: &Stamp) -> Option<(IncidentKind, &'a String, Cause)> {
    Some(match event {
        // The criteria passed, and a person found it wanting all the same.
        Event::ChangesRequested { comment, .. } => (IncidentKind::Rejected, comment, Cause::MissingChecker),
        Event::SentBack { from, to, reason } if is_rejection(*from, reason, stamp) && !is_turned_down(facts) => {
            let likely = if *to <= Stage::Plan { Cause::SpecGap } else { Cause::MissingChecker };
            (IncidentKind::Rejected, reason, likely)
        }
        Event::LoopEnded { ending } => {
            let mut readings = facts.effort.measured().into_iter().flat_map(|cycle| &cycle.result.readings);
            let is_blind = readings.any(|reading| reading.verdict == Verdict::Unknown);
            let kind = match ending.cause.outcome() {
                Outcome::Stalled => IncidentKind::Stalled,
                Outcome::Limit => IncidentKind::Limit,
                Outcome::Complete | Outcome::Blocked => return None,
            };
            (kind, &ending.reason, if is_blind { Cause::MissingChecker } else { Cause::ModelLimit })
        }
        Event::Held { hold: HoldKind::Cancelled, reason } => (IncidentKind::Cancelled, reason, Cause::SpecGap),
        Event::Asked { question_kind, text } => (IncidentKind::Question, text, (*question_kind).into()),
        _ => return None,
    })
}

/// Changes were requested on the very revision that is on offer.
pub(super) fn is_turned_down(facts: &Facts) -> bool {
    let head = facts.delivery.as_ref().map(|delivery| &delivery.position.head);
    facts.open_change_requests().any(|request| Some(&request.revision) == head)
}

/// A person has turned delivered work down.
pub(super) fn is_rejection(from: Stage, reason: &str, stamp: &Stamp) -> bool {
    from >= Stage::Verify && stamp.by.role.is_person() && reason != GOES_ROUND
}

/// A request for changes may say what it wants only there.
async fn line_comments(db: &mut AnyConnection, id: &TaskId, stamp: &Stamp) -> Result<String> {
    let threads = threads::open(db, id).await?;
    let own = threads.iter().flat_map(|thread| &thread.comments).filter(|comment| comment.added.by.id == stamp.by.id);
    Ok(own.take(10).map(|comment| comment.text.as_str()).collect::<Vec<_>>().join("\n"))
}

/// Oldest first.
pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Incident>> {
    let mut incidents =
        sql("SELECT *, (SELECT body FROM answers WHERE task = $1 AND question = incidents.question) AS answer
                             FROM incidents JOIN actors USING (account)
                             WHERE task = $1
                             ORDER BY id")
        .bind(id)
        .all(db, |row| {
            Ok(Incident {
                id: row.get("id")?,
                kind: row.get("kind")?,
                text: row.get("body")?,
                answer: row.optional("answer")?,
                likely: row.get("likely")?,
                added: row.stamp()?,
                lessons: Vec::new(),
            })
        })
        .await?;
    if !incidents.is_empty() {
        let lessons = sql("SELECT * FROM lessons JOIN actors USING (account) WHERE task = $1 ORDER BY task_version");
        for row in lessons.bind(id).rows(db).await? {
            let (number, cause): (IncidentId, _) = (row.get("incident")?, row.get("cause")?);
            let lesson = Lesson {
                cause,
                remedy: row.json("remedy")?,
                part: row.optional("part")?,
                proposal: row.optional("proposal")?,
                added: row.stamp()?,
            };
            incidents.iter_mut().filter(|it| it.id == number).for_each(|it| it.lessons.push(lesson.clone()));
        }
    }
    Ok(incidents)
}
