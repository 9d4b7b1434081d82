//! Findings on a task: tracing their references, and conflicts at the gate.

use proofboard_api::{
    Paging, Problem, ProblemCode,
    bundles::{BundleQuery, DownloadBundle, ShowSummary},
    findings::{
        AddFindings, AddedFindings, ListClaims, NewFinding, NewFindings, NewSettlement, Reading, Readings,
        SettleConflict,
    },
    tasks::TaskSummary,
};
use proofboard_domain::{
    findings::{Stance, Status},
    gates::Code,
    ids::FindingId,
    policy::{Policy, Preset},
    queue::WaitKind,
    stage::Stage,
};

use crate::support::{Team, TestTask, Work, revision};

fn finding(worker: &str, stance: Stance, evidence: &[&str]) -> NewFinding {
    let evidence = evidence.iter().map(ToString::to_string).collect();
    NewFinding {
        worker: Some(worker.to_owned()),
        key: None,
        claim: "TEN is taken <b>twice</b>".to_owned(),
        stance,
        evidence,
    }
}

impl TestTask<'_> {
    pub async fn find(&self, worker: &str, stance: Stance, evidence: &[&str]) -> AddedFindings {
        let new = NewFindings { findings: vec![finding(worker, stance, evidence)], ..NewFindings::default() };
        self.team.agent.call(AddFindings, self.id.clone(), new).await.unwrap()
    }

    async fn claim(&self) -> Status {
        self.team.agent.call(ListClaims, self.id.clone(), Paging::default()).await.unwrap().claims[0].status
    }

    async fn settle(&self, seen: i64, stance: Stance) -> Result<TaskSummary, Problem> {
        let new = NewSettlement { seen: FindingId(seen), stance, reason: "I ran it".to_owned() };
        self.team.reviewer.call(SettleConflict, self.id.clone(), new).await
    }
}

#[tokio::test]
async fn a_reference_is_traced_to_a_check_a_file_or_a_line_of_the_revision() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    task.attach("old.txt", "for the first revision").await;
    task.prove(&Work::adding('b', "HALF")).await;
    task.attach("shot.txt", "for this one").await;
    let references = ["check:4", "criterion 2", "shot.txt", "codes", "codes:2", "lib/a.sh:7"];
    let dead_ends = ["check:1", "check:99", "criterion:9", "old.txt", "codes:3", "codes:2-1", "lib/b.sh", "trust me"];
    let found = vec![Reading { reference: "lib/a.sh:7".to_owned(), quote: Some("exit".to_owned()) }];
    let new = |head| NewFindings {
        findings: vec![finding("a", Stance::Supports, &references), finding("b", Stance::Refutes, &dead_ends)],
        readings: Some(Readings { revision: revision(head), found: found.clone() }),
        ..NewFindings::default()
    };

    let added = team.agent.call(AddFindings, task.id.clone(), new('b')).await.unwrap();

    let told: Vec<String> = added.findings[0].evidence.iter().map(|it| it.told().replace("bbbbbbb", "b")).collect();
    assert_eq!(
        told,
        [
            "check 4 on b: pass",
            "check 5 on b: pass",
            "an attached file",
            "in the diff of b",
            "in the diff of b",
            "as its sender read it in b"
        ]
    );
    assert!(!added.findings[1].counts(), "{:#?}", added.findings[1]);
    assert_eq!((task.claim().await, task.stage().await), (Status::Unsupported, Stage::Review));
    assert_eq!(team.agent.call(AddFindings, task.id.clone(), new('a')).await.unwrap_err().code, ProblemCode::Conflict);
}

#[tokio::test]
async fn each_worker_has_one_vote_and_the_project_sets_the_quorum() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    task.find("a", Stance::Supports, &["codes:2"]).await;
    assert_eq!(task.find("a", Stance::Supports, &["codes:2"]).await.added, 0);
    task.find("A ", Stance::Supports, &["check:1"]).await;
    assert_eq!(task.claim().await, Status::Unsupported);

    task.find("b", Stance::Supports, &["codes"]).await;
    assert_eq!(task.claim().await, Status::Confirmed);
    team.adopt(Policy { quorum: 3, ..Preset::Solo.into() }).await.unwrap();

    assert_eq!(task.claim().await, Status::Unsupported);
}

