//! `proofboard runner`: leases a project's jobs, and does each in a clean checkout of its own.

mod backoff;
mod jobs;
mod landings;
mod lease;
mod once;
mod secrecy;
mod tip;

use std::{
    fs::File,
    path::{Path, PathBuf},
    time::Duration,
};

use proofboard_api::{
    runners::{EndLease, JobWish, LeaseEnd, LeasedJob, MAX_LEASE_SECONDS, TakeJob},
    tasks::ShowTask,
};
use proofboard_domain::{
    ids::{ProjectKey, TaskId},
    jobs::Job,
    stage::Stage,
    words,
};
use serde::Serialize;

pub use self::once::check;
use self::{backoff::Backoff, jobs::Site, landings::Landings, lease::Renewals};
pub(crate) use self::{once::check_confined, secrecy::hide_token};
use crate::{
    Answer, Client, Error, files,
    git::{Mirror, Target},
    running::{self, Confinement, interrupts},
    terminal::{FAINT, STRONG, Text, WARN},
    verify::{BaseResults, Printer},
};

#[derive(Debug, clap::Args)]
pub struct Runner {
    /// The project, such as SHOP
    #[arg(long, value_name = "KEY")]
    project: ProjectKey,
    /// Where to fetch from: any URL or path that git takes
    #[arg(long, value_name = "URL")]
    repo: String,
    /// End when no work is waiting
    #[arg(long)]
    once: bool,
    /// Keep the copy of the repository and the results on bases here [default: a temporary folder]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
    /// The wait between polls
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = running::some_time)]
    poll: Duration,
    /// How soon another runner gets the job if this one is lost, up to 10m. It is renewed while the job runs
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = lease_seconds)]
    lease: u32,
    #[command(flatten)]
    confinement: Confinement,
}

#[derive(Serialize)]
struct Worked {
    jobs: Vec<Done>,
}

#[derive(Serialize)]
struct Done {
    task: TaskId,
    /// `probe`, `reproduce` or `combine`.
    kind: &'static str,
    /// Where the task is now.
    stage: Stage,
    /// Why the job was not finished.
    trouble: Option<String>,
}

struct Shift<'a> {
    options: &'a Runner,
    client: Client,
    mirror: Mirror,
    folder: &'a Path,
    backoff: Backoff,
    landings: Landings,
    /// The settings are then right, so any later failure may pass.
    has_polled: bool,
    json: bool,
}

impl Runner {
    pub(crate) fn run(mut self, json: bool) -> Result<Answer, Error> {
        let client = Client::configured()?;
        hide_token(&client)?;
        self.confinement = self.confinement.for_runner();
        running::try_wrapper(&self.confinement)?;
        let scratch = files::scratch()?;
        let folder = std::path::absolute(self.work.as_deref().unwrap_or(scratch.path()));
        let folder = &folder.map_err(|error| Error::Input(format!("--work names no folder: {error}.")))?;
        let _lock = lock(folder)?;
        let mirror = Mirror::open(folder, &self.repo)?;
        interrupts::catch()?;

        let jobs = Shift {
            options: &self,
            client,
            mirror,
            folder,
            backoff: Backoff::default(),
            landings: Landings::default(),
            has_polled: false,
            json,
        }
        .work();
        // A signal is how one that goes on is meant to end.
        if interrupts::check().is_err() && !self.once {
            return Ok(Answer::yes(&Worked { jobs: Vec::new() }, Text::line("Stopped.")));
        }
        interrupts::check()?;
        let jobs = jobs?;
        let text = Text::line(format_args!("No more work is waiting, after {}.", words::count(jobs.len(), "job")));
        Ok(Answer::yes(&Worked { jobs }, text))
    }
}

