//! `admin backup` and `admin restore`, also from one kind of store into another.

use std::{fs, io::Write, os::unix::fs::PermissionsExt};

use proofboard::Server;
use proofboard_api::{
    comments::{AddComment, NewComment},
    links::{Link, NewLink},
    webhooks::{AddWebhook, Format, NewWebhook, Occasion},
};
use proofboard_domain::{
    accounts::Role,
    links::LinkKind,
    policy::{Policy, Preset},
};
use tokio::task::spawn_blocking;

use crate::support::{Client, Outcome, SPEC, Storage, Team, settings};

const READS: &str = "projects projects/SHOP/policy projects/SHOP/board projects/SHOP/webhooks accounts journal \
    signing-key search?text=discount tasks/SHOP-1 tasks/SHOP-1/bundle tasks/SHOP-1/logs/check-1 tasks/SHOP-2 \
    tasks/SHOP-2/graph tasks/SHOP-2/attachments/1/raw tasks/SHOP-2/comments";

async fn everything(client: &Client) -> Vec<String> {
    let mut all = Vec::new();
    for path in READS.split(' ') {
        let reply = client.get(&format!("/api/v1/{path}")).await;
        assert_eq!(reply.status, 200, "{path}");
        all.push(String::from_utf8_lossy(&reply.bytes).into_owned());
    }
    all
}

async fn moves(from: Storage, to: Storage) {
    let mut team = Team::on(from, Preset::Solo).await;
    let person = team.sign_in("boss", Role::Admin).await;
    team.adopt(Policy { wait_for_landing: true, ..Preset::Solo.into() }).await.unwrap();
    let (done, next) = (team.task_done().await, team.draft(SPEC).await);
    team.agent.call(Link, (next.id.clone(), done.id), NewLink { kind: LinkKind::Dependency }).await.unwrap();
    team.agent.call(AddComment, next.id.clone(), NewComment { text: "a\0b \u{FFFF}0 'ü\n2".to_owned() }).await.unwrap();
    next.attach("bytes.bin", [0, 255, 1]).await;
    let webhook =
        NewWebhook { url: "http://127.0.0.1:1".to_owned(), format: Format::Json, occasions: vec![Occasion::Landed] };
    team.admin.call(AddWebhook, team.project.clone(), webhook).await.unwrap();
    let (before, file) = (everything(&person).await, team.back_up());

    to.admin(&["restore", &file]).says(0, "Restored 2 tasks");

    to.admin(&["check"]).says(0, "Intact");
    let router = Server::new(to.open().await, settings(&[])).router();
    assert_eq!(everything(&person.through(router.clone())).await, before);
    team.turn_to(&router);
    assert_eq!(team.task_done().await.id.number, 3);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    to.admin(&["restore", &file]).says(1, "in use");
}

#[tokio::test]
async fn everything_is_there_after_a_restore_links_and_settings_too() {
    moves(Storage::sqlite(), Storage::new().await).await;
    let served_once = Storage::sqlite();
    served_once.open().await.signing_key().await.unwrap();
    moves(Storage::new().await, served_once).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and S3; `./dev test s3` starts them"]
async fn s3_a_laptop_moves_to_postgresql_and_s3_and_back() {
    moves(Storage::sqlite(), Storage::shared().await).await;
    moves(Storage::shared().await, Storage::sqlite()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_that_is_made_under_writes_is_of_one_moment() {
    let team = Team::new().await;
    team.task_done().await;
    for _ in 0..3 {
        let (file, empty) = (team.storage.folder.path().join("backup.zip"), Storage::new().await);
        let mut backup = team.storage.command(&["admin", "backup", file.to_str().unwrap(), "--json"]);
        let backup =
            spawn_blocking(move || Outcome::from(backup.stdout(std::process::Stdio::piped()).spawn().unwrap()));
        while !backup.is_finished() {
            let task = team.task_in_review().await;
            task.attach("own.txt", task.id.to_string()).await;
            task.approve(&team.reviewer).await.unwrap();
        }
        backup.await.unwrap().succeeded();

        empty.admin(&["restore", file.to_str().unwrap()]).succeeded();

        empty.admin(&["check"]).says(0, "Intact");
    }
}

#[tokio::test]
async fn a_damaged_backup_is_named_and_leaves_the_database_empty() {
    let (team, empty) = (Team::new().await, Storage::new().await);
    team.task_done().await;
    let file = team.back_up();
    let whole = fs::read(&file).unwrap();
    let with_emptied = |prefix: &str| {
        let (mut old, mut new) = (
            zip::ZipArchive::new(std::io::Cursor::new(&whole)).unwrap(),
            zip::ZipWriter::new(fs::File::create(&file).unwrap()),
        );
        for index in 0..old.len() {
            let member = old.by_index(index).unwrap();
            match member.name().unwrap().into_owned() {
                name if name.starts_with(prefix) => {
                    new.start_file(name, zip::write::SimpleFileOptions::default()).unwrap()
                }
                _ => new.raw_copy_file(member).unwrap(),
            }
        }
        new.finish().unwrap().flush().unwrap();
        empty.admin(&["restore", &file])
    };

    with_emptied("blobs/").says(2, "does not have its hash");
    with_emptied("tables/approvals").says(2, "0 of the 1 rows of approvals");
    fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    empty.admin(&["restore", &file]).says(2, "cut short");

    fs::write(&file, &whole).unwrap();
    empty.admin(&["restore", &file]).succeeded();
}

#[tokio::test]
async fn a_mistyped_data_folder_gives_no_backup_and_no_clean_check() {
    let nothing = Storage::new().await;

    nothing
        .admin(&["backup", nothing.folder.path().join("b.zip").to_str().unwrap()])
        .says(2, "no server has stored its data in");
    nothing.admin(&["check"]).says(2, "no server has stored its data in");
}

#[tokio::test]
async fn a_backup_replaces_nothing_but_a_backup() {
    let team = Team::new().await;
    let notes = team.storage.folder.path().join("notes.txt");
    fs::write(&notes, "Mine").unwrap();

    for target in [&notes, &team.storage.data(), &"-".into()] {
        team.storage.admin(&["backup", target.to_str().unwrap()]).says(2, "neither a new file nor an older backup");
    }

    assert_eq!(fs::read_to_string(notes).unwrap(), "Mine");
}
