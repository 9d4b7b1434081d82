//! `import` and `export`.

use std::{fs, path::Path};

use serde_json::{Value, json};

use super::{Desk, agents::*};

impl Desk {
    fn import(&self, paths: &[&str]) -> Value {
        self.agent(&[&["import", "--project", "SHOP", "--json"], paths].concat()).json()
    }

    fn brief(&self, id: &str) -> Value {
        self.agent(&["brief", id, "--json"]).json()
    }
}

#[tokio::test]
async fn an_exported_folder_carries_a_task_to_another_server_and_a_second_import_adds_only_what_is_new() {
    let (desk, other) = (Desk::planned(COUNTING).await, Desk::new().await);
    desk.agent(&["state", "SHOP-1", "## Works\nOne line", "--next", "Add two"]).succeeded();
    for kind in ["progress", "progress", "failure", "decision", "trap"] {
        desk.agent(&["note", "SHOP-1", "a | b \\| <br> · 결제\n\n- c", "--kind", kind]).succeeded();
    }
    let folder = desk.repository.0.join(desk.agent(&["export", "SHOP-1", "--json"]).json()["path"].as_str().unwrap());
    let path = folder.to_str().unwrap();
    assert!(
        path.contains("/longrun/20") && path.ends_with("-count-to-three") && fs::read_dir(path).unwrap().count() == 7
    );

    assert_eq!([&desk.import(&[path])["added"], &other.import(&[path])["added"]], [0, 1]);
    let said = |brief: &Value| {
        brief["notes"].as_array().unwrap().iter().map(|it| format!("{} {}", it["kind"], it["text"])).collect::<Vec<_>>()
    };
    let (here, there) = (desk.brief("SHOP-1"), other.brief("SHOP-1"));
    assert_eq!((said(&here).len(), said(&here)), (5, said(&there)));
    assert_eq!(
        [&here["spec"], &here["plan"], &here["state"]["text"]],
        [&there["spec"], &there["plan"], &there["state"]["text"]]
    );

    let canal = fs::read_to_string(folder.join("canal.md")).unwrap() + "- 2026-03-02 14:05 · aprendizado · Use seq\n";
    fs::write(folder.join("canal.md"), canal.replace('\n', "\r\n")).unwrap();
    desk.agent(&["export", "SHOP-1"]).says(2, "canal.md is not as an export left it");
    desk.agent(&["state", "SHOP-1", "Newer", "--next", "Add one"]).succeeded();
    assert_eq!(desk.import(&["longrun"])["tasks"][0]["gained"], json!(["1 note"]));
    assert_eq!(
        (&desk.import(&[path])["tasks"][0]["gained"], &desk.brief("SHOP-1")["state"]["text"]),
        (&json!([]), &json!("Newer"))
    );
}

#[tokio::test]
async fn two_files_that_both_say_task_2_are_both_kept_and_the_clash_is_named() {
    let desk = Desk::new().await;
    let file = |name, title| desk.program.file(name, format!("---\nid: task-2\ntitle: {title}\n---\nDo it.\n"));
    let (one, other) = (file("a.md", "Export"), file("b.md", "Search"));

    desk.agent(&["import", &one, &other, "--project", "SHOP"])
        .says(0, &format!("“task-2” clashes with that of SHOP-1, from {one}"));

    let again = desk.import(&[&file("a.md", "Export as CSV"), &file("moved.md", "Search")]);
    assert_eq!((&again["added"], &again["tasks"][0]["gained"]), (&json!(0), &json!(["spec"])));
}

#[tokio::test]
async fn a_feature_passes_only_on_evidence_whatever_its_list_said() {
    let desk = Desk::planned(COUNTING).await;
    let mut list =
        json!({"features": [{"id": 1, "name": "Search", "acceptance": ["`make test` → passes"], "passes": false}]});
    desk.import(&[&desk.program.file("list.json", list.to_string())]);
    list["features"][0]["passes"] = json!(true);
    list["features"].as_array_mut().unwrap().push(json!({"description": "Paging", "status": "done"}));
    let again = desk.import(&[&desk.program.file("list.json", list.to_string())]);
    assert_eq!((&again["added"], &again["tasks"][0]["gained"]), (&json!(1), &json!(["1 note"])));
    desk.loop_task(AT_ONCE).succeeded();

    desk.agent(&["export", "--project", "SHOP"]).says(0, "3 features to feature_list.json, of which 1 pass");

    let exported: Value =
        serde_json::from_slice(&fs::read(desk.repository.0.join("feature_list.json")).unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|index| exported[index]["passes"] == true), [true, false, false]);
    assert_eq!(exported[1]["steps"], json!(["`make test` → passes"]));
    assert_eq!((&desk.import(&["feature_list.json"])["added"], &desk.task()["proposal"]), (&json!(0), &Value::Null));
}

