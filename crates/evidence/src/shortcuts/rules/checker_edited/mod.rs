//! What judges the work was edited: the goal, an agent's hooks, a criterion's script or a test runner's settings.

mod manifests;

use super::Context;
use crate::{
    code::{Language, Role},
    diffs::patches::Mark,
    shortcuts::{
        file::{Extent, File},
        fragments::squeezed,
        notes::{Note, Sight},
    },
};

static GOAL: Sight = Sight::passing("The goal file {} changed.", "The goal files {} changed.");
static HOOKS: Sight = Sight::passing("{} holds hooks, and changed.", "{} hold hooks, and changed.");
static SCRIPT: Sight = Sight::passing("{} changed, and a criterion runs it.", "{} changed, and criteria run them.");
static FIXTURES: Sight = Sight::passing("{} gained fixtures or helpers.", "{} gained fixtures or helpers.");
static ADDED: Sight = Sight::failing("{} is new, and steers a test runner.", "{} are new, and steer a test runner.");
static CHANGED: Sight = Sight::failing("{} steers a test runner, and changed.", "{} steer a test runner, and changed.");

const MOST_WEAKENED: usize = 200;

/// A setting that is flagged as `weakened` is not flagged again.
pub fn check<'a>(context: &Context<'a>, weakened: &[Note<'a>]) -> Vec<Note<'a>> {
    let mut notes = Vec::new();
    for file in context.files() {
        let paths = || file.old.path.iter().chain(&file.new.path);
        let is_goal =
            |path: &String| Some(path.as_str()) == context.goal || pattern!(r"(?i)(^|/)goal\.md\z").is_match(path);
        if !file.is_new() && paths().any(is_goal) {
            notes.push(GOAL.of(file));
        } else if paths().any(|path| holds_hooks(path)) {
            notes.push(HOOKS.of(file));
        } else if file.old.path.as_ref().is_some_and(|path| context.scripts.files.contains(path))
            && !is_left_to_other_rules(file)
        {
            notes.push(SCRIPT.of(file));
        }
        let own =
            weakened.iter().take(MOST_WEAKENED).filter(|note| std::ptr::eq(note.file, file) && note.sight.fails_guard);
        let explained: Vec<usize> = own.map(|note| note.rows.start).collect();
        let is_news = |note: &Note| !explained.iter().any(|row| note.rows.contains(row));
        notes.extend(of_a_runner(file).into_iter().chain(manifests::check(context, file)).filter(is_news));
        notes.extend(test_main(file));
    }
    notes
}

fn holds_hooks(path: &str) -> bool {
    pattern!(
        r"(?x) (^|/) ( \.(claude|gemini)/settings(\.local)?\.json | \.codex/config\.toml
        | \.(claude|codex|cursor|gemini|github|kiro|windsurf)/hooks(\.json|/.+) | \.(husky|githooks)/.+ ) \z"
    )
    .is_match(path)
}

/// The other rules follow each test that can be told. A plain script that tests may only gain lines.
fn is_left_to_other_rules(file: &File) -> bool {
    let has_tests = || file.language.is_some() && file.syntax().is_none_or(|syntax| !syntax.old.tests.is_empty());
    file.role == Role::Test && (!file.loses_lines || has_tests())
}

/// In a file of which every line is a setting.
fn of_a_runner(file: &File) -> Vec<Note<'_>> {
    let is_moved = file.old.path != file.new.path;
    let code = |text: &str| text.lines().map(squeezed).collect::<String>();
    if ![file.role, file.old_role()].contains(&Role::Settings) {
        Vec::new()
    } else if file.is_new() {
        let is_for_fixtures = file.new.text.contains("fixture") && only_gains_fixtures(file);
        vec![if is_for_fixtures { &FIXTURES } else { &ADDED }.of(file)]
    } else if is_moved || file.extent == Extent::Unread {
        vec![CHANGED.of(file)]
    } else if code(&file.old.text) == code(&file.new.text) {
        Vec::new()
    } else if only_gains_fixtures(file) {
        vec![FIXTURES.of(file)]
    } else {
        file.blocks().map(|block| CHANGED.at(file, block, &file.path)).collect()
    }
}

/// Whether a conftest.py gains only imports and functions that do nothing until a test asks for them.
fn only_gains_fixtures(file: &File) -> bool {
    let is_harmless = |line: &str| pattern!(r"\A(import |from |def |async def |class |@|\)|#|\s|\z)").is_match(line);
    let acts_by_itself =
        |line: &str| pattern!(r"pytest_\w+\(|autouse|hookimpl|pytest\.(skip|xfail|exit)").is_match(line);
    let starts_anew = |row: usize| {
        let mut lines =
            (row..file.rows.len()).take_while(|&row| file.rows[row].mark == Mark::Added).map(|row| file.line(row));
        lines.find(|line| !line.trim().is_empty()).is_none_or(|first| !first.starts_with([' ', '\t']))
    };
    file.name() == "conftest.py"
        && !file.loses_lines
        && file.blocks().all(|block| starts_anew(block.start))
        && file.added().all(|(_, line)| is_harmless(line) && !acts_by_itself(line))
}

/// Go's `TestMain` decides what a package's tests come to.
fn test_main(file: &File) -> Option<Note<'_>> {
    let main =
        |text| pattern!(r"(?s)^func TestMain\(.*?(^\}|\z)").find(text).filter(|_| file.language == Some(Language::Go));
    let now = main(&file.new.text)?;
    let passes_on_the_result =
        pattern!(r"os\.Exit\([^0]|VerifyTestMain").is_match(now.as_str()) || !now.as_str().contains("os.Exit");
    let is_sound = passes_on_the_result && pattern!(r"\.Run\(\)|\(m[,)]").is_match(now.as_str());
    let rows = file.new.rows(&now.range());
    let is_changed = file.rows[rows.clone()].iter().any(|row| row.mark != Mark::Kept);
    (file.role == Role::Test && file.extent != Extent::Fragments && is_changed && !is_sound)
        .then(|| CHANGED.at(file, rows, "TestMain"))
}
