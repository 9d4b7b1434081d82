//! The command palette: one box that finds a page, a project or a task, and moves or holds the task in view.

use std::time::Duration;

use leptos::{ev, prelude::*, task::spawn_local};
use leptos_router::hooks::{use_location, use_navigate};
use proofboard_api::{
    search::{Found, Search, TaskSearch},
    tasks::ShowTask,
};
use proofboard_domain::{
    accounts::Action,
    ids::{ProjectKey, TaskId},
};

use super::shortcuts::{Destination, Shortcuts, destinations};
use crate::{
    data::{Session, pause},
    moves::{Deed, Movable, Moves},
    ui::{Dialog, Icon, Key, Refusal, Shape, on_key},
};

const SHOWN_TASKS: usize = 8;
const TYPING_PAUSE: Duration = Duration::from_millis(80);

#[derive(Clone, PartialEq)]
struct Choice {
    kind: String,
    name: String,
    command: Command,
}

#[derive(Clone, PartialEq)]
enum Command {
    Open(String),
    ShowShortcuts,
    Do(Movable, Deed),
}

#[component]
pub fn Palette(project: Memo<Option<ProjectKey>>) -> impl IntoView {
    let (is_open, shows_sheet) = (RwSignal::new(false), RwSignal::new(false));
    on_key(move |key| (key == "/").then(|| is_open.set(true)).is_some());
    Effect::new(move || {
        window_event_listener(ev::keydown, move |event| {
            if event.key() == "k" && (event.ctrl_key() || event.meta_key()) {
                event.prevent_default();
                is_open.update(|is_open| *is_open = !*is_open);
            }
        });
    });
    let (navigate, moves) = (use_navigate(), Moves::new());
    let choose = Callback::new(move |choice: Option<Choice>| {
        is_open.set(false);
        match choice.map(|choice| choice.command) {
            Some(Command::Open(href)) => navigate(&href, Default::default()),
            Some(Command::ShowShortcuts) => shows_sheet.set(true),
            Some(Command::Do(task, deed)) => moves.carry_out(task, deed),
            None => {}
        }
    });

    view! {
        <button
            type="button"
            aria-label="Search or jump to"
            aria-keyshortcuts="Control+K"
            class="flex h-[31px] items-center gap-2 rounded-md border px-2.5 text-soft hover:text-ink"
            on:click=move |_| is_open.set(true)
        >
            <Icon shape=Shape::Search />
            <span class="flex items-center gap-6 whitespace-nowrap max-xl:hidden">
                "Search or jump to…" <Key name="Ctrl K" />
            </span>
        </button>
        <Show when=move || is_open.get()>
            <Finder project choose />
        </Show>
        <Shortcuts project shows_sheet />
        {moves.dialogs()}
    }
    .into_any()
}

