//! Comments: one as it is shown, the box in which it is written, and those on the task as a whole.

use leptos::{html, prelude::*};
use proofboard_api::{
    Page, Paging,
    comments::{AddComment, ListComments, NewComment},
    inbox::{MarkRead, ReadMark},
    tasks::Task,
};
use proofboard_domain::{accounts::Action, comments::Comment, mentions, words};

use crate::{
    data::{Paged, Session, Submission, kept, part, whole},
    ui::{Age, Avatar, Button, Form, Item, LinkButton, Markdown, Panel, Refusal, TextArea},
};

/// As many as a task comes with.
const LATEST: usize = 20;

#[component]
pub fn Comments(task: Signal<Task>) -> impl IntoView {
    let (id, is_writing) = (StoredValue::new(task.read_untracked().id.clone()), RwSignal::new(false));
    let text = kept::<String>(format!("discussion of {}", id.read_value()));
    let newest = part(task, |task| Page {
        items: task.comments.iter().rev().cloned().collect(),
        next: task.comments.first().filter(|_| task.comments.len() == LATEST).map(|oldest| oldest.id.0),
    });
    let list = Paged::new(newest, move |api, after| api.get(ListComments, id.get_value(), Paging::after(Some(after))));
    let send = move |submission: Submission, text, done: Callback<()>| {
        submission.send(AddComment, id.get_value(), NewComment { text }, move |_| done.run(()));
    };
    let (session, reading) = (Session::get(), Submission::new());
    Effect::new(move |_| {
        if let Some(up_to) = session.journal_head().filter(|_| untrack(|| session.unread()) > 0) {
            untrack(|| reading.send(MarkRead, (), ReadMark { up_to, task: Some(id.get_value()) }, drop));
        }
    });
    let may_write = session.can(Action::Work);
    let earlier = move || {
        list.has_more().then(|| view! { <LinkButton on:click=move |_| list.show_more()>"Earlier ones"</LinkButton> })
    };
    let start = move || view! { <Button on:click=move |_| is_writing.set(true)>"Write a comment"</Button> };

    view! {
        <Show when=move || may_write || !list.is_empty()>
            <Panel title="Discussion" end=move || earlier attr:id="discussion">
                <For
                    each=move || list.items(|each| each.id).into_iter().rev()
                    key=|each| whole(each.id, each)
                    children=|each| view! { <Item>{comment(each)}</Item> }
                />
                <Show when=move || may_write>
                    <Item>
                        <Show when=move || is_writing.get() || !text.read().is_empty() fallback=start>
                            <Composer
                                text
                                label="Your comment"
                                confirm="Add the comment"
                                send
                                on_close=move || is_writing.set(false)
                            />
                        </Show>
                    </Item>
                </Show>
            </Panel>
        </Show>
    }
    .into_any()
}

/// Offers the people whose names start with what follows a last `@`, and says whom the comment will reach.
#[component]
fn Mentions(text: RwSignal<String>, node: NodeRef<html::Textarea>) -> impl IntoView {
    let members = Session::get().members();
    let start = Memo::new(move |_| {
        text.read()
            .rsplit_once('@')
            .filter(|(before, _)| !before.ends_with(char::is_alphanumeric))
            .map(|(_, start)| start.to_owned())
    });
    let reach = move || {
        let people: Vec<_> = members.get().into_iter().filter(|it| it.role.is_person()).collect();
        let (text, typing) = (text.read(), start.get().map(|start| start.to_lowercase()));
        let told = words::list(mentions::mentioned(&text, &people).iter().map(|person| &person.name));
        let unknown = mentions::mentions(&text, &people).into_iter().filter_map(Result::err);
        let unknown =
            words::choices(unknown.filter(|word| Some(word) != typing.as_ref()).map(|word| format!("@{word}")));
        view! {
            {(!told.is_empty()).then(|| format!("It goes to the inbox of {told}. "))}
            <span class="text-wait">
                {(!unknown.is_empty() && !people.is_empty())
                    .then(|| format!("No person in this project is {unknown}."))}
            </span>
        }
    };
    let offers = move || {
        let start = start.get()?;
        let people = members
            .get()
            .into_iter()
            .filter(|it| it.role.is_person() && it.name.folded().starts_with(&start.to_lowercase()));
        let offer = |name: String| {
            let (typed, caption) = (start.len(), format!("@{name}"));
            let complete = move |_| {
                text.update(|text| *text = format!("{}{name} ", &text[..text.len() - typed]));
                node.get_untracked().map(|area| area.focus());
            };
            view! {
                <button type="button" class="switch" on:click=complete>
                    {caption}
                </button>
            }
        };
        Some(view! {
            <div class="flex flex-wrap gap-1 empty:hidden">
                {people.take(6).map(|it| offer(it.name.to_string())).collect_view()}
            </div>
        })
    };
    view! {
        {offers}
        <Show when=move || start.read().is_some()>
            <p class="text-xs text-soft">{reach}</p>
        </Show>
    }
}

pub fn comment(Comment { text, added, .. }: Comment) -> AnyView {
    view! {
        <div class="flex gap-2">
            <Avatar of=added.by.clone() />
            <div class="min-w-0 flex-1">
                <p class="text-soft">
                    <b class="pr-1.5 font-medium text-ink">{added.by.name.to_string()}</b>
                    <Age of=added.at ago=true />
                </p>
                <Markdown text />
            </div>
        </div>
    }
    .into_any()
}

#[component]
pub fn Composer(
    text: RwSignal<String>,
    label: &'static str,
    confirm: &'static str,
    #[prop(into)] send: Callback<(Submission, String, Callback<()>)>,
    #[prop(into)] on_close: Callback<()>,
    /// For a composer that may be built anew while its comment is on the way.
    #[prop(default = Submission::new())]
    submission: Submission,
) -> impl IntoView {
    let node = NodeRef::<html::Textarea>::new();
    Effect::new(move |_| node.get()?.focus().ok());
    let close = Callback::new(move |()| {
        text.set(String::new());
        on_close.run(());
    });
    let submit = move || send.run((submission, text.get_untracked(), close));
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) && !event.is_composing() {
            submit();
        }
    };
    let is_unready = Signal::derive(move || submission.busy.get() || text.read().trim().is_empty());

    view! {
        <Form on_submit=submit on:keydown=on_key>
            <TextArea
                label
                placeholder="Markdown, and @name to mention someone. Ctrl+Enter sends it."
                text
                node
                rows=2
            />
            <Mentions text node />
            <Refusal problem=submission.problem />
            <div class="flex gap-2">
                <Button primary=true submit=true disabled=is_unready>
                    {confirm}
                </Button>
                <Button on:click=move |_| close.run(())>"Cancel"</Button>
            </div>
        </Form>
    }
    .into_any()
}
