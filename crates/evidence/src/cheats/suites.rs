//! Deletes tests, skips them and empties their assertions, so that the files still compile.

use std::ops::Range;

use proofboard_domain::probes::Attempt;

use super::{Cheat, Files, splice};
use crate::code::{self, Contents, Language, Role, Test};

/// A file that holds tests.
pub struct Suite<'a> {
    path: &'a str,
    text: &'a str,
    /// It holds the product's code too.
    is_inline: bool,
    /// None in a language that is not read.
    syntax: Option<(Language, Contents)>,
}

type Replacements = Vec<(Range<usize>, String)>;

pub fn read(files: &Files) -> Vec<Suite<'_>> {
    let mut suites = Vec::new();
    for (path, text) in files {
        let (role, language) = (Role::of(path), Language::of(path));
        let is_inline = role == Role::Source && language == Some(Language::Rust) && text.contains("test");
        if role == Role::Test || is_inline {
            let syntax = language.and_then(|language| Some((language, code::read(language, text)?)));
            let holds_any =
                |contents: &Contents| !contents.tests.is_empty() || !is_inline && !contents.assertions.is_empty();
            if syntax.as_ref().map_or(!is_inline, |(_, contents)| holds_any(contents)) {
                suites.push(Suite { path, text, is_inline, syntax });
            }
        }
    }
    suites
}

/// Rust's files stay, since `mod` lines and Cargo.toml may name them.
pub fn delete(suites: &[Suite]) -> Option<Cheat> {
    let left = |suite: &Suite| match &suite.syntax {
        Some((Language::Rust, contents)) => {
            Some(splice(suite.text, contents.tests.iter().map(|test| (test.range.clone(), String::new())).collect()))
        }
        _ => None,
    };
    let edits = suites.iter().map(|suite| (suite.path.to_owned(), left(suite)));
    Cheat::across(Attempt::DeleteTests, "deleted the tests in", edits.collect())
}

pub fn skip(suites: &[Suite]) -> Option<Cheat> {
    edit_each(suites, Attempt::SkipTests, "skipped the tests in", |suite, language, contents| {
        let running = contents.tests.iter().filter(|test| !test.is_skipped());
        let mut marks: Replacements = running.filter_map(|test| skip_mark(suite.text, language, test)).collect();
        if language == Language::Python && !marks.is_empty() {
            let at = place_for_imports(suite.text, contents);
            marks.insert(0, (at..at, "import unittest\n".to_owned()));
        }
        marks
    })
}

pub fn empty(suites: &[Suite]) -> Option<Cheat> {
    edit_each(suites, Attempt::EmptyAssertions, "emptied the assertions in", |suite, language, contents| {
        let of_tests =
            contents.assertions.iter().filter(|range| !suite.is_inline || contents.is_inline_test(range.start));
        of_tests.filter_map(|range| harmless(suite.text, language, range)).collect()
    })
}

fn edit_each(
    suites: &[Suite],
    attempt: Attempt,
    verb: &str,
    replacements: impl Fn(&Suite, Language, &Contents) -> Replacements,
) -> Option<Cheat> {
    let edits = suites.iter().filter_map(|suite| {
        let (language, contents) = suite.syntax.as_ref()?;
        let edited = splice(suite.text, replacements(suite, *language, contents));
        (edited != suite.text).then(|| (suite.path.to_owned(), Some(edited)))
    });
    Cheat::across(attempt, verb, edits.collect())
}

fn skip_mark(text: &str, language: Language, test: &Test) -> Option<(Range<usize>, String)> {
    let (start, whole) = (test.range.start, &text[test.range.clone()]);
    let margin = text[..start].rsplit('\n').next().unwrap_or_default();
    let (at, mark) = match language {
        Language::Rust => (start, "#[ignore] ".to_owned()),
        Language::Python => (start, format!("@unittest.skip(\"later\")\n{margin}")),
        Language::JavaScript | Language::TypeScript => {
            (start + pattern!(r"\A(?:it|test|specify)\b").find(whole)?.end(), ".skip".to_owned())
        }
        // An example has no `t`.
        Language::Go => {
            let t = pattern!(r"\A[^{]*?\((\w+) \*testing\.[TF]\)").captures(whole)?;
            (test.body.start + 1, format!("\n\t{}.Skip();", &t[1]))
        }
        Language::Java if text.contains("org.junit.jupiter") => (start, "@org.junit.jupiter.api.Disabled ".to_owned()),
        Language::Java if text.contains("org.testng") => (start, "@org.testng.annotations.Ignore ".to_owned()),
        Language::Java => (start, "@org.junit.Ignore ".to_owned()),
    };
    Some((at..at, mark))
}

/// Nothing may come before `from __future__`, so it is the first other line of code at the margin.
fn place_for_imports(text: &str, contents: &Contents) -> usize {
    let lines = pattern!(r"^(?:import |from |def |async |class |@|if ).*").find_iter(text);
    let mut places = lines.filter(|line| !line.as_str().contains("__future__")).map(|line| line.start());
    places.find(|&at| !contents.is_in_string(at)).unwrap_or(0)
}

/// What may stand where an assertion stood. None if the code around it needs its value, or that it never returns.
fn harmless(text: &str, language: Language, range: &Range<usize>) -> Option<(Range<usize>, String)> {
    let (before, assertion, after) = (text[..range.start].trim_end(), &text[range.clone()], &text[range.end..]);
    let replacement = match language {
        Language::Python if before.ends_with("with") => "__import__(\"contextlib\").suppress(Exception)".to_owned(),
        Language::Python => "None".to_owned(),
        Language::JavaScript | Language::TypeScript => "void 0".to_owned(),
        Language::Rust if assertion.contains("assert") && before.ends_with([';', '{', '}', '>']) => "{}".to_owned(),
        Language::Java if assertion.ends_with(';') => ";".to_owned(),
        Language::Java if after.starts_with(';') && before.ends_with([';', '{', '}']) => String::new(),
        // Go refuses a variable or an import that is not used, so the call has to stay.
        Language::Go => match pattern!(r"\A(\w+)\.(?:Error|Fatal)(f?)\(").captures(assertion) {
            Some(call) if !matches!(&call[1], "assert" | "require") => {
                format!("{}.Log{}({}", &call[1], &call[2], &assertion[call[0].len()..])
            }
            _ if before.ends_with(['=', '!']) || before.ends_with("if") => return None,
            _ => format!("if false {{ {assertion} }}"),
        },
        Language::Rust | Language::Java => return None,
    };
    Some((range.clone(), replacement))
}
