//! The state, and the four lists of notes.

use leptos::prelude::*;
use proofboard_api::{
    Page,
    notes::{AddNote, ListNotes, NotesQuery},
    tasks::Task,
};
use proofboard_domain::{
    accounts::Action,
    notes::{NoteKind, Notebook, SavedNote, SavedState},
};

use crate::{
    data::{Paged, Session, Submission, part},
    ui::{Age, Dialog, Form, FormEnd, Item, LinkButton, Markdown, Panel, Select, ShowMore, Tag, TextArea, fresh},
};

pub fn query(notebook: Notebook, after: Option<i64>) -> NotesQuery {
    NotesQuery { notebook: Some(notebook), after, limit: Some(10) }
}

#[component]
pub fn StatePanel(task: Signal<Task>) -> impl IntoView {
    let state = part(task, |task| task.state.clone());
    let written = move || {
        let SavedState { added, .. } = state.get()?;
        Some(view! { <span class="text-soft">{format!("{}, ", added.by.name)} <Age of=added.at ago=true /></span> })
    };
    let body = move || match state.get() {
        None => view! { <Item class="text-soft">"The agent has not said where the work stands."</Item> }.into_any(),
        Some(SavedState { state, .. }) => fresh(
            view! {
                {(!state.text.trim().is_empty())
                    .then(|| {
                        view! {
                            <Item>
                                <Markdown text=state.text />
                            </Item>
                        }
                    })}
                {(!state.next.is_empty())
                    .then(|| {
                        view! {
                            <Item class="whitespace-pre-wrap">
                                <b class="font-medium">"Next safe action: "</b>
                                {state.next}
                            </Item>
                        }
                    })}
            }
            .into_any(),
        ),
    };
    view! {
        <Panel title="State" end=move || written>
            {body}
        </Panel>
    }
    .into_any()
}

/// The newest first.
#[component]
pub fn Notes(task: Signal<Task>, notebook: Notebook, first: Signal<Page<SavedNote>>) -> impl IntoView {
    let (id, is_adding) = (task.read_untracked().id.clone(), RwSignal::new(false));
    let list = Paged::new(first, move |api, after| api.get(ListNotes, id.clone(), query(notebook, Some(after))));
    let add = Session::get().can(Action::Work).then(|| {
        view! {
            <LinkButton attr:aria-label=format!("Add to {notebook}") on:click=move |_| is_adding.set(true)>
                "Add"
            </LinkButton>
        }
    });
    let none = move || view! { {move || list.is_empty().then(|| view! { <span class="text-soft">"None"</span> })} };

    view! {
        <Panel title=notebook.to_string() beside=none end=move || add>
            <For each=move || list.items(|saved| saved.id) key=|saved| (saved.id, saved.note.text.len()) children=row />
            <ShowMore list />
        </Panel>
        <Show when=move || is_adding.get()>
            <NoteDialog task notebook on_close=move || is_adding.set(false) />
        </Show>
    }
    .into_any()
}

fn row(SavedNote { note, added, .. }: SavedNote) -> AnyView {
    let kind = (note.kind.notebook() == Notebook::Notes).then(|| {
        view! {
            <Tag>{note.kind.to_string()}</Tag>
            " "
        }
    });
    view! {
        <Item class="flex flex-wrap items-start gap-x-3">
            <p class="min-w-0 flex-1 basis-60 whitespace-pre-wrap">{kind} {note.text}</p>
            <span class="text-soft">{format!("{}, ", added.by.name)} <Age of=note.at.unwrap_or(added.at) /></span>
        </Item>
    }
    .into_any()
}

#[component]
fn NoteDialog(task: Signal<Task>, notebook: Notebook, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let kinds = NoteKind::ALL.into_iter().filter(|kind| kind.notebook() == notebook);
    let options: Vec<(String, String)> = kinds.map(|kind| (kind.to_string(), kind.to_string())).collect();
    let (kind, text, submission) =
        (RwSignal::new(options[0].0.clone()), RwSignal::new(String::new()), Submission::new());
    let add = move || {
        let note = kind.read_untracked().parse::<NoteKind>().unwrap_or_default().says(text.get_untracked());
        submission.send(AddNote, task.read_untracked().id.clone(), note, move |_| on_close.run(()));
    };
    let choice = (options.len() > 1)
        .then(|| view! { <Select label="Kind" options chosen=kind on_choose=move |chosen| kind.set(chosen) /> });
    view! {
        <Dialog title=format!("Add to {notebook}") on_close>
            <Form on_submit=add>
                {choice}
                <TextArea label="Text" placeholder="The agent reads it in its next brief. It cannot be changed." text />
                <FormEnd submission on_close confirm="Add it" />
            </Form>
        </Dialog>
    }
    .into_any()
}
