use proofboard_api::{
    attachments::NewAttachment,
    deliveries::{Deliver, NewDelivery},
    erasures::{Erase, ErasureTarget, NewErasure},
    reviews::AcceptFlag,
    specs::{Reason, SaveSpecSettings, ShowSpecSettings},
};
use proofboard_domain::{facts::Standing, flags::FlagCode, gates::Code, stage::Stage};

use crate::support::{SPEC, Team, TestTask, Work, revision};

const SKIP: &str = "diff --git a/test_codes.py b/test_codes.py
--- a/test_codes.py
+++ b/test_codes.py
@@ -4,2 +4,3 @@
+@pytest.mark.skip
 def test_ten():
     assert discount('TEN') == 10
";

#[tokio::test]
async fn a_skipped_test_shows_its_hunk_and_holds_done_until_a_person_accepts_it() {
    let team = Team::new().await;
    let task = skipping(&team, SPEC).await;
    task.approve(&team.reviewer).await.unwrap();

    let sign = task.show().await.flags.remove(0).sign;
    assert_eq!((sign.code, sign.path.as_deref()), (FlagCode::TestSkipped, Some("test_codes.py")));
    assert!(sign.hunk.unwrap().contains("+@pytest.mark.skip"));
    assert_eq!(task.unmet().await, [Code::Flags]);
    accept(&task).await;
    assert_eq!(task.stage().await, Stage::Done);
}

#[tokio::test]
async fn an_accepted_flag_and_its_approval_outlast_a_rebase_with_the_same_diff() {
    let team = Team::new().await;
    let task = skipping(&team, &format!("{SPEC}4. manual: it reads well\n")).await;
    accept(&task).await;
    task.approve(&team.reviewer).await.unwrap();

    let moved = SKIP.replace("@@ -4,2 +4,3 @@", "@@ -8,2 +8,3 @@");
    task.prove(&Work { diff: moved, ..Work::first().rebased('b', '1') }).await;

    assert_eq!((task.unmet().await, task.approvals().await), (vec![Code::ManualChecks], vec![Standing::CarriedOver]));
}

#[tokio::test]
async fn a_wide_diff_of_another_change_is_refused() {
    let team = Team::new().await;
    let (task, harmless) = (team.task_in_build(SPEC).await, Work::first());
    let diff = team.agent.upload(&task.id, SKIP).await;

    let new = NewDelivery {
        position: harmless.position,
        diff,
        wide_diff: Some(harmless.diff),
        made_at: None,
        parts: Vec::new(),
    };

    assert!(team.agent.call(Deliver, task.id.clone(), new).await.unwrap_err().detail.contains("`wide_diff`"));
}

#[tokio::test]
async fn a_change_to_a_path_that_the_project_protects_is_flagged() {
    let team = Team::new().await;
    let mut settings = team.admin.call(ShowSpecSettings, team.project.clone(), ()).await.unwrap();
    settings.lint.inherited.protected = vec!["cod*".to_owned()];
    team.admin.call(SaveSpecSettings, team.project.clone(), settings).await.unwrap();

    assert_eq!(team.task_in_review().await.flags().await, [FlagCode::ProtectedPath]);
}

#[tokio::test]
async fn a_report_that_goes_from_ten_tests_to_three_is_flagged_and_one_that_grows_is_not() {
    let report = |tests| {
        format!("<testsuite>{}</testsuite>", (0..tests).map(|n| format!("<testcase name='t{n}'/>")).collect::<String>())
    };
    for (tests, flags) in [(3, vec![FlagCode::TestRemoved]), (12, Vec::new())] {
        let team = Team::new().await;
        let task = team.task_in_review().await;
        task.attach_as("junit.xml", report(10), |new| NewAttachment { on_base: true, ..new }).await.unwrap();

        task.attach("junit.xml", report(tests)).await;

        assert_eq!(task.flags().await, flags);
    }
}

#[tokio::test]
async fn erasing_a_diff_takes_its_hunks_out_of_the_flags() {
    let team = Team::new().await;
    let task = skipping(&team, SPEC).await;

    let erasure = NewErasure { target: ErasureTarget::Diff(revision('a')), reason: "A key".to_owned() };
    team.admin.call(Erase, task.id.clone(), erasure).await.unwrap();

    for path in ["", "/history"] {
        assert!(!team.admin.get(&format!("/api/v1/tasks/SHOP-1{path}")).await.text().contains("discount('TEN')"));
    }
}

async fn skipping<'a>(team: &'a Team, spec: &str) -> TestTask<'a> {
    let task = team.task_in_build(spec).await;
    task.prove(&Work { diff: SKIP.to_owned(), ..Work::first() }).await;
    task
}

async fn accept(task: &TestTask<'_>) {
    let (flag, reason) = (task.show().await.flags[0].id, "That code has ended".to_owned());
    task.team.reviewer.call(AcceptFlag, (task.id.clone(), flag), Reason { reason }).await.unwrap();
}
