//! Follows each reference of a finding to a check, a file or a line of the revision.

use std::{collections::HashMap, ops::RangeInclusive};

use proofboard_api::{
    ProblemCode,
    findings::{NewFinding, Readings},
};
use proofboard_domain::{
    diffs::{Change, FileDiff, Side},
    facts::{Attachment, Check, Facts},
    findings::{Finding, Pointer, Reference, Trace},
    ids::{AccountName, Revision, TaskId},
    words,
};
use proofboard_evidence::diffs::{self, Whitespace};

use crate::{
    Error, Result, Store,
    tasks::{self, attachments, checks, diffs::Source, facts},
};

const QUOTED_CHARACTERS: usize = 300;

struct Tracer<'a> {
    store: &'a Store,
    facts: Facts,
    attachments: Vec<Attachment>,
    files: Vec<FileDiff>,
    readings: Option<Readings>,
}

impl Store {
    /// Before the write begins, so that no other write waits on it.
    pub(super) async fn trace(
        &self,
        id: &TaskId,
        new: Vec<NewFinding>,
        readings: Option<Readings>,
        sender: &AccountName,
    ) -> Result<Vec<Finding>> {
        let (tracer, mut traced) = (Tracer::new(self, id, readings).await?, HashMap::new());
        let mut findings = Vec::new();
        for NewFinding { worker, key, claim, stance, evidence: texts } in new {
            let mut evidence = Vec::new();
            for text in texts.into_iter().filter(|text| !text.trim().is_empty()) {
                if !traced.contains_key(&text) {
                    traced.insert(text.clone(), tracer.follow(&text).await?);
                }
                evidence.push(Reference { trace: traced[&text].clone(), text });
            }
            let worker = worker.as_deref().unwrap_or(sender.as_str()).trim().to_owned();
            findings.push(Finding { worker, key, claim: claim.trim().to_owned(), stance, evidence, sent: None });
        }
        Ok(findings)
    }
}

impl<'a> Tracer<'a> {
    async fn new(store: &'a Store, id: &TaskId, readings: Option<Readings>) -> Result<Self> {
        let (facts, attachments) = {
            let db = &mut *store.database.snapshot().await?;
            let task = tasks::find(db, id).await?;
            (facts::load(db, &task).await?, attachments::latest(db, id).await?)
        };
        let mut files = Vec::new();
        if let Some(delivery) = &facts.delivery {
            let (head, source) = (&delivery.position.head, Source { diff: delivery.diff.clone(), since: None });
            if let Some(read) = readings.as_ref().map(|it| &it.revision).filter(|read| *read != head) {
                let (read, head) = (read.short(), head.short());
                return Err(Error::conflict(format!("The files were read in {read}, and {id} has delivered {head}.")));
            }
            match store.require_kept(id, &source.diff).await {
                Err(Error::Problem(problem)) if problem.code == ProblemCode::Erased => {}
                kept => {
                    kept?;
                    files.extend(
                        store.listing(&source, Whitespace::Shown).await?.outline.files.into_iter().map(|it| it.file),
                    );
                }
            }
        }
        Ok(Self { store, facts, attachments, files, readings })
    }

    async fn follow(&self, text: &str) -> Result<Trace> {
        Ok(match Pointer::read(text) {
            Pointer::Check(number) => {
                match checks::find(&mut *self.store.reader().await?, &self.facts.id, number).await {
                    Err(Error::Problem(problem)) if problem.code == ProblemCode::NotFound => {
                        nowhere("there is no such check")
                    }
                    check => self.check(&check?),
                }
            }
            Pointer::Criterion(number) => {
                let criterion = self.facts.contract().runnable().find(|criterion| criterion.number == number);
                let check = criterion.and_then(|criterion| self.facts.deciding_check(criterion));
                check.map_or_else(|| nowhere("no check of that criterion counts"), |check| self.check(check))
            }
            Pointer::File { lines: Some(lines), .. } if lines.is_empty() || *lines.start() == 0 => {
                nowhere("there are no such lines")
            }
            Pointer::File { path, lines } => match self.source(text, path, lines.clone()).await? {
                Some(trace) => trace,
                None => self.attachment(path, lines.is_some()),
            },
        })
    }

    fn check(&self, check: &Check) -> Trace {
        if check.is_draft() {
            nowhere("that check ran on uncommitted changes")
        } else if self.head() != Some(&check.head) {
            nowhere(format!("that check ran on {}, which is not the delivered revision", check.head.short()))
        } else {
            Trace::Check { check: check.id, verdict: check.judgement.verdict, revision: check.head.clone() }
        }
    }

    /// What the diff shows goes before what the sender says.
    async fn source(&self, text: &str, path: &str, lines: Option<RangeInclusive<u32>>) -> Result<Option<Trace>> {
        let quoted = |line: &str| words::shorten(line.trim(), QUOTED_CHARACTERS);
        if let Some((file, head)) = self.files.iter().rfind(|file| file.path == path).zip(self.head()) {
            let in_diff = |quote| Ok(Some(Trace::Source { revision: head.clone(), quote, in_diff: true }));
            let Some((first, last)) = lines.map(RangeInclusive::into_inner) else { return in_diff(None) };
            let side = if file.change == Change::Deleted { Side::Old } else { Side::New };
            let read = move |part: &[u8]| {
                let is_whole = diffs::line_at(part, side, last)?.is_some();
                Ok(diffs::line_at(part, side, first)?.filter(|_| is_whole))
            };
            match self.store.read_file(&self.facts.id, Some(head.clone()), path, read).await? {
                Some(line) => return in_diff(Some(quoted(&line))),
                None if matches!(file.change, Change::Added | Change::Deleted) => {
                    return Ok(Some(nowhere(format!("{path} has no line {last}"))));
                }
                None => {}
            }
        }
        Ok(self.readings.as_ref().and_then(|Readings { revision, found }| {
            let quote = found.iter().find(|reading| reading.reference == text)?.quote.as_deref().map(quoted);
            Some(Trace::Source { revision: revision.clone(), quote, in_diff: false })
        }))
    }

    fn attachment(&self, name: &str, has_lines: bool) -> Trace {
        let is_stale = |file: &Attachment| self.facts.delivery.as_ref().is_some_and(|delivery| file.is_stale(delivery));
        let named = self.attachments.iter().filter(|file| file.name == name && !file.erased);
        match named.max_by_key(|file| (!is_stale(file), file.id)) {
            Some(file) if is_stale(file) => nowhere("that file was attached for another revision"),
            Some(_) if has_lines => nowhere("lines are traced only in the revision. Name the attached file alone"),
            Some(file) => Trace::Attachment { attachment: file.id },
            None if self.readings.is_none() => {
                nowhere("it is not attached or in the diff, and was not sent from a checkout that has the revision")
            }
            None if has_lines => nowhere("the revision has no such file or line"),
            None => nowhere("it is no check, attached file or file of the revision"),
        }
    }

    fn head(&self) -> Option<&Revision> {
        self.facts.delivery.as_ref().map(|delivery| &delivery.position.head)
    }
}

fn nowhere(why: impl Into<String>) -> Trace {
    Trace::Nowhere { why: why.into() }
}
