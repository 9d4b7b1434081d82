//! A switch of CI that lets a step fail or leaves it out, on a step that already ran tests.

use std::ops::Range;

use super::{MASKED, MOST_CHECKS};
use crate::{
    diffs::patches::Mark,
    shortcuts::{
        commands::{Command, runs_tests},
        file::File,
        notes::Note,
    },
};

const LONGEST_STEP: usize = 200;

pub fn check(file: &File) -> Vec<Note<'_>> {
    let switch = pattern!(
        r"(?x) \A\s*(-\ )? ( (continue-on-error|allow_failure|continueOnError):\ *true
        | if:\ *(\$\{\{\ *)?false | when:\ *(never|manual) ) \b"
    );
    let switches: Vec<usize> =
        file.added().filter(|(_, line)| switch.is_match(line)).map(|(row, _)| row).take(MOST_CHECKS).collect();
    if switches.len() <= file.removed().filter(|(_, line)| switch.is_match(line)).count() {
        return Vec::new();
    }
    let commands = Command::all(file, &file.new);
    let old_commands = commands.iter().filter(|command| file.rows[command.rows.start].mark == Mark::Kept);
    let tests: Vec<_> = old_commands
        .filter_map(|command| Some((command.rows.start, command.script.calls.iter().find(|call| runs_tests(call))?)))
        .collect();
    let note = |row: usize| {
        let step = step_around(file, row);
        let (_, call) = tests.iter().find(|(row, _)| step.contains(row))?;
        Some(MASKED.at(file, row..row + 1, &call.words.join(" ")))
    };
    switches.into_iter().filter_map(note).collect()
}

/// The YAML mapping that has a key on this row.
fn step_around(file: &File, row: usize) -> Range<usize> {
    let indent = |row: usize, skipped: &[char]| file.line(row).len() - file.line(row).trim_start_matches(skipped).len();
    let depth = indent(row, &[' ', '-']);
    let is_inside = |row: &usize| file.line(*row).trim().is_empty() || indent(*row, &[' ']) >= depth;
    let start = (0..=row).rev().take(LONGEST_STEP).find(|row| !is_inside(row)).unwrap_or(0);
    start..row + 1 + (row + 1..file.rows.len()).take(LONGEST_STEP).take_while(is_inside).count()
}
