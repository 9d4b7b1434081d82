//! Small projects with one bug, a score that is not capped at 1, and the real test runner of each.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use crate::{
    program::{self, Outcome},
    repository::{Repository, text},
};

pub const UNITTEST: &str = "python3 -m unittest";

/// Says so if it is not, since the test then checks nothing.
pub fn is_installed(program: &str) -> bool {
    let found = Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success());
    if !found {
        eprintln!("skipped: {program} is not installed");
    }
    found
}

/// A file of unittest's, with a test for each name that asserts its claim.
pub fn python_tests(claims: &[(&str, &str)]) -> String {
    let test =
        |(name, claim): &(&str, &str)| format!("\n    def test_{name}(self):\n        self.assertTrue({claim})\n");
    let tests: String = claims.iter().map(test).collect();
    format!("import unittest\n\nfrom shop import score\n\n\nclass Score(unittest.TestCase):{tests}")
}

/// A library with an inline test for each name.
pub fn rust_library(body: &str, claims: &[(&str, &str)]) -> String {
    let test = |(name, claim): &(&str, &str)| {
        format!("\n    #[test]\n    fn {name}() {{\n        assert!({claim});\n    }}\n")
    };
    let tests: String = claims.iter().map(test).collect();
    format!(
        "pub fn score(n: u32) -> u32 {{\n    {body}\n}}\n#[cfg(test)]\nmod tests {{\n    use super::*;\n{tests}}}\n"
    )
}

impl Repository {
    pub fn python() -> Self {
        let shop = Self::empty();
        shop.write("shop.py", "def score(n):\n    return n\n").write("tests/__init__.py", "");
        shop.write("tests/test_shop.py", &python_tests(&[("zero", "score(0) == 0")])).on_a_branch();
        shop
    }

    pub fn javascript() -> Self {
        let shop = Self::empty();
        let tests = "const { test } = require('node:test');\nconst assert = require('node:assert');\n\
            const { score } = require('../shop');\n\ntest('zero', () => {\n  assert.equal(score(0), 0);\n});\n";
        shop.write("package.json", "{\n  \"scripts\": {\n    \"test\": \"node --test\"\n  }\n}\n");
        shop.write("shop.js", "exports.score = (n) => n;\n").write("test/shop.test.js", tests).on_a_branch();
        shop
    }

    pub fn rust() -> Self {
        let shop = Self::empty();
        shop.write("Cargo.toml", "[package]\nname = \"shop\"\nedition = \"2021\"\n\n[lib]\ndoctest = false\n");
        shop.write(".gitignore", "target\nCargo.lock\n");
        shop.write("src/lib.rs", &rust_library("n", &[("zero", "score(0) == 0")])).on_a_branch();
        shop
    }

    /// Commits all that there is to `main`, and starts the branch `work` there.
    pub fn on_a_branch(&self) {
        self.commit();
        self.git("switch --quiet --force-create main");
        self.git("switch --quiet --force-create work");
    }

    /// `proofboard VERB --spec FILE`, for criteria that call `proofboard` or cargo.
    pub fn with_tools(&self, verb: &str, sections: &str, criteria: &[&str], options: &[&str]) -> Command {
        let (spec, tools) = (self.spec(sections, criteria), self.home.path().join("tools"));
        fs::create_dir_all(&tools).unwrap();
        fs::write(tools.join("proofboard"), program::as_a_script()).unwrap();
        fs::set_permissions(tools.join("proofboard"), fs::Permissions::from_mode(0o700)).unwrap();
        let toolchain = text(Path::new(env!("CARGO")).parent().unwrap());
        let mut command = program::proofboard(&self.root, &[&[verb, "--spec", text(&spec)], options].concat());
        let path = format!("{}:{toolchain}:{}", text(&tools), std::env::var("PATH").unwrap());
        command.env("HOME", self.home.path()).env("PATH", path).env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }

    pub fn answer(&self, verb: &str, criteria: &[&str]) -> Outcome {
        self.with_tools(verb, "", criteria, &["--json"]).output().unwrap().into()
    }
}
