//! One JSON object, read only as deep as it is asked. A field of another shape than expected is as good as absent.

use std::collections::BTreeMap;

use proofboard_domain::time::Timestamp;
use serde::Deserialize;
use serde_json::value::RawValue;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

#[derive(Default, Deserialize)]
pub struct Fields<'a>(#[serde(borrow)] BTreeMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }

    /// A line is one record or, from `claude -p --verbose`, an array of them.
    pub fn all(line: &'a str) -> Option<Vec<Self>> {
        Self::of(line).map(|record| vec![record]).or_else(|| serde_json::from_str(line).ok())
    }

    pub fn get<T: Deserialize<'a>>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.0.get(name)?.get()).ok()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name)
    }

    pub fn number(&self, name: &str) -> u64 {
        self.get(name).or_else(|| Some(self.get::<f64>(name)? as u64)).unwrap_or(0)
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.get(name) == Some(true)
    }

    pub fn object(&self, name: &str) -> Option<Self> {
        self.get(name)
    }

    /// Its `type`.
    pub fn kind(&self) -> &'a str {
        self.get("type").unwrap_or_default()
    }

    pub fn time(&self) -> Option<Timestamp> {
        let time = OffsetDateTime::parse(self.get("timestamp")?, &Rfc3339).ok()?;
        Some(Timestamp(time.unix_timestamp() * 1000 + i64::from(time.millisecond())))
    }

    /// As the log holds it, without its quotes.
    pub fn length(&self, name: &str) -> u64 {
        self.0.get(name).map_or(0, |value| value.get().trim_matches('"').len() as u64)
    }
}
