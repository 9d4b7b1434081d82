//! `proofboard import` and `export`: tasks as files that can be kept in a repository.

mod export;
mod feature_list;
mod import;
mod longrun;
mod matching;
mod notes;
mod sources;
mod state;

use proofboard_api::Page;

pub use self::{export::Export, import::Import};
use crate::Error;

/// Every page of a list that has the newest first, turned round.
fn all<T>(page: impl Fn(Option<i64>) -> Result<Page<T>, Error>) -> Result<Vec<T>, Error> {
    let Page { mut items, mut next } = page(None)?;
    while next.is_some() {
        let more = page(next)?;
        items.extend(more.items);
        next = more.next;
    }
    Ok(items.into_iter().rev().collect())
}
