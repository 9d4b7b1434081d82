//! Signing in and out, and making the first account. These are plain forms, so they work before hydration.

use axum::{
    Form, Router,
    extract::{Query, Request, State},
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use proofboard_api::ProblemCode;
use proofboard_app::{SignInNotice, SignInQuery};
use proofboard_store::{Error, Store};
use serde::Deserialize;
use tower_sessions::Session;

use super::{origin, sessions};
use crate::{error::Failure, pages};

pub fn router(store: Store) -> Router {
    Router::new()
        .route("/login", get(page).post(sign_in))
        .route("/setup", get(setup_page).post(set_up))
        .route("/logout", post(sign_out))
        .route_layer(middleware::from_fn(async |request: Request, next: Next| {
            origin::check(request.method(), request.headers())?;
            Ok::<_, Failure>(next.run(request).await)
        }))
        .with_state(store)
}

#[derive(Deserialize)]
struct Credentials {
    name: String,
    password: String,
    next: Option<String>,
    secret: Option<String>,
}

/// These pages read nothing, so they get no API to read from.
async fn page(request: Request) -> Result<Response, Failure> {
    pages::render(Router::new(), request).await
}

async fn sign_in(State(store): State<Store>, session: Session, form: Form<Credentials>) -> Result<Redirect, Failure> {
    let Credentials { name, password, next, .. } = form.0;
    let Some(account) = store.check_password(&name, password).await? else {
        let notice = if store.needs_setup().await? { SignInNotice::NoAccountYet } else { SignInNotice::WrongPassword };
        return Ok(to_login(Some(notice), Some(name), next));
    };
    sessions::start(&session, account).await?;
    Ok(Redirect::to(next.as_deref().filter(|next| is_on_this_site(next)).unwrap_or("/")))
}

async fn sign_out(session: Session) -> Result<Redirect, Failure> {
    session.flush().await.map_err(Failure::internal)?;
    Ok(to_login(None, None, None))
}

async fn setup_page(
    State(store): State<Store>,
    Query(query): Query<SignInQuery>,
    request: Request,
) -> Result<Response, Failure> {
    if store.is_setup_secret(&query.secret.unwrap_or_default()).await? {
        page(request).await
    } else {
        Ok(to_login(Some(SignInNotice::LinkSpent), None, None).into_response())
    }
}

async fn set_up(State(store): State<Store>, session: Session, form: Form<Credentials>) -> Result<Redirect, Failure> {
    let Credentials { name, password, secret, .. } = form.0;
    let again = |notice| {
        let query = SignInQuery { notice: Some(notice), name: Some(name.clone()), secret: secret.clone(), next: None };
        Ok(redirect("/setup", &query))
    };
    let Ok(account_name) = name.parse() else { return again(SignInNotice::BadName) };
    match store.add_first_account(secret.as_deref().unwrap_or_default(), account_name, password).await {
        Ok(account) => sessions::start(&session, account.actor.id).await.map(|()| Redirect::to("/")),
        Err(Error::Problem(problem)) => match problem.code {
            ProblemCode::Invalid => again(SignInNotice::BadPassword),
            ProblemCode::Conflict => again(SignInNotice::NameTaken),
            _ => Ok(to_login(Some(SignInNotice::LinkSpent), None, None)),
        },
        Err(other) => Err(other.into()),
    }
}

pub(super) fn to_login(notice: Option<SignInNotice>, name: Option<String>, next: Option<String>) -> Redirect {
    redirect("/login", &SignInQuery { notice, name, next: next.filter(|next| next != "/"), secret: None })
}

fn redirect(path: &str, query: &SignInQuery) -> Redirect {
    let query = serde_urlencoded::to_string(query).unwrap_or_default();
    Redirect::to(format!("{path}?{query}").trim_end_matches('?'))
}

/// Browsers read `//host` and `/\host` as another site, and drop tabs and line ends before they look.
fn is_on_this_site(next: &str) -> bool {
    next.starts_with('/') && !next[1..].starts_with(['/', '\\']) && next.bytes().all(|byte| byte.is_ascii_graphic())
}
