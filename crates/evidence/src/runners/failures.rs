//! Which tests failed, by the names that their runner gives them. A name holds no duration, line number or rank.

use super::{cargo, go, jest, maven, mocha, nextest, node, playwright, pytest, rspec, tap, trimmed, unittest, vitest};
use crate::shell;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub name: String,
    pub fault: Fault,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// A test ran, and failed.
    Test,
    /// It failed because a test inside it did.
    Group,
    /// A file or package could not be imported or compiled, so its tests never ran.
    Load,
    /// Tests began, and their process died.
    Crash,
}

impl Failure {
    /// Those named in output that has no colour codes.
    pub fn read(output: &str) -> Vec<Self> {
        let output = &trimmed(output);
        let mut found = cargo::failures(nextest::after_summary(output));
        found.extend(if node::read(output).is_empty() { tap::failures(output) } else { node::failures(output) });
        let others = [
            go::failures,
            jest::failures,
            maven::failures,
            mocha::failures,
            nextest::failures,
            playwright::failures,
            pytest::failures,
            rspec::failures,
            unittest::failures,
            vitest::failures,
        ];
        found.extend(others.iter().flat_map(|failures| failures(output)));
        found
    }

    pub(super) fn new(fault: Fault, name: impl Into<String>) -> Self {
        Self { name: name.into(), fault }
    }

    pub(super) fn test(name: impl Into<String>) -> Self {
        Self::new(Fault::Test, name)
    }
}

/// If a runner gave up at a failure and may have left tests unrun, how to make it go on.
pub fn cut_short(output: &str) -> Option<&'static str> {
    let went_on = pattern!(r"^error: [0-9]+ targets? failed:").is_match(output);
    let signs = [
        (pattern!(r"^error: test failed, to rerun pass"), !went_on, "add `--no-fail-fast` to `cargo test`"),
        (pattern!(r"^ +Summary \[.*\] +[0-9]+/[0-9]+ tests? run"), true, "add `--no-fail-fast` to nextest"),
        (pattern!(r"^!+ stopping after [0-9]+ failures"), true, "leave out `-x` and `--maxfail`"),
        (pattern!(r"^Test Suites: .* [0-9]+ of [0-9]+ total|^> .* --bail\b"), true, "leave out `--bail`"),
        (pattern!(r"^\[INFO\] .* \.+ SKIPPED"), true, "add `-Dmaven.test.failure.ignore`"),
    ];
    signs.into_iter().find(|(sign, applies, _)| *applies && sign.is_match(output)).map(|(_, _, advice)| advice)
}

/// The command with cargo told to go on after a failure. By default an old one in the first binary hides all others.
pub fn to_the_end(command: &str) -> String {
    let mut longer = command.to_owned();
    for stage in shell::pipelines(command).iter().flat_map(|pipeline| &pipeline.stages).rev() {
        let mut call = stage.call();
        call.retain(|word| !word.starts_with('+'));
        let (["cargo", verb @ "test", ..] | ["cargo", "nextest", verb @ "run", ..]) = call[..] else { continue };
        if let Some(word) = stage.words.iter().find(|word| word.text == verb)
            && !call.iter().any(|word| word.ends_with("-fail-fast"))
        {
            longer.insert_str(word.span().end, " --no-fail-fast");
        }
    }
    longer
}

/// The groups around a line, in a report that nests by indenting.
#[derive(Default)]
pub(super) struct Nesting<'a> {
    groups: Vec<Group<'a>>,
}

struct Group<'a> {
    indent: usize,
    name: &'a str,
    holds_a_failure: bool,
}

impl<'a> Nesting<'a> {
    pub fn open(&mut self, indent: usize, name: &'a str) {
        self.groups.retain(|group| group.indent < indent);
        self.groups.push(Group { indent, name, holds_a_failure: false });
    }

    /// Ends the test or group at this depth, which has failed.
    pub fn fail(&mut self, indent: usize, name: &str) -> Failure {
        let is_group = self.groups.iter().any(|group| group.indent == indent && group.holds_a_failure);
        self.groups.retain(|group| group.indent < indent);
        self.groups.iter_mut().for_each(|group| group.holds_a_failure = true);
        let path: Vec<&str> = self.groups.iter().map(|group| group.name).chain([name]).collect();
        Failure::new(if is_group { Fault::Group } else { Fault::Test }, path.join(" > "))
    }
}
