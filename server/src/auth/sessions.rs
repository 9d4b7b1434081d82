//! The sign-in cookie, kept in our store. A session holds one thing: whose it is.

use async_trait::async_trait;
use proofboard_api::ProblemCode;
use proofboard_domain::{accounts::Caller, ids::AccountId, time::Timestamp};
use proofboard_store::Store;
use time::{Duration, OffsetDateTime};
use tower_sessions::{
    Expiry, Session, SessionManagerLayer, SessionStore,
    cookie::SameSite,
    session::{self, Id, Record},
    session_store::{self, Error},
};

use crate::{
    PublicUrl, Server,
    error::{AFTER_AN_OUTAGE, Failure},
};

const ACCOUNT: &str = "account";

/// `Secure` would break plain HTTP, so it waits for a public URL that says HTTPS. `SameSite=Strict` would break a link
/// to a task from anywhere else.
pub fn layer(server: &Server) -> SessionManagerLayer<Sessions> {
    SessionManagerLayer::new(Sessions(server.store.clone()))
        .with_name("proofboard")
        .with_secure(server.settings.public_url.as_ref().is_some_and(PublicUrl::is_secure))
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(Duration::days(30)))
}

pub(super) async fn caller(store: &Store, session: &Session) -> Result<Option<Caller>, Failure> {
    match session.get(ACCOUNT).await.map_err(failure)? {
        Some(account) => Ok(store.signed_in_caller(account).await?),
        None => Ok(None),
    }
}

pub(super) async fn start(session: &Session, account: AccountId) -> Result<(), Failure> {
    session.cycle_id().await.map_err(failure)?;
    session.insert(ACCOUNT, account).await.map_err(failure)?;
    // The layer would save it too, but fail with no word of why.
    session.save().await.map_err(failure)
}

pub(super) fn failure(error: session::Error) -> Failure {
    match error {
        session::Error::Store(Error::Backend(outage)) => {
            Failure::new(ProblemCode::Unavailable, format!("{outage} {AFTER_AN_OUTAGE}"))
        }
        other => Failure::internal(other),
    }
}

#[derive(Clone)]
pub struct Sessions(Store);

impl std::fmt::Debug for Sessions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Sessions")
    }
}

#[async_trait]
impl SessionStore for Sessions {
    /// An id has 128 random bits, so a new one does not collide.
    async fn create(&self, record: &mut Record) -> session_store::Result<()> {
        self.save(record).await
    }

    async fn save(&self, record: &Record) -> session_store::Result<()> {
        let Some(account) = record.data.get(ACCOUNT).and_then(|account| account.as_i64()) else { return Ok(()) };
        let expires_at = Timestamp(record.expiry_date.unix_timestamp() * 1000);
        self.0.save_session(&record.id.to_string(), AccountId(account), expires_at).await.map_err(backend)
    }

    async fn load(&self, id: &Id) -> session_store::Result<Option<Record>> {
        Ok(self.0.session(&id.to_string()).await.map_err(backend)?.map(|(account, expires_at)| Record {
            id: *id,
            data: [(ACCOUNT.to_owned(), account.0.into())].into(),
            expiry_date: OffsetDateTime::UNIX_EPOCH + Duration::milliseconds(expires_at.0),
        }))
    }

    async fn delete(&self, id: &Id) -> session_store::Result<()> {
        self.0.end_session(&id.to_string()).await.map_err(backend)
    }
}

fn backend(error: proofboard_store::Error) -> Error {
    tracing::error!("{error}");
    error.outage().map_or_else(|| Error::Decode(error.to_string()), |outage| Error::Backend(outage.to_string()))
}
