//! Questions that must be answered before anything else.

use leptos::{html, prelude::*};

use super::{Button, Form, Refusal, TextArea};
use crate::data::Submission;

/// Modal for as long as it is rendered.
#[component]
pub fn Dialog(#[prop(into)] title: String, #[prop(into)] on_close: Callback<()>, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move |_| dialog.get().map(|dialog| dialog.show_modal()));

    view! {
        <dialog
            node_ref=dialog
            aria-label=title.clone()
            class="m-auto w-[34rem] max-w-[calc(100vw-1.5rem)] rounded-lg border bg-panel p-4 text-ink shadow-lg"
            on:close=move |_: web_sys::Event| on_close.try_run(()).unwrap_or_default()
        >
            <div class="grid gap-3">
                <h2 class="text-[15px] font-semibold">{title.clone()}</h2>
                {children()}
            </div>
        </dialog>
    }
}

/// Asks why, and keeps the answer if the write is refused.
#[component]
pub fn ReasonDialog(
    #[prop(into)] title: String,
    confirm: &'static str,
    submission: Submission,
    #[prop(into)] on_confirm: Callback<(String,)>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let reason = RwSignal::new(String::new());
    let is_unready = Signal::derive(move || reason.read().trim().is_empty() || submission.busy.get());
    let close = move || {
        submission.problem.set(None);
        on_close.run(());
    };

    view! {
        <Dialog title on_close=close>
            <Form on_submit=move || on_confirm.run((reason.get_untracked(),))>
                <TextArea label="Reason" placeholder="Why? It stays in the task's history." text=reason />
                <Refusal problem=submission.problem />
                <div class="flex justify-end gap-2">
                    <Button on:click=move |_| close()>"Cancel"</Button>
                    <Button primary=true submit=true disabled=is_unready>
                        {confirm}
                    </Button>
                </div>
            </Form>
        </Dialog>
    }
    .into_any()
}

/// A button for a write that needs a reason. `send` gets the reason, and the write's success must remove the button.
#[component]
pub fn ReasonButton(
    label: &'static str,
    #[prop(into)] title: String,
    confirm: &'static str,
    #[prop(into)] send: Callback<(Submission, String)>,
) -> impl IntoView {
    let (is_open, submission) = (RwSignal::new(false), Submission::new());

    view! {
        <Button on:click=move |_| is_open.set(true)>{label}</Button>
        <Show when=move || is_open.get()>
            <ReasonDialog
                title=title.clone()
                confirm
                submission
                on_confirm=move |reason| send.run((submission, reason))
                on_close=move || is_open.set(false)
            />
        </Show>
    }
    .into_any()
}
