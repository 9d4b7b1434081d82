//! What a card on the board can be found by. Each facet is tallied by column, so that filtering by one counts no cards.

use std::collections::BTreeMap;

use proofboard_domain::{
    cards::Face,
    details::{Details, Priority},
    facts::HoldKind,
    ids::{AccountName, Label, ProjectKey},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{
    cards::agent_of,
    tallies::{Tally, TallyKind},
};
use crate::{Result, dialect::sql_over_list};

#[derive(Debug, Clone, Copy)]
pub(super) enum Facet<'a> {
    Audience(&'a str),
    Owner(&'a AccountName),
    Agent(&'a AccountName),
    Label(&'a Label),
    Priority(Priority),
    Hold(HoldKind),
    Stalled,
}

impl<'a> Facet<'a> {
    pub fn of_card(details: &'a Details, face: &'a Face, audience: Option<&'a String>) -> impl Iterator<Item = Self> {
        let single = [
            audience.map(|id| Self::Audience(id)),
            details.owner.as_ref().map(|owner| Self::Owner(&owner.name)),
            agent_of(details, face).map(|agent| Self::Agent(&agent.name)),
            Some(Self::Priority(details.priority)),
            face.held_as().map(Self::Hold),
            face.stalled.then_some(Self::Stalled),
        ];
        single.into_iter().flatten().chain(details.labels.iter().map(Self::Label))
    }

    pub fn tally(self, stage: Stage) -> Tally {
        let name = match self {
            Self::Audience(id) => format!("audience {id}"),
            Self::Owner(name) => format!("owner {}", name.folded()),
            Self::Agent(name) => format!("agent {}", name.folded()),
            Self::Label(label) => format!("label {label}"),
            Self::Priority(priority) => format!("priority {priority}"),
            Self::Hold(kind) => format!("hold {kind}"),
            Self::Stalled => "stalled".to_owned(),
        };
        Tally(TallyKind::Facet, format!("{} {name}", stage.slug()))
    }
}

/// How many cards of each column have one of these facets. No card may have two of them.
pub(super) async fn counts(
    db: &mut AnyConnection,
    facets: &[(&ProjectKey, Facet<'_>)],
) -> Result<BTreeMap<Stage, u32>> {
    let mut wanted = Vec::new();
    for stage in Stage::ALL.iter().copied() {
        wanted.extend(facets.iter().map(|(project, each)| (stage.slug(), project, each.tally(stage).1)));
    }
    let counts = sql_over_list!(
        db,
        "SELECT value ->> 0 AS stage, CAST(SUM(COALESCE((
             SELECT total FROM tallies WHERE project = value ->> 1 AND kind = 'facet' AND name = value ->> 2
         ), 0)) AS BIGINT) AS total
         FROM list
         GROUP BY 1"
    );
    let counts = counts.bind_json(&wanted).all(db, |row| Ok((row.get("stage")?, row.get::<i64>("total")?))).await?;
    Ok(counts.into_iter().map(|(stage, total)| (stage, total.max(0) as u32)).collect())
}
