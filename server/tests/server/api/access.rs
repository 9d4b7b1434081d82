//! Walks every route as every kind of caller.

use axum::http::{Method, StatusCode};
use proofboard_domain::accounts::Role;
use serde_json::Value;

use crate::support::{Client, Team};

/// Who may make each write, spelled out here so that a slip in a declaration cannot pass.
/// `plain` is an admin's token without `--can-approve`.
const WRITES: &[(&str, &str)] = &[
    ("POST /accounts", "admin"),
    ("PUT /accounts/{account}", "admin"),
    ("PUT /me/password", "admin reviewer member viewer"),
    ("DELETE /accounts/{account}/sessions", "admin"),
    ("POST /accounts/{account}/password-reset", "admin"),
    ("POST /invitations", "admin"),
    ("DELETE /invitations/{invitation}", "admin"),
    ("PUT /inbox/read", "admin reviewer member viewer agent runner plain"),
    ("POST /tokens", "admin reviewer member viewer"),
    ("DELETE /tokens/{token}", "admin reviewer member viewer"),
    ("POST /projects", "admin plain"),
    ("PUT /projects/{project}", "admin"),
    ("PUT /projects/{project}/policy", "admin"),
    ("PUT /projects/{project}/members/{account}", "admin"),
    ("POST /sample", "admin"),
    ("PUT /projects/{project}/tip", "admin runner"),
    ("PUT /projects/{project}/spec-settings", "admin"),
    ("POST /projects/{project}/tasks", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/moves", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/details", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/place", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/hold", "admin reviewer member agent plain"),
    ("DELETE /tasks/{task}/hold", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/comments", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/plan", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/specs", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/deliveries", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/blobs", "admin reviewer member agent runner plain"),
    ("POST /tasks/{task}/checks", "admin reviewer member agent runner plain"),
    ("POST /tasks/{task}/attachments", "admin reviewer member agent runner plain"),
    ("POST /tasks/{task}/specs/{version}/handoff", "admin reviewer member"),
    ("POST /tasks/{task}/specs/{version}/rejection", "admin reviewer member"),
    ("POST /tasks/{task}/approvals", "admin reviewer"),
    ("POST /tasks/{task}/change-requests", "admin reviewer"),
    ("POST /tasks/{task}/change-requests/{request}/closure", "admin"),
    ("POST /tasks/{task}/flags/{flag}/acceptance", "admin reviewer"),
    ("POST /tasks/{task}/signatures", "admin reviewer"),
    ("POST /tasks/{task}/approvals/{approval}/withdrawal", "admin reviewer"),
    ("POST /tasks/{task}/waivers", "admin"),
    ("POST /tasks/{task}/erasures", "admin"),
    ("POST /tasks/{task}/risks", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/risks/{risk}/closure", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/threads", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/threads/{thread}/comments", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/threads/{thread}/resolution", "admin reviewer member"),
    ("POST /projects/{project}/leases", "runner"),
    ("PUT /tasks/{task}/leases/{lease}", "runner"),
    ("DELETE /tasks/{task}/leases/{lease}", "runner"),
    ("POST /tasks/{task}/confirmations", "runner"),
    ("POST /tasks/{task}/combinations", "runner"),
    ("POST /tasks/{task}/reruns", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/specs/{version}/probe-requests", "admin reviewer member"),
    ("POST /tasks/{task}/specs/{version}/probes", "admin reviewer member agent runner plain"),
    ("PUT /tasks/{task}/viewed", "admin reviewer member viewer agent runner plain"),
    ("POST /tasks/{task}/running", "admin reviewer member agent runner plain"),
    ("POST /tasks/{task}/running/{running}/output", "admin reviewer member agent runner plain"),
    ("PUT /tasks/{task}/start", "admin reviewer member"),
    ("DELETE /tasks/{task}/start", "admin reviewer member agent plain"),
    ("POST /projects/{project}/task-claims", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/budget", "admin reviewer member"),
    ("POST /tasks/{task}/loops", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/loops/{loop}/output", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/loops/{loop}/ending", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/cycles", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/agent-logs", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/state", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/notes", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/questions", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/questions/{question}/answer", "admin reviewer member"),
    ("POST /tasks/{task}/operations", "admin reviewer member agent plain"),
    ("POST /projects/{project}/imports", "admin reviewer member agent plain"),
    ("POST /tasks/{task}/parts", "admin reviewer member agent plain"),
    ("PUT /tasks/{task}/links/{other}", "admin reviewer member agent plain"),
    ("DELETE /tasks/{task}/links/{other}", "admin reviewer member"),
    ("POST /tasks/{task}/findings", "admin reviewer member agent runner plain"),
    ("POST /tasks/{task}/landings", "admin runner"),
    ("POST /tasks/{task}/landings/withdrawal", "admin"),
    ("PUT /tasks/{task}/pull-request", "admin reviewer member agent plain"),
    ("POST /projects/{project}/issues", "admin reviewer member agent plain"),
    ("PUT /projects/{project}/git-host", "admin"),
    ("DELETE /projects/{project}/git-host", "admin"),
    ("POST /projects/{project}/webhooks", "admin"),
    ("DELETE /projects/{project}/webhooks/{webhook}", "admin"),
    ("POST /projects/{project}/webhooks/{webhook}/tests", "admin"),
    ("POST /projects/{project}/outbox/{dispatch}/retries", "admin"),
    ("POST /tasks/{task}/settlements", "admin reviewer member"),
    ("POST /tasks/{task}/incidents/{incident}/lessons", "admin reviewer member"),
];

const PAGES: &[&str] = &[
    "/",
    "/projects",
    "/review",
    "/members",
    "/account",
    "/board",
    "/inbox",
    "/activity",
    "/search?text=discount",
    "/p/SHOP",
    "/p/SHOP/new",
    "/p/SHOP/insights",
    "/p/SHOP/settings",
    "/p/SHOP/settings/gates",
    "/p/SHOP/settings/people",
    "/p/SHOP/settings/connections",
    "/p/SHOP/settings/project",
    "/t/SHOP-1",
    "/t/SHOP-1/diff",
    "/t/SHOP-1/spec",
    "/t/SHOP-1/plan",
    "/t/SHOP-1/agent",
    "/t/SHOP-1/parts",
    "/t/SHOP-1/findings",
    "/t/SHOP-1/lessons",
    "/t/SHOP-1/checks",
    "/t/SHOP-1/history",
    "/t/SHOP-1/logs/check-1",
    "/t/SHOP-1/files/1",
    "/no/such/page",
];

#[tokio::test]
async fn every_route_admits_just_the_callers_that_it_should() {
    let team = Team::new().await;
    // With the sample's key taken, its route answers at once.
    team.admin.send(Method::POST, "/api/v1/projects", r#"{"key": "DEMO"}"#).await;
    let mut callers = vec![("plain".to_owned(), team.token("lead", false).await)];
    for role in Role::ALL {
        let name = format!("a-{role}");
        let client = if role.is_person() { team.sign_in(&name, *role).await } else { team.enrol(&name, *role).await };
        callers.push((role.to_string(), client));
    }

    for (method, path) in routes(&team.admin).await {
        let route = format!("{method} {}", path.trim_start_matches("/api/v1"));
        let allowed = match route.as_str() {
            "GET /tokens" => "admin reviewer member viewer",
            "GET /invitations" | "GET /projects/{project}/git-host" => "admin",
            "GET /projects/{project}/webhooks" | "GET /projects/{project}/outbox" => "admin",
            _ if method == Method::GET => "admin reviewer member viewer agent runner plain",
            _ => WRITES.iter().find(|(write, _)| *write == route).unwrap_or_else(|| panic!("{route} is not listed")).1,
        };
        for (name, client) in &callers {
            let status = client.open(method.clone(), &filled(&path), "{}").await.status();
            assert_eq!(
                status != StatusCode::FORBIDDEN,
                allowed.split(' ').any(|it| it == name),
                "{route} as {name}: {status}"
            );
            assert!(status != StatusCode::UNAUTHORIZED && !status.is_server_error(), "{route} as {name}: {status}");
        }
    }
}

#[tokio::test]
async fn signed_out_only_sign_in_assets_and_health_are_open() {
    let team = Team::new().await;
    team.task_in_review().await;

    for (method, path) in routes(&team.admin).await {
        assert_eq!(team.nobody.send(method, &filled(&path), "{}").await.problem().status, 401, "{path}");
    }
    for page in PAGES.iter().chain(&["/setup", "/setup?secret=guess", "/join", "/join?secret=guess"]) {
        let reply = team.nobody.get(page).await;
        assert!(reply.header("location").starts_with("/login") && reply.bytes.is_empty(), "{page}");
    }
    let login = team.nobody.get("/login").await.text();
    let sheet = login.split('"').find(|part| part.ends_with("/app.css")).unwrap();
    for open in ["/login", "/healthz", "/readyz", sheet] {
        assert_eq!(team.nobody.get(open).await.status, StatusCode::OK, "{open}");
    }
}

#[tokio::test]
async fn every_person_can_read_every_page() {
    let team = Team::new().await;
    team.task_in_review().await.attach("notes.md", "# Notes").await;

    for role in Role::ALL.iter().filter(|role| role.is_person()) {
        let person = team.sign_in(&format!("a-{role}"), *role).await;
        for page in PAGES {
            let wanted = if *page == "/no/such/page" { StatusCode::NOT_FOUND } else { StatusCode::OK };
            assert_eq!(person.get(page).await.status, wanted, "{page} as {role}");
        }
    }
}

#[tokio::test]
async fn a_cookie_write_from_another_origin_is_refused() {
    let team = Team::new().await;
    let person = team.sign_in("writer", Role::Member).await;
    let add = async |client: Client| {
        client.send(Method::POST, "/api/v1/projects/SHOP/tasks", r#"{"spec": "x"}"#).await.status
    };

    assert_eq!(add(person.with("origin", "http://board.test")).await, StatusCode::OK);
    assert_eq!(
        add(person.with("origin", "https://proxy.test").with("sec-fetch-site", "same-origin")).await,
        StatusCode::OK
    );
    for origin in ["http://other.test", "http://board.test:8080", "http://board.test.other.test", "null"] {
        assert_eq!(add(person.with("origin", origin)).await, StatusCode::FORBIDDEN, "{origin}");
    }
    assert_eq!(add(person.with("sec-fetch-site", "same-site")).await, StatusCode::FORBIDDEN);
    assert_eq!(
        person.with("origin", "http://other.test").post_form("/logout", &[]).await.status,
        StatusCode::FORBIDDEN
    );
}

/// The document and the router are built from the same list, so this is every endpoint.
pub async fn routes(client: &Client) -> Vec<(Method, String)> {
    let document: Value = client.get("/api/v1/openapi.json").await.json();
    let mut routes = vec![(Method::GET, "/api/v1/openapi.json".to_owned())];
    for (path, methods) in document["paths"].as_object().unwrap() {
        routes.extend(
            methods.as_object().unwrap().keys().map(|method| (method.to_uppercase().parse().unwrap(), path.clone())),
        );
    }
    assert_eq!(routes.iter().filter(|(method, _)| method != Method::GET).count(), WRITES.len());
    routes
}

pub fn filled(path: &str) -> String {
    let path = path.replace("{project}", "SHOP").replace("{task}", "SHOP-1").replace("{log}", "check-1");
    let path = path.replace("{other}", "SHOP-2").replace("{topic}", "flow");
    path.split('/').map(|part| if part.starts_with('{') { "999" } else { part }).collect::<Vec<_>>().join("/")
}
