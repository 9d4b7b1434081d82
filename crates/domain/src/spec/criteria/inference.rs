//! Works out the classes of criteria that have no label. In doubt it gives none: a class wrongly checked lets a weak
//! spec through.

use super::Found;
use crate::{
    contract::{Class, Criterion},
    expectations::{Comparison, Condition, Expectation},
    spec::{
        commands::{Call, Joint, Purpose, Script, listed},
        vocabulary::{Words, wording},
    },
};

/// The classes that the author gave. A heading "Limits" may as well be about the product's own, so it gives its class
/// only to what could limit the change. `groups_by_class`: the spec has headings for other classes too.
pub fn written_classes(found: &Found, groups_by_class: bool) -> Vec<Class> {
    let mut classes = found.labelled.classes.clone();
    if found.is_grouped && classes == [Class::Limit] && !could_limit_the_change(found, groups_by_class) {
        classes.clear();
    }
    classes
}

fn could_limit_the_change(found: &Found, groups_by_class: bool) -> bool {
    let Some(check) = &found.check else { return true };
    let (script, words, command) = (Script::parse(&check.command), found.wording(), Words::of(&check.command));
    let expected = Expectation::parse(&check.expectation);
    let conditions = expected.as_ref().map_or(&[][..], Expectation::conditions);
    let says = |phrases| words.has(phrases) || command.has(phrases);
    let is_a_floor = |condition: &Condition| {
        matches!(condition, Condition::Base(..) | Condition::Number(_, Comparison::AtLeast | Comparison::Above, _))
    };
    let reads_files = |call: &Call| call.searches() || call.runs("git ls find cat wc du stat cmp diff jq test [ [[");
    let first = script.calls.iter().find(|call| !prepares(call) || call.runs("git"));

    if guards(&script, conditions) {
        true
    } else if says(&wording::LIMITS_OF_THE_PRODUCT) || script.any(|call| call.runs("curl wget http ab hey wrk k6")) {
        false
    } else if words.has(&wording::LIMITS_THE_CHANGE) || first.is_some_and(reads_files) {
        true
    } else if script.runs_tests() {
        script.shows(Purpose::WholeSuite) && conditions.iter().any(is_a_floor)
    } else {
        let is_named_so = script.any(is_checker) || says(&wording::MEASURES_THE_CHANGE);
        !conditions.iter().any(is_failure) && (groups_by_class || is_named_so || script.any(counts_tests))
    }
}

/// `wordings` has each criterion's words without its command; `goal` is the title and the outcome.
pub fn infer(criteria: &mut [Criterion], wordings: &[Words], goal: &Words) {
    let is_about_hygiene = goal.has(&wording::ABOUT_HYGIENE);
    let mut plain_suites = Vec::new();
    for (index, (criterion, words)) in criteria.iter_mut().zip(wordings).enumerate() {
        if !criterion.classes.is_empty() {
            continue;
        }
        criterion.inferred = true;
        criterion.classes = match criterion.command.as_deref().map(Script::parse) {
            None => stated_by(words).unwrap_or_else(|| vec![Class::Functionality]),
            Some(script) => {
                let classes = shown_by(&script, &criterion.expectation, words, is_about_hygiene);
                if classes.is_empty() && script.shows(Purpose::WholeSuite) {
                    plain_suites.push(index);
                }
                classes
            }
        };
    }

    // "`npm test` passes" shows the new thing if nothing else does, and otherwise that the rest still works.
    let shown = criteria.iter().any(|other| other.command.is_some() && other.classes.contains(&Class::Functionality));
    for index in plain_suites {
        criteria[index].classes = vec![if shown { Class::Regression } else { Class::Functionality }];
    }
}

/// The classes that prose speaks of, other than functionality.
pub fn stated_by(words: &Words) -> Option<Vec<Class>> {
    let cues = [(Class::Regression, &wording::KEEPS_WORKING), (Class::Limit, &wording::LIMITS_THE_CHANGE)];
    let classes: Vec<Class> = cues.into_iter().filter(|(_, cue)| words.has(cue)).map(|(class, _)| class).collect();
    (!classes.is_empty()).then_some(classes)
}

