//! Reads the figures out of the logs of Claude Code and Codex, a line at a time. What is not known is skipped.

mod claude;
mod codex;
mod fields;
mod narration;

use std::{
    io::{self, BufRead, BufReader, Read},
    iter, mem,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
pub use narration::{is_a_refusal, names_a_limit, narrate};
use proofboard_domain::{
    time::Timestamp,
    usage::{Usage, sum},
    words,
};

use self::fields::Fields;

pub const LONGEST_LINE: usize = 16 << 20;
/// A longer gap between two records is time in which nobody worked.
const LONGEST_WAIT_MS: i64 = 15 * 60 * 1000;

/// Whether a text that starts so is such a log. An application's own JSON lines must not pass for one.
pub fn recognise(start: &str) -> bool {
    let record = pattern!(
        r#"(?x) ^\s*\[?\s*\{ .* (
            "(parent|leaf)Uuid"\s*: | "modelUsage"\s*: | "subtype"\s*:\s*"compact_boundary"
            | "message"\s*:\s*\{ .* "usage"\s*:\s*\{ .* "(in|out)put_tokens"
            | "subtype"\s*:\s*"init" .* "session_id"
            | "type"\s*:\s*"(session_meta|turn_context|event_msg|thread\.started|turn\.completed|file-history-snapshot|queue-operation)"
        )"#
    );
    let is_early = |before: &str| start.trim_start().starts_with('{') || before.lines().count() < 3;
    record.find(start).is_some_and(|found| is_early(&start[..found.start()]))
}

/// The same of a file whose start does not tell: its first record may hold a prompt of any length.
pub fn is_one(file: impl Read) -> bool {
    lines(file).take(20).map_while(Result::ok).flatten().any(|line| recognise(&line))
}

/// The figures, and what is wrong with the file.
pub fn read(file: impl Read) -> io::Result<(Usage, Vec<String>)> {
    let (mut meter, mut unread, mut overlong) = (Meter::default(), 0, 0);
    for line in lines(file) {
        match line? {
            Some(line) => unread += usize::from(!line.trim().is_empty() && !meter.take(&line)),
            None => overlong += 1,
        }
    }
    let skipped = |lines, why| (lines > 0).then(|| format!("Skipped {}: {why}.", words::count(lines, "line")));
    let problems = [skipped(unread, "cut off, or not a JSON object"), skipped(overlong, "longer than 16 MiB")];
    Ok((meter.usage().unwrap_or_default(), problems.into_iter().flatten().collect()))
}

/// One that is too long is `None`. A file of indented JSON is one line.
pub fn lines(file: impl Read) -> impl Iterator<Item = io::Result<Option<String>>> {
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(file);
    let (mut reader, mut is_first) = (BufReader::with_capacity(1 << 16, text), true);
    let mut next = move || {
        let (mut line, mut limited) = (Vec::new(), reader.by_ref().take(LONGEST_LINE as u64));
        if limited.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        } else if mem::take(&mut is_first) && matches!(line.trim_ascii(), b"{" | b"[") {
            limited.read_to_end(&mut line)?;
            line.retain(|byte| !b"\r\n".contains(byte));
        }
        if line.len() == LONGEST_LINE && !line.ends_with(b"\n") {
            return reader.skip_until(b'\n').map(|_| Some(None));
        }
        Ok(Some(Some(String::from_utf8_lossy(&line).into_owned())))
    };
    iter::from_fn(move || next().transpose())
}

/// Adds up the lines of a log, or of an agent that is running.
#[derive(Default)]
pub struct Meter {
    claude: claude::Tally,
    codex: codex::Tally,
    times: Option<(Timestamp, Timestamp)>,
    idle_ms: i64,
}

impl Meter {
    /// Returns whether the line is a JSON object.
    pub fn take(&mut self, line: &str) -> bool {
        let Some(records) = Fields::all(line) else { return false };
        for record in &records {
            self.claude.take(record);
            self.codex.take(record);
            let Some(time) = record.time() else { continue };
            let (first, last) = self.times.unwrap_or((time, time));
            self.idle_ms += Some(time.0 - last.0).filter(|gap| *gap > LONGEST_WAIT_MS).unwrap_or(0);
            self.times = Some((first.min(time), last.max(time)));
        }
        true
    }

    /// As `usage`, without the time in which the session lay idle.
    pub fn usage_at_work(&self) -> Option<Usage> {
        let usage = self.usage()?;
        Some(Usage {
            duration_seconds: usage.duration_seconds.map(|all| all.saturating_sub(self.idle_ms as u64 / 1000)),
            ..usage
        })
    }

    /// None until a line of either agent has come.
    pub fn usage(&self) -> Option<Usage> {
        let usage = self.codex.usage().or_else(|| self.claude.usage())?;
        let span = self.times.map(|(first, last)| (last.0 - first.0) as u64 / 1000);
        Some(Usage { duration_seconds: span.or(usage.duration_seconds), ..usage })
    }
}

/// The input includes what was cached.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Tokens {
    input: u64,
    cached: u64,
    output: u64,
}

impl Tokens {
    fn with(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self {
            input: join(self.input, other.input),
            cached: join(self.cached, other.cached),
            output: join(self.output, other.output),
        }
    }

    fn add_to(self, total: &mut Option<Self>) {
        *total = Some(total.unwrap_or_default().with(self, u64::saturating_add));
    }

    fn usage(tokens: Option<Self>) -> Usage {
        Usage {
            input_tokens: tokens.map(|it| it.input),
            cached_tokens: tokens.map(|it| it.cached),
            output_tokens: tokens.map(|it| it.output),
            ..Usage::default()
        }
    }
}

fn add(figure: &mut Option<u64>, more: u64) {
    *figure = sum([*figure, Some(more)]);
}
