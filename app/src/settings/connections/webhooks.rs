//! The project's outgoing webhooks.

use leptos::prelude::*;
use proofboard_api::webhooks::{self, AddWebhook, NewWebhook, Occasion, RemoveWebhook, TestWebhook, Webhook};
use proofboard_domain::{ids::ProjectKey, words};

use crate::{
    data::Submission,
    ui::{
        Button, Checkbox, ConfirmButton, CopyBox, Dialog, Empty, Field, Form, FormEnd, Item, Panel, Refusal, Switch,
        Tag,
    },
};

#[component]
pub fn Webhooks(project: StoredValue<ProjectKey>, all: Signal<Vec<Webhook>>) -> impl IntoView {
    let (submission, is_adding) = (Submission::new(), RwSignal::new(false));
    let row = move |Webhook { id, host, format, occasions, .. }| {
        view! {
            <Item class="flex flex-wrap items-center gap-x-2 gap-y-1">
                <span class="font-medium">{format!("Webhook {id}")}</span>
                <span>{host}</span>
                <Tag>{format.to_string()}</Tag>
                <span class="min-w-40 flex-1 text-soft">{format!("on {}", words::list(occasions))}</span>
                <Button
                    attr:aria-label=format!("Test webhook {id}")
                    on:click=move |_| submission.send(TestWebhook, (project.get_value(), id), (), drop)
                >
                    "Test"
                </Button>
                <ConfirmButton
                    label="Remove"
                    title=format!("Remove webhook {id}")
                    effect="Its URL, its secret and its part of the outbox are deleted, with all that waits for it."
                    send=move |removing: Submission| removing.send(RemoveWebhook, (project.get_value(), id), (), drop)
                />
            </Item>
        }
    };
    let add = move || view! { <Button on:click=move |_| is_adding.set(true)>"Add a webhook"</Button> };
    view! {
        <Panel title="Webhooks" end=add>
            <For each=move || all.get() key=|webhook| webhook.id children=row />
            <Show when=move || all.read().is_empty()>
                <Empty>"None yet. A webhook tells Slack, or any URL, when a task needs a person."</Empty>
            </Show>
            <Refusal problem=submission.problem />
        </Panel>
        <Show when=move || is_adding.get()>{adding(project, is_adding)}</Show>
    }
    .into_any()
}

fn adding(project: StoredValue<ProjectKey>, is_open: RwSignal<bool>) -> AnyView {
    let secret = RwSignal::new(None::<String>);
    let added = move |secret: String| {
        view! {
            <p>"Added. Its messages are signed with this secret, which is not shown again. Slack does not need it."</p>
            <CopyBox label="Secret" text=secret />
            <div class="flex justify-end">
                <Button primary=true on:click=move |_| is_open.set(false)>
                    "Close"
                </Button>
            </div>
        }
        .into_any()
    };
    view! {
        <Dialog title="Add a webhook" on_close=move || is_open.set(false)>
            {move || secret.get().map_or_else(|| form(project, is_open, secret), added)}
        </Dialog>
    }
    .into_any()
}

fn form(project: StoredValue<ProjectKey>, is_open: RwSignal<bool>, secret: RwSignal<Option<String>>) -> AnyView {
    let (submission, url, format) =
        (Submission::new(), RwSignal::new(String::new()), RwSignal::new(webhooks::Format::Slack));
    let ticks = Occasion::ALL.iter().map(|it| (*it, RwSignal::new(Occasion::usual().contains(it))));
    let ticks = StoredValue::new(Vec::from_iter(ticks));
    let add = move || {
        let occasions = ticks.get_value().into_iter().filter(|(_, tick)| tick.get_untracked()).map(|(it, _)| it);
        let new =
            NewWebhook { url: url.get_untracked(), format: format.get_untracked(), occasions: occasions.collect() };
        submission.send(AddWebhook, project.get_value(), new, move |added| secret.set(added.secret));
    };
    let tick = |(occasion, ticked)| view! { <Checkbox label=label(occasion) ticked /> };
    view! {
        <Form on_submit=add>
            <Field label="URL" text=url placeholder="https://" />
            <div class="flex">
                <Switch
                    label="Format"
                    options=vec![(webhooks::Format::Slack, "Slack"), (webhooks::Format::Json, "JSON")]
                    chosen=format
                />
            </div>
            <fieldset class="grid grid-cols-1 gap-x-3 sm:grid-cols-2">
                <legend class="text-soft">"Tell it when a task"</legend>
                {ticks.get_value().into_iter().map(tick).collect_view()}
            </fieldset>
            <FormEnd submission on_close=move || is_open.set(false) confirm="Add" />
        </Form>
    }
    .into_any()
}

fn label(occasion: Occasion) -> &'static str {
    match occasion {
        Occasion::Review => "is ready for review",
        Occasion::Done => "is Done",
        Occasion::Landed => "has landed",
        Occasion::Question => "has a question",
        Occasion::Stalled => "has stalled",
        Occasion::Blocked => "is blocked",
        Occasion::Proposal => "has a proposed spec",
        Occasion::ChangesRequested => "has changes requested",
        Occasion::Added => "is added",
        Occasion::Moved => "makes any other move",
        Occasion::Comment => "has a comment",
    }
}
