//! A change with the whole of each file that the flags parse.

use std::collections::HashMap;

use proofboard_domain::ids::Revision;
use proofboard_evidence::{code, shortcuts};

use super::{Repository, Variables};
use crate::{Error, flags};

/// The largest files keep their ordinary context, so that it stays within this.
const MOST_BYTES: usize = 6 << 20;
/// As context each line gains a space, and few lines of code are shorter than this.
const SHORT_LINE: usize = 8;

impl Repository {
    /// The same change as [`Repository::diff`], to the line.
    pub fn wide_diff(&self, base: &Revision, head: &Revision) -> Result<Vec<u8>, Error> {
        self.widen(&self.diff(base, head)?, &[])
    }

    pub(super) fn widen(&self, diff: &[u8], variables: &Variables) -> Result<Vec<u8>, Error> {
        let wanted = shortcuts::wanted_whole(diff).map_err(flags::unreadable)?;
        let listing = self.feed("cat-file --batch-check", wanted.join("\n").as_bytes(), variables)?;
        let listing = String::from_utf8_lossy(&listing);
        let mut blobs: Vec<(&str, usize)> = listing.lines().filter_map(blob).collect();
        blobs.sort_by_key(|(_, size)| *size);
        let mut room = MOST_BYTES.saturating_sub(diff.len());
        blobs.retain(|(_, size)| {
            let left = room.checked_sub(size + size / SHORT_LINE).filter(|_| *size <= code::MAX_BYTES);
            left.map(|left| room = left).is_some()
        });

        let names: Vec<&str> = blobs.iter().map(|(name, _)| *name).collect();
        let batch = self.feed("cat-file --batch=", names.join("\n").as_bytes(), variables)?;
        let (mut rest, mut contents) = (&batch[..], HashMap::new());
        for (name, size) in blobs {
            // Each comes between an empty line and a newline.
            contents.extend(rest.split_off(..size + 2).map(|framed| (name, &framed[1..=size])));
        }
        shortcuts::widen(diff, |name| contents.get(name).copied()).map_err(flags::unreadable)
    }
}

fn blob(line: &str) -> Option<(&str, usize)> {
    let (name, size) = line.split_once(" blob ")?;
    Some((name, size.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_files_that_are_parsed_and_fit_are_whole() {
        let folder = tempfile::tempdir().unwrap();
        let shop = Repository::at(folder.path().to_owned());
        shop.run(["init"]).unwrap();
        let large = (0..8).map(|number| (format!("large{number}.rs"), 20_000));
        let files: Vec<_> = [".env", "Cargo.lock", "app.py", "test_app.py"]
            .map(|name| (name.to_owned(), 9))
            .into_iter()
            .chain(large)
            .collect();
        let commit = |first_line: &str| {
            for (name, lines) in &files {
                let text = format!("{first_line}\n{}end of {name}", format!("{}\n", "x".repeat(44)).repeat(*lines));
                fs::write(shop.root.join(name), text).unwrap();
            }
            shop.run(["add", "--all", "--force"]).unwrap();
            let commit = "-c user.name=Ada -c user.email=ada@example.com -c commit.gpgSign=false commit --message=Work";
            shop.run(commit.split(' ')).unwrap();
            shop.head().unwrap()
        };
        let (base, head) = (commit("old"), commit("new"));

        let wide = shop.wide_diff(&base, &head).unwrap();

        let text = String::from_utf8_lossy(&wide);
        let whole: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix(" end of ")).collect();
        assert_eq!(
            whole,
            ["large0.rs", "large1.rs", "large2.rs", "large3.rs", "large4.rs", "large5.rs", "test_app.py"]
        );
        assert!(wide.len() < MOST_BYTES && shortcuts::agrees(&wide, &shop.diff(&base, &head).unwrap()));
    }
}
