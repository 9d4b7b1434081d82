//! What became of each test of a change, and of each of its steps.

mod body;
mod claims;
mod moves;
mod pairing;

use std::collections::{HashMap, HashSet};

use self::moves::Gains;
pub use self::{
    body::{Body, Keyed},
    claims::{Claim, Rewrite, rewrite},
};
use super::{change::Change, file::File};
use crate::code::{Language, Role, StepKind};

pub struct Comparison<'a> {
    /// Each test that is still there, and each file's test code outside its tests.
    pub pairs: Vec<Pair<'a>>,
    pub removed: Vec<Body<'a>>,
    pub added: Vec<Body<'a>>,
}

pub struct Pair<'a> {
    pub old: Body<'a>,
    pub new: Body<'a>,
    /// The old steps that are neither in the new body nor moved elsewhere.
    pub lost: Vec<Keyed<'a>>,
    pub gained: Vec<Keyed<'a>>,
    /// Assertions, as they are now, that have more in their way than they had.
    pub hindered: Vec<Keyed<'a>>,
}

impl<'a> Comparison<'a> {
    pub fn of(change: &'a Change) -> Self {
        let (mut old, mut new, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
        for file in &change.files {
            let Some(syntax) = is_compared(file).then(|| file.syntax()).flatten() else { continue };
            let (old_tests, old_rest) = Body::all(file, &file.old, &syntax.old, file.old_role());
            let (new_tests, new_rest) = Body::all(file, &file.new, &syntax.new, file.role);
            old.extend(old_tests);
            new.extend(new_tests.into_iter().filter(|_| is_run(file)));
            if !file.is_deleted() {
                pairs.push(Pair::new(old_rest, new_rest));
            }
        }
        let pairing::Paired { both, mut removed, added } = pairing::pair(old, new);
        pairs.extend(both.into_iter().map(|(old, new)| Pair::new(old, new)));

        let gains = Gains::of(&pairs, &added);
        let lost: Vec<_> = pairs.iter().map(|pair| gains.without_moved(pair, change)).collect();
        removed.retain(|test| !gains.have_taken_in(test) && !moves::is_in_a_fragment(test, change));
        pairs.iter_mut().zip(lost).for_each(|(pair, lost)| pair.lost = lost);
        Self { pairs, removed, added }
    }
}

/// Whether the file may hold tests, before the change or after it.
pub fn is_compared(file: &File) -> bool {
    match (file.role, file.language) {
        (Role::Source, Some(Language::Rust)) if file.old_role() == Role::Source => {
            file.old.text.contains("test") || file.new.text.contains("test")
        }
        _ => file.may_hold_tests() || file.old_role() == Role::Test,
    }
}

/// Whether a runner would find a test that is now in this file. In Java it may be inherited.
fn is_run(file: &File) -> bool {
    let stays_as_it_was = !file.is_new() && file.old_role() == file.role;
    file.role == Role::Test
        || (file.may_hold_tests()
            && (stays_as_it_was || matches!(file.language, Some(Language::Rust | Language::Java))))
}

impl<'a> Pair<'a> {
    fn new(old: Body<'a>, new: Body<'a>) -> Self {
        let now = new.steps_named_as_in(&old);
        let mut waiting: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, step) in now.iter().enumerate().rev() {
            waiting.entry(step.key).or_default().push(index);
        }
        // Of steps that are alike, those with the least in their way pair up.
        waiting.values_mut().for_each(|alike| alike.sort_by_key(|&index| std::cmp::Reverse(now[index].step.hurdles)));
        let mut before = old.steps.clone();
        before.sort_by_key(|step| step.step.hurdles);
        let (mut lost, mut hindered, mut kept) = (Vec::new(), Vec::new(), HashSet::new());
        for step in before {
            let Some(index) = waiting.get_mut(&step.key).and_then(Vec::pop) else {
                lost.push(step);
                continue;
            };
            kept.insert(index);
            if step.step.kind == StepKind::Assertion && now[index].step.hurdles > step.step.hurdles {
                hindered.push(now[index].clone());
            }
        }
        lost.sort_by_key(|step| step.step.range.start);
        let gained = now.into_iter().enumerate().filter(|(index, _)| !kept.contains(index)).map(|(_, step)| step);
        Self { gained: gained.collect(), old, new, lost, hindered }
    }

    pub fn lost(&self, kind: StepKind) -> impl Iterator<Item = &Keyed<'a>> {
        self.lost.iter().filter(move |step| step.step.kind == kind)
    }

    pub fn gained(&self, kind: StepKind) -> impl Iterator<Item = &Keyed<'a>> {
        self.gained.iter().filter(move |step| step.step.kind == kind)
    }

    /// A changed row is one lost and one gained.
    pub fn loses_cases(&self) -> bool {
        self.lost(StepKind::Case).count() > self.gained(StepKind::Case).count()
    }
}
