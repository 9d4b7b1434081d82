//! Insights: how a project's work goes, as charts with a table behind each.

mod charts;
mod unsorted;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_navigate;
use proofboard_api::{
    Page, Paging, Problem, ProblemCode, Request,
    history::Notice,
    insights::{DownloadInsight, Period, ShowInsights},
    lessons::{ListUnsorted, Unsorted},
};
use proofboard_domain::{
    ids::ProjectKey,
    insights::{self, Insights, Row, Topic},
    words,
};
use serde::{Deserialize, Serialize};

use self::unsorted::UnsortedIncidents;
use crate::{
    data::{Api, Queried, Screen, part},
    ui::{CELL, Empty, Heading, Item, Panel, Select, Switch, Table},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct InsightsScreen(Insights, Page<Unsorted>);

impl Screen for InsightsScreen {
    type Key = Queried<Period>;

    async fn fetch(api: Api, key: Self::Key) -> Result<Self, Problem> {
        let project = key.project.ok_or_else(|| Problem::new(ProblemCode::NotFound, "Name a project."))?;
        let unsorted = api.get(ListUnsorted, project.clone(), Paging { after: None, limit: Some(5) }).await?;
        Ok(Self(api.get(ShowInsights, project, key.query).await?, unsorted))
    }

    /// Adding up is too much work to repeat for every check that an agent sends.
    fn is_affected(key: &Self::Key, notice: &Notice) -> bool {
        const KINDS: &str =
            "task-added advanced sent-back held changes-requested asked learnt loop-ended agent-log-added";
        notice.project == key.project && KINDS.split(' ').any(|kind| kind == notice.kind)
    }

    fn view(Queried { project, query: period }: Self::Key, data: Signal<Self>) -> AnyView {
        let Some(project) = project else { return ().into_any() };
        let mut days = vec![7, 30, 90, 365, period.days()];
        days.sort();
        days.dedup();
        let options: Vec<_> = days
            .iter()
            .map(|days| (days.to_string(), format!("The last {}", words::count(*days as usize, "day"))))
            .collect();
        let (navigate, address) = (use_navigate(), format!("/p/{project}/insights"));
        let choose = move |days: String| navigate(&format!("{address}?days={days}"), Default::default());
        let panel = |index: usize| {
            view! { <Insight project=project.clone() period table=part(data, move |data| data.0.tables[index].clone()) /> }
        };
        let unsorted = view! { <UnsortedIncidents project=project.clone() first=part(data, |data| data.1.clone()) /> };
        let panels = (0..data.read_untracked().0.tables.len()).map(panel).collect_view();
        view! {
            <Title text="Insights" />
            <div class="mx-auto grid max-w-6xl grid-cols-1 gap-3 pt-4 md:grid-cols-2">
                <div class="flex flex-wrap items-center justify-between gap-2 md:col-span-2">
                    <Heading>"Insights"</Heading>
                    <Select label="Period" hide_label=true options chosen=period.days().to_string() on_choose=choose />
                </div>
                {panels}
                {unsorted}
            </div>
        }
        .into_any()
    }
}

#[component]
fn Insight(project: ProjectKey, period: Period, table: Signal<insights::Table>) -> impl IntoView {
    let (topic, as_table) = (table.read_untracked().topic, RwSignal::new(false));
    let csv = Request::new::<DownloadInsight>(&(project, topic), &period).url;
    let controls = move || {
        view! {
            <Switch label="Show as" options=vec![(false, "Chart"), (true, "Table")] chosen=as_table />
            <a
                href=csv
                download
                rel="external"
                aria-label=format!("CSV of {}", topic.title())
                class="px-1 py-[3px] text-accent hover:underline"
            >
                "CSV"
            </a>
        }
    };
    let body = move || match table.get() {
        table if table.rows.is_empty() => view! { <Empty>"Nothing in this period."</Empty> }.into_any(),
        table if as_table.get() => figures(table),
        table => view! { <Item>{charts::chart(&table)}</Item> }.into_any(),
    };
    let note = move || format!("{} {}", table.get().headline.unwrap_or_default(), topic.method());
    view! {
        <div
            class="grid min-w-0 grid-cols-1"
            class=("md:col-span-2", matches!(topic, Topic::Flow | Topic::TokensByTask))
        >
            <Panel title=topic.title() end=controls>
                <Item class="text-soft">{note}</Item>
                {body}
            </Panel>
        </div>
    }
    .into_any()
}

fn figures(insights::Table { topic, columns, rows, .. }: insights::Table) -> AnyView {
    let headings: Vec<_> =
        [topic.heading().to_owned()].into_iter().chain(columns.iter().map(|it| it.title.clone())).collect();
    let row = |Row { label, values }| {
        let cell = |(column, value): (&insights::Column, f64)| {
            view! { <td class=format!("{CELL} whitespace-nowrap")>{column.unit.figure(value)}</td> }
        };
        view! {
            <tr class="border-t">
                <th scope="row" class=format!("{CELL} min-w-32 font-normal")>
                    {label}
                </th>
                {columns.iter().zip(values).map(cell).collect_view()}
            </tr>
        }
    };
    let rows = rows.into_iter().map(row).collect_view();
    view! {
        <Table label=format!("Table of {}", topic.title()) headings>
            {rows}
        </Table>
    }
    .into_any()
}
