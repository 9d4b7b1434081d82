//! Asks the git program about a repository, in ways that the user's settings cannot change.

mod attributes;
mod changes;
mod checkpoints;
mod landing;
mod merging;
mod mirror;
mod position;
mod throwaway;
mod tracked;
mod trees;
mod wide;
mod working_tree;

use std::{
    ffi::{OsStr, OsString},
    io::{Seek, Write},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    sync::OnceLock,
};

use proofboard_domain::ids::Revision;

pub use self::{
    changes::Changes,
    merging::Merged,
    mirror::Mirror,
    position::Target,
    throwaway::Throwaway,
    trees::{Difference, Entry, Tree},
};
use crate::{Error, files};

/// A git hook sets these, and they would point every git command at that hook's repository.
pub const REPOSITORY_VARIABLES: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_DIFF_OPTS"];

const SETTINGS: [&str; 6] = [
    "core.attributesFile=/dev/null",
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "core.quotePath=true",
    "diff.suppressBlankEmpty=false",
    "submodule.recurse=false",
];

/// Environment variables that point git at another index, or at more objects.
type Variables = [(&'static str, OsString)];

#[derive(Debug)]
pub struct Repository {
    root: PathBuf,
    common_folder: OnceLock<PathBuf>,
}

impl Repository {
    /// The repository that a folder is in.
    pub fn around(folder: &Path) -> Result<Self, Error> {
        let output = Self::at(folder.to_owned()).attempt(["rev-parse", "--show-toplevel"])?;
        if !output.status.success() {
            let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
            return Err(Error::Input(format!(
                "{} is not in a git repository that can be used. Run this in the project's checkout.\ngit said: {}",
                folder.display(),
                complaint(&output)
            )));
        }
        Ok(Self::at(OsStr::from_bytes(output.stdout.strip_suffix(b"\n").unwrap_or(&output.stdout)).into()))
    }

    fn at(root: PathBuf) -> Self {
        Self { root, common_folder: OnceLock::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Git's own folder, which the repository's worktrees share.
    pub fn common_folder(&self) -> Result<PathBuf, Error> {
        if let Some(known) = self.common_folder.get() {
            return Ok(known.clone());
        }
        let folder = self.run(["rev-parse", "--git-common-dir"])?;
        let folder = self.root.join(OsStr::from_bytes(folder.strip_suffix(b"\n").unwrap_or(&folder)));
        Ok(self.common_folder.get_or_init(|| folder).clone())
    }

    pub fn head(&self) -> Result<Revision, Error> {
        let none = || Error::Input("This repository has no commits yet. Commit the work, and run this again.".into());
        self.resolve("HEAD")?.ok_or_else(none)
    }

    /// The commit that a branch, tag or hash names, if there is one.
    pub fn resolve(&self, name: &str) -> Result<Option<Revision>, Error> {
        let hash = self.ask(["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")])?;
        Ok(hash.and_then(|hash| hash.parse().ok()))
    }

    pub fn diff(&self, base: &Revision, head: &Revision) -> Result<Vec<u8>, Error> {
        self.diff_with(base, head.as_str(), &[])
    }

    /// Plumbing, unlike `git diff`, reads none of the settings that change how a diff looks.
    fn diff_with(&self, base: &Revision, tree: &str, variables: &Variables) -> Result<Vec<u8>, Error> {
        let options = "diff-tree -r --patch --find-renames -l1000 --indent-heuristic --full-index --no-color \
                       --no-ext-diff --no-textconv --ignore-submodules=none --src-prefix=a/ --dst-prefix=b/";
        let stand_in = files::scratch()?;
        self.stand_in_without_diff_attributes(stand_in.path())?;
        let mut git = self.command(options.split(' ').chain([base.as_str(), tree, "--"]));
        succeeded(output_of(git.envs(variables.iter().cloned()).env("GIT_COMMON_DIR", stand_in.path()))?)
    }

    /// For a question whose answer may be no, which git gives as exit status 1.
    fn ask<const N: usize>(&self, arguments: [&str; N]) -> Result<Option<String>, Error> {
        let output = self.attempt(arguments)?;
        if output.status.code() == Some(1) {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&succeeded(output)?).trim().to_owned()))
    }

    fn run(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Vec<u8>, Error> {
        succeeded(self.attempt(arguments)?)
    }

    /// For a command that reads a list, which may be too long for arguments.
    fn feed(&self, arguments: &str, input: &[u8], variables: &Variables) -> Result<Vec<u8>, Error> {
        let mut list = tempfile::tempfile().map_err(files::no_temporary_file)?;
        list.write_all(input).and_then(|()| list.rewind()).map_err(files::no_temporary_file)?;
        succeeded(output_of(self.command(arguments.split(' ')).envs(variables.iter().cloned()).stdin(list))?)
    }

    fn attempt(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Output, Error> {
        output_of(&mut self.command(arguments))
    }

    fn command(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut git = Command::new("git");
        for name in REPOSITORY_VARIABLES {
            git.env_remove(name);
        }
        git.args(["--no-optional-locks", "--no-replace-objects", "-C"]).arg(&self.root);
        git.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).args(arguments).stdin(Stdio::null());
        git
    }
}

fn output_of(git: &mut Command) -> Result<Output, Error> {
    git.output().map_err(|error| Error::Input(format!("git cannot be run: {error}. Install it, or put it on PATH.")))
}

/// A failure of git is an error, and never "no changes".
fn succeeded(output: Output) -> Result<Vec<u8>, Error> {
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(Error::Input(format!("git failed: {}", complaint(&output))))
    }
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn git(repository: &Repository, arguments: &str) {
        let identity = "-c user.name=Ada -c user.email=ada@example.com -c commit.gpgSign=false";
        repository.run(identity.split(' ').chain(arguments.split(' '))).unwrap();
    }

    fn commit(repository: &Repository, path: &str, text: &str) {
        fs::write(repository.root.join(path), text).unwrap();
        git(repository, "add --all");
        git(repository, "commit --message=Work");
    }

    #[test]
    fn the_delivered_diff_is_only_the_tasks_own_whatever_the_settings() {
        let folder = tempfile::tempdir().unwrap();
        let shop = Repository::at(folder.path().to_owned());
        git(&shop, "init --initial-branch=main");
        commit(&shop, "a.txt", "first\n\nold\n");
        git(&shop, "branch work");
        commit(&shop, "b.txt", "theirs\n");
        git(&shop, "switch work");
        commit(&shop, "a.txt", "first\n\nnew\n");
        let position = shop.position(&shop.target("main").unwrap().unwrap(), None).unwrap();
        let diff = shop.diff(&position.base, &position.head).unwrap();

        for setting in ["noprefix true", "mnemonicPrefix true", "context 0", "suppressBlankEmpty true", "external true"]
        {
            git(&shop, &format!("config diff.{setting}"));
        }
        git(&shop, "config color.ui always");
        fs::write(folder.path().join(".gitattributes"), "*.txt binary\n").unwrap();
        fs::create_dir_all(folder.path().join(".git/info")).unwrap();
        fs::write(folder.path().join(".git/info/attributes"), "a.txt -diff").unwrap();

        let files = proofboard_evidence::diffs::outline(&diff, Default::default()).unwrap().files;
        assert_eq!(files.iter().map(|entry| entry.file.path.as_str()).collect::<Vec<_>>(), ["a.txt"]);
        assert_eq!(shop.diff(&position.base, &position.head).unwrap(), diff);
    }
}
