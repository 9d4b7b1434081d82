//! Keeps runs on the base, a file for each. They only save time, so one that cannot be read or written is no error.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use proofboard_domain::{checks::Exit, ids::Revision};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, git::Repository, running::Outcome};

/// Past either, those that were used longest ago go.
const MOST_BYTES: u64 = 64 << 20;
const MOST_RESULTS: usize = 500;

#[derive(Debug, Clone)]
pub struct BaseResults {
    folder: PathBuf,
    /// Nothing is reused, and each new run replaces the one that was kept.
    fresh: bool,
}

/// All that a run on the base is taken to depend on.
#[derive(Serialize)]
pub(super) struct Key<'a> {
    pub base: &'a Revision,
    /// The tree of the base with tests laid over it.
    pub overlay: Option<&'a str>,
    pub setup: &'a [String],
    pub command: &'a str,
    pub folder: Option<&'a str>,
    pub timeout_seconds: Option<u64>,
    pub evidence: Vec<&'a str>,
}

/// The first line of a file. Standard output and the log follow it.
#[derive(Serialize, Deserialize)]
struct Header {
    exit: Exit,
    duration: Duration,
    stdout_bytes: usize,
    log_bytes: usize,
}

impl BaseResults {
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), fresh: false }
    }

    /// In git's own folder, where all of the repository's worktrees find them.
    pub fn of(repository: &Repository, fresh: bool) -> Result<Self, Error> {
        Ok(Self { folder: repository.common_folder()?.join("proofboard/base-results"), fresh })
    }

    pub(super) fn find(&self, key: &Key) -> Option<Outcome> {
        let path = self.path(key);
        if self.fresh {
            let _ = fs::remove_file(path);
            return None;
        }
        let bytes = fs::read(&path).ok()?;
        let (header, printed) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let Header { exit, duration, stdout_bytes, log_bytes } = serde_json::from_slice(header).ok()?;
        let (stdout, log) = printed.split_at_checked(stdout_bytes).filter(|(_, log)| log.len() == log_bytes)?;
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Outcome::replayed(exit, duration, stdout, log).ok()
    }

    /// A log whose middle a verdict leaves out is too long to keep.
    pub(super) fn keep(&self, key: &Key, outcome: &Outcome) {
        if outcome.printed.log_ends.omitted == 0 {
            let _ = self.write(&self.path(key), outcome).and_then(|()| self.prune());
        }
    }

    /// Under another name first, so that a run beside this one finds all of it or nothing.
    fn write(&self, path: &Path, Outcome { exit, printed, duration }: &Outcome) -> io::Result<()> {
        let (stdout, log) = (&printed.stdout, &printed.log_ends.bytes);
        let header =
            Header { exit: exit.clone(), duration: *duration, stdout_bytes: stdout.len(), log_bytes: log.len() };
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&[&serde_json::to_vec(&header)?, &b"\n"[..], stdout, log].concat())?;
        file.persist(path).map(drop).map_err(io::Error::from)
    }

    fn prune(&self) -> io::Result<()> {
        let described = |entry: fs::DirEntry| {
            let file = entry.metadata().ok()?;
            Some((Reverse(file.modified().ok()?), file.len(), entry.path()))
        };
        let mut files: Vec<_> = self.folder.read_dir()?.flatten().filter_map(described).collect();
        files.sort();
        let mut total = 0;
        for (index, (_, bytes, path)) in files.into_iter().enumerate() {
            total += bytes;
            if total > MOST_BYTES || index >= MOST_RESULTS {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    /// Another version may run or mask a command differently.
    fn path(&self, key: &Key) -> PathBuf {
        self.folder.join(hex::encode(Sha256::digest(crate::terminal::json(&(env!("CARGO_PKG_VERSION"), key)))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key<'a>(base: &'a Revision, command: &'a str) -> Key<'a> {
        Key { base, overlay: None, setup: &[], command, folder: None, timeout_seconds: None, evidence: Vec::new() }
    }

    fn printing(log: &[u8]) -> Outcome {
        Outcome::replayed(Exit::Status { code: 1, pipeline: vec![1] }, Duration::ZERO, b"out\n", log).unwrap()
    }

    #[test]
    fn a_result_comes_back_whole_or_not_at_all() {
        let (folder, base) = (tempfile::tempdir().unwrap(), "a".repeat(40).parse().unwrap());
        let (results, key) = (BaseResults::in_folder(folder.path()), key(&base, "make"));
        results.keep(&key, &printing(b"out\n\xff\n"));

        let found = results.find(&key).unwrap().printed;
        assert_eq!([&found.stdout[..], &found.log_ends.bytes], [&b"out\n"[..], b"out\n\xff\n"]);

        let whole = fs::read(results.path(&key)).unwrap();
        for length in 0..whole.len() {
            fs::write(results.path(&key), &whole[..length]).unwrap();
            assert!(results.find(&key).is_none(), "{length}");
        }
    }

    #[test]
    fn the_oldest_make_room() {
        let (folder, base) = (tempfile::tempdir().unwrap(), "a".repeat(40).parse().unwrap());
        let (results, old) = (BaseResults::in_folder(folder.path()), folder.path().join("old"));
        let file = File::create(&old).unwrap();
        file.set_len(MOST_BYTES).and_then(|()| file.set_modified(SystemTime::UNIX_EPOCH)).unwrap();

        results.keep(&key(&base, "make"), &printing(b"out\n"));

        assert!(!old.exists() && results.find(&key(&base, "make")).is_some());
    }
}
