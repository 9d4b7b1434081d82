//! One task, and the things that a team does to it.

use proofboard_api::{
    Paging, Problem,
    attachments::{Attach, NewAttachment},
    checks::{AddCheck, NewCheck},
    deliveries::{Deliver, NewDelivery},
    history::{Event, ShowHistory},
    reviews::{Approve, NewApproval, NewChangeRequest, NewSignature, RequestChanges, SignCheck},
    runners::Confirm,
    specs::{NewSpec, SaveSpec, SavedSpec},
    tasks::{Move, MoveTask, NewPlan, SavePlan, ShowTask, Task, TaskSummary},
};
use proofboard_domain::{
    checks::Exit,
    facts::{Attachment, Check, Position, Run, Standing},
    flags::FlagCode,
    gates::Code,
    ids::{Revision, TaskId},
    stage::Stage,
};

use super::{Client, Team};

pub const SPEC: &str = "# Take discount codes

## Outcome
The code TEN takes 10% off.

## Acceptance criteria
1. functionality `bash tests/run.sh discount` → 0 failures
2. regression `bash tests/run.sh` → 0 failures
3. limit `git diff --stat --diff-filter=MD -- tests/` → empty
";

/// A revision named by one hexadecimal digit.
pub fn revision(digit: char) -> Revision {
    digit.to_string().repeat(40).parse().unwrap()
}

/// What a builder has committed.
#[derive(Clone)]
pub struct Work {
    pub position: Position,
    pub diff: String,
    /// The heads of the parts that it holds.
    pub parts: Vec<Revision>,
}

impl Work {
    pub fn first() -> Self {
        Self::adding('a', "TEN")
    }

    /// The revision `head`, on top of the revision 0, which adds one line.
    pub fn adding(head: char, line: &str) -> Self {
        let base = revision('0');
        let position = Position { head: revision(head), merge_base: base.clone(), tip: base.clone(), base };
        Self {
            position,
            diff: format!("diff --git a/codes b/codes\n--- a/codes\n+++ b/codes\n@@ -1 +1,2 @@\n ONE\n+{line}\n"),
            parts: Vec::new(),
        }
    }

    /// The same change, further down in a file that has grown.
    pub fn rebased(&self, head: char, onto: char) -> Self {
        let base = revision(onto);
        let position = Position { head: revision(head), merge_base: base.clone(), tip: base.clone(), base };
        Self { position, diff: self.diff.replace("@@ -1 +1,2 @@", "@@ -8 +8,2 @@"), parts: Vec::new() }
    }
}

pub struct TestTask<'a> {
    pub team: &'a Team,
    pub id: TaskId,
}

