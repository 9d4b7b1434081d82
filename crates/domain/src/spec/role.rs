//! What a part of a spec is for, told by its heading or label.

use super::vocabulary::{Phrases, Words, headings as named};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// Under the title, before any section.
    #[default]
    Intro,
    Outcome,
    Criteria,
    /// How to test. Its commands are criteria, and its prose is advice.
    Verification,
    Setup,
    Constraints,
    Forbidden,
    OutOfScope,
    Stop,
    Budget,
    /// Background, logs and examples, which ask for nothing.
    Notes,
    Other,
}

/// Each role with its names, and the most words that a heading may have for one name in it to decide.
static NAMES: [(Role, &Phrases, usize); 13] = [
    (Role::OutOfScope, &named::OUT_OF_SCOPE, 8),
    (Role::Stop, &named::STOP, 6),
    (Role::Stop, &named::STOP_ONLY_ALONE, 0),
    (Role::Criteria, &named::CRITERIA, 9),
    (Role::Criteria, &named::CRITERIA_ONLY_ALONE, 0),
    (Role::Forbidden, &named::FORBIDDEN, 6),
    (Role::Constraints, &named::CONSTRAINTS, 4),
    (Role::Budget, &named::BUDGET, 0),
    (Role::Setup, &named::SETUP, 0),
    (Role::Notes, &named::NOTES, 4),
    (Role::Verification, &named::VERIFICATION, 4),
    (Role::Outcome, &named::OUTCOME, 4),
    (Role::Outcome, &named::OUTCOME_ONLY_ALONE, 0),
];

impl Role {
    /// The role whose name this is.
    pub(super) fn named(name: &Words) -> Option<Self> {
        NAMES.iter().find(|(_, names, _)| name.is(names)).map(|(role, ..)| *role)
    }

    /// The role that a heading such as "Validation and acceptance" suggests.
    fn suggested_by(heading: &Words) -> Option<Self> {
        let fits = |(_, names, most): &&(Self, &Phrases, usize)| heading.count() <= *most && heading.has(names);
        Self::named(heading).or_else(|| NAMES.iter().find(fits).map(|(role, ..)| *role))
    }

    /// What a name means within this role. Among criteria, "Rollback" or "Error logs" only groups some of them.
    pub(super) fn of_part_named(self, name: &Words) -> Option<Self> {
        match self {
            Self::Criteria => {
                Self::named(name).filter(|role| *role != Self::Notes || name.is(&named::NOTES_ON_CRITERIA))
            }
            _ => Self::suggested_by(name),
        }
    }

    /// The role of a part that stands within this one and, by its name, has the role `own`.
    pub(super) fn narrowed(self, own: Option<Self>) -> Self {
        match (self, own) {
            (Self::Notes, Some(Self::Verification | Self::Outcome | Self::Setup))
            | (Self::Criteria, Some(Self::Verification | Self::Outcome))
            | (Self::OutOfScope | Self::Stop, Some(Self::Verification)) => self,
            (_, Some(own)) => own,
            (Self::Intro | Self::Outcome, None) => Self::Other,
            (_, None) => self,
        }
    }

    /// Whether a criterion that is plainly put as one counts here.
    pub(super) fn may_hold_criteria(self) -> bool {
        !matches!(self, Self::Notes | Self::Setup | Self::OutOfScope | Self::Stop | Self::Budget)
    }

    pub fn holds_criteria(self) -> bool {
        matches!(self, Self::Criteria | Self::Verification)
    }
}

/// A heading without its number and its remark: `3. Success criteria (mandatory)` as "success criteria".
pub(super) fn name(heading: &str) -> Words {
    let unnumbered = heading.split_once('、').filter(|(number, _)| number.len() <= 6).map_or(heading, |(_, rest)| rest);
    let text = unnumbered.trim_start_matches(|c: char| !c.is_alphabetic());
    Words::of(text.split(['(', '（']).next().unwrap_or(text))
}
