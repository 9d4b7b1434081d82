//! A throwaway git repository that holds the sample shop.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry, include_dir};
use tempfile::TempDir;

pub static SHOP: Dir = include_dir!("$CARGO_MANIFEST_DIR/../examples/shop");

pub struct Repository(TempDir);

impl Repository {
    pub fn create() -> Result<Self> {
        Command::new("bash").arg("--version").output().context("it needs bash, which cannot be run")?;
        let repository = Self(tempfile::Builder::new().prefix("proofboard-sample-").tempdir()?);
        repository.git(&["init", "--initial-branch=main"])?;
        for (folder, message) in [("repository", "Open the shop"), ("later", "Add tax to a price")] {
            repository.commit(SHOP.get_dir(folder).context("the sample has its commits")?, message)?;
        }
        Ok(repository)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// What the last task's criteria left behind is no part of the next.
    pub fn branch(&self, name: &str, from: &str) -> Result<()> {
        self.git(&["clean", "-d", "-x", "--force"])?;
        self.git(&["checkout", "-b", name, from]).map(drop)
    }

    pub fn switch_to_main(&self) -> Result<()> {
        self.git(&["checkout", "main"]).map(drop)
    }

    /// Commits `files`, laid over the branch that is checked out.
    pub fn commit(&self, files: &Dir, message: &str) -> Result<()> {
        write(files, self.path())?;
        self.git(&["add", "--all"])?;
        self.git(&[
            "-c",
            "user.name=sample-agent",
            "-c",
            "user.email=sample-agent@example.invalid",
            "commit",
            "-m",
            message,
        ])
        .map(drop)
    }

    /// Runs a script of the sample's in the checkout.
    pub fn run(&self, script: &str, argument: &str) -> Result<Output> {
        Ok(Command::new("bash").args(["-c", script, "agent", argument]).current_dir(self.path()).output()?)
    }

    /// The machine's own git settings, such as hooks and signing, are left out of it.
    pub fn git(&self, arguments: &[&str]) -> Result<String> {
        let mut git = Command::new("git");
        git.current_dir(self.path()).args(arguments).env_clear().env("GIT_CONFIG_NOSYSTEM", "1");
        git.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        let output = git.output().context("it needs git, which cannot be run")?;
        ensure!(output.status.success(), "git failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn write(files: &Dir, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for entry in files.entries() {
        let path = folder.join(entry.path().file_name().context("an embedded file has a name")?);
        match entry {
            DirEntry::Dir(inner) => write(inner, &path)?,
            DirEntry::File(file) => fs::write(path, file.contents())?,
        }
    }
    Ok(())
}
