//! A small git repository with a branch of work, and `verify --spec` on it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use crate::program::{self, Outcome};

pub struct Repository {
    /// The home folder, which holds the checkout and the spec.
    pub home: TempDir,
    pub root: PathBuf,
}

impl Repository {
    pub fn empty() -> Self {
        let home = TempDir::new().unwrap();
        let root = home.path().join("my shop");
        fs::create_dir(&root).unwrap();
        fs::write(home.path().join(".gitconfig"), "[user]\nname = Ada\nemail = ada@example.com\n").unwrap();
        let repository = Self { home, root };
        repository.git("init --quiet --initial-branch=main");
        repository
    }

    /// `main` has `a.txt` and two files in `tests/`. The branch `work` is checked out, and has edited `a.txt`.
    pub fn with_work() -> Self {
        let repository = Self::empty();
        repository.write("tests/cart.txt", "cart\n").write("tests/tax.txt", "tax\n").write("a.txt", "old\n").commit();
        repository.git("switch --quiet --create work");
        repository.write("a.txt", "new\n").commit();
        repository
    }

    pub fn write(&self, path: &str, text: &str) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn commit(&self) {
        self.git("add --all");
        self.git("commit --quiet --message=Work");
    }

    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.home.path());
        let output = git.args(arguments.split(' ')).current_dir(&self.root).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Writes a spec whose last section lists the criteria.
    pub fn spec(&self, sections: &str, criteria: &[&str]) -> PathBuf {
        let list: String = criteria.iter().map(|criterion| format!("- {criterion}\n")).collect();
        let spec = self.home.path().join("goal.md");
        fs::write(&spec, format!("# Goal\n\n{sections}\n\n## Acceptance criteria\n{list}")).unwrap();
        spec
    }

    /// The command that verifies such a spec.
    pub fn command(&self, sections: &str, criteria: &[&str], options: &[&str]) -> Command {
        let spec = self.spec(sections, criteria);
        let mut command = program::proofboard(&self.root, &[&["verify", "--spec", text(&spec)], options].concat());
        command.env("HOME", self.home.path());
        command
    }

    pub fn verify(&self, criteria: &[&str]) -> Outcome {
        self.verify_with(criteria, &["--json"])
    }

    pub fn verify_with(&self, criteria: &[&str], options: &[&str]) -> Outcome {
        self.command("", criteria, options).output().unwrap().into()
    }
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

impl Outcome {
    /// One field of each check.
    #[track_caller]
    pub fn each(&self, field: &str) -> Vec<String> {
        let show = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.json()["checks"].as_array().unwrap().iter().map(|check| show(&check[field])).collect()
    }

    #[track_caller]
    pub fn assert_verdicts(&self, verdicts: &[&str]) {
        assert_eq!(self.each("verdict"), verdicts, "{}", self.stderr);
    }
}
