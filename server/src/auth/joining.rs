//! The forms behind links that work once: the first account, an invitation, and a new password.

use axum::{
    Form,
    extract::{Query, Request, State},
    response::{IntoResponse, Redirect, Response},
};
use proofboard_api::ProblemCode;
use proofboard_app::{SignInNotice, SignInQuery};
use proofboard_domain::ids::{AccountId, AccountName};
use proofboard_store::{Error, Store};
use serde::Deserialize;
use tower_sessions::Session;

use super::{
    sessions,
    sign_in::{page, redirect, to_login},
};
use crate::error::Failure;

#[derive(Deserialize)]
pub(super) struct Joining {
    name: String,
    password: String,
    #[serde(default)]
    secret: String,
}

pub(super) async fn setup_page(
    State(store): State<Store>,
    Query(query): Query<SignInQuery>,
    request: Request,
) -> Result<Response, Failure> {
    match store.is_setup_secret(&query.secret.unwrap_or_default()).await? {
        true => page(request).await,
        false => Ok(spent().into_response()),
    }
}

/// The page learns from its address what the link is for.
pub(super) async fn invitation_page(
    State(store): State<Store>,
    Query(query): Query<SignInQuery>,
    request: Request,
) -> Result<Response, Failure> {
    let Some(invitation) = store.invitation(query.secret.as_deref().unwrap_or_default()).await? else {
        return Ok(spent().into_response());
    };
    let (resets, role, project) = (invitation.resets, Some(invitation.role), invitation.project);
    if (&resets, &role, &project) == (&query.resets, &query.role, &query.project) {
        return page(request).await;
    }
    Ok(redirect("/join", &SignInQuery { resets, role, project, ..query }).into_response())
}

pub(super) async fn set_up(
    State(store): State<Store>,
    session: Session,
    Form(form): Form<Joining>,
) -> Result<Redirect, Failure> {
    let add = async |name| Ok(store.add_first_account(&form.secret, name, form.password.clone()).await?.actor.id);
    join("/setup", "/", &session, &form, add).await
}

pub(super) async fn accept(
    State(store): State<Store>,
    session: Session,
    Form(form): Form<Joining>,
) -> Result<Redirect, Failure> {
    let project = store.invitation(&form.secret).await?.and_then(|invitation| invitation.project);
    let landing = project.map_or("/".to_owned(), |key| format!("/p/{key}"));
    join("/join", &landing, &session, &form, |name| store.accept_invitation(&form.secret, name, form.password.clone()))
        .await
}

async fn join<Joined: Future<Output = Result<AccountId, Error>>>(
    path: &str,
    landing: &str,
    session: &Session,
    Joining { name, secret, .. }: &Joining,
    add: impl FnOnce(AccountName) -> Joined,
) -> Result<Redirect, Failure> {
    let again = |notice| {
        let (name, secret) = (Some(name.clone()), Some(secret.clone()));
        Ok(redirect(path, &SignInQuery { notice: Some(notice), name, secret, ..SignInQuery::default() }))
    };
    let Ok(name) = name.parse() else { return again(SignInNotice::BadName) };
    match add(name).await {
        Ok(account) => sessions::start(session, account).await.map(|()| Redirect::to(landing)),
        Err(Error::Problem(problem)) => match problem.code {
            ProblemCode::Invalid => again(SignInNotice::BadPassword),
            ProblemCode::Conflict => again(SignInNotice::NameTaken),
            _ => Ok(spent()),
        },
        Err(other) => Err(other.into()),
    }
}

fn spent() -> Redirect {
    to_login(Some(SignInNotice::LinkSpent), None, None)
}
