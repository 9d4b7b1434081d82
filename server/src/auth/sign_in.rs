//! Signing in and out. These are plain forms, so they work before hydration.

use axum::{
    Form, Router,
    extract::{Request, State},
    middleware::{self, Next},
    response::{Redirect, Response},
    routing::{get, post},
};
use proofboard_app::{SignInNotice, SignInQuery};
use proofboard_store::{SignIn, Store};
use serde::Deserialize;
use tower_sessions::Session;

use super::{joining, origin, sessions};
use crate::{Server, error::Failure, pages};

pub fn router(Server { store, settings, .. }: Server) -> Router {
    let from_our_pages = move |request: Request, next: Next| {
        let allowed = origin::check(request.method(), request.headers(), settings.public_url.as_ref());
        async move {
            allowed?;
            Ok::<_, Failure>(next.run(request).await)
        }
    };
    Router::new()
        .route("/login", get(page).post(sign_in))
        .route("/setup", get(joining::setup_page).post(joining::set_up))
        .route("/join", get(joining::invitation_page).post(joining::accept))
        .route("/logout", post(sign_out))
        .route_layer(middleware::from_fn(from_our_pages))
        .with_state(store)
}

#[derive(Deserialize)]
struct Credentials {
    name: String,
    password: String,
    next: Option<String>,
}

/// These pages read nothing, so they get no API to read from.
pub(super) async fn page(request: Request) -> Result<Response, Failure> {
    pages::render(Router::new(), request).await
}

async fn sign_in(State(store): State<Store>, session: Session, form: Form<Credentials>) -> Result<Redirect, Failure> {
    let Credentials { name, password, next } = form.0;
    let refusal = |notice| Ok(to_login(Some(notice), Some(name.clone()), next.clone()));
    let account = match store.sign_in(&name, password).await? {
        SignIn::As(account) => account,
        SignIn::Throttled => return refusal(SignInNotice::Throttled),
        SignIn::Wrong if store.needs_setup().await? => return refusal(SignInNotice::NoAccountYet),
        SignIn::Wrong => return refusal(SignInNotice::WrongPassword),
    };
    sessions::start(&session, account).await?;
    Ok(Redirect::to(next.as_deref().filter(|next| is_on_this_site(next)).unwrap_or("/")))
}

async fn sign_out(session: Session) -> Result<Redirect, Failure> {
    session.flush().await.map_err(sessions::failure)?;
    Ok(to_login(None, None, None))
}

pub(super) fn to_login(notice: Option<SignInNotice>, name: Option<String>, next: Option<String>) -> Redirect {
    redirect("/login", &SignInQuery { notice, name, next: next.filter(|next| next != "/"), ..SignInQuery::default() })
}

pub(super) fn redirect(path: &str, query: &SignInQuery) -> Redirect {
    let query = serde_urlencoded::to_string(query).unwrap_or_default();
    Redirect::to(format!("{path}?{query}").trim_end_matches('?'))
}

/// Browsers read `//host` and `/\host` as another site, and drop tabs and line ends before they look.
fn is_on_this_site(next: &str) -> bool {
    next.starts_with('/') && !next[1..].starts_with(['/', '\\']) && next.bytes().all(|byte| byte.is_ascii_graphic())
}
