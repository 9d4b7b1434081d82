//! `/api/v1`: its wire types, and each endpoint declared once for the server, the pages and the CLI.

#[macro_use]
mod endpoint;

pub mod accounts;
pub mod attachments;
pub mod boards;
pub mod bundles;
pub mod checks;
pub mod comments;
pub mod deliveries;
pub mod erasures;
pub mod findings;
pub mod git_hosts;
pub mod history;
pub mod imports;
pub mod inbox;
pub mod insights;
pub mod invitations;
pub mod landings;
pub mod lessons;
pub mod links;
pub mod live;
pub mod logs;
pub mod loops;
pub mod notes;
pub mod operations;
pub mod outbox;
mod page;
pub mod policy_file;
pub mod probes;
mod problem;
pub mod projects;
pub mod questions;
pub mod reviews;
pub mod risks;
pub mod runners;
pub mod search;
pub mod specs;
pub mod tasks;
pub mod webhooks;

pub use endpoint::{Acknowledged, BASED_ON, Endpoint, IDEMPOTENCY_KEY, LEASE, PREFIX, PathArgs, Raw, Request, Within};
pub use page::{Page, Paging};
pub use problem::{Problem, ProblemCode};
