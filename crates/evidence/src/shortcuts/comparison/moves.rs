//! Tells a step that moved, to another test or into a helper, from one that went.

use std::collections::{HashMap, HashSet};

use super::{Body, Keyed, Pair};
use crate::{
    code::{StepKind, Test},
    shortcuts::change::Change,
};

const MOST_HOMES: usize = 16;

/// The steps that the change added to test code.
pub struct Gains {
    in_helpers: HashSet<u64>,
    /// For each step, the tests that gained it.
    homes: HashMap<u64, Vec<Home>>,
    /// The keys of all steps of each of those tests.
    tests: Vec<HashSet<u64>>,
}

struct Home {
    test: usize,
    hurdles: usize,
}

impl Gains {
    pub fn of(pairs: &[Pair], added: &[Body]) -> Self {
        let mut gains = Self { in_helpers: HashSet::new(), homes: HashMap::new(), tests: Vec::new() };
        let of_pairs = pairs.iter().map(|pair| (&pair.new, &pair.gained));
        for (body, gained) in of_pairs.chain(added.iter().map(|body| (body, &body.steps))) {
            if body.test.is_none() {
                gains.in_helpers.extend(gained.iter().map(|step| step.key));
            } else if !gained.is_empty() && !body.test.is_some_and(Test::is_skipped) {
                for step in gained {
                    let home = Home { test: gains.tests.len(), hurdles: step.step.hurdles };
                    gains.homes.entry(step.key).or_default().push(home);
                }
                gains.tests.push(body.steps.iter().map(|step| step.key).collect());
            }
        }
        gains
    }

    pub fn without_moved<'a>(&self, pair: &Pair<'a>, change: &Change) -> Vec<Keyed<'a>> {
        // A test that gained no call cannot be using the new helper, unless that only sets it up.
        let may_use_a_helper =
            |step: &Keyed| pair.old.test.is_none() || !pair.gained.is_empty() || step.step.kind != StepKind::Assertion;
        let has_moved = |step: &Keyed| {
            self.is_in_a_test(step)
                || (self.in_helpers.contains(&step.key) && may_use_a_helper(step))
                || (pair.old.test.is_none()
                    && change.gains_in_a_fragment(&pair.old.version.text[step.step.range.clone()]))
        };
        pair.lost.iter().filter(|step| !has_moved(step)).cloned().collect()
    }

    /// Whether other tests now make all of its assertions.
    pub fn have_taken_in(&self, test: &Body) -> bool {
        test.assertions().next().is_some() && test.assertions().all(|step| self.is_in_a_test(step))
    }

    /// `assert got == want` has moved only if what gives those their values has come along.
    fn is_in_a_test(&self, step: &Keyed) -> bool {
        self.homes.get(&step.key).into_iter().flatten().take(MOST_HOMES).any(|home| {
            let has = |key: &u64| self.tests[home.test].contains(key) || self.in_helpers.contains(key);
            home.hurdles <= step.step.hurdles && step.feeders.iter().all(has)
        })
    }
}

/// Whether it moved to a file of which the diff shows too little to parse.
pub fn is_in_a_fragment(body: &Body, change: &Change) -> bool {
    body.test.is_some_and(|test| change.gains_in_a_fragment(&body.version.text[test.range.clone()]))
}
