//! A snapshot of the fields that `--json` prints. A change to it may add, and may not take away or rename.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Desk, agents::*};
use crate::support::Outcome;

/// Below this lie the API's own types, which its snapshot holds.
const DEEPEST: usize = 2;

struct Transcript {
    desk: Desk,
    text: String,
}

impl Transcript {
    fn agent(&mut self, commands: &[&str]) {
        self.run(&self.desk.agent.clone(), commands);
    }

    fn person(&mut self, commands: &[&str]) {
        self.run(&self.desk.person.clone(), commands);
    }

    /// `HEAD` stands for the checkout's revision, and `URL` for the server's.
    fn run(&mut self, token: &str, commands: &[&str]) {
        for command in commands {
            let Desk { program, repository, .. } = &self.desk;
            let line = command.replace("HEAD", &repository.git(&["rev-parse", "HEAD"])).replace("URL", &program.url);
            let arguments: Vec<&str> = ["--json"].into_iter().chain(line.split(' ')).collect();
            let outcome = program.run_in(&repository.0, token, &arguments, "");
            self.note(command, &outcome);
        }
    }

    fn note(&mut self, command: &str, outcome: &Outcome) {
        let (answer, mut all) = (outcome.json(), BTreeSet::new());
        assert!(answer.get("detail").is_none(), "{command}: {outcome:#?}");
        fields(&answer, "", 0, &mut all);
        self.text += &format!("$ proofboard {command}\n{}\n", String::from_iter(all));
    }
}

fn fields(value: &Value, path: &str, depth: usize, all: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(members) if depth < DEEPEST && !members.is_empty() => {
            return members.iter().for_each(|(name, value)| fields(value, &format!("{path}.{name}"), depth + 1, all));
        }
        Value::Array(items) if !items.is_empty() => {
            return items.iter().for_each(|item| fields(item, &format!("{path}[]"), depth, all));
        }
        Value::Object(_) => "object",
        Value::Array(_) => "array",
        Value::String(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    all.insert(format!("{path} {kind}\n"));
}

#[tokio::test]
async fn the_commands_own_fields_are_as_published() {
    let mut story = Transcript { desk: Desk::new().await, text: String::new() };
    story.desk.build();
    story.desk.program.file(
        "findings.jsonl",
        r#"{"worker": "w", "key": "k", "claim": "c", "stance": "supports", "evidence": ["README.md"]}"#,
    );
    story.desk.program.file("out.tap", "ok 1 - adds\n1..1\n");
    story.desk.program.file("counting.md", COUNTING);

    story.agent(&[
        "lint ../goal.md",
        "guard",
        "inspect ../out.tap",
        "reduce ../findings.jsonl",
        "probe --spec ../goal.md",
        "verify --spec ../goal.md",
        "state SHOP-1 Works --next Verify",
        "note SHOP-1 Codes",
        "brief SHOP-1",
        "risk add SHOP-1 Rounding",
        "risk list SHOP-1",
        "finding expect SHOP-1 w",
        "finding add SHOP-1 ../findings.jsonl",
        "finding list SHOP-1",
        "op run SHOP-1 --key pay --lookup pwd -- true",
        "op list SHOP-1",
        "verify SHOP-1",
        "attach SHOP-1 ../out.tap",
        "task budget SHOP-1",
        "task list",
        "search discount",
        "send",
    ]);
    story.run(&story.desk.runner.clone(), &["runner --project SHOP --repo . --once"]);
    story.person(&[
        "queue",
        "request-changes SHOP-1 --revision HEAD --comment Why?",
        "lesson list SHOP-1",
        "lesson unsorted --project SHOP",
    ]);
    story.agent(&["verify SHOP-1"]);
    story.person(&[
        "approve SHOP-1 --revision HEAD --accept-risks 1",
        "bundle export SHOP-1 --output ../bundle.zip",
        "bundle check ../bundle.zip",
        "export SHOP-1 --output ../longrun",
        "export --project SHOP --output ../features.json",
        "import ../features.json --project SHOP",
        "insights --project SHOP --csv ../tables",
        "project list",
        "project webhook list SHOP",
        "admin user list",
        "admin token list",
        "admin backup ../backup.zip",
        "admin check",
        "admin sweep",
    ]);
    let looped = story.desk.begin(&["loop", "--spec", "../counting.md"], AT_ONCE).into();
    story.note("loop --spec ../counting.md", &looped);
    story.agent(&["init", "login URL"]);

    insta::assert_snapshot!(story.text);
}
