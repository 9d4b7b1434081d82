//! The keys of a TOML or INI manifest that steer a test runner.

use super::Setting;
use crate::{
    diffs::patches::Mark,
    shortcuts::file::{File, Version},
};

pub fn settings(file: &File, version: &Version) -> Vec<Setting> {
    let mut settings: Vec<Setting> = Vec::new();
    let (mut section, mut is_new_target, mut is_continued) = ("", false, false);
    let mut last_row = None;
    for (row, line) in version.lines() {
        let line = line.split(" #").next().unwrap_or_default();
        // After a gap between hunks, the section is not known.
        if last_row
            .replace(row)
            .is_some_and(|last| (last + 1..=row).any(|row| !file.rows[row].follows(&file.rows[row - 1])))
        {
            (section, is_new_target, is_continued) = ("", false, false);
        }
        if let Some(name) =
            pattern!(r"\A\[+\s*([\w.:{}(),=\x22' -]+?)\s*\]+\s*\z").captures(line).and_then(|found| found.get(1))
        {
            is_new_target = line.starts_with("[[") && file.rows[row].mark != Mark::Kept;
            (section, is_continued) = (name.as_str(), false);
        } else if let Some(found) = pattern!(r"\A([\w.-]+)\s*[=:](.*)").captures(line) {
            let name = if section.is_empty() { found[1].to_owned() } else { format!("{section}.{}", &found[1]) };
            is_continued = !is_new_target && steers_tests(file.name(), &name);
            settings.extend(is_continued.then(|| Setting::new(&name, &found[2], row..row + 1)));
        } else if let Some(last) =
            settings.last_mut().filter(|_| is_continued && !line.trim_start().starts_with(['#', ';']))
        {
            last.value.extend([" ", line]);
            last.rows.end = row + 1;
        }
    }
    settings
}

fn steers_tests(file: &str, name: &str) -> bool {
    match file {
        "Cargo.toml" => pattern!(
            r"(?x) \A ( (package\.)?autotests | ((lib|bin|test)\.)?(test|doctest) | (lib|test)\.harness
            | test\.(required-features|path) | profile\.(test|dev)\.(debug-assertions|overflow-checks) ) \z"
        )
        .is_match(name),
        // In `.cargo`. A runner starts each test binary, and a wrapper decides what is compiled.
        "config" | "config.toml" => {
            pattern!(r"\Atarget\..*\.runner\z|\Abuild\.rustc(-workspace)?(-wrapper)?\z|\Aalias\.nextest\z")
                .is_match(name)
        }
        "bunfig.toml" => name.starts_with("test."),
        _ => {
            let steers = pattern!(
                r"(?x) \A (tool[.:])? (pytest|coverage[.:](run|report)) \.
                | \A (addopts|testpaths|norecursedirs|python_(files|classes|functions)|fail_under) \z
                | \A (testenv|tool\.tox\.env_run_base) \. (commands|ignore_errors|ignore_outcome) \z
                | (scripts|tasks) \. test (\.cmd)? \z | \.pytest11\."
            );
            steers.is_match(name)
                && !pattern!(r"\.(markers|minversion|required_plugins|log_\w+|show_missing)\z").is_match(name)
        }
    }
}
