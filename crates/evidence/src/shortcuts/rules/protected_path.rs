//! A path that the spec or the project says to leave alone has changed.

use glob::Pattern;

use super::Context;
use crate::shortcuts::{
    file::File,
    notes::{Note, Sight},
};

static TOUCHED: Sight =
    Sight::passing("This file changed, and {} is to be left alone.", "This file changed, and {} are to be left alone.");

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let entries: Vec<Entry> = context.contract.protected.iter().map(|written| Entry::new(written)).collect();
    let note = |file: &'a File| {
        let entry =
            entries.iter().find(|entry| file.old.path.iter().chain(&file.new.path).any(|path| entry.covers(path)))?;
        Some(TOUCHED.at(file, 0..file.rows.len(), entry.written))
    };
    context.files().filter_map(note).collect()
}

/// As in a .gitignore, a bare name counts at any depth. As in a pathspec of git, `*` also crosses folders.
struct Entry<'a> {
    written: &'a str,
    path: &'a str,
    is_bare: bool,
    glob: Option<Pattern>,
}

impl<'a> Entry<'a> {
    fn new(written: &'a str) -> Self {
        let rooted = written.trim().trim_end_matches('/');
        let path = rooted.trim_start_matches("./").trim_start_matches('/');
        // The library's time grows as a power of the number of stars.
        let glob = Pattern::new(path).ok().filter(|_| path.contains(['*', '?', '[']) && path.matches('*').count() <= 8);
        Self { written, path, is_bare: !rooted.contains('/'), glob }
    }

    fn covers(&self, file: &str) -> bool {
        let is_it = |path: &str| path == self.path || self.glob.as_ref().is_some_and(|glob| glob.matches(path));
        let mut folders = file.match_indices('/').map(|(end, _)| &file[..end]);
        is_it(file) || folders.any(is_it) || (self.is_bare && file.split('/').any(is_it))
    }
}
