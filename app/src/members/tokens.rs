//! The tokens that the visitor may manage, and the form that makes one.

use leptos::prelude::*;
use proofboard_api::accounts::{NewToken, RevokeToken, Token};
use proofboard_domain::{
    cards::Tone,
    ids::AccountName,
    time::{DAY_MS, Timestamp},
};

use super::issuer::Issuer;
use crate::{
    data::{Paged, Session, Submission},
    ui::{Age, Button, Checkbox, Empty, Field, Form, FormEnd, Item, Panel, Refusal, Select, ShowMore, Tag},
};

#[component]
pub fn Tokens(tokens: Paged<Token>, issuer: Issuer) -> impl IntoView {
    let (session, revoking) = (Session::get(), Submission::new());
    let own = move |_| session.account().map_or((), |me| issuer.ask(me.name));
    view! {
        <Panel title="Tokens" end=move || view! { <Button on:click=own>"Make a token for me"</Button> }>
            <For
                each=move || tokens.items(|token| token.id)
                key=|token| (token.id, token.revoked_at.is_some(), token.last_used_at.map(|at| at.0))
                children=move |token| row(token, revoking, session.now())
            />
            <Show when=move || tokens.is_empty()>
                <Empty>"No token yet."</Empty>
            </Show>
            <ShowMore list=tokens />
            <Refusal problem=revoking.problem />
        </Panel>
    }
    .into_any()
}

fn row(token: Token, revoking: Submission, now: Timestamp) -> AnyView {
    let Token { id, account, label, can_approve, created_at, project, expires_at, last_used_at, revoked_at } = token;
    let state = match (revoked_at, expires_at) {
        (Some(_), _) => view! { <Tag>"revoked"</Tag> }.into_any(),
        (None, Some(end)) if end <= now => view! { <Tag>"expired"</Tag> }.into_any(),
        (None, _) => view! {
            <Button
                attr:aria-label=format!("Revoke token {id} of {}", account.name)
                on:click=move |_| revoking.send(RevokeToken, id, (), drop)
            >
                "Revoke"
            </Button>
        }
        .into_any(),
    };
    let used = last_used_at.map_or(", never used".into_any(), |at| {
        view! {
            ", used "
            <Age of=at ago=true />
        }
        .into_any()
    });
    let ends = expires_at.filter(|end| *end > now).map(|end| format!(", until {}", &end.to_string()[..10]));
    view! {
        <Item class="flex min-h-[49px] flex-wrap items-center gap-x-3 gap-y-1">
            <span class="font-medium">{account.name.to_string()}</span>
            <span class="min-w-0 flex-1 text-soft">{label}</span>
            {can_approve.then(|| view! { <Tag tone=Tone::Wait>"can approve"</Tag> })}
            {project.map(|project| view! { <Tag>{format!("only {project}")}</Tag> })}
            <span class="text-soft">"made " <Age of=created_at ago=true /> {used} {ends}</span>
            {state}
        </Item>
    }
    .into_any()
}

#[component]
pub fn TokenForm(account: AccountName, issuer: Issuer) -> impl IntoView {
    let (session, can_approve) = (Session::get(), RwSignal::new(false));
    let [label, project, days] = [(); 3].map(|()| RwSignal::new(String::new()));
    let is_own = session.account().is_some_and(|me| me.name == account);
    let issue = move || {
        issuer.issue(NewToken {
            account: account.clone(),
            label: label.get_untracked(),
            can_approve: can_approve.get_untracked(),
            project: project.read_untracked().parse().ok(),
            expires_at: days
                .read_untracked()
                .parse::<i64>()
                .ok()
                .map(|days| Timestamp(untrack(|| session.now()).0 + days * DAY_MS)),
        });
    };
    let keys = untrack(|| session.projects()).into_iter().map(|project| (project.key.to_string(), project.name));
    let projects: Vec<_> =
        [(String::new(), "All that its account can see".to_owned())].into_iter().chain(keys).collect();
    let lives = [
        ("", "Never"),
        ("1", "In a day"),
        ("7", "In a week"),
        ("30", "In 30 days"),
        ("90", "In 90 days"),
        ("365", "In a year"),
    ];

    view! {
        <Form on_submit=issue>
            <Field label="Label" text=label placeholder="Where it is used" optional=true />
            <div class="flex flex-wrap gap-3">
                <Select label="Project" options=projects chosen=project on_choose=move |key| project.set(key) />
                <Select
                    label="Expires"
                    options=lives.map(|(days, name)| (days.to_owned(), name.to_owned())).to_vec()
                    chosen=days
                    on_choose=move |life| days.set(life)
                />
            </div>
            <Show when=move || is_own>
                <Checkbox label="It can hand off and approve in my name" ticked=can_approve />
                <p class="text-soft">
                    "An agent in your shell can use any token that is there, so keep one that can approve elsewhere."
                </p>
            </Show>
            <FormEnd submission=issuer.submission on_close=move || issuer.close() confirm="Make the token" />
        </Form>
    }
    .into_any()
}
