//! Statements that bind and read our own types. Every column is a BIGINT or a TEXT underneath.

use std::{fmt::Display, str::FromStr};

use proofboard_api::{Page, Paging, inbox::InboxCause};
use proofboard_domain::{
    accounts::{Actor, Caller, Role},
    checks::{EvidenceLevel, Verdict},
    facts::{HoldKind, QuestionKind, Reasoned, RiskKind, Stamp},
    findings::Stance,
    gates::Code,
    ids::*,
    lessons::{Cause, IncidentKind},
    links::LinkKind,
    notes::NoteKind,
    queue::WaitKind,
    stage::Stage,
    time::Timestamp,
};
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{
    Any, AnyConnection, Row as _,
    any::{AnyArguments, AnyRow},
    query::Query,
};

use crate::{Error, Result, insights::Measure, lists::tallies::TallyKind};

/// A condition that the planners take to hold for nearly every row, so that they read a page off the index that
/// orders it. Otherwise they may gather all the rows and sort them.
macro_rules! likely {
    ($($part:expr),+ $(,)?) => {
        concat!("CASE WHEN ", $($part,)+ " THEN 1 ELSE 0 END <> 0")
    };
}

/// Whether a value is one of a bound list. The two databases have no list in common but a text.
macro_rules! is_among {
    ($value:literal, $words:literal) => {
        concat!($words, " LIKE '% ' || ", $value, " || ' %'")
    };
}

pub(crate) use is_among;
pub(crate) use likely;

pub(crate) fn sql(statement: &'static str) -> Statement {
    Statement(sqlx::query(statement))
}

#[must_use]
pub(crate) struct Statement(Query<'static, Any, AnyArguments>);

impl Statement {
    pub fn bind<T: Column>(self, value: &T) -> Self {
        Self(self.0.bind(value.to_cell()))
    }

    pub fn bind_optional<T: Column>(self, value: Option<&T>) -> Self {
        Self(self.0.bind(value.map(T::to_cell)))
    }

    pub fn bind_text(self, text: &str) -> Self {
        Self(self.0.bind(escape_nul(text)))
    }

    pub fn bind_json(self, value: &impl Serialize) -> Self {
        self.bind_text(&to_json(value))
    }

    pub fn bind_optional_json(self, value: Option<&impl Serialize>) -> Self {
        self.bind_optional(value.map(to_json).as_ref())
    }

    /// Binds a filter's value, or '' if there is none.
    pub fn bind_or_empty(self, value: Option<impl ToString>) -> Self {
        self.bind(&value.map(|value| value.to_string()).unwrap_or_default())
    }

    /// Binds `$1` and `$2`, which `visible!` reads.
    pub fn bind_caller(self, caller: &Caller) -> Self {
        self.bind(&caller.account.id).bind_or_empty(caller.scope.as_ref())
    }

    /// Binds what `is_among!` reads. None of the words may hold a space.
    pub fn bind_words(self, words: impl IntoIterator<Item = impl Display>) -> Self {
        self.bind(&words.into_iter().map(|word| format!(" {word} ")).collect::<String>())
    }

    /// Binds `account, at, task_version`.
    pub fn bind_stamp(self, stamp: &Stamp) -> Self {
        self.bind(&stamp.by.id).bind(&stamp.at).bind(&stamp.task_version)
    }

    /// Returns the number of rows that it changed.
    pub async fn run(self, db: &mut AnyConnection) -> Result<u64> {
        Ok(self.0.execute(db).await?.rows_affected())
    }

    pub async fn rows(self, db: &mut AnyConnection) -> Result<Vec<Row>> {
        Ok(self.0.fetch_all(db).await?.into_iter().map(Row).collect())
    }

    pub async fn all<T>(self, db: &mut AnyConnection, read: impl Fn(&Row) -> Result<T>) -> Result<Vec<T>> {
        self.rows(db).await?.iter().map(read).collect()
    }

    pub async fn optional<T>(self, db: &mut AnyConnection, read: impl Fn(&Row) -> Result<T>) -> Result<Option<T>> {
        Ok(self.all(db, read).await?.into_iter().next())
    }

    pub async fn one<T>(self, db: &mut AnyConnection, read: impl Fn(&Row) -> Result<T>) -> Result<T> {
        self.optional(db, read).await?.ok_or(sqlx::Error::RowNotFound.into())
    }

    /// Binds the statement's last parameter, its `LIMIT`, and reads a page that `cursor` continues.
    pub async fn page<T>(
        self,
        db: &mut AnyConnection,
        paging: Paging,
        cursor: &str,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Page<T>> {
        let size = paging.size();
        let mut rows = self.bind(&(size as i64 + 1)).all(db, |row| Ok((row.get(cursor)?, read(row)?))).await?;
        let next = (rows.len() > size).then(|| rows[size - 1].0);
        rows.truncate(size);
        Ok(Page { items: rows.into_iter().map(|(_, item)| item).collect(), next })
    }
}

pub(crate) struct Row(AnyRow);

impl Row {
    pub fn get<T: Column>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| unreadable(name))
    }

    pub fn optional<T: Column>(&self, name: &str) -> Result<Option<T>> {
        let cell: Option<T::Cell> = self.0.try_get(name)?;
        cell.map(|cell| T::from_cell(cell).ok_or_else(|| unreadable(name))).transpose()
    }

    pub fn json<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let json = self.optional::<String>(name)?;
        serde_json::from_str(json.as_deref().unwrap_or("null")).map_err(|_| unreadable(name))
    }

    /// Reads what `JOIN actors USING (account)` adds.
    pub fn actor(&self) -> Result<Actor> {
        Ok(Actor { id: self.get("account")?, name: self.get("account_name")?, role: self.get("account_role")? })
    }

    /// The same after a `LEFT JOIN`.
    pub fn optional_actor(&self) -> Result<Option<Actor>> {
        self.optional::<AccountId>("account")?.map(|_| self.actor()).transpose()
    }

    pub fn reasoned(&self) -> Result<Reasoned> {
        Ok(Reasoned { reason: self.get("reason")?, added: self.stamp()? })
    }

    pub fn stamp(&self) -> Result<Stamp> {
        Ok(Stamp { by: self.actor()?, at: self.get("at")?, task_version: self.get("task_version")? })
    }
}

