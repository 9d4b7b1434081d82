//! What a journal entry says. These are stored, so a variant or field is only ever added.

use proofboard_domain::{
    accounts::{Actor, Role},
    budgets::Budget,
    checks::Verdict,
    comments::Place,
    details::Details,
    facts::{HoldKind, Merge, OperationStep, ProbeState, QuestionKind, RiskKind, Seen},
    findings::{Stance, WorkerNews},
    flags::{FlagCode, Sign},
    gates::Gate,
    ids::{
        AccountId, AccountName, AttachmentId, BundleNumber, CheckId, Digest, InvitationId, PlanVersion, Revision,
        RiskId, SpecVersion, TaskId, ThreadId, TokenId,
    },
    lessons::{IncidentKind, Lesson},
    links::{LinkKind, Progress},
    lint::Settings,
    loops::Ending,
    notes::NoteKind,
    policy::Policy,
    stage::Stage,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Event {
    TaskAdded,
    DetailsChanged {
        before: Details,
        after: Details,
    },
    /// Its card was moved within its column.
    Placed,
    Held {
        hold: HoldKind,
        reason: String,
    },
    HoldLifted {
        hold: HoldKind,
    },
    SpecSaved {
        spec_version: SpecVersion,
    },
    SpecProposed {
        spec_version: SpecVersion,
    },
    HandedOff {
        spec_version: SpecVersion,
    },
    ProposalAccepted {
        spec_version: SpecVersion,
    },
    ProposalRejected {
        spec_version: SpecVersion,
        reason: String,
    },
    PlanSaved {
        plan_version: PlanVersion,
        steps: u32,
    },
    StateSaved,
    Noted {
        note_kind: NoteKind,
    },
    Imported {
        origin: String,
    },
    Started,
    Stopped,
    Claimed,
    BudgetRaised {
        budget: Budget,
    },
    LoopBegan {
        agent: String,
    },
    /// A loop that was lost has been heard of again.
    LoopFound,
    LoopEnded {
        ending: Ending,
    },
    /// With no cycle, it was the measuring with which a loop begins, or a turn that was cut short.
    Measured {
        cycle: Option<u64>,
        passing: usize,
        criteria: usize,
    },
    AgentLogAdded {
        name: String,
        stage: Stage,
    },
    Asked {
        question_kind: QuestionKind,
        text: String,
    },
    Answered {
        text: String,
    },
    Operated {
        key: String,
        step: OperationStep,
    },
    Linked {
        link: LinkKind,
        other: TaskId,
    },
    Unlinked {
        link: LinkKind,
        other: TaskId,
        reason: String,
    },
    /// With no parent, it is no longer a part.
    ParentChanged {
        parent: Option<TaskId>,
    },
    /// A part or a dependency is Done or cancelled, or is so no longer.
    LinkMoved {
        other: TaskId,
        progress: Progress,
    },
    /// A Done dependency has landed, or its landing was withdrawn.
    LinkLanded {
        other: TaskId,
        landed: bool,
    },
    /// The delivered revision's change is on the target.
    Landed {
        head: Revision,
    },
    LandingWithdrawn {
        head: Revision,
        reason: String,
    },
    /// With no address, the link was removed.
    PullRequestLinked {
        url: Option<String>,
    },
    /// To a head that the task has never delivered. With none, it has left that head, or was closed.
    PullRequestMoved {
        head: Option<Revision>,
    },
    /// The delivered revision was found to hold these parts, of those that are Done.
    Included {
        parts: Vec<TaskId>,
    },
    FindingsAdded {
        findings: usize,
        workers: Vec<String>,
    },
    WorkerNoted {
        news: WorkerNews,
    },
    ConflictSettled {
        claim: String,
        stance: Stance,
        reason: String,
    },
    Learnt {
        incident: IncidentKind,
        lesson: Lesson,
    },
    Delivered {
        head: Revision,
        base: Revision,
        files: u32,
    },
    Probed {
        spec_version: SpecVersion,
        outcome: ProbeState,
    },
    JobRequested {
        purpose: String,
    },
    JobTaken {
        purpose: String,
    },
    JobLeft {
        trouble: Option<String>,
    },
    Confirmed {
        head: Revision,
        difference: Option<String>,
    },
    Combined {
        head: Revision,
        tip: Revision,
        merge: Merge,
    },
    CheckStarted {
        criterion: u32,
        head: Revision,
    },
    Checked {
        check: CheckId,
        criterion: u32,
        head: Revision,
        verdict: Verdict,
        reason: String,
        draft: bool,
    },
    Attached {
        attachment: AttachmentId,
        name: String,
    },
    FlagRaised {
        sign: Sign,
    },
    FlagAccepted {
        code: FlagCode,
        reason: String,
    },
    Signed {
        criterion: u32,
        revision: Revision,
    },
    Approved {
        seen: Seen,
        comment: String,
    },
    ApprovalWithdrawn {
        seen: Seen,
        reason: String,
    },
    Waived {
        unmet: String,
        revision: Option<Revision>,
        reason: String,
    },
    RiskAdded {
        risk: RiskId,
        risk_kind: RiskKind,
        text: String,
    },
    RiskClosed {
        risk: RiskId,
        reason: String,
    },
    /// With no thread, on the task as a whole.
    Commented {
        thread: Option<ThreadId>,
        place: Option<Place>,
        text: String,
    },
    ThreadResolved {
        thread: ThreadId,
        place: Place,
        resolved: bool,
    },
    ChangesRequested {
        revision: Revision,
        comment: String,
    },
    ChangeRequestClosed {
        author: Actor,
        reason: String,
    },
    /// A checkpoint: the gate that opened, with the facts that met each requirement.
    Advanced {
        gate: Gate,
    },
    /// Back from Review to Verify, with the gate that no longer holds.
    Lapsed {
        gate: Gate,
    },
    SentBack {
        from: Stage,
        to: Stage,
        reason: String,
    },
    /// `record` is the hash of the bundle's record. An erasure seals the bundle again, under the same number.
    Sealed {
        bundle: BundleNumber,
        record: Digest,
    },
    /// `what` is `the log of check 4`, `the file a.png` or `a text in 3 places`.
    Erased {
        what: String,
        reason: String,
    },
    /// A change of the project's settings changed what the task needs.
    SettingsApplied,
    /// By `admin check --mend`.
    CardMended,
    ProjectChanged {
        name: String,
        target: String,
        private: bool,
        policy: Policy,
    },
    MemberChanged {
        name: AccountName,
        role: Option<Role>,
    },
    /// Who can see which project has changed.
    AccessChanged,
    ProjectAdded {
        policy: Policy,
    },
    SpecSettingsSaved {
        lint: Settings,
    },
    TipSet {
        tip: Revision,
    },
    /// With no repository, it was disconnected.
    GitHostSet {
        repository: Option<String>,
    },
    /// `host` is that of its URL, the rest of which may be a secret.
    WebhookAdded {
        host: String,
    },
    WebhookRemoved {
        host: String,
    },
    AccountAdded {
        account: AccountId,
        name: AccountName,
        role: Role,
        owner: Option<AccountId>,
    },
    AccountChanged {
        account: AccountId,
        name: AccountName,
        role: Role,
        owner: Option<AccountId>,
        active: bool,
    },
    PasswordChanged {
        name: AccountName,
    },
    SessionsEnded {
        name: AccountName,
    },
    /// With `resets`, it is a link that sets that person's password.
    InvitationAdded {
        invitation: InvitationId,
        role: Role,
        resets: Option<AccountName>,
    },
    InvitationRevoked {
        invitation: InvitationId,
    },
    TokenAdded {
        token: TokenId,
        account: AccountId,
        name: AccountName,
        can_approve: bool,
    },
    TokenRevoked {
        token: TokenId,
    },
}