impl Shift<'_> {
    fn work(&mut self) -> Result<Vec<Done>, Error> {
        let (mut jobs, mut complaint) = (Vec::new(), None);
        loop {
            let is_first = !self.has_polled;
            let polled = self.poll();
            interrupts::check()?;
            match polled {
                Ok(Some(done)) if self.options.once => jobs.push(done),
                Ok(Some(_)) => {}
                Ok(None) if self.options.once => return Ok(jobs),
                Ok(None) => {
                    if is_first || complaint.take().is_some() {
                        let waiting = format!("Waiting for the work of {}.", self.options.project);
                        Text::new().styled(FAINT, waiting).end().eprint();
                    }
                    interrupts::sleep(self.options.poll)?;
                }
                Err(error) if self.options.once || !self.has_polled => return Err(error),
                Err(error) => {
                    if complaint.replace(error.to_string()) != complaint {
                        Text::new().styled(WARN, "It will try again: ").say(error).end().eprint();
                    }
                    interrupts::sleep(self.options.poll)?;
                }
            }
        }
    }

    fn poll(&mut self) -> Result<Option<Done>, Error> {
        let watch = tip::Watch { client: &self.client, mirror: &self.mirror, project: &self.options.project };
        let target = watch.look()?;
        for id in self.landings.look(&watch, &target.tip)? {
            self.tell(&Text::line(format_args!("{id} has landed on {}.", target.name)));
        }

        let wish = JobWish { seconds: self.options.lease, skip: self.backoff.resting(self.options.once) };
        let taken = self.client.call::<TakeJob>(&self.options.project, &wish)?;
        self.has_polled = true;
        taken.leased.map(|leased| self.take_on(&leased, &target)).transpose()
    }

    fn take_on(&mut self, leased: &LeasedJob, target: &Target) -> Result<Done, Error> {
        let LeasedJob { task: id, job, lease } = leased;
        self.tell(Text::new().end().styled(STRONG, id).say(format_args!(": {}", job.purpose())).end());
        let renewals = Renewals::start(&self.client, leased, self.options.lease);
        let confinement = Confinement { abandoned: renewals.lost(), ..self.options.confinement.clone() };
        let outcome = self.carry_out(leased, target, confinement);
        drop(renewals);

        let trouble = outcome.as_ref().err().map(ToString::to_string);
        let task = self.client.call::<ShowTask>(id, &())?;
        let held = task.job.and_then(|open| open.lease).is_some_and(|held| held.id == lease.id);
        if held {
            let trouble = trouble.clone().filter(|_| interrupts::check().is_ok());
            self.client.call::<EndLease>(&(id.clone(), lease.id), &LeaseEnd { trouble })?;
        }
        self.backoff.note(id, held);
        match &trouble {
            Some(trouble) => self.tell(Text::new().styled(WARN, "Not finished: ").say(trouble).end()),
            None => self.tell(&Text::line(format_args!("{id} is in {}.", task.stage))),
        }
        Ok(Done { task: id.clone(), kind: job.into(), stage: task.stage, trouble })
    }

    fn carry_out(&self, leased: &LeasedJob, target: &Target, confinement: Confinement) -> Result<(), Error> {
        let task = self.client.call::<ShowTask>(&leased.task, &())?;
        if let Job::Reproduce { head, .. } | Job::Combine { head, .. } = &leased.job {
            self.mirror.fetch_commit(head)?;
        }
        let (client, copy) = (&self.client.under(leased.lease.id), self.mirror.copy()?);
        let base_results = Some(BaseResults::in_folder(self.folder.join("base-results")));
        let site = Site { client, repository: &copy.repository, target, confinement, base_results };
        self.watch()
            .during(self.options.poll, || site.carry_out(&task, &leased.job, &mut Printer::new(self.json)).map(drop))
    }

    fn watch(&self) -> tip::Watch<'_> {
        tip::Watch { client: &self.client, mirror: &self.mirror, project: &self.options.project }
    }

    fn tell(&self, text: &Text) {
        if self.json { text.eprint() } else { text.print() }
    }
}

/// Two runners would fetch over each other.
fn lock(folder: &Path) -> Result<File, Error> {
    let taken = || Error::Input(format!("Another runner works in {}. Give each its own --work.", folder.display()));
    files::try_lock(&folder.join("lock"))?.ok_or_else(taken)
}

fn lease_seconds(text: &str) -> Result<u32, String> {
    let seconds = humantime::parse_duration(text).map_err(|error| error.to_string())?.as_secs();
    let fitting = u32::try_from(seconds).ok().filter(|seconds| (1..=MAX_LEASE_SECONDS).contains(seconds));
    fitting.ok_or_else(|| "a lease lasts from 1s to 10m".to_owned())
}
