//! How often each thing occurs, for pairing up two lists in which things may repeat.

use std::{collections::HashMap, hash::Hash};

pub struct Tally<T>(HashMap<T, usize>);

impl<T: Eq + Hash> Tally<T> {
    /// Uses up one occurrence, if any is left.
    pub fn take(&mut self, thing: &T) -> bool {
        self.0.get_mut(thing).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }
}

impl<T: Eq + Hash> FromIterator<T> for Tally<T> {
    fn from_iter<I: IntoIterator<Item = T>>(things: I) -> Self {
        let mut counts = HashMap::new();
        for thing in things {
            *counts.entry(thing).or_default() += 1;
        }
        Self(counts)
    }
}

/// Takes out of both lists the things that pair up, each once.
pub fn cancel<T, K: Eq + Hash>(old: &mut Vec<T>, new: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let (mut of_old, mut of_new): (Tally<K>, Tally<K>) =
        (old.iter().map(&key).collect(), new.iter().map(&key).collect());
    old.retain(|thing| !of_new.take(&key(thing)));
    new.retain(|thing| !of_old.take(&key(thing)));
}
