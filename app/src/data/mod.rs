//! How pages read, stay up to date and write.

mod api;
mod kept;
mod live;
mod paged;
mod refresh;
mod route_key;
mod screen;
mod session;
mod submission;
mod transfer;
mod whole;

pub use api::{Answer, Api, Transport};
pub use kept::kept;
pub use live::Connection;
pub use paged::Paged;
pub use refresh::{keep_fresh, pause};
pub use route_key::Queried;
pub use screen::{PageStatus, Screen, part};
pub use session::Session;
pub use submission::Submission;
pub use transfer::Transfer;
pub use whole::whole;
