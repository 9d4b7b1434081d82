//! Approving, or asking for changes.

use leptos::prelude::*;
use proofboard_api::{
    reviews::{Approve, NewApproval, NewChangeRequest, RequestChanges},
    tasks::Task,
};

use super::reading::Reading;
use crate::{
    data::{Session, Submission, kept, part},
    ui::{Button, Notice, Refusal, TextArea},
};

#[component]
pub fn Decision(task: Signal<Task>) -> impl IntoView {
    let (session, submission, reading) = (Session::get(), Submission::new(), Reading::of(task));
    let id = StoredValue::new(task.read_untracked().id.clone());
    let comment = kept::<String>(format!("review of {}", id.read_value()));
    let (on_offer, change) = (part(task, |task| task.seen.clone()), Memo::new(move |_| reading.change()));
    Effect::new(move || reading.begin());
    let has_approved = part(task, move |task| {
        let me = session.account().map(|account| account.id);
        task.approvals.iter().any(|each| Some(each.approval.added.by.id) == me && each.standing.counts())
    });

    let approve = move |_| {
        let Some(seen) = on_offer.get_untracked() else { return };
        let approval = NewApproval { seen, comment: comment.get_untracked() };
        submission.send(Approve, id.get_value(), approval, move |_| comment.set(String::new()));
    };
    let request_changes = move |_| {
        let Some(seen) = on_offer.get_untracked() else { return };
        if comment.read_untracked().trim().is_empty() {
            return submission.refuse("Say in the comment what to change.");
        }
        let request = NewChangeRequest { revision: seen.revision, comment: comment.get_untracked() };
        submission.send(RequestChanges, id.get_value(), request, move |_| {
            comment.set(String::new());
            reading.end();
        });
    };
    let warning = move |change| {
        view! {
            <Notice>
                <p>{format!("Since you began to read, {change}.")}</p>
                <Button on:click=move |_| reading.begin_again()>"I have looked again"</Button>
            </Notice>
        }
    };
    let revision = move || on_offer.read().as_ref().map(|seen| seen.revision.short().to_owned()).unwrap_or_default();
    let cannot_approve = Signal::derive(move || submission.busy.get() || has_approved.get() || change.read().is_some());

    view! {
        <div class="grid gap-2">
            <div class="empty:hidden">{move || change.get().map(warning)}</div>
            <TextArea label="Comment" placeholder="Comment…" text=comment rows=2 />
            <Refusal problem=submission.problem />
            <div class="flex flex-wrap gap-2">
                <Button primary=true disabled=cannot_approve on:click=approve>
                    {move || format!("{} {}", if has_approved.get() { "You approved" } else { "Approve" }, revision())}
                </Button>
                <Button disabled=submission.busy on:click=request_changes>
                    "Request changes"
                </Button>
            </div>
        </div>
    }
}
