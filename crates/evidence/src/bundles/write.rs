//! Streams a sealed record and its blobs into a signed zip.

use std::{
    cell::Cell,
    io::{self, Read, Seek, Write},
};

use proofboard_domain::{
    bundles::{Record, Seal},
    ids::Digest,
};
use zip::{CompressionMethod, System, ZipWriter, write::SimpleFileOptions};

use super::{
    Signer,
    attestation::{DigestSet, Envelope, Subject},
    members, page, summary,
};

/// No clock and no platform, so that the same record gives the same bytes.
const OPTIONS: SimpleFileOptions =
    SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated).system(System::Unix);

/// The same record, key and blobs give the same bytes. After an error, what `out` was given is not a whole zip.
pub fn write<R: Read>(
    record: &Record,
    signer: &Signer,
    open: impl FnMut(&Digest) -> io::Result<R>,
    out: impl Write,
) -> io::Result<()> {
    let unsealed = || io::Error::new(io::ErrorKind::InvalidInput, format!("{} is not Done", record.task));
    let seal = record.seal.as_ref().ok_or_else(unsealed)?;
    let failed = Cell::new(false);
    let zip = ZipWriter::new_stream(UntilFailure { out, failed: &failed }).set_auto_large_file();
    let mut bundle = Bundle { zip, subjects: Vec::new() };
    bundle.fill(record, seal, signer, open).inspect_err(|_| failed.set(true))?;
    bundle.zip.finish()?.flush()
}

struct Bundle<W: Write + Seek> {
    zip: ZipWriter<W>,
    subjects: Vec<Subject>,
}

impl<W: Write + Seek> Bundle<W> {
    fn fill<R: Read>(
        &mut self,
        record: &Record,
        seal: &Seal,
        signer: &Signer,
        mut open: impl FnMut(&Digest) -> io::Result<R>,
    ) -> io::Result<()> {
        let is_kept = |digest: &Digest| record.erasure_of(digest).is_none();
        let mut diff_start = Vec::new();
        if is_kept(&record.delivery.diff) {
            let mut diff = open(&record.delivery.diff)?;
            diff.by_ref().take(page::MAX_DIFF_BYTES as u64 + 1).read_to_end(&mut diff_start)?;
            self.add_blob(members::DIFF, &record.delivery.diff, diff_start.chain(diff))?;
        }
        if let Some(diff) = record.effective_diff().filter(|diff| is_kept(diff)) {
            self.add_blob(members::EFFECTIVE_DIFF, diff, open(diff)?)?;
        }
        self.add(members::PAGE, page::render(record, seal, &diff_start, &signer.key_id()).as_bytes())?;
        self.add(members::SUMMARY, summary::for_bundle(record).as_bytes())?;
        self.add(members::RECORD, serde_json::to_vec_pretty(record)?.as_slice())?;
        self.add(members::SPEC, record.spec.as_bytes())?;
        if let Some(plan) = &record.plan {
            self.add(members::PLAN, plan.as_bytes())?;
        }
        for log in record.checks.iter().flat_map(members::logs).filter(|log| is_kept(log.digest)) {
            self.add_blob(&log.name, log.digest, open(log.digest)?)?;
        }
        for file in record.attachments.iter().filter(|file| !file.erased && is_kept(&file.digest)) {
            self.add_blob(&members::file(file), &file.digest, open(&file.digest)?)?;
        }
        self.add(members::KEY, signer.public_pem().as_bytes())?;
        let envelope = Envelope::sign(record, seal, std::mem::take(&mut self.subjects), signer)?;
        self.add(members::ENVELOPE, serde_json::to_vec_pretty(&envelope)?.as_slice()).map(drop)
    }

    fn add_blob(&mut self, name: &str, digest: &Digest, bytes: impl Read) -> io::Result<()> {
        let found = self.add(name, bytes)?;
        if found == *digest {
            return Ok(());
        }
        let damage = format!("the stored bytes of {name} are damaged: they hash to {found}, not {digest}");
        Err(io::Error::new(io::ErrorKind::InvalidData, damage))
    }

    fn add(&mut self, name: &str, bytes: impl Read) -> io::Result<Digest> {
        self.zip.start_file(name, OPTIONS)?;
        let sha256 = members::copy_and_hash(bytes, &mut self.zip)?;
        self.subjects.push(Subject { name: name.to_owned(), digest: DigestSet { sha256: sha256.clone() } });
        Ok(sha256)
    }
}

/// A `ZipWriter` that is dropped finishes its zip, which would make half a bundle open like a whole one.
struct UntilFailure<'a, W> {
    out: W,
    failed: &'a Cell<bool>,
}

impl<W: Write> Write for UntilFailure<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.failed.get() {
            self.out.write_all(bytes).inspect_err(|_| self.failed.set(true))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.failed.get() { Ok(()) } else { self.out.flush() }
    }
}
