//! Incidents, and the changes that their lessons make.

use proofboard_api::{
    Problem, ProblemCode,
    erasures::{Erase, ErasureTarget, NewErasure},
    lessons::{AddLesson, NewLesson},
    notes::ShowBrief,
    questions::{AnswerQuestion, Ask, NewAnswer, NewQuestion},
    specs::ShowSpecSettings,
    tasks::{NewHold, SetHold, ShowTask},
};
use proofboard_domain::{
    facts::{HoldKind, QuestionKind},
    gates::Code,
    ids::{IncidentId, TaskId},
    lessons::{Cause, Incident, IncidentKind, Remedy},
    stage::Stage,
};

use crate::support::{Client, SPEC, Team, TestTask, Work};

impl TestTask<'_> {
    pub async fn learn(&self, who: &Client, cause: Cause, remedy: Option<Remedy>) -> Result<Incident, Problem> {
        who.call(AddLesson, (self.id.clone(), IncidentId(1)), NewLesson { cause, remedy }).await
    }
}

async fn rejected(team: &Team) -> TestTask<'_> {
    let task = team.task_in_review().await;
    task.request_changes(&team.reviewer).await;
    task
}

async fn brief(team: &Team, id: &TaskId) -> String {
    team.agent.call(ShowBrief, id.clone(), ()).await.unwrap().to_string()
}

#[tokio::test]
async fn rejections_questions_and_cancellations_are_incidents_each_with_its_own_causes() {
    let team = Team::new().await;
    let task = rejected(&team).await;
    task.send_back(&team.agent, Stage::Verify).await.unwrap();
    task.prove(&Work::adding('b', "HALF")).await;
    task.send_back(&team.reviewer, Stage::Plan).await.unwrap();
    let question = NewQuestion { kind: QuestionKind::Cost, text: "May I spend $5?".to_owned() };
    let asked = team.agent.call(Ask, task.id.clone(), question).await.unwrap().id;
    team.admin
        .call(AnswerQuestion, (task.id.clone(), asked), NewAnswer { text: "Up to $10.".to_owned() })
        .await
        .unwrap();
    team.admin
        .call(SetHold, task.id.clone(), NewHold { kind: HoldKind::Cancelled, reason: "No".to_owned() })
        .await
        .unwrap();

    let incidents = task.show().await.incidents;

    assert_eq!(
        incidents.iter().map(|it| (it.kind, it.likely, it.answer.as_deref())).collect::<Vec<_>>(),
        [
            (IncidentKind::Rejected, Cause::MissingChecker, None),
            (IncidentKind::Rejected, Cause::SpecGap, None),
            (IncidentKind::Question, Cause::WhatWouldYouDo, Some("Up to $10.")),
            (IncidentKind::Cancelled, Cause::SpecGap, None),
        ]
    );
    assert!(
        task.learn(&team.admin, Cause::WhatIsTrue, None)
            .await
            .unwrap_err()
            .detail
            .contains("spec-gap, missing-checker or")
    );
    assert_eq!(task.learn(&team.admin, Cause::ModelLimit, None).await.unwrap().cause(), Some(Cause::ModelLimit));
}

#[tokio::test]
async fn a_lesson_becomes_a_criterion_that_binds_at_once_and_only_once() {
    let team = Team::new().await;
    let task = rejected(&team).await;
    let remedy = |text: &str| Some(Remedy::Criterion { text: text.to_owned() });

    let refusal = task.learn(&team.reviewer, Cause::MissingChecker, remedy("`true` → passes")).await.unwrap_err();
    assert!(refusal.detail.contains("cannot fail") && task.show().await.incidents[0].lessons.is_empty());
    for _ in 0..2 {
        task.learn(&team.reviewer, Cause::MissingChecker, remedy("`bash tests/run.sh tax` → 0 failures"))
            .await
            .unwrap();
    }

    let now = task.show().await;
    assert_eq!((now.stage, now.spec_version.0, task.unmet().await), (Stage::Verify, 2, vec![Code::Criteria]));
    assert_eq!(now.spec, format!("{SPEC}4. `bash tests/run.sh tax` → 0 failures\n"));
    assert!(brief(&team, &task.id).await.contains("Rejected (missing checker): Again\n  Made a criterion: `bash"));
}

