use proofboard::Server;
use proofboard_api::{ProblemCode, accounts::*, invitations::*};
use proofboard_domain::accounts::Role;

use crate::support::{Client, PASSWORD, Reply, Team, settings};

const NEW: &str = "staple on the battery";

#[tokio::test]
async fn an_invitation_makes_one_account_with_its_role() {
    let team = Team::new().await;
    let invitation = NewInvitation { role: Role::Reviewer, project: Some(team.project.clone()) };
    let link = team.admin.call(Invite, (), invitation).await.ok().unwrap();

    assert!(join(&team, &link, "LEAD").await.header("location").contains("notice=name-taken"));
    let joined = team.nobody.with("cookie", join(&team, &link, "newcomer").await.cookie());

    let me = joined.call(ShowMe, (), ()).await.unwrap();
    assert_eq!((me.caller.account.role, me.roles[&team.project]), (Role::Viewer, Role::Reviewer));
    assert_eq!(join(&team, &link, "second").await.header("location"), "/login?notice=link-spent");
}

#[tokio::test]
async fn a_revoked_or_expired_invitation_lets_nobody_in() {
    let team = Team::new().await;
    let invite = async || team.admin.call(Invite, (), NewInvitation { role: Role::Admin, project: None }).await.ok();
    let expired = invite().await.unwrap();
    sqlx::query("UPDATE invitations SET expires_at = 1").execute(&mut team.storage.connect().await).await.unwrap();
    let revoked = invite().await.unwrap();
    team.admin.call(RevokeInvitation, revoked.invitation.id, ()).await.unwrap();

    for link in [expired, revoked] {
        assert_eq!(join(&team, &link, "late").await.header("location"), "/login?notice=link-spent");
    }
    assert_eq!(team.admin.call(ListInvitations, (), Default::default()).await.unwrap().items, []);
}

#[tokio::test]
async fn a_reset_ends_the_password_and_its_link_sets_another() {
    let team = Team::new().await;
    let browser = team.sign_in("forgetful", Role::Member).await;
    let id = browser.id().await;

    let link = team.admin.call(ResetPassword, id, ()).await.ok().unwrap();
    assert!(!browser.is_let_in().await);
    assert_eq!(team.log_in("forgetful", PASSWORD).await.cookie(), "");

    join(&team, &link, "forgetful").await;
    assert_eq!(team.nobody.with("cookie", team.log_in("forgetful", NEW).await.cookie()).id().await, id);
}

#[tokio::test]
async fn changing_a_password_takes_the_old_one_and_ends_the_other_sessions() {
    let team = Team::new().await;
    let here = team.sign_in("mover", Role::Member).await;
    let there = team.nobody.with("cookie", team.log_in("mover", PASSWORD).await.cookie());
    let change = async |current: &str| {
        here.call(ChangePassword, (), PasswordChange { current: current.to_owned(), new: NEW.to_owned() }).await
    };

    assert!(change("not the password").await.is_err() && there.is_let_in().await);
    change(PASSWORD).await.unwrap();

    assert!(here.is_let_in().await && !there.is_let_in().await);
    assert_eq!(team.log_in("mover", PASSWORD).await.cookie(), "");
    assert_ne!(team.log_in("mover", NEW).await.cookie(), "");
}

#[tokio::test]
async fn a_change_of_password_that_is_sent_again_gets_its_first_answer() {
    let team = Team::new().await;
    let mover = team.sign_in("mover", Role::Member).await.with("idempotency-key", "once".to_owned());
    let change = || PasswordChange { current: PASSWORD.to_owned(), new: NEW.to_owned() };
    mover.call(ChangePassword, (), change()).await.unwrap();

    assert_eq!(mover.call(ChangePassword, (), change()).await.map(drop), Ok(()));
}

#[tokio::test]
async fn signing_out_everywhere_ends_sessions_and_leaves_tokens() {
    let team = Team::new().await;
    let (browser, token) = (team.sign_in("mover", Role::Member).await, team.token("mover", false).await);
    let id = browser.id().await;

    assert_eq!(team.reviewer.call(EndSessions, id, ()).await.unwrap_err().code, ProblemCode::Forbidden);
    browser.call(EndSessions, id, ()).await.unwrap();

    assert!(!browser.is_let_in().await && token.is_let_in().await);
}

#[tokio::test]
async fn five_wrong_passwords_make_a_name_wait_whether_or_not_it_exists() {
    let team = Team::new().await;
    team.sign_in("target", Role::Member).await;

    for name in ["target", "nobody"] {
        for _ in 0..5 {
            assert!(team.log_in(name, "a wrong guess").await.header("location").contains("notice=wrong-password"));
        }
        assert!(team.log_in(&name.to_uppercase(), PASSWORD).await.header("location").contains("notice=throttled"));
    }

    let wait = sqlx::query("UPDATE password_tries SET next_at = next_at - 31000");
    wait.execute(&mut team.storage.connect().await).await.unwrap();
    assert_eq!(team.log_in("target", PASSWORD).await.header("location"), "/");
}

#[tokio::test]
async fn behind_a_proxy_the_public_url_makes_cookies_secure_and_links_whole() {
    let team = Team::new().await;
    team.sign_in("boss", Role::Admin).await;
    let server = Server::new(team.store.clone(), settings(&["--public-url", "https://proof.test"]));
    let proxied = Client::signed_out(server.router()).with("origin", "https://proof.test");

    let reply = proxied.post_form("/login", &[("name", "boss"), ("password", PASSWORD)]).await;
    let invitation = NewInvitation { role: Role::Member, project: None };
    let issued = proxied.with("cookie", reply.cookie()).call(Invite, (), invitation).await.ok().unwrap();

    assert!(reply.header("set-cookie").contains("Secure"));
    assert!(!team.log_in("boss", PASSWORD).await.header("set-cookie").contains("Secure"));
    assert!(issued.link.unwrap().starts_with("https://proof.test/join?secret="));
}

async fn join(team: &Team, issued: &IssuedInvitation, name: &str) -> Reply {
    let secret = issued.link.as_ref().unwrap().split("secret=").nth(1).unwrap().split('&').next().unwrap();
    team.nobody.post_form("/join", &[("secret", secret), ("name", name), ("password", NEW)]).await
}
