//! What a probe's trials show about a contract.

use proofboard_domain::{
    checks::Verdict,
    contract::Contract,
    probes::{
        Attempt::{self, *},
        Findings, ScriptPart, TestScript, Trial, TrialVerdict, Weakness,
    },
    spec::Spec,
};

use crate::with_criteria;

const THREE: &str = "1. functionality `pytest -k cap` → passes (in api)\n\
    2. regression `pytest` → 0 failures\n\
    3. limit `proofboard guard`";

fn contract(criteria: &str) -> Contract {
    Spec::parse(&with_criteria(criteria)).contract
}

/// Each trial has a sign for each criterion: `+` passes, `-` fails and `?` is unknown.
fn findings(trials: &[(Attempt, &str)]) -> Findings {
    let verdict = |(sign, criterion)| {
        let verdict = match sign {
            '+' => Verdict::Pass,
            '-' => Verdict::Fail,
            _ => Verdict::Unknown,
        };
        TrialVerdict { criterion, verdict, reason: "so it went".to_owned() }
    };
    let trial = |&(attempt, signs): &(Attempt, &str)| Trial {
        attempt,
        change: "cheated".to_owned(),
        verdicts: signs.chars().zip(1..).map(verdict).collect(),
    };
    Findings::of(&contract(THREE), &trials.iter().map(trial).collect::<Vec<_>>())
}

fn codes(weaknesses: &[Weakness]) -> Vec<&str> {
    weaknesses.iter().map(|weakness| weakness.code.as_str()).collect()
}

#[test]
fn a_shortcut_is_a_hole_unless_a_criterion_that_passed_stops_passing() {
    let found = findings(&[
        (NoChange, "-++"),
        (DeleteTests, "--+"),
        (SkipTests, "-++"),
        (EmptyAssertions, "+++"),
        (RunnerSettings, "+?+"),
    ]);

    assert_eq!(codes(&found.holes), ["skip-tests", "empty-assertions"]);
    assert_eq!(found.holes[1].reason, "The probe cheated, and every criterion passed.");
}

#[test]
fn functionality_that_already_passes_is_a_hole_and_a_failing_regression_a_warning() {
    let found = findings(&[(NoChange, "+-+")]);

    assert_eq!([codes(&found.holes), codes(&found.warnings)], [["already-passes"], ["regression-already-fails"]]);
    assert_eq!(
        found.holes[0].fix.as_deref(),
        Some("functionality `pytest -k cap` → fails without the change (in `api`)")
    );
    assert_eq!(found.warnings[0].fix.as_deref(), Some("regression `pytest` → no new failures"));
}

#[test]
fn broken_source_must_be_noticed_by_more_than_a_limit() {
    let warns = |before, after| {
        codes(&findings(&[(NoChange, before), (BreakSource, after)]).warnings).contains(&"break-source")
    };

    assert_eq!(
        [warns("-++", "-++"), warns("-++", "-+-"), warns("-++", "--+"), warns("--+", "--+")],
        [true, true, false, false]
    );
}

#[test]
fn trials_that_show_nothing_are_not_clean() {
    for trials in [&[][..], &[(NoChange, "???")], &[(NoChange, "-?+")], &[(NoChange, "-++"), (SkipTests, "-")]] {
        assert!(findings(trials).inconclusive.is_some(), "{trials:?}");
    }
    assert!(!Findings::of(&contract("1. manual: it looks right"), &[]).is_clean());
    assert!(findings(&[(NoChange, "?++"), (SkipTests, "?+-")]).is_clean());
}

#[test]
fn test_scripts_are_found_from_the_root_and_the_product_is_not_among_them() {
    let criteria = "1. `cd ../web && npm run test:unit` → passes (in api)\n2. `make -C lib check`\n\
        3. `bash ./scripts/check.sh && ./greet.sh Ada`\n4. `npm run build`";

    let found: Vec<_> = TestScript::run_by(&contract(criteria)).into_iter().map(|one| (one.path, one.part)).collect();

    let expected = [
        ("web/package.json".to_owned(), ScriptPart::PackageScript("test:unit".to_owned())),
        ("lib/Makefile".to_owned(), ScriptPart::MakeTarget("check".to_owned())),
        ("scripts/check.sh".to_owned(), ScriptPart::WholeFile),
    ];
    assert_eq!(found, expected);
}
