//! The commands of a `## Setup` section.

use super::{check::Check, fence};
use crate::spec::{
    commands::{Likeness, likeness, starts_a_command},
    markdown::{Kind, inline},
    outline::Part,
    vocabulary::{Words, labels},
};

pub fn setup(part: &Part) -> Vec<String> {
    let spans = inline::code_spans(part.text);
    let commands: Vec<&str> = match part.block.kind {
        Kind::Code { language } => {
            return fence::commands(language, part.text).into_iter().map(|line| line.check.command).collect();
        }
        Kind::Field { .. } => return vec![part.block.unquoted()],
        // Without backticks only the end of a line says where a command ends.
        _ if spans.is_empty() => part.text.lines().filter(|line| starts_a_command(line)).collect(),
        _ if Words::of(&inline::prose(part.text).concat()).has(&labels::NEGATION) => Vec::new(),
        _ => {
            let is_command =
                |span: &&inline::CodeSpan| span.whole == part.text || likeness(span.code) == Likeness::Sure;
            spans.iter().filter(is_command).map(|span| span.code).collect()
        }
    };
    commands.into_iter().map(|command| Check::new(command).command).collect()
}
