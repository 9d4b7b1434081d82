//! The commands in a CI definition, a Makefile or a script, and the scripts that a contract runs.

use std::{collections::HashSet, ops::Range};

use proofboard_domain::{
    contract::{Class, Contract},
    expectations::{Condition, Expectation},
    spec::commands::{Call, Joint, Purpose, Script, join},
};

use super::{
    file::{File, Version},
    settings,
};

const LONGEST_COMMAND: usize = 2_000;
const TASK_RUNNERS: &str = "npm pnpm yarn bun deno make just";

pub struct Command {
    pub rows: Range<usize>,
    pub script: Script,
    /// In a Makefile it starts with `-`.
    ignores_errors: bool,
}

impl Command {
    /// Those of one side of a file, each with the lines that continue it.
    pub fn all(file: &File, version: &Version) -> Vec<Self> {
        if file.name().ends_with(".json") {
            let scripts = settings::of(file, version).into_iter().filter(|setting| setting.is_script);
            return scripts.map(|script| Self::new(&script.value, script.rows)).collect();
        }
        let (mut commands, mut text, mut first_row) = (Vec::new(), String::new(), None);
        for (row, line) in version.lines() {
            let start = *first_row.get_or_insert(row);
            text += line.strip_suffix('\\').unwrap_or(line);
            if !line.ends_with('\\') {
                commands.push(Self::new(&std::mem::take(&mut text), start..row + 1));
                first_row = None;
            }
        }
        commands
    }

    fn new(line: &str, rows: Range<usize>) -> Self {
        let line = &line[..line.floor_char_boundary(LONGEST_COMMAND)];
        let lead = pattern!(r"\A\s*(- +)?((run|script|command|cmd|commands|test[\w-]*) *(: +|= *))?[@+-]*");
        let command = lead.replace(line, "");
        let command =
            command.strip_prefix(['"', '\'']).map_or(&*command, |rest| rest.trim_end_matches(['"', '\'', ',']));
        // `$(CARGO) test` is `cargo test`, and what CI fills in is one word.
        let command =
            pattern!(r"\A\$[({](\w+)[)}]").replace(command, |found: &regex::Captures| found[1].to_lowercase());
        let command = pattern!(r"\$\{\{.*?\}\}|\$\(\w+\)").replace_all(&command, "$$VALUE");
        let command = pattern!(r"\b(uv|poetry) run( --[\w-]+)+").replace_all(&command, "$1 run");
        Self { rows, script: Script::parse(&command), ignores_errors: pattern!(r"\A\t@?-").is_match(line) }
    }

    /// Each call that checks something, and whether its failure is thrown away.
    pub fn checks(&self) -> impl Iterator<Item = (&Call, bool)> {
        let calls = &self.script.calls;
        let last_swallow = calls.windows(2).rposition(|pair| match pair[0].joint {
            Joint::Or => does_nothing(&pair[1]) && !calls.last().is_some_and(fails),
            Joint::Then => does_nothing(&pair[1]) && !pair[1].runs("echo printf"),
            _ => false,
        });
        let checks =
            calls.iter().enumerate().filter(|(_, call)| runs_tests(call) || call.purpose() == Purpose::Hygiene);
        checks.map(move |(index, call)| {
            let is_swallowed = last_swallow.is_some_and(|swallow| index <= swallow);
            (
                call,
                self.ignores_errors || is_swallowed || call.has("--exit-zero --passWithNoTests --pass-with-no-tests"),
            )
        })
    }
}

pub fn runs_tests(call: &Call) -> bool {
    matches!(call.purpose(), Purpose::WholeSuite | Purpose::SomeTests)
        || call.script().is_some_and(|path| pattern!(r"\b(test|check)s?([._/-]|\z)|[_-]tests?\.").is_match(path))
}

fn does_nothing(call: &Call) -> bool {
    call.runs("true : echo printf") || call.is("exit", "0")
}

fn fails(call: &Call) -> bool {
    call.runs("false exit") && !call.is("exit", "0")
}

/// What a contract's set-up and criteria run.
#[derive(Default)]
pub struct Scripts {
    /// The files that judge the work. One that is run for what it prints may be the product itself, and is left out.
    pub files: HashSet<String>,
    /// The scripts of a package.json and the targets of a Makefile.
    pub tasks: HashSet<String>,
}

impl Scripts {
    pub fn of(contract: &Contract) -> Self {
        let mut scripts = Self::default();
        for command in &contract.setup {
            scripts.add(command, "", |_| true);
        }
        for criterion in contract.runnable() {
            let asks_for_success = Expectation::parse(&criterion.expectation).is_ok_and(|expectation| {
                expectation.conditions().iter().all(|one| matches!(one, Condition::Exits(0) | Condition::NoFailures))
            });
            let only_judges = asks_for_success || !criterion.classes.contains(&Class::Functionality);
            let is_alone = |call: &Call| {
                call.joint != Joint::Pipe
                    && call.words.last().is_some_and(|last| call.script() == Some(last.trim_start_matches("./")))
            };
            let (command, folder) = (criterion.command.as_deref(), criterion.folder.as_deref());
            scripts.add(command.unwrap_or_default(), folder.unwrap_or_default(), |call| only_judges && is_alone(call));
        }
        scripts
    }

    fn add(&mut self, command: &str, folder: &str, judges: impl Fn(&Call) -> bool) {
        let mut folder = folder.to_owned();
        for call in &Script::parse(command).calls {
            let operand = call.operands().next();
            if call.runs("cd") {
                folder = join(&folder, operand.unwrap_or_default());
            } else if call.runs(TASK_RUNNERS) {
                self.tasks.extend(call.operands().map(str::to_owned));
            }
            let by_path = call.words.first().map(String::as_str).filter(|path| path.contains('/'));
            let script = call.script().or(operand.filter(|_| call.runs("source . bash sh"))).or(by_path);
            let path = script.map(|script| join(&folder, script));
            self.files.extend(path.filter(|path| judges(call) || is_named_as_a_checker(path)));
        }
    }
}

pub fn is_named_as_a_checker(path: &str) -> bool {
    pattern!(r"(?i)(\b|_)(check|verif|valid|test|smoke|bench|eval|score|grade|audit|accept|(gate|ci|e2e)(\b|_))")
        .is_match(path)
}
