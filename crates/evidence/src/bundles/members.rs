//! What a bundle's members are called, and how their bytes are hashed.

use std::io::{self, Read, Write};

use proofboard_domain::{
    facts::{Attachment, Check, Run},
    ids::Digest,
};
use sha2::{Digest as _, Sha256};

pub const PAGE: &str = "index.html";
pub const SUMMARY: &str = "summary.md";
pub const RECORD: &str = "record.json";
pub const SPEC: &str = "goal.md";
pub const PLAN: &str = "plan.md";
pub const DIFF: &str = "changes.diff";
pub const EFFECTIVE_DIFF: &str = "combined-with-tip.diff";
pub const KEY: &str = "signer.pem";
pub const ENVELOPE: &str = "attestation.dsse.json";

/// A browser runs HTML, SVG and XML, and may guess at an ending that it does not know. It does neither for these.
const INERT_ENDINGS: [&str; 4] = [".txt", ".json", ".zip", ".gz"];
const MAX_NAME_CHARS: usize = 80;
const CHUNK_BYTES: u64 = 64 << 10;

pub struct Log<'a> {
    pub name: String,
    pub label: &'static str,
    pub digest: &'a Digest,
}

pub fn logs<'a>(check: &'a Check) -> impl Iterator<Item = Log<'a>> {
    let log = |run: &'a Run, suffix, label| Log {
        name: format!("logs/check-{}{suffix}.txt", check.id),
        label,
        digest: &run.log,
    };
    let on_base = check.base_run.as_ref().map(|run| log(run, "-base", "base log"));
    [log(&check.run, "", "log")].into_iter().chain(on_base)
}

/// The id makes it unique. It is ASCII, which every file system and URL keeps as it is.
pub fn file(attachment: &Attachment) -> String {
    let own = pattern!(r"[^A-Za-z0-9_.-]+|\.\.+").replace_all(&attachment.name, "_");
    let own = own[own.len().saturating_sub(MAX_NAME_CHARS)..].trim_matches('.');
    let has = |ending: &&str| own.to_ascii_lowercase().ends_with(ending);
    let endings: &[&str] = match attachment.inspection.media_type.as_deref() {
        Some("image/png") => &[".png"],
        Some("image/jpeg") => &[".jpg", ".jpeg"],
        Some("image/gif") => &[".gif"],
        Some("image/webp") => &[".webp"],
        Some("video/webm") => &[".webm"],
        Some("video/mp4") => &[".mp4"],
        _ => &INERT_ENDINGS,
    };
    format!("files/{}-{own}{}", attachment.id, if endings.iter().any(has) { "" } else { endings[0] })
}

/// Copies in chunks of one size, since what a compressor writes depends on how its input was cut.
pub fn copy_and_hash(mut from: impl Read, mut to: impl Write) -> io::Result<Digest> {
    let (mut hash, mut chunk) = (Sha256::new(), Vec::new());
    while from.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)? > 0 {
        hash.update(&chunk);
        to.write_all(&chunk)?;
        chunk.clear();
    }
    Ok(<[u8; 32]>::from(hash.finalize()).into())
}
