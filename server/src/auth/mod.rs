//! Finds out who is calling. Past `require_caller`, every request carries a `Caller`.

mod credential;
mod joining;
mod origin;
mod sessions;
mod sign_in;

use axum::{
    extract::{Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
pub use credential::Credential;
use proofboard_api::ProblemCode;
use proofboard_app::SignInNotice;
use proofboard_domain::accounts::Caller;
use proofboard_store::Store;
pub use sessions::layer as sessions;
pub use sign_in::router;
use tower_sessions::Session;

use crate::{Server, error::Failure};

pub async fn require_caller(
    State(Server { store, settings, limits, .. }): State<Server>,
    session: Session,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let caller = match request.headers().get(header::AUTHORIZATION) {
        Some(authorization) => Some(by_token(&store, authorization).await?),
        None => {
            origin::check(request.method(), request.headers(), settings.public_url.as_ref())?;
            sessions::caller(&store, &session).await?
        }
    };
    let Some(caller) = caller else {
        if request.uri().path().starts_with("/api/") || request.uri().path() == "/metrics" {
            let detail = match request.headers().contains_key(header::REFERER) {
                true => "You are no longer signed in.",
                false => "This needs a token, sent as `Authorization: Bearer TOKEN`, or the sign-in cookie.",
            };
            return Err(Failure::new(ProblemCode::Unauthenticated, detail));
        }
        let notice = store.needs_setup().await?.then_some(SignInNotice::NoAccountYet);
        return Ok(sign_in::to_login(notice, None, Some(request.uri().to_string())).into_response());
    };
    tracing::Span::current().record("account", caller.account.name.as_str());
    limits.admit(caller.account.id)?;
    request.extensions_mut().insert(caller);
    Ok(next.run(request).await)
}

async fn by_token(store: &Store, authorization: &HeaderValue) -> Result<Caller, Failure> {
    let malformed = || Failure::new(ProblemCode::Unauthenticated, "The Authorization header must be `Bearer TOKEN`.");
    Ok(store.token_caller(credential::bearer(authorization).ok_or_else(malformed)?).await?)
}
