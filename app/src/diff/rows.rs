//! A block of rows, with the threads that belong between them.

use leptos::prelude::*;
use proofboard_domain::{
    accounts::Action,
    comments::Place,
    diffs::{Row, Side},
    stage::Stage,
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent};

use super::{
    Viewer,
    html::{self, Commentable, Drawn},
    threads::ThreadsAt,
};
use crate::{data::Session, ui::fresh};

/// Rows on which nobody comments.
#[component]
pub fn PlainRows(rows: Vec<Row>) -> impl IntoView {
    let html: String = html::unified(&rows, &[]).into_iter().map(|drawn| drawn.html).collect();
    view! { <div class="lines border-t" inner_html=html></div> }
}

#[component]
pub fn Rows(viewer: Viewer, path: String, rows: Vec<Row>) -> impl IntoView {
    // Since an earlier delivery, the old side is that delivery and not the base, which is where comments are kept.
    let sides: Commentable = match viewer.query.read_untracked().since {
        _ if viewer.is_combined.get_untracked() => &[],
        Some(_) => &[Side::New],
        None => &[Side::Old, Side::New],
    };
    let may_comment = Session::get().can(Action::Work) && viewer.task.read_untracked().stage != Stage::Done;
    let path = StoredValue::new(path);
    let drawn = Memo::new_with_compare(
        move |_| if viewer.split.get() { html::side_by_side } else { html::unified }(&rows, if may_comment { sides } else { &[] }),
        |_, _| true,
    );
    let cuts = Memo::new(move |_| {
        let (path, mut wanted) = (path.read_value(), Vec::new());
        let threads = viewer.threads.read();
        let own = threads.iter().filter(|it| it.thread.place.path == *path);
        wanted.extend(own.filter_map(|it| Some((it.thread.place.side, it.line_now?))));
        wanted.extend(viewer.draft_in(&path));
        wanted.retain(|line| sides.contains(&line.0) && drawn.read().iter().any(|row| row.lines.contains(line)));
        wanted.sort();
        wanted.dedup();
        wanted
    });
    let runs = move || {
        let (drawn, cuts) = (drawn.read(), cuts.read());
        let cut_at = |row: &Drawn| row.lines.iter().filter(|line| cuts.contains(line)).copied().collect::<Vec<_>>();
        let run = |rows: &[Drawn]| {
            let html: String = rows.iter().map(|row| row.html.as_str()).collect();
            let threads = rows.last().map(cut_at).unwrap_or_default().into_iter();
            view! {
                <div class="lines" inner_html=html.replacen("tabindex=\"-1\" data-", "data-", 1)></div>
                {threads
                    .map(|(side, line)| view! { <ThreadsAt viewer path=path.get_value() side line /> })
                    .collect_view()}
            }
        };
        fresh(drawn.split_inclusive(|row| !cut_at(row).is_empty()).map(run).collect_view().into_any())
    };
    let start_comment = move |event: MouseEvent| {
        if let (Some((side, line)), Some(revision)) =
            (line_of(&event_target(&event)), viewer.query.get_untracked().revision)
        {
            viewer.draft.set(Some(Place { revision, path: path.get_value(), side, line }));
        }
    };

    view! {
        <div on:click=start_comment on:keydown=move |event| step(&event).unwrap_or_default()>
            {runs}
        </div>
    }
    .into_any()
}

impl Viewer {
    /// The line of this file on which a new thread is being written.
    pub fn draft_in(self, path: &str) -> Option<(Side, u32)> {
        let draft = self
            .draft
            .get()
            .filter(|it| it.path == path && self.query.read().revision.as_ref() == Some(&it.revision))?;
        Some((draft.side, draft.line))
    }
}

fn line_of(button: &Element) -> Option<(Side, u32)> {
    let number = |(side, name)| Some((side, button.get_attribute(name)?.parse().ok()?));
    [(Side::Old, "data-old"), (Side::New, "data-new")].into_iter().find_map(number)
}

/// Moves the focus to the next or the previous line's number.
fn step(event: &KeyboardEvent) -> Option<()> {
    let (from, by) =
        (event_target::<Element>(event), [("ArrowDown", 1), ("ArrowUp", -1)].iter().find(|it| it.0 == event.key())?.1);
    line_of(&from)?;
    let buttons = from.closest("section").ok()??.query_selector_all("button.number").ok()?;
    let at = (0..buttons.length()).find(|index| buttons.item(*index).as_ref() == Some(&*from))?;
    event.prevent_default();
    buttons.item(at.checked_add_signed(by)?)?.unchecked_into::<HtmlElement>().focus().ok()
}
