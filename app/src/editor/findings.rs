//! What the linter makes of the text: its level, and its problems with their fixes.

use leptos::prelude::*;
use proofboard_domain::{
    cards::Tone,
    contract::{Class, Exemption},
    lint::{Coverage, Diagnostic, Fix, Report, Severity},
};
use strum::VariantArray;

use super::source::Source;
use crate::{
    data::part,
    ui::{Button, Empty, Icon, Item, Panel, Sentence, Shape, Tag},
};

/// More than this is not read, and would slow every keystroke.
pub const MOST_ROWS: usize = 40;

#[component]
pub fn Level(report: Memo<Report>, lacks_probe: Signal<bool>) -> impl IntoView {
    let report = Signal::<Report>::from(report);
    let (level, ready) = (part(report, |report| report.level), part(report, |report| report.ready));
    let name = move || ["vague", "subjective", "gameable", "protected", "independent"][usize::from(level.get().min(4))];
    let readiness = move || match ready.get() {
        true if lacks_probe.get() => view! { <Tag tone=Tone::Wait>"Needs a probe with no hole"</Tag> },
        true => view! { <Tag tone=Tone::Pass>"Ready for handoff"</Tag> },
        false => view! { <Tag tone=Tone::Fail>"Not ready for handoff"</Tag> },
    };
    let bar = move |step| {
        view! {
            <i class=move || {
                format!("h-1 flex-1 rounded-sm {}", if level.get() >= step { "bg-pass" } else { "bg-idle" })
            }></i>
        }
    };
    let class = move |class: &Class| {
        let class = *class;
        let coverage = part(report, move |report| report.classes.of(class));
        let is_inherited = part(report, move |report| {
            let mut of_class = report.contract.runnable().filter(|criterion| criterion.classes.contains(&class));
            of_class.next().is_some_and(|first| first.inherited)
        });
        move || {
            let (coverage, source) = (coverage.get(), if is_inherited.get() { ", inherited" } else { "" });
            let tone = match coverage {
                Coverage::Checked => Tone::Pass,
                Coverage::Exempt => Tone::Wait,
                Coverage::Stated | Coverage::Missing => Tone::Fail,
            };
            view! { <Tag tone>{format!("{class} {coverage}{source}")}</Tag> }
        }
    };
    let exemptions = part(report, |report| report.spec.contract.exemptions.clone());
    let exemption = |it: Exemption| {
        view! { <Item class="text-soft">"Exempt from " <code>{it.code}</code> {format!(": {}", it.reason)}</Item> }
    };

    view! {
        <Panel
            title=Signal::derive(move || format!("Level {}, {}", level.get(), name()))
            end=move || view! { <span role="status">{readiness}</span> }
        >
            <Item class="grid gap-2.5">
                <div class="flex gap-0.5 pt-0.5">{(1..=4).map(bar).collect_view()}</div>
                <div class="flex flex-wrap gap-1.5">{Class::VARIANTS.iter().map(class).collect_view()}</div>
            </Item>
            {move || exemptions.get().into_iter().map(exemption).collect_view()}
        </Panel>
    }
    .into_any()
}

#[component]
pub fn Problems(report: Memo<Report>, source: Source, readonly: Signal<bool>) -> impl IntoView {
    let total = part(report.into(), |report: &Report| report.diagnostics.len());
    // Rows follow their place in the list, so that typing elsewhere moves their ranges without redrawing them.
    let row = move |index: usize| {
        let current = move || report.read_untracked().diagnostics.get(index).cloned();
        let shown = part(report.into(), move |report: &Report| report.diagnostics.get(index).map(without_ranges));
        move || shown.get().map(|shown| problem(shown, current, source, readonly.get()))
    };

    view! {
        <Panel title="Problems" beside=move || view! { <span class="text-soft">{total}</span> }>
            <For each=move || 0..total.get().min(MOST_ROWS) key=|index| *index children=row />
            {move || {
                total
                    .get()
                    .checked_sub(MOST_ROWS + 1)
                    .map(|more| view! { <Item class="text-soft">{format!("And {} more.", more + 1)}</Item> })
            }}
            <Show when=move || total.get() == 0>
                <Empty>"None. The linter sees no shortcut that this spec leaves open."</Empty>
            </Show>
        </Panel>
    }
    .into_any()
}

fn without_ranges(diagnostic: &Diagnostic) -> Diagnostic {
    let fixes = diagnostic.fixes.iter().map(|fix| Fix { range: 0..0, ..fix.clone() }).collect();
    Diagnostic { range: 0..0, column: 0, fixes, ..diagnostic.clone() }
}

fn problem(
    Diagnostic { code, severity, title, message, line, fixes, .. }: Diagnostic,
    current: impl Fn() -> Option<Diagnostic> + Copy + Send + 'static,
    source: Source,
    readonly: bool,
) -> AnyView {
    let (shape, class) = match severity {
        Severity::Error => (Shape::Cross, "text-fail"),
        Severity::Warning => (Shape::Warning, "text-wait"),
    };
    let jump = move |_| current().map_or((), |found| source.select(found.range));
    let fix = move |(index, Fix { label, text, .. }): (usize, Fix)| {
        let apply =
            move |_| current().and_then(|found| found.fixes.into_iter().nth(index)).map_or((), |fix| source.apply(fix));
        let preview = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        view! {
            <div class="flex items-start gap-2 pt-1">
                {preview
                    .map(|text| {
                        view! {
                            <code class="min-w-0 flex-1 whitespace-pre-wrap rounded-md bg-pass-tint px-2 py-[5px]">
                                {text}
                            </code>
                        }
                    })} <Button on:click=apply>{label}</Button>
            </div>
        }
    };

    view! {
        <div role="group" aria-label=code class="grid grid-cols-1 gap-1 border-t px-3.5 py-[9px]">
            <button
                type="button"
                title=format!("Go to line {line}")
                class="group flex items-baseline gap-2 text-left"
                on:click=jump
            >
                <span role="img" aria-label=severity.to_string()>
                    <Icon shape class />
                </span>
                <b class="min-w-0 flex-1 font-semibold group-hover:underline">{title}</b>
                <code class="whitespace-nowrap text-soft">{code}</code>
            </button>
            <p class="text-soft">{format!("Line {line}. ")} <Sentence text=message /></p>
            {(!readonly).then(|| fixes.into_iter().enumerate().map(fix).collect_view())}
        </div>
    }
    .into_any()
}
