//! Lets a criterion call the `proofboard` that runs it, whether or not that is installed.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs, io,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    sync::OnceLock,
};

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Names the binary. Whatever else links this library, such as a test, is no `proofboard`.
pub fn offer_to_criteria(program: PathBuf) {
    PROGRAM.get_or_init(|| program);
}

pub(super) fn path() -> Option<&'static PathBuf> {
    PROGRAM.get()
}

/// `path` with a folder in `notes` before it, which holds only that program.
pub fn first_on(path: &OsStr, notes: &Path) -> io::Result<OsString> {
    let Some(program) = PROGRAM.get() else { return Ok(path.to_owned()) };
    let folder = notes.join("bin");
    fs::create_dir(&folder)?;
    symlink(program, folder.join("proofboard"))?;
    env::join_paths([folder].into_iter().chain(env::split_paths(path))).map_err(io::Error::other)
}
