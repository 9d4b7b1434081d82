//! All that differs between SQLite and PostgreSQL.

use std::{path::Path, time::Duration};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use proofboard_domain::accounts::Caller;
use sqlx::{
    Any, AnyPool, ConnectOptions, Executor, Transaction,
    any::{AnyConnectOptions, AnyPoolOptions},
};

use crate::{
    OpenError, Outage, Result,
    sql::{Statement, sql},
    writing::{Groups, Writing},
};

pub(crate) const SQLITE_FILE: &str = "proofboard.db";

/// `secure_delete` overwrites what is deleted, so that an erased secret does not stay in a free page.
const SQLITE_SET_UP: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                             PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY";

/// A replica that freezes in a write loses its locks, so that the others go on.
const POSTGRES_WRITER_SET_UP: &str =
    "SET client_min_messages = warning; SET idle_in_transaction_session_timeout = '20s'";

/// Its tokenizer only splits at spaces here, and `secure-delete` keeps an erased word from staying in the index.
const SQLITE_SEARCH_INDEX: &str = "
    CREATE VIRTUAL TABLE search_index USING fts5 (words, content = search_texts, content_rowid = id, tokenize = ascii);
    INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', 1);
    INSERT INTO search_index (search_index) VALUES ('rebuild');
    CREATE TRIGGER search_text_added AFTER INSERT ON search_texts BEGIN
        INSERT INTO search_index (rowid, words) VALUES (new.id, new.words);
    END;
    CREATE TRIGGER search_text_dropped AFTER DELETE ON search_texts BEGIN
        INSERT INTO search_index (search_index, rowid, words) VALUES ('delete', old.id, old.words);
    END";

/// PostgreSQL's own parser is passed by, so that both databases find the same.
const POSTGRES_SEARCH_INDEX: &str = "
    LOCK TABLE search_texts IN SHARE ROW EXCLUSIVE MODE;
    CREATE INDEX IF NOT EXISTS search_index ON search_texts USING GIN (array_to_tsvector(string_to_array(words, ' ')))";

/// A statement that reads the table `list`, with a JSON `value` for each item of the array that is bound as `$1`.
macro_rules! sql_over_list {
    ($db:expr, $statement:literal) => {
        $crate::sql::sql(match $db.backend_name() == <sqlx::Postgres as sqlx::Database>::NAME {
            true => concat!("WITH list AS (SELECT value FROM json_array_elements(CAST($1 AS json))) ", $statement),
            false => concat!("WITH list AS (SELECT value FROM json_each($1)) ", $statement),
        })
    };
}

pub(crate) use sql_over_list;

#[derive(Clone)]
pub(crate) struct Database {
    dialect: Dialect,
    pub readers: AnyPool,
    pub writers: AnyPool,
    groups: Option<Groups>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Sqlite,
    Postgres,
}

