//! `op run`: an effect happens at most once, whatever is killed when.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use serde_json::json;

use super::{Desk, agents::*};
use crate::support::Outcome;

const LOOKUP: &str = "test ! -e ~/broken || exit 9; cat ~/paid 2>/dev/null";
const PAY: &str = "echo receipt 7 >> ~/paid";

impl Desk {
    fn pay(&self, options: &[&str], script: &str) -> (String, bool) {
        let outcome = Outcome::from(
            self.begin(&[&["op", "run", "SHOP-1", "--key", "pay", "--lookup", LOOKUP], options].concat(), script),
        );
        let answer = outcome.json();
        assert_eq!(outcome.status, i32::from(answer["status"] != "confirmed"));
        (answer["status"].as_str().unwrap().to_owned(), answer["ran"] == true)
    }

    fn steps(&self) -> Vec<String> {
        let steps = self.task()["operations"][0]["steps"].clone();
        steps.as_array().unwrap().iter().map(|it| it["step"]["kind"].as_str().unwrap().to_owned()).collect()
    }
}

fn is(status: &str, ran: bool) -> (String, bool) {
    (status.to_owned(), ran)
}

#[tokio::test]
async fn the_example_killed_between_filing_its_report_and_recording_it_has_exactly_one_after_recovery() {
    let (desk, example) = (Desk::new().await, Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/csv-report"));
    let (home, pipe) = (desk.program.storage.folder.path(), desk.pipe("pipe"));
    desk.repository.git(&["checkout", "main"]);
    assert!(Command::new("cp").arg("-R").arg(example.join(".")).arg(&desk.repository.0).status().unwrap().success());
    desk.repository.commit();
    desk.hand_off(&fs::read_to_string(example.join("goal.md")).unwrap());
    desk.plan();
    let reports = home.join("reports");
    fs::create_dir(&reports).unwrap();
    let run = |script: &str| {
        let folder = Path::new(env!("CARGO_BIN_EXE_proofboard")).parent().unwrap();
        let path = format!("{}:{}:{}", home.display(), folder.display(), std::env::var("PATH").unwrap());
        let like = desk.program.command_in(&desk.repository.0, &desk.agent, &[]);
        let (mut bash, piped) = (Command::new("bash"), std::process::Stdio::piped);
        bash.envs(like.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .env("PATH", path)
            .env("REPORTS", &reports);
        bash.args(["-c", script]).current_dir(&desk.repository.0).stdout(piped()).stderr(piped()).spawn().unwrap()
    };
    // The report is filed by `mv`, after which this one hangs.
    let mv = desk.program.file("mv", "#!/bin/bash\ncommand -p mv \"$@\"; exec 3> ~/pipe; echo >&3; sleep 1000");
    fs::set_permissions(&mv, fs::Permissions::from_mode(0o755)).unwrap();
    let mut publishing = run("exec ./publish.sh SHOP-1 sales.csv");
    let hanging = pipe.meet();

    publishing.kill().and_then(|()| publishing.wait()).unwrap();
    wait_until_all_have_ended(hanging);
    fs::remove_file(mv).unwrap();
    assert_eq!(
        (&desk.task()["operations"][0]["status"], fs::read_dir(&reports).unwrap().count()),
        (&json!("unknown"), 1)
    );

    Outcome::from(run("./publish.sh SHOP-1 sales.csv")).says(0, "It had already happened");
    Outcome::from(run("proofboard verify SHOP-1")).says(0, "SHOP-1 is in Review");
    assert_eq!(fs::read_dir(&reports).unwrap().count(), 1);
    assert_eq!(
        (desk.steps(), &desk.task()["attachments"][0]["level"]),
        (["intended", "attempted", "found"].map(String::from).to_vec(), &json!("read-back"))
    );
    assert_eq!(desk.agent(&["import", "feature_list.json", "--project", "SHOP", "--json"]).json()["added"], 12);
}

#[tokio::test]
async fn intent_attempt_and_receipt_are_separate_and_a_second_run_repeats_nothing() {
    let desk = Desk::planned(COUNTING).await;

    assert_eq!([desk.pay(&[], PAY), desk.pay(&[], PAY)], [is("confirmed", true), is("confirmed", false)]);

    assert_eq!(desk.steps(), ["intended", "attempted", "answered", "found"]);
    assert_eq!(
        (desk.left("paid").as_str(), &desk.task()["attachments"][0]["name"]),
        ("receipt 7\n", &json!("receipt-pay.txt"))
    );
}

#[tokio::test]
async fn the_lookup_and_not_the_exit_status_says_whether_it_happened() {
    let desk = Desk::planned(COUNTING).await;

    assert_eq!([desk.pay(&[], "exit 3"), desk.pay(&[], "exit 3")], [is("failed", true), is("failed", true)]);
    assert_eq!(desk.pay(&[], "kill -9 $$"), is("unknown", true));
    assert_eq!(desk.pay(&[], &format!("{PAY}; exit 1")), is("confirmed", true));
}

#[tokio::test]
async fn a_success_of_which_the_lookup_finds_nothing_is_not_repeated_and_asks_a_person() {
    let desk = Desk::planned(COUNTING).await;

    assert_eq!([desk.pay(&[], "true"), desk.pay(&[], "true")], [is("unknown", true), is("unknown", false)]);

    assert_eq!(desk.queue(), ["operation"]);
}

#[tokio::test]
async fn an_approval_is_for_one_attempt_and_a_person_corrects_a_lookup_that_was_wrong() {
    let desk = Desk::planned(COUNTING).await;
    desk.pay(&["--costly"], "exit 3");
    desk.person(&["op", "approve", "SHOP-1", "--key", "pay"]).succeeded();

    assert_eq!([desk.pay(&[], "exit 3"), desk.pay(&[], "exit 3")], [is("waiting", true), is("waiting", false)]);

    let settle = ["op", "settle", "SHOP-1", "--key", "pay", "--happened", "yes", "--reason", "It is on the statement"];
    desk.person(&settle).says(0, "pay is confirmed");
}

#[tokio::test]
async fn the_command_gets_what_is_piped_in_and_another_under_its_key_is_told_that_it_did_not_run() {
    let desk = Desk::planned(COUNTING).await;
    let run = |script| {
        let arguments = ["op", "run", "SHOP-1", "--key", "pay", "--lookup", LOOKUP, "--", "bash", "-c", script];
        desk.program.run_in(&desk.repository.0, &desk.agent, &arguments, "receipt 9\n")
    };

    run("cat > ~/paid").says(0, "receipt 9");

    run(PAY).says(0, "by another command");
}

#[tokio::test]
async fn what_no_lookup_can_tell_holds_the_gate_and_asks_a_person() {
    let desk = Desk::planned(COUNTING).await;
    desk.program.file("broken", "");
    assert_eq!([desk.pay(&[], "true"), desk.pay(&[], PAY)], [is("unknown", true), is("unknown", false)]);
    desk.repository.write("done.txt", "1\n2\n3\n");
    desk.repository.commit();
    desk.agent(&["verify", "SHOP-1"]).says(0, "It is unknown whether “pay” happened");
    assert_eq!((desk.queue(), &desk.task()["stage"]), (vec!["operation".to_owned()], &json!("verify")));
    let settle = ["op", "settle", "SHOP-1", "--key", "pay", "--happened", "no", "--reason", "The bank has nothing"];

    desk.agent(&settle).says(1, "has the role agent");
    desk.person(&settle).says(0, "pay is failed");

    assert_eq!(desk.task()["stage"], "review");
    assert_eq!((desk.pay(&[], PAY), &desk.task()["stage"]), (is("unknown", true), &json!("verify")));
    fs::remove_file(desk.program.storage.folder.path().join("broken")).unwrap();
    assert_eq!((desk.pay(&[], PAY), &desk.task()["stage"]), (is("confirmed", false), &json!("review")));
}

#[tokio::test]
async fn a_costly_one_waits_for_an_approval_of_that_very_command() {
    let desk = Desk::planned(COUNTING).await;
    let approve = ["op", "approve", "SHOP-1", "--key", "pay"];
    assert_eq!([desk.pay(&["--costly"], "true"), desk.pay(&[], "true")], [is("waiting", false), is("waiting", false)]);
    desk.agent(&approve).says(1, "has the role agent");
    desk.person(&approve).succeeded();

    assert_eq!((desk.pay(&[], PAY), desk.queue()), (is("waiting", false), vec!["operation".to_owned()]));
    desk.person(&["op", "decline", "SHOP-1", "--key", "pay", "--reason", "Too dear"]).succeeded();
    assert_eq!(desk.pay(&[], PAY), is("declined", false));
    desk.person(&approve).says(1, "is now at intent 2");
    desk.person(&[&approve[..], &["--intent", "2"]].concat()).succeeded();

    assert_eq!(desk.pay(&[], PAY), is("confirmed", true));
}

#[tokio::test]
async fn nothing_is_run_beside_a_run_of_the_same_key_or_with_no_server_to_record_it() {
    let mut desk = Desk::planned(COUNTING).await;
    let (began, gone, arguments) =
        (desk.pipe("began"), desk.pipe("gone"), ["op", "run", "SHOP-1", "--key", "pay", "--lookup", LOOKUP]);
    let first = desk.begin(&arguments, &format!("{}; {}; {PAY}", began.pause(), gone.pause()));
    began.meet();

    Outcome::from(desk.begin(&arguments, PAY)).says(1, "is running on this machine");
    desk.program.kill();
    gone.meet();
    Outcome::from(first).says(0, "confirmed");
    Outcome::from(desk.begin(&arguments, PAY)).says(3, "cannot be reached");

    desk.program.start("serve");
    assert_eq!((&desk.task()["operations"][0]["status"], desk.left("paid").lines().count()), (&json!("confirmed"), 1));
}
