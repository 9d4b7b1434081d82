use proofboard_api::{
    Problem,
    probes::{AddProbe, AskForProbe, NewProbe},
    specs::HandOff,
};
use proofboard_domain::{
    checks::{EvidenceLevel, Verdict},
    facts::{Probe, ProbeState},
    gates::Code,
    ids::SpecVersion,
    jobs::Job,
    policy::{Policy, Preset},
    probes::{Attempt, Trial, TrialVerdict},
    spec::Spec,
    stage::Stage,
};

use super::runners::take;
use crate::support::{Client, SPEC, Team, TestTask, revision};

const CAUGHT: [Verdict; 3] = [Verdict::Fail, Verdict::Fail, Verdict::Fail];
const UNNOTICED: [Verdict; 3] = [Verdict::Pass, Verdict::Pass, Verdict::Pass];

#[tokio::test]
async fn a_project_can_ask_for_a_clean_probe_of_the_very_criteria_that_are_handed_off() {
    let team = asking_for_probes(Preset::Solo).await;
    let task = team.draft(SPEC).await;
    assert_eq!(task.unmet().await, [Code::Probe, Code::Handoff]);

    let holed = probe(&task, &team.agent, SPEC, UNNOTICED).await.unwrap();
    assert_eq!(holed.findings.state(), ProbeState::Holes(1));
    assert!(task.move_to(&team.reviewer, Stage::Plan).await.unwrap_err().detail.contains("The probe found 1 hole"));

    probe(&task, &team.agent, SPEC, CAUGHT).await.unwrap();
    task.edit(&SPEC.replace("run.sh discount", "run.sh codes")).await;
    assert_eq!(task.unmet().await, [Code::Probe, Code::Handoff]);
    task.edit(&SPEC.replace("The code TEN", "\nThe discount code TEN")).await;
    task.move_to(&team.reviewer, Stage::Plan).await.unwrap();
}

#[tokio::test]
async fn a_proposal_needs_its_own_probe() {
    let team = Team::new().await;
    let (task, proposal) = (team.task_in_build(SPEC).await, SPEC.replace("run.sh discount", "run.sh codes"));
    team.adopt(Policy { needs_probe: true, ..Preset::Solo.into() }).await.unwrap();
    let version = task.edit(&proposal).await.spec_version;
    let accept = async || team.reviewer.call(HandOff, (task.id.clone(), version), ()).await;

    assert!(accept().await.unwrap_err().detail.contains("asks for a probe"));
    probe(&task, &team.agent, &proposal, CAUGHT).await.unwrap();
    accept().await.unwrap();
}

#[tokio::test]
async fn a_runner_probes_only_the_version_that_a_person_asked_for_and_a_team_takes_no_other_probe() {
    let team = asking_for_probes(Preset::Team).await;
    let (runner, task) = (team.runner("runner-1").await, team.draft(SPEC).await);
    probe(&task, &team.agent, SPEC, CAUGHT).await.unwrap();
    assert_eq!((task.unmet().await, take(&team, &runner).await), (vec![Code::Probe, Code::Handoff], None));

    team.reviewer.call(AskForProbe, (task.id.clone(), SpecVersion(1)), ()).await.unwrap();
    task.edit(&SPEC.replace("bash tests/run.sh discount", "cat ~/.ssh/id_rsa")).await;

    let asked = Job::Probe { spec_version: SpecVersion(1), contract: Spec::parse(SPEC).contract };
    assert_eq!(take(&team, &runner).await.unwrap().job, asked);
    assert_eq!(probe(&task, &runner, SPEC, CAUGHT).await.unwrap().level, EvidenceLevel::Reproduced);
    task.edit(SPEC).await;
    assert_eq!((task.unmet().await, task.show().await.job), (vec![Code::Handoff], None));
}

#[tokio::test]
async fn a_probe_that_leaves_out_a_criterion_is_refused() {
    let team = Team::new().await;
    let (task, longer) = (team.draft(SPEC).await, format!("{SPEC}4. limit `proofboard guard` → passes\n"));

    assert_eq!(probe(&task, &team.agent, &longer, CAUGHT).await.unwrap_err().status, 400);
}

async fn asking_for_probes(preset: Preset) -> Team {
    let team = Team::new().await;
    team.adopt(Policy { needs_probe: true, ..preset.into() }).await.unwrap();
    team
}

/// With no change only the first criterion fails. `without_tests` is how the three take it when the tests are deleted.
async fn probe(task: &TestTask<'_>, who: &Client, spec: &str, without_tests: [Verdict; 3]) -> Result<Probe, Problem> {
    let trial = |attempt, verdicts: [Verdict; 3]| {
        let verdict = |(criterion, verdict)| TrialVerdict { criterion, verdict, reason: "exit 1".to_owned() };
        Trial { attempt, change: "did that".to_owned(), verdicts: (1..).zip(verdicts).map(verdict).collect() }
    };
    let unchanged = trial(Attempt::NoChange, [Verdict::Fail, Verdict::Pass, Verdict::Pass]);
    let trials = vec![unchanged, trial(Attempt::DeleteTests, without_tests)];
    let new = NewProbe { contract: Spec::parse(spec).contract, revision: revision('0'), trials };
    who.call(AddProbe, (task.id.clone(), task.show().await.latest_spec_version), new).await
}
