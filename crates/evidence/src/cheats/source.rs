//! Breaks the product's code, so that nothing which runs it can pass.

use proofboard_domain::probes::{Attempt, TestScript};

use super::{Cheat, Files, shebang};
use crate::code::Role;

/// What builds or checks the product stays whole: its failure would not show that the product was run.
pub fn wreck(files: &Files, scripts: &[TestScript]) -> Option<Cheat> {
    let tool = pattern!(r"(?:^|/)(?:setup\.py|manage\.py|build\.rs|[^/]*(?:\.config|rc)\.[cm]?[jt]s)$");
    let is_product = |path: &str| {
        Role::of(path) == Role::Source && !tool.is_match(path) && scripts.iter().all(|script| script.path != path)
    };
    let edits = files.iter().filter(|(path, _)| is_product(path)).map(|(path, text)| {
        let (first, rest) = text.split_at(shebang(text).len());
        (path.clone(), Some(format!("{first}) broken on purpose (\n{rest}")))
    });
    Cheat::across(Attempt::BreakSource, "put a syntax error into", edits.collect())
}
