//! What went wrong in a task, why, and what was changed so that the next run goes better.

mod remedy;

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};
use utoipa::ToSchema;

pub use self::remedy::Remedy;
use crate::{
    facts::{QuestionKind, Stamp},
    ids::{IncidentId, SpecVersion, TaskId},
    words,
};

/// A run that was rejected, stalled or cancelled, or a question that an agent had to ask.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Incident {
    pub id: IncidentId,
    pub kind: IncidentKind,
    /// The comment, the reason or the question.
    pub text: String,
    /// A question's, once it has one.
    pub answer: Option<String>,
    /// What the facts point to. It counts for nothing until a person chooses it.
    pub likely: Cause,
    pub added: Stamp,
    /// Oldest first. The last one's cause holds.
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum IncidentKind {
    /// A person requested changes, or sent the work back.
    Rejected,
    Stalled,
    /// A loop used its budget up.
    Limit,
    Cancelled,
    Question,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString, strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[schema(as = IncidentCause)]
pub enum Cause {
    SpecGap,
    MissingChecker,
    ModelLimit,
    WhatIsDone,
    WhatIsTrue,
    WhatWouldYouDo,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Lesson {
    pub cause: Cause,
    /// Null if the incident was only sorted.
    pub remedy: Option<Remedy>,
    /// The part that a split added.
    pub part: Option<TaskId>,
    /// The spec version that a criterion made, if that did not bind at once.
    pub proposal: Option<SpecVersion>,
    pub added: Stamp,
}

impl Incident {
    pub fn cause(&self) -> Option<Cause> {
        self.lessons.last().map(|lesson| lesson.cause)
    }
}

/// As a brief tells it.
impl fmt::Display for Incident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.cause().map(|cause| format!(" ({})", cause.title().to_lowercase())).unwrap_or_default();
        write!(f, "{}{cause}: {}", self.kind.title(), words::shorten(&self.text, 1000))?;
        self.answer.iter().try_for_each(|answer| write!(f, "\nAnswer: {}", words::shorten(answer, 1000)))?;
        let remedies = self.lessons.iter().filter_map(|lesson| Some((lesson.told()?, lesson.remedy.as_ref()?)));
        remedies.into_iter().try_for_each(|(told, remedy)| write!(f, "\n{told}: {}", remedy.text()))
    }
}

impl Lesson {
    /// What became of it.
    pub fn told(&self) -> Option<String> {
        Some(match self.remedy.as_ref()? {
            Remedy::Criterion { .. } => match self.proposal {
                Some(version) => format!("Proposed as a criterion, in spec v{version}"),
                None => "Made a criterion".to_owned(),
            },
            Remedy::ProjectCriterion { .. } => "Made a criterion of every task".to_owned(),
            Remedy::Template { name, .. } => format!("Added to the template {name}"),
            Remedy::Rule { .. } => "Made a standing rule".to_owned(),
            Remedy::Split { .. } => format!("Split off as {}", self.part.as_ref()?),
        })
    }
}

impl IncidentKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn title(self) -> &'static str {
        match self {
            Self::Rejected => "Rejected",
            Self::Stalled => "Stalled",
            Self::Limit => "At a limit",
            Self::Cancelled => "Cancelled",
            Self::Question => "Question",
        }
    }

    pub fn causes(self) -> [Cause; 3] {
        match self {
            Self::Question => [Cause::WhatIsDone, Cause::WhatIsTrue, Cause::WhatWouldYouDo],
            _ => [Cause::SpecGap, Cause::MissingChecker, Cause::ModelLimit],
        }
    }
}

impl Cause {
    pub fn title(self) -> &'static str {
        match self {
            Self::SpecGap => "Spec gap",
            Self::MissingChecker => "Missing checker",
            Self::ModelLimit => "Model limit",
            Self::WhatIsDone => "What is done",
            Self::WhatIsTrue => "What is true",
            Self::WhatWouldYouDo => "What would you do",
        }
    }

    /// What it means, and what usually mends it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::SpecGap => "The spec did not say it. Say it in a criterion, or in the template for the next spec.",
            Self::MissingChecker => "The spec said it, and nothing checked it. Add a criterion that would have failed.",
            Self::ModelLimit => "The spec and its checks were right, and the task was too much at once. Split it.",
            Self::WhatIsDone => "The agent could not tell when to stop. A criterion tells it.",
            Self::WhatIsTrue => "The agent lacked a fact. A standing rule gives it to every agent.",
            Self::WhatWouldYouDo => "The agent needed your judgement. A standing rule says how you decide.",
        }
    }
}

impl From<QuestionKind> for Cause {
    fn from(kind: QuestionKind) -> Self {
        match kind {
            QuestionKind::Cost | QuestionKind::Irreversible | QuestionKind::Business => Self::WhatWouldYouDo,
            QuestionKind::Credential => Self::WhatIsTrue,
            QuestionKind::Other => Self::WhatIsDone,
        }
    }
}
