//! What can go wrong in the store.

use std::{error::Error as StdError, io, iter, path::PathBuf, sync::Arc};

use proofboard_api::{Problem, ProblemCode};
use proofboard_domain::accounts::Denied;
use tokio::sync::Semaphore;

use crate::dialect;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request was understood and turned down. Nothing was changed.
    #[error(transparent)]
    Problem(#[from] Problem),
    /// The idempotency key has been used for this very request. This is the JSON that it was answered with.
    #[error("the request has been carried out before")]
    Repeated { answer: String },
    #[error("database: {0}")]
    Database(#[from] Arc<sqlx::Error>),
    #[error("blob store: {0}")]
    Blobs(#[from] object_store::Error),
    #[error(
        "this database keeps its blobs elsewhere: they were in {place}. Name that with --blob-url or --data. \
         If they have moved here, bring the file {file} along"
    )]
    WrongBlobs { place: String, file: String },
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Internal(String),
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot use {} as the data folder: {source}", path.display())]
    Folder { path: PathBuf, source: io::Error },
    #[error(
        "the database URL must start with postgres://, postgresql:// or sqlite:, and have any #, / or @ of its password \
         percent-encoded"
    )]
    UnknownDatabase,
    #[error("the blob URL must be s3://BUCKET or s3://BUCKET/FOLDER")]
    UnknownBlobStore,
    #[error("AWS_ENDPOINT must be a URL that starts with https:// or http://")]
    UnknownEndpoint,
    #[error("cannot use the blob store: {0}. Check its URL, and the AWS_ variables that give its address and keys")]
    Blobs(#[from] object_store::Error),
    #[error("cannot open the database: {0}")]
    Database(#[from] sqlx::Error),
    #[error(
        "this data was written by a newer Proofboard (it has migration {format}, which this one does not know). \
         Nothing was changed. Run the newer version, or name other data with --data or --database-url"
    )]
    Newer { format: i64 },
    #[error("cannot bring the database up to date: {0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
}

/// A failure that passes, and after which the same request can be sent again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Outage {
    #[error("The database does not answer.")]
    Database,
    #[error("The blob store does not answer, or refuses the server.")]
    Blobs,
    #[error("The server's disk is full.")]
    Disk,
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error.into())
    }
}

impl From<Denied> for Error {
    fn from(denied: Denied) -> Self {
        Self::forbidden(denied.to_string())
    }
}

impl Error {
    pub fn outage(&self) -> Option<Outage> {
        match self {
            Self::Database(error) => dialect::outage(error),
            Self::Blobs(error) => blob_outage(error),
            Self::WrongBlobs { .. } => Some(Outage::Blobs),
            Self::Io(error) => blob_outage(error),
            Self::Problem(_) | Self::Repeated { .. } | Self::Internal(_) => None,
        }
    }

    pub(crate) fn invalid(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::Invalid, detail).into()
    }

    pub(crate) fn forbidden(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::Forbidden, detail).into()
    }

    pub(crate) fn not_found(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::NotFound, detail).into()
    }

    pub(crate) fn erased(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::Erased, detail).into()
    }

    pub(crate) fn throttled(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::Throttled, detail).into()
    }

    pub(crate) fn conflict(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::Conflict, detail).into()
    }

    pub(crate) fn refused(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::Refused, detail).into()
    }

    pub(crate) fn too_large(detail: impl Into<String>) -> Self {
        Problem::new(ProblemCode::TooLarge, detail).into()
    }

    pub(crate) fn internal(cause: impl std::fmt::Display) -> Self {
        Self::Internal(cause.to_string())
    }
}

fn blob_outage(error: &(dyn StdError + 'static)) -> Option<Outage> {
    let causes = iter::successors(Some(error), |error| match error.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as &dyn StdError),
        None => (*error).source(),
    });
    let outages = causes.filter_map(|cause| match (cause.downcast_ref::<io::Error>(), cause.downcast_ref()) {
        (Some(error), _) => {
            matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded).then_some(Outage::Disk)
        }
        (_, None | Some(object_store::Error::NotFound { .. })) => None,
        (_, Some(_)) => Some(Outage::Blobs),
    });
    outages.last()
}

/// Runs work that would hold up the other requests on this thread.
pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}

/// Gives a turn to work that holds a whole report, image or diff in memory, so that a rush of it queues.
pub(crate) async fn heavy<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    static TURNS: Semaphore = Semaphore::const_new(2);
    let _turn = TURNS.acquire().await;
    work.await
}
