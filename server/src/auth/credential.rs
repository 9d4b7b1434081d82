//! What a caller showed, kept by an answer that lasts so long that it has to ask again whether that still holds.

use axum::http::{HeaderMap, HeaderValue, header};
use proofboard_domain::accounts::Caller;
use proofboard_store::{Error, Result, Store};
use tower_sessions::Session;

pub struct Credential {
    token: Option<String>,
    session: Option<String>,
}

impl Credential {
    pub fn of(headers: &HeaderMap, session: Option<&Session>) -> Self {
        let token = headers.get(header::AUTHORIZATION).and_then(bearer).map(str::to_owned);
        Self { token, session: session.and_then(Session::id).map(|id| id.to_string()) }
    }

    pub async fn caller(&self, store: &Store) -> Result<Option<Caller>> {
        match (&self.token, &self.session) {
            (Some(token), _) => match store.token_caller(token).await {
                Err(Error::Problem(_)) => Ok(None),
                other => other.map(Some),
            },
            (None, Some(session)) => match store.session(session).await? {
                Some((account, _)) => store.signed_in_caller(account).await,
                None => Ok(None),
            },
            (None, None) => Ok(None),
        }
    }
}

pub(super) fn bearer(authorization: &HeaderValue) -> Option<&str> {
    let (scheme, secret) = authorization.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(secret.trim())
}
