//! The text area, and edits to it that undo can take back.

use std::ops::Range;

use leptos::{html, prelude::*};
use leptos_router::hooks::use_location;
use proofboard_domain::lint::{Fix, Report};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlTextAreaElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{
    judging::Judged,
    mirror::{self, Line},
};
use crate::ui::TextArea;

/// Chromium's undoable insertion takes time that grows with the square of the number of lines.
const UNDOABLE_LINES: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Write,
    Preview,
    Versions,
}

#[derive(Clone, Copy)]
pub struct Source {
    pub mode: RwSignal<Mode>,
    text: RwSignal<String>,
    area: NodeRef<html::Textarea>,
    mirror: NodeRef<html::Div>,
}

impl Source {
    pub fn new(text: RwSignal<String>) -> Self {
        Self { mode: RwSignal::new(Mode::Write), text, area: NodeRef::new(), mirror: NodeRef::new() }
    }

    /// In UTF-16 units.
    pub fn caret(self) -> Option<u32> {
        self.area.get_untracked()?.selection_end().ok()?
    }

    /// Selects these bytes, and brings them into view.
    pub fn select(self, range: Range<usize>) {
        self.with_area(move |area| self.select_in(area, range));
    }

    /// A placeholder in the fix is left selected, so that typing fills it in.
    pub fn apply(self, Fix { range, text, .. }: Fix) {
        self.with_area(move |area| {
            let placeholder = text.find("`<").and_then(|start| Some(start + 1..start + text[start..].find(">`")? + 1));
            let after = placeholder.unwrap_or(text.len()..text.len());
            self.replace(area, range.clone(), &text);
            self.select_in(area, range.start + after.start..range.start + after.end);
        });
    }

    pub fn replace_all(self, text: String) {
        self.with_area(move |area| {
            let all = 0..self.text.read_untracked().len();
            self.replace(area, all, &text);
            self.select_in(area, 0..0);
        });
    }

    /// Setting `value` would clear the undo history, so the text goes in as if it were typed.
    fn replace(self, area: &HtmlTextAreaElement, range: Range<usize>, text: &str) {
        self.select_in(area, range.clone());
        let type_in = || {
            document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value("insertText", false, text)
        };
        if text.lines().count() <= UNDOABLE_LINES {
            drop(type_in());
        } else if range.is_empty()
            || window().confirm_with_message("This text is too long to undo. Replace what is there?") == Ok(true)
        {
            self.text.update(|old| old.replace_range(range, text));
        }
    }

    fn select_in(self, area: &HtmlTextAreaElement, range: Range<usize>) {
        let text = self.text.get_untracked();
        let before = |byte: usize| &text[..text.floor_char_boundary(byte)];
        // Rust counts UTF-8, and the DOM UTF-16.
        let units = |byte| before(byte).encode_utf16().count() as u32;
        drop(area.set_selection_range(units(range.start), units(range.end)));
        drop(area.focus());

        let line = before(range.start).matches('\n').count() as u32;
        if let Some(line) = self.mirror.get_untracked().and_then(|mirror| mirror.children().item(line)) {
            let nearest = ScrollIntoViewOptions::new();
            nearest.set_block(ScrollLogicalPosition::Nearest);
            line.scroll_into_view_with_scroll_into_view_options(&nearest);
        }
    }

    /// A hidden text area takes no focus, so in another mode this waits until it is shown.
    fn with_area(self, act: impl FnOnce(&HtmlTextAreaElement) + 'static) {
        let Some(area) = self.area.get_untracked() else { return };
        if self.mode.get_untracked() == Mode::Write {
            act(&area);
        } else {
            self.mode.set(Mode::Write);
            request_animation_frame(move || act(&area));
        }
    }
}

/// A transparent text area over a coloured copy of its text, which keeps undo, input methods and screen readers.
#[component]
pub fn SourceEditor(
    source: Source,
    report: Memo<Report>,
    judged: Signal<Vec<Judged>>,
    readonly: Signal<bool>,
) -> impl IntoView {
    let lines = move || mirror::lines(&source.text.read(), &report.read(), &judged.read());
    let line = |Line { html, note, .. }| {
        view! {
            <div data-note=note>
                <span inner_html=html.to_string()></span>
            </div>
        }
    };
    // A new task's first save goes on to the task's own page, and says where the caret was.
    let arrival = use_location().state;
    Effect::new(move || {
        let caret = arrival.get_untracked().to_js_value().as_f64().map(|caret| caret as u32);
        if let Some(area) = source.area.get().filter(|_| caret.is_some() || source.text.read_untracked().is_empty()) {
            drop(area.focus().and_then(|()| area.set_selection_range(caret.unwrap_or(0), caret.unwrap_or(0))));
        }
    });

    view! {
        <div
            class="relative border-t focus-within:border-accent"
            class=("hidden", move || source.mode.get() != Mode::Write)
        >
            <div node_ref=source.mirror aria-hidden="true" class="mirror min-h-[60vh]">
                <For each=lines key=Clone::clone children=line />
            </div>
            <TextArea
                label="goal.md"
                placeholder="# What the task is called. Or start from a template, or drop a file here."
                class="over-mirror absolute inset-0 h-full w-full resize-none overflow-hidden bg-transparent"
                text=source.text
                node=source.area
                readonly
                attr:spellcheck="false"
                attr:autocapitalize="none"
                attr:autocomplete="off"
            />
        </div>
    }
    .into_any()
}
