//! Finds the groups that a command marks in its output, in the ways of GitHub, Azure and GitLab.

use proofboard_domain::{logs::Group, words::shorten};

use super::{blocks, failures::LINE_START, shown};

const MOST_GROUPS: usize = 2000;
const LONGEST_TITLE: usize = 200;

#[derive(Default)]
pub(super) struct Groups {
    /// Only a group's end shows that those after it were inside it. One more than the most is kept, since its start
    /// ends the one before.
    found: Vec<Group>,
    open: Vec<Open>,
    /// How many are open that there was no room for.
    open_and_dropped: u64,
}

struct Open {
    /// Empty except for GitLab's, whose ends name them.
    name: Vec<u8>,
    index: usize,
}

impl Groups {
    /// `text` has no escape codes, and begins with the line `first`.
    pub fn read(&mut self, text: &[u8], first: u64) {
        if self.found.len() > MOST_GROUPS && self.open.is_empty() {
            return;
        }
        let hint = byte_pattern!(r"group::|group\]|section_(?:start|end):");
        const GITHUB: &str = r"(?:::group::|##\[group\])(?<title>.*)|::endgroup::|##\[endgroup\]";
        const GITLAB: &str = r"section_(?:(?<start>start)|end):\d+:(?<name>[\w.-]+)";
        let marker = byte_pattern!(format!("{LINE_START}(?:{GITHUB}|{GITLAB})"));
        for line in blocks::candidates(text, first, hint) {
            for marker in marker.captures_iter(line.bytes) {
                let name = marker.name("name").map(|name| name.as_bytes()).unwrap_or_default();
                if let Some(title) = marker.name("title") {
                    self.start(name, &shown(title.as_bytes()), line.number);
                } else if marker.name("start").is_some() {
                    // GitLab's title is written over its marker.
                    let title = shown(line.bytes);
                    let title = if title.contains("section_start:") { shown(name) } else { title };
                    self.start(name, &title, line.number);
                } else {
                    self.end(name, line.number);
                }
            }
        }
    }

    fn start(&mut self, name: &[u8], title: &str, line: u64) {
        if self.found.len() > MOST_GROUPS {
            self.open_and_dropped += 1;
        } else {
            self.open.push(Open { name: name.to_owned(), index: self.found.len() });
            self.found.push(Group { title: shorten(title.trim(), LONGEST_TITLE), first: line, last: u64::MAX });
        }
    }

    fn end(&mut self, name: &[u8], line: u64) {
        if self.open_and_dropped > 0 {
            self.open_and_dropped -= 1;
        } else if let Some(depth) = self.open.iter().rposition(|open| open.name == name) {
            let index = self.open[depth].index;
            self.open.truncate(depth);
            self.found.truncate(index + 1);
            self.found[index].last = line;
        }
    }

    pub fn finish(mut self, lines: u64) -> Vec<Group> {
        let mut last = lines;
        for group in self.found.iter_mut().rev() {
            group.last = group.last.min(last);
            last = group.first - 1;
        }
        self.found.into_iter().filter(|group| group.first <= group.last).take(MOST_GROUPS).collect()
    }
}
