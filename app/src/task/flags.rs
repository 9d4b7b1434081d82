//! The delivery's flags, each accepted with a reason or still open.

use leptos::prelude::*;
use proofboard_api::{reviews::AcceptFlag, specs::Reason, tasks::Task};
use proofboard_domain::{accounts::Action, cards::Tone, facts::Flag, ids::TaskId};

use crate::{
    data::{Session, Submission, whole},
    ui::{Item, Panel, ReasonButton, Remark, Sentence, Shape, Tag},
};

#[component]
pub fn Flags(task: Signal<Task>) -> impl IntoView {
    let id = task.read_untracked().id.clone();
    view! {
        <For
            each=move || task.read().flags.clone()
            key=|flag| whole(flag.id, flag)
            children=move |flag| panel(id.clone(), flag)
        />
    }
}

fn panel(task: TaskId, Flag { id, sign, accepted }: Flag) -> AnyView {
    let diff = format!("/t/{task}/diff");
    let accept =
        move |submission: Submission, reason| submission.send(AcceptFlag, (task.clone(), id), Reason { reason }, drop);
    let title = sign.code.title();
    let button = (accepted.is_none() && Session::get().can(Action::Review)).then(|| {
        view! { <ReasonButton label="Accept with a reason" title decides=true confirm="Accept the flag" send=accept /> }
    });
    let place = sign.path.map(|path| {
        let caption = format!("{path}{}", sign.line.map(|line| format!(":{line}")).unwrap_or_default());
        let href = format!("{diff}?{}", serde_urlencoded::to_string([("file", path)]).unwrap_or_default());
        match sign.hunk {
            Some(_) => view! {
                <a href=href class="code mr-2 text-accent underline">
                    {caption}
                </a>
            }
            .into_any(),
            None => view! { <code class="mr-2">{caption}</code> }.into_any(),
        }
    });
    let tone = if accepted.is_some() { Tone::Idle } else { Tone::Wait };
    let acceptance = accepted.map(|it| {
        view! {
            <Item>
                <Remark stamp=it.added did="accepted this" text=it.reason />
            </Item>
        }
    });

    view! {
        <Panel
            title
            beside=move || {
                view! {
                    <Tag tone icon=Shape::Flag>
                        {sign.code.to_string()}
                    </Tag>
                }
            }
            end=move || button
        >
            <Item>{place} <Sentence text=sign.detail /></Item>
            {sign.hunk.as_deref().map(hunk)}
            {acceptance}
        </Panel>
    }
    .into_any()
}

fn hunk(text: &str) -> AnyView {
    let row = |line: &str| {
        let (look, marker) = match line.chars().next() {
            Some('+') => ("row added", "+"),
            Some('-') => ("row removed", "−"),
            Some(' ') => ("row", ""),
            _ => return view! { <div class="row hunk">{line.to_owned()}</div> }.into_any(),
        };
        view! {
            <div class=look>
                <span class="marker">{marker}</span>
                <div class="text">{line[1..].to_owned()}</div>
            </div>
        }
        .into_any()
    };
    view! { <div class="lines border-t">{text.lines().map(row).collect_view()}</div> }.into_any()
}
