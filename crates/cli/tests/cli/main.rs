//! The commands, run as a program against real files and git repositories.
#![allow(clippy::unwrap_used)]

mod client;
mod lint;
mod processes;
mod program;
mod repository;
mod revisions;
mod verdicts;
