//! What an agent asks a person. Every gate is shut until it is answered.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use super::{Facts, Stamp};
use crate::{ids::QuestionId, words};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Question {
    pub id: QuestionId,
    pub kind: QuestionKind,
    pub text: String,
    pub added: Stamp,
    pub answer: Option<Reply>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = QuestionAnswer)]
pub struct Reply {
    pub text: String,
    pub added: Stamp,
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
pub enum QuestionKind {
    Cost,
    Irreversible,
    Credential,
    /// A business decision.
    Business,
    #[default]
    Other,
}

impl QuestionKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Cost => "Cost",
            Self::Irreversible => "Irreversible",
            Self::Credential => "Credential",
            Self::Business => "Business decision",
            Self::Other => "Other",
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} asks: “{}”", self.added.by.name, words::shorten(&self.text, 300))
    }
}

impl Facts {
    pub fn open_questions(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().filter(|question| question.answer.is_none())
    }
}
