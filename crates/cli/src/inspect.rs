//! `proofboard inspect`.

mod show;

use std::{
    fmt::Display,
    fs::File,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use proofboard_domain::{
    files::{Dimensions, FileKind, PixelDifference},
    reports::{Case, CaseStatus, Tally},
    usage::Usage,
};
use proofboard_evidence::{agent_logs, diffs, files, images, reports};
use serde::Serialize;

pub(crate) use self::show::write_usage;
use crate::{Answer, Error};

const MAX_BYTES: u64 = reports::MAX_BYTES;

#[derive(Debug, clap::Args)]
pub struct Inspect {
    /// A JUnit, TAP, CTRF or SARIF report, a diff, an image, a log of Claude Code or Codex, or any other file
    file: PathBuf,
    /// An earlier report or image to compare it with
    #[arg(long, value_name = "FILE")]
    base: Option<PathBuf>,
}

#[derive(Serialize)]
struct Inspected {
    kind: FileKind,
    problems: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    media_type: Option<String>,
    #[serde(flatten)]
    tally: Option<Tally>,
    /// All but those that simply passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    cases: Option<Vec<Case>>,
    #[serde(flatten)]
    lines: Option<DiffCounts>,
    #[serde(flatten)]
    dimensions: Option<Dimensions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<Difference>,
    #[serde(flatten)]
    usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_share: Option<f64>,
}

#[derive(Default, Serialize)]
struct DiffCounts {
    files: usize,
    added: u64,
    removed: u64,
}

#[derive(Serialize)]
struct Difference {
    #[serde(flatten)]
    pixels: PixelDifference,
    share: String,
}

impl Inspect {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let mut inspected = identify(&self.file)?;
        if let Some(base) = &self.base {
            self.check_comparable(inspected.kind, base)?;
        }
        match inspected.kind {
            kind if kind.is_report() => {
                let is_readable = inspected.tally.is_some();
                inspected.cases = Some(if is_readable { self.cases()? } else { Vec::new() });
                inspected.tally.get_or_insert_default();
            }
            FileKind::Diff => {
                let counts = count_diff(&contents(&self.file)?);
                inspected.lines = Some(counts.map_err(|problem| inspected.problems.push(problem)).unwrap_or_default());
            }
            FileKind::Image if inspected.dimensions.is_some() => inspected.difference = self.difference()?,
            FileKind::AgentLog => {
                let (usage, problems) = read_agent_log(&self.file)?;
                inspected.problems.extend(problems);
                (inspected.cache_share, inspected.usage) = (usage.cache_share(), Some(usage));
            }
            _ => {}
        }
        Ok(Answer::yes(&inspected, show::text(&self.file, &inspected)))
    }

    fn check_comparable(&self, kind: FileKind, base: &Path) -> Result<(), Error> {
        use FileKind::*;
        let earlier = identify(base)?;
        match (kind, earlier.kind) {
            (Junit | Tap | Ctrf, Junit | Tap | Ctrf) | (Sarif, Sarif) | (Image, Image) => {}
            (_, other) => {
                return Err(Error::Input(format!(
                    "{} ({kind}) cannot be compared with {} ({other}). Give two reports of one sort, or two images.",
                    self.file.display(),
                    base.display()
                )));
            }
        }
        let is_readable = earlier.tally.is_some() || earlier.dimensions.is_some();
        if is_readable { Ok(()) } else { Err(about(base, earlier.problems.join(" "))) }
    }

    fn cases(&self) -> Result<Vec<Case>, Error> {
        let read = |path: &Path| reports::read(&contents(path)?).map_err(|error| about(path, error));
        let mut report = read(&self.file)?;
        if let Some(base) = &self.base {
            report.compare_with(&read(base)?);
        }
        report.cases.retain(|case| case.status != CaseStatus::Passed || case.flaky || case.shift.is_some());
        Ok(report.cases)
    }

    fn difference(&self) -> Result<Option<Difference>, Error> {
        let Some(base) = &self.base else { return Ok(None) };
        let difference = images::difference(&contents(base)?, &contents(&self.file)?);
        let pixels = difference.map_err(|error| about(&self.file, error))?.pixels;
        Ok(Some(Difference { pixels, share: pixels.share() }))
    }
}

fn identify(path: &Path) -> Result<Inspected, Error> {
    let found = files::inspect(&path.to_string_lossy(), open(path)?).map_err(|error| about(path, error))?;
    let kind = kind_of(path, found.kind);
    Ok(Inspected {
        kind,
        problems: if kind == found.kind { found.problems } else { Vec::new() },
        media_type: found.media_type,
        tally: found.tally,
        cases: None,
        lines: None,
        dimensions: found.dimensions,
        difference: None,
        usage: None,
        cache_share: None,
    })
}

/// By its start alone, so that no large report or image is read twice.
pub(crate) fn is_agent_log(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut start));
    let found = read.ok().and_then(|_| files::inspect(&path.to_string_lossy(), Cursor::new(start)).ok());
    found.is_some_and(|found| kind_of(path, found.kind) == FileKind::AgentLog)
}

fn kind_of(path: &Path, by_its_start: FileKind) -> FileKind {
    let may_be_a_log = matches!(by_its_start, FileKind::Json | FileKind::Log);
    if may_be_a_log && File::open(path).is_ok_and(agent_logs::is_one) { FileKind::AgentLog } else { by_its_start }
}

pub(crate) fn read_agent_log(path: &Path) -> Result<(Usage, Vec<String>), Error> {
    agent_logs::read(open(path)?).map_err(|error| about(path, files::Error::Io(error)))
}

/// The error is a sentence for `problems`.
fn count_diff(bytes: &[u8]) -> Result<DiffCounts, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("The diff is larger than the limit of {} MiB, so it is not counted.", MAX_BYTES >> 20));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // An editor may have changed the endings of git's own lines too, and no count depends on them.
    let outline = diffs::outline(text.replace("\r\n", "\n").as_bytes(), diffs::Whitespace::Shown);
    let files = outline.map_err(|error| format!("It is not counted: {error}."))?.files;
    Ok(DiffCounts {
        files: files.len(),
        added: files.iter().map(|entry| u64::from(entry.file.added)).sum(),
        removed: files.iter().map(|entry| u64::from(entry.file.removed)).sum(),
    })
}

/// Stops one byte past the limit.
fn contents(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| about(path, files::Error::Io(error)))?;
    Ok(bytes)
}

fn open(path: &Path) -> Result<File, Error> {
    File::open(path).map_err(|error| about(path, files::Error::Io(error)))
}

fn about(path: &Path, sentence: impl Display) -> Error {
    Error::Input(format!("{}: {sentence}", path.display()))
}
