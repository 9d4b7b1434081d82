//! Adds a project's measures up into tables.

mod flow;
mod incidents;
mod reviews;
mod times;
mod tokens;
pub(crate) mod totals;

use proofboard_api::insights::Period;
use proofboard_domain::{
    ids::ProjectKey,
    insights::{Column, Insights, Row, Table, Topic, Unit},
    time::{DAY_MS, Timestamp},
};
use sqlx::AnyConnection;

use crate::{Error, Result, Store};

/// What a row of `measures` counts: its `name`, and its `amount`.
#[derive(Debug, Clone, Copy, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Measure {
    /// A stage: 1 for a card that came, and -1 for one that left.
    Flow,
    /// A stage, and milliseconds.
    Stay,
    /// A kind of wait, and milliseconds.
    Wait,
    /// A level, and 1 if the first review approved.
    ReviewByLevel,
    /// The same by a place in `SIZES`.
    ReviewBySize,
    /// The same by the builder's name.
    ReviewByAgent,
    /// A requirement's code.
    Refusal,
    Interruption,
    /// A stage, and tokens.
    Tokens,
}

struct Reader<'a> {
    db: &'a mut AnyConnection,
    project: &'a ProjectKey,
    from: Timestamp,
    to: Timestamp,
}

/// The rows of one measure and name.
struct Total {
    name: String,
    count: f64,
    sum: f64,
    most: f64,
}

impl Store {
    pub async fn insights(&self, project: &ProjectKey, period: Period, topics: &[Topic]) -> Result<Insights> {
        if !(1..=Period::MOST_DAYS).contains(&period.days()) {
            return Err(Error::invalid(format!("Look back 1 to {} days.", Period::MOST_DAYS)));
        }
        let (db, to) = (&mut *self.database.snapshot().await?, crate::now());
        let mut reader = Reader { db, project, from: Timestamp(to.0 - i64::from(period.days()) * DAY_MS), to };
        let mut tables = Vec::new();
        for topic in topics {
            tables.push(reader.table(*topic).await?);
        }
        Ok(Insights { from: reader.from, to, tables })
    }
}

impl Reader<'_> {
    async fn table(&mut self, topic: Topic) -> Result<Table> {
        let (columns, rows, headline) = match topic {
            Topic::Flow => self.flow().await?,
            Topic::TimeInStage => times::in_stages(self.totals(Measure::Stay).await?),
            Topic::Waiting => times::waiting(self.totals(Measure::Wait).await?),
            Topic::FirstReviewByLevel => reviews::by_level(self.totals(Measure::ReviewByLevel).await?),
            Topic::FirstReviewBySize => reviews::by_size(self.totals(Measure::ReviewBySize).await?),
            Topic::FirstReviewByAgent => reviews::by_agent(self.totals(Measure::ReviewByAgent).await?),
            Topic::Refusals => reviews::refusals(self.totals(Measure::Refusal).await?),
            Topic::Failures => self.incidents(false).await?,
            Topic::Questions => self.incidents(true).await?,
            Topic::Interruptions => counted(self.totals(Measure::Interruption).await?, |name| name.to_owned()),
            Topic::TokensByStage => tokens::by_stage(self.totals(Measure::Tokens).await?),
            Topic::TokensByTask => self.tokens_by_task().await?,
        };
        Ok(Table { topic, headline: headline.filter(|_| !rows.is_empty()), columns, rows })
    }
}

/// A table's columns, rows and headline.
type Figures = (Vec<Column>, Vec<Row>, Option<String>);

fn counted(totals: Vec<Total>, label: impl Fn(&str) -> String) -> Figures {
    let rows = totals.iter().map(|total| Row { label: label(&total.name), values: vec![total.count] });
    (vec![drawn("Times", Unit::Count)], rows.collect(), None)
}

fn drawn(title: impl ToString, unit: Unit) -> Column {
    Column { title: title.to_string(), unit, drawn: true }
}

fn listed(title: &str, unit: Unit) -> Column {
    Column { drawn: false, ..drawn(title, unit) }
}

/// To one decimal place.
fn percent(part: f64, whole: f64) -> f64 {
    (1000.0 * part / whole.max(1.0)).round() / 10.0
}
