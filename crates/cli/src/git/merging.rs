//! Merges a delivery with the target's tip.

use std::collections::HashSet;

use proofboard_domain::ids::Revision;

use super::{Repository, complaint, output_of, trees::IDENTITY};
use crate::Error;

const MERGE: &str = "merge --quiet --no-ff --no-log --no-verify";

pub enum Merged {
    Clean(Revision),
    Conflict(Vec<String>),
}

impl Repository {
    pub fn is_ancestor(&self, earlier: &Revision, later: &Revision) -> Result<bool, Error> {
        Ok(self.resolve(earlier.as_str())?.is_some()
            && self.ask(["merge-base", "--is-ancestor", earlier.as_str(), later.as_str()])?.is_some())
    }

    /// Where the target was just before the merge that took `head`. There is none if it was fast-forwarded to that.
    pub fn before_merge_of(&self, head: &Revision, tip: &Revision) -> Result<Option<Revision>, Error> {
        let range = format!("{head}..{tip}");
        let list = |option| self.ask(["rev-list", option, &range]).map(Option::unwrap_or_default);
        let (own_line, descendants) = (list("--first-parent")?, list("--ancestry-path")?);
        let descendants: HashSet<&str> = descendants.lines().collect();
        let Some(first) = own_line.lines().rfind(|commit| descendants.contains(commit)) else { return Ok(None) };
        Ok(self.resolve(&format!("{first}^"))?.filter(|before| before != head))
    }

    /// Merges into what is checked out, which must be a throwaway.
    pub fn merge(&self, head: &Revision) -> Result<Merged, Error> {
        self.commit_with(MERGE.split(' ').chain(["--message=Combined"]), head, &IDENTITY)
    }

    /// Into the user's own checkout, where a conflict stays for them to resolve.
    pub fn merge_as_user(&self, head: &Revision, message: &str) -> Result<Merged, Error> {
        self.commit_with(MERGE.split(' ').chain(["-m", message]), head, &self.missing_identity()?)
    }

    pub fn abort_merge(&self) -> Result<(), Error> {
        self.run(["merge", "--abort"]).map(drop)
    }

    /// A name to commit under, if the user has set none.
    pub(super) fn missing_identity(&self) -> Result<Vec<(&'static str, &'static str)>, Error> {
        let is_missing = !self.attempt(["var", "GIT_COMMITTER_IDENT"])?.status.success();
        Ok(IDENTITY.into_iter().filter(|(name, _)| is_missing && !name.ends_with("DATE")).collect())
    }

    /// The same for the change between two revisions, whatever history says of it.
    pub fn apply(&self, from: &Revision, to: &Revision) -> Result<Merged, Error> {
        let change = self.commit(&self.tree_of(to)?, from, "Applied")?;
        self.commit_with(["cherry-pick", "--allow-empty", "--keep-redundant-commits"], &change, &IDENTITY)
    }

    fn commit_with<'a>(
        &self,
        command: impl IntoIterator<Item = &'a str>,
        revision: &'a Revision,
        identity: &[(&str, &str)],
    ) -> Result<Merged, Error> {
        let settings = "-c rerere.enabled=false -c merge.verifySignatures=false -c commit.gpgSign=false";
        let mut git = self.command(settings.split(' ').chain(command).chain([revision.as_str()]));
        let output = output_of(git.envs(identity.iter().copied()))?;
        if output.status.success() {
            return self.head().map(Merged::Clean);
        }
        let unmerged = self.run(["diff-files", "--name-only", "--diff-filter=U", "-z"])?;
        let mut files: Vec<_> = String::from_utf8_lossy(&unmerged).split_terminator('\0').map(str::to_owned).collect();
        files.dedup();
        if files.is_empty() {
            return Err(Error::Input(format!("git could not merge {}: {}", revision.short(), complaint(&output))));
        }
        Ok(Merged::Conflict(files))
    }
}
