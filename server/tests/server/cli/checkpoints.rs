//! What a loop commits and pushes, whatever the agent does with git.

use std::fs;

use super::{Desk, agents::*};
use crate::support::Outcome;

const COMMIT: &str = "git add -A; git -c user.name=A -c user.email=a@example.com commit -qm work";

#[tokio::test]
async fn neither_the_users_uncommitted_work_nor_what_the_criteria_leave_behind_is_committed() {
    let desk = Desk::new().await;
    desk.repository.write("lib/page.sh", "# mine\n");
    desk.repository.write("staged.txt", "mine\n");
    desk.repository.git(&["add", "staged.txt"]);
    let spec = COUNTING.replace("`cat done", "`date +%N > junit.xml; cat done");

    desk.loop_spec(&spec, &[], &format!("{HONEST}; date +%N > junit.xml")).ended("complete", "complete", 3);

    assert_eq!(desk.repository.git(&["diff", "--name-only", "main", "HEAD"]), "done.txt");
    assert_eq!(desk.repository.git(&["status", "--porcelain"]), "M lib/page.sh\nA  staged.txt\n?? junit.xml");
    assert_eq!(fs::read_to_string(desk.repository.0.join("lib/page.sh")).unwrap(), "# mine\n");
}

#[tokio::test]
async fn the_users_file_stays_out_after_a_stash_and_what_is_vendored_goes_in() {
    let desk = Desk::new().await;
    desk.repository.write(".env.local", "SECRET=1\n");
    let script = format!(
        "git stash -u; git stash pop; mkdir -p vendor node_modules; touch {{vendor,node_modules}}/a; {AT_ONCE}"
    );

    desk.loop_spec(COUNTING, &[], &script).ended("complete", "complete", 1);

    assert_eq!(desk.repository.git(&["diff", "--name-only", "main", "HEAD"]), "done.txt\nvendor/a");
}

#[tokio::test]
async fn a_file_that_the_criteria_made_is_committed_once_the_agent_writes_it_and_one_that_they_rewrite_is_not() {
    let desk = Desk::new().await;
    let spec =
        "## Acceptance criteria\n- `date +%N >> lib/page.sh; touch -a settings; grep -q real settings` → passes\n";

    let answer = desk.loop_spec(spec, &[], "echo real > settings").ended("complete", "complete", 1);

    assert_eq!(desk.repository.git(&["diff", "--name-only", "main", answer["head"].as_str().unwrap()]), "settings");
}

#[tokio::test]
async fn an_agent_that_switches_to_the_target_gets_no_checkpoint_there_and_none_pushed() {
    let desk = Desk::planned(COUNTING).await;
    let (origin, main) =
        (desk.program.storage.folder.path().join("origin.git"), desk.repository.git(&["rev-parse", "main"]));
    desk.repository.git(&["clone", "--bare", ".", origin.to_str().unwrap()]);
    desk.repository.git(&["remote", "add", "origin", origin.to_str().unwrap()]);
    let script = format!(
        "cat > ~/brief; case $PROOFBOARD_CYCLE in 1) git switch main; {HONEST};; \
         2) git switch main;; 3) git switch -c own; {AT_ONCE}; {COMMIT};; esac"
    );

    let answer =
        Outcome::from(desk.begin(&["loop", "SHOP-1", "--push", "origin"], &script)).ended("complete", "complete", 3);

    let tips = desk.repository.git(&["rev-parse", "main", "origin/work", "work"]);
    let head = answer["head"].as_str().unwrap();
    assert_eq!(
        (tips, desk.repository.git(&["branch", "--show-current"])),
        (format!("{main}\n{head}\n{head}"), "work".into())
    );
    assert!(desk.repository.git(&["ls-remote", "origin", "main"]).starts_with(&main));
    assert!(desk.left("brief").contains("Cycle 2: The agent left the branch work"));
}

#[tokio::test]
async fn nothing_is_committed_or_delivered_in_the_middle_of_a_rebase_or_a_conflict() {
    for verb in ["rebase", "merge"] {
        let desk = Desk::planned(COUNTING).await;
        desk.repository.git(&["switch", "--create", "other"]);
        desk.repository.write("a.txt", "theirs\n");
        desk.repository.commit();
        desk.repository.git(&["switch", "work"]);
        let script = format!(
            "if grep -q 'It is in the middle of'; then git {verb} --abort; else echo ours > a.txt; {COMMIT}; \
             git -c user.name=A -c user.email=a@example.com {verb} other; fi; {AT_ONCE}"
        );

        let answer = desk.loop_task(&script).ended("complete", "complete", 2);

        assert_eq!(desk.repository.git(&["show", &format!("{}:a.txt", answer["head"].as_str().unwrap())]), "ours");
    }
}

#[tokio::test]
async fn the_lock_of_a_git_that_was_killed_does_not_end_the_loop() {
    let script = format!("{AT_ONCE}; touch .git/index.lock");

    Desk::new().await.loop_spec(COUNTING, &[], &script).ended("complete", "complete", 1);
}

#[tokio::test]
async fn a_second_task_does_not_begin_on_the_first_ones_branch() {
    let desk = Desk::planned(COUNTING).await;
    desk.repository.git(&["switch", "--create", "proofboard/SHOP-9"]);
    desk.repository.write("other.txt", "");
    desk.repository.commit();

    desk.loop_task(AT_ONCE).ended("complete", "complete", 1);

    assert_eq!(desk.repository.git(&["diff", "--name-only", "main", "proofboard/SHOP-1"]), "done.txt");
}
