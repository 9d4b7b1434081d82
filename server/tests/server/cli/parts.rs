//! Parts in a real repository: splitting, combining, and a loop on their parent.

use super::Desk;

const PARENT: &str = "# Both

## Outcome
There is a and b.

## Acceptance criteria
1. functionality `cat a.txt b.txt | wc -l` → 2
2. regression `bash tests/run.sh` → 0 failures
3. limit `git diff --stat --diff-filter=MD -- tests/` → empty
";

impl Desk {
    /// SHOP-1 in Plan, with a Done part on a branch of its own for each list of files. The checkout is on main.
    async fn with_parts(parts: [&[(&str, &str)]; 2]) -> Self {
        let desk = Self::new().await;
        desk.hand_off(PARENT);
        desk.plan();
        for (id, files) in ["SHOP-2", "SHOP-3"].into_iter().zip(parts) {
            let spec = PARENT.replace("a.txt b.txt | wc -l` → 2", &format!("{} | wc -l` → at least 1", files[0].0));
            desk.agent(&["task", "split", "SHOP-1", &desk.program.file("part.md", spec)])
                .says(0, &format!("Added {id} as a part"));
            desk.person(&["task", "move", id, "plan"]).succeeded();
            desk.agent(&["task", "plan", id, &desk.program.file("plan.md", "1. Write it.")]).succeeded();
            desk.repository.git(&["checkout", "-b", id, "main"]);
            files.iter().for_each(|(name, text)| desk.repository.write(name, text));
            let head = desk.repository.commit();
            desk.agent(&["verify", id]).succeeded();
            desk.person(&["approve", id, "--revision", &head]).succeeded();
        }
        desk.repository.git(&["checkout", "main"]);
        desk
    }
}

#[tokio::test]
async fn parts_that_each_pass_can_fail_together() {
    let desk = Desk::with_parts([&[("a.txt", "a\n")], &[("b.txt", "b\nb\n")]]).await;

    desk.agent(&["task", "combine", "SHOP-1"]).says(0, "Merged SHOP-2.\nMerged SHOP-3.");

    assert_eq!(desk.repository.git(&["branch", "--show-current"]), "proofboard/SHOP-1");
    desk.agent(&["verify", "SHOP-1"]).says(1, "Criterion 1 failed");
    assert_eq!(desk.task()["stage"], "verify");
}

#[tokio::test]
async fn a_revision_that_leaves_a_part_out_is_held_and_one_that_squashes_it_in_is_not() {
    let desk = Desk::with_parts([&[("a.txt", "a\n")], &[("b.txt", "b\n"), ("c.txt", "c\n")]]).await;
    desk.repository.git(&["checkout", "-b", "both", "SHOP-2"]);
    desk.repository.write("b.txt", "another b\n");
    desk.repository.commit();

    desk.agent(&["verify", "SHOP-1"]).says(0, "is not known to hold the work of SHOP-3");
    desk.repository.git(&["reset", "--hard", "SHOP-2"]);
    desk.repository.git(&["merge", "--squash", "SHOP-3"]);
    desk.repository.commit();

    desk.agent(&["verify", "SHOP-1"]).says(0, "SHOP-1 is in Review");
}

#[tokio::test]
async fn a_conflict_is_foretold_and_left_in_the_checkout_to_be_resolved() {
    let desk = Desk::with_parts([&[("a.txt", "a\n"), ("x", "1\n")], &[("b.txt", "b\n"), ("x", "2\n")]]).await;
    desk.agent(&["task", "graph", "SHOP-1"]).says(0, "SHOP-2 and SHOP-3 both change x.");

    desk.agent(&["task", "combine", "SHOP-1"]).says(1, "SHOP-3 conflicts in x.");
    desk.agent(&["task", "combine", "SHOP-1"]).says(2, "in the middle of a merge");
    desk.repository.write("x", "3\n");
    desk.repository.commit();

    desk.agent(&["task", "combine", "SHOP-1"]).says(0, "HEAD holds all that it waits for");
    desk.agent(&["verify", "SHOP-1"]).says(0, "SHOP-1 is in Review");
}

#[tokio::test]
async fn a_loop_merges_the_parts_itself_and_needs_no_cycle_if_they_pass_together() {
    let desk = Desk::with_parts([&[("a.txt", "a\n")], &[("b.txt", "b\n")]]).await;

    let looped = desk.agent(&["loop", "SHOP-1", "--json", "--", "false"]).json();

    assert_eq!([&looped["outcome"], &looped["stage"]], ["complete", "review"]);
    assert_eq!(looped["cycles"], 0);
}

#[tokio::test]
async fn parts_squashed_onto_the_target_are_found_in_a_clone_that_never_had_their_commits() {
    let desk = Desk::with_parts([&[("a.txt", "a\n")], &[("b.txt", "b\n")]]).await;
    desk.repository.git(&["merge", "--squash", "SHOP-2", "SHOP-3"]);
    desk.repository.commit();
    let clone = desk.program.storage.folder.path().join("clone");
    desk.repository.git(&["clone", "--no-local", "--single-branch", ".", clone.to_str().unwrap()]);

    desk.program.run_in(&clone, &desk.agent, &["verify", "SHOP-1"], "").says(0, "SHOP-1 is in Review");

    desk.program.run_in(&clone, &desk.runner, &["verify", "SHOP-1"], "").says(0, "SHOP-1 is in Review");
}

#[tokio::test]
async fn a_loop_on_a_dependant_begins_with_the_work_that_the_target_does_not_have_yet() {
    let desk = Desk::with_parts([&[("a.txt", "a\n")], &[("c.txt", "c\n")]]).await;
    desk.agent(&["task", "add", &desk.program.file("next.md", PARENT), "--project", "SHOP"]).succeeded();
    desk.agent(&["task", "link", "SHOP-4", "--depends-on", "SHOP-2"]).succeeded();
    desk.person(&["task", "move", "SHOP-4", "plan"]).succeeded();
    desk.agent(&["task", "plan", "SHOP-4", &desk.program.file("plan.md", "1. Copy it.")]).succeeded();

    desk.agent(&["loop", "SHOP-4", "--", "cp", "a.txt", "b.txt"]).says(0, "SHOP-4 is in Review");
}
