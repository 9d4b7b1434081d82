//! Reads a goal.md as its author wrote it.
//!
//! `markdown` cuts the text into blocks, `outline` puts each in its section, `criteria` finds the commands and their
//! expectations, and `reader` puts the result together. All words of human languages are in `vocabulary`.

mod budget;
pub mod commands;
mod criteria;
mod drift;
mod highlight;
pub(crate) mod layout;
pub(crate) mod markdown;
mod outline;
mod prompt;
pub(crate) mod protected;
mod reader;
mod role;
mod scenarios;
mod summary;
pub(crate) mod vocabulary;

use std::ops::Range;

pub use budget::read as read_budget;
pub use drift::{Drift, DriftKind, SpecChange, drift};
pub use highlight::Token;
pub use layout::Positions;
pub use prompt::{MAX_PROMPT_LENGTH, goal_prompt};
pub(crate) use role::Role;

use crate::contract::Contract;

/// The largest spec that is taken.
pub const MAX_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Spec {
    /// The first heading as typed. If that is only a file's or a section's name, the outcome's first sentence.
    pub title: Option<String>,
    /// The `id` in its front matter, which another tool gave it.
    pub own_id: Option<String>,
    /// On one line.
    pub outcome: Option<String>,
    /// The further lines of the outcome's section.
    pub details: Vec<String>,
    pub contract: Contract,
    /// The lines of those sections, each on one line.
    pub constraints: Vec<String>,
    pub out_of_scope: Vec<String>,
    pub stop: Vec<String>,
    /// The prose under the title and under headings such as "Requirements", which the agent reads as well.
    pub(crate) other_lines: Vec<String>,
    /// What the editor colours: byte ranges of the text, sorted and not overlapping.
    pub highlights: Vec<(Range<usize>, Token)>,
    pub(crate) layout: layout::Layout,
}

impl Spec {
    /// Any text is a spec, if a poor one: what it lacks is for the linter to say.
    pub fn parse(text: &str) -> Self {
        reader::read(text)
    }
}
