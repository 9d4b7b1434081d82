//! Reads the output of `git diff`, `git show`, `git format-patch` and `diff -u`.

use diffy::{
    Line,
    patch_set::{FileOperation, FilePatch, ParseOptions, PatchSet, PatchSetParseError},
};
use proofboard_domain::{
    diffs::{Change, DiffLine, FileDiff, Hunk, LineKind},
    ids::Digest,
};
use sha2::{Digest as _, Sha256};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the diff cannot be read: {0}")]
    Malformed(#[from] PatchSetParseError),
    #[error("this is the combined diff of a merge; compare the merge with one of its parents instead")]
    Combined,
}

/// Empty input is a diff of no files.
pub fn parse(bytes: &[u8]) -> Result<Vec<FileDiff>, Error> {
    let has_line = |start: &[u8]| lines(bytes).any(|line| line.starts_with(start));
    if bytes.trim_ascii().is_empty() {
        return Ok(Vec::new());
    }
    if has_line(b"diff --cc ") || has_line(b"diff --combined ") {
        return Err(Error::Combined);
    }
    let options = if has_line(b"diff --git ") { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
    PatchSet::parse_bytes(bytes, options).map(|patch| Ok(file(&patch?))).collect()
}

/// Names the change itself: a rebase that only moves it to other line numbers leaves this the same.
pub fn fingerprint(bytes: &[u8]) -> Digest {
    let mut hash = Sha256::new();
    let mut index: &[u8] = b"";
    for line in lines(bytes) {
        let fields = || line.splitn(4, |&byte| byte == b' ');
        if line.starts_with(b"index ") {
            index = line;
            let mode = fields().nth(2);
            hash.update(mode.unwrap_or_default());
        } else if line.starts_with(b"@@ ") {
            let after_the_numbers = fields().nth(3);
            hash.update(after_the_numbers.unwrap_or(line));
        } else if line.starts_with(b"Binary files ") {
            // The hashes on the index line are all that such a diff says of the content.
            hash.update(index);
            hash.update(line);
        } else if !line.starts_with(b"similarity index ") {
            hash.update(line);
        }
    }
    <[u8; 32]>::from(hash.finalize()).into()
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

fn file(patch: &FilePatch<[u8]>) -> FileDiff {
    let without = |prefix: &[u8], path: &[u8]| text(path.strip_prefix(prefix).unwrap_or(path));
    let (change, path, old_path) = match patch.operation() {
        FileOperation::Create(path) => (Change::Added, without(b"b/", path), None),
        FileOperation::Delete(path) => (Change::Deleted, without(b"a/", path), None),
        FileOperation::Modify { modified, .. } => (Change::Modified, without(b"b/", modified), None),
        FileOperation::Rename { from, to } => (Change::Renamed, text(to), Some(text(from))),
        FileOperation::Copy { from, to } => (Change::Added, text(to), Some(text(from))),
    };
    let hunks: Vec<Hunk> = patch.patch().as_text().iter().flat_map(|text| text.hunks()).map(hunk).collect();
    let count = |kind| hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.kind == kind).count() as u32;
    let (added, removed) = (count(LineKind::Added), count(LineKind::Removed));
    FileDiff { path, old_path, change, binary: patch.patch().is_binary(), added, removed, hunks }
}

fn hunk(hunk: &diffy::Hunk<[u8]>) -> Hunk {
    let numbers = |range: diffy::HunkRange| (range.start()..=usize::MAX).map_while(|number| u32::try_from(number).ok());
    let (mut old, mut new) = (numbers(hunk.old_range()), numbers(hunk.new_range()));
    let lines = hunk.lines().iter().map(|line| match *line {
        Line::Context(line) => DiffLine { kind: LineKind::Context, old: old.next(), new: new.next(), text: text(line) },
        Line::Delete(line) => DiffLine { kind: LineKind::Removed, old: old.next(), new: None, text: text(line) },
        Line::Insert(line) => DiffLine { kind: LineKind::Added, old: None, new: new.next(), text: text(line) },
    });
    let context = text(hunk.function_context().unwrap_or_default());
    let header = format!("@@ -{} +{} @@ {context}", hunk.old_range(), hunk.new_range());
    Hunk { header: header.trim_end().to_owned(), lines: lines.collect() }
}

fn text(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line)).into_owned()
}
