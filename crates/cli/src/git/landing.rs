//! Tells whether a revision holds a change whose own commits are not in its history.

use std::{collections::HashMap, fs};

use proofboard_domain::ids::Revision;

use super::{Repository, output_of};
use crate::{Error, files};

impl Repository {
    /// Whether `tip` holds the change from `base` to `head`, or did when it took it, squashed or commit by commit.
    /// An equal patch only names a commit to look at, since the same lines may have gone elsewhere in the file.
    pub fn has_landed(&self, base: &Revision, head: &Revision, tip: &Revision) -> Result<bool, Error> {
        let change = self.changed_blobs(base.as_str(), head.as_str())?;
        if change.is_empty() || self.holds(&change, head, tip.as_str())? {
            return Ok(!change.is_empty());
        }
        let log = "log --no-merges --no-show-signature --format=commit%x20%H";
        let own = [
            self.patch_ids("diff-tree -r", &format!("{base} {head}"))?,
            self.patch_ids(log, &format!("{base}..{head}"))?,
        ]
        .concat();
        for (patch, commit) in self.patch_ids(log, &format!("{base}..{tip}"))? {
            if own.iter().any(|(own, _)| *own == patch) && self.holds(&change, head, &commit)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the revision's files show the diff's change: it could be taken out of them again.
    pub fn has_change(&self, diff: &[u8], revision: &Revision) -> Result<bool, Error> {
        let scratch = files::scratch()?;
        let (patch, index) = (scratch.path().join("patch"), scratch.path().join("index"));
        fs::write(&patch, diff).map_err(files::no_temporary_file)?;
        self.feed(
            &format!("-c core.splitIndex=false read-tree {revision}"),
            b"",
            &[("GIT_INDEX_FILE", index.clone().into())],
        )?;
        let mut git = self
            .command("-c apply.ignoreWhitespace=no apply --cached --check --reverse --whitespace=nowarn".split(' '));
        Ok(diff.is_empty() || output_of(git.arg(patch).env("GIT_INDEX_FILE", index))?.status.success())
    }

    /// Whether merging the change, which ends at `head`, into the commit would leave each file as it is.
    fn holds(&self, change: &ChangedBlobs, head: &Revision, commit: &str) -> Result<bool, Error> {
        for (path, [_, theirs]) in self.changed_blobs(head.as_str(), commit)? {
            if let Some([before, after]) = change.get(&path)
                && (theirs == *before || !self.merges_into_itself([&theirs, before, after])?)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The blobs are in `git merge-file`'s order. Where one is no file, there is no such merge.
    fn merges_into_itself(&self, blobs: [&str; 3]) -> Result<bool, Error> {
        let scratch = files::scratch()?;
        let (mut git, mut texts) = (self.command(["merge-file", "--stdout", "--quiet"]), Vec::new());
        for blob in blobs {
            let (file, read) = (scratch.path().join(blob), self.attempt(["cat-file", "blob", blob])?);
            if !read.status.success() {
                return Ok(false);
            }
            fs::write(&file, &read.stdout).map_err(files::no_temporary_file)?;
            git.arg(file);
            texts.push(read.stdout);
        }
        let merged = output_of(&mut git)?;
        Ok(merged.status.success() && merged.stdout == texts[0])
    }

    fn changed_blobs(&self, from: &str, to: &str) -> Result<ChangedBlobs, Error> {
        let raw = self.run(["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", from, to])?;
        let fields = Vec::from_iter(raw.split(|byte| *byte == 0));
        let read = |[record, path]: &[&[u8]; 2]| match String::from_utf8_lossy(record).split(' ').collect::<Vec<_>>()[..]
        {
            [_, _, before, after, _] => Some((path.to_vec(), [before, after].map(str::to_owned))),
            _ => None,
        };
        Ok(fields.as_chunks().0.iter().filter_map(read).collect())
    }

    /// Each with its commit.
    fn patch_ids(&self, command: &str, revisions: &str) -> Result<Vec<(String, String)>, Error> {
        let options = "--patch --unified=0 --binary --no-renames --no-color --no-ext-diff --no-textconv \
                       --src-prefix=a/ --dst-prefix=b/";
        let patches = self.run([command, options, revisions].iter().flat_map(|words| words.split(' ')))?;
        let ids = self.feed("patch-id --stable", &patches, &[])?;
        let pair = |line: &str| line.split_once(' ').map(|(patch, commit)| (patch.to_owned(), commit.to_owned()));
        Ok(String::from_utf8_lossy(&ids).lines().filter_map(pair).collect())
    }
}

/// For each path, its blob before and after.
type ChangedBlobs = HashMap<Vec<u8>, [String; 2]>;
