//! The rules by which findings reduce.

use proptest::prelude::*;

use super::*;

/// `a+` supports and `b-` refutes, with evidence; `c?` supports with none.
fn finding(vote: &str, key: Option<&str>, claim: &str) -> Finding {
    let (worker, sign) = vote.split_at(vote.len() - 1);
    let evidence = (sign != "?").then(|| Reference { text: "a.rs:1".to_owned(), trace: Trace::Given });
    Finding {
        worker: worker.to_owned(),
        key: key.map(str::to_owned),
        claim: claim.to_owned(),
        stance: if sign == "-" { Stance::Refutes } else { Stance::Supports },
        evidence: evidence.into_iter().collect(),
        sent: None,
    }
}

fn status(votes: &str, quorum: u32) -> Status {
    Reduction::of(votes.split(' ').map(|vote| finding(vote, Some("k"), "")).collect(), &[], &[], quorum).claims[0]
        .status
}

#[test]
fn evidence_on_both_sides_is_a_conflict_whatever_the_majority() {
    assert_eq!(["a+ b+ c+ d+ e-", "a+ a-"].map(|votes| status(votes, 2)), [Status::Conflict; 2]);
}

#[test]
fn a_quorum_of_workers_with_evidence_confirms_or_refutes() {
    assert_eq!(
        [status("a+ b+", 2), status("a- b- c?", 2), status("a+", 1)],
        [Status::Confirmed, Status::Refuted, Status::Confirmed]
    );
    assert_eq!(["a+", "a+ a+ A+", "a+ b? c?", "a?"].map(|votes| status(votes, 2)), [Status::Unsupported; 4]);
}

#[test]
fn with_no_key_the_text_groups_without_regard_to_how_it_was_typed() {
    let same = ["The café's `total` is < 1", "  the CAFE\u{301}’S total\u{a0} is < 1. ", "The café's total is ＜ １!"];
    let findings = same.iter().chain(&["The café's total is > 1"]).map(|claim| finding("a+", None, claim));

    let claims = Reduction::of(findings.collect(), &[], &[], 2).claims;

    assert_eq!(claims.iter().map(|claim| claim.findings.len()).collect::<Vec<_>>(), [3, 1]);
    assert_eq!(claims[0].key, "the café's total is < 1");
}

#[test]
fn keys_join_in_any_letter_case_and_a_finding_with_none_joins_the_one_key_that_has_its_text() {
    let findings = vec![
        finding("a+", Some("Empty-Cart"), "It is charged"),
        finding("b+", Some("empty-cart"), ""),
        finding("c-", None, "it is charged."),
        finding("a+", Some("ios"), "It is slow"),
        finding("b-", Some("web"), "It is slow"),
    ];

    let claims = Reduction::of(findings, &[], &[], 2).claims;

    assert_eq!(
        claims.iter().map(|it| format!("{} {}", it.key, it.status)).collect::<Vec<_>>(),
        ["empty-cart conflict", "ios unsupported", "web unsupported"]
    );
}

proptest! {
    #[test]
    fn order_does_not_matter(
        (lines, shuffled) in prop::collection::vec(("[abAB][-+?]", prop::option::of("[kKl]"), "[xXk]\\.?"), 0..12)
            .prop_flat_map(|lines| (Just(lines.clone()), Just(lines).prop_shuffle()))
    ) {
        let reduce = |lines: &[(String, Option<String>, String)]| {
            Reduction::of(lines.iter().map(|(vote, key, claim)| finding(vote, key.as_deref(), claim)).collect(), &[], &[], 2)
        };

        prop_assert_eq!(reduce(&lines), reduce(&shuffled));
    }
}
