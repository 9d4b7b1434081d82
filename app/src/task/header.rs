//! A task's title, its place among the stages, and its tabs.

use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::tasks::Task;
use proofboard_domain::{accounts::Action, cards::Tone, facts::Hold, stage::Stage};

use crate::{
    data::{Session, part},
    moves::{Movable, MoveEntries, Moves},
    review::NextInQueue,
    ui::{Button, Heading, Icon, Menu, Notice, Shape, TabLink, Tag, TaskLink},
};

#[component]
pub fn Header(task: Signal<Task>) -> impl IntoView {
    let id = task.read_untracked().id.clone();
    let (title, stage) = (part(task, |task| task.title.clone()), part(task, |task| task.stage));
    // The title is read after the page's signals are gone, so it gets text rather than a closure.
    let window_title = move || {
        let text = format!("{} {}", task.read_untracked().id, title.get());
        view! { <Title text /> }
    };
    let moves = Moves::new();
    let menu = Session::get().can(Action::Work).then(|| {
        view! {
            <Menu
                id="move"
                shows=|| {
                    view! {
                        "Move or block"
                        <Icon shape=Shape::Down />
                    }
                }
            >
                <MoveEntries task=part(task, |task| Movable::from(task)) moves />
            </Menu>
        }
    });
    let is_waived = part(task, |task| !task.waivers.is_empty());
    let files = part(task, |task| task.delivery.as_ref().map(|delivery| delivery.files));
    let (claims, links) = (part(task, |task| task.findings.claims()), part(task, |task| task.needs.len()));
    let incidents = part(task, |task| task.incidents.len());
    let counted =
        |count: Signal<usize>| move || Some(count.get()).filter(|count| *count > 0).map(|count| format!(" {count}"));
    let parent = part(task, |task| task.parent.clone());
    let parent = move || {
        parent.get().map(|id| {
            view! {
                " · a part of "
                <TaskLink id />
            }
        })
    };

    view! {
        {window_title}
        <header class="grid grid-cols-1 gap-1 pb-4 pt-4">
            <div class="flex flex-wrap items-center gap-x-4 gap-y-2">
                <div class="flex min-w-0 grow basis-full lg:basis-80 items-baseline gap-2">
                    <span class="whitespace-nowrap text-soft">{id.to_string()}</span>
                    <Heading>{title}</Heading>
                </div>
                {move || is_waived.get().then(|| view! { <Tag tone=Tone::Wait>"Has a waiver"</Tag> })}
                {move || stages(stage.get())}
                {menu}
            </div>
            <p class="text-soft">{move || provenance(&task.read())} {parent}</p>
            <nav aria-label="Task" class="mt-2 flex gap-5 overflow-x-auto border-b">
                <TabLink href=format!("/t/{id}")>"Evidence"</TabLink>
                <TabLink href=format!(
                    "/t/{id}/diff",
                )>"Diff" {move || files.get().map(|files| format!(" {files}"))}</TabLink>
                <TabLink href=format!("/t/{id}/findings")>"Findings" {counted(claims)}</TabLink>
                <TabLink href=format!("/t/{id}/spec")>"Spec"</TabLink>
                <TabLink href=format!("/t/{id}/plan")>"Plan"</TabLink>
                <TabLink href=format!("/t/{id}/parts")>"Parts" {counted(links)}</TabLink>
                <TabLink href=format!("/t/{id}/agent")>"Agent"</TabLink>
                <TabLink href=format!("/t/{id}/lessons")>"Lessons" {counted(incidents)}</TabLink>
                <TabLink href=format!("/t/{id}/checks")>"Checks"</TabLink>
                <TabLink href=format!("/t/{id}/history")>"History"</TabLink>
                <NextInQueue task />
            </nav>
            <HoldNotice task />
        </header>
        {moves.dialogs()}
    }
    .into_any()
}

fn stages(current: Stage) -> impl IntoView {
    let step = move |stage: &Stage| {
        let stage = *stage;
        let tone = match stage {
            _ if stage < current || current == Stage::Done => Tone::Pass,
            _ if stage == current => Tone::Person,
            _ => Tone::Idle,
        };
        view! {
            <li aria-current=(stage == current).then_some("step") class="flex items-center gap-1">
                {(stage != Stage::Goal).then(|| view! { <Icon shape=Shape::Right class="text-idle max-sm:hidden" /> })}
                <Tag tone>{stage.to_string()}</Tag>
            </li>
        }
    };
    view! {
        <ol aria-label="Stages" class="flex flex-wrap gap-1">
            {Stage::ALL.iter().map(step).collect_view()}
        </ol>
    }
}

fn provenance(task: &Task) -> AnyView {
    let spec = match &task.handoff {
        Some(handoff) => format!("v{}, handed off by {}", task.spec_version, handoff.added.by.name),
        None => format!("v{}, not handed off · added by {}", task.spec_version, task.author.name),
    };
    let Some(delivery) = &task.delivery else { return format!("Spec {spec}").into_any() };
    let (head, base) = (&delivery.position.head, &delivery.position.base);
    view! {
        "Revision "
        <code title=head.to_string()>{head.short().to_owned()}</code>
        " on "
        <code title=base.to_string()>{format!("{}@{}", task.project.target, base.short())}</code>
        {format!(" · built by {} · spec {spec}", delivery.added.by.name)}
    }
    .into_any()
}

/// Says what holds the task, and lets a person lift it.
#[component]
pub fn HoldNotice(task: Signal<Task>) -> impl IntoView {
    let (hold, moves) = (part(task, |task| task.hold.clone()), Moves::new());
    let may_lift = Session::get().can(Action::Decide);
    let notice = move |hold: Hold| {
        let (words, undo) = (format!("{hold} Every gate is shut."), hold.kind.undoing());
        let lift = move |_| moves.lift((&*task.read_untracked()).into());
        let button = may_lift.then(|| {
            view! {
                <Button attr:data-decides=true on:click=lift>
                    {undo}
                </Button>
            }
        });
        view! {
            <div class="pt-2">
                <Notice>
                    <p>{words}</p>
                    {button}
                </Notice>
            </div>
        }
    };
    view! {
        {move || hold.get().map(notice)}
        {moves.dialogs()}
    }
}
