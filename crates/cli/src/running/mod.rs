//! Runs a spec's commands in a checkout: its set-up once, then each criterion.

mod capture;
mod confinement;
mod environment;
pub mod interrupts;
pub mod orphans;
pub mod process;
pub mod program;
mod replay;
mod script;
mod wrapper;

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use proofboard_domain::{checks::Exit, contract::Criterion, words::shorten};
use proofboard_evidence::verdicts::Run;

use self::capture::Printed;
pub use self::{
    confinement::{Confinement, some_room, some_time},
    environment::Environment,
    program::offer_to_criteria,
    wrapper::try_wrapper,
};
use crate::{
    Error, files,
    git::Repository,
    masking::{Secrets, Spool},
};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30 * 60);

/// How a command ended, and what it printed.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub exit: Exit,
    pub printed: Printed,
    pub duration: Duration,
}

impl Outcome {
    pub fn not_run(reason: String) -> Self {
        Self { exit: Exit::NotRun { reason }, printed: Printed::default(), duration: Duration::ZERO }
    }

    pub fn as_run(&self) -> Run<'_> {
        let Printed { stdout, log_ends, .. } = &self.printed;
        Run { exit: &self.exit, stdout, log: &log_ends.bytes, omitted: log_ends.omitted }
    }
}

/// A checkout whose set-up has run.
pub struct Workplace {
    root: PathBuf,
    environment: Environment,
    /// What every criterion gets in place of a run, if the set-up failed.
    failed_setup: Option<Outcome>,
}

impl Workplace {
    pub fn set_up(root: &Path, environment: Environment, steps: &[String]) -> Result<Self, Error> {
        let mut workplace = Self { root: root.to_owned(), environment, failed_setup: None };
        if steps.is_empty() {
            return Ok(workplace);
        }
        let notes = files::scratch()?;
        let mut bash = workplace.bash(include_str!("setup.sh"), notes.path())?;
        let log = Spool::new().map_err(files::no_temporary_file)?;
        let outcome = workplace.watch(bash.args(steps), DEFAULT_TIME_LIMIT, &log)?;
        if let Ok(exported) = fs::read(notes.path().join("environment")) {
            workplace.environment.adopt(&exported);
        } else {
            let step = shorten(&note(notes.path(), "step").unwrap_or_default(), 80);
            let how = match &outcome.exit {
                Exit::Status { code, .. } => format!("exited with {code}"),
                Exit::TimedOut { .. } => "ran past its time limit".to_owned(),
                Exit::Flooded { .. } => "printed too much".to_owned(),
                Exit::OutOfMemory { .. } => "used too much memory".to_owned(),
                Exit::NotRun { reason } => format!("did not run ({reason})"),
            };
            let exit = Exit::NotRun { reason: format!("the set-up failed: `{step}` {how}") };
            workplace.failed_setup = Some(Outcome { exit, ..outcome });
        }
        Ok(workplace)
    }

    /// With those that the set-up exported.
    pub fn secrets(&self) -> Secrets {
        self.environment.secrets()
    }

    /// The output is written to `log` as it arrives.
    pub fn run(&self, criterion: &Criterion, command: &str, log: &Spool) -> Result<Outcome, Error> {
        if let Some(failure) = &self.failed_setup {
            return Ok(failure.clone());
        }
        let folder = match self.folder(criterion).and_then(|folder| check_syntax(command).map(|()| folder)) {
            Ok(folder) => folder,
            Err(reason) => return Ok(Outcome::not_run(reason)),
        };
        let notes = files::scratch()?;
        let mut bash = self.bash(&script::around(command), notes.path())?;
        if script::calls_git_diff(command) {
            install_shim(notes.path()).map_err(files::no_temporary_file)?;
            Repository::around(&self.root)?.stand_in_without_diff_attributes(&notes.path().join("common"))?;
        }
        let time_limit = criterion.timeout_seconds.map_or(DEFAULT_TIME_LIMIT, Duration::from_secs);
        let mut outcome = self.watch(bash.current_dir(folder), time_limit, log)?;
        if let Some(path) = note(notes.path(), "missing-path") {
            let reason = format!("`git diff` names “{path}”, which is in neither revision, so it protects nothing");
            outcome.exit = Exit::NotRun { reason };
        } else if let Exit::Status { pipeline, .. } = &mut outcome.exit {
            let statuses = note(notes.path(), "last-stage-ran").and(note(notes.path(), "statuses")).unwrap_or_default();
            *pipeline = statuses.split_whitespace().filter_map(|status| status.parse().ok()).collect();
        }
        Ok(outcome)
    }

    /// The script's first argument is a folder in which it leaves notes on how it went.
    fn bash(&self, script: &str, notes: &Path) -> Result<Command, Error> {
        let confinement = &self.environment.confinement;
        let mut bash = confinement.bash();
        bash.args(["-o", "pipefail", "-c", script, "bash"]).arg(notes).current_dir(&self.root);
        bash.env_clear().envs(self.environment.variables()).env("PROOFBOARD_ROOT", &self.root);
        if let Some((_, path)) = self.environment.variables().find(|(name, _)| *name == "PATH") {
            bash.env("PATH", program::first_on(path, notes).map_err(files::no_temporary_file)?);
        }
        if confinement.wrapper.is_some() {
            wrapper::tell(&mut bash, notes, &Repository::around(&self.root)?.common_folder()?);
        }
        Ok(bash)
    }

    fn watch(&self, bash: &mut Command, time_limit: Duration, log: &Spool) -> Result<Outcome, Error> {
        process::run(bash.stdin(Stdio::null()), time_limit, &self.environment.confinement, log, &self.secrets())
    }

    fn folder(&self, criterion: &Criterion) -> Result<PathBuf, String> {
        let Some(name) = &criterion.folder else { return Ok(self.root.clone()) };
        files::inside(&self.root, &self.root.join(name))
            .filter(|folder| folder.is_dir())
            .ok_or_else(|| format!("there is no folder “{name}” in the repository"))
    }
}

/// A syntax error exits with 2 like any failure, and so would meet the expectation `fails`.
fn check_syntax(command: &str) -> Result<(), String> {
    let checked = Command::new("bash").args(["-O", "extglob", "-n", "-c", command]).output();
    let checked = checked.map_err(|error| format!("bash could not be started: {error}"))?;
    if checked.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&checked.stderr);
    let complaint = complaint.lines().next().unwrap_or_default().trim_start_matches("bash: -c: ");
    Err(format!("the command is not valid bash: {complaint}"))
}

fn install_shim(notes: &Path) -> std::io::Result<()> {
    let shim = notes.join("git");
    fs::write(&shim, include_str!("git.sh"))?;
    fs::set_permissions(shim, fs::Permissions::from_mode(0o700))
}

fn note(notes: &Path, name: &str) -> Option<String> {
    fs::read(notes.join(name)).ok().map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned())
}
