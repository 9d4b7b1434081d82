//! An effect on the world outside the repository. Its intent, attempts and receipt are separate steps, and how it
//! stands follows from them.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::Stamp;
use crate::{cards::Tone, ids::OperationId, words};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Operation {
    pub id: OperationId,
    /// The builder's name for the effect. One key is one effect, however often it is run.
    pub key: String,
    pub status: OperationStatus,
    /// Oldest first. The first is an intent.
    pub steps: Vec<OperationEntry>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OperationEntry {
    pub step: OperationStep,
    pub added: Stamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum OperationStep {
    Intended(Intent),
    Approved,
    Declined {
        reason: String,
    },
    /// The command is about to start.
    Attempted,
    /// It ended by itself.
    Answered {
        code: i32,
        /// The end of what it printed.
        output: String,
    },
    /// The lookup says that the effect happened.
    Found {
        receipt: String,
    },
    /// The lookup says that it did not.
    Absent,
    /// The lookup cannot tell.
    Unclear {
        why: String,
    },
    /// A person says whether it happened.
    Settled {
        happened: bool,
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Intent {
    pub command: String,
    pub lookup: String,
    #[serde(default)]
    pub stakes: Stakes,
}

impl Intent {
    pub fn does_the_same(&self, other: &Self) -> bool {
        (&self.command, &self.lookup) == (&other.command, &other.lookup)
    }
}

/// All but a routine operation wait for a person's approval.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Stakes {
    #[default]
    Routine,
    Costly,
    Irreversible,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum OperationStatus {
    /// For a person's approval.
    Waiting,
    Declined,
    /// It may be attempted, and has not been.
    Ready,
    /// It was attempted, and nothing says whether it happened.
    Unknown,
    /// It did not happen, and may be attempted again.
    Failed,
    Confirmed,
}

impl Operation {
    pub fn new(id: OperationId, key: String, steps: Vec<OperationEntry>) -> Self {
        Self { id, key, status: status(&steps), steps }
    }

    /// The latest.
    pub fn intent(&self) -> Option<&Intent> {
        self.intents().next_back()
    }

    pub fn intents(&self) -> impl DoubleEndedIterator<Item = &Intent> {
        self.steps.iter().filter_map(|entry| match &entry.step {
            OperationStep::Intended(intent) => Some(intent),
            _ => None,
        })
    }

    pub fn was_attempted(&self) -> bool {
        self.steps.iter().any(|entry| entry.step == OperationStep::Attempted)
    }

    /// What only a person can do for it now.
    pub fn asks(&self) -> Option<String> {
        let key = words::shorten(&self.key, 80);
        let mut since_the_attempt = self.steps.iter().rev().take_while(|it| it.step != OperationStep::Attempted);
        match self.status {
            OperationStatus::Waiting => {
                Some(format!("The {} operation “{key}” waits for approval.", self.intent()?.stakes))
            }
            OperationStatus::Unknown
                if since_the_attempt
                    .any(|it| matches!(it.step, OperationStep::Unclear { .. } | OperationStep::Absent)) =>
            {
                Some(format!("No lookup can tell whether the operation “{key}” happened."))
            }
            _ => None,
        }
    }
}

/// An approval is for one attempt at the intent before it. A lookup that finds nothing of a command that says it
/// succeeded may lag or look in the wrong place, so that is no leave to repeat it.
fn status(steps: &[OperationEntry]) -> OperationStatus {
    use OperationStatus as Is;
    let (mut leave, mut effect) = (Is::Ready, None);
    let (mut needs_leave, mut says_it_succeeded) = (false, false);
    for entry in steps {
        match &entry.step {
            OperationStep::Intended(intent) if intent.stakes > Stakes::Routine => {
                (leave, needs_leave) = (Is::Waiting, true)
            }
            OperationStep::Intended(_) => {}
            OperationStep::Answered { code, .. } => says_it_succeeded = *code == 0,
            OperationStep::Approved => leave = Is::Ready,
            OperationStep::Declined { .. } => leave = Is::Declined,
            OperationStep::Found { .. } | OperationStep::Settled { happened: true, .. } => return Is::Confirmed,
            OperationStep::Attempted if needs_leave => (leave, effect) = (Is::Waiting, Some(Is::Unknown)),
            OperationStep::Attempted | OperationStep::Unclear { .. } => effect = Some(Is::Unknown),
            OperationStep::Absent if says_it_succeeded => effect = Some(Is::Unknown),
            OperationStep::Absent | OperationStep::Settled { happened: false, .. } => {
                (effect, says_it_succeeded) = (Some(Is::Failed), false)
            }
        }
    }
    effect.filter(|effect| *effect == Is::Unknown || leave == Is::Ready).unwrap_or(leave)
}

impl OperationStatus {
    pub fn tone(self) -> Tone {
        match self {
            Self::Waiting => Tone::Person,
            Self::Ready | Self::Declined => Tone::Idle,
            Self::Unknown => Tone::Wait,
            Self::Failed => Tone::Fail,
            Self::Confirmed => Tone::Pass,
        }
    }
}

impl OperationStep {
    /// What happened, and the text that goes with it.
    pub fn told(&self) -> (String, &str) {
        let (what, text): (&str, &str) = match self {
            Self::Intended(intent) => return (format!("Intent ({})", intent.stakes), &intent.command),
            Self::Answered { code, output } => return (format!("The command exited with {code}"), output),
            Self::Approved => ("Approved", ""),
            Self::Declined { reason } => ("Declined", reason),
            Self::Attempted => ("Attempt", ""),
            Self::Found { receipt } => ("Receipt, read back", receipt),
            Self::Absent => ("The lookup found no effect", ""),
            Self::Unclear { why } => ("The lookup could not tell", why),
            Self::Settled { happened: true, reason } => ("Settled: it happened", reason),
            Self::Settled { happened: false, reason } => ("Settled: it did not happen", reason),
        };
        (what.to_owned(), text)
    }
}
