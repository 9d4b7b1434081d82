//! Approving, or asking for changes.

use leptos::prelude::*;
use proofboard_api::{
    reviews::{Approve, NewApproval, NewChangeRequest, RequestChanges},
    tasks::Task,
};
use proofboard_domain::facts::Seen;

use crate::{
    data::{Session, Submission, part},
    ui::{Button, Notice, Refusal, TextArea},
};

#[component]
pub fn Decision(
    task: Signal<Task>,
    /// What was on offer when the reviewer began to read. It outlives a trip back through Verify.
    read: RwSignal<Option<Seen>>,
) -> impl IntoView {
    let (session, submission) = (Session::get(), Submission::new());
    let id = StoredValue::new(task.read_untracked().id.clone());
    let comment = session.unsent(format!("review of {}", id.read_value()));

    // The page follows the task live, so what is on offer can change under a reviewer who has finished reading.
    let on_offer = part(task, |task| task.seen.clone());
    let change = Memo::new(move |_| read.read().as_ref()?.change_since(on_offer.read().as_ref()?));
    Effect::new(move || {
        if read.read_untracked().is_none() {
            read.set(on_offer.get_untracked());
        }
    });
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
            read.set(None);
        });
    };
    let warning = move |change| {
        view! {
            <Notice>
                <p>{format!("While this page was open, something changed: {change}.")}</p>
                <Button on:click=move |_| read.set(on_offer.get_untracked())>"I have looked again"</Button>
            </Notice>
        }
    };
    let revision = move || on_offer.read().as_ref().map(|seen| seen.revision.short().to_owned()).unwrap_or_default();
    let cannot_approve = Signal::derive(move || submission.busy.get() || has_approved.get() || change.read().is_some());

    view! {
        <div class="grid gap-2">
            {move || change.get().map(warning)}
            <TextArea label="Comment" placeholder="Comment…" text=comment rows=2 />
            <Refusal problem=submission.problem /> <div class="flex flex-wrap gap-2">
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
