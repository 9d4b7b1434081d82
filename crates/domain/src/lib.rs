//! The rules of Proofboard. Nothing here does I/O, so the browser runs the same code as the server.

pub mod accounts;
pub mod cards;
pub mod checks;
pub mod contract;
pub mod diffs;
pub mod expectations;
pub mod facts;
pub mod flags;
pub mod gates;
pub mod ids;
pub mod lint;
pub mod logs;
pub mod plans;
pub mod policy;
pub mod spec;
pub mod stage;
pub mod templates;
pub mod time;
pub mod words;
