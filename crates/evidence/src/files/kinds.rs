//! Tells the kinds of file apart by how they start.

use proofboard_domain::files::FileKind;
use serde::de::IgnoredAny;

use crate::{agent_logs, reports, xml};

/// How many lines of free text a patch may begin with. After more, a diff is only a part of some log.
const MAX_PREAMBLE_LINES: usize = 10;

/// Its media type.
pub fn video(start: &[u8]) -> Option<&'static str> {
    let is_mp4 = infer::video::is_mp4(start) || infer::video::is_m4v(start);
    is_mp4.then_some("video/mp4").or(infer::video::is_webm(start).then_some("video/webm"))
}

/// The kind of a file that is no image or video, from its start as bytes and as text.
pub fn of(name: &str, start: &[u8], text: &str) -> FileKind {
    let is_markdown = pattern!(r"(?i)\.(md|markdown|mdown|mkd)\z").is_match(name);
    if is_binary(start, text) || is_page(text) || !is_markdown && is_fragment(text) {
        FileKind::Other
    } else if let Some(kind) = reports::recognise(text).filter(|&kind| kind != FileKind::Tap || !is_diff(text)) {
        kind
    } else if !is_markdown && agent_logs::recognise(text) {
        FileKind::AgentLog
    } else if is_diff(text) {
        FileKind::Diff
    } else if is_json(text) {
        FileKind::Json
    } else if is_markdown {
        FileKind::Markdown
    } else {
        FileKind::Log
    }
}

/// A log may hold some NULs, or be in an old encoding throughout, but not both at a binary's rate.
fn is_binary(start: &[u8], text: &str) -> bool {
    let is_odd = |c: char| c.is_ascii_control() && !matches!(c, '\x07'..='\r' | '\x1b');
    let (all, odd) = (text.chars().count(), text.matches(is_odd).count());
    let invalid = text.matches(char::REPLACEMENT_CHARACTER).count();
    // Some signatures are two letters, such as `BM`, with which a text may start as well.
    let has_signature = infer::get(start).is_some_and(|known| known.matcher_type() != infer::MatcherType::Text);
    text.starts_with("%PDF-") || has_signature && odd > 0 || odd * 20 > all && (odd + invalid) * 3 > all
}

/// A whole HTML or SVG document.
fn is_page(text: &str) -> bool {
    has_html_doctype(text) || xml::root(text).is_some_and(|root| matches!(root.name.as_str(), "html" | "svg"))
}

fn has_html_doctype(text: &str) -> bool {
    pattern!(r"(?is)\A(\s|<!--.*?-->|<\?.*?\?>)*<!doctype\s+html").is_match(text)
}

/// A piece of HTML, with which Markdown may start as well.
fn is_fragment(text: &str) -> bool {
    let tags = pattern!(
        r"^(a|b|body|br|div|embed|form|h[1-6]|head|iframe|img|link|meta|object|p|script|span|style|table|title|ul)$"
    );
    xml::root(text).is_some_and(|root| tags.is_match(&root.name))
}

/// HTML is not, and its tags need not be closed.
pub fn is_xml(text: &str) -> bool {
    let is_html = has_html_doctype(text) || xml::root(text).is_some_and(|root| root.name == "html");
    text.trim_start().starts_with('<') && !is_html
}

fn is_diff(text: &str) -> bool {
    let header = pattern!(r"^diff --(git|cc|combined) |^--- .*\n\+\+\+ .*\n@@ -\d");
    let Some(preamble) = header.find(text).map(|header| &text[..header.start()]) else { return false };
    let opens_a_patch =
        pattern!(r"\A\s*((commit |From )?[0-9a-f]{7,64}\b|(From|Subject|Index|Description): |Only in )");
    opens_a_patch.is_match(preamble) || preamble.lines().count() <= MAX_PREAMBLE_LINES && !preamble.contains("```")
}

/// The start of a longer document is enough.
fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && json(text).err().is_none_or(|error| error.is_eof())
}

pub fn json(text: &str) -> serde_json::Result<IgnoredAny> {
    serde_json::from_str(text)
}
