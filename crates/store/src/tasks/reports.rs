//! Reads an attached report for a reviewer, compared with an earlier one if they ask.

use std::collections::BTreeMap;

use proofboard_api::attachments::{Cases, CasesQuery, NewAttachment, ShiftCount};
use proofboard_domain::{
    facts::Attachment,
    flags::Sign,
    ids::{AttachmentId, TaskId},
    reports::Case,
};
use proofboard_evidence::{
    reports::{self, Report},
    shortcuts,
};

use super::attachments;
use crate::{
    Error, Result, Store,
    error::{blocking, heavy},
};

const PAGE_CASES: usize = 100;

impl Store {
    pub async fn cases(&self, id: &TaskId, file: AttachmentId, query: CasesQuery) -> Result<Cases> {
        heavy(async {
            let mut report = self.report(id, file).await?;
            let earlier = match query.before {
                Some(before) => Some(self.report(id, before).await?),
                None => None,
            };
            blocking(move || {
                earlier.inspect(|earlier| report.compare_with(earlier));
                page(report.cases, &query)
            })
            .await
        })
        .await
    }

    /// The tests that a new report lacks, beside the last of its name on the base or on an earlier run.
    pub(super) async fn vanished_tests(&self, id: &TaskId, new: &NewAttachment) -> Result<Option<Sign>> {
        let files = attachments::all(&mut *self.reader().await?, id).await?;
        let last = |on_base| files.iter().rfind(|it| it.name == new.name && it.on_base == on_base && !it.erased);
        let is_counted = |file: &&Attachment| file.inspection.tally.is_some() && file.digest != new.digest;
        for earlier in [last(true), last(false)].into_iter().flatten().filter(is_counted) {
            let sign = heavy(async {
                let (before, name) = (self.report(id, earlier.id).await?, new.name.clone());
                let bytes = self.read_blob("report", &new.digest, reports::MAX_BYTES).await?;
                blocking(move || shortcuts::vanished(&name, &before, &reports::read(&bytes).ok()?)).await
            });
            if let Some(sign) = sign.await? {
                return Ok(Some(sign));
            }
        }
        Ok(None)
    }

    async fn report(&self, id: &TaskId, file: AttachmentId) -> Result<Report> {
        let file = self.attachment(id, file).await?;
        self.require_kept(id, &file.digest).await?;
        let bytes = self.read_blob("report", &file.digest, reports::MAX_BYTES).await?;
        blocking(move || reports::read(&bytes))
            .await?
            .map_err(|cause| Error::invalid(format!("{}: {cause}", file.name)))
    }
}

fn page(cases: Vec<Case>, query: &CasesQuery) -> Cases {
    let mut shifts = BTreeMap::new();
    cases.iter().filter_map(|case| case.shift).for_each(|shift| *shifts.entry(shift).or_default() += 1);
    let wanted = query.text.as_deref().unwrap_or_default().trim().to_lowercase();
    let is_wanted =
        |case: &Case| [&case.suite, &case.name, &case.message].iter().any(|it| it.to_lowercase().contains(&wanted));

    let start = query.after.unwrap_or(0).max(0);
    let mut rest = cases.into_iter().filter(is_wanted).skip(start as usize);
    Cases {
        items: rest.by_ref().take(PAGE_CASES).collect(),
        next: rest.next().map(|_| start + PAGE_CASES as i64),
        shifts: shifts.into_iter().map(|(shift, count)| ShiftCount { shift, count }).collect(),
    }
}
