//! Agents at work on tasks: who takes which, their loops and cycles, and their budgets.

use proofboard_domain::{
    budgets::Budget,
    ids::{LoopId, ProjectKey, SpecVersion, TaskId},
    loops::{Cycle, CycleResult, Ending, Loop},
    stage::Stage,
    usage::Usage,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Acknowledged,
    checks::{FollowOutputQuery, LiveOutput, NewOutput},
    tasks::TaskSummary,
};

/// A loop that is silent for this long is lost, and another may begin.
pub const LONGEST_SILENCE_SECONDS: u64 = 60;

endpoints! {
    /// Asks that a worker take the task, now and whenever it comes back. It stands until it is stopped.
    StartTask: PUT "/tasks/{task}/start" (TaskId, ()) -> TaskSummary, needs Decide;
    /// Takes a start or a claim back, and tells a running loop to end.
    StopTask: DELETE "/tasks/{task}/start" (TaskId, ()) -> TaskSummary, needs Work;
    /// Lists the first 100 tasks that wait for a worker, in the order in which to take them.
    ListStarts: GET "/projects/{project}/starts" (ProjectKey, StartsQuery) -> Starts, needs Read;
    /// Gives the caller the next task that is handed off and that nobody has, and keeps it from others for 8 hours.
    ClaimTask: POST "/projects/{project}/task-claims" (ProjectKey, ()) -> Claimed, needs Work;
    /// Raises the task's budget to these totals. What is left out stays as it is.
    RaiseBudget: PUT "/tasks/{task}/budget" (TaskId, Budget) -> Budget, needs Decide;
    /// Begins a loop, unless the task has one. A task in Plan enters Build if it can.
    BeginLoop: POST "/tasks/{task}/loops" (TaskId, NewLoop) -> Loop, needs Work;
    /// Sends what the agent has printed, which also says that the loop is alive.
    ReportLoop: POST "/tasks/{task}/loops/{loop}/output" ((TaskId, LoopId), NewOutput) -> Pulse, needs Work;
    /// Gives the end of that output. The last loop's is kept after it has ended.
    FollowLoop: GET "/tasks/{task}/loops/{loop}/output" ((TaskId, LoopId), FollowOutputQuery) -> LiveOutput, needs Read;
    /// Says why a loop ended.
    EndLoop: PUT "/tasks/{task}/loops/{loop}/ending" ((TaskId, LoopId), Ending) -> TaskSummary, needs Work;
    /// Records a cycle. It spends the task's budget and shows progress, and counts for no gate.
    AddCycle: POST "/tasks/{task}/cycles" (TaskId, NewCycle) -> Cycle, needs Work;
    /// Records the figures of an agent's log. They replace those of the same session.
    AddAgentLog: POST "/tasks/{task}/agent-logs" (TaskId, NewAgentLog) -> Acknowledged, needs Work;
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct StartsQuery {
    /// The tasks that this holder's loops are still thought to be running come first, so that it can take them up again.
    pub holder: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Starts {
    pub tasks: Vec<TaskId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Claimed {
    /// Null if no task is free.
    pub task: Option<TaskSummary>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewLoop {
    /// The preset, or the program's name.
    pub agent: String,
    pub branch: Option<String>,
    /// Names the repository on its machine. A holder may replace its own loop, which it knows to be dead.
    pub holder: String,
    /// It is a worker's, and so is refused unless the task waits for one.
    #[serde(default)]
    pub started: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Pulse {
    /// Set if the loop is to end now.
    pub stop: Option<Ending>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewCycle {
    /// Null for a cycle that a stop hook saw.
    #[serde(rename = "loop")]
    pub of_loop: Option<LoopId>,
    pub spec_version: SpecVersion,
    #[serde(flatten)]
    pub result: CycleResult,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewAgentLog {
    pub name: String,
    pub usage: Usage,
    /// The stage whose work it was. Unless given, Build if the caller built the task, and else the task's stage.
    pub stage: Option<Stage>,
}
