//! Finds the files that a contract's `evidence:` lines name.

use std::path::{Path, PathBuf};

use proofboard_domain::contract::Contract;

use super::Progress;
use crate::{client, files};

pub struct Found<'a> {
    pub glob: &'a str,
    /// From the repository's root.
    pub name: String,
    pub path: PathBuf,
}

pub fn find<'a>(root: &Path, contract: &'a Contract, progress: &mut dyn Progress) -> Vec<Found<'a>> {
    let mut found: Vec<Found> = Vec::new();
    for glob in contract.evidence.iter().map(|evidence| evidence.glob.as_str()) {
        if found.iter().any(|file| file.glob == glob) {
            continue;
        }
        match matches(root, glob) {
            Ok(files) if files.is_empty() => {
                progress.note(&format!("No file in the repository matches the evidence `{glob}`."))
            }
            Ok(files) => {
                for file in files {
                    match client::open(&file.path) {
                        Ok(_) => found.push(file),
                        Err(error) => progress.note(&error.to_string()),
                    }
                }
            }
            Err(error) => progress.note(&format!("The evidence `{glob}` is not a valid glob: {}.", error.msg)),
        }
    }
    found
}

/// These files leave the machine, so none comes from outside the checkout or from git's own folder.
fn matches<'a>(root: &Path, glob: &'a str) -> Result<Vec<Found<'a>>, glob::PatternError> {
    // To the library `shots/**` means folders alone.
    let files_too = if glob.ends_with("**") || glob.ends_with('/') { "/*" } else { "" };
    let pattern = format!("{}/{}{files_too}", glob::Pattern::escape(&root.to_string_lossy()), glob.trim_matches('/'));
    let found = glob::glob(&pattern)?.flatten().filter_map(|path| {
        let name = path.strip_prefix(root).ok()?.to_string_lossy().into_owned();
        let path =
            files::inside(root, &path).filter(|path| path.is_file() && path.iter().all(|part| part != ".git"))?;
        Some(Found { glob, name, path })
    });
    Ok(found.collect())
}
