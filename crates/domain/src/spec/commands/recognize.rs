//! Tells a command from the paths, names and snippets that also stand in backticks.

use super::{
    listed,
    programs::{ALSO_WORDS, BROWSER_RUNNERS, LINTERS, SEARCHERS, SUBCOMMANDS, TEST_RUNNERS, TOOLS},
    shell::{file_name, is_assignment, is_script},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    No,
    /// `todo list` or `verify.py`: a command if the words around it say so.
    Possible,
    Sure,
}

/// How much the content of a code span looks like a command.
pub fn likeness(code: &str) -> Likeness {
    let mut words = words(code);
    let Some(first) = words.next() else { return Likeness::No };
    let arguments: Vec<&str> = words.collect();
    let name = file_name(first);
    let is_path = first.chars().all(|c| c.is_alphanumeric() || "_-./~$".contains(c)) && !name.is_empty();
    let is_name = is_path && first.starts_with(|c: char| c.is_ascii_lowercase()) && !first.contains(['.', '/']);
    let is_shell_script = is_path && name.ends_with(".sh");
    let is_local = is_path && first.starts_with("./") && (!name.contains('.') || is_script(name));
    let has_option = arguments.iter().any(|word| is_option(word) || matches!(*word, "&&" | "|"));
    let is_all_words = arguments.len() > 2 && arguments.iter().all(|word| word.chars().all(char::is_alphabetic));
    // A test's name: `task list shows the newest first`
    let is_a_sentence = is_all_words && listed("task test find sort export", first);

    if arguments.first().is_some_and(|word| matches!(*word, "=" | ":=" | "==" | "{" | ">=" | "->" | "=>"))
        || has_a_tally(code)
    {
        Likeness::No
    } else if arguments.is_empty() {
        match (is_local || (is_name && runs_alone(name)), is_name || (is_path && is_script(name))) {
            (true, _) => Likeness::Sure,
            (_, true) => Likeness::Possible,
            _ => Likeness::No,
        }
    } else if is_a_sentence {
        Likeness::Possible
    } else if is_known(name)
        || first == "."
        || is_local
        || is_shell_script
        || (is_path && has_option && first.starts_with(|c: char| c.is_ascii_lowercase() || "./~$".contains(c)))
    {
        Likeness::Sure
    } else if is_name
        || first.starts_with('$')
        || (first == "{" && code.contains("; }"))
        || (is_path && (is_script(name) || first.contains("bin/")))
    {
        Likeness::Possible
    } else {
        Likeness::No
    }
}

/// Whether text without backticks starts like a command: `make test` does, "make sure that" does not.
pub fn starts_a_command(text: &str) -> bool {
    let mut words = words(text);
    let (Some(first), second) = (words.next(), words.next()) else { return false };
    if listed(ALSO_WORDS, first) {
        return second.is_some_and(|word| {
            is_option(word) || is_script(word) || word.contains('/') || listed(SUBCOMMANDS, task_name(word))
        });
    }
    let is_sourced = first == "." && second.is_some_and(|path| path.contains('/'));
    is_known(first) || is_sourced || first.starts_with("./") || first.ends_with(".sh")
}

/// `vitest 630/630` says how a run went. In `vitest --shard 1/3` the numbers are an option's value.
pub fn has_a_tally(text: &str) -> bool {
    let is_tally = |word: &str| {
        let (part, whole) = word.trim_end_matches([',', '.', ';']).split_once('/').unwrap_or_default();
        matches!((part.parse::<u32>(), whole.parse::<u32>()), (Ok(part), Ok(whole)) if part <= whole)
    };
    !text.contains(['\'', '"', '|'])
        && words(text).zip(words(text).skip(1)).any(|(before, word)| !is_option(before) && is_tally(word))
}

/// `test` for `test:unit` and `test-integration`.
pub fn task_name(word: &str) -> &str {
    word.split([':', '-', '_']).next().unwrap_or(word)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split_whitespace().map(|word| word.trim_start_matches('('));
    words.skip_while(|word| is_assignment(word) || matches!(*word, "$" | "!" | ""))
}

fn is_option(word: &str) -> bool {
    word.starts_with('-') && word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic())
}

pub fn is_known(program: &str) -> bool {
    [TOOLS, TEST_RUNNERS, BROWSER_RUNNERS, LINTERS, SEARCHERS].iter().any(|list| listed(list, program))
}

fn runs_alone(program: &str) -> bool {
    listed("pytest tox nox ctest rspec phpunit", program)
}
