//! How a checkout differs from its HEAD.

use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

use serde::Serialize;

use super::Repository;
use crate::Error;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Changes {
    /// Tracked files. If there are any, a run is a draft.
    pub uncommitted: Vec<String>,
    pub untracked: Vec<String>,
}

impl Changes {
    pub fn is_draft(&self) -> bool {
        !self.uncommitted.is_empty()
    }
}

impl Repository {
    pub fn changes(&self) -> Result<Changes, Error> {
        let options = "status --porcelain=v1 -z --no-renames --untracked-files=normal --ignore-submodules=untracked";
        let mut changes = Changes { uncommitted: self.hidden_edits()?, untracked: Vec::new() };
        for (state, path) in self.run(options.split(' '))?.split(is_nul).filter_map(|entry| entry.split_at_checked(3)) {
            let list = if state == b"?? " { &mut changes.untracked } else { &mut changes.uncommitted };
            list.push(String::from_utf8_lossy(path).into_owned());
        }
        Ok(changes)
    }

    /// Edits of files marked `--assume-unchanged` or `--skip-worktree`, which `git status` does not look at.
    pub(super) fn hidden_edits(&self) -> Result<Vec<String>, Error> {
        let mut edited = Vec::new();
        for entry in self.run(["ls-files", "-v", "--stage", "-z"])?.split(is_nul) {
            let fields: Vec<&[u8]> = entry.splitn(4, |&byte| byte == b' ').collect();
            let [tag @ (b"h" | b"s" | b"S"), b"100644" | b"100755", hash, [_stage, b'\t', path @ ..]] = fields[..]
            else {
                continue;
            };
            let path = OsStr::from_bytes(path);
            let is_edited = if self.root.join(path).is_file() {
                self.run(["hash-object".as_ref(), "--".as_ref(), path])?.trim_ascii() != hash
            } else {
                // A sparse checkout leaves its `--skip-worktree` files out.
                tag == b"h"
            };
            edited.extend(is_edited.then(|| path.to_string_lossy().into_owned()));
        }
        Ok(edited)
    }
}

fn is_nul(byte: &u8) -> bool {
    *byte == 0
}
