//! The commands, run as a program against real files and git repositories.
#![allow(clippy::unwrap_used)]

mod against_base;
mod attach;
mod board;
mod bundles;
mod client;
mod deliveries;
mod flags;
mod guard;
mod inspect;
mod lint;
mod mock;
mod policies;
mod probes;
mod processes;
mod program;
mod projects;
mod reduce;
mod repository;
mod review;
mod revisions;
mod verdicts;