#[tokio::test]
async fn a_renumbered_list_keeps_each_feature_on_its_task_and_a_corrected_typo_adds_none() {
    let desk = Desk::new().await;
    let import = |names: &[&str]| {
        let list: Vec<Value> = names.iter().zip(1..).map(|(name, id)| json!({"id": id, "description": name})).collect();
        let tasks = desk.import(&[&desk.program.file("list.json", json!(list).to_string())])["tasks"].clone();
        tasks.as_array().unwrap().iter().map(|task| task["id"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    import(&["Cart", "Chekout"]);

    assert_eq!(import(&["Search", "Cart", "Checkout"]), ["SHOP-3", "SHOP-1", "SHOP-2"]);
    assert_eq!(import(&["Next sprint"]), ["SHOP-4"]);
}

#[tokio::test]
async fn an_edit_of_an_exported_list_is_kept_as_a_note() {
    let desk = Desk::planned(COUNTING).await;
    let list = desk.repository.0.join("feature_list.json");
    desk.agent(&["export", "--project", "SHOP"]).succeeded();
    fs::write(&list, fs::read_to_string(&list).unwrap().replace("Count to three", "Go on to four")).unwrap();

    desk.agent(&["import", "feature_list.json", "--project", "SHOP"]).says(0, "the list's edit, as a note");

    assert!(desk.brief("SHOP-1")["notes"][0]["text"].as_str().unwrap().contains("Go on to four"));
    assert_eq!(
        (&desk.import(&["feature_list.json"])["tasks"][0]["gained"], &desk.task()["proposal"]),
        (&json!([]), &Value::Null)
    );
}

#[tokio::test]
async fn a_dated_folder_is_one_task_in_every_clone_and_two_of_them_are_two() {
    let desk = Desk::new().await;
    let folder = |path: &str, files: &[(&str, &str)]| {
        fs::create_dir_all(desk.repository.0.join(path)).unwrap();
        files.iter().for_each(|(name, text)| desk.repository.write(&format!("{path}/{name}"), text));
    };
    folder("one/2026-01-01-report", &[("goal.md", COUNTING)]);
    folder("one/2026-02-01-report", &[("GOAL.md", COUNTING), ("PLAN.md", "1. Count.")]);
    folder("clone/2026-01-01-report", &[("goal.md", "# All new\n")]);
    folder("lost", &[("plan.md", "1. Count."), ("state.md", "Half done.")]);

    assert_eq!([&desk.import(&["one"])["added"], &desk.import(&["clone"])["added"]], [2, 0]);

    assert!(desk.brief("SHOP-2")["plan"].to_string().contains("1. Count."));
    desk.agent(&["import", "lost", "--project", "SHOP"]).says(2, "has no goal.md beside it");
}

#[tokio::test]
async fn a_spec_that_was_added_by_hand_is_not_added_again() {
    let desk = Desk::planned(COUNTING).await;

    assert_eq!(desk.import(&[&desk.program.file("count.md", COUNTING)])["added"], 0);
}

#[tokio::test]
async fn a_list_that_cannot_be_read_is_named_and_nothing_is_imported() {
    let desk = Desk::new().await;
    let good = desk.program.file("good.json", r#"["Search"]"#);

    for (bad, why) in [
        ("[{", "is not valid JSON"),
        (r#"{"a": 1}"#, "is no feature list"),
        (r#"["A", {"id": 2}]"#, "its feature 2 has no title"),
    ] {
        desk.agent(&["import", &good, &desk.program.file("bad.json", bad), "--project", "SHOP"]).says(2, why);
    }

    desk.agent(&["task", "list"]).says(0, "No tasks.");
}

#[tokio::test]
async fn real_feature_lists_import_once() {
    let Some(samples) = std::env::var_os("PROOFBOARD_SAMPLES") else {
        return eprintln!("skipped: PROOFBOARD_SAMPLES is not set");
    };
    let (desk, path) =
        (Desk::new().await, |name| Path::new(&samples).join("feature_lists").join(name).display().to_string());

    for list in ["001.json", "002.json", "003.json", "004.json"].map(path) {
        let file: Value = serde_json::from_slice(&fs::read(&list).unwrap()).unwrap();
        let features = file.get("features").unwrap_or(&file).as_array().unwrap().len();
        assert_eq!([&desk.import(&[&list])["added"], &desk.import(&[&list])["added"]], [features, 0]);
    }
    desk.agent(&["import", &path("009.json"), "--project", "SHOP"]).says(2, "009.json is not");
}
