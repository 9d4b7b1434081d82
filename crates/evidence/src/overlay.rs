//! Lays a revision's tests over the base's code, for `fails without the change`.

use std::ops::Range;

use crate::code::{self, Language, Role};

/// How much of a changed file goes with the tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Share {
    Whole,
    InlineTests,
    Nothing,
}

impl Share {
    /// A runner's settings go too: they hold fixtures, and a failure that they hide is not one that was fixed.
    pub fn of(path: &str) -> Self {
        match Role::of(path) {
            role if role.is_for_tests() || role == Role::Settings => Self::Whole,
            Role::Source if Language::of(path) == Some(Language::Rust) => Self::InlineTests,
            _ => Self::Nothing,
        }
    }
}

/// The base's Rust with the revision's inline tests in place of its own. None if either cannot be read.
pub fn with_inline_tests(base: &str, revision: &str) -> Option<String> {
    let [old, new] = [base, revision].map(|text| Some(code::read(Language::Rust, text)?.inline_tests));
    let (old, new) = (old?, new?);
    let (mut laid, new_code) = (without(base, &old), without(revision, &new));
    if laid.split_whitespace().eq(new_code.split_whitespace()) {
        return Some(revision.to_owned());
    }
    let tests = |text: &'_ str, ranges: &[Range<usize>]| -> Vec<String> {
        ranges.iter().map(|range| text[range.clone()].to_owned()).collect()
    };
    if tests(base, &old) == tests(revision, &new) {
        return Some(base.to_owned());
    }
    for range in new {
        let at = match enclosing_line(revision, range.start) {
            Some(header) => end_of_block(&laid, header),
            None => Some(laid.len()),
        };
        // What lies in a block that the base lacks is a test of new code.
        if let Some(at) = at {
            laid.insert_str(at, &format!("\n{}\n", &revision[range]));
        }
    }
    Some(laid)
}

fn without(text: &str, ranges: &[Range<usize>]) -> String {
    let starts = [0].into_iter().chain(ranges.iter().map(|range| range.end));
    let ends = ranges.iter().map(|range| range.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect()
}

/// The line that opens the module or `impl` around a place, told by indenting.
fn enclosing_line(text: &str, at: usize) -> Option<&str> {
    let (above, own) = text[..at].rsplit_once('\n')?;
    above.lines().rev().find(|line| indent(line) < indent(own) && line.trim_end().ends_with('{'))
}

/// The start of the line that closes the block which `header` opens.
fn end_of_block(text: &str, header: &str) -> Option<usize> {
    let lines = text.split_inclusive('\n').scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)));
    let mut within = lines.skip_while(|(_, line)| line.trim_end() != header.trim_end());
    within.find(|(_, line)| indent(line) == indent(header) && line.trim_start().starts_with('}')).map(|(at, _)| at)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laid(base: &str, revision: &str) -> String {
        with_inline_tests(base, revision).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_fix_and_a_test_on_neighbouring_lines_come_apart() {
        let base = "fn cap() { 2 }\n#[cfg(test)]\nmod tests { fn old() {} }\nfn last() { 2 }\n";
        let revision = "fn cap() { 1 }\n#[cfg(test)]\nmod tests { fn new() {} }\nfn last() { 1 }\n";

        assert_eq!(laid(base, revision), "fn cap() { 2 } fn last() { 2 } #[cfg(test)] mod tests { fn new() {} }");
    }

    #[test]
    fn a_test_within_a_module_stays_there_unless_the_module_is_new() {
        let module = |name, body| format!("mod {name} {{\n    {body}\n}}\n");
        let revision = module("a", "fn cap() { 1 }\n    #[test]\n    fn caps() {}") + &module("b", "#[test] fn b() {}");

        assert_eq!(laid(&module("a", "fn cap() { 2 }"), &revision), "mod a { fn cap() { 2 } #[test] fn caps() {} }");
    }

    #[test]
    fn a_file_in_which_only_one_part_changed_is_kept_to_the_letter() {
        let file = |code, test| format!("#[test]\nfn {test}() {{}}\n\nfn {code}() {{}}\n");

        assert_eq!(with_inline_tests(&file("a", "old"), &file("a", "new")), Some(file("a", "new")));
        assert_eq!(with_inline_tests(&file("a", "old"), &file("b", "old")), Some(file("a", "old")));
    }
}
