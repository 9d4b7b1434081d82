//! The scripts of a package.json or a deno.json, and its sections for test runners.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::Setting;
use crate::shortcuts::file::Version;

const RUNNERS: [&str; 9] = ["jest", "mocha", "ava", "tap", "nyc", "c8", "vitest", "jasmine", "test"];
const MOST_LINES_OF_A_SECTION: usize = 200;

pub fn settings(version: &Version) -> Vec<Setting> {
    match serde_json::from_str(version.text.trim_start_matches('\u{feff}')) {
        Ok(manifest) => of_whole(&manifest, version),
        Err(_) => of_lines(version),
    }
}

fn of_whole(manifest: &Map<String, Value>, version: &Version) -> Vec<Setting> {
    // A dependency may be named like a script or a section, and its value starts with a digit or a sign.
    let keys = pattern!(r#""([^"\n]+)"\s*:\s*(?:\{|"(?:[^\d^~<>*]|$))"#).captures_iter(&version.text);
    let mut places = HashMap::new();
    for key in keys.filter_map(|found| found.get(1)) {
        places.entry(key.as_str()).or_insert_with(|| version.rows(&key.range()));
    }
    let rows = |name: &str| places.get(name).cloned().unwrap_or_default();
    let scripts = ["scripts", "tasks"].into_iter().filter_map(|name| manifest.get(name)?.as_object()).flatten();
    let scripts = scripts.filter_map(|(name, value)| Some(Setting::script(name, value.as_str()?, rows(name))));
    let section = |name: &&str| {
        let start = rows(name).start;
        Some(Setting::new(name, &manifest.get(*name)?.to_string(), start..start + MOST_LINES_OF_A_SECTION))
    };
    scripts.chain(RUNNERS.iter().filter_map(section)).collect()
}

/// Of a few hunks only the lines that are named like a script can be told.
fn of_lines(version: &Version) -> Vec<Setting> {
    let script = pattern!(r#"^\s*"((?:pre|post)?(?:test|lint|check)(?::[\w:-]+)?)"\s*:\s*("[^\d^~<>*].*")"#);
    let setting = |(row, line)| {
        let found = script.captures(line)?;
        Some(Setting::script(&found[1], &serde_json::from_str::<String>(&found[2]).ok()?, row..row + 1))
    };
    version.lines().filter_map(setting).collect()
}
