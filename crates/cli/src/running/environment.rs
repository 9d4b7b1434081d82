//! The variables that a spec's commands see, and the limits that they run under.

use std::{
    collections::BTreeMap,
    env,
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use proofboard_domain::ids::Revision;

use super::Confinement;
use crate::{client::login::TOKEN, git::REPOSITORY_VARIABLES, masking::Secrets};

#[derive(Clone)]
pub struct Environment {
    inherited: BTreeMap<OsString, OsString>,
    /// These win over whatever a set-up exports.
    revisions: BTreeMap<&'static str, Revision>,
    tokens: Secrets,
    pub(super) confinement: Confinement,
}

impl Environment {
    /// The caller's own, without the token under any name.
    pub fn new(base: &Revision, head: &Revision, token: Option<&str>) -> Self {
        let given = env::var(TOKEN).ok();
        // Anything shorter is no real token, and could be part of any value.
        let tokens: Vec<&str> =
            given.as_deref().into_iter().chain(token).map(str::trim).filter(|token| token.len() >= 16).collect();
        let is_withheld = |(name, value): &(OsString, OsString)| {
            name == TOKEN
                || REPOSITORY_VARIABLES.iter().any(|withheld| name == withheld)
                || tokens.iter().any(|token| value.to_string_lossy().contains(token))
        };
        let revisions = [("BASE", base), ("HEAD", head), ("PROOFBOARD_BASE", base), ("PROOFBOARD_HEAD", head)];
        Self {
            inherited: env::vars_os().filter(|variable| !is_withheld(variable)).collect(),
            revisions: revisions.map(|(name, revision)| (name, revision.clone())).into(),
            tokens: Secrets::tokens(tokens.iter().copied()),
            confinement: Confinement::default(),
        }
    }

    pub fn confined(self, confinement: Confinement) -> Self {
        Self { confinement, ..self }
    }

    /// For a throwaway checkout, which must neither run the code in the user's own nor build into its folders.
    pub fn for_throwaway(&self, revision: &Revision, users: &Path, throwaway: &Path) -> Self {
        let mut moved = self.clone();
        moved.revisions.insert("HEAD", revision.clone());
        moved.inherited.remove(OsStr::new("CARGO_TARGET_DIR"));
        let virtual_env = moved.inherited.remove(OsStr::new("VIRTUAL_ENV"));
        let is_foreign = |entry: &PathBuf| virtual_env.as_ref().is_some_and(|folder| entry.starts_with(folder));
        let relocate = |entry: PathBuf| entry.strip_prefix(users).map(|rest| throwaway.join(rest)).unwrap_or(entry);
        for name in ["PATH", "PYTHONPATH", "NODE_PATH"] {
            if let Some(list) = moved.inherited.get_mut(OsStr::new(name)) {
                let entries = env::split_paths(list).filter(|entry| !is_foreign(entry)).map(relocate);
                *list = env::join_paths(entries).unwrap_or_default();
            }
        }
        moved
    }

    /// Takes over what a shell exported, given as `NAME=value` with a NUL after each.
    pub(super) fn adopt(&mut self, exported: &[u8]) {
        let variables = exported.split(|&byte| byte == 0).filter_map(|entry| {
            let mut parts = entry.splitn(2, |&byte| byte == b'=').map(|part| OsStr::from_bytes(part).to_owned());
            parts.next().zip(parts.next())
        });
        self.inherited = variables.collect();
    }

    /// A variable such as `CACHE_KEY` may hold a revision, which is no secret.
    pub(super) fn secrets(&self) -> Secrets {
        let is_revision = |value: &OsStr| self.revisions.values().any(|revision| value == revision.as_str());
        self.tokens.clone().and_among(self.variables().filter(|(_, value)| !is_revision(value)))
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = (&OsStr, &OsStr)> {
        let revisions = self.revisions.iter().map(|(name, revision)| (name.as_ref(), revision.as_str().as_ref()));
        self.inherited.iter().map(|(name, value)| (name.as_os_str(), value.as_os_str())).chain(revisions)
    }
}
