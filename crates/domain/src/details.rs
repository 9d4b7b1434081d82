//! Whose a task is, and how it is sorted. No gate reads any of it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::{accounts::Actor, ids::Label};

pub const MOST_LABELS: usize = 10;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Details {
    /// The person who answers for it.
    pub owner: Option<Actor>,
    /// The agent that is meant to build it.
    pub agent: Option<Actor>,
    /// In alphabetical order.
    pub labels: Vec<Label>,
    pub priority: Priority,
    /// How long it should take to build, in seconds.
    pub estimate_seconds: Option<u64>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Priority {
    Urgent,
    High,
    #[default]
    Normal,
    Low,
}

impl Priority {
    pub const ALL: [Self; 4] = [Self::Urgent, Self::High, Self::Normal, Self::Low];
}
