//! A Done task that has one of everything, and the blobs that it names. The CLI's tests use it too.

use std::io;

use proofboard_domain::{bundles::Record, ids::Digest};
use proofboard_evidence::bundles::{self, Signer};
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

pub const HEAD: &str = "a81f3c2d5e6f708192a3b4c5d6e7f8091a2b3c4d";
const BASE: &str = "91c07de1f2a3b4c5d6e7f8091a2b3c4d5e6f7081";
const EARLIER: &str = "4be1f0a9c8b7a6d5e4f3021a9b8c7d6e5f403122";

const DIFF: &str = "diff --git a/src/pay.ts b/src/pay.ts\nindex 1a2b3c4..5d6e7f8 100644\n--- a/src/pay.ts\n\
    +++ b/src/pay.ts\n@@ -17,3 +17,4 @@ export async function pay(order: Order) {\n   const total = sum(order)\n\
    -  return invoice(total)\n+  const charge = await card.charge<Receipt>(total)\n+  return receipt(charge)\n }\n";
const PICTURE: &str = "the bytes of a picture";
const LEAK: &str = "token=hunter2-hunter2\n";

pub struct Sample {
    pub record: Record,
    pub blobs: Vec<Vec<u8>>,
}

impl Sample {
    pub fn new() -> Self {
        let logs = (1..=6).map(|id| format!("output of check {id}\n"));
        let others = [DIFF, PICTURE, "on the base\n", "<testsuite/>", "<script>alert(1)</script>"].map(String::from);
        Self { record: serde_json::from_value(record()).unwrap(), blobs: logs.chain(others).map(Vec::from).collect() }
    }

    pub fn open(&self, wanted: &Digest) -> io::Result<&[u8]> {
        self.blobs.iter().find(|blob| digest(blob) == *wanted).map(Vec::as_slice).ok_or(io::ErrorKind::NotFound.into())
    }

    pub fn zip(&self) -> Vec<u8> {
        let mut zip = Vec::new();
        bundles::write(&self.record, &signer(), |digest| self.open(digest), &mut zip).unwrap();
        zip
    }
}

pub fn signer() -> Signer {
    Signer::from_seed([7; 32])
}

pub fn digest(bytes: impl AsRef<[u8]>) -> Digest {
    <[u8; 32]>::from(Sha256::digest(bytes)).into()
}

fn record() -> Value {
    let unmet = "Criterion 4 failed on a81f3c2: 212 is more than 200.";
    let waived = "3 of 4 criteria pass on a81f3c2 and spec v2 (self-run). An admin waived criterion 4.";
    let to_done = gate("review", "done", &[("criteria", waived), ("approvals", "lead approved a81f3c2.")]);
    let to_plan = gate("goal", "plan", &[("spec-ready", "Spec v2 lints ready."), ("handoff", "lead handed off v2.")]);
    json!({
        "task": "SHOP-38", "title": "Card payment at checkout", "target": "main",
        "seal": { "number": 1, "at": time(50), "journal_entry": 412, "journal_hash": digest("journal") },
        "policy": {
            "preset": "solo", "evidence": "self-run", "approvals": [], "independent_approver": false, "wait_for_tip": false,
            "needs_plan": true, "limits": {},
        },
        "spec": "# Card payment at checkout\n", "plan": "- Charge the card\n",
        "handoff": { "spec_version": 2, "level": 3, "added": stamp("lead", 1) },
        "contract": {
            "setup": [], "evidence": [{ "glob": "shots/*.png", "gate": "Browser" }], "exemptions": [],
            "criteria": [
                criterion(1, "functionality", Some("npm test -- checkout"), "0 failures", None),
                criterion(2, "regression", Some("ls tests/ | wc -l"), "≥ 48", None),
                criterion(3, "limit", Some("git diff --stat $BASE db/"), "empty", None),
                criterion(4, "limit", Some("./bundle-size"), "≤ 200", Some("Browser")),
                criterion(5, "functionality", None, "The receipt reads well on a phone", Some("Browser")),
            ],
        },
        "delivery": {
            "head": HEAD, "base": BASE, "merge_base": BASE, "tip": BASE, "diff": digest(DIFF), "fingerprint": digest(DIFF),
            "files": 1, "lines_added": 2, "lines_removed": 1, "added": stamp("agent-1", 20),
        },
        "gate": to_done, "named_gates": [{ "name": "Browser", "state": "waived" }],
        "checks": [
            check(1, 1, EARLIER, "fail", "2 failures", None),
            check(2, 2, EARLIER, "pass", "50", None),
            check(3, 1, HEAD, "pass", "0 failures", Some("3 failures")),
            check(4, 2, HEAD, "pass", "51", Some("48")),
            check(5, 3, HEAD, "pass", "empty", None),
            check(6, 4, HEAD, "fail", "212", None),
        ],
        "deciding_checks": [3, 4, 5, 6],
        "signatures": [{ "criterion": 5, "spec_version": 2, "revision": HEAD, "added": stamp("lead", 40) }],
        "attachments": [
            file(1, "shots/receipt.png", PICTURE, "image", HEAD),
            file(2, "junit.xml", "<testsuite/>", "junit", EARLIER),
            file(3, "coverage.html", "<script>alert(1)</script>", "other", HEAD),
            file(4, "server.log", LEAK, "log", HEAD),
        ],
        "flags": [{
            "id": 1, "code": "flaky", "detail": "Criterion 1 failed and then passed on a81f3c2, with no change.",
            "accepted": { "reason": "The provider's sandbox was down.", "added": stamp("lead", 41) },
        }],
        "risks": [{ "id": 1, "kind": "risk", "text": "3-D Secure was tried in the sandbox only.", "added": stamp("agent-1", 30) }],
        "waivers": [{
            "id": 1, "requirement": "criteria", "covers": [4], "unmet": unmet, "spec_version": 2, "revision": HEAD,
            "reason": "The card form needs the provider's script.", "added": stamp("admin", 35),
        }],
        "approvals": [
            approval(1, "reviewer-2", EARLIER, json!({ "state": "stale", "cause": "new-revision" })),
            approval(2, "lead", HEAD, json!({ "state": "current" })),
        ],
        "change_requests": [{
            "id": 1, "revision": EARLIER, "comment": "The receipt vanishes on refresh.",
            "added": stamp("lead", 15), "closed": stamp("lead", 50),
        }],
        "threads": [{
            "id": 1, "place": { "revision": HEAD, "path": "src/pay.ts", "side": "new", "line": 19 },
            "quote": "  return receipt(charge)",
            "comments": [{ "id": 1, "text": "Is this stored?", "added": stamp("lead", 31) }],
        }],
        "send_backs": [{ "from": "review", "to": "build", "reason": "Store the receipt.", "added": stamp("lead", 16) }],
        "checkpoints": [{ "gate": to_plan, "at": time(1), "by": actor("lead") }, { "gate": to_done, "at": time(50) }],
        "erasures": [{ "blob": digest(LEAK), "reason": "It held a token.", "by": actor("admin"), "at": time(45) }],
    })
}

