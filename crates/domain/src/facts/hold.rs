//! What stops a task where it is. Every gate is shut for as long as it lasts.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use super::Stamp;
use crate::words;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Hold {
    pub kind: HoldKind,
    pub reason: String,
    pub added: Stamp,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString, strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum HoldKind {
    /// It waits for something outside, and work on it may go on.
    Blocked,
    /// It will not be done.
    Cancelled,
    /// It is put away.
    Archived,
}

impl HoldKind {
    /// Such a task takes no work either.
    pub fn is_off_the_board(self) -> bool {
        self != Self::Blocked
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Blocked => "Blocked",
            Self::Cancelled => "Cancelled",
            Self::Archived => "Archived",
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Blocked => "Block",
            Self::Cancelled => "Cancel",
            Self::Archived => "Archive",
        }
    }

    /// The verb that ends it.
    pub fn undoing(self) -> &'static str {
        match self {
            Self::Blocked => "Unblock",
            Self::Cancelled => "Reopen",
            Self::Archived => "Restore",
        }
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} it", self.added.by.name, self.kind)?;
        match self.reason.as_str() {
            "" => write!(f, "."),
            reason => write!(f, " (“{}”).", words::shorten(reason, 200)),
        }
    }
}
