//! The files of a change, of which as many are read as a bounded effort allows.

use std::{collections::HashSet, rc::Rc};

use bstr::ByteSlice;

use super::{file::File, fragments, renames::Renames};
use crate::{
    code::Role,
    diffs::{self, patches::patches},
};

const MOST_BYTES_OF_A_FILE: usize = 4 << 20;
const MOST_BYTES: usize = 24 << 20;
const MOST_LINES: usize = 1_000_000;
/// Past this, files are compared by their lines.
const MOST_BYTES_TO_PARSE: usize = 8 << 20;

pub struct Change {
    pub files: Vec<File>,
    /// Each line that test code gained, squeezed.
    gained: HashSet<String>,
    /// The same for the files that were not parsed, with the lines around, which a diff may take for a part of it.
    shown_in_fragments: HashSet<String>,
}

impl Change {
    pub fn read(diff: &[u8]) -> Result<Self, diffs::Error> {
        let mut patches = patches(diff).collect::<Result<Vec<_>, _>>()?;
        // No amount of other files may crowd out those that judge the work.
        patches.sort_by_cached_key(|patch| (rank(Role::of(patch.path())), patch.old_path.is_none()));
        let (mut bytes, mut lines, mut to_parse) = (MOST_BYTES, MOST_LINES, MOST_BYTES_TO_PARSE);
        let mut files = Vec::new();
        for patch in &patches {
            let size = patch.bytes().len();
            let count = patch.bytes().find_iter("\n").count();
            if size > MOST_BYTES_OF_A_FILE.min(bytes) || count > lines {
                files.push(File::unread(patch));
                continue;
            }
            (bytes, lines) = (bytes - size, lines - count);
            let file = File::read(patch, size <= to_parse);
            to_parse -= if file.may_be_parsed() { size } else { 0 };
            files.push(file);
        }
        files.sort_by(|one, other| one.path.cmp(&other.path));
        let renames = Rc::new(Renames::of(&files));
        files.iter_mut().for_each(|file| file.renames = Rc::clone(&renames));
        let of_tests = files.iter().filter(|file| file.may_hold_tests());
        let squeezed = |(_, line)| fragments::squeezed(line);
        let gained = of_tests.clone().flat_map(File::added).map(squeezed).collect();
        let unparsed = of_tests.filter(|file| fragments::is_read_by_lines(file));
        let shown_in_fragments = unparsed.flat_map(|file| file.new.lines()).map(squeezed).collect();
        Ok(Self { files, gained, shown_in_fragments })
    }

    /// Whether test code gained this line anywhere, in any layout.
    pub fn gains(&self, line: &str) -> bool {
        self.gained.contains(&fragments::squeezed(line))
    }

    /// Whether every line of this text is now in a file that was not parsed.
    pub fn gains_in_a_fragment(&self, text: &str) -> bool {
        let mut lines = text.lines().map(fragments::squeezed).filter(|line| !line.is_empty());
        !self.shown_in_fragments.is_empty() && lines.all(|line| self.shown_in_fragments.contains(&line))
    }
}

fn rank(role: Role) -> u8 {
    match role {
        Role::Settings | Role::Manifest | Role::Pipeline => 0,
        Role::Test => 1,
        Role::Source => 2,
        Role::Support | Role::Snapshot | Role::Other => 3,
    }
}
