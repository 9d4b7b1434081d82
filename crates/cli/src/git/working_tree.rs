//! The change that the files on disk make, read without touching the user's index or objects.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use proofboard_domain::ids::Revision;
use proofboard_evidence::code::{self, Role};

use super::Repository;
use crate::{Error, files};

/// A larger untracked file that is no code is a log or a build's output, and git would take long to store it.
const LARGEST_UNTRACKED: u64 = 1 << 20;

impl Repository {
    /// The [wide diff](Self::wide_diff) of all that is committed, uncommitted, or untracked and not ignored.
    pub fn wide_diff_of_files(&self, base: &Revision) -> Result<Vec<u8>, Error> {
        let scratch = files::scratch()?;
        let variables = self.stand_ins(scratch.path())?;
        let git = |arguments: &str, input: &[u8]| {
            self.feed(&format!("-c core.splitIndex=false -c core.safecrlf=false {arguments}"), input, &variables)
        };
        let hidden: String = self.hidden_edits()?.iter().map(|path| format!("{path}\0")).collect();
        git("update-index --no-assume-unchanged -z --stdin", hidden.as_bytes())?;
        git("update-index --no-skip-worktree -z --stdin", hidden.as_bytes())?;
        let edited = git("diff-files --name-only --ignore-submodules -z", b"")?;
        git("update-index --add --remove --replace -z --stdin", &[edited, self.untracked()?].concat())?;
        let tree = git("write-tree --missing-ok", b"")?;
        self.widen(&self.diff_with(base, String::from_utf8_lossy(&tree).trim(), &variables)?, &variables)
    }

    fn stand_ins(&self, folder: &Path) -> Result<[(&'static str, OsString); 2], Error> {
        let (index, objects) = (folder.join("index"), folder.join("objects"));
        let (real_index, real_objects) = (self.git_path("index")?, self.git_path("objects")?);
        // Unlike the variable for alternates, this file takes a path that holds a colon.
        fs::create_dir_all(objects.join("info"))
            .and_then(|()| fs::write(objects.join("info/alternates"), real_objects.as_os_str().as_bytes()))
            .and_then(|()| copy_index(&real_index, &index))
            .map_err(files::no_temporary_file)?;
        Ok([("GIT_INDEX_FILE", index.into()), ("GIT_OBJECT_DIRECTORY", objects.into())])
    }

    pub(super) fn git_path(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.run(["rev-parse", "--git-path", name])?;
        Ok(self.root.join(OsStr::from_bytes(path.strip_suffix(b"\n").unwrap_or(&path))))
    }

    /// Each ends with a NUL. Installed packages and other repositories are left out.
    fn untracked(&self) -> Result<Vec<u8>, Error> {
        let listing = self.run(["ls-files", "--others", "--exclude-standard", "-z"])?;
        let is_read = |entry: &&[u8]| {
            let path = OsStr::from_bytes(&entry[..entry.len() - 1]);
            let name = path.to_string_lossy();
            let fits = |file: fs::Metadata| {
                !file.is_dir()
                    && (file.len() <= LARGEST_UNTRACKED || !matches!(Role::of(&name), Role::Other | Role::Support))
            };
            !code::is_foreign(&name) && self.root.join(path).symlink_metadata().is_ok_and(fits)
        };
        Ok(listing.split_inclusive(|&byte| byte == 0).filter(is_read).flatten().copied().collect())
    }
}

/// With its time, by which git knows of which entries it must doubt that they are unchanged.
fn copy_index(real: &Path, copy: &Path) -> io::Result<()> {
    let Ok(written) = real.metadata().and_then(|index| index.modified()) else { return Ok(()) };
    fs::copy(real, copy)?;
    File::open(copy)?.set_modified(written)
}