impl TestTask<'_> {
    pub async fn show(&self) -> Task {
        self.team.agent.call(ShowTask, self.id.clone(), ()).await.unwrap()
    }

    pub async fn stage(&self) -> Stage {
        self.show().await.stage
    }

    pub async fn unmet(&self) -> Vec<Code> {
        self.show().await.gate.unmet().map(|requirement| requirement.code).collect()
    }

    pub async fn flags(&self) -> Vec<FlagCode> {
        self.show().await.flags.iter().map(|flag| flag.sign.code).collect()
    }

    pub async fn approvals(&self) -> Vec<Standing> {
        self.show().await.approvals.iter().map(|approval| approval.standing).collect()
    }

    /// Oldest first.
    pub async fn history(&self) -> Vec<Event> {
        let page = self.team.agent.call(ShowHistory, self.id.clone(), Paging::default()).await.unwrap();
        page.items.into_iter().rev().map(|entry| entry.event).collect()
    }

    pub async fn move_to(&self, who: &Client, to: Stage) -> Result<TaskSummary, Problem> {
        who.call(MoveTask, self.id.clone(), Move { to, reason: None }).await
    }

    pub async fn send_back(&self, who: &Client, to: Stage) -> Result<TaskSummary, Problem> {
        who.call(MoveTask, self.id.clone(), Move { to, reason: Some("Not like this".to_owned()) }).await
    }

    pub async fn plan(&self, text: &str) {
        self.team
            .agent
            .call(SavePlan, self.id.clone(), NewPlan { text: text.to_owned(), based_on: None })
            .await
            .unwrap();
    }

    pub async fn edit(&self, spec: &str) -> SavedSpec {
        self.team
            .agent
            .call(SaveSpec, self.id.clone(), NewSpec { spec: spec.to_owned(), based_on: None })
            .await
            .unwrap()
    }

    pub async fn deliver(&self, work: &Work) -> Result<TaskSummary, Problem> {
        self.team.agent.call(Deliver, self.id.clone(), self.offer(work).await).await
    }

    pub async fn confirm(&self, runner: &Client, work: &Work) -> Result<TaskSummary, Problem> {
        runner.call(Confirm, self.id.clone(), self.offer(work).await).await
    }

    pub async fn reproduce(&self, runner: &Client, work: &Work) {
        self.confirm(runner, work).await.unwrap();
        self.pass_all(runner, work).await;
    }

    pub async fn offer(&self, work: &Work) -> NewDelivery {
        let diff = self.team.agent.upload(&self.id, &work.diff).await;
        NewDelivery { position: work.position.clone(), diff, wide_diff: None, made_at: None, parts: work.parts.clone() }
    }

    /// What a run with this exit status and output would send.
    pub async fn run(&self, work: &Work, criterion: u32, code: i32, output: impl AsRef<[u8]>) -> NewCheck {
        let log = self.team.agent.upload(&self.id, output).await;
        let exit = Exit::Status { code, pipeline: Vec::new() };
        NewCheck {
            criterion,
            spec_version: self.show().await.spec_version,
            head: work.position.head.clone(),
            base: work.position.base.clone(),
            run: Run { exit, stdout: log.clone(), log, duration_ms: 5 },
            base_run: None,
            uncommitted: Vec::new(),
            untracked: Vec::new(),
        }
    }

    pub async fn report(&self, who: &Client, check: NewCheck) -> Check {
        who.call(AddCheck, self.id.clone(), check).await.unwrap()
    }

    pub async fn pass(&self, who: &Client, work: &Work, criterion: u32) {
        let output = if criterion == 3 { "" } else { "ok 1 - it works\n1..1\n" };
        self.report(who, self.run(work, criterion, 0, output).await).await;
    }

    pub async fn fail(&self, who: &Client, work: &Work, criterion: u32) {
        self.report(who, self.run(work, criterion, 1, "not ok 1 - it works\n1..1\n").await).await;
    }

    pub async fn pass_all(&self, who: &Client, work: &Work) {
        for criterion in 1..=3 {
            self.pass(who, work, criterion).await;
        }
    }

    pub async fn prove(&self, work: &Work) {
        self.deliver(work).await.unwrap();
        self.pass_all(&self.team.agent, work).await;
    }

    pub async fn approve(&self, who: &Client) -> Result<TaskSummary, Problem> {
        let seen = self.show().await.seen.unwrap();
        who.call(Approve, self.id.clone(), NewApproval { seen, comment: String::new() }).await
    }

    /// The manual check of a task that is held in Review.
    pub async fn sign(&self) {
        let seen = self.show().await.seen.unwrap();
        let signature =
            NewSignature { criterion: 4, spec_version: seen.spec_version, revision: seen.revision.unwrap() };
        self.team.reviewer.call(SignCheck, self.id.clone(), signature).await.unwrap();
    }

    pub async fn attach(&self, name: &str, bytes: impl AsRef<[u8]>) -> Attachment {
        self.attach_as(name, bytes, |new| new).await.unwrap()
    }

    pub async fn attach_as(
        &self,
        name: &str,
        bytes: impl AsRef<[u8]>,
        with: impl FnOnce(NewAttachment) -> NewAttachment,
    ) -> Result<Attachment, Problem> {
        let new = NewAttachment::new(name, self.team.agent.upload(&self.id, bytes).await);
        self.team.agent.call(Attach, self.id.clone(), with(new)).await
    }

    pub async fn request_changes(&self, who: &Client) {
        let request = NewChangeRequest {
            revision: self.show().await.seen.unwrap().revision.unwrap(),
            comment: "Again".to_owned(),
        };
        who.call(RequestChanges, self.id.clone(), request).await.unwrap();
    }
}
