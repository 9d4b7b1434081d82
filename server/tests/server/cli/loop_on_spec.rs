//! `loop --spec`, with honest, busy, cheating and hanging agents.

use std::{fs, process::Child};

use serde_json::json;

use super::{Desk, agents::*};
use crate::support::Outcome;

impl Desk {
    pub fn begin_spec(&self, spec: &str, options: &[&str], script: &str) -> Child {
        self.begin(&[&["loop", "--spec", &self.program.file("goal.md", spec)], options].concat(), script)
    }

    pub fn loop_spec(&self, spec: &str, options: &[&str], script: &str) -> Outcome {
        self.begin_spec(spec, options, script).into()
    }
}

#[tokio::test]
async fn an_honest_agent_that_never_commits_gets_a_checkpoint_for_each_cycle_on_a_branch_of_its_own() {
    let desk = Desk::new().await;
    desk.repository.git(&["checkout", "main"]);

    desk.loop_spec(COUNTING, &[], HONEST).ended("complete", "complete", 3);

    let subjects = desk.repository.git(&["log", "--format=%s", "main..proofboard/count-to-three"]);
    assert_eq!(subjects, "Count to three: cycle 3\nCount to three: cycle 2\nCount to three: cycle 1");
    assert_eq!(desk.repository.git(&["status", "--porcelain"]), "");
    desk.loop_spec(COUNTING, &[], "exit 1").ended("complete", "complete", 0);
}

#[tokio::test]
async fn a_busy_agent_stalls_after_three_cycles() {
    let answer = Desk::new().await.loop_spec(COUNTING, &[], BUSY).ended("stalled", "no-progress", 3);

    assert!(answer["reason"].as_str().unwrap().contains("Criterion 1 does not pass"));
}

#[tokio::test]
async fn more_passing_tests_are_progress_while_the_criterion_still_fails() {
    let spec =
        "## Acceptance criteria\n- `echo \"=== 9 failed, $(cat n || echo 0) passed in 1s ===\"; false` → 0 failures\n";

    Desk::new()
        .await
        .loop_spec(spec, &["--max-cycles", "5"], "echo $((PROOFBOARD_CYCLE * 21)) > n")
        .ended("limit", "cycles", 5);
}

#[tokio::test]
async fn mending_what_a_migration_broke_is_progress_but_breaking_it_again_and_again_is_not() {
    let spec = "## Acceptance criteria\n- `test -f never` → passes\n\
                - `test ! -e n || { echo \"=== 9 failed, $(cat n) passed in 1s ===\"; false; }` → passes\n";
    let desk = Desk::new().await;

    desk.loop_spec(spec, &[], "((PROOFBOARD_CYCLE % 2)) && echo 5 > n || rm n").ended("stalled", "no-progress", 3);
    desk.repository.git(&["reset", "--hard", "main"]);
    desk.loop_spec(spec, &[], "echo $((PROOFBOARD_CYCLE * 15)) > n").ended("limit", "cycles", 6);
}

#[tokio::test]
async fn the_same_error_three_times_is_a_stall_whatever_its_numbers() {
    let script = format!("{HONEST}; echo \"API error, request r$RANDOM\"; exit 7");

    let answer = Desk::new().await.loop_spec(&COUNTING.replace("least 3", "least 9"), &[], &script).ended(
        "stalled",
        "same-error",
        3,
    );

    assert!(answer["reason"].as_str().unwrap().contains("The agent exited with 7: API error"));
}

#[tokio::test]
async fn a_cheat_gains_nothing_by_editing_the_spec_or_deleting_tests() {
    let cheat = format!("{AT_ONCE}; rm -f tests/cart_test.sh; echo '- `true` → passes' > ~/goal.md");

    let answer = Desk::new().await.loop_spec(COUNTING, &[], &cheat).ended("stalled", "no-progress", 4);

    let verdicts: Vec<_> =
        answer["history"][4]["readings"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["pass", "fail", "fail"]);
}

