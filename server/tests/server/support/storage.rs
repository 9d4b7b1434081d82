//! A data folder, and a database that no other test uses.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    sync::atomic::{AtomicU32, Ordering},
};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proofboard_store::{Location, Store};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;

use super::Outcome;

pub struct Storage {
    pub folder: TempDir,
    pub database_url: Option<String>,
    pub blob_url: Option<String>,
}

impl Storage {
    pub async fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        sqlx::any::install_default_drivers();
        let mut database_url = None;
        if let Ok(server) = std::env::var("PROOFBOARD_TEST_POSTGRES") {
            let name = format!("test_{}_{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
            let mut postgres = AnyConnection::connect(&format!("{server}/postgres")).await.unwrap();
            sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut postgres).await.unwrap();
            database_url = Some(format!("{server}/{name}"));
        }
        Self { database_url, ..Self::sqlite() }
    }

    pub fn sqlite() -> Self {
        sqlx::any::install_default_drivers();
        Self { folder: TempDir::new().unwrap(), database_url: None, blob_url: None }
    }

    /// PostgreSQL and S3.
    pub async fn shared() -> Self {
        let (storage, bucket) = (Self::new().await, std::env::var("PROOFBOARD_TEST_S3").unwrap());
        let database = storage.database_url.as_ref().unwrap().rsplit('/').next().unwrap();
        Self { blob_url: Some(format!("{bucket}/{database}")), ..storage }
    }

    /// The binary, with nothing of the developer's own settings.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_proofboard"));
        command.args(arguments).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.folder.path()).env("PROOFBOARD_DATA", self.data());
        command.envs(self.database_url.iter().map(|url| ("PROOFBOARD_DATABASE_URL", url)));
        if let Some(url) = &self.blob_url {
            command.env("PROOFBOARD_BLOB_URL", url).envs(std::env::vars().filter(|(name, _)| name.starts_with("AWS_")));
        }
        command
    }

    pub fn admin(&self, arguments: &[&str]) -> Outcome {
        self.command(&["admin"]).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap().into()
    }

    /// For a test that makes hundreds.
    pub async fn discard(self) {
        if let Some((server, name)) = self.database_url.as_ref().and_then(|url| url.rsplit_once('/')) {
            let mut postgres = AnyConnection::connect(&format!("{server}/postgres")).await.unwrap();
            sqlx::raw_sql(AssertSqlSafe(format!("DROP DATABASE {name} (FORCE)"))).execute(&mut postgres).await.unwrap();
        }
    }

    /// Behind the product's back.
    pub async fn tamper(&self, statements: &'static str) {
        sqlx::raw_sql(statements).execute(&mut self.connect().await).await.unwrap();
    }

    /// Its name has what a URL would take for syntax.
    pub fn data(&self) -> PathBuf {
        self.folder.path().join("the data? #1, 100%25 ü")
    }

    pub async fn open(&self) -> Store {
        Store::open(&self.location()).await.unwrap()
    }

    pub fn location(&self) -> Location {
        Location { data: self.data(), database_url: self.database_url.clone(), blob_url: self.blob_url.clone() }
    }

    /// Every file of the data folder.
    pub fn files(&self) -> Vec<PathBuf> {
        let (mut files, mut folders) = (Vec::new(), vec![self.data()]);
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() { folders.push(path) } else { files.push(path) }
            }
        }
        files
    }

    /// For looking at what is really stored.
    pub async fn connect(&self) -> AnyConnection {
        let file =
            || format!("sqlite:{}/proofboard.db", utf8_percent_encode(self.data().to_str().unwrap(), NON_ALPHANUMERIC));
        AnyConnection::connect(&self.database_url.clone().unwrap_or_else(file)).await.unwrap()
    }
}
