//! The linter's settings in a project's policy file.

use std::path::Path;

use proofboard_api::policy_file::PolicyFile;
use proofboard_domain::{
    contract::Contract,
    lint::{Settings, lint_with},
    spec::Spec,
};

use super::adjustable_rule;
use crate::{Error, files};

/// A file that no project would take is refused, so that a spec which is ready here is ready there.
pub fn settings(path: &Path) -> Result<Settings, Error> {
    let refuse = |why: String| Error::Input(format!("{}: {why}", path.display()));
    let PolicyFile { policy, lint, .. } =
        PolicyFile::parse(&files::read_text(path)?).map_err(|error| refuse(error.to_string()))?;
    for code in lint.severities.keys() {
        adjustable_rule(code).map_err(|why| refuse(format!("`lint.severities.{code}`: {why}.")))?;
    }
    policy.fault().or_else(|| lint.inherited.fault()).map_or(Ok(lint), |fault| Err(refuse(fault)))
}

/// What a spec file would bind, under a project with that policy file.
pub fn contract_of(spec: &Path, policy: Option<&Path>) -> Result<Contract, Error> {
    let text = files::read_text(spec)?;
    Ok(match policy {
        Some(policy) => lint_with(&text, &settings(policy)?).contract,
        None => Spec::parse(&text).contract,
    })
}
