//! Plays random sequences through the API, and compares the task with the model after every step.

use std::collections::BTreeMap;

use fastrand::Rng;
use futures::{StreamExt, stream};
use proofboard_api::{
    Endpoint, Request,
    checks::{AddCheck, NewCheck},
    deliveries::{Deliver, NewDelivery},
    projects::{AddProject, NewProject, NewTip, SetTip},
    reviews::{AcceptFlag, Approve, NewApproval, NewChangeRequest, RequestChanges},
    runners::{Combine, Confirm, NewCombination},
    specs::{HandOff, NewSpec, Reason, SaveSpec},
};
use proofboard_domain::{
    accounts::Role,
    checks::Exit,
    facts::{Merge, Position, Run, Seen},
    ids::{Digest, Revision, SpecVersion},
    policy::{ApprovalRule, Policy, Preset},
    stage::Stage,
};
use serde::Serialize;

use super::{
    model::{HEADS, Head, Model, Step},
    seed, size,
};
use crate::support::{Client, SPEC, Team, TestTask, Work, revision, rule};

/// So many share a database.
const BATCH: u64 = 20;

#[tokio::test(flavor = "multi_thread")]
async fn a_task_is_done_exactly_when_the_model_says_so() {
    let (total, mut done) = (size(40, 10_000), 0);
    let batches = stream::iter((0..total / BATCH).map(|batch| tokio::spawn(play_batch(seed() + batch * BATCH))));
    let mut batches = batches.buffer_unordered(3);
    for played in (BATCH..=total).step_by(BATCH as usize) {
        done += batches.next().await.unwrap().unwrap();
        if played % 500 == 0 {
            println!("{played} of {total} sequences agree with the model, and {done} of them ended in Done");
        }
    }

    assert!((total / 5..total * 4 / 5).contains(&done), "the sequences no longer try both sides");
}

async fn play_batch(first_seed: u64) -> u64 {
    let mut team = Team::new().await;
    let (runner, people) =
        (team.runner("runner-1").await, [team.reviewer.clone(), team.enrol("second", Role::Reviewer).await]);
    let mut done = 0;
    for seed in first_seed..first_seed + BATCH {
        let mut rng = Rng::with_seed(seed);
        let model = Model::new(rng.bool(), rng.usize(1..=2));
        let preset = if model.strict { Preset::Team } else { Preset::Solo };
        team.project = format!("P{}", seed - first_seed).parse().unwrap();
        let new = NewProject { key: team.project.clone(), name: None, target: None, preset, private: false };
        team.admin.call(AddProject, (), new).await.unwrap();
        let approvals = vec![ApprovalRule { count: model.needed as u32, ..rule(Stage::Done, &[]) }];
        team.adopt(Policy { approvals, ..preset.into() }).await.unwrap();

        let (task, (seen, sent, blobs)) = (team.task_in_build(SPEC).await, Default::default());
        done +=
            u64::from(Play { task, runner: &runner, people: &people, rng, model, seen, sent, blobs }.run(seed).await);
    }
    team.assert_intact().await;
    team.store.close().await;
    team.storage.discard().await;
    done
}

struct Play<'a> {
    task: TestTask<'a>,
    runner: &'a Client,
    people: &'a [Client; 2],
    rng: Rng,
    model: Model,
    seen: [Option<Seen>; 2],
    /// Each write that was taken, with its key and its answer.
    sent: Vec<(Client, Request, String)>,
    blobs: BTreeMap<String, Digest>,
}

