//! `proofboard gate`, and a runner that sees from git alone what has landed.

use std::fs;

use super::Desk;

impl Desk {
    async fn with_done_task() -> (Self, String) {
        let desk = Self::new().await;
        desk.build();
        desk.edit_tax(|text| format!("{text}# TEN\n"));
        let head = desk.repository.commit();
        desk.agent(&["verify", "SHOP-1"]).succeeded();
        desk.agent(&["gate", "SHOP-1", "--revision", &head]).says(1, "waits for approval");
        desk.person(&["approve", "SHOP-1", "--revision", &head]).succeeded();

        desk.repository.git(&["checkout", "main"]);
        desk.repository.write("NEWS.md", "Other work\n");
        desk.repository.commit();
        (desk, head)
    }

    fn edit_tax(&self, edit: impl Fn(String) -> String) {
        self.repository.write("lib/tax.sh", &edit(fs::read_to_string(self.repository.0.join("lib/tax.sh")).unwrap()));
    }

    fn has_landed(&self) -> bool {
        self.run(&[]).succeeded();
        self.task()["landing"].is_object()
    }
}

#[tokio::test]
async fn the_gate_is_open_for_that_very_revision_only() {
    let (desk, head) = Desk::with_done_task().await;
    let gate = |revision: &str| desk.agent(&["gate", "SHOP-1", "--revision", revision]);

    gate(&head[..7]).says(0, "SHOP-1 is Done");
    gate(&desk.repository.git(&["rev-parse", "main"])).says(1, "is another");
    gate("").says(2, "is no revision");
    gate("HEAD").says(2, "is no revision");
    desk.agent(&["task", "landed", "SHOP-1", "--revision", &head]).says(1, "");
    desk.person(&["task", "landed", "SHOP-1", "--revision", &head]).says(0, "has landed");
    desk.person(&["task", "landed", "SHOP-1", "--withdraw", "A slip"]).says(0, "no longer counts as landed");
    assert!(desk.task()["landing"].is_null());
}

#[tokio::test]
async fn a_runner_sees_a_merge_a_rebase_and_a_squash_whose_commits_are_gone() {
    let squash = "merge --squash work; commit --message=Squashed";
    let gone = format!("{squash}; branch -D work; reflog expire --expire=now --all; gc --prune=now");
    for commands in ["merge --no-edit work", "cherry-pick main..work", squash, &gone] {
        let (desk, _) = Desk::with_done_task().await;
        assert!(!desk.has_landed());

        for command in commands.split("; ") {
            desk.repository.git(&Vec::from_iter(command.split(' ')));
        }

        assert!(desk.has_landed(), "{commands}");
    }
}

#[tokio::test]
async fn a_commit_that_was_added_after_the_squash_has_not_landed() {
    let (desk, _) = Desk::with_done_task().await;

    desk.repository.git(&["merge", "--squash", "work~1"]);
    desk.repository.commit();

    assert!(!desk.has_landed());
}

#[tokio::test]
async fn the_same_line_elsewhere_is_no_landing_and_a_squash_with_other_work_is_one() {
    let (desk, _) = Desk::with_done_task().await;
    desk.repository.git(&["merge", "--squash", "work"]);

    desk.edit_tax(|text| format!("# TEN\n{}", text.replace("# TEN\n", "")));
    desk.repository.commit();
    assert!(!desk.has_landed());

    desk.edit_tax(|text| format!("{text}# TEN\n"));
    desk.repository.write("NEWS.md", "More of it\n");
    desk.repository.commit();
    assert!(desk.has_landed());
}
