//! The server's tests, through the real router, database and binary.
//!
//! They run on SQLite or, when `PROOFBOARD_TEST_POSTGRES` holds a server's URL, on a new PostgreSQL database each.
//! Those that are ignored need a server that `./dev test` starts.

#![allow(clippy::unwrap_used, reason = "in a test's helper too, a panic is the failure report")]

mod api;
mod cli;
mod hosts;
mod pages;
mod proofs;
mod release;
mod support;
