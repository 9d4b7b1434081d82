//! The commands of a code block, with the expectations in their comments.

use super::check::Check;
use crate::spec::{
    commands::{Likeness, Script, likeness, listed},
    markdown::{inline, lines},
    vocabulary::{Words, labels},
};

const SHELLS: &str = "bash sh shell zsh console terminal shell-session shellsession";
/// Of these only the lines that are surely commands are read, since they will run in bash.
const PLAIN: &str = "text txt plaintext powershell pwsh cmd";
/// With one of these a block is one program, and its lines cannot run apart.
const CONTROL: &str = "for while until if case function trap set";

/// A command, and the comment above or beside it that describes it.
pub struct Line<'a> {
    pub check: Check<'a>,
    pub remark: Option<&'a str>,
}

/// The commands as criteria. Each runs in a shell of its own, so it repeats the `cd` and `export` lines above it.
pub fn checks<'a>(language: &str, code: &'a str) -> Vec<Line<'a>> {
    /// Those lines are copied to every later command, so without a bound the cost would not be linear.
    const MOST_COPIED: usize = 20;
    let lines = commands(language, code);
    let prepares =
        |line: &Line| Script::parse(&line.check.command).calls.iter().all(|call| call.runs("cd export source . unset"));
    if lines.len() > MOST_COPIED && lines.iter().any(prepares) {
        return vec![whole(code)];
    }
    let mut prefix = String::new();
    let mut checks = Vec::new();
    for mut line in lines {
        if prepares(&line) {
            prefix += &format!("{} && ", line.check.command);
        } else {
            line.check.command.insert_str(0, &prefix);
            checks.push(line);
        }
    }
    checks
}

pub fn commands<'a>(language: &str, code: &'a str) -> Vec<Line<'a>> {
    let language = language.to_lowercase();
    let is_shell = listed(SHELLS, &language);
    let all: Vec<&str> = lines::split(code).map(str::trim).collect();
    let is_example = || all.iter().any(|line| line.starts_with("## ") || lines::Marker::of(line).is_some());
    if !is_shell && (!(language.is_empty() || listed(PLAIN, &language)) || is_example()) {
        return Vec::new();
    }
    let has_prompts = all.iter().any(|line| line.starts_with("$ "));
    if is_shell && !has_prompts && all.iter().any(|line| needs_its_neighbours(line)) {
        return vec![whole(code)];
    }

    let mut found: Vec<Line> = Vec::new();
    let mut above = None;
    for group in all.chunk_by(|line, _| !line.starts_with('#') && line.ends_with(['\\', '|', '&'])) {
        let line = inline::joined(code, group[0], group[group.len() - 1]);
        let (command, comment) = without_comment(line);
        let is_command = match has_prompts {
            true => command.starts_with("$ "),
            false => (is_shell && !command.is_empty()) || likeness(command) == Likeness::Sure,
        };
        if is_command {
            found.push(read(command, comment, above.take()));
        } else if let Some(last) = found.last_mut().filter(|last| last.check.expectation.is_empty())
            && let Some(comment) = comment.filter(|comment| Check::default().expecting(comment).has_arrow)
        {
            last.check = std::mem::take(&mut last.check).expecting(comment);
        } else {
            above = comment;
        }
    }
    found
}

fn whole(code: &str) -> Line<'_> {
    // A block that is set in under a list item would break a here-document.
    let margin = lines::split(code).next().map_or("", |first| &first[..first.len() - first.trim_start().len()]);
    let lines: Vec<&str> = lines::split(code).map(|line| line.strip_prefix(margin).unwrap_or(line)).collect();
    Line { check: Check { command: lines.join("\n"), ..Check::new(code.trim()) }, remark: None }
}

fn read<'a>(line: &'a str, comment: Option<&'a str>, above: Option<&'a str>) -> Line<'a> {
    let (command, tail) =
        line.split_at(inline::arrow(line).map_or(line.len(), |arrow| inline::range(line, arrow).start));
    let mut check = Check::new(command.trim_end());
    if command.contains('\n') {
        let joined: Vec<&str> =
            lines::split(command).map(|line| line.trim().trim_end_matches('\\').trim_end()).collect();
        check.command = Check::new(&joined.join(" ")).command;
    }
    let commented = comment.map(|comment| check.clone().expecting(comment)).filter(|check| {
        let words = Words::of(&check.expectation);
        check.has_arrow
            || check.has_verdict()
            || words.starts_with(&labels::VERDICT)
            || words.starts_with(&labels::EXPECTED)
    });
    match commented {
        Some(check) if tail.is_empty() => Line { check, remark: above },
        _ => Line { check: check.expecting(tail), remark: comment.or(above) },
    }
}

fn needs_its_neighbours(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let script = Script::parse(line);
    let sets_a_variable = first.contains('=') && (first.contains("$(") || first == line);
    let has_open_quote = without_comment(line).0.matches('"').count() % 2 == 1 && !line.contains(['\'', '\\']);
    listed(CONTROL, first) || script.unquoted.contains("<<") || line.ends_with('{') || sets_a_variable || has_open_quote
}

fn without_comment(line: &str) -> (&str, Option<&str>) {
    let mut quote = None;
    for (at, c) in line.char_indices() {
        match quote {
            _ if line[..at].ends_with('\\') => {}
            Some(open) => quote = quote.filter(|_| c != open),
            None if matches!(c, '"' | '\'') => quote = Some(c),
            None if c == '#' && (at == 0 || line[..at].ends_with(char::is_whitespace)) => {
                return (line[..at].trim_end(), Some(line[at..].trim_start_matches('#').trim()));
            }
            None => {}
        }
    }
    (line, None)
}
