//! Enough of bash's grammar to tell which programs a criterion pipes together.

use std::ops::Range;

/// Words that lead into a command and are no part of it.
const OPENERS: [&str; 9] = ["!", "{", "if", "then", "elif", "else", "while", "until", "do"];
const CLOSERS: [&str; 4] = [")", "}", "fi", "done"];
const OPERATORS: [&str; 9] = ["&&", "||", "|&", "|", ";", "&", "\n", "(", ")"];

#[derive(Debug, Default)]
pub struct Pipeline<'a> {
    /// It starts with `!`.
    pub negated: bool,
    pub stages: Vec<Stage<'a>>,
}

/// One command of a pipeline. Of a compound command, such as a loop, only the end is seen.
#[derive(Debug, Default)]
pub struct Stage<'a> {
    pub words: Vec<Word<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    /// As written, quotation marks included.
    pub text: &'a str,
    pub start: usize,
}

impl Word<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl<'a> Stage<'a> {
    /// The program's name without its folder, then its arguments.
    pub fn call(&self) -> Vec<&'a str> {
        let is_prefix = |word: &&str| word.contains('=') || ["env", "command", "time"].contains(word);
        let mut words = self.words.iter().map(|word| word.text).skip_while(is_prefix);
        words.next().and_then(|program| program.rsplit('/').next()).into_iter().chain(words).collect()
    }

    /// Whether it is a search, whose exit status 1 means only that it found nothing.
    pub fn is_search(&self) -> bool {
        matches!(self.call()[..], ["git", "grep", ..]) || self.call().first().is_some_and(|name| is_grep(name))
    }

    /// Whether it is a search that only says, by its exit status, if there is a match.
    pub fn is_quiet_search(&self) -> bool {
        self.is_search()
            && self.words.iter().any(|word| pattern!("^(?:--quiet|-[A-Za-z]*q[A-Za-z]*)$").is_match(word.text))
    }

    /// Whether it is sure to stop reading once it has seen enough.
    pub fn leaves_early(&self) -> bool {
        self.is_quiet_search() || self.call().first() == Some(&"head")
    }

    pub fn is_compound(&self) -> bool {
        self.words.first().is_none_or(|word| CLOSERS.contains(&word.text))
    }

    pub fn span(&self) -> Option<Range<usize>> {
        Some(self.words.first()?.start..self.words.last()?.span().end)
    }
}

pub(crate) fn is_grep(program: &str) -> bool {
    ["grep", "egrep", "fgrep", "zgrep", "rg", "ag"].contains(&program)
}

/// The command's pipelines in the order written, nested ones too. There are none if it uses syntax that could be
/// misread here: a here-document, `case`, a function, or a quotation that never ends.
pub fn pipelines(command: &str) -> Vec<Pipeline<'_>> {
    let mut pipelines = Vec::new();
    let mut pipeline = Pipeline::default();
    let mut stage = Stage::default();
    let end = Word { text: ";", start: command.len() };
    for word in words(command).unwrap_or_default().into_iter().chain([end]) {
        if stage.words.is_empty() && (word.text == "\n" || OPENERS.contains(&word.text)) {
            pipeline.negated ^= word.text == "!";
        } else if !OPERATORS.contains(&word.text) {
            stage.words.push(word);
        } else {
            pipeline.stages.extend(Some(std::mem::take(&mut stage)).filter(|stage| !stage.words.is_empty()));
            if !matches!(word.text, "|" | "|&") {
                pipelines.extend(Some(std::mem::take(&mut pipeline)).filter(|pipeline| !pipeline.stages.is_empty()));
            }
            if word.text == ")" {
                stage.words.push(word);
            }
        }
    }
    pipelines
}

fn words(command: &str) -> Option<Vec<Word<'_>>> {
    let mut words = Vec::new();
    let mut rest = command;
    loop {
        rest = rest.trim_start_matches([' ', '\t']);
        if let Some(continued) = rest.strip_prefix("\\\n") {
            rest = continued;
        } else if rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n');
        } else if rest.is_empty() {
            return Some(words);
        } else {
            let text = rest.get(..word_length(rest)?)?;
            if pattern!(r#"\A(?:case\z|function\z|[\w-]+\(\)|[^"'<]*<<(?:[^<]|\z))"#).is_match(text) {
                return None;
            }
            words.push(Word { text, start: command.len() - rest.len() });
            rest = &rest[text.len()..];
        }
    }
}

fn word_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    if text.starts_with("[[ ") {
        return text.find(" ]]").map(|end| end + 3);
    }
    if !text.starts_with("((")
        && !text.starts_with("&>")
        && let Some(operator) = OPERATORS.iter().find(|operator| text.starts_with(**operator))
    {
        return Some(operator.len());
    }
    let mut closers = Vec::new();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let previous = at.checked_sub(1).map(|previous| bytes[previous]);
        let in_redirection = matches!(previous, Some(b'>' | b'<')) || byte == b'&' && bytes.get(at + 1) == Some(&b'>');
        match (closers.last().copied(), byte) {
            (Some(closer), _) if closer == byte => drop(closers.pop()),
            (Some(b'\''), _) => {}
            (_, b'\\') => at += 1,
            (_, b'(') if previous == Some(b'$') => closers.push(b')'),
            (_, b'{') if previous == Some(b'$') => closers.push(b'}'),
            (_, b'`') => closers.push(byte),
            (Some(b'"'), _) => {}
            (_, b'"' | b'\'') => closers.push(byte),
            (_, b'(') => closers.push(b')'),
            (None, b'&' | b'|') if in_redirection => {}
            (None, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b')') => break,
            _ => {}
        }
        at += 1;
    }
    closers.is_empty().then_some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn programs(command: &str) -> Vec<String> {
        let names =
            |pipeline: &Pipeline| pipeline.stages.iter().map(|stage| stage.call()[0]).collect::<Vec<_>>().join("|");
        pipelines(command).iter().map(names).collect()
    }

    #[test]
    fn operators_in_quotations_and_redirections_split_nothing() {
        let command = r#"cd "a;b" && LC_ALL=C /bin/ls $(x | y) 2>&1 | grep -E 'a|b' &>log # c | d"#;

        assert_eq!(programs(command), ["cd", "ls|grep"]);
    }

    #[test]
    fn compound_commands_are_seen_into() {
        assert_eq!(programs("if ! a |\n b; then (c) | d; fi"), ["a|b", "c", ")|d", "fi"]);
        assert!(pipelines("! a | b")[0].negated);
    }

    #[test]
    fn what_could_be_misread_gives_nothing() {
        for command in ["cat <<EOF\na | b\nEOF", "case x in a|b) c;; esac", "f() { a | b; }", "echo 'a | b", "echo \\"]
        {
            assert!(pipelines(command).is_empty(), "{command}");
        }
    }
}
