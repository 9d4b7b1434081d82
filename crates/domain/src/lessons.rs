//! What went wrong in a task, why, and what was changed so that the next run goes better.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};
use utoipa::ToSchema;

use crate::{
    facts::{QuestionKind, Stamp},
    ids::{IncidentId, SpecVersion, TaskId},
    lint::{self, Inheritance},
    spec::Spec,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString)]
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Remedy {
    /// Adds it to the task's spec. A text that is not `COMMAND` → EXPECTATION becomes a manual check.
    Criterion { text: String },
    /// The same for every task that is handed off from now on.
    ProjectCriterion { text: String },
    /// Adds it to a template: as a criterion if it is one, else as a constraint.
    Template { name: String, text: String },
    /// Every brief of the project lists it.
    Rule { text: String },
    /// Adds a part, with this as its outcome.
    Split { text: String },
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

impl Remedy {
    pub fn text(&self) -> &str {
        match self {
            Self::Criterion { text }
            | Self::ProjectCriterion { text }
            | Self::Template { text, .. }
            | Self::Rule { text }
            | Self::Split { text } => text,
        }
    }

    pub fn text_mut(&mut self) -> &mut String {
        match self {
            Self::Criterion { text }
            | Self::ProjectCriterion { text }
            | Self::Template { text, .. }
            | Self::Rule { text }
            | Self::Split { text } => text,
        }
    }

    /// A lesson is one item of a list wherever it goes.
    pub fn line(&self) -> String {
        self.text().split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The error says why a text that is written as a criterion would prove nothing.
    pub fn criterion(&self) -> Result<String, String> {
        let line = self.line_for_a_spec()?;
        let criterion = if self.is_criterion() { line } else { format!("manual: {line}") };
        match (Inheritance { criteria: vec![criterion.clone()], ..Inheritance::default() }).fault() {
            Some(fault) => Err(format!("{fault} Add one criterion at a time, or start prose with “manual:”.")),
            None => Ok(criterion),
        }
    }

    /// None if the spec has that criterion already.
    pub fn add_to_spec(&self, spec: &str) -> Result<Option<String>, String> {
        let texts = |spec: &str| Vec::from_iter(Spec::parse(spec).contract.criteria.into_iter().map(|it| it.text));
        let new = lint::adding_criterion(spec, &self.criterion()?).apply(spec);
        let (before, after) = (texts(spec), texts(&new));
        if after.len() != before.len() + 1 || !before.iter().all(|text| after.contains(text)) {
            return Err("With that text the spec's criteria would be read otherwise. Add it in the editor.".to_owned());
        }
        Ok(after.iter().any(|text| !before.contains(text)).then_some(new))
    }

    pub fn add_to_template(&self, template: &str) -> Result<String, String> {
        let line = self.line_for_a_spec()?;
        Ok(match self.is_criterion() {
            true => self.add_to_spec(template)?.unwrap_or_else(|| template.to_owned()),
            false if template.lines().any(|known| known.strip_prefix("- ") == Some(&line)) => template.to_owned(),
            false => lint::adding_constraint(template, &line).apply(template),
        })
    }

    /// A draft, whose criteria are for a person to write. Its title is the first sentence.
    pub fn spec_of_part(&self) -> String {
        let line = self.line();
        let end = line.match_indices(". ").find(|(at, _)| line[at + 2..].starts_with(char::is_uppercase));
        let title = line[..end.map_or(line.len(), |(at, _)| at)].trim_end_matches('.');
        format!("# {}\n\n## Outcome\n{line}\n", words::shorten(title, 80))
    }

    fn line_for_a_spec(&self) -> Result<String, String> {
        let line = self.line();
        match line.split('`').step_by(2).any(|prose| prose.contains("<!--")) {
            true => Err("In a spec, <!-- would hide what follows it. Put it between backticks.".to_owned()),
            false => Ok(line),
        }
    }

    fn is_criterion(&self) -> bool {
        let line = self.line().to_lowercase();
        let has_arrow = |after: &str| ["→", "->", "=>"].iter().any(|arrow| after.trim_start().starts_with(arrow));
        line.starts_with("manual:") || line.split('`').skip(2).any(has_arrow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::templates::TEMPLATES;

    fn lesson(text: &str) -> Remedy {
        Remedy::Criterion { text: text.to_owned() }
    }

    #[test]
    fn prose_becomes_a_manual_check_even_if_it_names_a_command() {
        for text in ["Round half up.\n\n## Stop\nAlways.", "Never run `make deploy` here", "- use `cart_total`"] {
            let criterion = lesson(text).criterion().unwrap();

            let spec = Spec::parse(&lint::adding_criterion("# A\n", &criterion).apply("# A\n"));
            assert_eq!(spec.contract.criteria.iter().map(|it| &it.command).collect::<Vec<_>>(), [&None], "{text}");
        }
    }

    #[test]
    fn a_criterion_is_kept_as_written_unless_it_cannot_fail() {
        let good = "regression `bash tests/run.sh tax` → 0 failures";

        assert_eq!(lesson(good).criterion().unwrap(), good);
        assert!(lesson("`true` → passes").criterion().unwrap_err().contains("cannot fail"));
    }

    #[test]
    fn a_spec_gains_just_the_one_criterion_and_only_once() {
        let spec = lesson("Be `<!--` kind").add_to_spec(TEMPLATES[0].text).unwrap().unwrap();

        assert_eq!(lesson("Be `<!--` kind").add_to_spec(&spec), Ok(None));
        assert!(lesson("Escape <!-- too").add_to_spec(&spec).unwrap_err().contains("backticks"));
        assert!(
            lesson("Take e.g. empty files. Then big ones.").spec_of_part().starts_with("# Take e.g. empty files\n")
        );
    }

    #[test]
    fn a_template_takes_a_criterion_as_one_and_prose_as_a_constraint() {
        let added = |text| lesson(text).add_to_template(TEMPLATES[0].text).unwrap();

        assert!(added("dependencies").contains("- No new dependencies.\n- dependencies\n"));
        assert!(added("limit `make size` → < 90").contains("→ passes\n4. limit `make size` → < 90\n"));
    }
}