fn shown_by(script: &Script, expectation: &str, words: &Words, is_about_hygiene: bool) -> Vec<Class> {
    let keeps_working = words.has(&wording::KEEPS_WORKING) || words.has(&wording::STILL);
    let expected = Expectation::parse(expectation);
    let conditions = expected.as_ref().map_or(&[][..], Expectation::conditions);
    let guards = guards(script, conditions);
    if script.runs_tests() && conditions.iter().any(is_failure) {
        // Tests that must fail may be the work itself, but never show that the rest still works.
        vec![Class::Functionality]
    } else if script.runs_tests() {
        let is_new = words.has(&wording::NEW_TESTS) || (script.shows(Purpose::SomeTests) && !keeps_working);
        let is_old = keeps_working || (is_new && script.shows(Purpose::WholeSuite));
        let classes = [(Class::Functionality, is_new), (Class::Regression, is_old), (Class::Limit, guards)];
        classes.into_iter().filter(|(_, shown)| *shown).map(|(class, _)| class).collect()
    } else if guards {
        vec![Class::Limit]
    } else if script.is_only_hygiene() {
        is_about_hygiene.then_some(Class::Functionality).into_iter().collect()
    } else if script.calls.iter().all(|call| prepares(call) || (call.serves() && expectation.is_empty())) {
        Vec::new()
    } else if script.any(counts_tests) && !conditions.iter().any(|one| matches!(one, Condition::Number(_, _, ..=1.0))) {
        vec![Class::Regression]
    } else if words.has(&wording::LIMITS_THE_CHANGE) && (script.only_reports() || script.any(is_checker)) {
        vec![Class::Limit]
    } else {
        vec![if keeps_working { Class::Regression } else { Class::Functionality }]
    }
}

/// A diff after a generator shows that its output is current, and one that must hold something shows the work.
fn guards(script: &Script, conditions: &[Condition]) -> bool {
    let wants_content = |condition: &Condition| {
        matches!(
            condition,
            Condition::Contains(_)
                | Condition::Matches(_)
                | Condition::Number(_, Comparison::Above | Comparison::AtLeast, _)
        )
    };
    let wants_content = conditions.iter().any(wants_content);
    let is_inverted = wants_content || conditions.iter().any(is_failure);
    // A search succeeds when it finds something.
    let ends_in_a_search = script.calls.last().is_some_and(Call::searches) && !script.unquoted.starts_with('!');
    let wants_a_match = wants_content || (ends_in_a_search && conditions == [Condition::Exits(0)]);
    let mut checks =
        script.calls.iter().take_while(|call| call.purpose() != Purpose::Other || call.runs("cd test [ [["));
    let compares = checks.any(|call| call.purpose() == Purpose::Guard && !(call.runs("git") && is_inverted));
    compares || (script.any(looks_for_skipped_tests) && !wants_a_match)
}

fn is_failure(condition: &Condition) -> bool {
    matches!(condition, Condition::Fails | Condition::Exits(1..))
}

/// What another script leaves untouched is the product's behaviour, and no limit on the change.
fn is_checker(call: &Call) -> bool {
    let names = ["check", "verif", "valid", "guard", "limit", "audit"];
    call.script().is_some_and(|path| names.iter().any(|name| path.contains(name)))
}

fn looks_for_skipped_tests(call: &Call) -> bool {
    let marks = [".skip", ".only", "[ignore", "xfail", "t.Skip", "@Disabled", "@ts-ignore"];
    call.searches() && call.operands().any(|pattern| marks.iter().any(|mark| pattern.contains(mark)))
}

fn counts_tests(call: &Call) -> bool {
    let is_all_tests = |path: &str| listed("test tests", path.split('*').next().unwrap_or(path).trim_end_matches('/'));
    let lists_files = call.runs("ls find") && call.operands().any(is_all_tests);
    call.joint == Joint::Pipe && (lists_files || call.has("--collect-only --co --list --listTests"))
}

fn prepares(call: &Call) -> bool {
    call.runs("cd export source mkdir cp rm sleep")
        || call.is("npm pnpm yarn bun pip pip3 uv poetry bundle composer", "install ci sync add")
        || call.is("git", "add commit push checkout switch pull fetch show log")
}
