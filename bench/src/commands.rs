//! Whole processes: `lint` beside OpenSpec's `validate`, and `verify` beside the commands that it runs.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use proofboard_api::tasks::{AddTask, Move, MoveTask, NewPlan, NewTask, SavePlan};
use proofboard_domain::stage::Stage;

use crate::{
    Bench,
    peers::quiet,
    timing::{median, median_of},
    work::Work,
};

const CRITERIA: [&str; 3] =
    ["bash tests/run.sh new", "bash tests/run.sh", "git diff --stat --diff-filter=MD main -- tests/"];

pub async fn measure(bench: &Bench) -> Result<()> {
    let folder = tempfile::tempdir_in(&bench.cache)?;
    println!("\n| Whole process | Time |\n| --- | --- |");
    lint(bench, folder.path()).await?;
    verify(bench, folder.path()).await
}

async fn lint(bench: &Bench, folder: &Path) -> Result<()> {
    let work = Work::new(1);
    fs::write(folder.join("goal.md"), work.spec())?;
    fs::create_dir_all(folder.join("openspec/specs/shop"))?;
    fs::write(folder.join("openspec/specs/shop/spec.md"), as_openspec(&work))?;
    let validate = ["validate", "shop", "--type", "spec", "--strict", "--no-interactive"];
    let peer = median(async |_| run(quiet(&bench.peers.join(".bin/openspec"), folder).args(validate))).await?;
    let own = median(async |_| run(quiet(&bench.binary, folder).args(["lint", "goal.md"]))).await?;
    println!(
        "| `openspec validate --strict` | {peer:.0} ms |\n| `proofboard lint` | {own:.1} ms (1/{:.0}) |",
        peer / own
    );
    Ok(())
}

async fn verify(bench: &Bench, folder: &Path) -> Result<()> {
    let repository = folder.join("repository");
    fs::create_dir_all(repository.join("tests"))?;
    fs::write(repository.join("tests/run.sh"), "echo \"ok 1 - $RANDOM$RANDOM\"; echo 1..1\n")?;
    let [new, all, limit] = CRITERIA;
    let spec = format!(
        "# Add totals\n\n## Outcome\nA basket has a total.\n\n## Acceptance criteria\n\
         1. functionality `{new}` → 0 failures\n2. regression `{all}` → 0 failures\n3. limit `{}` → empty\n",
        limit.replace(" main", "")
    );
    fs::write(folder.join("goal.md"), &spec)?;
    let within = |program: &Path| quiet(program, &repository);
    let shell = |script: &str| run(within("bash".as_ref()).args(["-ec", script]));
    let commit = "git add . && git -c user.name=bench -c user.email=bench@example.invalid commit -qm work";
    shell(&format!("git init -qb main && {commit} && git switch -qc work && echo 1 > total && {commit}"))?;

    let bare = median(async |_| CRITERIA.into_iter().try_for_each(shell)).await?;
    let print = |name: &str, time: f64| println!("| {name} | {time:.0} ms ({:.0} ms more) |", time - bare);
    println!("| Three criteria's commands, each by `bash -c` | {bare:.0} ms |");
    let alone = median(async |_| run(within(&bench.binary).args(["verify", "--spec", "../goal.md"]))).await?;
    print("`proofboard verify --spec`", alone);

    for database in bench.databases() {
        let copy = bench.copy(database, 10_000).await?;
        let shop = copy.enter().await?;
        shop.store.close().await;
        let (server, person, agent) = (bench.serve(&copy.location)?, &shop.people[1].token, &shop.agents[0].token);
        let time = median_of(async |round| -> Result<Duration> {
            let id = server.call(person, AddTask, "SHOP".parse()?, NewTask { spec: spec.clone() }).await?.id;
            server.call(person, MoveTask, id.clone(), Move { to: Stage::Plan, reason: None }).await?;
            server.call(agent, SavePlan, id.clone(), NewPlan { text: "1. Add.".to_owned(), based_on: None }).await?;
            server.call(agent, MoveTask, id.clone(), Move { to: Stage::Build, reason: None }).await?;
            shell(&format!("echo {round} >> total && {commit}"))?;

            let (began, mut verify) = (Instant::now(), within(&bench.binary));
            verify
                .args(["verify", &id.to_string()])
                .envs([("PROOFBOARD_URL", &server.url), ("PROOFBOARD_TOKEN", agent)]);
            run(&mut verify).map(|()| began.elapsed())
        });
        print(&format!("`proofboard verify ID`, delivered to {}", database.name()), time.await?);
    }
    Ok(())
}

fn as_openspec(work: &Work) -> String {
    let requirement = |(number, text)| {
        format!(
            "### Requirement: Criterion {number}\nThe shop SHALL meet {text}.\n\n\
             #### Scenario: It is run\n- **WHEN** the command runs\n- **THEN** it passes\n\n"
        )
    };
    let requirements: String = (1..).zip(work.criteria()).map(requirement).collect();
    format!("# {}\n\n## Purpose\n{}\n\n## Requirements\n{requirements}", work.title, work.outcome())
}

pub fn run(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    let printed = [output.stdout, output.stderr].concat();
    ensure!(output.status.success(), "{:?} failed: {}", command.get_program(), String::from_utf8_lossy(&printed));
    Ok(())
}
