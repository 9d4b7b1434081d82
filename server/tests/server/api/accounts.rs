use proofboard::Server;
use proofboard_api::{ProblemCode, accounts::*};
use proofboard_domain::{accounts::Role, time::Timestamp};

use crate::support::{Client, PASSWORD, Storage, Team, settings};

#[tokio::test]
async fn the_first_account_needs_the_link_which_works_once() {
    let storage = Storage::new().await;
    let store = storage.open().await;
    let secret = store.issue_setup_secret().await.unwrap().unwrap();
    let nobody = Client::signed_out(Server::new(store.clone(), settings(&[])).router());
    let set_up = async |secret, name, password| {
        nobody.post_form("/setup", &[("secret", secret), ("name", name), ("password", password)]).await
    };

    assert_eq!(set_up("guess", "lead", PASSWORD).await.header("location"), "/login?notice=link-spent");
    assert!(
        set_up(&secret, "lead", "short").await.header("location").starts_with("/setup?notice=bad-password&name=lead")
    );
    let made = set_up(&secret, "lead", PASSWORD).await;

    let me = nobody.with("cookie", made.cookie()).call(ShowMe, (), ()).await.unwrap();
    assert_eq!((me.caller.account.role, me.caller.authority), (Role::Admin, true));
    assert_eq!(set_up(&secret, "second", PASSWORD).await.header("location"), "/login?notice=link-spent");
    assert_eq!(store.issue_setup_secret().await.unwrap(), None);
}

#[tokio::test]
async fn signing_in_goes_on_only_to_this_site_and_signing_out_ends_the_session() {
    let team = Team::new().await;
    let person = team.sign_in("Zoë", Role::Member).await;
    let sign_in = async |password, next| {
        team.nobody.post_form("/login", &[("name", " ZOË"), ("password", password), ("next", next)]).await
    };

    assert_eq!(sign_in("wrong password", "/").await.cookie(), "");
    assert_eq!(sign_in(PASSWORD, "/t/SHOP-1").await.header("location"), "/t/SHOP-1");
    for elsewhere in ["//other.test", "/\\other.test", "/\t/other.test", "https://other.test", ""] {
        assert_eq!(sign_in(PASSWORD, elsewhere).await.header("location"), "/");
    }
    assert!(sign_in(PASSWORD, "/").await.header("set-cookie").contains("HttpOnly"));

    person.post_form("/logout", &[]).await;
    assert_eq!(person.call(ShowMe, (), ()).await.unwrap_err().code, ProblemCode::Unauthenticated);
}

#[tokio::test]
async fn a_token_works_until_it_is_revoked_and_is_stored_only_as_a_hash() {
    let team = Team::new().await;
    let admin = team.admin.with("idempotency-key", "once");
    let issued = admin.call(AddToken, (), token_for("agent-1", false)).await.ok().unwrap();
    let secret = issued.secret.unwrap();
    let agent = team.nobody.with("authorization", format!("Bearer {secret}"));

    assert_eq!(agent.call(ShowMe, (), ()).await.unwrap().caller.account.name.as_str(), "agent-1");
    let stored =
        "SELECT secret_hash FROM tokens UNION SELECT answer FROM idempotency_keys UNION SELECT event FROM events";
    let stored: Vec<String> = sqlx::query_scalar(stored).fetch_all(&mut team.storage.connect().await).await.unwrap();
    assert!(!stored.concat().contains(&secret));

    team.admin.call(RevokeToken, issued.token.id, ()).await.unwrap();
    assert!(agent.call(ShowMe, (), ()).await.unwrap_err().detail.contains("wrong, or has been revoked"));
}

#[tokio::test]
async fn nobody_gets_a_token_with_another_persons_authority() {
    let team = Team::new().await;
    let refusal = async |who: &Client, new| who.call(AddToken, (), new).await.err().map(|problem| problem.code);

    assert_eq!(refusal(&team.admin, token_for("agent-1", true)).await, Some(ProblemCode::Refused));
    assert_eq!(refusal(&team.admin, token_for("reviewer-1", true)).await, Some(ProblemCode::Forbidden));
    assert_eq!(refusal(&team.reviewer, token_for("agent-1", false)).await, Some(ProblemCode::Forbidden));
    assert_eq!(refusal(&team.reviewer, token_for("reviewer-1", true)).await, None);
    let own = team.reviewer.call(ListTokens, (), Default::default()).await.unwrap().items;
    assert_eq!(own.iter().map(|token| token.account.name.as_str()).collect::<Vec<_>>(), ["reviewer-1"; 2]);
}

