//! A loop's place in a repository: its lock, and the files that are not the agent's work. Both outlast a crash.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    process::Command,
};

use proofboard_api::ProblemCode;
use proofboard_domain::ids::Digest;
use proofboard_evidence::code;
use serde::{Deserialize, Serialize};

use crate::{Error, files, git::Repository, running::orphans, terminal};

pub struct Seat<'a> {
    checkout: &'a Repository,
    mark: String,
    record: PathBuf,
    others: Others,
    _locks: [File; 2],
}

/// Null for a file that was deleted.
type Content = Option<Digest>;

/// What no checkpoint takes.
#[derive(Default, Serialize, Deserialize)]
struct Others {
    /// The user's uncommitted files, each with its content, for as long as the agent leaves it alone.
    users: BTreeMap<String, Content>,
    /// What the criteria write, as they left it.
    leftovers: BTreeMap<String, Content>,
}

/// Names this repository, with all its worktrees, to the server.
pub fn holder(repository: &Repository) -> Result<String, Error> {
    let path = folder(repository)?.join("holder");
    let _lock = files::lock(&path.with_extension("lock"))?;
    if let Ok(name) = fs::read_to_string(&path) {
        return Ok(name);
    }
    let name = files::random_name()?;
    files::replace(&path, name.as_bytes()).map_err(|error| files::unwritable(&path, &error)).map(|()| name)
}

pub fn folder(repository: &Repository) -> Result<PathBuf, Error> {
    let folder = repository.common_folder()?.join("proofboard/loops");
    fs::create_dir_all(&folder).map_err(|error| files::unwritable(&folder, &error)).map(|()| folder)
}

impl<'a> Seat<'a> {
    /// `work` is the task's id, or the spec's path. In a checkout that is the loop's own, all changes are the agent's.
    pub fn take(checkout: &'a Repository, work: &str, is_own: bool) -> Result<Self, Error> {
        let (folder, root) = (folder(checkout)?, checkout.root().display().to_string());
        let lock = |name: &str, taken: String| {
            let lock = files::try_lock(&folder.join(files::name_for(name)).with_extension("lock"))?;
            lock.ok_or_else(|| Error::refused(ProblemCode::Conflict, taken))
        };
        let _locks = [
            lock(work, format!("A loop is already working on {work} in this repository."))?,
            lock(&root, format!("A loop is already working in {root}. Give each its own git worktree."))?,
        ];
        let mark = files::name_for(&format!("{} {work}", holder(checkout)?));
        orphans::end_marked(&mark);

        // After a crash, the agent's own changes would look like the user's.
        let record = folder.join(files::name_for(&format!("{root} {work}"))).with_extension("json");
        if is_own || record.exists() {
            checkout.clear_stale_locks()?;
        }
        let others = match fs::read(&record).ok().and_then(|json| serde_json::from_slice(&json).ok()) {
            Some(others) => others,
            None if is_own => Others::default(),
            None => {
                let changed = changed(checkout)?.into_iter();
                Others {
                    users: changed.map(|(path, _)| (name(&path), content(checkout, &path))).collect(),
                    ..Others::default()
                }
            }
        };
        let seat = Self { checkout, mark, record, others, _locks };
        seat.save().map(|()| seat)
    }

    /// Commits the agent's work, if there is any.
    pub fn checkpoint(&self, message: &str) -> Result<(), Error> {
        let paths = self.agents_paths()?;
        if paths.is_empty() { Ok(()) } else { self.checkout.commit_paths(&paths, message) }
    }

    pub fn has_work(&self) -> Result<bool, Error> {
        Ok(!self.agents_paths()?.is_empty())
    }

    /// Runs the criteria, and notes what they write. A file of theirs that the agent changed and they then left alone,
    /// such as settings that they make only if none are there, is the agent's from now on.
    pub fn watching<T>(&mut self, criteria: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let written =
            |path: &Path| self.checkout.root().join(path).symlink_metadata().and_then(|it| it.modified()).ok();
        let before: BTreeMap<_, _> =
            changed(self.checkout)?.into_iter().map(|(path, _)| (name(&path), written(&path))).collect();
        let outcome = criteria();
        for (path, _) in changed(self.checkout)? {
            let (name, now) = (name(&path), content(self.checkout, &path));
            if before.get(&name) != Some(&written(&path)) {
                self.others.leftovers.insert(name, now);
            } else if self.others.leftovers.get(&name) != Some(&now) {
                self.others.leftovers.remove(&name);
            }
        }
        self.save().and(outcome)
    }

    /// A command for the agent, by which all that it starts can be found.
    pub fn marked(&self, program: &Path) -> Command {
        orphans::marked(program, &self.mark)
    }

    /// Ends what the agent has left running, which may be a git that then never lets go of its lock.
    pub fn clear(&self) -> Result<(), Error> {
        orphans::end_marked(&self.mark);
        self.checkout.clear_stale_locks()
    }

    /// All that is the agent's has been committed.
    pub fn leave(self) {
        self.forget();
    }

    fn forget(&self) {
        let _ = fs::remove_file(&self.record);
    }

    fn agents_paths(&self) -> Result<BTreeSet<PathBuf>, Error> {
        let is_others = |(path, is_tracked): &(PathBuf, bool)| {
            let (users, leftover) = (self.others.users.get(&name(path)), self.others.leftovers.get(&name(path)));
            // An agent that runs the tests writes their reports anew.
            (leftover.is_some() && !is_tracked)
                || users.into_iter().chain(leftover).any(|before| *before == content(self.checkout, path))
        };
        Ok(changed(self.checkout)?.into_iter().filter(|it| !is_others(it)).map(|(path, _)| path).collect())
    }

    fn save(&self) -> Result<(), Error> {
        files::replace(&self.record, terminal::json(&self.others).as_bytes())
            .map_err(|error| files::unwritable(&self.record, &error))
    }
}

/// After a failure that left nothing of the agent's, what the user edits next must not be taken for its work.
impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if self.record.exists() && self.has_work().is_ok_and(|has_work| !has_work) {
            self.forget();
        }
    }
}

/// Without installed packages, caches and other repositories. What is vendored is meant to be committed.
fn changed(checkout: &Repository) -> Result<Vec<(PathBuf, bool)>, Error> {
    let is_litter = |name: String| name.ends_with('/') || code::is_foreign(name.trim_start_matches("vendor/"));
    let changed = checkout.changed_paths()?.into_iter();
    Ok(changed.filter(|(path, is_tracked)| *is_tracked || !is_litter(name(path))).collect())
}

fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn content(checkout: &Repository, path: &Path) -> Content {
    let path = checkout.root().join(path);
    let digest = match path.read_link() {
        Ok(target) => files::digest(target.as_os_str().as_bytes()),
        Err(_) => File::open(path).and_then(files::digest),
    };
    digest.ok().map(|(digest, _)| digest)
}
