//! What the checks do not show, in the builder's own words.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use super::{Reasoned, Stamp};
use crate::ids::RiskId;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Risk {
    pub id: RiskId,
    pub kind: RiskKind,
    pub text: String,
    pub added: Stamp,
    /// Why it no longer holds.
    pub closed: Option<Reasoned>,
}

impl Risk {
    pub fn last_change(&self) -> &Stamp {
        self.closed.as_ref().map_or(&self.added, |closed| &closed.added)
    }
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
#[strum(serialize_all = "lowercase")]
pub enum RiskKind {
    /// Something that may go wrong.
    #[default]
    Risk,
    /// Something that the work is known not to do.
    Limit,
    /// A choice that a person has yet to make.
    Decision,
}

impl RiskKind {
    pub const ALL: [Self; 3] = [Self::Risk, Self::Limit, Self::Decision];

    pub fn title(self) -> &'static str {
        match self {
            Self::Risk => "Risk",
            Self::Limit => "Limit",
            Self::Decision => "Pending decision",
        }
    }
}
