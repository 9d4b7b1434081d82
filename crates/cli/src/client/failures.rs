//! Reads a server's reply, and turns each way in which a call can fail into a message with a next step.

use proofboard_api::{Problem, ProblemCode};
use serde::de::DeserializeOwned;
use ureq::http::StatusCode;

use crate::Error;

pub type Reply = Result<(StatusCode, Vec<u8>), ureq::Error>;

/// Whether trying again could help: the connection dropped, or the server is busy or restarting behind a proxy.
pub fn may_pass(reply: &Reply) -> bool {
    match reply {
        Ok((status, _)) => matches!(status.as_u16(), 429 | 502..=504),
        Err(error) => matches!(error, ureq::Error::Io(_) | ureq::Error::ConnectionFailed | ureq::Error::Timeout(_)),
    }
}

pub fn understand<T: DeserializeOwned>(url: &str, reply: Reply) -> Result<T, Error> {
    let unreachable = |detail| Error::refused(ProblemCode::Unreachable, detail);
    let (status, body) = reply.map_err(|error| {
        let cause = error.to_string();
        let cause = cause.trim_start_matches("io: ");
        unreachable(format!(
            "The server at {url} cannot be reached: {cause}. Check that it runs, and that the URL is right."
        ))
    })?;
    if status.is_success() {
        return serde_json::from_slice(&body).map_err(|error| {
            unreachable(format!(
                "The answer from {url} cannot be read: {error}. Check that it is a Proofboard server of this version."
            ))
        });
    }
    match serde_json::from_slice::<Problem>(&body) {
        Ok(problem) if problem.code == ProblemCode::Unauthenticated => Err(Error::refused(
            problem.code,
            format!(
                "{url} does not accept the token. {} \
                 Then run `proofboard login {url}` or set PROOFBOARD_TOKEN, which wins over a login.",
                problem.detail
            ),
        )),
        Ok(problem) => Err(problem.into()),
        Err(_) => Err(unreachable(format!(
            "{url} answered “{status}”, and not as Proofboard does. Check the URL, and any proxy in front of the server."
        ))),
    }
}
