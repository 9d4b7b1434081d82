//! Counters of a project's cards, so that a board costs the same however many there are.

use std::collections::{BTreeMap, BTreeSet};

use proofboard_domain::{
    cards::Face,
    details::Details,
    facts::HoldKind,
    ids::{Label, ProjectKey},
    stage::Stage,
};
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;

use super::facets;
use crate::{
    Result,
    dialect::sql_over_list,
    sql::{is_among, sql},
};

const MOST_LABELS: usize = 200;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum TallyKind {
    /// Named for its stage.
    Column,
    Label,
    Audience,
    Blocked,
    Stalled,
    /// Wherever the project's tip is.
    Stale,
    /// Stale unless the project's tip is its head or its base.
    Delivered,
    /// Of those, the ones for which the named revision is.
    LevelWith,
    /// Named for a stage and something to filter by, as in `review label refunds`.
    Facet,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Tally(pub TallyKind, pub String);

/// Those that a card is counted in. `column` is none for one that is off the board.
pub(crate) fn of_card(
    column: Option<Stage>,
    details: &Details,
    face: &Face,
    audience: Option<&String>,
) -> BTreeSet<Tally> {
    use TallyKind::*;
    let mut all: BTreeSet<_> = details.labels.iter().map(|label| Tally(Label, label.to_string())).collect();
    all.extend(audience.map(|id| Tally(Audience, id.clone())));
    let Some(stage) = column else { return all };
    let position = face.position.as_ref().filter(|_| stage != Stage::Done && !face.stale);
    let traits = [
        (Blocked, face.held_as() == Some(HoldKind::Blocked)),
        (Stalled, face.stalled),
        (Stale, face.stale),
        (Delivered, position.is_some()),
    ];
    all.insert(Tally(Column, stage.slug()));
    all.extend(facets::Facet::of_card(details, face, audience).map(|each| each.tally(stage)));
    all.extend(traits.into_iter().filter(|(_, has)| *has).map(|(kind, _)| Tally(kind, String::new())));
    all.extend(
        position.into_iter().flat_map(|it| [&it.head, &it.merge_base]).map(|it| Tally(LevelWith, it.to_string())),
    );
    all
}

/// Only under the journal's lock, or two writes could each wait for a row that the other has.
pub(crate) async fn add(db: &mut AnyConnection, changes: &[(&ProjectKey, &Tally, i64)]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    // Without a WHERE, SQLite would read ON as the start of a join's condition.
    let add = sql_over_list!(
        db,
        "INSERT INTO tallies (project, kind, name, total)
         SELECT value ->> 0, value -> 1 ->> 0, value -> 1 ->> 1, CAST(value ->> 2 AS BIGINT) FROM list WHERE TRUE
         ON CONFLICT (project, kind, name) DO UPDATE SET total = tallies.total + excluded.total
         RETURNING project, kind, name, total"
    );
    for row in add.bind_json(&changes).rows(db).await? {
        if row.get::<i64>("total")? == 0 {
            let (project, kind, name): (ProjectKey, TallyKind, String) =
                (row.get("project")?, row.get("kind")?, row.get("name")?);
            let delete = sql("DELETE FROM tallies WHERE project = $1 AND kind = $2 AND name = $3");
            delete.bind(&project).bind(&kind).bind(&name).run(db).await?;
        }
    }
    Ok(())
}

/// The tallies of some projects, added up.
#[derive(Default)]
pub(crate) struct Totals {
    pub columns: BTreeMap<Stage, u32>,
    pub stale: u32,
    pub stalled: u32,
    pub blocked: u32,
    pub labels: Vec<Label>,
}

pub(crate) async fn totals(db: &mut AnyConnection, projects: &[ProjectKey]) -> Result<Totals> {
    let rows = sql(concat!(
        "WITH shown AS (SELECT key, tip FROM projects WHERE ",
        is_among!("key", "$1"),
        ")
         SELECT kind, name, total FROM tallies
         WHERE project IN (SELECT key FROM shown) AND kind IN ('column', 'label', 'blocked', 'stalled', 'stale')
         UNION ALL
         SELECT kind, name, total FROM tallies
         WHERE project IN (SELECT key FROM shown WHERE tip IS NOT NULL) AND kind = 'delivered'
         UNION ALL
         SELECT 'level-with', '', COALESCE((
             SELECT total FROM tallies WHERE project = key AND kind = 'level-with' AND name = tip
         ), 0)
         FROM shown"
    ));
    let (mut totals, mut labels, mut level) = (Totals::default(), BTreeSet::new(), 0);
    for row in rows.bind_words(projects).rows(db).await? {
        let total = row.get::<i64>("total")?.max(0) as u32;
        match row.get("kind")? {
            TallyKind::Column => *totals.columns.entry(row.get("name")?).or_default() += total,
            TallyKind::Label => drop(labels.insert(row.get("name")?)),
            TallyKind::Blocked => totals.blocked += total,
            TallyKind::Stalled => totals.stalled += total,
            TallyKind::Stale | TallyKind::Delivered => totals.stale += total,
            TallyKind::LevelWith => level += total,
            TallyKind::Audience | TallyKind::Facet => {}
        }
    }
    let (stale, labels) = (totals.stale.saturating_sub(level), labels.into_iter().take(MOST_LABELS).collect());
    Ok(Totals { stale, labels, ..totals })
}

/// For each tally that differs from the cards, what it lacks. Both must be read in one transaction.
pub(crate) async fn errors(db: &mut AnyConnection) -> Result<BTreeMap<(ProjectKey, Tally), i64>> {
    let mut errors = BTreeMap::new();
    for row in sql("SELECT project, tallied, COUNT(*) AS total FROM cards GROUP BY project, tallied").rows(db).await? {
        for tally in row.json::<Vec<Tally>>("tallied").unwrap_or_default() {
            *errors.entry((row.get("project")?, tally)).or_default() += row.get::<i64>("total")?;
        }
    }
    for row in sql("SELECT * FROM tallies").rows(db).await? {
        let tally = Tally(row.get("kind")?, row.get("name")?);
        *errors.entry((row.get("project")?, tally)).or_default() -= row.get::<i64>("total")?;
    }
    errors.retain(|_, error| *error != 0);
    Ok(errors)
}
