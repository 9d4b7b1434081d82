//! Tasks, their plans and their moves.

use proofboard_domain::{
    accounts::Actor,
    budgets::Budget,
    bundles::Seal,
    comments::{Comment, Thread},
    contract::Contract,
    details::{Details, Priority},
    facts::{
        Attachment, ChangeRequest, Check, Combination, Confirmation, Delivery, Flag, Handoff, Hold, HoldKind,
        Operation, Probe, Question, Risk, Seen, SendBack, Signature, Stamp, StandingApproval, Waiver,
    },
    findings::{Claim, Tally},
    gates::{Gate, NamedGate},
    ids::{AccountId, CheckId, Label, PlanVersion, ProjectKey, Revision, SpecVersion, TaskId, TaskVersion, WaiverId},
    jobs::OpenJob,
    lessons::Incident,
    links::{Need, Overlap},
    loops::{Effort, LoopStanding},
    notes::SavedState,
    stage::Stage,
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{checks::RunningCheck, projects::Project, specs::SpecText};

endpoints! {
    /// Adds a task in Goal, with this text as the first version of its spec.
    AddTask: POST "/projects/{project}/tasks" (ProjectKey, NewTask) -> TaskSummary, needs Work;
    /// Shows a task with its gate and evidence.
    ShowTask: GET "/tasks/{task}" (TaskId, ()) -> Task, needs Read;
    /// Moves a task on through an open gate, or back with a reason. A person's move from Goal to Plan is the handoff.
    MoveTask: POST "/tasks/{task}/moves" (TaskId, Move) -> TaskSummary, needs Work;
    /// Sets a task's owner, agent, labels, priority or estimate.
    ChangeDetails: PUT "/tasks/{task}/details" (TaskId, DetailsChange) -> Details, needs Work;
    /// Blocks, cancels or archives a task. Only a person cancels or archives.
    SetHold: PUT "/tasks/{task}/hold" (TaskId, NewHold) -> TaskSummary, needs Work;
    /// Unblocks, reopens or restores a task. That takes a person, except for an agent's own block.
    LiftHold: DELETE "/tasks/{task}/hold" (TaskId, ()) -> TaskSummary, needs Work;
    /// Replaces the plan.
    SavePlan: PUT "/tasks/{task}/plan" (TaskId, NewPlan) -> TaskSummary, needs Work;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewTask {
    /// The text of goal.md, up to 1 MiB.
    pub spec: String,
}

/// A task as a write left it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TaskSummary {
    pub id: TaskId,
    pub title: String,
    pub stage: Stage,
    pub version: TaskVersion,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Task {
    pub id: TaskId,
    pub title: String,
    pub stage: Stage,
    pub version: TaskVersion,
    pub project: Project,
    pub author: Actor,
    pub created_at: Timestamp,
    #[serde(flatten)]
    pub details: Details,
    pub hold: Option<Hold>,
    /// The text of the binding version or, before a handoff, of the latest.
    pub spec: String,
    pub spec_version: SpecVersion,
    /// The newest version of any kind, which an edit names as `based_on`.
    pub latest_spec_version: SpecVersion,
    pub handoff: Option<Handoff>,
    pub proposal: Option<SpecText>,
    /// What `spec` binds a builder to.
    pub contract: Contract,
    pub plan: Option<Plan>,
    pub state: Option<SavedState>,
    /// The spec's and the project's, as a person has raised it.
    pub budget: Budget,
    pub effort: Effort,
    #[serde(rename = "loop")]
    pub loop_standing: LoopStanding,
    pub questions: Vec<Question>,
    pub operations: Vec<Operation>,
    /// The task of which it is a part.
    pub parent: Option<TaskId>,
    /// Its parts and dependencies.
    pub needs: Vec<Need>,
    /// With deliveries that are made beside it.
    pub overlaps: Vec<Overlap>,
    #[serde(default)]
    pub findings: Tally,
    /// The first 3 that are open.
    pub conflicts: Vec<Claim>,
    pub incidents: Vec<Incident>,
    pub gate: Gate,
    pub named_gates: Vec<NamedGate>,
    pub delivery: Option<Delivery>,
    /// Who saw the delivery's change on the target, and when.
    pub landing: Option<Stamp>,
    /// The address of its pull request.
    pub pull_request: Option<String>,
    /// Where its open pull request is, if that is a revision which the task has never delivered. It cannot be merged.
    pub pull_request_head: Option<Revision>,
    /// The address of the issue that it was started from.
    pub issue: Option<String>,
    pub confirmation: Option<Confirmation>,
    /// The latest merge of the delivered revision with the tip.
    pub combination: Option<Combination>,
    /// The latest few, oldest first.
    #[serde(default)]
    pub probes: Vec<Probe>,
    /// What it has for a runner to do.
    pub job: Option<OpenJob>,
    /// When a runner last asked for the project's work, to the minute.
    pub runner_seen_at: Option<Timestamp>,
    /// Where the target is, if that is past the delivery's base.
    pub moved_tip: Option<Revision>,
    /// The check that decides each runnable criterion, where there is one.
    pub checks: Vec<Check>,
    /// The latest run, if it had uncommitted changes.
    pub draft_checks: Vec<Check>,
    pub running: Vec<RunningCheck>,
    /// For each criterion that ever failed, how often.
    pub failures: Vec<Failures>,
    /// The manual checks that are signed for this revision.
    pub signatures: Vec<Signature>,
    pub attachments: Vec<Attachment>,
    pub flags: Vec<Flag>,
    pub risks: Vec<Risk>,
    /// All that it has ever had.
    pub waivers: Vec<Waiver>,
    pub waivers_in_force: Vec<WaiverId>,
    /// Each person's latest at each gate.
    pub approvals: Vec<StandingApproval>,
    pub change_requests: Vec<ChangeRequest>,
    /// The line comments that are not resolved.
    pub open_threads: Vec<Thread>,
    /// The latest 20 comments on the task as a whole, oldest first.
    pub comments: Vec<Comment>,
    pub send_backs: Vec<SendBack>,
    /// Oldest first.
    pub bundles: Vec<Seal>,
    /// Those whom the policy keeps from approving this delivery, since they had a hand in it.
    pub barred: Vec<AccountId>,
    /// What an approval given now rests on.
    pub seen: Option<Seen>,
}

impl Task {
    /// Whether the check decides a criterion, on the delivery or on its combination with the tip.
    pub fn counts(&self, check: CheckId) -> bool {
        self.checks.iter().chain(self.combination.iter().flat_map(|it| &it.checks)).any(|it| it.id == check)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Failures {
    pub count: u32,
    pub last: Check,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Move {
    pub to: Stage,
    /// Needed for a move back.
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Plan {
    pub version: PlanVersion,
    pub text: String,
    pub steps: u32,
    pub added: Stamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewPlan {
    /// Markdown, up to 1 MiB.
    pub text: String,
    /// The version that was edited; 0 if there was no plan. If another has been saved since, this one is refused.
    pub based_on: Option<PlanVersion>,
}

/// What is left out stays as it is.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct DetailsChange {
    /// A person's name, or empty for nobody.
    pub owner: Option<String>,
    /// An agent's name, or empty for none.
    pub agent: Option<String>,
    #[serde(default)]
    pub add_labels: Vec<Label>,
    #[serde(default)]
    pub remove_labels: Vec<Label>,
    pub priority: Option<Priority>,
    /// How long it should take to build, such as `20m` or `1h 30m`; empty for no estimate.
    pub estimate: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewHold {
    pub kind: HoldKind,
    /// Needed, except to archive.
    #[serde(default)]
    pub reason: String,
}
