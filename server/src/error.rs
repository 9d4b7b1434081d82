//! The one error type at the HTTP edge. It logs the inside, and tells the user the next step.

use std::any::Any;

use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
use proofboard_api::{Problem, ProblemCode};
use proofboard_store::Error;

pub const AFTER_AN_OUTAGE: &str = "Nothing that was saved is lost. Try again in a moment.";

pub struct Failure(Error);

impl Failure {
    pub fn new(code: ProblemCode, detail: impl Into<String>) -> Self {
        Problem::new(code, detail).into()
    }

    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self(Error::Internal(cause.to_string()))
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let problem = match self.0 {
            Error::Problem(problem) => problem,
            Error::Repeated { answer } => {
                return ([("content-type", "application/json"), ("idempotent-replayed", "true")], answer)
                    .into_response();
            }
            inside @ (Error::Database(_)
            | Error::Blobs(_)
            | Error::WrongBlobs { .. }
            | Error::Io(_)
            | Error::Internal(_)) => {
                tracing::error!("{inside}");
                match inside.outage() {
                    Some(outage) => Problem::new(ProblemCode::Unavailable, format!("{outage} {AFTER_AN_OUTAGE}")),
                    None => Problem::new(
                        ProblemCode::Internal,
                        "The server could not do that. Try again; its log has the cause.",
                    ),
                }
            }
        };
        let may_pass = matches!(problem.code, ProblemCode::Throttled | ProblemCode::Unavailable);
        let (status, wait) = (problem.code.status(), may_pass.then_some([(header::RETRY_AFTER, "1")]));
        (status, wait, [(header::CONTENT_TYPE, "application/problem+json")], Json(problem)).into_response()
    }
}

pub fn after_panic(_: Box<dyn Any + Send>) -> Response {
    Failure::internal("a request panicked").into_response()
}
