//! How a project's work goes, as tables. Pages draw them, and the CLI and CSV files give the same figures.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use utoipa::ToSchema;

use crate::{time::Timestamp, words};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Insights {
    pub from: Timestamp,
    pub to: Timestamp,
    /// One for each topic.
    pub tables: Vec<Table>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Flow,
    TimeInStage,
    Waiting,
    FirstReviewByLevel,
    FirstReviewBySize,
    FirstReviewByAgent,
    Refusals,
    Failures,
    Questions,
    Interruptions,
    TokensByStage,
    TokensByTask,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = InsightTable)]
pub struct Table {
    pub topic: Topic,
    /// What the rows come to, in a sentence.
    pub headline: Option<String>,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = InsightColumn)]
pub struct Column {
    pub title: String,
    pub unit: Unit,
    /// The chart shows it. Several are stacked.
    pub drawn: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = InsightRow)]
pub struct Row {
    pub label: String,
    /// One for each column.
    pub values: Vec<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = InsightUnit)]
pub enum Unit {
    Count,
    Seconds,
    Percent,
}

/// How large a delivery is, by the lines that it adds and removes.
pub const SIZES: [(u32, &str); 4] =
    [(0, "Up to 50 lines"), (51, "51 to 200 lines"), (201, "201 to 1,000 lines"), (1001, "Over 1,000 lines")];

impl Topic {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn title(self) -> &'static str {
        match self {
            Self::Flow => "Flow through the stages",
            Self::TimeInStage => "Time in each stage",
            Self::Waiting => "Time waiting for people",
            Self::FirstReviewByLevel => "Approved at first review, by spec level",
            Self::FirstReviewBySize => "Approved at first review, by task size",
            Self::FirstReviewByAgent => "Approved at first review, by agent",
            Self::Refusals => "Requirements that refuse most",
            Self::Failures => "Failures by kind",
            Self::Questions => "Questions by kind",
            Self::Interruptions => "Interruptions by kind",
            Self::TokensByStage => "Tokens by stage",
            Self::TokensByTask => "Tokens by task",
        }
    }

    /// What a row is.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Flow => "Time (UTC)",
            Self::TimeInStage | Self::TokensByStage => "Stage",
            Self::Waiting => "Waiting for",
            Self::FirstReviewByLevel => "Spec level",
            Self::FirstReviewBySize => "Size",
            Self::FirstReviewByAgent => "Agent",
            Self::Refusals => "Requirement",
            Self::Failures | Self::Questions | Self::Interruptions => "Kind",
            Self::TokensByTask => "Task",
        }
    }

    /// What is counted.
    pub fn method(self) -> &'static str {
        match self {
            Self::Flow => "The cards in each column at each time, in UTC.",
            Self::TimeInStage => "The bars show the mean time until a task left the stage.",
            Self::Waiting => "The bars show the mean time until a task left the review queue.",
            Self::FirstReviewByLevel | Self::FirstReviewBySize | Self::FirstReviewByAgent => {
                "Tasks whose first reviewed revision was approved, and not turned down."
            }
            Self::Refusals => "Requirements that failed or turned a move down, once for each task and revision.",
            Self::Failures => "Runs that were rejected, stalled or cancelled, as people have sorted them.",
            Self::Questions => "What agents had to ask, as people have sorted it.",
            Self::Interruptions => "Questions, blocks, and loops that were broken off.",
            Self::TokensByStage => {
                "From loops and attached logs, without cache reads. Verify and Review are verification."
            }
            Self::TokensByTask => "Of the tasks that used any in this period, the 20 that have used most in all.",
        }
    }
}

impl Table {
    /// What a row's bar stands for.
    pub fn drawn<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a Column, f64)> {
        self.columns.iter().zip(row.values.iter().copied()).filter(|(column, _)| column.drawn)
    }
}

impl Unit {
    pub fn figure(self, value: f64) -> String {
        match self {
            Self::Count => words::rounded(value as u64),
            Self::Seconds if value < 0.95 => format!("{:.0} ms", value * 1000.0),
            Self::Seconds if value < 9.95 => format!("{value:.1} s"),
            Self::Seconds if value >= 172_800.0 => format!("{:.1} days", value / 86_400.0),
            Self::Seconds => words::duration(value.round() as u64),
            Self::Percent => format!("{value:.0}%"),
        }
    }
}

/// With its unit, as a file of bare numbers needs it.
impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit {
            Unit::Count => f.write_str(&self.title),
            Unit::Seconds => write!(f, "{} (seconds)", self.title),
            Unit::Percent => write!(f, "{} (%)", self.title),
        }
    }
}
