//! Outgoing webhooks, and what they are sent.

use proofboard_domain::{
    facts::HoldKind,
    ids::{AccountName, DestinationId, EntryId, ProjectKey},
    loops::EndCause,
    stage::Stage,
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, history::Event, tasks::TaskSummary};

endpoints! {
    /// Lists the project's webhooks.
    ListWebhooks: GET "/projects/{project}/webhooks" (ProjectKey, ()) -> Page<Webhook>, needs Administer;
    /// Adds a webhook, which hears of what happens from now on.
    AddWebhook: POST "/projects/{project}/webhooks" (ProjectKey, NewWebhook) -> Webhook, needs Administer;
    /// Removes a webhook, with all that waits for it.
    RemoveWebhook: DELETE "/projects/{project}/webhooks/{webhook}" ((ProjectKey, DestinationId), ()) -> Acknowledged, needs Administer;
    /// Puts a test for the webhook in the outbox.
    TestWebhook: POST "/projects/{project}/webhooks/{webhook}/tests" ((ProjectKey, DestinationId), ()) -> Acknowledged, needs Administer;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Webhook {
    pub id: DestinationId,
    /// Of its URL, the rest of which may be a secret.
    pub host: String,
    pub format: Format,
    pub occasions: Vec<Occasion>,
    /// What its messages are signed with. It is given only when the webhook is added.
    pub secret: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct NewWebhook {
    pub url: String,
    #[serde(default)]
    pub format: Format,
    /// All but `added`, `moved` and `comment`, unless given.
    #[serde(default = "Occasion::usual")]
    pub occasions: Vec<Occasion>,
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
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[schema(as = WebhookFormat)]
pub enum Format {
    /// A `Notification`.
    #[default]
    Json,
    /// `{"text": …}`, as Slack's incoming webhooks take it.
    Slack,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumString,
    VariantArray,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Occasion {
    Review,
    Done,
    Landed,
    Question,
    Stalled,
    Blocked,
    Proposal,
    ChangesRequested,
    Added,
    /// Any move but one on to Review or Done.
    Moved,
    Comment,
}

/// The body of a webhook in the format `json`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Notification {
    /// Null for a test, as are `entry`, `task` and `by`.
    pub occasion: Option<Occasion>,
    /// The journal entry. It puts notifications in order, and tells a repeat.
    pub entry: Option<EntryId>,
    pub at: Timestamp,
    pub project: ProjectKey,
    /// As it is when this is sent.
    pub task: Option<TaskSummary>,
    /// The page of the task or the project.
    pub url: String,
    pub by: Option<AccountName>,
    /// What happened, in plain text.
    pub text: String,
}

impl Occasion {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn usual() -> Vec<Self> {
        Self::ALL.iter().copied().filter(|it| !matches!(it, Self::Added | Self::Moved | Self::Comment)).collect()
    }

    /// With the words that tell of it, after the task's name. `by` made the change.
    pub fn of(event: &Event, by: &str) -> Option<(Self, String)> {
        use EndCause::{Complete, Interrupted, SpecChanged, Stopped, Waiting};
        Some(match event {
            Event::TaskAdded => (Self::Added, format!("{by} added it.")),
            Event::Advanced { gate } if gate.to == Stage::Review => {
                (Self::Review, "It is ready for review.".to_owned())
            }
            Event::Advanced { gate } if gate.to == Stage::Done => (Self::Done, "It is Done.".to_owned()),
            Event::Advanced { gate } => (Self::Moved, format!("It entered {}.", gate.to)),
            Event::Lapsed { gate } => (Self::Moved, format!("Its proof lapsed, so it is back in {}.", gate.from)),
            Event::SentBack { to, reason, .. } => (Self::Moved, format!("{by} sent it back to {to}: {reason}")),
            Event::Landed { head } => (Self::Landed, format!("{} has landed.", head.short())),
            Event::Asked { text, .. } => (Self::Question, format!("{by} asks: {text}")),
            Event::LoopEnded { ending }
                if !matches!(ending.cause, Complete | Waiting | SpecChanged | Stopped | Interrupted) =>
            {
                (Self::Stalled, format!("Its agent has stopped. {}", ending.reason))
            }
            Event::Held { hold: HoldKind::Blocked, reason } => (Self::Blocked, format!("{by} blocked it: {reason}")),
            Event::SpecProposed { spec_version } => (Self::Proposal, format!("{by} proposed spec v{spec_version}.")),
            Event::ChangesRequested { comment, .. } => {
                (Self::ChangesRequested, format!("{by} requested changes. {comment}").trim_end().to_owned())
            }
            Event::Commented { text, .. } => (Self::Comment, format!("{by} wrote: {text}")),
            _ => return None,
        })
    }
}
