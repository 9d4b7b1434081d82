//! A bundle's index.html: one page with no script, which needs only the files beside it.

mod criteria;
mod diff;
mod exceptions;
mod files;
mod findings;
mod history;
mod operations;
mod parts;
mod review;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use proofboard_domain::{
    bundles::{Record, Seal},
    words,
};

pub use self::diff::MAX_DIFF_BYTES;
use self::parts::panel;
use super::{
    files::red_reports,
    members,
    reading::{self, Tone},
};

/// Browsers differ on whether `'self'` takes in the files beside a page that is opened from a disk.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file:; base-uri 'none'; form-action 'none'";

pub fn render(record: &Record, seal: &Seal, diff_start: &[u8], key_id: &str) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (record.task) " " (record.title) " · Proofboard bundle" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                (header(record, seal))
                main {
                    (verdict(record))
                    (exceptions::all(record))
                    .columns {
                        div {
                            (criteria::panel(record))
                            (files::screenshots(record))
                            (files::list(record))
                            (findings::links(record))
                            (findings::claims(record))
                            (operations::operations(record))
                            (operations::questions(record))
                            (history::checks(record))
                            (review::comments(record))
                        }
                        div {
                            (review::approvals(record))
                            (history::checkpoints(record))
                            (history::erasures(record))
                        }
                    }
                    (diff::panel(record, diff_start))
                    (how_to_check(record, seal, key_id))
                }
            }
        }
    };
    reading::visible(&page.into_string())
}

fn header(record: &Record, seal: &Seal) -> Markup {
    let (delivery, position) = (&record.delivery, &record.delivery.position);
    html! {
        header {
            p.soft { b { "Proofboard" } " · bundle " (seal.number) " · sealed " (reading::time(seal.at)) }
            h1 { span.soft { (record.task) } " " (record.title) }
            p.soft {
                "Revision " code { (position.head.short()) }
                " on " code { (record.target) "@" (position.base.short()) }
                " · spec v" (record.handoff.spec_version) ", handed off by " (record.handoff.added.by.name)
                " · built by " (delivery.added.by.name)
                " · " (words::count(delivery.files as usize, "file"))
                ", +" (delivery.lines_added) " −" (delivery.lines_removed)
            }
            nav {
                a href=(members::SPEC) { "Spec" }
                @if record.plan.is_some() { a href=(members::PLAN) { "Plan" } }
                a href="#diff" { "Diff" }
                a href=(members::SUMMARY) { "Summary" }
                a href=(members::RECORD) { "Record" }
                a href="#check" { "Check this bundle" }
            }
        }
    }
}

fn verdict(record: &Record) -> Markup {
    let tone = match red_reports(record).next() {
        Some(_) => Tone::Fail,
        None if exceptions::any_stands(record) => Tone::Wait,
        None => Tone::Pass,
    };
    html! {
        section.verdict.(parts::class(tone)) {
            h2 { (reading::verdict(record)) }
            p { (reading::grounds(record)) " " (reading::moved_tip(record).unwrap_or_default()) }
            @for report in red_reports(record) { (parts::red_report(record, report)) }
        }
    }
}

fn how_to_check(record: &Record, seal: &Seal, key_id: &str) -> Markup {
    let position = &record.delivery.position;
    let body = html! {
        .row #check {
            p { "This page cannot vouch for itself. Get the server's key from someone you trust, and check the zip:" }
            pre { "proofboard bundle key > server.pem\nproofboard bundle check BUNDLE.zip --key server.pem" }
            p.soft {
                "The check needs no server. Any DSSE library can do it too: "
                a href=(members::ENVELOPE) { (members::ENVELOPE) }
                " holds an in-toto statement with the SHA-256 of every other file, signed with the Ed25519 key in "
                a href=(members::KEY) { (members::KEY) } "."
            }
        }
        dl.row {
            dt { "Revision" } dd { code { (position.head) } }
            dt { "Base" } dd { code { (position.base) } }
            dt { "Journal entry " (seal.journal_entry) } dd { code { (seal.journal_hash) } }
            dt { "Signing key" } dd { code { (key_id) } }
        }
    };
    panel("Check this bundle", "", body)
}