fn criterion(number: u32, class: &str, command: Option<&str>, words: &str, gate: Option<&str>) -> Value {
    json!({
        "number": number, "line": number, "classes": [class], "inferred": false, "text": words, "command": command,
        "expectation": words, "gate": gate,
    })
}

fn check(id: u32, criterion: u32, head: &str, verdict: &str, shown: &str, on_base: Option<&str>) -> Value {
    let run = |log: &str| json!({ "exit": { "kind": "status", "code": 0 }, "stdout": digest(log), "log": digest(log) });
    json!({
        "id": id, "criterion": criterion, "command": "npm test -- checkout", "spec_version": 2, "head": head, "base": BASE,
        "level": "self-run", "verdict": verdict, "shown": shown, "shown_on_base": on_base,
        "reason": format!("it printed {shown}"), "run": run(&format!("output of check {id}\n")),
        "base_run": on_base.map(|_| run("on the base\n")), "uncommitted": [], "untracked": [],
        "added": stamp("agent-1", 20 + id),
    })
}

fn file(id: u32, name: &str, bytes: &str, kind: &str, revision: &str) -> Value {
    json!({
        "id": id, "name": name, "digest": digest(bytes), "size": bytes.len(), "level": "attached", "revision": revision,
        "inspection": { "kind": kind, "media_type": (kind == "image").then_some("image/png"), "problems": [] },
        "glob": (kind == "image").then_some("shots/*.png"), "on_base": false, "erased": bytes == LEAK, "added": stamp("agent-1", 28),
    })
}

fn approval(id: u32, name: &str, revision: &str, standing: Value) -> Value {
    json!({
        "id": id, "comment": "Tried it with a test card.", "added": stamp(name, id * 25), "standing": standing,
        "seen": {
            "gate": "done", "spec_version": 2, "revision": revision,
            "risks": [1], "flags": [1], "checks": [3, 4, 5, 6], "attachments": [1, 2, 3, 4],
        },
    })
}

fn gate(from: &str, to: &str, requirements: &[(&str, &str)]) -> Value {
    let met = |(code, reason): &(&str, &str)| {
        let waived = reason.contains("waived");
        json!({ "code": code, "met": true, "waived": waived, "failed": false, "reason": reason })
    };
    json!({ "from": from, "to": to, "open": true, "requirements": requirements.iter().map(met).collect::<Vec<_>>() })
}

fn stamp(name: &str, minute: u32) -> Value {
    json!({ "by": actor(name), "at": time(minute), "task_version": minute })
}

fn actor(name: &str) -> Value {
    json!({ "id": name.len(), "name": name, "role": if name == "agent-1" { "agent" } else { "admin" } })
}

fn time(minute: u32) -> String {
    format!("2026-03-02T09:{minute:02}:00Z")
}
