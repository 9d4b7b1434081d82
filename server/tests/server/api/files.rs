use std::io;

use axum::{body::Body, http::Method};
use proofboard_api::{
    Endpoint, Paging,
    checks::{Attach, DownloadAttachment, NewAttachment, Upload},
    deliveries::{DownloadDiff, ListDiff, ShowDiffFile},
};
use proofboard_domain::{facts::Attachment, gates::Code, stage::Stage};

use crate::support::{SPEC, Team, TestTask, Work};

const PNG: &[u8] = include_bytes!("../../../../examples/shop/tasks/receipt-page/work/shots/receipt.png");

#[tokio::test]
async fn only_real_images_are_shown_and_anything_else_is_a_download() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    let fetch = async |file: Attachment| team.reviewer.get(&DownloadAttachment::url(&(task.id.clone(), file.id))).await;

    let image = fetch(attach(&task, "shot", PNG, None).await).await;
    let page = fetch(attach(&task, "é\"\r\nx: y.png", b"<svg onload=alert(1)/>", None).await).await;

    assert_eq!((image.header("content-type"), &image.bytes[..]), ("image/png", PNG));
    assert_eq!(page.header("content-type"), "application/octet-stream");
    assert_eq!(page.header("content-disposition"), "attachment; filename*=UTF-8''%C3%A9%22%0D%0Ax%3A%20y%2Epng");
}

#[tokio::test]
async fn a_named_gate_waits_for_its_files_on_each_revision() {
    let team = Team::new().await;
    let task = team.task_in_build(&format!("{SPEC}\n### Gate: Looks\n- evidence: `shots/*.png`\n")).await;
    task.prove(&Work::first()).await;
    attach(&task, "shots/by-hand.png", PNG, None).await;
    assert_eq!(task.unmet().await, [Code::NamedGate]);

    attach(&task, "shots/a.png", PNG, Some("shots/*.png")).await;
    assert_eq!(task.stage().await, Stage::Review);

    task.prove(&Work::adding('b', "FREE")).await;
    assert_eq!((task.stage().await, task.unmet().await), (Stage::Verify, vec![Code::NamedGate]));
}

#[tokio::test]
async fn an_upload_that_is_cut_off_leaves_nothing_behind() {
    let team = Team::new().await;
    let task = team.draft(SPEC).await;
    let chunks = [Ok(vec![0; 11 << 20]), Ok(vec![0; 1 << 20]), Err(io::Error::other("the line dropped"))];

    let reply =
        team.agent.send(Method::POST, &Upload::url(&task.id), Body::from_stream(futures::stream::iter(chunks))).await;

    assert!(reply.problem().detail.contains("cut off"));
    assert_eq!(files_below(&team.storage.data().join("blobs")), 0);
}

#[tokio::test]
async fn a_long_file_of_a_diff_is_folded_and_can_be_read_whole() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    let mut work = Work::first();
    work.diff +=
        &format!("diff --git a/lock b/lock\n--- a/lock\n+++ b/lock\n@@ -0,0 +1,900 @@\n{}", "+x\n".repeat(900));
    task.deliver(&work).await.unwrap();

    let files = team.reviewer.call(ListDiff, task.id.clone(), Paging::default()).await.unwrap().items;
    let lock = team.reviewer.call(ShowDiffFile, (task.id.clone(), 1), ()).await.unwrap();

    let summary: Vec<_> = files.iter().map(|it| (it.file.path.as_str(), it.file.added, it.folded)).collect();
    assert_eq!(summary, [("codes", 1, false), ("lock", 900, true)]);
    assert_eq!(lock.hunks[0].lines.len(), 900);
    assert_eq!(team.reviewer.get(&DownloadDiff::url(&task.id)).await.text(), work.diff);
}

#[tokio::test]
async fn a_delivery_whose_diff_is_no_diff_is_refused() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;

    let refusal = task.deliver(&Work { diff: "fatal: bad revision\n".to_owned(), ..Work::first() }).await;

    assert!(refusal.unwrap_err().detail.starts_with("The diff cannot be read"));
}

async fn attach(task: &TestTask<'_>, name: &str, bytes: &[u8], glob: Option<&str>) -> Attachment {
    let digest = task.team.agent.upload(&task.id, bytes).await;
    let new = NewAttachment { name: name.to_owned(), digest, revision: None, glob: glob.map(str::to_owned) };
    task.team.agent.call(Attach, task.id.clone(), new).await.unwrap()
}

fn files_below(folder: &std::path::Path) -> usize {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { files_below(&path) } else { 1 }).sum()
}
