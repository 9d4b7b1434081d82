//! A key for `<For>` that builds a row anew when anything in it changes, as it does when a text is erased.

use std::hash::{Hash, Hasher};

#[derive(PartialEq)]
pub struct Whole<Id, T>(Id, T);

pub fn whole<Id, T: Clone>(id: Id, item: &T) -> Whole<Id, T> {
    Whole(id, item.clone())
}

impl<Id: Eq, T: PartialEq> Eq for Whole<Id, T> {}

impl<Id: Hash, T> Hash for Whole<Id, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
