//! `finding`, `lesson` and `insights`.

use super::Desk;

#[tokio::test]
async fn lines_are_traced_in_the_delivered_revision_whatever_is_checked_out_and_good_ones_are_kept() {
    let desk = Desk::new().await;
    desk.build();
    desk.agent(&["verify", "SHOP-1"]).succeeded();
    desk.repository.git(&["checkout", "main"]);
    desk.repository.write("lib/tax.sh", &"# longer\n".repeat(99));
    let line = |worker, stance, place: &str| {
        format!(
            r#"{{"worker": "{worker}", "key": "k", "claim": "It rounds down", "stance": "{stance}", "evidence": ["{place}"]}}"#
        )
    };
    let lines = [
        line("a", "supports", &format!("{}/lib/tax.sh:5", desk.repository.0.display())),
        "{oops".to_owned(),
        line("b", "refutes", "lib/tax.sh:50"),
    ];
    desk.agent(&["finding", "expect", "SHOP-1", "a,b", "c", "d"]).succeeded();

    let added = desk.agent(&["finding", "add", "SHOP-1", &desk.program.file("f.jsonl", lines.join("\n"))]);
    added.says(1, "f.jsonl, line 2: it is not JSON");
    added.says(1, "lib/tax.sh:50 (leads nowhere: the revision has no such file or line)");
    desk.agent(&["finding", "end", "SHOP-1", "c", "--failed", "Timed out"]).succeeded();
    desk.agent(&[
        "finding",
        "add",
        "SHOP-1",
        "--key",
        "k",
        "--claim",
        "No",
        "--stance",
        "refutes",
        "--evidence",
        "lib/discount.sh:6",
    ])
    .says(0, "1 open conflict, 1 worker failed, 1 worker never reported");

    desk.agent(&["finding", "end", "SHOP-1", "c"]).says(0, "c sent 0 findings");
    let claim = &desk.agent(&["finding", "list", "SHOP-1", "--json"]).json()["claims"][0];
    assert_eq!(claim["findings"][0]["evidence"][0]["trace"]["quote"], "echo $(($1 * $2 / 100))");
    assert_eq!(claim["refuters"], serde_json::json!(["agent-1"]));
    let settle = ["finding", "settle", "SHOP-1", "it rounds down.", "--stance", "supports", "--reason", "It does"];
    desk.agent(&settle).says(1, "has the role agent");
    desk.person(&settle).says(0, "SHOP-1 is in Review");
    desk.agent(&["brief", "SHOP-1"])
        .says(0, "Settled as confirmed: “It rounds down” For: a. Against: agent-1. lead: It does");
}

#[tokio::test]
async fn an_answer_becomes_a_standing_rule_and_is_counted() {
    let desk = Desk::new().await;
    desk.build();
    desk.agent(&["ask", "SHOP-1", "Which currency?"]).succeeded();
    desk.person(&["answer", "SHOP-1", "Dollars"]).succeeded();
    desk.agent(&["lesson", "list", "SHOP-1"]).says(0, "Answer: Dollars\n  Not sorted yet");

    desk.agent(&["lesson", "unsorted", "--project", "SHOP"]).says(0, "SHOP-1, incident 1: Question");
    desk.person(&["lesson", "add", "SHOP-1", "1", "--cause", "what-is-true", "--rule", "Prices are dollars."])
        .succeeded();

    desk.agent(&["lesson", "unsorted", "--project", "SHOP"]).says(0, "Every incident is sorted.");
    desk.agent(&["brief", "SHOP-1"]).says(0, "## Standing rules\n\n- Prices are dollars.");
    desk.agent(&["insights", "--project", "SHOP", "--topic", "questions"])
        .says(0, "1 in all, of which 0 not yet sorted.");
    desk.person(&["insights", "--project", "SHOP", "--csv", "out"]).says(0, "Wrote 12 files");
    let csv = std::fs::read_to_string(desk.program.storage.folder.path().join("out/SHOP-questions.csv")).unwrap();
    assert!(csv.ends_with("\r\n\"Other\",0,1,0,0\r\n"), "{csv}");
}
