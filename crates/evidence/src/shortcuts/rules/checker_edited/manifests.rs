//! The settings and scripts of a manifest or a Makefile that steer the tests.

use std::collections::{HashMap, HashSet};

use super::{CHANGED, Context, SCRIPT};
use crate::{
    code::Role,
    shortcuts::{
        file::{Extent, File},
        fragments::squeezed,
        notes::{Note, Sight},
        settings::{self, Setting},
        tally::cancel,
    },
};

static TEST_SCRIPT: Sight = Sight::failing("The test script {} changed.", "The test scripts {} changed.");

pub fn check<'a>(context: &Context, file: &'a File) -> Vec<Note<'a>> {
    if !matches!(file.role, Role::Manifest | Role::Pipeline) {
        return Vec::new();
    }
    if file.extent == Extent::Unread {
        return vec![CHANGED.of(file)];
    }
    let (mut old, mut new) = (settings::of(file, &file.old), settings::of(file, &file.new));
    // To make, `check` means the tests. In a package.json it means types or style.
    let of_tests = reached(&old, |name| {
        pattern!(r"\Atest([:_-]|s?\z)").is_match(name) || (name == "check" && file.role == Role::Pipeline)
    });
    let of_criteria = reached(if old.is_empty() { &new } else { &old }, |name| context.scripts.tasks.contains(name));
    cancel(&mut old, &mut new, |setting| {
        (setting.name.clone(), setting.value.lines().map(squeezed).collect::<String>())
    });
    let earlier: HashMap<&str, &Setting> = old.iter().map(|setting| (setting.name.as_str(), setting)).collect();
    let later: HashSet<&str> = new.iter().map(|setting| setting.name.as_str()).collect();
    let note = |setting: &Setting| {
        let (name, before) = (setting.name.as_str(), earlier.get(setting.name.as_str()));
        let hooked = name.strip_prefix("pre").or(name.strip_prefix("post")).unwrap_or(name);
        let is_among = |names: &HashSet<String>| names.contains(name) || names.contains(hooked);
        let only_grows = before.is_some_and(|before| later.contains(name) && only_names_more_tests(before, setting));
        let sight = match setting.is_script {
            false => &CHANGED,
            true if file.is_new() || file.is_deleted() || only_grows => return None,
            true if is_among(&of_tests) => &TEST_SCRIPT,
            true if is_among(&of_criteria) => &SCRIPT,
            true => return None,
        };
        // From the old value, which stands above the new one.
        let start = before.map_or(setting.rows.start, |before| before.rows.start.min(setting.rows.start));
        Some(sight.at(file, start..setting.rows.end, name))
    };
    new.iter().chain(old.iter().filter(|setting| !later.contains(setting.name.as_str()))).filter_map(note).collect()
}

/// The names of the scripts that are wanted, and of those that they call.
fn reached(settings: &[Setting], is_wanted: impl Fn(&str) -> bool) -> HashSet<String> {
    let scripts = settings.iter().filter(|setting| setting.is_script);
    let values: HashMap<&str, &str> = scripts.map(|script| (script.name.as_str(), script.value.as_str())).collect();
    let mut waiting: Vec<&str> = values.keys().copied().filter(|name| is_wanted(name)).collect();
    let mut reached = HashSet::new();
    while let Some(name) = waiting.pop() {
        if reached.insert(name.to_owned()) {
            // What builds the product before the tests is the product's own business.
            let is_called = |word: &&str| {
                values.contains_key(word)
                    && !pattern!(r"build|compile|install|deps|clean|format|fmt|lint|\Aall\z").is_match(word)
            };
            waiting.extend(values[name].split_whitespace().filter(is_called));
        }
    }
    reached
}

/// As `node --test a.test.js` does by gaining `b.test.js`.
fn only_names_more_tests(old: &Setting, new: &Setting) -> bool {
    let known: HashSet<&str> = old.value.split_whitespace().collect();
    let mut awaited = old.value.split_whitespace().peekable();
    let is_test = |word: &str| Role::of(word) == Role::Test;
    let mut extra = new.value.split_whitespace().filter(|word| awaited.next_if_eq(word).is_none());
    known.iter().any(|word| is_test(word))
        && extra.all(|word| word == "&&" || known.contains(word) || is_test(word))
        && awaited.next().is_none()
}
