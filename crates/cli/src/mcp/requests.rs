//! What the tools take. Each is text, which is then read as the command line reads it.

use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct InProject {
    /// The project's key, such as SHOP. It is needed only if there are several.
    pub project: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// The project's key. With none, the tasks of all projects are listed.
    pub project: Option<String>,
    /// goal, plan, build, verify, review or done.
    pub stage: Option<String>,
    /// What the page before gave for it.
    pub after: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct OnTask {
    /// Such as SHOP-38.
    pub task: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Brief {
    /// Such as SHOP-38.
    pub task: String,
    /// From 1, if the brief has several.
    pub page: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Draft {
    /// The text of goal.md.
    pub spec: String,
    /// The project's key. It is needed only if there are several.
    pub project: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Propose {
    pub task: String,
    /// The whole new text of goal.md.
    pub spec: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Plan {
    pub task: String,
    /// Markdown with a list of steps.
    pub plan: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Attach {
    pub task: String,
    /// Files on this machine.
    pub paths: Vec<String>,
    /// The number of the criterion that they are evidence for.
    pub criterion: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Remark {
    pub task: String,
    pub text: String,
    /// One of those that the tool's description lists.
    pub kind: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct State {
    pub task: String,
    /// What works and what is missing.
    pub text: String,
    /// The next safe action.
    pub next: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Move {
    pub task: String,
    /// goal, plan, build, verify, review or done.
    pub stage: String,
    /// Needed for a move back.
    pub reason: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Part {
    /// The task to split.
    pub task: String,
    /// The text of the part's goal.md.
    pub spec: String,
    /// The part's project, if it is not the task's.
    pub project: Option<String>,
    /// How long it should take to build, such as 20m.
    pub estimate: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Finding {
    pub task: String,
    /// Your name among the workers. Each has one vote on a claim. It is your account's, unless given.
    pub worker: Option<String>,
    /// A short name for the claim, which other workers use too.
    pub key: Option<String>,
    /// One statement that is true or false.
    pub claim: String,
    /// supports or refutes.
    pub stance: String,
    /// Each is check:12, criterion:2, an attached file's name, or a place in the delivered revision such as src/cart.rs:40.
    #[serde(default)]
    pub evidence: Vec<String>,
}