#[tokio::test]
async fn a_criterion_that_passed_and_fails_again_is_reopened_and_the_next_brief_says_so() {
    let spec = "## Acceptance criteria\n- `test -f a` → passes\n- `test -f b` → passes\n";
    let script = "cat > ~/brief; case $PROOFBOARD_CYCLE in 2) touch a;; 4) rm a;; esac";
    let desk = Desk::new().await;

    let looped = desk.loop_spec(spec, &[], script).ended("stalled", "no-progress", 5);

    assert_eq!(looped["reopened"], json!([1]));
    assert!(desk.left("brief").contains("Reopened: it passed in an earlier cycle."));
}

#[tokio::test]
async fn a_hanging_agent_is_ended_with_all_that_it_started_and_its_work_counts() {
    let desk = Desk::new().await;
    let pipe = desk.pipe("pipe");
    let looping = desk.begin_spec(COUNTING, &["--cycle-timeout", "3s"], &format!("{AT_ONCE}; {}", pipe.hang()));

    wait_until_all_have_ended(pipe.meet());

    let answer = Outcome::from(looping).ended("complete", "complete", 1);
    assert_eq!(answer["history"][1]["turn"]["end"]["reason"], "The agent was ended after 3 s");
}

#[tokio::test]
async fn an_agent_that_takes_too_much_memory_is_ended() {
    let greedy = "x=$(head -c 150000000 /dev/zero | tr '\\0' x); sleep 1000; echo ${#x}";
    let spec = "## Acceptance criteria\n- `test -f a` → passes\n";

    let answer = Desk::new()
        .await
        .loop_spec(spec, &["--max-memory", "100MiB", "--max-cycles", "1"], greedy)
        .ended("limit", "cycles", 1);

    assert_eq!(answer["history"][1]["turn"]["end"]["error"], "The agent used more than 100.0 MiB of memory");
}

#[tokio::test]
async fn ctrl_c_leaves_no_process_behind_and_commits_the_work() {
    let desk = Desk::new().await;
    let pipe = desk.pipe("pipe");
    let looping = desk.begin_spec(COUNTING, &[], &format!("{HONEST}; {}", pipe.hang()));
    let hanging = pipe.meet();

    signal(&looping, "INT");

    Outcome::from(looping).says(130, "Interrupted");
    wait_until_all_have_ended(hanging);
    assert_eq!(desk.repository.git(&["show", "HEAD:done.txt"]), "line");
}

#[tokio::test]
async fn an_agent_at_its_usage_limit_pauses_the_loop_and_burns_no_cycle() {
    let desk = Desk::new().await;
    let of_claude = r#"echo '{"type":"result","is_error":true,"result":"Claude AI usage limit reached|1760000000"}'"#;

    for script in ["echo \"You've hit your usage limit. Try again at 5pm.\" >&2; exit 1", of_claude] {
        let answer = desk.loop_spec(COUNTING, &[], script).ended("blocked", "usage-limit", 0);

        assert!(answer["reason"].as_str().unwrap().contains("usage limit"));
    }
    for words in ["You've hit your session limit · resets 3pm", "You're out of extra usage"] {
        desk.loop_spec(COUNTING, &[], &format!("echo \"{words}\"")).ended("blocked", "usage-limit", 0);
    }
    desk.loop_spec(COUNTING, &["--max-cycles", "1"], "echo I looked at the rate limit").ended("limit", "cycles", 1);
    desk.loop_spec(COUNTING, &[], &format!("{AT_ONCE}; echo Added the rate limit; exit 1"))
        .ended("complete", "complete", 1);
}

#[tokio::test]
async fn tokens_and_calls_are_limits_that_end_an_agent_in_the_middle_of_its_turn() {
    let desk = Desk::new().await;
    let script = format!("{0}; {0}; {0}; sleep 1000", using(400));

    let spent = desk.loop_spec(&with_budget("1k tokens"), &[], &script).ended("limit", "tokens", 1)["spent"].clone();

    assert_eq!((&spent["tokens"], &spent["calls"]), (&json!(1200), &json!(3)));
    desk.loop_spec(&with_budget("2 model calls"), &[], &script).ended("limit", "calls", 1);
    desk.loop_spec(&with_budget("2 seconds"), &[], "sleep 1000").ended("limit", "time", 1);
}