#[tokio::test]
async fn accounts_keep_their_kind_their_name_and_one_admin() {
    let team = Team::new().await;
    let change = async |who: &Client, role| {
        team.admin
            .call(ChangeAccount, who.id().await, AccountChange { role: Some(role), ..AccountChange::default() })
            .await
    };
    let add = async |name: &str, role| {
        team.admin
            .call(AddAccount, (), NewAccount { name: name.parse().unwrap(), role, owner: None, password: None })
            .await
    };

    assert!(change(&team.admin, Role::Member).await.unwrap_err().detail.contains("no admin"));
    assert!(change(&team.agent, Role::Reviewer).await.unwrap_err().detail.contains("only people change roles"));
    assert_eq!(change(&team.reviewer, Role::Viewer).await.unwrap().actor.role, Role::Viewer);
    assert_eq!(add("LEAD", Role::Member).await.unwrap_err().code, ProblemCode::Conflict);
    assert_eq!(add("agent-2", Role::Agent).await.unwrap().owner, None);
}

#[tokio::test]
async fn a_token_ends_when_it_expires_and_notes_its_last_use() {
    let team = Team::new().await;
    let now = team.admin.call(ShowMe, (), ()).await.unwrap().now;
    let until = |ms| NewToken { expires_at: Some(Timestamp(now.0 + ms)), ..token_for("agent-1", false) };
    let agent = team.issue(until(86_400_000)).await;
    let last_use = async || {
        let tokens = team.admin.call(ListTokens, (), Default::default()).await.unwrap().items;
        tokens.into_iter().find(|token| token.expires_at.is_some()).unwrap().last_used_at
    };

    assert_eq!(last_use().await, None);
    assert!(agent.is_let_in().await && last_use().await.is_some());

    let expire = sqlx::query("UPDATE tokens SET expires_at = 1 WHERE expires_at IS NOT NULL");
    expire.execute(&mut team.storage.connect().await).await.unwrap();
    assert!(agent.call(ShowMe, (), ()).await.unwrap_err().detail.contains("expired"));
    assert_eq!(team.admin.call(AddToken, (), until(-1)).await.err().unwrap().code, ProblemCode::Invalid);
}

#[tokio::test]
async fn a_deactivated_account_is_let_in_by_no_means_until_it_is_active_again() {
    let team = Team::new().await;
    let (browser, token) = (team.sign_in("leaver", Role::Member).await, team.token("leaver", false).await);
    let id = browser.id().await;
    let set = async |active| {
        let change = AccountChange { active: Some(active), ..AccountChange::default() };
        team.admin.call(ChangeAccount, id, change).await.unwrap()
    };

    set(false).await;
    assert!(!browser.is_let_in().await && !token.is_let_in().await);
    assert_eq!(team.log_in("leaver", PASSWORD).await.cookie(), "");

    set(true).await;
    assert!(token.is_let_in().await);
    assert_ne!(team.log_in("leaver", PASSWORD).await.cookie(), "");
}

#[tokio::test]
async fn a_token_makes_none_that_outlasts_it() {
    let team = Team::new().await;
    let now = team.admin.call(ShowMe, (), ()).await.unwrap().now;
    let days =
        |days: i64| NewToken { expires_at: Some(Timestamp(now.0 + days * 86_400_000)), ..token_for("lead", true) };
    let passing = team.issue(days(2)).await;

    for longer in [days(3), token_for("lead", true)] {
        assert_eq!(passing.call(AddToken, (), longer).await.err().unwrap().code, ProblemCode::Forbidden);
    }
    assert!(passing.call(AddToken, (), days(1)).await.is_ok());
}

#[tokio::test]
async fn an_agent_stops_with_its_owner_until_it_has_another() {
    let team = Team::new().await;
    let (agent, reviewer) = (team.agent.id().await, team.reviewer.id().await);
    let change = async |id, owner: Option<&str>, active| {
        let change = AccountChange { role: None, owner: owner.map(str::to_owned), active };
        team.admin.call(ChangeAccount, id, change).await.unwrap().owner.map(|owner| owner.name.to_string())
    };
    change(agent, Some("reviewer-1"), None).await;

    change(reviewer, None, Some(false)).await;
    assert_eq!(change(agent, None, Some(true)).await.as_deref(), Some("reviewer-1"));
    assert!(team.agent.call(ShowMe, (), ()).await.unwrap_err().detail.contains("owner"));

    assert_eq!(change(agent, Some(""), None).await, None);
    change(agent, Some("lead"), None).await;
    assert!(team.agent.is_let_in().await);
}

fn token_for(name: &str, can_approve: bool) -> NewToken {
    NewToken { can_approve, ..NewToken::plain(name.parse().unwrap()) }
}
