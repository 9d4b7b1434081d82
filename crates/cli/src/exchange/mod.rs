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
use crate::{Error, client::every};

/// Every page of a list that has the newest first, turned round.
fn all<T>(page: impl Fn(Option<i64>) -> Result<Page<T>, Error>) -> Result<Vec<T>, Error> {
    Ok(every(page)?.into_iter().rev().collect())
}