#[component]
fn Finder(project: Memo<Option<ProjectKey>>, choose: Callback<Option<Choice>>) -> impl IntoView {
    let (session, text, at) = (Session::get(), RwSignal::new(String::new()), RwSignal::new(0_usize));
    // The text that these tasks were found for, so that Enter never takes one that was found for another.
    let found = RwSignal::new((String::new(), Vec::<Found>::new()));
    let (wants_enter, problem, task) = (StoredValue::new(false), RwSignal::new(None), task_in_view(session));
    let choices = Memo::new(move |_| choices(&text.read(), session, project.get(), task.get(), &found.read().1));
    let take = move || choose.run(choices.read_untracked().get(at.get_untracked()).cloned());
    Effect::new(move || {
        let sought = text.get();
        at.set(0);
        spawn_local(async move {
            pause(TYPING_PAUSE).await;
            let is_current = || text.try_with_untracked(|now| *now == sought) == Some(true);
            if !is_current() || sought.trim().is_empty() {
                return;
            }
            let page =
                session.api().get(Search, (), TaskSearch { text: sought.clone(), ..TaskSearch::default() }).await;
            if is_current() {
                problem.set(page.as_ref().err().cloned());
                found.set((sought, page.unwrap_or_default().items));
                wants_enter.get_value().then(take);
            }
        });
    });
    let on_key = move |event: web_sys::KeyboardEvent| {
        let count = choices.read_untracked().len().max(1);
        match event.key().as_str() {
            _ if event.is_composing() || event.key_code() == 229 => return,
            "ArrowDown" => at.update(|at| *at = (*at + 1) % count),
            "ArrowUp" => at.update(|at| *at = (*at + count - 1) % count),
            "Enter"
                if text.read_untracked().trim().is_empty() || found.read_untracked().0 == *text.read_untracked() =>
            {
                take()
            }
            "Enter" => wants_enter.set_value(true),
            _ => return,
        }
        event.prevent_default();
    };
    let option = move |(index, choice): (usize, Choice)| {
        let (Choice { kind, name, .. }, is_at) = (choice.clone(), move || at.get() == index);
        view! {
            <li
                id=format!("choice-{index}")
                role="option"
                aria-selected=move || is_at().to_string()
                class="flex cursor-pointer gap-3 rounded-md px-2.5 py-1.5 hover:bg-hover"
                class=("bg-accent-tint", is_at)
                on:click=move |_| choose.run(Some(choice.clone()))
            >
                <span class="w-20 shrink-0 truncate text-soft">{kind}</span>
                <span class="truncate">{name}</span>
            </li>
        }
    };

    view! {
        <Dialog title="Search or jump to" on_close=move || choose.run(None) attr:data-top=true>
            <input
                role="combobox"
                aria-label="Search or jump to"
                aria-expanded="true"
                aria-controls="choices"
                aria-activedescendant=move || format!("choice-{}", at.get())
                autocomplete="off"
                placeholder="A page, a command, a task's id, or words from a spec or a comment"
                class="w-full rounded-md border bg-panel px-2.5 py-[7px]"
                bind:value=text
                on:keydown=on_key
            />
            <ul id="choices" role="listbox" aria-label="Results">
                {move || choices.get().into_iter().enumerate().map(option).collect_view()}
            </ul>
            <Refusal problem />
        </Dialog>
    }
    .into_any()
}

/// The task whose page is open, if the visitor may work on it.
fn task_in_view(session: Session) -> RwSignal<Option<Movable>> {
    let (task, path) = (RwSignal::new(None), use_location().pathname.get_untracked());
    let id = path.strip_prefix("/t/").and_then(|rest| rest.split('/').next()?.parse::<TaskId>().ok());
    if let Some(id) = id.filter(|id| session.can_in(Some(&id.project), Action::Work)) {
        spawn_local(async move {
            task.try_set(session.api().get(ShowTask, id, ()).await.ok().as_ref().map(Movable::from));
        });
    }
    task
}

fn choices(
    text: &str,
    session: Session,
    project: Option<ProjectKey>,
    task: Option<Movable>,
    found: &[Found],
) -> Vec<Choice> {
    let (text, sought) = (text.trim(), text.trim().to_lowercase());
    let choice = |kind: &str, name: String, command| Choice { kind: kind.to_owned(), name, command };
    let deeds = task.iter().flat_map(|task| {
        let holds = task.deeds(session.can_in(Some(&task.id.project), Action::Decide));
        let deed =
            move |deed: Deed| choice("Command", deed.caption(&task.id.to_string()), Command::Do(task.clone(), deed));
        holds.chain(task.other_stages().map(Deed::Move)).map(deed)
    });
    // A task's id leads to the task, and not to the commands that name it.
    let deeds = deeds.filter(|_| text.parse::<TaskId>().is_err());
    let (usual, rare): (Vec<_>, Vec<_>) = destinations(session, project).into_iter().partition(|it| it.key.is_some());
    let page = |page: Destination| choice("Page", page.name.to_owned(), Command::Open(page.href));
    let projects = session
        .projects()
        .into_iter()
        .map(|it| choice("Project", format!("{} ({})", it.name, it.key), Command::Open(format!("/p/{}", it.key))));
    let help = choice("Help", "Keyboard shortcuts".to_owned(), Command::ShowShortcuts);
    let named =
        usual.into_iter().map(page).chain([help]).chain(deeds).chain(projects).chain(rare.into_iter().map(page));
    let mut choices: Vec<Choice> = named.filter(|it| it.name.to_lowercase().contains(&sought)).take(14).collect();
    if !text.is_empty() {
        let task = |Found { card, .. }: &Found| {
            choice(&card.id.to_string(), card.title.clone(), Command::Open(format!("/t/{}", card.id)))
        };
        choices.extend(found.iter().take(SHOWN_TASKS).map(task));
        let all = format!("/search?{}", serde_urlencoded::to_string([("text", text)]).unwrap_or_default());
        choices.push(choice("Search", format!("All tasks with “{text}”"), Command::Open(all)));
    }
    choices
}
