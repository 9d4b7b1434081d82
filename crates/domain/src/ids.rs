//! Names and numbers that identify things. Each is checked once, when it is read.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

/// Text that is not the kind of name that was asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{given:?} is not {expected}")]
pub struct InvalidId {
    given: String,
    expected: &'static str,
}

impl InvalidId {
    fn new(given: &str, expected: &'static str) -> Self {
        Self { given: crate::words::shorten(given, 80), expected }
    }
}

/// Declares a string that has passed `$check`, which also gives its one spelling.
macro_rules! checked_text {
    ($(#[$doc:meta])* $name:ident, $expected:literal, $check:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = InvalidId;

            fn from_str(text: &str) -> Result<Self, InvalidId> {
                let check: fn(&str) -> Option<String> = $check;
                check(text.trim()).map(Self).ok_or_else(|| InvalidId::new(text, $expected))
            }
        }

        impl TryFrom<String> for $name {
            type Error = InvalidId;

            fn try_from(text: String) -> Result<Self, InvalidId> {
                text.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

/// Declares a whole number that cannot be mixed up with another kind.
macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
        pub struct $name(pub i64);

        impl FromStr for $name {
            type Err = InvalidId;

            fn from_str(text: &str) -> Result<Self, InvalidId> {
                text.parse().map(Self).map_err(|_| InvalidId::new(text, "a whole number"))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

checked_text!(
    /// A project's key, such as `SHOP`.
    ProjectKey,
    "a project key: 2 to 10 letters or digits that start with a letter, such as SHOP",
    |text| {
        let fits = (2..=10).contains(&text.len())
            && text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric());
        fits.then(|| text.to_ascii_uppercase())
    }
);

checked_text!(
    /// The full hash of a git commit.
    Revision,
    "a full git revision of 40 or 64 hexadecimal digits",
    |text| hexadecimal(text, &[40, 64])
);

checked_text!(
    /// A SHA-256 hash in hexadecimal, which names stored bytes.
    Digest,
    "a SHA-256 hash of 64 hexadecimal digits",
    |text| hexadecimal(text, &[64])
);

checked_text!(
    /// The name of a person, agent or runner. Names that differ only in letter case are the same name.
    AccountName,
    "an account name: up to 40 letters, digits, spaces and . _ - @ that start with a letter or digit",
    |text| {
        let fits = text.chars().count() <= 40
            && text.starts_with(char::is_alphanumeric)
            && text.chars().all(|c| c.is_alphanumeric() || " ._-@".contains(c));
        fits.then(|| text.to_owned())
    }
);

checked_text!(
    /// A word that sorts tasks, kept in lower case.
    Label,
    "a label: up to 30 characters, with no comma",
    |text| {
        let fits = (1..=30).contains(&text.chars().count()) && !text.contains(|c: char| c == ',' || c.is_control());
        fits.then(|| text.to_lowercase())
    }
);

numbers! {
    AccountId;
    TokenId;
    InvitationId;
    CheckId;
    FlagId;
    AttachmentId;
    ApprovalId;
    ChangeRequestId;
    RiskId;
    WaiverId;
    ThreadId;
    CommentId;
    NoteId;
    QuestionId;
    OperationId;
    FindingId;
    IncidentId;
    /// A webhook, or a project's git host.
    DestinationId;
    /// One thing in the outbox.
    DispatchId;
    /// A task's loops are counted from 1.
    LoopId;
    /// A check that has begun and has no verdict yet.
    RunningId;
    /// A runner's hold on one job.
    LeaseId;
    /// A task's bundles are counted from 1. A task has another each time that it is Done again.
    BundleNumber;
    /// A place in the server's journal.
    EntryId;
    /// A version of a task's spec, counted from 1.
    SpecVersion;
    /// A version of a task's plan, counted from 1. A task with no plan has version 0.
    PlanVersion;
    /// Counts the writes to a task. Each fact carries the version that added it, which puts facts in order.
    TaskVersion;
}

fn hexadecimal(text: &str, lengths: &[usize]) -> Option<String> {
    (lengths.contains(&text.len()) && text.chars().all(|c| c.is_ascii_hexdigit())).then(|| text.to_ascii_lowercase())
}

impl AccountName {
    /// The spelling by which two names are compared.
    pub fn folded(&self) -> String {
        self.0.to_lowercase()
    }
}

impl Revision {
    /// The first seven digits, as git shows them.
    pub fn short(&self) -> &str {
        &self.0[..7]
    }
}

impl From<[u8; 32]> for Digest {
    fn from(hash: [u8; 32]) -> Self {
        Self(hash.iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

/// A task's id, such as `SHOP-38`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TaskId {
    pub project: ProjectKey,
    pub number: u32,
}

impl FromStr for TaskId {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        text.trim()
            .split_once('-')
            .and_then(|(key, number)| Some(Self { project: key.parse().ok()?, number: number.parse().ok()? }))
            .ok_or_else(|| InvalidId::new(text, "a task id, such as SHOP-38"))
    }
}

impl TryFrom<String> for TaskId {
    type Error = InvalidId;

    fn try_from(text: String) -> Result<Self, InvalidId> {
        text.parse()
    }
}

impl From<TaskId> for String {
    fn from(id: TaskId) -> Self {
        id.to_string()
    }
}

impl ToSchema for TaskId {}

impl PartialSchema for TaskId {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::String).examples(["SHOP-38"]).into()
    }
}

impl fmt::Display for TaskId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.project, self.number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_id_reads_in_any_letter_case() {
        assert_eq!(" shop-38 ".parse::<TaskId>().unwrap().to_string(), "SHOP-38");
    }

    #[test]
    fn a_wrong_id_says_what_was_expected() {
        assert_eq!("SHOP".parse::<TaskId>().unwrap_err().to_string(), r#""SHOP" is not a task id, such as SHOP-38"#);
        assert!("9SHOP".parse::<ProjectKey>().is_err());
        assert!("4be1f0a".parse::<Revision>().is_err());
        assert!("a/b".parse::<AccountName>().is_err());
    }
}
