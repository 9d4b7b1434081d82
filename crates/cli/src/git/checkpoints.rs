//! What a loop asks of git: a branch or a worktree of its own, and a commit after each cycle.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    fs,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use proofboard_domain::ids::Revision;

use super::{Repository, output_of, succeeded};
use crate::Error;

impl Repository {
    /// Null if HEAD is detached.
    pub fn branch(&self) -> Result<Option<String>, Error> {
        self.ask(["symbolic-ref", "--quiet", "--short", "HEAD"])
    }

    pub fn tip_of(&self, branch: &str) -> Result<Option<Revision>, Error> {
        self.resolve(&format!("refs/heads/{branch}"))
    }

    /// To a branch that is there, or to a new one at `start`. Uncommitted changes come along, or git refuses.
    pub fn switch(&self, branch: &str, start: &Revision) -> Result<(), Error> {
        match self.tip_of(branch)? {
            Some(_) => self.run(["switch", "--quiet", "--no-guess", branch]).map(drop),
            None => self.run(["switch", "--quiet", "--create", branch, start.as_str()]).map(drop),
        }
    }

    /// Moves the branch to HEAD, and switches to it.
    pub fn take_over(&self, branch: &str) -> Result<(), Error> {
        self.run(["switch", "--quiet", "--no-track", "--force-create", branch]).map(drop)
    }

    /// What git has begun here, and waits for someone to finish.
    pub fn unfinished(&self) -> Result<Option<&'static str>, Error> {
        if self.git_path("rebase-merge")?.exists() || self.git_path("rebase-apply")?.exists() {
            return Ok(Some("a rebase"));
        }
        Ok((!self.run(["ls-files", "--unmerged"])?.is_empty()).then_some("a merge with conflicts"))
    }

    /// Those of a git that was killed. One that lives lets go in a moment.
    pub fn clear_stale_locks(&self) -> Result<(), Error> {
        let branch = self.branch()?.map(|branch| format!("refs/heads/{branch}"));
        for name in ["index", "HEAD"].into_iter().chain(branch.as_deref()) {
            let lock = self.git_path(&format!("{name}.lock"))?;
            let stays = |_| lock.exists().then(|| thread::sleep(Duration::from_millis(100))).is_some();
            if (0..20).all(stays) {
                // If it cannot be removed, the next git says so.
                let _ = fs::remove_file(&lock);
            }
        }
        Ok(())
    }

    /// The worktree in `folder`, made if need be. A branch that is not there yet begins at `start`.
    pub fn worktree(&self, folder: &Path, branch: &str, start: &Revision) -> Result<Self, Error> {
        if !folder.join(".git").exists() {
            if self.tip_of(branch)?.is_none() {
                self.run(["branch", "--no-track", branch, start.as_str()])?;
            }
            // git still lists a worktree whose folder was deleted.
            let _ = self.run(["worktree".as_ref(), "remove".as_ref(), folder.as_os_str()]);
            self.run(["worktree".as_ref(), "add".as_ref(), "--quiet".as_ref(), folder.as_os_str(), branch.as_ref()])?;
        }
        Self::around(folder)
    }

    /// With whatever is not committed in it. Its branch stays.
    pub fn remove_worktree(&self, folder: &Path) -> Result<(), Error> {
        self.run(["worktree".as_ref(), "remove".as_ref(), "--force".as_ref(), folder.as_os_str()]).map(drop)
    }

    /// Every path that differs from HEAD or is untracked, and whether it is tracked.
    pub fn changed_paths(&self) -> Result<Vec<(PathBuf, bool)>, Error> {
        let status = self
            .run("status --porcelain=v1 -z --no-renames --untracked-files=all --ignore-submodules=dirty".split(' '))?;
        let entries = status.split(|&byte| byte == 0).filter_map(|entry| entry.split_at_checked(3));
        Ok(entries.map(|(state, path)| (OsStr::from_bytes(path).into(), state != b"?? ")).collect())
    }

    /// Commits these paths as they are on disk, and nothing else that is staged. No hook runs, and nothing is signed.
    pub fn commit_paths(&self, paths: &BTreeSet<PathBuf>, message: &str) -> Result<(), Error> {
        let list: Vec<u8> = paths.iter().flat_map(|path| [path.as_os_str().as_bytes(), b"\0"].concat()).collect();
        let scratch = crate::files::scratch()?;
        let own_index = [("GIT_INDEX_FILE", scratch.path().join("index").into_os_string())];
        let add = "-c core.splitIndex=false -c core.safecrlf=false update-index --add --remove --replace -z --stdin";
        self.feed("-c core.splitIndex=false read-tree HEAD", b"", &own_index)?;
        self.feed(add, &list, &own_index)?;
        let tree = String::from_utf8_lossy(&self.feed("write-tree", b"", &own_index)?).trim().to_owned();
        if self.ask(["rev-parse", "HEAD^{tree}"])?.as_ref() == Some(&tree) {
            return Ok(());
        }

        let head = self.head()?;
        let merged = self.resolve("MERGE_HEAD")?;
        let parents = [&head].into_iter().chain(&merged).flat_map(|parent| ["-p", parent.as_str()]);
        let mut git = self.command(["commit-tree", "--no-gpg-sign", "-m", message, &tree].into_iter().chain(parents));
        git.envs(self.missing_identity()?);
        let commit = String::from_utf8_lossy(&succeeded(output_of(&mut git)?)?).trim().to_owned();
        // The index goes first: if git is busy with it, nothing has moved yet.
        self.feed(add, &list, &[])?;
        self.run(["update-ref", "-m", message, "HEAD", &commit, head.as_str()])?;
        merged.map_or(Ok(()), |_| self.run(["merge", "--quit"]).map(drop))
    }

    /// The subjects of the latest commits that `later` has and `earlier` lacks.
    pub fn commits_between(&self, earlier: &Revision, later: &Revision) -> Result<Vec<String>, Error> {
        let list = self.ask([
            "rev-list",
            "--max-count=20",
            "--no-commit-header",
            "--format=%h %s",
            &format!("{earlier}..{later}"),
        ])?;
        Ok(list.unwrap_or_default().lines().map(str::to_owned).collect())
    }

    pub fn fetch_branch(&self, remote: &str, branch: &str) -> Result<(), Error> {
        let mapping = format!("+refs/heads/{branch}:refs/remotes/{remote}/{branch}");
        succeeded(self.unattended("fetch --quiet --no-tags", [remote, &mapping])?).map(drop)
    }

    /// It replaces commits that the agent has amended or rebased, and never one that the branch has not had.
    pub fn push_branch(&self, remote: &str, branch: &str) -> Result<(), Error> {
        let push = "push --quiet --force-with-lease --force-if-includes";
        succeeded(self.unattended(push, [remote, &format!("refs/heads/{branch}")])?).map(drop)
    }

    /// Moves the checkout on to a later commit.
    pub fn fast_forward(&self, to: &Revision) -> Result<(), Error> {
        self.run(["merge", "--quiet", "--ff-only", to.as_str()]).map(drop)
    }
}
