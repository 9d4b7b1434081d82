//! Reads the output of `git diff`, `git show`, `git format-patch` and `diff -u`, a window of rows at a time.

mod between;
mod blocks;
mod fingerprint;
mod folds;
mod header;
mod hunks;
mod lookup;
mod outline;
mod pairs;
mod parts;
pub(crate) mod patches;
mod pieces;
mod rows;
mod syntax;
mod words;
mod write;

pub use between::{Between, between};
pub use fingerprint::fingerprint;
pub use lookup::{find_line, line_at};
pub use outline::{Entry, Outline, outline};
pub use rows::{of_texts, rows};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Whitespace {
    #[default]
    Shown,
    /// As in `git diff -w`: lines that differ only in whitespace have not changed.
    Ignored,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not a diff: it names no file; give the output of `git diff` or `diff -u`")]
    NoFiles,
    #[error("the diff is cut off in the middle of {0}; send all of it")]
    CutOff(&'static str),
    #[error("the diff cannot be read at `{0}`: that hunk is not what its first line says; make the diff again")]
    Hunk(String),
    #[error("the diff cannot be read: {0}")]
    Malformed(#[from] diffy::patch_set::PatchSetParseError),
    #[error("this is the combined diff of a merge; compare the merge with one of its parents instead")]
    Combined,
}
