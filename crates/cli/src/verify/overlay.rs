//! The base's code with a revision's tests laid over it, on which `fails without the change` runs its command.

use proofboard_evidence::overlay::{self, Share};

use super::bench::Bench;
use crate::{
    Error,
    git::{Difference, Entry, Repository, Tree},
};

pub struct Overlay {
    pub tree: Tree,
    /// Nothing but tests changed, so it is the revision itself.
    pub is_the_revision: bool,
}

impl Overlay {
    /// A draft's tests are those in the checkout, so this is made before anything runs there.
    pub fn of(Bench { checkout, head, base, changes, .. }: &Bench) -> Result<Self, Error> {
        let (base, mut revision) = (checkout.tree_of(base)?, checkout.tree_of(head)?);
        if changes.is_draft() {
            let mut paths = checkout.untracked_files()?;
            paths.retain(|path| Share::of(path) == Share::Whole);
            paths.extend_from_slice(&changes.uncommitted);
            revision = checkout.tree_with_files(&revision, &paths)?;
        }
        let mut tests = Vec::new();
        for Difference { path, before, after } in checkout.differences(&base, &revision)? {
            match (Share::of(&path), before, after) {
                (Share::Whole, _, after) => tests.push((path, after)),
                (Share::InlineTests, Some(before), Some(after)) => {
                    tests.extend(with_inline_tests(checkout, &before, &after)?.map(|laid| (path, Some(laid))));
                }
                _ => {}
            }
        }
        let tree = checkout.tree_with(&base, &tests)?;
        Ok(Self { is_the_revision: tree == revision, tree })
    }
}

fn with_inline_tests(checkout: &Repository, before: &Entry, after: &Entry) -> Result<Option<Entry>, Error> {
    if !before.is_file() || !after.is_file() {
        return Ok(None);
    }
    let [Some(base), Some(revision)] = &checkout.texts([before, after])?[..] else { return Ok(None) };
    overlay::with_inline_tests(base, revision).map(|text| checkout.store(&text, Some(after))).transpose()
}
