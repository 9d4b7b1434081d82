//! The change requests that are open.

use leptos::prelude::*;
use proofboard_api::{reviews::CloseChangeRequest, specs::Reason, tasks::Task};
use proofboard_domain::{accounts::Action, facts::ChangeRequest, ids::TaskId};

use crate::{
    data::{Session, Submission, part, whole},
    ui::{Item, Panel, ReasonButton, Remark},
};

#[component]
pub fn ChangeRequests(task: Signal<Task>) -> impl IntoView {
    let open = part(task, |task| {
        task.change_requests.iter().filter(|each| each.closed.is_none()).cloned().collect::<Vec<_>>()
    });
    view! {
        <Show when=move || !open.read().is_empty()>
            <Panel title="Changes requested">
                <For
                    each=move || open.get()
                    key=|request| whole(request.id, request)
                    children=move |request| row(task.read_untracked().id.clone(), request)
                />
            </Panel>
        </Show>
    }
}

fn row(task: TaskId, ChangeRequest { id, revision, comment, added, .. }: ChangeRequest) -> AnyView {
    let close = move |submission: Submission, reason| {
        submission.send(CloseChangeRequest, (task.clone(), id), Reason { reason }, drop);
    };
    let title = format!("Close the change request of {}", added.by.name);
    let button = Session::get()
        .can(Action::Administer)
        .then(|| view! { <ReasonButton label="Close" title confirm="Close the request" send=close /> });
    view! {
        <Item class="flex items-start gap-3">
            <Remark stamp=added did=format!("asked on {}", revision.short()) text=comment />
            {button}
        </Item>
    }
    .into_any()
}
