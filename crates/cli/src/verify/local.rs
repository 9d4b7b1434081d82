//! `verify --spec FILE`, which needs no server.

use std::{
    collections::HashMap,
    fs::File,
    io::{Read, Seek},
    path::Path,
};

use proofboard_domain::{
    checks::Judgement,
    contract::{Contract, Criterion},
    flags::Sign,
    ids::Revision,
};
use proofboard_evidence::{
    reports::{self, Report},
    shortcuts,
};

use super::{
    Options, Progress, Verification,
    bench::{Judge, Runs, Sites},
    evidence::{self, Found},
};
use crate::{Error, flags, git::Repository, lint, running::interrupts};

pub(super) fn verify(
    spec: &Path,
    policy: Option<&Path>,
    options: &Options,
    progress: &mut dyn Progress,
) -> Result<Verification, Error> {
    let contract = &lint::contract_of(spec, policy)?;
    let checkout = &Repository::around(Path::new("."))?;
    checkout.head()?;
    let chosen = options.base.as_deref().map(|name| checkout.named_target(name)).transpose()?;
    let target = match &chosen {
        Some(chosen) => checkout.default_target()?.unwrap_or_else(|| chosen.clone()),
        None => checkout.require_default_target()?,
    };
    let position = checkout.position(&target, chosen.as_ref())?;
    let (head, base) = (&position.head, &position.base);
    if head == base {
        progress.note(&format!(
            "HEAD has no commit that {} lacks, so it is its own base, and no limit can see work that is committed. \
             To compare with an earlier commit, add --base REV.",
            chosen.as_ref().unwrap_or(&target).name
        ));
    }
    let has_commands = contract.runnable().next().is_some();
    if !has_commands {
        progress.note(&format!(
            "{0} has no criterion that can be run, so nothing is proven. Run `proofboard lint {0}`.",
            spec.display()
        ));
    }

    interrupts::catch()?;
    let changes = options.changes(checkout)?;
    // Read before anything runs, since a command may leave files behind.
    let diff = if changes.is_draft() { checkout.wide_diff_of_files(base)? } else { checkout.wide_diff(base, head)? };
    let found = flags::find(&diff, contract, within(checkout, spec).as_deref())?;
    let mut here = Here { checkout, contract, base, vanished: Vec::new() };
    let verification =
        options.on_bench(checkout, contract, &position, changes, None, |bench| bench.run(progress, &mut here))?;
    let base_chosen = Sign::base_chosen(base, &position.merge_base, &target.name);
    Ok(Verification {
        passed: verification.passed && has_commands,
        flags: base_chosen.into_iter().chain(found.into_iter().map(|found| found.sign)).chain(here.vanished).collect(),
        ..verification
    })
}

/// The spec's path from the repository's root, if it lies there.
pub fn within(checkout: &Repository, spec: &Path) -> Option<String> {
    let (root, spec) = (checkout.root().canonicalize().ok()?, spec.canonicalize().ok()?);
    Some(spec.strip_prefix(root).ok()?.to_string_lossy().into_owned())
}

struct Here<'a> {
    checkout: &'a Repository,
    contract: &'a Contract,
    base: &'a Revision,
    /// The flags of reports that lost tests.
    vanished: Vec<Sign>,
}

impl Here<'_> {
    /// The reports that a run on the base left or, if there was none, those that git tracks there.
    fn reports_of_the_base(&self, sites: &Sites) -> Result<HashMap<String, Report>, Error> {
        if let Some((site, _)) = &sites.base {
            let read = |file: Found| Some((file.name, report(File::open(file.path).ok()?)?));
            return Ok(site.evidence.find_quietly().into_iter().filter_map(read).collect());
        }
        let tracked = self.checkout.files_at(self.base)?;
        let read =
            |(_, name): (_, &str)| Some((name.to_owned(), report(self.checkout.file_at(self.base, name).ok()?)?));
        Ok(evidence::among(&tracked, self.contract).into_iter().filter_map(read).collect())
    }
}

/// None for any other kind of file.
fn report(mut file: File) -> Option<Report> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.take(reports::MAX_BYTES + 1).read_to_end(&mut bytes)).ok()?;
    reports::read(&bytes).ok()
}

impl Judge for Here<'_> {
    fn collect(&mut self, sites: &Sites, progress: &mut dyn Progress) -> Result<Vec<String>, Error> {
        let files = sites.here.evidence.find(progress);
        let mut earlier = if files.is_empty() { HashMap::new() } else { self.reports_of_the_base(sites)? };
        let vanished = |file: &Found| {
            shortcuts::vanished(&file.name, &earlier.remove(&file.name)?, &report(File::open(&file.path).ok()?)?)
        };
        self.vanished = files.iter().filter_map(vanished).collect();
        Ok(files.into_iter().map(|file| file.name).collect())
    }

    fn judge(&mut self, criterion: &Criterion, runs: &Runs, _: &mut dyn Progress) -> Result<Judgement, Error> {
        Ok(runs.judge(criterion))
    }
}
