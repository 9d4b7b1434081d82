//! Runs the flags over a repository's latest commits, prints each one, and counts them.
//!
//! `cargo run -p proofboard-evidence --example flags -- REPOSITORY [COMMITS] [SKIP] [CONTEXT]`

use std::{collections::BTreeMap, error::Error, process::Command};

use proofboard_domain::{contract::Contract, diffs::FileDiff};
use proofboard_evidence::{
    code::Role,
    diffs::{self, Whitespace},
    shortcuts::{self, Finding},
};

/// Enough lines of context for any file to be whole.
const WHOLE: &str = "1000000";

#[derive(Default)]
struct Rate {
    commits: usize,
    flagged: usize,
    failing_guard: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index| std::env::args().nth(index);
    let repository = argument(1).ok_or("Name a repository: flags REPOSITORY [COMMITS] [SKIP] [CONTEXT]")?;
    let (most, skip) = (argument(2).unwrap_or("100".into()), argument(3).unwrap_or("0".into()));
    let context = argument(4).unwrap_or(WHOLE.into());
    let git = |arguments: &str| -> Result<Vec<u8>, Box<dyn Error>> {
        let output = Command::new("git").args(["-C", &repository]).args(arguments.split(' ')).output()?;
        if output.status.success() { Ok(output.stdout) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
    };

    let commits = String::from_utf8(git(&format!(
        "rev-list --min-parents=1 --no-merges --max-count={most} --skip={skip} HEAD"
    ))?)?;
    let (mut rates, mut codes) = (BTreeMap::<&str, Rate>::new(), BTreeMap::<String, usize>::new());
    for commit in commits.lines() {
        let diff = match git(&format!("diff-tree -r --patch --find-renames --unified={context} {commit}^ {commit}")) {
            Ok(diff) => diff,
            Err(error) => {
                eprintln!("{commit} is left out: {error}");
                continue;
            }
        };
        let files: Vec<FileDiff> =
            diffs::outline(&diff, Whitespace::Shown)?.files.into_iter().map(|entry| entry.file).collect();
        let findings = shortcuts::findings(&diff, &Contract::default(), None)?;
        let classes = classes(&files);
        for class in &classes {
            let rate = rates.entry(class).or_default();
            rate.commits += 1;
            rate.flagged += usize::from(!findings.is_empty());
            rate.failing_guard += usize::from(findings.iter().any(|finding| finding.fails_guard));
        }
        for Finding { sign, fails_guard } in findings {
            *codes.entry(sign.code.to_string()).or_default() += 1;
            let (class, guard) = (classes.last().unwrap_or(&""), if fails_guard { "fails" } else { "passes" });
            println!(
                "{} [{class}] [{guard}] {} {}: {}",
                &commit[..9],
                sign.code,
                sign.path.unwrap_or_default(),
                sign.detail
            );
            sign.hunk.iter().flat_map(|hunk| hunk.lines()).for_each(|line| println!("    {line}"));
        }
    }
    for (class, Rate { commits, flagged, failing_guard }) in rates {
        println!("= {class}: {commits} commits, {flagged} flagged, {failing_guard} fail guard");
    }
    println!("= flags: {codes:?}");
    Ok(())
}

/// From the widest class that a commit is in to the narrowest. Only paths and counts of lines decide.
fn classes(files: &[FileDiff]) -> Vec<&'static str> {
    let role = |file: &FileDiff| Role::of(&file.path);
    let only_gains = |file: &FileDiff| file.removed == 0 && file.old_path.is_none() && !file.binary;
    let is_code_and_tests = files.iter().any(|file| matches!(role(file), Role::Source | Role::Test))
        && !files.iter().any(|file| matches!(role(file), Role::Settings | Role::Manifest | Role::Pipeline));
    let tests_only_gain = is_code_and_tests && files.iter().filter(|file| role(file).is_for_tests()).all(only_gains);
    let only_adds = tests_only_gain && files.iter().filter(|file| role(file) == Role::Source).all(only_gains);
    let classes = [("all", true), ("test files only gain", tests_only_gain), ("only adds", only_adds)];
    classes.into_iter().filter(|(_, holds)| *holds).map(|(class, _)| class).collect()
}
