//! `/api/v1`, a file to a noun.

mod access;
mod accounts;
mod approvals;
mod checks;
mod events;
mod files;
mod flags;
mod journal;
mod moves;
mod openapi;
mod projects;
mod specs;
mod writes;