fn unreadable(column: &str) -> Error {
    Error::internal(format!("the column {column} holds a value that cannot be read"))
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have only string keys")
}

pub(crate) trait Column: Sized {
    type Cell: sqlx::Type<Any> + for<'q> sqlx::Encode<'q, Any> + for<'r> sqlx::Decode<'r, Any>;

    fn to_cell(&self) -> Self::Cell;
    fn from_cell(cell: Self::Cell) -> Option<Self>;
}

macro_rules! columns {
    ($cell:ty, $to:expr, $from:expr; $($type:ty),*) => {$(
        impl Column for $type {
            type Cell = $cell;

            fn to_cell(&self) -> $cell {
                let convert: fn(&Self) -> $cell = $to;
                convert(self)
            }

            fn from_cell(cell: $cell) -> Option<Self> {
                let convert: fn($cell) -> Option<Self> = $from;
                convert(cell)
            }
        }
    )*};
}

columns!(i64, |n| *n, Some; i64);
columns!(i64, |n| i64::from(*n), |n| n.try_into().ok(); u8, u32);
columns!(i64, |n| *n as i64, |n| n.try_into().ok(); u64);
columns!(i64, |yes| i64::from(*yes), |n| Some(n != 0); bool);
columns!(
    i64, |id| id.0, |n| Some(Self(n));
    AccountId, ApprovalId, AttachmentId, BundleNumber, ChangeRequestId, CheckId, CommentId, DestinationId, DispatchId,
    EntryId, FindingId, FlagId, IncidentId, InvitationId, LeaseId, LoopId, NoteId, OperationId, PlanVersion, QuestionId, RiskId,
    RunningId, SpecVersion, TaskVersion, ThreadId, Timestamp, TokenId, WaiverId
);
columns!(
    String, ToString::to_string, |text| Self::from_str(&text).ok();
    AccountName, Cause, Code, Digest, EvidenceLevel, HoldKind, InboxCause, IncidentKind, Label, LinkKind, Measure,
    NoteKind, ProjectKey, QuestionKind, Revision, RiskKind, Role, Stance, TallyKind, TaskId, Verdict, WaitKind
);
columns!(String, |stage| stage.slug(), |text| text.parse().ok(); Stage);
columns!(String, |text| escape_nul(text), |text| Some(unescape_nul(&text)); String);

/// PostgreSQL refuses NUL in text, so it is written with the noncharacter U+FFFF as an escape.
fn escape_nul(text: &str) -> String {
    text.replace('\u{FFFF}', "\u{FFFF}1").replace('\0', "\u{FFFF}0")
}

fn unescape_nul(text: &str) -> String {
    text.replace("\u{FFFF}0", "\0").replace("\u{FFFF}1", "\u{FFFF}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_looks_like_the_escape_comes_back_whole() {
        for text in ["a\0b", "\u{FFFF}0", "\u{FFFF}1\0\u{FFFF}", "\u{FFFF}\u{FFFF}10"] {
            assert!(!escape_nul(text).contains('\0'));
            assert_eq!(unescape_nul(&escape_nul(text)), text);
        }
    }
}
