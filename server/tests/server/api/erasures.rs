use std::{collections::BTreeSet, io::Cursor};

use proofboard_api::{
    Endpoint, Paging, Problem, ProblemCode,
    comments::{ListThreads, NewThread, StartThread},
    erasures::*,
    logs::{DownloadLog, LogId, ShowLog},
    reviews::{Approve, NewApproval},
    risks::{AddRisk, NewRisk},
};
use proofboard_domain::{
    checks::Verdict, comments::Place, diffs::Side, facts::RiskKind, findings::Stance, stage::Stage,
};
use proofboard_evidence::bundles;

use super::bundles::{export, members};
use crate::support::{SPEC, Team, TestTask, Work, revision};

const SECRET: &str = "s3cr\"et\\hunter2-é";
/// What is left of it in JSON, HTML and Markdown alike.
const CORE: &str = "hunter2";

#[tokio::test]
async fn an_erased_log_is_gone_from_the_disk_and_the_bundle_and_its_verdict_stands() {
    let team = Team::new().await;
    let (task, work) = (team.task_in_review().await, Work::first());
    let leak = format!("::group::{SECRET}\n{}ok 1\n1..1\n", "# filler\n".repeat(200_000));
    let check = task.report(&team.agent, task.run(&work, 1, 0, &leak).await).await;
    task.approve(&team.reviewer).await.unwrap();

    erase(&task, ErasureTarget::Check(check.id)).await.unwrap();

    let path = (task.id.clone(), LogId::Check(check.id));
    assert!(team.reviewer.call(ShowLog, path.clone(), ()).await.unwrap_err().detail.starts_with("lead erased this"));
    assert_eq!(team.reviewer.get(&DownloadLog::url(&path)).await.problem().code, ProblemCode::Erased);
    assert_eq!((task.stage().await, task.show().await.checks[0].judgement.verdict), (Stage::Done, Verdict::Pass));
    assert_is_nowhere(&task).await;

    let other = team.task_in_build(SPEC).await;
    let own = other.report(&team.agent, other.run(&work, 1, 0, &leak).await).await;
    assert!(team.reviewer.call(ShowLog, (other.id.clone(), LogId::Check(own.id)), ()).await.is_ok());
    assert_eq!(team.reviewer.get(&DownloadLog::url(&path)).await.problem().code, ProblemCode::Erased);
}

#[tokio::test]
async fn an_erased_text_is_cut_out_of_all_that_the_task_holds() {
    let team = Team::new().await;
    let spec = SPEC
        .replace("Take discount", &format!("Take `{SECRET}`"))
        .replace("run.sh discount", &format!("run.sh '{SECRET}'"));
    let (task, agent) = (team.task_in_build(&spec).await, team.agent.with("idempotency-key", "once"));
    let place = Place { revision: revision('a'), path: "codes".to_owned(), side: Side::New, line: 2 };
    task.plan(&format!("1. Use {SECRET}")).await;
    task.prove(&Work::first()).await;
    task.attach(SECRET, "words").await;
    agent.call(AddRisk, task.id.clone(), NewRisk { kind: RiskKind::Risk, text: SECRET.to_owned() }).await.unwrap();
    team.agent.call(StartThread, task.id.clone(), NewThread { place, text: SECRET.to_owned() }).await.unwrap();
    let approval = NewApproval { seen: task.show().await.seen.unwrap(), comment: SECRET.to_owned() };
    team.reviewer.call(Approve, task.id.clone(), approval).await.unwrap();

    erase(&task, ErasureTarget::Text(SECRET.to_owned())).await.unwrap();

    assert_eq!((task.stage().await, task.show().await.plan.unwrap().text), (Stage::Done, "1. Use [erased]".to_owned()));
    assert!(!format!("{:?} {:?}", task.show().await, task.history().await).contains(CORE));
    assert_is_nowhere(&task).await;
}

#[tokio::test]
async fn an_erased_diff_takes_the_lines_that_were_quoted_from_it() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    task.prove(&Work::adding('a', SECRET)).await;
    let place = Place { revision: revision('a'), path: "codes".to_owned(), side: Side::New, line: 2 };
    team.agent.call(StartThread, task.id.clone(), NewThread { place, text: "A key?".to_owned() }).await.unwrap();
    task.find("reads-it", Stance::Supports, &["codes:2"]).await;
    task.prove(&Work::adding('b', "TEN")).await;
    let place = Place { revision: revision('b'), path: "codes".to_owned(), side: Side::New, line: 2 };
    team.agent.call(StartThread, task.id.clone(), NewThread { place, text: "Better.".to_owned() }).await.unwrap();
    task.approve(&team.reviewer).await.unwrap();

    erase(&task, ErasureTarget::Diff(revision('a'))).await.unwrap();

    assert_is_nowhere(&task).await;
    let threads = team.reviewer.call(ListThreads, task.id.clone(), Paging::default()).await.unwrap().items;
    let quotes: BTreeSet<_> = threads.iter().map(|it| it.thread.quote.as_str()).collect();
    assert_eq!(quotes, ["TEN", "[erased]"].into());
}

#[tokio::test]
async fn what_is_no_secret_is_not_erased() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    let (before, empty_log) = (task.show().await, task.show().await.checks[2].id);
    let cause = async |target| erase(&task, target).await.unwrap_err().detail;

    assert!(cause(ErasureTarget::Text("TEN".to_owned())).await.contains("at least 8 characters"));
    assert!(cause(ErasureTarget::Text(SECRET.to_owned())).await.starts_with("No text of SHOP-1 holds that"));
    assert!(cause(ErasureTarget::Text("functionality".to_owned())).await.contains("part of the task's own record"));
    assert!(cause(ErasureTarget::Check(empty_log)).await.contains("is empty"));
    assert_eq!(task.show().await, before);
}

async fn erase(task: &TestTask<'_>, target: ErasureTarget) -> Result<Erased, Problem> {
    task.team.admin.call(Erase, task.id.clone(), NewErasure { target, reason: "A key leaked".to_owned() }).await
}

/// Neither the data folder nor the bundle has the secret, and the bundle is intact and says that something is gone.
async fn assert_is_nowhere(task: &TestTask<'_>) {
    for file in task.team.storage.files() {
        assert!(!String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains(CORE), "{file:?}");
    }
    let zip = export(task, None).await;
    assert!(bundles::check(Cursor::new(&zip), None).unwrap().intact);
    assert!(members(&zip).iter().all(|(name, text)| !name.contains(CORE) && !text.contains(CORE)));
    assert!(members(&zip).iter().any(|(name, text)| name == "index.html" && text.contains("A key leaked")));
}
