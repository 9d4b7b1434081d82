//! Picks out of a manifest or a Makefile what steers the tests, and leaves dependencies and versions be.

mod blocks;
mod json;
mod recipes;
mod sections;

use std::ops::Range;

use super::file::{File, Version};

pub struct Setting {
    pub name: String,
    pub value: String,
    pub rows: Range<usize>,
    /// A script of a package.json or a target of a Makefile. It steers the tests only if they run it.
    pub is_script: bool,
}

pub fn of(file: &File, version: &Version) -> Vec<Setting> {
    match file.name() {
        "package.json" | "deno.json" => json::settings(version),
        "pyproject.toml" | "setup.cfg" | "tox.ini" | "bunfig.toml" | "Cargo.toml" => sections::settings(file, version),
        "config" | "config.toml" => sections::settings(file, version),
        "pom.xml" => blocks::of_maven(version),
        name if name.starts_with("build.gradle") || name.starts_with("vite.config") => blocks::in_braces(version),
        name if pattern!(r"(?i)(make|just)file\z").is_match(name) => recipes::settings(version),
        _ => Vec::new(),
    }
}

impl Setting {
    fn new(name: &str, value: &str, rows: Range<usize>) -> Self {
        Self { name: name.to_owned(), value: value.to_owned(), rows, is_script: false }
    }

    fn script(name: &str, value: &str, rows: Range<usize>) -> Self {
        Self { is_script: true, ..Self::new(name, value, rows) }
    }
}
