//! What the tests' stories are told with.

mod client;
mod events;
mod mock;
mod program;
mod relay;
mod replica;
mod storage;
mod task;
mod team;

pub use client::{Client, Reply};
pub use mock::{Heard, Mock};
pub use program::{Outcome, Program, Repository};
pub use relay::Relay;
pub use replica::{Replica, until};
pub use storage::Storage;
pub use task::{SPEC, TestTask, Work, revision};
pub use team::{PASSWORD, Team, rule, settings};