impl Database {
    pub async fn connect(data: &Path, url: Option<&str>) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        crate::sqlite::tune();
        let options = match url {
            Some(url) => url.parse().map_err(|_| OpenError::UnknownDatabase)?,
            None => file_in(data)?,
        };
        match options.database_url.scheme() {
            "sqlite" => Self::pools(Dialect::Sqlite, options).await,
            "postgres" | "postgresql" => Self::pools(Dialect::Postgres, options).await,
            _ => Err(OpenError::UnknownDatabase),
        }
    }

    async fn pools(dialect: Dialect, options: AnyConnectOptions) -> Result<Self, OpenError> {
        // SQLite has one writer. PostgreSQL's writers all end at the journal's lock, where more of them are slower.
        let (writers, patience, for_writers, for_readers) = match dialect {
            Dialect::Sqlite => (1, 60, SQLITE_SET_UP, SQLITE_SET_UP),
            Dialect::Postgres => (4, 10, POSTGRES_WRITER_SET_UP, "SET client_min_messages = warning"),
        };
        // A pool retries until its time is up and then hides the cause, which one plain connection reports at once.
        let mut plain = options.connect().await?;
        if let Dialect::Sqlite = dialect {
            plain.execute("PRAGMA schema_version").await?;
        }
        drop(plain);

        let pool = |size, set_up: &'static str| {
            AnyPoolOptions::new()
                .max_connections(size)
                .test_before_acquire(dialect == Dialect::Postgres)
                .acquire_timeout(Duration::from_secs(patience))
                .after_connect(move |connection, _| Box::pin(async move { connection.execute(set_up).await.map(drop) }))
                .connect_with(options.clone())
        };
        let writers = pool(writers, for_writers).await?;
        let groups = (dialect == Dialect::Sqlite).then(|| Groups::start(writers.clone()));
        Ok(Self { dialect, writers, groups, readers: pool(8, for_readers).await? })
    }

    pub async fn begin_write(&self) -> Result<Writing> {
        match &self.groups {
            Some(groups) => groups.join().await,
            None => Ok(Writing::alone(self.writers.begin().await?)),
        }
    }

    /// The migrations are the same for both databases, and this cannot be.
    pub async fn add_search_index(&self) -> sqlx::Result<()> {
        let (begin, find, add) = match self.dialect {
            Dialect::Sqlite => {
                ("BEGIN IMMEDIATE", "SELECT 1 FROM sqlite_master WHERE name = 'search_index'", SQLITE_SEARCH_INDEX)
            }
            Dialect::Postgres => {
                ("BEGIN", "SELECT 1 WHERE to_regclass('search_index') IS NOT NULL", POSTGRES_SEARCH_INDEX)
            }
        };
        let mut tx = self.writers.begin_with(begin).await?;
        if tx.fetch_optional(find).await?.is_none() {
            tx.execute(add).await?;
        }
        tx.commit().await
    }

    /// Selects the newest tasks in the project `$4`, or in any if that is empty, with a word that starts with each of
    /// `words`. Those hold only letters and digits. The caller binds `$4`, and `$5` as the limit.
    pub fn matching(&self, caller: &Caller, words: &[String]) -> Statement {
        let terms = |term: fn(&String) -> String, link| words.iter().map(term).collect::<Vec<_>>().join(link);
        let (statement, query) = match self.dialect {
            Dialect::Sqlite => (
                concat!(
                    "SELECT task, (SELECT title FROM tasks WHERE tasks.id = task) AS title
                     FROM search_index JOIN search_texts ON search_texts.id = search_index.rowid
                     WHERE search_index MATCH $3 AND $4 IN ('', project) AND project IN ",
                    visible!(),
                    " ORDER BY search_index.rowid DESC LIMIT $5"
                ),
                terms(|word| format!("\"{word}\"*"), " "),
            ),
            Dialect::Postgres => (
                concat!(
                    "SELECT task, (SELECT title FROM tasks WHERE tasks.id = task) AS title
                     FROM search_texts
                     WHERE array_to_tsvector(string_to_array(words, ' ')) @@ CAST($3 AS tsquery)
                       AND $4 IN ('', project) AND project IN ",
                    visible!(),
                    " ORDER BY id DESC LIMIT $5"
                ),
                terms(|word| format!("'{word}':*"), " & "),
            ),
        };
        sql(statement).bind_caller(caller).bind(&query)
    }

    pub async fn has_tables(&self) -> sqlx::Result<bool> {
        let find = match self.dialect {
            Dialect::Sqlite => "SELECT 1 FROM sqlite_master WHERE name = 'journal_head'",
            Dialect::Postgres => "SELECT 1 WHERE to_regclass('journal_head') IS NOT NULL",
        };
        Ok(self.readers.fetch_optional(find).await?.is_some())
    }

    /// Selects the `name` of each table that the migrations made, in the order in which they made them.
    pub fn tables(&self) -> Statement {
        sql(match self.dialect {
            Dialect::Sqlite => {
                "SELECT name FROM sqlite_master
                 WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'search_index*'
                   AND name <> '_sqlx_migrations'
                 ORDER BY rowid"
            }
            Dialect::Postgres => {
                "SELECT CAST(relname AS TEXT) AS name FROM pg_class
                 WHERE relkind = 'r' AND relnamespace = CAST(current_schema() AS regnamespace)
                   AND relname <> '_sqlx_migrations'
                 ORDER BY oid"
            }
        })
    }

    /// Drops the old copies of changed rows that SQLite's log holds. PostgreSQL's own vacuum does that in time.
    pub async fn forget_old_rows(&self) -> sqlx::Result<()> {
        match self.dialect {
            Dialect::Sqlite => self.writers.execute("PRAGMA wal_checkpoint(TRUNCATE)").await.map(drop),
            Dialect::Postgres => Ok(()),
        }
    }

    /// For an answer that takes several queries and must show one moment.
    pub async fn snapshot(&self) -> sqlx::Result<Transaction<'static, Any>> {
        match self.dialect {
            Dialect::Sqlite => self.readers.begin().await,
            Dialect::Postgres => self.readers.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await,
        }
    }

    /// For a few queries whose best plan is the same for any values. PostgreSQL would plan each anew, since it cannot
    /// see that a bound `LIMIT` is small, and that takes longer than running them.
    pub async fn snapshot_with_kept_plans(&self) -> sqlx::Result<Transaction<'static, Any>> {
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL plan_cache_mode = force_generic_plan";
        match self.dialect {
            Dialect::Sqlite => self.snapshot().await,
            Dialect::Postgres => self.readers.begin_with(begin).await,
        }
    }
}

/// PostgreSQL's codes have five characters, and SQLite's are numbers whose lowest byte is the kind.
pub(crate) fn outage(error: &sqlx::Error) -> Option<Outage> {
    use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Tls};
    let code = match error {
        Io(_) | Tls(_) | PoolTimedOut | PoolClosed => return Some(Outage::Database),
        Database(error) => error.code()?,
        _ => return None,
    };
    match (&*code, code.parse::<u32>().ok().filter(|_| code.len() < 5).map(|code| code & 0xff)) {
        ("53100", _) | (_, Some(13)) => Some(Outage::Disk),
        ("25006" | "25P03" | "53300" | "57P01" | "57P02" | "57P03", _) | (_, Some(5 | 10)) => Some(Outage::Database),
        (other, None) if other.starts_with("08") => Some(Outage::Database),
        _ => None,
    }
}

/// `Any` takes only a URL, and sqlx's own conversion of a path leaves `%` unescaped.
fn file_in(data: &Path) -> Result<AnyConnectOptions, OpenError> {
    let data = data.canonicalize().map_err(|source| OpenError::Folder { path: data.to_owned(), source })?;
    let folder = percent_encode(data.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    Ok(format!("sqlite:{folder}/{SQLITE_FILE}?mode=rwc").parse()?)
}
