//! The one shape of an error: problem+json (RFC 9457).

use proofboard_domain::gates::Requirement;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    pub code: ProblemCode,
    pub status: u16,
    pub title: String,
    /// What happened, and what to do.
    pub detail: String,
    /// For a refused move, the requirements that are unmet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmet: Vec<Requirement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemCode {
    Invalid,
    Unauthenticated,
    Forbidden,
    NotFound,
    /// An admin erased it.
    Erased,
    MethodNotAllowed,
    /// Something changed since the caller last looked.
    Conflict,
    /// The task is not in a state that allows it.
    Refused,
    GateShut,
    TooLarge,
    /// Too many wrong passwords, requests or open streams.
    Throttled,
    Internal,
    /// The database or the blob store is away, or the disk is full. Try again later.
    Unavailable,
    /// Made by a client that got no answer.
    Unreachable,
}

impl ProblemCode {
    /// The server gave no answer, or has lost its database, its blobs or its disk for now. A write may have been done.
    pub fn is_away(self) -> bool {
        matches!(self, Self::Unavailable | Self::Unreachable)
    }

    pub fn status(self) -> http::StatusCode {
        use http::StatusCode as Status;
        match self {
            Self::Invalid => Status::BAD_REQUEST,
            Self::Unauthenticated => Status::UNAUTHORIZED,
            Self::Forbidden => Status::FORBIDDEN,
            Self::NotFound => Status::NOT_FOUND,
            Self::Erased => Status::GONE,
            Self::MethodNotAllowed => Status::METHOD_NOT_ALLOWED,
            Self::Conflict | Self::Refused | Self::GateShut => Status::CONFLICT,
            Self::TooLarge => Status::PAYLOAD_TOO_LARGE,
            Self::Throttled => Status::TOO_MANY_REQUESTS,
            Self::Internal => Status::INTERNAL_SERVER_ERROR,
            Self::Unavailable | Self::Unreachable => Status::SERVICE_UNAVAILABLE,
        }
    }
}

impl Problem {
    pub fn new(code: ProblemCode, detail: impl Into<String>) -> Self {
        let status = code.status();
        let title = status.canonical_reason().unwrap_or_default().to_owned();
        Self { code, status: status.as_u16(), title, detail: detail.into(), unmet: Vec::new() }
    }
}
