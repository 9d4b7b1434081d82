//! `proofboard finding …`, and `proofboard reduce`.

mod lines;
mod readings;
mod reduce;
mod show;

use std::path::{Path, PathBuf};

use proofboard_api::{
    Paging,
    accounts::ShowMe,
    findings::{
        AddFindings, AddedFindings, Claims, ListClaims, NewFinding, NewFindings, NewSettlement, SettleConflict,
    },
    tasks::ShowTask,
};
use proofboard_domain::{
    findings::{Claim, Finding, Stance, WorkerNews, WorkerState},
    ids::{FindingId, TaskId},
    words,
};
use serde_json::json;

use self::lines::Lines;
pub use self::reduce::Reduce;
use crate::{Answer, Client, Error, masking::Secrets, memory, tasks, terminal::Text};

#[derive(Debug, clap::Subcommand)]
pub enum FindingCommand {
    /// Send findings from JSON Lines files, or one from the options. Run it in a checkout, where lines can be traced
    Add(Add),
    /// Show the claims that a task's findings reduce to, and the workers that failed or never reported
    List {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Name the workers that were started, so that one that never reports is listed
    Expect {
        /// The task, such as SHOP-38
        id: TaskId,
        /// Their names
        #[arg(required = true, value_name = "WORKER")]
        workers: Vec<String>,
    },
    /// Say that a worker has ended: with nothing more to report, or in failure
    End {
        /// The task, such as SHOP-38
        id: TaskId,
        /// Its name
        worker: String,
        /// It failed, for this reason
        #[arg(long, value_name = "REASON")]
        failed: Option<String>,
    },
    /// Say which side of a conflict is right
    Settle {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The claim's key, or its text
        key: String,
        /// The side of the claim that the evidence is on
        #[arg(long, ignore_case = true, value_parser = crate::variant_of::<Stance>())]
        stance: Stance,
        /// Why. It is kept with the task
        #[arg(long, value_name = "TEXT")]
        reason: String,
        /// Refuse if there is evidence after this finding [default: the claim's latest]
        #[arg(long, value_name = "N")]
        seen: Option<FindingId>,
    },
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
#[command(override_usage = "proofboard finding add [OPTIONS] <ID> <FILE...|--claim <TEXT>>")]
pub struct Add {
    /// The task, such as SHOP-38
    #[arg(env = memory::TASK)]
    id: TaskId,
    /// As `reduce` reads them, or - for standard input
    #[arg(value_name = "FILE", group = "source")]
    files: Vec<PathBuf>,
    /// For findings that name none [default: the account's name]
    #[arg(long, value_name = "NAME")]
    worker: Option<String>,
    /// One statement that is true or false
    #[arg(long, value_name = "TEXT", group = "source")]
    claim: Option<String>,
    /// A short name for the claim, which other workers use too
    #[arg(long, requires = "claim", conflicts_with = "files")]
    key: Option<String>,
    /// The side of the claim that the evidence is on
    #[arg(long, default_value = "supports", conflicts_with = "files", ignore_case = true, value_parser = crate::variant_of::<Stance>())]
    stance: Stance,
    /// check:12, criterion:2, an attached file's name, src/cart.rs or src/cart.rs:40-52. It can be repeated
    #[arg(long, value_name = "REFERENCE", requires = "claim", conflicts_with = "files")]
    evidence: Vec<String>,
}

impl FindingCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Add(Add { id, worker, claim: Some(claim), key, stance, evidence, .. }) => {
                add_one(client, &id, NewFinding { worker, key, claim, stance, evidence })
            }
            Self::Add(Add { id, files, worker, .. }) => {
                let own_name = || client.call::<ShowMe>(&(), &()).map(|me| me.caller.account.name.to_string());
                add(client, &id, Lines::read(&files, Some(&worker.map_or_else(own_name, Ok)?))?)
            }
            Self::List { id } => list(client, &id),
            Self::Expect { id, workers } => {
                let names = workers.iter().flat_map(|names| names.split(',')).filter(|name| !name.trim().is_empty());
                tell(
                    client,
                    &id,
                    names.map(|name| WorkerNews { worker: name.to_owned(), state: WorkerState::Silent }).collect(),
                )
            }
            Self::End { id, worker, failed } => {
                let state = failed.map_or(WorkerState::Reported, |reason| WorkerState::Failed { reason });
                tell(client, &id, vec![WorkerNews { worker, state }])
            }
            Self::Settle { id, key, stance, reason, seen } => {
                let claims = all_claims(client, &id)?.claims;
                let claim = Claim::named(&claims, &key).ok_or_else(|| {
                    Error::Input(format!("{id} has no claim “{key}”. `proofboard finding list {id}` shows them."))
                })?;
                let is_own = |seen: &FindingId| claim.findings.iter().any(|finding| finding.id() == Some(*seen));
                let seen = seen.or(claim.latest()).filter(is_own);
                let seen = seen.ok_or_else(|| Error::Input(format!("--seen names no finding on “{key}”.")))?;
                let task = client.call::<SettleConflict>(&id, &NewSettlement { seen, stance, reason })?;
                tasks::written(client, &task, &task, format!("Settled as {}: {}", stance.status(), claim.claim))
            }
        }
    }
}