#[tokio::test]
async fn an_admin_turns_a_lesson_into_a_rule_a_template_line_or_a_criterion_of_every_task() {
    let team = Team::new().await;
    let (task, text) = (rejected(&team).await, || "Prices are\nin cents.".to_owned());

    let refusal = task.learn(&team.reviewer, Cause::SpecGap, Some(Remedy::Rule { text: text() })).await.unwrap_err();
    assert_eq!(refusal.code, ProblemCode::Forbidden);
    for remedy in [
        Remedy::Rule { text: text() },
        Remedy::ProjectCriterion { text: text() },
        Remedy::Template { name: "feature".into(), text: text() },
    ] {
        task.learn(&team.admin, Cause::SpecGap, Some(remedy)).await.unwrap();
    }

    let next = team.task_in_build(SPEC).await;
    assert!(brief(&team, &next.id).await.contains("## Standing rules\n\n- Prices are in cents.\n"));
    assert_eq!(next.show().await.contract.manual().count(), 1);
    let settings = team.agent.call(ShowSpecSettings, team.project.clone(), ()).await.unwrap();
    assert!(settings.templates[0].text.contains("\n- Prices are in cents.\n"));
}

#[tokio::test]
async fn a_split_adds_a_part_whose_brief_has_the_failure() {
    let team = Team::new().await;
    let task = rejected(&team).await;
    let split = Remedy::Split { text: "Refuse unknown codes. FREE is one.".to_owned() };

    let part =
        task.learn(&team.reviewer, Cause::ModelLimit, Some(split)).await.unwrap().lessons[0].part.clone().unwrap();

    let shown = team.agent.call(ShowTask, part.clone(), ()).await.unwrap();
    assert_eq!((shown.title.as_str(), shown.parent), ("Refuse unknown codes", Some(task.id.clone())));
    assert_eq!(task.unmet().await, [Code::Parts]);
    assert!(brief(&team, &part).await.contains("In SHOP-1. Rejected (model limit): Again"));
}

#[tokio::test]
async fn a_new_criterion_leaves_what_the_task_inherited_at_its_handoff() {
    let team = Team::new().await;
    let task = rejected(&team).await;
    task.learn(&team.admin, Cause::SpecGap, Some(Remedy::ProjectCriterion { text: "For later tasks".into() }))
        .await
        .unwrap();

    task.learn(&team.reviewer, Cause::SpecGap, Some(Remedy::Criterion { text: "For this one".into() })).await.unwrap();

    let contract = task.show().await.contract;
    assert_eq!(contract.manual().map(|it| (it.number, it.inherited)).collect::<Vec<_>>(), [(4, false)]);
}

#[tokio::test]
async fn erasing_a_secret_reaches_the_copies_that_a_lesson_made_or_names_them() {
    let team = Team::new().await;
    let (task, text) = (rejected(&team).await, || "Use yakpass7722".to_owned());
    for remedy in [
        Remedy::Rule { text: text() },
        Remedy::Template { name: "Feature".into(), text: text() },
        Remedy::Split { text: text() },
    ] {
        task.learn(&team.admin, Cause::SpecGap, Some(remedy)).await.unwrap();
    }

    let erasure = NewErasure { target: ErasureTarget::Text("yakpass7722".to_owned()), reason: "A leak".to_owned() };
    let erased = team.admin.call(Erase, task.id.clone(), erasure).await.unwrap();

    assert_eq!(erased.remains, ["The spec or the criteria of SHOP-2 hold it too. Erase it there."]);
    for path in ["tasks/SHOP-1", "tasks/SHOP-1/brief", "projects/SHOP/spec-settings", "journal"] {
        let answer = team.admin.get(&format!("/api/v1/{path}")).await.text();
        assert!(answer.contains("Use [erased]") && !answer.contains("yakpass"), "{path}");
    }
    assert!(team.admin.get("/api/v1/journal/chain").await.text().contains(r#""intact":true"#));
}
