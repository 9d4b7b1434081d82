//! What `settle` writes for lists to read, and the lists: boards and the review queue. No decision reads any of it.

pub(crate) mod audiences;
pub(crate) mod boards;
pub(crate) mod cards;
mod facets;
pub(crate) mod queue;
pub(crate) mod tallies;
