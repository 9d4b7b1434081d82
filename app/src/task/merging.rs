//! The way onto the target: the task's issue, its pull request, and whether it has landed.

use leptos::prelude::*;
use proofboard_api::{
    git_hosts::{LinkPullRequest, PullRequestLink},
    landings::{AddLanding, NewLanding, WithdrawLanding},
    specs::Reason,
    tasks::Task,
};
use proofboard_domain::{accounts::Action, cards::Tone, ids::Revision, stage::Stage};

use crate::{
    data::{Session, Submission, part},
    ui::{Age, AskForLine, Item, LinkButton, OutsideLink, Panel, ReasonButton, Refusal, Tag},
};

#[component]
pub fn Merging(task: Signal<Task>) -> impl IntoView {
    let (issue, has_pull_request) = (
        part(task, |task| task.issue.clone()),
        part(task, |task| {
            task.pull_request.is_some() || (task.project.repository.is_some() && task.delivery.is_some())
        }),
    );
    let has_landing = part(task, |task| {
        task.landing.is_some() || (task.stage == Stage::Done && task.delivery.as_ref().is_some_and(|it| it.files > 0))
    });
    view! {
        <Show when=move || issue.read().is_some() || has_pull_request.get() || has_landing.get()>
            <Panel title="Merging">
                {move || issue.get().map(|url| view! { <Item>{numbered("Issue", url)}</Item> })}
                <Show when=move || has_pull_request.get()>{pull_request(task)}</Show>
                <Show when=move || has_landing.get()>{landing(task)}</Show>
            </Panel>
        </Show>
    }
    .into_any()
}

fn numbered(noun: &str, url: String) -> AnyView {
    let name = format!("{noun} #{}", url.rsplit('/').next().unwrap_or_default());
    view! { <OutsideLink href=url>{name}</OutsideLink> }.into_any()
}

fn pull_request(task: Signal<Task>) -> AnyView {
    let (url, can_work) = (part(task, |task| task.pull_request.clone()), Session::get().can(Action::Work));
    let head = part(task, |task| task.pull_request_head.clone());
    let (removing, is_asking) = (Submission::new(), RwSignal::new(false));
    let link = move |submission: Submission, url: Option<String>| {
        submission.send(LinkPullRequest, task.read_untracked().id.clone(), PullRequestLink { url }, move |_| {
            is_asking.set(false)
        });
    };
    let act = move || if url.read_untracked().is_some() { link(removing, None) } else { is_asking.set(true) };
    let button = can_work.then(|| {
        view! {
            <LinkButton on:click=move |_| act()>
                {move || if url.read().is_some() { "Unlink" } else { "Link one" }}
            </LinkButton>
        }
    });
    view! {
        <Item class="flex flex-wrap items-center justify-between gap-2">
            <p>{move || url.get().map_or("No pull request yet.".into_any(), |url| numbered("Pull request", url))}</p>
            {button}
        </Item>
        {move || head.get().map(undelivered)}
        <Refusal problem=removing.problem />
        <AskForLine
            is_open=is_asking
            title="Link a pull request"
            label="Address or number"
            confirm="Link"
            send=move |submission, url| link(submission, Some(url))
        />
    }
    .into_any()
}

fn undelivered(head: Revision) -> AnyView {
    let text = format!(" Its head, {}, has not been verified. A Done task must be reopened for that.", head.short());
    view! {
        <Item>
            <Tag tone=Tone::Wait>"Cannot be merged"</Tag>
            {text}
        </Item>
    }
    .into_any()
}

fn landing(task: Signal<Task>) -> AnyView {
    let (state, submission) =
        (part(task, |task| (task.landing.clone(), task.project.target.clone())), Submission::new());
    let can_tell = Session::get().can(Action::Administer);
    let withdraw = move |submission: Submission, reason| {
        submission.send(WithdrawLanding, task.read_untracked().id.clone(), Reason { reason }, drop);
    };
    let undo = move || {
        view! {
            <ReasonButton
                quiet=true
                label="Take that back"
                title="Withdraw the landing"
                confirm="Withdraw"
                send=withdraw
            />
        }
    };
    let tell = move |_| {
        let Task { id, delivery: Some(delivery), .. } = task.get_untracked() else { return };
        submission.send(AddLanding, id, NewLanding { revision: delivery.position.head }, drop);
    };
    let told = move || match state.get() {
        (Some(seen), target) => view! {
            <p>{format!("Landed on {target}, as {} saw ", seen.by.as_witness())} <Age of=seen.at ago=true /> "."</p>
            {can_tell.then(undo)}
        }
        .into_any(),
        (None, target) => view! {
            <p class="text-soft">{format!("No git host or runner has seen it land on {target}.")}</p>
            {can_tell.then(|| view! { <LinkButton on:click=tell>"Record that it has landed"</LinkButton> })}
        }
        .into_any(),
    };
    view! {
        <Item>{told}</Item>
        <Refusal problem=submission.problem />
    }
    .into_any()
}
