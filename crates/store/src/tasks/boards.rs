//! Boards and lists of cards, for one project or for all that the caller can see.

use proofboard_api::{
    Page, Paging,
    boards::{Board, Card, CardQuery, Column},
};
use proofboard_domain::{accounts::Caller, facts::HoldKind, ids::ProjectKey, stage::Stage};
use sqlx::AnyConnection;

use super::{
    cards::{self, card_columns, card_joins},
    queue,
};
use crate::{
    Result, Store, projects,
    sql::{Statement, sql},
};

macro_rules! is_stale {
    () => {
        "(stale = 1 OR (head IS NOT NULL AND tip NOT IN (head, merge_base)))"
    };
}

/// Selects from the cards that meet `$1` to `$12`, which `Filter::bind` binds. The conditions that an index serves come
/// last, and are spelt out by each statement so that the planner sees them.
macro_rules! select {
    ($columns:expr, $rest:literal) => {
        sql(concat!(
            "SELECT ",
            $columns,
            " FROM cards ",
            card_joins!(),
            " WHERE cards.project IN ",
            visible!(),
            " AND $3 IN ('', cards.project) AND shelved = $4 AND $5 IN ('', hold)
              AND $6 IN ('', owner) AND $7 IN ('', agent) AND $8 IN ('', priority)
              AND ($9 = '' OR task IN (SELECT task FROM labels WHERE label = $9))
              AND ($10 = 0 OR task IN (SELECT task FROM personal_waits WHERE account = $1))
              AND ($12 = 0 OR stalled = 1) AND ($11 = 0 OR ",
            is_stale!(),
            ") ",
            $rest
        ))
    };
}

#[derive(Clone, Copy)]
struct Filter<'a> {
    caller: &'a Caller,
    project: Option<&'a ProjectKey>,
    query: &'a CardQuery,
}

impl Store {
    pub async fn board(&self, caller: &Caller, key: Option<&ProjectKey>, query: CardQuery) -> Result<Board> {
        let db = &mut *self.database.snapshot().await?;
        let filter = Filter { caller, project: key, query: &query };
        let project = match key {
            Some(key) => Some(projects::find(db, key).await?),
            None => None,
        };
        let (all, filtered) =
            (filter.counters(db).await?, if query.has_filter() { Some(filter.counts(db).await?) } else { None });
        let total = |counts: &[(Stage, u32)], stage| counts.iter().find(|it| it.0 == stage).map_or(0, |it| it.1);

        let mut columns = Vec::new();
        for stage in Stage::ALL.iter().copied() {
            let Page { items: cards, next } =
                filter.page(db, Some(stage), Paging { after: None, limit: query.limit }).await?;
            let (total, unfiltered) = (total(filtered.as_ref().unwrap_or(&all), stage), total(&all, stage));
            columns.push(Column { stage, total, unfiltered, cards, next });
        }
        let [stale, stalled, blocked] = filter.of_note(db).await?;
        let labels = sql(concat!(
            "SELECT DISTINCT label FROM labels WHERE $3 IN ('', project) AND project IN ",
            visible!(),
            " ORDER BY label LIMIT 200"
        ));
        let labels = labels.bind_caller(caller).bind_or_empty(key).all(db, |row| row.get("label")).await?;
        Ok(Board { project, columns, needs_me: queue::length(db, caller, key).await?, stale, stalled, blocked, labels })
    }

    pub async fn tasks(&self, caller: &Caller, project: Option<&ProjectKey>, query: CardQuery) -> Result<Page<Card>> {
        let paging = Paging { after: query.after, limit: query.limit };
        Filter { caller, project, query: &query }.page(&mut *self.reader().await?, query.stage, paging).await
    }
}

impl Filter<'_> {
    fn bind(self, statement: Statement) -> Statement {
        let CardQuery { needs_me, stale, stalled, hold, owner, agent, label, priority, .. } = self.query;
        statement
            .bind_caller(self.caller)
            .bind_or_empty(self.project)
            .bind(&hold.is_some_and(HoldKind::is_off_the_board))
            .bind_or_empty(*hold)
            .bind_or_empty(owner.as_ref().map(|name| name.folded()))
            .bind_or_empty(agent.as_ref().map(|name| name.folded()))
            .bind_or_empty(*priority)
            .bind_or_empty(label.as_ref())
            .bind(needs_me)
            .bind(stale)
            .bind(stalled)
    }

    async fn page(self, db: &mut AnyConnection, stage: Option<Stage>, paging: Paging) -> Result<Page<Card>> {
        let (statement, cursor) = match (self.project, stage) {
            (Some(_), Some(_)) => (
                select!(
                    card_columns!(),
                    "AND cards.project = $3 AND cards.stage = $13 AND height < $14 ORDER BY height DESC LIMIT $15"
                ),
                "height",
            ),
            (None, Some(_)) => (
                select!(card_columns!(), "AND cards.stage = $13 AND height < $14 ORDER BY height DESC LIMIT $15"),
                "height",
            ),
            (Some(_), None) => (
                select!(
                    card_columns!(),
                    "AND tasks.project = $3 AND $13 = '' AND tasks.number < $14 ORDER BY tasks.number DESC LIMIT $15"
                ),
                "number",
            ),
            (None, None) => {
                (select!(card_columns!(), "AND $13 = '' AND height < $14 ORDER BY height DESC LIMIT $15"), "height")
            }
        };
        let statement =
            self.bind(statement).bind_or_empty(stage.map(Stage::slug)).bind(&paging.after.unwrap_or(i64::MAX));
        statement.page(db, paging, cursor, cards::read).await
    }

    async fn counts(self, db: &mut AnyConnection) -> Result<Vec<(Stage, u32)>> {
        self.bind(select!("cards.stage, COUNT(*) AS total", "GROUP BY cards.stage"))
            .all(db, |row| Ok((row.get("stage")?, row.get("total")?)))
            .await
    }

    /// The same with no filter, and without reading a card.
    async fn counters(self, db: &mut AnyConnection) -> Result<Vec<(Stage, u32)>> {
        sql(concat!(
            "SELECT stage, CAST(SUM(total) AS BIGINT) AS total
             FROM stage_counts
             WHERE $3 IN ('', project) AND project IN ",
            visible!(),
            " GROUP BY stage"
        ))
        .bind_caller(self.caller)
        .bind_or_empty(self.project)
        .all(db, |row| Ok((row.get("stage")?, row.get("total")?)))
        .await
    }

    /// How many cards are stale, stalled and blocked.
    async fn of_note(self, db: &mut AnyConnection) -> Result<[u32; 3]> {
        sql(concat!(
            "SELECT COUNT(CASE WHEN ",
            is_stale!(),
            " THEN 1 END) AS stale, COUNT(CASE WHEN stalled = 1 THEN 1 END) AS stalled,
                    COUNT(CASE WHEN hold = 'blocked' THEN 1 END) AS blocked
             FROM cards JOIN projects ON key = project
             WHERE (head IS NOT NULL OR stale = 1 OR stalled = 1 OR hold = 'blocked') AND shelved = 0
               AND $3 IN ('', project) AND project IN ",
            visible!()
        ))
        .bind_caller(self.caller)
        .bind_or_empty(self.project)
        .one(db, |row| Ok([row.get("stale")?, row.get("stalled")?, row.get("blocked")?]))
        .await
    }
}
