//! A project's policy as TOML, to be kept in its repository. What a file leaves out is its preset's.

use std::collections::BTreeMap;

use proofboard_domain::{
    checks::EvidenceLevel,
    lint::{Enforcement, Inheritance, Settings, Stack},
    policy::{ApprovalRule, Policy, Preset},
    stage::Stage,
};
use serde::{Deserialize, Serialize};

use crate::specs::Template;

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PolicyFile {
    /// A file with none leaves the project's as it is.
    pub target: Option<String>,
    pub policy: Policy,
    pub lint: Settings,
    pub templates: Vec<Template>,
}

#[derive(Debug, thiserror::Error)]
pub enum PolicyFileError {
    #[error("The policy cannot be read. {}", .0.to_string().trim_end())]
    Malformed(#[from] toml::de::Error),
    #[error("The policy has the key `{0}`, which means nothing here. Check its spelling and its table.")]
    UnknownKey(String),
    #[error("The policy is in format {0}, and this Proofboard reads format {FORMAT}. Use a newer one.")]
    Format(u32),
    #[error("The policy does not start with `format = {FORMAT}`. Export one to start from.")]
    NoFormat,
    #[error("Line {0} of the policy has a space that TOML does not allow, such as a no-break space. Type it again.")]
    OddSpace(usize),
}

impl PolicyFileError {
    fn unreadable(text: &str, error: toml::de::Error) -> Self {
        let index = error.span().and_then(|span| Some(text.get(..span.start)?.matches('\n').count()));
        let is_odd = |index: &usize| {
            text.lines().nth(*index).is_some_and(|line| line.contains(|c: char| c.is_whitespace() && !c.is_ascii()))
        };
        index.filter(is_odd).map_or(Self::Malformed(error), |index| Self::OddSpace(index + 1))
    }
}

#[derive(Deserialize)]
struct Head {
    format: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Written {
    format: Option<u32>,
    target: Option<String>,
    preset: Preset,
    gates: Gates,
    limits: BTreeMap<Stage, u32>,
    inherited: Inheritance,
    lint: Lint,
    templates: Option<Vec<Template>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Gates {
    evidence: Option<EvidenceLevel>,
    needs_plan: Option<bool>,
    needs_probe: Option<bool>,
    quorum: Option<u32>,
    independent_approver: Option<bool>,
    wait_for_tip: Option<bool>,
    wait_for_landing: Option<bool>,
    approvals: Option<Vec<ApprovalRule>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Lint {
    stack: Option<Stack>,
    severities: BTreeMap<String, Enforcement>,
}

impl PolicyFile {
    /// A misspelt key is an error, since ignoring it would leave a gate weaker than its author meant.
    pub fn parse(text: &str) -> Result<Self, PolicyFileError> {
        let unreadable = |error| PolicyFileError::unreadable(text, error);
        // The rest of a newer file may have another shape.
        match toml::from_str::<Head>(text).map_err(unreadable)?.format {
            Some(FORMAT) => {}
            Some(other) => return Err(PolicyFileError::Format(other)),
            None => return Err(PolicyFileError::NoFormat),
        }
        let mut unknown = None;
        let note = |key: serde_ignored::Path| _ = unknown.get_or_insert(key.to_string().replace(".?", ""));
        let Written { target, preset, gates, limits, inherited, lint, templates, .. } =
            serde_ignored::deserialize(toml::Deserializer::parse(text)?, note)?;
        if let Some(key) = unknown {
            return Err(PolicyFileError::UnknownKey(key));
        }
        let usual = Policy::from(preset);
        let policy = Policy {
            preset,
            evidence: gates.evidence.unwrap_or(usual.evidence),
            approvals: gates.approvals.unwrap_or(usual.approvals),
            independent_approver: gates.independent_approver.unwrap_or(usual.independent_approver),
            wait_for_tip: gates.wait_for_tip.unwrap_or(usual.wait_for_tip),
            wait_for_landing: gates.wait_for_landing.unwrap_or(usual.wait_for_landing),
            needs_plan: gates.needs_plan.unwrap_or(usual.needs_plan),
            needs_probe: gates.needs_probe.unwrap_or(usual.needs_probe),
            quorum: gates.quorum.unwrap_or(usual.quorum),
            limits,
        };
        let lint = Settings { severities: lint.severities, stack: lint.stack, inherited };
        Ok(Self { target, policy, lint, templates: templates.unwrap_or_else(Template::built_in) })
    }

    pub fn to_toml(self) -> String {
        let Policy {
            preset,
            evidence,
            approvals,
            independent_approver,
            wait_for_tip,
            wait_for_landing,
            needs_plan,
            needs_probe,
            quorum,
            limits,
        } = self.policy;
        let Settings { severities, stack, inherited } = self.lint;
        let gates = Gates {
            evidence: Some(evidence),
            needs_plan: Some(needs_plan),
            needs_probe: Some(needs_probe),
            quorum: Some(quorum),
            independent_approver: Some(independent_approver),
            wait_for_tip: Some(wait_for_tip),
            wait_for_landing: Some(wait_for_landing),
            approvals: Some(approvals),
        };
        let (templates, lint) =
            (Some(self.templates).filter(|own| *own != Template::built_in()), Lint { stack, severities });
        let written =
            Written { format: Some(FORMAT), target: self.target, preset, gates, limits, inherited, lint, templates };
        toml::to_string_pretty(&written).expect("a policy has only tables, lists and plain values")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &str) -> String {
        PolicyFile::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn a_file_says_only_what_differs_from_its_preset_and_survives_an_export() {
        let text =
            "\u{FEFF}format = 1\r\npreset = \"team\"\r\n[gates]\r\nwait_for_tip = false\r\n[limits]\r\nbuild = 3\r\n";

        let file = PolicyFile::parse(text).unwrap();

        assert_eq!(
            file.policy,
            Policy { wait_for_tip: false, limits: [(Stage::Build, 3)].into(), ..Preset::Team.into() }
        );
        assert_eq!(PolicyFile::parse(&file.clone().to_toml()).unwrap(), file);
    }

    #[test]
    fn a_fault_is_named_rather_than_ignored() {
        assert!(
            fault("format = 1\n[[gates.approvals]]\nto = \"done\"\ncount = 1\npeple = []")
                .contains("`gates.approvals.0.peple`")
        );
        assert!(fault("format = 1\n\npreset = \"tem\"").contains("line 3"));
        assert!(fault("format = 2\npreset = 7").contains("format 2"));
        assert!(fault("format = 1\npreset\u{A0}= \"team\"").starts_with("Line 2 of the policy has a space"));
        assert!(fault("").contains("format = 1"));
    }
}
