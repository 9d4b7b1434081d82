//! The project's repository on GitHub or Gitea, and what to set there.

use leptos::prelude::*;
use proofboard_api::git_hosts::{ConnectGitHost, DisconnectGitHost, GitHost, NewGitHost, STATUS_CONTEXT};
use proofboard_domain::{git_hosts::HostKind, ids::ProjectKey};

use crate::{
    data::Submission,
    ui::{
        Age, Button, ConfirmButton, CopyBox, Dialog, Field, Form, FormEnd, Item, OutsideLink, Panel, Sentence, Switch,
        Tag,
    },
};

const DISCONNECTING: &str = "The token, the webhook's secret and the host's part of the outbox are deleted. The statuses \
                             that were posted stay as they are, so a task that is reopened can still be merged.";

#[component]
pub fn GitHostPanel(project: StoredValue<ProjectKey>, host: Signal<Option<GitHost>>) -> impl IntoView {
    let is_editing = RwSignal::new(false);
    let none = move || {
        view! {
            <Item class="flex flex-wrap items-center gap-3">
                <p class="min-w-60 flex-1 text-soft">
                    "With GitHub or Gitea connected, a shut gate stops a merge, and Done cards say whether they have landed."
                </p>
                <Button primary=true on:click=move |_| is_editing.set(true)>
                    "Connect a repository"
                </Button>
            </Item>
        }
        .into_any()
    };
    view! {
        <Panel title="Git host">
            {move || host.get().map_or_else(none, |host| connected(project, host, is_editing))}
        </Panel>
        <Show when=move || is_editing.get()>
            <Dialog title="Connect a repository" on_close=move || is_editing.set(false)>
                {form(project, host.get_untracked(), is_editing)}
            </Dialog>
        </Show>
    }
    .into_any()
}

fn connected(project: StoredValue<ProjectKey>, host: GitHost, is_editing: RwSignal<bool>) -> AnyView {
    let GitHost { kind, repository, webhook_url, webhook_secret, heard_at } = host;
    let heard = match heard_at {
        Some(at) => view! {
            "It was last heard "
            <Age of=at ago=true />
            "."
        }
        .into_any(),
        None => "Nothing has come from it yet.".into_any(),
    };
    let steps = format!(
        "On {kind}, have the target branch require the status `{STATUS_CONTEXT}`, and add a webhook for pushes and pull \
         requests."
    );
    view! {
        <Item class="flex flex-wrap items-center gap-2">
            <Tag>{kind.to_string()}</Tag>
            <span class="min-w-40 flex-1">
                <OutsideLink href=repository.clone()>{repository}</OutsideLink>
            </span>
            <Button on:click=move |_| is_editing.set(true)>"Change the token"</Button>
            <ConfirmButton
                label="Disconnect"
                title="Disconnect the git host"
                effect=DISCONNECTING
                send=move |submission: Submission| submission.send(DisconnectGitHost, project.get_value(), (), drop)
            />
        </Item>
        <Item class="grid grid-cols-1 gap-2">
            <p class="text-soft">
                <Sentence text=steps />
            </p>
            <div class="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-2">
                <span class="text-soft">"URL"</span>
                <CopyBox label="Webhook URL" text=webhook_url />
                <span class="text-soft">"Secret"</span>
                <CopyBox label="Webhook secret" text=webhook_secret />
            </div>
            <p class="text-soft">{heard}</p>
        </Item>
    }
    .into_any()
}

fn form(project: StoredValue<ProjectKey>, known: Option<GitHost>, is_editing: RwSignal<bool>) -> AnyView {
    let (kind, repository) = known.map_or((HostKind::GitHub, String::new()), |host| (host.kind, host.repository));
    let (kind, repository, token) = (RwSignal::new(kind), RwSignal::new(repository), RwSignal::new(String::new()));
    let submission = Submission::new();
    let connect = move || {
        let new = NewGitHost {
            kind: kind.get_untracked(),
            repository: repository.get_untracked(),
            token: token.get_untracked(),
        };
        submission.send(ConnectGitHost, project.get_value(), new, move |_| is_editing.set(false));
    };
    let needs = move || match kind.get() {
        HostKind::GitHub => "The token must write commit statuses and pull requests, and read contents and issues.",
        HostKind::Gitea => "The token needs the scopes write:repository and write:issue.",
    };
    view! {
        <Form on_submit=connect>
            <div class="flex">
                <Switch
                    label="Kind"
                    options=vec![(HostKind::GitHub, "GitHub"), (HostKind::Gitea, "Gitea")]
                    chosen=kind
                />
            </div>
            <Field label="Repository" text=repository placeholder="https://github.com/OWNER/NAME" />
            <Field label="Token" text=token kind="password" />
            <p class="text-soft">{needs}</p>
            <FormEnd submission on_close=move || is_editing.set(false) confirm="Connect" />
        </Form>
    }
    .into_any()
}
