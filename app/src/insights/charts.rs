//! Draws a table as SVG. Lengths across are percentages, so that text keeps its size at any width.

use leptos::prelude::*;
use proofboard_domain::{
    insights::{Column, Row, Table, Topic, Unit},
    words,
};

const SERIES: [&str; 6] =
    ["text-series-1", "text-series-2", "text-series-3", "text-series-4", "text-series-5", "text-series-6"];
const ROW: f64 = 36.0;
const COLUMN: f64 = 160.0;
const ABOVE: f64 = 18.0;

pub fn chart(table: &Table) -> AnyView {
    let total = |row: &Row| table.drawn(row).map(|(_, value)| value).sum::<f64>();
    let unit = table.columns.iter().find(|column| column.drawn).map_or(Unit::Count, |column| column.unit);
    let most =
        if unit == Unit::Percent { 100.0 } else { table.rows.iter().map(total).fold(f64::MIN_POSITIVE, f64::max) };
    let told = table.rows.iter().map(|row| format!("{}: {}", row.label, unit.figure(total(row))));
    let told = format!("{}. {}", table.topic.title(), told.collect::<Vec<_>>().join("; "));
    let (height, shapes) = match table.topic {
        Topic::Flow => (ABOVE + COLUMN + 18.0, columns(table, most)),
        _ => {
            let bar = |(index, row): (usize, &Row)| {
                bar(table, row, index as f64 * ROW, most, figure(table, row, unit.figure(total(row))))
            };
            (table.rows.len() as f64 * ROW, table.rows.iter().enumerate().map(bar).collect_view().into_any())
        }
    };
    view! {
        <svg role="img" aria-label=told class="plot w-full" height=height>
            {shapes}
        </svg>
        {legend(table)}
    }
    .into_any()
}

/// A share means little without what it is a share of.
fn figure(table: &Table, row: &Row, figure: String) -> String {
    match (table.topic, &row.values[..]) {
        (Topic::FirstReviewByLevel | Topic::FirstReviewBySize | Topic::FirstReviewByAgent, [reviewed, approved, _]) => {
            format!("{approved} of {reviewed}, {figure}")
        }
        _ => figure,
    }
}

fn bar(table: &Table, row: &Row, top: f64, most: f64, figure: String) -> AnyView {
    let mut left = 0.0;
    let part = |((_, value), class): ((_, f64), &'static str)| {
        let (x, width) = (left, 100.0 * value / most);
        left += width;
        view! { <rect class=class x=format!("{x:.2}%") y=top + 19.0 width=format!("{width:.2}%") height="9" /> }
    };
    view! {
        <svg aria-hidden="true" y=top width="72%" height="18">
            <text y="13">{words::shorten(&row.label, 80)}</text>
        </svg>
        <text x="100%" y=top + 13.0 text-anchor="end" class="text-soft">
            {figure}
        </text>
        <rect class="text-hover" y=top + 19.0 width="100%" height="9" />
        {table.drawn(row).zip(SERIES).map(part).collect_view()}
    }
    .into_any()
}

/// The last stage is at the bottom, as in a cumulative flow diagram.
fn columns(table: &Table, most: f64) -> AnyView {
    let slot = 100.0 / table.rows.len().max(8) as f64;
    let column = |(index, row): (usize, &Row)| {
        let (mut top, parts) = (ABOVE + COLUMN, table.drawn(row).zip(SERIES).collect::<Vec<_>>());
        let part = |((_, value), class): ((_, f64), &'static str)| {
            let height = COLUMN * value / most;
            top -= height;
            let (x, width) = (format!("{:.2}%", slot * index as f64), format!("{:.2}%", slot * 0.88));
            (height > 0.0).then(|| view! { <rect class=class x=x y=top width=width height=(height - 1.0).max(0.5) /> })
        };
        parts.into_iter().rev().map(part).collect_view()
    };
    let (first, last) =
        (table.rows.first().map(|row| row.label.clone()), table.rows[1..].last().map(|row| row.label.clone()));
    let end = format!("{:.2}%", (slot * table.rows.len() as f64).max(90.0));
    view! {
        <text y="12" class="text-soft">
            {words::count(most.round() as usize, "task")}
        </text>
        <rect class="text-line" y=ABOVE - 1.0 width="100%" height="1" />
        {table.rows.iter().enumerate().map(column).collect_view()}
        <text y=ABOVE + COLUMN + 15.0 class="text-soft">
            {first}
        </text>
        <text x=end y=ABOVE + COLUMN + 15.0 text-anchor="end" class="text-soft">
            {last}
        </text>
    }
    .into_any()
}

fn legend(table: &Table) -> Option<AnyView> {
    let drawn: Vec<_> = table.columns.iter().filter(|column| column.drawn).zip(SERIES).collect();
    let entry = |(column, class): &(&Column, &str)| {
        view! {
            <li class="flex items-center gap-1">
                <i class=format!("h-2.5 w-2.5 rounded-sm bg-current {class}")></i>
                {column.title.clone()}
            </li>
        }
    };
    (drawn.len() > 1).then(|| {
        view! {
            <ul class="flex flex-wrap gap-x-3 gap-y-1 pt-2 text-xs text-soft">
                {drawn.iter().map(entry).collect_view()}
            </ul>
        }
        .into_any()
    })
}
