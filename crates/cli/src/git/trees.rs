//! Makes trees and commits that no branch points at. The user's index and files are never touched, no hook runs, and
//! git's own housekeeping removes them.

use proofboard_domain::ids::Revision;

use super::Repository;
use crate::{Error, files};

/// With the dates fixed too, the same change gives the same commit on every run.
pub(super) const IDENTITY: [(&str, &str); 6] = [
    ("GIT_AUTHOR_DATE", "2000-01-01T00:00:00Z"),
    ("GIT_COMMITTER_DATE", "2000-01-01T00:00:00Z"),
    ("GIT_AUTHOR_NAME", "Proofboard"),
    ("GIT_AUTHOR_EMAIL", "proofboard@localhost"),
    ("GIT_COMMITTER_NAME", "Proofboard"),
    ("GIT_COMMITTER_EMAIL", "proofboard@localhost"),
];
/// A temporary index must hold every path, and leave no part of itself in the repository.
const WHOLE_INDEX: &str = "-c core.sparseCheckout=false -c core.splitIndex=false";

/// The hash of all of a revision's files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tree(String);

/// A file, link or submodule of a tree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    mode: String,
    hash: String,
}

/// A path whose entry is not the same in two trees.
pub struct Difference {
    pub path: String,
    pub before: Option<Entry>,
    pub after: Option<Entry>,
}

impl Tree {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Entry {
    pub fn is_file(&self) -> bool {
        self.mode.starts_with("100")
    }
}

impl Repository {
    pub fn tree_of(&self, revision: &Revision) -> Result<Tree, Error> {
        Ok(Tree(line(self.run(["rev-parse", &format!("{revision}^{{tree}}")])?)))
    }

    /// Its files, each with its size in bytes.
    pub fn entries(&self, tree: &Tree) -> Result<Vec<(String, Entry, u64)>, Error> {
        let listing = self.run(["ls-tree", "-r", "-z", "--long", tree.as_str()])?;
        let read = |record: &[u8]| {
            let (fields, path) = str::from_utf8(record).ok()?.split_once('\t')?;
            let [mode, _, hash, size] = fields.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            Some((path.to_owned(), entry(mode, hash).filter(Entry::is_file)?, size.parse().ok()?))
        };
        Ok(listing.split(|&byte| byte == 0).filter_map(read).collect())
    }

    pub fn differences(&self, before: &Tree, after: &Tree) -> Result<Vec<Difference>, Error> {
        let listing = self.run(["diff-tree", "-r", "-z", "--no-renames", before.as_str(), after.as_str()])?;
        let records: Vec<&[u8]> = listing.split(|&byte| byte == 0).collect();
        let read = |pair: &[&[u8]]| {
            let fields: Vec<&str> = str::from_utf8(pair[0]).ok()?.trim_start_matches(':').split(' ').collect();
            let [old_mode, new_mode, old, new, _] = fields[..] else { return None };
            let path = str::from_utf8(pair[1]).ok()?.to_owned();
            Some(Difference { path, before: entry(old_mode, old), after: entry(new_mode, new) })
        };
        Ok(records.chunks_exact(2).filter_map(read).collect())
    }

    /// The text of each file, or none if it is not UTF-8.
    pub fn texts<'a>(&self, files: impl IntoIterator<Item = &'a Entry>) -> Result<Vec<Option<String>>, Error> {
        let hashes: String = files.into_iter().map(|file| format!("{}\n", file.hash)).collect();
        let batch = self.feed("cat-file --batch=%(objectsize)", hashes.as_bytes(), &[])?;
        let (mut texts, mut rest) = (Vec::new(), &batch[..]);
        while !rest.is_empty() {
            let (bytes, after) = first_of_batch(rest).ok_or_else(|| {
                Error::Input("A file's content is missing from this repository. Fetch it, and try again.".to_owned())
            })?;
            texts.push(str::from_utf8(bytes).ok().map(str::to_owned));
            rest = after;
        }
        Ok(texts)
    }

    /// A file with this text, executable if the one that it replaces is.
    pub fn store(&self, text: &str, replaced: Option<&Entry>) -> Result<Entry, Error> {
        let hash = line(self.feed("hash-object -w --stdin", text.as_bytes(), &[])?);
        Ok(Entry { mode: replaced.map_or("100644", |entry| &entry.mode).to_owned(), hash })
    }

    /// The tree with each path set to its entry, or removed.
    pub fn tree_with(&self, tree: &Tree, changes: &[(String, Option<Entry>)]) -> Result<Tree, Error> {
        let record = |(path, entry): &(String, Option<Entry>)| match entry {
            Some(Entry { mode, hash }) => format!("{mode} {hash}\t{path}\0"),
            None => format!("0 {}\t{path}\0", tree.0),
        };
        self.updated(tree, "--index-info", &changes.iter().map(record).collect::<String>())
    }

    /// The tree with these paths as they are in the checkout.
    pub fn tree_with_files(&self, tree: &Tree, paths: &[String]) -> Result<Tree, Error> {
        self.updated(tree, "--stdin", &paths.iter().map(|path| format!("{path}\0")).collect::<String>())
    }

    /// Each file that git neither tracks nor ignores.
    pub fn untracked_files(&self) -> Result<Vec<String>, Error> {
        let listing = self.run(["ls-files", "-z", "--others", "--exclude-standard"])?;
        let paths = listing.split(|&byte| byte == 0).filter_map(|path| str::from_utf8(path).ok());
        Ok(paths.filter(|path| !path.is_empty() && !path.ends_with('/')).map(str::to_owned).collect())
    }

    pub fn commit(&self, tree: &Tree, parent: &Revision, message: &str) -> Result<Revision, Error> {
        let identity = IDENTITY.map(|(name, value)| (name, value.into()));
        let arguments = format!("commit-tree --no-gpg-sign -p {parent} {}", tree.0);
        let hash = line(self.feed(&arguments, message.as_bytes(), &identity)?);
        hash.parse().map_err(|_| Error::Input(format!("git named a commit “{hash}”, which is no hash.")))
    }

    /// For a throwaway checkout: its files become the tree's, and its HEAD stays.
    pub fn lay_out(&self, tree: &Tree) -> Result<(), Error> {
        self.run(WHOLE_INDEX.split(' ').chain(["read-tree", "-u", "--reset", tree.as_str()])).map(drop)
    }

    fn updated(&self, tree: &Tree, mode: &str, input: &str) -> Result<Tree, Error> {
        let folder = files::scratch()?;
        let index = [("GIT_INDEX_FILE", folder.path().join("index").into())];
        let git =
            |arguments: &str, input: &str| self.feed(&format!("{WHOLE_INDEX} {arguments}"), input.as_bytes(), &index);
        git(&format!("read-tree {}", tree.0), "")?;
        git(&format!("update-index --add --remove --replace -z {mode}"), input)?;
        Ok(Tree(line(git("write-tree", "")?)))
    }
}

/// Git writes a side that is absent as zeros.
fn entry(mode: &str, hash: &str) -> Option<Entry> {
    (mode != "000000").then(|| Entry { mode: mode.to_owned(), hash: hash.to_owned() })
}

/// A size on a line of its own, so many bytes, and a newline.
fn first_of_batch(batch: &[u8]) -> Option<(&[u8], &[u8])> {
    let (size, rest) = batch.split_at(batch.iter().position(|&byte| byte == b'\n')?);
    let (bytes, rest) = rest[1..].split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
    Some((bytes, rest.get(1..)?))
}

fn line(output: Vec<u8>) -> String {
    String::from_utf8_lossy(&output).trim().to_owned()
}
