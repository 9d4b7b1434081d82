//! A bar for each cycle. The table under the charts has the same figures in words.

use leptos::prelude::*;

const WIDTH: f64 = 400.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 96.0;
const WIDEST_SLOT: f64 = 56.0;
/// With more, the figures over the bars would run into each other.
const MOST_FIGURES: usize = 10;

pub struct Bar {
    pub name: String,
    pub figure: String,
    /// From the bottom up: a share of the full height, and a class that gives its colour.
    pub parts: Vec<(f64, &'static str)>,
}

pub fn chart(title: &'static str, bars: Vec<Bar>) -> AnyView {
    let (slot, is_crowded) = ((WIDTH / bars.len().max(1) as f64).min(WIDEST_SLOT), bars.len() > MOST_FIGURES);
    let told = bars.iter().map(|bar| format!("{}: {}", bar.name, bar.figure)).collect::<Vec<_>>().join("; ");
    let draw = |(index, Bar { name, figure, parts }): (usize, Bar)| {
        let (middle, mut top) = (slot * (index as f64 + 0.5), BOTTOM);
        let stack = parts.into_iter().map(|(share, class)| {
            let height = share * (BOTTOM - TOP);
            top -= height;
            view! { <rect class=class x=middle - slot * 0.3 y=top width=slot * 0.6 height=(height - 1.0).max(0.5) rx="1.5" /> }
        });
        let stack = stack.collect_view();
        view! {
            {stack}
            {(!is_crowded)
                .then(|| {
                    view! {
                        <text x=middle y=top - 5.0>
                            {figure}
                        </text>
                    }
                })}
            <text x=middle y=BOTTOM + 14.0 class="text-soft">
                {name}
            </text>
        }
    };

    view! {
        <figure class="min-w-0">
            <figcaption class="pb-1 text-xs text-soft">{title}</figcaption>
            <svg
                role="img"
                aria-label=format!("{title}. {told}")
                viewBox=format!("0 0 {WIDTH} {}", BOTTOM + 18.0)
                class="chart w-full max-w-md"
            >
                <rect class="text-line" x="0" y=BOTTOM width=WIDTH height="1" />
                {bars.into_iter().enumerate().map(draw).collect_view()}
            </svg>
        </figure>
    }
    .into_any()
}
