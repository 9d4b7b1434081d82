//! A task's failures and questions, and what each has taught.

mod learning;

use leptos::prelude::*;
use proofboard_api::{Problem, specs::ShowSpecSettings, tasks::Task};
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    lessons::{Incident, IncidentKind, Lesson},
};
use serde::{Deserialize, Serialize};

use self::learning::Learning;
use crate::{
    data::{Api, Session, part},
    task::{Page, Tab},
    ui::{Empty, Icon, Item, LinkButton, Panel, Remark, Sentence, Shape, Tag, TaskLink},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LessonsTab {
    templates: Vec<String>,
}

impl Tab for LessonsTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        let settings = api.get(ShowSpecSettings, task.id.project.clone(), ()).await?;
        Ok(Self { templates: settings.templates.into_iter().map(|template| template.name).collect() })
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let (incidents, templates) =
            (part(task, |task| task.incidents.clone()), part(tab, |tab| tab.templates.clone()));
        let panel = move |first: Incident| {
            let incident =
                part(incidents, move |all| all.iter().find(|it| it.id == first.id).unwrap_or(&first).clone());
            view! { <IncidentPanel task incident templates /> }
        };
        view! {
            <Page task>
                <For each=move || incidents.get().into_iter().rev() key=|incident| incident.id children=panel />
                <Show when=move || incidents.read().is_empty()>
                    <Panel title="Lessons">
                        <Empty>
                            "Nothing has gone wrong here. When a run is rejected, stalls or is cancelled, \
                             or an agent has to ask, it is listed \
                             here, so that you can change what the next run is told."
                        </Empty>
                    </Panel>
                </Show>
            </Page>
        }
        .into_any()
    }
}

#[component]
fn IncidentPanel(task: Signal<Task>, incident: Signal<Incident>, templates: Signal<Vec<String>>) -> impl IntoView {
    let Incident { id, kind, .. } = incident.get_untracked();
    let did = match kind {
        IncidentKind::Rejected => "turned the work down",
        IncidentKind::Stalled | IncidentKind::Limit => "ran a loop that stopped",
        IncidentKind::Cancelled => "cancelled it",
        IncidentKind::Question => "asked",
    };
    let cause = move || match incident.read().cause() {
        Some(cause) => view! { <Tag>{cause.title()}</Tag> }.into_any(),
        None => view! { <Tag tone=Tone::Person>"Not sorted"</Tag> }.into_any(),
    };
    let told = move || {
        let Incident { text, answer, added, lessons, .. } = incident.get();
        view! {
            <Item class="grid grid-cols-1 gap-1">
                <Remark stamp=added did text />
                {answer
                    .map(|answer| {
                        view! {
                            <p class="whitespace-pre-wrap">
                                <span class="text-soft">"Answer: "</span>
                                {answer}
                            </p>
                        }
                    })}
            </Item>
            {lessons.into_iter().filter_map(lesson).collect_view()}
        }
    };
    let is_learning = RwSignal::new(incident.read_untracked().lessons.iter().all(|lesson| lesson.remedy.is_none()));
    let again = move || {
        view! {
            <Item>
                <LinkButton on:click=move |_| is_learning.set(true)>"Draw another lesson"</LinkButton>
            </Item>
        }
    };
    let learning = Session::get().can(Action::Decide).then(|| {
        view! {
            <Show when=move || is_learning.get() fallback=again>
                <Learning task incident templates />
            </Show>
        }
    });
    view! {
        <Panel title=format!("{id}. {}", kind.title()) beside=move || cause>
            {told}
            {learning}
        </Panel>
    }
    .into_any()
}

fn lesson(lesson: Lesson) -> Option<AnyView> {
    let (told, text) = (format!("{}, by {}", lesson.told()?, lesson.added.by.name), lesson.remedy?.text().to_owned());
    let row = view! {
        <Item class="flex items-start gap-2">
            <span class="flex h-[19px] items-center">
                <Icon shape=Shape::Tick class="text-pass" />
            </span>
            <div class="min-w-0">
                <p class="text-soft">
                    {told}
                    {lesson
                        .part
                        .map(|id| {
                            view! {
                                " · write the spec of "
                                <TaskLink id tab="/spec" />
                            }
                        })}
                </p>
                <p class="whitespace-pre-wrap">
                    <Sentence text />
                </p>
            </div>
        </Item>
    };
    Some(row.into_any())
}
