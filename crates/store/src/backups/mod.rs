//! A backup is one zip that either database can load: a manifest, each table as JSON Lines, and the blobs.
//!
//! The file is read and written with blocking calls, since the admin command that does it has the process to itself.

mod restoring;
mod writing;

use proofboard_domain::{ids::EntryId, time::Timestamp};
use serde::{Deserialize, Serialize};

const MANIFEST: &str = "proofboard-backup.json";

/// The manifest.
#[derive(Debug, Serialize, Deserialize)]
pub struct Backup {
    /// The last migration that the tables had.
    pub format: i64,
    pub made_at: Timestamp,
    pub entries: EntryId,
    pub tables: Vec<Table>,
    pub blobs: usize,
    /// Blobs that the server had already lost.
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub rows: u64,
}

/// A null is left out of its row.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Cell {
    Number(i64),
    Text(String),
}

impl Backup {
    pub fn tasks(&self) -> u64 {
        self.tables.iter().find(|table| table.name == "tasks").map_or(0, |table| table.rows)
    }
}

fn member_of(table: &str) -> String {
    format!("tables/{table}.jsonl")
}
