//! Which agent a loop runs, and within what. It is only ever set on this machine.

use std::{collections::BTreeMap, env, os::unix::fs::PermissionsExt, path::Path, sync::LazyLock, time::Duration};

use bytesize::ByteSize;
use clap::builder::PossibleValuesParser;
use serde::Deserialize;

use crate::{
    Error,
    running::{self, Confinement},
};

static PRESETS: LazyLock<BTreeMap<String, Preset>> =
    LazyLock::new(|| toml::from_str(include_str!("presets.toml")).expect("the presets are a valid constant"));

#[derive(Deserialize)]
struct Preset {
    command: Vec<String>,
    #[serde(default)]
    last: Vec<String>,
}

#[derive(Debug, Clone, clap::Args)]
pub struct AgentOptions {
    /// A preset. What follows -- is then added to its arguments
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(PRESETS.keys().map(String::as_str)))]
    agent: Option<String>,
    /// End the agent after this long in one cycle [default: the budget's, else 20m]
    #[arg(long, value_name = "TIME", value_parser = running::some_time)]
    pub cycle_timeout: Option<Duration>,
    /// End the agent, or a criterion, if its processes hold more than this [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = running::some_room)]
    max_memory: Option<ByteSize>,
    /// Push each checkpoint to this remote, so that a runner can fetch it and another machine can go on from it
    #[arg(long, value_name = "REMOTE")]
    pub push: Option<String>,
    /// The agent. It gets the brief on standard input, and in the file that $PROOFBOARD_BRIEF names
    #[arg(last = true, value_name = "COMMAND", required_unless_present = "agent")]
    command: Vec<String>,
}

/// An agent that is known to be there.
#[derive(Debug, Clone)]
pub struct Agent {
    pub name: String,
    pub program: std::path::PathBuf,
    pub arguments: Vec<String>,
}

impl AgentOptions {
    pub fn of(command: Vec<String>) -> Self {
        Self { agent: None, cycle_timeout: None, max_memory: None, push: None, command }
    }

    /// A relative path is from the caller's folder, wherever the agent then runs.
    pub fn agent(&self) -> Result<Agent, Error> {
        let words = match self.agent.as_ref().and_then(|name| PRESETS.get(name)) {
            Some(preset) => [&preset.command[..], &self.command, &preset.last].concat(),
            None => self.command.clone(),
        };
        let (name, arguments) = words.split_first().ok_or_else(|| Error::Input("Name the agent after --.".into()))?;
        let folders: Vec<_> = match name.contains('/') {
            true => vec![".".into()],
            false => env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
        };
        let can_run =
            |path: &Path| path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0);
        let found =
            folders.iter().filter_map(|folder| std::path::absolute(folder.join(name)).ok()).find(|it| can_run(it));
        let program = found.ok_or_else(|| {
            Error::Input(format!("The agent “{name}” is not a program that can be run. Install it, or give its path."))
        })?;
        let name = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Agent { name, program, arguments: arguments.to_vec() })
    }

    pub fn confinement(&self) -> Confinement {
        let max_memory = self.max_memory.or(Confinement::default().for_runner().max_memory);
        Confinement { max_memory, ..Confinement::default() }
    }
}
