//! What running checks and loops share: output that is appended in pieces, of which only the tail is kept.

use proofboard_api::checks::{FollowOutputQuery, LiveOutput, MAX_LIVE_BYTES, NewOutput};
use proofboard_evidence::logs;
use sqlx::AnyConnection;

use crate::{Error, Result, error::blocking, sql::Statement};

pub(super) const KEPT_APPENDS: i64 = 200;
const SHOWN_LINES: usize = 1000;
/// What one answer reads of the kept appends, give or take the last of them.
const SHOWN_BYTES: i64 = 256 << 10;

/// Selects the last appends of one command. The caller binds the task and the command, and `tail` the rest.
macro_rules! newest {
    ($table:literal, $command:literal) => {
        crate::sql::sql(concat!(
            "SELECT number, body
             FROM (
                 SELECT number, body, SUM(LENGTH(body)) OVER (ORDER BY number DESC) AS tail
                 FROM ",
            $table,
            " WHERE task = $1 AND ",
            $command,
            " = $2 AND number > $3
             ) AS newest
             WHERE tail - LENGTH(body) < $4
             ORDER BY number"
        ))
    };
}

pub(super) use newest;

pub(super) fn check_size(new: &NewOutput) -> Result<()> {
    match new.text.len() {
        ..=MAX_LIVE_BYTES => Ok(()),
        _ => Err(Error::too_large("Send at most 256 KiB of output at a time.")),
    }
}

pub(super) async fn tail(
    db: &mut AnyConnection,
    newest: Statement,
    query: FollowOutputQuery,
    is_running: bool,
) -> Result<LiveOutput> {
    let after = query.after.unwrap_or(0);
    let appends: Vec<(i64, String)> =
        newest.bind(&after).bind(&SHOWN_BYTES).all(db, |row| Ok((row.get("number")?, row.get("body")?))).await?;
    let next = is_running.then(|| appends.last().map_or(after, |(number, _)| *number));
    blocking(move || {
        let text: String = appends.into_iter().map(|(_, body)| body).collect();
        let mut lines: Vec<_> = logs::lines(text.as_bytes()).collect();
        LiveOutput { lines: lines.split_off(lines.len().saturating_sub(SHOWN_LINES)), next }
    })
    .await
}
