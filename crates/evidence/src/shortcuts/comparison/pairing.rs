//! Pairs each test before a change with the one that it is after it, wherever it went and whatever it is called.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::Hash,
};

use super::Body;

/// A step that more new tests share says nothing of which is which.
const MOST_CANDIDATES: usize = 16;

pub struct Paired<'a> {
    pub both: Vec<(Body<'a>, Body<'a>)>,
    pub removed: Vec<Body<'a>>,
    pub added: Vec<Body<'a>>,
}

/// From the surest sign of being one test to the least sure.
pub fn pair<'a>(old: Vec<Body<'a>>, new: Vec<Body<'a>>) -> Paired<'a> {
    let mut paired = Paired { both: Vec::new(), removed: old, added: new };
    let place = |body: &Body<'a>| (&body.file.path, body.test.map(|test| &test.suites), body.name());
    paired.by(|body| (place(body), body.fingerprint()));
    paired.by(|body| (body.name(), body.fingerprint()));
    paired.by(place);
    paired.by(|body| (&body.file.path, body.fingerprint()));
    paired.by(Body::fingerprint);
    paired.by(|body| (&body.file.path, body.name().replace(['_', ' '], "").to_lowercase()));
    paired.by_shared_steps();
    paired.by(Body::name);
    paired
}

impl<'a> Paired<'a> {
    fn by<K: Eq + Hash>(&mut self, key: impl Fn(&Body<'a>) -> K) {
        let mut waiting: HashMap<K, Vec<usize>> = HashMap::new();
        for (index, body) in self.added.iter().enumerate().rev() {
            waiting.entry(key(body)).or_default().push(index);
        }
        let partners = self.removed.iter().map(|body| waiting.get_mut(&key(body))?.pop()).collect();
        self.join(partners);
    }

    /// A test that was edited too must keep its name, or else two thirds of its steps and an assertion.
    fn by_shared_steps(&mut self) {
        let keys = |body: &Body| body.steps.iter().map(|step| step.key).collect::<HashSet<_>>();
        let of_new: Vec<_> = self.added.iter().map(keys).collect();
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
        for (index, keys) in of_new.iter().enumerate() {
            keys.iter().for_each(|key| holders.entry(*key).or_default().push(index));
        }
        let mut taken = HashSet::new();
        let mut partner = |old: &Body| {
            let own = keys(old);
            let telling = own.iter().filter_map(|key| holders.get(key)).filter(|all| all.len() <= MOST_CANDIDATES);
            let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
            telling
                .flatten()
                .filter(|index| !taken.contains(*index))
                .for_each(|&index| *votes.entry(index).or_default() += 1);
            let has_its_name = |index: usize| self.added[index].name() == old.name();
            let (best, _) = votes.into_iter().max_by_key(|&(index, votes)| (has_its_name(index), votes))?;
            let is_alike = own.intersection(&of_new[best]).count() * 3 >= own.len() * 2
                && (old.assertions().next().is_none() || old.assertions().any(|step| of_new[best].contains(&step.key)));
            ((has_its_name(best) || is_alike) && taken.insert(best)).then_some(best)
        };
        let partners = self.removed.iter().map(&mut partner).collect();
        self.join(partners);
    }

    /// `partners` has, for each of the removed, the index of one of the added.
    fn join(&mut self, partners: Vec<Option<usize>>) {
        let mut added: Vec<_> = self.added.drain(..).map(Some).collect();
        for (old, partner) in std::mem::take(&mut self.removed).into_iter().zip(partners) {
            match partner.and_then(|index| added[index].take()) {
                Some(new) => self.both.push((old, new)),
                None => self.removed.push(old),
            }
        }
        self.added.extend(added.into_iter().flatten());
    }
}
