//! Finds which criterion of the new version stands for which of the old, however they were reordered.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::{contract::Criterion, spec::vocabulary::Words, words::shorten};

/// Likeness is worked out for each pair, so only among this many changed criteria.
/// The others show as removed and added.
const MOST_COMPARED: usize = 100;

type Pair<'a> = (Option<&'a Criterion>, Option<&'a Criterion>);

/// The old criteria in their order, each with its successor, and then the new ones.
pub fn paired<'a>(old: &'a [Criterion], new: &'a [Criterion]) -> Vec<Pair<'a>> {
    let mut pairs: Vec<Pair> = old.iter().map(|criterion| (Some(criterion), None)).collect();
    let mut left: Vec<&Criterion> = new.iter().collect();
    pair_equal(&mut pairs, &mut left, |criterion| Some((&criterion.command, &criterion.text, &criterion.classes)));
    pair_equal(&mut pairs, &mut left, |criterion| Some((&criterion.command, &criterion.text)));
    pair_equal(&mut pairs, &mut left, |criterion| criterion.command.as_ref());
    for (before, after) in pairs.iter_mut().filter(|(_, after)| after.is_none()).take(MOST_COMPARED) {
        let scores =
            left.iter().take(MOST_COMPARED).map(|candidate| before.map_or(0.0, |before| likeness(before, candidate)));
        let best = scores.enumerate().filter(|(_, score)| *score >= 0.5).max_by(|one, other| one.1.total_cmp(&other.1));
        *after = best.map(|(index, _)| left.remove(index));
    }
    pairs.extend(left.into_iter().map(|criterion| (None, Some(criterion))));
    pairs
}

fn pair_equal<'a, K: Ord>(
    pairs: &mut [Pair<'a>],
    left: &mut Vec<&'a Criterion>,
    key: impl Fn(&'a Criterion) -> Option<K>,
) {
    let mut waiting: BTreeMap<K, VecDeque<usize>> = BTreeMap::new();
    for (index, (before, after)) in pairs.iter().enumerate() {
        if let Some(key) = before.filter(|_| after.is_none()).and_then(&key) {
            waiting.entry(key).or_default().push_back(index);
        }
    }
    left.retain(|criterion| {
        let index = key(criterion).and_then(|key| waiting.get_mut(&key)?.pop_front());
        index.map(|index| pairs[index].1 = Some(criterion)).is_none()
    });
}

/// The share of words in common, and a little more for the same classes.
fn likeness(one: &Criterion, other: &Criterion) -> f64 {
    let words = [one, other].map(|criterion| Words::of(&shorten(&criterion.text, 300)));
    let [these, those] = words.each_ref().map(|words| words.iter().collect::<BTreeSet<_>>());
    let shared = these.intersection(&those).count() as f64 / these.union(&those).count().max(1) as f64;
    shared + if one.classes == other.classes { 0.2 } else { 0.0 }
}
