//! Puts the editor together: its buttons, the text, and the linter's findings beside it.

use leptos::{html, prelude::*};
use proofboard_api::specs::{SpecSettings, Template};
use proofboard_domain::{
    accounts::Action,
    gates::Code,
    lint::{Report, lint_with},
    stage::Stage,
};

use super::{
    draft::Draft,
    files,
    findings::{Level, Problems},
    judging::{Judging, judged},
    probing::{Probing, lacks_probe},
    saving::{Conflict, Saving},
    source::{Mode, Source, SourceEditor},
};
use crate::{
    data::{Session, part},
    ui::{Button, Icon, Item, Markdown, Menu, MenuButton, Panel, Refusal, Shape},
};

#[component]
pub fn Workbench(
    draft: Draft,
    settings: Signal<SpecSettings>,
    #[prop(optional)] versions: Option<ViewFn>,
) -> impl IntoView {
    let source = Source::new(draft.text);
    let (saving, can_work) = (Saving::new(draft, source), Session::get().can(Action::Work));
    let report = Memo::new(move |_| lint_with(&draft.text.read(), &settings.read().lint));
    let judged = judged(report);
    let readonly = Memo::new(move |_| !can_work || draft.task.is_some_and(|task| task.read().stage == Stage::Done));
    let readonly = Signal::<bool>::from(readonly);

    let open_file = Callback::new(move |file: web_sys::File| {
        files::read(&file, move |text| match text {
            Ok(text) => source.replace_all(text),
            Err(cause) => saving.submission.refuse(cause),
        });
    });
    let carries_file = move |event: &web_sys::DragEvent| {
        !readonly.get_untracked() && event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    let dropped = move |event: web_sys::DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)).filter(|_| carries_file(&event))
        {
            event.prevent_default();
            open_file.run(file);
        }
    };
    let shortcut = move |event: web_sys::KeyboardEvent| {
        if (event.ctrl_key() || event.meta_key())
            && event.key() == "s"
            && !event.is_composing()
            && !readonly.get_untracked()
        {
            event.prevent_default();
            saving.save();
        }
    };
    let lacks_probe = part(report.into(), move |report: &Report| lacks_probe(draft, report));
    let has_versions = versions.is_some();
    let other_mode = move || match source.mode.get() {
        Mode::Write => None,
        Mode::Preview => Some(
            view! {
                <Item class="min-h-[60vh]">
                    <Markdown text=draft.text />
                </Item>
            }
            .into_any(),
        ),
        Mode::Versions => versions.as_ref().map(ViewFn::run),
    };

    view! {
        <div
            class="grid grid-cols-1 gap-3"
            on:keydown=shortcut
            on:dragover=move |event| {
                if carries_file(&event) {
                    event.prevent_default()
                }
            }
            on:drop=dropped
        >
            <div class="flex flex-wrap items-center gap-2">
                <p role="status" class="min-w-0 flex-1 basis-64 text-soft">
                    {move || status(draft, readonly.get())}
                </p>
                <Show when=move || !readonly.get()>
                    <Actions draft saving source report settings open_file />
                </Show>
            </div>
            <Refusal problem=saving.submission.problem />
            <Conflict saving />
            <div class="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_440px]">
                <Panel title="Spec" end=move || view! { <Modes source has_versions /> }>
                    <SourceEditor source report judged readonly />
                    {other_mode}
                </Panel>
                <div class="grid auto-rows-max grid-cols-1 gap-3 lg:sticky lg:top-3 lg:max-h-[97vh] lg:overflow-y-auto">
                    <Level report lacks_probe />
                    <Problems report source readonly />
                    <div class=("order-first", move || report.read().ready && lacks_probe.get())>
                        <Probing draft saving source report readonly />
                    </div>
                    <Judging judged />
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn status(draft: Draft, readonly: bool) -> String {
    let version = draft.base.read().number;
    let binding = draft.task.and_then(|task| task.read().handoff.as_ref().map(|handoff| handoff.spec_version));
    match (draft.is_changed(), binding) {
        _ if readonly => format!("v{version}, read-only"),
        (true, _) if !draft.is_kept.get() => "Not saved, and this browser cannot keep a copy".to_owned(),
        (true, Some(binding)) => {
            format!("Not saved; kept in this browser. v{binding} binds until a new version is handed off")
        }
        (true, None) => "Not saved; kept in this browser".to_owned(),
        (false, _) if version.0 == 0 => "Say what will be true, and which commands prove it".to_owned(),
        (false, Some(binding)) if binding == version => format!("v{version} is handed off. An edit becomes a proposal"),
        (false, Some(binding)) => format!("Saved as the proposal v{version}. v{binding} binds until it is handed off"),
        (false, None) => format!("Saved as v{version}"),
    }
}

#[component]
fn Actions(
    draft: Draft,
    saving: Saving,
    source: Source,
    report: Memo<Report>,
    settings: Signal<SpecSettings>,
    open_file: Callback<web_sys::File>,
) -> impl IntoView {
    let picker = NodeRef::<html::Input>::new();
    let picked = move |_| {
        let Some(picker) = picker.get_untracked() else { return };
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            open_file.run(file);
        }
        picker.set_value("");
    };
    let template = move |Template { name, text }| {
        view! { <MenuButton on:click=move |_| source.replace_all(text.clone())>{name}</MenuButton> }
    };
    let already_binds = move || {
        let binding = draft.task.and_then(|task| task.read().handoff.as_ref().map(|handoff| handoff.spec_version));
        !draft.is_changed() && binding == Some(draft.base.read().number)
    };
    let cannot_save = Signal::derive(move || saving.submission.busy.get() || !draft.is_changed());
    let is_waived =
        move || !draft.is_changed() && draft.task.is_some_and(|task| task.read().gate.lacks_only(&[Code::Handoff]));
    let cannot_hand_off = Signal::derive(move || {
        saving.submission.busy.get() || !(report.read().ready || is_waived()) || already_binds()
    });

    view! {
        <Menu
            id="templates"
            shows=|| {
                view! {
                    "Templates"
                    <Icon shape=Shape::Down />
                }
            }
        >
            {move || settings.get().templates.into_iter().map(template).collect_view()}
        </Menu>
        <input node_ref=picker type="file" hidden aria-label="A file to open" on:change=picked />
        <Button on:click=move |_| picker.get_untracked().map_or((), |picker| picker.click())>"Open a file"</Button>
        <Button disabled=cannot_save attr:title="Ctrl+S" on:click=move |_| saving.save()>
            "Save"
        </Button>
        <Button primary=true disabled=cannot_hand_off on:click=move |_| saving.hand_off()>
            "Hand off"
        </Button>
    }
}

#[component]
fn Modes(source: Source, has_versions: bool) -> impl IntoView {
    let choice = move |mode: Mode, name: &'static str| {
        let is_on = move || source.mode.get() == mode;
        let class = move || {
            let state = if is_on() { "bg-accent-tint text-accent" } else { "text-soft hover:bg-hover" };
            format!("rounded-[5px] px-2 py-[3px] text-xs font-medium {state}")
        };
        view! {
            <button
                type="button"
                class=class
                aria-pressed=move || is_on().to_string()
                on:click=move |_| source.mode.set(mode)
            >
                {name}
            </button>
        }
    };
    view! {
        {choice(Mode::Write, "Write")}
        {choice(Mode::Preview, "Preview")}
        {has_versions.then(|| choice(Mode::Versions, "Versions"))}
    }
}
