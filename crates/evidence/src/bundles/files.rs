//! What a record's files come to: which meet an `evidence:` line, and which reports are not green.

use proofboard_domain::{
    bundles::Record,
    contract::RequiredEvidence,
    facts::{Attachment, Waiver},
    gates::{Code, Requirement},
};

use super::reading::{self, Tone};

/// An `evidence:` line, with the files that meet it.
pub struct Collection<'a> {
    pub evidence: &'a RequiredEvidence,
    /// Reports that are not green come first.
    pub files: Vec<&'a Attachment>,
    waived: bool,
}

impl Collection<'_> {
    pub fn state(&self) -> (Tone, &'static str) {
        match self.files.first() {
            Some(file) if file.is_red_report() => (Tone::Fail, "not green"),
            Some(_) => (Tone::Pass, "found"),
            None if self.waived => (Tone::Wait, "waived"),
            None => (Tone::Wait, "missing"),
        }
    }
}

pub fn collections(record: &Record) -> Vec<Collection<'_>> {
    let collections = record.contract.evidence.iter().map(|evidence| {
        let matching = record.attachments.iter().filter(|file| file.meets(&evidence.glob, &record.delivery));
        let mut files: Vec<_> = matching.filter(|file| !is_replaced(record, file)).collect();
        files.sort_by_key(|file| !file.is_red_report());
        let waived = reading::waivers_in_force(record).any(|waiver| waives(waiver, evidence));
        Collection { evidence, files, waived }
    });
    collections.collect()
}

/// Those of the delivered revision, required or not. One that was replaced stays, or a second run could hide a failure.
pub fn red_reports(record: &Record) -> impl Iterator<Item = &Attachment> {
    record.attachments.iter().filter(|file| file.is_red_report() && !file.on_base && !file.is_stale(&record.delivery))
}

pub fn red_reports_for(record: &Record, criterion: u32) -> impl Iterator<Item = &Attachment> {
    red_reports(record).filter(move |file| file.criterion == Some(criterion))
}

/// `1 passed, 2 failed, 0 skipped, for gate Reports. The plan is 1..5, but 3 ran.`
pub fn fault(record: &Record, report: &Attachment) -> String {
    let counts = counts(report).unwrap_or_else(|| "not counted".to_owned());
    let criterion = report.criterion.map(|number| format!(", for criterion {number}"));
    let purpose = criterion.or_else(|| Some(format!(", for gate {}", report.gate.as_ref()?))).unwrap_or_default();
    let replaced = is_replaced(record, report).then(|| "A later run replaced it.".to_owned());
    let sentences = [format!("{counts}{purpose}.")].into_iter().chain(replaced);
    sentences.chain(report.inspection.problems.first().cloned()).collect::<Vec<_>>().join(" ")
}

pub fn counts(file: &Attachment) -> Option<String> {
    Some(file.inspection.tally?.counts(file.inspection.kind))
}

/// A record has every collection of a file, and a gate reads only the last.
pub fn is_replaced(record: &Record, file: &Attachment) -> bool {
    let is_same = |it: &Attachment| (&it.name, &it.glob, it.on_base) == (&file.name, &file.glob, file.on_base);
    file.glob.is_some() && record.attachments.iter().any(|other| other.id > file.id && is_same(other))
}

fn waives(waiver: &Waiver, evidence: &RequiredEvidence) -> bool {
    match evidence.gate.as_deref() {
        None => waiver.is_for(Code::EvidenceFiles, None),
        gate => waiver.is_for(Code::NamedGate, gate) && waiver.covers.contains(&Requirement::FILES),
    }
}
