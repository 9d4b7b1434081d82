//! Attaches the evidence that a run collected: the base's first, so that each file has its "before" when it arrives.

use std::fs::File;

use proofboard_api::{
    ProblemCode,
    attachments::{Attach, NewAttachment},
    tasks::ShowTask,
};
use proofboard_domain::{ids::TaskId, stage::Stage};

use super::{
    Progress,
    bench::{Bench, Site, Sites},
    evidence::{self, Found},
};
use crate::{
    Client, Error,
    masking::{self, Secrets},
    running::interrupts,
};

pub struct Collector<'a> {
    pub client: &'a Client,
    pub task: &'a TaskId,
    pub bench: &'a Bench<'a>,
    pub progress: &'a mut dyn Progress,
}

/// A file that was found, wherever its bytes are.
struct Piece<'a> {
    glob: &'a str,
    name: &'a str,
    on_base: bool,
    made_by_run: bool,
}

#[derive(PartialEq)]
enum Sent {
    Attached,
    Skipped,
}

impl Collector<'_> {
    /// Gives the names of the head's files that were attached.
    pub fn attach(mut self, sites: &Sites) -> Result<Vec<String>, Error> {
        let (secrets, mut attached) = (sites.here.workplace.secrets(), Vec::new());
        match &sites.base {
            Some((site, _)) => self.made_on_base(site)?,
            None => self.tracked_at_base(&secrets)?,
        }
        for found in sites.here.evidence.find(self.progress) {
            if self.send_found(&found, false, &secrets)? == Sent::Attached {
                attached.push(found.name);
            }
        }
        Ok(attached)
    }

    fn made_on_base(&mut self, site: &Site) -> Result<(), Error> {
        let secrets = site.workplace.secrets();
        for found in site.evidence.find_quietly() {
            self.send_found(&found, true, &secrets)?;
        }
        Ok(())
    }

    fn tracked_at_base(&mut self, secrets: &Secrets) -> Result<(), Error> {
        let Bench { checkout, contract, base, .. } = self.bench;
        if contract.evidence.is_empty() {
            return Ok(());
        }
        let paths = checkout.files_at(base).unwrap_or_else(|error| {
            self.progress.note(&format!("The base's evidence was not collected: {error}"));
            Vec::new()
        });
        for (glob, name) in evidence::among(&paths, contract) {
            let piece = Piece { glob, name, on_base: true, made_by_run: false };
            self.send(&piece, checkout.file_at(base, name), secrets)?;
        }
        Ok(())
    }

    fn send_found(&mut self, found: &Found, on_base: bool, secrets: &Secrets) -> Result<Sent, Error> {
        let piece = Piece { glob: found.glob, name: &found.name, on_base, made_by_run: found.made_by_run };
        self.send(&piece, crate::files::open_to_attach(&found.path), secrets)
    }

    /// A fault of the file is a note. So is any failure with one of the base's, which is only to compare with.
    fn send(&mut self, piece: &Piece, file: Result<File, Error>, secrets: &Secrets) -> Result<Sent, Error> {
        use ProblemCode::{Invalid, Refused, TooLarge};
        interrupts::check()?;
        let label = format!("{}{}", if piece.on_base { "the base's " } else { "" }, piece.name);
        let Err(error) = file.and_then(|file| self.upload(piece, &label, &file, secrets)) else {
            return Ok(Sent::Attached);
        };
        match &error {
            _ if is_refused_as_done(&error, self.client, self.task) => {
                let id = self.task;
                self.progress.note(&format!("Left out {label}: {id} is already Done, and its bundle is sealed."));
                Ok(Sent::Skipped)
            }
            Error::Refused(problem) if !piece.on_base && !matches!(problem.code, Invalid | Refused | TooLarge) => {
                Err(error)
            }
            _ => {
                self.progress.note(&format!("Left out {label}: {error}"));
                Ok(Sent::Skipped)
            }
        }
    }

    fn upload(&mut self, piece: &Piece, label: &str, file: &File, secrets: &Secrets) -> Result<(), Error> {
        let uploaded = masking::upload(self.client, self.task, label, file, secrets)?;
        if let Some(note) = &uploaded.note {
            self.progress.note(note);
        }
        let attachment = NewAttachment {
            revision: Some(if piece.on_base { self.bench.base } else { self.bench.head }.clone()),
            on_base: piece.on_base,
            glob: Some(piece.glob.to_owned()),
            made_by_run: piece.made_by_run,
            ..NewAttachment::new(piece.name, uploaded.digest)
        };
        self.client.patient().post::<Attach>(self.task, &attachment).map(drop)
    }
}

pub fn is_refused_as_done(error: &Error, client: &Client, task: &TaskId) -> bool {
    error.as_no().is_some() && client.call::<ShowTask>(task, &()).is_ok_and(|task| task.stage == Stage::Done)
}