#[tokio::test]
async fn a_conflict_holds_the_gate_through_a_new_delivery_until_a_person_settles_it() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    for worker in ["a", "b", "c"] {
        task.find(worker, Stance::Refutes, &["check:1"]).await;
    }
    task.find("d", Stance::Supports, &["codes:2"]).await;
    task.prove(&Work::adding('b', "HALF")).await;
    assert_eq!((task.stage().await, task.unmet().await), (Stage::Verify, vec![Code::Conflicts]));
    assert_eq!(team.reviewer.queue().await, [(1, WaitKind::Conflict)]);

    assert_eq!(task.settle(3, Stance::Refutes).await.unwrap_err().code, ProblemCode::Conflict);
    assert_eq!(task.settle(4, Stance::Refutes).await.unwrap().stage, Stage::Review);
    task.find("e", Stance::Refutes, &["codes"]).await;
    assert_eq!(task.stage().await, Stage::Review);
    task.find("f", Stance::Supports, &["codes"]).await;

    assert_eq!(task.unmet().await, [Code::Conflicts]);
}

#[tokio::test]
async fn the_result_goes_into_the_bundle_and_its_summary() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    task.find("a", Stance::Refutes, &["check:1"]).await;
    task.find("b", Stance::Supports, &["codes:2"]).await;
    task.settle(2, Stance::Refutes).await.unwrap();
    task.approve(&team.reviewer).await.unwrap();

    let url = proofboard_api::Request::new::<DownloadBundle>(&task.id, &BundleQuery { number: None }).url;
    let mut bundle = zip::ZipArchive::new(std::io::Cursor::new(team.agent.get(&url).await.bytes)).unwrap();
    let mut read = |name| std::io::read_to_string(bundle.by_name(name).unwrap()).unwrap();

    let record: serde_json::Value = serde_json::from_str(&read("record.json")).unwrap();
    assert_eq!(record["findings"]["claims"][0]["settlement"]["reason"], "I ran it");
    assert!(read("index.html").contains("TEN is taken &lt;b&gt;twice"));
    assert!(team.agent.call(ShowSummary, task.id.clone(), ()).await.unwrap().markdown.contains("Settled as refuted"));
}

#[tokio::test]
async fn a_worker_changes_its_vote_once_the_work_has_changed_and_nobody_else_can_do_that_for_it() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    task.find("a", Stance::Supports, &["codes:2"]).await;
    task.find("b", Stance::Supports, &["codes:2"]).await;
    task.prove(&Work::adding('b', "HALF")).await;
    task.find("a", Stance::Refutes, &["codes:2"]).await;

    let new = NewFindings { findings: vec![finding("b", Stance::Refutes, &["codes"])], ..NewFindings::default() };
    team.reviewer.call(AddFindings, task.id.clone(), new).await.unwrap();
    assert_eq!(task.claim().await, Status::Conflict);
    task.find("b", Stance::Refutes, &["codes:2"]).await;

    assert_eq!((task.claim().await, task.stage().await), (Status::Refuted, Stage::Review));
}

#[tokio::test]
async fn where_an_approver_must_be_independent_so_must_whoever_settles() {
    let team = Team::with(Preset::Team).await;
    let task = team.task_in_review().await;
    task.find("a", Stance::Supports, &["codes:2"]).await;
    task.find("b", Stance::Refutes, &["codes:2"]).await;

    let new = NewSettlement { seen: FindingId(2), stance: Stance::Refutes, reason: "My agent is right".to_owned() };

    assert_eq!(team.admin.call(SettleConflict, task.id.clone(), new).await.unwrap_err().code, ProblemCode::Forbidden);
    assert_eq!((team.admin.queue().await, team.reviewer.queue().await), (vec![], vec![(1, WaitKind::Conflict)]));
}
