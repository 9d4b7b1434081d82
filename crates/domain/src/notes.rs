//! What a task remembers for whoever works on it next. The state is rewritten, and notes are only ever added.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::{
    facts::Stamp,
    ids::{NoteId, Revision},
    time::Timestamp,
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct State {
    /// What works and what is missing, in Markdown.
    pub text: String,
    /// The next safe action.
    pub next: String,
    /// Where the checkout was.
    pub head: Option<Revision>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SavedState {
    #[serde(flatten)]
    pub state: State,
    pub added: Stamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Note {
    #[serde(default)]
    pub kind: NoteKind,
    pub text: String,
    /// When it was written; now, unless given.
    pub at: Option<Timestamp>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SavedNote {
    pub id: NoteId,
    #[serde(flatten)]
    pub note: Note,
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
pub enum NoteKind {
    Progress,
    /// What was tried, and did not work.
    Failure,
    Decision,
    #[default]
    Fact,
    Lesson,
    /// What a word means here.
    Glossary,
    Trap,
}

/// The four lists in which notes are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
pub enum Notebook {
    Progress,
    Failures,
    Decisions,
    Notes,
}

impl Notebook {
    pub const ALL: [Self; 4] = [Self::Progress, Self::Failures, Self::Decisions, Self::Notes];
}

impl NoteKind {
    pub const ALL: [Self; 7] =
        [Self::Progress, Self::Failure, Self::Decision, Self::Fact, Self::Lesson, Self::Glossary, Self::Trap];

    pub fn notebook(self) -> Notebook {
        match self {
            Self::Progress => Notebook::Progress,
            Self::Failure => Notebook::Failures,
            Self::Decision => Notebook::Decisions,
            Self::Fact | Self::Lesson | Self::Glossary | Self::Trap => Notebook::Notes,
        }
    }

    pub fn says(self, text: impl Into<String>) -> Note {
        Note { kind: self, text: text.into(), at: None }
    }
}
