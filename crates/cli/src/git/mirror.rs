//! A runner's own copy of the project's repository, and fetching into any.

use std::{fs, path::Path, process::Output};

use proofboard_domain::ids::Revision;
use tempfile::TempDir;

use super::{Repository, Target, complaint, output_of};
use crate::{Error, files};

/// No criterion runs in it. The URL may hold a password, so it is in no file.
#[derive(Debug)]
pub struct Mirror {
    pub bare: Repository,
    url: String,
}

/// What one job runs in, so that nothing its commands do to a repository outlasts it.
#[derive(Debug)]
pub struct Copy {
    pub repository: Repository,
    _folder: TempDir,
}

impl Mirror {
    pub fn open(folder: &Path, url: &str) -> Result<Self, Error> {
        let url = fs::canonicalize(url).map_or(url.to_owned(), |path| path.to_string_lossy().into_owned());
        let bare = Repository::at(folder.join("mirror.git"));
        let unfit = |error| Error::Input(format!("{} cannot be made: {error}.", bare.root.display()));
        fs::create_dir_all(&bare.root).map_err(unfit)?;
        bare.run(["init", "--quiet", "--bare", "--template="])?;
        Ok(Self { bare, url })
    }

    /// Follows a force-push too.
    pub fn fetch_target(&self, branch: &str) -> Result<Target, Error> {
        self.bare.fetch(&self.url, &format!("+refs/heads/{branch}:refs/heads/{branch}")).map_err(|cause| {
            Error::Input(format!("The branch {branch} cannot be fetched. Check --repo.\ngit said: {cause}"))
        })?;
        self.bare.named_target(&format!("refs/heads/{branch}")).map(|it| Target { name: branch.to_owned(), ..it })
    }

    pub fn fetch_commit(&self, revision: &Revision) -> Result<(), Error> {
        self.bare.fetch_commit(&self.url, revision)
    }

    /// It has every object of the mirror, and the target as `origin/BRANCH`.
    pub fn copy(&self) -> Result<Copy, Error> {
        let folder = files::scratch()?;
        // Some tools take a project's name from its folder.
        let name = self.url.trim_end_matches('/').trim_end_matches(".git").rsplit(['/', ':']).next();
        let root = folder.path().join(name.filter(|name| !name.trim_matches('.').is_empty()).unwrap_or("checkout"));
        let clone = ["clone", "--quiet", "--local", "--no-checkout", "--template=", "."].map(AsRef::as_ref);
        self.bare.run(clone.into_iter().chain([root.as_os_str()]))?;
        Ok(Copy { repository: Repository::at(root), _folder: folder })
    }
}

impl Repository {
    /// Brings a remote-tracking target up to date, and says whether it is so now.
    pub fn refresh(&self, target: &Target, branch: &str) -> bool {
        let refspec = format!("+refs/heads/{branch}:refs/remotes/{}", target.name);
        target.remote(branch).is_some_and(|remote| self.fetch(remote, &refspec).is_ok())
    }

    /// It is no error if the remote lacks it. Some hosts give out a commit only along with its branch.
    pub fn fetch_commit(&self, remote: &str, revision: &Revision) -> Result<(), Error> {
        for refspec in [revision.as_str(), "+refs/heads/*:refs/proofboard/branches/*"] {
            if self.resolve(revision.as_str())?.is_none() {
                let _ = self.fetch(remote, refspec);
            }
        }
        Ok(())
    }

    /// The error is what git said.
    fn fetch(&self, remote: &str, refspec: &str) -> Result<(), String> {
        let fetch = "-c gc.autoDetach=false fetch --quiet --no-tags --prune --no-write-fetch-head";
        let output = self.unattended(fetch, [remote, refspec]).map_err(|error| error.to_string())?;
        if output.status.success() { Ok(()) } else { Err(complaint(&output)) }
    }

    /// A command that talks to a remote, with nobody there to type a password or to end a transfer that has stalled.
    pub(super) fn unattended(&self, command: &str, operands: [&str; 2]) -> Result<Output, Error> {
        let options = format!("-c http.lowSpeedLimit=1 -c http.lowSpeedTime=60 {command} --end-of-options");
        output_of(self.command(options.split(' ').chain(operands)).env("GIT_TERMINAL_PROMPT", "0"))
    }
}
