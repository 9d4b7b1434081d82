//! The whole way on a real Gitea, whose URL and token are in `PROOFBOARD_TEST_GITEA` and `…_TOKEN`.

use std::env;

use serde_json::{Value, json};

use crate::support::{Program, Repository, SPEC, until};

struct Gitea {
    url: String,
    token: String,
    name: String,
}

impl Gitea {
    /// A path that is empty or starts with `/` is below the repository's.
    fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        let path = if path.is_empty() || path.starts_with('/') {
            format!("repos/dev/{}{path}", self.name)
        } else {
            path.to_owned()
        };
        let request = ureq::http::Request::builder().method(method).uri(format!("{}/api/v1/{path}", self.url));
        let request =
            request.header("authorization", format!("token {}", self.token)).header("content-type", "application/json");
        let agent = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .allow_non_standard_methods(true)
            .build()
            .new_agent();
        let mut answer = agent.run(request.body(body.to_string()).unwrap()).unwrap();
        (answer.status().as_u16(), serde_json::from_reader(answer.body_mut().as_reader()).unwrap_or_default())
    }

    fn get(&self, path: &str) -> Value {
        self.call("GET", path, Value::Null).1
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) = self.call("POST", path, body);
        assert!(status < 300, "{path}: {status} {answer}");
        answer
    }
}

#[tokio::test]
#[ignore = "needs a Gitea; `./dev test gitea` starts one"]
async fn a_shut_gate_stops_a_merge_and_each_kind_of_merge_is_a_landing() {
    for style in ["squash", "rebase", "merge"] {
        let (url, token) =
            (env::var("PROOFBOARD_TEST_GITEA").unwrap(), env::var("PROOFBOARD_TEST_GITEA_TOKEN").unwrap());
        let gitea = Gitea { url, token, name: format!("{style}-{}", std::process::id()) };
        let page = gitea.post("user/repos", json!({"name": gitea.name, "private": true}))["html_url"]
            .as_str()
            .unwrap()
            .to_owned();
        let mut program = Program::new().await;
        let lead = program.enrol("lead", "admin", &["--can-approve"]);
        program.start("serve");
        let shop = Repository::new(program.storage.folder.path().join("shop"));
        let run = |arguments: &[&str]| program.run_in(&shop.0, &lead, arguments, &gitea.token);
        shop.git(&["remote", "add", "origin", &page.replace("://", &format!("://dev:{}@", gitea.token))]);
        shop.git(&["-c", "http.proxy=", "push", "origin", "main"]);
        until("Gitea has taken the first push in", async || gitea.get("")["empty"] == false).await;

        run(&["project", "add", "SHOP"]).succeeded();
        let host = run(&["project", "host", "connect", "SHOP", &page, "--kind", "gitea", "--json"]).json();
        let config = json!({"url": host["webhook_url"], "secret": host["webhook_secret"], "content_type": "json"});
        gitea.post(
            "/hooks",
            json!({"type": "gitea", "active": true, "events": ["push", "pull_request"], "config": config}),
        );
        gitea.post(
            "/branch_protections",
            json!({"rule_name": "main", "enable_status_check": true, "status_check_contexts": ["proofboard"]}),
        );

        let issue =
            gitea.post("/issues", json!({"title": "Take discount codes", "body": SPEC.split_once('\n').unwrap().1}));
        run(&["task", "add", issue["html_url"].as_str().unwrap(), "--project", "SHOP"]).succeeded();
        run(&["task", "move", "SHOP-1", "plan"]).succeeded();
        run(&["task", "plan", "SHOP-1", &program.file("plan.md", "1. Do it.")]).succeeded();
        shop.git(&["checkout", "-b", "work"]);
        shop.lay_over("tasks/discount-codes/work");
        let head = shop.commit();
        run(&["verify", "SHOP-1"]).succeeded();
        shop.git(&["-c", "http.proxy=", "push", "origin", "work"]);
        until("Gitea has the work", async || gitea.get("/branches/work")["commit"]["id"] == head).await;
        let pull_request = gitea.post("/pulls", json!({"title": "Codes", "head": "work", "base": "main"}));

        let (state, comments) = (
            || gitea.get(&format!("/commits/{head}/status"))["statuses"][0]["status"].clone(),
            || gitea.get("/issues/2/comments"),
        );
        let (merge, task) = (
            || gitea.call("POST", "/pulls/2/merge", json!({"Do": style})),
            || run(&["task", "show", "SHOP-1", "--json"]).json(),
        );
        until("the gate is on the pull request", async || state() == "pending" && comments()[0].is_object()).await;
        until("Gitea refuses the merge for it", async || merge().1["message"].to_string().contains("status checks"))
            .await;
        run(&["gate", "SHOP-1", "--revision", &head]).says(1, "waits for approval");
        assert_eq!(task()["pull_request"], pull_request["html_url"]);

        run(&["approve", "SHOP-1", "--revision", &head]).succeeded();
        run(&["gate", "SHOP-1", "--revision", &head]).says(0, "is Done");
        until("Gitea merges it", async || merge().0 == 200).await;
        let tip = gitea.get("/branches/main")["commit"]["id"].clone();
        until("it has landed at the new tip", async || {
            task()["landing"].is_object() && task()["project"]["tip"] == tip
        })
        .await;
        until("the summary says Done", async || {
            comments()[0]["body"].as_str().unwrap().lines().next().unwrap().contains("Done")
        })
        .await;
        let outbox = || run(&["project", "outbox", "SHOP"]).succeeded();
        until("its commits are read", async || outbox().contains("It was merged into main.")).await;
        assert_eq!((comments().as_array().unwrap().len(), &task()["stage"]), (1, &json!("done")));
    }
}
