//! Finds the target branch, and where HEAD stands against it.

use proofboard_domain::{facts::Position, ids::Revision};

use super::Repository;
use crate::Error;

#[derive(Debug, Clone)]
pub struct Target {
    /// As the user would write it: `origin/main`.
    pub name: String,
    pub tip: Revision,
}

impl Target {
    /// Null for a local branch.
    pub fn remote(&self, branch: &str) -> Option<&str> {
        self.name.strip_suffix(branch)?.strip_suffix('/')
    }
}

impl Repository {
    /// The remote-tracking branch of that name if there is one, else the local branch.
    pub fn target(&self, branch: &str) -> Result<Option<Target>, Error> {
        let tracked = self.ask(["config", "--get", &format!("branch.{branch}.remote")])?;
        let remotes = self.ask(["remote"])?.unwrap_or_default();
        let remotes = tracked.as_deref().into_iter().chain(["origin"]).chain(remotes.lines());
        let remote_branches = remotes.map(|remote| ("remotes", format!("{remote}/{branch}")));
        for (kind, name) in remote_branches.chain([("heads", branch.to_owned())]) {
            if let Some(tip) = self.resolve(&format!("refs/{kind}/{name}"))? {
                return Ok(Some(Target { name, tip }));
            }
        }
        Ok(None)
    }

    /// The branch that the remote calls its default, else one with a usual name, else the only branch.
    pub fn default_target(&self) -> Result<Option<Target>, Error> {
        let remote_head = self.ask(["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"])?;
        let of_remote = remote_head.as_deref().and_then(|name| name.strip_prefix("refs/remotes/origin/"));
        let configured = self.ask(["config", "--get", "init.defaultBranch"])?;
        let branches = self.ask(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])?;
        let only = branches.as_deref().filter(|branches| branches.lines().count() == 1);
        let candidates = [of_remote, Some("main"), Some("master"), configured.as_deref(), Some("trunk"), only];
        candidates.into_iter().flatten().find_map(|branch| self.target(branch).transpose()).transpose()
    }

    pub fn require_default_target(&self) -> Result<Target, Error> {
        let unclear = || Error::Input("It is not clear which branch is the default one. Name it with --base.".into());
        self.default_target()?.ok_or_else(unclear)
    }

    /// What `--base` names.
    pub fn named_target(&self, name: &str) -> Result<Target, Error> {
        let unknown = || {
            Error::Input(format!(
                "The base “{name}” is no branch, tag or commit of this repository. Check it, or fetch it."
            ))
        };
        Ok(Target { name: name.to_owned(), tip: self.resolve(name)?.ok_or_else(unknown)? })
    }

    /// The base is where HEAD left the target or, if one is chosen, where it left that.
    pub fn position(&self, target: &Target, chosen: Option<&Target>) -> Result<Position, Error> {
        let head = self.head()?;
        let merge_base = self.merge_base(&head, target)?;
        let base = chosen.map_or(Ok(merge_base.clone()), |chosen| self.merge_base(&head, chosen))?;
        Ok(Position { head, base, merge_base, tip: target.tip.clone() })
    }

    pub fn merge_base(&self, head: &Revision, Target { name, tip }: &Target) -> Result<Revision, Error> {
        let unrelated = || {
            Error::Input(format!(
                "{} and {name} have no commit in common. In a shallow clone, run `git fetch --unshallow`. \
                 If its history was rewritten, rebase the work.",
                head.short()
            ))
        };
        self.ask(["merge-base", head.as_str(), tip.as_str()])?.and_then(|hash| hash.parse().ok()).ok_or_else(unrelated)
    }
}
