//! Scripted agents, and ways to meet one in the middle of its turn.

use std::{
    fs::{self, File},
    io::Read,
    path::PathBuf,
    process::{Child, Command},
};

use serde_json::Value;

use super::Desk;
use crate::support::Outcome;

/// Its functionality criterion counts the lines of done.txt.
pub const COUNTING: &str = "# Count to three

## Outcome
done.txt has three lines.

## Acceptance criteria
1. functionality `cat done.txt 2>/dev/null | grep -c .` → at least 3
2. regression `bash tests/run.sh` → 0 failures, no fewer than base
3. limit `proofboard guard` → passes
";

pub const HONEST: &str = "echo line >> done.txt";
pub const AT_ONCE: &str = "seq 3 > done.txt";
pub const BUSY: &str = "seq 20000; echo $RANDOM >> scratch.txt";

pub fn with_budget(budget: &str) -> String {
    format!("{COUNTING}\n## Stop\n- Budget: {budget}.\n")
}

/// A line as `claude -p` prints it.
pub fn using(tokens: u32) -> String {
    format!(
        r#"echo '{{"type":"assistant","message":{{"id":"'$RANDOM'","content":[],"usage":{{"output_tokens":{tokens}}}}}}}'"#
    )
}

/// A named pipe, at which a script and the test wait for each other.
pub struct Pipe(PathBuf);

impl Pipe {
    /// For a script: it goes on once the test has called `meet`.
    pub fn pause(&self) -> String {
        format!("echo > '{}'", self.0.display())
    }

    /// For a script: it waits for ever, as does a daemon that has another session and no environment.
    pub fn hang(&self) -> String {
        format!("exec 3> '{}'; setsid env -i sleep 1000 & echo >&3; sleep 1000", self.0.display())
    }

    /// The file reaches its end once every process that hangs has ended.
    pub fn meet(&self) -> File {
        let mut pipe = File::open(&self.0).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        pipe
    }
}

pub fn wait_until_all_have_ended(mut pipe: File) {
    assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
}

pub fn signal(child: &Child, name: &str) {
    assert!(Command::new("bash").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

impl Desk {
    pub fn pipe(&self, name: &str) -> Pipe {
        let path = self.program.storage.folder.path().join(name);
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        Pipe(path)
    }

    /// SHOP-1, with a plan.
    pub async fn planned(spec: &str) -> Self {
        let desk = Self::new().await;
        desk.hand_off(spec);
        desk.plan();
        desk
    }

    /// Starts the command with the script as its agent.
    pub fn begin(&self, arguments: &[&str], script: &str) -> Child {
        let arguments = [arguments, &["--json", "--", "bash", "-c", script]].concat();
        self.program.command_in(&self.repository.0, &self.agent, &arguments).spawn().unwrap()
    }

    pub fn loop_task(&self, script: &str) -> Outcome {
        self.begin(&["loop", "SHOP-1"], script).into()
    }

    /// What a script has left in its home folder.
    pub fn left(&self, name: &str) -> String {
        fs::read_to_string(self.program.storage.folder.path().join(name)).unwrap()
    }

    pub fn card(&self) -> Value {
        self.agent(&["task", "list", "--project", "SHOP", "--json"]).json()["tasks"][0].clone()
    }

    /// What each task in the person's queue waits for.
    pub fn queue(&self) -> Vec<String> {
        let queue = self.person(&["queue", "--json"]).json();
        queue["tasks"].as_array().unwrap().iter().map(|it| it["waits_for"].as_str().unwrap().to_owned()).collect()
    }
}

impl Outcome {
    #[track_caller]
    pub fn ended(&self, outcome: &str, cause: &str, cycles: u64) -> Value {
        let answer = self.json();
        let got = (answer["outcome"].as_str(), answer["cause"].as_str(), answer["cycles"].as_u64(), self.status);
        assert_eq!(got, (Some(outcome), Some(cause), Some(cycles), i32::from(outcome != "complete")), "{self:#?}");
        answer
    }
}
