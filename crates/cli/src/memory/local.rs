//! What an agent records in a loop that has no server.

use std::{
    env, fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use proofboard_domain::notes::{Note, State};
use serde::{Deserialize, Serialize};

use crate::{Error, files, terminal};

/// Names the file, for the agent of such a loop.
pub const VARIABLE: &str = "PROOFBOARD_MEMORY";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub state: Option<State>,
    pub notes: Vec<Note>,
    pub question: Option<String>,
}

pub fn path() -> Option<PathBuf> {
    env::var_os(VARIABLE).map(PathBuf::from)
}

impl Memory {
    pub fn read(path: &Path) -> Result<Self, Error> {
        match fs::read(path).and_then(|json| Ok(serde_json::from_slice(&json)?)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            read => read.map_err(|error| {
                Error::Input(format!("The loop's memory in {} cannot be read: {error}.", path.display()))
            }),
        }
    }

    pub fn edit(path: &Path, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let _lock = files::lock(&path.with_extension("writing"))?;
        let mut memory = Self::read(path)?;
        change(&mut memory);
        files::replace(path, terminal::json(&memory).as_bytes()).map_err(|error| files::unwritable(path, &error))
    }
}
