//! What the reader knows about shell commands: whether a text is one, and what kind. It never runs them.

mod programs;
mod purpose;
mod recognize;
mod shell;

pub use purpose::Purpose;
pub use recognize::{Likeness, has_a_tally, is_known, likeness, starts_a_command};
pub use shell::{Call, Joint, Script};

/// The path that a command in `folder` means. One that leads out of the root starts with `..`.
pub fn join(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.pop_if(|last| *last != "..").is_some() => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a list of words, separated by spaces, holds this one.
pub fn listed(list: &str, word: &str) -> bool {
    // Nearly every word is absent, which a search finds out several times faster than a split.
    list.contains(word) && list.split_ascii_whitespace().any(|entry| entry == word)
}
