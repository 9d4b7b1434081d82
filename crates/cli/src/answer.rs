//! What a command has to say, both for a person and for a script.

use std::process::ExitCode;

use serde::Serialize;

use crate::terminal::{self, Text};

#[derive(Debug)]
pub struct Answer {
    yes: bool,
    json: String,
    text: Text,
}

impl Answer {
    pub fn new(yes: bool, json: &impl Serialize, text: Text) -> Self {
        Self { yes, json: terminal::json(json), text }
    }

    pub fn yes(json: &impl Serialize, text: Text) -> Self {
        Self::new(true, json, text)
    }

    /// What a person would read.
    pub(crate) fn words(&self) -> String {
        self.text.without_colours()
    }

    pub fn print(self, json: bool) -> ExitCode {
        if json { Text::line(self.json) } else { self.text }.print();
        ExitCode::from(u8::from(!self.yes))
    }
}