impl Play<'_> {
    async fn run(mut self, seed: u64) -> bool {
        let (mut steps, mut after_done) = (Vec::new(), 0);
        for _ in 0..self.rng.usize(10..32) {
            let step = self.choose();
            steps.push(step);
            let was_taken = self.send(step).await;
            let wanted = (self.model.take(step), self.model.stage().to_owned());
            assert_eq!((was_taken, self.task.stage().await.slug()), wanted, "seed {seed}: {steps:?}\n{:?}", self.model);
            after_done += u8::from(self.model.done);
            if after_done > 2 {
                break;
            }
        }
        self.model.done
    }

    fn choose(&mut self) -> Step {
        let (model, rng) = (&self.model, &mut self.rng);
        let (person, any, is_open) = (rng.usize(..2), HEADS[rng.usize(..3)], model.delivered.is_some() && !model.done);
        match (rng.u8(..40), model.next_step().filter(|_| !model.done)) {
            (0..=2, _) => Step::Deliver(any),
            (3..=7, _) => Step::Check {
                head: model.delivered.filter(|_| rng.u8(..4) > 0).unwrap_or(any),
                spec: if rng.u8(..5) > 0 { model.spec } else { 1 },
                criterion: rng.u32(1..=3),
                by_runner: rng.bool(),
                passes: rng.bool(),
            },
            (8, _) if !model.done => Step::Propose,
            (9..=11, _) if !model.done && model.latest_spec > model.spec => Step::AcceptProposal,
            (12..=14, _) if model.tip != Some('3') => Step::MoveTip,
            (15, _) if model.delivered.is_some() => Step::Look(person),
            (16..=17, _) if model.has_looked(person) => Step::Approve(person),
            (18, _) if is_open => Step::RequestChanges(person),
            (19..=20, _) | (_, None) => Step::Retry,
            (_, Some(Step::Combine { .. })) => Step::Combine { passes: rng.bool() },
            (_, Some(helpful)) => helpful,
        }
    }

    /// Returns whether the server took it.
    async fn send(&mut self, step: Step) -> bool {
        let (team, id, people) = (self.task.team, self.task.id.clone(), self.people);
        let (delivered, latest) = (self.model.delivered.unwrap_or(HEADS[0]), self.model.latest_spec);
        match step {
            Step::Deliver(head) => {
                let offer = self.offer(head).await;
                self.write(&team.agent, Deliver, id, offer).await
            }
            Step::Confirm => {
                let offer = self.offer(delivered).await;
                self.write(self.runner, Confirm, id, offer).await
            }
            Step::Check { head: (head, base, _), spec, criterion, by_runner, passes } => {
                let who = if by_runner { self.runner } else { &team.agent };
                self.check(who, [revision(head), revision(base)], spec, criterion, passes).await
            }
            Step::Propose => {
                let spec = SPEC.replace("10%", &format!("{}%", 10 + latest));
                self.write(&team.agent, SaveSpec, id, NewSpec { spec, based_on: None }).await
            }
            Step::AcceptProposal => self.write(&people[0], HandOff, (id, SpecVersion(latest)), ()).await,
            Step::MoveTip => {
                let tip = NewTip { tip: revision(self.model.next_tip()), replaces: self.model.tip.map(revision) };
                self.write(self.runner, SetTip, id.project, tip).await
            }
            Step::Look(person) => {
                self.seen[person] = self.task.show().await.seen;
                true
            }
            Step::Approve(person) => {
                let Some(seen) = self.seen[person].clone() else { return false };
                self.write(&people[person], Approve, id, NewApproval { seen, comment: String::new() }).await
            }
            Step::RequestChanges(person) => {
                let request = NewChangeRequest { revision: revision(delivered.0), comment: "Again".to_owned() };
                self.write(&people[person], RequestChanges, id, request).await
            }
            Step::AcceptFlags => {
                let mut all = true;
                for flag in self.task.show().await.flags.into_iter().filter(|flag| flag.accepted.is_none()) {
                    all &= self
                        .write(&people[0], AcceptFlag, (id.clone(), flag.id), Reason { reason: "Fine".to_owned() })
                        .await;
                }
                all
            }
            Step::Combine { passes } => self.combine(delivered, passes).await,
            Step::Retry => {
                let Some((who, request, first)) = self.rng.choice(&self.sent).cloned() else { return true };
                who.send(request.method, &request.url, request.json.unwrap()).await.text() == first
            }
        }
    }

    async fn combine(&mut self, delivered: Head, passes: bool) -> bool {
        let (tip, spec) = (revision(self.model.tip.unwrap()), self.model.spec);
        let merged: Revision = format!("{:f>40x}", self.sent.len()).parse().unwrap();
        let merge =
            Merge::Clean { revision: merged.clone(), base: tip.clone(), diff: self.offer(delivered).await.diff };
        let new =
            NewCombination { head: revision(delivered.0), spec_version: SpecVersion(spec), tip: tip.clone(), merge };
        let mut all = self.write(self.runner, Combine, self.task.id.clone(), new).await;
        for criterion in 1..=3 {
            all &=
                self.check(self.runner, [merged.clone(), tip.clone()], spec, criterion, passes || criterion != 2).await;
        }
        all
    }

    async fn check(
        &mut self,
        who: &Client,
        [head, base]: [Revision; 2],
        spec: i64,
        criterion: u32,
        passes: bool,
    ) -> bool {
        let output = match (passes, criterion) {
            (true, 3) => "",
            (true, _) => "ok 1 - it works\n1..1\n",
            (false, _) => "not ok 1 - it works\n1..1\n",
        };
        let (log, exit) = (self.blob(output).await, Exit::Status { code: i32::from(!passes), pipeline: Vec::new() });
        let (run, spec_version) = (Run { exit, stdout: log.clone(), log, duration_ms: 5 }, SpecVersion(spec));
        let check = NewCheck {
            criterion,
            spec_version,
            head,
            base,
            run,
            base_run: None,
            uncommitted: vec![],
            untracked: vec![],
        };
        self.write(who, AddCheck, self.task.id.clone(), check).await
    }

    async fn offer(&mut self, (head, base, line): Head) -> NewDelivery {
        let position =
            Position { head: revision(head), base: revision(base), merge_base: revision(base), tip: revision(base) };
        let diff = self.blob(&Work::adding(head, line).diff).await;
        NewDelivery { position, diff, wide_diff: None, made_at: None, parts: Vec::new() }
    }

    async fn blob(&mut self, text: &str) -> Digest {
        if !self.blobs.contains_key(text) {
            self.blobs.insert(text.to_owned(), self.task.team.agent.upload(&self.task.id, text).await);
        }
        self.blobs[text].clone()
    }

    async fn write<E: Endpoint<Input: Serialize>>(
        &mut self,
        who: &Client,
        _: E,
        path: E::Path,
        input: E::Input,
    ) -> bool {
        let who = who.with("idempotency-key", format!("{}-{}", self.task.id, self.sent.len()));
        let request = Request::new::<E>(&path, &input);
        let reply = who.send(request.method.clone(), &request.url, request.json.clone().unwrap()).await;
        assert!(!reply.status.is_server_error(), "{}", reply.text());
        self.sent.extend(reply.status.is_success().then(|| (who, request, reply.text())));
        reply.status.is_success()
    }
}
