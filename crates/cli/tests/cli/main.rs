//! The commands, run as a program against real files and git repositories.
#![allow(clippy::unwrap_used)]

mod lint;
mod program;
