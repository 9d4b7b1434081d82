//! A clean checkout of one revision, in a temporary folder that goes when it is dropped.

use proofboard_domain::ids::Revision;
use tempfile::TempDir;

use super::Repository;
use crate::Error;

#[derive(Debug)]
pub struct Throwaway<'a> {
    pub checkout: Repository,
    origin: &'a Repository,
    _folder: TempDir,
}

impl Repository {
    /// A worktree rather than a clone, since shallow and partial repositories cannot be cloned whole.
    pub fn throwaway(&self, revision: &Revision) -> Result<Throwaway<'_>, Error> {
        let folder = crate::files::scratch()?;
        // Some tools take a project's name from its folder.
        let root = folder.path().join(self.root.file_name().unwrap_or("checkout".as_ref()));
        let throwaway = Throwaway { checkout: Self::at(root), origin: self, _folder: folder };
        let add = "-c core.sparseCheckout=false worktree add --quiet --detach".split(' ').map(AsRef::as_ref);
        self.run(add.chain([throwaway.checkout.root.as_os_str(), revision.as_str().as_ref()]))?;
        Ok(throwaway)
    }
}

impl Drop for Throwaway<'_> {
    fn drop(&mut self) {
        let remove = ["worktree", "remove", "--force", "--force"].map(AsRef::as_ref);
        // If this fails the folder still goes, and git forgets a missing worktree by itself.
        let _ = self.origin.run(remove.into_iter().chain([self.checkout.root.as_os_str()]));
    }
}
