//! Keeps a `-diff` attribute from turning an edit into "binary file changed", which no reviewer or line count sees.

use std::{fs, io, os::unix::fs::symlink, path::Path};

use super::Repository;
use crate::Error;

impl Repository {
    /// Makes `folder` a stand-in for `GIT_COMMON_DIR`, in which only its content makes a file binary.
    ///
    /// No option of git overrides `info/attributes`, and that file overrides every `.gitattributes`. So the stand-in
    /// links to everything in the real folder but that.
    pub fn stand_in_without_diff_attributes(&self, folder: &Path) -> Result<(), Error> {
        mirror(&self.common_folder()?, folder)
            .map_err(|error| Error::Input(format!("A temporary folder cannot be made: {error}.")))
    }
}

fn mirror(real: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("info"))?;
    for entry in real.read_dir()? {
        let name = entry?.file_name();
        if name != "info" {
            symlink(real.join(&name), folder.join(&name))?;
        }
    }
    let own = fs::read(real.join("info/attributes")).unwrap_or_default();
    fs::write(folder.join("info/attributes"), [&own[..], b"\n* !diff\n"].concat())
}
