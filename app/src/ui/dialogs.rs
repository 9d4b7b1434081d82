//! Questions that must be answered before anything else.

use leptos::{html, prelude::*};
use send_wrapper::SendWrapper;

use super::{Button, Field, Form, LinkButton, Refusal, TextArea, focus};
use crate::data::Submission;

/// Modal for as long as it is rendered.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    #[prop(into)] on_close: Callback<()>,
    /// It takes most of the window, and its content shows the title.
    #[prop(optional)]
    wide: bool,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move |_| {
        let opener = SendWrapper::new(focus::focused());
        on_cleanup(move || opener.take().map(focus::focus_if_lost).unwrap_or_default());
        dialog.get().map(|dialog| dialog.show_modal())
    });

    view! {
        <dialog
            node_ref=dialog
            aria-label=title.clone()
            class=format!(
                "m-auto max-w-[calc(100vw-1.5rem)] rounded-lg bg-panel text-left text-ink shadow-lg {}",
                if wide { "w-[90rem]" } else { "w-[34rem] border p-4" },
            )
            on:close=move |_: web_sys::Event| on_close.try_run(()).unwrap_or_default()
        >
            <div class="grid grid-cols-1 gap-3">
                {(!wide).then(|| view! { <h2 class="text-[15px] font-semibold">{title.clone()}</h2> })} {children()}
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
    /// What stands above the reason.
    #[prop(optional, into)]
    above: ViewFn,
) -> impl IntoView {
    let reason = RwSignal::new(String::new());
    let is_unready = Signal::derive(move || reason.read().trim().is_empty() || submission.busy.get());
    let close = move || {
        submission.problem.set(None);
        on_close.run(());
    };

    view! {
        <Dialog title on_close=close>
            <Form on_submit=move || {
                on_confirm.run((reason.get_untracked(),))
            }>
                {above.run()} <TextArea label="Reason" placeholder="Why? It stays in the task's history." text=reason />
                <Refusal problem=submission.problem /> <div class="flex justify-end gap-2">
                    <Button on:click=move |_| close()>
                        {if confirm.starts_with("Cancel") { "Keep it" } else { "Cancel" }}
                    </Button>
                    <Button primary=true submit=true disabled=is_unready>
                        {confirm}
                    </Button>
                </div>
            </Form>
        </Dialog>
    }
    .into_any()
}

/// A button for a write that needs a reason. `send` gets the reason, and the dialog closes once the write is done.
#[component]
pub fn ReasonButton(
    label: &'static str,
    #[prop(into)] title: String,
    confirm: &'static str,
    #[prop(into)] send: Callback<(Submission, String)>,
    /// It looks like a link.
    #[prop(optional)]
    quiet: bool,
    /// The queue's key for the next decision leads to it.
    #[prop(optional)]
    decides: bool,
    #[prop(optional, into)] above: ViewFn,
) -> impl IntoView {
    let (is_open, submission) = (RwSignal::new(false), Submission::new());

    Effect::new(move |was_busy: Option<bool>| {
        let is_busy = submission.busy.get();
        if was_busy == Some(true) && !is_busy && submission.problem.read_untracked().is_none() {
            is_open.set(false);
        }
        is_busy
    });
    let open = move |_| is_open.set(true);

    view! {
        {match quiet {
            true => view! { <LinkButton on:click=open>{label}</LinkButton> }.into_any(),
            false => {
                view! {
                    <Button attr:data-decides=decides on:click=open>
                        {label}
                    </Button>
                }
                    .into_any()
            }
        }}
        <Show when=move || is_open.get()>
            <ReasonDialog
                title=title.clone()
                confirm
                submission
                above=above.clone()
                on_confirm=move |reason| send.run((submission, reason))
                on_close=move || is_open.set(false)
            />
        </Show>
    }
    .into_any()
}

/// A dialog with one field. `send` closes it, once the write has succeeded.
#[component]
pub fn AskForLine(
    is_open: RwSignal<bool>,
    title: &'static str,
    label: &'static str,
    confirm: &'static str,
    #[prop(into)] send: Callback<(Submission, String)>,
) -> impl IntoView {
    let dialog = move || {
        let (submission, text) = (Submission::new(), RwSignal::new(String::new()));
        view! {
            <Dialog title on_close=move || is_open.set(false)>
                <Form on_submit=move || send.run((submission, text.get_untracked()))>
                    <Field label text />
                    <FormEnd submission on_close=move || is_open.set(false) confirm />
                </Form>
            </Dialog>
        }
    };
    view! { <Show when=move || is_open.get()>{dialog()}</Show> }.into_any()
}

/// A button for a write that cannot be undone. `effect` says what is lost.
#[component]
pub fn ConfirmButton(
    label: &'static str,
    /// The dialog's, and the button's own name.
    #[prop(into)]
    title: String,
    effect: &'static str,
    #[prop(into)] send: Callback<(Submission,)>,
) -> impl IntoView {
    let (is_open, name) = (RwSignal::new(false), title.clone());
    let dialog = move || {
        let submission = Submission::new();
        view! {
            <Dialog title=title.clone() on_close=move || is_open.set(false)>
                <p>{effect}</p>
                <Refusal problem=submission.problem />
                <div class="flex justify-end gap-2">
                    <Button on:click=move |_| is_open.set(false)>"Cancel"</Button>
                    <Button primary=true disabled=submission.busy on:click=move |_| send.run((submission,))>
                        {label}
                    </Button>
                </div>
            </Dialog>
        }
    };
    view! {
        <Button attr:aria-label=name on:click=move |_| is_open.set(true)>
            {label}
        </Button>
        <Show when=move || is_open.get()>{dialog()}</Show>
    }
    .into_any()
}

/// A form's refusal and its two buttons.
#[component]
pub fn FormEnd(submission: Submission, #[prop(into)] on_close: Callback<()>, confirm: &'static str) -> impl IntoView {
    view! {
        <Refusal problem=submission.problem />
        <div class="flex justify-end gap-2">
            <Button on:click=move |_| on_close.run(())>"Cancel"</Button>
            <Button primary=true submit=true disabled=submission.busy>
                {confirm}
            </Button>
        </div>
    }
    .into_any()
}
