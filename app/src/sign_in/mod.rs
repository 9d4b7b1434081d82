//! Signing in, and the pages behind links that work once. All are plain forms that the server answers.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_location;
use proofboard_domain::{
    accounts::Role,
    ids::{AccountName, ProjectKey},
};
use serde::{Deserialize, Serialize};

use crate::ui::{Button, Field, Heading, Sentence};

/// What the server passes back to these pages in their address.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SignInQuery {
    pub notice: Option<SignInNotice>,
    pub name: Option<String>,
    pub next: Option<String>,
    pub secret: Option<String>,
    /// Whose password the link sets.
    pub resets: Option<AccountName>,
    /// What an invitation is for.
    pub role: Option<Role>,
    pub project: Option<ProjectKey>,
}

/// A code rather than a message, so that a link cannot put words on the page.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum SignInNotice {
    #[strum(to_string = "That name and password do not match.")]
    WrongPassword,
    #[strum(to_string = "There is no admin yet. Open the one-time link that `proofboard serve` printed.")]
    NoAccountYet,
    #[strum(to_string = "There were too many wrong passwords for that name. Wait a while, then try again.")]
    Throttled,
    #[strum(to_string = "That link has been used, has expired, or is not whole.")]
    LinkSpent,
    #[strum(to_string = "A name has up to 40 letters, digits, spaces and . _ - @, and starts with a letter or digit.")]
    BadName,
    #[strum(to_string = "That name is taken. Choose another.")]
    NameTaken,
    #[strum(to_string = "A password has at least 8 characters, and at most 1,024.")]
    BadPassword,
}

#[component]
pub fn SignIn() -> impl IntoView {
    view! { <Credentials title="Sign in" action="/login" button="Sign in" password="current-password" /> }
}

#[component]
pub fn FirstAccount() -> impl IntoView {
    view! { <Credentials title="Make the first account" action="/setup" button="Create account" password="new-password" /> }
}

#[component]
pub fn Join() -> impl IntoView {
    let (title, button) = if query().resets.is_some() {
        ("Choose a new password", "Set the password")
    } else {
        ("Join this team", "Create account")
    };
    view! { <Credentials title action="/join" button password="new-password" /> }
}

fn query() -> SignInQuery {
    serde_urlencoded::from_str(&use_location().search.read_untracked()).unwrap_or_default()
}

#[component]
fn Credentials(
    title: &'static str,
    action: &'static str,
    button: &'static str,
    password: &'static str,
) -> impl IntoView {
    let query = query();
    let notice = query.notice.map(|notice| {
        view! {
            <p role="alert" class="rounded-md bg-fail-tint px-3 py-2 text-fail">
                <Sentence text=notice.to_string() />
            </p>
        }
    });
    let lead = match action {
        "/setup" => "It will be an admin. Choose a password of 8 characters or more.",
        "/join" => "Choose a password of 8 characters or more.",
        _ => "Where a task moves only on proof.",
    };
    let place = query.project.map(|project| format!(" in the project {project}")).unwrap_or_default();
    let offer = query.role.filter(|_| action == "/join" && query.resets.is_none());
    let offer = offer.map(|role| format!("You will have the role {role}{place}. "));
    let hidden =
        |name, value: Option<String>| value.map(|value| view! { <input type="hidden" name=name value=value /> });

    view! {
        <Title text=title />
        <main class="mx-auto grid max-w-sm gap-4 px-3 pt-[16vh]">
            <div>
                <p class="font-semibold text-accent">"Proofboard"</p>
                <Heading>{title}</Heading>
                <p class="text-soft">{offer} {lead}</p>
            </div>
            <form method="post" action=action class="grid gap-3 rounded-[9px] border bg-panel p-4">
                {notice}
                <Field
                    label="Name"
                    name="name"
                    autocomplete="username"
                    readonly=query.resets.is_some()
                    text=RwSignal::new(
                        query.resets.clone().map(|name| name.to_string()).or(query.name).unwrap_or_default(),
                    )
                />
                <Field label="Password" name="password" kind="password" autocomplete=password />
                {hidden("next", query.next)}
                {hidden("secret", query.secret)}
                <Button primary=true submit=true>
                    {button}
                </Button>
            </form>
        </main>
    }
}