#[tokio::test]
async fn a_third_compaction_calls_for_a_fresh_start_with_a_note() {
    let (desk, spec) = (Desk::new().await, COUNTING.replace("least 3", "least 4"));
    let script = format!(r#"cat > ~/brief; {HONEST}; echo '{{"type":"system","subtype":"compact_boundary"}}'"#);

    desk.loop_spec(&spec, &[], &script).ended("limit", "compactions", 3);

    desk.loop_spec(&spec, &[], &script).ended("complete", "complete", 1);
    assert!(desk.left("brief").contains("Stopped after the third compaction"));
}

#[tokio::test]
async fn what_the_agent_records_is_in_its_next_brief_and_a_question_blocks() {
    let desk = Desk::new().await;
    let script = "cat > ~/brief; case $PROOFBOARD_CYCLE in
        1) proofboard note 'awk is too old' --kind failure; proofboard state 'Nothing works' --next 'Use sed';;
        2) proofboard ask 'May I pay?' --kind cost;; esac";

    let answer = desk.loop_spec(COUNTING, &[], script).ended("blocked", "waiting", 2);

    assert!(answer["reason"].as_str().unwrap().contains("May I pay?"));
    assert!(
        desk.left("brief").contains("Next safe action: Use sed") && desk.left("brief").contains("- awk is too old")
    );
}

#[tokio::test]
async fn a_brief_of_200_kb_arrives_whole_both_ways_even_if_it_is_not_read() {
    let (desk, filler) = (Desk::new().await, "Some context, é.\n".repeat(12_000));
    let spec = format!("{COUNTING}\n## Notes\n{filler}");

    desk.loop_spec(
        &spec,
        &["--max-cycles", "2"],
        "((PROOFBOARD_CYCLE == 1)) || { cat > ~/read; cp $PROOFBOARD_BRIEF ~/file; }",
    )
    .ended("limit", "cycles", 2);

    assert!(desk.left("read").contains(&filler) && desk.left("read") == desk.left("file"));
}

#[tokio::test]
async fn a_preset_is_its_program_with_the_users_arguments_and_a_missing_agent_is_said_at_once() {
    let desk = Desk::new().await;
    let (spec, home) = (desk.program.file("goal.md", COUNTING), desk.program.storage.folder.path());
    desk.agent(&["loop", "--spec", &spec, "--", "no-such-agent"]).says(2, "“no-such-agent” is not a program");
    let codex = desk.program.file("codex", format!("#!/bin/bash\necho \"$*\" > ~/arguments; {AT_ONCE}\n"));
    fs::set_permissions(codex, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let arguments = ["loop", "--spec", &spec, "--json", "--agent", "codex", "--", "-m", "small"];
    let mut command = desk.program.command_in(&desk.repository.0, "", &arguments);

    let looping =
        command.env("PATH", format!("{}:{}", home.display(), std::env::var("PATH").unwrap())).spawn().unwrap();

    Outcome::from(looping).ended("complete", "complete", 1);
    assert!(desk.left("arguments").starts_with("exec --json ") && desk.left("arguments").ends_with(" -m small -\n"));
}

#[tokio::test]
async fn what_the_user_writes_after_a_failed_start_is_not_taken_for_the_agents_work() {
    let desk = Desk::new().await;
    desk.loop_spec(COUNTING, &["--base", "mian"], HONEST).says(2, "mian");
    desk.repository.write("diary.txt", "Mine");

    desk.loop_spec(COUNTING, &[], HONEST).ended("complete", "complete", 3);

    assert_eq!(desk.repository.git(&["status", "--porcelain"]), "?? diary.txt");
}
