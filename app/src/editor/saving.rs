//! Saving the draft and handing it off, and what to do when someone else saved first.

use leptos::prelude::*;
use leptos_router::{NavigateOptions, hooks::use_navigate, location::State};
use proofboard_api::{
    probes::AskForProbe,
    specs::{HandOff, NewSpec, SaveSpec},
    tasks::{AddTask, NewTask},
};
use proofboard_domain::{
    ids::{SpecVersion, TaskId},
    spec::MAX_BYTES,
};

use super::{
    draft::{Draft, Version},
    source::Source,
};
use crate::{
    data::Submission,
    task::SpecDiff,
    ui::{Button, Item, Panel, fresh},
};

#[derive(Clone, Copy)]
pub struct Saving {
    pub submission: Submission,
    draft: Draft,
    source: Source,
    open: Callback<String>,
}

impl Saving {
    pub fn new(draft: Draft, source: Source) -> Self {
        let (navigate, replace) = (use_navigate(), draft.task.is_none());
        // A frame later, the browser's copy of the draft has caught up with the save.
        let open = Callback::new(move |path: String| {
            let (navigate, state) = (navigate.clone(), State::new(source.caret().map(Into::into)));
            request_animation_frame(move || navigate(&path, NavigateOptions { replace, state, ..Default::default() }));
        });
        Self { submission: Submission::new(), draft, source, open }
    }

    pub fn save(self) {
        self.save_then(move |id, _| self.stay_with(&id));
    }

    pub fn probe(self) {
        self.save_then(move |id, version| {
            self.submission.send(AskForProbe, (id, version), (), move |task| self.stay_with(&task.id));
        });
    }

    /// A new task goes on in its own editor.
    fn stay_with(self, id: &TaskId) {
        if self.draft.task.is_none() {
            self.open.run(format!("/t/{id}/spec"));
        }
    }

    pub fn hand_off(self) {
        self.save_then(move |id, version| {
            self.submission.send(HandOff, (id, version), (), move |task| self.open.run(format!("/t/{}", task.id)));
        });
    }

    fn save_then(self, then: impl FnOnce(TaskId, SpecVersion) + 'static) {
        let Self { draft, submission, .. } = self;
        let (text, based_on) = (draft.text.get_untracked(), draft.base.read_untracked().number);
        if text.len() > MAX_BYTES {
            return submission.refuse(format!("The spec is {} bytes, and the limit is 1 MiB. Shorten it.", text.len()));
        }
        let spec = text.clone();
        let saved = move |id: TaskId, number| {
            draft.base.set(Version { number, text });
            draft.id.set(Some(id.clone()));
            then(id, number);
        };
        match draft.id.get_untracked() {
            Some(id) if !untrack(|| draft.is_changed()) => saved(id, based_on),
            Some(id) => {
                let new = NewSpec { spec, based_on: Some(based_on) };
                submission.send(SaveSpec, id, new, move |it| saved(it.task.id, it.spec_version));
            }
            None => {
                submission.send(AddTask, draft.project.get_value(), NewTask { spec }, |it| saved(it.id, SpecVersion(1)))
            }
        }
    }
}

/// Shows what the other version changed. Neither choice loses text: theirs is a version, and undo brings ours back.
#[component]
pub fn Conflict(saving: Saving) -> impl IntoView {
    let Saving { draft, source, submission, .. } = saving;
    // Our own save can show up in the task before its answer arrives.
    let rival = Memo::new(move |shown: Option<&Option<Version>>| match submission.busy.get() {
        true => shown.cloned().flatten(),
        false => draft.rival(),
    });
    let settle = move |take_theirs: bool| {
        let Some(theirs) = rival.get_untracked() else { return };
        if take_theirs {
            source.replace_all(theirs.text.clone());
        }
        draft.base.set(theirs);
        submission.problem.set(None);
    };
    let buttons = move || {
        view! {
            <Button on:click=move |_| settle(true)>"Use their version"</Button>
            <Button on:click=move |_| settle(false)>"Keep my text"</Button>
        }
    };

    move || {
        let (to, task, from) =
            (rival.read().as_ref()?.number, draft.id.get_untracked()?, draft.base.read_untracked().number);
        let panel = view! {
            <Panel title=format!("Conflict: v{to} was saved while you were editing") end=buttons>
                <Item class="bg-wait-tint">
                    "Your text is still in the editor, and is not saved. This is what the other edit changed:"
                </Item>
                <SpecDiff task from to />
            </Panel>
        };
        Some(fresh(panel.into_any()))
    }
}