pub(crate) fn add_one(client: &Client, id: &TaskId, finding: NewFinding) -> Result<Answer, Error> {
    add(client, id, Lines { findings: vec![finding], ..Lines::default() })
}

/// Does what `proofboard finding add ID FILE` does in the repository at `repo`, but prints nothing.
pub fn add_file(client: &Client, repo: &Path, id: &TaskId, file: &Path) -> Result<AddedFindings, Error> {
    let Lines { findings, workers, .. } = Lines::read(&[file.to_owned()], None)?;
    send(client, repo, id, findings, workers)
}

fn add(client: &Client, id: &TaskId, Lines { findings, workers, problems }: Lines) -> Result<Answer, Error> {
    const MOST_SHOWN: usize = 20;
    let AddedFindings { added, findings } = send(client, Path::new("."), id, findings, workers)?;
    let known =
        Some(findings.len() - added).filter(|known| *known > 0).map(|known| format!(" It had {known} already."));
    let mut text =
        Text::line(format_args!("Added {} to {id}.{}", words::count(added, "finding"), known.unwrap_or_default()));
    let is_doubtful = |it: &&Finding| !it.counts() || it.evidence.iter().any(|it| !it.counts());
    for finding in findings.iter().filter(is_doubtful).take(MOST_SHOWN) {
        text.say(format_args!("“{}”", words::shorten(&finding.claim.replace('\n', " "), 100))).end();
        show::finding(&mut text, finding);
    }
    let tally = client.call::<ShowTask>(id, &())?.findings;
    text.say(format_args!("In all: {tally}.")).end();
    show::warn_of(&problems);
    let json = json!({ "id": id, "added": added, "findings": findings, "tally": tally, "problems": problems });
    Ok(Answer::new(problems.is_empty(), &json, text))
}

fn send(
    client: &Client,
    repo: &Path,
    id: &TaskId,
    mut findings: Vec<NewFinding>,
    workers: Vec<WorkerNews>,
) -> Result<AddedFindings, Error> {
    let secrets = Secrets::here(Some(client.token()));
    for finding in &mut findings {
        finding.evidence.iter_mut().chain([&mut finding.claim]).for_each(|text| *text = secrets.mask(text));
    }
    let readings = readings::read(repo, &client.call::<ShowTask>(id, &())?, &mut findings, &secrets)?;
    client.patient().call::<AddFindings>(id, &NewFindings { findings, workers, readings })
}

fn tell(client: &Client, id: &TaskId, workers: Vec<WorkerNews>) -> Result<Answer, Error> {
    client.call::<AddFindings>(id, &NewFindings { workers, ..NewFindings::default() })?;
    let workers = client.call::<ListClaims>(id, &Paging { after: None, limit: Some(1) })?.workers;
    let mut text = Text::new();
    workers.iter().for_each(|worker| _ = text.say(worker).end());
    Ok(Answer::yes(&json!({ "id": id, "workers": workers }), text))
}

fn list(client: &Client, id: &TaskId) -> Result<Answer, Error> {
    let all = all_claims(client, id)?;
    Ok(Answer::yes(&all, show::claims(&all.claims, &all.workers, all.tally)))
}

fn all_claims(client: &Client, id: &TaskId) -> Result<Claims, Error> {
    let page = |after| client.call::<ListClaims>(id, &Paging { after, limit: Some(Paging::MOST) });
    let mut all = page(None)?;
    while all.next.is_some() {
        let more = page(all.next)?;
        all.claims.extend(more.claims);
        all.next = more.next;
    }
    Ok(all)
}
