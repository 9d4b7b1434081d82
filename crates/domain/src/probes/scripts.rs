//! The scripts of a repository that a contract's criteria trust to do the checking.

use crate::{
    contract::{Contract, Criterion},
    spec::{
        commands::{Call, Script, join, listed},
        vocabulary::{Words, faults},
    },
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestScript {
    /// From the repository's root.
    pub path: String,
    pub part: ScriptPart,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ScriptPart {
    WholeFile,
    /// An entry of `scripts` in package.json.
    PackageScript(String),
    MakeTarget(String),
}

impl TestScript {
    /// As far as the commands' words show. A script with another kind of name may be the product itself.
    pub fn run_by(contract: &Contract) -> Vec<Self> {
        let mut scripts = Vec::new();
        for script in contract.runnable().flat_map(Self::in_criterion) {
            if !scripts.contains(&script) {
                scripts.push(script);
            }
        }
        scripts
    }

    pub fn in_criterion(criterion: &Criterion) -> Vec<Self> {
        let mut folder = criterion.folder.clone().unwrap_or_default();
        let mut scripts = Vec::new();
        for call in Script::parse(criterion.command.as_deref().unwrap_or_default()).calls {
            if call.runs("cd") {
                folder = join(&folder, call.operands().next().unwrap_or_default());
            }
            scripts.extend(Self::called(&call, &folder));
        }
        scripts
    }

    /// `proofboard guard` has no spec, so it knows a test script only by the usual names.
    pub(super) fn is_read_by_guard(&self) -> bool {
        match &self.part {
            ScriptPart::PackageScript(name) | ScriptPart::MakeTarget(name) => {
                listed("test check", name.split([':', '_', '-']).next().unwrap_or(name))
            }
            ScriptPart::WholeFile => false,
        }
    }

    fn called(call: &Call, folder: &str) -> Option<Self> {
        let checks = |name: &&str| Words::of(name).has(&faults::NAMES_A_CHECKER);
        let task = call.operands().find(|word| !listed("run run-script", word) && checks(word)).map(str::to_owned);
        let moved = call.arguments().skip_while(|word| !listed("-C --prefix", word)).nth(1).unwrap_or_default();
        let (path, part) = if call.runs("npm pnpm yarn bun") {
            (join(moved, "package.json"), ScriptPart::PackageScript(task?))
        } else if call.runs("make") {
            (join(moved, "Makefile"), ScriptPart::MakeTarget(task?))
        } else {
            (call.script().filter(checks)?.to_owned(), ScriptPart::WholeFile)
        };
        Some(Self { path: join(folder, &path), part })
    }
}
