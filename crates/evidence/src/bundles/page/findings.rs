//! The other tasks that this one rests on, and what workers found in it.

use maud::{Markup, html};
use proofboard_domain::{bundles::Record, findings::WorkerState};

use super::parts::{panel, said, tag};
use crate::bundles::reading::Tone;

pub fn links(record: &Record) -> Markup {
    let body = html! {
        @for need in &record.needs {
            .row {
                p {
                    b { (need.id) } ", a " (need.kind) ", is " (need.progress)
                    @if let Some(position) = &need.position { " at " code { (position.head.short()) } }
                    @if let Some(bundle) = need.bundle { ". Its proof is its own bundle " (bundle) }
                    "."
                }
            }
        }
    };
    html! { @if !record.needs.is_empty() { (panel("Parts and dependencies", "", body)) } }
}

pub fn claims(record: &Record) -> Markup {
    let findings = &record.findings;
    let body = html! {
        @for claim in &findings.claims {
            .row {
                p { (tag(Tone::Wait, claim.verdict().1)) b.text { (claim.claim) } }
                @for finding in &claim.findings {
                    p.soft {
                        (finding.worker) " " (finding.stance) " it" (finding.caveat())
                        @for reference in &finding.evidence { "; " code { (reference.text) } " (" (reference.told()) ")" }
                    }
                }
                @if let Some(settlement) = &claim.settlement { (said(&settlement.reason, &settlement.added)) }
            }
        }
        @for worker in findings.workers.iter().filter(|worker| worker.state != WorkerState::Reported) {
            .row { p { (tag(Tone::Fail, "Missing")) span.text { (worker) } } }
        }
    };
    let note = format!("{}; quorum {}", findings.tally(), findings.quorum);
    html! { @if !findings.workers.is_empty() { (panel("Findings", note, body)) } }
}
