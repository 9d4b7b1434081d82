//! Finds the specs in a folder.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Error;

/// The arguments, each folder replaced by the specs in it.
pub fn specs(arguments: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            paths.extend(in_folder(argument)?);
        } else {
            paths.push(argument.clone());
        }
    }
    Ok(paths)
}

/// The files named goal.md, since a plan and notes often lie beside one. If there is none, every Markdown file.
fn in_folder(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let markdown = files_in(folder)?.into_iter().filter(|path| name(path).ends_with(".md"));
    match markdown.partition::<Vec<_>, _>(|path| name(path).ends_with("goal.md")) {
        (goals, _) if !goals.is_empty() => Ok(goals),
        (_, others) if !others.is_empty() => Ok(others),
        _ => Err(Error::Input(format!("{} holds no Markdown file.", folder.display()))),
    }
}

pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_skipped(entry));
    let entries = walk.collect::<Result<Vec<_>, _>>().map_err(|error| Error::Input(format!("{error}.")))?;
    Ok(entries.into_iter().map(DirEntry::into_path).filter(|path| path.is_file()).collect())
}

fn is_skipped(entry: &DirEntry) -> bool {
    entry.depth() > 0 && matches!(name(entry.path()).as_str(), ".git" | ".venv" | "node_modules" | "target")
}

/// In lower case.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
