//! The text being edited, and how it stands to what the server has. Unsaved text is kept in the browser.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::ids::{ProjectKey, SpecVersion, TaskId};

use crate::data::{Session, part};

#[derive(Debug, Clone, PartialEq)]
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
        let task = self.task?.read();
        let newest = task.proposal.as_ref().map_or(task.spec_version, |proposal| proposal.entry.version);
        (newest > self.base.read().number && self.is_changed()).then(|| newest_of(&task))
    }

    fn restore(self, key: &str) {
        let kept = storages().find_map(|storage| storage.get_item(key).ok()?).unwrap_or_default();
        let Some((Ok(number), text)) = kept.split_once('\n').map(|(number, text)| (number.parse(), text)) else {
            return;
        };
        let served = self.base.get_untracked();
        if text != served.text {
            // If the edit began from an older version, the number is enough to show the conflict.
            self.base.set(Version { number, ..served });
            self.text.set(text.to_owned());
        }
    }

    /// What is kept is the base's number, a line break and the text.
    fn keep(self, key: &str) {
        let is_kept = if self.is_changed() {
            let kept = format!("{}\n{}", self.base.read().number, *self.text.read());
            storages().map(|storage| storage.set_item(key, &kept).is_ok()).max() == Some(true)
        } else {
            // A draft that another tab left in the browser's storage is not ours to remove.
            let stored = |storage: &web_sys::Storage| storage.get_item(key).ok().flatten();
            let own = storages().next().as_ref().and_then(stored);
            storages().filter(|storage| stored(storage) == own).for_each(|storage| drop(storage.remove_item(key)));
            true
        };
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
