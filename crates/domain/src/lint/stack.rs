//! The build tools that fixes are written for.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};
use utoipa::ToSchema;

use crate::spec::commands::Call;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Stack {
    Cargo,
    Npm,
    Pytest,
    Go,
    Maven,
}

impl Stack {
    pub(super) fn of(call: &Call) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|stack| call.runs(stack.programs()))
    }

    fn programs(self) -> &'static str {
        match self {
            Self::Cargo => "cargo rustc",
            Self::Npm => "npm pnpm yarn bun node jest vitest mocha playwright tsc eslint",
            Self::Pytest => "pytest python python3 manage.py unittest ruff mypy tox",
            Self::Go => "go golangci-lint",
            Self::Maven => "mvn mvnw",
        }
    }

    /// Runs every test, and prints how many passed.
    pub fn test_command(self) -> &'static str {
        match self {
            Self::Cargo => "cargo test --workspace",
            Self::Npm => "npm test",
            Self::Pytest => "pytest",
            Self::Go => "go test -v ./...",
            Self::Maven => "mvn -B test",
        }
    }

    /// Where tests are kept, as a pathspec of git.
    pub(super) fn tests(self) -> &'static str {
        match self {
            Self::Cargo | Self::Npm | Self::Pytest => "'*test*'",
            Self::Go => "'*_test.go'",
            Self::Maven => "'*src/test/*'",
        }
    }

    /// The file that names the dependencies.
    pub(super) fn manifest(self) -> &'static str {
        match self {
            Self::Cargo => "Cargo.toml",
            Self::Npm => "package.json",
            Self::Pytest => "pyproject.toml",
            Self::Go => "go.mod",
            Self::Maven => "pom.xml",
        }
    }
}
