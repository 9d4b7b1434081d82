//! Every check that was ever run for a task, the failed and the outdated too.

use leptos::prelude::*;
use proofboard_api::{Page as ListPage, Paging, Problem, checks::ListChecks, tasks::Task};
use proofboard_domain::{cards::Tone, facts::Check};
use serde::{Deserialize, Serialize};

use super::{Page, Tab};
use crate::{
    data::{Api, Paged, part, whole},
    log::CheckLog,
    ui::{Age, Disclosure, Empty, Item, Panel, ShowMore, Tag, VerdictMark},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ChecksTab(ListPage<Check>);

impl Tab for ChecksTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        api.get(ListChecks, task.id.clone(), Paging::default()).await.map(Self)
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let id = task.read_untracked().id.clone();
        let read = move |api: &Api, after| api.get(ListChecks, id.clone(), Paging::after(Some(after)));
        let checks = Paged::new(part(tab, |tab| tab.0.clone()), read);

        view! {
            <Page task>
                <Panel title="All checks" end=|| view! { <span class="text-soft">"The newest first"</span> }>
                    <For
                        each=move || checks.items(|check| check.id)
                        key=|check| whole(check.id, check)
                        children=move |check| row(task, check)
                    />
                    <Show when=move || checks.is_empty()>
                        <Empty>"No criterion has been run yet."</Empty>
                    </Show>
                    <ShowMore list=checks />
                </Panel>
            </Page>
        }
        .into_any()
    }
}

fn row(task: Signal<Task>, check: Check) -> AnyView {
    let Check { id, criterion, command, judgement, head, spec_version, level, added, .. } = check.clone();
    let (open, is_draft) = (RwSignal::new(false), check.is_draft());
    let decides = part(task, move |task| task.counts(id));
    let standing = move || match (is_draft, decides.get()) {
        (true, _) => view! { <Tag tone=Tone::Wait>"draft"</Tag> },
        (false, true) => view! { <Tag tone=Tone::Person>"counts"</Tag> },
        (false, false) => view! { <Tag>"outdated"</Tag> },
    };

    view! {
        <Item class="flex flex-wrap items-start gap-x-3 gap-y-1">
            <VerdictMark verdict=Some(judgement.verdict) />
            <div class="min-w-0 flex-1 basis-64">
                <code class="whitespace-pre-wrap">{command}</code>
                <p class="text-xs text-soft">
                    {format!(
                        "Criterion {criterion} of v{spec_version} on {}, {level} by {}, ",
                        head.short(),
                        added.by.name,
                    )} <Age of=added.at ago=true />
                </p>
            </div>
            <b class="ml-auto max-w-64 font-semibold">{judgement.shown}</b>
            {standing}
            <Disclosure open label=format!("Log of check {id}")>
                "log"
            </Disclosure>
        </Item>
        {move || open.get().then(|| view! { <CheckLog task=task.read_untracked().id.clone() check=check.clone() /> })}
    }
    .into_any()
}
