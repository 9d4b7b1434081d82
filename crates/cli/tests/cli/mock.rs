//! A stand-in for the server on the loopback, with one task. It keeps what it is sent, and judges nothing.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::Command,
    sync::{Arc, Mutex},
};

use proofboard_domain::{
    budgets::Budget,
    loops::{Effort, LoopStanding},
    policy::{Policy, Preset},
    spec::Spec,
};
use serde_json::{Value, json};

use crate::program::{self, Outcome};

pub const TOKEN: &str = "the-clients-own-token";
const TIME: &str = "2026-01-01T00:00:00Z";

pub struct Mock {
    url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    spec: String,
    blobs: Vec<Vec<u8>>,
    /// The last part of each path that was posted to, with the JSON.
    calls: Vec<(String, Value)>,
    /// The method and URL of every request.
    requests: Vec<String>,
    /// Fields that are laid over the answer, by the last part of its path.
    fields: HashMap<String, Value>,
    /// The first call to this path makes the task Done, and every later one is refused.
    last_fact: Option<&'static str>,
}

impl Mock {
    /// `heard` is given each call's JSON before it is answered, and says whether to accept it.
    pub fn start(criteria: &[&str], heard: impl Fn(&Value) -> bool + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let spec = format!("# Goal\n\n## Acceptance criteria\n- {}\n", criteria.join("\n- "));
        let state = Arc::new(Mutex::new(State { spec, ..State::default() }));
        let mock = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: Arc::clone(&state) };
        std::thread::spawn(move || {
            for connection in listener.incoming() {
                serve(&connection.unwrap(), &mut state.lock().unwrap(), &heard);
            }
        });
        mock
    }

    pub fn run(&self, command: &mut Command) -> Outcome {
        command.env("PROOFBOARD_URL", &self.url).env("PROOFBOARD_TOKEN", TOKEN).output().unwrap().into()
    }

    /// Runs a command that needs no files.
    pub fn command(&self, arguments: &[&str]) -> Outcome {
        self.run(&mut program::proofboard(tempfile::TempDir::new().unwrap().path(), arguments))
    }

    pub fn answering(self, path: &str, fields: Value) -> Self {
        self.state.lock().unwrap().fields.insert(path.to_owned(), fields);
        self
    }

    pub fn done_after(self, path: &'static str) -> Self {
        self.state.lock().unwrap().last_fact = Some(path);
        self
    }

    pub fn requests(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.clone()
    }

    pub fn calls(&self) -> Vec<String> {
        self.state.lock().unwrap().calls.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn sent_to(&self, path: &str) -> Vec<Value> {
        self.state.lock().unwrap().calls.iter().filter(|(name, _)| name == path).map(|(_, json)| json.clone()).collect()
    }

    pub fn blob(&self, digest: &Value) -> Vec<u8> {
        self.state.lock().unwrap().blobs[digest.as_str().unwrap().parse::<usize>().unwrap()].clone()
    }
}

fn serve(mut connection: &TcpStream, state: &mut State, heard: impl Fn(&Value) -> bool) {
    let mut reader = BufReader::new(connection);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some(name) = head.first().and_then(|line| line.split(' ').nth(1)?.split('?').next()?.rsplit('/').next()) else {
        return;
    };
    state.requests.push(head[0].replace(" HTTP/1.1", "").replace("/api/v1", ""));
    if head.iter().any(|line| line == "expect: 100-continue") {
        connection.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").unwrap();
    }
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap_or(0);
    let mut body = vec![0; length];
    reader.read_exact(&mut body).unwrap();
    let is_done = state.calls.iter().any(|(name, _)| Some(name.as_str()) == state.last_fact);
    if is_done {
        state.fields.insert("SHOP-1".to_owned(), json!({ "stage": "done" }));
    }
    let (status, mut answer) = if name == "blobs" {
        state.blobs.push(body);
        (200, json!({ "digest": format!("{:064}", state.blobs.len() - 1), "size": length }))
    } else if let Ok(sent) = serde_json::from_slice::<Value>(&body) {
        state.calls.push((name.to_owned(), sent.clone()));
        let refusal = json!({ "code": "refused", "status": 409, "title": "Conflict", "detail": "It is refused." });
        if !is_done && heard(&sent) { (200, answer(name, sent, &state.spec)) } else { (409, refusal) }
    } else {
        (200, answer(name, json!({}), &state.spec))
    };
    if let (Some(answer), Some(Value::Object(fields))) = (answer.as_object_mut(), state.fields.get(name)) {
        answer.extend(fields.clone());
    }
    // A client that has stopped waiting is no fault of the test.
    let _ = write!(connection, "HTTP/1.1 {status} -\r\nconnection: close\r\n\r\n{answer}");
}

/// Whatever the caller did.
pub fn stamp() -> Value {
    json!({ "by": { "id": 1, "name": "builder", "role": "agent" }, "at": TIME, "task_version": 1 })
}

/// What was sent, with what the server would add to it.
fn answer(name: &str, sent: Value, spec: &str) -> Value {
    let added = stamp();
    let agent = &added["by"];
    let more = match name {
        "output" => return Value::Null,
        "me" => json!({
            "account": agent, "authority": false, "roles": {}, "waiting": 0, "unread": 0, "journal_head": 1, "now": TIME,
        }),
        "running" => json!({ "id": 1, "by": agent, "since": TIME }),
        "checks" => json!({
            "id": 1, "command": "", "level": "self-run", "verdict": "pass", "shown": "", "reason": "", "added": added,
        }),
        "attachments" => json!({
            "id": 1, "size": 1, "level": "attached", "erased": false, "added": added,
            "inspection": {
                "kind": "junit", "problems": ["It is cut off."],
                "tally": { "total": 6, "passed": 3, "failed": 2, "skipped": 1, "green": false },
            },
        }),
        _ => task(spec, agent),
    };
    let mut answer = sent.as_object().cloned().unwrap_or_default();
    answer.extend(more.as_object().unwrap().clone());
    answer.into()
}

fn task(spec: &str, author: &Value) -> Value {
    let mut task = json!({
        "id": "SHOP-1", "title": "Goal", "stage": "build", "version": 1, "author": author, "priority": "normal",
        "needs_me": false, "created_at": "2026-03-02T14:05:00.000Z",
        "budget": Budget::default(), "effort": Effort::default(), "loop": LoopStanding::default(),
        "project": {
            "key": "SHOP", "name": "Shop", "target": "main", "private": false, "policy": Policy::from(Preset::Solo),
        },
        "spec": spec, "spec_version": 1, "latest_spec_version": 1, "contract": Spec::parse(spec).contract,
        "gate": { "from": "build", "to": "verify", "open": true, "requirements": [] },
    });
    let lists = "named_gates checks draft_checks running failures signatures attachments flags risks waivers \
                 waivers_in_force approvals change_requests open_threads send_backs bundles barred labels comments \
                 questions operations needs overlaps conflicts incidents";
    lists.split(' ').for_each(|list| task[list] = json!([]));
    task
}
