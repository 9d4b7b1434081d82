//! Reads findings from JSON Lines. A bad line is named by its number, and the good ones are kept.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use proofboard_api::findings::NewFinding;
use proofboard_domain::{
    findings::{WorkerNews, WorkerState},
    words,
};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Error, files, terminal};

const MAX_BYTES: usize = 64 << 20;

#[derive(Debug, Default)]
pub struct Lines {
    pub findings: Vec<NewFinding>,
    pub workers: Vec<WorkerNews>,
    pub problems: Vec<BadLine>,
}

#[derive(Debug, Serialize)]
pub struct BadLine {
    pub path: PathBuf,
    pub line: usize,
    pub message: String,
}

impl Lines {
    /// `worker` is for the lines that name none.
    pub fn read(paths: &[PathBuf], worker: Option<&str>) -> Result<Self, Error> {
        let mut lines = Self::default();
        for path in paths {
            let bytes = files::read_bytes(path, MAX_BYTES)?;
            let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
            if text.trim().is_empty() {
                terminal::note(format_args!("{} is empty. Its worker may have failed.", path.display()));
            }
            lines.add(path, &text, has_errors, worker);
        }
        match lines.problems.first() {
            Some(first) if lines.findings.is_empty() && lines.workers.is_empty() => Err(Error::Input(format!(
                "No line is a finding. {first}. Each line is one object, such as \
                 {{\"worker\": \"a\", \"claim\": \"…\", \"stance\": \"supports\", \"evidence\": [\"src/a.rs:40\"]}}."
            ))),
            _ => Ok(lines),
        }
    }

    fn add(&mut self, path: &Path, text: &str, has_errors: bool, worker: Option<&str>) {
        let end = if text.contains('\n') { '\n' } else { '\r' };
        // Each of the files that `cat` has joined may bring a byte-order mark.
        let lines = text.split(end).map(|line| line.trim_start_matches('\u{feff}').trim());
        // Agents put a Markdown fence around what they print.
        let is_blank = |text: &str| matches!(text, "" | "```" | "```json" | "```jsonl");
        for (line, text) in (1..).zip(lines).filter(|(_, text)| !is_blank(text)) {
            let added = match text.contains('\0') || (has_errors && text.contains(char::REPLACEMENT_CHARACTER)) {
                true => Err("it is not UTF-8 text".to_owned()),
                false => self.add_line(text, worker),
            };
            if let Err(message) = added {
                self.problems.push(BadLine { path: path.to_owned(), line, message });
            }
        }
    }

    fn add_line(&mut self, text: &str, worker: Option<&str>) -> Result<(), String> {
        let fields: Map<String, Value> = serde_json::from_str(text).map_err(|cause| match cause.is_data() {
            true => "it is not a JSON object".to_owned(),
            false => format!("it is not JSON ({})", cause.to_string().replace(" at line 1 column", ", at column")),
        })?;
        let field = |name: &str| match fields.get(name) {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(text)) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
            Some(Value::Number(number)) => Ok(Some(number.to_string())),
            Some(_) => Err(format!("its “{name}” is not text")),
        };
        let worker = field("worker")?.or(worker.map(str::to_owned)).ok_or("it names no “worker”")?;
        let (key, claim) = (field("key")?, field("claim")?);
        let Some(stance) = field("stance")? else {
            let failed = match fields.get("failed") {
                Some(Value::Bool(failed)) => {
                    field("reason")?.or(Some("it gave no reason".to_owned())).filter(|_| *failed)
                }
                _ => field("failed")?,
            };
            if worker.chars().count() > 100 {
                return Err("a worker's name has 1 to 100 characters".to_owned());
            }
            let state = match (failed.map(|reason| words::shorten(&reason, 500)), fields.get("done")) {
                (Some(reason), _) => WorkerState::Failed { reason },
                (None, Some(Value::Bool(true))) if key.is_none() && claim.is_none() => WorkerState::Reported,
                _ => return Err("it has no “stance”".to_owned()),
            };
            self.workers.push(WorkerNews { worker, state });
            return Ok(());
        };
        let unknown = |_| format!("its stance is “{}”, and not supports or refutes", words::shorten(&stance, 40));
        let stance = stance.parse().map_err(unknown)?;
        let evidence = fields.get("evidence").map(references).transpose()?.unwrap_or_default();
        let finding = NewFinding { worker: Some(worker), key, claim: claim.unwrap_or_default(), stance, evidence };
        finding.fault().map_or(Ok(()), Err)?;
        self.findings.push(finding);
        Ok(())
    }
}

/// One reference may stand without a list around it, and `{"path": …, "line": …}` is a place.
fn references(evidence: &Value) -> Result<Vec<String>, String> {
    Ok(match evidence {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(references).collect::<Result<Vec<_>, _>>()?.concat(),
        Value::String(text) => Vec::from_iter(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
        Value::Object(fields) => match (fields.get("path").or(fields.get("file")), fields.get("line")) {
            _ if fields.values().all(|it| references(it).is_ok_and(|it| it.is_empty())) => Vec::new(),
            (Some(Value::String(path)), Some(Value::Number(line))) => vec![format!("{path}:{line}")],
            (Some(Value::String(path)), None) => vec![path.clone()],
            _ => vec![evidence.to_string()],
        },
        Value::Bool(_) | Value::Number(_) => return Err(format!("its evidence {evidence} is no reference")),
    })
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}: {}", self.path.display(), self.line, self.message)
    }
}
