//! Finds the files that a contract's `evidence:` lines name.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use glob::{MatchOptions, Pattern, PatternError};
use proofboard_domain::contract::Contract;

use super::{Progress, verification::some_of};
use crate::files;

pub struct Found<'a> {
    pub glob: &'a str,
    /// From the repository's root.
    pub name: String,
    pub path: PathBuf,
    pub made_by_run: bool,
}

/// The evidence in one checkout.
pub struct Evidence<'a> {
    root: PathBuf,
    contract: &'a Contract,
    /// Files are compared with themselves, since their times come from another clock than ours.
    before_run: HashMap<PathBuf, Option<SystemTime>>,
}

impl<'a> Evidence<'a> {
    pub fn before_run(root: &Path, contract: &'a Contract) -> Self {
        let mut evidence = Self { root: root.to_owned(), contract, before_run: HashMap::new() };
        let files = evidence.find_quietly().into_iter();
        evidence.before_run = files.map(|file| (file.path.clone(), written(&file.path))).collect();
        evidence
    }

    /// Says what is missing or old, and leaves out what cannot be attached.
    pub fn find(&self, progress: &mut dyn Progress) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for glob in globs(self.contract) {
            match self.matches(glob) {
                Ok(files) if files.is_empty() => {
                    progress.note(&format!("No file in the repository matches the evidence `{glob}`."))
                }
                Ok(files) => {
                    for file in files {
                        match files::open_to_attach(&file.path) {
                            Ok(_) => found.push(file),
                            Err(error) => progress.note(&error.to_string()),
                        }
                    }
                }
                Err(error) => progress.note(&format!("The evidence `{glob}` is not a valid glob: {}.", error.msg)),
            }
        }
        let old: Vec<_> = found.iter().filter(|file| !file.made_by_run).map(|file| file.name.clone()).collect();
        if !old.is_empty() {
            let files = some_of(&old);
            progress.note(&format!("There before this run and not written by it, so perhaps left over: {files}."));
        }
        found
    }

    /// For a checkout in which a file may well not be there yet.
    pub fn find_quietly(&self) -> Vec<Found<'a>> {
        globs(self.contract).into_iter().flat_map(|glob| self.matches(glob)).flatten().collect()
    }

    /// These files leave the machine, so none comes from outside the checkout or from git's own folder.
    fn matches(&self, glob: &'a str) -> Result<Vec<Found<'a>>, PatternError> {
        let pattern = format!("{}/{}", Pattern::escape(&self.root.to_string_lossy()), of_files(glob));
        let found = glob::glob(&pattern)?.flatten().filter_map(|path| {
            let name = path.strip_prefix(&self.root).ok()?.to_string_lossy().into_owned();
            let path = files::inside(&self.root, &path)
                .filter(|path| path.is_file() && path.iter().all(|part| part != ".git"))?;
            Some(Found { glob, name, made_by_run: self.before_run.get(&path) != Some(&written(&path)), path })
        });
        Ok(found.collect())
    }
}

/// Each glob of the contract with each of `paths` that it matches.
pub fn among<'a>(paths: &'a [String], contract: &'a Contract) -> Vec<(&'a str, &'a str)> {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut found = Vec::new();
    for glob in globs(contract) {
        let Ok(pattern) = Pattern::new(&of_files(glob)) else { continue };
        found.extend(paths.iter().filter(|path| pattern.matches_with(path, options)).map(|path| (glob, path.as_str())));
    }
    found
}

fn globs(contract: &Contract) -> Vec<&str> {
    let mut globs = Vec::new();
    for evidence in &contract.evidence {
        if !globs.contains(&evidence.glob.as_str()) {
            globs.push(&evidence.glob);
        }
    }
    globs
}

/// To the library `shots/**` means folders alone.
fn of_files(glob: &str) -> String {
    let files_too = if glob.ends_with("**") || glob.ends_with('/') { "/*" } else { "" };
    format!("{}{files_too}", glob.trim_start_matches("./").trim_matches('/'))
}

fn written(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
