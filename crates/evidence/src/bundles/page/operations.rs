//! What the task did outside the repository, and what people were asked on the way.

use maud::{Markup, html};
use proofboard_domain::{bundles::Record, facts::OperationStatus};

use super::parts::{panel, said, tag};
use crate::bundles::reading::Tone;

pub fn operations(record: &Record) -> Markup {
    let body = html! {
        @for operation in &record.operations {
            .row {
                p {
                    @let tone = if operation.status == OperationStatus::Confirmed { Tone::Pass } else { Tone::Wait };
                    (tag(tone, operation.status.to_string()))
                    b { (operation.key) }
                }
                @for entry in &operation.steps {
                    @let (what, text) = entry.step.told();
                    (said(&format!("{what}. {text}"), &entry.added))
                }
            }
        }
    };
    html! { @if !record.operations.is_empty() { (panel("Operations", "", body)) } }
}

pub fn questions(record: &Record) -> Markup {
    let body = html! {
        @for question in &record.questions {
            .row {
                (said(&question.text, &question.added))
                @if let Some(answer) = &question.answer { (said(&answer.text, &answer.added)) }
            }
        }
    };
    html! { @if !record.questions.is_empty() { (panel("Questions", "", body)) } }
}
