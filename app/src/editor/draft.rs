//! The text being edited, and how it stands to what the server has. Unsaved text is kept in the browser.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::ids::{ProjectKey, SpecVersion, TaskId};
use serde::{Deserialize, Serialize};

use crate::data::{Session, part};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub number: SpecVersion,
    pub text: String,
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub project: StoredValue<ProjectKey>,
    /// The task, once there is one.
    pub id: RwSignal<Option<TaskId>>,
    pub task: Option<Signal<Task>>,
    pub text: RwSignal<String>,
    /// The version that the edit started from; version 0, with no text, for a new task.
    pub base: RwSignal<Version>,
    /// Unsaved text could be put in the browser's storage.
    pub is_kept: RwSignal<bool>,
}

impl Draft {
    pub fn of_new_task(project: ProjectKey) -> Self {
        Self::new(project, None, Version { number: SpecVersion(0), text: String::new() })
    }

    pub fn of(task: Signal<Task>) -> Self {
        let (project, newest) = (task.read_untracked().id.project.clone(), part(task, newest_of));
        let draft = Self::new(project, Some(task), newest.get_untracked());
        Effect::new(move || {
            let newest = newest.get();
            let is_behind_own_save = task.read_untracked().latest_spec_version < draft.base.read_untracked().number;
            if !is_behind_own_save && (!untrack(|| draft.is_changed()) || *draft.text.read_untracked() == newest.text) {
                draft.text.set(newest.text.clone());
                draft.base.set(newest);
            }
        });
        draft
    }

    fn new(project: ProjectKey, task: Option<Signal<Task>>, base: Version) -> Self {
        let draft = Self {
            project: StoredValue::new(project),
            id: RwSignal::new(task.map(|task| task.read_untracked().id.clone())),
            task,
            text: RwSignal::new(base.text.clone()),
            base: RwSignal::new(base),
            is_kept: RwSignal::new(true),
        };
        let account = Session::get().account().map_or(0, |account| account.id.0);
        Effect::new(move |last_key: Option<String>| {
            let of = draft.id.get().map_or_else(|| draft.project.read_value().to_string(), |id| id.to_string());
            let key = format!("draft:{account}:{of}");
            match last_key {
                None => draft.restore(&key),
                Some(last) if last != key => storages().for_each(|storage| drop(storage.remove_item(&last))),
                Some(_) => {}
            }
            draft.keep(&key);
            key
        });
        draft
    }

    pub fn is_changed(self) -> bool {
        *self.text.read() != self.base.read().text
    }

    /// A version that someone else saved after this edit began.
    pub fn rival(self) -> Option<Version> {
        let newest = self.task?.with(newest_of);
        (newest.number > self.base.read().number && self.is_changed()).then_some(newest)
    }

    fn restore(self, key: &str) {
        let kept = storages().find_map(|storage| storage.get_item(key).ok()?);
        if let Some((base, text)) = kept.and_then(|json| serde_json::from_str::<(Version, String)>(&json).ok())
            && text != self.base.read_untracked().text
        {
            self.base.set(base);
            self.text.set(text);
        }
    }

    fn keep(self, key: &str) {
        let json =
            self.is_changed().then(|| serde_json::to_string(&(&*self.base.read(), &*self.text.read())).ok()).flatten();
        let own = storages().next().and_then(|tab| tab.get_item(key).ok()?);
        let keep_in = |storage: web_sys::Storage| match &json {
            Some(json) => storage.set_item(key, json).is_ok(),
            // A draft that another tab left there is not ours to remove.
            None => storage.get_item(key).ok().flatten() != own || storage.remove_item(key).is_ok(),
        };
        let is_kept = storages().map(keep_in).max() == Some(true);
        if self.is_kept.get_untracked() != is_kept {
            self.is_kept.set(is_kept);
        }
    }
}

/// The open proposal if there is one, so that an edit builds on it.
fn newest_of(task: &Task) -> Version {
    let (number, text) = match &task.proposal {
        Some(proposal) => (proposal.entry.version, &proposal.text),
        None => (task.spec_version, &task.spec),
    };
    Version { number, text: as_in_a_textarea(text) }
}

/// A textarea has only `\n`. Text that is not edited is never saved, so a file keeps its own line ends.
pub fn as_in_a_textarea(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The tab's own comes first, so that two tabs keep a draft each. The browser's outlives the tab.
fn storages() -> impl Iterator<Item = web_sys::Storage> {
    [window().session_storage(), window().local_storage()].into_iter().flatten().flatten()
}
