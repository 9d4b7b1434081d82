//! Points in time. The caller reads the clock, so that the rules stay pure.

use std::{
    fmt,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const MINUTE_MS: i64 = 60 * 1000;
pub const DAY_MS: i64 = 24 * 60 * MINUTE_MS;

/// Milliseconds since 1970, written in JSON as an RFC 3339 time in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String", into = "String")]
#[schema(value_type = String, format = DateTime)]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// How long before `now` this was, in its largest whole unit: `now`, `12m`, `5h` or `2d`.
    pub fn age(self, now: Self) -> String {
        match (now.0 - self.0) / 60_000 {
            ..1 => "now".to_owned(),
            minutes @ 1..60 => format!("{minutes}m"),
            minutes @ 60..1440 => format!("{}h", minutes / 60),
            minutes => format!("{}d", minutes / 1440),
        }
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(self.0.max(0) as u64)).fmt(f)
    }
}

impl From<Timestamp> for String {
    fn from(time: Timestamp) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for Timestamp {
    type Error = humantime::TimestampError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        humantime::parse_rfc3339(&text).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_survives_json() {
        let json = serde_json::to_string(&Timestamp(86_400_123)).unwrap();

        assert_eq!(json, r#""1970-01-02T00:00:00.123Z""#);
        assert_eq!(serde_json::from_str::<Timestamp>(&json).unwrap(), Timestamp(86_400_123));
    }

    #[test]
    fn an_age_uses_its_largest_whole_unit() {
        let ages = [-5, 0, 59, 60, 1439, 2880].map(|minutes| Timestamp(0).age(Timestamp(minutes * 60_000)));

        assert_eq!(ages, ["now", "now", "59m", "1h", "23h", "2d"]);
    }
}
