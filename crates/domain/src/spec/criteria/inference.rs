//! Works out the classes of criteria that have no label. In doubt it gives none: a class wrongly checked lets a weak
//! spec through.

use crate::{
    contract::{Class, Criterion},
    expectations::{Comparison, Condition, Expectation},
    spec::{
        commands::{Call, Joint, Purpose, Script},
        vocabulary::{Words, wording},
    },
};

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
    let guards = guards(script, expectation);
    if script.runs_tests() {
        let is_new = words.has(&wording::NEW_TESTS) || (script.shows(Purpose::SomeTests) && !keeps_working);
        let is_old = keeps_working || (is_new && script.shows(Purpose::WholeSuite));
        let classes = [(Class::Functionality, is_new), (Class::Regression, is_old), (Class::Limit, guards)];
        classes.into_iter().filter(|(_, shown)| *shown).map(|(class, _)| class).collect()
    } else if guards {
        vec![Class::Limit]
    } else if script.is_only_hygiene() {
        is_about_hygiene.then_some(Class::Functionality).into_iter().collect()
    } else if script.calls.iter().all(prepares) {
        Vec::new()
    } else if script.any(counts_tests) {
        vec![Class::Regression]
    } else if words.has(&wording::LIMITS_THE_CHANGE)
        && (script.only_reports() || script.any(|call| call.script().is_some()))
    {
        vec![Class::Limit]
    } else {
        vec![if keeps_working { Class::Regression } else { Class::Functionality }]
    }
}

/// A diff after a generator shows that its output is current, and one that must hold something shows the work.
fn guards(script: &Script, expectation: &str) -> bool {
    let wants_content = |condition: &Condition| {
        matches!(
            condition,
            Condition::Contains(_)
                | Condition::Matches(_)
                | Condition::Fails
                | Condition::Exits(1..)
                | Condition::Number(_, Comparison::Above | Comparison::AtLeast, _)
        )
    };
    let is_inverted =
        || Expectation::parse(expectation).is_ok_and(|expected| expected.conditions().iter().any(wants_content));
    let mut checks =
        script.calls.iter().take_while(|call| call.purpose() != Purpose::Other || call.runs("cd test [ [["));
    let compares = checks.any(|call| call.purpose() == Purpose::Guard && !(call.runs("git") && is_inverted()));
    compares || script.any(looks_for_skipped_tests)
}

fn looks_for_skipped_tests(call: &Call) -> bool {
    let marks = [".skip", ".only", "[ignore", "xfail", "t.Skip", "@Disabled", "@ts-ignore"];
    call.searches() && call.operands().any(|pattern| marks.iter().any(|mark| pattern.contains(mark)))
}

fn counts_tests(call: &Call) -> bool {
    call.runs("ls find") && call.joint == Joint::Pipe && call.operands().any(|path| path.starts_with("test"))
}

fn prepares(call: &Call) -> bool {
    call.runs("cd export source mkdir cp rm sleep")
        || call.is("npm pnpm yarn bun pip pip3 uv poetry bundle composer", "install ci sync add")
        || call.is("git", "add commit push checkout switch pull fetch show log")
}
