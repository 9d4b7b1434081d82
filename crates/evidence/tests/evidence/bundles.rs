//! A bundle as it is written: its members, its statement and its page.

mod checks;
mod files;
mod sample;
mod summaries;

use std::io::{self, Cursor, Read, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use proofboard_domain::{bundles::Record, ids::AttachmentId};
use proofboard_evidence::bundles;
use serde_json::{Value, json};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use self::sample::{HEAD, Sample, digest, signer};

const ENVELOPE: &str = "attestation.dsse.json";

/// A bundle, unpacked.
#[derive(Clone)]
struct Members(Vec<(String, Vec<u8>)>);

impl Members {
    fn of(sample: &Sample) -> Self {
        Self::unpack(sample.zip())
    }

    fn unpack(zip: Vec<u8>) -> Self {
        let mut zip = ZipArchive::new(Cursor::new(zip)).unwrap();
        let members = (0..zip.len()).map(|index| {
            let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            member.read_to_end(&mut bytes).unwrap();
            (member.name().unwrap().into_owned(), bytes)
        });
        Self(members.collect())
    }

    fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn bytes(&mut self, wanted: &str) -> &mut Vec<u8> {
        &mut self.0.iter_mut().find(|(name, _)| name == wanted).unwrap().1
    }

    fn text(&mut self, name: &str) -> String {
        String::from_utf8(self.bytes(name).clone()).unwrap()
    }

    fn envelope(&mut self) -> Value {
        serde_json::from_slice(self.bytes(ENVELOPE)).unwrap()
    }

    fn statement(&mut self) -> Value {
        serde_json::from_slice(&STANDARD.decode(self.envelope()["payload"].as_str().unwrap()).unwrap()).unwrap()
    }

    /// With no compression, and an entry for each name that ends in a slash.
    fn zip(&self) -> Vec<u8> {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.0 {
            zip.start_file(name, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

fn page(sample: &Sample) -> String {
    Members::of(sample).text("index.html")
}

fn summary(sample: &Sample) -> String {
    Members::of(sample).text("summary.md")
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).expect(start).1.split_once(end).expect(end).0
}

/// The record with `text` wherever a user can write.
fn saying(record: &Record, text: &str) -> Record {
    fn fill(value: &mut Value, text: &str) {
        const FIELDS: &str = "title target text reason comment quote path command expectation shown unmet detail glob";
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| fill(item, text)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| match field {
                Value::String(own) if FIELDS.split(' ').any(|name| name == key) => *own = text.to_owned(),
                _ => fill(field, text),
            }),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(record).unwrap();
    fill(&mut value, text);
    let mut record: Record = serde_json::from_value(value).unwrap();
    record.attachments.iter_mut().for_each(|file| file.name = text.to_owned());
    record.attachments[1].revision = Some(record.delivery.position.head.clone());
    record.attachments[1].inspection.problems = vec![text.to_owned()];
    record.named_gates[0].name = text.to_owned();
    record.contract.criteria[3].gate = Some(text.to_owned());
    record
}

#[test]
fn the_statement_covers_every_other_member_and_names_what_was_sealed() {
    let sample = Sample::new();
    let mut members = Members::of(&sample);

    let statement = members.statement();

    let others = members.0.iter().filter(|(name, _)| name != ENVELOPE);
    let subjects: Vec<_> =
        others.map(|(name, bytes)| json!({ "name": name, "digest": { "sha256": digest(bytes) } })).collect();
    assert_eq!(statement["subject"], json!(subjects));
    assert_eq!(statement["_type"], "https://in-toto.io/Statement/v1");
    assert_eq!(statement["predicateType"], "urn:proofboard:bundle:v1");
    let predicate = &statement["predicate"];
    assert_eq!([&predicate["task"], &predicate["head"]], ["SHOP-38", HEAD]);
    assert_eq!([&predicate["spec_version"], &predicate["journal_entry"], &predicate["waivers"][0]["id"]], [2, 412, 1]);
    assert_eq!(serde_json::from_slice::<Record>(members.bytes("record.json")).unwrap(), sample.record);
    assert_eq!(members.text("logs/check-1.txt"), "output of check 1\n");
}

#[test]
fn the_bytes_are_the_same_however_the_blobs_arrive() {
    let mut sample = Sample::new();
    let log: String = (0..50_000).map(|line| format!("test {} passed\n", line * 7919 % 1000)).collect();
    sample.record.checks[0].run.log = digest(&log);
    sample.blobs.push(log.into());

    let mut again = Vec::new();
    let in_two_parts = |digest: &_| sample.open(digest).map(|bytes| bytes[..5].chain(&bytes[5..]));
    bundles::write(&sample.record, &signer(), in_two_parts, &mut again).unwrap();

    assert!(again == sample.zip());
}

#[test]
fn a_damaged_blob_fails_the_write_and_leaves_no_whole_zip() {
    let mut out = Vec::new();

    let error = bundles::write(&Sample::new().record, &signer(), |_| Ok(&b"rot"[..]), &mut out).unwrap_err();

    assert!(error.kind() == io::ErrorKind::InvalidData && error.to_string().contains("changes.diff"), "{error}");
    assert!(ZipArchive::new(Cursor::new(out)).is_err());
}

#[test]
fn an_erased_blob_is_left_out_and_the_page_says_who_erased_it() {
    let mut sample = Sample::new();
    for blob in [sample.record.checks[0].run.log.clone(), sample.record.delivery.diff.clone()] {
        let mut erasure = sample.record.erasures[0].clone();
        erasure.blob = Some(blob);
        sample.record.erasures.push(erasure);
    }

    let mut members = Members::of(&sample);

    let page = members.text("index.html");
    for gone in ["logs/check-1.txt", "changes.diff", "files/4-"] {
        assert!(!members.names().concat().contains(gone) && !page.contains(gone), "{gone}");
    }
    assert!(page.contains("Erased by admin, 2026-03-02 09:45 UTC") && page.contains("It held a token."));
}

#[test]
fn a_file_gets_a_safe_name_of_its_own_that_no_browser_runs() {
    let mut sample = Sample::new();
    let [picture, _, page, _] = sample.record.attachments.clone().try_into().unwrap();
    let long = format!("{}.svg", "x".repeat(500));
    let named =
        [(&page, "../../a.html"), (&page, "C:\\영수증?.SVG"), (&page, ""), (&page, &long), (&picture, "a.html")];
    sample.record.attachments.clear();
    for (id, (file, name)) in (1..).zip(named) {
        let mut file = file.clone();
        (file.id, file.name) = (AttachmentId(id), name.to_owned());
        sample.record.attachments.push(file);
    }

    let members = Members::of(&sample);

    let names: Vec<_> = members.names().into_iter().filter_map(|name| name.strip_prefix("files/")).collect();
    let cut = format!("4-{}.svg.txt", "x".repeat(76));
    assert_eq!(names, ["1-____a.html.txt", "2-C_.SVG.txt", "3-.txt", &cut, "5-a.html.png"]);
}

#[test]
fn the_page_gives_the_verdict_first_and_links_to_every_member() {
    let mut members = Members::of(&Sample::new());

    let page = members.text("index.html");

    let places = ["Done, with 1 waiver, 1 accepted flag and 1 open risk", "3-D Secure", "3 failures →", "card.charge"];
    assert!(places.map(|words| page.find(words).expect(words)).is_sorted());
    let links = regex::Regex::new(r##"(?:href|src)="([^#"]+)""##).unwrap();
    let linked: std::collections::BTreeSet<_> = links.captures_iter(&page).map(|it| it.extract::<1>().1[0]).collect();
    assert_eq!(linked, members.names().into_iter().filter(|name| *name != "index.html").collect());
}

#[test]
fn users_text_stays_text_on_the_page() {
    let sample = Sample::new();
    let record = saying(&sample.record, "\"><script>alert(1)</script>\u{202e}");

    let page = Members::of(&Sample { record, ..sample }).text("index.html");

    assert!(page.contains(r"&quot;&gt;&lt;script&gt;alert(1)&lt;/script&gt;\u{202e}"));
    assert!(!page.contains("<script") && !page.contains('\u{202e}') && page.contains("default-src 'none'"));
}

#[test]
fn a_file_with_no_lines_is_headed_by_its_name_and_what_happened_to_it() {
    let mut sample = Sample::new();
    let diff = "diff --git a/Cargo.toml b/Cargo.toml\nold mode 100644\nnew mode 100755\n\
        diff --git \"a/caf\\303\\251 b\" \"b/caf\\303\\251 b\"\nnew file mode 100644\nindex 0000000..e69de29\n\
        diff --git a/gone b/gone\ndeleted file mode 100644\nindex e69de29..0000000\n\
        diff --git a/old b/new\nsimilarity index 100%\nrename from old\nrename to new\n\
        diff --git a/a.png b/a.png\nindex 1a2b3c4..5d6e7f8 100644\nBinary files a/a.png and b/a.png differ\n";
    sample.record.delivery.diff = digest(diff);
    sample.blobs.push(diff.into());

    let page = page(&sample);

    let headings = [
        ("Cargo.toml", "mode 100644 → 100755"),
        ("café b", "added, empty"),
        ("gone", "deleted, empty"),
        ("new", "renamed from old"),
        ("a.png", "binary"),
    ];
    for (name, note) in headings {
        assert!(page.contains(&format!(r#"<code>{name}</code> <span class="tag">{note}</span></summary>"#)), "{name}");
    }
}

#[test]
fn an_inherited_criterion_is_marked() {
    let mut sample = Sample::new();
    sample.record.contract.criteria[2].inherited = true;

    assert!(page(&sample).contains("limit · inherited from the project"));
    assert!(summary(&sample).contains("→ empty (inherited) |"));
}

#[test]
fn the_summary_names_untracked_code_and_no_other_untracked_file() {
    let mut sample = Sample::new();
    let untracked = ["tests/test_new.py", "junit.xml"].map(str::to_owned);
    sample.record.checks.iter_mut().for_each(|check| check.untracked = untracked.to_vec());

    assert!(summary(&sample).contains("is not delivered: `tests/test_new.py`\n"), "{}", summary(&sample));
}

#[test]
fn a_long_diff_is_cut_on_the_page_and_whole_in_its_file() {
    let mut sample = Sample::new();
    let diff = format!(
        "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -0,0 +1,9001 @@\n{}+the end\n",
        "+한 줄 한 줄 한 줄 한 줄\n".repeat(9000)
    );
    sample.record.delivery.diff = digest(&diff);
    sample.blobs.push(diff.clone().into());

    let mut members = Members::of(&sample);

    let page = members.text("index.html");
    assert!(page.contains("only the first 256 KiB") && !page.contains("+the end"));
    assert!(page.contains("<code>a</code></summary>"));
    assert!(members.text("changes.diff") == diff);
}
