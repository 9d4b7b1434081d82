//! Waivers, flags and risks: what the verdict must not be read without.

use maud::{Markup, html};
use proofboard_domain::{
    bundles::Record,
    facts::{Flag, Risk, Waiver},
};

use super::parts::{panel, said, tag};
use crate::bundles::reading::{self, Tone};

pub fn any_stands(record: &Record) -> bool {
    reading::waivers_in_force(record).next().is_some()
        || !record.flags.is_empty()
        || record.risks.iter().any(|risk| risk.closed.is_none())
}

pub fn all(record: &Record) -> Markup {
    let (open, closed): (Vec<&Risk>, _) = record.risks.iter().partition(|risk| risk.closed.is_none());
    let body = html! {
        @for each in &record.waivers { (waiver(record, each)) }
        @for each in &record.flags { (flag(each)) }
        @for each in open.iter().chain(&closed) { (risk(each)) }
        @if record.waivers.is_empty() && record.flags.is_empty() && record.risks.is_empty() {
            p.row.soft { "Nothing was waived, no flag was raised, and the builder named no risk." }
        }
    };
    panel("Waivers, flags and risks", "", body)
}

fn waiver(record: &Record, waiver: &Waiver) -> Markup {
    let scope = waiver.revision.as_ref().map_or(format!("spec v{}", waiver.spec_version), |it| it.short().to_owned());
    html! {
        .row.labelled {
            div {
                @if reading::is_in_force(record, waiver) { (tag(Tone::Fail, "Waiver")) }
                @else { span.tag { "Lapsed waiver" } }
            }
            div {
                p { b { (waiver.unmet) } " " span.soft { "(for " (waiver.name()) ", on " (scope) ")" } }
                (said(&waiver.reason, &waiver.added))
            }
        }
    }
}

fn flag(flag: &Flag) -> Markup {
    html! {
        .row.labelled {
            div {
                @if flag.accepted.is_some() { (tag(Tone::Wait, "Accepted flag")) }
                @else { (tag(Tone::Fail, "Open flag")) }
            }
            div {
                p {
                    b { (flag.sign.code.title()) ". " }
                    @if let Some(place) = reading::place(flag) { code { (place) } " " }
                    (flag.sign.detail)
                }
                @if let Some(hunk) = &flag.sign.hunk { pre { (reading::visible(hunk)) } }
                @if let Some(accepted) = &flag.accepted { (said(&accepted.reason, &accepted.added)) }
            }
        }
    }
}

fn risk(risk: &Risk) -> Markup {
    html! {
        .row.labelled {
            div {
                @if risk.closed.is_none() { (tag(Tone::Wait, risk.kind.title())) }
                @else { span.tag { "Closed " (risk.kind) } }
            }
            div {
                (said(&risk.text, &risk.added))
                @if let Some(closed) = &risk.closed { (said(&format!("Closed: {}", closed.reason), &closed.added)) }
            }
        }
    }
}
