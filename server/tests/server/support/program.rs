//! The real binary, as a server and as the CLI, and a real git repository to use it in.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use serde_json::Value;

use super::Storage;

pub struct Program {
    pub storage: Storage,
    pub url: String,
    pub setup_url: Option<String>,
    server: Option<Child>,
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Program {
    pub async fn new() -> Self {
        Self { storage: Storage::new().await, url: String::new(), setup_url: None, server: None }
    }

    /// `command` is `serve` or `demo`. A second start is at the same address.
    pub fn start(&mut self, command: &str) {
        let address = self.url.strip_prefix("http://").unwrap_or("127.0.0.1:0");
        let mut serve = self.storage.command(&[command, "--json", "--listen", address, "--allow-network", "127.0.0.1"]);
        let server = self.server.insert(serve.stdout(Stdio::piped()).spawn().unwrap());
        let mut printed = serde_json::Deserializer::from_reader(server.stdout.as_mut().unwrap()).into_iter::<Value>();
        let links = printed.next().expect("the server started").unwrap();
        self.url = links["url"].as_str().unwrap().to_owned();
        self.setup_url = links["setup_url"].as_str().map(str::to_owned);
    }

    /// With no warning, as a crash would.
    pub fn kill(&mut self) {
        if let Some(mut server) = self.server.take() {
            server.kill().unwrap();
            server.wait().unwrap();
        }
    }

    /// Adds an account, and returns a token for it.
    pub fn enrol(&self, name: &str, role: &str, token_options: &[&str]) -> String {
        self.run("", &["admin", "user", "add", name, "--role", role]).succeeded();
        self.run("", &[&["admin", "token", "add", name], token_options].concat()).succeeded().trim().to_owned()
    }

    pub fn run(&self, token: &str, arguments: &[&str]) -> Outcome {
        self.run_in(self.storage.folder.path(), token, arguments, "")
    }

    pub fn run_in(&self, folder: &Path, token: &str, arguments: &[&str], input: &str) -> Outcome {
        let mut child = self.command_in(folder, token, arguments).spawn().unwrap();
        // A command that reads no input may have ended already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.into()
    }

    pub fn command_in(&self, folder: &Path, token: &str, arguments: &[&str]) -> Command {
        let (mut command, piped) = (self.storage.command(arguments), Stdio::piped);
        if !token.is_empty() {
            command.env("PROOFBOARD_URL", &self.url).env("PROOFBOARD_TOKEN", token);
        }
        command.current_dir(folder).stdin(piped()).stdout(piped()).stderr(piped());
        command
    }

    /// A file outside any repository, by its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.storage.folder.path().join(name);
        fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Waits for it. One that a signal ended has the status -1.
impl From<Child> for Outcome {
    fn from(child: Child) -> Self {
        let (output, text) = (child.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    pub fn succeeded(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    #[track_caller]
    pub fn says(&self, status: i32, words: &str) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(
            self.status == status && said.contains(words),
            "wanted {status} and {words:?}, got {}:\n{said}",
            self.status
        );
    }
}

/// The sample shop, on its branch `main`.
pub struct Repository(pub PathBuf);

impl Repository {
    pub fn new(path: PathBuf) -> Self {
        let repository = Self(path);
        repository.lay_over("repository");
        repository.git(&["init", "--initial-branch=main"]);
        repository.commit();
        repository
    }

    /// Copies a folder of the sample over the checkout.
    pub fn lay_over(&self, folder: &str) {
        let from = format!("{}/../examples/shop/{folder}/.", env!("CARGO_MANIFEST_DIR"));
        assert!(Command::new("cp").args(["-R", &from]).arg(&self.0).status().unwrap().success());
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.0.join(file), text).unwrap();
    }

    pub fn commit(&self) -> String {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--message", "Work"]);
        self.git(&["rev-parse", "HEAD"])
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=agent", "-c", "user.email=agent@example.invalid"]).args(arguments);
        let output = git.current_dir(&self.0).env("GIT_CONFIG_GLOBAL", "/dev/null").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}
