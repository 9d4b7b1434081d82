//! Boards and lists of cards, for one project or for all that the caller can see.

use std::collections::BTreeMap;

use proofboard_api::{
    Page, Paging,
    boards::{Board, Card, CardQuery, Column},
    live::BoardUpdate,
};
use proofboard_domain::{
    accounts::Caller,
    facts::HoldKind,
    ids::{ProjectKey, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{
    audiences::{Audiences, OwnQueue},
    cards::{self, SharedCard, card_columns, card_joins},
    facets::{self, Facet},
    tallies::{self, Totals},
};
use crate::{
    Result, Store, Viewer, projects,
    sql::{Statement, is_among, likely, sql},
};

/// The cards of a label with no more than this are fetched and sorted. Those of any other are met on the way down a column.
const RARE_LABEL_TASKS: i64 = 300;

/// Selects from the cards that meet `$1` to `$12`, which `Filter::bind` binds. The conditions that an index serves come
/// last, and are spelt out by each statement so that the planner sees them.
macro_rules! select {
    ($columns:expr, $joins:expr, $rest:literal) => {
        sql(concat!(
            "SELECT ",
            $columns,
            " FROM cards ",
            $joins,
            " WHERE shelved = $4 AND ",
            likely!(
                "($10 = 0 OR ",
                is_among!("cards.audience", "$2"),
                ") AND $5 IN ('', hold) AND $6 IN ('', owner) AND $7 IN ('', agent) AND $8 IN ('', priority)
                 AND ($9 = '' OR EXISTS (SELECT 1 FROM labels WHERE labels.task = cards.task AND label = $9))
                 AND ($12 = 0 OR stalled = 1)
                 AND ($11 = 0 OR stale = 1 OR (
                     head IS NOT NULL AND (SELECT tip FROM projects WHERE key = cards.project) NOT IN (head, merge_base)
                 ))
                 AND ($3 <> '' OR ",
                is_among!("cards.project", "$1"),
                ")"
            ),
            " ",
            $rest
        ))
    };
}

/// All that a board's cards depend on. Callers with equal views can share one reading.
#[derive(Debug, Clone, PartialEq)]
pub struct BoardView {
    /// None for the board of all projects.
    project: Option<ProjectKey>,
    projects: Vec<ProjectKey>,
    query: CardQuery,
    /// Only for the filter `needs_me`.
    viewer: Option<Viewer>,
}

/// A board before it is known who looks at it.
#[derive(Debug, Clone, PartialEq)]
pub struct SharedBoard {
    /// With no cards.
    frame: Board,
    columns: Vec<Vec<SharedCard>>,
}

struct Filter<'a> {
    view: &'a BoardView,
    needed: OwnQueue,
    has_rare_label: bool,
}

impl Store {
    pub async fn board(&self, caller: &Caller, project: Option<&ProjectKey>, query: CardQuery) -> Result<Board> {
        let db = &mut *match query.has_filter() {
            true => self.database.snapshot().await?,
            false => self.database.snapshot_with_kept_plans().await?,
        };
        let (viewer, audiences) = (Viewer::of(db, caller).await?, Audiences::now(db).await?);
        let shared = BoardView::new(&viewer, project, query).read(db, &audiences).await?;
        Ok(draw(shared.frame, shared.columns, &audiences.naming(&viewer)))
    }

    pub async fn tasks(&self, caller: &Caller, project: Option<&ProjectKey>, query: CardQuery) -> Result<Page<Card>> {
        let db = &mut *self.database.snapshot().await?;
        let (viewer, audiences) = (Viewer::of(db, caller).await?, Audiences::now(db).await?);
        let (stage, paging) = (query.stage, Paging { after: query.after, limit: query.limit });
        let (view, own) = (BoardView::new(&viewer, project, query), audiences.naming(&viewer));
        let Page { items, next } = view.filter(db, &audiences).await?.page(db, stage, paging).await?;
        Ok(Page { items: items.into_iter().map(|card| card.seen_with(&own)).collect(), next })
    }
}

impl BoardView {
    /// The viewer must have been admitted to the project, if one is named.
    pub fn new(viewer: &Viewer, project: Option<&ProjectKey>, query: CardQuery) -> Self {
        Self {
            project: project.cloned(),
            projects: project.map_or_else(|| viewer.roles.keys().cloned().collect(), |key| vec![key.clone()]),
            viewer: query.needs_me.then(|| viewer.clone()),
            query: CardQuery { stage: None, after: None, ..query },
        }
    }

    /// Reading it may then go through many cards.
    pub fn has_filter(&self) -> bool {
        self.query.has_filter()
    }

    pub(crate) async fn read(&self, db: &mut AnyConnection, audiences: &Audiences) -> Result<SharedBoard> {
        let project = match &self.project {
            Some(key) => Some(projects::find(db, key).await?),
            None => None,
        };
        let Totals { columns: all, stale, stalled, blocked, labels } = tallies::totals(db, &self.projects).await?;
        let filter = self.filter(db, audiences).await?;
        let filtered = if self.has_filter() { filter.counts(db).await? } else { all.clone() };

        let mut frame = Board { project, columns: Vec::new(), needs_me: 0, stale, stalled, blocked, labels };
        let mut columns = Vec::new();
        for stage in Stage::ALL.iter().copied() {
            let [total, unfiltered] = [&filtered, &all].map(|counts| counts.get(&stage).copied().unwrap_or(0));
            let Page { items, next } = match total == 0 && self.has_filter() {
                true => Page::default(),
                false => filter.page(db, Some(stage), Paging { after: None, limit: self.query.limit }).await?,
            };
            frame.columns.push(Column { stage, total, unfiltered, cards: Vec::new(), next });
            columns.push(items);
        }
        Ok(SharedBoard { frame, columns })
    }

    async fn filter(&self, db: &mut AnyConnection, audiences: &Audiences) -> Result<Filter<'_>> {
        let needed = self.viewer.as_ref().map(|viewer| audiences.naming(viewer)).unwrap_or_default();
        let Some(label) = &self.query.label else { return Ok(Filter { view: self, needed, has_rare_label: false }) };
        let one_more = sql("SELECT task FROM labels WHERE label = $1 ORDER BY task LIMIT 1 OFFSET $2");
        let has_rare_label = one_more.bind(label).bind(&RARE_LABEL_TASKS).rows(db).await?.is_empty();
        Ok(Filter { view: self, needed, has_rare_label })
    }
}

impl SharedBoard {
    /// For someone with this queue, who saw `last` with the queue that they had then. None if they would see no change.
    pub fn update(&self, last: Option<(&Self, &OwnQueue)>, queue: &OwnQueue) -> Option<BoardUpdate> {
        let mut known: BTreeMap<&TaskId, (&Card, bool)> = BTreeMap::new();
        if let Some((last, then)) = last {
            known.extend(last.columns.iter().flatten().map(|it| (&it.card.id, (&it.card, it.is_in(then)))));
        }
        let is_news = |it: &&SharedCard| known.get(&it.card.id) != Some(&(&it.card, it.is_in(queue)));
        let changed = self.columns.iter().map(|cards| cards.iter().filter(is_news).cloned().collect());
        let update = BoardUpdate { board: draw(self.frame.clone(), changed.collect(), queue), order: self.order() };
        let is_same = |(last, then): (&Self, _)| {
            last.order() == update.order && draw(last.frame.clone(), Vec::new(), then) == update.board
        };
        (!last.is_some_and(is_same)).then_some(update)
    }

    fn order(&self) -> Vec<Vec<TaskId>> {
        self.columns.iter().map(|cards| cards.iter().map(|it| it.card.id.clone()).collect()).collect()
    }
}

fn draw(mut frame: Board, columns: Vec<Vec<SharedCard>>, queue: &OwnQueue) -> Board {
    frame.needs_me = queue.length(frame.project.as_ref().map(|project| &project.key));
    for (column, cards) in frame.columns.iter_mut().zip(columns) {
        column.cards = cards.into_iter().map(|card| card.seen_with(queue)).collect();
    }
    frame
}

impl Filter<'_> {
    fn bind(&self, statement: Statement) -> Statement {
        let CardQuery { needs_me, stale, stalled, hold, owner, agent, label, priority, .. } = &self.view.query;
        statement
            .bind_words(&self.view.projects)
            .bind_words(self.needed.audiences().map(|(id, _)| id))
            .bind_or_empty(self.view.project.as_ref())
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

    async fn page(&self, db: &mut AnyConnection, stage: Option<Stage>, paging: Paging) -> Result<Page<SharedCard>> {
        macro_rules! cards {
            ($rest:literal) => {
                select!(card_columns!(), card_joins!(), $rest)
            };
        }
        // In the first two, `|| ''` and `+ 0` keep the planners from starting anywhere but at the label.
        let (statement, cursor) = match (&self.view.project, stage) {
            (Some(_), None) if self.has_rare_label => (
                cards!(
                    "AND cards.task IN (SELECT task FROM labels WHERE label = $9)
                     AND cards.project || '' = $3 AND $13 = '' AND tasks.number + 0 < $14
                     ORDER BY tasks.number + 0 DESC LIMIT $15"
                ),
                "number",
            ),
            _ if self.has_rare_label => (
                cards!(
                    "AND cards.task IN (SELECT task FROM labels WHERE label = $9)
                     AND $3 IN ('', cards.project || '') AND $13 IN ('', cards.stage || '') AND height + 0 < $14
                     ORDER BY height + 0 DESC LIMIT $15"
                ),
                "height",
            ),
            (Some(_), Some(_)) => (
                cards!("AND cards.project = $3 AND cards.stage = $13 AND height < $14 ORDER BY height DESC LIMIT $15"),
                "height",
            ),
            (None, Some(_)) => {
                (cards!("AND cards.stage = $13 AND height < $14 ORDER BY height DESC LIMIT $15"), "height")
            }
            (Some(_), None) => (
                cards!(
                    "AND tasks.project = $3 AND $13 = '' AND tasks.number < $14 ORDER BY tasks.number DESC LIMIT $15"
                ),
                "number",
            ),
            (None, None) => (cards!("AND $13 = '' AND height < $14 ORDER BY height DESC LIMIT $15"), "height"),
        };
        let statement =
            self.bind(statement).bind_or_empty(stage.map(Stage::slug)).bind(&paging.after.unwrap_or(i64::MAX));
        statement.page(db, paging, cursor, cards::read).await
    }

    async fn counts(&self, db: &mut AnyConnection) -> Result<BTreeMap<Stage, u32>> {
        if let Some(tallied) = self.as_facets() {
            return facets::counts(db, &tallied).await;
        }
        let counts = match self.view.project {
            Some(_) => select!("stage, COUNT(*) AS total", "", "AND project = $3 GROUP BY stage"),
            None => select!("stage, COUNT(*) AS total", "", "GROUP BY stage"),
        };
        Ok(self.bind(counts).all(db, |row| Ok((row.get("stage")?, row.get("total")?))).await?.into_iter().collect())
    }

    /// None if no tally has its counts: it has several filters, depends on the tip, or asks for cards off the board.
    fn as_facets(&self) -> Option<Vec<(&ProjectKey, Facet<'_>)>> {
        let CardQuery { needs_me, stale, stalled, hold, owner, agent, label, priority, .. } = &self.view.query;
        let asked = [
            stalled.then_some(Facet::Stalled),
            hold.map(Facet::Hold),
            owner.as_ref().map(Facet::Owner),
            agent.as_ref().map(Facet::Agent),
            label.as_ref().map(Facet::Label),
            priority.map(Facet::Priority),
        ];
        let projects = self.view.projects.iter();
        match (needs_me, Vec::from_iter(asked.into_iter().flatten()).as_slice()) {
            _ if *stale || hold.is_some_and(HoldKind::is_off_the_board) => None,
            (true, []) => Some(
                projects
                    .flat_map(|key| self.needed.audiences_in(key).map(move |id| (key, Facet::Audience(id))))
                    .collect(),
            ),
            (false, [only]) => Some(projects.map(|key| (key, *only)).collect()),
            _ => None,
        }
    }
}
