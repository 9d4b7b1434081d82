//! Approving, asking for changes, or taking an approval back.

use leptos::prelude::*;
use proofboard_api::{
    reviews::{Approve, NewApproval, NewChangeRequest, RequestChanges, WithdrawApproval},
    specs::Reason,
    tasks::Task,
};
use proofboard_domain::{
    facts::Seen,
    ids::{AccountId, Revision},
    words,
};

use super::reading::Reading;
use crate::{
    data::{Session, Submission, kept, part},
    ui::{Button, Notice, ReasonButton, Refusal, TextArea},
};

#[component]
pub fn Decision(task: Signal<Task>, is_due: Signal<bool>) -> impl IntoView {
    let (session, submission, reading) = (Session::get(), Submission::new(), Reading::of(task));
    let (id, me) = (StoredValue::new(task.read_untracked().id.clone()), session.account().map(|account| account.id));
    let comment = kept::<String>(format!("review of {}", id.read_value()));
    let (on_offer, change) = (part(task, |task| task.seen.clone()), Memo::new(move |_| reading.change()));
    let stage = part(task, |task| task.stage);
    Effect::new(move |_| (stage.get(), is_due.get()).1.then(|| reading.begin()));
    let own_approval = part(task, move |task| {
        let mut standing = task.approvals.iter().filter(|each| each.standing.counts()).map(|each| &each.approval);
        standing
            .find(|it| Some(it.added.by.id) == me && it.seen.gate == task.gate.to)
            .map(|approval| (approval.id, approval.seen.name()))
    });
    let is_barred = part(task, move |task| me.is_some_and(|me| task.barred.contains(&me)));

    let approve = move |_| {
        let Some(seen) = on_offer.get_untracked() else { return };
        let approval = NewApproval { seen, comment: comment.get_untracked() };
        submission.send(Approve, id.get_value(), approval, move |_| comment.set(String::new()));
    };
    let request_changes = move |_| {
        let Some(revision) = on_offer.get_untracked().and_then(|seen| seen.revision) else { return };
        let request = NewChangeRequest { revision, comment: comment.get_untracked() };
        submission.send(RequestChanges, id.get_value(), request, move |_| {
            comment.set(String::new());
            reading.end();
        });
    };
    let withdraw = move || {
        let (path, title) = ((id.get_value(), own_approval.get()?.0), "Withdraw your approval");
        let send = move |submission: Submission, reason| {
            submission.send(WithdrawApproval, path.clone(), Reason { reason }, drop)
        };
        Some(view! { <ReasonButton label="Withdraw" title confirm="Withdraw the approval" send /> })
    };
    let warning = move |change| {
        view! {
            <Notice>
                <p>{format!("Since you began to read, {change}.")}</p>
                <Button on:click=move |_| reading.begin_again()>"I have looked again"</Button>
            </Notice>
        }
    };
    let last_review = part(task, move |task| last_reviewed(task, me));
    let catch_up = move || {
        let (last, id) = (last_review.get()?, id.get_value());
        Some(view! {
            <a href=format!("/t/{id}/diff?since={last}") class="text-accent hover:underline">
                {format!("What changed since you reviewed {}", last.short())}
            </a>
        })
    };
    let note = move || match on_offer.read().as_ref().map_or(0, |seen| seen.risks.len()) {
        _ if is_barred.get() => Some("You had a hand in this revision, so someone else approves it.".to_owned()),
        0 => None,
        risks => Some(format!("Approving accepts the {} below.", words::count(risks, "unverified point"))),
    };
    let caption = move || match own_approval.get() {
        Some((_, approved)) => format!("You approved {approved}"),
        None => format!("Approve {}", on_offer.read().as_ref().map(Seen::name).unwrap_or_default()),
    };
    let cannot_approve = Signal::derive(move || {
        submission.busy.get()
            || !is_due.get()
            || is_barred.get()
            || own_approval.read().is_some()
            || change.read().is_some()
    });

    view! {
        <div class="grid gap-2">
            {move || change.get().map(warning)} {catch_up}
            <TextArea label="Comment" placeholder="Comment…" text=comment rows=2 />
            <Refusal problem=submission.problem /> <div class="flex flex-wrap gap-2">
                <Button primary=true disabled=cannot_approve attr:data-decides=true on:click=approve>
                    {caption}
                </Button>
                <Show when=move || on_offer.read().as_ref().is_some_and(|seen| seen.revision.is_some())>
                    <Button disabled=submission.busy on:click=request_changes>
                        "Request changes"
                    </Button>
                </Show>
                {withdraw}
            </div> {move || note().map(|note| view! { <p class="text-xs text-soft">{note}</p> })}
        </div>
    }
    .into_any()
}

/// The revision on which the visitor last had their say, if another is on offer now.
fn last_reviewed(task: &Task, me: Option<AccountId>) -> Option<Revision> {
    let approvals =
        task.approvals.iter().filter_map(|it| Some((&it.approval.added, it.approval.seen.revision.as_ref()?)));
    let requests = task.change_requests.iter().map(|request| (&request.added, &request.revision));
    let (_, last) = approvals
        .chain(requests)
        .filter(|(stamp, _)| Some(stamp.by.id) == me)
        .max_by_key(|(stamp, _)| stamp.task_version)?;
    (*last != task.delivery.as_ref()?.position.head).then(|| last.clone())
}
