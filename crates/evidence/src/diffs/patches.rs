//! Each file's change as plain lines, for readers that judge a diff rather than show it.

use bstr::ByteSlice;
use proofboard_domain::diffs::Fold;

use super::{
    Error,
    folds::fold,
    parts::{Part, parts},
};

pub struct Patch<'a> {
    /// None for a file that is new, or a copy.
    pub old_path: Option<String>,
    /// None for a file that was deleted.
    pub new_path: Option<String>,
    part: Part<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    pub mark: Mark,
    /// Its number on each side or, on a side that lacks it, that of the next line.
    pub old: u32,
    pub new: u32,
    /// Without its mark and its `\n`.
    pub text: &'a [u8],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Kept,
    Removed,
    Added,
}

pub fn patches(diff: &[u8]) -> impl Iterator<Item = Result<Patch<'_>, Error>> {
    let text = |path: &Vec<u8>| String::from_utf8_lossy(path).into_owned();
    parts(diff).map(move |part| {
        let part = part?;
        let old_path = part.header.old.path.as_ref().filter(|_| !part.header.copied).map(text);
        Ok(Patch { old_path, new_path: part.header.new.path.as_ref().map(text), part })
    })
}

impl<'a> Patch<'a> {
    /// Where the file is now, or where it was if it was deleted.
    pub fn path(&self) -> &str {
        self.new_path.as_deref().or(self.old_path.as_deref()).unwrap_or_default()
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.part.bytes
    }

    /// The lines above the first hunk.
    pub fn head(&self) -> &'a [u8] {
        let hunks: usize = self.part.hunks.iter().map(|hunk| hunk.header.len() + hunk.body.len()).sum();
        &self.part.bytes[..self.part.bytes.len() - hunks]
    }

    pub fn is_binary(&self) -> bool {
        self.part.header.binary
    }

    pub fn is_generated(&self) -> bool {
        matches!(fold(self.path(), &self.part), Some(Fold::Generated | Fold::Lockfile))
    }

    pub fn modes(&self) -> [Option<&str>; 2] {
        [self.part.header.old.mode.as_deref(), self.part.header.new.mode.as_deref()]
    }

    /// Git's name for the new content.
    pub fn new_hash(&self) -> Option<&str> {
        self.part.header.new.hash.as_deref()
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        self.part.hunks.iter().flat_map(|hunk| {
            let (mut old, mut new) = (hunk.old.start, hunk.new.start);
            hunk.body.lines_with_terminator().filter_map(move |line| {
                let mark = match line.first()? {
                    b'\\' => return None,
                    b'-' => Mark::Removed,
                    b'+' => Mark::Added,
                    _ => Mark::Kept,
                };
                let line = Line { mark, old, new, text: line.get(1..line.len() - 1).unwrap_or_default() };
                old += u32::from(mark != Mark::Added);
                new += u32::from(mark != Mark::Removed);
                Some(line)
            })
        })
    }

    /// The same change in one hunk that holds the whole file. None if `content` is not the file after it.
    pub fn widened(&self, content: &[u8]) -> Option<Vec<u8>> {
        let lines: Vec<&[u8]> = content.lines_with_terminator().collect();
        let (mut body, mut next, mut old_count) = (Vec::new(), 0, lines.len());
        let keep = |body: &mut Vec<u8>, kept: &[&[u8]]| {
            for line in kept {
                let ending: &[u8] = if line.ends_with(b"\n") { b"" } else { b"\n\\ No newline at end of file\n" };
                body.extend([b" ", *line, ending].concat());
            }
        };
        for hunk in &self.part.hunks {
            let (start, end) = ((hunk.new.start as usize).checked_sub(1)?, (hunk.new.end as usize).checked_sub(1)?);
            if lines.get(start..end)? != hunk.new.contents() {
                return None;
            }
            keep(&mut body, lines.get(next..start)?);
            body.extend(hunk.body);
            old_count = (old_count + hunk.old.count() as usize).checked_sub(end - start)?;
            next = end;
        }
        keep(&mut body, &lines[next..]);
        let side = |count: usize| format!("{},{count}", count.min(1));
        Some([self.head(), format!("@@ -{} +{} @@\n", side(old_count), side(lines.len())).as_bytes(), &body].concat())
    }
}
