//! The wide diff: the same change as the delivered one, with the whole of each file that the rules parse.

use super::rules;
use crate::{
    code::{Language, Role},
    diffs::{
        self,
        patches::{Line, Mark, Patch, patches},
    },
};

/// Git's names for the new contents of the files that the rules need whole.
pub fn wanted_whole(diff: &[u8]) -> Result<Vec<String>, diffs::Error> {
    let patches = patches(diff).collect::<Result<Vec<_>, _>>()?;
    Ok(patches.iter().filter(|patch| is_wanted(patch)).filter_map(Patch::new_hash).map(str::to_owned).collect())
}

/// The diff with those files whole, as far as `content` has them.
pub fn widen<'a>(diff: &[u8], content: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Vec<u8>, diffs::Error> {
    let mut wide = Vec::new();
    for patch in patches(diff) {
        let patch = patch?;
        let content = patch.new_hash().filter(|_| is_wanted(&patch)).and_then(&content);
        wide.extend(content.and_then(|content| patch.widened(content)).as_deref().unwrap_or(patch.bytes()));
    }
    Ok(wide)
}

/// A file that is new or deleted is whole already.
fn is_wanted(patch: &Patch) -> bool {
    let (Some(old), Some(new)) = (&patch.old_path, &patch.new_path) else { return false };
    let language = Language::of(new);
    let is_needed = |path: &str| match Role::of(path) {
        Role::Test | Role::Support => language.is_some(),
        Role::Manifest | Role::Pipeline => true,
        Role::Settings => language == Some(Language::Python),
        // Only the whole file tells a mark from its look-alike in a long string or comment.
        Role::Source if language.is_some() => {
            let is_marked = |line: Line| line.mark == Mark::Added && rules::may_suppress(line.text);
            language == Some(Language::Rust) || patch.lines().any(is_marked)
        }
        Role::Source | Role::Snapshot | Role::Other => false,
    };
    patch.lines().next().is_some() && (is_needed(old) || is_needed(new))
}

/// Whether both make the same change to the same files, and `wide` has every line of `diff`.
/// Bytes that are not UTF-8 may have been replaced in either.
pub fn agrees(wide: &[u8], diff: &[u8]) -> bool {
    let (mut wide, mut narrow) = (patches(wide), patches(diff));
    loop {
        match (wide.next(), narrow.next()) {
            (None, None) => return true,
            (Some(Ok(wide)), Some(Ok(narrow))) if has_same_head(&wide, &narrow) && covers(&wide, &narrow) => {}
            _ => return false,
        }
    }
}

fn has_same_head(one: &Patch, other: &Patch) -> bool {
    // A hash is all that a diff says of a binary file. Either may be abbreviated.
    let [hash, other_hash] = [one, other].map(|patch| patch.new_hash().unwrap_or_default());
    (&one.old_path, &one.new_path, one.modes(), one.is_binary())
        == (&other.old_path, &other.new_path, other.modes(), other.is_binary())
        && (hash.starts_with(other_hash) || other_hash.starts_with(hash))
}

fn covers(wide: &Patch, narrow: &Patch) -> bool {
    let is_same = |one: &Line, other: &Line| {
        (one.mark, one.old, one.new) == (other.mark, other.old, other.new)
            && String::from_utf8_lossy(one.text) == String::from_utf8_lossy(other.text)
    };
    let mut awaited = narrow.lines().peekable();
    wide.lines().all(|line| awaited.next_if(|next| is_same(next, &line)).is_some() || line.mark == Mark::Kept)
        && awaited.next().is_none()
}
