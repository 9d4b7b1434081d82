//! The change that a lesson makes, and how it goes into a spec or a template.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    lint::{self, Inheritance},
    spec::Spec,
    words,
};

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
